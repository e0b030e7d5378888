"""From the first round to the end of the game, one step at a time."""

from enum import StrEnum

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.taiga import rounds
from gyoji.games.taiga.damage import has_grit, heal, offer_grit
from gyoji.games.taiga.items import close_accounts
from gyoji.games.taiga.secrecy import report
from gyoji.games.taiga.state import Fight
from gyoji.games.taiga.terms import Phase, Role, Skill, Status
from gyoji.games.taiga.turns import begin_turn, end_turn, take_order

NIGHTS_REST = 6


class Scene(StrEnum):
    FIGHT = "戦闘開始"
    REST = "一晩休む"
    CLOSE = "セッション終了"


def step(ref: Referee, fight: Fight) -> None:
    phase = fight.phase
    if phase is Phase.FREE_PLAY:
        _free_play(ref, fight)
    elif not fight.contested():
        _last_stand(ref, fight)
    elif phase is Phase.TURNS:
        _play_turn(ref, fight)
    elif phase is Phase.OPENING:
        rounds.open_round(ref, fight)
    else:
        rounds.roll_initiative(ref, fight)


def _play_turn(ref: Referee, fight: Fight) -> None:
    if turn := fight.turn:
        who = fight.fighter(turn.who)
        if not (who.alert and (who.rights or turn.gale_step)):
            end_turn(ref, fight, who, turn)
            return
    elif next_up := rounds.next_up(fight):
        who, turn = next_up, begin_turn(ref, fight, next_up)
    else:
        rounds.close_round(ref, fight)
        _withdraw(ref, fight)
    if turn and not take_order(ref, fight, who, turn) and fight.turn is turn:
        end_turn(ref, fight, who, turn)


def _withdraw(ref: Referee, fight: Fight) -> None:
    """A side that is wholly off the field at a round's end, with nothing to shoot, has left."""
    for who in [who for who in fight.fighters if who.off_field and who.up]:
        stays = (
            not ally.off_field or ally.uses.get(Skill.SHOOT) or ally.uses.get(Skill.BOLT)
            for ally in fight.side_of(who)
            if ally.up and ally.role is not Role.BARRIER
            if who.undiscovered or not ally.undiscovered
        )
        if not any(stays) and fight.contested():
            who.out = True
            report(ref, fight, who, "withdrew")


def _last_stand(ref: Referee, fight: Fight) -> None:
    """不屈 can be used at any moment, so the beaten get one more before the fight ends."""
    for who in fight.fighters:
        if has_grit(who) and not any(ally.up for ally in fight.friends(who)):
            offer_grit(ref, fight, who)
    if not fight.contested():
        end_fight(ref, fight)


def end_fight(ref: Referee, fight: Fight) -> None:
    standing = [who.side for who in fight.fighters if who.up and who.role is not Role.BARRIER]
    fight.winners = [] if fight.contested() else standing[:1]
    ref.tell("won" if fight.winners else "fight_ended", side=fight.winners)
    fight.turn, fight.ambushers = None, ""
    if not fight.options.free_play:
        end_game(ref, fight)
        return
    fight.phase, fight.round = Phase.FREE_PLAY, 0
    for who in fight.fighters:
        who.out |= who.role in (Role.SUMMON, Role.BARRIER)
        who.effects, who.links, who.flying = {}, [], False
        who.initiative = 0
    stand_by(fight)


def stand_by(fight: Fight) -> None:
    """Take back every right and turn, so that a round can begin afresh."""
    fight.turn = None
    for who in fight.fighters:
        who.actions = who.moves = 0
        who.waiting = False
        who.effects.pop(Status.ROWLESS, None)
        if who.borrowed:
            who.spend(who.borrowed)


def end_game(ref: Referee, fight: Fight) -> None:
    fight.over = True
    close_accounts(ref, fight)
    for who in fight.fighters:
        who.out |= who.hp <= 0


def _free_play(ref: Referee, fight: Fight) -> None:
    scene = ref.idle(fight.gm, lambda: One("scene", list(Scene)))
    if scene is Scene.FIGHT:
        fight.phase, fight.winners = Phase.OPENING, []
        stand_by(fight)
    elif scene is Scene.REST:
        ref.tell("rested")
        for who in fight.standing():
            if who.hp < who.most_hp:
                heal(ref, fight, who, NIGHTS_REST)
    else:
        ref.tell("game_ended")
        end_game(ref, fight)
