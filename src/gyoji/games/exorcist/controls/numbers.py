"""The numbers on a unit's card. Those that gear and effects add to are changed on the sheet."""

from collections.abc import Iterator

from gyoji.engine.numbers import CardNumber, adds_to, stored
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model.names import said
from gyoji.games.exorcist.model.profile import bare_profile
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Pool, Stat
from gyoji.games.exorcist.rules.damage import armour_of
from gyoji.text.message import Msg, Text, term


def numbers(state: ExorcistState, unit: Unit) -> Iterator[CardNumber]:
    kaii, it, bare = unit.sheet.kaii, unit.profile, bare_profile(unit.sheet)
    life = Msg("field.toughness") if kaii else term(Pool.HP)
    toughen = adds_to("sheet", "toughness", unset=bare.hp)
    yield stored(unit, life, "hp", most=it.hp, add_to_most=toughen)
    if not (kaii and unit.outlined):
        deepen = adds_to("sheet", "extra_mp")
        yield stored(unit, term(Pool.MP), "mp", most=it.mp, add_to_most=deepen)
    evasion: tuple[Text, ...] = Msg("field.evasion"), "回避D"
    most = None if unit.outlined else max(unit.evasion, it.evasion)
    for name in evasion:  # the second is how pieces write it
        yield stored(unit, name, "evasion", most=most, add_to_most=_add_evasion)
    armour = Msg("card.taint" if kaii else "card.armour")
    yield CardNumber("armour", armour, armour_of(state, unit), adds_to("sheet", "armour"))
    yield from (stored(unit, said(item), "items", item) for item in unit.items)
    if unit.outlined:
        return
    yield CardNumber("move", Msg("field.move"), it.move, adds_to("sheet", "move", unset=bare.move))
    for stat in Stat:
        field = stat.name.lower()
        yield CardNumber(field, term(stat), it.stats[stat], adds_to("sheet", field))
    for field in ("budget", "slots"):
        yield stored(unit, Msg(f"field.{field}"), field)


def _add_evasion(ref: Referee, state: ExorcistState, unit: Unit, dice: int) -> None:
    """Change the evasion dice that each turn gives. No more than that many stay in hand."""
    surplus = max(0, unit.evasion - unit.profile.evasion)  # the card counts these in its maximum
    adds_to("sheet", "extra_evasion")(ref, state, unit, dice + surplus)
    unit.evasion = min(unit.evasion, unit.profile.evasion)
