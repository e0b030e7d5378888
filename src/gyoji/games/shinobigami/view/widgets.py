"""What a seat sees: the plot track, the fighters, its skill grids and who knows what."""

from functools import cache, lru_cache

from gyoji.engine.redrawing import reused
from gyoji.engine.secrets import is_out
from gyoji.engine.state import GM
from gyoji.engine.widgets import Banner, SkillGrid, Slot, Square, Table, Tag, Tone, Track, Widget
from gyoji.games.shinobigami.model.grid import COLUMNS, Layout, Skill, substitute
from gyoji.games.shinobigami.model.state import HIGHEST_PLOT, Info, Ninja, ShinobigamiState, Stage
from gyoji.games.shinobigami.model.terms import (
    FIELDS,
    Battlefield,
    Emotion,
    InfoKind,
    Phase,
    SkillField,
)
from gyoji.games.shinobigami.rules import battlefields, checks, rounds
from gyoji.games.shinobigami.view.cards import roster
from gyoji.text.message import Msg, Text, term

MOST_GRIDS = 4
_WHO_KNOWS_WHAT, _KNOWER = Msg("who_knows_what"), Msg("knower")


def view(state: ShinobigamiState, seat: str) -> list[Widget]:
    own = [ninja for ninja in state.fighters if ninja.seat == seat]
    widgets: list[Widget] = [_banner(state)]
    if state.fighting:
        plots = {n.id: n.plot for n in state.here()}
        widgets.append(_track(state.acting, plots))
    widgets.append(roster(state))
    distinct = {ninja.sheet: ninja for ninja in reversed(own) if not ninja.out or len(own) == 1}
    widgets += [_grid(state, ninja) for ninja in list(distinct.values())[::-1][:MOST_GRIDS]]
    if rows := [n for n in (state.fighters if seat == GM else own) if not n.master]:
        widgets.append(_who_knows_what(state, rows))
    return widgets


def _banner(state: ShinobigamiState) -> Banner:
    limited = state.phase is Phase.MAIN or state.options.climax_limit
    most_rounds = rounds.round_limit(state) if limited else None
    battle = (max(1, state.round), most_rounds, state.battlefield) if state.fighting else None
    stage = None if state.story.scene.get("ending") and not battle else state.stage
    return _banner_of(state.phase, stage, state.cycle, state.cycles, battle)


@reused
def _banner_of(
    phase: Phase,
    stage: Stage | None,  # None in the ending
    cycle: int,
    cycles: int,
    battle: tuple[int, int | None, Battlefield] | None,
) -> Banner:
    if stage is None:
        return Banner([Tag(Msg("engine.scene.ending"), "notice")])
    tags = [Tag(term(phase), hint=Msg(f"hint.{phase.name.lower()}"))] if cycle or battle else []
    if cycle and phase is Phase.MAIN:
        tags.append(Tag(Msg("banner.cycle", n=cycle, of=cycles)))
    if battle:
        round_, most, field = battle
        tags.append(
            Tag(Msg("banner.round" if most is None else "banner.round_of", n=round_, of=most))
        )
        tags.append(Tag(Msg("banner.battlefield", field=field), hint=battlefields.effect_of(field)))
    return Banner([*tags, Tag(term(stage), "notice")])


@reused
def _track(acting: str, plots: dict[str, int | None]) -> Track:
    def slot(value: int) -> Slot:
        ids = [id_ for id_, plot in plots.items() if plot == value]
        ordinary = 0 < value < HIGHEST_PLOT
        return Slot(
            str(value), ids, tone="notice" if acting in ids else "plain" if ordinary else "dim"
        )

    slots = [slot(value) for value in range(HIGHEST_PLOT + 1)]
    return Track(Msg("field.plot"), slots, face_down=[id_ for id_ in plots if plots[id_] is None])


def _grid(state: ShinobigamiState, ninja: Ninja) -> SkillGrid:
    usable, layout = checks.usable_skills(state, ninja), checks.layout_of(state, ninja)
    return _grid_of(ninja.name, tuple(ninja.lost), ninja.sheet.skills, usable, layout)


@lru_cache(maxsize=1024)
def _grid_of(
    name: str,
    lost: tuple[SkillField, ...],
    learned: tuple[Skill, ...],
    usable: tuple[Skill, ...],
    layout: Layout,
) -> SkillGrid:
    """Draw a skill grid, in which each square shows its target number."""

    def square(skill: Skill) -> Square:
        target = substitute(usable, skill, layout)[1] if usable else ""
        return _square(
            skill, target, "good" if skill in usable else "bad" if skill in learned else "plain"
        )

    heads = [Square(term(field), tone="bad" if field in lost else "plain") for field in FIELDS]
    rows = [[square(skill) for skill in row] for row in zip(*COLUMNS, strict=True)]
    return SkillGrid(Msg("grid", who=name), heads, rows, sorted(layout.filled))


@cache
def _square(skill: Skill, target: int | str, tone: Tone) -> Square:
    return Square(term(skill), str(target), tone)


def _who_knows_what(state: ShinobigamiState, rows: list[Ninja]) -> Table:
    subjects = {ninja.id: ninja.name for ninja in state.fighters if not ninja.master}
    cards = [card for card in state.story.cards if card.who and is_out(state, card)]
    owned = [(card.who, secret) for card in cards for secret in card.secrets]

    def knows(ninja: Ninja) -> list[Info]:
        secrets = [Info(InfoKind.SECRET, who) for who, s in owned if s.is_known_to(ninja.id)]
        return ninja.knows + secrets

    body = [_row(n.id, subjects, knows(n), n.emotions, n.forgotten) for n in rows]
    return Table(_WHO_KNOWS_WHAT, [_KNOWER, *subjects.values()], body)


@reused
def _row(
    knower: str,
    subjects: dict[str, str],
    knows: list[Info],
    emotions: dict[str, Emotion],
    forgotten: list[str],
) -> list[Text]:
    def cell(about: str) -> Text:
        kinds = {info.kind for info in knows if info.about == about}
        held: list[object] = [kind for kind in InfoKind if kind in kinds]
        if about in emotions and about not in forgotten:
            held.append(Msg("felt", emotion=emotions[about]))
        return "—" if about == knower else Msg("about.whole", text=held) if held else ""

    return [subjects[knower], *map(cell, subjects)]
