"""Ninja tools (忍具). Everyone can count them, but only their holder and the GM know which."""

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.errors import Refused
from gyoji.games.shinobigami.model.choices import SpecialTool
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.words import Trigger
from gyoji.games.shinobigami.model.situations import Situation
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import Tool
from gyoji.games.shinobigami.rules import effects, targeting
from gyoji.games.shinobigami.rules.conditions import concerns
from gyoji.text.message import Msg


def use(ref: Referee, ninja: Ninja, tool: Tool) -> None:
    ninja.tools.remove(tool)
    ref.tell("tool_used", who=ninja, tool=tool)


def special(
    state: ShinobigamiState, ninja: Ninja, trigger: Trigger, situation: Situation
) -> list[SpecialTool]:
    """List the 特殊忍具 that a ninja can use in this situation. 故障 blocks them too (SG-28)."""
    fitting = (
        SpecialTool(tool.name)
        for tool in ninja.special_tools
        if tool.trigger is trigger
        and concerns(state, tool.whose(trigger), ninja, situation)
        and targeting.fits(state, ninja, tool, situation)
    )
    return [] if ninja.broken else list(dict.fromkeys(fitting))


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
        due = effects.timed(tool, tool.trigger)
        effects.perform(ref, state, ninja, tool, due, targets, situation)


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


def discard(ref: Referee, ninja: Ninja, count: int) -> None:
    """Have a ninja give up tools of their choice, without showing which."""

    def question() -> One[Tool | SpecialTool | None]:
        kinds: list[Tool | SpecialTool | None] = [*kinds_held(ninja)]
        # Two of a kind leave no choice, but not asking would tell.
        return One("give_up_tool", kinds or [None], secret=ninja.tool_count > 1)

    for _ in range(count):
        if tool := ref.ask(ninja, question):
            _take_from(ninja, tool)
            ref.tell("tool_lost", who=ninja)
