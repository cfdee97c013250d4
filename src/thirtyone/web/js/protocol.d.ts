// Generated from thirtyone.protocol by `make types`. Do not edit.

export type ProtocolVersion = 1;

export interface Answers {
  catalogue: Catalogue;
  rulebook: Rulebook;
  knock_value: KnockValue;
  qr_code: string;
  new_table: TableCreated;
  new_sheet: SheetCreated;
  new_evening: SheetCreated;
  record: GameRecord;
  replay: ReplayedRound;
  league: League;
  notifications: Notifications;
  subscribe: Notifications;
  unsubscribe: Notifications;
  achievements: Achievements;
  rooms: MyRooms;
  progress: Progress;
  games: MyGames;
  practice: Practice;
  practised: Done;
  course: Course;
  drill: Puzzle;
  drilled: Done;
  daily: Daily;
  link: PersonalLink;
  use_link: LinkOwner;
  sign_out: Done;
  rivals: Rivals;
  names: SharedNames;
  erase: Erased;
}

export type FrameFromTable = ViewFrame | TableFrame | RefusedFrame | ClaimFrame | Offer | AdviceFrame | RemarkFrame | Pong;

export type FrameFromSheet = SheetFrame | Preview | KeyFrame | Offer | RefusedFrame | Pong;

export type FrameFromEvening = EveningFrame | SheetsFrame | KeyFrame | Offer | RefusedFrame | Pong;

export type ReviewLine = ReviewProgress | ReviewDone | ReviewFailed;

export type TableRequest = Hello | SetLanguage | Visibility | Join | Ping | Delete | Play | Read | Look | React | Skip | Hurry | Hint | HandBack | AskForSeat | AnswerAsk | TakeBack | Redeem | Sit | Leave | Lend | AddPerson | SetFace | EndLesson | GoOn | Start | AddBot | Remove | StandIn | SetRules | SetSettings | SetTitle | NewSeason;

export type SheetRequest = Enter | Undo | Deal | Rename | Arrive | Depart | NewGame | GoBack | NextSeason | AskKey | DropKeepers | Redeem | Delete | SetLanguage | Ping;

export type EveningRequest = SetPlan | NameEvening | AddPeople | RenamePerson | Withdraw | TellApart | DrawStage | UndoDraw | ExchangeSeats | SetResult | AskSheets | AskKey | DropKeepers | Redeem | Delete | SetLanguage | Ping;

export type Call = AskCatalogue | AskRulebook | AskKnock | AskQrCode | NewTable | NewSheet | NewEvening | AskReplay | AskRecord | AskLeague | AskEveningFile | AskMyData | AskCourse | AskDrill | Drilled | AskAchievements | AskRooms | AskProgress | AskGames | AskPractice | Practised | AskDaily | AskLink | UseLink | SignOut | AskNames | Erase | AskRivals | AskNotifications | Subscribe | Unsubscribe;

export type Download = AskRecord | AskLeague | AskEveningFile | AskMyData;

export type Stream = AskReview;

export type Preset = {
  summary: string;
  rules: Record<string, boolean | number | string>;
  title: string;
};

/** One option, for a form. With neither `range` nor `choices`, it is a switch. */
export type HouseRule = {
  name: string;
  label: string;
  help: string;
  /** the only form of the game in which it has an effect */
  exchange: string | null;
  /** few tables change it, so a form may fold it away */
  rare: boolean;
  /** the lowest and the highest value */
  range?: [number, number];
  /** each value, and its label */
  choices?: ([boolean | number | string, string])[];
};

export type CharacterProfile = {
  name: string;
  level: string;
  line: string;
};

/** The presets, house rules and bots from which the page builds its forms. */
export type Catalogue = {
  protocol: number;
  presets: Record<string, Preset>;
  options: HouseRule[];
  /** each bot's name, and a line about it */
  levels: Record<string, string>;
  max_name: number;
  max_players: number;
  /** what players call each level */
  level_names: Record<string, string>;
  reactions: Record<string, string>;
  host_grace: number;
  /** by id, the weakest first */
  characters: Record<string, CharacterProfile>;
  /** for each level, the characters in the order in which to seat them */
  casts: Record<string, string[]>;
};

/** A set of rules, with the sentences that explain them. */
export type Rulebook = {
  options: Record<string, boolean | number | string>;
  title: string;
  /** the one that was chosen, or else the nearest */
  preset: string;
  /** the options that differ from it */
  changed: string[];
  /** by its English heading, in every language */
  explained: Record<string, string[]>;
  warnings: string[];
  /** each of those headings in the reader's language */
  headings: Record<string, string>;
  /** the options that have no effect under these rules */
  unused: string[];
};

/** The lowest value of three cards of a suit on which the coach mostly knocks, or makes a final pass. */
export type KnockValue = {
  value: number | null;
};

export type TableCreated = {
  id: string;
};

/** The ids in the keeper's link and in the scoreboard's. */
export type SheetCreated = {
  id: string;
  board: string;
};

/** The fields of a game's record that the page reads. docs/record.md describes all of them. */
export type GameRecord = {
  players: string[];
  rules: Record<string, boolean | number | string>;
};

export type HandValue = {
  value: number;
  /** those that count */
  cards: string[];
};

