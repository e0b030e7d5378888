"""Rounds and turns: who acts, what it costs, and rest, interrupt and delay."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from gyoji.engine.abilities.effects import expire
from gyoji.engine.prompts import Label
from gyoji.engine.questions import Form, Number, One, Outcome, Question
from gyoji.engine.referee import Referee
from gyoji.games.shinen.model.state import Character, ShinenState
from gyoji.games.shinen.model.terms import Deed, Duration, Stat, Trigger
from gyoji.games.shinen.rules.actions import (
    INTERRUPT_COST,
    Action,
    Actions,
    Attack,
    Play,
    must_attack,
)
from gyoji.games.shinen.rules.attacks import attack, price
from gyoji.games.shinen.rules.damage import calm
from gyoji.games.shinen.rules.dreams import take_effect
from gyoji.games.shinen.rules.hands import draw, pay, payment, show
from gyoji.games.shinen.rules.magic import Cast, as_far_as_known, chant
from gyoji.games.shinen.rules.powers import fire, modified, within
from gyoji.text.message import Msg

REST_DRAW = 2
LAST_ROUND = 999
_GOING_ON: One[bool] = One("going_on", (False, True), fallback=False)


def start_fight(ref: Referee, state: ShinenState) -> None:
    """Open the first round, if there is more than one side."""
    if state.contested():
        state.round = 0
        _start_round(ref, state)
    else:
        ref.whisper([state.gm], "fight.no_foe")
        state.over = True


def end_fight(ref: Referee, state: ShinenState) -> None:
    """End the fight and name its winner, if one side is left."""
    state.winners = [] if state.contested() else [who.side for who in state.standing()[:1]]
    state.over = True
    ref.tell("fight.won" if state.winners else "fight.ended", side=state.winners)
    put_away(ref, state)


def put_away(ref: Referee, state: ShinenState) -> None:
    """End all that lasts only as long as a fight or a scene. Hands stay as they are."""
    state.turn, state.between_actions = "", False
    expire(state, Duration.ROUND, Duration.FIGHT)
    for who in state.fighters:
        calm(ref, who)
        who.stand_down()
        who.returning = False


def ready(state: ShinenState, who: Character, ref: Referee | None = None) -> None:
    """Give them a new round's free actions and turn."""
    count = state.work_out("initiative", who, (who.sheet.action_value,), ref)
    who.acts_at = within(0, modified(ref, state, who, Stat.ACTION_VALUE, count), 30)
    if ref and who.acts_at != who.sheet.action_value:
        ref.tell("fight.initiative", who=who, count=who.acts_at)
    free = modified(ref, state, who, Stat.FREE_ACTIONS, state.options.free_actions)
    who.free = within(0, free, 99)
    who.delayed = who.acted = who.resting = who.finishing = who.done = False


def _start_round(ref: Referee, state: ShinenState) -> None:
    state.round, state.turn = min(LAST_ROUND, state.round + 1), ""
    ref.tell("fight.round", round=state.round)
    for who in state.fighters:
        ready(state, who, None if who.out else ref)
    fire(ref, state, Trigger.ROUND_START)


def precedence(who: Character) -> tuple[int, bool, int, bool]:
    """Sort key for the order of turns, in which the greatest goes first."""
    return who.acts_at, not who.delayed, who.sheet.reflex, not who.sheet.npc


def fight_on(ref: Referee, state: ShinenState) -> None:
    """Play one action, or else end the round. The berserk then draw 1 more (SE-13)."""
    waiting = [who for who in state.fighters if not (who.done or who.out)]
    if not waiting:
        for who in state.standing():
            cards = state.options.round_draw + who.berserk
            draw(ref, state, who, modified(ref, state, who, Stat.ROUND_DRAW, cards))
        fire(ref, state, Trigger.ROUND_END)
        expire(state, Duration.ROUND)
        _start_round(ref, state)
        return
    who = max(waiting, key=precedence)
    begins = state.turn != who.id
    state.turn, who.interrupting = who.id, False
    if eager := [other for other in waiting if other.interrupting]:
        _interrupt(ref, state, max(eager, key=precedence))
    elif not who.actions:
        who.done = True
    elif begins and (foe := _offer_interrupts(ref, state, who, waiting)):
        _interrupt(ref, state, foe)
    elif not who.out:
        _act(ref, state, who)


def _act(ref: Referee, state: ShinenState, who: Character) -> None:
    """Ask for an action on their own turn, and perform it.

    With the free actions spent, a countdown ends the turn unless they said that they go on.
    """

    def choices(_: Character = who) -> Question[Any]:
        return _choices(state, who, 1)

    state.between_actions = True
    if _is_spent(state, who):
        taken = ref.window([who], choices)
        answer = taken[1] if taken else (Deed.END,)
    else:
        answer = ref.ask(who, choices)
    state.between_actions = False
    action, offered, going_on = answer[0], answer[1:2], any(answer[2:])
    if action is Deed.END:
        who.done = True
    else:
        who.finishing = not (going_on or action is Deed.DELAY)
        perform(ref, state, who, 1, action, *offered)


