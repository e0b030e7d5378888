"""The peer's game (card_game.js) for Gyoji: four players with hidden hands play a card and draw."""

from gyoji.engine.facts import OF_A_FIGHTER, OF_A_STATE, Public
from gyoji.engine.game import Game
from gyoji.engine.questions import One
from gyoji.engine.state import Fighter, Scenario, Sheet, State
from gyoji.engine.widgets import FighterCard, Gauge, Roster, Tag
from gyoji.text.message import Msg

TURNS = 40
HAND = 5
SCORE = Msg("field.score")


class Player(Fighter[Sheet], kw_only=True):
    hand: list[int] = []
    score: int = 0


class Deal(Scenario[Sheet], frozen=True):
    pass


class Cards(State[Player]):
    pass


def setup(deal):
    cards = Cards()
    for sheet in deal.roster():
        cards.enlist(Player(sheet=sheet))
    return cards


def step(ref, cards):
    for player in cards.fighters:
        player.hand = player.hand or [ref.roll(1, 6).total for _ in range(HAND)]
    player = cards.fighters[cards.round % len(cards.fighters)]
    card = ref.ask(player, lambda: One("card", range(HAND)))
    player.score += player.hand[card]
    player.hand[card] = ref.roll(1, 6).total
    cards.round += 1
    cards.over = cards.round == TURNS


_player = Public(Player, OF_A_FIGHTER, "sheet score")
_cards = Public(Cards, OF_A_STATE)


def known(cards, seat):
    return _cards(cards, fighters=[p if p.seat == seat else _player(p) for p in cards.fighters])


def view(cards, seat):
    def card(p):
        hand = [Tag(str(number), "secret") for number in p.hand]
        return FighterCard(p.id, p.name, p.side, gauges=[Gauge(SCORE, p.score)], tags=hand)

    return [Roster([card(player) for player in cards.fighters])]


GAME = Game(
    id="cards",
    package=__name__,
    scenario=Deal,
    sheet=Sheet,
    state=Cards,
    setup=setup,
    recruit=lambda ref, cards, sheet: cards.enlist(Player(sheet=sheet)),
    step=step,
    known=known,
    view=view,
    bot={},
)
