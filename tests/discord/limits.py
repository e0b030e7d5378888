"""Discord's documented limits. Each check raises `Broken` for a body that Discord would refuse."""

import re

ROW, BUTTON, SELECT, TEXT_INPUT = 1, 2, 3, 4


class Broken(Exception):
    pass


def need(holds, what):
    if not holds:
        raise Broken(what)


def _size(text):
    return len((text or "").encode("utf-16-le")) // 2


def _fits(thing, key, least, most):
    need(least <= _size(thing.get(key)) <= most, f"{key} must be {least} to {most} long: {thing}")


def check_message(body):
    embeds = body.get("embeds") or []
    need((body.get("content") or "").strip() or embeds, "an empty message")
    _fits(body, "content", 0, 2000)
    files = body.get("files", {}).values()
    need(len(files) <= 10 and sum(map(len, files)) <= 10 << 20, "over 10 files or 10 MiB")
    need(len(embeds) <= 10, "over 10 embeds")
    need(sum(_size(e.get("description")) for e in embeds) <= 6000, "embeds over 6,000 together")
    for embed in embeds:
        _fits(embed, "description", 1, 4096)
    _check_rows(body.get("components") or [])


def check_modal(body):
    _fits(body, "title", 1, 45)
    _fits(body, "custom_id", 1, 100)
    need(body["components"], "an empty modal")
    _check_rows(body["components"])


def _check_rows(rows):
    need(len(rows) <= 5, "over 5 rows")
    ids = [part["custom_id"] for row in rows for part in row["components"]]
    need(len(ids) == len(set(ids)), f"a custom_id twice: {ids}")
    for row in rows:
        parts = row["components"]
        most = 5 if all(part["type"] == BUTTON for part in parts) else 1
        need(row["type"] == ROW and 1 <= len(parts) <= most, "a row holds 5 buttons or one other")
        for part in parts:
            _fits(part, "custom_id", 1, 100)
            _PARTS[part["type"]](part)


def _check_select(select):
    options = select["options"]
    need(1 <= len(options) <= 25, f"{len(options)} options")
    need(len({option["value"] for option in options}) == len(options), "a value twice")
    need(0 <= select["min_values"] <= select["max_values"] <= len(options), "a select's bounds")
    need(sum(o["default"] for o in options) <= select["max_values"], "too many defaults")
    _fits(select, "placeholder", 0, 150)
    for option in options:
        _fits(option, "label", 1, 100)
        _fits(option, "value", 1, 100)
        _fits(option, "description", 0, 100)


def _check_text_input(box):
    _fits(box, "label", 1, 45)
    _fits(box, "placeholder", 0, 100)
    need(1 <= box.get("max_length", 4000) <= 4000, "a text input's length")
    _fits(box, "value", 0, box.get("max_length", 4000))


_PARTS = {
    BUTTON: lambda button: _fits(button, "label", 1, 80),
    SELECT: _check_select,
    TEXT_INPUT: _check_text_input,
}


def check_choices(choices):
    need(len(choices) <= 25, "over 25 choices")
    for choice in choices:
        _fits(choice, "name", 1, 100)
        _fits(choice, "value", 1, 100)


def check_commands(commands):
    for spelling in (lambda c: c["name"], lambda c: c["name_localizations"]["ja"]):
        need(len(set(map(spelling, commands))) == len(commands), "a name twice")
    for command in commands:
        for name in (command["name"], *command["name_localizations"].values()):
            need(re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower(), f"the name {name}")
        for text in (command["description"], *command["description_localizations"].values()):
            need(1 <= _size(text) <= 100, f"the description {text}")
        check_commands(command.get("options", []))


def pinged(body, *, by_interaction):
    """Whom a message notifies. Without a word on it, interactions parse users and others all."""
    allowed = body.get("allowed_mentions") or {
        "parse": ["users"] if by_interaction else ["users", "roles", "everyone"]
    }
    text, parse = body.get("content") or "", allowed.get("parse", [])
    listed = set(map(str, allowed.get("users", [])))
    return [
        *(user for user in re.findall(r"<@!?(\d+)>", text) if "users" in parse or user in listed),
        *(re.findall(r"<@&\d+>", text) if "roles" in parse else ()),
        *(re.findall(r"@everyone|@here", text) if "everyone" in parse else ()),
    ]
