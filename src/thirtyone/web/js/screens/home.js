/** Runs the start screen, where a player chooses a game, then plays bots or opens a table. */
/** @import { Connection } from "../connection/types.js" */
/** @import { Catalogue, MyRoom, NewTable } from "../protocol.js" */
import { icon } from "../art/icons.js";
import { panelDialog } from "../shared/dialogs.js";
import { h, inputValue } from "../shared/dom.js";
import { isLargePrint, largePrintButton } from "../shared/large-print.js";
import { loadMyRooms } from "../shared/my-rooms.js";
import { toast } from "../shared/notices.js";
import { listenOnPage, whilePageLasts } from "../shared/page-life.js";
import { languageButton, onReaderChange } from "../shared/reader.js";
import { focusOn, redraw, showScreen } from "../shared/screen.js";
import { preferences, setPreferences } from "../shared/storage.js";
import { avatar, button, choiceCards, faceButton, field, nameInput, numberChoices, select } from "../shared/widgets.js";
import { listOf, tr, trc, trn } from "../words.js";
import { titleBlock } from "./brand.js";
import { castDialog } from "./cast.js";
import { facePicker, ownFace } from "./faces.js";
import { moreGamesButton, presetChoices } from "./games.js";
import { chosenRules, ownRulesText, rememberRules, rulesForm, rulesTitle, ruleWarnings } from "./house-rules.js";
import { erasureWarning } from "./installing.js";
import { createTable } from "./new-table.js";
import { latestRooms, listRooms, recentRoomsDialog } from "./recent-rooms.js";
import { chosenCast, RivalsLoader } from "./rivals.js";
import { RulesDraft } from "./rules-draft.js";

/** @typedef {NonNullable<NewTable["lesson"]>} Lesson */

let askedForName = false;
let dialog = "";
/** A returning player has opened the form. Its own dialogs take its place for a while, and lead back to it. */
let formIsOpen = false;
/** @type {MyRoom[] | null} */
let myRooms = null;
/** @type {RulesDraft | null} */
let draft = null;
/** @type {RivalsLoader | null} */
let rivals = null;

/** The button that starts a game has room for this many names. */
const MOST_NAMED = 3;

/** @param {Connection} connection @param {Catalogue} catalogue */
export async function showHome(connection, catalogue) {
  [askedForName, formIsOpen, dialog] = [false, false, ""];
  const refresh = async () => {
    myRooms = await loadMyRooms(connection).catch(() => myRooms);
    redraw();
  };
  // The back button can bring this page back as it was left.
  listenOnPage("pageshow", ({ persisted }) => {
    if (!persisted) return;
    [formIsOpen, dialog] = [false, ""];
    refresh();
  });
  document.addEventListener("visibilitychange", () => document.hidden || refresh(), whilePageLasts());
  onReaderChange(refresh);
  // A list that came late would move the buttons under a finger. While Python starts, the browser's own has to do.
  if (connection.standalone?.starting()) refresh();
  else await refresh();
  showScreen(() => ({ screen: homePage(connection, catalogue), dialog: homeDialog(connection, catalogue) }));
}

/** @param {Connection} connection @param {Catalogue} catalogue */
function homePage(connection, catalogue) {
  const rooms = listRooms(connection, catalogue, myRooms);
  const returning = formIsOpen || preferences().returning || rooms.length > 0;
  return h(
    "main.page.home",
    { class: { returning } },
    // In large print the other ways are below the first screen, where a newcomer would not look.
    h(".reading-aids", null, isLargePrint() && learnButton(), largePrintButton(), languageButton()),
    titleBlock(tr("Three cards, one suit. Knock if you dare.")),
    returning
      ? h(
          ".column",
          null,
          latestRooms(rooms, () => openDialog("rooms")),
          quickStart(connection, catalogue),
        )
      : newTableForm(connection, catalogue),
    otherWays(connection),
    connection.standalone?.mayBeErased() && h("p.note.erasable", null, erasureWarning()),
  );
}

