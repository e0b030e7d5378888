// Prints the moves that boardgame.io's reducer makes in a second of processor time.
const { CreateGameReducer, InitializeGame, ProcessGameConfig } = require("boardgame.io/internal");
const cards = require("./card_game");

const game = ProcessGameConfig(cards.game);
const reduce = CreateGameReducer({ game });
const seconds = () => (({ user, system }) => (user + system) / 1e6)(process.cpuUsage());

function rate(duration) {
  const start = seconds();
  let moves = 0;
  while (seconds() - start < duration) {
    let state = InitializeGame({ game, numPlayers: 4 });
    for (; !state.ctx.gameover; moves++) state = reduce(state, cards.move(state.ctx.currentPlayer));
  }
  return moves / (seconds() - start);
}

rate(1); // for the JIT
console.log(rate(2));
