"""A sensible opponent. It reads its own sheet and public facts, and nothing else."""

from random import Random
from typing import Any

from gyoji.engine.game import Policy
from gyoji.engine.policies import at_random, first_option
from gyoji.engine.questions import Form, One, Question, Some
from gyoji.games.shinobigami.model.choices import (
    DRAMA,
    Act,
    Attack,
    DramaCheck,
    EarlyReaction,
    Flashback,
    Sway,
    Unleash,
    Use,
)
from gyoji.games.shinobigami.model.grid import substitute
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.words import Kind, Verb
from gyoji.games.shinobigami.model.situations import Check
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import (
    PASSING,
    PLUS_EMOTIONS,
    Ailment,
    Grade,
    OugiKind,
    Purpose,
    Tool,
)
from gyoji.games.shinobigami.rules.checks import usable_skills
from gyoji.games.shinobigami.rules.conditions import life
from gyoji.games.shinobigami.rules.recovery import needs_care

# High plots strike first and pay for more, but fumble more; a mix is harder to read.
_PLOT_MIX = (1, 2, 2, 3, 3, 3, 4, 4, 4, 5)
# The chance that 2D6 reaches each number from 0 to 13; only a special reaches 13.
_REACHES = tuple(ways / 36 for ways in (36, 36, 36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1, 1))
_LONGEST_CLIMAX = 40
_WORTH_A_TOOL = (Purpose.DODGE, Purpose.BREAK, Purpose.INFORMATION)


def _plot(state: ShinobigamiState, me: Ninja, question: One[int], rng: Random) -> int:
    return max(_PLOT_MIX[int(rng.random() * len(_PLOT_MIX))], next(iter(question.options)))


def _chance(ninja: Ninja, ninpo: Ninpo) -> float:
    if ninja.sakanagi:
        return 0.0
    skill, fumble = ninpo.skill, ninja.plot or 0
    target = substitute(usable_skills(ninja), skill, ninja.sheet.layout)[1] if skill else 8
    return _REACHES[13 if target > 13 else target if target > fumble else fumble + 1]


def _attack_worth(state: ShinobigamiState, me: Ninja, act: Attack) -> float:
    ninpo, escape = me.sheet.kit.ninpo[act.ninpo], 0.4
    if act.target:
        target = state.fighter(act.target)
        if target.side == me.side:
            return -1.0
        escape = _chance(target, ninpo)
    weight = 0.0
    for effect in ninpo.effects:
        weight += effect.melee + 0.9 * effect.ranged + 0.3
    return _chance(me, ninpo) * (1 - escape) * weight


def _other_worth(state: ShinobigamiState, me: Ninja, act: Act) -> float:
    if isinstance(act, Use):
        return 0.01 if me.sheet.kit.ninpo[act.ninpo].effects else -1.0
    if isinstance(act, Unleash) and me.sheet.ougi[act.ougi].kind is not OugiKind.IMMORTAL:
        targets = [state.fighter(act.target)] if act.target else state.here()
        return 3.0 if any(target.side != me.side for target in targets) else -1.0
    return 9.0 if life(state, me) <= (4 if act is Tool.PILL else 3) else -1.0


def _turn(state: ShinobigamiState, me: Ninja, question: One[Act | None], rng: Random) -> Act | None:
    best, most = None, 0.0
    for act in question.options:
        if act is not None:
            worth = (
                _attack_worth(state, me, act)
                if type(act) is Attack
                else _other_worth(state, me, act)
            )
            if worth > most:
                best, most = act, worth
    return best


def _boosted(policy: Policy) -> Policy:
    """For a prompt on which what is used before the roll may ride."""

    def answer(state: ShinobigamiState, me: Ninja, question: Question[Any], rng: Random) -> Any:
        if not isinstance(question, Form):
            return policy(state, me, question, rng)
        main, rider = question.parts
        assert isinstance(rider, Some)
        choice = policy(state, me, main, rng)
        # 完全成功 is kept for defence.
        wanted = [b for b in rider.options if choice is True or not isinstance(b, Unleash)]
        rolls = choice is True or isinstance(choice, Attack)
        return choice, [b for b in wanted if b != Flashback(True)][:1] if rolls else []

    return answer


def _dodge(
    state: ShinobigamiState, me: Ninja, question: One[bool | Act], rng: Random
) -> bool | Act:
    hit: Check = question.about
    if len(question.options) > 2:
        desperate = hit.grade is Grade.SPECIAL or _chance(me, hit.sources[0]) < 0.5
        for act in question.options if desperate else ():
            if not isinstance(act, bool):
                return act
    return True


def _helps(ninpo: Ninpo) -> bool:
    """Whether its user would aim it at a friend."""
    kindly = (Verb.SUCCEED, Verb.HEAL, Verb.CURE, Verb.GAIN_TOOL)
    return any(e.do in kindly or (e.do is Verb.MODIFY and e.amount > 0) for e in ninpo.effects)


