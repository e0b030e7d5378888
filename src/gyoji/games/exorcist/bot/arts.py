"""What each way of casting an art is expected to gain."""

from collections import Counter
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from gyoji.engine.moments import Moment
from gyoji.games.exorcist.abilities.arts import gamble, guise, shaping, wall
from gyoji.games.exorcist.bot.gain import gain_of, harm, passes, price, reserve, target_of
from gyoji.games.exorcist.bot.plans import (
    Option,
    Plan,
    danger,
    improvement,
    offence,
    over,
    strongest,
    with_effect,
)
from gyoji.games.exorcist.bot.worth import weigh
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.completion import carry, library
from gyoji.games.exorcist.model.field import within
from gyoji.games.exorcist.model.modes import harm_mode
from gyoji.games.exorcist.model.sheet import UnitSheet
from gyoji.games.exorcist.model.state import ExorcistState, Made, Unit
from gyoji.games.exorcist.model.terms import Art, Skill, Status
from gyoji.games.exorcist.model.verbs import Grant
from gyoji.games.exorcist.model.words import Kind
from gyoji.games.exorcist.rules.aiming import in_range, steps_to
from gyoji.games.exorcist.rules.blows import Blow
from gyoji.games.exorcist.rules.casting import Cast, KnownArt, activation_dice, known_arts, ways
from gyoji.games.exorcist.rules.damage import HP, MP, level, most, revived_at
from gyoji.games.exorcist.rules.targets import best_centre

OMEN = 0.2  # the share of a round's blows that one held effect can turn
SERVANT_ROUNDS = 4


class Occasion(NamedTuple):
    """A cast that the bot could make now, and the turn's best attack without it."""

    state: ExorcistState
    me: Unit
    known: KnownArt
    cast: Cast
    plan: Plan | None
    action: float  # the gain from the best use of the attack

    def becoming(self, twin: Unit, rounds: int) -> float:
        """The gain from being `twin` for so many rounds."""
        return improvement(self.state, self.me, twin, self.action) * over(rounds)

    def striking(self, foe: Unit, damage: int, spiritual: bool = True) -> float:
        """The gain from this much damage, which the foe may evade."""
        mode = harm_mode(self.cast.name, str(damage), spiritual=spiritual)
        return gain_of(self.state, Blow(self.me, foe, mode))


# The gain from each art that is a game of its own, if its activation check passes.
GAINS = Moment[Callable[[Occasion], float]]()


def castable(state: ExorcistState, me: Unit) -> list[tuple[KnownArt, Cast]]:
    """Every cast on offer. The bot makes one a turn."""
    arts = [] if me.cast else known_arts(state, me)
    return [(known, cast) for known in arts for cast in ways(state, me, known)]


def option(it: Occasion) -> Option:
    """Score a cast: its gain, by the chance of its check, less its cost."""
    state, me, cast = it.state, it.me, it.cast
    steps = int(state.turn.dashed)
    if cast.definition:
        at = cast.scope(state, me, it.known)
        gain = weigh(at, it.action)
        steps += 0 if at.situation.centre is None else steps_to(at, at.situation.centre)
    else:
        gain = GAINS.handlers[cast.art](it)
    chance = passes(activation_dice(state, me, it.known), steps) if cast.checked else 1
    return Option(gain * chance - price(me, cast.cost), cast)


@GAINS.on(Art.WALL)
def _wall(it: Occasion) -> float:
    """Weigh a wall, which guards whoever stands in it, even a foe whom 鉾 fails to finish."""
    state, me, walls = it.state, it.me, it.known.level
    if it.cast.way is Skill.WALL_SPEAR:
        spot = best_centre(state, me, in_range(state, me, wall.RADIUS), 0)
        for foe in within(state, grid.BIT[spot]):
            guard = target_of(state, foe).physical
            finishes = not foe.evasion and 2 * walls - guard.armour + 2 >= guard.reserve
            shelter = 0 if finishes else wall.TOUGHNESS * walls / guard.reserve
            return it.striking(foe, 2 * walls, False) - shelter if foe.side != me.side else 0
    # One who has learned it does better to keep it for a reaction.
    if it.cast.way or me.sheet.art == Art.WALL or any(t.at == me.at for t in state.things):
        return 0
    stays = not it.plan or grid.distance(me.at, it.plan.foe.at) == 1
    return stays * min(danger(state, me), wall.TOUGHNESS * walls / reserve(me, HP))


