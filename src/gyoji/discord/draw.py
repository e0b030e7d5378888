"""Draws log lines and widgets as lines of Discord's markdown."""

from collections.abc import Iterable, Iterator, Sequence

from gyoji.dice.odds.report import percent
from gyoji.discord.markup import Pen, abridge
from gyoji.engine import widgets as w
from gyoji.engine.cells import cell_name
from gyoji.table.protocol import Bar, Line
from gyoji.text.message import Msg

LONGEST_BAR = 16
_STYLES = {"heading": "**{}**", "gm": "*{}*"}


def log_lines(pen: Pen, lines: Iterable[Line]) -> list[str]:
    return [drawn for line in lines for drawn in _log_line(pen, line)]


def _log_line(pen: Pen, line: Line) -> list[str]:
    if line.kind != "say":
        return pen.lines(line.text, "~~{}~~" if line.undone else _STYLES.get(line.tone, "{}"))
    who = Msg("table.export.whisper", name=line.name, to=line.to) if line.to else line.name
    # Talk is quoted, so that it cannot pass for a result or a line of the referee's.
    talk = [f"> **{pen.inline(who)}**", *pen.lines(line.text, "> {}")]
    return [*talk, *pen.lines(abridge(pen.plain(line.result))), *chart(pen, line.chart)]


def chart(pen: Pen, bars: Sequence[Bar]) -> Iterator[str]:
    tallest = max((bar.chance for bar in bars), default=0) or 1
    widest = max((len(bar.label) for bar in bars), default=0)
    for bar in bars:
        drawn = ("█" if bar.marked else "▒") * round(LONGEST_BAR * bar.chance / tallest)
        yield f"`{pen.label(bar.label, 60):>{widest}} {percent(bar.chance):>7}` {drawn}"


def view(pen: Pen, widgets: Sequence[w.Widget]) -> list[str]:
    rosters = [widget for widget in widgets if isinstance(widget, w.Roster)]
    names = {card.id: card.name for roster in rosters for card in roster.cards}
    lines: list[str] = []
    for widget in widgets:
        for title, rows in _blocks(pen, widget, names):
            lines += pen.lines(title, "**{}**")
            lines += (line for row in rows for line in pen.lines(row, "- {}"))
    return lines


def _blocks(
    pen: Pen, widget: w.Widget, names: dict[str, str]
) -> Iterator[tuple[object, Iterable[str]]]:
    """Write a widget as blocks of plain text, each a heading and its rows."""
    match widget:
        case w.Banner(tags):
            yield _tags(pen, tags), ()
        case w.Roster(cards):
            yield from (_card(pen, card) for card in cards)
        case w.Track(title, slots):
            yield title, (_slot(pen, s, names) for s in slots if s.fighters or s.tags)
        case w.SkillGrid(title, heads, rows):
            columns = zip(heads, zip(*rows, strict=False), strict=False)
            yield title, (_skills(pen, head, column) for head, column in columns)
        case w.Hand(title, cards):
            yield title, (_join(pen, " ", c.suit, c.number, c.title, c.note) for c in cards)
        case w.Table(title, heads, rows):
            yield title, (_join(pen, " / ", *row) for row in (heads, *rows))
        case w.Notes(_, title, notes):
            every = (each for note in notes for each in (note, *note.notes))
            yield title, (_join(pen, " ", n.title, _tags(pen, n.tags), n.text) for n in every)
        case w.Board():
            yield Msg("discord.draw.board"), (_token(pen, t, names) for t in widget.tokens)


def _join(pen: Pen, between: str, *texts: object) -> str:
    return between.join(filter(None, map(pen.plain, texts)))


def _tags(pen: Pen, tags: Iterable[w.Tag]) -> str:
    return _join(pen, " / ", *(tag.label for tag in tags))


def _card(pen: Pen, card: w.FighterCard) -> tuple[str, list[str]]:
    name = Msg("discord.draw.out", name=card.name) if card.out else card.name
    return _join(pen, " ", "▶" if card.active else "", name, card.subtitle), [
        " / ".join(_gauge(pen, gauge) for gauge in card.gauges),
        _tags(pen, card.tags),
        *(_join(pen, ": ", s.title, _tags(pen, s.tags)) for s in card.sections if s.tags),
    ]


def _gauge(pen: Pen, gauge: w.Gauge) -> str:
    amount = gauge.value if gauge.most is None else f"{gauge.value}/{gauge.most}"
    pips = (("●" if lit else "×") + pen.plain(label) for label, lit in gauge.pips)
    return _join(pen, " ", gauge.label, amount, *pips)


def _slot(pen: Pen, slot: w.Slot, names: dict[str, str]) -> str:
    there = [names.get(fighter, fighter) for fighter in slot.fighters]
    return _join(pen, ": ", slot.label, _join(pen, " / ", there, _tags(pen, slot.tags)))


def _skills(pen: Pen, head: w.Square, column: Iterable[w.Square]) -> str:
    squares = (("★" if s.tone == "good" else "") + pen.plain(s.label) + s.note for s in column)
    return _join(pen, ": ", head.label, " ".join(squares))


def _token(pen: Pen, token: w.Token, names: dict[str, str]) -> str:
    name = token.label or names.get(token.fighter, token.fighter)
    return _join(pen, " ", name, cell_name(token.cell), token.note)
