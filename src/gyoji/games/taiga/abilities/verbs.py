"""What each verb does to its recipient."""

from typing import Any

from gyoji.engine.abilities.expressions import compiled
from gyoji.engine.abilities.scope import Scope
from gyoji.engine.prompts import Label
from gyoji.engine.questions import One, Question
from gyoji.games.taiga.abilities import worth
from gyoji.games.taiga.model.bounds import MOST_HP, MOST_MONEY
from gyoji.games.taiga.model.rows import FIELD, row_name
from gyoji.games.taiga.model.setup import conjure, has_room
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import Procedure, Role, Status
from gyoji.games.taiga.model.verbs import (
    WORDS,
    Afflict,
    Attack,
    ChangeGround,
    Conjure,
    Cover,
    Cure,
    Damage,
    Evade,
    Fund,
    Heal,
    Push,
    Reflect,
    Special,
)
from gyoji.games.taiga.rules import damage
from gyoji.games.taiga.rules.attack import aimed_blow, best_stat, swing
from gyoji.games.taiga.rules.field import enemy_rows, friends_at_hand, path, reveal
from gyoji.games.taiga.rules.movement import walk
from gyoji.games.taiga.rules.situations import CHOICES, POSSIBLE, PROCEDURES, Blow, Clash, Using
from gyoji.games.taiga.rules.using import ask_choice, or_back


@WORDS.verb(Heal, worth.of_healing)
def heal(at: Scope, verb: Heal) -> None:
    if not at.recipient.out:
        amount = at.number(verb.amount)
        if at.rolls(verb.amount):
            formula = compiled(WORDS, verb.amount, int, at.variables).text
            at.ref.tell("healing", roll=formula, total=amount, concerning=[at.me])
        damage.heal(at.ref, at.state, at.recipient, amount)


@WORDS.verb(Damage, worth.of_damage)
def deal_damage(at: Scope, verb: Damage) -> None:
    if not at.recipient.out:
        damage.hurt(at.ref, at.state, at.recipient, at.number(verb.amount), at.me)


@WORDS.verb(Afflict, worth.of_affliction)
def afflict(at: Scope, verb: Afflict) -> None:
    who, status = at.recipient, verb.status
    if who.role is Role.BARRIER or (status is Status.STUNNED and not who.up):
        return
    rounds, amount = max(0, at.number(verb.rounds)), max(-99, min(MOST_HP, at.number(verb.amount)))
    damage.afflict(at.ref, at.state, who, status, rounds, amount)
    if status is Status.CHARMED and status in who.effects:
        who.effects[status].source = at.me.id
        at.ref.tell("charmed", who=at.me, pet=who)


@WORDS.verb(Cure, worth.of_cure)
def cure(at: Scope, verb: Cure) -> None:
    if at.recipient.effects.pop(verb.status, None):
        at.ref.tell("ended", who=at.recipient, status=verb.status)


@WORDS.verb(Attack, lambda at, verb: worth.TURN * bool(at.people(verb.among)))
def attack(at: Scope, verb: Attack) -> None:
    if blow := take_aim(at, verb):
        swing(at.ref, at.state, blow)


def take_aim(at: Scope, verb: Attack) -> Blow | None:
    """Declare a plain attack. After another it keeps that one's stat, but none of its skills."""
    ref, state, who = at.ref, at.state, at.recipient

    def foes() -> list[Warrior]:
        named = {foe.id: foe for foe in at.people(verb.among)}
        return [foe for foe in named.values() if foe.up and foe is not who]

    if not (who.alert and foes()):
        return None
    values: dict[str, object] = {"skill": at.ability}
    targets = (
        foes() if verb.all else [ref.ask(who, lambda: One("second_blade", foes(), values=values))]
    )
    first = at.happening(Blow)
    stat = verb.stat or (first and first.by is who and first.chosen) or best_stat(state, who)
    blow = aimed_blow(state, who, stat, targets)
    blow.within = at.situation if isinstance(at.situation, Using) else None
    reveal(ref, state, who)
    ref.tell("attacks", who=who, targets=targets)
    return blow