def _is_spent(state: ShinenState, who: Character) -> bool:
    """Whether their turn is over, unless they buy another action."""
    return who.finishing and not who.free and not must_attack(state, who)


def _offer_interrupts(
    ref: Referee, state: ShinenState, who: Character, waiting: list[Character]
) -> Character | None:
    """Ask foes whether they interrupt, where either is a bot. Returns the first who does.

    A bot neither uses the control nor leaves anyone time for it.
    """
    foes = [
        foe
        for foe in waiting
        if (who.bot or foe.bot) and foe.side != who.side and foe.actions >= INTERRUPT_COST
    ]
    if not foes:
        return None

    def offer(foe: Character) -> One[bool | None]:
        def label(cuts_in: bool | None) -> Label:
            if cuts_in:
                return Label(Msg("control.interrupt"), price(foe, INTERRUPT_COST))
            return Label(Msg("engine.pass"))

        return One("cut_in", (True, None), label, values={"who": who}, order="no_cut_in")

    state.between_actions = True
    taken = ref.window(sorted(foes, key=precedence, reverse=True), offer)
    state.between_actions = False
    return taken[0] if taken else None


def _interrupt(ref: Referee, state: ShinenState, who: Character) -> None:
    """Let them act out of turn, for twice the price (SE-40)."""
    who.interrupting = False
    if who.actions < INTERRUPT_COST:
        ref.tell("interrupt.lapsed", who=who)
        return
    answer = ref.ask(who, lambda: _choices(state, who, INTERRUPT_COST))
    if answer[0] is Deed.END:
        ref.tell("interrupt.lapsed", who=who)
    else:
        state.turn = ""  # the turn begins afresh, for anyone else who would go before it
        ref.tell("interrupt.taken", who=who)
        perform(ref, state, who, INTERRUPT_COST, *answer)


def _choices(state: ShinenState, who: Character, cost: int) -> Form[tuple[Any, ...]]:
    """Ask for an action, and for the cards to pay for it with."""
    menu, own_turn = Actions(state, who, cost), cost == 1
    spent = own_turn and _is_spent(state, who)
    key = "act_again" if spent else "act" if own_turn else "interrupt"
    values: dict[str, object] = {"free": who.free, "cards": len(who.hand)}
    parts: list[Question[Any]] = [
        One(key, menu, menu.label, menu.barred, values=values, fallback=Deed.END, secret=True)
    ]
    if who.hand:
        parts.append(payment(state, who, cost))
        if own_turn and who.free < 2:
            parts.append(_GOING_ON)
    trial = partial(_try_action, who.id, cost)
    return Form(key, parts, about=cost, order="thrifty" if spent else "", trial=trial)


def _try_action(
    who: str, cost: int, ref: Referee, state: ShinenState, answer: tuple[Any, ...]
) -> Outcome | None:
    """Play an attack or a spell out for its odds, as far as a closed sheet lets them be known."""
    me, action = state.fighter(who), answer[0]
    if state.options.by_hand:
        return None
    play = partial(perform, ref, state, me, cost, *answer[:2])
    if isinstance(action, Cast):
        return as_far_as_known(state, me, action, play)
    if not isinstance(action, Attack) or state.is_closed(state.fighter(action.target), me.seat):
        return None
    return play()


def perform(
    ref: Referee,
    state: ShinenState,
    who: Character,
    cost: int,
    action: Action,
    offered: Sequence[int] = (),
) -> Outcome | None:
    """Pay for an action and carry it out."""
    if isinstance(action, Deed):
        _do(ref, state, who, cost, action, offered)
        return None
    who.acted = True
    if isinstance(action, Play):
        show(ref, state, who, action.card)
        pay(ref, state, who, cost - 1, offered)  # the card is one action itself
        take_effect(ref, state, who, action.card)
        return None
    if isinstance(action, Cast):
        pay(ref, state, who, cost, offered)
        return chant(ref, state, who, action)
    if action.card:
        show(ref, state, who, action.card)
    pay(ref, state, who, cost, offered)
    return attack(
        ref, state, who, state.fighter(action.target), action.mental, action.card, action.place
    )


def _do(
    ref: Referee, state: ShinenState, who: Character, cost: int, deed: Deed, offered: Sequence[int]
) -> None:
    """Carry out a deed. Rest (SE-38) ends the turn (SE-39), and delay puts it off (SE-41)."""
    if deed is Deed.REST:
        who.free -= 1
        who.resting = who.done = True
        ref.tell("did.rest", who=who)
        draw(ref, state, who, REST_DRAW)
        return
    pay(ref, state, who, cost, offered)
    if deed is Deed.DELAY:
        who.acts_at = ref.ask(who, lambda: Number("delay", 0, who.acts_at))
        who.delayed = True
    else:
        who.acted |= not who.berserk  # the berserk still owe an attack
        who.prone = who.prone and deed is not Deed.STAND
        who.disarmed = who.disarmed and deed is not Deed.PICK_UP
    ref.tell(f"did.{deed.name.lower()}", who=who, count=who.acts_at)
