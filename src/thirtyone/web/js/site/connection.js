/** The connection to Python in this browser. */
/** @import { Connection } from "../connection/types.js" */
/** @import { Host } from "../phones/host.js" */
/** @import { Program } from "./program.js" */
import { reader as currentReader } from "../shared/reader.js";
import { storedPreferences } from "../shared/storage.js";
import { tr } from "../words.js";
import { guestsLink, ownAddress, pageUrl } from "./addresses.js";
import { askForFile, askForJson, builtFile, fileUrl, ProgramChannel, programCalls, requestIn } from "./calls.js";
import { worksOffline } from "./versions.js";

/** The name of the cache, and the key in it, of the data that the last load replaced. */
const REPLACED = "/thirtyone-replaced";

/** Picks the day as `daily_view` does in Python. @param {string} preset @param {string} date */
async function dailyView(preset, date) {
  const { body } = await builtFile(`daily/${preset}.json.gzip`);
  const views = await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).json();
  return views[(Date.parse(date) / 86_400_000) % views.length];
}

const saveRequest = () => ({ type: "save_data", preferences: storedPreferences() });

/** Browsers have no `caches` on plain HTTP. */
const replacedData = async () => (await self.caches?.match(REPLACED, { cacheName: REPLACED }))?.blob();

/** @param {Blob} [file] Without one, whatever was kept is deleted. */
async function keepReplaced(file) {
  if (file) await (await self.caches?.open(REPLACED))?.put(REPLACED, new Response(file));
  else await self.caches?.delete(REPLACED);
}

/** Safari erases a site after a week without a visit, unless it was opened from the home screen. */
const mayBeErased = () => navigator.vendor.startsWith("Apple") && !matchMedia("(display-mode: standalone)").matches;

/**
 * @param {Program} program @param {Host} host @param {(url: string, replace: boolean) => void} go
 * @returns {Connection}
 */
export function siteConnection(program, host, go) {
  const calls = programCalls(program);
  return {
    ...calls,
    currentAddress: ownAddress,
    pageUrl,
    go: (address, replace = false) => go(pageUrl(address), replace),
    openChannel(room, listener, reader) {
      host.visit(room);
      /** @type {typeof listener.received} */
      const received = (frame) => {
        if (/** @type {{ code?: string }} */ (frame).code === "no_table") host.forget(room);
        listener.received(frame);
      };
      return new ProgramChannel(program, room, { ...listener, received }, reader);
    },
    async call(request, reader) {
      // Firefox asks the player about lasting storage, so that waits until there is something to keep.
      if (request.type.startsWith("new_")) navigator.storage?.persist?.().catch(() => {});
      if (request.type === "erase") await keepReplaced();
      return calls.call(request, reader);
    },
    // The preferences hold the links' private keys, so they are never put into a URL.
    file: (url) =>
      requestIn(url).type === "save_data" ? askForFile(program, saveRequest(), currentReader()) : calls.file(url),
    phones: { linkTo: (room) => guestsLink(room.kind, host.keyOf(room)), hosting: host },
    standalone: {
      starting: () => program.progress < 1,
      dailyView,
      mayBeErased,
      worksOffline,
      licences: async () => (await builtFile("licences.txt")).text(),
      saveUrl: () => fileUrl({ type: "save_data" }),
      compareData: (file, reader) => askForJson(program, { type: "compare_data" }, reader, file),
      replacedData,
      async loadData(file, reader, undoing) {
        const [earlier, current] = [
          await replacedData(),
          undoing ? undefined : await askForFile(program, saveRequest(), reader),
        ];
        if (current) {
          await keepReplaced(current).catch(() => {
            throw new Error(tr("There is no room to keep this device's data for an undo. Free some space."));
          });
        }
        try {
          const preferences = await askForJson(program, { type: "load_data" }, reader, file);
          if (undoing) await keepReplaced();
          return preferences;
        } catch (error) {
          if (current) await keepReplaced(earlier);
          throw error;
        }
      },
    },
  };
}
