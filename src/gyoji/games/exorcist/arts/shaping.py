"""加護造形: a weapon or a supply, made for a while."""

from collections.abc import Iterator

from gyoji.engine.prompts import Label
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.exorcist import grid
from gyoji.games.exorcist.casting import WAYS, WORKS, Cast, Gift
from gyoji.games.exorcist.damage import dismiss
from gyoji.games.exorcist.field import within
from gyoji.games.exorcist.gear import BASIC_WARES, WEAPONS
from gyoji.games.exorcist.kit import held, stock
from gyoji.games.exorcist.moments import CLOCK, UNMAKE
from gyoji.games.exorcist.sheet import UnitSheet
from gyoji.games.exorcist.state import Battle, Made, Unit
from gyoji.games.exorcist.terms import Art, Item, Skill
from gyoji.text.message import Msg, term


def _is_wide(battle: Battle, sheet: UnitSheet) -> bool:
    """What 拡 put on a list waits there while the skill is inactive or banned."""
    wide = Skill.SHAPING_WIDE
    return wide in sheet.active_skills() and wide not in battle.options.banned_skills


def on_offer(battle: Battle, unit: Unit, gift: Gift) -> list[Item]:
    items = list(gift.source.shapes)
    if not _is_wide(battle, gift.source):
        items = [item for item in items if item in BASIC_WARES]
    if Skill.SHAPING_MIRROR in gift.skills:
        for other in within(battle, grid.square(unit.at, 1)):
            items += [item for item in held(other) if item in WEAPONS or stock(other, item)]
    barred = None if battle.options.mirror_dolls else Item.DOLL
    return [item for item in dict.fromkeys(items) if item is not barred]


@WAYS.on(Art.SHAPING)
def ways(battle: Battle, unit: Unit, gift: Gift) -> Iterator[Cast]:
    if Art.SHAPING not in unit.cast and on_offer(battle, unit, gift):
        yield Cast(Art.SHAPING, 2)


@WORKS.on(Art.SHAPING)
def shape(ref: Referee, battle: Battle, unit: Unit, gift: Gift, cast: Cast) -> None:
    def label(item: Item) -> Label:
        listed = item in gift.source.shapes
        return Label(
            term(item), group=Msg("field.shapes") if listed else term(Skill.SHAPING_MIRROR)
        )

    item = ref.ask(unit, lambda: One("shape", on_offer(battle, unit, gift), label))
    unit.made.append(Made(item, WEAPONS[item].uses if item in WEAPONS else 1, gift.level))
    ref.tell("shaping.made", who=unit, item=item, left=gift.level)


@CLOCK.on(Art.SHAPING)
def fade(ref: Referee, battle: Battle, unit: Unit) -> None:
    if unit.made:
        _remove(ref, battle, unit, [made for made in unit.made if made.left <= 1])
        for made in unit.made:
            made.left -= 1


@UNMAKE.on(Art.SHAPING)
def unmake(ref: Referee, battle: Battle, unit: Unit) -> None:
    _remove(ref, battle, unit, unit.made)


def _remove(ref: Referee, battle: Battle, unit: Unit, gone: list[Made]) -> None:
    """A 術延起点 that was made and set down goes too."""
    unit.made = [made for made in unit.made if made not in gone]
    for made in gone:
        if made.uses or made.item in WEAPONS:
            ref.tell("shaping.gone", who=unit, item=made.item)
        elif made.item is Item.RELAY:
            for relay in [other for other in battle.followers(unit) if other.relay][-1:]:
                dismiss(ref, relay)
