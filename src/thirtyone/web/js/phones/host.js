/** Serves this device's shared rooms to other phones, by passing their requests to Python. */
/** @import { Program } from "../site/program.js" */
/** @import { Room } from "../types.js" */
/** @import { Publish } from "./relays.js" */
/** @import { FromGuest, FromHost, HostedLink, Knock } from "./types.js" */
import { keepOpenText } from "../screens/invitation.js";
import { showOffline, toast } from "../shared/notices.js";
import { onPageEnd } from "../shared/page-life.js";
import { redraw } from "../shared/screen.js";
import { preferences, saveRoom, setPreferences } from "../shared/storage.js";
import { tr } from "../words.js";
import { blockedAdvice, noRelayText } from "./advice.js";
import { newKey, prove } from "./keys.js";
import { PEER_PROTOCOL, Peer } from "./peer.js";
import { relays } from "./relays.js";

/** This is under a link's limit in Python, so that guests cannot crowd out the host's own page. */
const MOST_GUESTS = 50;
const ONLY_READ = ["scoreboard", "projector"];
const MOST_REQUESTS = 10;
/** A guest whose phone locks must get back in while the host is on another page. */
const KEEP_SERVING_MS = 20 * 60_000;
const [NO_RELAY_MS, REPEAT_ADVICE_MS, TICK_MS] = [10_000, 120_000, 1000];

/** @param {Room} one @param {Room} other */
const isSame = (one, other) => one.kind === other.kind && one.id === other.id;

/** A score sheet's links, or a tournament's and its tables', are served together. @param {Room} room */
const hostedWith = (room) => preferences().hosted.find((links) => links.some((link) => isSame(link, room))) ?? [];

/** One guest's requests, whose numbers are the guest's own. */
class Visitor {
  /** @param {Program} program @param {HostedLink} link @param {Peer<FromGuest, FromHost>} peer */
  constructor(program, link, peer) {
    this.program = program;
    this.link = link;
    this.peer = peer;
    /** Python's number for each. @type {Map<number, number>} */
    this.requests = new Map();
    this.channel = 0;
  }

  /** @param {RTCPeerConnection} connection */
  async greet(connection) {
    const proof = await prove(this.link.pair, connection.localDescription?.sdp ?? "");
    const given = hostedWith(this.link).filter(({ key, kind }) => key === this.link.key || ONLY_READ.includes(kind));
    const links = Object.fromEntries(given.map(({ kind, key }) => [kind, key]));
    this.peer.send({ type: "greeting", proof, name: preferences().name.trim(), links });
  }

  /** @param {FromGuest} message */
  receive(message) {
    const own = this.requests.get(message.number);
    if (message.type === "ask") this.ask(message);
    else if (own && message.type === "send") this.program.send(own, message.message ?? null);
    else this.cancel(message.number);
  }

  /** @param {Extract<FromGuest, { type: "ask" }>} message */
  ask({ number, request, reader }) {
    this.cancel(number);
    if ("type" in request && request.type === "channel") {
      this.cancel(this.channel);
      this.channel = number;
    }
    if (this.requests.size >= MOST_REQUESTS) return this.peer.close();
    const lang = /^[\w-]{1,35}$/.exec(reader.lang)?.[0] ?? "en";
    const suits = reader.suits === "german" ? "german" : "french";
    const own = this.program.askForGuest(this.link, request, { lang, suits }, (kind, data) => {
      if (kind === "end" || kind === "refused") this.requests.delete(number);
      // A CSV file needs its byte order mark.
      this.peer.send({
        type: "answer",
        number,
        kind,
        text: new TextDecoder("utf-8", { ignoreBOM: true }).decode(data),
      });
    });
    this.requests.set(number, own);
  }

  /** @param {number} number */
  cancel(number) {
    this.program.cancel(this.requests.get(number) ?? 0);
    this.requests.delete(number);
  }

  leave() {
    for (const number of this.requests.keys()) this.cancel(number);
  }
}

/** Answers the knocks for one link. */
class LinkServer {
  /** @param {Host} host @param {HostedLink} link */
  constructor(host, link) {
    this.host = host;
    this.link = link;
    /** By attempt, the earliest first. @type {Map<string, Peer<FromGuest, FromHost>>} */
    this.peers = new Map();
    this.announced = false;
    /** When a guest was last connected. */
    this.lastVisited = -Infinity;
    this.following = relays.follow(link.key, {
      heard: (topic, message) => {
        if (topic === "knock") this.answer(/** @type {Knock} */ (message));
        else if (topic === "here")
          host.advise(tr("Another device also has this game open as its host. Close one, or moves will be lost."));
        else for (const peer of this.peers.values()) peer.signal(topic, message);
      },
      ready: (publish, isNew) => {
        if (isNew || !this.announced) publish("here", { protocol: PEER_PROTOCOL });
        this.announced = true;
      },
    });
  }

  /** Returns how long ago a guest was last connected. */
  unvisitedFor() {
    const now = performance.now();
    if ([...this.peers.values()].some((peer) => peer.other)) this.lastVisited = now;
    return now - this.lastVisited;
  }

