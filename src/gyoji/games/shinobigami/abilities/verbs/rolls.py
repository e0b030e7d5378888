"""The verbs of checks and modifiers, and those that stop what is in hand."""

from functools import partial

from msgspec.structs import replace

from gyoji.engine.abilities.effects import leave
from gyoji.engine.abilities.scope import Change, Scope
from gyoji.engine.abilities.sentences import sentence
from gyoji.engine.abilities.standing import changed
from gyoji.engine.abilities.verbs import Manual
from gyoji.engine.questions import One
from gyoji.games.shinobigami.abilities.verbs.worths import BAD, GOOD, SOME
from gyoji.games.shinobigami.model.grid import COLUMNS, PLACE, Skill
from gyoji.games.shinobigami.model.ninpo import verbs
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.words import (
    CHECK_STATS,
    WORDS,
    Duration,
    Rule,
    Stat,
    Trigger,
)
from gyoji.games.shinobigami.model.situations import Action, Check, Landed, Targeted
from gyoji.games.shinobigami.model.terms import Grade, Tool
from gyoji.games.shinobigami.rules import checks, effects, moments
from gyoji.text.typed import fold

_OF_HARM = (Stat.DAMAGE, Stat.TAKEN, Stat.LOSS)
_HARM_RULES = (Rule.NO_DROP, Rule.UNGUARDABLE, Rule.SPARES_SKILLS, Rule.TWO_AILMENT_ROLLS)
_BURDENS = (
    *(Rule.NO_NINPO, Rule.NO_OUGI, Rule.NO_TOOLS),
    *(Rule.NO_DODGE, Rule.NO_PLOT, Rule.NO_PLUS_SWAY),
)


def _leave_for(at: Scope, verb: verbs.Effect, lasts: Duration) -> None:
    leave(at, replace(verb, when="", on=None, whose="", lasts=lasts))


@WORDS.verb(verbs.Modify)
def modify(at: Scope, verb: verbs.Modify) -> None:
    """Change the check or the harm in hand, or else leave the modifier for the round."""
    situation = at.situation
    harm = situation and situation.harm
    rerolled = situation and any(isinstance(thing, Tool) for thing in situation.things)
    check = at.happening(Check) if rerolled or isinstance(situation, Check) else None
    if check and verb.stat in CHECK_STATS:
        effects.apply_to_check(check, at, verb)
    elif harm and verb.stat in _OF_HARM:
        if not (harm.is_damage or verb.stat is Stat.LOSS):
            return
        change = Change("", verb.how, at.number(verb.amount))
        harm.adjust(changed(harm.loss, [change]) - harm.loss, life_only=verb.stat is Stat.LOSS)
    else:
        _leave_for(at, verb, Duration.ROUND)
        return
    said = sentence(WORDS, replace(verb, on=None, to=verb.to or "当事者"), at.variables)
    at.ref.tell("tweaked", ninpo=at.ability.name, what=said)


@WORDS.verb(verbs.Except, lambda at, verb: -SOME if verb.rule in _BURDENS else SOME)
def make_exception(at: Scope, verb: verbs.Except) -> None:
    """Make an exception for the harm or the attack in hand, or else for the round."""
    situation = at.situation
    harm = situation.dealt if isinstance(situation, Landed) else situation and situation.harm
    if harm and verb.rule in _HARM_RULES:
        harm.rules += (verb.rule,)
    else:
        _leave_for(at, verb, Duration.ATTACK if isinstance(situation, Targeted) else Duration.ROUND)


@WORDS.verb(verbs.SetSkill)
def set_skill(at: Scope, verb: verbs.SetSkill) -> None:
    situation = at.situation
    if not isinstance(situation, Check | Action):
        _leave_for(at, verb, Duration.ROUND)
        return
    if verb.skill:
        skill = at.value(verb.skill, Skill)
    else:
        field = situation.skill and COLUMNS[PLACE[situation.skill][0]]
        skill = field and field[at.ref.roll(2, 6).total - 2]
    if skill:
        situation.skill = skill
        insiders = situation.insiders if isinstance(situation, Check) else None
        tell = at.ref.tell if insiders is None else partial(at.ref.whisper, insiders)
        tell("skill_set", ninpo=at.ability.name, skill=skill)


