"""The fixed part of every total: which modifiers count, and how many dice go with them."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from gyoji.engine.effects import Effect
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model import formulas
from gyoji.games.taiga.model.bounds import ROWS
from gyoji.games.taiga.model.kits import WarriorKit, kit_of
from gyoji.games.taiga.model.modes import Mode
from gyoji.games.taiga.model.modifiers import (
    ATTACK_TIMES,
    DAMAGE_PLUS,
    EXTRA,
    HALVE,
    STAT_PLUS,
    STAT_TIMES,
    TOTAL_PLUS,
    Modifier,
    Tally,
    tally,
)
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import Procedure, Quality, Skill, Stat, Status, Value
from gyoji.games.taiga.model.verbs import Afflict
from gyoji.games.taiga.rules.situations import AS_IT_STANDS, Blow, Clash, Throw
from gyoji.games.taiga.rules.standing import modifiers, qualities
from gyoji.text.message import Msg

MOST_DICE = 10
_BY_FORMULA = Msg("source.base_damage")
_OF_DAMAGE = (Value.DAMAGE, Value.EXTRA)
_MARGIN, _OFF_FIELD = Msg("source.margin"), Msg("row.off")


def current(state: TaigaState, who: Warrior, stat: Stat) -> int:
    """A stat as it stands, with nothing that belongs to one roll."""
    found = modifiers(state, who, kit_of(state, who), (stat,), AS_IT_STANDS)
    if who.shape is stat:
        found.append((STAT_PLUS, Skill.SHAPESHIFT, state.options.shape_bonus))
    return tally(stat, who.stats[stat], found).value if found else who.stats[stat]


def modified(state: TaigaState, who: Warrior, value: Value, base: int) -> int:
    """One of a warrior's other numbers as it stands, such as their reach."""
    if value not in state.repertoire.topics:
        return base
    found = modifiers(state, who, kit_of(state, who), (value,), AS_IT_STANDS)
    return tally(value, base, found).value if found else base


def as_if_used(who: Warrior, modes: Sequence[Mode], stat: Stat) -> Warrior:
    """Copy a warrior with the statuses and the shape that some skills would give them."""
    for mode in modes:
        for verb in mode.now:
            if isinstance(verb, Afflict) and verb.to == "自分":
                amount = verb.amount if isinstance(verb.amount, int) else 0
                who = replace(who, effects=who.effects | {verb.status: Effect(amount=amount)})
        if Procedure.SHAPESHIFT in mode.topics:
            who = replace(who, shape=stat)
    return who


def keenest_foe(state: TaigaState, who: Warrior) -> Warrior | None:
    """The enemy in sight with the highest 精神."""
    return max(state.foes(who), key=lambda foe: current(state, foe, Stat.SPIRIT), default=None)


def hampered(state: TaigaState, who: Warrior) -> bool:
    """Whether the ground lowers a warrior's totals. It stops at the field's edge (HR-31)."""
    if state.ground is None or who.off_field or who.id in state.unfooled:
        return False
    return not qualities(state, who, kit_of(state, who), (Quality.AT_HOME,), AS_IT_STANDS)


def on_any_roll(state: TaigaState, throw: Throw, kit: WarriorKit, *values: Value) -> list[Modifier]:
    """The modifiers of a roll: those of skills, a 念話 link (HR-89) and the ground."""
    who, stat, against = throw.subject, throw.stat, throw.against
    found = modifiers(state, who, kit, (stat, Value.TOTAL, *values), throw)
    if who.shape is stat:
        found.append((STAT_PLUS, Skill.SHAPESHIFT, state.options.shape_bonus))
    if who.links and against and all(other.id in who.links for other in against):
        found.append((TOTAL_PLUS, Skill.TELEPATHY, 1))
    if state.ground and hampered(state, who):
        found.append((TOTAL_PLUS, state.ground, -state.options.ground_penalty))
    return found


def surprised(state: TaigaState, who: Warrior, opponents: Sequence[Warrior]) -> bool:
    """Whether one of them has ambushed `who`, and has the higher initiative (HR-36)."""
    if not state.ambushers or state.ambushers == who.side:
        return False
    count = abs(who.initiative)
    return any(w.side == state.ambushers and count < abs(w.initiative) for w in opponents)


def dice_of(state: TaigaState, who: Warrior, *, ready: bool = True) -> int:
    return max(1, min(MOST_DICE, formulas.dice(state, who, None, int(ready))))


def attack_dice(state: TaigaState, who: Warrior, stat: Stat, targets: Sequence[Warrior]) -> int:
    """Two dice, or one without a weapon for the stat (HR-19) or when surprised."""
    armed = stat in kit_of(state, who).armed
    return dice_of(state, who, ready=armed and not surprised(state, who, targets))


