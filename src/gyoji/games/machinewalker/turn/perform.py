"""One action: ask the pilot, and carry it out."""

from collections.abc import Callable, Iterator
from functools import cached_property

from gyoji.engine.menus import Menu
from gyoji.engine.prompts import Label
from gyoji.engine.questions import One, Outcome
from gyoji.engine.referee import Referee
from gyoji.engine.state import GM
from gyoji.games.machinewalker import support
from gyoji.games.machinewalker.combat.damage import item_of, set_down
from gyoji.games.machinewalker.combat.weapons import rearm
from gyoji.games.machinewalker.crew import billing, occupants, voice
from gyoji.games.machinewalker.movement import move_cost
from gyoji.games.machinewalker.secrecy import blind_to, introduce, report
from gyoji.games.machinewalker.sight import foes
from gyoji.games.machinewalker.state import ON_TORSO, Battle, Unit
from gyoji.games.machinewalker.terms import Role
from gyoji.games.machinewalker.turn.acts import AT_A_PLACE, END, GUIDANCE, Act, Do
from gyoji.games.machinewalker.turn.labels import act_label
from gyoji.games.machinewalker.turn.offers import hands_for, offers
from gyoji.games.machinewalker.turn.strikes import (
    attack_place,
    attack_unit,
    spend,
    take_aim,
    try_act,
)
from gyoji.text.message import Msg

Deed = Callable[[Referee, Battle, Unit, Unit, Act], object]


class _Acts(Menu[Act]):
    def __init__(self, battle: Battle, pilot: Unit) -> None:
        self._battle, self._pilot = battle, pilot

    @cached_property
    def _offers(self) -> dict[Act, Msg | None]:
        return dict(offers(self._battle, self._pilot))

    def __iter__(self) -> Iterator[Act]:
        return (act for act, why in self._offers.items() if why is None)

    def barred(self) -> list[tuple[Act, Msg]]:
        return [(act, why) for act, why in self._offers.items() if why]

    def label(self, act: Act) -> Label:
        return act_label(self._battle, self._pilot, act)


def take_action(ref: Referee, battle: Battle, pilot: Unit, unit: Unit) -> None:
    def trial(ref: Referee, known: Battle, act: Act) -> Outcome | None:
        return try_act(pilot.id, ref, known, act)

    def question() -> One[Act]:
        menu = _Acts(battle, pilot)
        values: dict[str, object] = {"who": billing(battle, pilot), "ap": pilot.ap}
        return One(
            "act",
            menu,
            menu.label,
            menu.barred,
            values=values,
            about=pilot.id,
            fallback=END,
            secret=True,
            trial=trial,
        )

    act = ref.ask(voice(pilot, unit), question)
    if act.do not in _PAY_THEMSELVES:
        spend(pilot)
        pilot.aim = None
    _DEEDS[act.do](ref, battle, pilot, unit, act)


def _end(ref: Referee, battle: Battle, pilot: Unit, unit: Unit, act: Act) -> None:
    pilot.ap = 0


def _wait(ref: Referee, battle: Battle, pilot: Unit, unit: Unit, act: Act) -> None:
    battle.queue.append(battle.queue.pop(0))


def _move(ref: Referee, battle: Battle, pilot: Unit, unit: Unit, act: Act) -> None:
    spend(pilot, move_cost(battle, unit))
    pilot.aim = None
    if not ref.watched:
        unit.at = act.cell or unit.at
        return
    blind, seen = blind_to(battle, [unit]), foes(battle, unit)
    unit.at = act.cell or unit.at
    introduce(ref, battle)
    report(ref, battle, unit, "moves", at=battle.field.name(unit.at))
    if lost := [seat for seat in blind_to(battle, [unit]) if seat not in blind]:
        ref.whisper(lost, "lost_sight", who=unit)
    for foe in foes(battle, unit) if pilot.seat != GM else ():
        if not any(foe is each for each in seen):
            ref.whisper(
                [pilot, battle.gm], "sights", who=unit, foe=foe, at=battle.field.name(foe.at)
            )


def _setting(flag: str, value: bool) -> Deed:
    def deed(ref: Referee, battle: Battle, pilot: Unit, unit: Unit, act: Act) -> None:
        setattr(unit, flag, value)
        report(ref, battle, unit, f"did.{act.do.value}")

    return deed


