"""The bot's turn: score all that it can do by its expected gain, and take the best."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from gyoji.engine.game import Policy
from gyoji.engine.policies import by_default
from gyoji.engine.questions import Question
from gyoji.games.exorcist.bot import answers, arts, supplies
from gyoji.games.exorcist.bot.gain import passes
from gyoji.games.exorcist.bot.plans import Option, Plan, best_attack, nearest_foes
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import camps
from gyoji.games.exorcist.model.profile import profile
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Phase, Stat
from gyoji.games.exorcist.rules.attacks import Smash, best_against_objects
from gyoji.games.exorcist.rules.choices import Choice
from gyoji.games.exorcist.rules.group import Rush, close_in, is_joint, mates
from gyoji.games.exorcist.rules.menu import END
from gyoji.games.exorcist.rules.movement import (
    Dash,
    cheapest,
    may_dash,
    moves_left,
    routes,
    toward,
)

APPROACH = 0.001  # the gain from getting nearer, which any real attack beats


def turn(state: ExorcistState, me: Unit, question: Question[Choice], rng: Random) -> Choice:
    """Find the best use of the turn's one attack, but first do what adds to it and keeps it."""
    if me.relay or state.phase is not Phase.COMBAT or not state.foes(me):
        return END
    if state.turn.attacked:
        return _reposition(state, me) or END
    plan = best_attack(state, me)
    if plan.first and state.turn.moved:  # the rest was weighed before setting out
        return plan.first
    casts = arts.castable(state, me)

    def art_options(replace_attack: bool, action: float) -> Iterator[Option]:
        for known, cast in casts:
            if cast.replaces_attack == replace_attack:
                yield arts.option(arts.Occasion(state, me, known, cast, plan, action))

    action = _best(*_actions(state, me, plan), *art_options(True, 0))
    if not isinstance(action.choice, Dash):  # 戦術機動 has to come before any art
        uses = supplies.uses(state, me, action.gain, instead=False)
        extra = _best(*art_options(False, action.gain), *uses)
        if extra.gain > 0:
            return extra.choice
    return action.choice


def _best(*options: Option) -> Option:
    return max((Option(0, END), *options), key=lambda option: option.gain)


def _actions(state: ExorcistState, me: Unit, plan: Plan) -> Iterator[Option]:
    """The uses of the attack but for arts, each by the first thing to do for it."""
    if plan.first:
        yield Option(plan.gain, _with_the_group(state, me, plan) or plan.first)
    elif not state.turn.moved and (step := _advance(state, me) or _break_through(state, me)):
        yield Option(APPROACH, step)
    if may_dash(state, me) and (not plan.blow or plan.blow.mode.spends):
        yield Option(_dash(state, me) + (0 if plan.first else 2 * APPROACH), Dash())
    yield from supplies.actions(state, me, plan.gain)


def _dash(state: ExorcistState, me: Unit) -> float:
    """The gain from the attack that 戦術機動 brings in reach, if its check passes."""
    it, dashed = profile(me), replace(state.turn, dashed=True, doubled=True)
    chance = passes(it.stats[Stat.FINESSE], max(-1, it.dash))
    return chance * best_attack(replace(state, turn=dashed), me).gain


def _with_the_group(state: ExorcistState, me: Unit, plan: Plan) -> Rush | None:
    """The same attack, made together with those of a kind who can also get at its target."""
    blow = plan.blow
    if not (blow and me.sheet.npc and is_joint(blow.mode)) or state.turn.moved or state.turn.dashed:
        return None
    reach = profile(me).move + blow.mode.attack.reach
    distances = [grid.distance(state.fighters[p].at, blow.target.at) for p in mates(state, me)]
    return Rush(blow.target, blow.mode) if distances and min(distances) <= reach else None


def _advance(state: ExorcistState, me: Unit) -> Choice | None:
    """Toward where the fighter's main attack can be made."""
    if shoots := profile(me).shoots:
        return close_in(state, me, shoots, nearest_foes(state, me, 1)[0])
    friends, foes = camps(state, me)
    reached, stops = routes(state, me, moves_left(state, me), friends, foes)
    return toward(state, me, grid.spread(foes), reached, stops)


def _reposition(state: ExorcistState, me: Unit) -> Choice | None:
    """After the attack, a shooter steps back from whoever is near, and anyone else closes in."""
    if moves_left(state, me) <= 0:
        return None
    if not profile(me).shoots:
        return _advance(state, me)
    friends, near = camps(state, me)
    if not grid.square(me.at, 3) & near:
        return None
    reached, stops = routes(state, me, moves_left(state, me), friends, near)
    safest = 0
    for _ in range(4):
        near = grid.spread(near)
        if near & grid.BIT[me.at]:
            safest = stops & ~near or safest
    return cheapest(reached, safest) if safest else None


def _break_through(state: ExorcistState, me: Unit) -> Smash | None:
    for thing in state.things:
        if grid.distance(me.at, thing.at) == 1 and (mode := best_against_objects(me, thing.at, 0)):
            return Smash(thing.at, mode)
    return None


# These questions propose the sensible answer to a person too.
_SUGGESTED = (
    *("evade", "split", "target", "result", "revive", "origin", "spot", "bolts", "bless"),
    *("lend_weapon", "lend_skills", "assign", "table", "art", "form", "shapes", "active"),
    "pay",
)
POLICIES: dict[str, Policy] = {
    **dict.fromkeys(_SUGGESTED, by_default),
    **answers.POLICIES,
    "turn": turn,
}
