"""Where the rules meet what a table has written: its modifiers, and its moments."""

from collections.abc import Sequence
from functools import lru_cache

from gyoji.engine.abilities.definition import Kit
from gyoji.engine.abilities.scope import Change, Scope, Situation
from gyoji.engine.abilities.standing import changed, changes
from gyoji.engine.abilities.using import Usable, obstacle, set_off, usable, use
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.machinewalker.model.crew import awake, who_answers
from gyoji.games.machinewalker.model.fitted import FittedPart
from gyoji.games.machinewalker.model.language import WORDS, Attribute, Modified, Trigger
from gyoji.games.machinewalker.model.remembering import per_battle, per_unit
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import Defence, Kind
from gyoji.text.message import Msg, Text


class Clash(Situation, kw_only=True):
    """An attack or a check, as its `subject` has it."""

    attacker: Unit | None = None
    part: FittedPart | None = None  # the attacker's
    skill: str = ""
    defence: Defence | None = None
    critical: bool = False
    levels: int = 0  # that the blow has dealt


_kit_of = lru_cache(maxsize=1024)(Kit[Attribute])


@per_unit
def kit(state: MachineWalkerState, unit: Unit) -> Kit[Attribute]:
    """Gather a unit's attributes: its own, its waking crew's, and those of its working gear."""
    crew = () if unit.kind is Kind.PERSON else awake(state, unit)
    found = [each for bearer in (unit, *crew) for each in bearer.abilities]
    for gear in unit.gear:
        found += () if gear.broken or gear.latched else gear.part.abilities
    return _kit_of(tuple(found))


@per_battle
def holders(state: MachineWalkerState) -> list[Unit]:
    return [unit for unit in state.fighters if not (unit.aboard or unit.out)]


WORDS.kit, WORDS.holders = kit, holders


@per_unit
def general_attributes(state: MachineWalkerState, unit: Unit) -> list[Attribute]:
    """List a unit's attributes, less those that hold only for an attack with one weapon."""
    bound = [each for gear in unit.gear for each in gear.part.while_in_use]
    return [each for each in kit(state, unit) if each not in bound]


@per_battle
def _bearers(state: MachineWalkerState, key: object) -> list[tuple[Unit, bool]]:
    """List the holders, each with whether it can always bear on others at a moment or a number."""

    def reaches_out(ability: Attribute) -> bool:
        return key in ability.timed or any(effect.to for effect in ability.standing.get(key, ()))

    return [(u, any(map(reaches_out, general_attributes(state, u)))) for u in holders(state)]


def _among(state: MachineWalkerState, key: object, clash: Clash | None) -> list[Unit]:
    """List the holders who can bear on others now."""
    attacker = clash and clash.part and key in clash.part.topics and clash.attacker
    return [u for u, always in _bearers(state, key) if always or u is attacker or u.marks]


def modifiers(
    state: MachineWalkerState, unit: Unit, stat: Modified, clash: Clash | None = None
) -> Sequence[Change]:
    if stat not in state.topics:
        return ()
    among = _among(state, stat, clash)
    if not (among or unit.marks or stat in kit(state, unit).standing):
        return ()
    return changes(WORDS, state, unit, stat, clash, among)


def modified(
    state: MachineWalkerState, unit: Unit, stat: Modified, base: int, clash: Clash | None = None
) -> int:
    return changed(base, modifiers(state, unit, stat, clash)) if stat in state.topics else base


def happen(
    ref: Referee, state: MachineWalkerState, trigger: Trigger, clash: Clash | None = None
) -> None:
    """Do all that works by itself at a moment."""
    if trigger in state.topics and (among := _among(state, trigger, clash)):
        set_off(ref, WORDS, state, trigger, clash, among)


def offer(
    ref: Referee, state: MachineWalkerState, pilot: Unit, trigger: Trigger, clash: Clash
) -> None:
    """Let a pilot use their unit's attributes for a moment, each once, until they pass."""
    unit, used = clash.subject, list[str]()

    def question() -> One[Usable | None]:
        found = usable(WORDS, state, unit, trigger, clash)
        left = {each.id: each for each in found if each.id not in used}
        title = Msg("engine.ability.react", trigger=trigger, who=unit) if left else ""
        return One("ability", [*left.values(), None], title=title)

    while trigger in kit(state, unit).offered and (
        chosen := ref.ask(who_answers(pilot, unit), question)
    ):
        used.append(chosen.id)
        use(ref, chosen.at)


def actions_of(state: MachineWalkerState, unit: Unit) -> Sequence[Attribute]:
    """List the attributes that a unit can use as an action. An `Act` names one by its number."""
    return (
        kit(state, unit).offered.get(Trigger.ACTION, ()) if Trigger.ACTION in state.topics else ()
    )


def action_scope(state: MachineWalkerState, unit: Unit, number: int, target: str = "") -> Scope:
    targets = [state.units[target]] if target else []
    return Scope(WORDS, state, unit, ability=actions_of(state, unit)[number], targets=targets)


def action_bar(pilot: Unit, at: Scope) -> Text | None:
    """Say why a pilot cannot take an attribute's action, if they cannot."""
    cost = at.ability.cost
    return Msg("barred.cost", cost=cost) if pilot.ap < cost else obstacle(at)
