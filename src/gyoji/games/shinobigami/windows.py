"""The moments at which others may step in.

Who is asked depends on public facts alone: how many tools someone holds, and whether they have
an ougi that could be the right kind. What each is offered depends on their secrets.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from gyoji.engine.questions import One, Question, Some, riding
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami import attacks, checks, knowledge, labels, ougi, tools
from gyoji.games.shinobigami.moments import (
    NO_MOMENT,
    Act,
    Check,
    Flashback,
    Moment,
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

NO_REACTIONS = "no_reactions"
_BEFORE, _AFTER = Trigger.BEFORE_CHECK, Trigger.AFTER_CHECK
_PERFECT, _JAM = OugiKind.PERFECT, OugiKind.JAM


def offer(
    key: str,
    fight: Fight,
    ninja: Ninja,
    acts: Sequence[Act],
    moment: Moment,
    values: dict[str, object],
) -> One[Act | None]:
    label = partial(labels.act, fight, ninja)
    return One(
        key, [*acts, None], label, values=values, about=moment, secret=True, order=NO_REACTIONS
    )


def set_off_all(ref: Referee, fight: Fight, trigger: Trigger, moment: Moment) -> list[Ninja]:
    """Run what is automatic, and return all who have anything on this trigger."""
    holders = [n for n in fight.fighters if trigger in n.sheet.kit.triggers or n.carried]
    if holders:
        holders = [ninja for ninja in holders if ninja.present and not ninja.out]
        for ninja in holders:
            using.set_off(ref, fight, ninja, trigger, moment)
    return holders


def occasion(ref: Referee, fight: Fight, trigger: Trigger, moment: Moment) -> None:
    """A moment that only ninpo can answer."""
    holders = set_off_all(ref, fight, trigger, moment)
    harm = moment.harm
    victim = harm and harm.victim

    def question(ninja: Ninja) -> One[Act | None]:
        values: dict[str, object] = {"trigger": trigger, "who": moment.subject}
        return offer(
            "react", fight, ninja, using.usable(fight, ninja, trigger, moment), moment, values
        )

    while holders and not moment.cancelled and victim == (harm and harm.victim):
        able = [ninja for ninja in holders if using.usable(fight, ninja, trigger, moment)]
        reaction = ref.window(able, question, outright=moment.subject) if able else None
        if not (reaction and isinstance(reaction[1], Use)):
            return
        using.use(ref, fight, reaction[0], reaction[1].ninpo, moment)


def call_for(ref: Referee, fight: Fight, trigger: Trigger) -> None:
    """A point in the round at which everyone declares their ninpo at once."""

    def question(ninja: Ninja) -> Some[Use]:
        uses = using.usable(fight, ninja, trigger)
        return Some(
            "declare", uses, label=partial(labels.act, fight, ninja), values={"trigger": trigger}
        )

    if holders := set_off_all(ref, fight, trigger, NO_MOMENT):
        for ninja, uses in ref.ask_all(holders, question):
            for use in uses:
                _use_if_able(ref, fight, ninja, use, trigger, NO_MOMENT)


def _use_if_able(
    ref: Referee, fight: Fight, ninja: Ninja, use: Use, trigger: Trigger, moment: Moment
) -> None:
    if use in using.usable(fight, ninja, trigger, moment):
        using.use(ref, fight, ninja, use.ninpo, moment)
    else:
        ref.whisper([ninja], "not_usable", ninpo=ninja.sheet.kit.ninpo[use.ninpo : use.ninpo + 1])


def with_boosts(main: Question[T], fight: Fight, ninja: Ninja, purpose: Purpose) -> Question[Any]:
    """What the ninja can use before their own roll rides on the prompt that leads to it."""
    boosts: list[Act] = [*ougi.ready(fight, ninja, _PERFECT)]
    for place, ninpo in ninja.sheet.kit.offered.get(_BEFORE, ()):
        mine = concerns(whose(_BEFORE, ninpo.when), ninja, Moment(ninja))
        fits = not (ninpo.when and ninpo.when.checks) or purpose in ninpo.when.checks
        if mine and fits and not costs.obstacle(fight, ninja, place):
            boosts.append(Use(place))
    if ninja.secret and fight.phase is Phase.CLIMAX and not ninja.had_flashback:
        boosts += [Flashback(False), Flashback(True)][: 1 + (purpose is Purpose.HIT)]
    if not boosts or main.is_settled():
        return main
    return riding(main, Some("boosts", boosts, label=partial(labels.act, fight, ninja)))


def unpack(answer: Any) -> tuple[Any, list[Act]]:
    """The main answer and the boosts, whether or not any were on offer."""
    return answer if type(answer) is tuple else (answer, [])


def before_roll(ref: Referee, fight: Fight, check: Check, boosts: Sequence[Act] | None) -> None:
    roller = check.subject
    holders = set_off_all(ref, fight, _BEFORE, check)
    for boost in boosts or ():
        _act(ref, fight, roller, boost, check, _BEFORE)
    if boosts is None:
        holders.append(roller)
    elif not holders and not any([roller.id in ninja.emotions for ninja in fight.fighters]):
        return

    def public_acts(ninja: Ninja) -> list[Act]:
        acts: list[Act] = [*using.usable(fight, ninja, _BEFORE, check)]
        emotion = ninja.feeling(roller)
        if emotion and SWAY not in fight.used_by(ninja) and not roller.sakanagi:
            acts.append(Sway(1 if emotion in PLUS_EMOTIONS else -1))
        return acts

    def may_act(ninja: Ninja) -> bool:
        if ninja is not roller:
            return bool(public_acts(ninja))
        return boosts is None and (
            ougi.might_have(fight, ninja, _PERFECT) or bool(public_acts(ninja))
        )

    def question(ninja: Ninja) -> One[Act | None]:
        acts = [
            *public_acts(ninja),
            *(ougi.ready(fight, ninja, _PERFECT) if ninja is roller else ()),
        ]
        return offer(
            "before_roll", fight, ninja, acts, check, {"who": roller, "purpose": check.purpose}
        )

    while not check.forced:
        able = [ninja for ninja in fight.here() if may_act(ninja)]
        if not (able and (reaction := ref.window(able, question))):
            return
        _act(ref, fight, *reaction, check, _BEFORE)


def after_roll(ref: Referee, fight: Fight, check: Check) -> None:
    """Rerolls and 判定妨害, until all pass. The target of a hit answers on their dodge prompt."""
    roller = check.subject
    numbers = _numbers(check)
    holders = set_off_all(ref, fight, _AFTER, check)
    values: dict[str, object] = {"who": roller, "purpose": check.purpose}
    dodger: Ninja | None = None

    def question(ninja: Ninja) -> Question[Any]:
        acts: list[Act] = [*using.usable(fight, ninja, _AFTER, check)] if holders else []
        tool = Tool.ELIXIR if ninja is roller else Tool.CHARM
        if tool in ninja.tools and not ninja.broken:
            acts.append(tool)
        if ninja is not roller:
            acts += ougi.ready(fight, ninja, _JAM)
        if ninja is dodger:
            return attacks.dodge_question(fight, check, ninja, acts)
        return offer("after_roll", fight, ninja, acts, check, values)

    while True:
        if check.reroll and not check.forced:
            checks.roll(ref, fight, check)
        elif numbers != _numbers(check):
            checks.judge(ref, fight, check)
        if check.forced:
            return
        numbers, values["grade"] = _numbers(check), check.grade
        loser = check.foe if check.grade in PASSING else roller
        dodger = loser if check.dodge_follows and loser is not roller else None
        able = [
            ninja
            for ninja in fight.here()
            if ninja is not dodger
            and (
                ((ninja.tools or ninja.unseen_tools) and not ninja.broken)
                or (ninja is not roller and ougi.might_have(fight, ninja, _JAM))
                or (holders and using.usable(fight, ninja, _AFTER, check))
            )
        ]
        # The dodger comes last, so that anyone's reaction goes before their dodge.
        reaction = ref.window([*able, dodger] if dodger else able, question, outright=loser)
        if reaction is None:
            return
        act, boosts = unpack(reaction[1])
        if isinstance(act, bool):
            check.reply = act, boosts
            return
        _act(ref, fight, reaction[0], act, check, _AFTER)


def _numbers(check: Check) -> tuple[object, ...]:
    return check.bonus, check.special, check.fumble, check.jams, check.forced


def _act(
    ref: Referee, fight: Fight, ninja: Ninja, act: Act, check: Check, trigger: Trigger
) -> None:
    match act:
        case Use():
            _use_if_able(ref, fight, ninja, act, trigger, check)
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
        case Unleash(place) if act in ougi.ready(fight, ninja, _PERFECT) and not check.forced:
            worked = ougi.unleash(ref, fight, ninja, place, [])
            check.forced = Grade.SUCCESS if worked else Grade.FAILURE


def for_secret(
    ref: Referee,
    key: str,
    fight: Fight,
    moment: Moment,
    able: list[Ninja],
    acts: Callable[[Ninja], Sequence[Act]],
    outright: Ninja | None,
    **values: object,
) -> tuple[Ninja, Act] | None:
    """A window for those who, as far as anyone can tell, may hold the right ougi or tool."""
    if not able:
        return None
    values["who"] = moment.subject
    return ref.window(
        able, lambda n: offer(key, fight, n, acts(n), moment, values), outright=outright
    )
