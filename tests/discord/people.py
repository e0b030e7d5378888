"""A real `gyoji discord` before the stand-in, and people who use it as Discord's client would."""

import os
import re
from unittest.mock import patch

from tests.discord.limits import BUTTON, SELECT
from tests.discord.stand_in import APP, GUILD, NOW, TOKEN, Exchange, snowflakes, user_json
from tests.support.server import Server

MAY_POST = 1 << 10 | 1 << 11
_OPTION_TYPES = {str: 3, int: 4, bool: 5, bytes: 11}


class Bot(Server):
    program = ("-m", "tests.discord.launch", "discord")

    def __init__(self, discord, db, *options):
        super().__init__(db, *options)
        self.discord, self.db = discord, db

    def start(self):
        self.discord.gateway = None
        with patch.dict(os.environ, DISCORD_TOKEN=TOKEN, STAND_IN_PORT=str(self.discord.port)):
            super().start()
        self.discord.until(lambda: self.discord.gateway is not None)


class Channel:
    def __init__(self, discord):
        self.discord, self.id, self.permissions = discord, next(snowflakes), MAY_POST

    def user(self, name="someone", id=None, locale="en-US", roles=()):
        return User(self, id or next(snowflakes), name, locale, roles)

    @property
    def public(self):
        return [m for m in self.discord.messages if m.channel == self.id and m.reader is None]

    @property
    def log(self):
        return "\n".join(message.text for message in self.public)

    def shows(self, text):
        """The first public message with the text, once it has come."""
        return self.discord.until(lambda: next((m for m in self.public if text in m.text), None))

    def calls(self, user):
        return self.discord.until(lambda: [m for m in self.public if user.id in m.pings])[-1]


def find(message, act):
    """The button or menu whose id ends that way."""
    return next((part for part in message.parts if part["custom_id"].endswith(f":{act}")), None)


class User:
    """Each act returns the bot's first message in answer."""

    aged = 0

    def __init__(self, channel, id_, name, locale, roles):
        self.channel, self.discord, self.id, self.name = channel, channel.discord, id_, name
        self._payload = {
            "application_id": APP,
            "version": 1,
            "attachment_size_limit": 10 << 20,
            "guild_id": GUILD,
            "channel": {"id": channel.id, "type": 0, "name": "table", "position": 0},
            "locale": locale,
            "member": {"user": user_json(id_, name), "roles": roles, "joined_at": NOW, "flags": 0},
        }

    def _send(self, kind, data, message=None):
        self.last = exchange = Exchange(self.channel.id, self.id, message, self.aged)
        payload = {"type": kind, "data": data, "app_permissions": str(self.channel.permissions)}
        attached = {"message": message.json()} if message else {}
        self.discord.interact(exchange, self._payload | payload | attached)
        self.discord.until(lambda: exchange.reply)
        if exchange.reply["type"] in (8, 9):
            return exchange.reply["data"]
        return self.discord.until(lambda: exchange.messages)[0]

    def reads(self, text):
        """All the messages in answer to the last act, once one of them has the text."""
        self.discord.until(lambda: any(text in message.text for message in self.last.messages))
        return self.last.messages

    def _command(self, name, options, **extra):
        (command,) = (command for command in self.discord.commands if command["name"] == name)
        known = {option["name"]: option["type"] for option in command["options"]}
        given, attachments = [], {}
        for key, value in options.items():
            assert known[key] == _OPTION_TYPES[type(value)]
            if isinstance(value, bytes):
                id_ = next(snowflakes)
                self.discord.files[id_] = value
                url = f"http://127.0.0.1:{self.discord.port}/files/{id_}"
                file = {"id": id_, "filename": "x.toml", "size": len(value)}
                attachments[id_], value = file | {"url": url, "proxy_url": url}, id_
            given.append({"name": key, "type": known[key], "value": value, **extra})
        resolved = {"attachments": attachments}
        return {"id": "1", "type": 1, "name": name, "options": given, "resolved": resolved}

    def slash(self, name, **options):
        return self._send(2, self._command(name, options))

    def completions(self, name, **option):
        return self._send(4, self._command(name, option, focused=True))["choices"]

    def click(self, message, which):
        """By the button's label, or by the end of its id."""
        labelled = (part for part in message.parts if part.get("label") == which)
        button = next(labelled, None) or find(message, which)
        assert button and button["type"] == BUTTON, (which, message)
        return self._send(3, {"custom_id": button["custom_id"], "component_type": BUTTON}, message)

    def choose(self, message, act, *values):
        menu = find(message, act)
        assert set(values) <= {option["value"] for option in menu["options"]}
        assert menu["min_values"] <= len(values) <= menu["max_values"]
        data = {"custom_id": menu["custom_id"], "component_type": SELECT, "values": values}
        return self._send(3, data, message)

    def type_in(self, message, act, text):
        modal = self.click(message, act)
        (box,) = modal["components"][0]["components"]
        filled = {"type": box["type"], "custom_id": box["custom_id"], "value": text}
        rows = [{"type": 1, "components": [filled]}]
        return self._send(5, {"custom_id": modal["custom_id"], "components": rows}, message)

    def fill(self, panel, fields, values):
        """Give each field its value, the first one last, with only what the panel offers."""
        for at, field in reversed(list(enumerate(fields))):
            value = values.get(field.key, field.default)
            if at == 0 or value != field.default:
                panel = self._fill(self.focus(panel, at), at, field, value)
        return panel

    def focus(self, panel, at):
        if find(panel, f"field:{at}"):
            return self.click(panel, f"field:{at}")
        menu = find(panel, "field:")
        if menu and any(option["value"] == str(at) for option in menu["options"]):
            return self.choose(panel, "field:", str(at))
        return panel

    def _fill(self, panel, at, field, value):
        if find(panel, f"type:{at}"):
            text = " ".join(map(str, value)) if field.kind == "split" else str(value)
            return self.type_in(panel, f"type:{at}", text)
        offered = [choice.value for choice in field.choices]
        if field.kind == "some":
            return self._tick(panel, at, offered, value)
        place = offered.index(value) if offered else value - field.least
        if find(panel, f"pick:{at}.{place}"):
            return self.click(panel, f"pick:{at}.{place}")
        for page in range(1, place // 25 + 1):
            panel = self.click(panel, f"field:{at}.{page}")
        return self.choose(panel, f"pick:{at}", str(place))

    def _tick(self, panel, at, offered, values):
        places = []
        for value in values:
            places.append(offered.index(value))
            offered[places[-1]] = object()
        for page in range(-(-len(offered) // 25)):
            panel = self.click(panel, f"field:{at}.{page}") if page else panel
            panel = self.choose(panel, f"pick:{at}", *(str(p) for p in places if p // 25 == page))
        return panel if at else self.click(panel, "send:")


def link_in(message):
    """The room and the token."""
    return re.search(r"<https://gyoji\.example/room/(\w+)#([\w-]+)>", message.text).groups()
