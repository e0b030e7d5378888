/** Telling a player who is looking elsewhere that it is their turn. */

import { recall } from "../lib/memory.js";
import { t } from "../lib/words.js";

const FLASH_MS = 1000;
const CHIME_HERTZ = [660, 880];

let title = document.title;
/** @type {string[]} */
let asked = [];
let dark = false;
/** @type {AudioContext | undefined} */
let audio;

function wakeAudio() {
  audio ??= new AudioContext();
  audio.resume();
  return audio;
}

export function chime() {
  const context = wakeAudio();
  CHIME_HERTZ.forEach((frequency, place) => {
    const start = context.currentTime + place * 0.12;
    const tone = new OscillatorNode(context, { frequency });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.5);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
}

function showTitle() {
  document.title = asked.length && !dark ? t("turn.flash", { title }) : title;
}

/** @param {Wire.View} view */
export function callAttention({ welcome, prompts }) {
  const now = prompts.filter((prompt) => !prompt.countdown).map(({ id }) => id);
  if (recall("sound") && now.some((id) => !asked.includes(id))) chime();
  [title, asked] = [`${welcome.title || welcome.game_name} · Gyoji`, now];
  showTitle();
}

setInterval(() => {
  dark = !dark && !document.hasFocus();
  showTitle();
}, FLASH_MS);

// Safari lets a page start its sound only during a gesture.
addEventListener("click", () => recall("sound") && wakeAudio());
