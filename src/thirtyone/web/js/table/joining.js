/** Lets someone join a table under a name, or ask for a seat that is already theirs. */
/** @import { SeatAsk, TableFrame, TableMember } from "../protocol.js" */
/** @import { TableSession } from "../session/table.js" */
/** @import { Child, Dialog } from "../types.js" */
/** @import { TableController } from "./controller.js" */
import { homeButton, titleBlock } from "../screens/brand.js";
import { facePicker, ownFace } from "../screens/faces.js";
import { noPlaceWarning, roomOfferPage } from "../screens/offer.js";
import { panelDialog, questionDialog } from "../shared/dialogs.js";
import { h, inputValue } from "../shared/dom.js";
import { languageField } from "../shared/reader.js";
import { redraw } from "../shared/screen.js";
import { preferences, setPreferences } from "../shared/storage.js";
import { button, field, nameInput } from "../shared/widgets.js";
import { listOf, tr } from "../words.js";

/**
 * @param {TableController} controller @param {string} label @param {() => void} [sent]
 * @param {Child} [offer] It is something better to do with this name than to send it.
 */
export function nameForm({ session, catalogue }, label, sent, offer, secondary = false) {
  /** @param {TableMember["face"]} face */
  const choose = (face) => {
    setPreferences({ face });
    redraw();
  };
  const faces =
    !session.me && facePicker(preferences().name.trim(), session.table?.members.length ?? 0, ownFace(), choose);
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    session.ask({ type: "join", name: preferences().name, face: ownFace() });
    sent?.();
  };
  const input = nameInput(catalogue, preferences().name, (event) => {
    setPreferences({ name: inputValue(event) });
    redraw();
  });
  const send = h("button.button", { class: { primary: !secondary } }, label);
  return h("form.stack", { onsubmit }, field(tr("Your name"), input), offer, faces, send);
}

/** @param {TableController} controller @param {() => void} close */
export function shareDialog(controller, close) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    controller.session.ask({ type: "add_person", name: controller.typedName });
    controller.membersBefore = controller.session.table?.members.length ?? 0;
  };
  const input = nameInput(controller.catalogue, controller.typedName, (event) => {
    controller.typedName = inputValue(event);
  });
  input.setAttribute("autofocus", "");
  return panelDialog(
    "share",
    tr("Add someone on this device"),
    close,
    h("p", null, tr("You pass the device round, and each hand stays face down until its player asks for it.")),
    // Translators: This short verb adds a player.
    h("form.stack", { onsubmit }, field(tr("Name"), input), h("button.button.primary", null, tr("Add"))),
  );
}

/** @param {string} name */
const plain = (name) => name.normalize("NFKD").replace(/\p{M}/gu, "").trim().replace(/\s+/g, " ").toLowerCase();

/** Finds whom a name may mean, as people leave out accents and surnames. @param {TableMember[]} people @param {string} typed */
const namesakeOf = (people, typed) =>
  people.find(({ name }) => name === typed) ??
  people.find(({ name }) => plain(name) === plain(typed)) ??
  people.find(({ name }) => plain(name).startsWith(`${plain(typed)} `));

/** Names those who share a member's device, if anyone does. @param {TableFrame} table @param {number} id */
export function sharersOf({ members }, id) {
  const names = members.filter((each) => each.device_of === id && !each.gone).map((each) => each.name);
  return names.length > 0 && listOf(names);
}

/** @param {TableFrame} table @param {number} id */
export function sharersNote(table, id) {
  const names = sharersOf(table, id);
  return names && tr("Those who share that device move too: {names}.", { names });
}

/** Asks before a link moves a seat to this device. @param {TableSession} session @param {TableFrame} table */
export function seatOffer(session, table) {
  const { id = -1, name = "" } = session.member(session.offer?.member) ?? {};
  const effects = [
    tr("It moves that seat and its cards to this device. The old device loses them, and is told."),
    sharersNote(table, id),
    session.me && tr("This device gives up {name}'s seat for it.", { name: session.me.name }),
  ];
  const [title, yes] = [tr("This link is for {name}.", { name }), tr("I am {name}: move my seat here", { name })];
  return roomOfferPage(session, title, effects, yes);
}

/** Offers to undo a move of a seat that the host did not make. @param {TableSession} session @param {number} member */
export const takeBackButton = (session, member) =>
  button(tr("Take the seat back"), () => session.ask({ type: "take_back", member }), "primary");

