/** Draws what a table offers about the characters: adding them, and who they are. */
/** @import { TableFrame } from "../protocol.js" */
/** @import { Child } from "../types.js" */
/** @import { TableController } from "./controller.js" */
import { castDialog, characterDialog } from "../screens/cast.js";
import { castFor } from "../screens/rivals.js";

/** @param {TableFrame} table */
const present = ({ members }) => members.filter((member) => !member.gone);

/** @param {TableController} controller @param {TableFrame} table @returns {(id: string, name: string) => string} */
export const scoreText =
  ({ rivals }, table) =>
  (id, name) =>
    rivals.text(id, name, table.result?.game ?? 0);

/** Returns the next character of a level or, when all of those are here, the level's plain bot. @param {TableController} controller @param {TableFrame} table @param {string} level */
export function nextBot({ catalogue }, table, level) {
  const here = present(table);
  const free = castFor(
    catalogue,
    level,
    here.map(({ name }) => name),
  ).filter((id) => here.every(({ character }) => character !== id));
  return free.find((id) => catalogue.characters[id]?.level === level) ?? level;
}

/** @param {TableController} controller @param {TableFrame} table */
export function chooseCharacters(controller, table) {
  const { session, catalogue, hasFreeSeat } = controller;
  if (!session.isHost || table.in_play) return null;
  const chosen = present(table).flatMap(({ character }) => character ?? []);
  /** @param {string} id */
  const choose = (id) => {
    const member = present(table).find(({ character }) => character === id);
    session.ask(member ? { type: "remove", member: member.id } : { type: "add_bot", level: id });
  };
  /** @param {string} id */
  const locked = (id) => !hasFreeSeat && !chosen.includes(id);
  return castDialog(catalogue, scoreText(controller, table), { chosen, locked, choose }, () =>
    controller.closeDialog(),
  );
}

/** @param {TableController} controller @param {TableFrame} table @param {string} id @param {Child} muteSwitch */
export const aboutCharacter = (controller, table, id, muteSwitch) =>
  characterDialog(controller.catalogue, id, scoreText(controller, table), () => controller.closeDialog(), muteSwitch);
