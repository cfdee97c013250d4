/** Offers the course on the player's page. The course itself is fetched only when it is opened. */
/** @import { Progress } from "../protocol.js" */
/** @import { MyPage } from "./controller.js" */
import { toast } from "../shared/notices.js";
import { tr } from "../words.js";
import { localDate } from "./puzzles.js";
import { tile } from "./tile.js";

/** @param {MyPage} page @param {Progress} progress */
export function courseTile(page, { drill_due: due }) {
  const begun = (due ?? "") > localDate() ? tr("Done for today.") : tr("Today's drill is ready.");
  const text = due ? begun : tr("Five rules to win by, in two weeks.");
  return tile("hint", tr("Course"), text, () => openCourse(page));
}

/** @param {MyPage} page */
export async function openCourse(page) {
  const course = await import("./course-screen.js").catch(() => toast(tr("You are offline. Try again in a moment.")));
  await course?.showCourse(page);
}
