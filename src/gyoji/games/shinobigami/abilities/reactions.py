"""Reactions to a check, before its roll and after it. `rules/windows.py` says who is asked."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from gyoji.engine.questions import One, Question
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.abilities import early_reactions
from gyoji.games.shinobigami.model.choices import (
    Act,
    EarlyReaction,
    Flashback,
    SpecialTool,
    Sway,
    Unleash,
    Use,
)
from gyoji.games.shinobigami.model.ninpo.words import AUTOMATIC, Rule, Stat, Trigger
from gyoji.games.shinobigami.model.situations import Check, EarlyReactions
from gyoji.games.shinobigami.model.state import SWAY, Harm, Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import (
    PASSING,
    PLUS_EMOTIONS,
    Grade,
    OugiKind,
    Purpose,
    Tool,
)
from gyoji.games.shinobigami.rules import (
    attacks,
    automatic,
    checks,
    ougi,
    ready_ougi,
    tools,
    using,
    windows,
)
from gyoji.games.shinobigami.rules.conditions import is_under, kit
from gyoji.games.shinobigami.rules.moments import AFTER_ROLL, BEFORE_PROMPT, BEFORE_ROLL
from gyoji.text.message import Msg


@BEFORE_ROLL
def _before_roll(
    ref: Referee, state: ShinobigamiState, check: Check, boosts: Sequence[Act] | None
) -> None:
    """Apply the boosts and early reactions, then offer 感情修正, 完全成功 and ninpo."""
    roller, trigger = check.subject, Trigger.BEFORE_CHECK
    automatic.set_off(ref, state, trigger, check)
    for boost in boosts or ():
        _act(ref, state, roller, boost, check, trigger)
    early = check.hit.early_reactions if check.hit else None
    for ninja, sway in early or ():
        if isinstance(sway, Sway) and sway in _sways(state, ninja, roller) and not check.forced:
            _act(ref, state, ninja, sway, check, trigger)
    closed, learned = state.story.closed, trigger in state.topics
    interested = [
        ninja
        for ninja in state.fighters
        if (
            boosts is None
            if ninja is roller
            else (early is None and roller.id in ninja.emotions)
            or (learned and trigger in kit(state, ninja).offers)
            or ninja.id in closed
        )
    ]
    while interested and not check.forced:
        able = [ninja for ninja in interested if _may_act_before(state, ninja, check)]
        question = partial(_question_before, state, check)
        if not (able and (reaction := ref.window(able, question, by=roller, involved=roller))):
            return
        _act(ref, state, *reaction, check, trigger)


@BEFORE_PROMPT
def _offer_early(ref: Referee, state: ShinobigamiState, roller: Ninja, purpose: Purpose) -> None:
    """Let the others choose 感情修正 and ninpo while the roller's own prompt is open."""
    check = Check(roller, purpose=purpose)
    able = (n for n in state.fighters if n is not roller and _may_act_before(state, n, check))
    ref.offer_early(able, partial(_question_before, state, check))


def _question_before(state: ShinobigamiState, check: Check, ninja: Ninja) -> One[Act | None]:
    acts: list[Act] = [*using.usable(state, ninja, Trigger.BEFORE_CHECK, check)]
    acts += _sways(state, ninja, check.subject)
    if ninja is check.subject:
        acts += ready_ougi.ready(state, ninja, OugiKind.PERFECT, check)
    values: dict[str, object] = {"who": check.subject, "purpose": check.purpose}
    return windows.offer("before_roll", state, ninja, acts, check, values)


def _sways(state: ShinobigamiState, ninja: Ninja, roller: Ninja) -> list[Sway]:
    """List the 感情修正 that a ninja can give to a roller: +1, -1 or none."""
    near = ninja.present or state.options.sway_from_afar
    emotion = ninja.feeling(roller) if near and ninja.emotions else None
    if not emotion or roller.sakanagi or SWAY in state.used_by(ninja):
        return []
    plus = emotion in PLUS_EMOTIONS
    barred = is_under(state, roller, Rule.NO_PLUS_SWAY if plus else Rule.NO_MINUS_SWAY)
    return [] if barred else [Sway(1 if plus else -1)]


def _may_act_before(state: ShinobigamiState, ninja: Ninja, check: Check) -> bool:
    if ninja.out:
        return False
    if using.might_use(state, ninja, Trigger.BEFORE_CHECK, check):
        return True
    if ninja is check.subject and ready_ougi.might_have(state, ninja, OugiKind.PERFECT):
        return True
    return bool(_sways(state, ninja, check.subject))


@AFTER_ROLL
def _after_roll(ref: Referee, state: ShinobigamiState, check: Check) -> None:
    """Offer rerolls, 判定妨害 and ninpo, until all pass.

    What works by itself can change each roll as it lies. If it does anything else, it waits for
    the last.
    """
    trigger, numbers = Trigger.AFTER_CHECK, check.numbers()
    if automated := (trigger, AUTOMATIC) in state.topics:
        automatic.set_off_marks(ref, state, trigger, check)
    while True:
        if automated and not check.reroll:
            automatic.set_off_abilities(ref, state, trigger, check, lambda n: n.changes_the_roll)
        if check.reroll and not check.forced:
            checks.roll(ref, state, check)
        elif numbers != check.numbers():
            checks.judge(ref, state, check)
        elif check.forced or not _react(ref, state, check):
            break
        else:
            continue
        numbers = check.numbers()
    if automated:
        automatic.set_off_abilities(ref, state, trigger, check, lambda n: not n.changes_the_roll)