def _before_roll(
    state: ShinobigamiState, me: Ninja, question: One[Act | None], rng: Random
) -> Act | None:
    check: Check = question.about
    friend = check.subject.side == me.side
    for act in question.options:
        if isinstance(act, Sway) and (act.amount > 0) == friend:
            return act
        if isinstance(act, Use) and _helps(me.sheet.kit.ninpo[act.ninpo]) == friend:
            return act
    return None


def _after_roll(
    state: ShinobigamiState, me: Ninja, question: One[Act | None], rng: Random
) -> Act | None:
    if len(question.options) == 1:
        return None
    check: Check = question.about
    passed = check.grade in PASSING
    if check.subject.id == me.id:
        wants = not passed and (check.purpose in _WORTH_A_TOOL or check.grade is Grade.FUMBLE)
    else:
        wants = passed and check.foe is not None and check.foe.id == me.id and state.fighting
    for act in question.options:
        if _worth_reacting_early(me, check, act) if isinstance(act, EarlyReaction) else wants:
            return act
    return None


def _worth_reacting_early(me: Ninja, check: Check, early: EarlyReaction) -> bool:
    if isinstance(early.choice, Sway):
        return check.foe is not None and (early.choice.amount > 0) == (check.foe.side == me.side)
    return check.subject.side == me.side


def _for_friends(
    state: ShinobigamiState, me: Ninja, question: One[Act | None], rng: Random
) -> Act | None:
    return next(iter(question.options)) if question.about.subject.side == me.side else None


def _react(
    state: ShinobigamiState, me: Ninja, question: One[Act | None], rng: Random
) -> Act | None:
    subject, act = question.about.subject, next(iter(question.options))
    if not isinstance(act, Use) or subject.id == me.id:
        return act
    protective = question.about.harm is not None or _helps(me.sheet.kit.ninpo[act.ninpo])
    return act if protective == (subject.side == me.side) else None


def _targets(state: ShinobigamiState, me: Ninja, question: Some[Ninja], rng: Random) -> list[Ninja]:
    friendly = (
        question.about is not None
        and question.about.type is not Kind.ATTACK
        and _helps(question.about)
    )
    return [n for n in question.options if (n.side == me.side) == friendly] or [question.options[0]]


def _declare(state: ShinobigamiState, me: Ninja, question: Some[Use], rng: Random) -> list[Use]:
    return [use for use in question.options[:1] if rng.random() < 0.6]


def _scene(state: ShinobigamiState, me: Ninja, question: One[Any], rng: Random) -> Any:
    foes = [c for c in question.options if c.target and state.fighter(c.target).side != me.side]
    return rng.choice(foes) if foes and life(state, me) > 3 and rng.random() < 0.7 else DRAMA


def _drama(state: ShinobigamiState, me: Ninja, question: One[Any], rng: Random) -> Any:
    actions = [action for action in question.options if isinstance(action, DramaCheck)]
    if life(state, me) <= 3 and DramaCheck(Purpose.RECOVERY) in actions:
        return DramaCheck(Purpose.RECOVERY)
    for use in question.options:
        effects = me.sheet.kit.ninpo[use.ninpo].effects if isinstance(use, Use) else ()
        if effects and (effects[0].do is not Verb.HEAL or needs_care(me)):
            return use
    lonely = [action for action in actions if action.purpose is Purpose.EMOTION and not me.emotions]
    return rng.choice(lonely or actions) if actions else None


def _emotion(state: ShinobigamiState, me: Ninja, question: One[Any], rng: Random) -> Any:
    friend = question.about.side == me.side
    return next(emotion for emotion in question.options if (emotion in PLUS_EMOTIONS) == friend)


_FIRST_IS_BEST = "lose recover last_chance spoil leak give_up_tool resolved begin scene_player"

POLICIES: dict[str, Policy] = {
    **dict.fromkeys(_FIRST_IS_BEST.split(), first_option),
    **dict.fromkeys(("keep_plot", "take_tool", "roll_battlefield", "join", "condition"), at_random),
    "plot": _plot,
    "plots": lambda state, me, question, rng: rng.sample(question.options[:5], 2),
    "trap": lambda state, me, question, rng: rng.choice(_PLOT_MIX),
    "declare": _declare,
    "turn": _boosted(_turn),
    "dodge": _boosted(_dodge),
    "break": _boosted(lambda state, me, question, rng: question.about.side != me.side),
    "skill": _boosted(first_option),
    "before_roll": _before_roll,
    "after_roll": _after_roll,
    "after_dodge": _after_roll,
    "guard": _for_friends,
    "react": _react,
    "targets": _targets,
    "target": lambda state, me, question, rng: _targets(state, me, question, rng)[0],
    "ailment": lambda *_: Ailment.WOUND,
    "emotion": _emotion,
    "fight_on": lambda state, *_: state.round < _LONGEST_CLIMAX,
    "scene": _scene,
    "guests": lambda state, me, question, rng: rng.sample(question.options, 1),
    "drama": _drama,
}
