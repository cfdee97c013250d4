/** Plays a set of the course's drills, and the player's own mistakes. */
/** @import { Connection } from "../connection/types.js" */
/** @import { Course, CourseSkill, Puzzle } from "../protocol.js" */
/** @import { CourseScreen } from "./course-screen.js" */
import { closePuzzle, playPuzzle } from "../coach/puzzle.js";
import { isLargePrint } from "../shared/large-print.js";
import { toast, toastError } from "../shared/notices.js";
import { reader } from "../shared/reader.js";
import { isCovered, redraw } from "../shared/screen.js";
import { preferences, setPreferences } from "../shared/storage.js";
import { button } from "../shared/widgets.js";
import { tr, trn } from "../words.js";
import { inItsOwnSuits, localDate } from "./puzzles.js";

/** @param {CourseScreen} screen @param {Course} course @param {CourseSkill} skill */
export async function playDrill(screen, course, skill) {
  if (screen.starting) return;
  screen.starting = skill.id;
  redraw();
  const set = new DrillSet(screen, course, skill);
  await set.open(0).catch(toastError);
  screen.starting = "";
  redraw();
}

/** Reports the finished sets, which wait in the browser until that succeeds. @param {Connection} connection */
export async function sendSets(connection) {
  // The server takes no date from before yesterday, and counts a set once however often it is sent.
  const sets = preferences().unsentSets;
  for (const set of sets.filter(({ date }) => date >= localDate(1)))
    await connection.call({ type: "drilled", ...set }, reader());
  // Another tab may have added or sent some meanwhile.
  const sent = sets.map((set) => JSON.stringify(set));
  setPreferences({ unsentSets: preferences().unsentSets.filter((set) => !sent.includes(JSON.stringify(set))) });
}

class DrillSet {
  seed = Math.floor(Math.random() * 1e9);
  right = 0;
  /** The number of the position on the table. */
  shown = -1;
  /** @type {Promise<Puzzle>[]} */
  puzzles = [];
  /** The course is loaded again only once the result is stored. @type {Promise<unknown>} */
  stored = Promise.resolve();

  /** @param {CourseScreen} screen @param {Course} course @param {CourseSkill} skill */
  constructor(screen, course, skill) {
    this.screen = screen;
    this.course = course;
    this.skill = skill;
    this.connection = screen.page.connection;
  }

  /** Asks for a position once, unless that fails. @param {number} number */
  find(number) {
    const [{ seed, skill }, { preset, options }] = [this, this.course.rules];
    const known = this.puzzles[number];
    if (known) return known;
    const asked = this.connection.call({ type: "drill", preset, skill: skill.id, seed, number }, reader(options));
    asked.catch(() => delete this.puzzles[number]);
    this.puzzles[number] = asked;
    return asked;
  }

  /** @param {number} number */
  async open(number) {
    const [puzzle, { screen, course, skill }] = [await this.find(number), this];
    // The player may have left, or tapped twice, while it was looked for.
    if (number <= this.shown || !screen.isOpen || isCovered() !== number > 0) return;
    this.shown = number;
    const isLast = number + 1 === course.set_size;
    if (!isLast) this.find(number + 1);
    // Translators: This stands over an exercise, as in "2 of 5 · Lap 3".
    const place = tr("{number} of {count} · Lap {lap}", {
      number: number + 1,
      count: course.set_size,
      lap: puzzle.lap,
    });
    let line = place;
    await playPuzzle(puzzle, {
      title: skill.name,
      get line() {
        return line;
      },
      rules: course.rules,
      tries: 1,
      answered: ({ solved }) => {
        if (solved) this.right++;
        // In large print the cards need the room.
        else if (!isLargePrint()) line = skill.rule;
        if (isLast) this.store();
      },
      ending: () =>
        isLast
          ? button(tr("Done"), closePuzzle, "primary")
          : button(tr("Next"), () => this.open(number + 1).catch(toastError), "primary"),
      closed: () => this.stored.then(() => screen.load()),
    });
  }

  store() {
    const { right, skill, course } = this;
    const result = { preset: course.rules.preset, skill: skill.id, date: localDate(), right };
    setPreferences({ unsentSets: [...preferences().unsentSets, result] });
    this.stored = sendSets(this.connection).catch(() => toast(tr("You are offline. The result will be sent later.")));
    this.screen.report(skill, tr("{right} of {count} right.", { right, count: course.set_size }));
  }
}

/** @param {CourseScreen} screen */
export async function playMistakes(screen) {
  const { connection } = screen.page;
  const { exercise, left } = await inItsOwnSuits(
    (rules) => connection.call({ type: "practice" }, reader(rules)),
    (answer) => answer.exercise?.rules,
  );
  if (!exercise) return isCovered() ? closePuzzle() : screen.load();
  /** The next exercise is asked for only once the last answer is stored. @type {Promise<unknown>} */
  let stored = Promise.resolve();
  await playPuzzle(exercise.puzzle, {
    title: tr("Your mistakes"),
    line: trn("One mistake of yours to try again.", "{count} mistakes of yours to try again.", left),
    rules: exercise.rules,
    tries: 1,
    answered: ({ solved }) => {
      stored = connection.call({ type: "practised", id: exercise.id, right: solved }, reader()).catch(toastError);
    },
    ending: () => button(tr("Next"), () => stored.then(() => playMistakes(screen)).catch(toastError), "primary"),
    closed: () => stored.then(() => screen.load()),
  });
}
