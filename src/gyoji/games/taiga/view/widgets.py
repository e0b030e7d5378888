"""The rows, the order of turns and a card for each warrior."""

from functools import cache, lru_cache

from msgspec.structs import replace

from gyoji.engine.abilities.checking import learned
from gyoji.engine.abilities.scope import Scope
from gyoji.engine.abilities.sentences import sentence
from gyoji.engine.abilities.using import uses_left
from gyoji.engine.effects import with_time_left
from gyoji.engine.redrawing import reused
from gyoji.engine.widgets import (
    Banner,
    FighterCard,
    Gauge,
    Roster,
    Section,
    Slot,
    Table,
    Tag,
    Track,
    Widget,
)
from gyoji.games.taiga.model.arts import Art
from gyoji.games.taiga.model.bounds import REMEMBERED
from gyoji.games.taiga.model.gear import Item
from gyoji.games.taiga.model.rows import EVERYWHERE, FIELD, row_name
from gyoji.games.taiga.model.shelf import hint_for, shelf
from gyoji.games.taiga.model.state import UNCONSCIOUS_AT, TaigaState, Warrior
from gyoji.games.taiga.model.terms import Phase, Role, Skill, Timing, name_of
from gyoji.games.taiga.model.verbs import WORDS
from gyoji.games.taiga.rules.field import ranks
from gyoji.games.taiga.rules.rounds import precedence
from gyoji.text.message import Msg, Text, term

_word = cache(Msg)  # a message with no values is built once


def view(state: TaigaState, seat: str) -> list[Widget]:
    """Draw the state for a seat."""
    sides = {who.side for who in state.fighters if who.seat == seat}
    shown = [who for who in state.fighters if not (who.out and who.role is not Role.PERSON)]
    widgets = [
        _banner(state),
        _rows(state, sides),
        Roster([_card_in(state, who, seat, ally=who.side in sides) for who in shown]),
    ]
    return (
        [*widgets, _order(state)]
        if state.phase is Phase.TURNS and not state.options.by_hand
        else widgets
    )


def _banner(state: TaigaState) -> Banner:
    in_a_round = state.round and state.phase is not Phase.FREE_PLAY
    tags = [Tag(Msg("view.round", round=state.round))] if in_a_round else []
    if turn := state.turn:
        who = state.fighter(turn.who)
        tags.append(Tag(Msg("view.turn", who=who, letter=turn.extra), "notice"))
    elif not state.over and state.phase is not Phase.TURNS:
        tags.append(Tag(term(state.phase)))
    if state.ambushers:
        tags.append(Tag(Msg("view.ambush", side=state.ambushers), "bad"))
    if state.ground:
        tags.append(Tag(term(state.ground), "notice", _word("hint.ground")))
    if state.budget:
        tags.append(Tag(Msg("view.budget", amount=state.budget), "dim"))
    return Banner(tags)


def _rows(state: TaigaState, sides: set[str]) -> Track:
    held = ranks(state)
    seen = [who for who in state.standing() if not who.hidden or who.side in sides]
    places = [(who.row, who.id, who.name if who.flying else "") for who in seen]
    return _field(tuple(places), held, [(trap.row, trap.found) for trap in state.traps])


@reused
def _field(
    places: tuple[tuple[int, str, str], ...],  # each one's row, id and, if aloft, name
    held: dict[int, tuple[str, str]],
    traps: list[tuple[int, bool]],
) -> Track:
    def slot(row: int) -> Slot:
        here = {id_: aloft for at, id_, aloft in places if at == row}
        tags = [Tag(Msg(f"rank.{held[row][1]}", side=held[row][0]))] if row in held else []
        tags += [
            Tag(_word("view.found_trap"), "bad") if found else Tag(term(Skill.TRAP), "secret")
            for at, found in traps
            if at == row
        ]
        tags += [Tag(Msg("view.aloft", who=name), "notice") for name in here.values() if name]
        return Slot(row_name(row), list(here), tags, "plain" if row in FIELD else "dim")

    return Track(_word("view.rows"), [slot(row) for row in EVERYWHERE], rows=True)


def _order(state: TaigaState) -> Table:
    def progress(who: Warrior) -> str:
        if state.turn and state.turn.who == who.id:
            return "view.acting"
        return "view.waiting" if who.waiting else "view.done"

    counted = sorted((w for w in state.standing() if w.initiative), key=precedence, reverse=True)
    return _table(tuple([(who.initiative, who.name, progress(who)) for who in counted]))


