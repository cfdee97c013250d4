/** Shows each reaction for a few seconds, and offers those that can be sent. */
/** @import { Reaction, TableFrame } from "../protocol.js" */
/** @import { TableController } from "./controller.js" */
import { expression } from "../art/portraits.js";
import { h } from "../shared/dom.js";
import { speak } from "../shared/notices.js";
import { redraw } from "../shared/screen.js";
import { preferences } from "../shared/storage.js";
import { button } from "../shared/widgets.js";
import { tr } from "../words.js";

const SHOWN_MS = 4000;

export class Reactions {
  /** Each member's latest, the newest first. @type {{ name: string, sent: Reaction }[]} */
  recent = [];

  get shown() {
    return preferences().reactions ? this.recent : [];
  }

  /** @param {TableFrame} table */
  receive({ reactions, members }) {
    for (const sent of preferences().reactions ? reactions : [])
      this.show(members.find((member) => member.id === sent.member)?.name ?? "", sent);
  }

  /** @param {string} name @param {Reaction} sent */
  show(name, sent) {
    this.recent = [{ name, sent }, ...this.recent.filter((each) => each.sent.member !== sent.member)];
    speak(tr("{name}: {reaction}", { name, reaction: sent.text }));
    setTimeout(() => {
      this.recent = this.recent.filter((each) => each.sent !== sent);
      redraw();
    }, SHOWN_MS);
  }
}

/** Asks first who is sending, if several people share the device and none has their cards up. @param {TableController} controller */
export function reactionButtons(controller) {
  const { session, catalogue } = controller;
  const people = session.table?.members.filter((member) => session.isMine(member) && !member.gone) ?? [];
  const member = people.length > 1 ? controller.reactor : session.me?.id;
  if (member === null) {
    /** @param {number} id */
    const choose = (id) => {
      controller.reactor = id;
      redraw();
    };
    const names = people.map(({ id, name }) => button(h("bdi", null, name), () => choose(id)));
    return [h("p", null, tr("Who is sending it?")), h(".reactions", { key: "who" }, names)];
  }
  // The phrases are for people: they hurry someone, or ask for a rematch.
  const offered = Object.entries(catalogue.reactions).filter(([name]) => controller.hasCompany || expression(name));
  const buttons = offered.map(([reaction, text]) => {
    const face = expression(reaction);
    const send = () => {
      session.ask({ type: "react", reaction, member: member ?? null });
      controller.closeDialog();
    };
    return button(face ?? text, send, face ? "face" : "", { "aria-label": face && text });
  });
  return h(".reactions", null, buttons);
}
