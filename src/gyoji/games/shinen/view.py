"""What a seat sees: the scene, the order of action, the characters and its own hands."""

from collections.abc import Iterator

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
from gyoji.games.shinen.attacks import effect_value
from gyoji.games.shinen.cards import card_name, face
from gyoji.games.shinen.checks import rating_of
from gyoji.games.shinen.magic import spell_hint
from gyoji.games.shinen.rounds import precedence
from gyoji.games.shinen.sheet import Ability, Fate
from gyoji.games.shinen.state import Character, Saga
from gyoji.text.message import Msg


def view(saga: Saga, seat: str) -> list[Widget]:
    own = [who for who in saga.fighters if who.seat == seat and who.present and not who.out]
    return [
        _banner(saga),
        *([_order(saga)] if saga.fighting else []),
        *(Hand(Msg("view.hand", who=who), [face(c) for c in who.hand]) for who in own if who.hand),
        Roster([_card(saga, who) for who in saga.fighters]),
    ]


def _banner(saga: Saga) -> Banner:
    key = "view.titled_scene" if saga.scene_title else "view.scene"
    tags = [Tag(Msg(key, number=saga.scene, title=saga.scene_title))]
    if saga.fighting:
        tags.append(Tag(Msg("view.round", round=saga.round), "notice"))
    return Banner(tags)


def _order(saga: Saga) -> Track:
    counts: dict[int, list[Character]] = {}
    for who in sorted(saga.on_stage(), key=precedence, reverse=True):
        counts.setdefault(who.acts_at, []).append(who)

    def slot(count: int, there: list[Character]) -> Slot:
        ids = [who.id for who in there]
        tone: Tone = "dim" if all(who.done for who in there) else "plain"
        return Slot(str(count), ids, tone="notice" if saga.turn in ids else tone)

    return Track(Msg("field.action_value"), [slot(*each) for each in counts.items()])


def _card(saga: Saga, who: Character) -> FighterCard:
    sheet = who.sheet
    gauges = [
        Gauge(Msg("field.life"), who.life, sheet.max_life),
        Gauge(Msg("field.mind"), who.mind, sheet.max_mind),
        Gauge(Msg("view.cards"), len(who.hand)),
    ]
    if saga.fighting and who.present and not who.out:
        gauges.append(Gauge(Msg("field.free"), who.free))
    if who.years_left or not sheet.npc:
        gauges.append(Gauge(Msg("field.years_left"), who.years_left))
    return FighterCard(
        who.id,
        who.name,
        who.side,
        Msg("view.subtitle", action=sheet.action_value, effect=effect_value(saga, who)),
        gauges,
        [*_conditions(who), *_gear(who)],
        [section for section in _sections(saga, who) if section.tags],
        active=saga.turn == who.id,
        out=who.out or not who.present,
    )


def _conditions(who: Character) -> Iterator[Tag]:
    conditions: tuple[tuple[str, bool, Tone], ...] = (
        ("offstage", not who.present, "dim"),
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
        spell = who.sheet.spells[who.casting]
        yield Tag(Msg("view.casting", spell=spell, step=who.progress, steps=spell.rounds), "notice")
    if who.modifier:
        yield Tag(Msg("view.modifier", modifier=f"{who.modifier:+}"), "notice")
    if who.ruling:
        yield Tag(Msg("view.verdict", verdict=who.ruling), "notice")


def _gear(who: Character) -> Iterator[Tag]:
    sheet = who.sheet
    for what, whole, left in (
        (sheet.weapon.name or Msg("gear.weapon"), sheet.weapon.hardness, who.weapon_hardness),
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


def fate_name(fate: Fate) -> Msg:
    return Msg("view.fate", number=fate.number, note=fate.note or card_name(fate.number))


def _sections(saga: Saga, who: Character) -> list[Section]:
    sheet = who.sheet

    def rated(skill: Ability | str) -> Tag:
        rating = rating_of(saga, who, skill)
        key = "view.skill" if rating.level else "view.valued"
        return Tag(Msg(key, name=skill, value=rating.value, level=rating.level))

    def valued(name: object, value: int) -> Tag:
        return Tag(Msg("view.valued", name=name, value=value))

    skills = [*map(rated, Ability), *(rated(skill.name) for skill in sheet.skills)]
    spells = [Tag(spell.name, hint=spell_hint(sheet, spell)) for spell in sheet.spells]
    return [
        Section(Msg("field.skills"), skills),
        Section(Msg("field.bonds"), [valued(bond.name, bond.value) for bond in sheet.bonds]),
        Section(Msg("field.fates"), [Tag(fate_name(fate)) for fate in who.fates]),
        Section(Msg("field.spells"), spells),
        Section(Msg("field.marks"), [valued(w.constellation, w.level) for w in sheet.marks]),
        Section(
            Msg("field.talismans"), [valued(w.constellation, w.level) for w in sheet.talismans]
        ),
    ]
