/** A link to pass on: as a QR code, to copy, or to share. */
import { h } from "../shared/dom.js";
import { request } from "../shared/http.js";
import { toast } from "../shared/notices.js";
import { redraw } from "../shared/page.js";
import { button } from "../shared/widgets.js";

/** @type {Map<string, string>} */
const codes = new Map();

/** @param {string} link */
function qrCode(link) {
  if (!codes.has(link)) {
    codes.set(link, "");
    request("/api/qr", { link })
      .then(async (response) => {
        codes.set(link, `data:image/svg+xml,${encodeURIComponent(await response.text())}`);
        redraw();
      })
      .catch(() => codes.delete(link));
  }
  return h(".qr", null, codes.get(link) && h("img", { src: codes.get(link), alt: "QR code of the link" }));
}

/** Plain HTTP has no clipboard API, but copying a selection works everywhere. @param {Event} event */
function copy(event) {
  const input = /** @type {Element} */ (event.target).closest(".invitation")?.querySelector("input");
  input?.focus();
  input?.setSelectionRange(0, input.value.length);
  toast(document.execCommand("copy") ? "Link copied" : "The link is selected: copy it from there");
}

/** @param {string | null} link @param {string} advice */
export function invitation(link, advice) {
  if (!link) {
    const how = h("code", null, "thirtyone serve --lan");
    const problem = "Only this computer can open this page. To let phones in, stop the program and run ";
    return h("p.note", null, problem, how, ". Nothing will be lost.");
  }
  const share = "share" in navigator && button("Share", () => navigator.share({ url: link }).catch(() => {}));
  return h(
    ".invitation",
    null,
    qrCode(link),
    h("p", null, advice),
    h("input", { type: "text", readonly: true, value: link, "aria-label": "Link" }),
    h(".buttons", null, h("button.button", { type: "button", onclick: copy }, "Copy link"), share),
  );
}
