"""What each way of casting an art is expected to gain."""

from collections import Counter
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from gyoji.engine.moments import Moment
from gyoji.games.exorcist.abilities.arts import (
    bolts,
    burst,
    curse,
    gamble,
    guise,
    shaping,
    stride,
    wall,
)
from gyoji.games.exorcist.bot.gain import gain_of, harm, passes, price, reserve, target_of
from gyoji.games.exorcist.bot.plans import (
    Option,
    Plan,
    danger,
    improvement,
    offence,
    over,
    prospects,
    strongest,
    with_effect,
)
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import within
from gyoji.games.exorcist.model.gear import WARES, WEAPONS
from gyoji.games.exorcist.model.modes import harm_mode
from gyoji.games.exorcist.model.profile import profile
from gyoji.games.exorcist.model.sheet import UnitSheet
from gyoji.games.exorcist.model.state import ExorcistState, Made, Unit
from gyoji.games.exorcist.model.terms import Art, Item, Skill, Stat, Status
from gyoji.games.exorcist.rules.blows import Blow
from gyoji.games.exorcist.rules.casting import (
    Cast,
    KnownArt,
    foes_in_sight,
    in_range,
    known_arts,
    ways,
)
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
    plan: Plan
    action: float  # the gain from the best use of the attack

    def becoming(self, twin: Unit, rounds: int) -> float:
        """The gain from being `twin` for so many rounds."""
        return improvement(self.state, self.me, twin, self.action) * over(rounds)

    def striking(self, foe: Unit, damage: int, spiritual: bool = True) -> float:
        """The gain from this much damage, which the foe may evade."""
        mode = harm_mode(self.cast.name, str(damage), spiritual=spiritual)
        return gain_of(self.state, Blow(self.me, foe, mode))


# The gain from each art, if its activation check passes.
GAINS = Moment[Callable[[Occasion], float]]()


def castable(state: ExorcistState, me: Unit) -> list[tuple[KnownArt, Cast]]:
    """Every cast on offer. The bot makes one a turn."""
    arts = [] if me.cast else known_arts(state, me)
    return [(known, cast) for known in arts for cast in ways(state, me, known)]


def option(it: Occasion) -> Option:
    """Score a cast: its gain, by the chance of its check, less its cost."""
    dice = profile(it.me).stats[Stat.SPIRIT] + it.known.level
    chance = passes(dice, it.state.turn.dashed) if it.cast.checked else 1
    return Option(GAINS.handlers[it.cast.art](it) * chance - price(it.me, it.cast.cost), it.cast)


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
    if it.cast.way or me.sheet.art is Art.WALL or any(t.at == me.at for t in state.things):
        return 0
    stays = not it.plan.blow or grid.distance(me.at, it.plan.blow.target.at) == 1
    return stays * min(danger(state, me), wall.TOUGHNESS * walls / reserve(me, HP))


@GAINS.on(Art.STRIDE)
def _stride(it: Occasion) -> float:
    me, rounds = it.me, it.known.level
    if any(kind in me.effects for kind in stride.KINDS):
        return 0
    kind = it.cast.way if isinstance(it.cast.way, Status) else Status.STRIDE
    health = {Status.VITAL: min(2, most(me, HP) - me.hp), Status.RUIN: -2}.get(kind, 0)
    return it.becoming(with_effect(me, kind), rounds) + health * rounds / reserve(me, HP)


@GAINS.on(Art.BURST)
def _burst(it: Occasion) -> float:
    state, me, cast = it.state, it.me, it.cast
    if cast.way is Status.EDGE:
        return it.becoming(with_effect(me, Status.EDGE, it.known.level), 1)
    centre = best_centre(state, me, burst.centres(state, me, cast), 1)
    steps = burst.throw_steps(grid.distance(me.at, centre)) if cast.way else 0
    dice = profile(me).stats[Stat.SPIRIT] + it.known.level
    gain = sum(gain_of(state, blow) for blow in burst.blast(state, me, it.known, cast, centre))
    return gain * passes(dice, steps) / passes(dice, 0)


@GAINS.on(Art.BOLTS)
def _bolts(it: Occasion) -> float:
    foe = min(foes_in_sight(it.state, it.me), key=lambda foe: grid.distance(it.me.at, foe.at))
    impacts = bolts.impacts(it.known, it.cast, it.known.level + 1)
    return sum(it.striking(foe, damage) for damage in impacts)


