"""A blow that has hit: who takes it, what armour and cards stop, and what is left."""

from collections.abc import Callable
from functools import partial
from itertools import combinations_with_replacement

from msgspec import Struct

from gyoji.dice.rolls import conclude
from gyoji.engine.abilities.scope import Scope
from gyoji.engine.prompts import Label
from gyoji.engine.questions import One, Outcome, Some
from gyoji.engine.referee import Referee
from gyoji.games.shinen.model.cards import GUARDIAN
from gyoji.games.shinen.model.definitions import Weapon
from gyoji.games.shinen.model.effects import WORDS
from gyoji.games.shinen.model.known import reveal
from gyoji.games.shinen.model.state import Character, ShinenState
from gyoji.games.shinen.model.terms import Ability, Condition, Edge, Gear, Stat, Trigger
from gyoji.games.shinen.rules.checks import Check, attempt, rating_of
from gyoji.games.shinen.rules.damage import afflict, wound
from gyoji.games.shinen.rules.hands import discard, give_up, set_aside, show
from gyoji.games.shinen.rules.powers import Happening, fire, modified
from gyoji.text.message import Msg, Text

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
    weapon: Weapon | None = None
    extra: int = 0  # damage that nothing absorbs or cancels
    is_attack: bool = True  # if not, what waits for a hit is not set off
    is_wanted: bool | None = None  # in odds that end with it: whether its hit is a success

    def label(self) -> Msg:
        return Msg("blow.mental" if self.mental else "blow.normal", effect=self.effect)


def happening(state: ShinenState, blow: Blow) -> Happening:
    """A blow as its dealer's act, with the weapon and the card that are in play."""
    dealing = Happening(subject=blow.by, other=blow.target, blow=blow)
    if blow.card or (blow.weapon and blow.weapon.effects):
        dealing.sources = [
            (blow.by, power)
            for power in (blow.weapon, state.deck.cards.get(blow.card))
            if power and power.effects
            if not power.when or Scope(WORDS, state, blow.by, dealing, power).holds(power.when)
        ]
    return dealing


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
    if blow.by and blow.is_attack:
        fire(ref, state, Trigger.HIT, happening(state, blow))
    if blow.edge is Edge.DISCARD:
        give_up(ref, state, target, 1)
    points = _cancel(ref, state, blow, _aim(ref, state, blow))
    rolls = _rolls(ref, state, blow, points)
    if blow.is_wanted is None:
        damage = max(0, sum(roll(ref) for roll in rolls) + blow.extra)
    else:
        damage = conclude(ref, rolls, partial(_outcome, blow)).damage
    if blow.extra:
        ref.tell("blow.extra", extra=f"{blow.extra:+}", damage=damage)
    wound(ref, target, 0 if blow.mental else damage, damage if blow.mental else 0)
    if blow.edge and not target.out:
        _unbalance(ref, state, target, blow.edge)
    if damage:
        hurt = Happening(subject=target, other=blow.by, blow=blow, damage=damage)
        fire(ref, state, Trigger.HURT, hurt)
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

    others = [w for w in state.standing() if w.hand and w is not target and w is not blow.by]
    if others and (taken := ref.window(others, offer, by=blow.by)):
        blow.target, blow.braced = taken[0], None
        show(ref, state, blow.target, GUARDIAN)
        ref.tell("blow.guarded", who=blow.target, target=target)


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


def bracing(state: ShinenState, blow: Blow) -> Some[int]:
    """Ask in advance for the cards to cancel with, should a blow that pierces nothing hit."""
    who = blow.target

    def label(card: int) -> Label:
        return Label(Msg("choice.brace", card=state.deck.names[card]), state.deck.label(card).hint)

    return Some("brace", who.hand, 0, blow.effect if _worn(who) else 0, label, about=blow)


def _cancel(ref: Referee, state: ShinenState, blow: Blow, points: list[int]) -> list[int]:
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
            "cancel", who.hand, 0, most, state.deck.label, values=values, about=blow, order="bear"
        )

    if cards := (
        ref.ask(who, which) if blow.braced is None else set_aside(state, who, blow.braced)[0]
    ):
        discard(ref, state, who, cards)
        del points[through : through + len(cards)]
        ref.tell("blow.cancelled", who=who, count=len(cards), left=len(points))
    return points


def _outcome(blow: Blow, rolled: int) -> Outcome:
    return Outcome(bool(blow.is_wanted), max(0, rolled + blow.extra))


def _rolls(
    ref: Referee, state: ShinenState, blow: Blow, points: list[int]
) -> list[Callable[[Referee], int]]:
    """List the rolls that add up to the damage. A pierce skips the strongest layer."""
    who, dealer = blow.target, blow.by or blow.target
    if blow.mental:
        return [partial(_work_out_mind, state, dealer, len(points))]
    layers = sorted(filter(None, who.layers), reverse=True)
    armour = sum(layers)
    more = modified(ref, state, who, Stat.ABSORPTION, armour, happening(state, blow)) - armour
    if state.formulas.life_damage and points:
        numbers = len(points), max(0, armour + more), blow.pierces
        return [partial(_work_out_life, state, dealer, numbers)]
    if state.options.absorb_per_hit:
        return [partial(_roll_as_one_hit, layers, points, more)]
    return [
        partial(_roll_points, points.count(pierced), pierced, max(0, sum(layers[pierced:]) + more))
        for pierced in dict.fromkeys(points)
    ]


def _work_out_mind(state: ShinenState, dealer: Character, points: int, ref: Referee) -> int:
    damage = points and max(0, state.work_out("mind_damage", dealer, (points,), ref))
    ref.tell("blow.mind", points=points, damage=damage)
    return damage


def _work_out_life(
    state: ShinenState, dealer: Character, numbers: tuple[int, int, int], ref: Referee
) -> int:
    damage = max(0, state.work_out("life_damage", dealer, numbers, ref))
    ref.tell("blow.worked_out", points=numbers[0], absorbed=numbers[1], damage=damage)
    return damage


def _roll_points(count: int, pierced: int, absorbed: int, ref: Referee) -> int:
    roll = ref.roll(count, 10)
    damage = roll.read(soaked, absorbed)
    key = "blow.absorbed" if absorbed else "blow.pierced" if pierced else "blow.dice"
    ref.tell(key, count=count, roll=roll, absorbed=absorbed, damage=damage)
    return damage


def _roll_as_one_hit(layers: list[int], points: list[int], more: int, ref: Referee) -> int:
    """Roll the points so that each layer absorbs once, from all the dice that meet it."""
    damage = 0
    for depth, layer in enumerate([*layers, max(more, -sum(layers))]):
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
        afflict(ref, who, Condition.PRONE)
    elif edge is Edge.DISARM and who.armed and not resists(Ability.REFLEX):
        afflict(ref, who, Condition.DISARMED)
