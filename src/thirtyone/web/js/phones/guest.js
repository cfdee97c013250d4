/** A guest's way to the Python on the host's phone. It looks for the host for as long as it has no connection. */
/** @import { Room } from "../types.js" */
/** @import { Publish } from "./relays.js" */
/** @import { FromGuest, FromHost, Greeting, Here } from "./types.js" */
import { randomToken, savedRoom, saveRoom } from "../shared/storage.js";
import { Requests } from "../site/requests.js";
import { tr } from "../words.js";
import { blockedAdvice, noRelayText } from "./advice.js";
import { isHost } from "./keys.js";
import { PEER_PROTOCOL, Peer } from "./peer.js";
import { relays } from "./relays.js";

const [TICK_MS, PATIENCE_MS, NO_RELAY_MS, FAILURE_LASTS_MS, RELOAD_AFTER_MS] = [500, 5000, 10_000, 20_000, 10_000];

export class RemoteProgram extends Requests {
  /** @param {Room} room Its id is the link's key. */
  constructor(room) {
    super();
    this.room = room;
    /** Set once the host has proved itself. @type {Peer<FromHost, FromGuest> | null} */
    this.host = null;
    /** @type {Greeting["links"]} */
    this.links = { [room.kind]: room.id };
    this.hasConnected = false;
    /** Why the last attempt failed, which holds for a while. */
    this.failure = { text: () => "", until: 0 };
    this.onConnected = () => {};
    /** Called again and again while there is no connection. @type {(why: string) => void} */
    this.onWaiting = () => {};
  }

  get connected() {
    return this.host !== null;
  }

  /** @param {FromGuest} message */
  post(message) {
    this.host?.send(message);
  }

  async search() {
    /** @type {Peer<FromHost, FromGuest> | undefined} */
    let peer;
    let [attempt, reachable] = ["", performance.now()];
    /** @param {Publish} publish */
    const knock = (publish) => peer?.answered || publish("knock", { attempt, protocol: PEER_PROTOCOL });
    const started = performance.now();
    const ticker = setInterval(() => {
      if (relays.reachable) reachable = performance.now();
      const why = this.whyWaiting(performance.now() - started, performance.now() - reachable);
      if (why) this.onWaiting(why);
    }, TICK_MS);
    const { publish, leave } = await relays.follow(this.room.id, {
      ready: knock,
      heard: (topic, message) => {
        if (topic === "here") knock(publish);
        else if (topic === "version") this.meetOtherVersion(/** @type {Here} */ (message));
        else peer?.signal(topic, message);
      },
    });
    while (!this.host) {
      attempt = randomToken();
      await new Promise((settled) => {
        peer = this.attempt(attempt, publish, settled);
        if (relays.reachable) knock(publish);
      });
    }
    clearInterval(ticker);
    leave();
  }

  /** @param {string} name @param {Publish} publish @param {(_?: unknown) => void} settled */
  attempt(name, publish, settled) {
    let sdp = "";
    /** @type {Peer<FromHost, FromGuest>} */
    const peer = new Peer("guest", this.room.id, name, publish, {
      connected: (connection) => (sdp = connection.remoteDescription?.sdp ?? ""),
      received: async (message) => {
        if (peer === this.host) {
          if (message.type === "answer")
            this.answer(message.number, message.kind, new TextEncoder().encode(message.text));
        } else if (message.type !== "greeting" || !(await isHost(this.room.id, message.proof, sdp))) peer.close();
        else if (!peer.closed) {
          this.host = peer;
          settled();
          this.welcome(message);
        }
      },
      closed: (blocked) => {
        if (blocked) this.noteFailure(() => `${tr("This phone cannot reach the host's.")} ${blockedAdvice()}`);
        if (peer === this.host) this.lose();
        else settled();
      },
    });
    return peer;
  }

  /** @param {Greeting} greeting */
  welcome({ name, links }) {
    saveRoom(this.room, { hostName: name, deleted: false });
    [this.links, this.hasConnected, this.failure.until] = [links, true, 0];
    this.onConnected();
  }

  lose() {
    this.host = null;
    this.loseAll();
    this.onWaiting(this.whyWaiting(0, 0));
    this.search();
  }

  /** @param {Here} host */
  meetOtherVersion({ protocol }) {
    if (protocol < PEER_PROTOCOL) {
      this.noteFailure(() =>
        tr("The host has an older version. Ask them to go to the start screen, which updates it."),
      );
    } else if (performance.now() > RELOAD_AFTER_MS) location.reload();
    else this.noteFailure(() => tr("Fetching the new version…"));
  }

  /** @param {() => string} text */
  noteFailure(text) {
    this.failure = { text, until: performance.now() + FAILURE_LASTS_MS };
  }

  /** Returns "" while it is too early to say. @param {number} searched @param {number} withoutRelays */
  whyWaiting(searched, withoutRelays) {
    if (!navigator.onLine) return tr("Offline. Reconnecting…");
    if (withoutRelays > NO_RELAY_MS) return noRelayText();
    if (performance.now() < this.failure.until) return this.failure.text();
    if (!this.hasConnected && searched < PATIENCE_MS) return "";
    const name = savedRoom(this.room).hostName;
    return name
      ? tr("Waiting for {name}. This page has to be open on their device too.", { name })
      : tr("Waiting for whoever sent the link. This page has to be open on their device too.");
  }
}
