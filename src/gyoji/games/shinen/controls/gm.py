"""The GM's controls: calling for checks, running scenes, and all that is left to judgement."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from gyoji.engine.abilities.definition import Mark
from gyoji.engine.abilities.effects import MOST_MARKS
from gyoji.engine.abilities.sentences import sentence
from gyoji.engine.abilities.verbs import Modify
from gyoji.engine.controls import Among, control
from gyoji.engine.picks import running, somebody
from gyoji.engine.prompts import Label
from gyoji.engine.referee import Referee
from gyoji.engine.rulings import ruling
from gyoji.engine.state import Name, OptionalName
from gyoji.errors import Refused
from gyoji.games.shinen.controls.players import (
    Held,
    Modifier,
    Victim,
    at_peace,
    go_first,
    held,
    in_fight,
    queue,
    queue_check,
    queue_spell,
    skills_among,
    spells_among,
)
from gyoji.games.shinen.model.cards import EVERY_CARD, HAND_LIMIT
from gyoji.games.shinen.model.definitions import Level, Note, Target
from gyoji.games.shinen.model.effects import WORDS
from gyoji.games.shinen.model.sheet import MOST_ENTRIES, Bond, Ward
from gyoji.games.shinen.model.state import BlowCall, Character, ShinenState
from gyoji.games.shinen.model.terms import (
    Condition,
    Constellation,
    Duration,
    Stat,
    Trigger,
    Verdict,
)
from gyoji.games.shinen.model.verses import LONGEST_TABLE, read_verses
from gyoji.games.shinen.rules import damage, hands, rounds
from gyoji.games.shinen.rules.checks import spend_years
from gyoji.games.shinen.rules.dreams import fate_name, gain_fate
from gyoji.games.shinen.rules.magic import suffer_backlash
from gyoji.text.message import Msg
from gyoji.text.typed import fold


def _bonds(state: ShinenState, seat: str) -> list[Held]:
    bonds = ((w, at, bond) for w in state.present() for at, bond in enumerate(w.sheet.bonds))
    return [held(who, at, bond.name, str(bond.value)) for who, at, bond in bonds]


def _fates(state: ShinenState, seat: str) -> list[Held]:
    fates = ((who, at, fate) for who in state.present() for at, fate in enumerate(who.sheet.fates))
    return [held(who, at, fate_name(fate)) for who, at, fate in fates]


class _AnyCard(Struct, frozen=True):
    id: int
    look: Label

    def label(self) -> Label:
        return self.look


def _every_card(state: ShinenState, seat: str) -> list[_AnyCard]:
    return [_AnyCard(card, state.deck.label(card)) for card in EVERY_CARD]


def _marks(state: ShinenState, seat: str) -> list[Held]:
    marks = ((who, at, mark) for who in state.present() for at, mark in enumerate(who.marks))
    return [held(who, at, mark.name, sentence(WORDS, mark.effect)) for who, at, mark in marks]


_ON_STAGE = Among(lambda state, _: state.standing())
type OnStage = Annotated[Character, _ON_STAGE]
type Present = Annotated[Character, Among(lambda state, _: state.present())]
type Amount = Annotated[int, Meta(ge=0, le=999)]
type Points = Annotated[int, Meta(ge=0, le=100)]


@control(when=running)
def call_check(
    ref: Referee,
    state: ShinenState,
    skill: Annotated[Any, Among(lambda state, _: skills_among(state.standing()))],
    target: Target = 10,
    rollers: Annotated[list[Character], _ON_STAGE] = [],  # noqa: B006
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
def set_ward(
    ref: Referee,
    state: ShinenState,
    who: Present,
    constellation: Constellation,
    level: Level = 1,
    talisman: bool = False,
) -> None:
    """Set their mark or talisman of a constellation. Level 0 removes it."""
    field = "talismans" if talisman else "marks"
    wards = [ward for ward in getattr(who.sheet, field) if ward.constellation is not constellation]
    _rewrite(who, field, wards + [Ward(constellation, level)] * bool(level))
    what = Msg(f"field.{field}")
    _announce_on_sheet(
        ref, state, who, "gm.warded", what=what, constellation=constellation, level=level
    )


@control(when=running)
def set_bond(ref: Referee, state: ShinenState, who: Present, bond: Name, level: Level = 1) -> None:
    """Set a bond. Level 0 removes it at no cost."""
    if not bond:
        raise Refused("refused.no_name")
    bonds = [each for each in who.sheet.bonds if fold(each.name) != fold(bond)]
    _rewrite(who, "bonds", bonds + [Bond(bond, level)] * bool(level))
    _announce_on_sheet(ref, state, who, "gm.bonded", bond=bond, value=level)


@control(when=running)
def lose_bond(ref: Referee, state: ShinenState, bond: Annotated[Held, Among(_bonds)]) -> None:
    """Remove a bond, at the cost of its value in years."""
    bonds = list(bond.who.sheet.bonds)
    lost = bonds.pop(bond.item)
    _rewrite(bond.who, "bonds", bonds)
    ref.announce("gm.bond_lost", who=bond.who, bond=lost.name)
    spend_years(ref, bond.who, lost.value, lost.name)


def _announce_on_sheet(
    ref: Referee, state: ShinenState, who: Character, key: str, **values: object
) -> None:
    """Announce a change to their sheet, to the GM alone while it is closed."""
    if who.id in state.story.closed:
        ref.whisper([state.gm, who], key, who=who, **values)
    else:
        ref.announce(key, who=who, **values)


def _rewrite(who: Character, field: str, entries: list[Any]) -> None:
    """Replace one list on their sheet."""
    if len(entries) > MOST_ENTRIES:
        raise Refused("refused.too_many", what=Msg(f"field.{field}"), most=MOST_ENTRIES)
    who.sheet = replace(who.sheet, **{field: tuple(entries)})


@ruling()
def give_fate(
    ref: Referee, state: ShinenState, who: Present, fate_number: Points = 0, note: Note = ""
) -> None:
    gain_fate(ref, state, who, fate_number, note)


@control(when=running)
def end_fate(ref: Referee, state: ShinenState, fate: Annotated[Held, Among(_fates)]) -> None:
    fates = list(fate.who.sheet.fates)
    ended = fates.pop(fate.item)
    fate.who.sheet = replace(fate.who.sheet, fates=tuple(fates))
    _announce_on_sheet(ref, state, fate.who, "fate.ended", fate=fate_name(ended))


@control(when=running)
def give_effect(
    ref: Referee,
    state: ShinenState,
    who: OnStage,
    label: Name,
    duration: Duration = Duration.ROUND,
    modifies: Stat = Stat.CHECK,
    modifier: Modifier = 0,
) -> None:
    """Leave a lasting effect on someone. With no modifier it is only a reminder."""
    if len(who.marks) >= MOST_MARKS:
        raise Refused("refused.too_many", what=Msg("field.mark"), most=MOST_MARKS)
    effect = Modify[Trigger, Duration, Stat](stat=modifies, amount=modifier, lasts=duration)
    who.marks.append(Mark(label, effect))
    ref.announce("gm.gave_effect", who=who, name=label, duration=duration)


@control(when=running)
def end_effect(ref: Referee, state: ShinenState, mark: Annotated[Held, Among(_marks)]) -> None:
    ref.announce("gm.ended_effect", who=mark.who, name=mark.who.marks.pop(mark.item).name)


@control(when=running)
def paste_verses(
    ref: Referee, state: ShinenState, verses: Annotated[str, Meta(max_length=LONGEST_TABLE)]
) -> None:
    """Add rows to the 語り部 table."""
    table = read_verses(verses)
    state.verses |= table
    ref.announce("gm.verses", count=len(table))


GM_CONTROLS = [
    *(
        call_check,
        overrule,
        end_fight,
        change_scene,
    ),
    *(strike, wound, heal, afflict, relieve, deal, give_card, take_card),
    *(rule_spell, backlash, set_ward, set_bond, lose_bond, give_fate, end_fate, paste_verses),
    *(give_effect, end_effect),
]
