"""An attack, from its roll and the defence against it to the ＋１０命中."""

from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gyoji.dice.rolls import rejoin
from gyoji.engine.abilities.effects import wait_for_gm
from gyoji.engine.prompts import Label
from gyoji.engine.questions import Form, One, Outcome
from gyoji.engine.referee import Referee
from gyoji.games.shinen.model.definitions import Weapon
from gyoji.games.shinen.model.known import is_hidden, reveal
from gyoji.games.shinen.model.sheet import Rating
from gyoji.games.shinen.model.state import Character, ShinenState
from gyoji.games.shinen.model.terms import Ability, Defence, Edge, Gear, Stat, Trigger
from gyoji.games.shinen.rules.blows import Blow, bracing, happening, land
from gyoji.games.shinen.rules.checks import Check, make, rating_of, skill_named
from gyoji.games.shinen.rules.hands import pay, payment
from gyoji.games.shinen.rules.powers import MOST_POINTS, Happening, apply, fire, modified, within
from gyoji.text.message import Msg, Text, term
from gyoji.text.typed import narrow

EDGE_MARGIN = 10


PARRY, DODGE, NO_DEFENCE = Defence


class Threat(Struct):
    """An attack that has been rolled."""

    blow: Blow
    total: int


def weapon_of(state: ShinenState, who: Character, place: int = 0) -> Weapon:
    """Their weapon at that place on the sheet, or bare hands if it is the first and is lost."""
    weapon = who.sheet.all_weapons[place]
    is_lost = not place and not who.armed and weapon.hardness
    return Weapon("", state.options.unarmed_effect, 0) if is_lost else weapon


def effect_value(state: ShinenState, who: Character) -> int:
    """The 効果値 of their attack, which falls if their weapon is lost."""
    return weapon_of(state, who).effect


def aim_blow(ref: Referee | None, state: ShinenState, blow: Blow, weapon: Weapon) -> Happening:
    """Give a blow its weapon's numbers, as modified."""
    who, blow.weapon = blow.by, weapon
    assert who
    attacking = happening(state, blow)
    effect = modified(ref, state, who, Stat.EFFECT, weapon.effect, attacking)
    pierces = modified(ref, state, who, Stat.PIERCES, weapon.pierces, attacking)
    blow.effect, blow.pierces = within(0, effect, MOST_POINTS), within(0, pierces, MOST_POINTS)
    blow.extra = modified(ref, state, who, Stat.EXTRA_DAMAGE, 0, attacking)
    return attacking


def attack(
    ref: Referee,
    state: ShinenState,
    who: Character,
    target: Character,
    mental: bool = False,
    card: int = 0,
    place: int = 0,
) -> Outcome:
    """Make an attack, wholly normal or wholly mental (SE-29), with a damage card if given."""
    blow, weapon = Blow(who, target, 0, mental, card=card), weapon_of(state, who, place)
    blow.is_wanted = True
    reveal(state, who, weapon if place else Gear.WEAPON)
    attacking = aim_blow(ref, state, blow, weapon)
    ref.tell("attack.declared", who=who, target=target, blow=blow)
    if state.options.by_hand:
        wait_for_gm(ref, state, who, blow.label())
        return Outcome(False)
    if card:
        apply(ref, state, who, state.deck.cards[card], Trigger.USED, attacking)
    skill, least = skill_named(weapon.skill), state.options.undefended + 1
    check = Check(who, skill, rating_of(state, who, skill), least, prone_penalty(state, who))
    check.opposed, check.stake, check.formula, check.part_of = True, blow, "attack_bonus", attacking
    make(ref, state, check)
    if not check.succeeded or target.out:
        ref.tell("attack.missed", who=who)
        outcome = Outcome(False)
    elif check.ruling:
        outcome = Outcome(True, land(ref, state, blow))
    else:
        threat = Threat(blow, check.total)
        outcome = meet(ref, state, threat, *ref.ask(target, lambda: _defences(state, threat)))
    attacking.other, attacking.damage = blow.target, outcome.damage
    fire(ref, state, Trigger.AFTER_ATTACK, attacking)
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
        pay(ref, state, who, 1, offered or ())
        skill = Ability.PARRY if defence is PARRY else Ability.DODGE
        rating = rating_for(who, defence)
        if defence is PARRY:
            reveal(state, who, Gear.SHIELD if who.shield_hardness else Gear.WEAPON)
        check = Check(
            who, skill, rating, total, prone_penalty(state, who), pass_or_fail=True, stake=blow
        )
        check.formula, check.part_of = "defence_bonus", happening(state, blow)
        is_plain = not (check.part_of.sources or blow.pierces)
        if is_plain and any(who.layers) and "plain" not in who.orders:
            check.sequel = partial(bracing, state, blow)
        make(ref, state, check)
        if check.succeeded:
            ref.tell("attack.parried" if defence is PARRY else "attack.dodged", who=who)
            if defence is PARRY:
                fire(ref, state, Trigger.PARRIED, check.part_of)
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