@WORDS.verb(verbs.Test, BAD)
def call_check(at: Scope, verb: verbs.Test) -> None:
    who, name, amount = at.recipient, fold(verb.name), at.number(verb.amount)
    if skill := at.value(verb.skill, Skill):
        check = Check(who, None if who is at.me else at.me, purpose=verb.purpose, skill=skill)
        if amount:
            check.modify(at.ability.name, amount)
        if not checks.make(at.ref, at.state, check):
            at.bound[name] = [*(at.bound[name] or ()), who]


def _for_the_subject(at: Scope, verb: object) -> float:
    """Weigh, for the recipient, something that helps the subject."""
    subject = at.situation and at.situation.subject
    return SOME if subject is None or at.state.allied(subject, at.recipient) else -SOME


@WORDS.verb(verbs.Reroll, GOOD)
def reroll(at: Scope, verb: verbs.Reroll) -> None:
    at.situation.reroll = True


@WORDS.verb(verbs.Succeed, _for_the_subject)
def succeed(at: Scope, verb: verbs.Succeed) -> None:
    at.situation.forced = Grade.SUCCESS


def _passes_if_tried(at: Scope, skill: str) -> bool:
    """Let the recipient try a check, if the effect needs one."""
    if not skill:
        return True
    check = Check(at.recipient, skill=at.value(skill, Skill))
    label = moments.label("break", at.state, check)
    values: dict[str, object] = {"ninpo": at.ability.name}
    tries = check.skill and at.ref.ask(
        at.recipient, lambda: One("try", [True, False], label, values=values)
    )
    return bool(tries) and checks.make(at.ref, at.state, check)


def _worth_of_cancelling(at: Scope, verb: verbs.Cancel) -> float:
    """Cancelling helps a subject who is about to suffer, and hinders one who acts."""
    trigger = verb.on or getattr(at.ability, "trigger", None)
    suffers = trigger in (Trigger.BEFORE_DAMAGE, Trigger.AILMENT, Trigger.SAKANAGI)
    return _for_the_subject(at, verb) * (1 if suffers else -1)


@WORDS.verb(verbs.Cancel, _worth_of_cancelling)
def cancel(at: Scope, verb: verbs.Cancel) -> None:
    """Fail the check in hand, or stop whatever else is about to happen."""
    if not _passes_if_tried(at, verb.skill):
        return
    if isinstance(at.situation, Check):
        at.situation.forced = Grade.FAILURE
    else:
        at.situation.cancelled = True
        at.ref.tell("cancelled", ninpo=at.ability.name)


@WORDS.verb(verbs.End)
def end(at: Scope, verb: verbs.End) -> None:
    who, name = at.recipient, at.ability.name
    if any(mark.name == name for mark in who.marks) and _passes_if_tried(at, verb.skill):
        for mark in [mark for mark in who.marks if mark.name == name]:
            who.unmark(mark)
        at.ref.tell("unmarked", who=who, what=name)


@WORDS.verb(verbs.DodgeFor, _for_the_subject)
def dodge_for(at: Scope, verb: verbs.DodgeFor) -> None:
    at.situation.dodger = at.recipient


@WORDS.verb(Manual)
def hand_to_gm(at: Scope, verb: object) -> None:
    """Wait while the GM applies the effect with their controls."""
    ninpo = at.ability if isinstance(at.ability, Ninpo) else Ninpo(name=at.ability.name)
    effects.wait_for_gm(at.ref, at.state, at.me, ninpo)


for _kind in (verbs.WrapSides, verbs.WrapRows, verbs.FillGaps, verbs.Conceal, verbs.Grant):
    WORDS.verb(_kind, GOOD)(lambda at, verb: _leave_for(at, verb, Duration.ROUND))
WORDS.verb(verbs.Seal, BAD)(lambda at, verb: _leave_for(at, verb, Duration.ROUND))
