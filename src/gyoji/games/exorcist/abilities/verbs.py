"""What each verb does to its recipient. `bot/worth.py` says what that is worth."""

from typing import Any

from msgspec.structs import replace

from gyoji.engine.abilities.effects import leave
from gyoji.engine.abilities.scope import Change, Scope
from gyoji.engine.abilities.standing import changed
from gyoji.engine.abilities.verbs import Amount, Modify
from gyoji.engine.state import MOST_FIGHTERS
from gyoji.games.exorcist.model import grid, verbs
from gyoji.games.exorcist.model.completion import library
from gyoji.games.exorcist.model.field import vacant
from gyoji.games.exorcist.model.modes import harm_mode
from gyoji.games.exorcist.model.names import said
from gyoji.games.exorcist.model.setup import follower_name, summon
from gyoji.games.exorcist.model.sheet import UnitSheet
from gyoji.games.exorcist.model.terms import Art, Item, Pool
from gyoji.games.exorcist.model.words import WORDS
from gyoji.games.exorcist.rules import damage, effects
from gyoji.games.exorcist.rules.aiming import Act
from gyoji.games.exorcist.rules.blows import Blow, afflict, apply_modifiers, land
from gyoji.games.exorcist.rules.moments import UNMAKE
from gyoji.games.exorcist.rules.movement import put
from gyoji.text.message import term

MOST_TIMES = 20


def bounded(at: Scope, amount: Amount, most: int = 999) -> int:
    return max(0, min(most, at.number(amount)))


@WORDS.verb(Modify)
def modify(at: Scope, verb: Modify[Any, Any, Any]) -> None:
    """Change the blow in hand. With none that it bears on, the change lasts for the turn."""
    blow = at.happening(Blow)
    if blow and (field := blow.field_for(at.recipient, verb.stat)):
        change = Change("", verb.how, at.number(verb.amount))
        setattr(blow, field, changed(getattr(blow, field), [change]))
    else:
        leave(at, replace(verb.now(), lasts=WORDS.lasts))


def blow_of(at: Scope, verb: verbs.Damage) -> Blow:
    amount, act = bounded(at, verb.amount), at.happening(Act)
    formula = f"{verb.dice}+{amount}" if verb.dice and amount else verb.dice or str(amount)
    name = act.name if act else said(at.ability.name)
    mode = harm_mode(name, formula, spiritual=verb.spiritual)
    blow = Blow(at.me, at.recipient, mode, evasion_steps=int(at.number(verb.harder)))
    return apply_modifiers(at.state, blow)


@WORDS.verb(verbs.Damage)
def deal(at: Scope, verb: verbs.Damage) -> None:
    target, aimed_at = at.recipient, at.recipient.at
    for _ in range(bounded(at, verb.times, MOST_TIMES)):
        at.recipient = target
        if target.out or target.at != aimed_at:  # nothing follows them to the respawn point
            return
        if verb.evadable:
            afflict(at.ref, at.state, blow_of(at, verb))
        else:
            land(at.ref, at.state, [blow_of(at, verb)])


def pool_of(at: Scope, verb: verbs.Heal) -> Pool:
    act = at.happening(Act)
    return verb.pool or (act and act.pool) or Pool.HP


@WORDS.verb(verbs.Heal)
def heal(at: Scope, verb: verbs.Heal) -> None:
    damage.heal(at.ref, at.recipient, pool_of(at, verb), bounded(at, verb.amount))


@WORDS.verb(verbs.Lose)
def lose(at: Scope, verb: verbs.Lose) -> None:
    if not at.recipient.out and (amount := bounded(at, verb.amount)):
        damage.lose(at.ref, at.state, at.recipient, verb.pool, amount)


@WORDS.verb(verbs.ShiftEvasion)
def shift_evasion(at: Scope, verb: verbs.ShiftEvasion) -> None:
    unit, before = at.recipient, at.recipient.evasion
    unit.evasion = max(0, min(99, before + at.number(verb.amount))) * unit.sheet.evades
    if unit.evasion != before:
        key = "evade.stripped" if unit.evasion < before else "evade.gained"
        at.ref.tell(key, who=unit, left=unit.evasion)


@WORDS.verb(verbs.Grant)
def grant(at: Scope, verb: verbs.Grant) -> None:
    if not at.recipient.out:
        status, by = library(at.state)[verb.status].name, at.user or at.me
        rounds, amount = bounded(at, verb.rounds, 99), bounded(at, verb.amount)
        effects.grant(at.ref, at.state, at.recipient, status, by, rounds, amount)


@WORDS.verb(verbs.End)
def end(at: Scope, verb: verbs.End) -> None:
    for status in verb.statuses:
        effects.end(at.ref, at.state, at.recipient, library(at.state)[status].name)


@WORDS.verb(verbs.Unravel)
def unravel(at: Scope, verb: verbs.Unravel) -> None:
    unit = at.recipient
    for status in [status for status in unit.effects if not unit.sheet.book[status].mundane]:
        effects.end(at.ref, at.state, unit, status)
    UNMAKE.handlers[Art.SHAPING](at.ref, at.state, unit)
    if unit.omens:
        at.ref.tell("omen.faded", who=unit, count=len(unit.omens))
        unit.omens = []


@WORDS.verb(verbs.Pull)
def pull(at: Scope, verb: verbs.Pull) -> None:
    unit, beside = at.recipient, grid.square(at.me.at, 1) & vacant(at.state)
    if beside and not unit.out and grid.distance(at.me.at, unit.at) > 1:
        put(at.ref, at.state, unit, grid.closest(beside, unit.at))


@WORDS.verb(verbs.Push)
def push(at: Scope, verb: verbs.Push) -> None:
    """Move someone straight away from oneself, until something is in the way."""
    unit, free = at.recipient, vacant(at.state)
    spot = unit.at
    for further in grid.away(at.me.at, unit.at, bounded(at, verb.amount, grid.SIDE)):
        if not grid.BIT[further] & free:
            break
        spot = further
    if spot != unit.at and not unit.out:
        put(at.ref, at.state, unit, spot)


@WORDS.verb(verbs.Lure)
def lure(at: Scope, verb: verbs.Lure) -> None:
    if (act := at.happening(Act)) and not at.recipient.out:
        at.recipient.lure = act.centre
        at.ref.tell("supply.lured", who=at.recipient)


@WORDS.verb(verbs.SetRelay)
def set_relay(at: Scope, verb: verbs.SetRelay) -> None:
    act, state = at.happening(Act), at.state
    if not act or act.centre is None:
        return
    if grid.BIT[act.centre] & vacant(state) and len(state.fighters) < MOST_FIGHTERS:
        name = follower_name(at.me, term(Item.RELAY))
        sheet = UnitSheet(name=name, body=2, spirit=2, move=3, evades=False)
        summon(at.ref, state, at.me, sheet, act.centre).relay = True
