"""Information (情報) and emotions (感情), along which it spreads."""

from msgspec.structs import replace

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model import information
from gyoji.games.shinobigami.model.information import lacks, name_of
from gyoji.games.shinobigami.model.situations import Check
from gyoji.games.shinobigami.model.state import Info, Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import EMOTIONS, Emotion, InfoKind
from gyoji.games.shinobigami.rules import moments
from gyoji.text.message import Msg


def gain(
    ref: Referee, state: ShinobigamiState, learners: list[Ninja], info: Info, *, shares: bool = True
) -> None:
    """Give information to the learners, and to whoever holds an emotion toward one (SG-45)."""
    learners = [ninja for ninja in learners if lacks(ninja, info)]
    if not learners:
        return
    for ninja in learners:
        ninja.knows.append(info)
    name = name_of(state, info)
    ref.tell("learned", who=learners, info=name)
    told = list(learners)
    for other in state.fighters if shares else ():
        source = next(filter(other.feeling, learners), None)
        if source and lacks(other, info):
            other.knows.append(info)
            told.append(other)
            ref.tell("shared", who=other, source=source, info=name)
    _deliver(ref, state, told, info)


def _deliver(ref: Referee, state: ShinobigamiState, told: list[Ninja], info: Info) -> None:
    """Whisper what a 秘密 or an ougi says to those who have just gained it."""
    about = state.fighter(info.about)
    if info.kind is InfoKind.SECRET:
        text = about.secret or Msg("no_secret")
        ref.whisper([*told, state.gm], "secret_is", who=about, text=text)
    elif info.kind is InfoKind.OUGI:
        ougi = about.sheet.ougi[info.ougi]
        ref.whisper(
            [*told, *state.confidants(about)],
            "ougi_is",
            who=about,
            ougi=ougi,
            text=information.ougi_details(state.stand_ins, ougi),
        )


def lose(ref: Referee, state: ShinobigamiState, ninja: Ninja, info: Info) -> None:
    if info in ninja.knows:
        ninja.knows.remove(info)
        ref.tell("unlearned", who=ninja, info=name_of(state, info))


def roll_emotion(ref: Referee, ninja: Ninja, toward: Ninja) -> Emotion:
    roll = ref.roll(1, 6)
    row = EMOTIONS[2 * roll.total - 2 : 2 * roll.total]
    ref.tell("emotion_table", who=ninja, roll=roll, plus=row[0], minus=row[1])
    return choose_emotion(ref, ninja, toward, row)


def choose_emotion(
    ref: Referee, ninja: Ninja, toward: Ninja, among: tuple[Emotion, ...]
) -> Emotion:
    return ref.ask(
        ninja,
        lambda: One(
            "emotion", among, moments.label("emotion"), about=toward, values={"who": toward}
        ),
    )


def feel(ref: Referee, ninja: Ninja, toward: Ninja, emotion: Emotion | None) -> None:
    """Set one ninja's emotion toward another. It replaces the old one; None removes it."""
    if emotion:
        ninja.emotions[toward.id] = emotion
        ref.tell("feels", who=ninja, toward=toward, emotion=emotion)
    elif ninja.emotions.pop(toward.id, None):
        ninja.forgotten = [other for other in ninja.forgotten if other != toward.id]
        ref.tell("feels_nothing", who=ninja, toward=toward)


def hand_prize(ref: Referee, state: ShinobigamiState, place: int, ninja: Ninja) -> None:
    prize = state.prizes[place] = replace(state.prizes[place], holder=ninja.id)
    ref.tell("prize_taken", who=ninja, prize=prize)
    if prize.secret:
        ref.whisper([ninja, state.gm], "secret_is", who=prize, text=prize.secret)


def flashback(ref: Referee, state: ShinobigamiState, check: Check, for_damage: bool) -> None:
    """Tell the ninja's secret to all, for a bonus (回想シーン). It works once."""
    ninja = check.subject
    if ninja.had_flashback:
        return
    ninja.had_flashback = True
    ref.tell("flashback", who=ninja, text=ninja.secret)
    info = Info(InfoKind.SECRET, ninja.id)
    for other in state.fighters:
        if lacks(other, info):
            other.knows.append(info)
    if for_damage:
        check.extra_damage += state.stand_ins.flashback_damage
    else:
        check.modify(Msg("flashback_name"), state.stand_ins.flashback_check)
