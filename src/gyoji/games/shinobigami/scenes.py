"""One scene of the main phase: a drama scene with its one action, or the start of a fight."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from msgspec import Struct

from gyoji.engine.prompts import Label
from gyoji.engine.questions import One, Outcome, Question, Some
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami import (
    battlefields,
    checks,
    evening,
    knowledge,
    labels,
    reactions,
    recovery,
)
from gyoji.games.shinobigami.grid import COLUMNS, Skill
from gyoji.games.shinobigami.moments import Act, Check, Use
from gyoji.games.shinobigami.ninpo import using
from gyoji.games.shinobigami.ninpo.words import Trigger
from gyoji.games.shinobigami.state import Fight, Info, Ninja, Stage
from gyoji.games.shinobigami.terms import InfoKind, Purpose
from gyoji.text.message import Msg, term


class Ambush(Struct, frozen=True):
    target: str


class Deed(Struct, frozen=True):
    """A drama scene's check: 情報判定, 感情判定 or 回復判定."""

    purpose: Purpose
    target: str = ""
    info: InfoKind | None = None


DRAMA = Ambush("")


def may_appear(fight: Fight, ninja: Ninja) -> bool:
    """行方不明 keeps a ninja out of other people's scenes."""
    return not ninja.missing or ninja.id == fight.acting


def _others(fight: Fight, ninja: Ninja) -> list[Ninja]:
    return [other for other in fight.standing() if other is not ninja and not other.master]


def _why_not_attack(fight: Fight, ninja: Ninja, other: Ninja) -> Msg | None:
    if knowledge.lacks(ninja, Info(InfoKind.LOCATION, other.id)):
        return Msg("barred.location", who=other)
    return None if may_appear(fight, other) else Msg("barred.missing", who=other)


def open_scene(ref: Referee, fight: Fight) -> None:
    ninja = fight.fighter(fight.acting)
    if ninja.out:
        fight.stage = Stage.BETWEEN_SCENES
        return

    def barred() -> Iterator[tuple[Ambush, Msg]]:
        whys = ((other, _why_not_attack(fight, ninja, other)) for other in _others(fight, ninja))
        return ((Ambush(other.id), why) for other, why in whys if why)

    def label(choice: Ambush) -> Label | Msg:
        if choice == DRAMA:
            return Msg("choice.drama")
        return Label(
            Msg("choice.ambush", who=fight.fighter(choice.target)), group=Msg("group.ambush")
        )

    def question() -> One[Ambush]:
        targets = [n for n in _others(fight, ninja) if not _why_not_attack(fight, ninja, n)]
        return One("scene", [DRAMA, *(Ambush(target.id) for target in targets)], label, barred)

    choice = ref.ask(ninja, question)
    if choice == DRAMA:
        _open_drama(ref, fight, ninja)
    else:
        _open_fight(ref, fight, ninja, fight.fighter(choice.target))


def _open_drama(ref: Referee, fight: Fight, ninja: Ninja) -> None:
    fight.stage = Stage.DRAMA
    guests = ref.ask(
        ninja, lambda: Some("guests", [n for n in _others(fight, ninja) if may_appear(fight, n)])
    )
    evening.set_scene(fight, [ninja, *guests])
    ref.tell("drama", who=fight.here())


def _open_fight(ref: Referee, fight: Fight, ninja: Ninja, target: Ninja) -> None:
    evening.set_scene(fight, [ninja, target])
    evening.start_fight(fight)
    fight.rivals = [ninja.id, target.id]
    ref.tell("ambush", who=ninja, target=target)
    if ref.ask(ninja, lambda: One("roll_battlefield", [False, True])):
        battlefields.change(ref, fight, None)
    values: dict[str, object] = {"who": ninja, "target": target}
    answers = ref.ask_all(drawn_in(fight), lambda _: One("join", [False, True], values=values))
    if joiners := [other for other, joins in answers if joins]:
        evening.set_scene(fight, [*fight.here(), *joiners])
        ref.tell("joined", who=joiners)


def drawn_in(fight: Fight) -> list[Ninja]:
    """Anyone who holds an emotion toward either of the first two may join (戦闘乱入)."""
    rivals = [fight.fighter(id_) for id_ in fight.rivals]
    return [
        ninja
        for ninja in fight.standing()
        if not (ninja.present or ninja.missing or ninja.master) and any(map(ninja.feeling, rivals))
    ]


