"""How each choice looks. The rules ask for these by question key; see `rules/moments.py`."""

from enum import Enum

from gyoji.engine.prompts import Label
from gyoji.engine.questions import describe
from gyoji.games.shinobigami.model import information
from gyoji.games.shinobigami.model.choices import (
    DRAMA,
    Act,
    Ambush,
    Attack,
    DramaCheck,
    EarlyReaction,
    Flashback,
    SpecialTool,
    Spoil,
    Sway,
    TakeInfo,
    TakePrize,
    Unleash,
    Use,
)
from gyoji.games.shinobigami.model.grid import FIELD_OF
from gyoji.games.shinobigami.model.information import ougi_effect
from gyoji.games.shinobigami.model.ninpo.sentences import gist
from gyoji.games.shinobigami.model.ninpo.words import Targets
from gyoji.games.shinobigami.model.situations import Check
from gyoji.games.shinobigami.model.state import Info, Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import (
    PLUS_EMOTIONS,
    Ailment,
    Battlefield,
    Emotion,
    Merit,
    OugiKind,
    SkillField,
    Tool,
)
from gyoji.games.shinobigami.rules import attacks, checks, merit, tools, turns
from gyoji.games.shinobigami.rules.conditions import kit
from gyoji.games.shinobigami.rules.moments import LABEL
from gyoji.text.message import Msg, Text, term


def tool_effect(tool: Tool) -> Msg:
    return Msg(f"tool_effect.{tool.name.lower()}")


def ailment_effect(ailment: Ailment) -> Msg:
    return Msg(f"ailment_effect.{ailment.name.lower()}")


@LABEL.on("act")
def act(state: ShinobigamiState, ninja: Ninja, choice: Act | None) -> Label | Text:
    match choice:
        case Attack(place, target):
            ninpo = kit(state, ninja).ninpo[place]
            aim = state.fighter(target) if target else ninpo.targets or Targets.SEVERAL
            text = Msg("choice.aimed", what=ninpo, target=aim)
            return Label(text, gist(ninpo), _group(state, ninja, choice, "group.attack"))
        case Use(place):
            ninpo = kit(state, ninja).ninpo[place]
            return Label(Msg("choice.ninpo", ninpo=ninpo), ninpo.describe(), Msg("group.support"))
        case Unleash(place, target):
            ougi = ninja.sheet.ougi[place]
            group = _group(state, ninja, choice, "group.ougi")
            if target:
                text = Msg("choice.aimed", what=ougi, target=state.fighter(target))
                return Label(text, term(OugiKind.CRITICAL), group)
            text = Msg("choice.ougi", ougi=ougi, kind=ougi.kind)
            return Label(text, ougi_effect(state.stand_ins, ougi), group)
        case EarlyReaction(early):
            return _early_reaction(state, ninja, early)
        case Sway(amount):
            return Msg("choice.sway", amount=f"{amount:+}")
        case Flashback(for_damage):
            numbers = state.stand_ins
            amount = numbers.flashback_damage if for_damage else numbers.flashback_check
            key = "choice.flashback_damage" if for_damage else "choice.flashback_check"
            return Label(Msg(key, n=amount), Msg("hint.flashback"))
        case SpecialTool(name):
            return Label(name, tools.definition(ninja, choice).describe(), Msg("group.tool"))
        case Tool():
            return Label(term(choice), tool_effect(choice), Msg("group.tool"))
    return Msg("engine.pass")


def _early_reaction(
    state: ShinobigamiState, ninja: Ninja, choice: Sway | Unleash | SkillField
) -> Label | Text:
    if isinstance(choice, SkillField):
        return Label(term(choice), _skills_in(ninja, choice), Msg("group.give_up"))
    if isinstance(choice, Sway):
        return Msg("choice.sway_dodge", amount=f"{choice.amount:+}")
    return act(state, ninja, choice)


def _group(state: ShinobigamiState, ninja: Ninja, choice: Act, key: str) -> Msg:
    return Msg("group.allies" if turns.at_allies(state, ninja, choice) else key)


@LABEL.on("turn")
def turn(state: ShinobigamiState, ninja: Ninja, choice: Act | None) -> Label | Text:
    return act(state, ninja, choice) if choice else Msg("choice.no_attack")


@LABEL.on("target")
def aimed_at(ninja: Ninja | None) -> Label | Text:
    return describe(ninja) if ninja else Msg("choice.back")


