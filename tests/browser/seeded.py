"""A server whose rooms all start from one seed, so that the same clicks meet the same dice."""

import os

from tests.support.server import Server

SEED = int(os.environ.get("GYOJI_TEST_SEED", "1"))  # of the dice, and of random answers


class SeededServer(Server):
    program = (
        "-c",
        "from gyoji.cli import main; from gyoji.table.rooms.registry import RoomRegistry; "
        f"RoomRegistry.seed = {SEED}; main()",
        "serve",
    )

    def create_solo(self, sample):
        """A room against bots, in which no countdown keeps the player waiting."""
        made = self.create(sample, solo="true")
        made["tokens"]["gm"] = self.http("POST", f"/api/rooms/{made['room']}/gm").json()["token"]
        self.sit(made, "gm").send("configure", settings={"countdown": 0})
        return made
