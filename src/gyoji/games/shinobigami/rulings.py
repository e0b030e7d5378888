"""The GM's hand in the rules."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from gyoji.engine.controls import Among, control
from gyoji.engine.picks import running, those
from gyoji.engine.reading import conform, parse_toml
from gyoji.engine.referee import EndAction, Referee
from gyoji.errors import Refused
from gyoji.games.shinobigami import ailments, checks, damage, knowledge, labels, recovery
from gyoji.games.shinobigami.controls import Held, bring_in, each
from gyoji.games.shinobigami.grid import Skill
from gyoji.games.shinobigami.moments import Check
from gyoji.games.shinobigami.ninpo.definition import Change, Effect, Ninpo, Points
from gyoji.games.shinobigami.ninpo.library import Library
from gyoji.games.shinobigami.ninpo.sentences import deed
from gyoji.games.shinobigami.ninpo.words import Duration, Stat, Verb
from gyoji.games.shinobigami.sheet import MOST_ABILITIES
from gyoji.games.shinobigami.state import Fight, Harm, Mark, Ninja, Stage
from gyoji.games.shinobigami.terms import (
    AILMENTS,
    EMOTIONS,
    Ailment,
    Emotion,
    Grade,
    InfoKind,
    Phase,
    Purpose,
)
from gyoji.text.message import Msg, Text, term
from gyoji.text.typed import fold, narrow


def _announce(ref: Referee, key: str) -> None:
    ref.tell("gm_acts", what=Msg(f"control.{key}"))


@control(when=running)
def overrule(ref: Referee, fight: Fight, grade: Grade) -> None:
    fight.ruling = grade
    ref.tell("gm_rules", grade=grade)


@control(when=running)
def call_check(ref: Referee, fight: Fight, who: Ninja, skill: Skill, amount: Change = 0) -> None:
    _announce(ref, "call_check")
    check = Check(who, purpose=Purpose.OTHER, skill=skill)
    if amount:
        check.modify("GM", amount)
    checks.make(ref, fight, check)


@control(when=running)
def deal_damage(
    ref: Referee,
    fight: Fight,
    who: Ninja,
    melee: Points = 0,
    ranged: Points = 0,
    group: Points = 0,
    drops: bool = True,
) -> None:
    _announce(ref, "deal_damage")
    damage.inflict(ref, fight, Harm(who.id, "", melee, ranged, group, drops=drops))


@control(when=running)
def heal(ref: Referee, fight: Fight, who: Ninja, amount: Points = 1) -> None:
    _announce(ref, "heal")
    recovery.recover(ref, fight, who, amount, cures=False)


def _every_ailment(fight: Fight, seat: str) -> list[str]:
    return [*AILMENTS, *(ailment.name for ailment in Library(fight.library).ailments())]


@control(when=running)
def afflict(
    ref: Referee, fight: Fight, who: Ninja, ailment: Annotated[str, Among(_every_ailment)]
) -> None:
    _announce(ref, "afflict")
    if isinstance(ailment, Ailment):
        ailments.afflict(ref, who, ailment)
    else:
        ailments.afflict_own(ref, who, Library(fight.library).ailment(ailment))


@control(when=running)
def add_modifier(
    ref: Referee,
    fight: Fight,
    who: Ninja,
    stat: Stat,
    amount: Change = 1,
    lasts: Duration = Duration.ROUND,
) -> None:
    effect = Effect(do=Verb.MODIFY, stat=stat, amount=amount, lasts=lasts)
    if lasts is Duration.CHECK and effect.topic is not Stat.CHECK:
        raise Refused("bad.per_check")
    _announce(ref, "add_modifier")
    who.marks.append(Mark("GM", effect, lasts))
    ref.tell("marked", who=who, what=deed(effect))


def _endable(fight: Fight, ninja: Ninja) -> list[tuple[str | int, Text]]:
    held: list[tuple[str | int, Text]] = [
        (a, term(a) if isinstance(a, Ailment) else a) for a in ailments.held(ninja)
    ]
    return held + [
        (at, Msg("about.named", name=m.name, text=deed(m.effect)))
        for at, m in enumerate(ninja.marks)
    ]


@control(when=running)
def end_effect(ref: Referee, fight: Fight, what: Annotated[Held, each(_endable)]) -> None:
    _announce(ref, "end_effect")
    if isinstance(what.item, str):
        ailments.cure(ref, what.who, what.item)
    else:
        what.who.unmark(what.who.marks[what.item])
        ref.tell("unmarked", who=what.who, what=what.look.text)


@control(when=running)
def set_info(
    ref: Referee, fight: Fight, who: Ninja, about: Ninja, info: InfoKind, held: bool = True
) -> None:
    _announce(ref, "set_info")
    for piece in knowledge.pieces(about, info):
        if held:
            knowledge.gain(ref, fight, [who], piece)
        else:
            knowledge.lose(ref, fight, who, piece)


_EMOTION_OR_NONE = Among(
    lambda *_: [*EMOTIONS, None], lambda e: labels.emotion(e) if e else Msg("choice.none")
)


@control(when=running)
def set_emotion(
    ref: Referee,
    fight: Fight,
    who: Ninja,
    toward: Ninja,
    emotion: Annotated[Emotion | None, _EMOTION_OR_NONE],
) -> None:
    if who is toward:
        raise Refused("bad.oneself")
    _announce(ref, "set_emotion")
    knowledge.feel(ref, who, toward, emotion)


def _prizes(fight: Fight, seat: str) -> list[tuple[int, str]]:
    return list(enumerate(prize.name for prize in fight.prizes))


@control(when=running)
def move_prize(
    ref: Referee,
    fight: Fight,
    prize: Annotated[tuple[int, str], Among(_prizes, lambda prize: prize[1])],
    to: Ninja,
) -> None:
    _announce(ref, "move_prize")
    knowledge.hand_prize(ref, fight, prize[0], to)


@control(when=running)
def admit(
    ref: Referee,
    fight: Fight,
    who: Annotated[Ninja, those(lambda ninja: not (ninja.out or ninja.present))],
) -> None:
    if who.missing and fight.phase is Phase.MAIN:
        raise Refused("barred.missing", who=who)
    _announce(ref, "admit")
    ref.tell("enters", who=who)
    bring_in(ref, fight, who)


@control(when=running)
def refresh_uses(ref: Referee, fight: Fight, who: Ninja) -> None:
    who.used, who.used_in_drama, who.tally = [], [], {}
    ref.tell("gm_refreshed", who=who)


@control(when=running)
def teach(
    ref: Referee, fight: Fight, who: Ninja, definition: Annotated[str, Meta(max_length=8000)]
) -> None:
    """A ninpo's name or its TOML. It takes the place of one of the same name."""
    entry = conform(
        parse_toml(definition) if "=" in narrow(definition) else {"name": definition}, Ninpo
    )
    learned = list(who.sheet.kit.ninpo[: len(who.sheet.ninpo)])
    place = next(
        (at for at, old in enumerate(learned) if fold(old.name) == fold(entry.name)), len(learned)
    )
    learned[place : place + 1] = [entry]
    if len(learned) > MOST_ABILITIES:
        raise Refused("engine.file.count", count=len(learned), least=0, most=MOST_ABILITIES)
    who.sheet = Library(fight.library).complete(replace(who.sheet, ninpo=tuple(learned)))
    taught = who.sheet.kit.ninpo[place]
    ref.tell("gm_taught", who=who, ninpo=taught, text=taught.describe())


@control(
    when=lambda fight: (
        not fight.over and fight.fighting and fight.stage not in (Stage.SPOILS, Stage.FIGHT_OVER)
    )
)
def end_fight(ref: Referee, fight: Fight) -> None:
    _announce(ref, "end_fight")
    fight.stage = Stage.SPOILS
    damage.release(ref, fight)
    raise EndAction


RULINGS = [
    *(overrule, call_check, deal_damage, heal, afflict, add_modifier, end_effect),
    *(set_info, set_emotion, move_prize, admit, refresh_uses, teach, end_fight),
]
