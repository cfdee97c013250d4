/** Draws what comes before and between games: inviting, choosing the rules, and starting. */
/** @import { TableFrame } from "../protocol.js" */
/** @import { TableSession } from "../session/table.js" */
/** @import { Dialog, Options } from "../types.js" */
/** @import { TableController } from "./controller.js" */
import { icon } from "../art/icons.js";
import { rulesForm, ruleWarnings } from "../screens/house-rules.js";
import { onlyNearby, roomInvitation } from "../screens/invitation.js";
import { questionDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { notificationOffer } from "../shared/notifications.js";
import { reader } from "../shared/reader.js";
import { button, iconButton } from "../shared/widgets.js";
import { listOf, tr, trc, trn } from "../words.js";
import { memberList } from "./members.js";
import { settingsForm } from "./settings.js";
import { isSlow, whenToPlay } from "./slow.js";

/** @param {TableSession} session @param {TableFrame} table */
export function tableInvitation({ connection, room }, table) {
  const advice = tr("Scan this with a phone's camera, or send the link. No account is needed.");
  return roomInvitation(connection, [room], table.invitation, advice);
}

/** @param {string | undefined} name It is the host's. @param {boolean} rematch */
function waitingText(name, rematch) {
  if (!name) return tr("Waiting for a host…");
  return rematch
    ? tr("Waiting for {name} to start a rematch…", { name })
    : tr("Waiting for {name} to start the game…", { name });
}

/** @param {TableSession} session */
function lobbyTitle({ isHost, hostName: name, table }) {
  if (table?.title) return h("bdi", null, table.title);
  if (isHost) return tr("Your table");
  return name ? tr("{name}'s table", { name }) : tr("Table");
}

/** At a slow table nobody needs to be there for the start. @param {TableSession} session */
const absentPlayers = ({ seated, table }) => seated.filter((member) => !member.bot && !member.here && !isSlow(table));

/** @param {TableController} controller */
export function startButton(controller, style = "primary") {
  const { session } = controller;
  const after = session.table?.game ?? 0;
  if (!session.isHost)
    return h("p.waiting", { role: "status" }, controller.hostNote || waitingText(session.hostName, after > 0));
  const start = () =>
    absentPlayers(session).length ? controller.openDialog("absent") : session.ask({ type: "start", after });
  return button(after ? tr("Rematch") : tr("Start the game"), start, style, { "data-home": true });
}

/** @param {TableSession} session @param {() => void} close @returns {Dialog} */
export function absentDialog(session, close) {
  const absent = absentPlayers(session);
  const [names, count] = [listOf(absent.map((member) => member.name)), absent.length];
  const enough = session.seated.length - count > 1;
  /** @param {number[]} without */
  const start = (without) => () => {
    session.ask({ type: "start", after: session.table?.game ?? 0, without });
    close();
  };
  const title = count ? trn("{names} is away", "{names} are away", count, { names }) : tr("Everyone is here");
  return questionDialog(
    "absent",
    title,
    close,
    count > 0 &&
      h(
        "p",
        null,
        enough
          ? tr("Whoever sits this game out keeps their wins, and is seated again on coming back.")
          : tr("The game would wait at their turn, or a bot can stand in."),
      ),
    h(
      ".stack",
      null,
      count > 0 &&
        enough &&
        button(tr("Start without {names}", { names }), start(absent.map((member) => member.id)), "primary"),
      button(count ? tr("Start with everyone") : tr("Start the game"), start([])),
      button(tr("Not now"), close, "quiet", { autofocus: true }),
    ),
  );
}

/** @param {TableSession} session @param {number} game */
export const recordLink = (session, game) =>
  h(
    "a.button.quiet",
    { href: session.connection.fileUrl({ type: "record", table: session.room.id, game }, reader()), download: true },
    icon("download"),
    // Translators: This is a short noun: the file of a game's moves, to download.
    tr("Record"),
  );

/** @param {TableController} controller @param {TableFrame} table */
function pastGames(controller, table) {
  const games = Array.from({ length: Math.min(table.game, 20) }, (_, at) => table.game - at);
  const rows = games.map((game) =>
    h(
      "li",
      null,
      h("span", null, tr("Game {number}", { number: game })),
      // Translators: This short button opens the coach's review of a game.
      button([icon("graph"), tr("Review")], () => controller.openReview(game), "quiet", {
        "aria-label": tr("Review game {number}", { number: game }),
      }),
      recordLink(controller.session, game),
    ),
  );
  return rows.length > 0 && h("details", null, h("summary", null, tr("Finished games")), h("ul.past", null, rows));
}

/** @param {TableController} controller @param {TableFrame} table */
export function lobbyPage(controller, table) {
  const { session } = controller;
  /** @param {Options} chosen */
  const setRules = (chosen) => {
    // Another game must still fit the week, and that limit is no house rule for other tables.
    const keepsLimit = isSlow(table) && chosen.preset !== table.rules.preset;
    const rules = keepsLimit ? { ...chosen, round_limit: table.rules.options.round_limit ?? 0 } : chosen;
    controller.choseRules = !isSlow(table);
    controller.setRules(rules);
  };
  const kept = isSlow(table) ? ["round_limit"] : [];
  const invitation = h(
    "section.panel",
    null,
    // Translators: This heads the link with which others join.
    h("h2", null, tr("Invite")),
    tableInvitation(session, table),
    onlyNearby(table.invitation),
    whenToPlay(controller, table),
    isSlow(table) && notificationOffer(),
  );
  return h(
    "main.page.lobby",
    { key: "lobby" },
    h(
      "header.bar",
      null,
      iconButton("menu", tr("Menu"), () => controller.openDialog("menu")),
      h("h1", { tabindex: -1 }, lobbyTitle(session)),
      iconButton("help", tr("Rules"), () => controller.openDialog("rules")),
    ),
    h(
      ".column",
      null,
      invitation,
      h(
        "section.panel",
        null,
        h(
          ".heading",
          null,
          h("h2", null, tr("Players")),
          table.game > 0 && button([tr("League"), icon("next")], () => controller.openLeague(), "quiet"),
        ),
        memberList(controller, table),
        pastGames(controller, table),
      ),
    ),
    h(
      ".column",
      null,
      h(
        "section.panel",
        null,
        h("h2", null, trc("which form of 31", "Game")),
        rulesForm(controller.catalogue, table.rules, session.ownsTable ? setRules : null, false, kept),
        settingsForm(controller, table),
      ),
    ),
    h(".bottom-bar", null, ruleWarnings(table.rules), startButton(controller)),
  );
}
