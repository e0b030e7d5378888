"""Using a skill: whether it is on offer, what it costs, its check, and then its effects."""

from collections.abc import Callable, Container, Sequence
from functools import partial
from typing import Any

from gyoji.engine.abilities.effects import perform
from gyoji.engine.abilities.scope import Scope, Situation
from gyoji.engine.abilities.using import concerns, obstacle, spend
from gyoji.engine.prompts import Label
from gyoji.engine.questions import One, describe
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.kits import kit_of
from gyoji.games.taiga.model.modes import Mode
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import STATS, Procedure, Role, Stat, Timing
from gyoji.games.taiga.model.verbs import WORDS, Fund, Heal
from gyoji.games.taiga.rules.checks import contest, fools, reaches, roll_check
from gyoji.games.taiga.rules.field import reveal
from gyoji.games.taiga.rules.secrecy import make_known
from gyoji.games.taiga.rules.situations import CHOICES, POSSIBLE, Using
from gyoji.games.taiga.rules.values import current, keenest_foe
from gyoji.text.message import Msg, Text

_COVERT = frozenset((Procedure.BIDE, Procedure.SET_TRAP))  # which tell no enemy what was done
# No enemy has to believe an illusion of these.
_AMONG_ALLIES = frozenset((Heal.key, Fund.key, Procedure.PRODUCE))
# An illusion of these would outlast the illusion, so the GM has the last word.
_LASTING = _AMONG_ALLIES | {Procedure.STEAL, Role.PET}
_UNABLE = Msg("engine.ability.unmet")


def scope_of(
    state: TaigaState,
    who: Warrior,
    mode: Mode,
    situation: Situation | None = None,
    targets: Sequence[Warrior] = (),
) -> Scope:
    return Scope(WORDS, state, who, situation, mode, targets=targets)


def offered(
    state: TaigaState, who: Warrior, timing: Timing, situation: Situation | None = None
) -> list[Scope]:
    """List what a warrior can use at a timing. Each scope's `ability` is a `Mode`."""
    return usable(state, who, kit_of(state, who).ready.get(timing, ()), situation)


def usable(
    state: TaigaState,
    who: Warrior,
    modes: Sequence[Mode],
    situation: Situation | None = None,
    without: Container[str] = (),
) -> list[Scope]:
    """Pick those that a warrior can use now, among some of the modes that their kit has `ready`."""
    found = []
    theirs = situation is None or situation.subject is who
    for mode in modes:
        fit = who.hp <= 0 and not who.out if mode.while_down else who.alert
        if fit and (theirs or mode.whose) and mode.id not in without:
            at = Scope(WORDS, state, who, situation, mode)
            if (not mode.whose or concerns(at, mode.whose)) and not obstacle(at):
                found.append(at)
    return found


def is_covert(mode: Mode) -> bool:
    return not _COVERT.isdisjoint(mode.topics)


def costs_a_use(at: Scope) -> bool:
    mode = at.ability
    return mode.counted and not (mode.free and at.holds(mode.free))


def is_possible(at: Scope, target: Warrior) -> bool:
    """Whether each procedure that a skill would start can be done to a target."""
    for topic in at.ability.topics:
        if topic in POSSIBLE.handlers and not POSSIBLE.handlers[topic](at, at.me, target):
            return False
    return True


def _obstacle(at: Scope) -> Text | None:
    """Say whether a chosen skill cannot be paid for, or could do nothing."""
    who, mode = at.me, at.ability
    if not mode.is_optional:
        return None
    able = (
        (who.can_pay(mode) or not costs_a_use(at))
        and (not mode.moves or at.number(mode.moves) <= who.rights)
        and (mode.aim or is_possible(at, who))
    )
    return None if able else _UNABLE


WORDS.obstacle = _obstacle


def aimed_at(at: Scope) -> list[Warrior]:
    """List whom a skill that is on offer can be used on."""
    if not at.ability.aim:
        return [at.me]
    named = {who.id: who for who in at.people(at.ability.aim) if not who.out}
    return [who for who in named.values() if is_possible(at, who)]


def or_back[T](
    key: str, options: Sequence[T], label: Callable[[T], Label | Text] = describe, **values: object
) -> One[T | None]:
    """A choice among several that None backs out of. The first option is the fallback."""
    return One(
        key,
        [*options, None] if len(options) > 1 else options,
        lambda option: Msg("choice.back") if option is None else label(option),
        values=values,
        fallback=options[0] if options else None,
    )


