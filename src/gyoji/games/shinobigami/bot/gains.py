"""What the bot expects to gain by each option, counted in points of an enemy's life."""

from functools import lru_cache

from msgspec.structs import replace

from gyoji.engine.abilities.worth import worth
from gyoji.games.shinobigami.bot import chances
from gyoji.games.shinobigami.model.choices import (
    Act,
    Attack,
    EarlyReaction,
    Flashback,
    Sway,
    Unleash,
    Use,
)
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.words import Kind, Targets
from gyoji.games.shinobigami.model.situations import Check, Situation
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState, Stage
from gyoji.games.shinobigami.model.terms import (
    PASSING,
    DamageKind,
    OugiKind,
    Phase,
    Purpose,
    SkillField,
    Tool,
)
from gyoji.games.shinobigami.rules import attacks, costs, ready_ougi, targeting, turns
from gyoji.games.shinobigami.rules.conditions import kit, life, scope

DROP = 3.0  # putting someone out of the fight, besides the life that they lose
FUMBLE = 0.4
SIDE_EFFECT = 0.3  # any effect of a ninpo but a loss of life
GUESSED_POINTS = 2  # for damage that an expression decides
SLIGHT, URGENT = 0.01, 99.0
# What is given up by not keeping something for later.
TOOL, FLASHBACK, LIMITED_USE, ONCE_A_ROUND = 1.0, 0.4, 0.1, 0.05
SURPRISE = 0.8  # an ougi cannot be broken until it has been seen, so a defence is worth keeping
# The chance to miss a target of 5. Any later check would gain as much from 回想シーン.
EASY_MISS = 6 / 36


def of_loss(state: ShinobigamiState, victim: Ninja, points: int) -> float:
    """Weigh a loss of life, with its share of a drop-out. In the main phase, any loss is one."""
    if state.phase is Phase.MAIN:
        return DROP if points else 0.0
    left = max(1, life(state, victim))
    return min(points, left) * (1 + DROP / left)


@lru_cache(maxsize=1024)
def _points_and_side_effects(attack: Ninpo) -> tuple[int, int]:
    points, others = 0, len(attack.effects)
    for blow in attack.blows:
        for kind, amount in blow.items():
            if kind is not DamageKind.GROUP:
                points += amount if isinstance(amount, int) else GUESSED_POINTS
        others -= DamageKind.GROUP not in blow
    return points, others


def _of_landing(state: ShinobigamiState, hit: Check, victim: Ninja) -> float:
    points, others = _points_and_side_effects(hit.ninpo)
    return of_loss(state, victim, points + hit.extra_damage) + SIDE_EFFECT * others


def _of_hit(state: ShinobigamiState, hit: Check, victim: Ninja) -> float:
    """Weigh, for the attacker, a hit that the victim has yet to dodge."""
    dodge = chances.of_new(state, attacks.dodge_check(hit, victim))
    gain = (1 - dodge.passes) * _of_landing(state, hit, victim) + dodge.fumbles * FUMBLE
    return -gain if hit.subject.side == victim.side else gain


def _stake(state: ShinobigamiState, check: Check) -> float:
    """Weigh, for the roller, passing a check against failing it."""
    if check.hit:
        return _of_landing(state, check.hit, check.subject)
    if check.purpose is Purpose.HIT and check.other:
        return _of_hit(state, check, check.other)
    if check.purpose is Purpose.BREAK:
        return _of_breaking(state, check)
    return SIDE_EFFECT if check.purpose is Purpose.NINPO else 1.0


def _of_breaking(state: ShinobigamiState, check: Check) -> float:
    """Weigh stopping an ougi, by what it would cost the breaker's side."""
    breaker, numbers = check.subject, state.stand_ins
    kind = check.action.ougi.kind if check.action and check.action.ougi else None
    if kind is OugiKind.AREA:
        friends = [ninja for ninja in state.here() if state.allied(breaker, ninja)]
        return sum([of_loss(state, friend, numbers.area_loss) for friend in friends])
    strong = kind in (OugiKind.CRITICAL, OugiKind.IMMORTAL)
    return of_loss(state, breaker, numbers.critical_loss if strong else 1)


