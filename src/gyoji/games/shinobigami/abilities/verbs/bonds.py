"""The verbs of tools, information and emotions."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from gyoji.engine.abilities.scope import Scope
from gyoji.games.shinobigami.abilities.verbs.harm import points
from gyoji.games.shinobigami.abilities.verbs.worths import BAD, GOOD, SOME
from gyoji.games.shinobigami.model import information
from gyoji.games.shinobigami.model.ninpo import verbs
from gyoji.games.shinobigami.model.ninpo.words import WORDS
from gyoji.games.shinobigami.model.sheet import MOST_MERIT
from gyoji.games.shinobigami.model.state import Info, Ninja
from gyoji.games.shinobigami.model.terms import Emotion, InfoKind, Tool
from gyoji.games.shinobigami.rules import knowledge, tools


@WORDS.verb(verbs.GainTool, lambda at, verb: points(at, verb.amount))
def gain_tool(at: Scope, verb: verbs.GainTool) -> None:
    tool = at.value(verb.tool, Tool) if verb.tool else None
    if tool or not verb.tool:
        tools.gain(at.ref, at.state, at.recipient, tool, points(at, verb.amount))


@WORDS.verb(verbs.LoseTool, lambda at, verb: -SOME * bool(at.recipient.tool_count))
def lose_tool(at: Scope, verb: verbs.LoseTool) -> None:
    tools.discard(at.ref, at.recipient, points(at, verb.amount))


@WORDS.verb(verbs.TakeTool, lambda at, verb: -bool(at.recipient.tool_count))
def take_tool(at: Scope, verb: verbs.TakeTool) -> None:
    """The recipient picks a tool of theirs, and hands it to the user."""
    taker, most = at.user or at.me, at.state.stand_ins.most_tools
    if taker.tool_count >= most:
        at.ref.tell("tools_full", who=taker, most=most)
    elif tool := tools.pick(at.ref, at.recipient):
        tools.give(at.ref, at.state, at.recipient, tool, taker)


def _counterparts(at: Scope, verb: verbs.Between) -> Sequence[Ninja]:
    parties = at.targets if at.recipient is at.me else [at.me]
    found = at.people(verb.about) if verb.about else parties
    return [other for other in found if other is not at.recipient]


def _pieces(at: Scope, verb: verbs.GainInfo | verbs.LoseInfo) -> Iterator[Info]:
    if not verb.info:
        yield from (t for t in (at.situation.things if at.situation else ()) if isinstance(t, Info))
        return
    for about in _counterparts(at, verb):
        for kind in at.value(verb.info, list[InfoKind]):
            yield from information.pieces(at.state, about, kind)


@WORDS.verb(verbs.GainInfo, GOOD)
def gain_info(at: Scope, verb: verbs.GainInfo) -> None:
    for info in list(_pieces(at, verb)):
        knowledge.gain(at.ref, at.state, [at.recipient], info)


@WORDS.verb(verbs.LoseInfo, BAD)
def lose_info(at: Scope, verb: verbs.LoseInfo) -> None:
    for info in _pieces(at, verb):
        knowledge.lose(at.ref, at.state, at.recipient, info)


@WORDS.verb(verbs.GainEmotion, GOOD)
def gain_emotion(at: Scope, verb: verbs.GainEmotion) -> None:
    who = at.recipient
    for toward in _counterparts(at, verb):
        if not verb.emotion:
            emotion = knowledge.roll_emotion(at.ref, who, toward)
        elif among := tuple(at.value(verb.emotion, list[Emotion])):
            emotion = knowledge.choose_emotion(at.ref, who, toward, among)
        else:
            continue
        knowledge.gain_emotion(at.ref, at.state, who, toward, emotion)


@WORDS.verb(verbs.LoseEmotion, BAD)
def lose_emotion(at: Scope, verb: verbs.LoseEmotion) -> None:
    for toward in _counterparts(at, verb):
        knowledge.feel(at.ref, at.recipient, toward, None)


@WORDS.verb(verbs.GainMerit)
def gain_merit(at: Scope, verb: verbs.GainMerit) -> None:
    who, amount = at.recipient, at.number(verb.amount)
    merit = max(-MOST_MERIT, min(MOST_MERIT, who.sheet.merit + amount))
    who.sheet = replace(who.sheet, merit=merit)
    at.ref.tell("merit_changed", who=who, amount=f"{amount:+}")