@GAINS.on(Art.SERVANT)
def _servant(it: Occasion) -> float:
    me, score = it.me, it.known.level + 1
    weapons = me.sheet.weapons[: it.known.level >= 2]
    sheet = UnitSheet(name=me.name, body=score, finesse=score, weapons=weapons, move=20)
    sheet = replace(sheet, abilities=me.sheet.abilities)
    servant = Unit(sheet=sheet, side=me.side, at=me.at, owner=me.id)
    doll = revived_at(me, HP) / reserve(me, HP)
    return it.cast.dolls * (offence(it.state, servant) * SERVANT_ROUNDS - doll)


def with_made(state: ExorcistState, me: Unit, item: str) -> Unit:
    """A copy of a fighter who has made this weapon, or used this supply on themselves."""
    made = library(state)[item]
    if made.kind is Kind.WEAPON:
        twin = replace(me, made=[*me.made, Made(item, made.stock, 1)])
        carry(state, twin, item)
        return twin
    for effect in made.effects:
        if isinstance(effect, Grant) and not effect.to:
            me = with_effect(state, me, library(state)[effect.status].name)
    return me


@GAINS.on(Art.SHAPING)
def _shaping(it: Occasion) -> float:
    twins = {
        item: with_made(it.state, it.me, item)
        for item in shaping.on_offer(it.state, it.me, it.known)
    }
    return it.becoming(twins[strongest(it.state, it.me, twins)], it.known.level)


def wearing(state: ExorcistState, me: Unit, known: KnownArt, form: Status) -> Unit:
    """A copy of a fighter who wears this form."""
    twin = with_effect(state, me, form, guise.bonus_of(state, known, form))
    return (
        with_effect(state, twin, Status.MONSTROUS) if Skill.GUISE_MONSTER in known.skills else twin
    )


@GAINS.on(Art.GUISE)
def _guise(it: Occasion) -> float:
    state, me, rounds = it.state, it.me, it.known.level
    if guise.worn(me) or level(me, MP) <= rounds:  # the upkeep would kill
        return 0
    twins = {form: wearing(state, me, it.known, form) for form in guise.on_offer(state, it.known)}
    return it.becoming(twins[strongest(state, me, twins)], rounds) - price(me, rounds)


@GAINS.on(Art.FORESIGHT)
def _foresight(it: Occasion) -> float:
    return 0 if it.me.omens else OMEN * (it.action + danger(it.state, it.me))


_HANDS = Counter(gamble.hand_of(tuple(sorted(faces))) for faces in product(range(1, 7), repeat=3))


@GAINS.on(Art.GAMBLE)
def _gamble(it: Occasion) -> float:
    """Weigh a duel or a bet. A bet is made only before an attack, which its winnings go into."""
    state, me, stake, plan = it.state, it.me, it.cast.cost, it.plan
    if rival := it.cast.target:
        won, lost = (
            harm(str(2 * stake + 1), 0, target_of(state, u).spiritual) for u in (rival, me)
        )
        return (won - lost) / 2 + price(me, stake) if rival.side != me.side else 0
    if not plan or level(me, MP) <= 2 * stake:
        return 0
    blow = plan.blow(state, me)
    if (attack := gain_of(state, blow, plan.target)) < it.action:
        return 0
    gain, room, each = 0.0, most(me, MP) - level(me, MP) + stake, price(me, stake) / stake
    for hand, throws in _HANDS.items():
        won = -stake if hand is gamble.Hand.LOW_RUN else gamble.payout(hand, stake)
        richer = replace(blow, spirit_bonus=blow.spirit_bonus + max(0, won - room))
        worth = min(won, room) * each + gain_of(state, richer, plan.target) - attack
        gain += worth * throws / 216 * 1.5  # half of all first throws are 目なし, and thrown again
    return gain