/** @param {Connection} connection @param {Catalogue} catalogue */
function homeDialog(connection, catalogue) {
  const close = () => openDialog("");
  if (dialog === "learn") return learnDialog(catalogue, (lesson) => createTable(connection, { lesson }), close);
  if (dialog === "rules" && draft) return houseRulesDialog(catalogue, draft, close);
  if (dialog === "face") {
    const picker = facePicker(preferences().name.trim(), 0, ownFace(), (face) => choose({ face }));
    return panelDialog("face", tr("Portrait"), close, picker, button(tr("Done"), close, "primary"));
  }
  if (dialog === "cast") return opponentsDialog(catalogue, close);
  if (dialog === "rooms") return recentRoomsDialog(listRooms(connection, catalogue, myRooms), close);
  return formIsOpen
    ? panelDialog("form", tr("New game"), () => showForm(false), newTableForm(connection, catalogue))
    : null;
}

/** @param {Connection} connection */
function openOpponents(connection) {
  rivals = new RivalsLoader(connection);
  openDialog("cast");
}

/** @param {Catalogue} catalogue @param {() => void} close */
function opponentsDialog(catalogue, close) {
  const chosen = chosenCast(catalogue);
  /** @param {string} id @param {boolean} on */
  const pick = (id, on) => {
    const cast = on ? [...chosen, id] : chosen.filter((each) => each !== id);
    choose({ cast, bots: cast.length });
  };
  /** A game needs someone to play against. @param {string} id */
  const locked = (id) => chosen.length === 1 && chosen.includes(id);
  return castDialog(catalogue, (id, name) => rivals?.text(id, name, 0) ?? "", { chosen, locked, choose: pick }, close);
}

/** @param {boolean} open */
function showForm(open) {
  formIsOpen = open;
  redraw();
}

/** @param {Connection} connection */
function openHouseRules(connection) {
  draft = new RulesDraft(connection, chosenRules());
  dialog = "rules";
  draft.use(draft.options, preferences().bots + 1);
}

