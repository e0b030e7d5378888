"""The GM's hand in the rules."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from gyoji.engine.controls import Among, control
from gyoji.engine.picks import running, those
from gyoji.engine.reading import conform, parse_toml
from gyoji.engine.referee import EndAction, Referee
from gyoji.errors import Refused
from gyoji.games.shinobigami.controls.players import Held, bring_in, each
from gyoji.games.shinobigami.model import information
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.library import Library
from gyoji.games.shinobigami.model.ninpo.definition import Change, Effect, Ninpo, Points
from gyoji.games.shinobigami.model.ninpo.sentences import effect_words
from gyoji.games.shinobigami.model.ninpo.words import Duration, Stat, Verb
from gyoji.games.shinobigami.model.sheet import MOST_ABILITIES
from gyoji.games.shinobigami.model.situations import Check
from gyoji.games.shinobigami.model.state import Harm, Mark, Ninja, ShinobigamiState, Stage
from gyoji.games.shinobigami.model.terms import (
    AILMENTS,
    EMOTIONS,
    Ailment,
    Emotion,
    Grade,
    InfoKind,
    Phase,
    Purpose,
)
from gyoji.games.shinobigami.rules import ailments, checks, damage, knowledge, recovery
from gyoji.games.shinobigami.view import labels
from gyoji.text.message import Msg, Text, term
from gyoji.text.typed import fold, narrow


def _announce(ref: Referee, key: str) -> None:
    ref.tell("gm_acts", what=Msg(f"control.{key}"))


@control(when=running)
def overrule(ref: Referee, state: ShinobigamiState, grade: Grade) -> None:
    state.ruling = grade
    ref.tell("gm_rules", grade=grade)


@control(when=running)
def call_check(
    ref: Referee, state: ShinobigamiState, who: Ninja, skill: Skill, amount: Change = 0
) -> None:
    _announce(ref, "call_check")
    check = Check(who, purpose=Purpose.OTHER, skill=skill)
    if amount:
        check.modify("GM", amount)
    checks.make(ref, state, check)


@control(when=running)
def deal_damage(
    ref: Referee,
    state: ShinobigamiState,
    who: Ninja,
    melee: Points = 0,
    ranged: Points = 0,
    group: Points = 0,
    drops: bool = True,
) -> None:
    _announce(ref, "deal_damage")
    damage.inflict(ref, state, Harm(who.id, "", melee, ranged, group, drops=drops))


@control(when=running)
def heal(ref: Referee, state: ShinobigamiState, who: Ninja, amount: Points = 1) -> None:
    _announce(ref, "heal")
    recovery.recover(ref, state, who, amount, cures=False)


def _every_ailment(state: ShinobigamiState, seat: str) -> list[str]:
    return [*AILMENTS, *(ailment.name for ailment in Library(state.library).ailments())]


@control(when=running)
def afflict(
    ref: Referee,
    state: ShinobigamiState,
    who: Ninja,
    ailment: Annotated[str, Among(_every_ailment)],
) -> None:
    _announce(ref, "afflict")
    if isinstance(ailment, Ailment):
        ailments.afflict(ref, who, ailment)
    else:
        ailments.afflict_own(ref, who, Library(state.library).ailment(ailment))


@control(when=running)
def add_modifier(
    ref: Referee,
    state: ShinobigamiState,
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
    ref.tell("marked", who=who, what=effect_words(effect))


def _endable(state: ShinobigamiState, ninja: Ninja) -> list[tuple[str | int, Text]]:
    held: list[tuple[str | int, Text]] = [
        (a, term(a) if isinstance(a, Ailment) else a) for a in ailments.held(ninja)
    ]
    return held + [
        (at, Msg("about.named", name=m.name, text=effect_words(m.effect)))
        for at, m in enumerate(ninja.marks)
    ]


@control(when=running)
def end_effect(
    ref: Referee, state: ShinobigamiState, what: Annotated[Held, each(_endable)]
) -> None:
    _announce(ref, "end_effect")
    if isinstance(what.item, str):
        ailments.cure(ref, what.who, what.item)
    else:
        what.who.unmark(what.who.marks[what.item])
        ref.tell("unmarked", who=what.who, what=what.look.text)


@control(when=running)
def set_info(
    ref: Referee,
    state: ShinobigamiState,
    who: Ninja,
    about: Ninja,
    info: InfoKind,
    held: bool = True,
) -> None:
    _announce(ref, "set_info")
    for piece in information.pieces(about, info):
        if held:
            knowledge.gain(ref, state, [who], piece)
        else:
            knowledge.lose(ref, state, who, piece)


_EMOTION_OR_NONE = Among(
    lambda *_: [*EMOTIONS, None], lambda e: labels.emotion(e) if e else Msg("choice.none")
)


@control(when=running)
def set_emotion(
    ref: Referee,
    state: ShinobigamiState,
    who: Ninja,
    toward: Ninja,
    emotion: Annotated[Emotion | None, _EMOTION_OR_NONE],
) -> None:
    if who is toward:
        raise Refused("bad.oneself")
    _announce(ref, "set_emotion")
    knowledge.feel(ref, who, toward, emotion)


def _prizes(state: ShinobigamiState, seat: str) -> list[tuple[int, str]]:
    return list(enumerate(prize.name for prize in state.prizes))


@control(when=running)
def move_prize(
    ref: Referee,
    state: ShinobigamiState,
    prize: Annotated[tuple[int, str], Among(_prizes, lambda prize: prize[1])],
    to: Ninja,
) -> None:
    _announce(ref, "move_prize")
    knowledge.hand_prize(ref, state, prize[0], to)


@control(when=running)
def admit(
    ref: Referee,
    state: ShinobigamiState,
    who: Annotated[Ninja, those(lambda ninja: not (ninja.out or ninja.present))],
) -> None:
    if who.missing and state.phase is Phase.MAIN:
        raise Refused("barred.missing", who=who)
    _announce(ref, "admit")
    ref.tell("enters", who=who)
    bring_in(ref, state, who)


@control(when=running)
def refresh_uses(ref: Referee, state: ShinobigamiState, who: Ninja) -> None:
    who.used, who.used_in_drama, who.tally = [], [], {}
    ref.tell("gm_refreshed", who=who)


@control(when=running)
def teach(
    ref: Referee,
    state: ShinobigamiState,
    who: Ninja,
    definition: Annotated[str, Meta(max_length=8000)],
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
    who.sheet = Library(state.library).complete(replace(who.sheet, ninpo=tuple(learned)))
    taught = who.sheet.kit.ninpo[place]
    ref.tell("gm_taught", who=who, ninpo=taught, text=taught.describe())


@control(
    when=lambda state: (
        not state.over and state.fighting and state.stage not in (Stage.SPOILS, Stage.FIGHT_OVER)
    )
)
def end_fight(ref: Referee, state: ShinobigamiState) -> None:
    _announce(ref, "end_fight")
    state.stage = Stage.SPOILS
    damage.release(ref, state)
    raise EndAction


GM_CONTROLS = [
    *(overrule, call_check, deal_damage, heal, afflict, add_modifier, end_effect),
    *(set_info, set_emotion, move_prize, admit, refresh_uses, teach, end_fight),
]
