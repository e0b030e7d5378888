"""As much of Discord's API and gateway as the bot uses, on loopback and in a thread of its own.

A request that Discord would refuse is refused, and noted in `faults`.
"""

import asyncio
import json
import threading
import time
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count

from aiohttp import web

from tests.discord import limits
from tests.discord.limits import need

TOKEN = "stand-in.token"
APP, OWNER, GUILD, GM_ROLE = "100", "101", "102", "103"
EPHEMERAL = 1 << 6
PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15
NOW = "2027-01-01T00:00:00+00:00"

BLOCKED_WORD = "禁句"
TOKEN_SECONDS = 15 * 60

snowflakes = map(str, count(10**17))


def dated_snowflake(moment):
    return str(int(moment * 1000 - 1420070400000) << 22 | int(next(snowflakes)) % 4096)


def user_json(id_, name="someone"):
    return {"id": id_, "username": name, "discriminator": "0", "avatar": None}


@dataclass
class Message:
    channel: str
    reader: str | None  # the one user who sees an ephemeral message
    body: dict = field(default_factory=dict)
    pings: list = field(default_factory=list)
    id: str = field(default_factory=lambda: next(snowflakes))

    @property
    def text(self):
        embeds = [embed["description"] for embed in self.body.get("embeds") or []]
        return "\n".join([self.body.get("content") or "", *embeds]).strip()

    @property
    def parts(self):
        return [part for row in self.body.get("components") or [] for part in row["components"]]

    def json(self):
        blank = {
            "content": "",
            "embeds": [],
            "attachments": [],
            "mentions": [],
            "mention_roles": [],
        }
        return blank | {
            "id": self.id,
            "channel_id": self.channel,
            "author": user_json(APP),
            "type": 0,
            "flags": EPHEMERAL if self.reader else 0,
            "timestamp": NOW,
            "edited_timestamp": None,
            **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
        }


@dataclass
class Exchange:
    """An interaction and what came of it."""

    channel: str
    user: str
    clicked: Message | None
    aged: float = 0  # seconds that are taken to have passed since
    began: float = field(default_factory=time.monotonic)
    reply: dict | None = None
    original: Message | None = None
    thinking: bool = False
    messages: list = field(default_factory=list)


async def _body(request):
    """A message's fields. Its attachments come as parts of a form, and are put under `files`."""
    if request.content_type != "multipart/form-data":
        return await request.json()
    form = await request.post()
    files = {part.filename: part.file.read() for part in form.values() if hasattr(part, "file")}
    return json.loads(form["payload_json"]) | {"files": files}


def _json(data, status=200, headers=None):
    # discord.py reads JSON only under exactly this type, with no charset.
    body = json.dumps(data).encode()
    return web.Response(body=body, status=status, headers=headers, content_type="application/json")


