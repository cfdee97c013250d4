/** Shows a link to pass on: as a QR code, to copy, or to share. */
/** @import { Connection } from "../connection/types.js" */
import { h } from "../shared/dom.js";
import { toast } from "../shared/notices.js";
import { redraw } from "../shared/screen.js";
import { button } from "../shared/widgets.js";
import { tr } from "../words.js";

/** Holds each link's QR code as a data URL, which is empty while it is being fetched. @type {Map<string, string>} */
const qrImages = new Map();

/** @param {Connection} connection @param {string} link */
function qrCode(connection, link) {
  if (!qrImages.has(link)) {
    qrImages.set(link, "");
    connection
      .qrCode(link)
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

/** @param {Connection} connection @param {string | null} link @param {string} advice */
export function invitationPanel(connection, link, advice) {
  if (!link) {
    const command = h("code", null, "thirtyone serve --lan");
    const text = tr(
      "Only this computer can open this page. To let phones in, stop the program and run {command}. Nothing will be lost.",
      { command },
    );
    return h("p.note", null, text);
  }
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
