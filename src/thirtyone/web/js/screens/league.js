/** Fetches and shows the league of a table or a score sheet. */
/** @import { Connection } from "../connection/types.js" */
/** @import { League, LeagueGame, LeagueRow } from "../protocol.js" */
/** @import { Child, Room } from "../types.js" */
import { icon } from "../art/icons.js";
import { confirmDialog, panelDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { linkOf } from "../shared/my-rooms.js";
import { reader } from "../shared/reader.js";
import { redraw } from "../shared/screen.js";
import { button, countsTable, field, numberChoices, select } from "../shared/widgets.js";
import { dayOf, decimal, listOf, tr, trc } from "../words.js";

const MOST_GAMES = 50;

export class LeagueLoader {
  /** @param {Connection} connection @param {Room} room */
  constructor(connection, room) {
    this.connection = connection;
    this.room = room;
    /** Null stands for the latest season. @type {number | null} */
    this.season = null;
    /** @type {League | null} */
    this.league = null;
    this.failure = "";
    this.asked = "";
  }

  /**
   * Returns the league, or null while it is being fetched.
   * @param {string} version It changes whenever the league may have. @param {number | null} [season]
   */
  current(version, season = this.season) {
    const asked = `${version} ${season}`;
    if (asked === this.asked) return this.league;
    [this.asked, this.league, this.failure] = [asked, null, ""];
    this.connection.call({ type: "league", ...linkOf(this.room), season }, reader()).then(
      (league) => asked === this.asked && this.show(league, ""),
      (error) => asked === this.asked && this.show(null, error.message),
    );
    return null;
  }

  /** @param {League | null} league @param {string} failure */
  show(league, failure) {
    [this.league, this.failure] = [league, failure];
    redraw();
  }

  /** @param {number | null} season */
  choose(season) {
    [this.season, this.asked] = [season, ""];
    redraw();
  }
}

/** @param {LeagueRow[]} rows */
function standings(rows) {
  // Translators: These head narrow columns.
  const heads = [tr("Name"), tr("Games"), tr("Wins"), tr("Average placing")];
  return countsTable(
    heads,
    rows.map(({ name, present, games, wins, average }) => [
      // Translators: This marks a player who has left the table, or who is not in a sheet's latest game.
      [h("bdi.name", null, name), !present && h("small", null, trc("player", "Not here"))],
      games,
      wins,
      average === null ? "–" : decimal(average, 1),
    ]),
  );
}

/** @param {LeagueGame} game */
function gameLine({ ended, names: own, absent }) {
  // Translators: A bot played this game in the person's place.
  const names = own.map((name, at) => (absent[at] ? tr("a bot for {name}", { name }) : name));
  return h(
    "li",
    null,
    icon("crown"),
    h("span", null, h("bdi.name", null, names[0]), h("small", null, listOf(names.slice(1)))),
    ended && h("small", null, h("time", null, dayOf(1000 * ended))),
  );
}

/** @param {LeagueLoader} loader @param {League} league @param {Child} newSeason */
function leagueBody(loader, { season, seasons, standings: rows, games }, newSeason) {
  /** @param {"standings" | "games"} part @param {string} label */
  const download = (part, label) => {
    const href = loader.connection.fileUrl({ type: "league", ...linkOf(loader.room), season, csv: part }, reader());
    return h("a.button.small", { href, download: true }, icon("download"), label);
  };
  const chooser = select(numberChoices(1, seasons), season, (each) => loader.choose(each < seasons ? each : null));
  const files = h(
    ".buttons",
    null,
    download("standings", tr("Standings (CSV)")),
    download("games", tr("All games (CSV)")),
  );
  const list = games.slice(0, MOST_GAMES).map(gameLine);
  return [
    seasons > 1 && field(tr("Season"), chooser),
    standings(rows),
    games.length === 0
      ? h("p.note", null, tr("No game of this season has been finished yet."))
      : [
          h("details", null, h("summary", null, tr("More")), h(".stack", null, files, season === seasons && newSeason)),
          h("h3", null, games.length > MOST_GAMES ? tr("The latest winners") : tr("Who won")),
          h("ol.past.winners", null, list),
        ],
  ];
}

/**
 * @param {LeagueLoader} loader @param {string} version
 * @param {(() => void) | null} askNewSeason It is null for those who may not. @param {() => void} close
 */
export function leagueDialog(loader, version, askNewSeason, close) {
  const league = loader.current(version);
  const waiting = loader.failure
    ? [h("p.warning", { role: "alert" }, loader.failure), button(tr("Try again"), () => loader.choose(loader.season))]
    : h("p.note", null, tr("One moment…"));
  const newSeason = askNewSeason && button(tr("Start a new season"), askNewSeason);
  return panelDialog("league", tr("League"), close, league ? leagueBody(loader, league, newSeason) : waiting);
}

/** @param {() => void} start @param {() => void} close */
export function newSeasonDialog(start, close, withRematch = false) {
  const kept = tr("Everyone starts again from no wins. This season's standings are kept, and can still be opened.");
  const text = withRematch ? [kept, " ", tr("A rematch is its first game.")] : kept;
  return confirmDialog("season", tr("Start a new season?"), text, tr("Start it"), start, close);
}

/** @param {string} title @param {() => void} act @param {() => void} close */
export function deleteDialog(title, act, close) {
  const text = tr("Its games and its league are deleted for everyone. It cannot be undone.");
  return confirmDialog("delete", title, text, tr("Delete"), act, close, true);
}
