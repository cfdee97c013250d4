/** Synthesises the sounds, so that there is nothing to download, and vibrates with some of them. */
import { preferences } from "./storage.js";

/** @type {AudioContext | null} */
let audio = null;

// Browsers allow sound only after a gesture, and a phone suspends it again in its sleep.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    if (!preferences().sound || !window.AudioContext) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  });
}

/** Each note is [start, seconds, pitch, pitch at its end, loudness]. */
const NOTES = {
  card: [[0, 0.05, 900, 200, 0.05]],
  turn: [
    [0, 0.18, 660, 660, 0.07],
    [0.1, 0.3, 880, 880, 0.07],
  ],
  knock: [0, 0.17].map((start) => [start, 0.12, 260, 70, 0.7]),
  blitz: [523, 659, 784, 1047, 1319].map((pitch, at) => [at * 0.07, 0.45, pitch, pitch, 0.12]),
  loss: [392, 311].map((pitch, at) => [at * 0.18, 0.35, pitch, pitch, 0.1]),
  safe: [523, 659].map((pitch, at) => [at * 0.12, 0.3, pitch, pitch, 0.08]),
  win: [523, 659, 784, 659, 1047].map((pitch, at) => [at * 0.15, at === 4 ? 0.9 : 0.25, pitch, pitch, 0.13]),
  // Two hoots, each a chord.
  bus: [0, 0.26].flatMap((start) => [349, 440].map((pitch) => [start, 0.22, pitch, pitch, 0.16])),
  out: [
    [0, 0.3, 294, 277, 0.14],
    [0.3, 0.3, 262, 247, 0.14],
    [0.6, 0.9, 233, 131, 0.16],
  ],
  over: [440, 392, 349].map((pitch, at) => [at * 0.2, 0.45, pitch, pitch, 0.07]),
};

/** Milliseconds on and off. @type {Partial<Record<keyof typeof NOTES, number[]>>} */
const VIBRATIONS = {
  knock: [40, 110, 40],
  blitz: [30, 40, 30, 40, 30, 40, 160],
  bus: [160, 100, 160],
  out: [450],
  win: [70, 80, 70, 80, 70, 80, 70, 80, 320],
};

/** @param {keyof typeof NOTES} name */
export function playSound(name) {
  if (!preferences().sound) return;
  const pattern = VIBRATIONS[name];
  if (pattern && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
  if (audio?.state !== "running") return;
  for (const [start = 0, seconds = 0, from = 0, to = 0, loudness = 0] of NOTES[name]) {
    const [oscillator, volume, at] = [audio.createOscillator(), audio.createGain(), audio.currentTime + start];
    oscillator.type = "triangle";
    oscillator.frequency.setValueAtTime(from, at);
    oscillator.frequency.exponentialRampToValueAtTime(to, at + seconds);
    volume.gain.setValueAtTime(loudness, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + seconds);
    oscillator.connect(volume).connect(audio.destination);
    oscillator.start(at);
    oscillator.stop(at + seconds);
  }
}
