"""A stand-in for the room's socket, to put exact widgets and prompts before the page."""

import msgspec

from gyoji.engine.prompts import Choice, Field, Label, Prompt, Seat
from gyoji.table.protocol import Countdown, Done, Reactions, Settings, Update, Welcome

EMPTY_TABLE = {
    "welcome": Welcome("p1", "稽古", "staged", "試し"),
    "seats": [Seat("gm", "GM"), Seat("p1", "東", ["f1"])],
    "online": {"p1": 1},
    "widgets": [],
    "prompts": [],
    "changeable": [],
    "countdown": Countdown(),
    "reactions": Reactions(),
    "over": False,
    "winners": [],
    "settings": Settings(),
    "voices": {},
    "fresh_log": True,
}


def choice(value, barred="", **label):
    return Choice(value, Label(str(value), **label), barred)


def one(key, *choices, **more):
    return Field("one", key, key, choices, **more)


def asking(*fields, id="q1", **more):
    return [Prompt(id, "f1", "東", fields, **more)]


class StagedRoom:
    def __init__(self, view):
        self.view = EMPTY_TABLE | view
        self.requests = []
        self.connections = 0
        self.respond = lambda request: self.send(Done(request["id"]))

    def attach(self, page):
        self.page = page
        page.route_web_socket("**/ws/*", self._connect)

    def _connect(self, socket):
        self.socket = socket
        self.connections += 1
        socket.on_message(lambda frame: self._receive(msgspec.json.decode(frame)))

    def _receive(self, request):
        if request["type"] == "hello":
            self.update(**self.view)
        else:
            self.requests.append(request)
            self.respond(request)

    def send(self, message):
        self.socket.send(msgspec.json.encode(message).decode())

    def update(self, **fields):
        self.send(Update(1, **fields))

    def sent(self, kind):
        """The requests of a kind so far, once those on their way have arrived."""
        self.page.wait_for_timeout(150)
        self.page.evaluate("0")  # a busy page answers this only after what it had to send
        return [request for request in self.requests if request["type"] == kind]

    def answers(self):
        return [request["value"] for request in self.sent("answer")]
