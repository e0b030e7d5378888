"""An attack, from its roll and the defence against it to the ＋１０命中."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec import Struct

from gyoji.dice.rolls import rejoin
from gyoji.engine.prompts import Label
from gyoji.engine.questions import Form, One, Outcome
from gyoji.engine.referee import Referee
from gyoji.games.shinen.model.cards import DREAM_DEMON, INITIATION, PURPLE_LYRE, WAR_MAIDEN
from gyoji.games.shinen.model.known import is_hidden, reveal
from gyoji.games.shinen.model.sheet import Rating
from gyoji.games.shinen.model.state import Character, ShinenState
from gyoji.games.shinen.model.terms import Ability, Defence, Edge, Gear
from gyoji.games.shinen.rules.blows import Blow, bracing, land
from gyoji.games.shinen.rules.checks import Check, make
from gyoji.games.shinen.rules.hands import pay, steal, with_payment
from gyoji.text.message import Msg, Text, term

EDGE_MARGIN = 10
MAIDEN_PIERCES = 2
STOLEN_CARDS = 2
INITIATION_HARDNESS = 20


PARRY, DODGE, NO_DEFENCE = Defence


class Threat(Struct):
    """An attack that has been rolled."""

    blow: Blow
    total: int


def effect_value(state: ShinenState, who: Character) -> int:
    """The 効果値 of their attack, which falls if their weapon is lost."""
    weapon = who.sheet.weapon
    return weapon.effect if who.armed or not weapon.hardness else state.options.unarmed_effect


def attack(
    ref: Referee,
    state: ShinenState,
    who: Character,
    target: Character,
    mental: bool = False,
    card: int = 0,
) -> Outcome:
    """Make an attack, wholly normal or wholly mental (SE-29), with a damage card if given.

    白銀の戦姫 pierces (SE-16) and gives a free action (SE-17). 多彩なる夢魔 steals (SE-09)
    whatever the defence does (SE-10).
    """
    blow = Blow(who, target, effect_value(state, who), mental, card=card)
    reveal(state, who, Gear.WEAPON)
    ref.tell("attack.declared", who=who, target=target, blow=blow)
    if card == WAR_MAIDEN:
        blow.pierces = MAIDEN_PIERCES
        who.free = min(99, who.free + 1)
        ref.tell("attack.maiden", who=who)
    least, penalty = state.options.undefended + 1, prone_penalty(state, who)
    check = Check(who, Ability.ATTACK, who.sheet.attack, least, penalty, opposed=True, stake=blow)
    make(ref, state, check)
    if not check.succeeded or target.out:
        ref.tell("attack.missed", who=who)
        outcome = Outcome(False)
    elif check.ruling:
        outcome = Outcome(True, land(ref, state, blow))
    else:
        threat = Threat(blow, check.total)
        outcome = meet(ref, state, threat, *ref.ask(target, lambda: _defences(state, threat)))
    if card == DREAM_DEMON:
        steal(ref, who, blow.target, STOLEN_CARDS)
    return outcome


def meet(
    ref: Referee,
    state: ShinenState,
    threat: Threat,
    defence: Defence,
    offered: list[int] | None = None,
) -> Outcome:
    """Play the rest of an attack, once its target has chosen a defence (SE-32)."""
    blow, total = threat.blow, threat.total
    who = blow.target
    wide = total - state.options.undefended >= EDGE_MARGIN
    if defence is not NO_DEFENCE:
        pay(ref, who, 1, offered or ())
        skill = Ability.PARRY if defence is PARRY else Ability.DODGE
        rating = rating_for(who, defence)
        if defence is PARRY:
            reveal(state, who, Gear.SHIELD if who.shield_hardness else Gear.WEAPON)
        check = Check(
            who, skill, rating, total, prone_penalty(state, who), pass_or_fail=True, stake=blow
        )
        if not blow.card and any(who.layers) and "plain" not in who.orders:
            check.sequel = partial(bracing, blow)
        make(ref, state, check)
        if check.succeeded:
            ref.tell("attack.parried" if defence is PARRY else "attack.dodged", who=who)
            if defence is PARRY:
                _strain(ref, who, blow.card)
            return Outcome(False)
        # A fumble counts as 0.
        wide = total >= EDGE_MARGIN if check.fumbled else not check.reaches(total - EDGE_MARGIN + 1)
        if not wide:  # or else they choose again, knowing the attacker's option
            blow.braced = check.sequel_answer
    ref.tell("attack.wide_hit" if wide else "attack.hit", target=who)
    reveal(state, who, Gear.ARMOUR)
    if wide and blow.by:
        _take_edge(ref, state, blow.by, blow)
    rejoin(ref, state, blow)  # the totals play no part in the damage
    return Outcome(True, land(ref, state, blow))


def rating_for(who: Character, defence: Defence) -> Rating:
    return who.sheet.parry if defence is PARRY else who.sheet.dodge


def prone_penalty(state: ShinenState, who: Character) -> int:
    return -state.options.prone_penalty if who.prone else 0


def can_defend(state: ShinenState, who: Character) -> bool:
    return bool(who.actions) and (state.options.berserk_defends or not who.berserk)


def best_defence(who: Character) -> Defence:
    """The defence with the higher 判定値, of those that they can make."""
    return PARRY if who.can_parry and who.sheet.parry.value > who.sheet.dodge.value else DODGE


def _defences(state: ShinenState, threat: Threat) -> Form[tuple[Any, ...]]:
    """Ask the target how they meet the attack, and with which card they pay."""
    blow = threat.blow
    who = blow.target
    if who.out or not can_defend(state, who):
        return Form("defend", (One("defend", (NO_DEFENCE,)),))

    def label(defence: Defence) -> Label:
        if defence is NO_DEFENCE:
            return Label(term(defence), Msg("hint.undefended", total=state.options.undefended))
        value = rating_for(who, defence).value + prone_penalty(state, who) + who.modifier
        return Label(term(defence), Msg("hint.defence", value=f"{value:+}", cost=price(who, 1)))

    question = One(
        "defend",
        (PARRY, DODGE, NO_DEFENCE) if who.can_parry else (DODGE, NO_DEFENCE),
        label,
        tuple if who.can_parry else _no_parry,
        values={"who": blow.by, "total": threat.total, "blow": blow},
        about=threat,
        fallback=best_defence(who),
        order="defend",
        trial=partial(_try_defence, threat),
    )
    return with_payment(question, who, 1)


def _no_parry() -> list[tuple[Defence, Text]]:
    return [(PARRY, Msg("barred.no_weapon"))]


def price(who: Character, actions: int) -> Msg:
    """Say what so many actions would cost them in free actions and cards."""
    free = min(who.free, actions)
    key = "cost.free" if free == actions else "cost.both" if free else "cost.cards"
    return Msg(key, free=free, cards=actions - free)


def _try_defence(
    threat: Threat, ref: Referee, state: ShinenState, answer: tuple[Any, ...]
) -> Outcome:
    """Play a defence out for its odds. Success is the defender's, and so is the damage."""
    real = threat.blow
    by, target = real.by and state.fighter(real.by.id), state.fighter(real.target.id)
    blow = Blow(by, target, real.effect, real.mental, real.pierces, real.card)
    hit, damage = meet(ref, state, Threat(blow, threat.total), *answer)
    return Outcome(not hit, damage)


