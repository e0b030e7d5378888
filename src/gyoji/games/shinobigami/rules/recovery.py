"""Getting life back and ailments off."""

from enum import StrEnum

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import FIELDS, SkillField
from gyoji.games.shinobigami.rules import ailments, moments


class Life(StrEnum):
    """Life that belongs to no field, as a choice of what to recover."""

    EXTRA = "追加生命力"


def needs_care(ninja: Ninja) -> bool:
    """Whether a ninja has lost life or holds an ailment."""
    return bool(ninja.lost or ninja.extra_lost) or ailments.any_held(ninja)


def _wounds(ninja: Ninja) -> list[str]:
    """List the life that can be recovered. The field with the most skills is first, the default."""
    lost = sorted((f for f in FIELDS if f in ninja.lost), key=lambda f: -ninja.sheet.skills_in[f])
    return [*lost, *([Life.EXTRA] if ninja.extra_lost else [])]


def recover(
    ref: Referee,
    state: ShinobigamiState,
    ninja: Ninja,
    points: int,
    *,
    heals: bool = True,
    cures: bool = True,
) -> None:
    """Mend one life or one stack of an ailment for each point, as the ninja chooses."""

    def mendable() -> list[str]:
        return [*(_wounds(ninja) if heals else ()), *(ailments.held(ninja) if cures else ())]

    def question(left: int) -> One[str | None]:
        all_heal = not cures and len(ninja.lost) + ninja.extra_lost <= left
        options: list[str | None] = [*mendable()[: 1 if all_heal else None]]
        return One("recover", options or [None], moments.label("recover", ninja))

    for left in range(points, 0, -1):
        choice = ref.ask(ninja, lambda: question(left)) if mendable() else None  # noqa: B023
        if choice is None:
            return
        if isinstance(choice, SkillField):
            ninja.lost = [field for field in ninja.lost if field is not choice]
            ninja.numbed = [field for field in ninja.numbed if field is not choice]
            ref.tell("healed.field", who=ninja, field=choice)
        elif choice is Life.EXTRA:
            ninja.extra_lost -= 1
            ref.tell("healed.point", who=ninja)
        else:
            ailments.cure(ref, ninja, choice)
