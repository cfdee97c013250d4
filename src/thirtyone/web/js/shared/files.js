/** Saves the files behind download links, where the browser cannot be left to do it. */
/** @import { Connection } from "../connection/types.js" */
import { tr } from "../words.js";
import { h } from "./dom.js";
import { toast, toastError } from "./notices.js";

/** A browser may read a download's data well after the tap. */
const DOWNLOAD_LASTS_MS = 60_000;

/** In an iOS home-screen app a download may save nothing, or open a preview with no way back. */
const mustShare = () => "standalone" in navigator && navigator.standalone && "canShare" in navigator;

/** @param {File} file */
async function save(file) {
  if (mustShare() && navigator.canShare({ files: [file] })) return navigator.share({ files: [file] });
  const href = URL.createObjectURL(file);
  h("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LASTS_MS);
}

/** @param {Connection} connection */
export function handleDownloads(connection) {
  /** Sharing is allowed only just after a tap, so a file that took too long waits for the next. */
  let late = /** @type {{ link: Element, file: File } | null} */ (null);
  addEventListener("click", async (event) => {
    const link = event.target instanceof Element && event.target.closest("a[download]");
    let file = late?.link === link && late?.file;
    late = null;
    if (!(link instanceof HTMLAnchorElement && (connection.phones || mustShare()))) return;
    event.preventDefault();
    try {
      file ||= await connection.file(link.href);
      await save(file);
    } catch (error) {
      const name = error instanceof DOMException && error.name;
      if (file && name === "NotAllowedError") {
        late = { link, file };
        toast(tr("The file is ready. Tap again to save it."));
      } else if (name !== "AbortError") toastError(error);
    }
  });
}
