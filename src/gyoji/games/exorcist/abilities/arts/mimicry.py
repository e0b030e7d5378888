"""式素複製: hold the arts of those one has been beside, and cast them at 術-1."""

from msgspec.structs import replace

from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.completion import carry
from gyoji.games.exorcist.model.field import within
from gyoji.games.exorcist.model.names import said
from gyoji.games.exorcist.model.sheet import UnitSheet
from gyoji.games.exorcist.model.state import Copy, ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Art, Skill
from gyoji.games.exorcist.rules.casting import LENDS, KnownArt, coded_skills, has_coded
from gyoji.games.exorcist.rules.moments import CLOCK, MOVED, UNMAKE


def _is_mimic(state: ExorcistState, unit: Unit) -> bool:
    return has_coded(unit, Art.MIMICRY) and not unit.out and state.options.allows(Art.MIMICRY)


def _copy(ref: Referee, state: ExorcistState, unit: Unit, sources: list[Unit]) -> None:
    """Hold any number of arts (EX-57) for 術 rounds, or two more with 録式 (EX-58, EX-102)."""
    rounds = unit.sheet.lore + 2 * (Skill.MIMICRY_RECORD in coded_skills(state, unit))
    for source in sources:
        art = source.sheet.art
        if art and art != Art.MIMICRY and Copy(art, source.id, rounds) not in unit.copies:
            others = [copy for copy in unit.copies if copy.source != source.id]
            unit.copies = [*others, Copy(art, source.id, rounds)]
            carry(state, unit, art)
            state.show_ability(unit, Art.MIMICRY)
            state.show_ability(source, art)
            ref.tell("mimicry.copied", who=unit, source=source, art=said(art), left=rounds)


@CLOCK.on(Art.MIMICRY)
def turn_comes(ref: Referee, state: ExorcistState, unit: Unit) -> None:
    """End the holds that are up, with what they made (EX-60), and copy from neighbours (EX-53)."""
    before = unit.copied_arts()
    unit.copies = [replace(copy, left=copy.left - 1) for copy in unit.copies if copy.left > 1]
    for art in [art for art in before if art not in unit.copied_arts()]:
        ref.tell("mimicry.lost", who=unit, art=said(art))
        for unmake in UNMAKE.among([art]):
            unmake(ref, state, unit)
    if _is_mimic(state, unit):
        passers, unit.passers = [state.fighter(other) for other in unit.passers], []
        _copy(ref, state, unit, passers + within(state, grid.square(unit.at, 1)))


@MOVED.on(Art.MIMICRY)
def copy_in_passing(ref: Referee, state: ExorcistState, mover: Unit, path: list[int]) -> None:
    """Copy from those beside a path, or note who passed for the copier's next turn (EX-54)."""
    for other in within(state, grid.spread(grid.mask_of(path))):
        for mimic, source in ((mover, other), (other, mover)):
            if _is_mimic(state, mimic) and source.sheet.art:
                if state.is_acting(mimic):
                    _copy(ref, state, mimic, [source])
                elif source is mover and source.id not in mimic.passers:
                    mimic.passers.append(source.id)


@LENDS.on(Art.MIMICRY)
def copies(state: ExorcistState, unit: Unit, own: KnownArt) -> list[KnownArt]:
    """The copies that can be cast now, at 術-1 (EX-56).

    One art a round (EX-59); with 並列, each art once (EX-100, EX-101).
    """

    def sources(art: str) -> list[UnitSheet]:
        return [state.fighter(copy.source).sheet for copy in unit.copies if copy.art == art]

    if unit.cast and Skill.MIMICRY_PARALLEL not in own.skills:
        return []
    return [
        KnownArt(art, max(1, own.level - 1), sources(art), [])
        for art in unit.copied_arts()
        if art not in unit.cast
    ]
