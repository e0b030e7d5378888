"""The GM's controls, besides those that every game has."""

from functools import partial
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from gyoji.engine import secrets
from gyoji.engine.abilities.definition import Mark
from gyoji.engine.controls import Among, control
from gyoji.engine.picks import running, those
from gyoji.engine.reading import conform, parse_toml
from gyoji.engine.referee import Referee
from gyoji.engine.rulings import ruling
from gyoji.errors import Refused
from gyoji.games.shinobigami.controls.players import Held, bring_in, each
from gyoji.games.shinobigami.model import information
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.library import Library
from gyoji.games.shinobigami.model.ninpo.definition import Change, Ninpo, Points
from gyoji.games.shinobigami.model.ninpo.sentences import effect_words
from gyoji.games.shinobigami.model.ninpo.verbs import Modify
from gyoji.games.shinobigami.model.ninpo.words import Duration, Stat
from gyoji.games.shinobigami.model.sheet import MOST_ABILITIES
from gyoji.games.shinobigami.model.situations import Check
from gyoji.games.shinobigami.model.state import Harm, Ninja, ShinobigamiState, Stage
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
from gyoji.games.shinobigami.rules import ailments, checks, costs, damage, knowledge, recovery
from gyoji.games.shinobigami.view import labels
from gyoji.text.message import Msg, Text, term
from gyoji.text.typed import fold, narrow


@ruling(says="gm_rules")
def overrule(ref: Referee, state: ShinobigamiState, grade: Grade) -> None:
    """Decide the grade of the open check, or else of the next."""
    state.ruling = grade


@ruling()
def call_check(
    ref: Referee, state: ShinobigamiState, who: Ninja, skill: Skill, amount: Change = 0
) -> None:
    check = Check(who, purpose=Purpose.OTHER, skill=skill)
    if amount:
        check.modify("GM", amount)
    checks.make(ref, state, check)


@ruling()
def deal_damage(
    ref: Referee,
    state: ShinobigamiState,
    who: Ninja,
    melee: Points = 0,
    ranged: Points = 0,
    group: Points = 0,
    drops: bool = True,
) -> None:
    damage.inflict(ref, state, Harm(who.id, "", melee, ranged, group, drops=drops))


@ruling()
def heal(ref: Referee, state: ShinobigamiState, who: Ninja, amount: Points = 1) -> None:
    recovery.recover(ref, state, who, amount, cures=False)


def _every_ailment(state: ShinobigamiState, seat: str) -> list[str]:
    return [*AILMENTS, *(ailment.name for ailment in Library(state.library).ailments())]


@ruling()
def afflict(
    ref: Referee,
    state: ShinobigamiState,
    who: Ninja,
    ailment: Annotated[str, Among(_every_ailment)],
) -> None:
    if isinstance(ailment, Ailment):
        ailments.afflict(ref, who, ailment)
    else:
        ailments.afflict_own(ref, who, Library(state.library).ailment(ailment))


@ruling()
def add_modifier(
    ref: Referee,
    state: ShinobigamiState,
    who: Ninja,
    stat: Stat,
    amount: Change = 1,
    lasts: Duration = Duration.ROUND,
) -> None:
    effect = Modify(stat=stat, amount=amount, lasts=lasts)
    if lasts is Duration.CHECK and effect.topic is not Stat.CHECK:
        raise Refused("bad.per_check")
    who.marks.append(Mark("GM", effect))
    ref.tell("marked", who=who, what=effect_words(effect))


def _endable(state: ShinobigamiState, ninja: Ninja) -> list[tuple[str | int, Text]]:
    held: list[tuple[str | int, Text]] = [
        (a, term(a) if isinstance(a, Ailment) else a) for a in ailments.held(ninja)
    ]
    return held + [
        (at, Msg("about.named", name=m.name, text=effect_words(m.effect)))
        for at, m in enumerate(ninja.marks)
    ]


@ruling()
def end_effect(
    ref: Referee, state: ShinobigamiState, what: Annotated[Held, each(_endable)]
) -> None:
    if isinstance(what.item, str):
        ailments.cure(ref, what.who, what.item)
    else:
        what.who.unmark(what.who.marks[what.item])
        ref.tell("unmarked", who=what.who, what=what.look.text)


@ruling(final=True)
def set_info(
    ref: Referee,
    state: ShinobigamiState,
    who: Ninja,
    about: Ninja,
    info: InfoKind,
    held: bool = True,
) -> None:
    for piece in information.pieces(state, about, info):
        if held:
            knowledge.gain(ref, state, [who], piece)
        else:
            knowledge.lose(ref, state, who, piece)


_EMOTION_OR_NONE = Among(
    lambda *_: [*EMOTIONS, None], lambda e: labels.emotion(e) if e else Msg("choice.none")
)


@ruling()
def set_emotion(
    ref: Referee,
    state: ShinobigamiState,
    who: Ninja,
    toward: Ninja,
    emotion: Annotated[Emotion | None, _EMOTION_OR_NONE],
) -> None:
    if who is toward:
        raise Refused("bad.oneself")
    knowledge.feel(ref, who, toward, emotion)


def _prizes(state: ShinobigamiState, seat: str) -> list[tuple[int, str]]:
    return list(enumerate(prize.name for prize in information.prizes(state)))


@ruling(says="gm_moves_prize")
def move_prize(
    ref: Referee,
    state: ShinobigamiState,
    prize: Annotated[tuple[int, str], Among(_prizes, lambda prize: prize[1])],
    to: Ninja,
) -> None:
    secrets.hand_over(ref, state, information.prizes(state)[prize[0]], to)


@ruling()
def admit(
    ref: Referee,
    state: ShinobigamiState,
    who: Annotated[Ninja, those(lambda ninja: not (ninja.out or ninja.present))],
) -> None:
    if who.missing and state.phase is Phase.MAIN:
        raise Refused("barred.missing", who=who)
    ref.tell("enters", who=who)
    bring_in(ref, state, who)


@ruling(says="gm_refreshed")
def refresh_uses(ref: Referee, state: ShinobigamiState, who: Ninja) -> None:
    who.used, who.used_in_drama = [], []
    who.counts = [count for count in who.counts if not count.name.startswith(costs.USES)]


@control(when=running)
def teach(
    ref: Referee,
    state: ShinobigamiState,
    who: Ninja,
    definition: Annotated[str, Meta(max_length=8000)],
) -> None:
    """Add a ninpo by its name or its TOML. It takes the place of one of the same name."""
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
    if state.keeps_closed(who):
        ref.announce("engine.gm.ruled_on", what=Msg("control.teach"), who=who)
    tell = partial(ref.whisper, [state.gm]) if state.keeps_closed(who) else ref.announce
    tell("gm_taught", who=who, ninpo=taught, text=taught.describe())


def _undecided(state: ShinobigamiState) -> bool:
    return not state.over and state.fighting and state.stage not in (Stage.SPOILS, Stage.FIGHT_OVER)


@ruling(when=_undecided, ends_action=True)
def end_fight(ref: Referee, state: ShinobigamiState) -> None:
    state.stage = Stage.SPOILS
    damage.release(ref, state)


GM_CONTROLS = [
    *(overrule, call_check, deal_damage, heal, afflict, add_modifier, end_effect),
    *(set_info, set_emotion, move_prize, admit, refresh_uses, teach, end_fight),
]
