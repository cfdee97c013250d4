/** Draws the page that names the winner and gives everyone's placing, for a table and for a score sheet. */
/** @import { Reaction, TableMember } from "../protocol.js" */
/** @import { Child } from "../types.js" */
import { icon } from "../art/icons.js";
import { h } from "../shared/dom.js";
import { avatar, button, iconButton, reactionBubble, winsBadge } from "../shared/widgets.js";
import { tr } from "../words.js";

const MOST_LISTED = 10;

/**
 * Someone who has played in this season. Without a `place`, they were not in this game.
 * @typedef {Partial<TableMember> & { id: number, name: string, wins: number, place?: number, own?: boolean,
 *   sent?: Reaction }} Finisher
 */

/** @param {number} place */
export const ownPlacing = (place) =>
  [
    tr("You came second."),
    tr("You came third."),
    tr("You came fourth."),
    tr("You came fifth."),
    tr("You came sixth."),
    tr("You came seventh."),
    tr("You came eighth."),
    tr("You came ninth."),
  ][place - 2];

/** @param {Finisher} player */
function placingRow(player) {
  const { id, name, wins, place, own, sent } = player;
  const placing = place ? tr("Place {number}", { number: place }) : tr("Not in this game");
  return h(
    "li",
    { class: { own, absent: !place } },
    h("b.place", { role: "img", "aria-label": placing }, place ?? "–"),
    avatar(name, id, player, place === 1 ? "pleased" : place ? "glum" : "calm"),
    h("bdi.name", null, name),
    winsBadge(wins),
    reactionBubble(sent),
  );
}

/**
 * @param {{ heading: string, own?: Child, highlight?: Child, lastWord?: Child, ladder?: Child,
 *   menu: () => void }} top At a table of the ladder, its stars take the place of the placings.
 * @param {Finisher[]} players @param {(() => void) | null} showLeague
 * @param {Child[]} rest
 */
export function winnerPage({ heading, own, highlight, lastWord, ladder, menu }, players, showLeague, ...rest) {
  const ranked = [...players].sort((a, b) => (a.place ?? MOST_LISTED) - (b.place ?? MOST_LISTED) || b.wins - a.wins);
  const [winner] = ranked;
  // Translators: This heads the order in which the players finished a game.
  const title = h("h2", null, tr("Placings"));
  const placings = [
    h(".heading", null, title, showLeague && button([tr("League"), icon("next")], showLeague, "quiet")),
    h("ol.tally", null, ranked.slice(0, MOST_LISTED).map(placingRow)),
  ];
  return h(
    "main.winner-page",
    { key: "winner", class: { "bot-won": winner?.bot } },
    !winner?.bot && confetti(),
    iconButton("menu", tr("Menu"), menu),
    h(
      "header",
      null,
      winner && h(".crowned", null, icon("crown"), avatar(winner.name, winner.id, winner, "pleased")),
      h("h1", { tabindex: -1, "aria-describedby": "placing highlight" }, heading),
      own && h("p.own-placing", { id: "placing" }, own),
      highlight && h("p.highlight", { id: "highlight" }, highlight),
      lastWord,
    ),
    h("section.panel", null, ladder ?? placings),
    h(".next-steps", null, rest),
  );
}

export const confetti = () =>
  h(
    ".confetti",
    { "aria-hidden": true },
    Array.from({ length: 24 }, () => h("i")),
  );