/** Each change is kept as it is made, so closing loses none. @param {Catalogue} catalogue @param {RulesDraft} rules @param {() => void} close */
function houseRulesDialog(catalogue, rules, close) {
  /** @param {RulesDraft["options"]} options */
  const change = async (options) => {
    const answered = rules.use(options, preferences().bots + 1);
    // The form is drawn again at once, so that a quick second change builds on this one.
    redraw();
    await answered;
    if (rules.rulebook) rememberRules(rules.rulebook);
    redraw();
  };
  const { shown } = rules;
  if (!shown) return null;
  const done = h(".bottom-bar", null, ruleWarnings(shown), button(tr("Done"), close, "primary"));
  return panelDialog("rules", tr("House rules"), close, rulesForm(catalogue, shown, change, true), done);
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

/** @param {Connection} connection @param {Catalogue} catalogue */
function playTheBots(connection, catalogue) {
  createTable(connection, { bots: chosenCast(catalogue), start: true });
}

/** @param {Connection} connection */
function playWithOthers(connection) {
  if (preferences().name.trim()) createTable(connection, {});
  else {
    askedForName = true;
    if (!document.querySelector("[name=name]")) showForm(true);
    toast(tr("Type your name first, so that the others know you."));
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
  else focusOn("form .primary");
}

/** Draws one button that says what it will start. @param {Connection} connection @param {Catalogue} catalogue */
function quickStart(connection, catalogue) {
  const { game } = preferences();
  const title = game === "house" ? tr("Your house rules") : rulesTitle(catalogue, { preset: game, changed: false });
  const names = chosenCast(catalogue).map((id) => catalogue.characters[id]?.name ?? id);
  const against =
    names.length > MOST_NAMED ? trn("{count} opponent", "{count} opponents", names.length) : listOf(names);
  // Translators: This is a verb, on the button that starts a game.
  const play = [h("b", null, trc("start a game", "Play")), " ", h("small", null, `${title} · ${against}`)];
  return h(
    ".panel.starts",
    null,
    button(play, () => playTheBots(connection, catalogue), "primary.play"),
    // Translators: This opens the form on which these are chosen.
    button([tr("Game, bots and name"), icon("next")], () => showForm(true), "quiet"),
    button(tr("Play with others"), () => playWithOthers(connection)),
  );
}

const learnButton = (style = "") =>
  button([icon("help"), tr("Learn to play")], () => openDialog("learn"), style, { key: "learn" });

/** @param {Connection} connection */
function otherWays(connection) {
  const myPage = connection.pageUrl({ kind: "me" });
  return h(
    ".other-ways",
    null,
    !isLargePrint() && learnButton("quiet"),
    // Translators: This is a series of ever harder tables. It stands under a small picture.
    h("a.button.quiet", { href: `${myPage}#ladder` }, icon("ladder"), tr("The ladder")),
    // Translators: This stands under a small picture, with room for two words of about 10 letters.
    h("a.button.quiet", { href: `${myPage}#daily` }, icon("calendar"), tr("Daily puzzle")),
    // Translators: This opens a score sheet, for a game with real cards.
    h("a.button.quiet", { href: connection.pageUrl({ kind: "newSheet" }) }, icon("pencil"), tr("Keep score")),
    h("a.button.quiet", { href: myPage }, icon("person"), tr("My page")),
  );
}

/** @param {Connection} connection @param {Catalogue} catalogue */
function newTableForm(connection, catalogue) {
  const { name, game, house, level, bots, cast } = preferences();
  const games = presetChoices(catalogue, game);
  if (house) games.push({ value: "house", title: tr("Your house rules"), text: ownRulesText(catalogue) });
  const levels = Object.entries(catalogue.level_names);
  // Translators: This stands in place of a level, when the player has picked the opponents. There is room for about 8 letters.
  if (cast.length) levels.push(["", trc("the level of a bot", "My pick")]);
  const [character] = chosenCast(catalogue);
  /** @param {Event} event */
  const onsubmit = (event) => submitName(connection, event);
  return h(
    "form.new-table",
    { onsubmit, class: { panel: !formIsOpen } },
    h(
      ".own-name",
      null,
      field(
        tr("Your name"),
        nameInput(catalogue, name, (event) => choose({ name: inputValue(event) })),
      ),
      h(
        "button",
        { type: "button", "aria-label": tr("Choose a portrait"), onclick: () => openDialog("face") },
        avatar(name.trim() || tr("Player"), 0, { face: ownFace() }),
      ),
    ),
    h(
      ".games",
      null,
      choiceCards(trc("which form of 31", "Game"), games, game, (value) => choose({ game: value })),
      h("p.note", { "aria-live": "polite" }, games.find(({ value }) => value === game)?.text),
      h(
        ".links",
        null,
        moreGamesButton(),
        button([tr("House rules"), icon("next")], () => openHouseRules(connection), "quiet"),
      ),
    ),
    h(
      ".pair",
      null,
      field(
        // Translators: This labels the number of computer players.
        tr("Bots"),
        select(numberChoices(1, catalogue.max_players - 1), bots, (value) => choose({ bots: value, cast: [] })),
      ),
      field(
        // Translators: This labels how well the bots play.
        tr("Level"),
        select(levels, cast.length ? "" : level, (value) => choose({ level: value, cast: [] })),
      ),
      faceButton(avatar("", 0, { bot: level, character }), tr("Choose opponents"), () => openOpponents(connection)),
    ),
    h(
      ".buttons.starts",
      null,
      button(tr("Play the bots"), () => playTheBots(connection, catalogue), "primary"),
      button(tr("Play with others"), () => playWithOthers(connection)),
    ),
  );
}

/** @param {Catalogue} catalogue @param {(lesson: Lesson) => void} begin @param {() => void} close */
function learnDialog(catalogue, begin, close) {
  /** @param {Lesson} lesson @param {string} text */
  const choice = (lesson, text) =>
    button(
      [h("b", null, catalogue.presets[lesson]?.title), " ", h("small", null, text)],
      () => begin(lesson),
      "form-to-learn",
    );
  return panelDialog(
    "learn",
    tr("Learn to play"),
    close,
    h("p", null, tr("One guided round, in about two minutes. Which way do you want to play?")),
    choice("draw", tr("Pick up a card and throw one away. If you are not sure, start here.")),
    choice("widow", tr("Swap cards with three on the table. Schwimmen is played this way too.")),
  );
}
