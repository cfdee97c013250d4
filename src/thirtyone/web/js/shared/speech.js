/** Speaks aloud through the browser's own voices, for a player who has asked for that and has no screen reader. */
import { spokenCards } from "../art/cards.js";
import { preferences } from "./storage.js";

export const canSpeakAloud = () => "speechSynthesis" in window;

/** Everyone in the room hears this, so it must name no hidden card while there is company. @param {string} sentence */
export function sayAloud(sentence) {
  if (!preferences().speech || !canSpeakAloud() || document.hidden) return;
  const utterance = new SpeechSynthesisUtterance(spokenCards(sentence));
  utterance.lang = document.documentElement.lang;
  // Any other voice would send the players' names to its maker's server.
  const local = speechSynthesis
    .getVoices()
    .filter((voice) => voice.localService && voice.lang.startsWith(utterance.lang));
  utterance.voice = local.find((voice) => voice.default) ?? local[0] ?? null;
  speechSynthesis.speak(utterance);
}

/** Drops what has yet to be said, because the player has gone on. */
export function hush() {
  if (preferences().speech && canSpeakAloud()) speechSynthesis.cancel();
}
