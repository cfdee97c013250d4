/** Where screens get the controls for notifications. Their code is fetched when it is needed, and the site has none. */
/** @import { Child } from "../types.js" */
import { preferences } from "./storage.js";

/** @typedef {{ offer(): Child, field(): Child, followTurn(myTurn: boolean): void, refresh(): void }} Device */

/** @type {(() => Promise<Device>) | null} */
let load = null;
/** @type {Device | null} */
let loaded = null;

/** The device draws the screen again once it knows its state. */
function device() {
  load?.().then(
    (made) => {
      loaded = made;
    },
    () => {},
  );
  load = null;
  return loaded;
}

/** @param {() => Promise<Device>} loader */
export function enableNotifications(loader) {
  load = loader;
  if (preferences().notify === "on") device();
}

export const notificationOffer = () => !preferences().notify && device()?.offer();

export const notificationSwitch = () => device()?.field();

export const refreshNotifications = () => loaded?.refresh();

/** @param {boolean} myTurn */
export const followTurn = (myTurn) => loaded?.followTurn(myTurn);