/** A finished game after one step, with every hand face up. */
export type Moment = {
  text: string;
  /** who has just moved */
  seat: number | null;
  hands: string[][];
  scores: (HandValue | null)[];
  face_up: string[];
  knocker: number | null;
  lives: number[];
  out: number[];
};

/** A round's result, with the sentences that describe it. */
export type Showdown = {
  ending: "knock" | "blitz" | "three_aces" | "all_pass" | "empty_stock" | "lap_limit";
  knocker: number | null;
  holders: number[];
  lowest: number[];
  losers: number[];
  number: number;
  dealer: number;
  hands: string[][];
  scores: (HandValue | null)[];
  charges: number[];
  lives: number[];
  out: number[];
  void: boolean;
  /** what ended the round */
  headline: string;
  lines: string[];
  /** at a table, what the round meant to the reader */
  verdict: string | null;
};

/** One round of a finished game, from its deal to its result. */
export type ReplayedRound = {
  players: string[];
  rules: Record<string, boolean | number | string>;
  /** in the whole game */
  rounds: number;
  moments: Moment[];
  result: Showdown;
};

export type LeagueRow = {
  name: string;
  member: number | null;
  bot: string | null;
  /** still at the table, or in the sheet's latest game */
  present: boolean;
  games: number;
  wins: number;
  /** of their placings */
  average: number | null;
  character: string | null;
};

export type LeagueGame = {
  game: number;
  /** in seconds since 1970; None for a sheet's game from before dates were kept */
  ended: number | null;
  names: string[];
  places: number[];
  /** a bot played in that person's place, so the game does not count for them */
  absent: boolean[];
};

/** One season of a table or a score sheet. */
export type League = {
  season: number;
  seasons: number;
  /** the leader first */
  standings: LeagueRow[];
  /** the latest first */
  games: LeagueGame[];
};

/** Has the server's `key` to subscribe with, or else the `obstacle`. */
export type Notifications = {
  key: string | null;
  obstacle: string | null;
  subscribed: boolean;
  /** how many tables wait for the player */
  waiting: number;
};

export type Feat = {
  id: string;
  name: string;
  text: string;
  /** it is earned when this is `goal` */
  reached: number;
  goal: number;
  fresh: boolean;
};

export type Star = {
  goal: string;
  earned: boolean;
  fresh: boolean;
};

export type LadderTable = {
  id: string;
  name: string;
  /** the characters' ids */
  opponents: string[];
  /** the first is for a win */
  stars: Star[];
  /** the game that was asked about was played here */
  latest: boolean;
};

export type Achievements = {
  games: number;
  evenings: number;
  wins: number;
  blitzes: number;
  /** of wins */
  best_run: number;
  feats: Feat[];
  /** the easiest first */
  ladder: LadderTable[];
  /** the games that are still to be replayed */
  uncounted: number;
};

/** A table at which the player has a seat, a score sheet that they keep, or a tournament that they run. */
export type MyRoom = {
  kind: "evening" | "sheet" | "table";
  id: string;
  names: string[];
  rules: string;
  seen: number;
  my_turn: boolean;
  /** no other person is at the table */
  solo: boolean;
  /** the id of a sheet's scoreboard */
  board: string | null;
  /** the table's latest game has ended */
  over: boolean;
  /** the player's seat there has moved to another device */
  seat_moved: boolean;
  title: string | null;
};

/** The player's tables and sheets, with those that wait for them first. */
export type MyRooms = {
  /** tells one cookie from another; None if the request had none */
  device: string | null;
  rooms: MyRoom[];
  /** at their latest table */
  name: string | null;
};

export type WinCount = {
  label: string;
  games: number;
  wins: number;
  /** the wins that an even share would bring */
  even: number;
};

/** The chance of winning that the player has lately lost per decision, after so many games. */
export type SkillPoint = {
  games: number;
  cost: number;
};

/** The chance of winning that a bot would have lost per decision, in the player's positions. */
export type Level = {
  label: string;
  cost: number;
};

/** Statistics of the player's finished games. */
export type Progress = {
  games: number;
  wins: number;
  /** the games that the coach has yet to go through */
  unjudged: number;
  by_form: WinCount[];
  by_opponents: WinCount[];
  skill: SkillPoint[];
  levels: Level[];
  verdict: string[];
  knocks: string[];
  to_practise: number;
  streak: number;
  /** the date of the last daily puzzle that was solved */
  solved: string | null;
  /** the date of the course's next drill, once it is begun */
  drill_due: string | null;
};

/** One of the player's finished games. */
export type MyGame = {
  /** None once the table has been deleted */
  table: string | null;
  game: number;
  seat: number;
  ended: number;
  form: string;
  others: string[];
  players: number;
  place: number;
  hinted: boolean;
};

export type MyGames = {
  games: MyGame[];
  more: boolean;
};

/** The coach's opinion of one legal move. */
export type Choice = {
  move: string;
  /** the best card to let go after a take */
  discard: string | null;
  label: string;
  /** the chance of losing a life in this round */
  paying: number;
  /** how much less chance of winning the game it leaves than the advised move */
  cost: number;
  /** the advised move is not clearly better */
  sound: boolean;
  /** the turn ends with a knock, which after a take goes with the discard */
  knocks: boolean;
  /** one of the few that are worth comparing */
  featured: boolean;
};

