/** Asks who plays, and by what rules, for a new sheet or for the next game on one. */
/** @import { Connection } from "../connection/types.js" */
/** @import { Catalogue, Rulebook, Setup } from "../protocol.js" */
/** @import { Child, Options } from "../types.js" */
import { rememberRules, rulesForm, ruleWarnings } from "../screens/house-rules.js";
import { RulesDraft } from "../screens/rules-draft.js";
import { h, inputValue } from "../shared/dom.js";
import { toast } from "../shared/notices.js";
import { focusOn, redraw } from "../shared/screen.js";
import { setPreferences } from "../shared/storage.js";
import { avatar, button, field, iconButton, select } from "../shared/widgets.js";
import { tr } from "../words.js";

export class SetupForm {
  /**
   * @param {Connection} connection
   * @param {Catalogue} catalogue
   * @param {Required<Setup>} setup
   * @param {Rulebook | null} [rulebook]
   */
  constructor(connection, catalogue, { players, rules, dealer }, rulebook = null) {
    this.catalogue = catalogue;
    /** The names as typed, blank lines included. */
    this.names = [...players];
    /** The line whose name deals first. */
    this.dealer = dealer;
    this.rules = new RulesDraft(connection, rules, rulebook);
    this.keepALineFree();
    if (!rulebook) this.useRules(rules);
  }

  /** The indexes of the lines that have a name. */
  get filled() {
    return this.names.flatMap((name, line) => (name.trim() ? [line] : []));
  }

  /** A third line from the start shows that the sheet is not only for two. */
  keepALineFree() {
    const { names, catalogue } = this;
    while (names.length < 3 || (names.at(-1)?.trim() && names.length < catalogue.max_players)) names.push("");
  }

  /** @param {() => void} change */
  changeNames(change) {
    const count = this.filled.length;
    change();
    this.keepALineFree();
    // The warnings depend on how many play.
    if (this.filled.length !== count) this.useRules(this.rules.options);
    redraw();
  }

  /** Asks for the rulebook again, after a change of language. */
  reword() {
    this.useRules(this.rules.options);
  }

  /** @param {Options} options */
  useRules(options) {
    this.rules.use(options, Math.max(2, this.filled.length));
  }

  /** Lets a name change places with the one above it. The deal stays with its player. @param {number} line */
  moveUp(line) {
    this.changeNames(() => {
      this.names.splice(line - 1, 0, ...this.names.splice(line, 1));
      if ([line, line - 1].includes(this.dealer)) this.dealer = 2 * line - 1 - this.dealer;
      focusOn("h1");
    });
    focusOn(`.names li:nth-child(${line}) .icon-button`);
  }

  /**
   * Returns the setup, and remembers it for the next sheet. With too few names it returns null.
   * @returns {Setup | null}
   */
  finish() {
    const { filled } = this;
    if (filled.length < 2) {
      toast(tr("Type the names of at least two players."));
      focusOn(`[name=player-${this.names.findIndex((name) => !name.trim())}]`);
      return null;
    }
    const players = filled.map((line) => this.names[line]?.trim() ?? "");
    setPreferences({ players });
    if (this.rules.rulebook) rememberRules(this.rules.rulebook);
    return { players, rules: this.rules.options, dealer: Math.max(0, filled.indexOf(this.dealer)) };
  }
}

/** @param {SetupForm} form @param {string} value @param {number} line */
function nameLine(form, value, line) {
  /** @param {Event} event */
  const oninput = (event) => form.changeNames(() => form.names.splice(line, 1, inputValue(event)));
  const remove = () =>
    form.changeNames(() => {
      form.names.splice(line, 1);
      form.dealer = form.dealer === line ? 0 : form.dealer - Number(form.dealer > line);
      // A field keeps its text while it has the focus, and Safari does not give the focus to a tapped button.
      focusOn("h1");
    });
  const name = value.trim();
  const label = tr("Player {number}", { number: line + 1 });
  const input = h("input", {
    ...{ type: "text", name: `player-${line}`, value, maxlength: form.catalogue.max_name, oninput },
    ...{ "aria-label": label, placeholder: name ? null : line < 2 ? label : tr("Another player") },
    ...{ autocomplete: "off", autocapitalize: "words", enterkeyhint: "next", spellcheck: "false" },
  });
  return h(
    "li",
    { key: line, class: { blank: !name } },
    avatar(name || `${line + 1}`, line),
    input,
    name && line > 0 && iconButton("up", tr("Move {name} up", { name }), () => form.moveUp(line)),
    name && iconButton("close", tr("Remove {name}", { name }), remove),
  );
}

/** Makes Enter go on to the next name or, from a blank one, close a phone's keyboard. @param {Event} event */
function nextLine(event) {
  event.preventDefault();
  const input = /** @type {HTMLInputElement} */ (document.activeElement);
  const next = input.value?.trim() && input.closest("li")?.nextElementSibling?.querySelector("input");
  if (next) next.focus();
  else focusOn(".bottom-bar .primary");
}

/**
 * @param {SetupForm} form
 * @param {string} title
 * @param {Child} back
 * @param {(setup: Setup) => void} start
 * @param {string} [note]
 * @param {Child} [more] It stands under the players.
 */
export function setupPage(form, title, back, start, note, more) {
  const { catalogue, filled } = form;
  const rulebook = form.rules.shown;
  /** @type {[number, string][]} */
  const dealers = filled.map((line) => [line, form.names[line]?.trim() ?? ""]);
  const dealer = select(dealers, form.dealer, (line) => Object.assign(form, { dealer: line }));
  const begin = () => {
    const setup = form.finish();
    if (setup) start(setup);
  };
  return h(
    "main.page.lobby.score-setup",
    { key: "setup" },
    h("header.bar", null, back, h("h1", { tabindex: -1 }, title)),
    h(
      "form.panel",
      { onsubmit: nextLine },
      h("h2", null, tr("Players")),
      h(
        "p.note",
        null,
        note ?? tr("You play with real cards, and this device keeps the score."),
        " ",
        // Translators: The names are to be typed in the order in which the players sit.
        tr("Go round clockwise."),
      ),
      h(
        "ol.names",
        null,
        form.names.map((name, line) => nameLine(form, name, line)),
      ),
      filled.length > 1 && field(tr("First to deal"), dealer),
      more,
      // A form of several fields hears Enter only if it has such a button.
      h("button", { type: "submit", hidden: true }),
    ),
    h(
      "section.panel",
      null,
      h("h2", null, tr("Rules")),
      rulebook && rulesForm(catalogue, rulebook, (options) => form.useRules(options)),
    ),
    h(".bottom-bar", null, rulebook && ruleWarnings(rulebook), button(tr("Start scoring"), begin, "primary")),
  );
}
