/** Shows a link to pass on: as a QR code, to copy, or to share. */
/** @import { Connection } from "../connection/types.js" */
/** @import { Room } from "../types.js" */
import { h } from "../shared/dom.js";
import { toast, toastError } from "../shared/notices.js";
import { reader } from "../shared/reader.js";
import { redraw } from "../shared/screen.js";
import { preferences, setPreferences } from "../shared/storage.js";
import { button } from "../shared/widgets.js";
import { tr } from "../words.js";

/** Each link's QR code as a data URL, which is empty while it is being fetched. @type {Map<string, string>} */
const qrImages = new Map();

/** @param {Connection} connection @param {string} link */
export function qrCode(connection, link) {
  if (!qrImages.has(link)) {
    qrImages.set(link, "");
    connection
      .call({ type: "qr_code", link }, reader())
      .then((svg) => {
        qrImages.set(link, `data:image/svg+xml,${encodeURIComponent(svg)}`);
        redraw();
      })
      .catch(() => qrImages.delete(link));
  }
  return h(".qr", null, qrImages.get(link) && h("img", { src: qrImages.get(link), alt: tr("QR code of the link") }));
}

/** Copies the link by selecting it, because browsers withhold the clipboard API on plain HTTP. @param {Event} event */
function copyLink(event) {
  const input = /** @type {Element} */ (event.target).closest(".invitation")?.querySelector("input");
  input?.focus();
  input?.setSelectionRange(0, input.value.length);
  toast(document.execCommand("copy") ? tr("Link copied.") : tr("The link is selected: copy it from there."));
}

export function serverAdvice() {
  const command = h("code", null, "make play ARGS=--share");
  const text = tr(
    "A server is a computer with Python 3.11 or later. Download this game's source to it, and run {command} there. That prints a link for everyone.",
    { command },
  );
  return h("p.note", null, text);
}

function withoutLink() {
  const text = tr(
    "Only this computer can open this page. Stop the program and run {near} for phones on your Wi-Fi, or {far} for people anywhere. Nothing will be lost.",
    { near: h("code", null, "thirtyone serve --lan"), far: h("code", null, "thirtyone serve --share") },
  );
  const withMake = tr("With make, that is {command}.", { command: h("code", null, "make play ARGS=--lan") });
  return h("p.note", null, text, " ", withMake);
}

/** @param {string} link */
const isAtHome = (link) => /^http:\/\/((10|192\.168|172\.(1[6-9]|2\d|3[01]))\.[\d.]+|[\w.-]+\.local)[:/]/.test(link);

/** Returns whether a link works for people anywhere. @param {string} link */
export const reachesAnyone = (link) => !isAtHome(link) && !/^https?:\/\/(localhost|127\.[\d.]+|\[::1\])[:/]/.test(link);

/** Passes text to the share sheet or, without one, copies it. @param {string} text */
export function shareText(text) {
  if ("share" in navigator) return void navigator.share({ text }).catch(() => {});
  const [focused, field] = [document.activeElement, h("textarea.visually-hidden", null, text)];
  /** @type {HTMLTextAreaElement} */ (document.body.appendChild(field)).select();
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  toast(copied ? tr("Copied. Paste it into a message.") : text);
}

/**
 * Returns a warning if a link has a home network's address, which reaches only those nearby.
 * @param {string | null} link
 */
export function onlyNearby(link) {
  const text = tr("This link works on the same Wi-Fi. For people far away, start the server with {far}.", {
    far: h("code", null, "--share"),
  });
  return isAtHome(link ?? "") && h("p.note.reach", null, text);
}

/** @param {Connection} connection @param {string | null} link @param {string} advice */
export function invitationPanel(connection, link, advice) {
  if (!link) return withoutLink();
  // Translators: This is a verb: it passes the link to another app.
  const share = "share" in navigator && button(tr("Share"), () => navigator.share({ url: link }).catch(() => {}));
  return h(
    ".invitation",
    null,
    qrCode(connection, link),
    h("p", null, advice),
    h("input", { type: "text", readonly: true, value: link, "aria-label": tr("Link") }),
    h(".buttons", null, h("button.button", { type: "button", onclick: copyLink }, tr("Copy link")), share),
  );
}

export const relaysSentence = () =>
  tr("Public relays will introduce the phones, and they and the other players will see this device's network address.");

export const needsHttps = () => tr("Phones can play together only if the site's address starts with https.");

/** Returns whether this device makes a room's links without asking first. @param {Connection} connection */
export const sharesAtOnce = ({ phones }) => Boolean(phones?.hosting) && isSecureContext && preferences().relaysAgreed;

/** @param {Connection} connection @param {Room} room @param {string | null} served @param {string} [grant] */
export function linkToRoom(connection, room, served, grant) {
  const link = connection.phones ? connection.phones.linkTo(room) : served;
  return link && grant ? `${link}${link.includes("#") ? "&" : "#"}${grant}` : link;
}

/**
 * Draws the link to a room. A phone that has yet to share the room first says what that involves.
 * @param {Connection} connection
 * @param {[Room, ...Room[]]} links The one to show, and then the room's others.
 * @param {string | null} served The link, if a server has the room.
 * @param {string} advice
 * @param {string} [grant] It goes into the fragment, as in "claim=…".
 */
export function roomInvitation(connection, links, served, advice, grant) {
  const hosting = connection.phones?.hosting;
  const link = linkToRoom(connection, links[0], served, grant);
  if (hosting && !link) {
    if (!isSecureContext) return h("p.note", null, needsHttps());
    const share = () => {
      setPreferences({ relaysAgreed: true });
      hosting.share(links).then(() => {
        // A dialog has an entry of its own in the history, which has to keep its page's address.
        if (!history.state?.dialog)
          history.replaceState(history.state, "", connection.pageUrl(connection.currentAddress()));
        redraw();
      }, toastError);
    };
    return h(".stack", null, h("p", null, relaysSentence()), button(tr("Make a link"), share));
  }
  return [
    hosting?.trouble() && h("p.warning", { role: "alert" }, hosting.trouble()),
    invitationPanel(connection, link, advice),
    hosting && h("p.note.reach", null, keepOpenText()),
  ];
}

export const keepOpenText = () => tr("Keep this page open: the others play through this device.");
