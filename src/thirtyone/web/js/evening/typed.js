/** Reads what an organiser types or pastes. Names may be in lines, between commas, numbered, or out of a spreadsheet. */

const NUMBER = /^(?:\(?\d+\s*[.):-]+\s*|\d+\s+)/;
const NUMBER_IN_A_LINE = /[ \t](?=\d+[.)]+\s*\p{L})/u;
/** Addresses, remarks in brackets, and amounts of money. */
const ASIDE = /\S+@[^\s,;]+|\([^)\d]*\)|\d+(?:[.,]\d\d|,-)?\s*(?:€|EUR\b|CHF\b)/g;
const HEADING =
  /^(?:(?:vor|nach|first |last |sur|voor|achter)?(?:namen?|names|naam)|(?:pré)?noms?|nombres?|apellidos?|spieler|teilnehmer|players?|spelers?|joueurs?|jugador(?:es)?|nr\.?|.*:)$/iu;
const REMARK =
  /^(?:x|ja|nein|yes|no|oui|non|nee|sí|ok|bez\.?|bezahlt|offen|paid|betaald|payé|pagado|herr|frau|mrs?\.?)$/iu;
const SUFFIX = /,\s*(?=(?:jun|sen|jr|sr)\b\.?\s*(?:$|[,;\t]))/gim;

/** Keeps the cells that can be names, without their numbers, bullets and quotes. @param {string[]} cells */
const named = (cells) =>
  cells
    .map((cell) =>
      cell
        .trim()
        .replace(/^"([^"]*)"$/, "$1")
        .replace(NUMBER, "")
        .replace(/^[-–•*·]/, ""),
    )
    .map((cell) => cell.replace(/\s+/g, " ").trim())
    .filter((cell) => /\p{L}/u.test(cell) && !REMARK.test(cell));

/** Returns the parts of a list between which no name can be, each split at its commas. @param {string} text */
function entriesIn(text) {
  const lines = text
    .replace(ASIDE, "")
    .replace(SUFFIX, " ")
    .split(/[\r\n\u2028]+/)
    .flatMap((line) => line.split(NUMBER_IN_A_LINE));
  const rows = lines.map((line) => named(line.split(/[\t;]/))).filter((cells) => cells.length);
  const hasHeadings =
    (rows[0] ?? []).flatMap((cell) => named(cell.split(","))).filter((cell) => HEADING.test(cell)).length > 1;
  const [columns, body] = [text.includes("\t") || hasHeadings, rows.slice(Number(hasHeadings))];
  const table = body.map((cells) => (hasHeadings && cells.length === 1 ? named(cells.join().split(",")) : cells));
  // A spreadsheet's row is one person, whose name is in two columns if the first has mostly single words.
  const isTable = (rows.length > 1 && columns) || (rows.length > 1 && rows.every((cells) => cells.length < 3));
  const halves = table.filter(([first = ""]) => !/[ ,]/.test(first)).length >= table.length / 2;
  const cells = isTable ? table.map((row) => row.slice(0, halves ? 2 : 1).join(" ")) : table.flat();
  return cells
    .map((cell) => named(cell.split(",")).filter((part) => !HEADING.test(part)))
    .filter((parts) => parts.length);
}

/** @param {string} text */
export const hasCommas = (text) => entriesIn(text).some((parts) => parts.length === 2);

/** Guesses that entries are "Surname, Name" if most have one comma, unless both halves are whole names. @param {string} text */
export function seemsTurned(text) {
  const entries = entriesIn(text);
  const pairs = entries.filter((parts) => parts.length === 2 && !parts.every((part) => part.includes(" ")));
  return entries.length > 1 && pairs.length > entries.length / 2;
}

/** @param {string} text @param {boolean} [turned] An entry with one comma is "Surname, Name". */
export const pastedNames = (text, turned = seemsTurned(text)) =>
  entriesIn(text).flatMap((parts) =>
    turned && parts.length === 2
      ? parts.reverse().join(" ")
      : parts.flatMap((part) => part.split(/ (?:and|und|et|&) /)),
  );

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
  const found = /^(?:[^\d.,-]+\.?\s*)?(\d{1,5})(?:[.,](\d{1,2})?-?)?([^\d]*)$/.exec(text);
  if (!found) return text.trim() ? null : 0;
  const cents = 100 * Number(found[1]) + Number((found[2] ?? "").padEnd(2, "0"));
  return /^\s*(?:c|ct|cents?|p|¢)\.?\s*$/i.test(found[3] ?? "") ? Math.round(cents / 100) : cents;
}

/** Reads percentages such as "50, 30, 20". One that rises is a fraction or a decimal that was misread. @param {string} text */
export function sharesIn(text) {
  const shares = (text.match(/\d+/g) ?? []).map(Number);
  const isPlain = /^[\d\s%,;/+-]*$/.test(text) && !/\d,\d(?!\d)\s*%/.test(text);
  return isPlain && shares.length <= 20 && shares.every((share, at) => share <= (shares[at - 1] ?? 100))
    ? shares
    : null;
}
