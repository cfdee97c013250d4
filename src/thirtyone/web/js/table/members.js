/** Lists who is at the table, and offers what can be done about each of them. */
/** @import { AskForSeat, Catalogue, HandBack, Leave, Remove, Sit, StandIn, TableFrame, TableMember } from "../protocol.js" */
/** @import { TableController } from "./controller.js" */
import { icon } from "../art/icons.js";
import { facePicker } from "../screens/faces.js";
import { roomInvitation } from "../screens/invitation.js";
import { confirmDialog, panelDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { setPreferences } from "../shared/storage.js";
import { avatar, button, faceButton, field, iconButton, reactionBubble, toggle, winsText } from "../shared/widgets.js";
import { tr, trc } from "../words.js";
import { nextBot } from "./characters.js";
import { sharersNote, sharersOf, takeBackButton } from "./joining.js";

/** @param {Catalogue} catalogue @param {TableFrame} table @param {TableMember} member */
function describeMember(catalogue, table, member) {
  const playing = table.in_play && table.seats.includes(member.id);
  const holder = table.members.find(({ id }) => id === member.device_of);
  const notes = [
    // Translators: Notes of this kind stand in a row under a player's name, with dots between them.
    member.id === table.you && trc("player", "You"),
    member.id === table.host && trc("player", "Host"),
    // Translators: {level} is how well it plays, such as "Expert".
    member.bot && trc("player", "{level} bot", { level: catalogue.level_names[member.bot] ?? member.bot }),
    !member.bot && !member.here && tr("Away"),
    // Translators: Someone plays this seat on another person's device.
    member.lent && !holder && trc("player", "Guest"),
    holder && trc("player", "On {name}'s device", { name: holder.name }),
    member.stand_in && trc("player", "A bot stands in"),
    !playing && (member.seated ? table.in_play && trc("player", "Plays next game") : trc("player", "Watching")),
    member.wins > 0 && winsText(member.wins),
  ];
  return notes.filter(Boolean).join(" · ");
}

/**
 * A device that plays in this game cannot take another seat. One that has only watched may ask for that of someone who
 * is here, whose old phone may still be open somewhere.
 * @param {TableFrame} table @param {TableMember} member
 */
function mayBeMe({ seats, you, in_play, host }, member) {
  const own = you === (member.device_of ?? member.id);
  if (member.bot || own) return false;
  return seats.some((id) => id === you) ? !in_play && !member.here : !member.here || you !== host;
}

/** @param {TableFrame} table @param {TableMember} member */
const mayTakeBack = ({ losses }, { id }) => losses.some((loss) => loss.member === id && loss.may_take_back);

/** @param {TableController} controller @param {TableFrame} table */
export function memberList(controller, table) {
  const { session, catalogue } = controller;
  const present = table.members.filter((member) => !member.gone);
  const rows = present.map((member) => {
    const { name } = member;
    const manage = member.bot
      ? iconButton("close", tr("Remove {name}", { name }), () => session.ask({ type: "remove", member: member.id }))
      : iconButton("more", tr("Options for {name}", { name }), () => controller.openDialog(`member ${member.id}`));
    const allowed = member.bot
      ? session.isHost && !table.in_play
      : session.isHost ||
        session.isMine(member) ||
        mayBeMe(table, member) ||
        mayTakeBack(table, member) ||
        table.may_hand_back.includes(member.id);
    const sent = controller.reactions.shown.find((each) => each.sent.member === member.id)?.sent;
    const text = h("span", null, h("bdi.name", null, name), h("small", null, describeMember(catalogue, table, member)));
    const picture = avatar(name, member.id, member);
    const about = () => controller.openDialog(`about ${member.character}`);
    const face = member.character ? faceButton(picture, tr("About {name}", { name }), about) : picture;
    return h("li", { key: member.id }, face, text, reactionBubble(sent), allowed && manage);
  });
  const botButtons = Object.entries(catalogue.level_names).map(([level, label]) =>
    button(
      [icon("plus"), label],
      () => session.ask({ type: "add_bot", level: nextBot(controller, table, level) }),
      "small",
      {
        title: catalogue.levels[level],
        "aria-label": tr("Add a bot: {level}", { level: label }),
      },
    ),
  );
  const { hasFreeSeat } = controller;
  return [
    h("ul.member-list", null, rows),
    session.isHost &&
      hasFreeSeat &&
      !table.in_play &&
      h(".add-bots", null, h("small", null, tr("Add a bot")), botButtons),
    session.isHost &&
      !table.in_play &&
      button([tr("Choose opponents"), icon("next")], () => controller.openDialog("cast"), "quiet"),
    hasFreeSeat &&
      button([icon("plus"), tr("Add someone on this device")], () => controller.openDialog("share"), "small"),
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
  const { name } = member;
  const [close, mine] = [() => controller.closeDialog(), member.id === table.you];
  const onThisDevice = session.isMine(member);
  /** @param {AskForSeat | Leave | Remove | HandBack | StandIn | Sit} request @param {string} [next] */
  const ask = (request, next = "") => {
    session.ask(request);
    controller.openDialog(next);
  };
  const playing = table.in_play && table.seats.includes(member.id);
  if (kind === "remove") {
    const text = playing
      ? tr("A bot will play the rest of this game. It cannot be undone.")
      : tr("The link still lets anyone join again.");
    const [title, yes] = mine ? [tr("Leave this table?"), tr("Leave")] : [tr("Remove {name}?", { name }), tr("Remove")];
    const names = sharersOf(table, member.id);
    const too = names && tr("Those on the same device go too: {names}.", { names });
    const remove = () => {
      controller.leaving = mine;
      ask(mine ? { type: "leave" } : { type: "remove", member: member.id });
    };
    return confirmDialog(controller.dialog, title, [text, " ", too], yes, remove, close, true);
  }
  if (kind === "hand-back") {
    const claim = session.claim?.member === member.id && session.claim.claim;
    const advice = mine
      ? tr("Whoever uses this first gets your seat and cards, so show it to nobody else.")
      : tr("Whoever uses this first gets {name}'s seat and cards, so show it only to {name}.", { name });
    const text = [advice, sharersNote(table, member.id) || []].flat().join(" ");
    const title = mine ? tr("Your seat") : tr("{name}'s seat", { name });
    return panelDialog(
      controller.dialog,
      title,
      close,
      claim && roomInvitation(session.connection, [session.room], table.invitation, text, `claim=${claim}`),
    );
  }
  if (mayTakeBack(table, member)) {
    const text = tr("{name}'s seat has moved to another device.", { name });
    return panelDialog(controller.dialog, name, close, h("p", null, text), takeBackButton(session, member.id));
  }
  const thatIsMe =
    mayBeMe(table, member) && button(tr("That's me"), () => ask({ type: "ask_for_seat", member: member.id }));
  const handBack = () => {
    session.claim = null;
    ask({ type: "hand_back", member: member.id }, `hand-back ${id}`);
  };
  const moveSeat =
    table.may_hand_back.includes(member.id) &&
    !(mine && session.connection.standalone) &&
    button(mine ? tr("Move my seat to another device") : tr("Hand the seat back on a new device"), handBack);
  if (!onThisDevice && !session.isHost) {
    if (moveSeat) return panelDialog(controller.dialog, name, close, moveSeat);
    const text = tr("If this seat is yours, the host can give it to this device.");
    return thatIsMe ? panelDialog(controller.dialog, name, close, h("p", null, text), thatIsMe) : null;
  }
  /** @param {TableMember["face"]} face */
  const setFace = (face) => {
    if (mine) setPreferences({ face });
    session.ask({ type: "face", member: member.id, face });
  };
  const watch = mine ? tr("Only watch the next game") : tr("Sit {name} out of the next game", { name });
  const play = mine ? tr("Play in the next game") : tr("Deal {name} into the next game", { name });
  const letBotPlay = mine ? tr("Let a bot play for me for now") : tr("Let a bot play for {name} for now", { name });
  const standIn = member.stand_in ? tr("Send the stand-in away") : letBotPlay;
  return panelDialog(
    controller.dialog,
    name,
    close,
    onThisDevice && facePicker(name, member.id, member.face, setFace),
    h(
      ".stack",
      null,
      playing && button(standIn, () => ask({ type: "stand_in", member: member.id, on: !member.stand_in })),
      button(member.seated ? watch : play, () => ask({ type: "sit", seated: !member.seated, member: member.id })),
      mine && !playing && button(tr("Change my name"), () => controller.openDialog("name")),
      mine &&
        field(
          tr("A guest plays this seat"),
          toggle(member.lent, (on) => session.ask({ type: "lend", on })),
          tr("Its games then count toward nobody's progress."),
        ),
      // Someone who only acts for the host may be the host, on a new device.
      table.absent_host !== null && thatIsMe,
      moveSeat,
      // The table lives on this device, which would have no way back to it.
      !(mine && session.isHostedHere) &&
        (onThisDevice || table.full_host) &&
        button(
          mine ? tr("Leave the table") : tr("Remove from the table"),
          () => controller.openDialog(`remove ${id}`),
          "danger",
        ),
    ),
  );
}
