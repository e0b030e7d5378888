/** The socket to a room. It comes back by itself, and no request is lost or applied twice. */

import { lang, t } from "../lib/words.js";

const FORBIDDEN = 4403;
const MOST_MESSAGE_BYTES = 64 * 1024;
const PING_MS = 10_000;
const PATIENCE_MS = 8000;
const WAKING_PATIENCE_MS = 2000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;

/** @typedef {"online" | "offline" | "forbidden"} Status */
/** @typedef {Wire.Done | Wire.Refusal} Reply */

// Not crypto.randomUUID, which a plain-HTTP address on the Wi-Fi lacks.
const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<string, {frame: string, resolve: (reply: Reply) => void}>} */
  #unanswered = new Map();
  #retryMs = FIRST_RETRY_MS;
  #retry = 0;
  #watchdog = 0;
  #forbidden = false;
  /** What the server gave as its reason for closing this socket. */
  #why = "";

  /**
   * @param {string} room @param {string} token
   * @param {{update: (update: Wire.Update) => void, status: (status: Status, why?: string) => void,
   *   trouble: (why: string) => void}} listener
   */
  constructor(room, token, listener) {
    this.url = `${location.origin.replace("http", "ws")}/ws/${room}`;
    this.token = token;
    this.listener = listener;
    this.#open();
    setInterval(() => this.#ping(PATIENCE_MS), PING_MS);
    // A phone that slept may hold a dead socket that still looks open.
    const wake = () => document.hidden || this.#ping(WAKING_PATIENCE_MS);
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
  }

  /** @param {Wire.Request} request @returns {Promise<Reply>} */
  async request(request) {
    const id = newId();
    const frame = JSON.stringify({ ...request, id });
    // The server would close the socket, and the request would then be sent again for ever.
    if (new TextEncoder().encode(frame).length > MOST_MESSAGE_BYTES)
      return { type: "refusal", id, text: t("room.too_long", { most: MOST_MESSAGE_BYTES / 1024 }) };
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(frame);
    return new Promise((resolve) => this.#unanswered.set(id, { frame, resolve }));
  }

  #open() {
    clearTimeout(this.#retry);
    this.#why = "";
    const socket = (this.#socket = new WebSocket(this.url));
    this.#expectReply(PATIENCE_MS);
    socket.onopen = () => {
      socket.send(JSON.stringify({ type: "hello", token: this.token, lang }));
      for (const { frame } of this.#unanswered.values()) socket.send(frame);
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => this.#drop(code === FORBIDDEN);
  }

  /** @param {Wire.Update | Reply} message */
  #receive(message) {
    clearTimeout(this.#watchdog);
    if (message.type === "update") {
      this.#retryMs = FIRST_RETRY_MS;
      this.listener.status("online");
      return this.listener.update(message);
    }
    if (message.type === "refusal" && !message.id) this.listener.trouble((this.#why = message.text));
    this.#unanswered.get(message.id)?.resolve(message);
    this.#unanswered.delete(message.id);
  }

  /** @param {number} patience */
  #ping(patience) {
    if (this.#forbidden) return;
    if (!this.#socket) return this.#open();
    if (this.#socket.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify({ type: "ping", id: newId() }));
    this.#expectReply(patience);
  }

  /** @param {number} patience */
  #expectReply(patience) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#drop(false), patience);
  }

  /** @param {boolean} forbidden */
  #drop(forbidden) {
    clearTimeout(this.#watchdog);
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = undefined;
    this.#forbidden = forbidden;
    this.listener.status(forbidden ? "forbidden" : "offline", this.#why);
    if (forbidden) return;
    this.#retry = setTimeout(() => this.#open(), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
  }
}
