"""査定 and 余暇: spending 予算 and slots after a mission."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from msgspec import Struct, to_builtins, toml
from msgspec.structs import replace

from gyoji.engine.prompts import Label
from gyoji.engine.questions import One, Some
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model.gear import GARBS, SKILLS, SUPPLIES, WARES, WEAPONS
from gyoji.games.exorcist.model.kit import refit
from gyoji.games.exorcist.model.scenario import Options
from gyoji.games.exorcist.model.sheet import ISSUED_PEGS, MOST_PEGS, UnitSheet
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Art, Build, Garb, Item, Phase, Skill, Stat
from gyoji.games.exorcist.rules.creation import learn_art, write_shapes
from gyoji.games.exorcist.rules.damage import dismiss
from gyoji.games.exorcist.rules.effects import end
from gyoji.text.message import Msg, term

LORE_PRICES = {1: 10, 2: 10, 3: 15}
SHOPS = ("weapons", "supplies", "garb")  # one slot buys any number of one kind
NO_SLOT = ("sell", "arrange", "done")


class Errand(Struct, frozen=True, tag="Errand"):
    """One thing to do in 余暇. A sale has a negative price."""

    kind: str
    what: Stat | Skill | Item | Garb | None = None
    price: int = 0

    def label(self) -> Label:
        title = Msg(f"errand.{self.kind}")
        if not self.what:
            return Label(title, group=Msg("group.other"))
        return Label(Msg("errand.priced", what=self.what, price=abs(self.price)), group=title)


def begin(ref: Referee, state: ExorcistState, pay: int, slots: int) -> None:
    """End the fight's effects, and give each exorcist their pay and slots."""
    state.phase, state.turn.who, state.queue = Phase.DOWNTIME, -1, []
    state.story.stage = "rewards"
    ref.tell("downtime.begun", pay=pay, slots=slots)
    for unit in state.standing():
        for status in list(unit.effects):
            end(ref, state, unit, status)
        unit.made, unit.omens, unit.copies = [], [], []
        if unit.owner:
            dismiss(ref, unit)
        unit.ready = unit.sheet.npc or unit.sheet.kaii or unit.out
        if not unit.ready:
            _amend(unit, build=Build.FREE)
            _earn(unit, pay)
            unit.slots, unit.shop = slots, ""


def step(ref: Referee, state: ExorcistState) -> None:
    def question(unit: Unit) -> One[Errand]:
        values: dict[str, object] = {"budget": unit.budget, "slots": unit.slots}
        return One("errand", errands(state, unit), values=values, fallback=Errand("done"))

    busy = [unit for unit in state.standing() if not unit.ready]
    state.over = not busy
    for unit, errand in ref.ask_all(busy, question):
        if errand in errands(state, unit):
            run_errand(ref, state, unit, errand)


def errands(state: ExorcistState, unit: Unit) -> list[Errand]:
    """What a fighter has the 予算 and the slots for."""
    free = (*NO_SLOT, unit.shop)
    return [
        errand
        for errand in _every_errand(unit.sheet, state.options)
        if errand.price <= unit.budget and (unit.slots or errand.kind in free)
    ]


@lru_cache(maxsize=256)
def _every_errand(sheet: UnitSheet, options: Options) -> tuple[Errand, ...]:
    return (*_chores(sheet), *_studies(options, sheet), *_wares(sheet), *_sales(sheet))


def _chores(sheet: UnitSheet) -> Iterator[Errand]:
    yield from (Errand("done"), Errand("help"))
    if sheet.art is Art.SHAPING:
        yield Errand("rewrite")
    if len(sheet.skills) > len(sheet.active_skills()):
        yield Errand("arrange")


