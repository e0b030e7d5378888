"""The screen: a banner, the map or the line, and the cards."""

from functools import lru_cache

from gyoji.engine.redrawing import reused
from gyoji.engine.state import GM
from gyoji.engine.widgets import (
    Banner,
    Board,
    Roster,
    Slot,
    Tag,
    Terrain,
    Token,
    Track,
    Widget,
    Zone,
)
from gyoji.games.machinewalker.cards import card
from gyoji.games.machinewalker.field import Field
from gyoji.games.machinewalker.options import Rules
from gyoji.games.machinewalker.sight import seen_cells
from gyoji.games.machinewalker.state import Battle, Unit
from gyoji.games.machinewalker.terms import Environment, Kind
from gyoji.text.message import Msg, Text, term

_FOG = bytes.maketrans(b"\x00\x01", b"?.")


def view(battle: Battle, seat: str) -> list[Widget]:
    listed = [unit for unit in battle.fighters if not _is_mere_crew(battle, unit)]
    return [
        _banner(battle),
        _board(battle, seat) if battle.rules.hex_map else _line(battle),
        Roster([card(battle, unit, own=seat in (GM, unit.seat)) for unit in listed]),
    ]


def _is_mere_crew(battle: Battle, unit: Unit) -> bool:
    """Shown on their machine's card, unless they have a player of their own."""
    aboard = unit.kind is Kind.PERSON and bool(unit.aboard)
    return aboard and unit.seat == battle.units[unit.aboard].seat


def _banner(battle: Battle) -> Banner:
    tags = [Tag(Msg("turn", turn=battle.round))]
    if battle.phase and not battle.over:
        tags.append(Tag(Msg("phase", side=battle.phase), "notice"))
    tags.append(Tag(Msg("scale_tag", scale=battle.options.scale), "dim"))
    if battle.rules.environments and battle.options.environment is not Environment.ORDINARY:
        tags.append(Tag(term(battle.options.environment), "bad"))
    return Banner([*tags, _rules_tag(battle.rules)])


@lru_cache(maxsize=64)
def _rules_tag(rules: Rules) -> Tag:
    names = rules.in_use()
    return Tag(Msg("rules_tag", count=len(names)), "dim", Msg("rules_in_use", rules=names))


def _note(unit: Unit) -> Text:
    return Msg("status.flying") if unit.flying else Msg("status.hidden") if unit.hidden else ""


def _board(battle: Battle, seat: str) -> Board:
    field = battle.field
    tokens = [Token(unit.at, unit.id, note=_note(unit)) for unit in battle.afield()]
    zones = [Zone(Msg("hole"), field.holes, "good")] if field.holes else []
    zones += [Zone(Msg("breach", size=b.size, now=b.damage), [b.cell]) for b in battle.breaches]
    sight = seen_cells(battle, seat)
    fog = [] if sight is None else _fog(sight, field.width)
    return Board("hex", field.rows, _legend(field), tokens, zones, fog)


@lru_cache(maxsize=32)
def _legend(field: Field) -> dict[str, Terrain]:
    marks = sorted(set("".join(field.rows)))
    return {mark: Terrain(field.legend[mark].label(), field.legend[mark].look) for mark in marks}


@reused
def _fog(sight: bytes, width: int) -> list[str]:
    text = sight.translate(_FOG).decode()
    return [text[start : start + width] for start in range(0, len(text), width)]


def _line(battle: Battle) -> Track:
    def slot(position: int) -> Slot:
        cell = position, 0
        ground = battle.field.ground(cell)
        tags = [Tag(ground.label(), "dim")] if ground.mark != "." else []
        tags += [Tag(Msg("hole"), "good")] if cell in battle.holes else []
        breaches = [breach for breach in battle.breaches if breach.cell == cell]
        tags += [Tag(Msg("breach", size=b.size, now=b.damage), "notice") for b in breaches]
        return Slot(str(position + 1), [u.id for u in battle.afield() if u.at == cell], tags)

    return Track(Msg("positions"), [slot(position) for position in range(battle.field.width)])
