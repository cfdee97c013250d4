// These are the page's own types. Those of the messages are generated, in protocol.d.ts.
import type { Rulebook, Showdown, ViewFrame } from "./protocol.js";

export type Options = Rulebook["options"];

/** A seat's view with all of the game's events and results, where a frame has only the new ones. */
export type View = ViewFrame & {
  rules: Options;
  players: string[];
  /** The seats for which bots stand in. */
  standIns?: number[];
  /** The member in each seat. */
  members?: number[];
  /** When the turn timer runs out, by the clock of this device. */
  deadline?: number | null;
};

/** A showdown that the player has yet to read, with the game as it then was. */
export type UnreadShowdown = { result: Showdown; view: View };

/** A table, a score sheet by the keeper's link or the scoreboard's, or a tournament by the organiser's or the projector's. */
export type Room = { kind: "table" | "sheet" | "scoreboard" | "evening" | "projector"; id: string };

/** A page, whatever its URL is. */
export type Address = Room | { kind: "home" } | { kind: "newSheet" } | { kind: "me" };

/** Whatever can be drawn inside an element. Null, undefined and false draw nothing. */
export type Child = Node | string | number | null | undefined | false | Child[];

/** A modal dialog. A tap outside it closes it, unless it is `sticky`. */
export type Dialog = { key: string; content: Child; style?: string; close: () => void; sticky?: boolean };

/** The language and suits in which the room writes its sentences for this page. */
export type Reader = { lang: string; suits: "french" | "german" };

/** A language's translations. `plurals[count]` is the index of the plural form for that count. */
export type Words = { plurals: string; words: Record<string, string | string[]> };

/** A set of rules, named by its nearest preset and whether it has house rules. */
export type RulesName = { preset: string; changed: boolean };
