import type { Answers, Call, Download, Hello, ReviewLine, Stream } from "../protocol.js";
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
  call<Request extends Exclude<Call, { type: "my_data" }>>(
    request: Request,
    reader: Reader,
  ): Promise<Answers[Request["type"]]>;
  /** Yields the lines of an answer as they come. Leaving the loop early stops the work. */
  stream(request: Stream, reader: Reader): AsyncIterable<ReviewLine>;
  /** Returns the URL from which a call's answer is downloaded as a file. */
  fileUrl(request: Download, reader: Reader): string;
  /** Set if the games run on this device, with no server. */
  standalone: Standalone | null;
}

export interface Standalone {
  /** Says whether calls still have to wait for Python. */
  starting(): boolean;
  /** Says whether this is Safari, and the site is not on the home screen. */
  mayBeErased(): boolean;
  /** Returns the URL from which all data is saved. */
  saveUrl(): string;
  /** Replaces all data with that of a file from `saveUrl`, and gives the file's preferences. */
  loadData(file: File, reader: Reader): Promise<Record<string, unknown>>;
}

export interface Channel<Request> {
  /** Returns false, and sends nothing, while the channel is down. */
  send(message: Request): boolean;
}

export interface ChannelListener<Frame> {
  /** Called each time that the channel opens. The first message must then be a hello. */
  opened(): void;
  received(frame: Frame): void;
  /** Called when the channel has closed and is about to reconnect. */
  lost(): void;
}
