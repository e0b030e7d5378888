"""The screen: a banner, the map or the line, and the cards."""

from functools import lru_cache

from gyoji.engine.redrawing import reused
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
from gyoji.games.machinewalker.model.field import Field
from gyoji.games.machinewalker.model.options import Rules
from gyoji.games.machinewalker.model.sight import seen_cells
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import Environment, Kind
from gyoji.games.machinewalker.view.cards import card
from gyoji.text.message import Msg, Text, term

_FOG = bytes.maketrans(b"\x00\x01", b"?.")


def view(state: MachineWalkerState, seat: str) -> list[Widget]:
    """Draw a battle as one seat knows it."""
    listed = [unit for unit in state.fighters if not _is_mere_crew(state, unit)]
    roster = Roster([card(state, unit, seat) for unit in listed])
    if state.talking:
        return [_banner(state), roster]
    return [_banner(state), _board(state, seat) if state.rules.hex_map else _line(state), roster]


def _is_mere_crew(state: MachineWalkerState, unit: Unit) -> bool:
    """Say whether a person has no player of their own, and so no card but their machine's."""
    aboard = unit.kind is Kind.PERSON and bool(unit.aboard)
    return aboard and unit.seat == state.units[unit.aboard].seat


def _banner(state: MachineWalkerState) -> Banner:
    tags = [Tag(Msg("turn", turn=state.round))] if state.story.stage == "fight" else []
    if state.phase and not state.over:
        tags.append(Tag(Msg("phase", side=state.phase), "notice"))
    tags.append(Tag(Msg("scale_tag", scale=state.options.scale), "dim"))
    if state.rules.environments and state.options.environment is not Environment.ORDINARY:
        tags.append(Tag(term(state.options.environment), "bad"))
    return Banner([*tags, _rules_tag(state.rules)])


@lru_cache(maxsize=64)
def _rules_tag(rules: Rules) -> Tag:
    names = rules.in_use()
    return Tag(Msg("rules_tag", count=len(names)), "dim", Msg("rules_in_use", rules=names))


def _note(unit: Unit) -> Text:
    return Msg("status.flying") if unit.flying else Msg("status.hidden") if unit.hidden else ""


def _board(state: MachineWalkerState, seat: str) -> Board:
    field = state.field
    tokens = [Token(unit.at, unit.id, note=_note(unit)) for unit in state.afield()]
    zones = [Zone(Msg("hole"), field.holes, "good")] if field.holes else []
    zones += [Zone(Msg("breach", size=b.size, now=b.damage), [b.cell]) for b in state.breaches]
    sight = seen_cells(state, seat)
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


def _line(state: MachineWalkerState) -> Track:
    def slot(position: int) -> Slot:
        cell = position, 0
        ground = state.field.ground(cell)
        tags = [Tag(ground.label(), "dim")] if ground.mark != "." else []
        tags += [Tag(Msg("hole"), "good")] if cell in state.holes else []
        breaches = [breach for breach in state.breaches if breach.cell == cell]
        tags += [Tag(Msg("breach", size=b.size, now=b.damage), "notice") for b in breaches]
        return Slot(str(position + 1), [u.id for u in state.afield() if u.at == cell], tags)

    return Track(Msg("positions"), [slot(position) for position in range(state.field.width)])
