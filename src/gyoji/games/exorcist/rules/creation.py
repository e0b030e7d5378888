"""Making a character: rolling what the sheet leaves to chance, and learning an art."""

from itertools import permutations

from msgspec.structs import replace

from gyoji.engine.questions import One, Some
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model.completion import carry, for_sale
from gyoji.games.exorcist.model.definition import Definition
from gyoji.games.exorcist.model.kit import refit
from gyoji.games.exorcist.model.names import said
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Art, ArtTable, Build, Phase
from gyoji.games.exorcist.model.words import Kind
from gyoji.games.exorcist.rules.casting import has_coded
from gyoji.games.exorcist.rules.checks import Faces
from gyoji.text.message import Msg


def step(ref: Referee, state: ExorcistState) -> None:
    create_all(ref, state)
    state.phase = Phase.COMBAT if state.story.stage == "fight" else Phase.EXPLORATION
    if state.phase is Phase.COMBAT:
        draw_lots(ref, state)


def create_all(ref: Referee, state: ExorcistState) -> None:
    for unit in state.standing():
        if not unit.ready:
            create(ref, state, unit)


def create(ref: Referee, state: ExorcistState, unit: Unit) -> None:
    if unit.sheet.build is Build.RANDOM:
        _roll_stats(ref, state, unit)
    learn_art(ref, state, unit)
    unit.ready = True


def _tell(ref: Referee, state: ExorcistState, unit: Unit, key: str, **values: object) -> None:
    """Tell what goes on a sheet to those who can read it."""
    if unit.id in state.story.closed:
        ref.whisper([unit, state.gm], key, who=unit, **values)
    else:
        ref.tell(key, who=unit, **values)


def _roll_stats(ref: Referee, state: ExorcistState, unit: Unit) -> None:
    def label(scores: tuple[int, ...]) -> Msg:
        return Msg("creation.scores", body=scores[0], spirit=scores[1], finesse=scores[2])

    roll, lore_roll = ref.roll(3, 6), ref.roll(1, 6)
    lore = max(0, lore_roll.total - 3)
    _tell(ref, state, unit, "creation.rolled", roll=Faces(roll), lore_roll=lore_roll, lore=lore)
    ways = list(dict.fromkeys(permutations(roll.read(tuple)[::-1])))
    body, spirit, finesse = scores = ref.ask(unit, lambda: One("assign", ways, label))
    sheet = replace(unit.sheet, body=body, spirit=spirit, finesse=finesse, lore=lore)
    sheet = replace(sheet, build=Build.FREE, art=sheet.art if lore else None)
    skills = tuple(skill for skill in sheet.skills if sheet.may_learn(sheet.book[skill]))
    unit.sheet = replace(sheet, skills=skills, shapes=sheet.shapes[: lore + 2])
    refit(unit)
    _tell(ref, state, unit, "creation.assigned", scores=label(scores))


def learn_art(ref: Referee, state: ExorcistState, unit: Unit) -> None:
    """Give one art for any 術 of 1 or more (EX-04, EX-05), with its list or its form (EX-17)."""
    if unit.sheet.lore and not unit.sheet.art and (art := _draw_art(ref, state, unit)):
        unit.amend(art=art.name)
        carry(state, unit, art.name)
        state.bring_into_play(art.name)
        _tell(ref, state, unit, "creation.learned", what=art)
    if has_coded(unit, Art.SHAPING) and not unit.sheet.shapes:
        write_shapes(ref, state, unit)
    if has_coded(unit, Art.GUISE) and not unit.sheet.form:
        form = ref.ask(unit, lambda: One("form", state.options.forms()))
        unit.amend(form=form)
        _tell(ref, state, unit, "creation.learned", what=form)


def _draw_art(ref: Referee, state: ExorcistState, unit: Unit) -> Definition | None:
    """Roll for an art (EX-06), or let it be chosen (EX-07)."""
    allowed = [art for art in for_sale(state).of(Kind.ART) if state.options.allows(art.name)]
    tables = {
        table: arts
        for table in ArtTable
        if (arts := [art for art in allowed if art.table is table])
    }
    if allowed and state.options.choose_art:
        names = [art.name for art in allowed]
        return for_sale(state)[ref.ask(unit, lambda: One("art", names, said))]
    if not tables:
        return None
    named = [ArtTable.EITHER, *tables] if len(tables) > 1 else list(tables)
    table = ref.ask(unit, lambda: One("table", named))
    arts = tables.get(table) or ref.pick(list(tables.values()))
    roll = ref.roll(1, len(arts))
    _tell(ref, state, unit, "creation.art_roll", roll=roll)
    return arts[roll.total - 1]


def write_shapes(ref: Referee, state: ExorcistState, unit: Unit) -> None:
    """Ask for the 造形リスト, of 術+2 kinds (EX-08)."""

    def question() -> Some[str]:
        sheet, size = unit.sheet, unit.sheet.lore + 2
        wares = for_sale(state).of(Kind.WEAPON, Kind.SUPPLY)
        items = [each.name for each in wares if sheet.may_shape(each)]
        usual = [item for item in dict.fromkeys((*sheet.shapes, *items)) if item in items]
        return Some("shapes", items, size, size, said, values={"size": size}, fallback=usual[:size])

    shapes = tuple(ref.ask(unit, question))
    unit.amend(shapes=shapes)
    carry(state, unit, *shapes)
    _tell(ref, state, unit, "creation.shapes", items=list(map(said, shapes)))


def draw_lots(ref: Referee, state: ExorcistState) -> None:
    """Order PCs of equal 巧 as a fight begins. Each rolls once for the mission."""
    players = [unit for unit in state.standing() if not unit.sheet.npc]
    scores = [unit.sheet.finesse for unit in players]
    for unit in players:
        if not unit.lot and scores.count(unit.sheet.finesse) > 1:
            roll = ref.roll(1, 100)
            unit.lot = roll.total
            ref.tell("creation.lot", who=unit, roll=roll)
