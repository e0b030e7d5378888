/** Looping music with a fade, and sounds that play once, at this listener's own volume. */

import { button, h, labelled } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { recall, remember } from "../lib/memory.js";
import { t } from "../lib/words.js";
import { fileUrl } from "./files.js";

const FADE_SECONDS = 1.5;
const USUAL_VOLUME = 0.5;

/** One audio element. It plays through a gain, since iOS ignores an element's own volume. */
class Deck {
  audio = h("audio");
  #stopping = 0;

  /** @param {GainNode} output @param {boolean} loop */
  constructor(output, loop) {
    this.context = /** @type {AudioContext} */ (output.context);
    this.fader = new GainNode(this.context, { gain: loop ? 0 : 1 });
    this.context.createMediaElementSource(this.audio).connect(this.fader).connect(output);
    this.audio.loop = loop;
    document.body.append(this.audio);
  }

  /** @param {number} level */
  fadeTo(level) {
    const [{ gain }, now] = [this.fader, this.context.currentTime];
    gain.cancelScheduledValues(now).setValueAtTime(gain.value, now);
    gain.linearRampToValueAtTime(level, now + FADE_SECONDS);
    clearTimeout(this.#stopping);
    if (!level) this.#stopping = setTimeout(() => this.audio.pause(), 1000 * FADE_SECONDS);
  }
}

export class Sound {
  /** Shown while the browser holds sound back until the page is touched. */
  tap = button([icon("sound"), t("stage.tap")], () => this.#wake(), {
    class: "primary tap-for-sound",
    hidden: true,
  });
  #volume = recall("volume") ?? USUAL_VOLUME;
  /** @type {string | undefined} */
  #music;
  /** @type {{master: GainNode, loops: Deck[], once: Deck} | undefined} */
  #made;

  /** Made only when there is something to play. */
  get #mixer() {
    if (this.#made) return this.#made;
    const context = new AudioContext();
    const master = new GainNode(context, { gain: this.#volume ** 2 });
    master.connect(context.destination);
    context.onstatechange = () => context.state === "running" && this.#wake();
    const [once, ...loops] = [false, true, true].map((loop) => new Deck(master, loop));
    return (this.#made = { master, loops, once });
  }

  /** Fades to other music, or to none. @param {string} [file] */
  loop(file) {
    const src = fileUrl(file, false);
    if (src === this.#music) return;
    this.#music = src;
    const [next, last] = this.#mixer.loops.reverse();
    last.fadeTo(0);
    if (!src) return void (this.tap.hidden = true);
    next.audio.src = src;
    next.fadeTo(1);
    this.#start(next);
  }

  /** @param {string} [file] */
  once(file) {
    const src = fileUrl(file, false);
    if (!src) return;
    this.#mixer.once.audio.src = src;
    this.#start(this.#mixer.once);
  }

  /** @param {Deck} deck */
  async #start({ audio, context }) {
    context.resume();
    const refusal = await audio.play().catch((error) => error.name);
    const held = refusal === "NotAllowedError" || context.state !== "running";
    this.tap.hidden = !held || !this.#volume;
  }

  #wake() {
    const [playing] = this.#mixer.loops;
    this.tap.hidden = true;
    if (this.#music) this.#start(playing);
    else playing.context.resume();
  }

  slider() {
    const slider = h("input", { type: "range", max: 1, step: 0.05 });
    slider.valueAsNumber = this.#volume;
    slider.oninput = () => {
      remember("volume", (this.#volume = slider.valueAsNumber));
      this.#mixer.master.gain.value = this.#volume ** 2; // as the ear hears it
      this.#wake();
    };
    return labelled(t("stage.volume"), slider);
  }
}
