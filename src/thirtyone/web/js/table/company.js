/** Who is at the table, and what can be done about each of them. */
/** @import { Member, Table } from "../types.js" */
/** @import { Controls } from "./controls.js" */
import { icon } from "../art/icons.js";
import { invitation } from "../screens/invitation.js";
import { capital, h } from "../shared/dom.js";
import { avatar, button, confirmation, iconButton, sheet } from "../shared/widgets.js";

/** @param {Table} table @param {Member} member */
function about(table, member) {
  const playing = table.in_play && table.seats.includes(member.id);
  const notes = [
    member.id === table.you && "you",
    member.id === table.host && "host",
    member.bot && `${member.bot} bot`,
    !member.bot && !member.here && "away",
    member.stand_in && "a bot stands in",
    !playing && (member.seated ? table.in_play && "plays next game" : "watching"),
    member.wins > 0 && `${member.wins} won`,
  ];
  return capital(notes.filter(Boolean).join(" · "));
}

/** @param {Controls} controls @param {Table} table */
export function companyList(controls, table) {
  const { session } = controls;
  const present = table.members.filter((member) => !member.gone);
  const rows = present.map((member) => {
    const manage = member.bot
      ? iconButton("close", `Remove ${member.name}`, () => session.ask({ type: "remove", member: member.id }))
      : iconButton("more", `Options for ${member.name}`, () => controls.open(`member ${member.id}`));
    const allowed = member.id === table.you || (session.isHost && !(member.bot && table.in_play));
    const text = h("span", null, h("bdi.name", null, member.name), h("small", null, about(table, member)));
    return h("li", { key: member.id }, avatar(member.name, member.id), text, allowed && manage);
  });
  const adders = Object.entries(session.catalogue.levels).map(([level, title]) =>
    button([icon("plus"), capital(level)], () => session.ask({ type: "add_bot", level }), "small", {
      title,
      "aria-label": `Add a bot: ${capital(level)}`,
    }),
  );
  const room = present.filter((member) => member.seated).length < session.catalogue.max_players;
  return [
    h("ul.company", null, rows),
    session.isHost && room && !table.in_play && h(".adders", null, h("small", null, "Add a bot"), adders),
  ];
}

/** The dialogs about one member, named "member 3", "remove 3" and "hand-back 3". @param {Controls} controls @param {Table} table */
export function memberDialog(controls, table) {
  const { session } = controls;
  const [kind, id] = controls.dialog.split(" ");
  const member = session.member(Number(id));
  if (!member || member.gone) return null;
  const [close, mine] = [() => controls.open(""), member.id === table.you];
  /** @param {object} message @param {string} [next] */
  const ask = (message, next = "") => {
    session.ask({ member: member.id, ...message });
    controls.open(next);
  };
  const playing = table.in_play && table.seats.includes(member.id);
  if (kind === "remove") {
    const text = playing
      ? "A bot will play the rest of this game. It cannot be undone."
      : "The link still lets anyone join again.";
    const [title, yes] = mine ? ["Leave this table?", "Leave"] : [`Remove ${member.name}?`, "Remove"];
    return confirmation(title, text, yes, () => ask({ type: mine ? "leave" : "remove" }), close);
  }
  if (kind === "hand-back") {
    const claim = session.claim?.member === member.id && session.claim.claim;
    const link = table.invitation && `${table.invitation}#claim=${claim}`;
    const advice = `Whoever opens this first gets ${member.name}'s seat and cards, so show it only to ${member.name}.`;
    return sheet(`${member.name}'s seat`, close, claim && invitation(link, advice));
  }
  const handBack = () => {
    session.claim = null;
    ask({ type: "hand_back" }, `hand-back ${id}`);
  };
  const standIn = member.stand_in
    ? "Send the stand-in away"
    : `Let a bot play for ${mine ? "me" : member.name} for now`;
  return sheet(
    member.name,
    close,
    h(
      ".stack",
      null,
      playing && button(standIn, () => ask({ type: "stand_in", on: !member.stand_in })),
      mine &&
        button(member.seated ? "Only watch the next game" : "Play in the next game", () =>
          ask({ type: "sit", seated: !member.seated }),
        ),
      mine && !playing && button("Change my name", () => controls.open("name")),
      session.isHost &&
        button(mine ? "Move my seat to another device" : "Hand the seat back on a new device", handBack),
      button(mine ? "Leave the table" : "Remove from the table", () => controls.open(`remove ${id}`), "danger"),
    ),
  );
}