/** @param {TableController} controller @param {TableFrame} table */
export function joinPage(controller, table) {
  const { session } = controller;
  const present = table.members.filter((member) => !member.gone);
  const names = listOf(present.map((member) => member.name));
  const people = present.filter((member) => !member.bot);
  const namesake = namesakeOf(people, preferences().name);
  const lost = table.losses.find((loss) => loss.may_take_back);
  const offer = namesake && !lost && thatIsMe(session, namesake);
  const form = [nameForm(controller, tr("Join the table"), undefined, offer, Boolean(lost || offer)), languageField()];
  return h(
    "main.page.narrow",
    { key: "join" },
    titleBlock(names ? tr("At this table: {names}", { names }) : tr("This table is empty")),
    [session.farewell, session.linkFailure].map(noPlaceWarning),
    lost &&
      h(
        ".panel",
        null,
        h("p", null, tr("If that was not you, you can undo it for a week.")),
        takeBackButton(session, lost.member),
      ),
    h(".panel", null, session.myAsk ? waitingForSeat(session, session.myAsk) : form),
    !session.myAsk && h("p.note", null, whatAwaits(controller, table)),
    homeButton(session.connection, "quiet"),
  );
}

/** @param {TableController} controller @param {TableFrame} table */
function whatAwaits({ hasFreeSeat }, { in_play }) {
  if (!hasFreeSeat) return tr("Every seat is taken, so you can only watch. If a seat is yours, type its name.");
  return in_play && tr("A game is on. You can watch it and play in the next. If a seat is yours, type its name.");
}

/** @param {TableSession} session @param {TableMember} member */
const thatIsMe = (session, { id, name }) =>
  h(
    ".stack",
    { key: "that is me" },
    h("p.note", { role: "status" }, tr("Someone called {name} is already at this table.", { name })),
    button(tr("That's me"), () => session.askForSeat(id), "primary"),
  );

/** Shows who has to agree, or what to do if nobody is there to. @param {TableSession} session @param {SeatAsk} ask */
export function waitingForSeat(session, ask) {
  const [host, name] = [session.member(session.table?.host), session.member(ask.member)?.name ?? ""];
  const others = session.table?.members.some((member) => member.here && member.id !== ask.by);
  const command = h("code", null, "thirtyone recover");
  const hostsSeat = session.connection.phones
    ? tr("The table is on {name}'s device, so that seat has to stay there.", { name })
    : tr("This seat is open on another device. Agree there, or close it and wait for someone else to agree.");
  const waitingForHost =
    host?.id === ask.member
      ? hostsSeat
      : tr("Waiting for {host} to agree that you are {name}…", { host: host?.name ?? "", name });
  const alone = tr(
    "Nobody else is at the table to agree. Open your personal link on this device, or ask whoever runs the server for a link from {command}.",
    { command },
  );
  const waiting = ask.answerable
    ? tr("Waiting for someone at the table to agree that you are {name}…", { name })
    : tr("Waiting for the host, or for someone who has played with {name}, to come and agree…", { name });
  const text =
    host?.here && host.id !== ask.by && ask.answerable
      ? waitingForHost
      : others || session.connection.phones
        ? waiting
        : alone;
  const cancel = button(tr("Cancel"), () => session.askForSeat(null));
  return h(".stack", { key: "asking" }, h("p.waiting", { role: "status" }, text), cancel);
}

/** Asks the host about the first "That's me" of another device. @param {TableSession} session @returns {Dialog | null} */
export function approvalDialog(session) {
  const ask = session.table?.asks.find((each) => each.by !== session.table?.you && each.answerable && session.me);
  if (!ask || !session.table) return null;
  const [name, other] = [session.member(ask.member)?.name ?? "", session.member(ask.by)?.name];
  /** @param {boolean} yes */
  const answer = (yes) => () => session.ask({ type: "answer_ask", ask: ask.id, yes });
  const text = other
    ? tr("{other} asks for {name}'s seat and cards. Agree only if you know that it is {name}.", { other, name })
    : tr("Another device asks for {name}'s seat and cards. Agree only if you know that it is {name}.", { name });
  const answers = h(
    ".buttons",
    null,
    button(tr("No"), answer(false), "", { autofocus: true }),
    button(tr("Give the seat"), answer(true), "primary"),
  );
  const title = tr("Is that {name}?", { name });
  return {
    ...questionDialog(
      `ask ${ask.id}`,
      title,
      answer(false),
      h("p", null, text, " ", sharersNote(session.table, ask.member)),
      answers,
    ),
    sticky: true,
  };
}
