"""What each verb of a ninpo does."""

from msgspec.structs import replace

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model import information
from gyoji.games.shinobigami.model.ninpo.sentences import effect_words
from gyoji.games.shinobigami.model.ninpo.words import (
    CHECK_STATS,
    STANDING_VERBS,
    Duration,
    Stat,
    Verb,
)
from gyoji.games.shinobigami.model.situations import Cast, Check
from gyoji.games.shinobigami.model.state import HIGHEST_PLOT, Mark, Ninja, ShinobigamiState, Stage
from gyoji.games.shinobigami.model.terms import Grade, InfoKind
from gyoji.games.shinobigami.rules import (
    ailments,
    battlefields,
    damage,
    effects,
    knowledge,
    recovery,
    tools,
)
from gyoji.games.shinobigami.rules.moments import VERB
from gyoji.text.message import Msg

MOST_ENCORES = 3


@VERB.on(Verb.DAMAGE, Verb.AILMENT, Verb.SAKANAGI)
def _hurt(ref: Referee, state: ShinobigamiState, cast: Cast) -> None:
    """Deal damage, an ailment or 逆凪. On a hit, it joins the attack's own harm."""
    effect, harm = cast.effect, cast.situation.harm
    if not (harm and harm.victim == cast.who.id and cast.situation.subject is not cast.who):
        harm = damage.harm_for(state, cast.who, cast.user)
    harm.melee += effect.melee
    harm.ranged += effect.ranged
    harm.group += effect.group
    if effect.do is Verb.SAKANAGI:
        harm.sakanagi = True
    elif effect.own_ailment:
        harm.own_ailments += (effect.own_ailment,)
    elif effect.do is Verb.AILMENT:
        harm.ailments += (effect.ailment or ailments.roll(ref),)
    if harm is not cast.situation.harm:
        # Held harm is public, and a trait's definition is not.
        damage.inflict(ref, state, harm, () if cast.ninpo.is_trait else (cast.ninpo,))


@VERB.on(*STANDING_VERBS)
def _modify(ref: Referee, state: ShinobigamiState, cast: Cast) -> None:
    """Change the open check or harm, or else leave a lasting effect."""
    effect, situation, name = cast.effect, cast.situation, cast.ninpo.name
    at_once = effect.lasts is None
    if at_once and isinstance(situation, Check) and effect.stat in CHECK_STATS:
        effects.apply_to_check(situation, name, effect)
    elif at_once and situation.harm and effect.stat in (Stat.DAMAGE, Stat.TAKEN):
        situation.harm.adjust(effect.amount)
    else:
        lasting = effect if effect.lasts else replace(effect, when=None, lasts=Duration.ROUND)
        mark = Mark(name, lasting, effect.lasts or Duration.ROUND)
        if state.simultaneous and situation.harm and situation.harm.victim == cast.who.id:
            situation.harm.marks += (mark,)  # part of a hit, so it waits among equal plots
        else:
            effects.leave_mark(ref, cast.who, mark)
        return
    ref.tell("tweaked", ninpo=cast.ninpo, what=effect_words(effect))


@VERB.on(Verb.REROLL, Verb.SUCCEED, Verb.CANCEL)
def _overturn(ref: Referee, state: ShinobigamiState, cast: Cast) -> None:
    """Reroll or decide the open check, or cancel the open damage or declaration."""
    situation, verb = cast.situation, cast.effect.do
    if not isinstance(situation, Check):
        situation.cancelled = True
        ref.tell("cancelled", ninpo=cast.ninpo)
    elif verb is Verb.REROLL:
        situation.reroll = True
    else:
        situation.forced = Grade.SUCCESS if verb is Verb.SUCCEED else Grade.FAILURE


@VERB.on(Verb.REDIRECT)
def _redirect(ref: Referee, state: ShinobigamiState, cast: Cast) -> None:
    if cast.situation.harm:
        cast.situation.harm.victim = cast.who.id


@VERB.on(Verb.ATTACK_AGAIN)
def _attack_again(ref: Referee, state: ShinobigamiState, cast: Cast) -> None:
    if cast.who.encores >= MOST_ENCORES:
        ref.tell("cap.encores", who=cast.who, most=MOST_ENCORES)
    elif state.stage in (Stage.REVEAL, Stage.TURNS):
        cast.who.encores += 1
        state.encores.append(cast.who.id)


