/** Holds rules that are being chosen, before any table or sheet has them. */
/** @import { Connection } from "../connection/types.js" */
/** @import { Rulebook } from "../protocol.js" */
/** @import { Options } from "../types.js" */
import { toastError } from "../shared/notices.js";
import { reader } from "../shared/reader.js";
import { redraw } from "../shared/screen.js";
import { forgetPresetQuestion, withOptions, withPreset } from "./house-rules.js";

export class RulesDraft {
  /** @param {Connection} connection @param {Options} options @param {Rulebook | null} [rulebook] */
  constructor(connection, options, rulebook = null) {
    this.connection = connection;
    /** These run ahead of the rulebook while the server is being asked about them. */
    this.options = options;
    this.rulebook = rulebook;
    /** Counts the requests for a rulebook, so that a late answer to an earlier one is ignored. */
    this.asked = 0;
    forgetPresetQuestion();
  }

  /** The rulebook with the latest options, so that a quick second change builds on the first. */
  get shown() {
    return this.rulebook && withOptions(this.rulebook, this.options);
  }

  /** @param {Options} options @param {number} players */
  async use(options, players) {
    const asked = ++this.asked;
    this.options = options;
    try {
      const rulebook = await this.connection.call({ type: "rulebook", rules: options, players }, reader());
      if (asked === this.asked) this.rulebook = rulebook;
    } catch (error) {
      toastError(error);
    }
    if (asked === this.asked && this.rulebook) this.options = withPreset(this.rulebook);
    redraw();
  }
}
