/** Draws the list of players: entering names, correcting them, and settling those that look alike. */
/** @import { EveningFrame } from "../protocol.js" */
/** @import { Dialog } from "../types.js" */
/** @import { EveningController } from "./controller.js" */
import { panelDialog, questionDialog } from "../shared/dialogs.js";
import { h, inputValue } from "../shared/dom.js";
import { button, field, nameInput, toggle } from "../shared/widgets.js";
import { listOf, tr, trc, trn } from "../words.js";
import { hasCommas, seemsTurned } from "./typed.js";

/** @param {EveningFrame} evening @param {number} id */
export const nameOf = ({ people }, id) => people.find((person) => person.id === id)?.name ?? "";

/** @param {EveningController} controller */
export function peopleList(controller) {
  const { evening, pasted, pastedNames: names } = controller;
  /** @param {Event} event */
  const oninput = (event) => controller.setPasted(inputValue(event), controller.turned);
  /** @param {boolean} turned */
  const setTurned = (turned) => controller.setPasted(pasted, turned);
  const label = evening.stages.length ? tr("Latecomers, who play from the next draw") : tr("Type or paste the names");
  // A new key empties the box.
  const box = h("textarea", { key: `${evening.people.length}`, rows: 4, oninput, spellcheck: "false" }, pasted);
  const enter = () => {
    controller.wantsDraw = false;
    controller.enterPasted(() => controller.evening.alike.length && controller.openDialog("alike"));
  };
  const sorted = [...evening.people].sort((a, b) => a.name.localeCompare(b.name));
  const chips = sorted.map(({ id, name, left }) => {
    const open = () => {
      controller.typedName = name;
      controller.openDialog(`person ${id}`);
    };
    const text = [h("bdi", null, name), left && h("small", null, trc("player", "Left"))];
    return h("li", { key: id }, button(text, open, "small", { class: { left } }));
  });
  return [
    h("label.stack", null, h("b", null, label), box),
    names.length > 0 && [
      hasCommas(pasted) &&
        field(
          tr("Surname, then first name"),
          toggle(controller.turned ?? seemsTurned(pasted), setTurned),
          tr("As in “Roth, Ann”."),
        ),
      h("p.note.read-as", null, names.join(" · ")),
      button(trn("Add this player", "Add these {count} players", names.length), enter),
    ],
    chips.length > 0 && h("ul.people", null, chips),
  ];
}

/** @param {EveningController} controller @param {number} id @param {() => void} close @returns {Dialog | null} */
export function personDialog(controller, id, close) {
  const { evening, catalogue } = controller;
  const person = evening.people.find((each) => each.id === id);
  if (!person) return null;
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    controller.make({ type: "rename", person: id, name: controller.typedName }, close);
  };
  const input = nameInput(catalogue, controller.typedName, (event) => (controller.typedName = inputValue(event)));
  const hasSat = evening.stages.some(({ tables }) => tables.some(({ people }) => people.includes(id)));
  const withdraw = () => controller.make({ type: "withdraw", person: id, back: person.left }, close);
  const waits = evening.stages
    .at(-1)
    ?.tables.some(({ people, places, played }) => people.includes(id) && !places.length && !played);
  const unseat = () => controller.make({ type: "withdraw", person: id, unseat: true }, close);
  return panelDialog(
    `person ${id}`,
    person.name,
    close,
    h("form.stack", { onsubmit }, field(tr("Name"), input), h("button.button.primary", null, tr("Change it"))),
    waits && button(tr("Did not come to the table"), unseat, "danger"),
    person.left
      ? button(tr("Is back"), withdraw)
      : button(hasSat ? tr("Has gone home") : tr("Remove"), withdraw, "danger"),
    hasSat && h("p.note", null, tr("Whoever goes home keeps their points, and is left out of later draws.")),
  );
}

/** Asks about the first two names that look alike. @param {EveningController} controller @param {() => void} close */
export function alikeDialog(controller, close) {
  const { evening, session } = controller;
  const [pair] = evening.alike;
  if (!pair) return null;
  const names = pair.map((id) => nameOf(evening, id));
  const goOn = () => {
    if (session.evening?.alike.length) return;
    if (!controller.wantsDraw) return close();
    controller.dialog = "";
    controller.draw();
  };
  const merge = () => {
    if (session.sending) return;
    // Someone who had gone home may be entered again as a latecomer.
    controller.make({ type: "withdraw", person: pair[0], back: true });
    controller.make({ type: "withdraw", person: pair[1] }, goOn);
  };
  const keepBoth = () => session.sending || controller.make({ type: "different", people: pair }, goOn);
  return questionDialog(
    `alike ${pair}`,
    tr("Is this one person?"),
    close,
    h("p", null, listOf(names.map((name) => tr("“{name}”", { name })))),
    h(
      ".stack",
      null,
      button(tr("One person: keep {name}", { name: names[0] ?? "" }), merge),
      button(tr("Two people"), keepBoth),
    ),
  );
}
