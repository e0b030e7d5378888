"""式素複製: hold the arts of those one has been beside, and cast them at 術-1."""

from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import within
from gyoji.games.exorcist.model.state import Copy, ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Art, Skill
from gyoji.games.exorcist.rules.casting import LENDS, KnownArt, skills_of
from gyoji.games.exorcist.rules.moments import CLOCK, MOVED, UNMAKE


def _is_mimic(state: ExorcistState, unit: Unit) -> bool:
    return unit.sheet.art is Art.MIMICRY and not unit.out and state.options.allows(Art.MIMICRY)


def _copy(ref: Referee, state: ExorcistState, unit: Unit, sources: list[Unit]) -> None:
    rounds = unit.sheet.lore + 2 * (Skill.MIMICRY_RECORD in skills_of(state, unit))
    for source in sources:
        art = source.sheet.art
        if art and art is not Art.MIMICRY and unit.copies.get(art) != Copy(source.id, rounds):
            unit.copies[art] = Copy(source.id, rounds)
            ref.tell("mimicry.copied", who=unit, source=source, art=art, left=rounds)


@CLOCK.on(Art.MIMICRY)
def turn_comes(ref: Referee, state: ExorcistState, unit: Unit) -> None:
    for art, copy in list(unit.copies.items()):
        if copy.left > 1:
            copy.left -= 1
            continue
        del unit.copies[art]
        ref.tell("mimicry.lost", who=unit, art=art)
        for unmake in UNMAKE.among([art]):
            unmake(ref, state, unit)
    if _is_mimic(state, unit):
        passers, unit.passers = [state.fighter(other) for other in unit.passers], []
        _copy(ref, state, unit, passers + within(state, grid.square(unit.at, 1)))


@MOVED.on(Art.MIMICRY)
def brush_past(ref: Referee, state: ExorcistState, mover: Unit, path: list[int]) -> None:
    for other in within(state, grid.spread(grid.mask_of(path))):
        for mimic, source in ((mover, other), (other, mover)):
            if _is_mimic(state, mimic) and source.sheet.art:
                if state.is_acting(mimic):
                    _copy(ref, state, mimic, [source])
                elif source is mover and source.id not in mimic.passers:
                    mimic.passers.append(source.id)


@LENDS.on(Art.MIMICRY)
def copies(state: ExorcistState, unit: Unit, own: KnownArt) -> list[KnownArt]:
    """One art a round; with 並列, each art once."""
    if unit.cast and Skill.MIMICRY_PARALLEL not in own.skills:
        return []
    return [
        KnownArt(art, max(1, own.level - 1), state.fighter(copy.source).sheet, [])
        for art, copy in unit.copies.items()
        if art not in unit.cast
    ]
