/** The server's structs as they arrive. A field at its default is left out. */
declare namespace Wire {
  // engine/widgets.py
  type Cell = [column: number, row: number];
  type Tone = "plain" | "good" | "bad" | "notice" | "secret" | "dim";
  type Gauge = { label: string; value: number; most?: number; pips?: [string, boolean][] };
  type Tag = { label: string; tone?: Tone; hint?: string };
  type Section = { title: string; tags: Tag[] };
  type FighterCard = {
    id: string;
    name: string;
    side: string;
    subtitle?: string;
    gauges?: Gauge[];
    tags?: Tag[];
    sections?: Section[];
    active?: boolean;
    out?: boolean;
  };
  type Slot = { label: string; fighters?: string[]; tags?: Tag[]; tone?: Tone };
  type Square = { label: string; note?: string; tone?: Tone };
  type Terrain = { label: string; look: string };
  type Token = { cell: Cell; fighter?: string; label?: string; note?: string };
  type Zone = { label: string; cells: Cell[]; tone?: Tone };
  type PlayingCard = { title: string; number: string; suit: string; colour: string; note?: string };
  type Roster = { type: "roster"; cards: FighterCard[] };
  type Track = { type: "track"; title: string; slots: Slot[]; rows?: boolean };
  type SkillGrid = {
    type: "skills";
    title: string;
    heads: Square[];
    rows: Square[][];
    joined?: number[];
  };
  type Board = {
    type: "board";
    shape: "square" | "hex";
    rows: string[];
    legend: Record<string, Terrain>;
    tokens?: Token[];
    zones?: Zone[];
    fog?: string[];
  };
  type Hand = { type: "hand"; title: string; cards: PlayingCard[] };
  type Table = { type: "table"; title: string; heads: string[]; rows: string[][] };
  type Banner = { type: "banner"; tags: Tag[] };
  type Widget = Roster | Track | SkillGrid | Board | Hand | Table | Banner;

  // engine/prompts.py
  type Label = {
    text: string;
    hint?: string;
    group?: string;
    cell?: Cell;
    area?: Cell[];
    card?: PlayingCard;
  };
  type Choice = { value: unknown; label: Label; barred?: string };
  type Field = {
    kind: "one" | "some" | "number" | "split" | "words";
    key: string;
    title: string;
    choices?: Choice[];
    least?: number;
    most?: number;
    default?: unknown;
  };
  type Prompt = {
    id: string;
    actor: string;
    name: string;
    fields: Field[];
    countdown?: boolean;
    answered?: [unknown];
  };
  type ControlForm = { key: string; title: string; fields?: Field[] };
  type Seat = { id: string; name: string; fighters?: string[]; bots?: string[]; awaited?: boolean };

  // table/protocol.py
  type Tab = "main" | "info" | "chat";
  type Settings = { countdown: number | null; odds: boolean; advice: boolean };
  type Voice = { colour?: string; portrait?: string; palette?: string };
  type Bar = [label: string, chance: number, marked?: boolean];
  type ChoiceOdds = { value: unknown; text: string; chart: Bar[] };
  type PromptOdds = { prompt: string; choices: ChoiceOdds[]; title: string; note: string };
  type Line = {
    kind: "event" | "say" | "note";
    text: string;
    tone?: string;
    undone?: boolean;
    private?: boolean;
    tab?: Tab;
    name?: string;
    speaker?: string;
    to?: string[];
    result?: string;
    chart?: Bar[];
    secret?: string;
  };
  type Request =
    | { type: "answer"; prompt: string; value: unknown }
    | { type: "control"; key: string; values?: Record<string, unknown> }
    | { type: "say"; text: string; tab: Tab; speaker: string; to: string[] }
    | { type: "reveal"; secret: string }
    | { type: "configure"; settings: Settings }
    | { type: "dress"; speaker: string; voice: Voice }
    | { type: "invite"; seat: string }
    | { type: "foresee"; prompt: string; riders?: Record<string, unknown> }
    | { type: "complete"; text: string }
    | { type: "hold" | "controls" | "older" | "ping" };
  type Done = {
    type: "done";
    id: string;
    token?: string;
    controls?: ControlForm[];
    lines?: Line[];
    older?: boolean;
    completions?: string[];
  };
  type Refusal = { type: "refusal"; id: string; text: string };
  type Countdown = { seconds?: number; held?: string[] };
  /** All that the updates of a connection add up to, the log aside. */
  type View = {
    welcome: { seat: string; title: string; game: string; game_name: string };
    seats: Seat[];
    online: Record<string, number>;
    widgets: Widget[];
    prompts: Prompt[];
    changeable: Prompt[];
    countdown: Countdown;
    over: boolean;
    winners: string[];
    open_sheets?: number | null;
    undoable?: Choice[];
    settings: Settings;
    voices: Record<string, Voice>;
    odds?: PromptOdds | null;
  };
  type Update = Partial<Omit<View, "widgets">> & {
    type: "update";
    number: number;
    widgets?: (Widget | null)[];
    lines?: Line[];
    fresh_log?: boolean;
    older?: boolean;
  };

  // table/export/replay.py
  type Replay = {
    title: string;
    game_name: string;
    viewer: string;
    voices: Record<string, Voice>;
    lines: Line[];
    steps: { widgets: (Widget | null)[] | null; upto: number }[];
  };

  // The lobby's routes
  type Game = { id: string; name: string; samples: { name: string; title: string }[] };
  type Room = { id: string; title: string; game_name: string; updated: number };
  type Lobby = { games: Game[]; rooms: Room[]; address: string };
  type NewRoom = { room: string; seat: string; tokens: Record<string, string> };
}

/** A choice of the open prompt that a board, a track or a hand may also let the player make. */
type Offer = { choice: Wire.Choice; chosen: boolean; take: () => void };

/** Sends a request. Gives nothing if it was refused, after telling the user why. */
type Send = (request: Wire.Request) => Promise<Wire.Done | undefined>;