def _strain(ref: Referee, who: Character, card: int) -> None:
    """Wear down (SE-21) or break (SE-25) the shield, or else the weapon, that parried a card."""
    if card not in (INITIATION, PURPLE_LYRE):
        return
    before = who.shield_hardness or who.weapon_hardness
    after = max(0, before - INITIATION_HARDNESS) if card == INITIATION else 0
    if who.shield_hardness:
        who.shield_hardness, what = after, Msg("gear.shield")
    else:
        who.weapon_hardness, what = after, Msg("gear.weapon")
    ref.tell("gear.worn" if after else "gear.broken", who=who, what=what, left=after)


def _idle_edges(state: ShinenState, target: Character, seat: str) -> Iterator[tuple[Edge, str]]:
    """The options of a ＋１０命中 that the seat knows would do nothing, and why."""
    if not any(target.layers):
        yield Edge.PIERCE, "barred.no_armour"
    if not target.hand:
        yield Edge.DISCARD, "barred.no_hand"
    if target.prone:
        yield Edge.KNOCK_DOWN, "barred.already_prone"
    if target.disarmed or not (target.armed or is_hidden(state, target, Gear.WEAPON, seat)):
        yield Edge.DISARM, "barred.nothing_held"


def _take_edge(ref: Referee, state: ShinenState, who: Character, blow: Blow) -> None:
    """Have the attacker take one option: more effect (SE-33), a pierce (SE-34) or another."""

    def edges() -> One[Edge]:
        idle = [edge for edge, _ in _idle_edges(state, blow.target, who.seat)]
        return One(
            "edge",
            [edge for edge in Edge if edge not in idle],
            lambda edge: Label(term(edge), Msg(f"hint.edge.{edge.name.lower()}")),
            lambda: [(edge, Msg(why)) for edge, why in _idle_edges(state, blow.target, who.seat)],
            about=blow,
        )

    blow.edge = ref.ask(who, edges)
    ref.tell("attack.edge", who=who, edge=blow.edge)
    blow.effect += blow.edge is Edge.EFFECT
    blow.pierces += blow.edge is Edge.PIERCE
