"""A blow that has hit: who takes it, what armour and cards stop, and what is left."""

from functools import cache
from itertools import combinations_with_replacement

from msgspec import Struct

from gyoji.engine.prompts import Label
from gyoji.engine.questions import One, Some
from gyoji.engine.referee import Referee
from gyoji.games.shinen.model.cards import (
    FALSEHOOD,
    GUARDIAN,
    INITIATION,
    PURPLE_LYRE,
    card_label,
    card_name,
    face,
)
from gyoji.games.shinen.model.known import reveal
from gyoji.games.shinen.model.state import Character, ShinenState
from gyoji.games.shinen.model.terms import Ability, Edge, Gear
from gyoji.games.shinen.rules.checks import Check, attempt, rating_of
from gyoji.games.shinen.rules.damage import wound
from gyoji.games.shinen.rules.hands import discard, give_up, set_aside, show
from gyoji.text.message import Msg, Text

MIND_PER_POINT = 2
FIXED_DAMAGE = {FALSEHOOD: 20, PURPLE_LYRE: 50}  # SE-23, SE-24
CORROSION = 2
RESIST_TARGET = 12


class Blow(Struct):
    """The damage of one attack, spell or ruling, on its way to its target."""

    by: Character | None
    target: Character
    effect: int
    mental: bool = False
    pierces: int = 0
    card: int = 0
    edge: Edge | None = None
    braced: list[int] | None = None  # the cards to cancel it with, if the target has named them

    def label(self) -> Msg:
        return Msg("blow.mental" if self.mental else "blow.normal", effect=self.effect)


def soaked(faces: tuple[int, ...], each: int) -> int:
    """Sum the dice after armour or a ward has taken `each` from every one (SE-28, SE-46)."""
    return sum([face - each for face in faces if face > each])


def land(ref: Referee, state: ShinenState, blow: Blow) -> int:
    """Deal a blow that has hit, and return its damage.

    A point of effect is 1D10 life (SE-28), or 2 mind that no armour absorbs (SE-30). The target
    may first have to discard a card (SE-35).
    """
    _offer_guard(ref, state, blow)
    target = blow.target
    reveal(state, target, Gear.ARMOUR)
    _ruin_armour(ref, target, blow.card)
    if blow.edge is Edge.DISCARD:
        give_up(ref, target, 1)
    points = _cancel(ref, blow, _aim(ref, state, blow))
    if blow.mental:
        damage = MIND_PER_POINT * len(points)
        ref.tell("blow.mind", points=len(points), damage=damage)
    else:
        damage = _roll_damage(ref, state, target, points)
    if fixed := FIXED_DAMAGE.get(blow.card, 0):
        damage += fixed
        ref.tell("blow.fixed", card=face(blow.card).title, damage=fixed)
    wound(ref, target, *((0, damage) if blow.mental else (damage, 0)))
    if blow.edge and not target.out:
        _unbalance(ref, state, target, blow.edge)
    return damage


def _guard_label(guards: bool | None) -> Label:
    return Label(Msg("choice.guard" if guards else "engine.pass"))


def _no_guardian() -> list[tuple[bool | None, Text]]:
    return [(True, Msg("barred.no_guardian"))]


def _offer_guard(ref: Referee, state: ShinenState, blow: Blow) -> None:
    """Let 守護者 take the blow (SE-22).

    Everyone else with a card is asked, since asking only its holder would give the card away.
    """
    target = blow.target
    values: dict[str, object] = {"target": target, "blow": blow}

    def offer(who: Character) -> One[bool | None]:
        holds = GUARDIAN in who.hand
        return One(
            "guard",
            (True, None) if holds else (None,),
            _guard_label,
            tuple if holds else _no_guardian,
            values=values,
            about=blow,
            secret=True,
            order="no_guard",
        )

    others = [who for who in state.standing() if who.hand and who is not target]
    if taken := ref.window([who for who in others if who is not blow.by], offer, by=blow.by):
        blow.target, blow.braced = taken[0], None
        show(ref, blow.target, GUARDIAN)
        ref.tell("blow.guarded", who=blow.target, target=target)


def _ruin_armour(ref: Referee, who: Character, card: int) -> None:
    """Apply 入信 (SE-19, SE-20) or 紫の八弦琴 (SE-26) to the armour that it hits."""
    strongest = max(who.layers)
    if strongest and card == PURPLE_LYRE:
        who.layers = [0] * len(who.layers)
        ref.tell("armour.destroyed", who=who)
    elif strongest and card == INITIATION:
        left = who.layers[who.layers.index(strongest)] = max(0, strongest - CORROSION)
        ref.tell("armour.corroded", who=who, before=strongest, after=left)
        if not left:
            ref.tell("armour.layer_lost" if any(who.layers) else "armour.destroyed", who=who)


