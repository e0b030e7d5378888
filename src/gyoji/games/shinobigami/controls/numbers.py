"""The numbers on a ninja's card, and the two that a typed `SG` is judged by."""

from collections.abc import Iterator
from functools import partial

from gyoji.engine.numbers import CardNumber, adds_to
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import FIELDS, SkillField
from gyoji.games.shinobigami.rules import checks, costs, damage, tools
from gyoji.games.shinobigami.rules.conditions import extra_life, most_extra_life
from gyoji.text.message import Msg, term


def numbers(state: ShinobigamiState, ninja: Ninja) -> Iterator[CardNumber]:
    plain = ninja.sheet.life
    if not plain:
        left = damage.fields_left(ninja)
        yield CardNumber("life", Msg("card.life"), len(left), _add_life, len(FIELDS))
        for field in FIELDS:
            yield CardNumber(field, term(field), int(field in left), partial(_add_to, field), 1)
    yield CardNumber(
        "extra_life",
        Msg("card.life" if plain else "field.extra_life"),
        extra_life(state, ninja),
        adds_to("extra_lost", sign=-1),
        most_extra_life(state, ninja),
        adds_to("sheet", "life" if plain else "extra_life"),
    )
    cost, budget = costs.allowance(state, ninja), max(0, costs.budget(state, ninja))
    yield CardNumber("cost", Msg("card.cost"), cost, adds_to("spent", sign=-1), budget)
    yield CardNumber("tools", Msg("field.tools"), ninja.tool_count, _add_tools)
    special, fumble = checks.special_and_fumble(state, ninja)
    yield CardNumber("special", Msg("stat.special"), special)
    yield CardNumber("fumble", Msg("stat.fumble"), fumble)


def _add_to(
    field: SkillField, ref: Referee, state: ShinobigamiState, ninja: Ninja, points: int
) -> None:
    """Restore one field's life, or take it."""
    if points:
        ninja.lost = [each for each in ninja.lost if each is not field] + [field] * (points < 0)


def _add_life(ref: Referee, state: ShinobigamiState, ninja: Ninja, points: int) -> None:
    """Take or restore so many fields, which the ninja chooses."""

    def question() -> One[SkillField | None]:
        fields = [field for field in FIELDS if (field in ninja.lost) == (points > 0)]
        return One("recover" if points > 0 else "lose", [*fields] or [None])

    for _ in range(min(abs(points), len(FIELDS))):
        if field := ref.ask(ninja, question):
            _add_to(field, ref, state, ninja, points)


def _add_tools(ref: Referee, state: ShinobigamiState, ninja: Ninja, count: int) -> None:
    """Give or take so many tools, whose kinds the ninja chooses."""
    tools.gain(ref, state, ninja, None, count)
    tools.discard(ref, ninja, min(-count, ninja.tool_count))
