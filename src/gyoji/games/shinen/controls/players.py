"""What a player can do unasked. Each is typed as its title and then its fields, in order.

The character comes last, so that someone who plays only one never has to name them.
"""

from typing import Annotated, Any

from msgspec import UNSET, Meta

from gyoji.engine.controls import Among, control
from gyoji.engine.picks import Pick, running
from gyoji.engine.prompts import Label
from gyoji.engine.referee import EndAction, Referee
from gyoji.errors import Refused
from gyoji.games.shinen.model.definitions import Target
from gyoji.games.shinen.model.state import (
    Call,
    CardCall,
    Character,
    CheckCall,
    DreamCall,
    ShinenState,
    SpellCall,
)
from gyoji.games.shinen.model.terms import Ability, Aim
from gyoji.games.shinen.rules.actions import INTERRUPT_COST
from gyoji.games.shinen.rules.checks import spend_years
from gyoji.games.shinen.rules.hands import draw, show
from gyoji.games.shinen.rules.magic import spell_hint, why_not
from gyoji.text.message import Msg

MOST_CALLS_EACH = 3
FIRST: Any = UNSET  # as a field's default: the first of its choices


def in_fight(state: ShinenState) -> bool:
    return state.fighting


def at_peace(state: ShinenState) -> bool:
    return not (state.fighting or state.over)


type Held = Pick[Character, int]  # a spell, a bond or a fate by its place, or a card


def held(who: Character, at: int, text: Any, hint: Any = "", card: Any = None) -> Held:
    """Make one choice of a character and something of theirs."""
    return Pick(f"{who.id}.{at}", who, at, Label(text, hint, who.name, card=card))


def _own(state: ShinenState, seat: str) -> list[Character]:
    return [who for who in state.standing() if who.seat == seat]


def skills_among(characters: list[Character]) -> list[Ability | str]:
    """Every ability, and every skill that one of these characters has learnt."""
    learnt = dict.fromkeys(skill.name for who in characters for skill in who.sheet.skills)
    return [*Ability, *learnt]


def spells_among(characters: list[Character]) -> list[Held]:
    return [
        held(who, at, spell.label(), spell_hint(who.sheet, spell))
        for who in characters
        for at, spell in enumerate(who.sheet.all_spells)
    ]


def _own_spells(state: ShinenState, seat: str) -> list[Held]:
    """The seat's spells, without those that deal damage while nobody else is on stage."""
    alone = len(state.standing()) == 1
    spells = spells_among(_own(state, seat))
    return [
        each
        for each in spells
        if not (alone and each.who.sheet.all_spells[each.item].aimed_at is Aim.FOE)
    ]


def _cards(state: ShinenState, seat: str) -> list[Held]:
    faces = ((w, c, state.deck.faces[c]) for w in _own(state, seat) for c in dict.fromkeys(w.hand))
    return [held(who, card, look.title, look.note, look) for who, card, look in faces]


def _extra_cards(state: ShinenState, seat: str) -> list[Held]:
    return [each for each in _cards(state, seat) if each.item in state.deck.actions]


ON_STAGE = Among(lambda state, _: state.standing())
type OnStage = Annotated[Character, ON_STAGE]
type Present = Annotated[Character, Among(lambda state, _: state.present())]
type Amount = Annotated[int, Meta(ge=0, le=999)]
type Points = Annotated[int, Meta(ge=0, le=100)]
type Own = Annotated[Character, Among(_own)]
type Modifier = Annotated[int, Meta(ge=-30, le=30)]
type Victim = Annotated[
    Character | None,
    Among(
        lambda state, _: [None, *state.within_reach()],
        lambda w: w.name if w else Msg("choice.nobody"),
    ),
]


def go_first(state: ShinenState) -> None:
    """End the step if no action has begun, so that what was just done takes effect first."""
    if state.between_actions:
        raise EndAction


def queue(state: ShinenState, call: Call) -> None:
    """Have something done once the action in hand has ended."""
    if sum(waiting.who == call.who for waiting in state.calls) >= MOST_CALLS_EACH:
        raise Refused("refused.busy", who=state.fighter(call.who), most=MOST_CALLS_EACH)
    state.calls.append(call)


