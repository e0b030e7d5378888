"""Ailments (変調): the six of the table, and any that a table defines for itself."""

from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.state import Ninja
from gyoji.games.shinobigami.model.terms import AILMENTS, Ailment

_SWITCHES = {Ailment.BREAKDOWN: "broken", Ailment.WOUND: "wounded", Ailment.MISSING: "missing"}
_PILES = {Ailment.PARALYSIS: "paralysed", Ailment.AMNESIA: "forgotten", Ailment.CURSE: "cursed"}
_CURES = ("絡繰術", "身体操術", "生存術", "経済力", "記憶術", "呪術")
CURED_BY = dict(zip(AILMENTS, map(Skill, _CURES), strict=True))
EVERY_STACK = 999


def roll(ref: Referee) -> Ailment:
    """Roll on the ailment table."""
    die = ref.roll(1, 6)
    ailment = AILMENTS[die.total - 1]
    ref.tell("ailment_table", roll=die, ailment=ailment)
    return ailment


def stacks(ninja: Ninja, ailment: Ailment) -> int:
    if ailment in _SWITCHES:
        return int(getattr(ninja, _SWITCHES[ailment]))
    return len(getattr(ninja, _PILES[ailment]))


def any_held(ninja: Ninja) -> bool:
    piled = ninja.paralysed or ninja.forgotten or ninja.cursed or ninja.carried
    return ninja.broken or ninja.wounded or ninja.missing or bool(piled)


def held(ninja: Ninja) -> list[str]:
    """List a ninja's ailments, each once: an `Ailment`, or the name of a table's own."""
    own = dict.fromkeys(ailment.name for ailment in ninja.carried)
    return [*(ailment for ailment in AILMENTS if stacks(ninja, ailment)), *own]


def afflict(ref: Referee, ninja: Ninja, ailment: Ailment) -> None:
    """Give a ninja one of the six ailments.

    Three do not stack: 故障 (SG-29), 重傷 (SG-33) and 行方不明 (SG-35).
    The others stack while there is something left to take at random: a skill for マヒ (SG-30,
    SG-31), an emotion for 忘却 (SG-36, SG-37), a ninpo for 呪い (SG-38, SG-39).
    """
    sheet = ninja.sheet
    if ailment in _SWITCHES and not stacks(ninja, ailment):
        setattr(ninja, _SWITCHES[ailment], True)
        ref.tell("afflicted.by", who=ninja, ailment=ailment)
    elif ailment is Ailment.PARALYSIS and (
        skills := [s for s in sheet.skills if s not in ninja.paralysed]
    ):
        ninja.paralysed.append(ref.pick(skills))
        ref.tell("afflicted.paralysis", who=ninja, skill=ninja.paralysed[-1])
    elif ailment is Ailment.AMNESIA and (
        bonds := [b for b in ninja.emotions if b not in ninja.forgotten]
    ):
        ninja.forgotten.append(ref.pick(bonds))
        ref.tell("afflicted.amnesia", who=ninja, emotion=ninja.emotions[ninja.forgotten[-1]])
    elif ailment is Ailment.CURSE and (
        places := [p for p in range(len(sheet.ninpo)) if p not in ninja.cursed]
    ):
        ninja.cursed.append(ref.pick(places))
        ref.tell("afflicted.curse", who=ninja, ninpo=sheet.ninpo[ninja.cursed[-1]])
    else:
        ref.tell("afflicted.no_more", who=ninja, ailment=ailment)


def afflict_own(ref: Referee, ninja: Ninja, ailment: Ninpo) -> None:
    """Give a ninja an ailment that the table has defined, up to its limit of stacks."""
    if ninja.carried.count(ailment) < ailment.stacks:
        ninja.carried.append(ailment)
        ref.tell("afflicted.by", who=ninja, ailment=ailment)
    else:
        ref.tell("afflicted.no_more", who=ninja, ailment=ailment)


def cure(ref: Referee, ninja: Ninja, ailment: str, most: int = 1) -> None:
    """Remove up to `most` stacks of an ailment, the latest first."""
    if ailment not in held(ninja):
        return
    if not isinstance(ailment, Ailment):
        for stack in [own for own in ninja.carried if own.name == ailment][:most]:
            ninja.carried.remove(stack)
    elif ailment in _SWITCHES:
        setattr(ninja, _SWITCHES[ailment], False)
    else:
        del getattr(ninja, _PILES[ailment])[-most:]
    ref.tell("cured", who=ninja, ailment=ailment)
