/** Decides when a game's result is on the screen, and draws it. */
/** @import { GameResult, TableFrame } from "../protocol.js" */
/** @import { News } from "../screens/achievements.js" */
/** @import { Finisher } from "../screens/winner.js" */
/** @import { TableSession } from "../session/table.js" */
/** @import { TableController } from "./controller.js" */
import { icon } from "../art/icons.js";
import { reactButton } from "../board/board.js";
import { ownPlacing, winnerPage } from "../screens/winner.js";
import { h } from "../shared/dom.js";
import { reader as readerNow } from "../shared/reader.js";
import { redraw } from "../shared/screen.js";
import { savedRoom, saveRoom } from "../shared/storage.js";
import { button, quote } from "../shared/widgets.js";
import { tr } from "../words.js";
import { scoreText } from "./characters.js";
import { startButton } from "./lobby.js";

/** Remembers how far this device has got with each game's result, through reloads. */
export class ResultNotes {
  /** @param {TableSession} session */
  constructor(session) {
    this.session = session;
    const { told = 0, closed = 0 } = savedRoom(session.room);
    this.told = told;
    this.closed = closed;
    /** The last game that the page showed while it was in play. */
    this.watched = 0;
    /** By game, because a rematch replaces the view that has one. @type {Map<number, string>} */
    this.highlights = new Map();
    /** By game and language, once it has been asked for. @type {Map<string, News | null>} */
    this.news = new Map();
  }

  /** Returns the stars and feats that a game earned, or null until they are known. @param {number} game @param {string} preset */
  newsOf(game, preset) {
    const { connection, room } = this.session;
    const key = `${game} ${readerNow().lang}`;
    if (!this.news.has(key)) {
      this.news.set(key, null);
      import("../screens/achievements.js")
        .then(({ loadNews }) => loadNews(connection, { table: room.id, game }, preset))
        .then((news) => this.news.set(key, news))
        // They are on the player's page too, so the result need not wait for a lost network.
        .then(redraw, () => {});
    }
    return this.news.get(key)?.() ?? null;
  }

  /** The result to show. It stays until it is closed or, if it has been seen, until the next game. */
  get due() {
    const { table, view } = this.session;
    const result = table?.result;
    // The result comes a moment before the view that has the last showdown.
    if (result?.game === view?.game && view?.winner === null) return null;
    if (!result || result.game <= this.closed || (result.game <= this.told && result.game < table.game)) return null;
    const played = result.members.some((id) => this.session.isMine(this.session.member(id)));
    return played || [this.watched, this.told].includes(result.game) ? result : null;
  }

  /** Passes over earlier games, for a device that has only just been given its seat. @param {number} game */
  skipTo(game) {
    this.note("closed", Math.max(this.closed, game - 1));
  }

  /** @param {"told" | "closed"} stage @param {number} game */
  note(stage, game) {
    if (this[stage] === game) return;
    this[stage] = game;
    saveRoom(this.session.room, { [stage]: game });
  }
}

/** @param {TableController} controller @param {TableFrame} table @param {GameResult} result @param {() => void} close */
export function resultPage(controller, table, result, close) {
  const players = finishers(controller, table, result);
  const [winner, own] = [players.find(({ place }) => place === 1), players.filter((player) => player.own)];
  // Several people read a device that is passed round, so none of them is "you".
  const reader = own.length === 1 && own[0]?.id === table.you ? own[0] : undefined;
  const name = winner?.name ?? "";
  const heading = reader === winner ? tr("You win the game!") : tr("{name} wins the game!", { name });
  const latest = result.game === table.game;
  const news = reader ? controller.results.newsOf(result.game, table.rules.preset) : null;
  const onwards = latest
    ? [startButton(controller, news?.nextTable ? "" : "primary"), news?.nextTable]
    : button(tr("On to the next game"), close, "primary", { "data-home": true });
  return winnerPage(
    {
      heading,
      own: placingText(players, reader),
      highlight: news?.feats || controller.results.highlights.get(result.game),
      lastWord: lastWord(controller, table, result.game, players, reader),
      ladder: news?.ladder,
      menu: () => controller.openDialog("menu"),
    },
    players,
    () => controller.openLeague(),
    h(".buttons", null, onwards, controller.mayReact && reactButton(controller)),
    button([icon("graph"), tr("Review the game")], () => controller.openReview(result.game)),
    latest && button(tr("Players and rules"), close, "quiet"),
  );
}

/**
 * Draws what the best placed character says, and how the reader stands against them.
 * @param {TableController} controller @param {TableFrame} table @param {number} game
 * @param {Finisher[]} players @param {Finisher | undefined} reader
 */
function lastWord(controller, table, game, players, reader) {
  const [rival] = players
    .filter((each) => each.character && each.place)
    .sort((a, b) => Number(a.place) - Number(b.place));
  if (!rival?.character) return null;
  const won = rival.place === 1;
  const words =
    won || reader?.place === 1 ? controller.banter.afterGame(controller.session.member(rival.id), won, game) : "";
  const score = reader && !reader.lent && scoreText(controller, table)(rival.character, rival.name);
  return (words || score) && quote(rival, "calm", words, score && h("span.rivalry", null, score));
}

/** @param {Finisher[]} players @param {Finisher | undefined} reader */
function placingText(players, reader) {
  // Whoever loses a duel knows their place.
  if (players.filter(({ place }) => place).length === 2) return null;
  const came = ownPlacing(reader?.place ?? 0);
  const tied = players.some((each) => each !== reader && each.place === reader?.place);
  // Translators: This follows a sentence such as "You came second."
  return came && tied ? [came, " ", h("small", null, tr("That place is shared."))] : came;
}

/**
 * Lists the game's players, and then the rest of the season's. Only the league knows of those who left long ago.
 * @param {TableController} controller @param {TableFrame} table @param {GameResult} result @returns {Finisher[]}
 */
function finishers({ session, leagueLoader, leagueVersion, dialog, reactions }, table, { members, places }) {
  const league = dialog === "league" ? leagueLoader.league : leagueLoader.current(leagueVersion, null);
  const rows = league?.season === table.season ? league.standings.filter((row) => row.games) : [];
  const played = members.flatMap((id, seat) => {
    const [member, sent] = [session.member(id), reactions.shown.find((each) => each.sent.member === id)?.sent];
    const wins = rows.find((row) => row.member === id)?.wins ?? member?.wins ?? 0;
    return member ? [{ ...member, wins, place: places[seat], own: session.isMine(member), sent }] : [];
  });
  const rest = rows.filter(
    (row) => !played.some(({ id, name, bot }) => id === row.member || (bot && bot === row.bot && name === row.name)),
  );
  return [...played, ...rest.map(({ member, ...row }) => ({ ...session.member(member), id: member ?? 0, ...row }))];
}
