// The messages of docs/scorekeeper.md, as the page reads them.
import type { Options, Refusal, Rulebook, Showdown, Worth } from "../types.js";

export type Setup = { players: string[]; rules: Options; dealer: number };

export type Sheet = {
  type: "sheet";
  position: number;
  game: number;
  players: string[];
  rules: Rulebook;
  kinds: Record<string, string[]>;
  deck: string[];
  lives: number[];
  out: number[];
  dealer: number;
  winner: number | null;
  announcement: string;
  rounds: Showdown[];
  tally: { name: string; wins: number }[];
  board: string;
  site: string | null;
  keeper: boolean;
  made: string | null;
};

export type Preview = {
  type: "preview";
  id: string;
  lines: string[];
  question: string;
  scores: (Worth | null)[];
  result: Showdown | null;
};

export type Frame = Sheet | Preview | Refusal;
