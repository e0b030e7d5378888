"""Information (情報) and emotions (感情), along which it spreads."""

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model import information
from gyoji.games.shinobigami.model.information import lacks, name_of
from gyoji.games.shinobigami.model.ninpo.words import Trigger
from gyoji.games.shinobigami.model.situations import Check, Situation
from gyoji.games.shinobigami.model.state import Info, Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import EMOTIONS, Emotion, InfoKind, Phase
from gyoji.games.shinobigami.rules import moments
from gyoji.text.message import Later, Msg


def gain(
    ref: Referee,
    state: ShinobigamiState,
    learners: list[Ninja],
    info: Info,
    *,
    shares: bool = True,
    by: Check | None = None,
) -> None:
    """Give information to the learners, and to whoever holds an emotion toward one (SG-45)."""
    learners = [ninja for ninja in learners if lacks(state, ninja, info)]
    if not (learners and information.exists(state, info)):
        return
    for ninja in learners:
        information.record(state, ninja, info)
    name = Later(name_of, state, info)
    ref.tell("learned", who=learners, info=name)
    told, owner = list(learners), information.owner_of(state, info)
    things = [info.kind, *filter(None, [owner])]
    for other in state.fighters if shares else ():
        source = next(filter(other.feeling, learners), None) if other.emotions else None
        sharing = source and lacks(state, other, info) and Situation(other, source, things=things)
        if sharing and moments.happen(ref, state, Trigger.SHARING, sharing):
            information.record(state, other, info)
            told.append(other)
            ref.tell("shared", who=other, source=source, info=name)
    _deliver(ref, state, told, info)
    for ninja in told:
        check = by if by and by.subject is ninja else None
        informed = Situation(ninja, owner, check, things=[info.kind, info, *told])
        moments.happen(ref, state, Trigger.INFORMED, informed)


def _deliver(ref: Referee, state: ShinobigamiState, told: list[Ninja], info: Info) -> None:
    """Whisper what a 秘密 or an ougi says to those who have just gained it."""
    if info.kind is InfoKind.SECRET:
        which = information.secret_behind(state, info)
        text = which.secret.text if which else Msg("no_secret")
        ref.whisper([*told, state.gm], "piece_is", info=name_of(state, info), text=text)
    elif info.kind is InfoKind.OUGI:
        about = state.fighter(info.about)
        ougi = about.ougi_in_use(info.ougi)
        details = Later(information.ougi_details, state.stand_ins, ougi)
        ref.whisper(
            [*told, *state.confidants(about)], "ougi_is", who=about, ougi=ougi, text=details
        )


def lose(ref: Referee, state: ShinobigamiState, ninja: Ninja, info: Info) -> None:
    which = information.secret_behind(state, info)
    if which and which.secret.knowers.get(ninja.id) and which.card.who != ninja.id:
        del which.secret.knowers[ninja.id]
    elif info in ninja.knows:
        ninja.knows.remove(info)
    else:
        return
    ref.tell("unlearned", who=ninja, info=name_of(state, info))


def roll_emotion(ref: Referee, ninja: Ninja, toward: Ninja) -> Emotion:
    roll = ref.roll(1, 6)
    row = EMOTIONS[2 * roll.total - 2 : 2 * roll.total]
    ref.tell("emotion_table", who=ninja, roll=roll, plus=row[0], minus=row[1])
    return choose_emotion(ref, ninja, toward, row)


def choose_emotion(
    ref: Referee, ninja: Ninja, toward: Ninja, among: tuple[Emotion, ...]
) -> Emotion:
    question = One("emotion", among, moments.label("emotion"), about=toward, values={"who": toward})
    return ref.ask(ninja, lambda: question)


def gain_emotion(
    ref: Referee,
    state: ShinobigamiState,
    ninja: Ninja,
    toward: Ninja,
    emotion: Emotion,
    by: Check | None = None,
) -> None:
    feel(ref, ninja, toward, emotion)
    moments.happen(ref, state, Trigger.MOVED, Situation(ninja, toward, by, things=[emotion]))


def feel(ref: Referee, ninja: Ninja, toward: Ninja, emotion: Emotion | None) -> None:
    """Set one ninja's emotion toward another. It replaces the old one; None removes it."""
    if emotion:
        ninja.emotions[toward.id] = emotion
        ref.tell("feels", who=ninja, toward=toward, emotion=emotion)
    elif ninja.emotions.pop(toward.id, None):
        ninja.forgotten = [other for other in ninja.forgotten if other != toward.id]
        ref.tell("feels_nothing", who=ninja, toward=toward)


def may_flash_back(state: ShinobigamiState, ninja: Ninja) -> bool:
    due = state.phase is Phase.CLIMAX and not ninja.had_flashback
    return due and bool(information.own_secrets(state, ninja))


def flashback(ref: Referee, state: ShinobigamiState, ninja: Ninja) -> None:
    """Tell a ninja's secrets to all (回想シーン). The caller gives the bonus."""
    ninja.had_flashback = True
    for which in information.own_secrets(state, ninja):
        which.secret.public = True
        ref.tell("flashback", who=ninja, text=which.secret.text)
