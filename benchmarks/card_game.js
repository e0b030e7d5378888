// The peer's game for boardgame.io: four players with hidden hands, who play a card and draw one.
const { PlayerView } = require("boardgame.io/core");

const TURNS = 40;

exports.game = {
  name: "cards",
  setup: ({ random }) => ({
    players: Object.fromEntries([0, 1, 2, 3].map((id) => [id, { hand: random.D6(5) }])),
    scores: [0, 0, 0, 0],
  }),
  playerView: PlayerView.STRIP_SECRETS,
  turn: { maxMoves: 1 },
  moves: {
    play: {
      client: false,
      move: ({ G, playerID, random }, card) => {
        const hand = G.players[playerID].hand;
        G.scores[playerID] += hand[card];
        hand[card] = random.D6();
      },
    },
  },
  endIf: ({ ctx }) => ctx.turn > TURNS,
};

exports.move = (playerID, credentials) => ({
  type: "MAKE_MOVE",
  payload: { type: "play", args: [Math.floor(Math.random() * 5)], playerID, credentials },
});