/** The coach's opinion of every legal move in a position. */
export type Advice = {
  /** the advised move and its reason, in one sentence */
  summary: string;
  /** the advised one first */
  choices: Choice[];
  /** paragraphs on its risk, and on the moves that are worth comparing */
  reasons: string[];
  /** takes with another discard than the best, where a reason or a puzzle speaks of one */
  other_takes: Choice[];
};

export type DescribedEvent = {
  kind: "cut" | "deal" | "draw" | "take" | "discard" | "reshuffle" | "keep" | "swap_blind" | "swap" | "swap_all" | "new_widow" | "pass" | "knock" | "show" | "round_end";
  seat: number | null;
  laid: string[];
  taken: string[];
  text: string;
};

export type Page = {
  text: string;
  /** what it is about */
  points: string[];
};

/** An explanation of something that a learner has just seen for the first time. */
export type Tip = {
  /** whose showdown it goes with */
  round: number;
  text: string;
};

/** The lesson's pages and tips for a learner. */
export type Guide = {
  /** the prepared round is on */
  lesson: boolean;
  pages: Page[];
  /** the one that the lesson waits for */
  move: string | null;
  after_take: Page | null;
  tips: Tip[];
  /** the pages before these */
  earlier: string[];
  /** the bots wait for a `GoOn` */
  waits: boolean;
};

/** A seat's View. After a connection's first, `events` and `results` hold only what is new. */
export type ViewFrame = {
  type: "view";
  game: number;
  position: number;
  /** the id of this connection's last move that is stored */
  played: string | null;
  /** sent when `events_from` is 0, as are the players */
  rules: Record<string, boolean | number | string> | null;
  players: string[] | null;
  seat: number | null;
  hand: string[];
  picked: string | null;
  legal_moves: string[];
  phase: "cut" | "deal" | "reshuffle" | "opening" | "turn" | "discard" | "over";
  turn: number | null;
  dealer: number;
  knocker: number | null;
  lives: number[];
  out: number[];
  widow: string[];
  discards: string[];
  stock_size: number;
  known: string[][];
  turns: number;
  passes: number;
  standing: number[];
  last_turns: boolean;
  swapped_all: number[];
  events_from: number;
  events: DescribedEvent[];
  results_from: number;
  results: Showdown[];
  winner: number | null;
  score: HandValue | null;
  /** the hand that each swap or discard would leave, those after a take included */
  outcomes: Record<string, HandValue>;
  prompt: string;
  /** on the turn timer */
  seconds_left: number | null;
  guide: Guide | null;
  /** the seats that pass this device round */
  shared: number[];
  /** a very long game's history goes on in the next frame */
  more: boolean;
  /** of the game, once it is over */
  highlight: string | null;
  final_moves: Record<string, string>;
  /** at a slow table, how many events there had been by each time */
  times: [number, number][];
};

/** A decision to try, with what its player could know. If no move was played, it has no point, why or cost. */
export type Puzzle = {
  /** its place in the graph */
  point: number;
  round: number;
  lap: number;
  hand: string[];
  face_up: string[];
  situation: string[];
  /** the label of the choice that was made */
  played: string | null;
  /** the sentences that say why it was worse */
  why: string[];
  cost: number;
  advice: Advice;
  /** with this round's events only */
  view: ViewFrame;
  /** each legal move, the advised one first; a take has its discard, as in "take 4S" */
  answers: Record<string, Choice>;
};

/** One of the player's own mistakes, to try again. */
export type Exercise = {
  id: number;
  rules: Rulebook;
  puzzle: Puzzle;
};

export type Practice = {
  exercise: Exercise | null;
  left: number;
};

/** The answer to a request that has no other. */
export type Done = {
};

/** How many decisions of the player's latest games tested a skill, and how many of those were no mistake. */
export type Mark = {
  right: number;
  tested: number;
};

export type CourseSkill = {
  id: "build" | "knock" | "read" | "take" | "withhold";
  name: string;
  rule: string;
  /** None while too few decisions have tested it */
  mark: Mark | null;
  /** how many sets have been passed on time, up to `Course.levels` */
  level: number;
  /** the days until its next set is due */
  wait: number;
};

export type Course = {
  rules: Rulebook;
  skills: CourseSkill[];
  levels: number;
  set_size: number;
  /** the games that the coach has yet to go through for the marks */
  unjudged: number;
  /** the player's own, to try again */
  mistakes: number;
};

/** A day's puzzle, in the game in which the player first tried it, or else in the one that they asked for. */
export type Daily = {
  rules: Rulebook;
  view: ViewFrame;
  tried: string[];
  /** it has the answer, so it is None until the puzzle is solved or the tries are used up */
  puzzle: Puzzle | null;
  solved: boolean;
  streak: number;
  best_streak: number;
  /** where other devices reach this server */
  site: string | null;
};

/** The key with which another device becomes this player's. */
export type PersonalLink = {
  key: string;
  /** where other devices reach this server */
  site: string | null;
  devices: number;
};