def _studies(options: Options, sheet: UnitSheet) -> Iterator[Errand]:
    """The stats and skills that can be learned, arts' among them (EX-03)."""
    for stat, score in sheet.stats().items():
        if stat is not Stat.LORE and score < options.growth_wall:
            yield Errand("stat", stat, 5 * max(1, (score + 1) // 3))
    if sheet.lore + 1 in LORE_PRICES and (sheet.lore or options.awaken_lore):
        yield Errand("stat", Stat.LORE, LORE_PRICES[sheet.lore + 1])
    closed = (*sheet.skills, *options.banned_skills)
    for skill, lesson in SKILLS.items():
        if skill not in closed and sheet.may_learn(skill):
            yield Errand("skill", skill, lesson.price)


def _wares(sheet: UnitSheet) -> Iterator[Errand]:
    hands = sheet.spare_hands()
    for item, weapon in WEAPONS.items():
        if weapon.hands <= hands:
            yield Errand("weapons", item, weapon.price)
    for item, supply in SUPPLIES.items():
        if item not in sheet.supplies:
            yield Errand("supplies", item, supply.price)
    if sheet.pegs < MOST_PEGS:
        yield Errand("supplies", Item.PEG, 1)
    if not sheet.garb:
        yield from (Errand("garb", garb, ware.price) for garb, ware in GARBS.items())


def _sales(sheet: UnitSheet) -> Iterator[Errand]:
    for item in dict.fromkeys((*sheet.weapons, *sheet.supplies)):
        if item is not Item.RACK or sheet.spare_hands() >= 2:
            yield Errand("sell", item, -WARES[item].price)
    if sheet.pegs > ISSUED_PEGS:
        yield Errand("sell", Item.PEG, -1)
    if sheet.garb:
        yield Errand("sell", sheet.garb, -GARBS[sheet.garb].price)


def _earn(unit: Unit, amount: int) -> None:
    unit.budget = min(999, unit.budget + amount)


def _amend(unit: Unit, **changes: Any) -> None:
    unit.sheet = replace(unit.sheet, **changes)
    refit(unit)


def run_errand(ref: Referee, state: ExorcistState, unit: Unit, errand: Errand) -> None:
    """Do an errand. The 造形リスト is rewritten as 術 grows, or for a slot (EX-09, EX-10)."""
    kind, sheet = errand.kind, unit.sheet
    if kind not in (*NO_SLOT, unit.shop):
        unit.slots, unit.shop = unit.slots - 1, kind if kind in SHOPS else ""
    if errand.what:
        _earn(unit, -errand.price)
        _amend(unit, **_changes(sheet, errand))
        title, left = Msg(f"errand.{kind}"), unit.budget
        ref.tell("downtime.errand", who=unit, errand=title, what=errand.what, left=left)
    if kind == "done":
        unit.ready = True
        ref.tell("downtime.done", who=unit, left=unit.budget)
        file = toml.encode({"game": "exorcist", **to_builtins(grown(state, unit))})
        ref.whisper([unit, state.gm], "downtime.sheet", who=unit, sheet=file.decode().strip())
    elif kind == "help":
        roll = ref.roll(1, 6)
        _earn(unit, roll.total)
        ref.tell("downtime.helped", who=unit, roll=roll, left=unit.budget)
    elif kind == "arrange":
        _arrange(ref, unit)
    elif sheet.art is Art.SHAPING and (kind == "rewrite" or errand.what is Stat.LORE):
        write_shapes(ref, state, unit)
    elif errand.what is Stat.LORE:
        learn_art(ref, state, unit)


def grown(state: ExorcistState, unit: Unit) -> UnitSheet:
    """The sheet as it has grown, for the next mission."""
    return replace(unit.sheet, name=unit.name, count=1, at="", offstage=False, budget=unit.budget)


def _changes(sheet: UnitSheet, errand: Errand) -> dict[str, Any]:
    what, selling = errand.what, errand.kind == "sell"
    if isinstance(what, Stat):
        return {what.name.lower(): sheet.stats()[what] + 1}
    if isinstance(what, Skill):
        return {"skills": (*sheet.skills, what)}
    if isinstance(what, Garb):
        return {"garb": None if selling else what}
    if what is Item.PEG:
        return {"pegs": sheet.pegs + errand.price}
    field = "weapons" if what in WEAPONS else "supplies"
    items = list(getattr(sheet, field))
    (items.remove if selling else items.append)(what)
    return {field: tuple(items)}


def _arrange(ref: Referee, unit: Unit) -> None:
    skills, size = unit.sheet.skills, len(unit.sheet.active_skills())
    active = ref.ask(unit, lambda: Some("active", skills, size, size, term))
    _amend(unit, skills=(*active, *(skill for skill in skills if skill not in active)))
    ref.tell("downtime.arranged", who=unit, skills=active)
