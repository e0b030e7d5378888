"""A check (行為判定): 2D6 against 5 plus the distance to a usable skill."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache, partial
from typing import Any

from gyoji.engine.abilities.scope import Scope
from gyoji.engine.abilities.verbs import How
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.choices import Act
from gyoji.games.shinobigami.model.grid import (
    BASE_TARGET,
    FIELD_OF,
    WIDTH,
    Layout,
    Skill,
    gaps_beside,
    substitute,
)
from gyoji.games.shinobigami.model.ninpo.verbs import (
    GRID,
    SHEET,
    FillGaps,
    Reshape,
    Terrain,
    WrapRows,
    WrapSides,
)
from gyoji.games.shinobigami.model.ninpo.words import Duration, Stat, Trigger
from gyoji.games.shinobigami.model.situations import TOTAL_WITHOUT_A_ROLL, Check, Situation
from gyoji.games.shinobigami.model.state import AT_SPEED, Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import (
    FIELDS,
    PASSING,
    Ailment,
    Battlefield,
    Grade,
    Purpose,
)
from gyoji.games.shinobigami.rules import battlefields, damage, effects, fumbles, moments, recovery
from gyoji.games.shinobigami.rules.conditions import skills, standing
from gyoji.text.message import Later, Msg, Text

PLAIN_FUMBLE, HIGHEST_FUMBLE = 2, 11
_STRAINING = (Purpose.HIT, Purpose.INFORMATION, Purpose.EMOTION)
_RESISTING = (Purpose.DODGE, Purpose.BREAK)
_OF_CHECKS = (GRID, Stat.CHECK, Stat.RESISTANCE, Terrain.key)
_FELT_IN_CHECKS = {Battlefield.CROWD, Battlefield.WATER}


def make(
    ref: Referee, state: ShinobigamiState, check: Check, boosts: Sequence[Act] | None = None
) -> bool:
    """Make a check, with every reaction to it, and return whether it passed.

    `boosts` rode on the prompt that led here; None if no prompt did. Under 逆凪 it fails with no
    roll, unless something such as 完全成功 has decided it (SG-54, SG-56).
    """
    ninja = check.subject
    moments.BEFORE_ROLL.run(ref, state, check, boosts)
    if check.forced or ninja.sakanagi:
        check.grade = check.forced or Grade.FAILURE
        key = "check.forced" if check.forced else "check.sakanagi"
        ref.tell(key, who=ninja, purpose=check.purpose, grade=check.grade)
    else:
        bearing = set_numbers(state, check)
        if bearing or ninja.marks:
            _spend_marks(ninja, bearing)
        ninja.detour = None
        roll(ref, state, check)
        moments.AFTER_ROLL.run(ref, state, check)
    forced = check.forced
    moments.happen(ref, state, Trigger.SETTLED, check)
    if check.forced and check.forced is not forced:
        check.grade = check.forced
        ref.tell("check.forced", who=ninja, purpose=check.purpose, grade=check.grade)
    if state.ruling:
        check.grade, state.ruling = state.ruling, None
        ref.tell("check.ruled", who=ninja, purpose=check.purpose, grade=check.grade)
    if check.grade is Grade.SPECIAL:
        recovery.recover(ref, state, ninja, 1)
    elif check.grade is Grade.FUMBLE:
        fumbles.fumble(ref, state, ninja)
    if ninja.wounded and check.purpose in _STRAINING:
        damage.mishap(ref, state, ninja, Ailment.WOUND)
    return check.grade in PASSING


def _spend_marks(ninja: Ninja, bearing: Sequence[tuple[Scope, Any]]) -> None:
    """End the marks that last for one check, if they bore on this one."""
    for at, effect in bearing:
        if effect.lasts is Duration.CHECK and at.ability in at.me.marks:
            at.me.marks.remove(at.ability)
    spent = SHEET, Duration.CHECK
    ninja.marks = [m for m in ninja.marks if (m.effect.topic, m.effect.lasts) != spent]


def usable_skills(state: ShinobigamiState, ninja: Ninja) -> tuple[Skill, ...]:
    """List the skills that are neither in a lost field (SG-51) nor paralysed (SG-30).

    The dying have them all, for their last blow.
    """
    held = skills(state, ninja) if SHEET in state.topics else ninja.sheet.skills
    if not (ninja.lost or ninja.paralysed) or ninja.dead:
        return held
    return _still_usable(held, (*ninja.lost,), (*ninja.numbed,), (*ninja.paralysed,))


@lru_cache(maxsize=4096)
def _still_usable(
    held: tuple[Skill, ...],
    lost: Collection[str],
    numbed: Collection[str],
    paralysed: Collection[str],
) -> tuple[Skill, ...]:
    gone = [field for field in lost if field not in numbed]
    return tuple([s for s in held if FIELD_OF[s] not in gone and s not in paralysed])


def layout_of(state: ShinobigamiState, ninja: Ninja, situation: Situation | None = None) -> Layout:
    """Get a ninja's grid as their abilities reshape it."""
    layout = ninja.sheet.layout
    for _, effect in standing(state, ninja, GRID, situation):
        layout = _reshaped(layout, effect)
    return layout


