/** Knows who leads whom between the player and each character, and which characters a table seats. */
/** @import { Connection } from "../connection/types.js" */
/** @import { Catalogue, Rivals } from "../protocol.js" */
import { reader } from "../shared/reader.js";
import { redraw } from "../shared/screen.js";
import { preferences } from "../shared/storage.js";
import { tr } from "../words.js";

/** Returns the characters in a level's order, but with those last who have one of these names. @param {Catalogue} catalogue @param {string} level @param {string[]} names */
export function castFor({ casts, characters }, level, names) {
  const taken = new Set(names.map((name) => name.trim().toLowerCase()));
  /** @param {string} id */
  const isTaken = (id) => Number(taken.has(characters[id]?.name.toLowerCase() ?? ""));
  return [...(casts[level] ?? casts.steady ?? [])].sort((a, b) => isTaken(a) - isTaken(b));
}

/** Returns the opponents that the player picked, or else those of their level. @param {Catalogue} catalogue */
export function chosenCast(catalogue) {
  const { cast, level, bots, name } = preferences();
  const picked = cast.filter((id) => id in catalogue.characters);
  return picked.length ? picked : castFor(catalogue, level, [name]).slice(0, bots);
}

export class RivalsLoader {
  /** @type {Rivals["characters"]} */
  #scores = {};
  /** @type {unknown} */
  #asked = null;

  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection;
  }

  /**
   * Returns the score with a character as a sentence, or "" if there is none or it has yet to arrive.
   * @param {string} id @param {string} name @param {unknown} version It changes whenever a game may have ended.
   */
  text(id, name, version) {
    if (version !== this.#asked) this.#load(version);
    const score = this.#scores[id];
    if (!score) return "";
    const [more, fewer] = [Math.max(score.own, score.theirs), Math.min(score.own, score.theirs)];
    // Translators: The numbers count the games that each of the two has won at the same table.
    if (score.own > score.theirs) return tr("You lead {name} {more} to {fewer}.", { name, more, fewer });
    if (score.own < score.theirs) return tr("{name} leads you {more} to {fewer}.", { name, more, fewer });
    return tr("You and {name} are level at {more} each.", { name, more });
  }

  /** @param {unknown} version */
  async #load(version) {
    [this.#asked, this.#scores] = [version, {}];
    const answer = await this.connection.call({ type: "rivals" }, reader()).catch(() => null);
    if (!answer || version !== this.#asked) return;
    this.#scores = answer.characters;
    redraw();
  }
}
