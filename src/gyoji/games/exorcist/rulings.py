"""What the GM can do at any moment."""

from typing import Annotated

from msgspec import Meta

from gyoji.engine.controls import Among, control
from gyoji.engine.picks import somebody, those
from gyoji.engine.referee import EndAction, Referee
from gyoji.errors import Refused
from gyoji.games.exorcist import downtime, effects, grid
from gyoji.games.exorcist.barriers import take_down
from gyoji.games.exorcist.controls import fighting
from gyoji.games.exorcist.damage import heal, hurt
from gyoji.games.exorcist.field import vacant_near
from gyoji.games.exorcist.gear import WEAPONS
from gyoji.games.exorcist.movement import put
from gyoji.games.exorcist.muster import barricade, on_floor
from gyoji.games.exorcist.state import Battle, Unit
from gyoji.games.exorcist.terms import Item, Pool, Status

_STANDING = those(lambda unit: not unit.out)
Standing = Annotated[Unit, _STANDING]
Several = Annotated[list[Unit], _STANDING]
Square = Annotated[str, Meta(max_length=8)]
Amount = Annotated[int, Meta(ge=1, le=99)]
Supply = Annotated[Item, Among(lambda *_: [item for item in Item if item not in WEAPONS])]


@control(when=fighting)
def move_group(ref: Referee, battle: Battle, fighters: Several, square: Square) -> None:
    """Onto the square and the free ones nearest to it."""
    spot = on_floor(battle, square)
    ref.tell("gm.moved", who=somebody(fighters))
    for unit in fighters:
        put(ref, battle, unit, spot if unit.at == spot else vacant_near(battle, spot))


@control(when=fighting)
def deal_damage(
    ref: Referee, battle: Battle, fighters: Several, amount: Amount, spiritual: bool = False
) -> None:
    ref.tell("gm.damage", who=somebody(fighters))
    for unit in fighters:
        hurt(ref, battle, unit, amount, spiritual=spiritual)


@control(when=fighting)
def restore(ref: Referee, battle: Battle, who: Standing, pool: Pool, amount: Amount) -> None:
    ref.tell("gm.restored", who=who)
    heal(ref, who, pool, amount)


@control(when=fighting)
def add_effect(
    ref: Referee,
    battle: Battle,
    who: Standing,
    status: Status,
    source: Standing,
    rounds: Annotated[int, Meta(ge=0, le=99)] = 1,
) -> None:
    ref.tell("gm.effect", who=who)
    effects.grant(ref, battle, who, status, source, rounds)


@control(when=lambda battle: fighting(battle) and any(unit.effects for unit in battle.fighters))
def end_effect(
    ref: Referee,
    battle: Battle,
    who: Annotated[Unit, those(lambda unit: unit.effects)],
    status: Annotated[Status, Among(lambda battle, _: _statuses_in_play(battle))],
) -> None:
    if status not in who.effects:
        raise Refused("bad.no_effect", who=who, what=status)
    ref.tell("gm.effect", who=who)
    effects.end(ref, battle, who, status)


def _statuses_in_play(battle: Battle) -> list[Status]:
    return list(dict.fromkeys(status for unit in battle.fighters for status in unit.effects))


@control(when=fighting)
def overrule(ref: Referee, battle: Battle, who: Standing, passes: bool = True) -> None:
    """For a check already made, undo it first."""
    who.ruling = passes
    ref.tell("gm.will_pass" if passes else "gm.will_fail", who=who)


@control(when=fighting)
def give(ref: Referee, battle: Battle, who: Standing, item: Supply, amount: Amount) -> None:
    who.items[item] = min(999, who.items.get(item, 0) + amount)
    ref.tell("gm.gave", who=who, item=item, amount=amount)


@control(when=fighting)
def add_barricade(ref: Referee, battle: Battle, square: Square) -> None:
    spot = on_floor(battle, square)
    barricade(battle, spot)
    ref.tell("gm.barricade", at=grid.name(spot))


@control(when=fighting)
def clear_square(ref: Referee, battle: Battle, square: Square) -> None:
    spot = on_floor(battle, square)
    ref.tell("gm.cleared", at=grid.name(spot))
    battle.things = [thing for thing in battle.things if thing.at != spot]
    for peg in [peg for peg in battle.pegs if peg.at == spot]:
        take_down(ref, battle, peg)


@control(when=fighting)
def open_downtime(
    ref: Referee,
    battle: Battle,
    pay: Annotated[int, Meta(ge=0, le=999)] = 10,
    slots: Annotated[int, Meta(ge=0, le=20)] = 3,
) -> None:
    downtime.begin(ref, battle, pay, slots)
    raise EndAction


RULINGS = (
    *(move_group, deal_damage, restore, add_effect, end_effect, overrule, give),
    *(add_barricade, clear_square, open_downtime),
)