/** A table at which this device would give up its seat, because the link's owner has one. */
export type TwinSeat = {
  given_up: string;
  kept: string;
  /** these stay, and play on the owner's devices */
  sharers: string[];
};

/** Whose personal link a key is. */
export type LinkOwner = {
  name: string | null;
  /** this device is already theirs */
  mine: boolean;
  /** this device has games of its own, which would become theirs */
  brings: boolean;
  twins: TwinSeat[];
  /** this device has games, which would stay with its other devices */
  leaves: boolean;
};

/** How many of their games together the player has won, and how many the character has. */
export type Rivalry = {
  own: number;
  theirs: number;
};

export type Rivals = {
  characters: Record<string, Rivalry>;
};

/** Names in a room that may be the player's. Only they can say which. */
export type RoomNames = {
  kind: "evening" | "sheet" | "table";
  /** each with its id */
  names: [number, string][];
};

/** The rooms in which a name of the player's could outlast their erasure. */
export type SharedNames = {
  rooms: RoomNames[];
  /** as in `Erased` */
  backup_days: number;
};

/** The player's tokens are revoked. Unless it is `complete`, the rest is erased as soon as it can be. */
export type Erased = {
  complete: boolean;
  /** the device had a player, which one that has been signed out has not */
  found: boolean;
  /** the server's daily backups hold the data for at most so many days; 0 if it has none */
  backup_days: number;
};

export type TableMember = {
  id: number;
  name: string;
  bot: string | null;
  seated: boolean;
  here: boolean;
  stand_in: boolean;
  gone: boolean;
  /** in this season */
  wins: number;
  /** a guest plays it on someone's device */
  lent: boolean;
  face: "bear" | "cat" | "dog" | "fox" | "frog" | "lion" | "owl" | "panda" | "penguin" | "pig" | "rabbit" | null;
  /** the member whose device they share */
  device_of: number | null;
  /** a link that hands the seat back has yet to be used */
  has_claim: boolean;
  /** one of the catalogue's, whose level is in `bot` */
  character: string | null;
};

/** What the host can set at a table, apart from the rules. */
export type Settings = {
  pace: "fast" | "normal" | "slow";
  /** seconds for a turn; 0 is off */
  timer: 0 | 15 | 30 | 60 | 120 | 43200 | 86400 | 259200;
  /** None is on for one person against bots, and off among people */
  hints: boolean | null;
  /** each seat shows the cards that everyone saw it take */
  known_cards: boolean;
};

/** A device's request for a member's seat. */
export type SeatAsk = {
  id: number;
  member: number;
  /** the member that the device has joined as, if any */
  by: number | null;
  /** whoever is now the host may agree to it */
  answerable: boolean;
};

export type Reaction = {
  member: number;
  reaction: string;
  text: string;
};

export type GameResult = {
  game: number;
  /** by seat */
  members: number[];
  /** likewise; those who went out together share one */
  places: number[];
};

/** Notice of a lost seat that was the reader's, or on their device. */
export type SeatLoss = {
  member: number;
  text: string;
  may_take_back: boolean;
};

/** Who is at the table, and how it is set up. */
export type TableFrame = {
  type: "table";
  /** None until the client has joined */
  you: number | null;
  host: number | null;
  members: TableMember[];
  /** the member in each seat of the latest game */
  seats: number[];
  /** 0 before the first */
  game: number;
  in_play: boolean;
  rules: Rulebook;
  settings: Settings;
  /** what the setting comes to at this table */
  hints: boolean;
  /** None if nobody else can reach this server */
  invitation: string | null;
  season: number;
  /** the member for whom `host` is acting */
  absent_host: number | null;
  /** for the host all of them, and for anyone else their own */
  asks: SeatAsk[];
  /** the cookie let this connection in, and its own secret would not have */
  by_cookie: boolean;
  /** what to tell the reader once */
  news: string[];
  /** those since the last frame */
  reactions: Reaction[];
  /** who will act for the host, if the host stays away */
  deputy: number | null;
  /** of the latest game that has ended */
  result: GameResult | null;
  /** the places, among the latest game's events, of the moves that the timer made */
  timed_out: number[];
  /** the reader is the host, and not just acting for one */
  full_host: boolean;
  /** the members whose seats the reader may move to another device */
  may_hand_back: number[];
  losses: SeatLoss[];
  title: string | null;
};

/** Why a request was refused. */
export type RefusedFrame = {
  type: "refused";
  code: string;
  message: string;
  /** of the move, if it answers one */
  id: string | null;
  /** the connection is about to close, and trying again will not help */
  final: boolean;
};

/** Answers a `HandBack`. A hello that carries `claim` gets the member's seat, once. */
export type ClaimFrame = {
  type: "claim";
  member: number;
  claim: string;
};

/** What a link would give: this member's seat or, on a score sheet, the role of keeper. */
export type Offer = {
  type: "offer";
  member: number | null;
};

/** Answers a `Hint`. */
export type AdviceFrame = {
  type: "advice";
  game: number;
  position: number;
  advice: Advice;
};

/** Says whether the sender's last `Play` was a mistake. */
export type RemarkFrame = {
  type: "remark";
  /** the hint's sentence, if it was */
  better: string | null;
  /** the course's rules give the move that was made */
  by_the_course: boolean;
};

