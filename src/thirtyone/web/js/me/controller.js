/** Holds what the player's page has fetched, and the dialog that is open. */
/** @import { Connection } from "../connection/types.js" */
/** @import { Achievements, Catalogue, MyGame, Progress } from "../protocol.js" */
/** @import { Dialog, Options } from "../types.js" */
import { loadAchievements } from "../screens/achievements.js";
import { loadMyRooms } from "../shared/my-rooms.js";
import { toastError } from "../shared/notices.js";
import { reader } from "../shared/reader.js";
import { redraw } from "../shared/screen.js";

/**
 * Draws a dialog, and says by which rules its cards are drawn.
 * @typedef {{ draw: () => Dialog | null, rules?: () => Options | undefined, closed?: () => void }} OpenDialog
 */

export class MyPage {
  /** @param {Connection} connection @param {Catalogue} catalogue */
  constructor(connection, catalogue) {
    this.connection = connection;
    this.catalogue = catalogue;
    /** @type {Achievements | null} */
    this.achievements = null;
    /** @type {Progress | null} */
    this.progress = null;
    /** @type {MyGame[]} */
    this.games = [];
    this.moreGames = false;
    /** The browser keeps the cookie, without which nothing can be remembered. */
    this.known = true;
    /** @type {OpenDialog | null} */
    this.dialog = null;
    /** If not empty, this replaces the page. */
    this.message = "";
    this.judging = false;
    /** With no server, the data that the last load replaced. @type {Blob | undefined} */
    this.replaced = undefined;
    this.close = () => this.open(null);
  }

  /** A quiet load was not asked for, so it says nothing if it fails. */
  async load({ quiet = false } = {}) {
    try {
      // The games of an earlier version count once the server has their secrets.
      this.known = (await loadMyRooms(this.connection)) !== null;
      this.replaced = await this.connection.standalone?.replacedData().catch(() => undefined);
      await this.loadGames(0);
      await this.loadAchievements();
      await this.loadProgress();
    } catch (error) {
      if (quiet) return;
      if (this.progress || !(error instanceof Error)) toastError(error);
      else this.message = error.message;
      redraw();
    }
  }

  /** Games that an earlier release stored are counted a few at a time, and the totals rise meanwhile. */
  async loadAchievements() {
    do {
      this.achievements = await loadAchievements(this.connection);
      this.progress ??= await this.connection.call({ type: "progress" }, reader());
      redraw();
    } while (this.achievements.uncounted && !this.message);
  }

  /** Shows the progress at once, and again each time that the coach has gone through more games. */
  async loadProgress() {
    this.progress = await this.connection.call({ type: "progress" }, reader());
    redraw();
    if (this.judging) return;
    this.judging = true;
    try {
      while (this.progress.unjudged && !this.message) {
        this.progress = await this.connection.call({ type: "progress", judge: true }, reader());
        redraw();
      }
    } finally {
      this.judging = false;
    }
  }

  /** @param {number} skip */
  async loadGames(skip) {
    const { games, more } = await this.connection.call({ type: "games", skip }, reader());
    [this.games, this.moreGames] = [[...this.games.slice(0, skip), ...games], more];
    redraw();
  }

  /** @param {OpenDialog | null} dialog */
  open(dialog) {
    this.dialog?.closed?.();
    this.dialog = dialog;
    redraw();
  }
}
