/** Before and between games: joining, inviting, and setting the table up. */
/** @import { Options, Table } from "../types.js" */
/** @import { Controls } from "./controls.js" */
/** @import { Session } from "./session.js" */
import { icon } from "../art/icons.js";
import { brand } from "../screens/brand.js";
import { nameInput } from "../screens/home.js";
import { rulesForm, ruleWarnings } from "../screens/house-rules.js";
import { invitation } from "../screens/invitation.js";
import { h, typed } from "../shared/dom.js";
import { prefer, preferences } from "../shared/memory.js";
import { button, field, iconButton, select } from "../shared/widgets.js";
import { companyList } from "./company.js";

export const INVITE = "Scan this with a phone's camera, or send the link. No account is needed.";

/** @param {Session} session @param {string} label @param {() => void} [sent] */
export function nameForm(session, label, sent) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    session.ask({ type: "join", name: preferences().name });
    sent?.();
  };
  const input = nameInput(session.catalogue, preferences().name, (event) => prefer({ name: typed(event) }));
  return h("form.stack", { onsubmit }, field("Your name", input), h("button.button.primary", null, label));
}

/** @param {Session} session @param {Table} table */
export function joinPage(session, table) {
  const names = table.members.filter((member) => !member.gone).map((member) => member.name);
  return h(
    "main.page.narrow",
    { key: "join" },
    brand(names.length ? `At this table: ${names.join(", ")}` : "This table is empty"),
    h(".panel", null, nameForm(session, "Join the table")),
    table.in_play &&
      h(
        "p.note",
        null,
        "A game is on. You can watch it and play in the next. If one of the seats is yours, ask the host to hand it back.",
      ),
  );
}

/** @param {Session} session */
export function startButton(session) {
  const after = session.table?.game ?? 0;
  if (!session.isHost)
    return h("p.waiting", null, `Waiting for ${session.hostName} to start ${after ? "a rematch" : "the game"}…`);
  return button(after ? "Rematch" : "Start the game", () => session.ask({ type: "start", after }), "primary", {
    "data-home": true,
  });
}

/** @param {Session} session @param {number} game */
export const recordLink = (session, game) =>
  h(
    "a.button.quiet",
    { href: `/api/tables/${session.id}/games/${game}/record`, download: true },
    icon("download"),
    "Record",
  );

/** @param {Session} session @param {Table} table */
export function settingsForm(session, { settings, hints }) {
  /** @param {object} change */
  const set = (change) => session.ask({ type: "settings", settings: Object.assign(settings, change) });
  /** @type {[string, string][]} */
  const paces = [
    ["slow", "Slow"],
    ["normal", "Normal"],
    ["fast", "Fast"],
  ];
  /** @type {[number, string][]} */
  const timers = [0, 15, 30, 60, 120].map((seconds) => [seconds, seconds ? `${seconds} seconds` : "Off"]);
  /** @type {[string, string][]} */
  const when = [
    ["null", "Automatic"],
    ["true", "On"],
    ["false", "Off"],
  ];
  return [
    field(
      "Hints",
      select(when, String(settings.hints), (value) => set({ hints: JSON.parse(value) }), !session.isHost),
      `Now ${hints ? "on" : "off"} for everyone. Automatic is on for one person against bots.`,
    ),
    field(
      "Bots' pace",
      select(paces, settings.pace, (pace) => set({ pace }), !session.isHost),
    ),
    field(
      "Turn timer",
      select(timers, settings.timer, (timer) => set({ timer }), !session.isHost),
      "When time is up, a bot plays the turn.",
    ),
  ];
}

/** @param {Controls} controls @param {Table} table */
function pastGames(controls, table) {
  const games = Array.from({ length: Math.min(table.game, 20) }, (_, at) => table.game - at);
  const rows = games.map((game) =>
    h(
      "li",
      null,
      h("span", null, `Game ${game}`),
      button([icon("graph"), "Review"], () => controls.review(game), "quiet", { "aria-label": `Review game ${game}` }),
      recordLink(controls.session, game),
    ),
  );
  return rows.length > 0 && h("details", null, h("summary", null, "Finished games"), h("ul.past", null, rows));
}

/** @param {Controls} controls @param {Table} table */
export function lobby(controls, table) {
  const { session } = controls;
  /** Shown at once, so that a quick second change builds on the first. @param {Options} rules */
  const setRules = (rules) => {
    table.rules.options = rules;
    controls.choseRules = true;
    session.ask({ type: "rules", rules });
  };
  return h(
    "main.page.lobby",
    { key: "lobby" },
    h(
      "header.bar",
      null,
      iconButton("menu", "Menu", () => controls.open("menu")),
      h("h1", { tabindex: -1 }, session.isHost ? "Your table" : `${session.hostName}'s table`),
      iconButton("help", "Rules", () => controls.open("rules")),
    ),
    h(
      ".column",
      null,
      h("section.panel", null, h("h2", null, "Invite"), invitation(table.invitation, INVITE)),
      h("section.panel", null, h("h2", null, "Players"), companyList(controls, table), pastGames(controls, table)),
    ),
    h(
      ".column",
      null,
      h(
        "section.panel",
        null,
        h("h2", null, "Game"),
        rulesForm(session.catalogue, table.rules, session.isHost ? setRules : null),
        settingsForm(session, table),
      ),
    ),
    h(".dock", null, ruleWarnings(table.rules), startButton(session)),
  );
}
