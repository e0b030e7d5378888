"""What a seat sees: the scene, the order of action, the characters and its own hands."""

from collections.abc import Iterator
from functools import lru_cache

from gyoji.engine.abilities.sentences import sentence
from gyoji.engine.redrawing import reused
from gyoji.engine.widgets import (
    Banner,
    FighterCard,
    Gauge,
    Hand,
    Roster,
    Section,
    Slot,
    Tag,
    Tone,
    Track,
    Widget,
)
from gyoji.games.shinen.model.definitions import Trait
from gyoji.games.shinen.model.effects import WORDS
from gyoji.games.shinen.model.known import key_of
from gyoji.games.shinen.model.sheet import CharacterSheet, Rating
from gyoji.games.shinen.model.state import Character, ShinenState
from gyoji.games.shinen.model.terms import Ability
from gyoji.games.shinen.rules.attacks import effect_value
from gyoji.games.shinen.rules.dreams import fate_name
from gyoji.games.shinen.rules.magic import spell_hint
from gyoji.games.shinen.rules.rounds import precedence
from gyoji.text.message import Msg

_LIFE, _MIND, _FREE, _YEARS = (Msg(f"field.{n}") for n in ("life", "mind", "free", "years_left"))
_CARDS, _ACTION_VALUE = Msg("view.cards"), Msg("field.action_value")


def view(state: ShinenState, seat: str) -> list[Widget]:
    """Draw the table from what the seat knows."""
    own = [who for who in state.standing() if who.seat == seat]
    cards = [
        _card(
            who.id,
            who,
            effect_value(state, who),
            state.fighting,
            state.turn == who.id,
            tuple(state.story.closed[who.id]) if state.is_closed(who, seat) else None,
        )
        for who in state.fighters
    ]
    return [
        _banner(
            state.story.number, state.story.scene.get("title", ""), state.fighting, state.round
        ),
        *([_order(state)] if state.fighting else []),
        *(
            Hand(Msg("view.hand", who=who), [state.deck.faces[c] for c in who.hand])
            for who in own
            if who.hand
        ),
        Roster(cards),
    ]


@reused
def _banner(scene: int, title: str, fighting: bool, round_: int) -> Banner:
    tags = [Tag(Msg("view.titled_scene" if title else "view.scene", number=scene, title=title))]
    if fighting:
        tags.append(Tag(Msg("view.round", round=round_), "notice"))
    return Banner(tags)


def _order(state: ShinenState) -> Track:
    """Draw the order of turns, by count."""
    counts: dict[int, list[Character]] = {}
    for who in sorted(state.standing(), key=precedence, reverse=True):
        counts.setdefault(who.acts_at, []).append(who)

    def slot(count: int, there: list[Character]) -> Slot:
        ids = [who.id for who in there]
        tone: Tone = "dim" if all(who.done for who in there) else "plain"
        return Slot(str(count), ids, tone="notice" if state.turn in ids else tone)

    return Track(_ACTION_VALUE, [slot(*each) for each in counts.items()])


@reused
def _card(
    id_: str,
    who: Character,
    effect: int,
    fighting: bool,
    active: bool,
    used: tuple[str, ...] | None,
) -> FighterCard:
    """Draw one character. Its arguments hold all that it shows, so that it can be reused.

    `used` is what has been seen of a closed sheet.
    """
    sheet = who.sheet
    gauges = [
        Gauge(_LIFE, who.life, sheet.max_life),
        Gauge(_MIND, who.mind, sheet.max_mind),
        Gauge(_CARDS, len(who.hand)),
    ]
    if fighting and not who.out:
        gauges.append(Gauge(_FREE, who.free))
    if who.years_left or not sheet.npc:
        gauges.append(Gauge(_YEARS, who.years_left))
    return FighterCard(
        id_,
        who.name,
        who.side,
        Msg("view.subtitle", action=sheet.action_value, effect=effect) if used is None else "",
        gauges,
        [*_conditions(who), *_gear(who)],
        _sections(sheet, used),
        active=active,
        out=who.out,
    )


def _conditions(who: Character) -> Iterator[Tag]:
    conditions: tuple[tuple[str, bool, Tone], ...] = (
        ("dead", who.out and who.life <= 0, "bad"),
        ("unconscious", who.unconscious, "bad"),
        ("berserk", who.berserk, "bad"),
        ("prone", who.prone, "bad"),
        ("disarmed", who.disarmed, "bad"),
        ("resting", who.resting, "notice"),
        ("interrupting", who.interrupting, "notice"),
    )
    yield from (Tag(Msg(f"view.is.{key}"), tone) for key, holds, tone in conditions if holds)
    if who.progress:
        spell = who.sheet.all_spells[who.casting]
        yield Tag(Msg("view.casting", spell=spell, step=who.progress, steps=spell.rounds), "notice")
    for mark in who.marks:
        yield Tag(mark.name, "notice", sentence(WORDS, mark.effect))
    if who.modifier:
        yield Tag(Msg("view.modifier", modifier=f"{who.modifier:+}"), "notice")
    if who.ruling:
        yield Tag(Msg("view.verdict", verdict=who.ruling), "notice")


def _gear(who: Character) -> Iterator[Tag]:
    sheet, weapon = who.sheet, who.sheet.all_weapons[0]
    for what, whole, left in (
        (weapon.label() or Msg("gear.weapon"), weapon.hardness, who.weapon_hardness),
        (Msg("gear.shield"), sheet.shield, who.shield_hardness),
    ):
        if left:
            yield Tag(Msg("view.hardness", what=what, hardness=left))
        elif whole:
            yield Tag(Msg("view.broken", what=what), "dim")
    if any(who.layers):
        yield Tag(Msg("view.armour", layers="+".join(str(each) for each in who.layers if each)))
    elif any(sheet.armour):
        yield Tag(Msg("view.broken", what=Msg("gear.armour")), "dim")


def _rated(skill: Ability | str, rating: Rating) -> Tag:
    key = "view.skill" if rating.level else "view.valued"
    return Tag(Msg(key, name=skill, value=rating.value, level=rating.level))


@lru_cache(maxsize=256)
def _sections(sheet: CharacterSheet, used: tuple[str, ...] | None) -> list[Section]:
    """List what is on a sheet, for the back of its card."""

    def valued(name: object, value: int) -> Tag:
        return Tag(Msg("view.valued", name=name, value=value))

    shown = [ability for ability in Ability if used is None or key_of(ability) in used]
    abilities = [_rated(ability, sheet.ratings[ability]) for ability in shown]
    parts = {
        "skills": abilities + [_rated(skill.name, skill) for skill in sheet.skills],
        "bonds": [valued(bond.name, bond.value) for bond in sheet.bonds],
        "fates": [Tag(fate_name(f), hint=f.describe() if f.effects else "") for f in sheet.fates],
        "other_weapons": [
            Tag(each.label(), hint=each.describe()) for each in sheet.all_weapons[1:]
        ],
        "traits": [Tag(t.label(), hint=t.describe()) for t in sheet.traits if isinstance(t, Trait)],
        "spells": [
            Tag(spell.label(), hint=spell_hint(sheet, spell) if used is None else spell.note)
            for spell in sheet.all_spells
        ],
        "marks": [valued(ward.constellation, ward.level) for ward in sheet.marks],
        "talismans": [valued(ward.constellation, ward.level) for ward in sheet.talismans],
    }
    return [Section(Msg(f"field.{key}"), tags) for key, tags in parts.items() if tags]
