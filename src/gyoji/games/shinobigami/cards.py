"""A ninja's card. It is drawn from a known state, so what is there may be shown."""

from collections import Counter
from collections.abc import Iterator

from gyoji.engine.widgets import FighterCard, Gauge, Section, Tag
from gyoji.games.shinobigami import ailments, checks, labels
from gyoji.games.shinobigami.ninpo import costs
from gyoji.games.shinobigami.ninpo.conditions import extra_life, most_extra_life
from gyoji.games.shinobigami.ninpo.sentences import deed
from gyoji.games.shinobigami.state import Fight, Ninja
from gyoji.games.shinobigami.terms import AILMENTS, FIELDS, PLUS_EMOTIONS
from gyoji.text.message import Msg, Text, term


def card(fight: Fight, ninja: Ninja) -> FighterCard:
    subtitle: Text = term(ninja.sheet.clan) if ninja.sheet.clan else ""
    if ninja.master:
        subtitle = Msg("card.follower", who=fight.fighter(ninja.master))
    sections = [
        Section(Msg("field.handouts"), list(_handout(ninja))),
        Section(Msg("field.skills"), _skills(ninja)),
        Section(Msg("field.ninpo"), _ninpo(fight, ninja)),
        Section(Msg("field.ougi"), list(_ougi(fight, ninja))),
        Section(Msg("field.tools"), _tools(ninja)),
        Section(Msg("field.emotions"), _emotions(fight, ninja)),
    ]
    return FighterCard(
        ninja.id,
        ninja.name,
        ninja.side,
        subtitle,
        list(_gauges(fight, ninja)),
        [*_standing(fight, ninja), *_ailments(ninja), *_prizes(fight, ninja)],
        [section for section in sections if section.tags],
        active=fight.acting == ninja.id,
        out=ninja.out,
    )


def _gauges(fight: Fight, ninja: Ninja) -> Iterator[Gauge]:
    if not ninja.sheet.life:
        pips = [(term(field), field not in ninja.lost) for field in FIELDS]
        yield Gauge(Msg("card.life"), sum(left for _, left in pips), len(FIELDS), pips)
    if most := most_extra_life(fight, ninja):
        name = Msg("card.life" if ninja.sheet.life else "field.extra_life")
        yield Gauge(name, extra_life(fight, ninja), most)
    if ninja.plot is not None and not ninja.out:
        yield Gauge(
            Msg("card.cost"), costs.allowance(fight, ninja), max(0, costs.budget(fight, ninja))
        )
    yield Gauge(Msg("field.tools"), ninja.tool_count)


def _standing(fight: Fight, ninja: Ninja) -> Iterator[Tag]:
    if ninja.dropped and ninja.out:
        yield Tag(Msg("card.dropped"), "bad")
    if fight.acting and not ninja.present:
        yield Tag(Msg("card.absent"), "dim")
    if ninja.had_scene and not fight.fighting and fight.acting != ninja.id:
        yield Tag(Msg("card.had_scene"), "dim")
    if ninja.sakanagi:
        yield Tag(Msg("field.sakanagi"), "bad", Msg("hint.sakanagi"))
    if ninja.leaving:
        yield Tag(Msg("card.leaving"), "notice")
    if any(harm.victim == ninja.id for harm in fight.held):
        yield Tag(Msg("card.held"), "notice", Msg("hint.held"))
    for mark in ninja.marks:
        yield Tag(mark.name, "notice", deed(mark.effect))


def _ailments(ninja: Ninja) -> Iterator[Tag]:
    for ailment in AILMENTS:
        if stacks := ailments.stacks(ninja, ailment):
            yield Tag(_times(term(ailment), stacks), "bad", labels.ailment_effect(ailment))
    for own, stacks in Counter(ninja.carried).items():
        yield Tag(_times(own.name, stacks), "bad", own.describe())


def _times(name: Text, count: int) -> Text:
    return Msg("card.times", what=name, n=count) if count > 1 else name


def _prizes(fight: Fight, ninja: Ninja) -> list[Tag]:
    held = [prize for prize in fight.prizes if prize.holder == ninja.id]
    return [Tag(Msg("choice.prize", prize=prize), "good", prize.secret) for prize in held]


def _handout(ninja: Ninja) -> Iterator[Tag]:
    if ninja.mission:
        yield Tag(Msg("card.mission", text=ninja.mission))
    if ninja.secret:
        yield Tag(Msg("card.secret", text=ninja.secret), "secret")


def _skills(ninja: Ninja) -> list[Tag]:
    usable = checks.usable_skills(ninja)
    return [Tag(term(skill), "plain" if skill in usable else "bad") for skill in ninja.sheet.skills]


def _ninpo(fight: Fight, ninja: Ninja) -> list[Tag]:
    used = fight.used_by(ninja)
    return [
        Tag(
            n.name,
            "bad" if place in ninja.cursed else "dim" if n.name in used else "plain",
            n.describe(),
        )
        for place, n in enumerate(ninja.sheet.kit.ninpo)
    ]


def _ougi(fight: Fight, ninja: Ninja) -> Iterator[Tag]:
    for place, ougi in enumerate(ninja.sheet.ougi):
        if ougi.kind is None:
            yield Tag(Msg("card.unknown"), "dim")
            continue
        name = Msg("choice.ougi", ougi=ougi, kind=ougi.kind)
        hint = labels.ougi_details(fight, ougi) if ougi.skill else Msg("hint.unknown_ougi")
        yield Tag(name, "dim" if place in fight.used_by(ninja) else "secret", hint)


def _tools(ninja: Ninja) -> list[Tag]:
    counts = Counter(ninja.tools).items()
    return [Tag(_times(term(tool), n), "secret", labels.tool_effect(tool)) for tool, n in counts]


def _emotions(fight: Fight, ninja: Ninja) -> list[Tag]:
    return [
        Tag(
            Msg("card.emotion", who=fight.fighter(id_), emotion=emotion),
            "dim" if id_ in ninja.forgotten else "good" if emotion in PLUS_EMOTIONS else "bad",
        )
        for id_, emotion in ninja.emotions.items()
    ]
