/** Lets the player add a device, download what is kept about them, and erase it. */
/** @import { AskLink, PersonalLink } from "../protocol.js" */
/** @import { Child } from "../types.js" */
/** @import { MyPage } from "./controller.js" */
import { icon } from "../art/icons.js";
import { invitationPanel } from "../screens/invitation.js";
import { confirmDialog, panelDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { toast, toastError } from "../shared/notices.js";
import { reader } from "../shared/reader.js";
import { becomePlayer, preferences } from "../shared/storage.js";
import { button } from "../shared/widgets.js";
import { tr, trn } from "../words.js";

/** @param {MyPage} page */
export function accountPanel(page) {
  const text = page.known
    ? tr("There is no password: this browser is known by a cookie. Keep your personal link, in case you lose it.")
    : tr("This browser blocks the site's cookie, so your games are not remembered here.");
  const download = { href: page.connection.myDataUrl(), download: true };
  return h(
    "section.panel",
    null,
    h("h2", null, tr("Your devices and data")),
    h("p.note", null, text),
    page.known && [
      button(tr("Add another device"), () => showLink(page, {})),
      h("a.button", download, icon("download"), tr("Download my data")),
      button(tr("Erase my data"), () => page.open({ draw: () => eraseAccountDialog(page) }), "danger"),
    ],
  );
}

/** @param {MyPage} page @param {Omit<AskLink, "type">} wish @param {string} [done] It says what the wish has done. */
async function showLink(page, wish, done) {
  try {
    const link = await page.connection.askAboutMe({ type: "link", ...wish }, reader());
    page.open({ draw: () => linkDialog(page, link) });
    if (done) toast(done);
  } catch (error) {
    toastError(error);
  }
}

/** @param {MyPage} page @param {PersonalLink} link */
function linkDialog(page, { key, site, devices }) {
  const { connection } = page;
  const url = `${site ?? location.origin}${connection.pageUrl({ kind: "me" })}#link=${key}`;
  const advice = tr("Open this on your other device. Whoever has it can play as you, so show it to nobody else.");
  const signOut = trn("Sign my other device out", "Sign my {count} other devices out", devices - 1);
  return panelDialog(
    "link",
    tr("Your personal link"),
    page.close,
    invitationPanel(connection, url, advice),
    !site && invitationPanel(connection, null, ""),
    button(tr("Replace the link"), () => showLink(page, { replace: true }, tr("The old link no longer works."))),
    devices > 1 &&
      button(signOut, () => showLink(page, { sign_out: true }, tr("Only this device is yours now, with a new link."))),
  );
}

/** @param {MyPage} page */
function eraseAccountDialog(page) {
  const text = [
    tr("Your progress, your games against bots and the score sheets that only you keep are deleted for good."),
    tr("You leave your other tables, where a placeholder takes the place of your name."),
    tr("Backups of the server, and names that others typed, are not changed."),
  ];
  const list = h(
    "ul",
    null,
    text.map((line) => h("li", null, line)),
  );
  return eraseDialog(page, list);
}

/** @param {MyPage} page @param {Child} text It says what would be erased. */
export const eraseDialog = (page, text) =>
  confirmDialog("erase", tr("Erase your data?"), text, tr("Erase"), () => erase(page), page.close, true);

/** @param {MyPage} page */
async function erase(page) {
  page.message = tr("Erasing…");
  page.close();
  try {
    await page.connection.askAboutMe({ type: "erase", name: preferences().name }, reader());
    becomePlayer();
    page.message = tr("Your data has been erased.");
  } catch (error) {
    page.message = "";
    toastError(error);
  }
  page.close();
}
