/** Starts the page of a guest, whose room is on another phone. */
/** @import { Connection } from "../connection/types.js" */
/** @import { Room } from "../types.js" */
import { startApp } from "../app.js";
import { RemoteProgram } from "../phones/guest.js";
import { messagePage } from "../screens/brand.js";
import { needsHttps, relaysSentence } from "../screens/invitation.js";
import { offerPage } from "../screens/offer.js";
import { linkParameter } from "../shared/dom.js";
import { showScreen } from "../shared/screen.js";
import { preferences, savedRoom, setPreferences } from "../shared/storage.js";
import { tr } from "../words.js";
import { guestsLink, guestsRoom, ownLink, pageUrl } from "./addresses.js";
import { ProgramChannel, programCalls } from "./calls.js";
import { offerErasure } from "./erasure.js";

/** @param {RemoteProgram} program @returns {Connection} */
function guestConnection(program) {
  const { room } = program;
  let askedToLeave = false;
  /** @type {Connection} */
  const connection = {
    ...programCalls(program),
    currentAddress: () => room,
    // Frames name a scoreboard by its id on the host's device.
    pageUrl: (address) => pageUrl("id" in address ? { ...address, id: program.links[address.kind] ?? "" } : address),
    go(address, replace = false) {
      const go = () => location[replace ? "replace" : "assign"](pageUrl(address));
      // This is the last moment at which the host's phone is sure to be within reach.
      if (askedToLeave) offerErasure(connection, program, go);
      else go();
    },
    openChannel(_, listener, reader) {
      const channel = new ProgramChannel(program, room, listener, reader);
      program.onConnected = () => (channel.final ? location.reload() : channel.open());
      program.onWaiting = (why) => channel.final || listener.lost(why);
      program.search();
      return {
        send(message) {
          askedToLeave ||= /** @type {{ type: string }} */ (message).type === "leave";
          return channel.send(message);
        },
      };
    },
    standalone: null,
    phones: { linkTo: ({ kind }) => guestsLink(kind, program.links[kind]), hosting: null },
  };
  return connection;
}

/** @param {Room} room */
function invitedTo({ kind }) {
  if (kind === "table") return tr("You are invited to a game.");
  return linkParameter("key") ? tr("You are invited to keep a score.") : tr("You are invited to follow a score.");
}

/** @param {Room | null} room */
async function start(room) {
  const program = new RemoteProgram(room ?? { kind: "table", id: "" });
  const connection = guestConnection(program);
  const showPage = await startApp(connection);
  const agree = () => {
    setPreferences({ relaysAgreed: true });
    showPage();
  };
  const deleted = room && savedRoom(room).deleted;
  if (room && isSecureContext && preferences().relaysAgreed) {
    if (!deleted) return showPage();
    // The host may load a saved file that still has the room.
    program.onConnected = () => location.reload();
    program.search();
  }
  showScreen(() => {
    if (!room) return { screen: messagePage(connection, tr("the end of that link is damaged: copy all of it again")) };
    if (deleted) return { screen: messagePage(connection, tr("What this link led to has been deleted.")) };
    if (!isSecureContext) return { screen: messagePage(connection, needsHttps()) };
    const kept =
      room.kind === "table" &&
      tr("The host's device keeps your name and games. When you leave the table, you can erase your name there.");
    const decline = () => connection.go({ kind: "home" });
    return { screen: offerPage(invitedTo(room), [relaysSentence(), kept], tr("Connect"), agree, decline) };
  });
}

const room = guestsRoom();
// Hosts open their own links too, as when they find one in the family's chat next week.
const own = ownLink(room);
addEventListener("hashchange", () => location.reload());
if (own) location.replace(pageUrl(own) + location.hash.replace(/^#[^&]*/, ""));
else start(room);
