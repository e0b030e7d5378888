"""Sumo: everyone plays a hidden card and adds a die, and the weakest push loses a step."""

from typing import Annotated

from msgspec import Meta

from gyoji.engine.controls import control
from gyoji.engine.facts import OF_A_FIGHTER, Public
from gyoji.engine.game import Game
from gyoji.engine.policies import at_random
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.engine.state import INTERNAL, Fighter, Scenario, Sheet, State
from gyoji.engine.widgets import FighterCard, Gauge, Roster, Tag, Widget
from gyoji.text.message import Msg

Card = Annotated[int, Meta(ge=0, le=9)]


class RikishiSheet(Sheet, frozen=True, kw_only=True):
    cards: Annotated[tuple[Card, ...], Meta(min_length=1, max_length=9)] = (1, 2, 3)
    salt: bool = False


class Basho(Scenario[RikishiSheet], frozen=True):
    pass


class Rikishi(Fighter[RikishiSheet], kw_only=True):
    footing: Annotated[int, Meta(ge=0, le=9)] = 2
    hand: Annotated[list[int], INTERNAL] = []
    salt: bool = False


class Ring(State[Rikishi]):
    pass


def setup(basho: Basho) -> Ring:
    ring = Ring()
    for sheet in basho.roster():
        ring.enlist(Rikishi(sheet=sheet, salt=sheet.salt))
    return ring


def step(ref: Referee, ring: Ring) -> None:
    standing = ring.standing()
    if len(standing) < 2:
        ring.over, ring.winners = True, [rikishi.side for rikishi in standing]
        ref.tell("won", who=standing)
        return
    for rikishi in standing:
        rikishi.hand = rikishi.hand or list(rikishi.sheet.cards)
    played = ref.ask_all(standing, lambda r: One("card", r.hand, secret=True), changeable=True)
    pushes = [push(ref, rikishi, card) for rikishi, card in played]
    weakest = standing[pushes.index(min(pushes))]
    if not throw_salt(ref, standing, weakest):
        weakest.footing = max(0, weakest.footing - 1)
        weakest.out = weakest.out or not weakest.footing
        ref.tell("pushed", who=weakest)


def push(ref: Referee, rikishi: Rikishi, card: int) -> int:
    rikishi.hand.remove(card)
    roll = ref.roll(1, 6)
    ref.tell("push", who=rikishi, card=card, roll=roll)
    return card + roll.total


def throw_salt(ref: Referee, standing: list[Rikishi], weakest: Rikishi) -> bool:
    """Everyone is asked, since only its owner knows who has salt."""

    def offer(rikishi: Rikishi) -> One[bool | None]:
        return One("salt", [True, None] if rikishi.salt else [None], secret=True, order="no_salt")

    if thrown := ref.window(standing, offer, outright=weakest):
        thrown[0].salt = False
        ref.tell("salted", who=thrown[0])
    return bool(thrown)


@control()
def steady(ref: Referee, ring: Ring, who: Rikishi) -> None:
    who.footing = min(9, who.footing + 1)
    ref.tell("steadied", who=who)


_public = Public(Rikishi, OF_A_FIGHTER, "footing")


def known(ring: Ring, seat: str) -> Ring:
    def seen(r: Rikishi) -> Rikishi:
        return _public(r, sheet=RikishiSheet(name=r.name))

    return Ring(
        fighters=[r if r.seat == seat else seen(r) for r in ring.fighters], seats=ring.seats
    )


def view(ring: Ring, seat: str) -> list[Widget]:
    def card(r: Rikishi) -> FighterCard:
        footing = Gauge(Msg("field.footing"), r.footing, 2)
        hand = [Tag(str(card), "secret") for card in r.hand]
        return FighterCard(r.id, r.name, r.side, gauges=[footing], tags=hand, out=r.out)

    return [Roster([card(rikishi) for rikishi in ring.fighters])]


GAME = Game(
    id="sumo",
    package=__name__,
    scenario=Basho,
    sheet=RikishiSheet,
    state=Ring,
    setup=setup,
    recruit=lambda ref, ring, sheet: ring.enlist(Rikishi(sheet=sheet, salt=sheet.salt)),
    step=step,
    known=known,
    view=view,
    bot={
        "card": at_random,
        "salt": lambda ring, me, question, rng: (me.salt and me.footing == 1) or None,
    },
    controls=[steady],
    orders=["no_salt"],
)
