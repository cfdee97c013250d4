// What phones send one another. docs/page.md describes the steps.
import type { AnswerKind } from "../../workers/messages.js";
import type { Reader, Room } from "../types.js";

declare global {
  /** The build writes these in. */
  const RELAY_URLS: string[];
  const ICE_SERVERS: RTCIceServer[];
}

/** A link to one of this device's rooms. `key` is the hash of the public half of `pair`. */
export type HostedLink = Room & { key: string; pair: JsonWebKey };

/** The host's signature of its end of one connection. */
export type Proof = { x: string; y: string; signature: number[] };

/** Over the relays, a guest asks for a connection under a new name, and a host says that it listens, or has another version. */
export type Knock = { attempt: string; protocol: number };
export type Here = { protocol: number };

/** The host's first message. A keeper's `links` has the scoreboard's key. */
export type Greeting = { type: "greeting"; proof: Proof; name: string; links: Partial<Record<Room["kind"], string>> };

export type FromHost = Greeting | { type: "answer"; number: number; kind: AnswerKind; text: string };

export type FromGuest =
  | { type: "ask"; number: number; request: object; reader: Reader }
  | { type: "send"; number: number; message: unknown }
  | { type: "cancel"; number: number };