def _reshaped(layout: Layout, effect: Reshape) -> Layout:
    if isinstance(effect, FillGaps):
        gaps = gaps_beside(FIELDS.index(effect.field)) if effect.field else range(WIDTH)
        return layout._replace(filled=layout.filled.union(gaps))
    sides, rows = isinstance(effect, WrapSides), isinstance(effect, WrapRows)
    return Layout(layout.filled, layout.wraps_sides or sides, layout.wraps_rows or rows)


def fumble_at(state: ShinobigamiState, plot: int) -> int:
    """Get the fumble value at a plot: the plot itself (SG-09)."""
    return max(plot, PLAIN_FUMBLE) if state.options.fumble_floor else plot


def special_and_fumble(state: ShinobigamiState, ninja: Ninja) -> tuple[int, int]:
    """Get the special and fumble values that a plain check of a ninja's would have now."""
    check = Check(subject=ninja, skill=next(iter(Skill)))
    set_numbers(state, check)
    return check.special, min(check.fumble, HIGHEST_FUMBLE)


def set_numbers(state: ShinobigamiState, check: Check) -> Sequence[tuple[Scope, Any]]:
    """Work out a check's target, bonus and fumble value, and return the effects that bore on it."""
    ninja = check.subject
    usual = fumble_at(state, ninja.plot) if ninja.plot and state.stage in AT_SPEED else PLAIN_FUMBLE
    if state.battlefield in _FELT_IN_CHECKS or not state.topics.isdisjoint(_OF_CHECKS):
        return _set_modified(state, check, usual)
    _find_start(state, check, ninja.sheet.layout)
    check.fumble += usual - PLAIN_FUMBLE
    return ()


def _set_modified(state: ShinobigamiState, check: Check, fumble: int) -> list[tuple[Scope, Any]]:
    ninja = check.subject
    _find_start(state, check, layout_of(state, ninja, check))  # a modifier can depend on it
    bearing = standing(state, ninja, Stat.CHECK, check)
    # A fumble value that is set takes the place of the plot's, and what is added comes on top.
    added, check.fumble = check.fumble - PLAIN_FUMBLE, fumble
    for at, effect in bearing:
        if effect.how is not How.ADD:
            effects.apply_to_check(check, at, effect)
    check.fumble += added
    battlefields.bear_on(state, check)
    for at, effect in bearing:
        if effect.how is How.ADD:
            effects.apply_to_check(check, at, effect)
    if check.other and check.purpose in _RESISTING:
        for at, effect in standing(state, check.other, Stat.RESISTANCE, check):
            effects.apply_to_check(check, at, effect)
    return bearing + standing(state, ninja, GRID, check)


def _find_start(state: ShinobigamiState, check: Check, layout: Layout) -> None:
    """Set the target from the nearest usable skill, unless the player has picked another."""
    assert check.skill
    usable = usable_skills(state, check.subject)
    if (picked := check.subject.detour) and picked in usable:
        usable = (picked,)
    check.start, check.target = substitute(usable, check.skill, layout)


