"""The bot's turn: close in or keep range, hit the weakest within reach, and cast when it pays."""

from functools import lru_cache
from random import Random

from gyoji.engine.game import Policy
from gyoji.engine.policies import by_default
from gyoji.engine.questions import Question
from gyoji.games.exorcist.bot import arts, supplies
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import camps, cover, within
from gyoji.games.exorcist.model.grid import BIT
from gyoji.games.exorcist.model.modes import Mode
from gyoji.games.exorcist.model.profile import Profile, profile
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.rules.attacks import Smash, Strike, best_against_objects, is_usable
from gyoji.games.exorcist.rules.checks import need_at
from gyoji.games.exorcist.rules.choices import Choice
from gyoji.games.exorcist.rules.group import Rush, close_in, is_joint, mates
from gyoji.games.exorcist.rules.menu import END
from gyoji.games.exorcist.rules.movement import Dash, cheapest, may_dash, moves_left, routes, toward


def turn(state: ExorcistState, me: Unit, question: Question[Choice], rng: Random) -> Choice:
    if me.relay:
        return END
    it = profile(me)
    if state.turn.attacked:
        return _keep_range(state, me, it) if it.shoots else END
    if me.sheet.art and (cast := arts.wish(state, me)):
        return cast
    friends, foes = camps(state, me)
    if not foes:
        return END
    if (me.items or me.made) and (aid := supplies.wish(state, me, friends, foes)):
        return aid
    if me.sheet.npc and (rush := _with_the_group(state, me, it, foes)):
        return rush
    strike = _best_strike(state, me, it, foes)
    if not (strike or state.turn.moved) and (step := _set_out(state, me, it, friends, foes)):
        return step
    if me.items or me.made:
        return supplies.prelude(state, me, strike) or strike or END
    return strike or END


def _with_the_group(state: ExorcistState, me: Unit, it: Profile, foes: int) -> Rush | None:
    """When two or more can get at one target, who then evades them all with one roll."""
    queue, mode = state.queue, it.main
    if state.turn.moved or not queue or state.fighters[queue[0]].sheet.name != me.sheet.name:
        return None
    if not (mode and is_joint(mode) and is_usable(me, mode)):
        return None
    radius = min(grid.SIDE, it.move + mode.attack.reach)
    if not (near := grid.square(me.at, radius) & foes):
        return None
    target = min(within(state, near), key=lambda foe: grid.distance(me.at, foe.at))
    others = [state.fighters[place].at for place in mates(state, me)]
    return Rush(target, mode) if grid.mask_of(others) & grid.square(target.at, radius) else None


def _set_out(state: ExorcistState, me: Unit, it: Profile, friends: int, foes: int) -> Choice | None:
    """戦術機動 costs nothing in a turn when no foe can be reached without it."""
    if may_dash(state, me):
        reach = it.shoots.attack.reach if it.shoots else 1
        if not grid.square(me.at, min(grid.SIDE, it.move + reach)) & foes:
            return Dash()
    return _advance(state, me, it, friends, foes) or _break_through(state, me)


def _best_strike(state: ExorcistState, me: Unit, it: Profile, foes: int) -> Strike | None:
    here = me.at
    if not (near := grid.square(here, it.reach) & foes):
        return None
    blocked, best, most = cover(state) | foes, None, 0.0
    harder = 1 if state.turn.dashed else 0 if state.turn.moved else -1
    for foe in state.fighters:
        if foe.out or not BIT[foe.at] & near or grid.between(here, foe.at) & blocked:
            continue
        if foe.side == me.side:  # the GM has put a friend on a foe's square
            continue
        for worth, mode in _ranked(it, grid.distance(here, foe.at), profile(foe).armour, harder):
            if not (mode.spends or mode.mp) or is_usable(me, mode):
                worth /= foe.hp + foe.evasion + 2
                if worth > most:
                    best, most = Strike(foe, mode), worth
                break
    # A weak shot can wait until the fighter has closed in.
    if best and not (it.shoots or state.turn.moved) and best.mode.attack.ranged:
        return None if moves_left(state, me) and not grid.square(here, 1) & foes else best
    return best


@lru_cache(maxsize=4096)
def _ranked(it: Profile, distance: int, armour: int, harder: int) -> list[tuple[float, Mode]]:
    """The attacks that reach this far, by the damage to expect of them."""

    def worth(mode: Mode, steps: int) -> float:
        attack = mode.attack
        chance = 1 - ((need_at(steps + harder) - 1) / 6) ** (mode.pool / mode.attacks)
        stopped = 0 if attack.spiritual else max(0, armour - attack.pierce)
        thrift = 0.7 if mode.spends or mode.mp else 1
        return float(chance) * mode.attacks * max(0.1, mode.mean - stopped) * thrift

    reaching = [(worth(m, steps), m) for m in it.modes if (steps := m.steps[distance]) is not None]
    return sorted(reaching, key=lambda pair: -pair[0])


def _advance(state: ExorcistState, me: Unit, it: Profile, friends: int, foes: int) -> Choice | None:
    if it.shoots:
        target = min(state.foes(me), key=lambda foe: grid.distance(me.at, foe.at))
        return close_in(state, me, it.shoots, target)
    reached, stops = routes(state, me, moves_left(state, me), friends, foes)
    beside = grid.spread(foes)
    if stops & beside:
        return cheapest(reached, stops & beside)
    return toward(state, me, beside, reached, stops)


def _keep_range(state: ExorcistState, me: Unit, it: Profile) -> Choice:
    """Having shot, step back from whoever is near."""
    friends, foes = camps(state, me)
    left = moves_left(state, me)
    if left > 0 and grid.square(me.at, 3) & foes:
        reached, stops = routes(state, me, left, friends, foes)
        danger, safest = foes, 0
        for _ in range(4):
            danger = grid.spread(danger)
            if danger & BIT[me.at]:
                safest = stops & ~danger or safest
        if safest:
            return cheapest(reached, safest)
    return END


def _break_through(state: ExorcistState, me: Unit) -> Smash | None:
    for thing in state.things:
        if grid.distance(me.at, thing.at) == 1 and (mode := best_against_objects(me, thing.at, 0)):
            return Smash(thing.at, mode)
    return None


_SUGGESTED = (
    *(
        "evade",
        "split",
        "target",
        "result",
        "revive",
        "origin",
        "spot",
        "ward",
        "bolts",
        "bless",
        "guise",
    ),
    *("guises", "lend_weapon", "lend_skills", "assign", "table", "art", "form", "shapes", "active"),
)
POLICIES: dict[str, Policy] = {
    **dict.fromkeys(_SUGGESTED, by_default),
    **arts.POLICIES,
    "turn": turn,
}
