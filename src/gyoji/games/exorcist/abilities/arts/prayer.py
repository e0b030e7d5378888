"""術絡祈祷: one blessing for any number of those around the caster."""

from collections.abc import Iterator

from gyoji.engine.questions import Some
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import within
from gyoji.games.exorcist.model.profile import PROFILE, Profile
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Art, Skill, Status
from gyoji.games.exorcist.rules.casting import WAYS, WORKS, Cast, KnownArt, ask_origin
from gyoji.games.exorcist.rules.damage import HP, heal
from gyoji.games.exorcist.rules.effects import grant
from gyoji.games.exorcist.rules.moments import SPIRIT_HARM
from gyoji.games.exorcist.rules.targets import pointing_at


@WAYS.on(Art.PRAYER)
def ways(state: ExorcistState, unit: Unit, known: KnownArt) -> Iterator[Cast]:
    """Offer each blessing for 1 霊力 (EX-33)."""
    if state.options.one_cast and Art.PRAYER in unit.cast:
        return
    yield from (Cast(Art.PRAYER, 1, kind) for kind in (Status.KEEN, Status.GUARDED, Status.ALERT))
    if Skill.PRAYER_HEAL in known.skills:
        yield Cast(Art.PRAYER, 1, Skill.PRAYER_HEAL)
    if Skill.PRAYER_LAW in known.skills:
        yield Cast(Art.PRAYER, 1, Status.LAW)


@WORKS.on(Art.PRAYER)
def pray(ref: Referee, state: ExorcistState, unit: Unit, known: KnownArt, cast: Cast) -> None:
    """Bless any of those in a 3*3 for 術 rounds (EX-34, EX-38), or with 癒 heal them (EX-90)."""

    def friends(centre: int) -> list[Unit]:
        return [other for other in within(state, grid.square(centre, 1)) if other.side == unit.side]

    def question() -> Some[Unit]:
        near, usual = within(state, grid.square(origin, 1)), friends(origin)
        return Some("bless", near, int(len(near) == 1), label=pointing_at, fallback=usual)

    origin = ask_origin(ref, state, unit, cast, lambda at: len(friends(at)))
    for target in ref.ask(unit, question):
        if isinstance(cast.way, Status):
            grant(ref, state, target, cast.way, unit, known.level)
        else:
            heal(ref, target, HP, 2)


@PROFILE.on(Status.KEEN)
def keen(it: Profile, amount: int) -> None:
    """Add two attack dice (EX-35)."""
    it.melee += 2
    it.ranged += 2


@PROFILE.on(Status.GUARDED)
def guarded(it: Profile, amount: int) -> None:
    """Add two to 装甲 (EX-36)."""
    it.armour += 2


@PROFILE.on(Status.ALERT)
def alert(it: Profile, amount: int) -> None:
    """Add two evasion dice (EX-37)."""
    it.evasion += 2


@SPIRIT_HARM.on(Status.LAW)
def law(damage: int) -> int:
    """律: take 2 off spirit damage (EX-91)."""
    return max(0, damage - 2)
