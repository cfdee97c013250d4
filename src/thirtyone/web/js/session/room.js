/** The base class of table, sheet and tournament sessions: the hello, links, retries and refusals. */
/** @import { Channel, ChannelListener, Connection } from "../connection/types.js" */
/** @import { FrameFromEvening, FrameFromSheet, FrameFromTable, Hello, Offer, ProtocolVersion, Redeem, RefusedFrame, SetLanguage } from "../protocol.js" */
/** @import { Listing } from "../shared/storage.js" */
/** @import { Reader, Room } from "../types.js" */
import { linkParameter } from "../shared/dom.js";
import { clearToast, forgetSpoken, showOffline, toast } from "../shared/notices.js";
import { listenOnPage } from "../shared/page-life.js";
import { reader } from "../shared/reader.js";
import { savedRoom, savedRooms, saveRoom, storageIsRefused } from "../shared/storage.js";
import { tr } from "../words.js";
import { RetryQueue } from "./retry-queue.js";

/** @type {ProtocolVersion} */
const PROTOCOL = 1;

/** These refusals can come without an id. The waiting message would meet them again each time that it was sent. */
const ENDS_RETRIES = ["bad_message", "too_large", "no_table"];

/**
 * @template Request, Frame
 * @template {Request & { id: string }} Change
 */
export class RoomSession {
  /** @param {Connection} connection @param {Room} room @param {(frame: Frame) => void} receive */
  constructor(connection, room, receive) {
    this.connection = connection;
    this.room = room;
    this.secret = /** @type {string} */ (history.state?.secret ?? savedRoom(room).secret);
    /** The key in the link that opened this page, until it is used or declined. */
    this.linkKey = linkParameter("claim") ?? linkParameter("key");
    /** What that link would give. @type {Offer | null} */
    this.offer = null;
    /** Why that link gave nothing, or "". A page shows it for as long as the device has no place in the room. */
    this.linkFailure = "";
    /** The player has tapped to use the link. */
    this.accepted = false;
    this.acceptAgain = false;
    /** The key with which another device can become a keeper too, once it has arrived. */
    this.key = "";
    this.wasLost = false;
    /** Why the room cannot be used at all, or "". */
    this.failure = "";
    /** The language and suits that the room was last told. @type {Reader | null} */
    this.toldReader = null;
    /** The last request, as JSON, until any frame arrives. */
    this.unanswered = "";
    /** @type {ChannelListener<Frame>} */
    const listener = {
      opened: () => this.greet(),
      received: (frame) => {
        showOffline(false);
        // Whatever was said of being offline no longer holds.
        if (this.wasLost) clearToast();
        [this.unanswered, this.wasLost] = ["", false];
        receive(frame);
        if (this.linkFailure && this.hasPlace) {
          toast(this.linkFailure);
          this.linkFailure = "";
        }
        if (this.acceptAgain && this.linkKey) this.channel.send({ type: "redeem", key: this.linkKey });
        this.acceptAgain = false;
      },
      lost: (why) => {
        showOffline(true, why);
        [this.unanswered, this.wasLost] = ["", true];
      },
    };
    /** @type {Channel<Hello | SetLanguage | Redeem | Request>} */
    this.channel = connection.openChannel(room, listener, reader());
    /** @type {RetryQueue<Change>} */
    this.queue = new RetryQueue(room, (/** @type {Change} */ change) => this.channel.send(change));
    // A link with a claim or a key differs from this page's only after the #, so the browser would not load it.
    listenOnPage("hashchange", () => location.reload());
    // Back can bring this page back as it was left, hand and all, after the browser has forgotten its player.
    const storedSecret = () => savedRooms().find((saved) => saved.room.id === room.id)?.secret;
    const secretAtStart = storedSecret();
    listenOnPage("pageshow", ({ persisted }) => {
      if (!persisted || storedSecret() === secretAtStart) return;
      document.body.style.visibility = "hidden";
      location.reload();
    });
  }