def total(state: ShinobigamiState, check: Check | None) -> int:
    """Get a check's total (達成値). What needs no check counts as passing without a roll."""
    if check is None or check.forced or check.roll is None:
        return TOTAL_WITHOUT_A_ROLL[check is None or check.passed]
    jammed = (state.stand_ins.jammed_die,) * check.jams
    return sum(check.roll.read(_after_jams, jammed)) + check.bonus


def roll(ref: Referee, state: ShinobigamiState, check: Check) -> None:
    check.roll, check.jams, check.reroll = ref.roll(2, 6), 0, False
    judge(ref, state, check)


def judge(ref: Referee, state: ShinobigamiState, check: Check) -> None:
    """Read the dice as they now lie, and show the working."""
    check.grade = check.forced or read(state, check)
    _show(ref, state, check)


def read(state: ShinobigamiState, check: Check) -> Grade:
    assert check.roll
    needed, jammed = check.target - check.bonus, (state.stand_ins.jammed_die,) * check.jams
    return check.roll.read(grade, needed, check.special, min(check.fumble, HIGHEST_FUMBLE), jammed)


def grade(
    faces: tuple[int, ...], needed: int, special: int, fumble: int, jammed: tuple[int, ...]
) -> Grade:
    """Grade two dice. Modifiers reach neither special nor fumble, and a fumble beats a special."""
    natural = sum(_after_jams(faces, jammed) if jammed else faces)
    if natural <= fumble:
        return Grade.FUMBLE
    if natural >= special:
        return Grade.SPECIAL
    return Grade.SUCCESS if natural >= needed else Grade.FAILURE


def _after_jams(faces: tuple[int, ...], jammed: tuple[int, ...]) -> tuple[int, ...]:
    """Get the faces after each 判定妨害 has turned the highest die that is left."""
    return (*jammed[:2], *faces)[:2]


def _show(ref: Referee, state: ShinobigamiState, check: Check) -> None:
    """Log a roll with its working. Only `insiders` are told the skill of an ougi's break check."""
    ninja = check.subject
    verdict: object = check.grade
    if check.grade is Grade.FUMBLE:
        fumble = min(check.fumble, HIGHEST_FUMBLE)
        by_plot = fumble == ninja.plot and state.stage in AT_SPEED
        verdict = Msg("check.by_plot" if by_plot else "check.by_value", value=fumble)
    head = {"who": ninja, "purpose": check.purpose, "grade": verdict}
    tell: Callable[..., None] = ref.tell
    if check.insiders is not None:
        ref.tell_others(check.insiders, "check.veiled", dice=Later(_dice, state, check, ()), **head)
        tell = partial(ref.whisper, check.insiders)
    dice = Later(_dice, state, check, check.modifiers)
    tell("check.rolled", route=Later(route, check), dice=dice, **head)


def _dice(state: ShinobigamiState, check: Check, modifiers: Sequence[tuple[Text, int]]) -> Msg:
    assert check.roll
    dice = check.roll.label()
    if check.jams:
        faces = check.roll.read(_after_jams, (state.stand_ins.jammed_die,) * check.jams)
        dice = Msg("check.jammed", roll=dice, total=sum(faces), faces="{},{}".format(*faces))
    for name, amount in modifiers:
        dice = Msg("check.modified", dice=dice, amount=f"{amount:+}", name=name)
    return dice


def route(check: Check) -> Msg:
    """Say which skill stands in for which, and the target number."""
    if check.start is None:
        return Msg("check.no_skill", skill=check.skill)
    key = "check.learned" if check.start is check.skill else "check.substituted"
    steps = check.target - BASE_TARGET
    return Msg(key, start=check.start, skill=check.skill, target=check.target, steps=steps)


def preview(state: ShinobigamiState, check: Check) -> Msg:
    """Say which skill and target a check would have, for a button's hint."""
    _find_start(state, check, layout_of(state, check.subject, check))
    return route(check)
