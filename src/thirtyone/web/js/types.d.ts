// The messages of docs/protocol.md, as the page reads them.

export type Options = Record<string, string | number | boolean>;
export type Worth = { value: number; cards: string[] };
export type Told = { kind: string; seat: number | null; laid: string[]; taken: string[]; text: string };
export type Settings = { pace: string; timer: number; hints: boolean | null };

export type Showdown = {
  number: number;
  ending: string;
  dealer: number;
  knocker: number | null;
  holders: number[];
  hands: string[][];
  scores: (Worth | null)[];
  charges: number[];
  lives: number[];
  out: number[];
  headline: string;
  lines: string[];
};

export type Page = { text: string; points: string[] };

export type Guide = {
  lesson: boolean;
  pages: Page[];
  move: string | null;
  after_take: Page | null;
  tips: { round: number; text: string }[];
};

export type View = {
  type: "view";
  game: number;
  position: number;
  played: string | null;
  rules: Options;
  players: string[];
  seat: number | null;
  hand: string[];
  picked: string | null;
  legal_moves: string[];
  phase: string;
  turn: number | null;
  dealer: number;
  knocker: number | null;
  lives: number[];
  out: number[];
  widow: string[];
  discards: string[];
  stock_size: number;
  events_from: number;
  events: Told[];
  results_from: number;
  results: Showdown[];
  winner: number | null;
  score: Worth | null;
  outcomes: Record<string, Worth>;
  prompt: string;
  seconds_left: number | null;
  guide: Guide | null;
};

export type Member = {
  id: number;
  name: string;
  bot: string | null;
  seated: boolean;
  here: boolean;
  stand_in: boolean;
  gone: boolean;
  wins: number;
};

export type Rulebook = {
  options: Options;
  title: string;
  preset: string;
  changed: string[];
  explained: Record<string, string[]>;
  warnings: string[];
};

export type Table = {
  type: "table";
  you: number | null;
  host: number | null;
  members: Member[];
  seats: number[];
  game: number;
  in_play: boolean;
  rules: Rulebook;
  settings: Settings;
  hints: boolean;
  invitation: string | null;
};

export type Refusal = { type: "refused"; code: string; message: string; id: string | null; final: boolean };
export type Claim = { type: "claim"; member: number; claim: string };
export type Hint = { type: "advice"; game: number; position: number; advice: Advice };
export type Frame = View | Table | Refusal | Claim | Hint;

export type Choice = {
  move: string;
  discard: string | null;
  label: string;
  paying: number;
  cost: number;
  sound: boolean;
};
export type Advice = { choices: Choice[]; reasons: string[] };
export type Point = { round: number; chance: number; settled: boolean };

export type Puzzle = {
  point: number;
  round: number;
  lap: number;
  hand: string[];
  face_up: string[];
  situation: string[];
  played: string;
  cost: number;
  advice: Advice;
};

export type Review = {
  decisions: number;
  mistakes: number;
  luck: number;
  summary: string[];
  graph: Point[];
  puzzles: Puzzle[];
};

export type Option = {
  name: string;
  label: string;
  help: string;
  exchange: string | null;
  range?: [number, number];
  choices?: [string | number, string][];
};

export type Catalogue = {
  presets: Record<string, { summary: string; rules: Options }>;
  options: Option[];
  levels: Record<string, string>;
  max_name: number;
  max_players: number;
};

export type Child = Node | string | number | null | undefined | false | Child[];
export type Dialog = { key: string; content: Child; style?: string; close: () => void; sticky?: boolean };