  /** Whether this device is a member of the table, or a keeper. @abstract */
  get hasPlace() {
    return false;
  }

  get sending() {
    return this.queue.pending !== null;
  }

  /** Other phones reach the room through this device. */
  get isHostedHere() {
    const { phones } = this.connection;
    return Boolean(phones?.hosting && phones.linkTo(this.room));
  }

  /** Sends the hello on a channel that has just opened, and resends what may have been lost. */
  greet() {
    const { linkKey: key, secret, accepted } = this;
    this.toldReader = reader();
    this.channel.send({ type: "hello", protocol: PROTOCOL, secret, ...this.toldReader });
    if (key !== null && !/^[\w-]{22,128}$/.test(key))
      this.dropLink(tr("the end of that link is damaged: copy all of it again"));
    else if (key && !accepted) this.channel.send({ type: "redeem", key, preview: true });
    // The tap may have been lost. The first frame shows whether it was.
    this.acceptAgain = accepted;
    this.queue.resend();
  }

  acceptOffer() {
    if (!this.linkKey || this.accepted) return;
    this.accepted = true;
    this.channel.send({ type: "redeem", key: this.linkKey });
  }

  /** Forgets the link, and takes its key out of the address bar, from which it could be copied. */
  dropLink(failure = "") {
    if (this.linkKey === null) return;
    [this.linkKey, this.offer, this.accepted, this.linkFailure] = [null, null, false, failure];
    history.replaceState(history.state, "", this.connection.pageUrl(this.room));
  }

  /** Asks the room to send everything again, if the language or the suits have changed since it was last told. */
  followReader() {
    const now = reader();
    if (!this.toldReader || (this.toldReader.lang === now.lang && this.toldReader.suits === now.suits)) return;
    this.toldReader = now;
    this.channel.send({ type: "language", ...now });
  }

  /** Sends a move or change until it is answered. Returns false while another waits. @param {Change} change */
  submit(change) {
    if (!this.sending) clearToast();
    return this.queue.add(change);
  }

  /**
   * Saves the room for the start screen and for the next visit.
   * @param {Listing | null} listing Null takes the room off the start screen.
   */
  remember(listing) {
    saveRoom(this.room, { listing, label: "", seen: Date.now(), secret: this.secret });
    // The tab's history outlives a reload.
    if (storageIsRefused() && !history.state?.secret) history.replaceState({ secret: this.secret }, "");
  }

  /** @param {string[]} news */
  tellNews(news) {
    if (news.length) toast(news.join(" "));
  }

  /**
   * Sends a request once, however often it is tapped on a slow link, or tells the player that it could not be sent.
   * @param {Exclude<Request, Change>} request
   */
  ask(request) {
    const text = JSON.stringify(request);
    clearToast();
    this.linkFailure = "";
    if (text === this.unanswered) return;
    if (this.channel.send(request)) this.unanswered = text;
    else if (this.connection.phones) toast(tr("There is no connection yet. Try again in a moment."));
    else toast(tr("You are offline. Try again in a moment."));
  }

  /** Handles the frames that rooms have in common. @param {FrameFromTable | FrameFromSheet | FrameFromEvening} frame */
  receive(frame) {
    if (frame.type === "refused") this.receiveRefusal(frame);
    else if (frame.type === "offer" && this.linkKey) this.offer = frame;
    else if (frame.type === "key") this.key = frame.key;
  }

  /** @param {RefusedFrame} refusal */
  receiveRefusal({ id, final, message, code }) {
    this.queue.remove(id ?? (ENDS_RETRIES.includes(code) ? this.queue.pending?.id : null));
    if (final) {
      this.failure = message;
      // The log names the cards of a player whose device this may no longer be.
      forgetSpoken();
    } else if (code === "claim" && this.linkKey) this.dropLink(message);
    // A keeper who opens their own link again has lost nothing.
    else if (code !== "claim" || this.room.kind === "table") toast(message);
    if (code !== "no_table") return;
    this.remember(null);
    saveRoom(this.room, { deleted: true });
  }
}
