"""Draws widgets, prompts and events in the terminal."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from rich import box
from rich.cells import set_cell_size
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from gyoji.cli.screen import Screen
from gyoji.engine import widgets as w
from gyoji.engine.cells import cell_name, column_name
from gyoji.engine.storage.records import Event
from gyoji.table.chat.typed.help import heading
from gyoji.table.chat.typed.menus import Blank, Item, Menu
from gyoji.text.message import Msg

LONGEST_BAR = 12
CARD_WIDTH = 39

TONES = {
    "good": "green",
    "bad": "red",
    "notice": "yellow",
    "secret": "magenta",
    "dim": "dim",
    "gm": "cyan",
    "heading": "bold",
}
# Each look has its own characters, so that a map reads without colour.
TERRAIN = {
    "open": (" . ", "dim"),
    "wall": ("###", ""),
    "rough": (" : ", "yellow"),
    "forest": (" T ", "green"),
    "water": (" ~ ", "blue"),
    "building": ("[_]", ""),
    "road": (" = ", "dim"),
    "high": (" ^ ", "yellow"),
    "hazard": (" ! ", "red"),
}


def event_line(screen: Screen, event: Event) -> Text:
    tone = (screen.catalogue.find(event.key) or {}).get("tone", "")
    return screen.text(event, "dim strike" if event.undone else TONES.get(tone, ""))


def draw_view(screen: Screen, widgets: Sequence[w.Widget], *, unfold: bool = True) -> Group:
    """Draw a seat's view. Without `unfold`, a fighter is one line and skill grids are left out."""
    rosters = [widget for widget in widgets if isinstance(widget, w.Roster)]
    painter = _Painter(screen, {c.id: c.name for each in rosters for c in each.cards}, unfold)
    shown = [widget for widget in widgets if unfold or not isinstance(widget, w.SkillGrid)]
    return Group(*(_DRAWERS[type(widget)](painter, widget) for widget in shown))


def draw_prompt(screen: Screen, menu: Menu) -> Group:
    parts: list[RenderableType] = []
    for blank in menu.blanks:
        if blank.required or not blank.empty:
            parts.append(screen.text(heading(menu, blank), "bold" if blank.required else ""))
            parts += _choices(screen, blank)
    return Group(*parts)


def _choices(screen: Screen, blank: Blank) -> Iterator[RenderableType]:
    groups: dict[str, list[Text]] = {}
    for item in blank.items:
        group = screen.text(item.choice.label.group).plain
        groups.setdefault(group, []).append(_choice(screen, blank, item))
    for group, choices in groups.items():
        if group:
            yield Text(f" {group}", "underline")
        yield Columns(choices, padding=(0, 2))


def _choice(screen: Screen, blank: Blank, item: Item) -> Text:
    label, barred = item.choice.label, item.choice.barred
    mark = "-" if blank.field.kind == "split" else f"[{item.mark or '×'}]"
    line = Text.assemble("  ", (mark, "cyan"), " ", screen.text(label.text))
    if blank.has_cells and label.cell and cell_name(label.cell) not in line.plain:
        line.append(f" {cell_name(label.cell)}")
    if barred or label.hint:
        line += Text.assemble(" (", screen.text(barred or label.hint), ")", style="dim")
    if barred:
        line.stylize("dim")
    return line


