"""The end of a fight: its winner, its losers, and the spoils (戦果)."""

from gyoji.engine import secrets
from gyoji.engine.handouts import Card
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model import information
from gyoji.games.shinobigami.model.choices import Spoil, TakeEmotion, TakeInfo, TakePrize
from gyoji.games.shinobigami.model.ninpo.words import Duration, Trigger
from gyoji.games.shinobigami.model.situations import Situation
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState, Stage
from gyoji.games.shinobigami.model.terms import EMOTIONS, Phase
from gyoji.games.shinobigami.rules import knowledge, moments, rounds


def conclude(ref: Referee, state: ShinobigamiState) -> None:
    """Name the winner and the losers, and offer each winner a spoil.

    A sole survivor wins, or in the climax a sole side (SG-61). Those who dropped out are losers
    (SG-62). With nobody left (SG-63), or several (SG-64), nobody wins.
    """
    state.stage, state.acting = Stage.FIGHT_OVER, ""
    here = state.here()
    losers = [ninja for ninja in state.fighters if ninja.dropped and ninja.out]
    one_side = len({ninja.side for ninja in here}) == 1
    alone = len(rounds.parties(here)) == 1
    won = alone or (one_side and state.phase is Phase.CLIMAX)
    state.winners = [here[0].side] if won else []
    ref.tell("won" if won else "no_winner", who=here)
    if losers:
        ref.tell("losers", who=losers)
    if alone or (won and state.options.side_spoils):
        # A follower wins for its master.
        winners = [ninja for ninja in state.fighters if ninja.id in rounds.parties(here)]
        losers = [ninja for ninja in losers if not ninja.master and ninja not in winners]
        if state.phase is Phase.CLIMAX:
            losers = [ninja for ninja in losers if not state.allied(ninja, winners[0])]
        for winner in winners if losers else ():
            _take_spoil(ref, state, winner, losers)
    for winner in [ninja for ninja in here if not ninja.master] if won else ():
        moments.happen(ref, state, Trigger.WON, Situation(winner, things=losers))
    fighters = [ninja for ninja in state.fighters if ninja.present]
    state.expire(Duration.FIGHT)
    moments.happen_to_each(ref, state, Trigger.FIGHT_END, fighters)


def _holds(state: ShinobigamiState, ninja: Ninja, prize: Card) -> bool:
    """Whether a ninja or one of their followers holds a prize."""
    return any(n.id == prize.holder and ninja.id in (n.id, n.master) for n in state.fighters)


def _on_offer(state: ShinobigamiState, winner: Ninja, losers: list[Ninja]) -> list[Spoil | None]:
    """List the spoils. Any loser can be searched for a prize whose holder is secret."""
    spoils: list[Spoil | None] = []
    for loser in losers:
        id_ = loser.id
        spoils += [
            TakePrize(id_, at)
            for at, prize in enumerate(information.prizes(state))
            if (prize.holder != winner.id if prize.secret_holder else _holds(state, loser, prize))
        ]
        spoils += [TakeInfo(id_, info) for info in information.obtainable(state, loser, winner)]
        spoils += [TakeEmotion(id_, True), TakeEmotion(id_, False)]
    return [*spoils, None]


def _take_spoil(ref: Referee, state: ShinobigamiState, winner: Ninja, losers: list[Ninja]) -> None:
    """Let the winner take one spoil from one loser (SG-65)."""
    label = moments.label("spoil", state)
    spoil = ref.ask(winner, lambda: One("spoil", _on_offer(state, winner, losers), label))
    if spoil is None:
        ref.tell("no_spoil", who=winner)
        return
    loser = state.fighter(spoil.loser)
    ref.tell("spoil", who=winner, loser=loser)
    if isinstance(spoil, TakeInfo):
        knowledge.gain(ref, state, [winner], spoil.info)
    elif isinstance(spoil, TakePrize):
        prize = information.prizes(state)[spoil.prize]
        if _holds(state, loser, prize):
            secrets.hand_over(ref, state, prize, winner)
        else:
            ref.whisper([winner, state.gm], "prize_not_found", who=loser, prize=prize)
    else:
        emotion = knowledge.choose_emotion(ref, winner, loser, EMOTIONS)
        holder, toward = (winner, loser) if spoil.held_by_winner else (loser, winner)
        knowledge.gain_emotion(ref, state, holder, toward, emotion)
