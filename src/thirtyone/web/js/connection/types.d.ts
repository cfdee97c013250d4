import type { Answers, Call, Download, Hello, ReviewLine, Stream, ViewFrame } from "../protocol.js";
import type { Address, Reader, Room, Words } from "../types.js";

/**
 * The page's only way to reach whatever runs the games. A call that fails rejects with an Error whose message can be
 * shown to the player. Answers and refusals are in the language of the call's `reader`.
 */
export interface Connection {
  currentAddress(): Address;
  /** Returns a page's URL, from the root of the site. */
  pageUrl(address: Address): string;
  /** Navigates to a page. `replace` and `state` are as in `history.replaceState`. */
  go(address: Address, replace?: boolean, state?: object): void;
  /**
   * Opens a room's channel, and keeps it open. The listener is not called before this has returned. The reader is for
   * refusals that come before the hello.
   */
  openChannel<Request, Frame>(room: Room, listener: ChannelListener<Frame>, reader: Reader): Channel<Hello | Request>;
  /** Returns each language's own name, by its code. */
  languages(): Promise<Record<string, string>>;
  /** Returns the page's translations into a language other than English. */
  words(code: string): Promise<Words>;
  call<Request extends Exclude<Call, { type: "my_data" | "evening_csv" }>>(
    request: Request,
    reader: Reader,
  ): Promise<Answers[Request["type"]]>;
  /** Yields the lines of an answer as they come. Leaving the loop early stops the work. */
  stream(request: Stream, reader: Reader): AsyncIterable<ReviewLine>;
  /** Returns the URL from which a call's answer is downloaded as a file. */
  fileUrl(request: Download, reader: Reader): string;
  /** Fetches the file at such a URL. */
  file(url: string): Promise<File>;
  /** Set if the games run on this device, with no server. */
  standalone: Standalone | null;
  /** Set if other devices reach a room on a phone, and not on a server. */
  phones: Phones | null;
}

export interface Phones {
  /** Returns the link that opens a room on another device, or null if the room has not been shared. */
  linkTo(room: Room): string | null;
  /** Set on the device that has the rooms. */
  hosting: {
    /** Makes the links that belong together, and from then on contacts the relays whenever its page is open. */
    share(links: [Room, ...Room[]]): Promise<void>;
    /** Returns why no guest could connect now, or "". */
    trouble(): string;
  } | null;
}

export interface Standalone {
  /** Returns whether calls still have to wait for Python. */
  starting(): boolean;
  /** Returns the table of a date's daily puzzle with no sentences, and does not wait for Python. */
  dailyView(preset: string, date: string): Promise<ViewFrame>;
  /** Returns whether this is Safari, and the site is not on the home screen. */
  mayBeErased(): boolean;
  /** Returns the URL from which all data is saved. */
  saveUrl(): string;
  /** Checks a file from `saveUrl`, and counts what it and this device hold. */
  compareData(file: Blob, reader: Reader): Promise<{ file: Holdings; device: Holdings }>;
  /** Replaces all data with the file's, and returns its preferences. Unless `undoing`, the old data is kept. */
  loadData(file: Blob, reader: Reader, undoing: boolean): Promise<Record<string, unknown>>;
  /** The data that the last load replaced, as a saved file. */
  replacedData(): Promise<Blob | undefined>;
  worksOffline(): boolean;
  licences(): Promise<string>;
}

/** `changed` is in seconds since 1970, or 0 if nothing has been played. */
export type Holdings = { finished: number; unfinished: number; sheets: number; changed: number };

export interface Channel<Request> {
  /** Returns false, and sends nothing, while the channel is down. */
  send(message: Request): boolean;
}

export interface ChannelListener<Frame> {
  /** Called each time that the channel opens. The first message must then be a hello. */
  opened(): void;
  received(frame: Frame): void;
  /** Called when the channel has closed and is about to reconnect, and again if there is more to say about why. */
  lost(why?: string): void;
}
