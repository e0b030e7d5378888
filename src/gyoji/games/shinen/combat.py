"""Rounds and turns: who acts, what it costs, and rest, interrupt and delay."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from gyoji.engine.questions import Form, Number, One, Outcome
from gyoji.engine.referee import Referee
from gyoji.games.shinen.actions import INTERRUPT_COST, Action, Attack, Deed, Menu, Play
from gyoji.games.shinen.attacks import attack
from gyoji.games.shinen.dreams import take_effect
from gyoji.games.shinen.hands import draw, pay, show, with_payment
from gyoji.games.shinen.magic import Cast, chant
from gyoji.games.shinen.state import Character, Saga
from gyoji.games.shinen.wounds import calm

REST_DRAW = 2
LAST_ROUND = 999
_END = Deed.END


def start_fight(ref: Referee, saga: Saga) -> None:
    saga.fighting, saga.round, saga.winners = True, 0, []
    ref.tell("fight.began")
    _start_round(ref, saga)


def end_fight(ref: Referee, saga: Saga) -> None:
    """Hands stay as they are."""
    left = saga.on_stage()
    saga.winners = [] if saga.contested() else [who.side for who in left[:1]]
    saga.fighting, saga.turn = False, ""
    ref.tell("fight.won" if saga.winners else "fight.ended", side=saga.winners)
    for who in saga.fighters:
        withdraw(ref, who)


def withdraw(ref: Referee, who: Character) -> None:
    """End all that lasts only as long as they fight."""
    calm(ref, who)
    who.prone = who.disarmed = who.interrupting = who.resting = False
    who.free = who.progress = 0


def ready(saga: Saga, who: Character) -> None:
    who.free, who.acts_at = saga.options.free_actions, who.sheet.action_value
    who.delayed = who.acted = who.chanted = who.resting = who.done = False


def _start_round(ref: Referee, saga: Saga) -> None:
    saga.round = min(LAST_ROUND, saga.round + 1)
    ref.tell("fight.round", round=saga.round)
    for who in saga.fighters:
        ready(saga, who)


def precedence(who: Character) -> tuple[int, bool, int, bool]:
    return who.acts_at, not who.delayed, who.sheet.reflex, not who.sheet.npc


def fight_on(ref: Referee, saga: Saga) -> None:
    """One action, or else the end of the round."""
    waiting = [who for who in saga.fighters if not (who.done or who.out) and who.present]
    if not waiting:
        for who in saga.on_stage():
            draw(ref, saga, who, saga.options.round_draw + who.berserk)
        _start_round(ref, saga)
        return
    who = max(waiting, key=precedence)
    saga.turn, who.interrupting = who.id, False
    if eager := [other for other in waiting if other.interrupting]:
        _interrupt(ref, saga, max(eager, key=precedence))
    elif who.free or who.hand:
        saga.between_actions = True
        answer = ref.ask(who, lambda: _choices(saga, who, 1))
        saga.between_actions = False
        if answer[0] is _END:
            who.done = True
        else:
            perform(ref, saga, who, 1, *answer)
    else:
        who.done = True


def _interrupt(ref: Referee, saga: Saga, who: Character) -> None:
    who.interrupting = False
    if who.actions < INTERRUPT_COST:
        ref.tell("interrupt.lapsed", who=who)
        return
    answer = ref.ask(who, lambda: _choices(saga, who, INTERRUPT_COST))
    if answer[0] is _END:
        ref.tell("interrupt.lapsed", who=who)
    else:
        ref.tell("interrupt.taken", who=who)
        perform(ref, saga, who, INTERRUPT_COST, *answer)


def _choices(saga: Saga, who: Character, cost: int) -> Form[tuple[Any, ...]]:
    menu = Menu(saga, who, cost)
    spent = cost == 1 and who.acted and not who.free
    question: One[Action] = One(
        "act" if cost == 1 else "interrupt",
        menu,
        menu.label,
        menu.barred,
        values={"free": who.free, "cards": len(who.hand)},
        about=cost,
        fallback=_END,
        secret=True,
        order="thrifty" if spent else "",
        trial=partial(_try_action, who.id, cost),
    )
    return with_payment(question, who, cost)


def _try_action(
    who: str, cost: int, ref: Referee, saga: Saga, answer: tuple[Any, ...]
) -> Outcome | None:
    if not isinstance(answer[0], Attack | Cast):
        return None
    return perform(ref, saga, saga.fighter(who), cost, *answer)


def perform(
    ref: Referee, saga: Saga, who: Character, cost: int, action: Action, offered: Sequence[int] = ()
) -> Outcome | None:
    if isinstance(action, Deed):
        _do(ref, saga, who, cost, action, offered)
        return None
    who.acted = True
    if isinstance(action, Play):
        show(ref, who, action.card)
        pay(ref, who, cost - 1, offered)  # the card is one action itself
        take_effect(ref, saga, who, action.card)
        return None
    if isinstance(action, Cast):
        pay(ref, who, cost, offered)
        return chant(ref, saga, who, action)
    if action.card:
        show(ref, who, action.card)
    pay(ref, who, cost, offered)
    return attack(ref, saga, who, saga.fighter(action.target), action.mental, action.card)


def _do(
    ref: Referee, saga: Saga, who: Character, cost: int, deed: Deed, offered: Sequence[int]
) -> None:
    if deed is Deed.REST:
        who.free -= 1
        who.resting = who.done = True
        ref.tell("did.rest", who=who)
        draw(ref, saga, who, REST_DRAW)
        return
    pay(ref, who, cost, offered)
    if deed is Deed.DELAY:
        who.acts_at = ref.ask(who, lambda: Number("delay", 0, who.acts_at))
        who.delayed = True
    else:
        who.acted = True
        who.prone = who.prone and deed is not Deed.STAND
        who.disarmed = who.disarmed and deed is not Deed.PICK_UP
    ref.tell(f"did.{deed.name.lower()}", who=who, count=who.acts_at)