class _Painter:
    def __init__(self, screen: Screen, names: Mapping[str, str], unfold: bool) -> None:
        self.text, self.names, self.unfold = screen.text, names, unfold

    def toned(self, part: w.Tag | w.Slot | w.Square | w.Zone) -> Text:
        return self.text(part.label, TONES.get(part.tone, ""))

    def tags(self, tags: Iterable[w.Tag]) -> Text:
        return Text(" / ").join(map(self.toned, tags))

    def banner(self, banner: w.Banner) -> RenderableType:
        return Text.assemble("== ", self.tags(banner.tags), " ==", style="bold")

    def roster(self, roster: w.Roster) -> RenderableType:
        if self.unfold:
            return Columns(map(self.card, roster.cards))
        table = Table.grid(Column(no_wrap=True), Column(overflow="fold"), padding=(0, 2))
        for card in roster.cards:
            facts = [*map(self.gauge, card.gauges), self.tags(card.tags)]
            table.add_row(self.name(card), Text("  ").join(facts), style="dim" if card.out else "")
        return table

    def name(self, card: w.FighterCard) -> Text:
        name = Msg("cli.draw.out", name=card.name) if card.out else card.name
        return Text.assemble("> " if card.active else "", self.text(name, "bold"))

    def card(self, card: w.FighterCard) -> RenderableType:
        lines = [self.text(card.subtitle, "dim"), *map(self.gauge, card.gauges)]
        lines.append(self.tags(card.tags))
        for section in card.sections:
            title = self.text(section.title, "dim")
            lines.append(Text.assemble(title, ": ", self.tags(section.tags)))
        return Panel(
            Text("\n", overflow="fold").join(filter(None, lines)),
            title=self.name(card),
            title_align="left",
            subtitle=self.text(card.side) if card.side != card.name else None,
            subtitle_align="right",
            width=CARD_WIDTH,
            style="dim" if card.out else "",
            border_style="yellow" if card.active else "dim",
        )

    def gauge(self, gauge: w.Gauge) -> Text:
        amount = f" {gauge.value}" if gauge.most is None else f" {gauge.value}/{gauge.most}"
        line = Text.assemble(self.text(gauge.label), (amount, "bold"))
        for label, lit in gauge.pips:
            if self.unfold or not lit:
                line += Text(" " if lit else " ×") + self.text(label, "green" if lit else "red")
        if self.unfold and gauge.most and not gauge.pips:
            length = min(gauge.most, LONGEST_BAR)
            full = max(0, min(length, -(-gauge.value * length // gauge.most)))
            line += Text.assemble(" ", ("#" * full, "green"), ("-" * (length - full), "dim"))
        return line

    def track(self, track: w.Track) -> RenderableType:
        def content(slot: w.Slot) -> Text:
            names = [self.text(self.names.get(id_, id_)) for id_ in slot.fighters]
            return Text(", " if track.rows else "\n").join([*names, *map(self.toned, slot.tags)])

        heads, contents = map(self.toned, track.slots), map(content, track.slots)
        if track.rows:
            return self.grid(track.title, [], zip(heads, contents, strict=True))
        return self.grid(track.title, list(heads), [list(contents)])

    def skills(self, grid: w.SkillGrid) -> RenderableType:
        def line(squares: Sequence[w.Square]) -> list[Text]:
            return [
                Text.assemble(self.toned(s), " ", self.text(s.note, "dim"), gap(at))
                for at, s in enumerate(squares)
            ]

        def gap(column: int) -> str:
            return " =" if column in grid.joined else ""

        return self.grid(grid.title, line(grid.heads), map(line, grid.rows))

    def table(self, table: w.Table) -> RenderableType:
        rows = ([self.text(cell) for cell in row] for row in table.rows)
        return self.grid(table.title, [self.text(head) for head in table.heads], rows)

    def notes(self, widget: w.Notes) -> RenderableType:
        return Group(self.text(widget.title), *map(self.note, widget.notes))

    def note(self, note: w.Note) -> RenderableType:
        head = Text(" ").join(map(self.text, [note.title, *(tag.label for tag in note.tags)]))
        text = [self.text(note.text)] if note.text else []
        return Padding(Group(head, *text, *map(self.note, note.notes)), (0, 0, 0, 2))

    def grid(self, title: object, heads: list[Text], rows: Iterable[Sequence[Text]]) -> Group:
        table = Table(box=box.SIMPLE_HEAD, show_header=bool(heads), show_edge=False)
        for head in heads:
            table.add_column(head, overflow="fold")
        for row in rows:
            table.add_row(*row)
        return Group(self.text(title, "bold"), table)

    def hand(self, hand: w.Hand) -> RenderableType:
        def face(card: w.PlayingCard) -> Text:
            words = map(self.text, (card.suit, card.number, card.title, card.note))
            return Text.assemble("[", Text(" ").join(filter(None, words)), "]")

        return Group(self.text(hand.title, "bold"), Columns(map(face, hand.cards), padding=(0, 2)))

    def board(self, board: w.Board) -> RenderableType:
        marks: dict[w.Cell, Text] = {}
        key = []
        for number, token in enumerate(board.tokens, 1):
            mark = f"{'@' if token.fighter else '*'}{number}"
            marks.setdefault(token.cell, Text(set_cell_size(mark, 3), "bold cyan"))
            name = self.text(token.label or self.names.get(token.fighter, token.fighter))
            place = f" {cell_name(token.cell)} "
            key.append(Text.assemble((mark, "cyan"), " ", name, place, self.text(token.note)))
        for terrain in board.legend.values():
            key.append(Text.assemble(TERRAIN[terrain.look], " ", self.text(terrain.label)))
        key += [
            Text.assemble(("   ", f"{TONES.get(z.tone, '')} reverse"), " ", self.toned(z))
            for z in board.zones
        ]
        return Group(*_board_lines(board, marks), Columns(key, padding=(0, 2)))


def _board_lines(board: w.Board, marks: Mapping[w.Cell, Text]) -> Iterator[Text]:
    tones = {cell: TONES.get(zone.tone, "") for zone in board.zones for cell in zone.cells}
    gap = " " if board.shape == "hex" else ""

    def drawn(x: int, y: int) -> Text:
        terrain = board.legend.get(board.rows[y][x])
        look, style = TERRAIN[terrain.look] if terrain else ("   ", "")
        if board.fog and board.fog[y][x] == "?":
            look, style = look.replace(" ", "?", 1), "dim"
        cell = marks.get((x, y)) or Text(look, style)
        if (x, y) in tones:
            cell.stylize(f"{tones[x, y]} reverse")
        return cell

    columns = range(max(map(len, board.rows), default=0))
    yield Text("   " + gap.join(f"{column_name(x):^3}" for x in columns), "dim", no_wrap=True)
    for y, row in enumerate(board.rows):
        cells = Text(gap).join(drawn(x, y) for x in range(len(row)))
        yield Text.assemble((f"{y + 1:>2} ", "dim"), gap * 2 * (y % 2), cells, no_wrap=True)


_DRAWERS: dict[type[w.Widget], Callable[[_Painter, Any], RenderableType]] = {
    w.Banner: _Painter.banner,
    w.Roster: _Painter.roster,
    w.Track: _Painter.track,
    w.SkillGrid: _Painter.skills,
    w.Board: _Painter.board,
    w.Hand: _Painter.hand,
    w.Table: _Painter.table,
    w.Notes: _Painter.notes,
}
