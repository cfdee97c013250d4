/** Draws the page that names the winner, for a table and for a score sheet. */
/** @import { Child } from "../types.js" */
import { icon } from "../art/icons.js";
import { h } from "../shared/dom.js";
import { avatar, button, winsText } from "../shared/widgets.js";
import { tr } from "../words.js";

const MOST_LISTED = 10;

/**
 * @param {string} heading @param {{ id: number, name: string }} winner
 * @param {{ id: number, name: string, wins: number }[]} players @param {() => void} showLeague @param {Child[]} rest
 */
export function winnerPage(heading, winner, players, showLeague, ...rest) {
  const tally = [...players]
    .sort((a, b) => b.wins - a.wins)
    .slice(0, MOST_LISTED)
    .map(({ id, name, wins }) =>
      h(
        "li",
        null,
        avatar(name, id),
        h("bdi.name", null, name),
        h("b", { role: "img", "aria-label": winsText(wins) }, wins),
      ),
    );
  return h(
    "main.winner-page",
    { key: "winner" },
    confetti(),
    h(
      "header",
      null,
      h(".crowned", null, icon("crown"), avatar(winner.name, winner.id)),
      h("h1", { tabindex: -1 }, heading),
    ),
    h(
      "section.panel",
      null,
      h(".heading", null, h("h2", null, tr("Games won")), button([tr("League"), icon("next")], showLeague, "quiet")),
      h("ol.tally", null, tally),
    ),
    h(".next-steps", null, rest),
  );
}

export const confetti = () =>
  h(
    ".confetti",
    { "aria-hidden": true },
    Array.from({ length: 24 }, () => h("i")),
  );
