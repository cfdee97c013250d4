/** Puts the characters' remarks into words, and shows them as the board reaches them. */
/** @import { Scene } from "../board/scenes.js" */
/** @import { TableFrame, TableMember } from "../protocol.js" */
/** @import { TableSession } from "../session/table.js" */
/** @import { Reactions } from "./reactions.js" */
/** @import { Cue } from "./remarks.js" */
import { redraw } from "../shared/screen.js";
import { preferences } from "../shared/storage.js";
import { remarksOf, seedOf, VARIANTS } from "./remarks.js";

const ANSWER_AFTER_MS = 900;
/** A remark is dropped once the board is this many events past it. */
const STALE_AFTER = 3;

export class Banter {
  /** @type {typeof import("./voices.js").VOICES | null} */
  #voices = null;
  /** @type {Promise<unknown> | null} */
  #loading = null;
  #lastSaid = "";
  #answers = { game: 0, count: 0 };

  /** @param {TableSession} session @param {Reactions} reactions */
  constructor(session, reactions) {
    this.session = session;
    this.reactions = reactions;
  }

  get isOn() {
    return preferences().reactions && preferences().banter;
  }

  /** Returns a character's line, or nothing if they are muted. @param {TableMember | undefined} member @param {Cue} cue @param {number} variant */
  line(member, cue, variant) {
    return this.isOn ? this.#voices?.[member?.character ?? ""]?.()[cue][variant % VARIANTS] : undefined;
  }

  /** @param {TableFrame} table */
  receive({ members, reactions, game }) {
    if (!members.some((member) => member.character)) return;
    // Offline, they simply say nothing.
    this.#loading ??= import("./voices.js").then(
      ({ VOICES }) => {
        this.#voices = VOICES;
        redraw();
      },
      () => {},
    );
    if (reactions.length && this.session.isAlone) this.#answer(game);
  }

  /** Shows a remark that was made during play. @param {Scene} scene */
  async follow(scene) {
    // What was said during play must not cover a hand that turns over.
    if (scene.showdown) this.#hush();
    await this.#loading;
    const remark = scene.showdown ? undefined : this.#latest(scene);
    if (!remark || scene.events[remark.at]?.kind === "round_end" || remark.at < scene.events.length - STALE_AFTER)
      return;
    const key = `${scene.game} ${remark.at}`;
    if (key !== this.#lastSaid) this.#say(remark.member, remark.cue, remark.variant);
    this.#lastSaid = key;
  }

  /** Returns what is said about a showdown, once it is settled. @param {Scene} scene */
  atShowdown(scene) {
    // A learner has tips to read there.
    const remark = scene.showdown?.settled && !scene.guide ? this.#latest(scene) : undefined;
    if (!remark?.member || remark.at !== scene.events.length - 1) return null;
    const text = this.line(remark.member, remark.cue, remark.variant);
    return text ? { member: remark.member, text } : null;
  }

  /** Returns a character's last word on a game. Rematches take the lines in turn. @param {TableMember | undefined} member @param {boolean} won @param {number} game */
  afterGame(member, won, game) {
    return this.line(member, won ? "won" : "beaten", game + this.session.room.id.charCodeAt(0));
  }

  /** @param {Scene} scene */
  #latest(scene) {
    const members = this.session.membersOf(scene);
    const cast = members.flatMap((member, seat) => (member?.character ? [seat] : []));
    const remark = cast.length && !scene.guide?.lesson ? remarksOf(scene, cast).at(-1) : undefined;
    return remark && { ...remark, member: members[remark.seat] };
  }

  #hush() {
    const { reactions, session } = this;
    const kept = reactions.recent.filter(
      ({ sent }) => sent.reaction === "answer" || !session.member(sent.member)?.character,
    );
    if (kept.length === reactions.recent.length) return;
    reactions.recent = kept;
    redraw();
  }

  /** The characters answer a lone player in turn, until each has used up their lines. @param {number} game */
  #answer(game) {
    const cast = this.session.seated.filter((member) => member.character);
    const count = this.#answers.game === game ? this.#answers.count : 0;
    this.#answers = { game, count: count + 1 };
    if (count >= cast.length * VARIANTS) return;
    const first = seedOf(this.session.view?.events ?? []);
    const [member, variant] = [cast[(first + count) % cast.length], first + Math.floor(count / cast.length)];
    setTimeout(() => this.#say(member, "answer", variant), ANSWER_AFTER_MS);
  }

  /** @param {TableMember | undefined} member @param {Cue} cue @param {number} variant */
  #say(member, cue, variant) {
    const text = this.line(member, cue, variant);
    if (!member || !text) return;
    this.reactions.show(member.name, { member: member.id, reaction: cue, text });
    redraw();
  }
}
