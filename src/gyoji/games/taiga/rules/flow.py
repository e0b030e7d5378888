"""From the first round to the end of a fight, one step at a time."""

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.kits import kit_of
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import Phase, Status, Timing
from gyoji.games.taiga.rules import rounds
from gyoji.games.taiga.rules.damage import offer_grit, offer_grit_discreetly
from gyoji.games.taiga.rules.items import expire_wealth
from gyoji.games.taiga.rules.turns import begin_turn, end_turn, take_order
from gyoji.text.message import Msg


def step(ref: Referee, state: TaigaState) -> None:
    """Play one step of a fight: an order, or the opening of a round."""
    phase = state.phase
    if state.options.by_hand:
        _keep_time(ref, state)
    elif not state.contested():
        _offer_last_grit(ref, state)
    elif phase is Phase.TURNS:
        _play_turn(ref, state)
    elif phase is Phase.OPENING:
        rounds.open_round(ref, state)
    else:
        rounds.roll_initiative(ref, state)


def _keep_time(ref: Referee, state: TaigaState) -> None:
    """Count rounds for a table that fights by hand, so that durations run out."""

    def label(goes_on: bool) -> Msg:
        return Msg("choice.next_round" if goes_on else "control.end_fight")

    if state.phase is not Phase.TURNS:
        state.round, state.phase = min(999, state.round + 1), Phase.TURNS
        ref.tell("round", round=state.round)
    elif ref.idle(state.gm, lambda: One("by_hand", [True, False], label)):
        clear_turns(state)
        rounds.close_round(ref, state)
    else:
        end_fight(ref, state)


def _play_turn(ref: Referee, state: TaigaState) -> None:
    if turn := state.turn:
        who = state.fighter(turn.who)
        if not (who.alert and (who.rights or turn.gale_step)):
            end_turn(ref, state, who, turn)
            return
    elif next_up := rounds.next_up(ref, state):
        who, turn = next_up, begin_turn(ref, state, next_up)
    else:
        rounds.close_round(ref, state)
        _withdraw(ref, state)
    if turn and not take_order(ref, state, who, turn) and state.turn is turn:
        end_turn(ref, state, who, turn)


def _can_shoot(state: TaigaState, who: Warrior) -> bool:
    return any(
        mode.far and who.can_pay(mode) for mode in kit_of(state, who).ready.get(Timing.ATTACK, ())
    )


def _withdraw(ref: Referee, state: TaigaState) -> None:
    """Take out each side that is wholly off the field with nothing to shoot."""
    for who in [who for who in state.fighters if who.off_field and who.up]:
        stays = (
            not ally.off_field or _can_shoot(state, ally)
            for ally in state.combatants()
            if ally.side == who.side and (who.undiscovered or not ally.undiscovered)
        )
        if not any(stays) and state.contested():
            who.out = True
            ref.tell("withdrew", who=who)


def _offer_last_grit(ref: Referee, state: TaigaState) -> None:
    """Offer 不屈 to the beaten once more, and end the fight if nobody rises (HR-49)."""
    beaten = [who for who in state.fighters if not any(w.up for w in state.friends(who))]
    for who in beaten:
        offer_grit(ref, state, who)
    offer_grit_discreetly(ref, state, beaten)
    if not state.contested():
        end_fight(ref, state)


def end_fight(ref: Referee, state: TaigaState) -> None:
    """Name the winner, and end the fight. With no scenes, that is the end of the game."""
    standing = [who.side for who in state.combatants()]
    state.winners = [] if state.contested() else standing[:1]
    ref.tell("won" if state.winners else "fight_ended", side=state.winners)
    state.turn, state.ambushers = None, ""
    state.over = True
    state.story.directed |= state.options.free_play
    if not state.story.directed:
        end_game(ref, state)


def clear_turns(state: TaigaState) -> None:
    """Take back every right and turn, so that a round can begin afresh."""
    state.turn = None
    for who in state.fighters:
        who.actions = who.moves = 0
        who.waiting = False
        who.effects.pop(Status.ROWLESS, None)
        if who.borrowed:
            who.spend(who.borrowed)


def end_game(ref: Referee, state: TaigaState) -> None:
    state.over, state.story.directed = True, False
    expire_wealth(ref, state)
    for who in state.fighters:
        who.out |= who.hp <= 0
