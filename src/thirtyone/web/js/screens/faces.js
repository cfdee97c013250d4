/** Lets a person choose their portrait. */
/** @import { Face } from "../art/portraits.js" */
import { FACES } from "../art/portraits.js";
import { h } from "../shared/dom.js";
import { preferences } from "../shared/storage.js";
import { avatar } from "../shared/widgets.js";
import { tr, trc } from "../words.js";

/** @returns {Record<Face, string>} */
const faceNames = () => ({
  cat: trc("portrait", "Cat"),
  dog: trc("portrait", "Dog"),
  fox: trc("portrait", "Fox"),
  bear: trc("portrait", "Bear"),
  panda: trc("portrait", "Panda"),
  rabbit: trc("portrait", "Rabbit"),
  pig: trc("portrait", "Pig"),
  frog: trc("portrait", "Frog"),
  owl: trc("portrait", "Owl"),
  lion: trc("portrait", "Lion"),
  penguin: trc("portrait", "Penguin"),
});

export const ownFace = () => FACES.find((face) => face === preferences().face) ?? null;

/** @param {string} name @param {number} colour @param {Face | null} chosen @param {(face: Face | null) => void} choose */
export function facePicker(name, colour, chosen, choose) {
  const names = faceNames();
  const choices = [null, ...FACES].map((face) => {
    const label = face ? names[face] : trc("portrait", "Initial");
    const radio = { type: "radio", name: "face", checked: face === chosen, onchange: () => choose(face) };
    return h(
      "label",
      { key: face },
      h("input", { ...radio, "aria-label": label }),
      avatar(name || "?", colour, { face }),
    );
  });
  return h("fieldset.faces", null, h("legend.visually-hidden", null, tr("Portrait")), choices);
}
