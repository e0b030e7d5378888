"""What can be done to a check, before its roll and after it. `windows` says who may be asked."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, TypeVar

from gyoji.engine.questions import One, Question, Some, riding
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami import (
    attacks,
    checks,
    knowledge,
    labels,
    ougi,
    pledges,
    tools,
    windows,
)
from gyoji.games.shinobigami.moments import (
    Act,
    Check,
    Flashback,
    Pledge,
    Pledges,
    Sway,
    Unleash,
    Use,
)
from gyoji.games.shinobigami.ninpo import costs, using
from gyoji.games.shinobigami.ninpo.conditions import concerns, whose
from gyoji.games.shinobigami.ninpo.words import Trigger
from gyoji.games.shinobigami.state import SWAY, Fight, Ninja
from gyoji.games.shinobigami.terms import (
    PASSING,
    PLUS_EMOTIONS,
    Grade,
    OugiKind,
    Phase,
    Purpose,
    Tool,
)
from gyoji.text.message import Msg

T = TypeVar("T")

# Looked up once: these are on the path of every roll.
_BEFORE, _AFTER = Trigger.BEFORE_CHECK, Trigger.AFTER_CHECK
_PERFECT, _JAM, _GUARD = OugiKind.PERFECT, OugiKind.JAM, OugiKind.GUARD
_ELIXIR, _CHARM = Tool.ELIXIR, Tool.CHARM


def with_boosts(main: Question[T], fight: Fight, ninja: Ninja, purpose: Purpose) -> Question[Any]:
    """What the ninja can use before their own roll rides on the prompt that leads to it."""
    sheet = ninja.sheet
    if not (ninja.secret or _PERFECT in sheet.ougi_by_kind or _BEFORE in sheet.kit.offered):
        return main
    check = Check(ninja, purpose=purpose)
    boosts: list[Act] = [*ougi.ready(fight, ninja, _PERFECT, check)]
    for place, ninpo in sheet.kit.offered.get(_BEFORE, ()):
        # The target is not known yet, so the other conditions wait until it is used.
        mine = concerns(whose(_BEFORE, ninpo.when), ninja, check)
        fits = not (ninpo.when and ninpo.when.checks) or purpose in ninpo.when.checks
        if mine and fits and not costs.obstacle(fight, ninja, place):
            boosts.append(Use(place))
    if ninja.secret and fight.phase is Phase.CLIMAX and not ninja.had_flashback:
        boosts += (
            [Flashback(False), Flashback(True)] if purpose is Purpose.HIT else [Flashback(False)]
        )
    if not boosts or main.is_settled():
        return main
    return riding(main, Some("boosts", boosts, label=partial(labels.act, fight, ninja)))


def is_hopeless(fight: Fight, ninja: Ninja) -> bool:
    """Whether everyone can tell that their next check fails, so that it needs no prompt."""
    if not ninja.sakanagi or _BEFORE in ninja.sheet.kit.triggers:
        return False
    return not ougi.might_have(fight, ninja, _PERFECT)


def unpack(answer: Any) -> tuple[Any, list[Act]]:
    """The main answer and the boosts, whether or not any were on offer."""
    return answer if type(answer) is tuple else (answer, [])


def before_roll(ref: Referee, fight: Fight, check: Check, boosts: Sequence[Act] | None) -> None:
    roller = check.subject
    holders = windows.set_off_all(ref, fight, _BEFORE, check)
    for boost in boosts or ():
        _act(ref, fight, roller, boost, check, _BEFORE)
    pledged = check.hit.pledges if check.hit else None
    for ninja, sway in pledged or ():
        if isinstance(sway, Sway) and sway in _sways(fight, ninja, roller) and not check.forced:
            _act(ref, fight, ninja, sway, check, _BEFORE)
    interested = [
        ninja
        for ninja in fight.fighters
        if (
            boosts is None
            if ninja is roller
            else (pledged is None and roller.id in ninja.emotions)
            or (holders and _BEFORE in ninja.sheet.kit.offered)
        )
    ]
    if interested:
        _ask_before(ref, fight, check, interested)


def _ask_before(ref: Referee, fight: Fight, check: Check, interested: list[Ninja]) -> None:
    roller = check.subject

    def question(ninja: Ninja) -> One[Act | None]:
        acts = _open_acts(fight, ninja, check)
        if ninja is roller:
            acts += ougi.ready(fight, ninja, _PERFECT, check)
        values: dict[str, object] = {"who": roller, "purpose": check.purpose}
        return windows.offer("before_roll", fight, ninja, acts, check, values)

    while not check.forced:
        able = [ninja for ninja in interested if _may_act_before(fight, ninja, check)]
        if not (able and (reaction := ref.window(able, question))):
            return
        _act(ref, fight, *reaction, check, _BEFORE)


def _open_acts(fight: Fight, ninja: Ninja, check: Check) -> list[Act]:
    return [*using.usable(fight, ninja, _BEFORE, check), *_sways(fight, ninja, check.subject)]


def _sways(fight: Fight, ninja: Ninja, roller: Ninja) -> list[Sway]:
    emotion = ninja.feeling(roller)
    if not emotion or roller.sakanagi or SWAY in fight.used_by(ninja):
        return []
    return [Sway(1 if emotion in PLUS_EMOTIONS else -1)]


def _may_act_before(fight: Fight, ninja: Ninja, check: Check) -> bool:
    if ninja.out or not ninja.present:
        return False
    if ninja is check.subject and ougi.might_have(fight, ninja, _PERFECT):
        return True
    return bool(_open_acts(fight, ninja, check))


def after_roll(ref: Referee, fight: Fight, check: Check) -> None:
    """Rerolls, 判定妨害 and ninpo, until all pass."""
    numbers = check.numbers()
    with_ninpo = bool(windows.set_off_all(ref, fight, _AFTER, check))
    while True:
        if check.reroll and not check.forced:
            checks.roll(ref, fight, check)
        elif numbers != check.numbers():
            checks.judge(ref, fight, check)
        reaction = None if check.forced else _poll(ref, fight, check, with_ninpo)
        if reaction is None:
            return
        act, boosts = unpack(reaction[1])
        if isinstance(act, bool):
            check.reply = act, boosts
            return
        numbers, check.pledges = check.numbers(), None
        _act(ref, fight, reaction[0], act, check, _AFTER)


def _poll(ref: Referee, fight: Fight, check: Check, with_ninpo: bool) -> tuple[Ninja, Any] | None:
    """Whoever the roll went against is asked outright; the target of a hit, with their dodge."""
    roller, passed = check.subject, check.grade in PASSING
    loser = (check.foe if fight.fighting else None) if passed else roller
    dodger = loser if passed and check.dodge_follows and loser and not loser.out else None
    stake = pledges.at_stake(fight, check.hit, roller) if check.hit and not passed else None
    key = "after_roll"
    values: dict[str, object] = {"who": roller, "purpose": check.purpose, "grade": check.grade}
    if stake:
        key, values["n"] = "after_dodge", stake.loss

    def question(ninja: Ninja) -> Question[Any]:
        acts = _acts_after(fight, ninja, check, with_ninpo)
        if ninja is dodger:
            return attacks.dodge_question(fight, check, ninja, acts)
        if stake:
            acts += pledges.against_loss(fight, ninja, check, stake)
        elif dodger and ninja.emotions:
            acts += map(Pledge, _sways(fight, ninja, dodger))
        return windows.offer(key, fight, ninja, acts, check, values)

    able = [
        ninja
        for ninja in fight.fighters
        if ninja.present
        and not ninja.out
        and ninja is not dodger
        and (
            ((ninja.tools or ninja.unseen_tools) and not ninja.broken)
            or (ninja is not roller and ougi.might_have(fight, ninja, _JAM))
            or (with_ninpo and using.usable(fight, ninja, _AFTER, check))
            or (stake and ougi.might_have(fight, ninja, _GUARD))
            or (dodger and ninja.emotions and _sways(fight, ninja, dodger))
        )
    ]
    if dodger:
        able.append(dodger)  # last, so that anyone's reaction goes before their dodge
    pledged: Pledges = []
    check.stake, check.pledges = stake, pledged if dodger or stake else None
    for ninja, answer in ref.poll(able, question, outright=loser) if able else ():
        if type(answer) is Pledge:
            pledged.append((ninja, answer.choice))
        elif answer is not None:
            return ninja, answer
    return None


def _acts_after(fight: Fight, ninja: Ninja, check: Check, with_ninpo: bool) -> list[Act]:
    acts: list[Act] = [*using.usable(fight, ninja, _AFTER, check)] if with_ninpo else []
    tool = _ELIXIR if ninja is check.subject else _CHARM
    if tool in ninja.tools and not ninja.broken:
        acts.append(tool)
    if ninja is not check.subject and _JAM in ninja.sheet.ougi_by_kind:
        acts += ougi.ready(fight, ninja, _JAM, check)
    return acts


def _act(
    ref: Referee, fight: Fight, ninja: Ninja, act: Act, check: Check, trigger: Trigger
) -> None:
    match act:
        case Use():
            using.use_if_able(ref, fight, ninja, act, trigger, check)
        case Tool():
            tools.use(ref, ninja, act)
            check.reroll = True
        case Sway(amount):
            fight.used_by(ninja).append(SWAY)
            ref.tell("swayed", who=ninja, other=check.subject, amount=f"{amount:+}")
            check.modify(Msg("sway"), amount)
        case Flashback(for_damage):
            knowledge.flashback(ref, fight, check, for_damage)
        case Unleash(place) if trigger is _AFTER:
            check.jams += ougi.unleash(ref, fight, ninja, place, [check.subject])
        case Unleash(place) if (
            act in ougi.ready(fight, ninja, _PERFECT, check) and not check.forced
        ):
            worked = ougi.unleash(ref, fight, ninja, place, [])
            check.forced = Grade.SUCCESS if worked else Grade.FAILURE
