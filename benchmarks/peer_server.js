// boardgame.io's in-memory server. Prints its port.
const { Server } = require("boardgame.io/server");
const { game } = require("./card_game");

const { app } = Server({ games: [game], origins: [] });
const server = app.listen(0, "127.0.0.1", () => console.log(server.address().port));