/** Answers a `Ping`. */
export type Pong = {
  type: "pong";
};

export type Wins = {
  name: string;
  wins: number;
};

/** Who plays a game, by what rules, and who deals first. */
export type Setup = {
  players: string[];
  rules: Record<string, boolean | number | string>;
  dealer: number;
};

/** The whole sheet. */
export type SheetFrame = {
  type: "sheet";
  position: number;
  game: number;
  players: string[];
  rules: Rulebook;
  kinds: Partial<Record<"blitz" | "cards" | "showdown" | "three_aces" | "void", string[]>>;
  deck: string[];
  lives: number[];
  out: number[];
  dealer: number;
  winner: number | null;
  /** of the winner */
  announcement: string;
  rounds: Showdown[];
  tally: Wins[];
  board: string;
  /** where guests reach this server */
  site: string | null;
  keeper: boolean;
  /** the id of this connection's last change that is stored */
  made: string | null;
  season: number;
  /** the cookie let this connection in, and its own secret would not have */
  by_cookie: boolean;
  /** what to tell the reader once */
  news: string[];
  /** those who are out because they left */
  departed: number[];
  /** the seat whose leaving is the latest thing that happened */
  just_left: number | null;
  /** by seat, once the game is over */
  places: number[];
  /** who would play again, and who would deal */
  rematch: Setup | null;
  /** how many a `DropKeepers` from this connection would drop */
  other_keepers: number;
  /** by seat, who would win at once if that player left */
  winner_without: (number | null)[];
  /** its number, if the sheet is one table of a tournament */
  table: number | null;
};

export type Preview = {
  type: "preview";
  id: string;
  lines: string[];
  /** what an unfinished outcome lacks */
  question: string;
  scores: (HandValue | null)[];
  result: Showdown | null;
};

/** Answers an `AskKey`. The first device that redeems `key`, or has it for its secret, becomes a keeper. */
export type KeyFrame = {
  type: "key";
  key: string;
};

/** What the organiser chooses. */
export type Plan = {
  /** the most at one table */
  table_size: number;
  rounds: number;
  finalists: 0 | 2 | 3 | 4 | 5 | 6 | 7;
  /** in cents */
  fee: number;
  shares: number[];
  rules: Record<string, boolean | number | string>;
};

export type ListedPerson = {
  id: number;
  name: string;
  left: boolean;
};

export type ListedTable = {
  /** clockwise, from the first dealer */
  people: number[];
  /** by seat, and empty until the game is over */
  places: number[];
  /** the organiser has entered them */
  typed: boolean;
  /** the rounds on its sheet */
  played: number;
  /** its sheet has ended with other places */
  disputed: boolean;
};

export type ListedStage = {
  kind: "final" | "playoff" | "round";
  title: string;
  tables: ListedTable[];
};

export type StandingsRow = {
  person: number;
  place: number;
  points: number;
  /** the points from each, or None with no result */
  rounds: (number | null)[];
  /** what settled the place */
  decided_by: "final" | "playoff" | "round";
  /** in cents, as things stand */
  prize: number;
};

/** The whole evening. */
export type EveningFrame = {
  type: "evening";
  position: number;
  title: string | null;
  plan: Plan;
  rules: Rulebook;
  people: ListedPerson[];
  /** the pairs that have to be settled before the next draw */
  alike: [number, number][];
  stages: ListedStage[];
  standings: StandingsRow[];
  /** the rule for points */
  scoring: string;
  /** what can be drawn now */
  next: "final" | "playoff" | "round" | null;
  next_title: string | null;
  /** a tie, or a draw that a correction has overtaken */
  status: string | null;
  /** all that is left is, at most, to play off a tie for a prize */
  over: boolean;
  /** the fees, in cents */
  pot: number;
  /** what the prizes leave of them */
  rest: number;
  /** the id in the projector's link */
  board: string;
  site: string | null;
  keeper: boolean;
  made: string | null;
  by_cookie: boolean;
  news: string[];
  other_keepers: number;
};

/** What makes one device the keeper of a table's sheet. */
export type SheetKey = {
  table: number;
  sheet: string;
  key: string;
};

/** Answers an `AskSheets`. */
export type SheetsFrame = {
  type: "sheets";
  stage: number;
  keys: SheetKey[];
};

/** The share of a review that is done. */
export type ReviewProgress = {
  progress: number;
};

/** A point in a review's graph. */
export type Point = {
  round: number;
  /** of winning the game, if all played equally well */
  chance: number;
  /** at the end of the round, and not at a decision in it */
  settled: boolean;
};

/** The coach's account of one seat's play in a finished game. */
export type Review = {
  players: string[];
  seat: number;
  won: boolean;
  decisions: number;
  mistakes: number;
  /** of all the mistakes, in chance of winning */
  cost: number;
  /** the result less the even chance at the start, with the mistakes' cost added back */
  luck: number;
  summary: string[];
  graph: Point[];
  puzzles: Puzzle[];
};

/** The last line of a review's stream. */
export type ReviewDone = {
  review: Review;
};

/** The last line of a review's stream, if it failed. */
export type ReviewFailed = {
  message: string;
};

