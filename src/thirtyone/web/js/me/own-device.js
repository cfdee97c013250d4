/** Lets a player with no server save their data to a file, load such a file, and erase everything. */
/** @import { Standalone } from "../connection/types.js" */
/** @import { MyPage } from "./controller.js" */
import { icon } from "../art/icons.js";
import { erasureWarning } from "../screens/installing.js";
import { confirmDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { toast, toastError } from "../shared/notices.js";
import { reader } from "../shared/reader.js";
import { replacePreferences } from "../shared/storage.js";
import { button } from "../shared/widgets.js";
import { tr } from "../words.js";
import { eraseDialog } from "./erase.js";

/** @param {MyPage} page @param {Standalone} standalone */
export function ownDevicePanel(page, standalone) {
  const eraseAll = () =>
    eraseDialog(page, tr("Your progress, games and score sheets are deleted from this device for good."));
  return h(
    "section.panel",
    null,
    h("h2", null, tr("Your data")),
    h("p.note", null, tr("Your games are on this device and nowhere else. A saved file takes them to another.")),
    navigator.serviceWorker?.controller && h("p.note", null, tr("The game now works with no network too.")),
    standalone.mayBeErased() && [
      h("p.note", null, erasureWarning()),
      h("p.note", null, tr("The game on the home screen starts empty, so save your data here and load it there.")),
    ],
    h("a.button", { href: standalone.saveUrl(), download: true }, icon("download"), tr("Save my data")),
    button(tr("Load saved data"), () => chooseFile((file) => askToLoad(page, standalone, file))),
    button(tr("Erase my data"), () => page.open({ draw: eraseAll }), "danger"),
    h("a.button.quiet", { href: new URL("../../licences.txt", import.meta.url), target: "_blank" }, tr("Licences")),
  );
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

/** A zip ends with the names in it, so a wrong file of any size is refused without being read. @param {File} file */
const namesDatabase = async (file) => (await file.slice(-100_000).text()).includes("thirtyone.db");

/** @param {MyPage} page @param {Standalone} standalone @param {File} file */
function askToLoad(page, standalone, file) {
  const load = async () => {
    page.close();
    try {
      if (!(await namesDatabase(file))) {
        toast(tr("That is not a file that “Save my data” wrote, or it is damaged. Nothing has changed"));
        return;
      }
      replacePreferences(await standalone.loadData(file, reader()));
      location.replace(page.connection.pageUrl({ kind: "home" }));
    } catch (error) {
      toastError(error);
    }
  };
  const text = tr("The file takes the place of all games and progress on this device. To keep those, save them first.");
  const title = tr("Load {file}?", { file: file.name });
  page.open({ draw: () => confirmDialog("load", title, text, tr("Load"), load, page.close, true) });
}
