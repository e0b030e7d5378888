"""Using a definition on one's turn: finding its targets, their resistance, and its effects."""

from collections.abc import Callable

from gyoji.engine.abilities.effects import perform
from gyoji.engine.abilities.scope import Scope, Situation
from gyoji.engine.questions import One, Some, Split
from gyoji.engine.referee import Referee
from gyoji.engine.state import MOST_FIGHTERS
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.definition import Definition
from gyoji.games.exorcist.model.field import cover, floor, in_view, screens, vacant
from gyoji.games.exorcist.model.modes import STEPS
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Pool
from gyoji.games.exorcist.model.verbs import Grant
from gyoji.games.exorcist.model.words import WORDS, Aim
from gyoji.games.exorcist.rules.checks import check
from gyoji.games.exorcist.rules.targets import ask_spot, pointing_at
from gyoji.text.message import Text

MOST_SHARES = 20


class Act(Situation, kw_only=True):
    """One use of a definition, and what has been chosen for it."""

    name: Text = ""
    level: int | None = None  # the 術 at which it is cast
    centre: int | None = None
    shares: dict[str, int] = {}  # by the target's id
    pool: Pool | None = None


def scope(state: ExorcistState, unit: Unit, used: Definition, level: int | None = None) -> Scope:
    return Scope(WORDS, state, unit, Act(subject=unit, name=used.label(), level=level), used)


def replaces_attack(at: Scope) -> bool:
    instead = at.ability.instead
    return bool(instead) and (instead is True or at.holds(instead))


def origins(state: ExorcistState, unit: Unit) -> list[Unit]:
    """Whom an art may be measured from: its caster, or one of their 術延起点 instead."""
    relays = [u for u in state.fighters if u.relay and u.owner == unit.id and not u.out]
    return [unit, *relays]


def ask_origin(
    ref: Referee, state: ExorcistState, unit: Unit, what: Text, catch: Callable[[int], int]
) -> int:
    """Ask for the one square from which an art with several targets is measured.

    `catch` counts what the art would have to work on from a square.
    """

    def question() -> One[Unit]:
        useful = [each for each in origins(state, unit) if catch(each.at)] or [unit]
        best = max(useful, key=lambda each: catch(each.at))
        return One("origin", useful, pointing_at, values={"what": what}, fallback=best)

    return ref.ask(unit, question).at


def in_range(state: ExorcistState, unit: Unit, radius: int) -> int:
    """The squares that an art with one target can reach, from any of its origins."""
    mask = 0
    for origin in origins(state, unit):
        mask |= grid.square(origin.at, radius)
    return mask & floor(state)


def in_reach(at: Scope, origin: int | None = None) -> list[Unit]:
    """Those whom it can be aimed at, from this origin or from any. Foes block an art's line."""
    state, unit, used = at.state, at.me, at.ability
    blocked = 0 if not used.sight else screens(state, unit) if used.is_cast else cover(state)
    starts = [each.at for each in origins(state, unit)] if used.is_cast else [unit.at]
    reached, allowed = 0, _allowed(at)
    for start in starts if origin is None else [origin]:
        away = grid.distances(start)
        for other in allowed:
            if away[other.at] <= used.reach and not (
                blocked and grid.between(start, other.at) & blocked
            ):
                reached |= grid.BIT[other.at]
    return [other for other in allowed if grid.BIT[other.at] & reached]


def _allowed(at: Scope) -> list[Unit]:
    people: list[Unit] = at.people(at.ability.among) if at.ability.among else at.state.standing()
    return people


def squares(at: Scope) -> int:
    """The squares on which it can be centred."""
    state, unit, used = at.state, at.me, at.ability
    if used.sight:
        mask = in_view(state, unit.at, used.reach)
    elif used.is_cast:
        mask = in_range(state, unit, used.reach)
    else:
        mask = grid.square(unit.at, used.reach) & floor(state)
    if used.aim is Aim.VACANT:
        return mask & vacant(state) if len(state.fighters) < MOST_FIGHTERS else 0
    return mask


