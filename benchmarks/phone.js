/** The stopwatches that phone.py puts in the page, before the page's own scripts. */

const PATIENCE_MS = 60_000;

/** Gives the time at which the next frame has been drawn. */
const drawn = () =>
  new Promise((done) =>
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => done(performance.now());
      port2.postMessage(0);
    }),
  );

/** The latest tap: when the finger lifted, when its effect is drawn, and its reply if it has one. */
let tap;
let framesOfUpdate = 0;

const isUpdate = (frame) => frame.startsWith('{"type":"update"');

addEventListener("click", ({ timeStamp }) => (tap = { at: timeStamp, shown: drawn() }), true);

window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    // One frame runs the page's script, and the next lays out what it drew.
    this.addEventListener("message", ({ data }) => isUpdate(data) && (framesOfUpdate = 2));
  }

  send(frame) {
    const { type, id } = JSON.parse(frame);
    if (type === "answer")
      tap.replied = new Promise((done) => {
        const hear = ({ data }) => {
          if (isUpdate(data)) tap.shown = drawn();
          else if (data.includes(id)) done(this.removeEventListener("message", hear));
        };
        this.addEventListener("message", hear);
      });
    super.send(frame);
  }
};

const pick = (list, chance) => list[Math.floor(chance * list.length)];
const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());

function middle(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

window.probe = {
  /** Gives the milliseconds since the navigation at which all these are drawn, pictures included. */
  async shown(selectors) {
    const isThere = (selector) => (document.querySelector(selector) ?? false) && !all(selector).some((each) => each.complete === false);
    while (!selectors.every(isThere))
      if ((await new Promise(requestAnimationFrame)) > PATIENCE_MS) throw Error(`No ${selectors}`);
    return drawn();
  },

  /** Finds where a player might tap next: in a menu, on the map or in the prompt. */
  async aim(chance) {
    await drawn();
    const open = ".choice:not([aria-disabled], [aria-pressed=true])";
    const map = document.querySelector(".map");
    const cells = all(".reach").filter((cell) => map.contains(document.elementFromPoint(...middle(cell))));
    const targets = [
      all(`.menu ${open}`),
      all(".prompt .confirm button:enabled"),
      [...all(`.prompt > .picks :is(${open}, .long-list details:not([open]) summary)`), ...cells.slice(0, 4)],
    ].find((list) => list.length);
    if (!targets || document.querySelector(".prompt[data-answered]")) return null;
    const target = pick(targets, chance);
    if (!cells.includes(target)) target.scrollIntoView({ block: "nearest" });
    const [x, y] = middle(target);
    // The page takes two quick taps on one spot for one.
    const last = this.spot;
    this.spot = [last && Math.hypot(x - 7 - last[0], y - last[1]) < 13 ? x + 7 : x - 7, y];
    tap = undefined;
    await drawn();
    return this.spot;
  },

  /** Gives the milliseconds from the latest tap to the frame that shows all that it did. */
  async tapped() {
    while (!tap) await drawn();
    await tap.replied;
    return (await tap.shown) - tap.at;
  },

  watchFrames() {
    let last = performance.now();
    this.frames = [];
    framesOfUpdate = 0;
    const count = () => {
      this.frames.push({ ms: performance.now() - last, updates: framesOfUpdate-- > 0 });
      last = performance.now();
      this.watching = requestAnimationFrame(count);
    };
    this.watching = requestAnimationFrame(count);
  },

  /** Gives the longest of those in which things only moved, and the longest of all. */
  longestFrames() {
    cancelAnimationFrame(this.watching);
    const moving = this.frames.filter(({ updates }) => !updates);
    return [moving, this.frames].map((frames) => Math.max(...frames.map(({ ms }) => ms)));
  },
};
