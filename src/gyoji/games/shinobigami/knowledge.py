"""Information (情報) and emotions (感情), along which it spreads."""

from collections.abc import Callable

from msgspec.structs import replace

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami import labels
from gyoji.games.shinobigami.moments import Check
from gyoji.games.shinobigami.state import Fight, Info, Ninja
from gyoji.games.shinobigami.terms import EMOTIONS, Emotion, InfoKind
from gyoji.text.message import Msg


def name_of(fight: Fight, info: Info) -> Msg:
    return Msg("piece", who=fight.fighter(info.about), kind=info.kind)


def labeller(fight: Fight) -> Callable[[Info | None], Msg]:
    return lambda info: name_of(fight, info) if info else Msg("engine.pass")


def pieces(about: Ninja, kind: InfoKind) -> list[Info]:
    count = len(about.sheet.ougi) if kind is InfoKind.OUGI else 1
    return [Info(kind, about.id, place) for place in range(count)]


def lacks(ninja: Ninja, info: Info) -> bool:
    return info.about != ninja.id and info not in ninja.knows


def holdings(ninja: Ninja) -> list[Info]:
    """The 秘密 and 居所 that someone holds, their own first."""
    own = [Info(InfoKind.SECRET, ninja.id), Info(InfoKind.LOCATION, ninja.id)]
    return own + [info for info in ninja.knows if info.kind is not InfoKind.OUGI]


def obtainable(fight: Fight, source: Ninja, taker: Ninja) -> list[Info]:
    held = holdings(source)[: 2 if fight.options.own_info_only else None]
    return [info for info in held if lacks(taker, info)]


def gain(
    ref: Referee, fight: Fight, learners: list[Ninja], info: Info, *, shares: bool = True
) -> None:
    """Whoever holds an emotion toward a learner gains it too (情報共有). It goes no further."""
    learners = [ninja for ninja in learners if lacks(ninja, info)]
    if not learners:
        return
    for ninja in learners:
        ninja.knows.append(info)
    name = name_of(fight, info) if ref.watched else ""
    ref.tell("learned", who=learners, info=name)
    told = list(learners)
    for other in fight.fighters if shares else ():
        source = next(filter(other.feeling, learners), None) if other.emotions else None
        if source and lacks(other, info):
            other.knows.append(info)
            told.append(other)
            ref.tell("shared", who=other, source=source, info=name)
    if ref.watched:
        _deliver(ref, fight, told, info)


def _deliver(ref: Referee, fight: Fight, told: list[Ninja], info: Info) -> None:
    about = fight.fighter(info.about)
    if info.kind is InfoKind.SECRET:
        text = about.secret or Msg("no_secret")
        ref.whisper([*told, fight.gm], "secret_is", who=about, text=text)
    elif info.kind is InfoKind.OUGI:
        ougi = about.sheet.ougi[info.ougi]
        ref.whisper(
            [*told, *fight.confidants(about)],
            "ougi_is",
            who=about,
            ougi=ougi,
            text=labels.ougi_details(fight.stand_ins, ougi),
        )


def lose(ref: Referee, fight: Fight, ninja: Ninja, info: Info) -> None:
    if info in ninja.knows:
        ninja.knows.remove(info)
        ref.tell("unlearned", who=ninja, info=name_of(fight, info))


def roll_emotion(ref: Referee, ninja: Ninja, toward: Ninja) -> Emotion:
    roll = ref.roll(1, 6)
    row = EMOTIONS[2 * roll.total - 2 : 2 * roll.total]
    ref.tell("emotion_table", who=ninja, roll=roll, plus=row[0], minus=row[1])
    return choose_emotion(ref, ninja, toward, row)


def choose_emotion(
    ref: Referee, ninja: Ninja, toward: Ninja, among: tuple[Emotion, ...]
) -> Emotion:
    return ref.ask(
        ninja, lambda: One("emotion", among, labels.emotion, about=toward, values={"who": toward})
    )


def feel(ref: Referee, ninja: Ninja, toward: Ninja, emotion: Emotion | None) -> None:
    """A new emotion replaces the old one; None removes it."""
    if emotion:
        ninja.emotions[toward.id] = emotion
        ref.tell("feels", who=ninja, toward=toward, emotion=emotion)
    elif ninja.emotions.pop(toward.id, None):
        ninja.forgotten = [other for other in ninja.forgotten if other != toward.id]
        ref.tell("feels_nothing", who=ninja, toward=toward)


def hand_prize(ref: Referee, fight: Fight, place: int, ninja: Ninja) -> None:
    prize = fight.prizes[place] = replace(fight.prizes[place], holder=ninja.id)
    ref.tell("prize_taken", who=ninja, prize=prize)
    if prize.secret:
        ref.whisper([ninja, fight.gm], "secret_is", who=prize, text=prize.secret)


def flashback(ref: Referee, fight: Fight, check: Check, for_damage: bool) -> None:
    """回想シーン: once, in the climax, the ninja's secret is told to all for a bonus."""
    ninja = check.subject
    if ninja.had_flashback:
        return
    ninja.had_flashback = True
    ref.tell("flashback", who=ninja, text=ninja.secret)
    info = Info(InfoKind.SECRET, ninja.id)
    for other in fight.fighters:
        if lacks(other, info):
            other.knows.append(info)
    if for_damage:
        check.extra_damage += fight.stand_ins.flashback_damage
    else:
        check.modify(Msg("flashback_name"), fight.stand_ins.flashback_check)
