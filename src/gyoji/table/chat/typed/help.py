"""Completion, and the body of `/help`."""

from collections.abc import Iterator
from itertools import islice

from gyoji.engine.prompts import Prompt
from gyoji.engine.runtime.match import Match
from gyoji.table.chat.typed.filling import Filling, how_to_answer
from gyoji.table.chat.typed.menus import Blank, Item, Menu, control_menus, prompt_menus
from gyoji.table.chat.typed.reading import MOST_NAME_WORDS, openings
from gyoji.table.chat.typed.words import find, split
from gyoji.text.message import Lang, Msg

MOST_COMPLETIONS = 20
MOST_LISTED = 60
MOST_INLINE = 6


def complete(match: Match, seat: str, line: str, lang: Lang) -> list[str]:
    """List the whole lines that this one could become. Neither has a leading `/`."""
    prompts, controls = prompt_menus(match, seat), control_menus(match, seat)
    lines: list[str] = []
    for menu, start, claim in openings(prompts, controls, line):
        named = claim or len(prompts) > 1
        head = f"{match.say(menu.title, lang)} " if named else ""
        if claim and start == len(line) and not line[-1].isspace():
            lines.append(head.strip())
        else:
            lines += islice(_continuations(menu, head, line[start:], lang), MOST_COMPLETIONS)
    if not line.strip():
        lines += [match.say(menu.title, lang) for menu in controls]
    return list(dict.fromkeys(lines))[:MOST_COMPLETIONS]


def _continuations(menu: Menu, head: str, typed: str, lang: Lang) -> Iterator[str]:
    words = split(typed)
    cuts = [word.start for word in words[-MOST_NAME_WORDS:]]
    if not typed[-1:].strip():
        cuts.insert(0, len(typed))
    for cut in cuts:
        done, rest = typed[:cut], [word for word in words if word.start >= cut]
        filling = Filling(menu, done, 0, lang)
        if filling.words or (done.strip() and not filling.values):
            continue
        items = [
            item
            for blank in filling.missing()[:1] or filling.open_blanks()
            for item in filling.unpicked(blank)
            if not item.choice.barred and blank.field.kind != "split"
        ]
        if rest:
            found = find(rest, ((item, item.names) for item in items))
            items = found.fitting if found and found.length == len(rest) else []
        for item in items:
            yield head + _naming(menu, done, item, lang)
        if items:
            return


def _naming(menu: Menu, done: str, item: Item, lang: Lang) -> str:
    """Add a choice's label to the line, or its mark if the label would not pick it."""
    line = done + menu.phrase(item, lang)
    check = Filling(menu, line, 0, lang)
    return line if item in check.picked and not check.words else done + item.mark


def explain(match: Match, seat: str, lang: Lang) -> str:
    """Describe the open prompts with their choices, and the controls with their fields."""
    prompts, controls = prompt_menus(match, seat), control_menus(match, seat)
    lines: list[object] = [line for menu in prompts for line in _prompt_lines(menu, lang)]
    lines.append(Msg("table.typed.help.answer" if prompts else "table.typed.nothing_asked"))
    if len(prompts) > 1:
        lines.append(Msg("table.typed.help.several", name=prompts[0].title))
    if any(len(menu.source.fields) > 1 for menu in prompts):
        lines.append(Msg("table.typed.help.riders"))
    if controls:
        lines += ["", Msg("table.typed.help.controls"), *(_usage(m, lang) for m in controls)]
    return "\n".join(match.say(line, lang) for line in lines)


def heading(menu: Menu, blank: Blank) -> Msg:
    """Write a field's title, with how to answer it."""
    title = blank.field.title
    if blank.field.kind != "one" and (blank.required or blank.field.kind != "some"):
        title = Msg("table.typed.help.how", title=title, how=how_to_answer(blank))
    if not blank.required:
        return Msg("table.typed.help.rider", title=title, key=blank.field.key)
    changeable = isinstance(menu.source, Prompt) and menu.source.answered
    key = "table.typed.help.changeable" if changeable else "table.typed.help.prompt"
    return Msg(key, name=menu.title, title=title)


def _prompt_lines(menu: Menu, lang: Lang) -> Iterator[object]:
    for blank in menu.blanks:
        if blank.empty and not blank.required:
            continue
        yield heading(menu, blank)
        for item in blank.items[:MOST_LISTED]:
            note = menu.match.say(item.choice.barred or item.choice.label.hint, lang)
            mark = "-" if blank.field.kind == "split" else f"[{item.mark or '×'}]"
            yield f"  {mark} {menu.phrase(item, lang)}" + (f" ({note})" if note else "")
        if len(blank.items) > MOST_LISTED:
            yield Msg("table.typed.more", count=len(blank.items) - MOST_LISTED)


def _usage(menu: Menu, lang: Lang) -> str:
    def field(blank: Blank) -> str:
        title = menu.match.say(blank.field.title, lang)
        if 0 < len(blank.items) <= MOST_INLINE:
            title += ": " + "|".join(menu.phrase(item, lang) for item in blank.offered)
        return f"<{title}>" if blank.required else f"[{title}]"

    shown = [blank for blank in menu.blanks if not blank.settled]
    return " ".join([f"  {menu.match.say(menu.title, lang)}", *map(field, shown)])
