"""加護造形: a weapon or a supply, made for a while."""

from collections.abc import Iterator

from gyoji.engine.prompts import Label
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.completion import carry
from gyoji.games.exorcist.model.field import within
from gyoji.games.exorcist.model.kit import held, is_weapon, stock
from gyoji.games.exorcist.model.known import knows
from gyoji.games.exorcist.model.names import said
from gyoji.games.exorcist.model.sheet import UnitSheet, is_basic
from gyoji.games.exorcist.model.state import ExorcistState, Made, Unit
from gyoji.games.exorcist.model.terms import Art, Item, Skill
from gyoji.games.exorcist.rules.casting import WAYS, WORKS, Cast, KnownArt
from gyoji.games.exorcist.rules.damage import dismiss
from gyoji.games.exorcist.rules.moments import CLOCK, UNMAKE
from gyoji.text.message import Msg, term


def _listed(state: ExorcistState, sheet: UnitSheet) -> list[str]:
    """What can be made from a 造形リスト. What 拡 put on it needs that skill active (EX-79)."""
    wide = Skill.SHAPING_WIDE
    is_wide = wide in sheet.active_skills() and wide not in state.options.banned_skills
    return [item for item in sheet.shapes if is_wide or is_basic(sheet.book[item])]


def on_offer(state: ExorcistState, unit: Unit, known: KnownArt) -> list[str]:
    """What can be made: the list, and with 鏡 what the caster or a neighbour has (EX-80, EX-81)."""
    items = [item for source in known.sources for item in _listed(state, source)]
    if Skill.SHAPING_MIRROR in known.skills:
        for other in within(state, grid.square(unit.at, 1)):
            seen = [item for item in held(other) if knows(state, unit.seat, other, item)]
            items += [item for item in seen if is_weapon(other, item) or stock(other, item)]
    barred = None if state.options.mirror_dolls else Item.DOLL
    return [item for item in dict.fromkeys(items) if item != barred]


@WAYS.on(Art.SHAPING)
def ways(state: ExorcistState, unit: Unit, known: KnownArt) -> Iterator[Cast]:
    """Offer the art for 2 霊力, once a round (EX-13, EX-14)."""
    if Art.SHAPING not in unit.cast and on_offer(state, unit, known):
        yield Cast(Art.SHAPING, 2)


@WORKS.on(Art.SHAPING)
def shape(ref: Referee, state: ExorcistState, unit: Unit, known: KnownArt, cast: Cast) -> None:
    """Make one item, at once (EX-15)."""

    def label(item: str) -> Label:
        listed = any(item in source.shapes for source in known.sources)
        return Label(
            said(item), group=Msg("field.shapes") if listed else term(Skill.SHAPING_MIRROR)
        )

    item = ref.ask(unit, lambda: One("shape", on_offer(state, unit, known), label))
    carry(state, unit, item)
    is_device = is_weapon(unit, item) or (item == Item.NAME_VEIL and state.options.full_name_veil)
    unit.made.append(Made(item, unit.sheet.book[item].stock if is_device else 1, known.level))
    unit.drop_caches()
    ref.tell("shaping.made", who=unit, item=said(item), left=known.level)


@CLOCK.on(Art.SHAPING)
def fade(ref: Referee, state: ExorcistState, unit: Unit) -> None:
    """Count down what a fighter made, and remove it after 術 rounds (EX-16)."""
    if gone := [made for made in unit.made if made.left <= 1]:
        _remove(ref, state, unit, gone)
    for made in unit.made:
        made.left -= 1


@UNMAKE.on(Art.SHAPING)
def unmake(ref: Referee, state: ExorcistState, unit: Unit) -> None:
    _remove(ref, state, unit, unit.made)


def _remove(ref: Referee, state: ExorcistState, unit: Unit, gone: list[Made]) -> None:
    """Take made items away. A 術延起点 that was made and set down goes too."""
    unit.made = [made for made in unit.made if made not in gone]
    unit.drop_caches()
    for made in gone:
        if made.uses or is_weapon(unit, made.item):
            ref.tell("shaping.gone", who=unit, item=said(made.item))
        elif made.item == Item.RELAY:
            for relay in [other for other in state.followers(unit) if other.relay][-1:]:
                dismiss(ref, relay)
