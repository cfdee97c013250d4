/** Lets the player add a device, sign one out, download what is kept about them, and erase it. */
/** @import { AskLink, PersonalLink } from "../protocol.js" */
/** @import { MyPage } from "./controller.js" */
import { icon } from "../art/icons.js";
import { invitationPanel } from "../screens/invitation.js";
import { confirmDialog, panelDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { toast, toastError } from "../shared/notices.js";
import { notificationSwitch, refreshNotifications } from "../shared/notifications.js";
import { reader } from "../shared/reader.js";
import { redraw } from "../shared/screen.js";
import { becomePlayer, setPreferences } from "../shared/storage.js";
import { button } from "../shared/widgets.js";
import { tr, trn } from "../words.js";
import { askToErase } from "./erase.js";

/** Of two requests that each replace the link, the answer with the dead one could come last. */
let asking = false;

/** @param {MyPage} page */
export function accountPanel(page) {
  const text = page.known
    ? tr("There is no password: this browser is known by a cookie. Keep your personal link, in case you lose it.")
    : tr("This browser blocks the site's cookie, so your games are not remembered here.");
  const download = { href: page.connection.fileUrl({ type: "my_data" }, reader()), download: true };
  return h(
    "section.panel",
    null,
    h("h2", null, tr("Your devices and data")),
    h("p.note", null, text),
    notificationSwitch(),
    page.known && [
      button(tr("Add another device"), () => showLink(page, {})),
      button(tr("Sign this device out"), () => page.open({ draw: () => signOutDialog(page) })),
      h("a.button", download, icon("download"), tr("Download my data")),
      button(tr("Erase my data"), () => askToErase(page), "danger"),
    ],
  );
}

/** @param {MyPage} page @param {Omit<AskLink, "type">} options @param {string} [done] A message to show afterwards. */
async function showLink(page, options, done) {
  if (asking) return;
  asking = true;
  try {
    const link = await page.connection.call({ type: "link", ...options }, reader());
    setPreferences({ linked: true });
    page.open({ draw: () => linkDialog(page, link) });
    if (done) toast(done);
  } catch (error) {
    toastError(error);
  } finally {
    asking = false;
  }
}

/** @param {MyPage} page */
function signOutDialog(page) {
  const signOut = async () => {
    page.close();
    await page.connection.call({ type: "sign_out" }, reader());
    becomePlayer();
    refreshNotifications();
    page.message = tr("This device is signed out, and free for someone else.");
    redraw();
  };
  return confirmDialog(
    "sign-out",
    tr("Sign this device out?"),
    tr(
      "Your games stay on your other devices. Your personal link stops working: to come back, get a new one from one of them.",
    ),
    tr("Sign out"),
    () => signOut().catch(toastError),
    page.close,
    true,
  );
}

/** Whoever borrows a device may take this for signing its owner out of it. @param {MyPage} page */
function signOthersOutDialog(page) {
  const text = tr(
    "This device keeps your games. Every other device loses them, and your old personal link stops working.",
  );
  const done = tr("Only this device is yours now, with a new link. A seat that you moved stays where it is.");
  const signOut = () => showLink(page, { sign_out: true }, done);
  return confirmDialog(
    "sign-others-out",
    tr("Keep only this device?"),
    text,
    tr("Sign the others out"),
    signOut,
    page.close,
    true,
  );
}

/** @param {MyPage} page @param {PersonalLink} link */
function linkDialog(page, { key, site, devices }) {
  const { connection } = page;
  const url = `${site ?? location.origin}${connection.pageUrl({ kind: "me" })}#link=${key}`;
  const advice = tr("Open this on your other device. Whoever has it can play as you, so show it to nobody else.");
  // A device that has lost its cookie, or never had one, is not counted, so signing out is always on offer.
  const signOut =
    devices > 1
      ? trn("Sign my other device out", "Sign my {count} other devices out", devices - 1)
      : tr("Sign any other device out");
  return panelDialog(
    "link",
    tr("Your personal link"),
    page.close,
    invitationPanel(connection, url, advice),
    !site && invitationPanel(connection, null, ""),
    button(tr("Replace the link"), () => showLink(page, { replace: true }, tr("The old link no longer works."))),
    button(signOut, () => page.open({ draw: () => signOthersOutDialog(page) })),
  );
}