@LABEL.on("dodge")
def dodge(state: ShinobigamiState, hit: Check, target: Ninja, choice: bool | Act) -> Label | Text:
    if isinstance(choice, bool):
        return attempt(state, attacks.dodge_check(hit, target), choice)
    return act(state, target, choice)


@LABEL.on("break")
def attempt(state: ShinobigamiState, check: Check, tries: bool) -> Label | Text:
    if not tries:
        return Msg("choice.waive", purpose=check.purpose)
    hint = Msg("hint.sakanagi") if check.subject.sakanagi else checks.preview(state, check)
    return Label(Msg("choice.attempt", purpose=check.purpose), hint)


@LABEL.on("trap")
def slot(value: int) -> Label:
    return Label(str(value), cell=(value, 0))


@LABEL.on("plot")
def plot(state: ShinobigamiState, value: int) -> Label:
    fumble = checks.fumble_at(state, value) + (state.battlefield is Battlefield.CROWD)
    return Label(str(value), Msg("hint.plot", fumble=fumble, cost=value), cell=(value, 0))


def _skills_in(ninja: Ninja, field: SkillField) -> Msg:
    skills = [skill for skill in ninja.sheet.skills if FIELD_OF[skill] is field]
    return Msg("hint.skills" if skills else "hint.no_skills", skills=skills)


@LABEL.on("lose")
def life(ninja: Ninja, field: SkillField) -> Label:
    return Label(term(field), _skills_in(ninja, field))


@LABEL.on("recover")
def remedy(ninja: Ninja, choice: str | None) -> Label | Text:
    if isinstance(choice, SkillField):
        return Label(term(choice), _skills_in(ninja, choice), Msg("group.life"))
    if isinstance(choice, Ailment):
        return Label(term(choice), ailment_effect(choice), Msg("group.ailment"))
    if isinstance(choice, Enum):
        return Label(term(choice), group=Msg("group.life"))
    return Label(choice or "", group=Msg("group.ailment"))


@LABEL.on("emotion")
def emotion(choice: Emotion) -> Label:
    return Label(
        term(choice), group=Msg("group.plus" if choice in PLUS_EMOTIONS else "group.minus")
    )


@LABEL.on("spoil")
def spoil(state: ShinobigamiState, spoil: Spoil | None) -> Label | Text:
    if spoil is None:
        return Msg("choice.no_spoil")
    loser = state.fighter(spoil.loser)
    if isinstance(spoil, TakeInfo):
        text = information.name_of(state, spoil.info)
    elif isinstance(spoil, TakePrize):
        prize = information.prizes(state)[spoil.prize]
        text = Msg("choice.search" if prize.secret_holder else "choice.prize", prize=prize)
    else:
        text = Msg("choice.feel" if spoil.held_by_winner else "choice.be_felt", who=loser)
    return Label(text, group=Msg("group.from", who=loser))


@LABEL.on("drama")
def drama(state: ShinobigamiState, ninja: Ninja, action: DramaCheck | Act | None) -> Label | Text:
    if action is None:
        return Msg("choice.end_scene")
    if not isinstance(action, DramaCheck):
        return act(state, ninja, action)
    group = term(action.purpose)
    if action.info:
        return Label(information.name_of(state, Info(action.info, action.target)), group=group)
    if action.target:
        return Label(Msg("choice.bond", who=state.fighter(action.target)), group=group)
    return Label(Msg("choice.recover"), group=group)


@LABEL.on("scene")
def scene(state: ShinobigamiState, choice: Ambush) -> Label | Text:
    if choice == DRAMA:
        return Msg("choice.drama")
    return Label(Msg("choice.ambush", who=state.fighter(choice.target)), group=Msg("group.ambush"))


@LABEL.on("leak")
def leak(state: ShinobigamiState, info: Info | None) -> Msg:
    return information.name_of(state, info) if info else Msg("engine.pass")


@LABEL.on("withdraw")
def withdraw(leaves: bool) -> Msg:
    return Msg("choice.withdraw" if leaves else "choice.stay")


@LABEL.on("die")
def die(dies: bool) -> Label | Text:
    return Label(Msg("choice.die"), Msg("hint.die")) if dies else Msg("choice.live")


@LABEL.on("merit")
def merit_item(state: ShinobigamiState, likely: list[Merit], item: Merit) -> Label:
    text = Msg("choice.merit", what=item, n=merit.worth(state.stand_ins, item))
    return Label(text, Msg("hint.likely") if item in likely else "")
