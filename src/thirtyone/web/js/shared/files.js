/** Saves the files behind download links. Left to itself, a browser would not say why one failed. */
/** @import { Connection } from "../connection/types.js" */
import { tr } from "../words.js";
import { h } from "./dom.js";
import { clearToast, toast, toastError } from "./notices.js";

/** A browser may read a download's data well after the tap. */
const DOWNLOAD_LASTS_MS = 60_000;
const SLOW_MS = 1000;

/** In an iOS home-screen app a download may save nothing, or open a preview with no way back. */
const mustShare = () => "standalone" in navigator && navigator.standalone && "canShare" in navigator;

/** @param {File} file */
async function save(file) {
  if (mustShare() && navigator.canShare({ files: [file] })) return navigator.share({ files: [file] });
  const href = URL.createObjectURL(file);
  h("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LASTS_MS);
}

/** @param {Connection} connection @param {string} url */
async function fetchFile(connection, url) {
  let noted = false;
  const timer = setTimeout(() => {
    noted = true;
    toast(tr("One moment…"), "", DOWNLOAD_LASTS_MS);
  }, SLOW_MS);
  try {
    return await connection.file(url);
  } finally {
    clearTimeout(timer);
    if (noted) clearToast();
  }
}

/** @param {Connection} connection */
export function handleDownloads(connection) {
  /** Sharing is allowed only just after a tap, so a file that took too long waits for the next. */
  let late = /** @type {{ link: Element, file: File } | null} */ (null);
  /** The links whose files are on their way, so that a second tap saves no second copy. @type {Set<string>} */
  const busy = new Set();
  addEventListener("click", async (event) => {
    const link = event.target instanceof Element && event.target.closest("a[download]");
    let file = late?.link === link && late?.file;
    late = null;
    if (!(link instanceof HTMLAnchorElement)) return;
    event.preventDefault();
    const { href } = link;
    if (busy.has(href)) return;
    busy.add(href);
    try {
      file ||= await fetchFile(connection, href);
      await save(file);
    } catch (error) {
      const name = error instanceof DOMException && error.name;
      if (file && name === "NotAllowedError") {
        late = { link, file };
        toast(tr("The file is ready. Tap again to save it."));
      } else if (name !== "AbortError") toastError(error);
    } finally {
      busy.delete(href);
    }
  });
}