def queue_check(
    state: ShinenState, who: Character, skill: Ability | str, target: int, bonus: int
) -> None:
    if skill is Ability.DREAM:
        queue(state, DreamCall(who.id, target, bonus))
    else:
        queue(state, CheckCall(who.id, str(skill), target, bonus))


def queue_spell(
    state: ShinenState, spell: Held, victim: Character | None, backlash: int | None
) -> None:
    queue(state, SpellCall(spell.who.id, spell.item, victim.id if victim else "", backlash))


def _declare(
    ref: Referee,
    state: ShinenState,
    who: Character,
    skill: Ability | str,
    target: int,
    modifier: int,
) -> None:
    if skill is Ability.DREAM and not who.hand:
        raise Refused("dream.no_card", who=who)
    queue_check(state, who, skill, target, modifier)
    ref.tell("check.declared", who=who, skill=skill, target=target)
    go_first(state)


@control(players=True, when=running)
def check(
    ref: Referee,
    state: ShinenState,
    skill: Annotated[Any, Among(lambda state, seat: skills_among(_own(state, seat)))],
    target: Target = 10,
    modifier: Modifier = 0,
    who: Own = FIRST,
) -> None:
    """Declare a check."""
    _declare(ref, state, who, skill, target, modifier)


@control(players=True, when=at_peace)
def dream(ref: Referee, state: ShinenState, who: Own) -> None:
    """Walk a dream at the usual target."""
    _declare(ref, state, who, Ability.DREAM, state.options.dream_target, 0)


@control(players=True, when=at_peace, final=True)
def cast(
    ref: Referee,
    state: ShinenState,
    spell: Annotated[Held, Among(_own_spells)],
    victim: Victim = None,
) -> None:
    """Cast a spell by the short procedure."""
    chosen = spell.who.sheet.all_spells[spell.item]
    if why := why_not(state, spell.who, chosen):
        raise Refused("magic.barred", why=why)
    if chosen.aimed_at is not Aim.NOBODY and not victim:
        raise Refused("refused.no_victim", spell=spell.look.text)
    queue_spell(state, spell, victim, None)


@control(players=True, when=at_peace, final=True)
def play_card(ref: Referee, state: ShinenState, card: Annotated[Held, Among(_extra_cards)]) -> None:
    """Play an extra-action card outside a fight."""
    show(ref, state, card.who, card.item)
    queue(state, CardCall(card.who.id, card.item))


@control(players=True, when=lambda state: state.options.by_hand and not state.over)
def lay_card(ref: Referee, state: ShinenState, card: Annotated[Held, Among(_cards)]) -> None:
    """Play any card face up, for the table to resolve."""
    card.who.hand.remove(card.item)
    ref.tell("played", who=card.who, card=state.deck.numbered([card.item]))


@control(players=True, when=in_fight)
def interrupt(ref: Referee, state: ShinenState, who: Own) -> None:
    """Declare an interrupt (SE-40). Someone whose turn is over declares it for the next round."""
    if state.turn == who.id and not who.done:
        raise Refused("refused.own_turn", who=who)
    if not who.done and who.actions < INTERRUPT_COST:
        raise Refused("refused.interrupt", who=who, actions=who.actions, cost=INTERRUPT_COST)
    who.interrupting = True
    ref.tell("interrupt.next_round" if who.done else "interrupt.declared", who=who)
    if not who.done:
        go_first(state)


@control(players=True, when=running, final=True)
def buy_card(
    ref: Referee,
    state: ShinenState,
    who: Annotated[Character, Among(lambda s, seat: [w for w in _own(s, seat) if w.years_left])],
) -> None:
    """Pay lifespan for a card."""
    years = state.options.card_years
    if who.years_left < years:
        raise Refused("refused.years", who=who, years=years, left=who.years_left)
    if len(who.hand) >= who.sheet.hand_size:
        raise Refused("refused.full_hand", who=who, most=who.sheet.hand_size)
    spend_years(ref, who, years, Msg("control.buy_card"))
    draw(ref, state, who, 1)


PLAYER_CONTROLS = [check, dream, cast, play_card, lay_card, interrupt, buy_card]
