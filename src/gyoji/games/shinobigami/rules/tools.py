"""Ninja tools (忍具). Everyone can count them, but only their holder and the GM know which."""

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import Tool


def use(ref: Referee, ninja: Ninja, tool: Tool) -> None:
    ninja.tools.remove(tool)
    ref.tell("tool_used", who=ninja, tool=tool)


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

    def question() -> One[Tool | None]:
        kinds: list[Tool | None] = [tool for tool in Tool if tool in ninja.tools]
        # Two of a kind leave no choice, but not asking would tell.
        return One("give_up_tool", kinds or [None], secret=len(ninja.tools) > 1)

    for _ in range(count):
        if tool := ref.ask(ninja, question):
            ninja.tools.remove(tool)
            ref.tell("tool_lost", who=ninja)
