/** Synthesises the sounds, so that there is nothing to download. */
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
};

/** @param {keyof typeof NOTES} name */
export function playSound(name) {
  if (audio?.state !== "running" || !preferences().sound) return;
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
