/** Reads what an organiser types or pastes. Names may be in lines, between commas, numbered, or out of a spreadsheet. */

const MARK = /^(?:\(?\d+\s*[.):-]\s*|\d+\s+|[-–•*·]\s*)/u;
const NUMBER_IN_A_LINE = /\s(?=\d+[.)]\s*\p{L})/u;
const HEADING =
  /^(?:(?:vor|nach|first |last |sur|voor|achter)?(?:namen?|names|naam)|(?:pré)?noms?|nombres?|apellidos?|spieler|teilnehmer|players?|spelers?|joueurs?|jugador(?:es)?)\s*:?$/iu;

/** @param {string} cell */
const tidy = (cell) =>
  cell
    .trim()
    .replace(/^["„“]|["“”]$/g, "")
    .replace(MARK, "")
    .replace(/\s+/g, " ")
    .trim();

/** Keeps the cells that can be names, and so drops numbers, fees and ticks. @param {string[]} cells */
const named = (cells) =>
  cells.map(tidy).filter((cell) => /\p{L}/u.test(cell) && !/@|^\d+[.,]?\d*\s*(?:EUR|CHF)$/.test(cell));

/** Returns the names of one line. @param {string} line @param {boolean} isList Other lines have names too. */
function namesIn(line, isList) {
  const cells = named(line.split(/[\t;]/));
  // A spreadsheet's row is one person, whose first two columns may be the two halves of the name.
  if (isList && /[\t;]/.test(line) && (line.includes("\t") || cells.length <= 2)) {
    if (cells.some((cell) => HEADING.test(cell))) return [];
    const [first = "", second = ""] = cells;
    const isWhole = /[\s,]/.test(first) || !/^\p{Lu}\p{Ll}/u.test(second);
    return named(isWhole ? first.split(",") : [`${first} ${second}`]);
  }
  return named(cells.flatMap((cell) => cell.split(",")).flatMap((part) => part.split(NUMBER_IN_A_LINE)));
}

/** @param {string} text */
export function pastedNames(text) {
  const lines = text.split(/[\r\n\u2028]+/).filter((line) => named([line]).length || line.includes("\t"));
  const parts = lines
    .map((line) => namesIn(line, lines.length > 1))
    .filter((names) => !HEADING.test(names[0] ?? "name"));
  // Several lines that each have one comma are "Surname, Name", unless both halves are whole names.
  const isTurned =
    parts.length > 2 &&
    parts.filter((names) => names.length === 2).length > parts.length / 2 &&
    parts.every((names) => names.length < 3) &&
    parts.some((names) => names.length === 2 && !names.every((name) => name.includes(" ")));
  return isTurned ? parts.map((names) => names.reverse().join(" ")) : parts.flat();
}

/** Makes a name fit, first by initials. @param {string} name @param {number} most */
export function shortened(name, most) {
  const words = name.split(" ");
  for (let at = 0; at < words.length - 1 && [...words.join(" ")].length > most; at++) {
    words[at] = (words[at] ?? "").replace(/(\p{L})\p{L}+\.?/gu, "$1.");
  }
  return [...words.join(" ")].slice(0, most).join("").trim();
}

/** Reads an amount such as "5", "2,50 €" or "$1.5" into cents. @param {string} text */
export function centsIn(text) {
  const found = /^[^\d.,-]*(\d{1,5})(?:[.,](\d{1,2})?-?)?[^\d]*$/.exec(text);
  if (!found) return text.trim() ? null : 0;
  return 100 * Number(found[1]) + Number((found[2] ?? "").padEnd(2, "0"));
}

/** Reads percentages such as "50, 30, 20" or "50% / 30% / 20%". @param {string} text */
export function sharesIn(text) {
  const shares = (text.match(/\d+/g) ?? []).map(Number);
  const isPlain = /^[\d\s%,;/+-]*$/.test(text) && !/\d,\d(?!\d)\s*%/.test(text);
  return isPlain && shares.length <= 20 && shares.every((share) => share <= 100) ? shares : null;
}