/** Opens every connection. `secret` is random, made by the client, and is its token in this room. */
export type Hello = {
  type: "hello";
  protocol: number;
  secret: string;
  claim?: string | null;
  /** such as "de"; English if it is not given or not spoken */
  lang?: string | null;
  /** of the client's own cards; with this, each card in a sentence is marked */
  suits?: "french" | "german" | null;
};

/** Changes the hello's language and suits. The whole table or sheet is then sent again. */
export type SetLanguage = {
  type: "language";
  lang?: string | null;
  suits?: "french" | "german" | null;
};

/** Says whether the sender's page is out of sight, so that its player is not looking. */
export type Visibility = {
  type: "visibility";
  hidden: boolean;
};

/** Joins the table under a name, or changes the name. */
export type Join = {
  type: "join";
  name: string;
  face?: "bear" | "cat" | "dog" | "fox" | "frog" | "lion" | "owl" | "panda" | "penguin" | "pig" | "rabbit" | null;
};

/** Asks for a `Pong`, to learn whether the connection is alive. */
export type Ping = {
  type: "ping";
};

/** Deletes the table or the score sheet for good, with all its games. */
export type Delete = {
  type: "delete";
};

/** Makes a move. `discard` is the card that goes with a `take`: both are played, or neither. A discard that ends with a knock has that word after its card, as in "2C knock". */
export type Play = {
  type: "move";
  id: string;
  game: number;
  position: number;
  move: string;
  discard?: string | null;
  /** asks for a `RemarkFrame`, which counts as a hint */
  judge?: boolean;
};

/** The player has read this many showdowns, so the table need not wait for them. */
export type Read = {
  type: "read";
  game: number;
  rounds: number;
};

/** Asks for the cards of a seat on a device that is passed round or, with no seat, hides them again. */
export type Look = {
  type: "look";
  seat?: number | null;
};

/** Shows one of the catalogue's `reactions` to the table. */
export type React = {
  type: "react";
  reaction: string;
  /** someone on the sender's device, if it is from them */
  member?: number | null;
};

/** Plays the game out at once, when only bots are still in. */
export type Skip = {
  type: "skip";
};

/** Has the bots move at once until it is a person's turn. It is ignored while anyone else is connected. */
export type Hurry = {
  type: "hurry";
};

/** Asks the coach about the position, which must be the sender's to answer. */
export type Hint = {
  type: "hint";
};

/** Asks for a `ClaimFrame`, with which a member gets their seat back on another device. */
export type HandBack = {
  type: "hand_back";
  member: number;
};

/** Asks the host for a member's seat ("That's me"). Without a member, it withdraws the request. */
export type AskForSeat = {
  type: "ask_for_seat";
  member?: number | null;
};

/** Gives the seat to the device that asked for it, or turns it down. */
export type AnswerAsk = {
  type: "answer_ask";
  ask: number;
  yes: boolean;
};

/** Takes back a seat that someone who acted for the host has moved to another device. */
export type TakeBack = {
  type: "take_back";
  member: number;
};

/** Uses the link that has this key. With `preview`, it only asks for the link's `Offer`. */
export type Redeem = {
  type: "redeem";
  key: string;
  preview?: boolean;
};

/** Seats a member, by default the sender, for the next game, or makes them a watcher. */
export type Sit = {
  type: "sit";
  seated: boolean;
  member?: number | null;
};

/** Leaves the table for good. */
export type Leave = {
  type: "leave";
};

/** Marks the sender's seat as played by a guest, whose games count toward nobody's progress. */
export type Lend = {
  type: "lend";
  on: boolean;
};

/** Adds someone who plays on the sender's device, which is then passed round. */
export type AddPerson = {
  type: "add_person";
  name: string;
};

/** Chooses the portrait of the sender, or of someone on their device. With no `face`, it is their initial. */
export type SetFace = {
  type: "face";
  member: number;
  face?: "bear" | "cat" | "dog" | "fox" | "frog" | "lion" | "owl" | "panda" | "penguin" | "pig" | "rabbit" | null;
};

/** Goes on with the lesson's prepared round as an ordinary one. */
export type EndLesson = {
  type: "end_lesson";
};

/** The learner has read the page for this position, so the bots can move. */
export type GoOn = {
  type: "go_on";
  position: number;
};

/** Starts a game. `after` is the number of the last game, so that a second tap starts nothing. */
export type Start = {
  type: "start";
  after: number;
  /** these sit out until they come back */
  without?: number[];
};

export type AddBot = {
  type: "add_bot";
  /** or a character's id */
  level: string;
};

/** Removes a member, as if they had left. */
export type Remove = {
  type: "remove";
  member: number;
};

/** Lets a bot play a member's seat, or sends that bot away. */
export type StandIn = {
  type: "stand_in";
  member: number;
  on: boolean;
};

export type SetRules = {
  type: "rules";
  rules: Record<string, boolean | number | string>;
};

/** What the host can set at a table, apart from the rules. */
export type SettingsInput = {
  pace?: "fast" | "normal" | "slow";
  /** seconds for a turn; 0 is off */
  timer?: 0 | 15 | 30 | 60 | 120 | 43200 | 86400 | 259200;
  /** None is on for one person against bots, and off among people */
  hints?: boolean | null;
  /** each seat shows the cards that everyone saw it take */
  known_cards?: boolean;
};

