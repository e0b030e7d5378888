"""The screen: the round, the map, and a card for each fighter in the order of play."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from gyoji.engine.abilities.sentences import sentence
from gyoji.engine.redrawing import reused
from gyoji.engine.widgets import (
    Banner,
    Board,
    FighterCard,
    Gauge,
    Roster,
    Section,
    Tag,
    Terrain,
    Token,
    Tone,
    Widget,
    Zone,
)
from gyoji.games.exorcist.model import grid, maps, terms
from gyoji.games.exorcist.model.book import about
from gyoji.games.exorcist.model.definition import Definition
from gyoji.games.exorcist.model.field import extent
from gyoji.games.exorcist.model.kit import is_weapon
from gyoji.games.exorcist.model.names import said
from gyoji.games.exorcist.model.profile import derive
from gyoji.games.exorcist.model.setup import turn_order
from gyoji.games.exorcist.model.sheet import UnitSheet
from gyoji.games.exorcist.model.state import ExorcistState, Peg, Thing, Unit
from gyoji.games.exorcist.model.terms import Item, Phase, Pool, Stat
from gyoji.games.exorcist.model.words import WORDS
from gyoji.games.exorcist.rules import attacks
from gyoji.games.exorcist.rules.damage import armour_of
from gyoji.text.message import Msg, Text, term

_EVASION, _ARMOUR, _TAINT = Msg("field.evasion"), Msg("card.armour"), Msg("card.taint")


def view(state: ExorcistState, seat: str) -> list[Widget]:
    downtime = state.phase is Phase.DOWNTIME
    units = [state.fighters[place] for place in state.order or turn_order(state)]
    cards = [_card(u.id, u, armour_of(state, u), downtime, state.is_acting(u)) for u in units]
    standing = [(unit.id, unit.at, unit.lure) for unit in state.standing()]
    board = _board(state.map, state.things, state.pegs, standing)
    return [_banner(state), board, Roster(sorted(cards, key=lambda card: card.out))]


def _banner(state: ExorcistState) -> Banner:
    fighting, turn = state.phase is Phase.COMBAT, state.turn
    tags = [Tag(Msg("round.begun", round=state.round) if fighting else term(state.phase))]
    if turn.who >= 0:
        tags.append(Tag(Msg("turn.begun", who=state.fighters[turn.who]), "notice"))
        if turn.dashed:
            tags.append(Tag(Msg("purpose.dash"), hint=Msg("dash.penalty")))
        if turn.winnings and not turn.attacked:
            tags.append(Tag(Msg("gamble.tag", amount=turn.winnings), "good"))
    if waiting := [state.fighters[p] for p in state.queue if not state.fighters[p].out]:
        tags.append(Tag(Msg("turn.next", who=waiting[0]), "dim"))
    return Banner(tags)


@reused
def _board(
    map_text: str,
    things: list[Thing],
    pegs: list[Peg],
    standing: list[tuple[str, int, int | None]],  # each one's id, square and lure
) -> Board:
    layout, heaps = maps.layout(map_text), Counter[tuple[int, Msg]]()
    for thing in things:
        heaps[thing.at, term(thing.prop)] += thing.toughness
    tokens = [
        Token(grid.cell(spot), label=label, note=Msg("thing.note", left=toughness))
        for (spot, label), toughness in heaps.items()
    ]
    tokens += [Token(grid.cell(peg.at), label=term(Item.PEG)) for peg in pegs]
    decoys = dict.fromkeys(lure for _, _, lure in standing)
    tokens += [Token(grid.cell(at), label=term(Item.DECOY)) for at in decoys if at is not None]
    tokens += [Token(grid.cell(at), id_) for id_, at, _ in standing]
    zones = [
        Zone(term(peg.ward), grid.cells(extent(peg) & layout.floor), "good")
        for peg in pegs
        if peg.ward
    ]
    return Board("square", layout.rows, _legend(map_text), tokens, zones)


@lru_cache(maxsize=64)
def _legend(map_text: str) -> dict[str, Terrain]:
    used = {mark: terrain for mark, terrain in maps.LEGEND.items() if mark in map_text}
    return used | {maps.FLOOR: maps.LEGEND[maps.FLOOR]}


@reused
def _card(id_: str, unit: Unit, armour: int, downtime: bool, active: bool) -> FighterCard:
    sheet, it, closed = unit.sheet, unit.profile, unit.outlined
    if sheet.kaii:
        gauges = [Gauge(Msg("field.toughness"), unit.hp, it.hp)]
    else:
        gauges = [Gauge(term(Pool.HP), unit.hp, it.hp), Gauge(term(Pool.MP), unit.mp, it.mp)]
    if sheet.evades:
        gauges.append(
            Gauge(_EVASION, unit.evasion, None if closed else max(unit.evasion, it.evasion))
        )
    if armour:
        gauges.append(Gauge(_TAINT if sheet.kaii else _ARMOUR, armour))
    if Item.DOLL in unit.items:
        gauges.append(Gauge(term(Item.DOLL), unit.items[Item.DOLL]))
    if downtime and not sheet.npc:
        gauges += [Gauge(Msg("field.budget"), unit.budget), Gauge(Msg("field.slots"), unit.slots)]
    scores = {stat.name.lower(): it.stats[stat] for stat in Stat}
    at = grid.name(unit.at)
    subtitle: Text = at if closed else Msg("card.stats", move=it.move, at=at, **scores)
    carried = [_supply(item, n) for item, n in unit.items.items() if n]
    sections = [
        *_sections(sheet, closed),
        *([Section(Msg("field.items"), carried)] if carried else []),
    ]
    tags = list(_tags(unit))
    return FighterCard(
        id_, unit.name, unit.side, subtitle, gauges, tags, sections, active, unit.out
    )


@lru_cache(maxsize=1024)
def _supply(item: str, left: int) -> Tag:
    return Tag(Msg("supply.left", item=said(item), left=left))


def _timed(what: Text, left: int, tone: Tone, hint: Text = "") -> Tag:
    return Tag(Msg("engine.left", what=what, left=left), tone, hint)


def _named(definition: Definition, tone: Tone = "plain") -> Tag:
    """Name a definition, with what it does unless it is gear that only attacks."""
    is_plain = definition.attack and not definition.effects
    return Tag(definition.label(), tone, "" if is_plain else about(definition))


def _tags(unit: Unit) -> Iterator[Tag]:
    book = unit.sheet.book
    if art := unit.sheet.art:
        yield _named(book[art])
    for shield in unit.profile.shields:
        yield Tag(Msg("card.shield", item=said(shield)), "good")
    for name, effect in unit.effects.items():
        tag = _named(book[name], "bad" if book[name].bane else "good")
        yield _timed(tag.label, effect.left, tag.tone, tag.hint) if effect.clock else tag
    for mark in unit.marks:
        yield Tag(said(mark.name), "notice", sentence(WORDS, mark.effect))
    for each in unit.omens:
        hint = terms.about(each.omen) if each.omen else ""
        yield _timed(Msg("omen.tag", omen=each.omen or "？"), each.left, "secret", hint)
    for made in unit.made:
        if made.uses or is_weapon(unit, made.item):
            yield _timed(Msg("shaping.tag", item=said(made.item)), made.left, "notice")
    for art, left in unit.copied_arts().items():
        yield _timed(Msg("mimicry.tag", art=said(art)), left, "notice", about(book[art]))


@lru_cache(maxsize=256)
def _sections(sheet: UnitSheet, closed: bool) -> list[Section]:
    book, active = sheet.book, sheet.active_skills()
    parts = {
        "attacks": [
            Tag(m.name, hint="" if closed else attacks.terms(m, m.steps[m.rings[0][0]] or 0))
            for m in derive(sheet).modes
            if m.rings and not (m.spends and book[m.spends].is_supply)
        ],
        "weapons": [_named(book[each]) for each in (*sheet.weapons, sheet.garb) if each],
        "skills": [_named(book[s], "plain" if s in active else "dim") for s in sheet.skills],
        "form": [Tag(term(sheet.form))] if sheet.form else [],
        "shapes": [Tag(said(item)) for item in sheet.shapes],
    }
    return [Section(Msg(f"field.{key}"), tags) for key, tags in parts.items() if tags]
