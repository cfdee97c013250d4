/** Draws a table's settings, for the lobby and for the menu of a game in play. Only the host can change them. */
/** @import { Settings, TableFrame } from "../protocol.js" */
/** @import { TableSession } from "../session/table.js" */
import { setPreferences } from "../shared/storage.js";
import { field, select, toggle } from "../shared/widgets.js";
import { tr, trc, trn } from "../words.js";

/** @type {Settings["timer"][]} */
const TIMER_SECONDS = [0, 15, 30, 60, 120];

/** @param {TableSession} session @param {TableFrame} table */
export function settingsForm(session, { settings, hints }) {
  /** Keeps the change at once, so that a quick second one builds on it. @param {Partial<Settings>} change */
  const set = (change) => session.ask({ type: "settings", settings: Object.assign(settings, change) });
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
  const timers = TIMER_SECONDS.map((seconds) => [
    seconds,
    seconds ? trn("{count} second", "{count} seconds", seconds) : trc("timer", "Off"),
  ]);
  /** @type {[string, string][]} */
  const hintChoices = [
    ["null", trc("hints", "Automatic")],
    ["true", trc("hints", "On")],
    ["false", trc("hints", "Off")],
  ];
  return [
    field(
      tr("Hints"),
      select(hintChoices, String(settings.hints), (value) => set({ hints: JSON.parse(value) }), !session.isHost),
      hints
        ? tr("Everyone has hints now. “Automatic” gives them only to someone alone with bots.")
        : tr("Nobody has hints now. “Automatic” gives them only to someone alone with bots."),
    ),
    field(
      tr("Bots' pace"),
      select(paces, settings.pace, setPace, !session.isHost),
      tr("When you are alone, a tap on the table hurries them."),
    ),
    field(
      tr("Turn timer"),
      select(timers, settings.timer, (timer) => set({ timer }), !session.isHost),
      tr("When time is up, a bot plays the turn."),
    ),
    field(
      tr("Show known cards"),
      toggle(settings.known_cards, (known_cards) => set({ known_cards }), !session.isHost),
      tr("Each seat shows the cards that everyone saw it take."),
    ),
  ];
}
