"""How each choice looks."""

from enum import Enum

from gyoji.engine.prompts import Label
from gyoji.games.shinobigami import attacks, checks
from gyoji.games.shinobigami.grid import FIELD_OF
from gyoji.games.shinobigami.moments import (
    Act,
    Attack,
    Check,
    Flashback,
    Pledge,
    Sway,
    Unleash,
    Use,
)
from gyoji.games.shinobigami.ninpo import costs
from gyoji.games.shinobigami.ninpo.definition import Ninpo
from gyoji.games.shinobigami.ninpo.sentences import gist
from gyoji.games.shinobigami.sheet import Ougi, StandIns
from gyoji.games.shinobigami.state import Fight, Ninja
from gyoji.games.shinobigami.terms import (
    PLUS_EMOTIONS,
    Ailment,
    Battlefield,
    Emotion,
    OugiKind,
    SkillField,
    Tool,
)
from gyoji.text.message import Msg, Text, term


def tool_effect(tool: Tool) -> Msg:
    return Msg(f"tool_effect.{tool.name.lower()}")


def ailment_effect(ailment: Ailment) -> Msg:
    return Msg(f"ailment_effect.{ailment.name.lower()}")


def _ougi_effect(stand_ins: StandIns, ougi: Ougi) -> Msg:
    assert ougi.kind
    numbers = {name: getattr(stand_ins, name) for name in _OUGI_NUMBERS[ougi.kind.name]}
    return Msg(f"ougi_effect.{ougi.kind.name.lower()}", **numbers)


def ougi_details(stand_ins: StandIns, ougi: Ougi) -> Msg:
    effect = _ougi_effect(stand_ins, ougi)
    text = Msg("ougi_details", kind=ougi.kind, skill=ougi.skill, effect=effect)
    for trait in ougi.traits:
        if isinstance(trait, Ninpo):
            text = Msg(
                "about.next", a=text, b=Msg("about.named", name=trait, text=trait.describe())
            )
    return Msg("about.next", a=text, b=ougi.text) if ougi.text else text


_OUGI_NUMBERS = {
    "CRITICAL": ("critical_range", "critical_loss"),
    "AREA": ("area_range", "area_loss"),
    "PERFECT": (),
    "JAM": ("jammed_die",),
    "GUARD": ("guard",),
    "IMMORTAL": ("immortal_heal",),
}


def act(fight: Fight, ninja: Ninja, choice: Act | None) -> Label | Msg:
    match choice:
        case Attack(place, target):
            ninpo = ninja.sheet.kit.ninpo[place]
            aim = fight.fighter(target) if target else ninpo.targets
            text = Msg("choice.aimed", what=ninpo, target=aim)
            return Label(text, gist(ninpo), _group(fight, ninja, target, "group.attack"))
        case Use(place):
            ninpo = ninja.sheet.kit.ninpo[place]
            return Label(Msg("choice.ninpo", ninpo=ninpo), ninpo.describe(), Msg("group.support"))
        case Unleash(place, target):
            ougi = ninja.sheet.ougi[place]
            group = _group(fight, ninja, target, "group.ougi")
            if target:
                text = Msg("choice.aimed", what=ougi, target=fight.fighter(target))
                return Label(text, term(OugiKind.CRITICAL), group)
            text = Msg("choice.ougi", ougi=ougi, kind=ougi.kind)
            return Label(text, _ougi_effect(fight.stand_ins, ougi), group)
        case Pledge(pledged):
            return _pledge(fight, ninja, pledged)
        case Sway(amount):
            return Msg("choice.sway", amount=f"{amount:+}")
        case Flashback(for_damage):
            numbers = fight.stand_ins
            amount = numbers.flashback_damage if for_damage else numbers.flashback_check
            key = "choice.flashback_damage" if for_damage else "choice.flashback_check"
            return Label(Msg(key, n=amount), Msg("hint.flashback"))
        case Tool():
            return Label(term(choice), tool_effect(choice), Msg("group.tool"))
    return Msg("engine.pass")


def _pledge(fight: Fight, ninja: Ninja, choice: Sway | Unleash | SkillField) -> Label | Msg:
    if isinstance(choice, SkillField):
        return Label(term(choice), life(ninja, choice).hint, Msg("group.give_up"))
    if isinstance(choice, Sway):
        return Msg("choice.sway_dodge", amount=f"{choice.amount:+}")
    return act(fight, ninja, choice)


def at_ally(fight: Fight, ninja: Ninja, target: str) -> bool:
    return bool(target) and fight.fighter(target).side == ninja.side


def _group(fight: Fight, ninja: Ninja, target: str, key: str) -> Msg:
    return Msg("group.allies" if at_ally(fight, ninja, target) else key)


def turn(fight: Fight, ninja: Ninja, choice: Act | None) -> Label | Msg:
    return act(fight, ninja, choice) if choice else Msg("choice.no_attack")


def barred(fight: Fight, ninja: Ninja, ninpo: Ninpo, why: str) -> Msg:
    return Msg(f"barred.{why}", cost=ninpo.cost, left=costs.allowance(fight, ninja))


def dodge(fight: Fight, hit: Check, target: Ninja, choice: bool | Act) -> Label | Msg:
    if isinstance(choice, bool):
        return attempt(fight, attacks.dodge_check(hit, target), choice)
    return act(fight, target, choice)


def attempt(fight: Fight, check: Check, tries: bool) -> Label | Msg:
    if not tries:
        return Msg("choice.waive", purpose=check.purpose)
    hint = Msg("hint.sakanagi") if check.subject.sakanagi else checks.preview(fight, check)
    return Label(Msg("choice.attempt", purpose=check.purpose), hint)


def slot(value: int) -> Label:
    return Label(str(value), cell=(value, 0))


def plot(fight: Fight, value: int) -> Label:
    fumble = checks.fumble_at(fight, value) + (fight.battlefield is Battlefield.CROWD)
    return Label(str(value), Msg("hint.plot", fumble=fumble, cost=value), cell=(value, 0))


def plotted(ninja: Ninja, values: int | list[int]) -> Msg:
    shown = values if isinstance(values, int) else "/".join(map(str, sorted(values)))
    return Msg("plotted", who=ninja, plot=shown)


def life(ninja: Ninja, field: SkillField) -> Label:
    skills = [skill for skill in ninja.sheet.skills if FIELD_OF[skill] is field]
    return Label(term(field), Msg("hint.skills" if skills else "hint.no_skills", skills=skills))


def remedy(ninja: Ninja, choice: str | None) -> Label | Text:
    if isinstance(choice, SkillField):
        return Label(term(choice), life(ninja, choice).hint, Msg("group.life"))
    if isinstance(choice, Ailment):
        return Label(term(choice), ailment_effect(choice), Msg("group.ailment"))
    if isinstance(choice, Enum):
        return Label(term(choice), group=Msg("group.life"))
    return Label(choice or "", group=Msg("group.ailment"))


def emotion(choice: Emotion) -> Label:
    return Label(
        term(choice), group=Msg("group.plus" if choice in PLUS_EMOTIONS else "group.minus")
    )
