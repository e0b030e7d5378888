"""Carries out effects: now, or later as marks. The verbs that every game has are here too."""

from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Any

from msgspec.structs import replace

from gyoji.engine.abilities.checking import bound_by, kind_chosen
from gyoji.engine.abilities.definition import Count, Mark
from gyoji.engine.abilities.fields import with_values
from gyoji.engine.abilities.kinds import can_be_written, is_list, list_of, literal
from gyoji.engine.abilities.scope import Change, Scope
from gyoji.engine.abilities.sentences import sentence
from gyoji.engine.abilities.standing import changed
from gyoji.engine.abilities.values import record_key
from gyoji.engine.abilities.verbs import Choose, Let, Manual, Modify, Record, Verb
from gyoji.engine.questions import Number, One, Some
from gyoji.engine.referee import Referee
from gyoji.engine.state import State
from gyoji.text.message import Msg
from gyoji.text.typed import fold

MOST_CHAINED = 20  # so that definitions which feed each other come to an end
MOST_MARKS = 200
LARGEST_COUNT = 9999

type AnyVerb = Verb[Any, Any]


def perform(at: Scope, effects: Iterable[AnyVerb]) -> None:
    """Do effects in order, each to every recipient for whom its condition holds."""
    state = at.state
    state.chained = state.chained + 1 if state.nested else 1
    if state.chained > MOST_CHAINED:
        at.ref.tell("engine.ability.chain", name=at.ability.name, most=MOST_CHAINED)
        return
    state.nested += 1
    for effect in effects:
        name_result(at, effect)
        for who in recipients(at, effect):
            at.recipient = who
            if effect.is_left:
                leave(at, effect)
            elif at.holds(effect.when):
                _do(at, effect)
    state.nested -= 1


def name_result(at: Scope, effect: AnyVerb) -> None:
    """Make an effect's result known as missing, since its condition may not hold."""
    variables = bound_by(at.words, effect, at.variables)
    if variables is not at.variables:
        at.variables = variables
        at.bound.setdefault(variables[-1][0], None)


def recipients(at: Scope, effect: AnyVerb) -> Sequence[Any]:
    selector = effect.bearer if effect.is_left and effect.bearer else effect.to
    if selector and selector not in ("目標", "target"):
        return at.people(selector)
    if selector or effect.harmful:
        return at.targets or list(filter(None, [at.other]))
    return [at.me]


def _do(at: Scope, effect: AnyVerb) -> None:
    if doing := at.words.verbs.get(type(effect)):
        doing.act(at, effect)
    elif isinstance(effect, Modify) and at.situation is not None:
        change = Change(at.ability.name, effect.how, at.number(effect.amount))
        at.situation.changes = [*at.situation.changes, (at.recipient, effect.stat, change)]
    elif effect.stands:
        leave(at, replace(effect, when="", on=None, whose="", lasts=at.words.lasts))
    else:
        _COMMON[effect.key](at, effect)


def leave(at: Scope, effect: AnyVerb) -> None:
    """Leave an effect on the recipient as a mark, up to its limit of stacks."""
    if isinstance(effect, Modify) and at.rolls(effect.amount):
        effect = replace(effect, amount=at.number(effect.amount))
    written = {name: literal(at.bound[name]) for name, kind in at.variables if can_be_written(kind)}
    # Without a `bearer`, `to` has been spent on finding the bearer.
    to = effect.to if effect.bearer else "" if effect.stands else "自分"
    effect = with_values(replace(effect, to=to, bearer=""), written)
    who, name = at.recipient, at.ability.name
    mark = Mark(name, effect, at.me.id, at.target.id if at.target else "")
    if sum(each.name == name and each.effect == effect for each in who.marks) >= effect.stacks:
        at.ref.tell("engine.ability.stacks", name=name, most=effect.stacks, concerning=[who])
    elif len(who.marks) < MOST_MARKS:
        who.marks.append(mark)
        at.words.on_mark(at.state)
        at.ref.tell("engine.ability.marked", who=who, name=name, what=sentence(at.words, effect))


def expire(state: State[Any], *durations: Enum, among: Iterable[Any] | None = None) -> None:
    """End the marks, the records and the counts of uses that last for one of these durations."""
    values = [duration.value for duration in durations]
    for who in state.fighters if among is None else among:
        if who.marks:
            who.marks = [mark for mark in who.marks if mark.effect.lasts not in durations]
        if who.counts:
            who.counts = [count for count in who.counts if count.lasts not in values]


def count_of(who: Any, name: str, about: str = "", lasts: Enum | None = None) -> Count:
    """Find one of a fighter's counts, or start it at 0."""
    found: Count | None = next((c for c in who.counts if (c.name, c.about) == (name, about)), None)
    if found is None:
        who.counts.append(found := Count(name, about, 0, lasts.value if lasts else ""))
    return found


def wait_for_gm(ref: Referee, state: State[Any], who: Any, name: object) -> None:
    """Have the GM apply something by hand, with their controls, before play goes on."""
    title, done = Msg("engine.ability.manual", who=who, name=name), Msg("engine.ability.done")
    ref.tell("engine.ability.by_hand", who=who, name=name)
    ref.ask(state.gm, lambda: One("manual", [True], lambda _: done, title=title, secret=True))


def _choose(at: Scope, verb: Choose[Any, Any]) -> None:
    who, least, most = at.recipient, at.number(verb.least), at.number(verb.most)
    kind = kind_chosen(at.words, verb, at.variables)
    answer: Any = None
    title = Msg("engine.ability.choose", ability=at.ability.name, name=verb.name)
    about = (at, verb)  # for the bot
    if not verb.among:
        answer = at.ref.ask(
            who, lambda: Number("choose", least, max(least, most), title=title, about=about)
        )
    else:
        options: Sequence[Any] = at.value(verb.among, list_of(kind))
        if is_list(kind):
            answer = at.ref.ask(
                who,
                lambda: Some(
                    "choose", options, max(0, least), max(0, least, most), title=title, about=about
                ),
            )
        elif options:
            answer = at.ref.ask(who, lambda: One("choose", options, title=title, about=about))
    at.bound[fold(verb.name)] = answer
    if answer is not None:
        at.ref.tell("engine.ability.chose", who=who, name=verb.name, answer=answer)


def _let(at: Scope, verb: Let[Any, Any]) -> None:
    at.bound[fold(verb.name)] = at.value(verb.value, None)


def _record(at: Scope, verb: Record[Any, Any]) -> None:
    change = Change("", verb.how, at.number(verb.amount))
    for about in map(record_key, at.values(verb.about)) if verb.about else [""]:
        count = count_of(at.recipient, fold(verb.name), about, verb.lasts)
        count.value = max(-LARGEST_COUNT, min(LARGEST_COUNT, changed(count.value, [change])))
        at.ref.tell("engine.ability.recorded", who=at.recipient, name=verb.name, value=count.value)


def _manual(at: Scope, verb: Manual[Any, Any]) -> None:
    wait_for_gm(at.ref, at.state, at.me, at.ability.name)


_COMMON: dict[str, Any] = {"choose": _choose, "let": _let, "record": _record, "manual": _manual}
