/** Draws the course: five skills, each with its rule, its mark and its drill. */
/** @import { Course, CourseSkill } from "../protocol.js" */
/** @import { MyPage } from "./controller.js" */
import { icon } from "../art/icons.js";
import { chartTitle } from "../coach/hint.js";
import { KnockChart } from "../coach/knock-chart.js";
import { chosenPreset } from "../screens/house-rules.js";
import { panelDialog } from "../shared/dialogs.js";
import { h, loadStyles } from "../shared/dom.js";
import { speak, toastError } from "../shared/notices.js";
import { reader } from "../shared/reader.js";
import { redraw } from "../shared/screen.js";
import { preferences } from "../shared/storage.js";
import { button } from "../shared/widgets.js";
import { percentOf, tr, trn } from "../words.js";
import { playDrill, playMistakes, sendSets } from "./course-drills.js";
import { localDate } from "./puzzles.js";

/** @param {MyPage} page */
export async function showCourse(page) {
  await loadStyles("course");
  const screen = new CourseScreen(page);
  page.open(screen);
  await screen.load();
}

export class CourseScreen {
  /** @type {Course | null} */
  course = null;
  /** @type {KnockChart | null} */
  chart = null;
  /** The skill whose first position is being looked for, or "". */
  starting = "";
  /** How each skill's last set went, while the course stays open. @type {Record<string, string>} */
  results = {};
  /** Counts the loads, so that a slow one cannot undo a later one. */
  loads = 0;

  /** @param {MyPage} page */
  constructor(page) {
    this.page = page;
  }

  get isOpen() {
    return this.page.dialog === this;
  }

  /** Shows the course at once, and again each time that the coach has gone through more games. */
  async load() {
    const number = ++this.loads;
    try {
      await sendSets(this.page.connection).catch(() => {});
      for (let judge = false; this.isOpen && (!judge || this.course?.unjudged); judge = true) {
        const request = { preset: chosenPreset(), date: localDate(), judge };
        const course = await this.page.connection.call({ type: "course", ...request }, reader());
        if (number !== this.loads) return;
        this.course = course;
        redraw();
      }
    } catch (error) {
      if (!this.course && this.isOpen) this.page.close();
      toastError(error);
    }
  }

  closed() {
    this.page.loadProgress().catch(toastError);
  }

  /** @param {CourseSkill} skill @param {string} result */
  report({ id }, result) {
    this.results[id] = result;
    speak(result);
  }

  /** @param {KnockChart | null} chart */
  showChart(chart) {
    this.chart = chart;
    redraw();
  }

  draw() {
    const { course, chart, page } = this;
    if (chart) return chart.dialog(() => this.showChart(null));
    // Translators: {game} names the rules, such as Draw.
    const title = course ? tr("Course: {game}", { game: course.rules.title }) : tr("Course");
    const body = course ? courseBody(this, course) : h("p.note", null, tr("One moment…"));
    return { ...panelDialog("course", title, page.close, body), style: "panel-dialog course" };
  }
}

/** @param {CourseScreen} screen @param {Course} course */
function courseBody(screen, course) {
  const { skills, unjudged, mistakes, rules } = course;
  const next = skills.find((skill) => !skill.wait);
  const chart = () => new KnockChart(screen.page.connection, rules.options, preferences().bots + 1);
  const working = trn(
    "The coach has one game left to go through…",
    "The coach has {count} games left to go through…",
    unjudged,
  );
  const marking = skills.some((skill) => skill.mark)
    ? tr("A mark is how often you got that skill right in your latest games without hints.")
    : tr("Each skill gets a mark once a few of your games without hints have tested it.");
  return [
    h(
      "ol.skills",
      null,
      skills.map((skill) => skillCard(screen, course, skill, skill === next)),
    ),
    h("p.note", null, unjudged ? working : marking),
    h(
      ".buttons",
      null,
      button(chartTitle(rules.options), () => screen.showChart(chart())),
      mistakes > 0 &&
        button(tr("Your mistakes"), () => playMistakes(screen).catch(toastError), "", { key: "mistakes" }),
    ),
  ];
}

/** @param {CourseScreen} screen @param {Course} course @param {CourseSkill} skill @param {boolean} isNext */
function skillCard(screen, course, skill, isNext) {
  const { id, name, rule, mark, wait } = skill;
  const when = wait ? trn("Due tomorrow.", "Due in {count} days.", wait) : tr("Due today.");
  // Translators: This is a verb, on the button that starts five exercises in one skill.
  const label = screen.starting === id ? tr("One moment…") : tr("Practise");
  const attributes = { key: `drill-${id}`, "aria-describedby": `skill-${id}` };
  const result = screen.results[id];
  return h(
    "li",
    { key: id, class: { next: isNext } },
    h("h3", { id: `skill-${id}` }, name),
    mark && h("p.mark", null, h("small", null, tr("Your mark")), " ", percentOf(mark.right / mark.tested)),
    h("p.rule", null, rule),
    h(
      ".plan",
      null,
      h(
        "p",
        null,
        passedSets(skill.level, course.levels),
        h("small", null, result && [h("b", null, result), " "], when),
      ),
      button(label, () => playDrill(screen, course, skill), isNext ? "primary" : "", attributes),
    ),
  );
}

/** @param {number} level @param {number} levels */
function passedSets(level, levels) {
  const label = tr("Drills passed: {level} of {levels}", { level, levels });
  const pips = Array.from({ length: levels }, (_, at) => (at < level ? h("i.passed", null, icon("tick")) : h("i")));
  return h("span.sets", { role: "img", "aria-label": label, title: label }, pips);
}