@reused
def _table(lines: tuple[tuple[int, str, str], ...]) -> Table:
    heads = [_word("field.initiative"), _word("field.who"), _word("group.turn")]
    rows: list[list[Text]] = [[str(count), name, _word(key)] for count, name, key in lines]
    return Table(_word("view.order"), heads, rows)


def _card_in(state: TaigaState, who: Warrior, seat: str, *, ally: bool) -> FighterCard:
    linked = [other.name for other in state.fighters if other.id in who.links] if who.links else []
    active = state.turn is not None and state.turn.who == who.id
    closed = state.is_closed(who, seat)
    tags = _conditions(who, linked) + _skills(state, who, closed=closed)
    card = _card(who.id, who, tags, ally or not who.hidden, active)
    return replace(card, subtitle="", sections=()) if closed else card


@reused
def _card(id_: str, who: Warrior, tags: list[Tag], in_sight: bool, active: bool) -> FighterCard:
    gauges = [Gauge(_word("field.hp"), who.hp, who.most_hp)]
    if who.role is not Role.BARRIER and in_sight:
        gauges += [
            Gauge(_word("field.actions"), who.actions),
            Gauge(_word("field.moves"), who.moves),
        ]
    gear = [_item(item) for item in who.gear.values()]
    purse = {"money": who.money, "wealth": who.wealth}
    bag = [_item(item) for item in who.bag]
    bag += [Tag(Msg(f"paid.{name}", amount=amount)) for name, amount in purse.items() if amount]
    sections = {"field.gear": gear, "field.bag": bag}
    return FighterCard(
        id_,
        who.name,
        who.side,
        _stats(*who.stats.values()),
        gauges,
        tags,
        [Section(_word(title), tags) for title, tags in sections.items() if tags],
        active=active,
        out=not who.up,
    )


def _conditions(who: Warrior, linked: list[str]) -> list[Tag]:
    """The tags of a warrior's states, with how far down they are (HR-47, HR-48)."""
    tags = []
    if who.hp <= 0:
        degree = "unconscious" if who.hp <= UNCONSCIOUS_AT else "down"
        tags.append(Tag(Msg(f"view.{degree}"), "bad", Msg(f"hint.{degree}")))
    if who.hidden:
        tags.append(Tag(_word("view.hidden"), "secret"))
    states = {"flying": who.flying, "riding": who.riding, "carrying": who.carrying}
    tags += [Tag(Msg(f"view.{name}"), "notice") for name, holds in states.items() if holds]
    if who.shape:
        tags.append(Tag(Msg("view.shape", stat=who.shape), "notice"))
    if linked:
        tags.append(Tag(Msg("view.links", who=linked), "notice"))
    for status, effect in who.effects.items():
        name = with_time_left(status, effect)
        sized = Msg("status_amount", what=name, amount=effect.amount) if effect.amount else name
        tags.append(Tag(sized, "notice"))
    return tags + [Tag(name_of(m.name), "notice", sentence(WORDS, m.effect)) for m in who.marks]


@lru_cache(maxsize=REMEMBERED)
def _stats(valour: int, agility: int, spirit: int) -> Msg:
    return Msg("view.stats", valour=valour, agility=agility, spirit=spirit)


def _skills(state: TaigaState, who: Warrior, *, closed: bool) -> list[Tag]:
    """Tag each skill and art, with the uses that are left if it has a limit and they are known."""
    skills, tags = shelf(state.skills), []
    held: list[tuple[Art, int | None]] = [
        (skills[n], left) for n, left in who.uses.items() if n in skills
    ]
    for art, left in held + [(art, who.art_uses.get(art.name)) for art in who.sheet.arts]:
        if not (closed or art.is_counted):
            left = uses_left(Scope(WORDS, state, who, None, learned(art)))
        tags.append(_skill(art, None if closed else left))
    return tags


@lru_cache(maxsize=REMEMBERED)
def _skill(art: Art, left: int | None) -> Tag:
    if left is None:
        return Tag(art.label(), "plain", hint_for(art))
    useful = left or art.free or Timing.CHECK in art.timed
    return Tag(Msg("view.uses", what=art, left=left), "plain" if useful else "dim", hint_for(art))


@lru_cache(maxsize=REMEMBERED)
def _item(item: Item) -> Tag:
    return Tag(item.label(), "dim" if item.flavour else "plain", item.describe())
