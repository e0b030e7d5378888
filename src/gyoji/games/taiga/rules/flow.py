"""From the first round to the end of the game, one step at a time."""

from enum import StrEnum

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.state import TaigaState
from gyoji.games.taiga.model.terms import Phase, Role, Skill, Status
from gyoji.games.taiga.rules import rounds
from gyoji.games.taiga.rules.damage import heal, offer_grit
from gyoji.games.taiga.rules.items import expire_wealth
from gyoji.games.taiga.rules.turns import begin_turn, end_turn, take_order

NIGHTS_REST = 6


class Scene(StrEnum):
    """What the GM can move on to from free play."""

    FIGHT = "戦闘開始"
    REST = "一晩休む"
    CLOSE = "セッション終了"


def step(ref: Referee, state: TaigaState) -> None:
    """Play one step: an order, the opening of a round, or the GM's choice in free play."""
    phase = state.phase
    if phase is Phase.FREE_PLAY:
        _free_play(ref, state)
    elif not state.contested():
        _offer_last_grit(ref, state)
    elif phase is Phase.TURNS:
        _play_turn(ref, state)
    elif phase is Phase.OPENING:
        rounds.open_round(ref, state)
    else:
        rounds.roll_initiative(ref, state)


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


def _withdraw(ref: Referee, state: TaigaState) -> None:
    """Take out each side that is wholly off the field with nothing to shoot."""
    for who in [who for who in state.fighters if who.off_field and who.up]:
        stays = (
            not ally.off_field or ally.uses.get(Skill.SHOOT) or ally.uses.get(Skill.BOLT)
            for ally in state.combatants()
            if ally.side == who.side and (who.undiscovered or not ally.undiscovered)
        )
        if not any(stays) and state.contested():
            who.out = True
            ref.tell("withdrew", who=who)


def _offer_last_grit(ref: Referee, state: TaigaState) -> None:
    """Offer 不屈 to the beaten once more, and end the fight if nobody rises (HR-49)."""
    for who in state.fighters:
        if not any(ally.up for ally in state.friends(who)):
            offer_grit(ref, state, who)
    if not state.contested():
        end_fight(ref, state)


def end_fight(ref: Referee, state: TaigaState) -> None:
    """Name the winner, and then end the game or go back to free play."""
    standing = [who.side for who in state.combatants()]
    state.winners = [] if state.contested() else standing[:1]
    ref.tell("won" if state.winners else "fight_ended", side=state.winners)
    state.turn, state.ambushers = None, ""
    if not state.options.free_play:
        end_game(ref, state)
        return
    state.phase = Phase.FREE_PLAY
    for who in state.fighters:
        who.out |= who.role in (Role.SUMMON, Role.BARRIER)
        who.effects, who.links, who.flying = {}, [], False
        who.initiative = 0
    clear_turns(state)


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
    state.over = True
    expire_wealth(ref, state)
    for who in state.fighters:
        who.out |= who.hp <= 0


def _free_play(ref: Referee, state: TaigaState) -> None:
    scene = ref.idle(state.gm, lambda: One("scene", list(Scene)))
    if scene is Scene.FIGHT:
        state.phase, state.round, state.winners = Phase.OPENING, 0, []
        clear_turns(state)
    elif scene is Scene.REST:
        ref.tell("rested")
        for who in state.standing():
            if who.hp < who.most_hp:
                heal(ref, state, who, NIGHTS_REST)
    else:
        ref.tell("game_ended")
        end_game(ref, state)
