"""What each effect does."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gyoji.engine import moments
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami import ailments, battlefields, damage, knowledge, recovery, tools
from gyoji.games.shinobigami.moments import Check, Moment
from gyoji.games.shinobigami.ninpo import using
from gyoji.games.shinobigami.ninpo.conditions import holds
from gyoji.games.shinobigami.ninpo.definition import CHECK_STATS, STANDING_VERBS, Effect, Ninpo
from gyoji.games.shinobigami.ninpo.sentences import deed
from gyoji.games.shinobigami.ninpo.words import Duration, Stat, Verb
from gyoji.games.shinobigami.state import HIGHEST_PLOT, Fight, Mark, Ninja, Stage
from gyoji.games.shinobigami.terms import Grade, InfoKind
from gyoji.text.message import Msg

# Caps, so that definitions which feed each other come to an end.
MOST_CHAINED = 20
MOST_ENCORES = 3


class Cast(Struct):
    """One effect on its way to one recipient."""

    ninpo: Ninpo
    effect: Effect
    user: Ninja
    target: Ninja | None
    who: Ninja  # the user or the target
    moment: Moment


_DOES = moments.Moment[Callable[[Referee, Fight, Cast], None]]()


def perform(
    ref: Referee,
    fight: Fight,
    user: Ninja,
    ninpo: Ninpo,
    effects: Sequence[Effect],
    targets: Sequence[Ninja],
    moment: Moment,
) -> None:
    fight.chain = fight.chain + 1 if fight.depth else 1
    if fight.chain > MOST_CHAINED:
        ref.tell("cap.chain", ninpo=ninpo, most=MOST_CHAINED)
        return
    fight.depth += 1
    for effect in effects:
        for target in targets if effect.needs_target else targets[:1] or (None,):
            # A lasting effect keeps its conditions, to be tested whenever it is consulted.
            when = None if effect.lasts else effect.when
            if when and not holds(when, fight, user, target, moment):
                continue
            if when is None or using.agrees(ref, user, ninpo, when):
                who = target if target and effect.on_target else user
                cast = Cast(ninpo, effect, user, target, who, moment)
                _DOES.handlers[effect.do](ref, fight, cast)
    fight.depth -= 1


@_DOES.on(Verb.DAMAGE, Verb.AILMENT, Verb.SAKANAGI)
def _hurt(ref: Referee, fight: Fight, cast: Cast) -> None:
    """On a hit, it joins the attack's own harm."""
    effect, harm = cast.effect, cast.moment.harm
    if not (harm and harm.victim == cast.who.id and cast.moment.subject is not cast.who):
        harm = damage.harm_for(fight, cast.who, cast.user)
    harm.melee += effect.melee
    harm.ranged += effect.ranged
    harm.group += effect.group
    if effect.do is Verb.SAKANAGI:
        harm.sakanagi = True
    elif effect.own_ailment:
        harm.own_ailments += (effect.own_ailment,)
    elif effect.do is Verb.AILMENT:
        harm.ailments += (effect.ailment or ailments.roll(ref),)
    if harm is not cast.moment.harm:
        # Held harm is public, and a trait's definition is not.
        damage.inflict(ref, fight, harm, () if cast.ninpo.is_trait else (cast.ninpo,))


@_DOES.on(*STANDING_VERBS)
def _modify(ref: Referee, fight: Fight, cast: Cast) -> None:
    effect, moment, name = cast.effect, cast.moment, cast.ninpo.name
    at_once = effect.lasts is None
    if at_once and isinstance(moment, Check) and effect.stat in CHECK_STATS:
        apply_to_check(moment, name, effect)
    elif at_once and moment.harm and effect.stat in (Stat.DAMAGE, Stat.TAKEN):
        moment.harm.adjust(effect.amount)
    else:
        lasting = effect if effect.lasts else replace(effect, when=None, lasts=Duration.ROUND)
        mark = Mark(name, lasting, effect.lasts or Duration.ROUND)
        if fight.simultaneous and moment.harm and moment.harm.victim == cast.who.id:
            moment.harm.marks += (mark,)  # part of a hit, so it waits among equal plots
        else:
            leave_mark(ref, cast.who, mark)
        return
    if ref.watched:
        ref.tell("tweaked", ninpo=cast.ninpo, what=deed(effect))


def leave_mark(ref: Referee, ninja: Ninja, mark: Mark) -> None:
    if ninja.marks.count(mark) >= mark.effect.stacks:
        ref.tell("cap.stacks", ninpo=mark.name, most=mark.effect.stacks)
        return
    ninja.marks.append(mark)
    if ref.watched:
        ref.tell("marked", who=ninja, what=deed(mark.effect))


def apply_to_check(check: Check, name: str, effect: Effect) -> None:
    if effect.stat is Stat.SPECIAL:
        check.special += effect.amount
    elif effect.stat is Stat.FUMBLE:
        check.fumble += effect.amount
    else:
        check.modify(name, effect.amount)


