"""査定 and 余暇: spending 予算 and slots after a mission."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from msgspec import Struct, to_builtins, toml
from msgspec.structs import replace

from gyoji.engine.prompts import Label
from gyoji.engine.questions import One, Some
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model.book import book_of
from gyoji.games.exorcist.model.completion import carry, on_offer
from gyoji.games.exorcist.model.definition import Definition
from gyoji.games.exorcist.model.kit import refit
from gyoji.games.exorcist.model.names import said
from gyoji.games.exorcist.model.options import Options
from gyoji.games.exorcist.model.profile import spare_hands
from gyoji.games.exorcist.model.sheet import ISSUED_PEGS, MOST_PEGS, UnitSheet
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Art, Build, Item, Phase, Stat
from gyoji.games.exorcist.model.words import Attribute, Kind
from gyoji.games.exorcist.rules.casting import has_coded
from gyoji.games.exorcist.rules.creation import learn_art, write_shapes
from gyoji.games.exorcist.rules.damage import dismiss
from gyoji.games.exorcist.rules.effects import end
from gyoji.text.message import Msg, Text, term

LORE_PRICES = {1: 10, 2: 10, 3: 15}
# One slot buys any number of one kind. Each is named for its field of the sheet.
SHOPS = {Kind.WEAPON: "weapons", Kind.SUPPLY: "supplies", Kind.GARB: "garb"}
NO_SLOT = ("sell", "arrange", "done")


class Errand(Struct, frozen=True, tag="Errand"):
    """One thing to do in 余暇. A sale has a negative price."""

    kind: str
    what: str | None = None
    price: int = 0

    @property
    def name(self) -> Text:
        what = self.what or ""
        return term(Stat(what)) if self.kind == "stat" else said(what)

    def label(self) -> Label:
        title = Msg(f"errand.{self.kind}")
        if not self.what:
            return Label(title, group=Msg("group.other"))
        return Label(Msg("errand.priced", what=self.name, price=abs(self.price)), group=title)


def begin(ref: Referee, state: ExorcistState, pay: int, slots: int) -> None:
    """End the fight's effects, and give each exorcist their pay and slots."""
    state.phase, state.turn.who, state.queue = Phase.DOWNTIME, -1, []
    state.story.stage = "rewards"
    ref.tell("downtime.begun", pay=pay, slots=slots)
    for unit in state.standing():
        for status in list(unit.effects):
            end(ref, state, unit, status)
        unit.made, unit.omens, unit.copies, unit.marks = [], [], [], []
        unit.drop_caches()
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
        for errand in _every_errand(unit.sheet, state.options, on_offer(state.abilities))
        if errand.price <= unit.budget and (unit.slots or errand.kind in free)
    ]


@lru_cache(maxsize=256)
def _every_errand(
    sheet: UnitSheet, options: Options, table: tuple[Definition, ...]
) -> tuple[Errand, ...]:
    priced = [each for each in book_of(table).values() if each.price is not None]
    studies = _studies(options, sheet, priced)
    return (*_chores(sheet), *studies, *_wares(sheet, priced), *_sales(sheet))


def _chores(sheet: UnitSheet) -> Iterator[Errand]:
    yield from (Errand("done"), Errand("help"))
    if sheet.art == Art.SHAPING and not sheet.book[Art.SHAPING].effects:
        yield Errand("rewrite")
    if len(sheet.skills) > len(sheet.active_skills()):
        yield Errand("arrange")


