"""A ninja's card. It is drawn from a known state, so what is there may be shown."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache

from msgspec import Struct

from gyoji.engine.handouts import Card
from gyoji.engine.redrawing import reused
from gyoji.engine.widgets import FighterCard, Gauge, Roster, Section, Tag
from gyoji.games.shinobigami.model import information
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.kit import Kit
from gyoji.games.shinobigami.model.ninpo.sentences import effect_words
from gyoji.games.shinobigami.model.sheet import NinjaSheet, Ougi, StandIns
from gyoji.games.shinobigami.model.state import AT_SPEED, Ninja, ShinobigamiState, Stage
from gyoji.games.shinobigami.model.terms import (
    AILMENTS,
    FIELDS,
    PLUS_EMOTIONS,
    OugiKind,
    SkillField,
    Tool,
)
from gyoji.games.shinobigami.rules import ailments, checks, costs
from gyoji.games.shinobigami.rules.conditions import kit, most_extra_life, skills
from gyoji.games.shinobigami.view import labels
from gyoji.text.message import Msg, Text, term

_COST, _TOOLS, _EMOTIONS = Msg("card.cost"), Msg("field.tools"), Msg("field.emotions")


def roster(state: ShinobigamiState) -> Roster:
    return Roster([_card(n.id, n, _circumstances(state, n)) for n in state.fighters])


class _Circumstances(Struct):
    """All that a card takes from the fight."""

    stand_ins: StandIns
    fighting: bool
    extra_life: int  # lost or not
    cost: tuple[int, int] | None  # what is left of it, and the whole
    kit: Kit
    skills: tuple[Skill, ...]
    usable: tuple[Skill, ...]
    used: tuple[str | int, ...]
    acting: bool
    absent: bool
    harm_held: bool
    awaits_round: bool
    prizes: list[Tag]
    master: str  # their name
    felt_for: list[str]  # names, in the order of the emotions


def _circumstances(state: ShinobigamiState, ninja: Ninja) -> _Circumstances:
    plotted = ninja.plot is not None and not (ninja.out or ninja.veiled)
    return _Circumstances(
        state.stand_ins,
        state.fighting,
        most_extra_life(state, ninja),
        (costs.allowance(state, ninja), costs.budget(state, ninja)) if plotted else None,
        kit(state, ninja),
        skills(state, ninja),
        checks.usable_skills(state, ninja),
        tuple(state.used_by(ninja)),
        state.acting == ninja.id,
        not (ninja.present or ninja.out or state.stage is Stage.BETWEEN_SCENES),
        bool(state.held) and any(harm.victim == ninja.id for harm in state.held),
        state.stage in AT_SPEED and ninja.present and ninja.plot is None and not ninja.out,
        [_prize(c) for c in state.story.cards if c.holder == ninja.id and not c.offstage],
        ninja.master and state.fighter(ninja.master).name,
        [state.fighter(id_).name for id_ in ninja.emotions] if ninja.emotions else [],
    )


@reused
def _card(id_: str, ninja: Ninja, now: _Circumstances) -> FighterCard:
    sections = [
        _skills(now.skills, now.usable),
        _ninpo(now.kit, tuple(ninja.cursed), now.used),
        _ougi(ninja.sheet.ougi, now.stand_ins, now.used),
        _tools(tuple(ninja.tools), tuple(ninja.special_tools)),
        _emotions(ninja, now.felt_for),
        _profile(ninja.sheet, ninja.earned),
    ]
    return FighterCard(
        id_,
        ninja.name,
        ninja.side,
        _subtitle(ninja.sheet, now.master),
        list(_gauges(ninja, now)),
        [
            *_standing(ninja, now),
            *(_ailments(ninja) if ailments.any_held(ninja) else ()),
            *now.prizes,
        ],
        [section for section in sections if section.tags],
        active=now.acting,
        out=ninja.out,
    )


def _gauges(ninja: Ninja, now: _Circumstances) -> Iterator[Gauge]:
    if not ninja.sheet.life:
        yield _life(frozenset(ninja.lost))
    if most := now.extra_life:
        name = Msg("card.life" if ninja.sheet.life else "field.extra_life")
        yield Gauge(name, max(0, most - ninja.extra_lost), most)
    if now.cost:
        yield Gauge(_COST, now.cost[0], max(0, now.cost[1]))
    yield Gauge(_TOOLS, ninja.tool_count)


@cache
def _life(lost: frozenset[SkillField]) -> Gauge:
    pips = [(term(field), field not in lost) for field in FIELDS]
    return Gauge(Msg("card.life"), len(FIELDS) - len(lost), len(FIELDS), pips)


def _standing(ninja: Ninja, now: _Circumstances) -> Iterator[Tag]:
    if ninja.dead:
        yield Tag(Msg("card.dead"), "bad")
    elif ninja.dropped and ninja.out:
        yield Tag(Msg("card.dropped"), "bad")
    if now.awaits_round:
        yield Tag(Msg("card.awaits_round"), "notice")
    if now.absent:
        yield Tag(Msg("card.absent"), "dim")
    if ninja.had_scene and not now.fighting and not now.acting:
        yield Tag(Msg("card.had_scene"), "dim")
    if ninja.sakanagi:
        yield Tag(Msg("field.sakanagi"), "bad", Msg("hint.sakanagi"))
    if ninja.leaving:
        yield Tag(Msg("card.leaving"), "notice")
    if now.harm_held:
        yield Tag(Msg("card.held"), "notice", Msg("hint.held"))
    for mark in ninja.marks:
        yield Tag(mark.name, "notice", effect_words(mark.effect))


def _ailments(ninja: Ninja) -> Iterator[Tag]:
    for ailment in AILMENTS:
        if stacks := ailments.stacks(ninja, ailment):
            yield Tag(_times(term(ailment), stacks), "bad", labels.ailment_effect(ailment))
    for own, stacks in Counter(ninja.carried).items():
        yield Tag(_times(own.name, stacks), "bad", own.describe())


def _times(name: Text, count: int) -> Text:
    return Msg("card.times", what=name, n=count) if count > 1 else name


def _prize(card: Card) -> Tag:
    return Tag(Msg("choice.prize", prize=card.name), "secret" if card.secret_holder else "good")


@lru_cache(maxsize=1024)
def _profile(sheet: NinjaSheet, earned: int | None) -> Section:
    facts = {key: getattr(sheet, key) for key in ("rank", "belief", "creed", "cover", "profile")}
    facts["merit"] = f"{sheet.merit} + {earned}" if earned else sheet.merit
    tags = [
        Tag(Msg("card.fact", name=Msg(f"field.{key}"), value=value))
        for key, value in facts.items()
        if value
    ]
    return Section(Msg("card.profile"), tags)


def _subtitle(sheet: NinjaSheet, master: str) -> Text:
    if master:
        return Msg("card.follower", who=master)
    if sheet.clan and sheet.school:
        return Msg("card.school", clan=sheet.clan, school=sheet.school)
    return term(sheet.clan) if sheet.clan else sheet.school


@lru_cache(maxsize=1024)
def _skills(learned: tuple[Skill, ...], usable: tuple[Skill, ...]) -> Section:
    tags = [Tag(term(skill), "plain" if skill in usable else "bad") for skill in learned]
    return Section(Msg("field.skills"), tags)


@lru_cache(maxsize=1024)
def _ninpo(held: Kit, cursed: tuple[int, ...], used: tuple[str | int, ...]) -> Section:
    tags = [
        Tag(
            n.name,
            "bad" if at in cursed else "dim" if at in held.off or n.name in used else "plain",
            n.describe(),
        )
        for at, n in enumerate(held.ninpo)
    ]
    return Section(Msg("field.ninpo"), tags)


@lru_cache(maxsize=1024)
def _ougi(learned: tuple[Ougi, ...], numbers: StandIns, used: tuple[str | int, ...]) -> Section:
    def tag(place: int, ougi: Ougi) -> Tag:
        if ougi.kind is None:
            return Tag(Msg("card.unknown"), "dim")
        name = Msg("choice.ougi", ougi=ougi, kind=ougi.kind)
        understood = ougi.skill or ougi.kind is OugiKind.EXTRA
        hint = information.ougi_details(numbers, ougi) if understood else Msg("hint.unknown_ougi")
        return Tag(name, "dim" if place in used else "secret", hint)

    return Section(Msg("field.ougi"), [tag(place, ougi) for place, ougi in enumerate(learned)])


@lru_cache(maxsize=1024)
def _tools(held: tuple[Tool, ...], special: tuple[Ninpo, ...]) -> Section:
    counts = Counter(held).items()
    tags = [Tag(_times(term(tool), n), "secret", labels.tool_effect(tool)) for tool, n in counts]
    tags += [Tag(_times(t.name, n), "secret", t.describe()) for t, n in Counter(special).items()]
    return Section(_TOOLS, tags)


def _emotions(ninja: Ninja, names: list[str]) -> Section:
    tags = [
        Tag(
            Msg("card.emotion", who=name, emotion=emotion),
            "dim" if id_ in ninja.forgotten else "good" if emotion in PLUS_EMOTIONS else "bad",
        )
        for name, (id_, emotion) in zip(names, ninja.emotions.items(), strict=True)
    ]
    return Section(_EMOTIONS, tags)