@_DOES.on(Verb.REROLL, Verb.SUCCEED, Verb.CANCEL)
def _overturn(ref: Referee, fight: Fight, cast: Cast) -> None:
    moment, verb = cast.moment, cast.effect.do
    if not isinstance(moment, Check):
        moment.cancelled = True
        ref.tell("cancelled", ninpo=cast.ninpo)
    elif verb is Verb.REROLL:
        moment.reroll = True
    else:
        moment.forced = Grade.SUCCESS if verb is Verb.SUCCEED else Grade.FAILURE


@_DOES.on(Verb.REDIRECT)
def _redirect(ref: Referee, fight: Fight, cast: Cast) -> None:
    if cast.moment.harm:
        cast.moment.harm.victim = cast.who.id


@_DOES.on(Verb.ATTACK_AGAIN)
def _attack_again(ref: Referee, fight: Fight, cast: Cast) -> None:
    if cast.who.encores >= MOST_ENCORES:
        ref.tell("cap.encores", who=cast.who, most=MOST_ENCORES)
    elif fight.stage in (Stage.REVEAL, Stage.TURNS):
        cast.who.encores += 1
        fight.encores.append(cast.who.id)


@_DOES.on(Verb.SHIFT_PLOT)
def _shift_plot(ref: Referee, fight: Fight, cast: Cast) -> None:
    who = cast.who
    if who.plot is not None:
        who.plot = max(0, min(HIGHEST_PLOT, who.plot + cast.effect.amount))
        ref.tell("shifted", who=who, plot=who.plot)


@_DOES.on(Verb.DOUBLE_PLOT)
def _double_plot(ref: Referee, fight: Fight, cast: Cast) -> None:
    cast.who.doubled = True


@_DOES.on(Verb.TRAP)
def _trap(ref: Referee, fight: Fight, cast: Cast) -> None:
    cast.user.traps.append(cast.ninpo)


@_DOES.on(Verb.BATTLEFIELD)
def _battlefield(ref: Referee, fight: Fight, cast: Cast) -> None:
    battlefields.change(ref, fight, cast.effect.battlefield)


@_DOES.on(Verb.HEAL)
def _heal(ref: Referee, fight: Fight, cast: Cast) -> None:
    recovery.recover(ref, fight, cast.who, cast.effect.amount, cures=False)


@_DOES.on(Verb.CURE)
def _cure(ref: Referee, fight: Fight, cast: Cast) -> None:
    if ailment := cast.effect.ailment:
        ailments.cure(ref, cast.who, ailment, cast.effect.amount)
    else:
        recovery.recover(ref, fight, cast.who, cast.effect.amount, heals=False)


@_DOES.on(Verb.GAIN_TOOL)
def _gain_tool(ref: Referee, fight: Fight, cast: Cast) -> None:
    tools.gain(ref, fight, cast.who, cast.effect.tool, cast.effect.amount)


@_DOES.on(Verb.LOSE_TOOL)
def _lose_tool(ref: Referee, fight: Fight, cast: Cast) -> None:
    tools.discard(ref, cast.who, cast.effect.amount)


def _counterpart(cast: Cast) -> Ninja | None:
    return cast.target if cast.who is cast.user else cast.user


@_DOES.on(Verb.GAIN_INFO)
def _gain_info(ref: Referee, fight: Fight, cast: Cast) -> None:
    if about := _counterpart(cast):
        for info in knowledge.pieces(about, cast.effect.info or InfoKind.LOCATION):
            knowledge.gain(ref, fight, [cast.who], info)


@_DOES.on(Verb.LOSE_INFO)
def _lose_info(ref: Referee, fight: Fight, cast: Cast) -> None:
    if about := _counterpart(cast):
        for info in knowledge.pieces(about, cast.effect.info or InfoKind.LOCATION):
            knowledge.lose(ref, fight, cast.who, info)


@_DOES.on(Verb.GAIN_EMOTION)
def _gain_emotion(ref: Referee, fight: Fight, cast: Cast) -> None:
    if toward := _counterpart(cast):
        emotion = cast.effect.emotion or knowledge.roll_emotion(ref, cast.who, toward)
        knowledge.feel(ref, cast.who, toward, emotion)


@_DOES.on(Verb.LOSE_EMOTION)
def _lose_emotion(ref: Referee, fight: Fight, cast: Cast) -> None:
    if toward := _counterpart(cast):
        knowledge.feel(ref, cast.who, toward, None)


@_DOES.on(Verb.MANUAL)
def _hand_to_gm(ref: Referee, fight: Fight, cast: Cast) -> None:
    """Play waits here while the GM uses their controls."""
    values: dict[str, object] = {"who": cast.user, "ninpo": cast.ninpo, "text": cast.ninpo.text}
    if cast.ninpo.is_trait:
        ref.whisper([cast.user, fight.gm], "by_hand", **values)
    else:
        ref.tell("by_hand", **values)
    ref.ask(fight.gm, lambda: One("resolved", [True], _done, values=values, secret=True))


def _done(_: bool) -> Msg:
    return Msg("choice.resolved")