def _expected(odds: chances.Odds, stake: float) -> float:
    return odds.passes * stake - odds.fumbles * FUMBLE


def of_trying(state: ShinobigamiState, check: Check) -> float:
    """Weigh rolling a check, which may fumble, against waiving it."""
    return _expected(chances.of_check(state, check), _stake(state, check))


def _price_of(ninpo: Ninpo) -> float:
    if ninpo.is_free:
        return 0.0
    spent = (ninpo.life_price or 0) + TOOL * (ninpo.tool_price or 0)
    return spent + LIMITED_USE * bool(ninpo.uses) + SLIGHT * (ninpo.cost or 0)


def _price(state: ShinobigamiState, me: Ninja, act: Act) -> float:
    """Weigh what using something spends."""
    if type(act) is Unleash:
        unseen = act.ougi not in me.shown and me.sheet.ougi[act.ougi].kind not in ready_ougi.STRIKES
        life_price = sum([trait.life_price or 0 for trait in me.sheet.traits[act.ougi]])
        return ONCE_A_ROUND + SURPRISE * unseen + life_price
    if type(act) is Use:
        return _price_of(kit(state, me).ninpo[act.ninpo])
    return TOOL if type(act) is Tool else FLASHBACK if type(act) is Flashback else SLIGHT


def of_reaction(state: ShinobigamiState, me: Ninja, check: Check, act: Act) -> float:
    """Weigh using something on a check, one's own or another's, before its roll or after."""
    if type(act) is EarlyReaction:
        return _of_early_reaction(state, me, check, act.choice)
    friendly = me.side == check.subject.side
    if not (friendly or (check.other and me.side == check.other.side)):
        return 0.0
    if check.roll:
        if (check.grade in PASSING) == friendly:
            return 0.0
    elif not check.skill or chances.is_veiled(me, check):  # no skill: the roller is still choosing
        return 0.0
    now, stake = chances.of_check(state, check), _stake(state, check)
    if isinstance(act, Flashback) and act.for_damage:
        harder = replace(check, extra_damage=state.stand_ins.flashback_damage)
        gain = now.passes * (_stake(state, harder) - stake)
    else:
        gain = _expected(chances.after(state, me, check, act), stake) - _expected(now, stake)
    if act == Flashback(for_damage=False):
        gain -= EASY_MISS * stake
    if isinstance(act, Unleash) and check.purpose is Purpose.HIT and not check.roll:
        gain -= _danger(state, me)  # 完全成功 could have answered that instead
    return (gain if friendly else -gain) - _price(state, me, act)


def _danger(state: ShinobigamiState, me: Ninja) -> float:
    """Weigh the worst attack that an enemy who has yet to act this round could make on `me`."""
    return max([0.0, *(_threat(state, foe, me) for foe in _foes(state, me) if not foe.acted)])


def _of_early_reaction(
    state: ShinobigamiState, me: Ninja, check: Check, choice: Sway | Unleash | SkillField
) -> float:
    if isinstance(choice, SkillField):
        return SLIGHT  # it only saves a prompt
    if isinstance(choice, Sway):
        assert check.other
        return of_reaction(state, me, attacks.dodge_check(check, check.other), choice)
    saved = _stake(state, check) * chances.unbroken(state, me, choice.ougi)
    return saved - _price(state, me, choice) if state.allied(me, check.subject) else 0.0


def _of_attack(state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo, targets: list[Ninja]) -> float:
    if len(targets) == 1:
        hit = chances.check_with(ninja, ninpo, Purpose.HIT, targets[0])
        stake = _of_hit(state, hit, targets[0])
    else:
        hit = chances.check_with(ninja, ninpo, Purpose.HIT)
        gains = [_of_hit(state, hit, target) for target in targets]
        stake = sum([gain for gain in gains if gain > 0 or ninpo.targets is Targets.ALL])
    return _expected(chances.of_new(state, hit), stake)