def _studies(options: Options, sheet: UnitSheet, priced: list[Definition]) -> Iterator[Errand]:
    """The stats and skills that can be learned, arts' among them (EX-03)."""
    for stat, score in sheet.stats().items():
        if stat is not Stat.LORE and score < options.growth_wall:
            yield Errand("stat", stat, 5 * max(1, (score + 1) // 3))
    if sheet.lore + 1 in LORE_PRICES and (sheet.lore or options.awaken_lore):
        yield Errand("stat", Stat.LORE, LORE_PRICES[sheet.lore + 1])
    closed = (*sheet.skills, *options.banned_skills)
    for skill in priced:
        if skill.kind is Kind.SKILL and skill.name not in closed and sheet.may_learn(skill):
            yield Errand("skill", skill.name, skill.price or 0)


def _wares(sheet: UnitSheet, priced: list[Definition]) -> Iterator[Errand]:
    def stocked(kind: Kind, fits: Callable[[Definition], bool]) -> list[Errand]:
        wares = (each for each in priced if each.kind is kind and fits(each))
        return [Errand(SHOPS[kind], each.name, each.price or 0) for each in wares]

    spare = spare_hands(sheet)
    yield from stocked(Kind.WEAPON, lambda weapon: weapon.hands <= spare)
    yield from stocked(Kind.SUPPLY, lambda supply: supply.name not in sheet.supplies)
    if sheet.pegs < MOST_PEGS:
        yield Errand("supplies", Item.PEG, 1)
    yield from stocked(Kind.GARB, lambda garb: not sheet.garb)


def _sales(sheet: UnitSheet) -> Iterator[Errand]:
    """What can be sold back: anything with a price, unless the weapons need it to be carried."""
    for name in dict.fromkeys(filter(None, (*sheet.weapons, *sheet.supplies, sheet.garb))):
        sale = Errand("sell", name, -(price := sheet.book[name].price or 0))
        carries = Attribute.CARRY in sheet.book[name].standing
        if price and not (carries and spare_hands(replace(sheet, **_changes(sheet, sale))) < 0):
            yield sale
    if sheet.pegs > ISSUED_PEGS:
        yield Errand("sell", Item.PEG, -1)


def _earn(unit: Unit, amount: int) -> None:
    unit.budget = min(999, unit.budget + amount)


def _amend(unit: Unit, **changes: Any) -> None:
    unit.amend(**changes)
    refit(unit)


def run_errand(ref: Referee, state: ExorcistState, unit: Unit, errand: Errand) -> None:
    """Do an errand. The 造形リスト is rewritten as 術 grows, or for a slot (EX-09, EX-10)."""
    kind = errand.kind
    if kind not in (*NO_SLOT, unit.shop):
        unit.slots, unit.shop = unit.slots - 1, kind if kind in SHOPS.values() else ""
    if errand.what:
        _earn(unit, -errand.price)
        if kind != "stat":
            carry(state, unit, errand.what)
        _amend(unit, **_changes(unit.sheet, errand))
        title, left = Msg(f"errand.{kind}"), unit.budget
        ref.tell("downtime.errand", who=unit, errand=title, what=errand.name, left=left)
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
    elif has_coded(unit, Art.SHAPING) and (
        kind == "rewrite" or (kind, errand.what) == ("stat", Stat.LORE)
    ):
        write_shapes(ref, state, unit)
    elif (kind, errand.what) == ("stat", Stat.LORE):
        learn_art(ref, state, unit)


def grown(state: ExorcistState, unit: Unit) -> UnitSheet:
    """The sheet as it has grown, for the next mission."""
    sheet = replace(unit.sheet, abilities=unit.sheet.book.needed(unit.sheet.names()))
    return replace(sheet, name=unit.name, count=1, at="", offstage=False, budget=unit.budget)


def _changes(sheet: UnitSheet, errand: Errand) -> dict[str, Any]:
    what, selling = errand.what or "", errand.kind == "sell"
    if errand.kind == "stat":
        return {Stat(what).name.lower(): sheet.stats()[Stat(what)] + 1}
    if what == Item.PEG:
        return {"pegs": sheet.pegs + errand.price}
    field = SHOPS.get(sheet.book[what].kind, "skills")
    if field == "garb":
        return {"garb": None if selling else what}
    names = list(getattr(sheet, field))
    (names.remove if selling else names.append)(what)
    return {field: tuple(names)}


def _arrange(ref: Referee, unit: Unit) -> None:
    skills, size = unit.sheet.skills, len(unit.sheet.active_skills())
    active = ref.ask(unit, lambda: Some("active", skills, size, size, said))
    _amend(unit, skills=(*active, *(skill for skill in skills if skill not in active)))
    ref.tell("downtime.arranged", who=unit, skills=list(map(said, active)))
