/** The types that are not the socket's structs. Those are generated, in wire.d.ts. */
declare namespace Wire {
  type WithoutId<T> = T extends unknown ? Omit<T, "id"> : never;
  /** A request as the page makes it; the connection adds the id. */
  type Request = WithoutId<Requests>;

  type Passing = "type" | "number" | "lines" | "fresh_log" | "older";
  type Occasional = "open_sheets" | "handed_in" | "undoable" | "odds" | "guests";
  /** All that the updates of a connection add up to, the log aside. */
  type View = Required<Omit<Update, Passing | Occasional | "widgets">> &
    Pick<Update, Occasional> & { widgets: Widget[] };

  // The lobby's routes
  type Game = { id: string; name: string; samples: { name: string; title: string }[] };
  type Room = { id: string; title: string; game_name: string; updated: number; expires: number | null };
  type Quota = { most_rooms: number; most_mib: number };
  type Gm = Quota & { id: string; name: string; guest: boolean; bytes: number };
  type Lobby = { games: Game[]; rooms: Room[]; address: string; gm: Gm | null };
  type Tunnel = { state: string; address: string; why: string; install: string };
  type NewRoom = { room: string; seat: string; tokens: Record<string, string> };
}

/** A choice of the open prompt that a board, a track or a hand may also let the player make. */
type Offer = { choice: Wire.Choice; chosen: boolean; order?: number; take: () => void };

/** Sends a request. Gives nothing if it was refused, after telling the user why. */
type Send = (request: Wire.Request) => Promise<Wire.Done | undefined>;
