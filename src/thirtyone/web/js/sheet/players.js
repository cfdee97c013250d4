/** Lets the keeper correct a name, add a latecomer or drop someone who leaves, in the middle of a game. */
/** @import { SheetEdit } from "../session/sheet.js" */
/** @import { Child, Dialog } from "../types.js" */
/** @import { SheetController } from "./controller.js" */
import { icon } from "../art/icons.js";
import { panelDialog } from "../shared/dialogs.js";
import { h, inputValue } from "../shared/dom.js";
import { avatar, button, field, hasTokens, iconButton, nameInput, numberChoices, select } from "../shared/widgets.js";
import { tr, trc } from "../words.js";

/** @param {SheetController} controller @param {string} dialog @param {string} name */
function openForm(controller, dialog, name) {
  const { lives, out, players } = controller.sheet;
  // A latecomer starts level with whoever is behind, and so gains nothing by coming late.
  const fewest = Math.max(1, Math.min(...lives.filter((_, seat) => !out.includes(seat))));
  controller.person = { name, after: players.length - 1, lives: fewest };
  controller.openDialog(dialog);
}

/** @param {SheetController} controller */
function playerList(controller) {
  const { sheet, catalogue } = controller;
  const rows = sheet.players.map((name, seat) =>
    h(
      "li",
      { key: seat },
      avatar(name, seat),
      h(
        "span",
        null,
        h("bdi.name", null, name),
        sheet.departed.includes(seat) && h("small", null, trc("player", "Left")),
      ),
      iconButton("more", tr("Options for {name}", { name }), () => openForm(controller, `player ${seat}`, name)),
    ),
  );
  const hasRoom = sheet.winner === null && sheet.table === null && sheet.players.length < catalogue.max_players;
  return [
    h("ul.member-list", null, rows),
    hasRoom && button([icon("plus"), tr("Add a latecomer")], () => openForm(controller, "latecomer", "")),
  ];
}

/** @param {SheetController} controller @param {() => SheetEdit} change @param {string} label @param {Child} [more] */
function nameForm(controller, change, label, more) {
  const { catalogue, person } = controller;
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    controller.make(change());
  };
  const input = nameInput(catalogue, person.name, (event) => Object.assign(person, { name: inputValue(event) }));
  return h("form.stack", { onsubmit }, field(tr("Name"), input), more, h("button.button.primary", null, label));
}

/** @param {SheetController} controller */
function latecomerForm(controller) {
  const { sheet, person } = controller;
  const { options } = sheet.rules;
  /** @type {[number, string][]} */
  const seats = sheet.players.map((name, seat) => [seat, name]);
  const lives = select(numberChoices(1, Number(options.lives)), person.lives, (lives) =>
    Object.assign(person, { lives }),
  );
  return nameForm(controller, () => ({ type: "arrive", ...person }), tr("Add"), [
    field(
      // Translators: This labels the player after whom a latecomer sits, going round clockwise.
      tr("Plays after"),
      select(seats, person.after, (after) => Object.assign(person, { after })),
    ),
    field(
      hasTokens(options) ? tr("Tokens to start with") : tr("Lives to start with"),
      lives,
      tr("It is usual to start level with whoever is behind."),
    ),
  ]);
}

/** @param {SheetController} controller @param {number} seat */
function playerForm(controller, seat) {
  const { sheet, person } = controller;
  const [name, back] = [sheet.players[seat] ?? "", sheet.departed.includes(seat)];
  const label = back ? tr("{name} is back", { name }) : tr("{name} is leaving", { name });
  const winner = sheet.players[sheet.winner_without[seat] ?? -1];
  const mayMove = back || (sheet.winner === null && !sheet.out.includes(seat));
  return [
    sheet.table === null && [
      nameForm(controller, () => ({ type: "rename", seat, name: person.name }), tr("Correct the name")),
      h("p.note", null, tr("This season's wins stay with the corrected name.")),
    ],
    mayMove &&
      h(
        ".stack",
        null,
        button(label, () => controller.make({ type: "depart", seat, back }), back ? "" : "danger"),
        winner && h("p.note", null, tr("That ends the game, and {name} wins it.", { name: winner })),
      ),
  ];
}

/** Draws the dialog "players", "latecomer" or "player 3". @param {SheetController} controller @param {() => void} close @returns {Dialog | null} */
export function playersDialog(controller, close) {
  const { dialog, sheet } = controller;
  const [kind, seat] = dialog.split(" ");
  const back = () => controller.openDialog("players");
  if (kind === "players") return panelDialog(dialog, tr("Players"), close, playerList(controller));
  if (kind === "latecomer") return panelDialog(dialog, tr("Add a latecomer"), back, latecomerForm(controller));
  if (kind !== "player") return null;
  return panelDialog(dialog, sheet.players[Number(seat)] ?? "", back, playerForm(controller, Number(seat)));
}
