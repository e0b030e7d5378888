"""式素複製: hold the arts of those one has been beside, and cast them at 術-1."""

from gyoji.engine.referee import Referee
from gyoji.games.exorcist import grid
from gyoji.games.exorcist.casting import LENDS, Gift, skills_of
from gyoji.games.exorcist.field import within
from gyoji.games.exorcist.moments import CLOCK, MOVED, UNMAKE
from gyoji.games.exorcist.state import Battle, Copy, Unit
from gyoji.games.exorcist.terms import Art, Skill


def _is_mimic(battle: Battle, unit: Unit) -> bool:
    return unit.sheet.art is Art.MIMICRY and not unit.out and battle.options.allows(Art.MIMICRY)


def _copy(ref: Referee, battle: Battle, unit: Unit, sources: list[Unit]) -> None:
    rounds = unit.sheet.lore + 2 * (Skill.MIMICRY_RECORD in skills_of(battle, unit))
    for source in sources:
        art = source.sheet.art
        if art and art is not Art.MIMICRY and unit.copies.get(art) != Copy(source.id, rounds):
            unit.copies[art] = Copy(source.id, rounds)
            ref.tell("mimicry.copied", who=unit, source=source, art=art, left=rounds)


@CLOCK.on(Art.MIMICRY)
def turn_comes(ref: Referee, battle: Battle, unit: Unit) -> None:
    for art, copy in list(unit.copies.items()):
        if copy.left > 1:
            copy.left -= 1
            continue
        del unit.copies[art]
        ref.tell("mimicry.lost", who=unit, art=art)
        for unmake in UNMAKE.among([art]):
            unmake(ref, battle, unit)
    if _is_mimic(battle, unit):
        passers, unit.passers = [battle.fighter(other) for other in unit.passers], []
        _copy(ref, battle, unit, passers + within(battle, grid.square(unit.at, 1)))


@MOVED.on(Art.MIMICRY)
def brush_past(ref: Referee, battle: Battle, mover: Unit, path: list[int]) -> None:
    for other in within(battle, grid.spread(grid.mask_of(path))):
        for mimic, source in ((mover, other), (other, mover)):
            if _is_mimic(battle, mimic) and source.sheet.art:
                if battle.is_acting(mimic):
                    _copy(ref, battle, mimic, [source])
                elif source is mover and source.id not in mimic.passers:
                    mimic.passers.append(source.id)


@LENDS.on(Art.MIMICRY)
def copies(battle: Battle, unit: Unit, own: Gift) -> list[Gift]:
    """One art a round; with 並列, each art once."""
    if unit.cast and Skill.MIMICRY_PARALLEL not in own.skills:
        return []
    return [
        Gift(art, max(1, own.level - 1), battle.fighter(copy.source).sheet, [])
        for art, copy in unit.copies.items()
        if art not in unit.cast
    ]
