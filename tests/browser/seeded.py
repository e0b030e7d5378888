"""A server whose rooms all start from one seed, so that the same clicks meet the same dice."""

from tests.support.server import Server


class SeededServer(Server):
    program = (
        "-c",
        "from gyoji.cli import main; from gyoji.table.rooms.registry import RoomRegistry; "
        "RoomRegistry.seed = 1; main()",
        "serve",
    )

    def create_solo(self, sample):
        """A room against bots, in which no countdown keeps the player waiting."""
        made = self.create(sample, solo="true")
        made["tokens"]["gm"] = self.http("POST", f"/api/rooms/{made['room']}/gm").json()["token"]
        self.sit(made, "gm").send("configure", settings={"countdown": 0})
        return made
