"""A check (行為判定): 2D6 against 5 plus the distance to a usable skill."""

from collections.abc import Sequence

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
from gyoji.games.shinobigami.model.ninpo.definition import Effect
from gyoji.games.shinobigami.model.ninpo.words import Duration, Stat, Verb
from gyoji.games.shinobigami.model.situations import NO_SITUATION, Check, Situation
from gyoji.games.shinobigami.model.state import AT_SPEED, Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import FIELDS, PASSING, Ailment, Grade, Purpose
from gyoji.games.shinobigami.rules import battlefields, damage, effects, fumbles, moments, recovery
from gyoji.games.shinobigami.rules.conditions import standing
from gyoji.text.message import Msg, Text

PLAIN_FUMBLE, HIGHEST_FUMBLE = 2, 11
_STRAINING = (Purpose.HIT, Purpose.INFORMATION, Purpose.EMOTION)
_RESISTING = (Purpose.DODGE, Purpose.BREAK)


def make(
    ref: Referee, state: ShinobigamiState, check: Check, boosts: Sequence[Act] | None = None
) -> bool:
    """Make a check, with every reaction to it, and return whether it passed.

    `boosts` rode on the prompt that led here; None if no prompt did. Under 逆凪 it fails with no
    roll, unless something such as 完全成功 has decided it (SG-54, SG-56).
    """
    ninja = check.subject
    moments.reach(moments.BEFORE_ROLL, ref, state, check, boosts)
    if check.forced or ninja.sakanagi:
        check.grade = check.forced or Grade.FAILURE
        key = "check.forced" if check.forced else "check.sakanagi"
        ref.tell(key, who=ninja, purpose=check.purpose, grade=check.grade)
    else:
        spent = [e for _, e in set_numbers(state, check) if e.lasts is Duration.CHECK]
        ninja.marks = [mark for mark in ninja.marks if mark.effect not in spent]
        ninja.detour = None
        roll(ref, state, check)
        moments.reach(moments.AFTER_ROLL, ref, state, check)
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


def usable_skills(ninja: Ninja) -> tuple[Skill, ...]:
    """List the skills that are neither in a lost field (SG-51) nor paralysed (SG-30).

    The dying have them all, for their last blow.
    """
    skills = ninja.sheet.skills
    if ninja.dead or not (ninja.lost or ninja.paralysed):
        return skills
    return tuple([s for s in skills if FIELD_OF[s] not in ninja.lost and s not in ninja.paralysed])


def layout_of(state: ShinobigamiState, ninja: Ninja, situation: Situation = NO_SITUATION) -> Layout:
    """Get a ninja's grid as their abilities reshape it."""
    layout = ninja.sheet.layout
    for _, effect in standing(state, ninja, Stat.CHECK, situation):
        layout = _reshaped(layout, effect)
    return layout


def _reshaped(layout: Layout, effect: Effect) -> Layout:
    if effect.do is Verb.FILL_GAPS:
        gaps = gaps_beside(FIELDS.index(effect.field)) if effect.field else range(WIDTH)
        return layout._replace(filled=layout.filled.union(gaps))
    sides, rows = effect.do is Verb.WRAP_SIDES, effect.do is Verb.WRAP_ROWS
    return Layout(layout.filled, layout.wraps_sides or sides, layout.wraps_rows or rows)


def fumble_at(state: ShinobigamiState, plot: int) -> int:
    """Get the fumble value at a plot: the plot itself (SG-09)."""
    return max(plot, PLAIN_FUMBLE) if state.options.fumble_floor else plot


def special_and_fumble(state: ShinobigamiState, ninja: Ninja) -> tuple[int, int]:
    """Get the special and fumble values that a plain check of a ninja's would have now."""
    check = Check(subject=ninja, skill=next(iter(Skill)))
    set_numbers(state, check)
    return check.special, min(check.fumble, HIGHEST_FUMBLE)


def set_numbers(state: ShinobigamiState, check: Check) -> list[tuple[str, Effect]]:
    """Work out a check's target, bonus and fumble value, and return the effects that bore on it."""
    ninja = check.subject
    if ninja.plot and state.stage in AT_SPEED:
        check.fumble += fumble_at(state, ninja.plot) - PLAIN_FUMBLE
    battlefields.bear_on(state, check)
    layout, in_force = ninja.sheet.layout, standing(state, ninja, Stat.CHECK, check)
    for name, effect in in_force:
        if effect.stat:
            effects.apply_to_check(check, name, effect)
        else:
            layout = _reshaped(layout, effect)
    if check.foe and check.purpose in _RESISTING:
        for name, effect in standing(state, check.foe, Stat.RESISTANCE, check):
            check.modify(name, effect.amount)
    _find_start(check, layout)
    return in_force


def _find_start(check: Check, layout: Layout) -> None:
    """Set the target from the nearest usable skill, unless the player has picked another."""
    assert check.skill
    usable, picked = usable_skills(check.subject), check.subject.detour
    among = (picked,) if picked and picked in usable else usable
    check.start, check.target = substitute(among, check.skill, layout)


def roll(ref: Referee, state: ShinobigamiState, check: Check) -> None:
    check.roll, check.jams, check.reroll = ref.roll(2, 6), 0, False
    judge(ref, state, check)


def judge(ref: Referee, state: ShinobigamiState, check: Check) -> None:
    """Read the dice as they now lie, and show the working."""
    assert check.roll
    fumble = min(check.fumble, HIGHEST_FUMBLE)
    needed, jammed = check.target - check.bonus, (state.stand_ins.jammed_die,) * check.jams
    check.grade = check.forced or check.roll.read(grade, needed, check.special, fumble, jammed)
    _show(ref, state, check, fumble)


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


def _show(ref: Referee, state: ShinobigamiState, check: Check, fumble: int) -> None:
    """Log a roll with its working. Only `insiders` are told the skill of an ougi's break check."""
    assert check.roll
    ninja = check.subject
    dice: Text = check.roll.label()
    if check.jams:
        faces = check.roll.read(_after_jams, (state.stand_ins.jammed_die,) * check.jams)
        dice = Msg("check.jammed", roll=dice, total=sum(faces), faces="{},{}".format(*faces))
    verdict: object = check.grade
    if check.grade is Grade.FUMBLE:
        by_plot = fumble == ninja.plot and state.stage in AT_SPEED
        verdict = Msg("check.by_plot" if by_plot else "check.by_value", value=fumble)
    head = {"who": ninja, "purpose": check.purpose, "grade": verdict}
    if check.insiders is not None:
        ref.tell_others(check.insiders, "check.veiled", dice=dice, **head)
    for name, amount in check.modifiers:
        dice = Msg("check.modified", dice=dice, amount=f"{amount:+}", name=name)
    if check.insiders is None:
        ref.tell("check.rolled", route=route(check), dice=dice, **head)
    else:
        ref.whisper(check.insiders, "check.rolled", route=route(check), dice=dice, **head)


def route(check: Check) -> Msg:
    """Say which skill stands in for which, and the target number."""
    if check.start is None:
        return Msg("check.no_skill", skill=check.skill)
    key = "check.learned" if check.start is check.skill else "check.substituted"
    steps = check.target - BASE_TARGET
    return Msg(key, start=check.start, skill=check.skill, target=check.target, steps=steps)


def preview(state: ShinobigamiState, check: Check) -> Msg:
    """Say which skill and target a check would have, for a button's hint."""
    _find_start(check, layout_of(state, check.subject, check))
    return route(check)