def _leave(ref: Referee, battle: Battle, pilot: Unit, unit: Unit, act: Act) -> None:
    set_down(pilot, unit)
    report(ref, battle, pilot, "did.leave", machine=unit)


def _other(role: Role) -> Role:
    return Role.GUNNER if role is Role.DRIVER else Role.DRIVER


def _board(ref: Referee, battle: Battle, pilot: Unit, unit: Unit, act: Act) -> None:
    walker = battle.units[act.target]
    seated = occupants(battle, walker)
    if not seated:
        walker.seat, walker.bot = pilot.seat, pilot.bot
    pilot.role = _other(seated[0].role) if seated else Role.DRIVER
    pilot.aboard, pilot.ap, pilot.prone, pilot.hidden = walker.id, 0, False, False
    walker.crew.append(pilot.id)
    report(ref, battle, pilot, "did.board", machine=walker)


def _switch_role(ref: Referee, battle: Battle, pilot: Unit, unit: Unit, act: Act) -> None:
    for person in occupants(battle, unit):
        person.role = _other(person.role)
    report(ref, battle, pilot, "did.switch_role", role=pilot.role)


def _draw(ref: Referee, battle: Battle, pilot: Unit, unit: Unit, act: Act) -> None:
    item = item_of(unit, act.gear or 0)
    taken, displaced = hands_for(unit, item[0])
    for gear in displaced:
        gear.latched, gear.places = True, ON_TORSO
    for gear in item:
        gear.latched, gear.places = False, taken
    report(ref, battle, unit, "did.draw", weapon=item[0])


def _unjam(ref: Referee, battle: Battle, pilot: Unit, unit: Unit, act: Act) -> None:
    gear = unit.gear[act.gear or 0]
    gear.jammed = False
    report(ref, battle, unit, "did.unjam", weapon=gear)


def _launch(ref: Referee, battle: Battle, pilot: Unit, carrier: Unit, act: Act) -> None:
    walker = battle.units[act.target]
    set_down(walker, carrier)
    report(ref, battle, carrier, "did.launch", target=walker)


def _recover(ref: Referee, battle: Battle, pilot: Unit, carrier: Unit, act: Act) -> None:
    walker = battle.units[act.target]
    report(ref, battle, carrier, "did.recover", target=walker)  # while it can still be seen
    walker.aboard, walker.prone, walker.hidden = carrier.id, False, False


def _reload(ref: Referee, battle: Battle, pilot: Unit, carrier: Unit, act: Act) -> None:
    walker = battle.units[act.target]
    rearm(walker)
    report(ref, battle, carrier, "did.reload", target=walker)


def _guide(ref: Referee, battle: Battle, pilot: Unit, unit: Unit, act: Act) -> None:
    support.command(ref, battle, pilot, unit, GUIDANCE[act.do])


def _detect(ref: Referee, battle: Battle, pilot: Unit, unit: Unit, act: Act) -> None:
    support.detect(ref, battle, pilot, unit)


_PAY_THEMSELVES: dict[Do, Deed] = {
    Do.END: _end,
    Do.WAIT: _wait,
    Do.MOVE: _move,
    Do.ATTACK: attack_unit,
    Do.AIM: take_aim,
    **dict.fromkeys(AT_A_PLACE, attack_place),
}
_DEEDS: dict[Do, Deed] = {
    **_PAY_THEMSELVES,
    Do.STAND: _setting("prone", False),
    Do.TAKE_OFF: _setting("flying", True),
    Do.LAND: _setting("flying", False),
    Do.OPEN_CANOPY: _setting("canopy_open", True),
    Do.CLOSE_CANOPY: _setting("canopy_open", False),
    Do.HIDE: _setting("hidden", True),
    Do.LEAVE: _leave,
    Do.BOARD: _board,
    Do.SWITCH_ROLE: _switch_role,
    Do.DRAW: _draw,
    Do.UNJAM: _unjam,
    Do.DETECT: _detect,
    **dict.fromkeys(GUIDANCE, _guide),
    Do.LAUNCH: _launch,
    Do.RECOVER: _recover,
    Do.RELOAD: _reload,
}
