"""Getting life back and ailments off: specials, 兵糧丸 and 不死身."""

from __future__ import annotations

from enum import StrEnum

from gyoji.dice.formula import throw
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami import ailments, labels, ougi, tools, windows
from gyoji.games.shinobigami.moments import Act, Moment, Unleash
from gyoji.games.shinobigami.ninpo.conditions import life
from gyoji.games.shinobigami.state import Fight, Ninja
from gyoji.games.shinobigami.terms import FIELDS, OugiKind, SkillField, Tool


class Life(StrEnum):
    EXTRA = "追加生命力"


def needs_care(ninja: Ninja) -> bool:
    return bool(ninja.lost or ninja.extra_lost) or ailments.any_held(ninja)


def _wounds(ninja: Ninja) -> list[str]:
    """The field that holds the most skills comes first, which makes it the default."""
    lost = sorted((f for f in FIELDS if f in ninja.lost), key=lambda f: -ninja.sheet.skills_in[f])
    return [*lost, *([Life.EXTRA] if ninja.extra_lost else [])]


def recover(
    ref: Referee, fight: Fight, ninja: Ninja, points: int, *, heals: bool = True, cures: bool = True
) -> None:
    """Each point mends one life or one stack of an ailment, as the ninja chooses."""

    def mendable() -> list[str]:
        return [*(_wounds(ninja) if heals else ()), *(ailments.held(ninja) if cures else ())]

    def question(left: int) -> One[str | None]:
        all_heal = not cures and len(ninja.lost) + ninja.extra_lost <= left
        options: list[str | None] = [*mendable()[: 1 if all_heal else None]]
        return One("recover", options or [None], lambda choice: labels.remedy(ninja, choice))

    for left in range(points, 0, -1):
        choice = ref.ask(ninja, lambda: question(left)) if mendable() else None  # noqa: B023
        if choice is None:
            return
        if isinstance(choice, SkillField):
            ninja.lost = [field for field in ninja.lost if field is not choice]
            ref.tell("healed.field", who=ninja, field=choice)
        elif choice is Life.EXTRA:
            ninja.extra_lost -= 1
            ref.tell("healed.point", who=ninja)
        else:
            ailments.cure(ref, ninja, choice)


def remedies(fight: Fight, ninja: Ninja) -> list[Act]:
    """What the ninja can use on themselves at any time."""
    standing, options = life(fight, ninja) > 0, fight.options
    acts: list[Act] = []
    if (standing or options.pill_at_zero) and Tool.PILL in ninja.tools and not ninja.broken:
        acts.append(Tool.PILL)
    if standing or options.immortal_at_zero:
        acts += ougi.ready(fight, ninja, OugiKind.IMMORTAL)
    return acts


def might_mend(fight: Fight, ninja: Ninja) -> bool:
    """Whether, for all that the table can tell, the ninja has a remedy."""
    standing, options = life(fight, ninja) > 0, fight.options
    if (standing or options.pill_at_zero) and ninja.tool_count and not ninja.broken:
        return True
    return (standing or options.immortal_at_zero) and ougi.might_have(
        fight, ninja, OugiKind.IMMORTAL
    )


def tend(ref: Referee, fight: Fight, ninja: Ninja, act: Act) -> None:
    if not isinstance(act, Unleash):
        tools.use(ref, ninja, Tool.PILL)
        recover(ref, fight, ninja, fight.stand_ins.pill_heal)
        return
    ninja.immortal_uses = min(99, ninja.immortal_uses + 1)
    if ougi.unleash(ref, fight, ninja, act.ougi, []):
        thrown = throw(ref, fight.stand_ins.immortal_heal)
        points = max(0, thrown.total - ninja.immortal_uses + ougi.power(fight, ninja, act.ougi))
        ref.tell("immortal", who=ninja, roll=thrown, uses=ninja.immortal_uses, n=points)
        for ailment in ailments.held(ninja):
            ailments.cure(ref, ninja, ailment, ailments.EVERY_STACK)
        recover(ref, fight, ninja, points, cures=False)


def last_chance(ref: Referee, fight: Fight, ninja: Ninja) -> None:
    """At 0 life, before being incapacitated."""

    def question(_: Ninja) -> One[Act | None]:
        return windows.offer("last_chance", fight, ninja, remedies(fight, ninja), Moment(ninja), {})

    while not life(fight, ninja) and might_mend(fight, ninja):
        reaction = ref.window([ninja], question, outright=ninja)
        if reaction is None:
            return
        tend(ref, fight, *reaction)