def _worn(who: Character) -> int:
    """How many layers of their armour are left."""
    return len(who.layers) - who.layers.count(0)


def _aim(ref: Referee, state: ShinenState, blow: Blow) -> list[int]:
    """Share out the pierces (SE-16). Returns the layers that each point ignores, most first."""
    if not blow.pierces:
        return [0] * blow.effect

    def label(way: tuple[int, ...]) -> Msg:
        return Msg("choice.aim", ways=[Msg("choice.layers", count=each) for each in way if each])

    def ways() -> One[tuple[int, ...]]:
        worn = _worn(blow.target)
        pierces = min(blow.pierces, worn * blow.effect)
        every = combinations_with_replacement(range(worn, -1, -1), blow.effect)
        options = [way for way in every if sum(way) == pierces]
        values: dict[str, object] = {"pierces": pierces}
        return One("aim", options, label, values=values, about=blow, fallback=options[-1])

    return list(ref.ask(blow.by or state.gm, ways))


@cache
def _brace_label(card: int) -> Label:
    return Label(Msg("choice.brace", card=card_name(card)), card_label(card).hint)


def bracing(blow: Blow) -> Some[int]:
    """Ask in advance for the cards to cancel with, should a blow that pierces nothing hit."""
    who = blow.target
    return Some("brace", who.hand, 0, blow.effect if _worn(who) else 0, _brace_label, about=blow)


def _cancel(ref: Referee, blow: Blow, points: list[int]) -> list[int]:
    """Let the armoured cancel a point a card (SE-31), and return the points that are left.

    A point that pierces every layer cannot be cancelled.
    """
    who = blow.target
    worn = _worn(who)
    through = points.count(worn) if worn else len(points)
    most = len(points) - through
    if not (most and who.hand):
        return points

    def which() -> Some[int]:
        values = {"blow": blow, "most": most}
        return Some(
            "cancel", who.hand, 0, most, card_label, values=values, about=blow, order="bear"
        )

    if cards := (ref.ask(who, which) if blow.braced is None else set_aside(who, blow.braced)[0]):
        discard(ref, who, cards)
        del points[through : through + len(cards)]
        ref.tell("blow.cancelled", who=who, count=len(cards), left=len(points))
    return points


def _roll_damage(ref: Referee, state: ShinenState, who: Character, points: list[int]) -> int:
    """Roll the points, each less the layers that it meets. A pierce skips the strongest."""
    layers = sorted(filter(None, who.layers), reverse=True)
    if state.options.absorb_per_hit:
        return _roll_as_one_hit(ref, layers, points)
    damage = 0
    for pierced in dict.fromkeys(points):
        roll, absorbed = ref.roll(points.count(pierced), 10), sum(layers[pierced:])
        dealt = roll.read(soaked, absorbed)
        key = "blow.absorbed" if absorbed else "blow.pierced" if pierced else "blow.dice"
        ref.tell(key, count=points.count(pierced), roll=roll, absorbed=absorbed, damage=dealt)
        damage += dealt
    return damage


def _roll_as_one_hit(ref: Referee, layers: list[int], points: list[int]) -> int:
    """Roll the points so that each layer absorbs once, from all the dice that meet it."""
    damage = 0
    for depth, layer in enumerate([*layers, 0]):
        if count := sum(min(pierced, len(layers)) == depth for pierced in points):
            roll = ref.roll(count, 10)
            damage += roll.total
            ref.tell("blow.dice", count=count, roll=roll, damage=roll.total)
        if layer and damage:
            damage = max(0, damage - layer)
            ref.tell("blow.absorbed_once", absorbed=layer, damage=damage)
    return damage


def _unbalance(ref: Referee, state: ShinenState, who: Character, edge: Edge) -> None:
    """Knock them down (SE-36) or disarm them (SE-37), unless they resist."""

    def resists(stat: Ability) -> bool:
        check = Check(who, stat, rating_of(state, who, stat), RESIST_TARGET, pass_or_fail=True)
        return attempt(ref, state, check)

    if edge is Edge.KNOCK_DOWN and not resists(Ability.PHYSIQUE):
        who.prone = True
        ref.tell("blow.knocked_down", who=who)
    elif edge is Edge.DISARM and who.armed and not resists(Ability.REFLEX):
        who.disarmed = True
        ref.tell("blow.disarmed", who=who)
