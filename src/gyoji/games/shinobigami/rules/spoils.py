"""The end of a fight: its winner, its losers, and the spoils (戦果)."""

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model import information
from gyoji.games.shinobigami.model.choices import Spoil, TakeEmotion, TakeInfo, TakePrize
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState, Stage
from gyoji.games.shinobigami.model.terms import EMOTIONS, Phase
from gyoji.games.shinobigami.rules import knowledge, moments, rounds


def conclude(ref: Referee, state: ShinobigamiState) -> None:
    """Name the winner and the losers, and offer the spoil.

    A sole survivor wins, or in the climax a sole side (SG-61). Those who dropped out are losers
    (SG-62). With nobody left (SG-63), or several (SG-64), nobody wins.
    """
    state.stage, state.acting = Stage.FIGHT_OVER, ""
    here = state.here()
    losers = [ninja for ninja in state.fighters if ninja.dropped and ninja.out]
    one_side = len({ninja.side for ninja in here}) == 1
    alone = len(rounds.parties(here)) == 1
    won = alone or (one_side and state.phase is Phase.CLIMAX)
    state.winners = [state.side_of(here[0])] if won else []
    ref.tell("won" if won else "no_winner", who=here)
    if losers:
        ref.tell("losers", who=losers)
    if alone:
        winner = state.fighter(here[0].master or here[0].id)  # a follower wins for its master
        if losers := [ninja for ninja in losers if not ninja.master and ninja is not winner]:
            _take_spoil(ref, state, winner, losers)


def _on_offer(state: ShinobigamiState, winner: Ninja, losers: list[Ninja]) -> list[Spoil | None]:
    spoils: list[Spoil | None] = []
    for loser in losers:
        id_ = loser.id
        spoils += [
            TakePrize(id_, at) for at, prize in enumerate(state.prizes) if prize.holder == id_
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
        knowledge.hand_prize(ref, state, spoil.prize, winner)
    else:
        emotion = knowledge.choose_emotion(ref, winner, loser, EMOTIONS)
        holder, toward = (winner, loser) if spoil.held_by_winner else (loser, winner)
        knowledge.feel(ref, holder, toward, emotion)
