/** Lists the player's finished games, each with its review and its replay. */
/** @import { MyGame } from "../protocol.js" */
/** @import { MyPage } from "./controller.js" */
import { ReviewLoader, reviewDialog } from "../coach/review.js";
import { h } from "../shared/dom.js";
import { toastError } from "../shared/notices.js";
import { button, iconButton } from "../shared/widgets.js";
import { dayOf, listOf, tr } from "../words.js";
import { openReplay } from "./replay.js";

/** @param {MyPage} page @param {string} table @param {MyGame} game @param {number} [seat] */
function openReview(page, table, game, seat = game.seat) {
  const loader = new ReviewLoader(page.connection, table, game.game, seat, game.seat);
  page.open({
    draw: () => reviewDialog(loader, (other) => openReview(page, table, game, other), page.close),
    rules: () => loader.record?.rules,
    closed: () => Object.assign(loader, { abandoned: true }),
  });
}

/** @param {MyPage} page @param {MyGame} game */
function gameLine(page, game) {
  const { table, place, players, form, others, ended, hinted } = game;
  const placing = tr("Place {place} of {players}", { place, players });
  const notes = [h("time", null, dayOf(1000 * ended)), " · ", form, hinted && [" · ", tr("With hints")]];
  return h(
    "li",
    null,
    h(
      "b.place",
      { role: "img", "aria-label": placing, class: { won: place === 1 } },
      place,
      h("small", null, `/${players}`),
    ),
    h("span", null, h("bdi.name", null, table ? listOf(others) : tr("A deleted table")), h("small", null, notes)),
    table && [
      iconButton("graph", tr("Review"), () => openReview(page, table, game)),
      iconButton("play", tr("Replay"), () => openReplay(page, table, game)),
    ],
  );
}

/** @param {MyPage} page */
export function gamesPanel(page) {
  const { games, moreGames } = page;
  const lines = games.map((game) => gameLine(page, game));
  return h(
    "section.panel",
    null,
    h("h2", null, tr("Finished games")),
    lines.length
      ? h("ol.past", null, lines)
      : h(
          "p.note",
          null,
          page.known
            ? tr("Each game that you finish will be listed here.")
            : tr("This browser blocks the site's cookie, so your games are not remembered here."),
        ),
    moreGames && button(tr("Show earlier games"), () => page.loadGames(games.length).catch(toastError), "quiet"),
  );
}
