"""The GM's controls: calling for checks, running scenes, and all that is left to judgement."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from gyoji.engine.controls import Among, control
from gyoji.engine.picks import running, somebody
from gyoji.engine.prompts import Label
from gyoji.engine.referee import Referee
from gyoji.engine.rulings import ruling
from gyoji.engine.state import OptionalName
from gyoji.errors import Refused
from gyoji.games.shinen.controls.players import (
    ON_STAGE,
    Amount,
    Held,
    Modifier,
    OnStage,
    Points,
    Present,
    Victim,
    at_peace,
    go_first,
    in_fight,
    queue,
    queue_check,
    queue_spell,
    skills_among,
    spells_among,
)
from gyoji.games.shinen.model.cards import EVERY_CARD, HAND_LIMIT
from gyoji.games.shinen.model.definitions import Level, Target
from gyoji.games.shinen.model.state import BlowCall, Character, ShinenState
from gyoji.games.shinen.model.terms import Condition, Constellation, Verdict
from gyoji.games.shinen.model.verses import LONGEST_TABLE, read_verses
from gyoji.games.shinen.rules import damage, hands, rounds
from gyoji.games.shinen.rules.magic import suffer_backlash


class _AnyCard(Struct, frozen=True):
    id: int
    look: Label

    def label(self) -> Label:
        return self.look


def _every_card(state: ShinenState, seat: str) -> list[_AnyCard]:
    return [_AnyCard(card, state.deck.label(card)) for card in EVERY_CARD]


@control(when=running)
def call_check(
    ref: Referee,
    state: ShinenState,
    skill: Annotated[Any, Among(lambda state, _: skills_among(state.standing()))],
    target: Target = 10,
    rollers: Annotated[list[Character], ON_STAGE] = [],  # noqa: B006
    modifier: Modifier = 0,
) -> None:
    """Call for a check. With nobody named, every player's character rolls."""
    rollers = somebody(rollers or [who for who in state.standing() if not who.sheet.npc])
    for who in rollers:
        queue_check(state, who, skill, target, modifier)
    ref.announce("gm.called", who=rollers, skill=skill, target=target)
    go_first(state)


@ruling(says="gm.overruled")
def overrule(ref: Referee, state: ShinenState, who: OnStage, verdict: Verdict) -> None:
    """Decide their open or next check."""
    who.ruling = None if verdict is Verdict.DICE else verdict


end_fight = ruling(when=in_fight, ends_action=True)(rounds.end_fight)


@ruling(when=at_peace, ends_action=True)
def change_scene(ref: Referee, state: ShinenState, heading: OptionalName = "") -> None:
    """Open an unplanned scene. The scenario's next scene stays next."""
    state.story.stage, state.story.due = "closing", {"title": heading}


@control(when=running)
def strike(
    ref: Referee,
    state: ShinenState,
    who: OnStage,
    effect: Level = 1,
    mental: bool = False,
    pierces: Level = 0,
) -> None:
    """Deal an effect value through armour, cancelling and 守護者."""
    queue(state, BlowCall(who.id, effect, mental, pierces))
    ref.announce("gm.struck_mind" if mental else "gm.struck", who=who, effect=effect)
    go_first(state)


@ruling(says="gm.wounded")
def wound(
    ref: Referee, state: ShinenState, who: OnStage, life: Amount = 0, mind: Amount = 0
) -> None:
    """Take life and mind directly."""
    damage.wound(ref, who, life, mind)
    go_first(state)


@control(when=running)
def heal(
    ref: Referee, state: ShinenState, who: Present, life: Amount = 0, mind: Amount = 0
) -> None:
    if who.out and who.life <= 0:
        raise Refused("refused.dead", who=who)
    damage.heal(ref, who, life, mind)
    ref.announce("gm.healed", who=who, life=who.life, mind=who.mind)


@ruling(says="gm.afflicted")
def afflict(ref: Referee, state: ShinenState, who: OnStage, condition: Condition) -> None:
    setattr(who, condition.name.lower(), True)


@ruling(says="gm.relieved")
def relieve(ref: Referee, state: ShinenState, who: OnStage, condition: Condition) -> None:
    damage.relieve(ref, who, condition)
    go_first(state)


@ruling(says="gm.dealt")
def deal(
    ref: Referee,
    state: ShinenState,
    who: OnStage,
    cards: Annotated[int, Meta(ge=1, le=HAND_LIMIT)] = 1,
) -> None:
    _require_room(who)
    hands.draw(ref, state, who, cards, limit=HAND_LIMIT)


@control(when=running)
def give_card(
    ref: Referee,
    state: ShinenState,
    who: OnStage,
    card: Annotated[_AnyCard, Among(_every_card)],
) -> None:
    _require_room(who)
    ref.announce("gm.gave", who=who)  # and not the card
    hands.receive(ref, state, who, [card.id])


def _require_room(who: Character) -> None:
    if len(who.hand) >= HAND_LIMIT:
        raise Refused("refused.full_hand", who=who, most=HAND_LIMIT)


@ruling(says="gm.took")
def take_card(
    ref: Referee,
    state: ShinenState,
    who: Annotated[Character, Among(lambda state, _: [w for w in state.standing() if w.hand])],
) -> None:
    """Discard one of their cards at random."""
    hands.discard(ref, state, who, [ref.pick(who.hand)])


@control(when=running)
def rule_spell(
    ref: Referee,
    state: ShinenState,
    spell: Annotated[Held, Among(lambda state, _: spells_among(state.standing()))],
    points: Points,
    victim: Victim = None,
) -> None:
    """Have a spell cast by the short procedure, with the GM's own total of backlash."""
    queue_spell(state, spell, victim, points)
    ref.announce("gm.ruled_spell", who=spell.who, spell=spell.look.text, points=points)
    go_first(state)


@ruling(says="gm.backlash")
def backlash(
    ref: Referee, state: ShinenState, who: OnStage, constellation: Constellation, points: Points = 1
) -> None:
    suffer_backlash(ref, state, who, points, constellation)
    damage.fall_if_spent(ref, who)
    go_first(state)


@control(when=running)
def paste_verses(
    ref: Referee, state: ShinenState, verses: Annotated[str, Meta(max_length=LONGEST_TABLE)]
) -> None:
    """Add rows to the 語り部 table."""
    table = read_verses(verses)
    state.verses |= table
    ref.announce("gm.verses", count=len(table))


GM_CONTROLS = [
    *(call_check, overrule, end_fight, change_scene),
    *(strike, wound, heal, afflict, relieve, deal, give_card, take_card),
    *(rule_spell, backlash, paste_verses),
]