def _react(ref: Referee, state: ShinobigamiState, check: Check) -> bool:
    """Open a window after a roll, and return whether anyone used something in it."""
    if (reaction := _poll(ref, state, check)) is None:
        return False
    act, boosts = windows.unpack(reaction[1])
    if isinstance(act, bool):
        check.reply = act, boosts
        return False
    check.early_reactions = None
    _act(ref, state, reaction[0], act, check, Trigger.AFTER_CHECK)
    return True


def _poll(ref: Referee, state: ShinobigamiState, check: Check) -> tuple[Ninja, Any] | None:
    """Open one window after a roll, and return the first reaction. Early ones are kept aside.

    Whoever the roll went against is asked outright; the target of a hit, on their dodge prompt.
    """
    roller, passed = check.subject, check.grade in PASSING
    loser = (check.other if state.fighting else None) if passed else roller
    dodger = loser if passed and check.dodge_follows and loser and not loser.out else None
    stake = early_reactions.at_stake(state, check.hit, roller) if check.hit and not passed else None
    key = "after_roll"
    values: dict[str, object] = {"who": roller, "purpose": check.purpose, "grade": check.grade}
    if stake:
        key, values["n"] = "after_dodge", stake.loss

    def question(ninja: Ninja) -> Question[Any]:
        acts = _acts_after(state, ninja, check)
        if ninja is dodger:
            return attacks.dodge_question(state, check, ninja, acts)
        if stake:
            acts += early_reactions.against_loss(state, ninja, check, stake)
        elif dodger and ninja.emotions:
            acts += map(EarlyReaction, _sways(state, ninja, dodger))
        return windows.offer(key, state, ninja, acts, check, values)

    able = _who_might_react(state, check, dodger, stake)
    if dodger:
        able.append(dodger)  # last, so that anyone's reaction goes before their dodge
    early: EarlyReactions = []
    check.stake, check.early_reactions = stake, early if dodger or stake else None
    for ninja, answer in ref.poll(able, question, outright=loser, by=roller) if able else ():
        if type(answer) is EarlyReaction:
            early.append((ninja, answer.choice))
        elif answer is not None:
            return ninja, answer
    return None


def _who_might_react(
    state: ShinobigamiState, check: Check, dodger: Ninja | None, stake: Harm | None
) -> list[Ninja]:
    """List who could answer a roll, for all that the table can tell. The absent come last."""
    here: list[Ninja] = []
    afar: list[Ninja] = []
    for ninja in state.fighters:
        if ninja.out or ninja is dodger:
            continue
        equipped = ninja.present and (
            ((ninja.tools or ninja.tool_count) and not ninja.broken)
            or (ninja is not check.subject and ready_ougi.might_have(state, ninja, OugiKind.JAM))
            or (stake and ready_ougi.might_have(state, ninja, OugiKind.GUARD))
        )
        if (
            equipped
            or using.might_use(state, ninja, Trigger.AFTER_CHECK, check)
            or (dodger and _sways(state, ninja, dodger))
        ):
            (here if ninja.present else afar).append(ninja)
    return here + afar


def _acts_after(state: ShinobigamiState, ninja: Ninja, check: Check) -> list[Act]:
    trigger, own = Trigger.AFTER_CHECK, ninja is check.subject
    acts: list[Act] = (
        [*using.usable(state, ninja, trigger, check)] if trigger in state.topics else []
    )
    if not ninja.present:
        return acts
    if ninja.special_tools:
        acts += tools.special(state, ninja, trigger, check)
    if tools.can_use(state, ninja, tool := Tool.ELIXIR if own else Tool.CHARM):
        acts.append(tool)
    if not own and OugiKind.JAM in ninja.sheet.ougi_by_kind:
        acts += ready_ougi.ready(state, ninja, OugiKind.JAM, check)
    return acts


def _act(
    ref: Referee, state: ShinobigamiState, ninja: Ninja, act: Act, check: Check, trigger: Trigger
) -> None:
    match act:
        case Use(place) if using.still_fits(ref, state, ninja, act, trigger, check):
            using.use(ref, state, ninja, place, check)
        case Tool():
            check.reroll = tools.use(ref, state, ninja, act, check)
            check.things = [*(t for t in check.things if not isinstance(t, Tool)), act]
        case Sway(amount):
            state.used_by(ninja).append(SWAY)
            ref.tell("swayed", who=ninja, other=check.subject, amount=f"{amount:+}")
            check.modify(Msg("sway"), amount)
        case SpecialTool():
            tools.use_special(ref, state, ninja, act, check)
        case Flashback(True) if not ninja.had_flashback:
            check.extra_damage += attacks.flash_back(ref, state, ninja, Stat.FLASHBACK_DAMAGE)
        case Flashback() if not ninja.had_flashback:
            bonus = attacks.flash_back(ref, state, ninja, Stat.FLASHBACK_CHECK)
            check.modify(Msg("flashback_name"), bonus)
        case Unleash(place) if trigger is Trigger.AFTER_CHECK:
            check.jams += ougi.unleash(ref, state, ninja, place, [check.subject])
        case Unleash(place) if (
            act in ready_ougi.ready(state, ninja, OugiKind.PERFECT, check) and not check.forced
        ):
            worked = ougi.unleash(ref, state, ninja, place, [])
            check.forced = Grade.SUCCESS if worked else Grade.FAILURE