@VERB.on(Verb.SHIFT_PLOT)
def _shift_plot(ref: Referee, state: ShinobigamiState, cast: Cast) -> None:
    who = cast.who
    if who.plot is not None:
        who.plot = max(0, min(HIGHEST_PLOT, who.plot + cast.effect.amount))
        ref.tell("shifted", who=who, plot=who.plot)


@VERB.on(Verb.DOUBLE_PLOT)
def _double_plot(ref: Referee, state: ShinobigamiState, cast: Cast) -> None:
    cast.who.doubled = True


@VERB.on(Verb.TRAP)
def _trap(ref: Referee, state: ShinobigamiState, cast: Cast) -> None:
    cast.user.traps.append(cast.ninpo)


@VERB.on(Verb.BATTLEFIELD)
def _battlefield(ref: Referee, state: ShinobigamiState, cast: Cast) -> None:
    battlefields.change(ref, state, cast.effect.battlefield)


@VERB.on(Verb.HEAL)
def _heal(ref: Referee, state: ShinobigamiState, cast: Cast) -> None:
    recovery.recover(ref, state, cast.who, cast.effect.amount, cures=False)


@VERB.on(Verb.CURE)
def _cure(ref: Referee, state: ShinobigamiState, cast: Cast) -> None:
    if ailment := cast.effect.ailment:
        ailments.cure(ref, cast.who, ailment, cast.effect.amount)
    else:
        recovery.recover(ref, state, cast.who, cast.effect.amount, heals=False)


@VERB.on(Verb.GAIN_TOOL)
def _gain_tool(ref: Referee, state: ShinobigamiState, cast: Cast) -> None:
    tools.gain(ref, state, cast.who, cast.effect.tool, cast.effect.amount)


@VERB.on(Verb.LOSE_TOOL)
def _lose_tool(ref: Referee, state: ShinobigamiState, cast: Cast) -> None:
    tools.discard(ref, cast.who, cast.effect.amount)


def _counterpart(cast: Cast) -> Ninja | None:
    return cast.target if cast.who is cast.user else cast.user


@VERB.on(Verb.GAIN_INFO)
def _gain_info(ref: Referee, state: ShinobigamiState, cast: Cast) -> None:
    if about := _counterpart(cast):
        for info in information.pieces(state, about, cast.effect.info or InfoKind.LOCATION):
            knowledge.gain(ref, state, [cast.who], info)


@VERB.on(Verb.LOSE_INFO)
def _lose_info(ref: Referee, state: ShinobigamiState, cast: Cast) -> None:
    if about := _counterpart(cast):
        for info in information.pieces(state, about, cast.effect.info or InfoKind.LOCATION):
            knowledge.lose(ref, state, cast.who, info)


@VERB.on(Verb.GAIN_EMOTION)
def _gain_emotion(ref: Referee, state: ShinobigamiState, cast: Cast) -> None:
    if toward := _counterpart(cast):
        emotion = cast.effect.emotion or knowledge.roll_emotion(ref, cast.who, toward)
        knowledge.feel(ref, cast.who, toward, emotion)


@VERB.on(Verb.LOSE_EMOTION)
def _lose_emotion(ref: Referee, state: ShinobigamiState, cast: Cast) -> None:
    if toward := _counterpart(cast):
        knowledge.feel(ref, cast.who, toward, None)


@VERB.on(Verb.MANUAL)
def _hand_to_gm(ref: Referee, state: ShinobigamiState, cast: Cast) -> None:
    """Wait while the GM applies the effect with their controls."""
    values: dict[str, object] = {"who": cast.user, "ninpo": cast.ninpo, "text": cast.ninpo.text}
    if cast.ninpo.is_trait:
        ref.whisper([cast.user, state.gm], "by_hand", **values)
    else:
        ref.tell("by_hand", **values)
    ref.ask(state.gm, lambda: One("resolved", [True], _done, values=values, secret=True))


def _done(_: bool) -> Msg:
    return Msg("choice.resolved")
