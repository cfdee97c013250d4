/** Runs a tournament's pages: the organiser's, and the projector's. */
/** @import { Connection } from "../connection/types.js" */
/** @import { Catalogue } from "../protocol.js" */
/** @import { Room } from "../types.js" */
import { homeArrow, messagePage, waitingPage } from "../screens/brand.js";
import { noPlaceWarning, roomOfferPage } from "../screens/offer.js";
import { EveningSession } from "../session/evening.js";
import { h, loadStyles } from "../shared/dom.js";
import { toastError } from "../shared/notices.js";
import { languageButton, onReaderChange } from "../shared/reader.js";
import { redraw, showScreen } from "../shared/screen.js";
import { keepScreenAwake } from "../shared/wake.js";
import { button, iconButton, select } from "../shared/widgets.js";
import { tr, trn } from "../words.js";
import { EveningController, FEWEST_PEOPLE } from "./controller.js";
import { eveningDialog } from "./dialogs.js";
import { peopleList } from "./people.js";
import { planForm } from "./plan.js";
import { showForPrint } from "./printing.js";
import { ProjectorWindow, projectorPage, turnPages } from "./projector.js";
import { eveningTitle, hasResults, scoringNote, standingsTable } from "./standings.js";
import { stillPlaying, tablesToEdit } from "./tables.js";

/** @param {Connection} connection @param {Catalogue} catalogue @param {Room} room */
export async function showEvening(connection, catalogue, room) {
  await Promise.all(["evening", "evening-print"].map((name) => loadStyles(name)));
  const projector = new ProjectorWindow();
  const session = new EveningSession(connection, room, (frame) => {
    if (frame.type === "sheets" && session.isHostedHere)
      connection.phones?.hosting?.share(controller.links(room)).then(redraw, toastError);
    if (session.evening) projector.show(session.evening);
    redraw();
  });
  const controller = new EveningController(session, catalogue);
  const openWindow = () => {
    projector.open();
    projector.show(controller.evening);
    controller.openDialog("");
  };
  keepScreenAwake();
  turnPages(window);
  onReaderChange(() => session.followReader());
  showScreen(() => {
    const { evening, failure } = session;
    if (failure) return { screen: messagePage(connection, failure) };
    if (!evening || (session.linkKey && !session.offer))
      return { screen: waitingPage(connection, tr("Finding the tournament…")) };
    document.title = eveningTitle(evening);
    if (session.offer) return { screen: organiserOffer(session, eveningTitle(evening)) };
    if (evening.keeper) return { screen: organiserPage(controller), dialog: eveningDialog(controller, openWindow) };
    const controls = [homeArrow(connection), languageButton()];
    return { screen: projectorPage(evening, controls, noPlaceWarning(session.linkFailure)) };
  });
}

/** @param {EveningSession} session @param {string} title */
function organiserOffer(session, title) {
  const effect = tr("This link lets this device change everything in the tournament, and delete it. It works once.");
  return roomOfferPage(session, title, [effect], tr("Run it on this device"));
}

/** @param {EveningController} controller */
function organiserPage(controller) {
  const { evening } = controller;
  const begun = evening.stages.length > 0;
  const count = evening.people.length;
  const players = count ? trn("{count} player", "{count} players", count) : tr("Players");
  return h(
    "main.page.evening",
    { key: "evening", class: { begun } },
    h(
      "header.bar",
      null,
      iconButton("menu", tr("Menu"), () => controller.openDialog("menu")),
      begun && iconButton("people", tr("Players"), () => controller.openDialog("people")),
      h("h1", { tabindex: -1 }, h("bdi", null, eveningTitle(evening))),
      iconButton("screen", tr("Projector"), () => controller.openDialog("projector")),
    ),
    begun
      ? [stagePanel(controller), standingsPanel(controller)]
      : [
          h("section.panel", { key: "people" }, h("h2", null, players), peopleList(controller)),
          h("section.panel", { key: "plan" }, h("h2", null, tr("Rounds, prizes and rules")), planForm(controller)),
        ],
    h(".bottom-bar", null, nextStep(controller)),
  );
}

/** @param {EveningController} controller */
function nextStep(controller) {
  const { evening } = controller;
  const { next_title: title, over, status } = evening;
  const ready = evening.stages.length > 0 || evening.people.length + controller.pastedNames.length >= FEWEST_PEOPLE;
  // Translators: {stage} is such as "Round 2 of 3", "Playoff" or "Final".
  const label = title && tr("Draw the tables: {stage}", { stage: title });
  return [
    status && h("p.warning", { role: "status" }, status),
    !ready && h("p.note", null, tr("That needs at least {number} players", { number: FEWEST_PEOPLE })),
    label && ready && button(label, () => controller.draw(), "primary", { key: "draw" }),
    over &&
      button(tr("Results"), () => showForPrint(controller, "standings"), label ? "" : "primary", { key: "results" }),
    !label && !over && h("p.note", { role: "status" }, stillPlaying(evening.stages.flatMap(({ tables }) => tables))),
  ];
}

/** @param {EveningController} controller */
function stagePanel(controller) {
  const { evening, stage, exchanging } = controller;
  const { tables = [], kind } = evening.stages[stage] ?? {};
  const open = tables.filter(({ places, played }) => !places.length && !played);
  const isLatest = stage === evening.stages.length - 1;
  /** @param {Partial<EveningController>} change */
  const set = (change) => {
    Object.assign(controller, change);
    redraw();
  };
  const chooser = select(
    evening.stages.map(({ title }, at) => [at, title]),
    stage,
    (at) => set({ chosenStage: at === evening.stages.length - 1 ? null : at, exchanging: null }),
  );
  chooser.setAttribute("aria-label", tr("Draw of the tables"));
  const help = exchanging
    ? tr("Tap the two who change seats.")
    : tr("Tap a table's players in order, the winner first. Before those who share a place, tap “Tie”.");
  return h(
    "section.panel.stage",
    { key: "stage" },
    h(
      ".heading",
      null,
      chooser,
      button(tr("Seating cards"), () => showForPrint(controller, "seating"), "quiet"),
    ),
    (exchanging || tables.some(({ places }, at) => !places.length || controller.draftFor(at))) &&
      h("p.note", { role: "status" }, help),
    tablesToEdit(controller, tables),
    isLatest &&
      open.length > 0 &&
      h(
        ".tools",
        null,
        kind === "round" &&
          button(
            exchanging ? tr("Cancel") : tr("Exchange two players"),
            () => set({ exchanging: exchanging ? null : [] }),
            "small",
          ),
        open.length === tables.length && button(tr("Take the draw back"), () => controller.openDialog("undo"), "small"),
      ),
  );
}

/** @param {EveningController} controller */
function standingsPanel(controller) {
  const { evening } = controller;
  const results = hasResults(evening);
  const toPrint = results && button(tr("Print"), () => showForPrint(controller, "standings"), "quiet");
  return h(
    "section.panel",
    { key: "standings" },
    h(".heading", null, h("h2", null, tr("Standings")), toPrint),
    results && standingsTable(evening, true),
    scoringNote(evening),
  );
}
