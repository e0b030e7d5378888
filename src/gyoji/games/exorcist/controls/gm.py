"""What the GM can do at any moment."""

from typing import Annotated

from msgspec import Meta

from gyoji.engine.controls import Among, control
from gyoji.engine.picks import STANDING, those
from gyoji.engine.referee import Referee
from gyoji.engine.rulings import ruling
from gyoji.errors import Refused
from gyoji.games.exorcist.controls.players import Square, in_the_field
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.completion import carry, library, look_up_again
from gyoji.games.exorcist.model.field import vacant_near
from gyoji.games.exorcist.model.maps import on_floor
from gyoji.games.exorcist.model.names import said
from gyoji.games.exorcist.model.setup import barricade, spread_out
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Pool
from gyoji.games.exorcist.model.words import Kind
from gyoji.games.exorcist.rules import downtime, effects
from gyoji.games.exorcist.rules.barriers import take_down
from gyoji.games.exorcist.rules.damage import heal, hurt
from gyoji.games.exorcist.rules.movement import put

Standing = Annotated[Unit, STANDING]
Several = Annotated[list[Unit], STANDING]
Amount = Annotated[int, Meta(ge=1, le=99)]


def _defined(*kinds: Kind) -> Among:
    return Among(lambda state, _: [each.name for each in library(state).of(*kinds)], said)


@ruling(when=in_the_field)
def move_group(ref: Referee, state: ExorcistState, fighters: Several, square: Square) -> None:
    """Put fighters on a square and the free ones nearest to it."""
    spot = on_floor(state.map, square)
    for unit in fighters:
        put(ref, state, unit, spot if unit.at == spot else vacant_near(state, spot))


@ruling(when=in_the_field)
def deal_damage(
    ref: Referee, state: ExorcistState, fighters: Several, amount: Amount, spiritual: bool = False
) -> None:
    for unit in fighters:
        hurt(ref, state, unit, amount, spiritual=spiritual)


@ruling(says="gm.restored", when=in_the_field)
def restore(ref: Referee, state: ExorcistState, who: Standing, pool: Pool, amount: Amount) -> None:
    heal(ref, who, pool, amount)


@ruling(says="gm.effect", when=in_the_field)
def add_effect(
    ref: Referee,
    state: ExorcistState,
    who: Standing,
    status: Annotated[str, _defined(Kind.STATUS)],
    source: Standing,
    rounds: Annotated[int, Meta(ge=0, le=99)] = 1,
) -> None:
    effects.grant(ref, state, who, status, source, rounds)


@ruling(
    says="gm.effect",
    when=lambda state: in_the_field(state) and any(unit.effects for unit in state.fighters),
)
def end_effect(
    ref: Referee,
    state: ExorcistState,
    who: Annotated[Unit, those(lambda unit: unit.effects)],
    status: Annotated[str, Among(lambda state, _: _statuses_in_play(state), said)],
) -> None:
    if status not in who.effects:
        raise Refused("bad.no_effect", who=who, what=said(status))
    effects.end(ref, state, who, status)


def _statuses_in_play(state: ExorcistState) -> list[str]:
    return list(dict.fromkeys(status for unit in state.fighters for status in unit.effects))


@control(when=in_the_field)
def overrule(ref: Referee, state: ExorcistState, who: Standing, passes: bool = True) -> None:
    """Decide a fighter's next check. For one already made, undo it first."""
    who.ruling = passes
    ref.announce("gm.will_pass" if passes else "gm.will_fail", who=who)


@control(when=in_the_field)
def give(
    ref: Referee,
    state: ExorcistState,
    who: Standing,
    item: Annotated[str, _defined(Kind.STANDARD, Kind.SUPPLY)],
    amount: Amount,
) -> None:
    ref.announce("gm.gave", who=who, item=said(item), amount=amount)
    state.show_ability(who, item)
    carry(state, who, item)
    who.items[item] = min(999, who.items.get(item, 0) + amount)


@control(when=in_the_field)
def add_barricade(ref: Referee, state: ExorcistState, square: Square) -> None:
    spot = on_floor(state.map, square)
    barricade(state, spot)
    ref.announce("gm.barricade", at=grid.name(spot))


@control(when=in_the_field)
def clear_square(ref: Referee, state: ExorcistState, square: Square) -> None:
    spot = on_floor(state.map, square)
    ref.announce("gm.cleared", at=grid.name(spot))
    state.things = [thing for thing in state.things if thing.at != spot]
    for peg in [peg for peg in state.pegs if peg.at == spot]:
        take_down(ref, state, peg)


@ruling(when=in_the_field, ends_action=True)
def open_downtime(
    ref: Referee,
    state: ExorcistState,
    pay: Annotated[int, Meta(ge=0, le=999)] = 10,
    slots: Annotated[int, Meta(ge=0, le=20)] = 3,
) -> None:
    downtime.begin(ref, state, pay, slots)


def after_control(ref: Referee, state: ExorcistState) -> None:
    """Find a square for whoever has come back, and a definition for any name that was set."""
    spread_out(state)
    look_up_again(state)


GM_CONTROLS = (
    *(move_group, deal_damage, restore, add_effect, end_effect, overrule, give),
    *(add_barricade, clear_square, open_downtime),
)
