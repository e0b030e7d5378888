"""Two rooms on two real servers, in this process, and the comparison of what each seat gets."""

import asyncio
import re
import threading
from contextlib import ExitStack
from hashlib import sha256
from itertools import count, zip_longest

import httpx2
import tomli_w
import uvicorn

from gyoji.engine.scenery import files_in
from gyoji.table.rooms.registry import RoomRegistry
from gyoji.table.storage.database import connect
from gyoji.table.storage.files import Files
from gyoji.table.storage.store import Store
from gyoji.web.app import create_app
from gyoji.web.server import listen
from tests.formats.rooms import png, zipped
from tests.support.server import KEY, SEED, Client
from tests.support.table import SharedWorkers


class Leak(AssertionError):
    """A seat can tell the two rooms apart."""


class Site:
    """uvicorn on a thread, so that a test can look at a room's true state, or plant a fault."""

    def __init__(self, db):
        self.registry = RoomRegistry(Store(connect(str(db))), pace=1e6)
        self.registry.seed, self.registry.workers = SEED, SharedWorkers()
        self.app = create_app(self.registry, KEY)
        self.sockets = ExitStack()

    def __enter__(self):
        listener, self._loop = listen("127.0.0.1", 0), asyncio.new_event_loop()
        self.port = listener.getsockname()[1]
        self._server = uvicorn.Server(uvicorn.Config(self.app, log_config=None, access_log=False))
        serving = self._server.serve([listener])
        self._thread = threading.Thread(target=self._loop.run_until_complete, args=[serving])
        self._thread.start()
        origin = f"http://127.0.0.1:{self.port}"
        direct = httpx2.ASGITransport(
            self.app, raise_app_exceptions=False
        )  # a socket would cost a third more
        self._http = httpx2.AsyncClient(base_url=origin, transport=direct, trust_env=False)
        return self

    def __exit__(self, *_):
        self._server.should_exit = True
        self._thread.join()
        self._loop.close()

    def http(self, method, path, token=KEY, **options):
        headers = {"Authorization": f"Bearer {token}"}
        return self.run(self._http.request(method, path, headers=headers, **options))

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def file(self, key):
        return self.run(Files(self.registry.store).find(key))


def with_its_files(site, scenario):
    """The scenario's file: a ZIP, if it names new pictures, each of a colour made of its name."""
    toml = tomli_w.dumps(scenario)
    names = [name for name in files_in(scenario) if not site.file(name)]
    pictures = {name: png(tuple(sha256(name.encode()).digest()[:3])) for name in names}
    return zipped({"scenario.toml": toml} | pictures) if names else toml


class Room:
    """A room with every seat connected, and no countdown."""

    def __init__(self, site, scenario):
        made = site.http("POST", "/api/rooms", content=with_its_files(site, scenario))
        assert made.is_success, made.text
        self.site, self.id, self.tokens = site, made.json()["room"], made.json()["tokens"]
        self._files = {}
        self.clients = {seat: self.connect(seat) for seat in self.tokens}
        self._room = site.registry.room(self.id)
        self.clients["gm"].send("configure", id="configure", settings={"countdown": None})

    def connect(self, seat):
        return Client(self.site, self.id, self.tokens[seat])

    @property
    def match(self):
        return self.site.run(self._room.look(lambda state: state.match))

    def settle(self):
        """Wait for what the room does unasked, such as working out odds."""

        async def finish():
            while self._room._tasks:
                await asyncio.wait(self._room._tasks)

        self.site.run(finish())

    def anonymous(self, text):
        """Take out what is random by design: the room's id, its tokens and its files' keys."""
        for random in (self.id, *self.tokens.values()):
            text = text.replace(random, "*")
        # A page's nonce is random, and a replay's is the digest of its steps, keys and all.
        text = re.sub(r"(?<=nonce[-=])\"?[\w+/-]{43}=?", "*", text)
        return re.sub(r'(?<=")[\w-]{24}(?=")', self._file_for_key, text, flags=re.ASCII)

    def _file_for_key(self, found):
        """Stand for a key by what it fetches, and by how many others have been met before it."""
        key = found[0]
        if key not in self._files and (file := self.site.file(key)):
            self._files[key] = f"file {len(self._files)} {file.hash}"
        return self._files.get(key, key)


class Rooms:
    """The two rooms of a `Pair`. Whatever is done to them, its outsiders get the same bytes."""

    def __init__(self, sites, pair):
        self.pair = pair
        self.both = [Room(*each) for each in zip(sites, pair.scenarios, strict=True)]
        self.outsiders = [seat for seat in self.both[0].tokens if seat not in pair.insiders]
        self._ids = count()
        self.compare("on joining")

    def send(self, seat, kind, /, **fields):
        """Send the same request to both rooms. Returns the replies."""
        fields["id"] = f"q{next(self._ids)}"
        clients = [room.clients[seat] for room in self.both]
        return [client.reply_to(client.post(kind, **fields)) for client in clients]

    def compare(self, when):
        """Compare every frame that the outsiders' sockets have had since the last time."""
        for seat in self.outsiders:
            self.send(seat, "ping")
            clients = [room.clients[seat] for room in self.both]
            self.require_same(seat, when, ["\n".join(client.frames) for client in clients])
            for client in clients:
                client.frames.clear()

    def fetch(self, seat, method, path, params, body=None):
        """Make the same HTTP request of both rooms, and compare the replies."""
        replies = []
        for room in self.both:
            query, token = params | {"room": room.id}, room.tokens[seat]
            reply = room.site.http(
                method, path.format(room_id=room.id), token, params=query, json=body
            )
            assert not reply.is_server_error, f"{method} {path} {params} {body}"
            replies.append(f"{reply.status_code} {reply.text}")
        self.require_same(seat, f"by {method} {path} {params} {body}", replies)
        return reply

    def require_same(self, seat, when, texts):
        first, second = (room.anonymous(t) for room, t in zip(self.both, texts, strict=True))
        if first != second:
            differing = (at for at, (a, b) in enumerate(zip_longest(first, second)) if a != b)
            start = max(0, next(differing) - 150)
            shown = "\n\n".join(text[start : start + 500] for text in (first, second))
            raise Leak(f"{seat} can tell the rooms apart {when}:\n\n{shown}")
