/** Runs the start screen, where a player chooses a game, then plays bots or opens a table. */
/** @import { Connection } from "../connection/types.js" */
/** @import { Catalogue, NewTable } from "../protocol.js" */
import { capitalised, h, inputValue } from "../shared/dom.js";
import { toast, toastError } from "../shared/notices.js";
import { focusOn, redraw, showScreen } from "../shared/screen.js";
import { preferences, randomToken, saveRoom, setPreferences } from "../shared/storage.js";
import { button, choiceCards, field, nameInput, numberChoices, panelDialog, select } from "../shared/widgets.js";
import { titleBlock } from "./brand.js";
import { chosenRules, presetChoices } from "./house-rules.js";
import { latestRoomLink, recentRoomsDialog } from "./recent-rooms.js";

/** @typedef {NonNullable<NewTable["lesson"]>} Lesson */

/** @type {[lesson: Lesson, title: string, text: string][]} */
const LESSONS = [
  ["draw", "Draw", "Pick up a card and throw one away. If you are not sure, start here."],
  ["widow", "Widow", "Swap cards with three on the table. Schwimmen is played this way too."],
];

/** A table has been asked for, so a second tap must not ask for another. */
let creating = false;
let askedForName = false;
let dialog = "";
// The back button can bring this page back as it was left.
addEventListener("pageshow", () => {
  creating = false;
});

/** @param {Connection} connection @param {Catalogue} catalogue */
export function showHome(connection, catalogue) {
  /** @param {Event} event */
  const onsubmit = (event) => submitName(connection, event);
  showScreen(() => ({
    screen: h(
      "main.page.home",
      null,
      intro(connection),
      h("form.panel", { onsubmit }, newTableForm(connection, catalogue)),
    ),
    dialog: homeDialog(connection),
  }));
}

/** @param {Connection} connection */
function homeDialog(connection) {
  const close = () => openDialog("");
  if (dialog === "learn") return learnDialog((lesson) => createTable(connection, { lesson }), close);
  return dialog === "rooms" ? recentRoomsDialog(connection, close) : null;
}

/** @param {string} name */
function openDialog(name) {
  dialog = name;
  redraw();
}

/** @param {Parameters<typeof setPreferences>[0]} changes */
function choose(changes) {
  setPreferences(changes);
  redraw();
}

/** @param {Connection} connection @param {Pick<NewTable, "bots" | "start" | "lesson">} choices */
async function createTable(connection, choices) {
  if (creating) return;
  creating = true;
  try {
    const [secret, name] = [randomToken(), preferences().name.trim() || "Player"];
    const { id } = await connection.createTable({ name, secret, rules: chosenRules(), ...choices });
    saveRoom({ kind: "table", id }, { secret });
    location.assign(connection.pageUrl({ kind: "table", id }));
  } catch (error) {
    creating = false;
    toastError(error);
  }
}

/** @param {Connection} connection */
function playWithOthers(connection) {
  if (preferences().name.trim()) createTable(connection, {});
  else {
    askedForName = true;
    toast("Type your name first, so that the others know you");
    focusOn("[name=name]");
  }
}

/**
 * Makes Enter in the name field go on with what asked for the name, or else close a phone's keyboard.
 * @param {Connection} connection
 * @param {Event} event
 */
function submitName(connection, event) {
  event.preventDefault();
  if (askedForName) playWithOthers(connection);
  else focusOn(".starts .primary");
}

/** @param {Connection} connection */
function intro(connection) {
  const latest = latestRoomLink(connection, () => openDialog("rooms"));
  return h(".intro", null, titleBlock("Three cards, one suit. Knock if you dare."), latest, otherWays(connection));
}

/** @param {Connection} connection */
function otherWays(connection) {
  return h(
    ".buttons.other-ways",
    null,
    button("Learn to play", () => openDialog("learn"), "small"),
    h("a.button.small", { href: connection.pageUrl({ kind: "newSheet" }) }, "Keep score"),
  );
}

/** @param {Connection} connection @param {Catalogue} catalogue */
function newTableForm(connection, catalogue) {
  const { name, game, house, level, bots } = preferences();
  const games = presetChoices(catalogue);
  if (house) games.push({ value: "house", title: "Your house rules", text: `${house.title}, as you last set them.` });
  /** @type {[string, string][]} */
  const levels = Object.keys(catalogue.levels).map((each) => [each, capitalised(each)]);
  return [
    field(
      "Your name",
      nameInput(catalogue, name, (event) => setPreferences({ name: inputValue(event) })),
    ),
    choiceCards("Game", games, game, (value) => choose({ game: value })),
    h(
      ".pair",
      null,
      field(
        "Bots",
        select(numberChoices(1, catalogue.max_players - 1), bots, (value) => choose({ bots: value })),
      ),
      field(
        "Level",
        select(levels, level, (value) => choose({ level: value })),
      ),
    ),
    h(
      ".buttons.starts",
      null,
      button("Play the bots", () => createTable(connection, { bots: Array(bots).fill(level), start: true }), "primary"),
      button("Play with others", () => playWithOthers(connection)),
    ),
  ];
}

/** Asks which form of the game to learn. @param {(lesson: Lesson) => void} begin @param {() => void} close */
const learnDialog = (begin, close) =>
  panelDialog(
    "Learn to play",
    close,
    h("p", null, "One guided round, in about two minutes. Which way do you want to play?"),
    LESSONS.map(([lesson, title, text]) =>
      button([h("b", null, title), " ", h("small", null, text)], () => begin(lesson), "form-to-learn"),
    ),
  );
