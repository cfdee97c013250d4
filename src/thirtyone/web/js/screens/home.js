/** The first screen: choose a game, then play bots or open a table. */
/** @import { Catalogue } from "../types.js" */
import { capital, h, typed } from "../shared/dom.js";
import { request } from "../shared/http.js";
import { prefer, preferences, randomToken, seatAt } from "../shared/memory.js";
import { toast, toastError } from "../shared/notices.js";
import { focusOn, redraw, show } from "../shared/page.js";
import { button, choiceCards, field, numbers, select } from "../shared/widgets.js";
import { brand } from "./brand.js";
import { presetChoices } from "./house-rules.js";
import { learnDialog } from "./learn.js";
import { latestPlace, placesDialog } from "./recents.js";

let opening = false;
let askedForName = false;
let dialog = "";
addEventListener("pageshow", () => {
  opening = false;
});

/** @param {Catalogue} catalogue */
export function showHome(catalogue) {
  show(() => ({
    screen: h("main.page.home", null, intro(), h("form.panel", { onsubmit }, form(catalogue))),
    dialog: openedDialog(),
  }));
}

function openedDialog() {
  const close = () => open("");
  if (dialog === "learn") return learnDialog((lesson) => newTable({ lesson }), close);
  return dialog === "places" ? placesDialog(close) : null;
}

/** @param {string} name */
function open(name) {
  dialog = name;
  redraw();
}

/** @param {Parameters<typeof prefer>[0]} changes */
function choose(changes) {
  prefer(changes);
  redraw();
}

export function chosenRules() {
  const { game, house } = preferences();
  return game === "house" ? (house?.options ?? {}) : { preset: game };
}

/** @param {object} wish */
async function newTable(wish) {
  if (opening) return;
  opening = true;
  try {
    const [secret, name] = [randomToken(), preferences().name.trim() || "Player"];
    const { id } = await (await request("/api/tables", { name, secret, rules: chosenRules(), ...wish })).json();
    seatAt(`/t/${id}`, { secret });
    location.assign(`/t/${id}`);
  } catch (error) {
    opening = false;
    toastError(error);
  }
}

function withFriends() {
  if (preferences().name.trim()) newTable({});
  else {
    askedForName = true;
    toast("Type your name first, so that the others know you");
    focusOn("[name=name]");
  }
}

/** Enter in the name field goes on with what asked for the name, or else puts a phone's keyboard away. @param {Event} event */
function onsubmit(event) {
  event.preventDefault();
  if (askedForName) withFriends();
  else focusOn(".starts .primary");
}

function intro() {
  const latest = latestPlace(() => open("places"));
  return h(".intro", null, brand("Three cards, one suit. Knock if you dare."), latest, otherWays());
}

function otherWays() {
  return h(
    ".buttons.other-ways",
    null,
    button("Learn to play", () => open("learn"), "small"),
    h("a.button.small", { href: "/s" }, "Keep score"),
  );
}

/** @param {Catalogue} catalogue */
function form(catalogue) {
  const { name, game, house, level, bots } = preferences();
  const games = presetChoices(catalogue);
  if (house) games.push({ value: "house", title: "Your house rules", text: `${house.title}, as you last set them.` });
  /** @type {[string, string][]} */
  const levels = Object.keys(catalogue.levels).map((each) => [each, capital(each)]);
  return [
    field(
      "Your name",
      nameInput(catalogue, name, (event) => prefer({ name: typed(event) })),
    ),
    choiceCards("Game", games, game, (value) => choose({ game: value })),
    h(
      ".pair",
      null,
      field(
        "Bots",
        select(numbers(1, catalogue.max_players - 1), bots, (value) => choose({ bots: value })),
      ),
      field(
        "Level",
        select(levels, level, (value) => choose({ level: value })),
      ),
    ),
    h(
      ".buttons.starts",
      null,
      button("Play the bots", () => newTable({ bots: Array(bots).fill(level), start: true }), "primary"),
      button("Play with others", withFriends),
    ),
  ];
}

/** @param {Catalogue} catalogue @param {string} value @param {(event: Event) => void} oninput */
export function nameInput(catalogue, value, oninput) {
  const hints = { autocomplete: "given-name", autocapitalize: "words", enterkeyhint: "go", spellcheck: "false" };
  return h("input", { type: "text", name: "name", value, maxlength: catalogue.max_name, oninput, ...hints });
}
