"""How each choice looks, with the numbers that it would be rolled against."""

from gyoji.engine.prompts import Label
from gyoji.engine.widgets import Cell
from gyoji.games.machinewalker.model.book import Part
from gyoji.games.machinewalker.model.closed import knows_armour
from gyoji.games.machinewalker.model.sight import foes
from gyoji.games.machinewalker.model.state import Gear, MachineWalkerState, Mark, Unit
from gyoji.games.machinewalker.model.terms import Feature
from gyoji.games.machinewalker.rules.acts import AT_A_PLACE, BACK, HOLES, Act, Back, Do, unit_of
from gyoji.games.machinewalker.rules.attributes import actions_of
from gyoji.games.machinewalker.rules.barrage import covered
from gyoji.games.machinewalker.rules.buildings import HALF, armour_against, progress, share_of
from gyoji.games.machinewalker.rules.damage import armour_at, is_cockpit, level_at, mark_name
from gyoji.games.machinewalker.rules.defence import Blow, Guard, guard_terms
from gyoji.games.machinewalker.rules.movement import destinations
from gyoji.games.machinewalker.rules.offers import spots
from gyoji.games.machinewalker.rules.weapons import AIM_BONUS, dice_of, hit_terms, range_to
from gyoji.text.message import Msg, Text

_GROUPS = {
    **dict.fromkeys((Do.ATTACK, Do.BOMBARD, Do.SHELL), "attack"),
    **dict.fromkeys((Do.MOVE, Do.STAND, Do.TAKE_OFF, Do.LAND), "move"),
    **dict.fromkeys(HOLES, "demolish"),
    **dict.fromkeys((Do.WAIT, Do.END), "end"),
    Do.AIM: "aim",
    Do.USE: "attributes",
}
_HINTED = (Do.WAIT, Do.DETECT, Do.HIDE, Do.GUIDE_FIRE, Do.GUIDE_DEFENCE, Do.OPEN_CANOPY)


def ammo_text(part: Part, left: int) -> Text:
    return Msg("ammo", left=left, most=part.ammo) if part.ammo else ""


def act_label(state: MachineWalkerState, pilot: Unit, act: Act) -> Label:
    unit, field = unit_of(state, pilot), state.field
    group = Msg(f"group.{_GROUPS.get(act.do, 'other')}")
    if act.cell:
        text = Msg("act.move_to", at=field.name(act.cell))
        path = destinations(state, unit)[act.cell]
        return Label(text, field.ground(act.cell).label(), group, act.cell, path)
    target = state.units[act.target] if act.target else None
    if act.do is Do.USE:
        ability = actions_of(state, unit)[act.gear or 0]
        text = Msg("act.use_on" if target else "act.use", name=ability, target=target)
        return Label(text, ability.describe(), group, target.at if target else None)
    gear = None if act.gear is None else unit.gear[act.gear]
    if gear and act.do is Do.ATTACK:
        return _attack_label(state, pilot, gear, target, group)
    text = Msg(f"act.{act.do.value}", weapon=gear, target=target)
    if gear and act.do in AT_A_PLACE:
        hint = Msg(
            "hint.choose_spot", damage=dice_of(unit, gear), ammo=ammo_text(gear.part, gear.ammo)
        )
        return Label(text, hint, group, area=spots(state, unit, gear, act.do))
    return Label(text, Msg(f"hint.{act.do.value}") if act.do in _HINTED else "", group)


def _attack_label(
    state: MachineWalkerState, pilot: Unit, gear: Gear, target: Unit | None, group: Msg
) -> Label:
    if target is None:
        return Label(gear.name, group=group)
    unit = unit_of(state, pilot)
    text, apart = Msg("act.attack", weapon=gear, target=target), range_to(state, unit, target)
    if state.options.by_hand or apart not in state.field.ranges(gear.part.bands):
        return Label(text, group=group, cell=target.at)
    hint = Msg(
        "hint.attack" if gear.part.formula else "hint.no_damage",
        working=hit_terms(state, pilot, unit, gear, target),
        damage=dice_of(unit, gear),
        distance=apart,
        ammo=ammo_text(gear.part, gear.ammo),
    )
    return Label(text, hint, group, target.at, state.field.in_range(unit.at, gear.part.bands))


def spot_label(
    state: MachineWalkerState, pilot: Unit, gear: Gear, do: Do, cell: Cell | None
) -> Label:
    if cell is None:
        return Label(Msg("back"))
    unit, name = unit_of(state, pilot), state.field.name(cell)
    area = covered(state, gear, cell)
    allies = [ally for ally in state.afield() if ally.side == unit.side and ally is not unit]
    caught = [other for other in foes(state, unit) + allies if other.at in area]
    warning = Msg("hint.caught", who=caught) if caught else ""
    if do in HOLES:
        hint = Msg(
            "hint.hole_halved" if share_of(state, unit, gear.part) == HALF else "hint.hole",
            what=state.field.ground(cell),
            armour=armour_against(state, cell, HOLES[do]),
            now=progress(state, cell, HOLES[do]).damage,
        )
        if warning and Feature.AREA in gear.part.features:
            hint = Msg("hint.both", first=hint, second=warning)
        return Label(name, hint, cell=cell, area=area)
    return Label(name, warning, cell=cell, area=area)


def mark_label(
    state: MachineWalkerState, seat: str, target: Unit, uncalled: str, mark: Mark | Back | None
) -> Label:
    if mark == BACK:
        return Label(Msg("back"))
    if mark is None:
        return Label(Msg(uncalled, bonus=AIM_BONUS))
    if is_cockpit(target, mark):
        return Label(mark_name(target, mark), Msg("hint.cockpit"))
    now = level_at(target, mark)
    if not knows_armour(state, seat, target):
        return Label(mark_name(target, mark), Msg("hint.mark_closed", now=now))
    hint = Msg("hint.mark", armour=armour_at(state, target, mark), now=now)
    return Label(mark_name(target, mark), hint)


def guard_label(
    state: MachineWalkerState, pilot: Unit, unit: Unit, blow: Blow, guard: Guard | None
) -> Label:
    if guard is None:
        return Label(Msg("guard.none"), Msg("guard.none_hint"))
    text = Msg(f"guard.{guard.how.value}", gear=unit.gear[guard.gear])
    return Label(text, guard_terms(state, pilot, unit, guard, blow).label())
