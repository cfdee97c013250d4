/** Lets a player with no server save their data to a file, load such a file, and erase everything. */
/** @import { Holdings, Standalone } from "../connection/types.js" */
/** @import { MyPage } from "./controller.js" */
import { icon } from "../art/icons.js";
import { erasureWarning } from "../screens/installing.js";
import { confirmDialog, panelDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { isOnAnotherPhone } from "../shared/my-rooms.js";
import { toast, toastError } from "../shared/notices.js";
import { reader } from "../shared/reader.js";
import { leaveDialogsEntry } from "../shared/screen.js";
import { preferences, replacePreferences, savedRooms } from "../shared/storage.js";
import { button, countsTable } from "../shared/widgets.js";
import { dayOf, tr } from "../words.js";
import { eraseDialog } from "./erase.js";

const guestsToo = () =>
  preferences().hosted.length > 0 && [" ", tr("Whoever plays through this device loses those games and leagues too.")];

/** @param {MyPage} page @param {Standalone} standalone */
export function ownDevicePanel(page, standalone) {
  const { replaced } = page;
  const eraseAll = () =>
    eraseDialog(page, [
      tr("Your progress, games and score sheets are deleted from this device for good."),
      guestsToo(),
      savedRooms().some(({ room }) => room.kind === "table" && isOnAnotherPhone(room)) && [
        " ",
        tr("Your name stays at tables on other people's phones. To erase it there, leave them first."),
      ],
    ]);
  return h(
    "section.panel",
    null,
    h("h2", null, tr("Your data")),
    h("p.note", null, tr("Your games are on this device and nowhere else. A saved file takes them to another.")),
    standalone.worksOffline() && h("p.note", null, tr("The game now works with no network too.")),
    standalone.mayBeErased() && [
      h("p.note", null, erasureWarning()),
      h("p.note", null, tr("The game on the home screen starts empty, so save your data here and load it there.")),
    ],
    h("a.button", { href: standalone.saveUrl(), download: true }, icon("download"), tr("Save my data")),
    button(tr("Load saved data"), () => chooseFile((file) => askToLoad(page, standalone, file).catch(toastError))),
    replaced && button(tr("Undo the last load"), () => askToLoad(page, standalone, replaced).catch(toastError)),
    button(tr("Erase my data"), () => page.open({ draw: eraseAll }), "danger"),
    button(tr("Licences"), () => showLicences(page, standalone).catch(toastError), "quiet"),
  );
}

/** A link to the file would leave a home-screen app with no way back. @param {MyPage} page @param {Standalone} standalone */
async function showLicences(page, standalone) {
  // The file's lines are too long for a phone, so each paragraph is joined up.
  const text = (await standalone.licences()).replace(/\n=+$/gm, "").replace(/(.)\n(?=.)/g, "$1 ");
  page.open({ draw: () => panelDialog("licences", tr("Licences"), page.close, h("p.licences", { lang: "en" }, text)) });
}

/** @param {(file: File) => void} chosen */
function chooseFile(chosen) {
  const input = /** @type {HTMLInputElement} */ (h("input", { type: "file", accept: ".zip", hidden: true }));
  input.onchange = () => input.files?.[0] && chosen(input.files[0]);
  // Safari reports no choice from a field that is not in the page.
  document.querySelector("body > input")?.remove();
  document.body.append(input);
  input.click();
}

/** A zip ends with the names in it, so a wrong file of any size is refused without being read. @param {Blob} file */
const namesDatabase = async (file) => (await file.slice(-100_000).text()).includes("thirtyone.db");

/** @param {[string, string]} heads @param {Holdings[]} sides */
const comparison = (heads, sides) =>
  countsTable(
    [tr("Your data"), ...heads],
    [
      [tr("Finished games"), ...sides.map((side) => side.finished)],
      [tr("Games in play"), ...sides.map((side) => side.unfinished)],
      [tr("Score sheets"), ...sides.map((side) => side.sheets)],
      [tr("Last played"), ...sides.map((side) => (side.changed ? dayOf(side.changed * 1000) : "–"))],
    ],
  );

/** @param {MyPage} page @param {Standalone} standalone @param {Blob} file A chosen file, or else `page.replaced`. */
async function askToLoad(page, standalone, file) {
  if (!(await namesDatabase(file)))
    return toast(tr("That is not a file that “Save my data” wrote, or it is damaged. Nothing has changed"));
  const holds = await standalone.compareData(file, reader());
  const undoing = !(file instanceof File);
  const load = async () => {
    // This takes the buttons away, as a second load would leave nothing to undo.
    page.message = tr("One moment…");
    page.close();
    try {
      await leaveDialogsEntry();
      replacePreferences(await standalone.loadData(file, reader(), undoing));
      history.replaceState(null, "", undoing ? "#undone" : "#loaded");
      location.reload();
    } catch (error) {
      page.message = "";
      page.close();
      toastError(error);
    }
  };
  const warning = undoing
    ? tr("Whatever was played since the load is lost.")
    : isSecureContext
      ? tr("The file takes the place of all games and progress on this device. You can undo that once.")
      : tr("The file takes the place of all games and progress on this device. To keep those, save them first.");
  // Translators: These head narrow columns: what this device holds now, and what it will hold afterwards.
  const [now, after] = [tr("Now"), tr("After")];
  const text = () => [
    file instanceof File && h("p.note.file-name", null, file.name),
    comparison([now, after], [holds.device, holds.file]),
    h("p", null, warning, guestsToo()),
  ];
  const [title, yes] =
    file instanceof File ? [tr("Load this file?"), tr("Load")] : [tr("Undo the last load?"), tr("Undo")];
  page.open({ draw: () => confirmDialog("load", title, text(), yes, load, page.close, true) });
}
