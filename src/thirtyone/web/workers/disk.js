/** The database's blocks in IndexedDB. The tab that opened it last owns it, and no other can write. */
/** @import { Stop } from "./messages.js" */

const NAME = "thirtyone";
const STORES = ["blocks", "owner"];

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {unknown} error */
const isFull = (error) => error instanceof DOMException && error.name === "QuotaExceededError";

function connect() {
  const opening = indexedDB.open(NAME, 1);
  opening.onupgradeneeded = () => STORES.map((store) => opening.result.createObjectStore(store));
  return result(opening);
}

/** @type {IDBDatabase} */
let database;

/**
 * Runs `work` in one transaction, and resolves once that is on the disk.
 * @template T @param {(blocks: IDBObjectStore, owner: IDBObjectStore) => Promise<T>} work @returns {Promise<T>}
 */
async function transact(work, mayRetry = true) {
  try {
    const transaction = database.transaction(STORES, "readwrite", { durability: "strict" });
    return await new Promise((resolve, reject) => {
      const working = work(transaction.objectStore("blocks"), transaction.objectStore("owner"));
      transaction.oncomplete = () => resolve(working);
      transaction.onabort = () => reject(transaction.error);
      working
        .catch((error) => {
          reject(error);
          transaction.abort();
        })
        // A failed request has aborted it already.
        .catch(() => {});
    });
  } catch (error) {
    if (isFull(error) || !mayRetry) throw error;
    // iOS drops the connection of an app in the background (WebKit bug 277615).
    database.close();
    database = await connect();
    return transact(work, false);
  }
}

/**
 * Takes the database over from any other tab, and returns its bytes and the function that changes them.
 * @param {(why: Stop) => void} stop Called when this tab can no longer write.
 */
export async function openDisk(stop) {
  database = await connect();
  const me = crypto.getRandomValues(new Uint32Array(4)).join();
  let writes = 0;

  // Reading and claiming are one transaction, so that no other tab's write can come between them.
  let [blocks, inherited] = await transact(async (blocks, owner) => {
    owner.put(me, "tab");
    return Promise.all([result(blocks.getAll()), me]);
  }).catch((error) => {
    if (!isFull(error)) throw error;
    // On a full disk the first write makes the claim, provided that the owner's mark is still the one read here.
    const reading = database.transaction(STORES);
    return Promise.all([
      result(reading.objectStore("blocks").getAll()),
      result(reading.objectStore("owner").get("tab")),
    ]);
  });
  const image = new Uint8Array(await new Blob(blocks).arrayBuffer());

  /** @param {IDBObjectStore} owner */
  async function isMine(owner) {
    const mark = await result(owner.get("tab"));
    if (mark === inherited || mark?.startsWith(me)) return true;
    // With no mark at all, the browser has emptied the database.
    stop(mark ? "elsewhere" : "disconnected");
    return false;
  }
  const tabs = new BroadcastChannel(NAME);
  tabs.onmessage = () => transact((_, owner) => isMine(owner)).catch(() => {});
  tabs.postMessage("claimed");

  /**
   * Stores all of the blocks or none, and drops those from `count` on. Returns the cause of a failure, or "".
   * @param {[number, Uint8Array][]} changed @param {number} count
   */
  async function write(changed, count) {
    try {
      const failure = await transact(async (blocks, owner) => {
        if (!(await isMine(owner))) return "elsewhere";
        owner.put(`${me} ${++writes}`, "tab");
        for (const [number, block] of changed) blocks.put(block, number);
        blocks.delete(IDBKeyRange.lowerBound(count));
        return "";
      });
      inherited = me;
      return failure;
    } catch (error) {
      if (isFull(error)) return "full";
      stop("disconnected");
      return "disconnected";
    }
  }
  return { image, write };
}
