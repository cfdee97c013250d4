// These are the page's own types. Those of the messages are generated, in protocol.d.ts.
import type { Rulebook, Showdown, ViewFrame } from "./protocol.js";

/** Gives each house rule its value. */
export type Options = Rulebook["options"];

/** Holds a seat's view with all of the game's events and results, where a frame holds only the new ones. */
export type View = ViewFrame & {
  rules: Options;
  players: string[];
  /** Bots stand in for these seats. */
  standIns?: number[];
};

/** Holds a showdown that the player has yet to read, with the game as it then was. */
export type UnreadShowdown = { result: Showdown; view: View; lastMove: string };

/** Names a table, or a score sheet by the keeper's link or the scoreboard's. */
export type Room = { kind: "table" | "sheet" | "scoreboard"; id: string };

/** Names a page, whatever its URL is. */
export type Address = Room | { kind: "home" } | { kind: "newSheet" } | { kind: "me" };

/** Covers whatever can be drawn inside an element. Null, undefined and false draw nothing. */
export type Child = Node | string | number | null | undefined | false | Child[];

/** Describes a modal dialog. A tap outside it closes it, unless it is `sticky`. */
export type Dialog = { key: string; content: Child; style?: string; close: () => void; sticky?: boolean };

/** Says how the room should write its sentences for this page. */
export type Reader = { lang: string; suits: "french" | "german" };

/** Holds a language's entries. The digit of `plurals` at a count is the number of its plural form. */
export type Words = { plurals: string; words: Record<string, string | string[]> };

/** Names a set of rules in no language: by the nearest preset, and whether it has house rules. */
export type RulesName = { preset: string; changed: boolean };
