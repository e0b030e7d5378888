"""What a seat sees: the plot track, the fighters, its skill grids and who knows what."""

from functools import lru_cache

from gyoji.engine.state import GM
from gyoji.engine.widgets import Banner, Roster, SkillGrid, Slot, Square, Table, Tag, Track, Widget
from gyoji.games.shinobigami import battlefields, checks, rounds
from gyoji.games.shinobigami.cards import card
from gyoji.games.shinobigami.grid import COLUMNS, Layout, Skill, substitute
from gyoji.games.shinobigami.state import HIGHEST_PLOT, Fight, Ninja
from gyoji.games.shinobigami.terms import FIELDS, InfoKind, Phase
from gyoji.text.message import Msg, Text, term

MOST_GRIDS = 4


def view(fight: Fight, seat: str) -> list[Widget]:
    own = [ninja for ninja in fight.fighters if ninja.seat == seat]
    widgets: list[Widget] = [_banner(fight)]
    if fight.fighting:
        widgets.append(_track(fight))
    widgets.append(Roster([card(fight, ninja) for ninja in fight.fighters]))
    distinct = {ninja.sheet: ninja for ninja in reversed(own) if not ninja.out or len(own) == 1}
    widgets += [_grid(fight, ninja) for ninja in list(distinct.values())[::-1][:MOST_GRIDS]]
    if rows := [n for n in (fight.fighters if seat == GM else own) if not n.master]:
        widgets.append(_who_knows_what(fight, rows))
    return widgets


def _banner(fight: Fight) -> Banner:
    tags = (
        [Tag(term(fight.phase), hint=Msg(f"hint.{fight.phase.name.lower()}"))]
        if fight.cycle or fight.fighting
        else []
    )
    if fight.cycle and fight.phase is Phase.MAIN:
        tags.append(Tag(Msg("banner.cycle", n=fight.cycle, of=fight.cycles)))
    if fight.fighting:
        limited = fight.phase is Phase.MAIN or fight.options.climax_limit
        key = "banner.round_of" if limited else "banner.round"
        tags.append(Tag(Msg(key, n=max(1, fight.round), of=rounds.round_limit(fight))))
        field = fight.battlefield
        tags.append(Tag(Msg("banner.battlefield", field=field), hint=battlefields.effect_of(field)))
    return Banner([*tags, Tag(term(fight.stage), "notice")])


def _track(fight: Fight) -> Track:
    here = fight.here()

    def slot(value: int) -> Slot:
        ids = [ninja.id for ninja in here if ninja.plot == value]
        ordinary = 0 < value < HIGHEST_PLOT
        return Slot(
            str(value),
            ids,
            tone="notice" if fight.acting in ids else "plain" if ordinary else "dim",
        )

    return Track(Msg("field.plot"), [slot(value) for value in range(HIGHEST_PLOT + 1)])


def _grid(fight: Fight, ninja: Ninja) -> SkillGrid:
    layout = checks.layout_of(fight, ninja)
    heads = [
        Square(term(field), tone="bad" if field in ninja.lost else "plain") for field in FIELDS
    ]
    rows = _squares(ninja.sheet.skills, checks.usable_skills(ninja), layout)
    return SkillGrid(Msg("grid", who=ninja), heads, rows, sorted(layout.filled))


@lru_cache(maxsize=256)
def _squares(
    learned: tuple[Skill, ...], usable: tuple[Skill, ...], layout: Layout
) -> list[list[Square]]:
    """Each square shows its target number."""

    def square(skill: Skill) -> Square:
        note = str(substitute(usable, skill, layout)[1]) if usable else ""
        return Square(
            term(skill), note, "good" if skill in usable else "bad" if skill in learned else "plain"
        )

    return [[square(skill) for skill in row] for row in zip(*COLUMNS, strict=True)]


def _who_knows_what(fight: Fight, rows: list[Ninja]) -> Table:
    subjects = [ninja for ninja in fight.fighters if not ninja.master]

    def cell(ninja: Ninja, about: Ninja) -> Text:
        kinds = {info.kind for info in ninja.knows if info.about == about.id}
        held: list[object] = [kind for kind in InfoKind if kind in kinds]
        if emotion := ninja.feeling(about):
            held.append(Msg("felt", emotion=emotion))
        return "—" if ninja is about else Msg("about.whole", text=held) if held else ""

    heads: list[Text] = [Msg("knower"), *(ninja.name for ninja in subjects)]
    body = [[ninja.name, *(cell(ninja, about) for about in subjects)] for ninja in rows]
    return Table(Msg("who_knows_what"), heads, body)