def defence_dice(state: TaigaState, who: Warrior, attacker: Warrior | None) -> int:
    """Two dice, or one without armour (HR-19) or when surprised."""
    ambushed = state.ambushers and attacker and surprised(state, who, [attacker])
    return dice_of(state, who, ready=not ambushed and kit_of(state, who).armour is not None)


def planned_blow(state: TaigaState, who: Warrior, stat: Stat, modes: Sequence[Mode] = ()) -> Blow:
    """An attack as it would be with some skills, to show or to weigh it."""
    who = as_if_used(who, modes, stat)
    sources = [(who, mode) for mode in modes]
    kit = kit_of(state, who).arms[stat]
    return Blow(subject=who, stat=stat, kit=kit, sources=sources, from_hiding=who.hidden)


def attack_value(state: TaigaState, blow: Blow) -> Tally:
    """The fixed part of an attack. From hiding, 機敏 is doubled in it alone (HR-68)."""
    stat, kit = blow.stat, kit_of(state, blow.subject)
    found = kit.attack[stat] + on_any_roll(state, blow, kit, Value.ATTACK)
    if blow.from_hiding and stat is Stat.AGILITY:
        found.append((STAT_TIMES, Skill.STEALTH, 2))
    if state.options.wide_multipliers:
        found = [(ATTACK_TIMES if at == STAT_TIMES else at, why, n) for at, why, n in found]
    return tally(stat, blow.subject.stats[stat], found)


def meeting(who: Warrior, stat: Stat, blow: Blow | None) -> Clash:
    """A defence that is yet to be rolled."""
    by = blow.subject if blow else None
    return Clash(subject=who, other=by, within=blow, stat=stat, against=(by,) if by else ())


def defence_value(state: TaigaState, clash: Clash) -> Tally:
    """The fixed part of a defence."""
    who, stat, kit = clash.subject, clash.stat, kit_of(state, clash.subject)
    found = kit.defence[stat] + on_any_roll(state, clash, kit, Value.DEFENCE)
    return tally(stat, who.stats[stat], found)


def rows_between(one: Warrior, other: Warrior) -> int:
    """The distance between two warriors. An ambush's victim is in no row, and so 1 away (HR-37)."""
    rowless = Status.ROWLESS in one.effects or Status.ROWLESS in other.effects
    return 1 if rowless else abs(one.row - other.row)


def crosses_edge(one: Warrior, other: Warrior) -> bool:
    """Whether the field's edge lies between two warriors (HR-31)."""
    return one.row != other.row and not (0 < one.row <= ROWS and 0 < other.row <= ROWS)


def damage_modifiers(state: TaigaState, blow: Blow, situation: Throw) -> list[Modifier]:
    """What an attacker's items and skills do to their damage."""
    found: list[Modifier] = []
    for item in blow.kit:
        if item.damage:
            found.append((DAMAGE_PLUS, item, item.damage))
        if item.extra:
            found.append((EXTRA, item, item.extra))
    if by := blow.by:
        found += modifiers(state, by, kit_of(state, by), _OF_DAMAGE, situation)
    return found


def damage_value(state: TaigaState, blow: Blow, clash: Clash, ref: Referee | None = None) -> Tally:
    """The damage of a hit: the margin, modified, and halved across the edge (HR-30).

    Against カウンター only the extra damage is left (HR-52).
    """
    found, victim = damage_modifiers(state, blow, clash), clash.protector or clash.target
    if clash.countered:
        return tally(_MARGIN, 0, [modifier for modifier in found if modifier[0] == EXTRA])
    if blow.by and crosses_edge(blow.by, clash.target):
        found.append((HALVE, _OFF_FIELD, 0))
    if clash.softened:
        found.append((HALVE, Skill.TRAP, 0))
    found += (kit := kit_of(state, victim)).reduction
    if Value.TAKEN in state.repertoire.topics:
        found += modifiers(state, victim, kit, (Value.TAKEN,), clash)
    by = blow.by or victim
    base = formulas.base_damage(state, by, ref, blow.total, clash.total)
    source = _MARGIN if base == blow.total - clash.total else _BY_FORMULA
    return tally(source, base, found, partial(formulas.halved_damage, state, by, None))


def is_unknown(state: TaigaState, blow: Blow, seat: str) -> bool:
    """Whether a seat cannot know what a blow's items add to its damage."""
    return blow.by is not None and state.is_closed(blow.by, seat)


def as_known(state: TaigaState, blow: Blow, seat: str) -> Blow:
    """Copy a blow into a seat's own state, without what a closed sheet hides."""
    if blow.by is None:
        return blow
    by, kit = state.fighter(blow.by.id), () if is_unknown(state, blow, seat) else blow.kit
    return replace(blow, subject=by, kit=kit, sources=[(by, mode) for _, mode in blow.sources])
