"""Ninja tools (忍具). Everyone can count them, but only their holder and the GM know which."""

from collections.abc import Sequence

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.errors import Refused
from gyoji.games.shinobigami.model.choices import SpecialTool
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.words import Rule, Trigger
from gyoji.games.shinobigami.model.situations import Check, Situation
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import Tool
from gyoji.games.shinobigami.rules import effects, moments, targeting
from gyoji.games.shinobigami.rules.conditions import concerns, is_under
from gyoji.text.message import Msg

_ANY_AS = {Tool.PILL: Rule.AS_PILL, Tool.ELIXIR: Rule.AS_ELIXIR, Tool.CHARM: Rule.AS_CHARM}


def are_barred(state: ShinobigamiState, ninja: Ninja) -> bool:
    """Whether a ninja cannot use tools, as under 故障 (SG-28)."""
    return ninja.broken or is_under(state, ninja, Rule.NO_TOOLS)


def can_use(state: ShinobigamiState, ninja: Ninja, tool: Tool) -> bool:
    held = tool in ninja.tools or (is_under(state, ninja, _ANY_AS[tool]) and ninja.tool_count > 0)
    return held and not are_barred(state, ninja)


def use(
    ref: Referee, state: ShinobigamiState, ninja: Ninja, tool: Tool, check: Check | None = None
) -> bool:
    """Use up a tool, or another that stands for it. False if a ninpo cancels its effect."""
    stands_in = pick(ref, ninja) if is_under(state, ninja, _ANY_AS[tool]) else None
    _take_from(ninja, stands_in or tool)
    ref.tell("tool_used", who=ninja, tool=tool)
    roller = check.subject if check and check.subject is not ninja else None
    return moments.happen(ref, state, Trigger.TOOL, Situation(ninja, roller, check, things=[tool]))


def special(
    state: ShinobigamiState, ninja: Ninja, trigger: Trigger, situation: Situation
) -> list[SpecialTool]:
    """List the 特殊忍具 that a ninja can use in this situation. 故障 blocks them too (SG-28)."""
    fitting = (
        SpecialTool(tool.name)
        for tool in ninja.special_tools
        if tool.trigger is trigger
        and concerns(state, ninja, tool, tool.whose, situation)
        and targeting.fits(state, ninja, tool, situation)
    )
    return [] if are_barred(state, ninja) else list(dict.fromkeys(fitting))


def definition(ninja: Ninja, choice: SpecialTool) -> Ninpo:
    return next(tool for tool in ninja.special_tools if tool.name == choice.name)


def use_special(
    ref: Referee, state: ShinobigamiState, ninja: Ninja, choice: SpecialTool, situation: Situation
) -> None:
    """Use up a 特殊忍具. It has a support ninpo's effects, with no check and no cost."""
    tool = definition(ninja, choice)
    targets = targeting.support_targets(ref, state, ninja, tool, situation)
    if targets is not None and tool in ninja.special_tools:
        ninja.special_tools.remove(tool)
        ref.tell("tool_used", who=ninja, tool=tool)
        if moments.happen(ref, state, Trigger.TOOL, Situation(ninja)):
            effects.perform(ref, state, ninja, tool, tool.due(tool.trigger), targets, situation)


def kinds_held(ninja: Ninja) -> list[Tool | SpecialTool]:
    specials = dict.fromkeys(SpecialTool(tool.name) for tool in ninja.special_tools)
    return [*(tool for tool in Tool if tool in ninja.tools), *specials]


def _take_from(ninja: Ninja, choice: Tool | SpecialTool) -> Tool | Ninpo:
    if isinstance(choice, Tool):
        ninja.tools.remove(choice)
        return choice
    ninja.special_tools.remove(tool := definition(ninja, choice))
    return tool


def give(
    ref: Referee, state: ShinobigamiState, ninja: Ninja, choice: Tool | SpecialTool, to: Ninja
) -> None:
    """Hand a tool over. Only the two of them learn which it is."""
    if to.tool_count >= state.stand_ins.most_tools:
        raise Refused("tools_full", who=to, most=state.stand_ins.most_tools)
    tool = _take_from(ninja, choice)
    if isinstance(tool, Tool):
        to.tools.append(tool)
    else:
        to.special_tools.append(tool)
    ref.tell("hands_over", who=ninja, what=Msg("a_tool"), to=to)
    ref.whisper([ninja, to, *state.confidants(to)], "tool_is", tool=tool)


def gain(
    ref: Referee, state: ShinobigamiState, ninja: Ninja, tool: Tool | None, count: int
) -> None:
    """Give a ninja tools, up to the limit. With no `tool`, they choose each."""
    for _ in range(count):
        if ninja.tool_count >= state.stand_ins.most_tools:
            ref.tell("tools_full", who=ninja, most=state.stand_ins.most_tools)
            return
        ninja.tools.append(tool or ref.ask(ninja, lambda: One("take_tool", list(Tool))))
        ref.tell("tool_gained", who=ninja)


def pick(ref: Referee, ninja: Ninja, only: Sequence[Tool] = ()) -> Tool | SpecialTool | None:
    """Have a ninja pick a tool to part with, without showing which."""

    def question() -> One[Tool | SpecialTool | None]:
        kinds: list[Tool | SpecialTool | None]
        kinds = [kind for kind in kinds_held(ninja) if kind in only or not only]
        # Two of a kind leave no choice, but not asking would tell.
        return One("give_up_tool", kinds or [None], secret=ninja.tool_count > 1)

    return ref.ask(ninja, question)


def discard(ref: Referee, ninja: Ninja, count: int, only: Sequence[Tool] = ()) -> None:
    for _ in range(count):
        if tool := pick(ref, ninja, only):
            _take_from(ninja, tool)
            ref.tell("tool_lost", who=ninja)