def _of_strike(state: ShinobigamiState, me: Ninja, act: Unleash, targets: list[Ninja]) -> float:
    numbers = state.stand_ins
    points = numbers.critical_loss if act.target else numbers.area_loss
    foes = [n for n in targets if not state.allied(me, n)]
    gain = sum(of_loss(state, n, points + ready_ougi.power(state, me, act.ougi, n)) for n in foes)
    return gain * chances.unbroken(state, me, act.ougi)


def of_turn(state: ShinobigamiState, me: Ninja, act: Act) -> float:
    """Weigh an option of a turn. A remedy keeps the turn, so one that is needed comes first."""
    targets = turns.targets_of(state, me, act)
    if {target.side for target in targets} == {me.side}:
        return 0.0
    if isinstance(act, Attack):
        ninpo = kit(state, me).ninpo[act.ninpo]
        return _of_attack(state, me, ninpo, targets) - _price_of(ninpo)
    if isinstance(act, Use):
        return SLIGHT if of_support(state, me, act) > 0 else 0.0
    if isinstance(act, Unleash) and me.sheet.ougi[act.ougi].kind is not OugiKind.IMMORTAL:
        return _of_strike(state, me, act, targets) - _price(state, me, act)
    return URGENT if life(state, me) <= (4 if act is Tool.PILL else 3) else 0.0


def of_support(
    state: ShinobigamiState, me: Ninja, act: Use, situation: Situation | None = None
) -> float:
    """Weigh a support ninpo by what its effects would do, on its best target."""
    ninpo = kit(state, me).ninpo[act.ninpo]
    if situation is None and not (ninpo.type is Kind.SUPPORT or ninpo.uses):
        return 0.0  # nothing would stop it from being used for ever
    other = situation.other_than(me) if situation else None
    aims = [[other] if other else []]
    if targeting.picks_targets(ninpo, me, situation):
        near = targeting.candidates_for(state, me, ninpo, situation)
        aims = [near] if ninpo.targets is Targets.ALL else [[each] for each in near]
    gain = max([0.0, *(worth(scope(state, me, ninpo, situation, aim)) for aim in aims)])
    return _expected(chances.works(state, me, ninpo), gain) - _price_of(ninpo) if gain else 0.0


def of_plot(state: ShinobigamiState, me: Ninja, plot: int) -> float:
    """Weigh a plot once the others are known: one's best blow, less each enemy's best in return."""
    me = replace(me, plot=plot)
    others = [other for other in state.fighters if other.id != me.id]
    topics, state = state.topics, replace(state, stage=Stage.TURNS, fighters=[me, *others])
    state.topics = topics
    acts: list[Act] = [*turns.attacks_open(state, me), *ready_ougi.strikes_open(state, me)]
    foes = _foes(state, me)
    # A blow against one of several sides helps the others as much.
    sides = len({foe.side for foe in foes}) or 1
    gain = max([0.0, *[of_turn(state, me, act) for act in acts]]) / sides
    threats = [(foe, _threat(state, foe, me) / len(_foes(state, foe))) for foe in foes]
    if state.phase is Phase.MAIN:  # whoever is struck first never strikes back
        first = sum(threat for foe, threat in threats if (foe.plot or 0) > plot)
        gain *= max(0.0, 1 - first / DROP)
    return gain - sum(threat for _, threat in threats)


def _foes(state: ShinobigamiState, ninja: Ninja) -> list[Ninja]:
    return [foe for foe in targeting.opponents(state, ninja) if foe.side != ninja.side]


def _threat(state: ShinobigamiState, foe: Ninja, me: Ninja) -> float:
    """Weigh the best attack that a foe could make on `me` now."""
    worths = [
        _of_attack(state, foe, ninpo, [me])
        for place, ninpo in kit(state, foe).attacks
        if targeting.in_reach(state, foe, ninpo, [me]) and not costs.obstacle(state, foe, place)
    ]
    return max([0.0, *worths])