  /** @param {Knock} knock */
  async answer({ attempt, protocol }) {
    const { publish } = await this.following;
    if (protocol !== PEER_PROTOCOL) {
      if (protocol > PEER_PROTOCOL) this.host.meetNewerVersion();
      return publish("version", { protocol: PEER_PROTOCOL });
    }
    if (!/^\w{32}$/.test(attempt) || this.peers.has(attempt)) return;
    if (this.peers.size >= MOST_GUESTS) [...this.peers.values()].find((peer) => !peer.other)?.close();
    if (this.peers.size < MOST_GUESTS) this.connect(attempt, publish);
  }

  /** @param {string} attempt @param {Publish} publish */
  connect(attempt, publish) {
    /** @type {Peer<FromGuest, FromHost>} */
    const peer = new Peer("host", this.link.key, attempt, publish, {
      connected: (connection) => visitor.greet(connection),
      received: (message) => visitor.receive(message),
      closed: (blocked) => {
        visitor.leave();
        this.peers.delete(attempt);
        if (blocked)
          this.host.advise(`${tr("A phone has tried to join, but cannot reach this one.")} ${blockedAdvice()}`);
        // It may be this device whose network has changed.
        if (peer.other) relays.check();
      },
    });
    const visitor = new Visitor(this.host.program, this.link, peer);
    this.peers.set(attempt, peer);
  }

  async stop() {
    (await this.following).leave();
    for (const peer of this.peers.values()) peer.close();
  }
}

/** Serves a room from when its page is opened, until that page is left and its guests have been gone a while. */
export class Host {
  /** @param {Program} program @param {() => void} lookForUpdate */
  constructor(program, lookForUpdate) {
    this.program = program;
    this.lookForUpdate = lookForUpdate;
    /** By key. @type {Map<string, LinkServer>} */
    this.servers = new Map();
    /** The room whose page is open. @type {Room | null} */
    this.shown = null;
    this.sharing = Promise.resolve();
    this.ticker = 0;
    this.lastReachable = 0;
    this.advised = -Infinity;
    this.cutOff = false;
  }

  /** @param {Room} room */
  keyOf(room) {
    return hostedWith(room).find((link) => isSame(link, room))?.key;
  }

  /** @param {Room} room */
  visit(room) {
    this.shown = room;
    onPageEnd(() => (this.shown = null));
    if (this.serve(room)) toast(keepOpenText());
  }

  /** Creates a key for each link that has none. @param {[Room, ...Room[]]} rooms */
  share(rooms) {
    this.sharing = this.sharing.then(async () => {
      const links = rooms.map(hostedWith).find((each) => each.length) ?? [];
      for (const { kind, id } of rooms) {
        if (!links.some((link) => isSame(link, { kind, id }))) links.push({ kind, id, ...(await newKey()) });
      }
      this.store(rooms, links);
      this.serve(rooms[0]);
    });
    return this.sharing;
  }

  /** @param {Room} room It no longer exists. A tournament outlasts one of its sheets. */
  forget(room) {
    const key = this.keyOf(room);
    if (!key) return;
    const others = hostedWith(room).filter((link) => !isSame(link, room));
    saveRoom({ ...room, id: key }, { deleted: true });
    this.store([room], others.some(({ kind }) => kind === "evening") ? others : []);
  }

  /** Stores links in the place of those that were served with any of these rooms. @param {Room[]} rooms @param {HostedLink[]} links */
  store(rooms, links) {
    const kept = preferences().hosted.filter((each) => !each.some((link) => rooms.some((room) => isSame(link, room))));
    setPreferences({ hosted: links.length ? [...kept, links] : kept });
  }

  trouble() {
    return this.cutOff ? noRelayText() : "";
  }

  /** Returns whether the room is shared. @param {Room} room */
  serve(room) {
    const links = hostedWith(room);
    if (links.length && !this.servers.size) {
      [this.ticker, this.lastReachable] = [setInterval(() => this.tick(), TICK_MS), performance.now()];
    }
    for (const link of links) if (!this.servers.has(link.key)) this.servers.set(link.key, new LinkServer(this, link));
    return links.length > 0;
  }

  tick() {
    const wanted = this.shown ? hostedWith(this.shown).map(({ key }) => key) : [];
    let missed = false;
    for (const [key, server] of this.servers) {
      const unvisited = server.unvisitedFor();
      const inUse = unvisited < KEEP_SERVING_MS && this.keyOf(server.link) === key;
      missed ||= inUse && unvisited > 0;
      if (!this.program.stop && (wanted.includes(key) || inUse)) continue;
      server.stop();
      this.servers.delete(key);
    }
    if (!this.servers.size) clearInterval(this.ticker);
    if (relays.reachable || !this.servers.size) this.lastReachable = performance.now();
    const wasCutOff = this.cutOff;
    this.cutOff = performance.now() > this.lastReachable + NO_RELAY_MS;
    if (this.cutOff !== wasCutOff) redraw();
    // Otherwise the host would take the guests for gone.
    if (this.cutOff || wasCutOff)
      showOffline(this.cutOff && missed, tr("This device is offline, so the others cannot reach it."));
  }

  meetNewerVersion() {
    this.lookForUpdate();
    this.advise(tr("A guest has a newer version. Go to the start screen, which updates this one, and come back."));
  }

  /** @param {string} text */
  advise(text) {
    if (performance.now() < this.advised + REPEAT_ADVICE_MS) return;
    this.advised = performance.now();
    toast(text);
  }
}
