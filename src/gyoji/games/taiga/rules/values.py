"""The fixed part of every total: which modifiers count, and how many dice go with them."""

from collections.abc import Sequence

from msgspec.structs import replace

from gyoji.engine.moments import Moment
from gyoji.games.taiga.model.gear import Item
from gyoji.games.taiga.model.sheet import Art
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import AT_HOME, ItemKind, Skill, Stat
from gyoji.games.taiga.rules import moments
from gyoji.games.taiga.rules.modifiers import (
    ARMOUR_PLUS,
    ATTACK_PLUS,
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
from gyoji.games.taiga.rules.moments import Blow, Clash
from gyoji.text.message import Msg

_MARGIN, _OFF_FIELD, _SPREAD = Msg("source.margin"), Msg("row.off"), Msg("source.spread")


def worn(who: Warrior, kind: ItemKind) -> Item | None:
    """The equipped item of a kind. Flavour equipment counts as none (HR-43, HR-44)."""
    item = who.gear.get(kind)
    return None if item is None or item.flavour else item


def _from_effects(
    moment: Moment[moments.Modify], state: TaigaState, who: Warrior, stat: Stat
) -> list[Modifier]:
    found = []
    for status in who.effects:
        if (modify := moment.handlers.get(status)) and (modifier := modify(state, who, stat)):
            found.append(modifier)
    return found


def _on_stat(state: TaigaState, who: Warrior, stat: Stat) -> list[Modifier]:
    found = _from_effects(moments.ON_STAT, state, who, stat)
    if who.shape is stat:
        found.append((STAT_PLUS, Skill.SHAPESHIFT, state.options.shape_bonus))
    return found


def current(state: TaigaState, who: Warrior, stat: Stat) -> int:
    """A stat as it stands, with nothing that belongs to one roll."""
    return tally(stat, who.stats[stat], _on_stat(state, who, stat)).value


def keenest_foe(state: TaigaState, who: Warrior) -> Warrior | None:
    """The enemy in sight with the highest 精神."""
    return max(state.foes(who), key=lambda foe: current(state, foe, Stat.SPIRIT), default=None)


def hampered(state: TaigaState, who: Warrior) -> bool:
    """Whether the ground lowers a warrior's totals. It stops at the field's edge (HR-31)."""
    if state.ground is None or AT_HOME[state.ground] in who.uses:
        return False
    return not (who.off_field or who.id in state.unfooled)


def on_any_roll(
    state: TaigaState, who: Warrior, stat: Stat, against: Sequence[Warrior]
) -> list[Modifier]:
    """The modifiers of every roll: effects, a 念話 link (HR-89) and the ground."""
    found = _on_stat(state, who, stat) + _from_effects(moments.ON_TOTAL, state, who, stat)
    if against and who.links and all(other.id in who.links for other in against):
        found.append((TOTAL_PLUS, Skill.TELEPATHY, 1))
    if hampered(state, who):
        found.append((TOTAL_PLUS, state.ground, -state.options.ground_penalty))
    return found


def surprised(state: TaigaState, who: Warrior, opponents: Sequence[Warrior]) -> bool:
    """Whether one of them has ambushed `who`, and has the higher initiative (HR-36)."""
    if state.ambushers in ("", who.side):
        return False
    count = abs(who.initiative)
    return any(w.side == state.ambushers and count < abs(w.initiative) for w in opponents)


def attack_dice(state: TaigaState, who: Warrior, stat: Stat, targets: Sequence[Warrior]) -> int:
    """Two dice, or one without a weapon for the stat (HR-19) or when surprised."""
    weapon = worn(who, ItemKind.WEAPON)
    if weapon is None or weapon.bonus(stat) is None:
        return 1
    return 1 if surprised(state, who, targets) else 2


def defence_dice(state: TaigaState, who: Warrior, attacker: Warrior | None) -> int:
    """Two dice, or one without armour (HR-19) or when surprised."""
    ambushed = attacker and surprised(state, who, [attacker])
    return 1 if ambushed or worn(who, ItemKind.ARMOUR) is None else 2


def kit_for(who: Warrior, stat: Stat) -> list[Item]:
    """The items that count in an attack: the weapon, if it suits the stat, and the accessory."""
    weapon, accessory = worn(who, ItemKind.WEAPON), who.gear.get(ItemKind.ACCESSORY)
    kit = [weapon] if weapon and weapon.bonus(stat) is not None else []
    return [*kit, accessory] if accessory and not accessory.flavour else kit


def attack_value(state: TaigaState, who: Warrior, blow: Blow, targets: Sequence[Warrior]) -> Tally:
    """The fixed part of an attack. 範囲魔法 loses 1 for each target beyond 精神 (HR-75)."""
    stat = blow.stat
    found = on_any_roll(state, who, stat, targets)
    found += _from_effects(moments.ON_ATTACK, state, who, stat)
    handlers = moments.OWNED_ATTACK.among(who.uses) + moments.SKILL_ATTACK.among(blow.skills)
    found += [modifier for each in handlers if (modifier := each(state, who, stat))]
    for item in blow.kit:
        if bonus := item.bonus(stat):
            found.append((ATTACK_PLUS, item, bonus))
        if item.total:
            found.append((TOTAL_PLUS, item, item.total))
    for art in blow.arts:
        plain = (ATTACK_PLUS, art, art.attack), (TOTAL_PLUS, art, art.total)
        found += [modifier for modifier in plain if modifier[2]]
        found += [(ATTACK_TIMES, art, art.multiplier)] * (art.multiplier > 1)
    if Skill.BLAST in blow.skills and (spare := current(state, who, stat) - len(targets)) < 0:
        found.append((TOTAL_PLUS, _SPREAD, spare))
    if state.options.wide_multipliers:
        found = [(ATTACK_TIMES if at == STAT_TIMES else at, why, n) for at, why, n in found]
    return tally(stat, who.stats[stat], found)


def defence_value(state: TaigaState, who: Warrior, stat: Stat, attacker: Warrior | None) -> Tally:
    """The fixed part of a defence."""
    found = on_any_roll(state, who, stat, (attacker,) if attacker else ())
    if armour := worn(who, ItemKind.ARMOUR):
        if bonus := armour.bonus(stat):
            found.append((ARMOUR_PLUS, armour, bonus))
        if armour.total:
            found.append((TOTAL_PLUS, armour, armour.total))
    found += _from_effects(moments.ON_DEFENCE, state, who, stat)
    return tally(stat, who.stats[stat], found)


def crosses_edge(one: Warrior, other: Warrior) -> bool:
    """Whether the field's edge lies between two warriors (HR-31)."""
    return one.row != other.row and (one.off_field or other.off_field)


def damage_value(state: TaigaState, blow: Blow, clash: Clash) -> Tally:
    """The damage of a hit: the margin, modified, and halved across the edge (HR-30).

    Against カウンター only the extra damage is left (HR-52).
    """
    found: list[Modifier] = []
    sources: tuple[Item | Art, ...] = (*blow.kit, *blow.arts)
    for source in sources:
        if source.damage:
            found.append((DAMAGE_PLUS, source, source.damage))
        if source.extra:
            found.append((EXTRA, source, source.extra))
    if who := blow.by:
        handlers = moments.ON_DAMAGE.among(who.effects) + moments.SKILL_DAMAGE.among(blow.skills)
        found += [modifier for each in handlers if (modifier := each(state, who, blow.stat))]
        if crosses_edge(who, clash.target):
            found.append((HALVE, _OFF_FIELD, 0))
    if clash.softened:
        found.append((HALVE, Skill.TRAP, 0))
    if clash.countered:
        return tally(_MARGIN, 0, [modifier for modifier in found if modifier[0] == EXTRA])
    return tally(_MARGIN, blow.total - clash.total, found)


def is_unknown(state: TaigaState, blow: Blow, seat: str) -> bool:
    """Whether a seat cannot know what a blow's items add to its damage."""
    return blow.by is not None and state.is_closed(blow.by, seat)


def as_known(state: TaigaState, blow: Blow, seat: str) -> Blow:
    """Copy a blow into a seat's own state, without what a closed sheet hides."""
    kit = () if is_unknown(state, blow, seat) else blow.kit
    return replace(blow, by=blow.by and state.fighter(blow.by.id), kit=kit)
