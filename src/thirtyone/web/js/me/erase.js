/** Asks before the player's data is erased, and which names on shared score sheets are theirs. */
/** @import { RoomNames } from "../protocol.js" */
/** @import { Child } from "../types.js" */
/** @import { MyPage } from "./controller.js" */
import { confirmDialog, panelDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { toastError } from "../shared/notices.js";
import { refreshNotifications } from "../shared/notifications.js";
import { reader } from "../shared/reader.js";
import { redraw } from "../shared/screen.js";
import { becomePlayer } from "../shared/storage.js";
import { button } from "../shared/widgets.js";
import { tr, trn } from "../words.js";

/** @param {MyPage} page */
export async function askToErase(page) {
  try {
    const { rooms, backup_days } = await page.connection.call({ type: "names" }, reader());
    const { name } = await page.connection.call({ type: "rooms" }, reader());
    /** @type {Set<number>} */
    const chosen = new Set();
    const confirm = () => page.open({ draw: () => eraseDialog(page, effects(name, backup_days), [...chosen]) });
    if (rooms.length) page.open({ draw: () => namesDialog(page, rooms, chosen, confirm) });
    else confirm();
  } catch (error) {
    toastError(error);
  }
}

/** @param {MyPage} page @param {RoomNames[]} rooms @param {Set<number>} chosen @param {() => void} next */
function namesDialog(page, rooms, chosen, next) {
  /** @param {[number, string]} entry */
  const choice = ([id, name]) => {
    const onchange = () => {
      if (!chosen.delete(id)) chosen.add(id);
      redraw();
    };
    const box = h("input", { type: "checkbox", checked: chosen.has(id), onchange });
    return h("label.choice", { key: id, class: { chosen: chosen.has(id) } }, box, h("bdi", null, name));
  };
  const groups = rooms.map(({ kind, names }) => {
    const legend = kind === "sheet" ? tr("A score sheet that someone else keeps too") : tr("Older games at a table");
    return h("fieldset.choices.names", null, h("legend", null, legend), names.map(choice));
  });
  return panelDialog(
    "names",
    tr("Which of these is you?"),
    page.close,
    h("p", null, tr("Each name that you tick becomes “Player 2” or the like. The others stay.")),
    groups,
    button(tr("Continue"), next, "primary"),
  );
}

/** @param {number} days */
const heldInBackups = (days) =>
  trn(
    "Daily backups keep your name and games for up to {count} more day, or longer if the server is switched off. Restoring one brings them back.",
    "Daily backups keep your name and games for up to {count} more days, or longer if the server is switched off. Restoring one brings them back.",
    days,
  );

/** @param {string | null} name On a shared device, it may not be the reader's. @param {number} backupDays */
function effects(name, backupDays) {
  const lines = [
    ...(name ? [tr("This erases {name} on every device, not only on this one.", { name })] : []),
    tr("Your progress, your games against bots and the score sheets that only you keep are deleted for good."),
    tr("So is a tournament that only you run, even while it is being played."),
    tr(
      "You leave your other tables, with anyone who shares your device there. Your name becomes “Player 2” or the like.",
    ),
    ...(backupDays
      ? [heldInBackups(backupDays), tr("Other backups, and names that others typed, are not changed.")]
      : [tr("Backups of the server, and names that others typed, are not changed.")]),
  ];
  return h(
    "ul",
    null,
    lines.map((line) => h("li", null, line)),
  );
}

/** @param {MyPage} page @param {Child} text It says what would be erased. @param {number[]} [names] */
export const eraseDialog = (page, text, names = []) =>
  confirmDialog("erase", tr("Erase your data?"), text, tr("Erase"), () => erase(page, names), page.close, true);

/** @param {MyPage} page @param {number[]} names */
async function erase(page, names) {
  page.message = tr("Erasing…");
  page.close();
  try {
    const { complete, found, backup_days } = await page.connection.call({ type: "erase", names }, reader());
    becomePlayer();
    refreshNotifications();
    if (!found)
      page.message = tr(
        "Nothing was stored for this device. If it has been signed out, erase your data on the device that did that.",
      );
    else
      page.message = complete
        ? tr("Your data has been erased.")
        : tr(
            "Your devices are signed out, but some of your data is still on the disk. It is erased as soon as it can be.",
          );
    if (found && backup_days) page.message += ` ${heldInBackups(backup_days)}`;
  } catch (error) {
    page.message = "";
    toastError(error);
  }
  page.close();
}
