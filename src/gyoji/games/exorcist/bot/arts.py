"""When the bot casts, reveals an omen, presses a bet or spends its 余暇."""

from collections.abc import Callable
from random import Random

from gyoji.engine.game import Policy
from gyoji.engine.questions import One
from gyoji.games.exorcist.abilities.arts.foresight import Reveal
from gyoji.games.exorcist.abilities.arts.guise import worn
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import camps
from gyoji.games.exorcist.model.gear import WEAPONS
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Art, Item, Omen, Skill, Status
from gyoji.games.exorcist.rules.casting import Cast, known_arts, ways
from gyoji.games.exorcist.rules.checks import reaches
from gyoji.games.exorcist.rules.damage import MP, level
from gyoji.games.exorcist.rules.downtime import Errand

# How near a foe must be for each art to be worth it, and what else must hold.
_OCCASIONS: dict[Art, tuple[int, Callable[[Unit], object]]] = {
    Art.WALL: (1, lambda me: me.sheet.art is not Art.WALL or Skill.WALL_SPEAR in me.sheet.skills),
    Art.STRIDE: (5, lambda me: Status.STRIDE not in me.effects),
    Art.BURST: (3, lambda me: True),
    Art.BOLTS: (grid.SIDE, lambda me: True),
    Art.CURSE: (8, lambda me: True),
    Art.SERVANT: (8, lambda me: True),
    Art.SHAPING: (6, lambda me: not me.made),
    Art.GUISE: (6, lambda me: not worn(me)),
    Art.PRAYER: (4, lambda me: Status.KEEN not in me.effects),
    Art.FORESIGHT: (6, lambda me: not me.omens),
    Art.GAMBLE: (3, lambda me: True),
}


def wish(state: ExorcistState, me: Unit) -> Cast | None:
    """One art a turn, and never the last point of 霊力 that could be spent."""
    if me.cast or level(me, MP) < 3:
        return None
    foes = camps(state, me)[1]
    for known in known_arts(state, me):
        reach, is_wanted = _OCCASIONS[known.art]
        if grid.square(me.at, reach) & foes and is_wanted(me) and (casts := ways(state, me, known)):
            return next((cast for cast in casts if _is_preferred(me, cast)), casts[0])
    return None


def _is_preferred(me: Unit, cast: Cast) -> bool:
    if cast.way is Skill.GAMBLE_DUEL:
        return bool(cast.target and cast.target.side != me.side)
    return cast.way is Skill.WALL_SPEAR


def shape(state: ExorcistState, me: Unit, question: One[Item], rng: Random) -> Item:
    return max(question.options, key=lambda item: item in WEAPONS and item not in me.sheet.weapons)


def omen(state: ExorcistState, me: Unit, question: One[Omen], rng: Random) -> Omen:
    useful = [o for o in question.options if o in (Omen.TO_ONE, Omen.TO_FOUR, Omen.FLIP)]
    return rng.choice(useful or list(question.options))


def bend_check(
    state: ExorcistState, me: Unit, question: One[Reveal | None], rng: Random
) -> Reveal | None:
    made = question.about
    wanted = made.unit.side == me.side
    if made.passed != wanted:
        for reveal in question.options:
            if reveal and reveal.applied(made.roll).read(reaches, made.need) == wanted:
                return reveal
    return None


def bend_damage(
    state: ExorcistState, me: Unit, question: One[Reveal | None], rng: Random
) -> Reveal | None:
    blow, thrown = question.about
    sign = -1 if blow.target.side == me.side else 1
    for reveal in filter(None, question.options):
        flipped = sum(reveal.applied(r).total - r.total for r in thrown.rolls if not reveal.old)
        if sign * (flipped + reveal.new - reveal.old) >= 2:
            return reveal
    return None


def interpose(
    state: ExorcistState, me: Unit, question: One[Cast | None], rng: Random
) -> Cast | None:
    return next(iter(question.options)) if question.about.mode.mean >= 3 else None


def errand(state: ExorcistState, me: Unit, question: One[Errand], rng: Random) -> Errand:
    for kind in ("stat", "skill", "help"):
        if offered := [errand for errand in question.options if errand.kind == kind]:
            return rng.choice(offered)
    return question.default()


POLICIES: dict[str, Policy] = {
    **{p.__name__: p for p in (shape, omen, bend_check, bend_damage, interpose, errand)},
    "rethrow": lambda state, me, question, rng: False,
    "press": lambda state, me, question, rng: question.about < level(me, MP),
}