def covered(at: Scope, centre: int) -> list[Unit]:
    area = grid.square(centre, at.ability.radius)
    return [other for other in _allowed(at) if grid.BIT[other.at] & area]


def steps_to(at: Scope, centre: int) -> int:
    """How much harder the activation check is for a square this far away."""
    return STEPS[at.ability.bands[: max(1, grid.distance(at.me.at, centre))][-1]]


def usual_targets(at: Scope, origin: int) -> list[Unit]:
    """Of those in reach, the foes if it does harm, and otherwise the friends."""
    book = at.me.sheet.book
    banes = (book.get(each.status) for each in at.ability.effects if isinstance(each, Grant))
    harms = any(each.harmful for each in at.ability.effects) or any(b and b.bane for b in banes)
    return [other for other in in_reach(at, origin) if (other.side != at.me.side) == harms]


def ask_centre(ref: Referee, at: Scope, *, rolled: bool) -> bool:
    """Ask for the square that it is aimed at. False if there is none, or its user backs out."""
    act, radius = at.situation, at.ability.radius
    act.centre = ask_spot(
        ref, at.state, at.me, act.name, lambda: squares(at), radius, rolled=rolled
    )
    return act.centre is not None


def carry_out(ref: Referee, at: Scope) -> bool:
    """Find the targets of a use that is paid for, and do its effects. False if it reached none."""
    used = at.ability
    if used.aim in (Aim.SQUARE, Aim.VACANT):
        if at.situation.centre is None and not ask_centre(ref, at, rolled=True):
            return False
        if used.aim is Aim.SQUARE:
            ref.tell("aimed", what=at.situation.name, at=grid.name(at.situation.centre))
            at.targets = covered(at, at.situation.centre)
    elif used.aim is Aim.AROUND:
        at.targets = _pick_around(ref, at)
    elif used.aim is Aim.SHARED:
        at.targets = _share_out(ref, at)
    if used.resist and at.targets:
        at.targets = [target for target in at.targets if not _resists(ref, at, target)]
        if not at.targets:
            return False
    at.referee = ref
    perform(at, used.timed.get(used.trigger, ()))
    return True


def _origin(ref: Referee, at: Scope, catch: Callable[[int], int]) -> int:
    if at.ability.is_cast:
        return ask_origin(ref, at.state, at.me, at.situation.name, catch)
    return int(at.me.at)


def _pick_around(ref: Referee, at: Scope) -> list[Unit]:
    def question() -> Some[Unit]:
        near, usual = in_reach(at, origin), usual_targets(at, origin)
        least = int(len(near) == 1)
        return Some("bless", near, least, label=pointing_at, fallback=usual or near[:least])

    origin = _origin(ref, at, lambda spot: len(usual_targets(at, spot)))
    return ref.ask(at.me, question)


def share_count(at: Scope) -> int:
    return max(1, min(MOST_SHARES, at.number(at.ability.shares)))


def _share_out(ref: Referee, at: Scope) -> list[Unit]:
    origin = _origin(ref, at, lambda spot: len(in_reach(at, spot)))
    targets = sorted(in_reach(at, origin), key=lambda each: grid.distance(origin, each.at))
    if not targets:
        return []
    total, names = share_count(at), [each.name for each in targets]
    at_nearest = [total] + [0] * (len(targets) - 1)
    shares = ref.ask(at.me, lambda: Split("bolts", names, total, fallback=at_nearest))
    at.situation.shares = {each.id: share for each, share in zip(targets, shares, strict=True)}
    return [each for each in targets if at.situation.shares[each.id]]


def resistance(at: Scope, target: Unit) -> tuple[int, int]:
    """The dice with which a target resists, and how many steps harder that is."""
    at.recipient = target
    return target.profile.resisting(at.ability.resist), at.number(at.ability.harder)


def _resists(ref: Referee, at: Scope, target: Unit) -> bool:
    """Roll a target's resistance. One that does not evade has none."""
    if target.out:
        return True
    dice, steps = resistance(at, target)
    if target.sheet.evades and check(ref, at.state, target, "resist", dice, steps, at.me).passed:
        return True
    if at.me.id not in target.cursed_by:
        target.cursed_by.append(at.me.id)
    return False