def bonus_of(state: ShinenState, who: Character, rating: Rating, formula: str) -> int:
    """What they add to the dice of an attack or a defence, before any effect."""
    bonus = state.work_out(formula, who, (rating.value, rating.level)) + who.modifier
    return bonus + prone_penalty(state, who) if who.prone else bonus


def can_defend(state: ShinenState, who: Character) -> bool:
    return bool(who.actions) and (state.options.berserk_defends or not who.berserk)


def best_defence(who: Character) -> Defence:
    """The defence with the higher 判定値, of those that they can make."""
    return PARRY if who.sheet.parry.value > who.sheet.dodge.value and who.can_parry else DODGE


def _defences(state: ShinenState, threat: Threat) -> Form[tuple[Any, ...]]:
    """Ask the target how they meet the attack, and with which card they pay."""
    blow = threat.blow
    who = blow.target
    if who.out or not can_defend(state, who):
        return Form("defend", (One("defend", (NO_DEFENCE,)),))

    def label(defence: Defence) -> Label:
        if defence is NO_DEFENCE:
            return Label(term(defence), Msg("hint.undefended", total=state.options.undefended))
        value = bonus_of(state, who, rating_for(who, defence), "defence_bonus")
        dice = f"{narrow(state.formulas.dice).upper()}{value:+}"
        return Label(term(defence), Msg("hint.defence", dice=dice, cost=price(who, 1)))

    can_parry = who.can_parry
    question = One(
        "defend",
        (PARRY, DODGE, NO_DEFENCE) if can_parry else (DODGE, NO_DEFENCE),
        label,
        tuple if can_parry else _no_parry,
        values={"who": blow.by, "total": threat.total, "blow": blow},
        fallback=best_defence(who),
    )
    parts = (question, payment(state, who, 1)) if who.hand else (question,)
    return Form("defend", parts, about=threat, order="defend", trial=partial(_try_defence, threat))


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
    blow = replace(real, by=by, target=target, is_wanted=False)
    hit, damage = meet(ref, state, Threat(blow, threat.total), *answer)
    return Outcome(not hit, damage)


def _edges(state: ShinenState, blow: Blow, seat: str) -> One[Edge]:
    """Offer the options of a ＋１０命中, but for those that the seat knows would do nothing."""
    target = blow.target
    may_be_armed = target.armed or is_hidden(state, target, Gear.WEAPON, seat)
    edges = (
        (Edge.EFFECT, True, ""),
        (Edge.PIERCE, any(target.layers), "barred.no_armour"),
        (Edge.DISCARD, target.hand, "barred.no_hand"),
        (Edge.KNOCK_DOWN, not target.prone, "barred.already_prone"),
        (Edge.DISARM, may_be_armed and not target.disarmed, "barred.nothing_held"),
    )
    return One(
        "edge",
        [edge for edge, works, _ in edges if works],
        lambda edge: Label(term(edge), Msg(f"hint.edge.{edge.name.lower()}")),
        lambda: [(edge, Msg(why)) for edge, works, why in edges if not works],
        about=blow,
    )


def _take_edge(ref: Referee, state: ShinenState, who: Character, blow: Blow) -> None:
    """Have the attacker take one option: more effect (SE-33), a pierce (SE-34) or another."""
    blow.edge = ref.ask(who, lambda: _edges(state, blow, who.seat))
    ref.tell("attack.edge", who=who, edge=blow.edge)
    blow.effect += blow.edge is Edge.EFFECT
    blow.pierces += blow.edge is Edge.PIERCE
