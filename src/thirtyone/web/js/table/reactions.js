/** Shows each reaction for a few seconds, and offers those that can be sent. */
/** @import { Catalogue, Reaction, TableFrame } from "../protocol.js" */
/** @import { TableSession } from "../session/table.js" */
import { expression } from "../art/portraits.js";
import { ownSeat } from "../board/state.js";
import { h } from "../shared/dom.js";
import { speak } from "../shared/notices.js";
import { redraw } from "../shared/screen.js";
import { preferences } from "../shared/storage.js";
import { button } from "../shared/widgets.js";
import { tr } from "../words.js";

const SHOWN_MS = 4000;

export class Reactions {
  /** Holds each member's latest, the newest first. @type {{ name: string, sent: Reaction }[]} */
  recent = [];

  get shown() {
    return preferences().reactions ? this.recent : [];
  }

  /** @param {TableFrame} table */
  receive({ reactions, members }) {
    for (const sent of preferences().reactions ? reactions : []) {
      const name = members.find((member) => member.id === sent.member)?.name ?? "";
      this.recent = [{ name, sent }, ...this.recent.filter((each) => each.sent.member !== sent.member)];
      speak(tr("{name}: {reaction}", { name, reaction: sent.text }));
      setTimeout(() => {
        this.recent = this.recent.filter((each) => each.sent !== sent);
        redraw();
      }, SHOWN_MS);
    }
  }
}

/** @param {TableSession} session @param {Catalogue} catalogue @param {() => void} sent */
export function reactionButtons(session, catalogue, sent) {
  const buttons = Object.entries(catalogue.reactions).map(([reaction, text]) => {
    const face = expression(reaction);
    const send = () => {
      const { view } = session;
      const from = view?.shared.length && view.winner === null ? session.memberAt(ownSeat(view)) : session.me;
      session.ask({ type: "react", reaction, member: from?.id });
      sent();
    };
    return button(face ?? text, send, face ? "face" : "", { "aria-label": face && text });
  });
  return h(".reactions", null, buttons);
}
