/** What web/prepare sends. */
declare namespace Prep {
  type Data = Record<string, any>;
  type Option = { value: string | number | boolean; label: string; hint?: string };
  type Field = {
    key: string;
    label: string;
    required: boolean;
    default: any;
    node: Node;
    /** The field whose value it has while it is left at its default. */
    follows?: string;
  };

  type Struct = {
    type: "struct";
    fields: Field[];
    upfront?: string[];
    by?: string;
    cases?: [value: unknown, keys: string[]][];
    exclusive?: boolean;
    defines?: string;
    body?: string;
    optional?: boolean;
    /** Whether it is a definition in the ability language. */
    ability?: boolean;
    list?: Listed | null;
  };
  /** The scenario's list that such definitions belong in, and the ids of the patterns that fit. */
  type Listed = { path: string; patterns: number[] };
  /** What an input shows while it is empty. */
  type Blank = { blank?: string };
  type Choice = Blank & {
    type: "choice";
    options: Option[];
    own?: string;
    /** Of the records that `own` names, only those with one of these values are offered. */
    where?: [field: string, values: unknown[]] | null;
    optional?: boolean;
    list?: Listed | null;
  };
  type Typed = Blank & { type: "number" | "text"; least?: number | null; most: number | null };
  type Expression = Blank & { type: "expression"; options: Option[]; names: string[] };
  type Effect = { type: "effect"; verbs: number };
  type File = { type: "file"; kind: "picture" | "sound" };
  type Switch = { type: "switch"; optional?: boolean };
  type List = { type: "list"; item: Node; most: number | null };
  type Tuple = { type: "tuple"; items: Node[] };
  type Dict = { type: "dict"; options: Option[]; own?: string; item: Node };
  type Either = { type: "either"; name: Choice | Typed; item: Struct };
  type Grid = { type: "grid"; heads: string[]; columns: Option[][] };
  type Painted = {
    type: "map";
    shape: Wire.Board["shape"];
    rows: boolean;
    legend: [mark: string, Wire.Terrain][];
    places: string;
    alone: boolean;
    own: string;
  };
  type Single = Choice | Typed | Switch | Expression;
  type Node = Single | Struct | List | Tuple | Dict | Either | Grid | Painted | Effect | File;

  /** `nobody` is whom it goes to unless `to` says. A sentence has `{placeholders}`. */
  type Verb = Option & { sentence: string; nobody: string; stands: boolean; fields: Field[] };
  type Language = {
    verbs: Record<number, Verb[]>;
    clauses: Record<string, string>;
    groups: Record<string, string[]>;
    terms: { label: string; options: Option[] }[];
  };
  type Pattern = {
    id: number;
    sentence: string;
    blanks: Record<string, { value: Option["value"]; options: Option[] }>;
  };

  type Forms = {
    name: string;
    forms: Record<string, Struct>;
    /** The forms of a scene and a handout, which are written alone in mid-game. */
    parts: Record<string, Struct>;
    language: Language | null;
    definitions: Record<string, string>;
    staging: string[];
    starters: { sheet: Data; enemy: Data };
    samples: { kind: string; name: string; title: string }[];
  };

  /** What a form starts from in mid-game. `settled`: the sheet has come on. */
  type Written = { data: Data; version: string; around: { fighters: Data[] }; settled?: boolean; only?: string[] };

  /** A value in a form. `place` is spelt as the loader's faults spell it. */
  type Slot = { place: string; parent?: Slot; fallback?: any; get(): any; set(value: any): void };

  type Findings = Record<"summary" | "footnote" | "html", string> & {
    cautions: string[];
    tables: Wire.Table[];
  };

  type Fault = { place: string; text: string };
  type Offer = Record<"label" | "group" | "cost" | "gives" | "barred", string> & { build: Data };
  type Appraisal = { tables: Wire.Table[]; faults: string[]; offers: Offer[]; sheet: Data | null };
  type Verdict = {
    fault?: Fault;
    doubt?: Fault;
    about?: Record<string, string>;
    toml?: string;
    has_files?: boolean;
    appraisal?: Appraisal;
  };
}