@GAINS.on(Art.CURSE)
def _curse(it: Occasion) -> float:
    state, foe, kind = it.state, it.cast.target, it.cast.way
    if not foe or kind in foe.effects:
        return 0
    if kind is Status.PUPPET:
        gain = 2 * offence(state, foe)  # their blow is not struck at us, but for us
    elif isinstance(kind, Status):
        gain = prospects(state, foe) - prospects(state, with_effect(foe, kind))
    else:
        gain = harm("2", 0, target_of(state, foe).spiritual)
    return gain * (1 - passes(*curse.resistance(it.me, it.known, foe)) * foe.sheet.evades)


@GAINS.on(Art.SERVANT)
def _servant(it: Occasion) -> float:
    me, score = it.me, it.known.level + 1
    weapons = me.sheet.weapons[: it.known.level >= 2]
    sheet = UnitSheet(name=me.name, body=score, finesse=score, weapons=weapons, move=20)
    servant = Unit(sheet=sheet, side=me.side, at=me.at, owner=me.id)
    doll = revived_at(me, HP) / reserve(me, HP)
    return it.cast.dolls * (offence(it.state, servant) * SERVANT_ROUNDS - doll)


def with_made(me: Unit, item: Item) -> Unit:
    """A copy of a fighter who has made this item, or who has used it if it is a 名伏."""
    if item is Item.NAME_VEIL:
        return with_effect(me, Status.VEILED)
    return replace(me, made=[*me.made, Made(item, WARES[item].uses, 1)]) if item in WEAPONS else me


@GAINS.on(Art.SHAPING)
def _shaping(it: Occasion) -> float:
    twins = {item: with_made(it.me, item) for item in shaping.on_offer(it.state, it.me, it.known)}
    return it.becoming(twins[strongest(it.state, it.me, twins)], it.known.level)


def wearing(state: ExorcistState, me: Unit, known: KnownArt, form: Status) -> Unit:
    """A copy of a fighter who wears this form."""
    twin = with_effect(me, form, guise.bonus_of(state, known, form))
    return with_effect(twin, Status.MONSTROUS) if Skill.GUISE_MONSTER in known.skills else twin


@GAINS.on(Art.GUISE)
def _guise(it: Occasion) -> float:
    state, me, rounds = it.state, it.me, it.known.level
    if guise.worn(me) or level(me, MP) <= rounds:  # the upkeep would kill
        return 0
    twins = {form: wearing(state, me, it.known, form) for form in guise.on_offer(state, it.known)}
    return it.becoming(twins[strongest(state, me, twins)], rounds) - price(me, rounds)


@GAINS.on(Art.PRAYER)
def _prayer(it: Occasion) -> float:
    state, me, kind, gain = it.state, it.me, it.cast.way, 0.0
    measure = offence if kind is Status.KEEN else lambda state, unit: -danger(state, unit)
    for friend in within(state, grid.square(me.at, 1)):
        if friend.side != me.side or kind in friend.effects:
            continue
        if isinstance(kind, Status):
            better = measure(state, with_effect(friend, kind)) - measure(state, friend)
            gain += better * over(it.known.level)
        else:
            gain += min(2, most(friend, HP) - friend.hp) / reserve(friend, HP)
    return gain


@GAINS.on(Art.FORESIGHT)
def _foresight(it: Occasion) -> float:
    if it.cast.way:
        return it.becoming(with_effect(it.me, Status.GLIMPSE), 1)
    return 0 if it.me.omens else OMEN * (it.action + danger(it.state, it.me))


_HANDS = Counter(gamble.hand_of(tuple(sorted(faces))) for faces in product(range(1, 7), repeat=3))


@GAINS.on(Art.GAMBLE)
def _gamble(it: Occasion) -> float:
    """Weigh a duel or a bet. A bet is made only before an attack, which its winnings go into."""
    state, me, stake, blow = it.state, it.me, it.cast.cost, it.plan.blow
    if rival := it.cast.target:
        won, lost = (
            harm(str(2 * stake + 1), 0, target_of(state, u).spiritual) for u in (rival, me)
        )
        return (won - lost) / 2 + price(me, stake) if rival.side != me.side else 0
    if not blow or it.plan.gain < it.action or level(me, MP) <= 2 * stake:
        return 0
    gain, room = 0.0, most(me, MP) - level(me, MP) + stake
    for hand, throws in _HANDS.items():
        won = -stake if hand is gamble.Hand.LOW_RUN else gamble.payout(hand, stake)
        richer = replace(blow, spirit_bonus=blow.spirit_bonus + max(0, won - room))
        worth = min(won, room) / stake * price(me, stake) + gain_of(state, richer) - it.plan.gain
        gain += worth * throws / 216 * 1.5  # half of all first throws are 目なし, and thrown again
    return gain
