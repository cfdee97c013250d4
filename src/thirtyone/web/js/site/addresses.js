/** The site's URLs. A static host ignores the query, and is never sent the fragment, in which a link's key is. */
/** @import { Address, Room } from "../types.js" */
import { linkParameter } from "../shared/dom.js";
import { isOnAnotherPhone, KEY_LENGTH } from "../shared/my-rooms.js";
import { preferences } from "../shared/storage.js";

/** @type {Room["kind"][]} */
const ROOMS = ["table", "sheet", "scoreboard", "evening", "projector"];
/** No version's service worker answers for this page, so a guest always has the latest, and never starts Python. */
const GUESTS_PAGE = "join.html";

const onGuestsPage = /\/join(\.html)?$/.test(location.pathname);
const startPage = onGuestsPage ? new URL(".", location.href).pathname : location.pathname;

/** @returns {Address} */
export function ownAddress() {
  const query = new URLSearchParams(location.search);
  const kind = ROOMS.find((each) => query.get(each));
  if (kind) return { kind, id: query.get(kind) ?? "" };
  return { kind: query.has("me") ? "me" : query.has("newSheet") ? "newSheet" : "home" };
}

/** Returns the room of the link that a guest has opened, or null if its key is damaged. @returns {Room | null} */
export function guestsRoom() {
  const kind = ROOMS.find((each) => linkParameter(each));
  const id = kind && linkParameter(kind)?.toLowerCase().slice(0, KEY_LENGTH);
  return kind && id && /^[\da-f]+$/.test(id) && isOnAnotherPhone({ id }) ? { kind, id } : null;
}

/** @param {Room["kind"]} kind @param {string | undefined} key */
export const guestsLink = (kind, key) => (key ? new URL(`${GUESTS_PAGE}#${kind}=${key}`, location.href).href : null);

/** @param {Address} address */
export function pageUrl(address) {
  if (!("id" in address)) return startPage + (address.kind === "home" ? "" : `?${address.kind}`);
  const { kind, id } = address;
  if (isOnAnotherPhone(address)) return guestsLink(kind, id) ?? startPage;
  // A host may pass on what is in the address bar, so that is a guest's link too.
  const key = hostedLinks().find((link) => link.kind === kind && link.id === id)?.key;
  return `${startPage}?${kind}=${id}${key ? `#${kind}=${key}` : ""}`;
}

const hostedLinks = () => preferences().hosted.flat();

/** Returns this device's own room, if it is the one in a guest's link. @param {Room | null} room */
export const ownLink = (room) => hostedLinks().find(({ key }) => key === room?.id);
