// node load.js SAMPLE|peer PORT ROOMS WAVES MOVES_A_SECOND [HOST_KEY]
// Plays waves of rooms on loopback, four clients each, and prints what it measured as JSON.
// Only play is timed, and the first wave is a warm-up. With 0 moves a second it plays flat out.
const WebSocket = require("ws");
const { io } = require("socket.io-client");
const cards = require("./card_game");

const [kind, port, rooms, waves, pace, key] = process.argv.slice(2);
const origin = `http://127.0.0.1:${port}`;
const pick = (items) => items[Math.floor(Math.random() * items.length)];
let latencies = [];
let nextSlot = 0;

// Sends in its turn, if the run is paced, and times the answer.
async function timed(send) {
  if (Number(pace)) {
    nextSlot = Math.max(nextSlot + 1000 / pace, performance.now());
    await new Promise((resume) => setTimeout(resume, Math.max(0, nextSlot - performance.now())));
  }
  const start = performance.now();
  if (await send()) latencies.push(performance.now() - start);
}

function answerTo({ fields: [field] }) {
  if (field.key === "resume") throw Error("a rule failed");
  if (field.kind !== "one") return field.default;
  return pick(field.choices.filter((choice) => !choice.barred)).value;
}

async function gyojiSeat(room, token) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/ws/${room}`);
  const state = {};
  let wake, reply;
  socket.on("open", () => socket.send(JSON.stringify({ type: "hello", token })));
  socket.on("message", (frame) => {
    const message = JSON.parse(frame);
    if (message.type === "update") wake(Object.assign(state, message));
    else reply(message.type === "done");
  });
  const update = () => new Promise((resolve) => (wake = resolve));
  const answer = (prompt) =>
    new Promise((resolve) => {
      reply = resolve;
      const value = answerTo(prompt);
      socket.send(JSON.stringify({ type: "answer", id: prompt.id, prompt: prompt.id, value }));
    });
  await update();
  async function play() {
    while (!state.over) {
      await (state.prompts.length ? timed(() => state.prompts[0] && answer(state.prompts[0])) : update());
    }
  }
  return { play, close: () => socket.close(), state };
}

async function gyojiRoom() {
  const options = { method: "POST", headers: { authorization: `Bearer ${key}` } };
  const { room, tokens } = await (await fetch(`${origin}/api/rooms?sample=${kind}`, options)).json();
  const first = await gyojiSeat(room, tokens.p1);
  const others = first.state.seats.filter((seat) => seat.fighters?.length && seat.id !== "p1");
  return [first, ...(await Promise.all(others.map((seat) => gyojiSeat(room, tokens[seat.id]))))];
}

async function peerSeat(room, player) {
  const socket = io(`${origin}/cards`, { transports: ["websocket"], forceNew: true });
  let state, wake;
  const update = () => new Promise((resolve) => (wake = resolve));
  socket.on("sync", (_, info) => wake((state = info.state)));
  socket.on("update", (_, next) => wake((state = next)));
  socket.emit("sync", room, player, undefined, 4);
  await update();
  const move = () => (socket.emit("update", cards.move(player), state._stateID, room, player), update());
  async function play() {
    while (!state.ctx.gameover) await (state.ctx.currentPlayer === player ? timed(move) : update());
  }
  return { play, close: () => socket.close() };
}

async function peerRoom() {
  const room = String(Math.random());
  const seats = [];
  for (const player of "0123") seats.push(await peerSeat(room, player));
  return seats;
}

async function main() {
  let seconds = 0;
  for (let wave = 0; wave <= waves; wave++) {
    const made = Array.from({ length: rooms }, kind === "peer" ? peerRoom : gyojiRoom);
    const seats = (await Promise.all(made)).flat();
    const start = performance.now();
    await Promise.all(seats.map((seat) => seat.play()));
    seconds += (performance.now() - start) / 1000;
    seats.forEach((seat) => seat.close());
    if (wave === 0) [seconds, latencies] = [0, []];
  }
  latencies.sort((a, b) => a - b);
  const at = (share) => latencies[Math.floor(latencies.length * share)];
  console.log(JSON.stringify({ rate: latencies.length / seconds, p50: at(0.5), p99: at(0.99) }));
  process.exit();
}

setTimeout(() => process.exit(1), 240_000);
main();
