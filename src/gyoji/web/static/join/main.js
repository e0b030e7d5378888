/** The page of the table's one link: give a name, and wait for the GM to give a seat. */

import { call, roomPath } from "../lib/api.js";
import { fill, h, labelled } from "../lib/dom.js";
import { logo } from "../lib/icons.js";
import { forget, recall, remember } from "../lib/memory.js";
import { preferenceFields } from "../lib/preferences.js";
import { t } from "../lib/words.js";

const LOOK_MS = 400;
const MOST_NAME_CHARACTERS = 64;
const FORBIDDEN = 403;

const room = location.pathname.split("/")[2];
const door = `/api/rooms/${room}/door`;
const step = h("div", { class: "stack" });
const trouble = h("p", { class: "notice", role: "alert" });

/** @param {string} why */
const tell = (why) => trouble.textContent !== why && fill(trouble, why);

function askName() {
  const name = h("input", {
    value: recall("name"),
    required: true,
    maxlength: MOST_NAME_CHARACTERS,
    autocomplete: "nickname",
  });
  const ask = h("button", { class: "primary" }, t("join.knock"));
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    ask.disabled = true;
    const bearer = location.hash.slice(1);
    const response = await call("POST", door, { bearer, body: name.value, failed: tell });
    ask.disabled = false;
    if (!response) return;
    const { token } = await response.json();
    remember("name", name.value);
    remember(`guest.${room}`, token);
    await wait(token, true);
  };
  fill(step, h("form", { class: "stack", onsubmit }, labelled(t("join.name"), name), ask));
  name.focus();
}

/**
 * Waits until a token is given a seat, or ends. A server that is away is waited for too.
 * @param {string} token @param {boolean} asked on this visit
 */
async function wait(token, asked = false) {
  const number = h("strong", { class: "number" });
  fill(step, h("p", { role: "status" }, t("join.waiting")), number);
  let refused = false;
  /** @param {string} why @param {number} [status] */
  const failed = (why, status) => (refused = status === FORBIDDEN) || tell(why);
  while (true) {
    const standing = await (await call("GET", door, { bearer: token, failed }))?.json();
    if (refused) break;
    if (standing?.admitted) return location.replace(roomPath(room, token));
    if (standing) {
      tell("");
      number.textContent = t("door.number", standing);
    }
    await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
  }
  forget(`guest.${room}`);
  // A token that ended on an earlier visit is no news.
  tell(asked || number.textContent ? t("join.refused") : "");
  askName();
}

document.body.append(
  h(
    "main",
    { class: "panel stack" },
    logo(),
    h("h1", {}, t("join.title")),
    trouble,
    step,
    h("div", { class: "row" }, preferenceFields()),
  ),
);
const known = recall(`guest.${room}`);
if (known) wait(known);
else askName();
