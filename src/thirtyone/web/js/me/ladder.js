/** Shows the ladder's tables, any of which can be played at any time. */
/** @import { LadderTable } from "../protocol.js" */
/** @import { MyPage } from "./controller.js" */
import { playLadderTable, starGoals, starRow } from "../screens/achievements.js";
import { chosenPreset } from "../screens/house-rules.js";
import { panelDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { redraw } from "../shared/screen.js";
import { preferences } from "../shared/storage.js";
import { avatar, button } from "../shared/widgets.js";
import { listOf, tr, trc } from "../words.js";

/** Returns the first table that has not been won, or else the first with a star left. @param {LadderTable[]} ladder */
const nextTable = (ladder) =>
  ladder.find(({ stars }) => !stars[0]?.earned) ?? ladder.find(({ stars }) => stars.some((star) => !star.earned));

/** @param {MyPage} page */
export function openLadder(page) {
  /** The id of the table that the player has unfolded, or "" if they have folded it. @type {string | undefined} */
  let unfolded;
  let scrolled = false;
  /** @param {string} id */
  const unfold = (id) => {
    unfolded = id;
    redraw();
    showUnfolded();
  };
  const body = () => {
    const ladder = page.achievements?.ladder;
    if (!ladder) return h("p.note", null, tr("One moment…"));
    const open = unfolded ?? nextTable(ladder)?.id;
    if (!scrolled) showUnfolded();
    scrolled = true;
    const tables = ladder.map((table) => tableItem(page, table, table.id === open, unfold));
    return h("ol.ladder", null, tables);
  };
  // Translators: {game} names the rules, such as Draw.
  const title = () => tr("The ladder: {game}", { game: page.catalogue.presets[chosenPreset()]?.title ?? "" });
  page.open({ draw: () => panelDialog("ladder", title(), page.close, body()) });
}

const showUnfolded = () =>
  requestAnimationFrame(() => document.querySelector(".ladder .open")?.scrollIntoView({ block: "nearest" }));

/** @param {MyPage} page @param {LadderTable} table @param {boolean} open @param {(id: string) => void} unfold */
function tableItem(page, table, open, unfold) {
  const { characters } = page.catalogue;
  const cast = table.opponents.map((id) => ({ character: id, bot: characters[id]?.level ?? "", ...characters[id] }));
  const heading = h(
    "button",
    { type: "button", "aria-expanded": open, onclick: () => unfold(open ? "" : table.id) },
    h(
      "span.company",
      null,
      cast.map((each) => avatar("", 0, each)),
    ),
    h("span", null, h("b", null, table.name), " ", h("small", null, listOf(cast.map(({ name = "" }) => name)))),
    starRow(table.stars),
  );
  return h(
    "li",
    { key: table.id, class: { open } },
    heading,
    open && [
      cast.length === 1 && h("p.note", null, cast[0]?.line),
      starGoals(table.stars),
      preferences().judgeMoves && h("p.note", null, tr("“Judge each move” is on, which counts as a hint.")),
      button(trc("start a game", "Play"), () => playLadderTable(page.connection, table, chosenPreset()), "primary"),
    ],
  );
}