def ask_choice(
    ref: Referee, state: TaigaState, who: Warrior, topic: object
) -> tuple[Any, ...] | None:
    """Ask a procedure's question, if it has one. None if the warrior backs out."""
    if topic not in CHOICES.handlers:
        return ()
    answer = ref.ask(who, partial(CHOICES.handlers[topic], state, who))
    answers = answer if isinstance(answer, tuple) else (answer,)
    return None if answers[0] is None else answers


def _best_first(state: TaigaState, who: Warrior) -> list[Stat]:
    return sorted(STATS, key=lambda stat: -current(state, who, stat))


def prepare(
    ref: Referee, state: TaigaState, who: Warrior, mode: Mode, target: Warrior
) -> Using | None:
    """Ask what a skill needs to know before anything is paid. None if its user backs out."""
    using = Using(subject=who, other=None if target is who else target)
    asking = next((verb.topic for verb in mode.now if verb.topic in CHOICES.handlers), None)
    any_stat = mode.resist and not mode.check
    if (asking or any_stat) and not mode.quiet:
        make_known(ref, state, who)  # as the wait would
    if any_stat:
        using.stat = ref.ask(who, lambda: or_back("sway_stat", _best_first(state, who)))
        if using.stat is None:
            return None
    if (answers := ask_choice(ref, state, who, asking)) is None:
        return None
    using.asked, using.answers = asking, answers
    return using


def pay(at: Scope) -> bool:
    """Pay a skill's moves and its use. True if it was only an illusion of the skill."""
    who, mode = at.me, at.ability
    if mode.uses != "":
        spend(at)
    elif not is_covert(mode):
        at.state.show(who, mode.spends or mode.name)
    spends = costs_a_use(at) or who.borrowed == mode.name
    if mode.moves:
        who.pay_moves(max(0, at.number(mode.moves)))
    return bool(spends and who.pay_for(mode))


def use(ref: Referee, at: Scope, target: Warrior) -> bool:
    """Announce a skill, pay for it, roll its check and do its effects. False if it failed."""
    who, mode, state = at.me, at.ability, at.state
    at.referee, covert = ref, is_covert(mode)
    if not covert:
        if not (mode.quiet and target is who):
            reveal(ref, state, who)
        ref.tell("used" if target is who else "used_on", who=who, what=mode, target=target)
    illusory = pay(at)
    if isinstance(at.situation, Using):
        at.situation.illusory = illusory
    if (illusory and not covert and not _illusion_holds(at, target)) or not passes(at):
        return False
    if not mode.effects:
        ref.tell("left_to_gm", what=mode, text=mode.text)
    if at.situation and len(mode.timed) > bool(mode.now):  # it has more to do as the roll goes on
        at.situation.sources = [*at.situation.sources, (who, mode)]
    perform(at, mode.now)
    return True


def passes(at: Scope) -> bool:
    """Roll a skill's check or its contest against the target, if it has one."""
    ref, state, who, mode = at.ref, at.state, at.me, at.ability
    if not (mode.check or mode.resist):
        return True
    result = at.situation if isinstance(at.situation, Using) else Using()
    stat = mode.check or result.stat or _best_first(state, who)[0]
    if mode.resist and at.target:
        won = contest(ref, state, mode, (who, stat), (at.target, mode.resist))
        if won:
            result.total, result.margin = won[0].total, won[0].total - won[1].total
        return bool(won)
    difficulty, check = at.number(mode.difficulty), roll_check(ref, state, who, stat, mode)
    result.total, result.margin = check.total, check.total - difficulty
    ref.tell("passed" if reaches(check, difficulty) else "failed", who=who, target=difficulty)
    return reaches(check, difficulty)


def _illusion_holds(at: Scope, target: Warrior) -> bool:
    """Whether an illusion of a skill takes effect (HR-87).

    The enemy at whom it is aimed contests it. One that is aimed at none, such as a summon, a
    barrier or a teleport, has to fool the keenest enemy in sight.
    """
    ref, state, caster, mode = at.ref, at.state, at.me, at.ability
    doubter = target if target.side != caster.side else keenest_foe(state, caster)
    if doubter and not mode.topics <= _AMONG_ALLIES and not fools(ref, state, caster, doubter):
        return False
    values: dict[str, object] = {"who": caster, "skill": mode}
    if _LASTING.isdisjoint(mode.topics) or ref.ask(
        state.gm, lambda: One("allow_illusion", [True, False], values=values)
    ):
        return True
    ref.tell("illusion_denied", skill=mode)
    return False
