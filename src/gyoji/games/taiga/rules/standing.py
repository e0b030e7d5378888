"""What definitions do by themselves: their modifiers, their traits and their timings."""

from collections.abc import Sequence
from typing import Any

from gyoji.engine.abilities.effects import perform
from gyoji.engine.abilities.scope import Scope, Situation
from gyoji.engine.abilities.standing import in_force
from gyoji.engine.abilities.using import set_off
from gyoji.engine.abilities.verbs import How
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.kits import WarriorKit, kit_of, reaching
from gyoji.games.taiga.model.modes import Mode
from gyoji.games.taiga.model.modifiers import STAGE_OF, Modifier
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import STATS, Quality, Timing, name_of
from gyoji.games.taiga.model.verbs import WORDS
from gyoji.games.taiga.rules.situations import Plainly


def _holding(
    state: TaigaState, who: Warrior, kit: WarriorKit, topics: Sequence[str], situation: Situation
) -> Sequence[tuple[Scope, Any]]:
    """List the standing effects of some topics that reach a warrior. Most often there is none."""
    others = reaching(state, who) if state.repertoire.reaches_others else ()
    if not (others or who.marks):
        held = kit.standing
        layer: Situation | None = situation
        while layer is not None:
            for _, mode in layer.sources:
                held = held | mode.standing
            layer = layer.within
        if not held or not (topics := [topic for topic in topics if topic in held]):
            return ()
    return [e for topic in topics for e in in_force(WORDS, state, who, topic, situation, others)]


def modifiers(
    state: TaigaState, who: Warrior, kit: WarriorKit, values: Sequence[str], situation: Situation
) -> list[Modifier]:
    """List what changes some of a warrior's numbers in a situation."""
    found: list[Modifier] = []
    for at, effect in _holding(state, who, kit, values, situation):
        if effect.stat in STATS:
            at.situation = Plainly(
                subject=situation.subject, other=situation.other, within=situation
            )
        if (amount := at.number(effect.amount)) or effect.how is not How.ADD:
            source = at.ability if isinstance(at.ability, Mode) else name_of(at.ability.name)
            found.append((STAGE_OF[effect.stat, effect.how], source, amount))
    layer: Situation | None = situation
    while layer is not None:
        for one, value, change in layer.changes:
            if one.id == who.id and (stat := str(value)) in values:
                found.append((STAGE_OF[stat, change.how], name_of(change.source), change.amount))
        layer = layer.within
    return found


def qualities(
    state: TaigaState, who: Warrior, kit: WarriorKit, asked: Sequence[Quality], situation: Situation
) -> list[Quality]:
    return [effect.quality for _, effect in _holding(state, who, kit, asked, situation)]


def happen(ref: Referee, state: TaigaState, timing: Timing, situation: Situation) -> None:
    """Do what works by itself at a warrior's moment: the skills in play first, then everyone's."""
    if timing not in state.repertoire.topics:
        return
    who = situation.subject
    layer: Situation | None = situation
    while layer is not None:
        for user, mode in layer.sources:
            if user is who and timing in mode.timed:
                perform(Scope(WORDS, state, who, situation, mode, ref), mode.timed[timing])
        layer = layer.within
    if who.undiscovered:  # whatever they set off would tell of them
        return
    others = reaching(state, who) if state.repertoire.reaches_others else []
    if (who.marks or timing in kit_of(state, who).automatic) and who.up:
        others = [who, *others]
    if others:
        set_off(ref, WORDS, state, timing, situation, others)


def happen_to_all(ref: Referee, state: TaigaState, timing: Timing) -> None:
    for who in state.combatants() if timing in state.repertoire.topics else ():
        happen(ref, state, timing, Situation(subject=who))
