import type {
  Catalogue,
  Daily,
  Done,
  Erased,
  GameRecord,
  Hello,
  League,
  LinkOwner,
  MyGames,
  MyRooms,
  NewSheet,
  NewTable,
  PersonalLink,
  PlayerRequest,
  Practice,
  Progress,
  ReplayedRound,
  ReviewLine,
  Rulebook,
  RulebookRequest,
  SharedNames,
  SheetCreated,
  TableCreated,
} from "../protocol.js";
import type { Address, Reader, Room, Words } from "../types.js";

/**
 * Is the page's only way to whatever runs the games. It draws nothing. A call that fails rejects with an Error whose
 * message can be shown to the player. Answers and refusals are written for the `reader` that a call names.
 */
export interface Connection {
  /** Says which page the browser is at. */
  currentAddress(): Address;
  /** Gives a page's URL, from the root of the site. */
  pageUrl(address: Address): string;
  /** Goes to another page. With `replace` the back button passes over this one. `state` is its entry's in the history. */
  go(address: Address, replace?: boolean, state?: object): void;
  /**
   * Opens a room's channel, and keeps it open. The listener is not called before this has returned. The reader is for
   * refusals that come before the hello.
   */
  openChannel<Request, Frame>(room: Room, listener: ChannelListener<Frame>, reader: Reader): Channel<Hello | Request>;
  /** Gives each language's own name, by its code. */
  languages(): Promise<Record<string, string>>;
  /** Gives the page's entries in one of those languages, other than English. */
  words(code: string): Promise<Words>;
  catalogue(reader: Reader): Promise<Catalogue>;
  createTable(request: NewTable, reader: Reader): Promise<TableCreated>;
  createSheet(request: NewSheet, reader: Reader): Promise<SheetCreated>;
  rulebook(request: RulebookRequest, reader: Reader): Promise<Rulebook>;
  /** Gives a link's QR code, as SVG. */
  qrCode(link: string): Promise<string>;
  record(table: string, game: number, reader: Reader): Promise<GameRecord>;
  /** Gives the URL from which a finished game's record is downloaded. */
  recordUrl(table: string, game: number): string;
  /** Yields a review's lines as they come. Leaving the loop early stops the work. */
  review(table: string, game: number, seat: number, byName: boolean, reader: Reader): AsyncIterable<ReviewLine>;
  replay(table: string, game: number, round: number, reader: Reader): Promise<ReplayedRound>;
  /** Gives a season of a room's league, or without a number, the latest. */
  league(room: Room, season: number | null, reader: Reader): Promise<League>;
  /** Gives the URL from which a part of a season is downloaded as CSV. */
  leagueUrl(room: Room, season: number, part: "standings" | "games", reader: Reader): string;
  /** Asks about the player whose device this is. */
  askAboutMe<Request extends PlayerRequest>(request: Request, reader: Reader): Promise<Answers[Request["type"]]>;
  /** Gives the URL from which all that is kept about that player is downloaded. */
  myDataUrl(): string;
  /** This is set if the games run on this device, with no server. */
  standalone: Standalone | null;
}

export interface Standalone {
  /** Says whether calls still have to wait for Python. */
  starting(): boolean;
  /** Says whether this is Safari, and the site is not on the home screen. */
  mayBeErased(): boolean;
  /** Replaces all data with that of a file from `myDataUrl`, and gives the file's preferences. */
  loadData(file: File, reader: Reader): Promise<Record<string, unknown>>;
}

interface Answers {
  rooms: MyRooms;
  progress: Progress;
  games: MyGames;
  practice: Practice;
  practised: Done;
  daily: Daily;
  link: PersonalLink;
  use_link: LinkOwner;
  names: SharedNames;
  erase: Erased;
}

export interface Channel<Request> {
  /** Returns false, and sends nothing, while the channel is down. */
  send(message: Request): boolean;
}

export interface ChannelListener<Frame> {
  /** Is called each time that the channel opens. The first message must then be a hello. */
  opened(): void;
  received(frame: Frame): void;
  /** Is called when the channel has gone down and is about to be opened again. */
  lost(): void;
}