@WORDS.verb(Push, lambda at, verb: -abs(at.number(verb.amount)))
def push(at: Scope, verb: Push) -> None:
    """Move someone as far as no enemy and no edge stops them. Oneself goes from the other party."""
    state, who, rows = at.state, at.recipient, at.number(verb.amount)
    origin = at.other if who is at.me else at.me
    if origin is None or origin.row == who.row or who.off_field or not rows:
        return
    who = state.fighter(who.master) if who.carrying else who
    row, held = who.row, enemy_rows(state, who)
    for step in path(who.row, who.row + (rows if who.row > origin.row else -rows)):
        if step not in FIELD or step in held:
            break
        row = step
    if row != who.row:
        walk(at.ref, state, who, row)


@WORDS.verb(Evade, worth.of_evading)
def evade(at: Scope, verb: Evade) -> None:
    if clash := at.happening(Clash):
        clash.evaded = True
        at.ref.tell("evaded", who=clash.target)


@WORDS.verb(Reflect, worth.of_reflecting)
def reflect(at: Scope, verb: Reflect) -> None:
    """Return the margin to the attacker (HR-52)."""
    if clash := at.happening(Clash):
        clash.countered = True
        at.ref.tell("reflected")


@WORDS.verb(Cover, worth.of_covering)
def cover(at: Scope, verb: Cover) -> None:
    """Take an ally's damage as it stands, without leaving one's row (HR-56)."""
    if (clash := at.happening(Clash)) and clash.target is not at.recipient:
        clash.protector = at.recipient
        at.ref.tell("stood_in", who=at.recipient, ally=clash.target)


def row_label(row: int) -> Label:
    return Label(row_name(row), cell=(row, 0))


@CHOICES.on(Role.BARRIER)
def _barrier_row(state: TaigaState, me: Warrior) -> Question[int | None]:
    rows = {ally.row for ally in friends_at_hand(state, me)} - {me.row}
    return or_back("barrier_row", [me.row, *sorted(rows)], row_label)


POSSIBLE.on(Role.PET, Role.SUMMON)(lambda at, me, _: has_room(at.state, me))
POSSIBLE.on(Role.BARRIER)(lambda at, me, _: has_room(at.state, me) and not me.off_field)
POSSIBLE.on(ChangeGround.key)(lambda at, me, _: not me.off_field)  # HR-31


def _answers(at: Scope, topic: object, target: Warrior) -> tuple[Any, ...] | None:
    """Give the answers to a verb's question, asking now if need be. None if it cannot be done."""
    if not all(possible(at, at.me, target) for possible in POSSIBLE.among([topic])):
        return None
    using = at.situation
    if topic in CHOICES.handlers and isinstance(using, Using) and using.asked is topic:
        using.asked = None
        return using.answers
    if topic is Procedure.SHAPESHIFT and isinstance(using, Clash) and using.target is at.me:
        return (using.stat,)  # chosen with the defence
    return ask_choice(at.ref, at.state, at.me, topic)


@WORDS.verb(Conjure, worth.of_helper)
def bring_in(at: Scope, verb: Conjure) -> None:
    """Bring in a pet, a summon (HR-77) or a barrier (HR-84), in the user's row unless chosen."""
    if (answers := _answers(at, verb.role, at.me)) is None:
        return
    rounds = max(0, at.number(verb.rounds))
    helper = conjure(at.state, at.me, verb.role, at.number(verb.amount), at.number(verb.hp), rounds)
    helper.row = next(iter(answers), helper.row)
    key = "conjured" if rounds else "joined"
    at.ref.tell(key, who=helper, row=row_name(helper.row), hp=helper.hp, rounds=rounds)


@WORDS.verb(ChangeGround)
def change_ground(at: Scope, verb: ChangeGround) -> None:
    at.state.ground, at.state.unfooled = verb.ground, []
    at.ref.tell("ground_changed", ground=verb.ground)


@WORDS.verb(Fund)
def fund(at: Scope, verb: Fund) -> None:
    who, amount = at.recipient, max(0, at.number(verb.amount))
    who.wealth = min(MOST_MONEY, who.wealth + amount)
    at.ref.tell("wealthy", who=who, amount=amount)


@WORDS.verb(Special, worth.of_procedure)
def start_procedure(at: Scope, verb: Special) -> None:
    target = at.recipient if verb.to else at.target or at.me
    if at.me.up and (answers := _answers(at, verb.procedure, target)) is not None:
        PROCEDURES.handlers[verb.procedure](at, at.me, target, *answers)