export type SetSettings = {
  type: "settings";
  settings: SettingsInput;
};

/** Names the table. An empty title takes its name away. */
export type SetTitle = {
  type: "title";
  title: string;
};

/** Starts the next season. `after` is the number of this one, so that a second tap starts nothing. */
export type NewSeason = {
  type: "season";
  after: number;
};

/** How a round ended: who lost or was highest and who held 31, or else the cards. */
export type Outcome = {
  kind?: "blitz" | "cards" | "showdown" | "three_aces" | "void";
  losers?: number[];
  holders?: number[];
  knocker?: number | null;
  /** by seat; empty for one not in doubt */
  hands?: string[];
  /** in place of `losers`, where everyone else pays */
  highest?: number[];
};

export type Enter = {
  type: "round";
  outcome: Outcome;
  id: string;
  position: number;
  preview?: boolean;
};

/** Undoes the round with this number. */
export type Undo = {
  type: "undo";
  round: number;
  id: string;
  position: number;
  preview?: boolean;
};

export type Deal = {
  type: "dealer";
  seat: number;
  id: string;
  position: number;
  preview?: boolean;
};

/** Corrects a player's name, in all of this season's games. */
export type Rename = {
  type: "rename";
  seat: number;
  name: string;
  id: string;
  position: number;
  preview?: boolean;
};

/** Adds a latecomer to the game in play, to the left of the seat `after`. */
export type Arrive = {
  type: "arrive";
  name: string;
  after: number;
  lives: number;
  id: string;
  position: number;
  preview?: boolean;
};

/** Takes someone out of the game who has left the table or, with `back`, lets them in again. */
export type Depart = {
  type: "depart";
  seat: number;
  back?: boolean;
  id: string;
  position: number;
  preview?: boolean;
};

/** Who plays a game, by what rules, and who deals first. */
export type SetupInput = {
  players: string[];
  rules?: Record<string, boolean | number | string>;
  dealer?: number;
};

/** Begins a game, in place of the latest if that has no rounds. */
export type NewGame = {
  type: "game";
  setup: SetupInput;
  id: string;
  position: number;
  preview?: boolean;
};

/** Drops the latest game, which must have no rounds. */
export type GoBack = {
  type: "back";
  id: string;
  position: number;
  preview?: boolean;
};

/** Starts the next season. A game that is not over goes with it. */
export type NextSeason = {
  type: "season";
  id: string;
  position: number;
  preview?: boolean;
};

/** Asks for a `KeyFrame`, with which another device can keep the score too. */
export type AskKey = {
  type: "key";
};

/** Makes the first keeper the only one again. */
export type DropKeepers = {
  type: "drop_keepers";
};

/** What the organiser chooses. */
export type PlanInput = {
  /** the most at one table */
  table_size?: number;
  rounds?: number;
  finalists?: 0 | 2 | 3 | 4 | 5 | 6 | 7;
  /** in cents */
  fee?: number;
  shares?: number[];
  rules?: Record<string, boolean | number | string>;
};

export type SetPlan = {
  type: "plan";
  plan: PlanInput;
  id: string;
  position: number;
};

export type NameEvening = {
  type: "title";
  title: string;
  id: string;
  position: number;
};

/** Enters people, who play from the next draw. */
export type AddPeople = {
  type: "enter";
  names: string[];
  id: string;
  position: number;
};

export type RenamePerson = {
  type: "rename";
  person: number;
  name: string;
  id: string;
  position: number;
};

/** Leaves someone out of later draws or, with `back`, lets them in again. Whoever has had no seat is removed. */
export type Withdraw = {
  type: "withdraw";
  person: number;
  back?: boolean;
  /** they did not come to their table of the latest draw either */
  unseat?: boolean;
  id: string;
  position: number;
};

/** Says that two who look alike are different people. */
export type TellApart = {
  type: "different";
  people: [number, number];
  id: string;
  position: number;
};

/** Draws whatever is `next`. */
export type DrawStage = {
  type: "draw";
  id: string;
  position: number;
};

/** Takes the latest draw back, unless one of its tables has begun. */
export type UndoDraw = {
  type: "undo_draw";
  id: string;
  position: number;
};

/** Lets two people change seats in the latest draw. */
export type ExchangeSeats = {
  type: "exchange";
  people: [number, number];
  id: string;
  position: number;
};

/** Enters a table's places, by seat and from 1. They outrank its sheet's, and none takes them back. */
export type SetResult = {
  type: "result";
  stage: number;
  table: number;
  places: number[];
  /** the table's people and places then, in place of the `position` */
  seen?: [number[], number[]] | null;
  id: string;
  position: number;
};

/** Gives one table of the latest draw a score sheet, or else all of them, and asks for a `SheetsFrame`. */
export type AskSheets = {
  type: "sheets";
  table?: number | null;
};

export type AskCatalogue = {
  type: "catalogue";
};

/** Asks for the `Rulebook` of rules that no table or sheet has yet. */
export type AskRulebook = {
  type: "rulebook";
  rules: Record<string, boolean | number | string>;
  players: number;
};

/** Asks for the `KnockValue` of one lap. */
export type AskKnock = {
  type: "knock_value";
  rules: Record<string, boolean | number | string>;
  players: number;
  lap: number;
};

