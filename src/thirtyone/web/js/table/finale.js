/** The winner's moment. */
/** @import { Child, View } from "../types.js" */
/** @import { Controls } from "./controls.js" */
import { icon } from "../art/icons.js";
import { h } from "../shared/dom.js";
import { redraw } from "../shared/page.js";
import { avatar, button } from "../shared/widgets.js";
import { recordLink, startButton } from "./lobby.js";

/**
 * @param {string} heading @param {{ id: number, name: string }} winner
 * @param {{ id: number, name: string, wins: number }[]} players @param {Child[]} rest
 */
export function winnersPage(heading, winner, players, ...rest) {
  const tally = [...players]
    .sort((a, b) => b.wins - a.wins)
    .map(({ id, name, wins }) =>
      h("li", null, avatar(name, id), h("bdi.name", null, name), h("b", null, wins, h("span.unseen", null, " won"))),
    );
  return h(
    "main.finale",
    { key: "finale" },
    h(
      ".confetti",
      { "aria-hidden": true },
      Array.from({ length: 24 }, () => h("i")),
    ),
    h(
      "header",
      null,
      h(".crowned", null, icon("crown"), avatar(winner.name, winner.id)),
      h("h1", { tabindex: -1 }, heading),
    ),
    h("section.panel", null, h("h2", null, "Games won"), h("ol.tally", null, tally)),
    h(".onward", null, rest),
  );
}

/** @param {Controls} controls @param {View} view @param {number} winner */
export function finale(controls, view, winner) {
  const { session } = controls;
  const toLobby = () => {
    controls.finale = false;
    redraw();
  };
  return winnersPage(
    view.prompt,
    { id: session.memberAt(winner)?.id ?? winner, name: view.players[winner] ?? "" },
    session.table?.members.filter((member) => session.table?.seats.includes(member.id)) ?? [],
    startButton(session),
    button([icon("graph"), "Review the game"], () => controls.review(view.game)),
    h(".buttons", null, button("Players and rules", toLobby, "quiet"), recordLink(session, view.game)),
  );
}
