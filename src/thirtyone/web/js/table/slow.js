/** What is particular to a slow table: choosing one, and telling whoever returns what they have missed. */
/** @import { Settings, TableFrame } from "../protocol.js" */
/** @import { View } from "../types.js" */
/** @import { TableController } from "./controller.js" */
import { eventsSince, lastOwnMove } from "../board/history.js";
import { isMyTurn } from "../board/state.js";
import { panelDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { notificationOffer } from "../shared/notifications.js";
import { whilePageLasts } from "../shared/page-life.js";
import { savedRoom, saveRoom } from "../shared/storage.js";
import { button, choiceCards } from "../shared/widgets.js";
import { tr, trn } from "../words.js";

/** @type {Settings["timer"][]} */
export const SLOW_TIMERS = [43200, 86400, 259200];
/** A round of Draw has about six laps, so these take a week if everyone moves three times a day. */
const ROUNDS_IN_A_WEEK = 4;

/** @param {TableFrame | null} table */
export const isSlow = (table) => SLOW_TIMERS.includes(table?.settings.timer ?? 0);

/**
 * Sets the timer. Between games, the round limit that fits a week comes and goes with a slow one.
 * @param {TableController} controller @param {TableFrame} table @param {Settings["timer"]} timer
 */
export function setTimer(controller, table, timer) {
  const [{ options, preset }, slow] = [table.rules, SLOW_TIMERS.includes(timer)];
  controller.setSettings({ timer });
  if (table.in_play || slow === isSlow(table) || options.round_limit !== (slow ? 0 : ROUNDS_IN_A_WEEK)) return;
  controller.setRules({ ...options, preset, round_limit: slow ? ROUNDS_IN_A_WEEK : 0 });
}

/** @param {TableController} controller @param {TableFrame} table */
export function whenToPlay(controller, table) {
  const { session } = controller;
  // A phone cannot keep a table going while it is closed.
  if (session.connection.phones) return null;
  /** @param {string} value */
  const choose = (value) => setTimer(controller, table, value === "slow" ? 86400 : 0);
  const choices = [
    // Translators: These two answer "When do you play?". Each has room for two lines of about 12 letters.
    { value: "quick", title: tr("Now, together"), text: "" },
    { value: "slow", title: tr("Over the week"), text: "" },
  ];
  const rounds = Number(table.rules.options.round_limit);
  const about = [
    tr("Everyone moves when they have a moment, and the game goes on while you are away."),
    rounds > 0 && trn("It ends after one round.", "It ends after {count} rounds at most.", rounds),
  ];
  return [
    session.ownsTable && choiceCards(tr("When do you play?"), choices, isSlow(table) ? "slow" : "quick", choose),
    isSlow(table) && h("p.note", null, about.filter(Boolean).join(" ")),
  ];
}

/** Remembers how much of the game this device has shown to someone. */
export class CatchingUp {
  /** @param {TableController} controller */
  constructor(controller) {
    this.controller = controller;
    /** The first event that the dialog lists. */
    this.from = 0;
    /** The page has been out of sight, or has only just opened. */
    this.wasAway = true;
    const onVisibility = () => {
      this.wasAway ||= document.hidden;
      const { view } = controller.session;
      if (view && this.follow(view, false)) controller.openDialog("missed");
    };
    document.addEventListener("visibilitychange", onVisibility, whilePageLasts());
  }

  /** Returns whether there is something to tell. @param {View} view @param {boolean} reconnected */
  follow(view, reconnected) {
    const { session, dialog } = this.controller;
    if (document.hidden || !isSlow(session.table)) return false;
    const [game, events] = savedRoom(session.room).shown ?? [];
    // Moves made on the player's other devices have been seen there.
    const seen = Math.max(game === view.game ? (events ?? 0) : 0, lastOwnMove(view, session.table?.timed_out ?? []));
    const returned = this.wasAway || reconnected;
    this.wasAway = false;
    saveRoom(session.room, { shown: [view.game, view.events.length] });
    const news = view.events.slice(seen).some(({ kind }) => kind !== "cut" && kind !== "deal");
    if (!returned || !news || dialog) return false;
    this.from = seen;
    return true;
  }

  /** @param {View} view @param {TableFrame} table @param {() => void} close */
  dialog(view, table, close) {
    const onward = button(isMyTurn(view) ? tr("To your turn") : tr("To the table"), close, "primary");
    const list = eventsSince({ view, timedOut: table.timed_out }, this.from);
    const body = [list, notificationOffer(), h(".bottom-bar", null, onward)];
    return { ...panelDialog("missed", tr("While you were away"), close, body), style: "panel-dialog catch-up" };
  }
}
