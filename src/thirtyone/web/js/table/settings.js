/** Draws a table's settings, for the lobby and for the menu of a game in play. Only the host can change them. */
/** @import { Catalogue, Settings, TableFrame } from "../protocol.js" */
/** @import { TableSession } from "../session/table.js" */
/** @import { TableController } from "./controller.js" */
import { h, inputValue } from "../shared/dom.js";
import { setPreferences } from "../shared/storage.js";
import { field, select, toggle } from "../shared/widgets.js";
import { tr, trc, trn } from "../words.js";
import { isSlow, SLOW_TIMERS, setTimer } from "./slow.js";

/** @type {Settings["timer"][]} */
const TIMER_SECONDS = [0, 15, 30, 60, 120];

/** @param {number} seconds */
function timerLabel(seconds) {
  if (seconds >= 86400) return trn("{count} day", "{count} days", seconds / 86400);
  if (seconds >= 3600) return trn("{count} hour", "{count} hours", seconds / 3600);
  return seconds ? trn("{count} second", "{count} seconds", seconds) : trc("timer", "Off");
}

/** During a slow game, acting for the host is not enough. @param {TableSession} session */
export const maySetUp = ({ isHost, ownsTable, table }) => (isSlow(table) && table?.in_play ? ownsTable : isHost);

/** @param {TableSession} session @param {string | null} title @param {Catalogue} catalogue */
function titleField(session, title, catalogue) {
  /** @param {Event} event */
  const onchange = (event) => session.ask({ type: "title", title: inputValue(event) });
  const input = h("input", { type: "text", value: title ?? "", maxlength: catalogue.max_name, onchange });
  return field(tr("Table's name"), input);
}

/** @param {TableController} controller @param {TableFrame} table */
export function settingsForm(controller, table) {
  const { settings, hints, title } = table;
  const { session, catalogue } = controller;
  const locked = !maySetUp(session);
  /** @param {Partial<Settings>} change */
  const set = (change) => controller.setSettings(change);
  /** @param {Settings["pace"]} pace */
  const setPace = (pace) => {
    setPreferences({ pace });
    set({ pace });
  };
  /** @type {[Settings["pace"], string][]} */
  const paces = [
    ["slow", trc("pace", "Slow")],
    ["normal", trc("pace", "Normal")],
    ["fast", trc("pace", "Fast")],
  ];
  /** @type {[Settings["timer"], string][]} */
  const timers = [...TIMER_SECONDS, ...(session.connection.phones ? [] : SLOW_TIMERS)].map((seconds) => [
    seconds,
    timerLabel(seconds),
  ]);
  /** @type {[string, string][]} */
  const hintChoices = [
    ["null", trc("hints", "Automatic")],
    ["true", trc("hints", "On")],
    ["false", trc("hints", "Off")],
  ];
  return [
    session.ownsTable && titleField(session, title, catalogue),
    field(
      tr("Hints"),
      select(hintChoices, String(settings.hints), (value) => set({ hints: JSON.parse(value) }), locked),
      hints
        ? tr("Everyone has hints now. “Automatic” gives them only to someone alone with bots.")
        : tr("Nobody has hints now. “Automatic” gives them only to someone alone with bots."),
    ),
    field(
      tr("Bots' pace"),
      select(paces, settings.pace, setPace, locked),
      tr("When you are alone, a tap on the table hurries them."),
    ),
    field(
      tr("Turn timer"),
      select(timers, settings.timer, (timer) => setTimer(controller, table, timer), locked),
      tr("When time is up, a bot plays the turn."),
    ),
    field(
      tr("Show known cards"),
      toggle(settings.known_cards, (known_cards) => set({ known_cards }), locked),
      tr("Each seat shows the cards that everyone saw it take."),
    ),
  ];
}
