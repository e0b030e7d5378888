"""The actions that use a weapon, each with the one further question that it may need."""

from functools import partial

from gyoji.engine.questions import One, Outcome
from gyoji.engine.referee import Referee
from gyoji.engine.widgets import Cell
from gyoji.games.machinewalker.combat.attack import attack, called, strike
from gyoji.games.machinewalker.combat.barrage import Blast, bombard, land, shell
from gyoji.games.machinewalker.combat.buildings import demolish
from gyoji.games.machinewalker.combat.damage import is_cockpit, mark_name, standing_marks
from gyoji.games.machinewalker.combat.defence import Blow, unasked_guard
from gyoji.games.machinewalker.combat.reckoning import reckon
from gyoji.games.machinewalker.crew import voice
from gyoji.games.machinewalker.secrecy import report
from gyoji.games.machinewalker.state import Aim, Battle, Mark, Unit
from gyoji.games.machinewalker.terms import Kind
from gyoji.games.machinewalker.turn.acts import HOLES, Act, Do, can_act, mount
from gyoji.games.machinewalker.turn.labels import mark_label, spot_label
from gyoji.games.machinewalker.turn.offers import spots

MISS = Outcome(success=False)


def spend(pilot: Unit, points: int = 1) -> None:
    pilot.ap = max(0, pilot.ap - points)


def attack_unit(ref: Referee, battle: Battle, pilot: Unit, unit: Unit, act: Act) -> None:
    target = battle.units[act.target]
    if blow := _swing(ref, battle, pilot, unit, act, target):
        strike(ref, battle, blow, target)


def _swing(
    ref: Referee, battle: Battle, pilot: Unit, unit: Unit, act: Act, target: Unit
) -> Blow | None:
    gear = unit.gear[act.gear or 0]
    up_close = target.compartments and gear.part.melee and unit.kind is Kind.WALKER
    if up_close and not called(pilot, target):
        mark = _call(ref, pilot, unit, target, "section", "mark.any")
        pilot.aim = Aim(target.id, mark) if mark else pilot.aim
    spend(pilot)
    blow = attack(ref, battle, pilot, unit, gear, target)
    pilot.aim = None
    return blow


def take_aim(ref: Referee, battle: Battle, pilot: Unit, unit: Unit, act: Act) -> None:
    target, mark = battle.units[act.target], None
    if battle.rules.called_shots or target.compartments:
        mark = _call(ref, pilot, unit, target, "mark", "mark.none")
    spend(pilot)
    pilot.aim = Aim(target.id, mark)
    if mark is None:
        report(ref, battle, unit, "aims", target=target)
    else:
        key = "aims_foul" if is_cockpit(target, mark) else "aims_at"
        report(ref, battle, unit, key, target=target, where=mark_name(target, mark))


def _call(ref: Referee, pilot: Unit, unit: Unit, target: Unit, key: str, none: str) -> Mark | None:
    def question() -> One[Mark | None]:
        label = partial(mark_label, target, none)
        options = [None, *standing_marks(target)]
        return One(key, options, label, values={"target": target}, about=target.id)

    return ref.ask(voice(pilot, unit), question)


def attack_place(ref: Referee, battle: Battle, pilot: Unit, unit: Unit, act: Act) -> None:
    gear = unit.gear[act.gear or 0]

    def question() -> One[Cell | None]:
        able = mount(battle, pilot) is unit and can_act(battle, pilot, unit)
        return One(
            "spot",
            [*(spots(battle, unit, gear, act.do) if able else ()), None],
            partial(spot_label, battle, pilot, gear, act.do),
            values={"weapon": gear},
            about=(pilot.id, act),
            trial=partial(_try_spot, pilot.id, act),
        )

    if cell := ref.ask(voice(pilot, unit), question):
        if act.do in HOLES:
            _demolish(ref, battle, pilot, act, cell)
        elif blast := _fire_at(ref, battle, pilot, act, cell):
            land(ref, battle, *blast)


def _demolish(ref: Referee, battle: Battle, pilot: Unit, act: Act, cell: Cell) -> Outcome:
    unit = mount(battle, pilot)
    spend(pilot)
    pilot.aim = None
    return demolish(ref, battle, unit, unit.gear[act.gear or 0], cell, HOLES[act.do])


def _fire_at(ref: Referee, battle: Battle, pilot: Unit, act: Act, cell: Cell) -> Blast | None:
    unit, fire = mount(battle, pilot), shell if act.do is Do.SHELL else bombard
    spend(pilot)
    blast = fire(ref, battle, pilot, unit, unit.gear[act.gear or 0], cell)
    pilot.aim = None
    return blast


def _try_spot(
    pilot_id: str, act: Act, ref: Referee, battle: Battle, cell: Cell | None
) -> Outcome | None:
    """A place has no odds if neither the blast nor a stray shell could reach an enemy."""
    if cell is None:
        return None
    pilot = battle.fighter(pilot_id)
    if act.do in HOLES:
        return _demolish(ref, battle, pilot, act, cell)
    side, distance = mount(battle, pilot).side, battle.field.distance
    if not any(unit.side != side and distance(cell, unit.at) <= 2 for unit in battle.afield()):
        return None
    if blast := _fire_at(ref, battle, pilot, act, cell):
        blow, victims = blast
        return _try_blow(ref, battle, blow, [victim for victim in victims if victim.side != side])
    return MISS


def try_act(pilot_id: str, ref: Referee, battle: Battle, act: Act) -> Outcome | None:
    if act.do is not Do.ATTACK:
        return None
    pilot, target = battle.fighter(pilot_id), battle.units[act.target]
    blow = _swing(ref, battle, pilot, mount(battle, pilot), act, target)
    return _try_blow(ref, battle, blow, [target]) if blow else MISS


def _try_blow(ref: Referee, battle: Battle, blow: Blow, enemies: list[Unit]) -> Outcome:
    guarded = [(enemy, unasked_guard(battle, enemy, blow.part)) for enemy in enemies]
    return reckon(ref, battle, blow, guarded)