export type AskQrCode = {
  type: "qr_code";
  link: string;
};

/** Asks for a table, with the sender as its host. A `lesson` takes the place of `rules`, `bots` and `start`. */
export type NewTable = {
  type: "new_table";
  name: string;
  secret: string;
  rules?: Record<string, boolean | number | string>;
  settings?: SettingsInput;
  bots?: string[];
  start?: boolean;
  lesson?: "draw" | "widow" | null;
  face?: "bear" | "cat" | "dog" | "fox" | "frog" | "lion" | "owl" | "panda" | "penguin" | "pig" | "rabbit" | null;
};

/** Asks for a score sheet, which whoever has `secret` can change. */
export type NewSheet = {
  type: "new_sheet";
  secret: string;
  setup: SetupInput;
};

/** Asks for a tournament evening with nobody entered yet. The answer has its projector's id as `board`. */
export type NewEvening = {
  type: "new_evening";
  secret: string;
  rules?: Record<string, boolean | number | string>;
};

export type AskReplay = {
  type: "replay";
  table: string;
  game: number;
  round: number;
};

export type AskRecord = {
  type: "record";
  table: string;
  game: number;
};

export type AskLeague = {
  type: "league";
  kind: "board" | "sheet" | "table";
  link: string;
  /** by default the latest */
  season?: number | null;
  /** "standings" or "games" asks for that part as a file */
  csv?: string | null;
};

export type AskEveningFile = {
  type: "evening_csv";
  kind: "evening" | "projector";
  link: string;
  part: "seating" | "standings";
};

export type AskMyData = {
  type: "my_data";
};

/** Asks for the `Course` in a preset, on the player's own date. `judge` is as for `Progress`. */
export type AskCourse = {
  type: "course";
  preset: string;
  date: string;
  judge?: boolean;
};

/** Asks for one `Puzzle` of the set that `seed` stands for. */
export type AskDrill = {
  type: "drill";
  preset: string;
  skill: "build" | "knock" | "read" | "take" | "withhold";
  seed: number;
  number: number;
};

/** Reports how many of a set were `right`. Only a skill's first set of each date counts. */
export type Drilled = {
  type: "drilled";
  preset: string;
  skill: "build" | "knock" | "read" | "take" | "withhold";
  date: string;
  right: number;
};

/** Asks for `Achievements`, after counting some games that an earlier release stored. */
export type AskAchievements = {
  type: "achievements";
  /** the device's, in minutes east */
  utc_offset?: number;
  table?: string;
  game?: number;
};

/** A seat or a sheet for which a browser has stored a secret. */
export type Held = {
  kind: "evening" | "sheet" | "table";
  id: string;
  secret: string;
  /** when it was last open, in seconds since 1970 */
  seen?: number;
};

/** Asks for `MyRooms`, after making whatever is `held` the player's. */
export type AskRooms = {
  type: "rooms";
  held?: Held[];
};

/** Asks for `Progress`. With `judge`, the coach first goes through some games that it has not seen. */
export type AskProgress = {
  type: "progress";
  judge?: boolean;
};

/** Asks for `MyGames`, without the latest `skip`. */
export type AskGames = {
  type: "games";
  skip?: number;
};

/** Asks for `Practice`. */
export type AskPractice = {
  type: "practice";
};

/** Reports the result of an `Exercise`. One that was `right` at the first try does not come back. */
export type Practised = {
  type: "practised";
  id: number;
  right: boolean;
};

/** Asks for the `Daily` puzzle of the player's own date, such as 2026-12-31, after counting what they `tried`. */
export type AskDaily = {
  type: "daily";
  date: string;
  preset?: string;
  /** all of the day's answers, as in `Puzzle.answers` */
  tried?: string[];
};

/** Asks for the `PersonalLink`, after making all earlier links useless or signing the other devices out. */
export type AskLink = {
  type: "link";
  replace?: boolean;
  sign_out?: boolean;
};

/** Asks whose personal link has this key. With `confirm`, this device becomes theirs. */
export type UseLink = {
  type: "use_link";
  key: string;
  confirm?: boolean;
};

/** Asks that this device be nobody's, and ends the player's personal links. The player must have another device. */
export type SignOut = {
  type: "sign_out";
};

/** Asks for the `SharedNames`, before an erasure. */
export type AskNames = {
  type: "names";
};

/** Erases the player, and the `SharedNames` that are theirs: those with these ids, and all that read as `name`. */
export type Erase = {
  type: "erase";
  names?: number[];
  name?: string;
};

/** Asks how the player stands against each character. */
export type AskRivals = {
  type: "rivals";
};

export type AskNotifications = {
  type: "notifications";
};

/** Gives this device's push subscription. `utc_offset` is in minutes, for a server that does not know `zone`. */
export type Subscribe = {
  type: "subscribe";
  endpoint: string;
  p256dh: string;
  auth: string;
  zone: string;
  utc_offset: number;
};

export type Unsubscribe = {
  type: "unsubscribe";
};

export type AskReview = {
  type: "review";
  table: string;
  game: number;
  seat: number;
  /** "name" calls the seat by its name */
  voice?: string;
};
