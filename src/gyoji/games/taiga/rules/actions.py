"""Everything in a turn but attacking and changing rows: skills, arts and items."""

from collections.abc import Iterator

from msgspec import Struct

from gyoji.engine.abilities.using import obstacle
from gyoji.engine.prompts import Label
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.bounds import as_score
from gyoji.games.taiga.model.kits import mode_of
from gyoji.games.taiga.model.modes import Mode
from gyoji.games.taiga.model.shelf import hint_for, item_modes
from gyoji.games.taiga.model.state import TaigaState, Turn, Warrior
from gyoji.games.taiga.model.terms import IN_A_TURN, ItemKind, Timing
from gyoji.games.taiga.rules.field import reveal
from gyoji.games.taiga.rules.items import equip
from gyoji.games.taiga.rules.using import aimed_at, offered, prepare, scope_of, use
from gyoji.text.message import Msg


class Do(Struct, frozen=True, tag="Do"):
    """A choice to use a skill or a basic action."""

    what: str
    target: str


class Perform(Struct, frozen=True, tag="Perform"):
    """A choice to use one of a sheet's own arts."""

    art: str
    target: str


class Handle(Struct, frozen=True, tag="Handle"):
    """A choice to use or equip an item."""

    item: int  # its place in the bag
    target: str


type Deed = Do | Perform | Handle


def mode_in(state: TaigaState, who: Warrior, order: Deed) -> Mode | None:
    """Find what an order uses. Equipping an item uses nothing."""
    if isinstance(order, Handle):
        item = who.bag[order.item]
        return item_modes(item)[0] if item.kind is ItemKind.GOODS else None
    id_ = order.what if isinstance(order, Do) else f"art {order.art}"
    return mode_of(state, who, id_, *IN_A_TURN, Timing.OPENING)


def cost_of(state: TaigaState, who: Warrior, order: Deed) -> Timing:
    mode = mode_in(state, who, order)
    return mode.on if mode and mode.on else Timing.MOVE


def order_for(mode: Mode, target: Warrior) -> Do | Perform:
    return Perform(mode.key, target.id) if mode.own else Do(mode.key, target.id)


def skill_orders(state: TaigaState, who: Warrior, *timings: Timing) -> list[Do | Perform]:
    skills = [at for timing in timings for at in offered(state, who, timing)]
    return [order_for(at.ability, target) for at in skills for target in aimed_at(at)]


def item_orders(state: TaigaState, who: Warrior) -> Iterator[Handle]:
    for place, item in enumerate(who.bag if who.alert else ()):
        if who.bag.index(item) != place:
            continue
        if item.kind is not ItemKind.GOODS:
            yield Handle(place, who.id)
        elif not obstacle(at := scope_of(state, who, item_modes(item)[0])):
            yield from (Handle(place, target.id) for target in aimed_at(at))


def action_label(state: TaigaState, who: Warrior, order: Deed) -> Label:
    mode, target = mode_in(state, who, order), state.fighter(order.target)
    key = "choice.equip" if not mode else "choice.aimed" if mode.aim else "choice.plain"
    group = Msg(f"group.{cost_of(state, who, order).name.lower()}")
    if isinstance(order, Handle):
        item = who.bag[order.item]
        return Label(Msg(key, what=item, target=target), item.describe(), group)
    return Label(
        Msg(key, what=mode, target=target), hint_for(mode, aimed=True) if mode else "", group
    )


def done_by(who: Warrior, label: Label) -> Label:
    """Put the warrior's name on a label, for a list that has several warriors' actions."""
    return Label(Msg("choice.by", who=who, what=label.text), label.hint)


def carry_out(
    ref: Referee, state: TaigaState, who: Warrior, order: Deed, turn: Turn | None = None
) -> bool:
    """Use a skill, an art or an item. In a turn it costs an action or a move (HR-06, HR-07).

    False if it failed, or its user backed out.
    """
    mode, target = mode_in(state, who, order), state.fighter(order.target)
    item = who.bag[order.item] if isinstance(order, Handle) else None
    cost = cost_of(state, who, order)
    using = prepare(ref, state, who, mode, target) if mode else None
    if mode and not using:
        return False
    if turn:
        who.actions = as_score(who.actions - (cost is Timing.ACTION))
        who.pay_moves(cost is Timing.MOVE)
        turn.begun |= cost is not Timing.INSTANT
    if item and not mode:
        reveal(ref, state, who)
        equip(ref, who, item)
    elif item in who.bag:
        who.bag.remove(item)
    return not mode or use(ref, scope_of(state, who, mode, using, [target]), target)
