"""The bot's turn: score all that it can do by its expected gain, and take the best."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from gyoji.engine.game import Policy
from gyoji.engine.policies import by_default
from gyoji.engine.questions import Question
from gyoji.games.exorcist.bot import answers, arts, supplies
from gyoji.games.exorcist.bot.gain import passes
from gyoji.games.exorcist.bot.plans import Option, Plan, best_attack
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import camps, nearest_foe
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Phase, Stat
from gyoji.games.exorcist.rules.attacks import Smash, best_against_objects
from gyoji.games.exorcist.rules.choices import Choice
from gyoji.games.exorcist.rules.group import Rush, close_in, is_joint, mates
from gyoji.games.exorcist.rules.menu import END, has_more
from gyoji.games.exorcist.rules.movement import Dash, cheapest, may_dash, moves_left, routes, toward

APPROACH = 0.001  # the gain from getting nearer, which any real attack beats
FEEBLE = 0.08  # the gain from an attack above which no 結界 is worth weighing


def turn(state: ExorcistState, me: Unit, question: Question[Choice], rng: Random) -> Choice:
    """Find the best use of the turn's one attack, but first do what adds to it and keeps it."""
    if me.relay or state.phase is not Phase.COMBAT:
        return END
    if state.turn.attacked:
        return _reposition(state, me) or END
    if state.turn.moved and (plan := best_attack(state, me, 0) or best_attack(state, me)):
        return plan.first  # the rest was weighed before setting out
    plan = None if state.turn.moved else best_attack(state, me)
    if plan and not (plan.way.mode.spends or has_more(state, me)):
        return _with_the_group(state, me, plan) or plan.first
    return _weigh_all(state, me, plan) if plan or state.foes(me) else END


def _weigh_all(state: ExorcistState, me: Unit, plan: Plan | None) -> Choice:
    attack = plan.gain(state, me) if plan else 0
    casts, uses = arts.castable(state, me), supplies.promising(state, me)

    def best(options: list[Option], instead: bool, action: float) -> Option:
        """The best of these, and of the arts and supplies that replace the attack, or keep it."""
        for known, cast in casts:
            if cast.replaces_attack == instead:
                options.append(arts.option(arts.Occasion(state, me, known, cast, plan, action)))
        for used in uses:
            if bool(used.instead) == instead:
                options += supplies.options(state, me, used, action)
        return max(options, key=lambda option: option.gain)

    action = best([Option(0, END), *_actions(state, me, plan, attack)], True, 0)
    if isinstance(action.choice, Dash):  # 戦術機動 has to come before any art
        return action.choice
    return best([Option(0, action.choice)], False, action.gain).choice


def _actions(state: ExorcistState, me: Unit, plan: Plan | None, attack: float) -> Iterator[Option]:
    """List the plans for the turn's attack, less arts and supplies, each as its first step."""
    if plan:
        yield Option(attack, _with_the_group(state, me, plan) or plan.first)
    elif not state.turn.moved and (step := _advance(state, me) or _break_through(state, me)):
        yield Option(APPROACH, step)
    if (not plan or plan.way.mode.spends) and may_dash(state, me):
        yield Option(_dash(state, me) + (0 if plan else 2 * APPROACH), Dash())
    if attack < FEEBLE:
        yield from supplies.barrier(state, me)


def _dash(state: ExorcistState, me: Unit) -> float:
    """The gain from the attack that 戦術機動 brings in reach, if its check passes."""
    it, dashed = me.profile, replace(state, turn=replace(state.turn, dashed=True, doubled=True))
    plan = best_attack(dashed, me)
    return passes(it.stats[Stat.FINESSE], max(-1, it.dash)) * plan.gain(dashed, me) if plan else 0


def _with_the_group(state: ExorcistState, me: Unit, plan: Plan) -> Rush | None:
    """The same attack, made together with those of a kind who can also get at its target."""
    mode, foe = plan.way.mode, plan.foe
    if me.sheet.npc and is_joint(mode) and not state.turn.dashed:
        away, reach = grid.distances(foe.at), me.profile.move + mode.attack.reach
        if any(away[state.fighters[place].at] <= reach for place in mates(state, me)):
            return Rush(foe, mode)
    return None


def _advance(state: ExorcistState, me: Unit) -> Choice | None:
    """Toward where the fighter's main attack can be made."""
    if (shoots := me.profile.shoots) and (foe := nearest_foe(state, me)):
        return close_in(state, me, shoots, foe)
    friends, foes = camps(state, me)
    if grid.square(me.at, 1) & foes:
        return None
    reached, stops = routes(state, me, moves_left(state, me), friends, foes)
    return toward(state, me, grid.spread(foes), reached, stops)


def _reposition(state: ExorcistState, me: Unit) -> Choice | None:
    """After the attack, a shooter steps back from whoever is near, and anyone else closes in."""
    if not me.profile.shoots:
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
