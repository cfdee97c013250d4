/** Lists who is at the table, and offers what can be done about each of them. */
/** @import { HandBack, Leave, Remove, Sit, StandIn, TableFrame, TableMember } from "../protocol.js" */
/** @import { TableController } from "./controller.js" */
import { icon } from "../art/icons.js";
import { invitationPanel } from "../screens/invitation.js";
import { capitalised, h } from "../shared/dom.js";
import { avatar, button, confirmDialog, iconButton, panelDialog } from "../shared/widgets.js";

/** @param {TableFrame} table @param {TableMember} member */
function describeMember(table, member) {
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
  return capitalised(notes.filter(Boolean).join(" · "));
}

/** @param {TableController} controller @param {TableFrame} table */
export function memberList(controller, table) {
  const { session } = controller;
  const present = table.members.filter((member) => !member.gone);
  const rows = present.map((member) => {
    const manage = member.bot
      ? iconButton("close", `Remove ${member.name}`, () => session.ask({ type: "remove", member: member.id }))
      : iconButton("more", `Options for ${member.name}`, () => controller.openDialog(`member ${member.id}`));
    const allowed = member.id === table.you || (session.isHost && !(member.bot && table.in_play));
    const text = h("span", null, h("bdi.name", null, member.name), h("small", null, describeMember(table, member)));
    return h("li", { key: member.id }, avatar(member.name, member.id), text, allowed && manage);
  });
  const botButtons = Object.entries(controller.catalogue.levels).map(([level, title]) =>
    button([icon("plus"), capitalised(level)], () => session.ask({ type: "add_bot", level }), "small", {
      title,
      "aria-label": `Add a bot: ${capitalised(level)}`,
    }),
  );
  const hasFreeSeat = present.filter((member) => member.seated).length < controller.catalogue.max_players;
  return [
    h("ul.member-list", null, rows),
    session.isHost && hasFreeSeat && !table.in_play && h(".add-bots", null, h("small", null, "Add a bot"), botButtons),
  ];
}

/**
 * Draws the open dialog about one member: "member 3", "remove 3" or "hand-back 3".
 * @param {TableController} controller
 * @param {TableFrame} table
 */
export function memberDialog(controller, table) {
  const { session } = controller;
  const [kind, id] = controller.dialog.split(" ");
  const member = session.member(Number(id));
  if (!member || member.gone) return null;
  const [close, mine] = [() => controller.closeDialog(), member.id === table.you];
  /** @param {Leave | Remove | HandBack | StandIn | Sit} request @param {string} [next] */
  const ask = (request, next = "") => {
    session.ask(request);
    controller.openDialog(next);
  };
  const playing = table.in_play && table.seats.includes(member.id);
  if (kind === "remove") {
    const text = playing
      ? "A bot will play the rest of this game. It cannot be undone."
      : "The link still lets anyone join again.";
    const [title, yes] = mine ? ["Leave this table?", "Leave"] : [`Remove ${member.name}?`, "Remove"];
    return confirmDialog(
      title,
      text,
      yes,
      () => ask(mine ? { type: "leave" } : { type: "remove", member: member.id }),
      close,
    );
  }
  if (kind === "hand-back") {
    const claim = session.claim?.member === member.id && session.claim.claim;
    const link = table.invitation && `${table.invitation}#claim=${claim}`;
    const advice = `Whoever opens this first gets ${member.name}'s seat and cards, so show it only to ${member.name}.`;
    return panelDialog(`${member.name}'s seat`, close, claim && invitationPanel(session.connection, link, advice));
  }
  const handBack = () => {
    session.claim = null;
    ask({ type: "hand_back", member: member.id }, `hand-back ${id}`);
  };
  const standIn = member.stand_in
    ? "Send the stand-in away"
    : `Let a bot play for ${mine ? "me" : member.name} for now`;
  return panelDialog(
    member.name,
    close,
    h(
      ".stack",
      null,
      playing && button(standIn, () => ask({ type: "stand_in", member: member.id, on: !member.stand_in })),
      mine &&
        button(member.seated ? "Only watch the next game" : "Play in the next game", () =>
          ask({ type: "sit", seated: !member.seated }),
        ),
      mine && !playing && button("Change my name", () => controller.openDialog("name")),
      session.isHost &&
        button(mine ? "Move my seat to another device" : "Hand the seat back on a new device", handBack),
      button(mine ? "Leave the table" : "Remove from the table", () => controller.openDialog(`remove ${id}`), "danger"),
    ),
  );
}
