"""The end of a fight: its winner, its losers, and the spoils (戦果)."""

from functools import partial

from msgspec import Struct

from gyoji.engine.prompts import Label
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami import knowledge, rounds
from gyoji.games.shinobigami.state import Fight, Info, Ninja, Stage
from gyoji.games.shinobigami.terms import EMOTIONS, Phase
from gyoji.text.message import Msg


class TakeInfo(Struct, frozen=True):
    loser: str
    info: Info


class TakeEmotion(Struct, frozen=True):
    loser: str
    held_by_winner: bool


class TakePrize(Struct, frozen=True):
    loser: str
    prize: int


Spoil = TakeInfo | TakeEmotion | TakePrize


def conclude(ref: Referee, fight: Fight) -> None:
    fight.stage, fight.acting = Stage.FIGHT_OVER, ""
    here = fight.here()
    losers = [ninja for ninja in fight.fighters if ninja.dropped and ninja.out]
    one_side = len({ninja.side for ninja in here}) == 1
    alone = len(rounds.parties(here)) == 1
    won = alone or (one_side and fight.phase is Phase.CLIMAX)
    fight.winners = [here[0].side] if won else []
    ref.tell("won" if won else "no_winner", who=here)
    if losers:
        ref.tell("losers", who=losers)
    if alone:
        winner = fight.fighter(here[0].master or here[0].id)  # a follower wins for its master
        if losers := [ninja for ninja in losers if not ninja.master and ninja is not winner]:
            _take_spoil(ref, fight, winner, losers)


def _on_offer(fight: Fight, winner: Ninja, losers: list[Ninja]) -> list[Spoil | None]:
    spoils: list[Spoil | None] = []
    for loser in losers:
        id_ = loser.id
        spoils += [
            TakePrize(id_, at) for at, prize in enumerate(fight.prizes) if prize.holder == id_
        ]
        spoils += [TakeInfo(id_, info) for info in knowledge.obtainable(fight, loser, winner)]
        spoils += [TakeEmotion(id_, True), TakeEmotion(id_, False)]
    return [*spoils, None]


def _label(fight: Fight, spoil: Spoil | None) -> Label | Msg:
    if spoil is None:
        return Msg("choice.no_spoil")
    loser = fight.fighter(spoil.loser)
    if isinstance(spoil, TakeInfo):
        text = knowledge.name_of(fight, spoil.info)
    elif isinstance(spoil, TakePrize):
        text = Msg("choice.prize", prize=fight.prizes[spoil.prize])
    else:
        text = Msg("choice.feel" if spoil.held_by_winner else "choice.be_felt", who=loser)
    return Label(text, group=Msg("group.from", who=loser))


def _take_spoil(ref: Referee, fight: Fight, winner: Ninja, losers: list[Ninja]) -> None:
    label = partial(_label, fight)
    spoil = ref.ask(winner, lambda: One("spoil", _on_offer(fight, winner, losers), label))
    if spoil is None:
        ref.tell("no_spoil", who=winner)
        return
    loser = fight.fighter(spoil.loser)
    ref.tell("spoil", who=winner, loser=loser)
    if isinstance(spoil, TakeInfo):
        knowledge.gain(ref, fight, [winner], spoil.info)
    elif isinstance(spoil, TakePrize):
        knowledge.hand_prize(ref, fight, spoil.prize, winner)
    else:
        emotion = knowledge.choose_emotion(ref, winner, loser, EMOTIONS)
        holder, toward = (winner, loser) if spoil.held_by_winner else (loser, winner)
        knowledge.feel(ref, holder, toward, emotion)