def _deeds(fight: Fight, ninja: Ninja) -> list[Deed | Act | None]:
    deeds: list[Deed | Act | None] = [
        Deed(Purpose.INFORMATION, other.id, kind)
        for other in _others(fight, ninja)
        for kind in (InfoKind.SECRET, InfoKind.LOCATION)
        if knowledge.lacks(ninja, Info(kind, other.id))
    ]
    deeds += [Deed(Purpose.EMOTION, other.id) for other in _others(fight, ninja) if other.present]
    if recovery.needs_care(ninja):
        deeds += [Deed(Purpose.RECOVERY), *recovery.remedies(fight, ninja)]
    return [*deeds, *using.usable(fight, ninja, Trigger.DRAMA), None]


def _label(fight: Fight, ninja: Ninja, deed: Deed | Act | None) -> Label | Msg:
    if deed is None:
        return Msg("choice.end_scene")
    if not isinstance(deed, Deed):
        return labels.act(fight, ninja, deed)
    if deed.info:
        return Label(
            knowledge.name_of(fight, Info(deed.info, deed.target)), group=term(deed.purpose)
        )
    text = (
        Msg("choice.bond", who=fight.fighter(deed.target)) if deed.target else Msg("choice.recover")
    )
    return Label(text, group=term(deed.purpose))


def play_drama(ref: Referee, fight: Fight) -> None:
    """Free talk, until the scene player's check ends the scene. Ninpo and remedies do not."""
    ninja = fight.fighter(fight.acting)

    def question() -> One[Deed | Act | None]:
        return One("drama", _deeds(fight, ninja), partial(_label, fight, ninja), secret=True)

    deed = None if ninja.out else ref.idle(ninja, question)
    if isinstance(deed, Use):
        using.use(ref, fight, ninja, deed.ninpo)
    elif deed is None or isinstance(deed, Deed):
        fight.stage = Stage.SCENE_END
        if deed:
            skill, boosts = reactions.unpack(
                ref.ask(ninja, lambda: _skill_question(fight, ninja, deed))
            )
            attempt(ref, fight, ninja, deed, skill, boosts)
    else:
        recovery.tend(ref, fight, ninja, deed)


def _skill_question(fight: Fight, ninja: Ninja, deed: Deed) -> Question[Any]:
    """The player says which skill fits the story; the GM can undo one that does not."""
    skills = checks.usable_skills(ninja) or ninja.sheet.skills or COLUMNS[0][:1]
    trial = partial(_trial, ninja.id, deed)
    asked = One("skill", skills, values={"purpose": deed.purpose}, secret=True, trial=trial)
    return reactions.with_boosts(asked, fight, ninja, deed.purpose)


def _trial(id_: str, deed: Deed, ref: Referee, fight: Fight, answer: Any) -> Outcome:
    skill, boosts = reactions.unpack(answer)
    return Outcome(checks.make(ref, fight, _check(fight, fight.fighter(id_), deed, skill), boosts))


def _check(fight: Fight, ninja: Ninja, deed: Deed, skill: Skill) -> Check:
    target = fight.fighter(deed.target) if deed.target else None
    return Check(ninja, target, purpose=deed.purpose, skill=skill)


def attempt(
    ref: Referee, fight: Fight, ninja: Ninja, deed: Deed, skill: Skill, boosts: Sequence[Act] = ()
) -> None:
    check = _check(fight, ninja, deed, skill)
    info = deed.info and Info(deed.info, deed.target)
    if check.foe:
        aim = knowledge.name_of(fight, info) if info else check.foe
        ref.tell("attempts", who=ninja, aim=aim, purpose=deed.purpose)
    if not checks.make(ref, fight, check, boosts):
        return
    if info:
        knowledge.gain(ref, fight, [ninja], info)
    elif check.foe:
        for holder, toward in ((ninja, check.foe), (check.foe, ninja)):
            knowledge.feel(ref, holder, toward, knowledge.roll_emotion(ref, holder, toward))
    else:
        recovery.recover(ref, fight, ninja, fight.stand_ins.recovery_heal)
