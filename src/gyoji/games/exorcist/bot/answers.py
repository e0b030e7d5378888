"""The bot's answers outside the turn's menu: an art's details, reactions and 余暇."""

from random import Random

from gyoji.engine.abilities.using import Usable
from gyoji.engine.abilities.worth import POLICIES as WORTH_POLICIES
from gyoji.engine.abilities.worth import worth
from gyoji.engine.game import Policy
from gyoji.engine.questions import Form, One, Some
from gyoji.games.exorcist.abilities.arts.foresight import Reveal
from gyoji.games.exorcist.abilities.verbs import bounded
from gyoji.games.exorcist.bot.arts import wearing, with_made
from gyoji.games.exorcist.bot.gain import landed, price, target_of
from gyoji.games.exorcist.bot.plans import strongest
from gyoji.games.exorcist.bot.supplies import ward_gain
from gyoji.games.exorcist.bot.worth import POINTS
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Omen, Status, Ward
from gyoji.games.exorcist.rules.casting import Cast
from gyoji.games.exorcist.rules.checks import reaches
from gyoji.games.exorcist.rules.damage import MP, level
from gyoji.games.exorcist.rules.downtime import Errand


def shape(state: ExorcistState, me: Unit, question: One[str], rng: Random) -> str:
    return strongest(state, me, {item: with_made(state, me, item) for item in question.options})


def guise(
    state: ExorcistState, me: Unit, question: One[Status | None] | Some[Status], rng: Random
) -> Status | None:
    twins = {form: wearing(state, me, question.about, form) for form in question.options if form}
    return strongest(state, me, twins) if twins else None


def guises(state: ExorcistState, me: Unit, question: Some[Status], rng: Random) -> list[Status]:
    best = guise(state, me, question, rng)
    return [best] if best and question.most else []


def ward(
    state: ExorcistState, me: Unit, question: Form[tuple[Ward, int]], rng: Random
) -> tuple[Ward, int]:
    usual, size = question.default()
    return max((usual, *Ward), key=lambda each: ward_gain(state, me, question.about, each)), size


def interpose(
    state: ExorcistState, me: Unit, question: One[Cast | None], rng: Random
) -> Cast | None:
    blow = question.about
    saved = landed(blow.mode, target_of(state, blow.target), blow.bonus)
    return next(iter(question.options)) if saved > price(me, 1) else None


def ability(
    state: ExorcistState, me: Unit, question: One[Usable | None], rng: Random
) -> Usable | None:
    """React with what is worth most, if anything is worth its cost."""

    def gain(usable: Usable | None) -> float:
        at = usable and usable.at
        return worth(at) / POINTS - price(me, bounded(at, at.ability.cost)) if at else 1e-9

    return max(question.options, key=gain)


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


def errand(state: ExorcistState, me: Unit, question: One[Errand], rng: Random) -> Errand:
    for kind in ("stat", "skill", "help"):
        if offered := [errand for errand in question.options if errand.kind == kind]:
            return rng.choice(offered)
    return question.default()


POLICIES: dict[str, Policy] = {
    **WORTH_POLICIES,
    **{p.__name__: p for p in (shape, guise, guises, ward, interpose, ability)},
    **{p.__name__: p for p in (omen, bend_check, bend_damage, errand)},
    "rethrow": lambda state, me, question, rng: False,
    "press": lambda state, me, question, rng: question.about < level(me, MP),
}
