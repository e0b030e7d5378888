"""Puts a definition into words, so that its writer can check it against their book."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from gyoji.engine.abilities.checking import AnyAbility, learned_variables, with_variables
from gyoji.engine.abilities.expressions import compiled
from gyoji.engine.abilities.fields import expressions_of
from gyoji.engine.abilities.kinds import Variables
from gyoji.engine.abilities.verbs import Verb
from gyoji.engine.abilities.vocabulary import Vocabulary
from gyoji.text.message import Msg, Text


def describe(ability: AnyAbility) -> Msg:
    words, parts = ability.words, [ability.heading()]
    said = in_words(words, ability, learned_variables(ability))
    for each in ability.learn:
        parts.append(_say("learn", name=each.name, among=in_words(words, each, ())["among"]))
    if ability.uses != "":
        parts.append(
            _say("uses_per" if ability.per else "uses", uses=said["uses"], per=ability.per)
        )
    if ability.when:
        parts.append(_say("condition", when=said["when"]))
    if ability.trigger not in (words.always, ability.obvious):
        parts.append(_say("trigger", moment=_moment(ability.trigger, said["whose"])))
    parts += [sentence(words, effect, known) for effect, known in with_variables(ability)]
    text: Text = ""
    for part in filter(None, parts):
        text = _say("then", a=text, b=part) if text else _say("stop", a=part)
    return _say("whole", a=text)


def sentence(words: Vocabulary, effect: Verb[Any, Any], variables: Variables = ()) -> Msg:
    """Say one effect. The message `verb.<wording>` is given each field of it in words."""
    said = in_words(words, effect, variables)
    said["to"] = said["to"] or _say("target" if effect.harmful else "me")
    text = Msg(f"verb.{effect.wording}", **said)
    for remark in effect.remarks():
        text = Msg(f"verb.{remark}", **said | {"what": text})
    if effect.when:
        text = _say("if_then", when=said["when"], what=text)
    if effect.on:
        text = _say("at", moment=_moment(effect.on, said["whose"]), what=text)
    if effect.bearer:
        text = _say("borne", bearer=said["bearer"], what=text)
    for field in ("lasts", "until"):
        if said[field]:
            text = _say(field, time=said[field], what=text)
    return _say("stacks", what=text, stacks=effect.stacks) if effect.stacks > 1 else text


def _say(key: str, /, **values: object) -> Msg:
    return Msg(f"engine.say.{key}", **values)


def _moment(trigger: object, whose: object) -> Msg:
    return _say("whose", whose=whose, trigger=trigger) if whose else _say("whole", a=trigger)


def in_words(words: Vocabulary, struct: Struct, variables: Variables) -> dict[str, Any]:
    """Give a struct's fields as a message's values, with each expression read aloud."""
    said = {
        name: value for name, value in asdict(struct).items() if name not in ("effects", "learn")
    }
    for field, text in expressions_of(struct):
        said[field.name] = compiled(words, text, field.kind, variables).text
    return said
