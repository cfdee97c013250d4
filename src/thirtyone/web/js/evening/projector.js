/** Draws the screen for the whole room, which nobody touches. */
/** @import { EveningFrame } from "../protocol.js" */
/** @import { Child } from "../types.js" */
import { h, patch } from "../shared/dom.js";
import { toast } from "../shared/notices.js";
import { onPageEnd } from "../shared/page-life.js";
import { listOf, tr, trn } from "../words.js";
import { eveningTitle, hasResults, scoringNote, standingsTable } from "./standings.js";
import { stillPlaying, tablesToRead } from "./tables.js";

const PAGE_MS = 9000;

/** @param {EveningFrame} evening */
function winnersLine({ standings, people }) {
  const first = people.filter(({ id }) => standings.some(({ person, place }) => person === id && place === 1));
  const names = listOf(first.map(({ name }) => name));
  return trn("{names} wins the tournament!", "{names} share first place!", first.length, { names });
}

/** @param {EveningFrame} evening @param {Child} [controls] @param {Child} [warning] */
export function projectorPage(evening, controls, warning) {
  const stage = evening.over ? undefined : evening.stages.at(-1);
  const entered = trn("One player so far.", "{count} players so far.", evening.people.length);
  const playing = stage ? stillPlaying(stage.tables) || evening.status : entered;
  const line = evening.over ? evening.status || winnersLine(evening) : playing;
  const turning = { tabindex: 0, class: { turning: true } };
  const names = evening.people.map(({ name }) => h("li", null, h("bdi", null, name)));
  return h(
    "main.projector",
    { key: "projector", class: { crowded: (stage?.tables.length ?? 0) > 8 } },
    h(
      "header",
      null,
      controls,
      h("h1", { tabindex: -1 }, h("bdi", null, eveningTitle(evening)), stage && ` · ${stage.title}`),
      h("p", { role: "status" }, line),
      warning,
    ),
    !evening.stages.length && h("section", turning, h("ul.entered", null, names)),
    stage && h("section.seats", { ...turning, key: evening.stages.length }, tablesToRead(evening, stage.tables)),
    hasResults(evening) && h("section.ranks", turning, standingsTable(evening, evening.over), scoringNote(evening)),
  );
}

/** Shows what does not fit a page at a time, until someone scrolls for themselves. @param {Window} shown */
export function turnPages(shown) {
  const timer = setInterval(() => {
    for (const part of shown.document.querySelectorAll(".turning")) {
      const atEnd = part.scrollTop + part.clientHeight >= part.scrollHeight - 2;
      part.scrollTo({ top: atEnd ? 0 : part.scrollTop + 0.85 * part.clientHeight, behavior: "smooth" });
    }
  }, PAGE_MS);
  const stop = () => clearInterval(timer);
  for (const type of ["wheel", "touchmove"]) shown.addEventListener(type, stop, { once: true, passive: true });
  onPageEnd(stop);
}

/** A second window that this page draws, because with no server only one tab can have the games. */
export class ProjectorWindow {
  /** @type {Window | null} */
  #window = null;

  open() {
    const opened = /** @type {(Window & typeof globalThis) | null} */ (
      window.open("", "projector", "popup,width=1280,height=720")
    );
    if (!opened) return toast(tr("This browser has blocked the window. Allow pop-ups for this site."));
    if (opened !== this.#window) turnPages(opened);
    // The rules are copied, since the window may have no network from which to load them.
    const styles = new opened.CSSStyleSheet();
    const used = [...document.styleSheets].filter(({ media }) => media.mediaText !== "not all");
    styles.replaceSync(used.flatMap(({ cssRules }) => [...cssRules].map((rule) => rule.cssText)).join("\n"));
    opened.document.adoptedStyleSheets = [styles];
    this.#window = opened;
    onPageEnd(() => opened.close());
    // It would go on showing what is no longer true.
    addEventListener("pagehide", () => opened.close());
  }

  /** @param {EveningFrame} evening */
  show(evening) {
    if (!this.#window || this.#window.closed) return;
    const shown = this.#window.document;
    [shown.title, shown.documentElement.lang] = [eveningTitle(evening), document.documentElement.lang];
    patch(shown.body, projectorPage(evening));
  }
}
