/** Shows the lowest value that is worth a knock in each lap. It is fetched only when it is opened. */
/** @import { Connection } from "../connection/types.js" */
/** @import { Options } from "../types.js" */
import { passIsFinal } from "../board/state.js";
import { panelDialog } from "../shared/dialogs.js";
import { h, loadStyles } from "../shared/dom.js";
import { toastError } from "../shared/notices.js";
import { reader } from "../shared/reader.js";
import { redraw } from "../shared/screen.js";
import { pointsText } from "../shared/widgets.js";
import { tr } from "../words.js";
import { chartTitle } from "./hint.js";

const LAPS = 6;
/** The bars run from this value to 31. */
const FLOOR = 10;

export class KnockChart {
  /** The value for each lap that has been worked out. @type {Map<number, number | null>} */
  values = new Map();

  /**
   * @param {Connection} connection @param {Options} rules @param {number} players
   * @param {number} [lap] It is the lap that is being played, which is marked and worked out first.
   */
  constructor(connection, rules, players, lap = 0) {
    this.connection = connection;
    this.rules = rules;
    this.players = players;
    this.lap = lap;
    const count = Math.min(LAPS, Number(rules.lap_limit));
    const first = Math.max(1, Math.min(lap, Number(rules.lap_limit)) - count + 1);
    this.laps = Array.from({ length: count }, (_, at) => first + at);
    loadStyles("course").then(() => this.load());
  }

  /** Asks for one lap at a time, because under house rules each takes a phone a moment. */
  async load() {
    const { connection, rules, players, values } = this;
    try {
      for (const lap of new Set([...this.laps.filter((each) => each === this.lap), ...this.laps])) {
        values.set(lap, (await connection.call({ type: "knock_value", rules, players, lap }, reader())).value);
        redraw();
      }
    } catch (error) {
      toastError(error);
    }
  }

  /** @param {number} lap */
  row(lap) {
    const value = this.values.get(lap);
    const text = value === undefined ? "…" : value === null ? tr("Play on") : pointsText(value);
    const bar = h("span", { key: text, class: { none: !value } }, text);
    bar.style.setProperty("--share", `${value ? (value - FLOOR) / (31 - FLOOR) : 0}`);
    return h(
      "tr",
      { key: lap, "aria-current": lap === this.lap || null },
      h("th", { scope: "row" }, tr("Lap {number}", { number: lap })),
      h("td", null, bar),
    );
  }

  /** @param {() => void} close */
  dialog(close) {
    const { players } = this;
    const caption = passIsFinal(this.rules)
      ? tr("With {players} players, stand on three cards of a suit worth at least:", { players })
      : tr("With {players} players, knock on three cards of a suit worth at least:", { players });
    const rows = this.laps.map((lap) => this.row(lap));
    return panelDialog(
      "knock-chart",
      chartTitle(this.rules),
      close,
      h("p", { id: "chart-caption" }, caption),
      h(
        "table.knock-chart",
        { "aria-labelledby": "chart-caption", "aria-busy": this.values.size < rows.length },
        h("tbody", null, rows),
      ),
      h("p.note", null, tr("It takes more once the others have picked up cards, or if one card would give you 31.")),
    );
  }
}