class StandIn:
    def __init__(self):
        self.messages, self.faults, self.commands = [], [], []
        self.exchanges, self.files = {}, {}
        self.forbidden = set()  # channels
        self.gateway = None
        self._changed = threading.Condition()
        self._posts = defaultdict(list)
        self._sequence = count(1)
        self._loop = asyncio.new_event_loop()

    def __enter__(self):
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._run(self._start())
        return self

    def __exit__(self, *_):
        self._run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(30)

    def until(self, test):
        """Waits for `test` to give something, and returns that."""
        with self._changed:
            found = self._changed.wait_for(lambda: self.faults or test(), 30)
        assert not self.faults, self.faults
        assert found, "the bot never sent it"
        return found

    def interact(self, exchange, payload):
        id_ = dated_snowflake(time.time() - exchange.aged)
        self.exchanges[id_] = exchange
        self._run(self._dispatch("INTERACTION_CREATE", payload | {"id": id_, "token": id_}))

    async def _start(self):
        @web.middleware
        async def enforce(request, handler):
            try:
                open_to_all = ("/gateway", "/files", "/api/interactions", "/api/webhooks")
                known = request.headers.get("Authorization") == f"Bot {TOKEN}"
                if not (known or request.path.startswith(open_to_all)):
                    return _json({"message": "401: Unauthorized", "code": 0}, 401)
                return await handler(request)
            except (limits.Broken, web.HTTPNotFound) as broken:
                self.faults.append(f"{request.method} {request.path}: {broken}")
                return _json({"message": str(broken), "code": 50035}, 400)
            finally:
                self._notify()

        app = web.Application(middlewares=[enforce], client_max_size=20 << 20)
        app.add_routes(
            [
                web.get("/gateway", self._connect),
                web.get("/files/{id}", self._download),
                web.get("/api/users/@me", self._me),
                web.get("/api/oauth2/applications/@me", self._application),
                web.put(f"/api/applications/{APP}/commands", self._register),
                web.post("/api/channels/{channel}/messages", self._post),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.post(f"/api/webhooks/{APP}/{{token}}", self._follow_up),
                web.patch(f"/api/webhooks/{APP}/{{token}}/messages/{{id}}", self._edit),
            ]
        )
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]

    def _notify(self):
        with self._changed:
            self._changed.notify_all()

    async def _download(self, request):
        return web.Response(body=self.files[request.match_info["id"]])

    async def _me(self, request):
        return _json(user_json(APP, "Gyoji"))

    async def _application(self, request):
        texts = dict.fromkeys(("name", "description", "verify_key"), "")
        flags = dict.fromkeys(("bot_public", "bot_require_code_grant"), False)
        return _json({"id": APP, "icon": None, "owner": user_json(OWNER), **texts, **flags})

    async def _register(self, request):
        self.commands = await request.json()
        limits.check_commands(self.commands)
        return _json([])

    async def _connect(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            message = frame.json()
            if message["op"] == 1:
                await socket.send_json({"op": 11})
            elif message["op"] == 2:
                need(not message["d"]["intents"] & PRIVILEGED_INTENTS, "a privileged intent")
                await self._welcome(socket)
        return socket

    async def _welcome(self, socket):
        resume = f"ws://127.0.0.1:{self.port}/gateway"
        ready = {"user": user_json(APP), "guilds": [], "session_id": "s"}
        await self._dispatch("READY", ready | {"resume_gateway_url": resume}, socket)
        roles = [{"id": id_, "name": id_} for id_ in (GUILD, GM_ROLE)]
        await self._dispatch("GUILD_CREATE", {"id": GUILD, "name": "", "roles": roles}, socket)
        self.gateway = socket
        self._notify()

    async def _dispatch(self, event, data, socket=None):
        frame = {"op": 0, "t": event, "s": next(self._sequence), "d": data}
        await (self.gateway if socket is None else socket).send_json(frame)

    def _write(self, message, body, *, by_interaction=True):
        limits.check_message(message.body | body)
        message.body = message.body | body
        message.pings = limits.pinged(body, by_interaction=by_interaction)
        if message not in self.messages:
            self.messages.append(message)
        return message

    async def _post(self, request):
        """Five messages in five seconds, told in the headers."""
        channel, now = request.match_info["channel"], time.time()
        if channel in self.forbidden:
            self.forbidden.remove(channel)
            return _json({"message": "Missing Permissions", "code": 50013}, 403)
        body = await _body(request)
        if BLOCKED_WORD in body.get("content", ""):
            return _json({"message": "Blocked by AutoMod", "code": 200000}, 400)
        posts = self._posts[channel]
        if posts and now >= posts[0] + 5:
            posts.clear()
        posts.append(now)
        wait = posts[0] + 5 - now
        headers = {
            "Via": "stand-in",
            "X-RateLimit-Limit": "5",
            "X-RateLimit-Remaining": str(max(0, 5 - len(posts))),
            "X-RateLimit-Reset-After": f"{wait + 0.01:.3f}",
        }
        if len(posts) > 5:
            return _json({"message": "Slow down", "retry_after": wait}, 429, headers)
        message = self._write(Message(channel, None), body, by_interaction=False)
        return _json(message.json(), headers=headers)

    def _new_message(self, exchange, body):
        return Message(
            exchange.channel, exchange.user if body.get("flags", 0) & EPHEMERAL else None
        )

    async def _callback(self, request):
        exchange, reply = self.exchanges[request.match_info["token"]], await request.json()
        need(time.monotonic() - exchange.began <= 3, "no reply within 3 seconds")
        need(exchange.reply is None, "a second first reply")
        body = reply.get("data", {})
        match reply["type"]:
            case 4:
                exchange.original = self._write(self._new_message(exchange, body), body)
                exchange.messages.append(exchange.original)
            case 5:
                exchange.original, exchange.thinking = self._new_message(exchange, body), True
            case 6:
                need(exchange.clicked, "no message to update")
                exchange.original = exchange.clicked
            case 8:
                limits.check_choices(body["choices"])
            case 9:
                limits.check_modal(body)
        exchange.reply = reply
        return _json({"interaction": {"id": request.match_info["id"]}})

    async def _follow_up(self, request):
        exchange, body = self.exchanges[request.match_info["token"]], await _body(request)
        # After a defer, the first follow-up has the defer's privacy, whatever its own flags say.
        message = exchange.original if exchange.thinking else self._new_message(exchange, body)
        return self._deliver(exchange, message, body)

    async def _edit(self, request):
        exchange = self.exchanges[request.match_info["token"]]
        own = {message.id: message for message in exchange.messages}
        message = (own | {"@original": exchange.original}).get(request.match_info["id"])
        return self._deliver(exchange, message, await request.json())

    def _deliver(self, exchange, message, body):
        need(exchange.reply and message, "a follow-up before the first reply")
        need(not exchange.messages or exchange.aged < TOKEN_SECONDS, "an expired token")
        exchange.thinking = False
        exchange.messages.append(self._write(message, body))
        return _json(message.json())
