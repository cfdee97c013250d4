/** Stores the database's blocks in IndexedDB. The tab that opened it last owns it, and no other can write. */

const NAME = "thirtyone";
const STORES = ["blocks", "owner"];

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Gives the name of the error that undid a transaction, or "" once it is on the disk. @param {IDBTransaction} transaction */
const outcome = (transaction) =>
  new Promise((resolve) => {
    transaction.oncomplete = () => resolve("");
    transaction.onabort = () => resolve(transaction.error?.name ?? "AbortError");
  });

/**
 * Takes the database over from any other tab, and gives its bytes and the function that changes them.
 * @param {() => void} lost It is called when another tab takes it over in turn.
 */
export async function openDisk(lost) {
  const opening = indexedDB.open(NAME, 1);
  opening.onupgradeneeded = () => STORES.map((store) => opening.result.createObjectStore(store));
  const database = await result(opening);
  const me = crypto.getRandomValues(new Uint32Array(4)).join();

  // Reading and claiming are one transaction, so that no other tab's write can come between them.
  const claim = database.transaction(STORES, "readwrite");
  claim.objectStore("owner").put(me, "tab");
  const reading = claim.objectStore("blocks").getAll();
  const failure = await outcome(claim);
  // On a full disk the games can still be read and saved to a file, and each write says what is wrong.
  const full = failure === "QuotaExceededError";
  if (failure && !full) throw new Error(failure);
  const blocks = full ? await result(database.transaction("blocks").objectStore("blocks").getAll()) : reading.result;
  const image = new Uint8Array(await new Blob(blocks).arrayBuffer());

  /** @param {IDBTransaction} transaction */
  const isMine = async (transaction) => (await result(transaction.objectStore("owner").get("tab"))) === me;
  const tabs = new BroadcastChannel(NAME);
  tabs.onmessage = async () => (await isMine(database.transaction("owner"))) || lost();
  tabs.postMessage("claimed");

  /**
   * Stores all of the blocks or none, and drops those from `count` on. It gives the cause of a failure, or "".
   * @param {[number, Uint8Array][]} changed @param {number} count
   */
  async function write(changed, count) {
    if (full) return "full";
    const transaction = database.transaction(STORES, "readwrite", { durability: "strict" });
    const done = outcome(transaction);
    if (!(await isMine(transaction))) {
      lost();
      return "elsewhere";
    }
    const store = transaction.objectStore("blocks");
    try {
      for (const [number, block] of changed) store.put(block, number);
      store.delete(IDBKeyRange.lowerBound(count));
    } catch (error) {
      transaction.abort();
      throw error;
    }
    const failure = await done;
    return failure === "QuotaExceededError" ? "full" : failure;
  }
  /** @type {typeof write} */
  const writeOrSayWhy = (changed, count) =>
    write(changed, count).catch((error) => (error?.name === "QuotaExceededError" ? "full" : "refused"));
  return { image, write: writeOrSayWhy };
}
