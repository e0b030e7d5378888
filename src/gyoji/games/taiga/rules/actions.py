"""Everything but attacking and changing rows: skills, a GM's own skills, and items."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import Struct

from gyoji.engine.effects import ROUND_END, lasting
from gyoji.engine.prompts import Label
from gyoji.engine.questions import One, describe
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.gear import Item
from gyoji.games.taiga.model.sheet import Art
from gyoji.games.taiga.model.state import TaigaState, Turn, Warrior
from gyoji.games.taiga.model.terms import Basic, ItemKind, Skill, Status, Timing, help_for
from gyoji.games.taiga.rules.attack import fools
from gyoji.games.taiga.rules.checks import reaches, roll_check
from gyoji.games.taiga.rules.damage import knock_over
from gyoji.games.taiga.rules.field import foes_at_hand, friends_at_hand, reveal, wounded
from gyoji.games.taiga.rules.items import apply_healing, use_item
from gyoji.games.taiga.rules.moments import ACTIONS, Action, Cost
from gyoji.games.taiga.rules.secrecy import make_known
from gyoji.games.taiga.rules.values import keenest_foe
from gyoji.text.message import Msg, Text

# No enemy has to believe an illusion of these.
_AMONG_ALLIES = (Skill.HEAL, Skill.REVIVE, Skill.ITEM_BAG, Skill.WEALTH)
# An illusion of these would outlast the illusion, so the GM has the last word.
_LASTING = (*_AMONG_ALLIES, Skill.STEAL, Skill.PET)


class Do(Struct, frozen=True, tag="Do"):
    """A choice to use a skill or a basic action."""

    what: Skill | Basic
    target: str


class Perform(Struct, frozen=True, tag="Perform"):
    """A choice to use an art."""

    art: str
    target: str


class Handle(Struct, frozen=True, tag="Handle"):
    """A choice to use or equip an item."""

    item: int  # its place in the bag
    target: str


def _art(who: Warrior, order: Perform) -> Art:
    return next(art for art in who.sheet.arts if art.name == order.art)


def cost_of(who: Warrior, order: Do | Perform | Handle) -> Cost:
    if isinstance(order, Do):
        return ACTIONS[order.what].cost
    if isinstance(order, Perform):
        return Cost.ACTION if _art(who, order).timing is Timing.ACTION else Cost.INSTANT
    return Cost.ACTION if who.bag[order.item].kind is ItemKind.GOODS else Cost.MOVE


def actions(state: TaigaState, who: Warrior) -> Iterator[Do | Perform | Handle]:
    """Everything but attacks and moves that a warrior could do, rights aside."""
    if who.out:
        return
    for what, action in ACTIONS.items():
        paid_with = _paid_with(what)
        able = who.alert or what is Skill.GRIT
        if able and (isinstance(paid_with, Basic) or who.uses.get(paid_with)):
            yield from (Do(what, target.id) for target in action.aim(state, who))
    if not who.alert:
        return
    patients = wounded(state, who)
    for art in who.sheet.arts:
        if art.timing is not Timing.ATTACK and who.art_uses[art.name]:
            anyone = [*friends_at_hand(state, who), *foes_at_hand(state, who)]
            targets = patients if art.heal else anyone
            yield from (Perform(art.name, target.id) for target in targets)
    for at, item in enumerate(who.bag):
        if who.bag.index(item) == at and not (item.ground and who.off_field):  # HR-31
            targets = patients if item.heal and item.kind is ItemKind.GOODS else [who]
            yield from (Handle(at, target.id) for target in targets)


def action_label(state: TaigaState, who: Warrior, order: Do | Perform | Handle) -> Label:
    target = state.fighter(order.target)
    key = "choice.aimed"
    what: Skill | Basic | Art | Item
    if isinstance(order, Do):
        what, hint = order.what, help_for(order.what)
        key = "choice.plain" if list(ACTIONS[what].aim(state, who)) == [who] else key
    elif isinstance(order, Perform):
        what = _art(who, order)
        hint = Msg("list", all=[what.text])
    else:
        what = who.bag[order.item]
        hint = what.describe()
        if what.kind is not ItemKind.GOODS:
            key = "choice.equip"
        elif not what.heal:
            key = "choice.plain"
    group = Msg(f"group.{cost_of(who, order).name.lower()}")
    return Label(Msg(key, what=what, target=target), hint, group)


def done_by(who: Warrior, label: Label) -> Label:
    """Put the warrior's name on a label, for a list that has several warriors' actions."""
    return Label(Msg("choice.by", who=who, what=label.text), label.hint)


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


def _ask_choice(
    ref: Referee, state: TaigaState, who: Warrior, action: Action
) -> tuple[object, ...] | None:
    """The answers to an action's choice, or None if its user backs out."""
    if not action.choice:
        return ()
    if not action.quiet:
        make_known(ref, state, who)  # as the wait would
    answer = ref.ask(who, partial(action.choice, state, who))
    answers = answer if isinstance(answer, tuple) else (answer,)
    return None if answers[0] is None else answers


def carry_out(
    ref: Referee,
    state: TaigaState,
    who: Warrior,
    order: Do | Perform | Handle,
    turn: Turn | None = None,
) -> None:
    """Use a skill, an art or an item. In a turn it costs an action or a move (HR-06, HR-07)."""
    target, cost = state.fighter(order.target), cost_of(who, order)
    answers = _ask_choice(ref, state, who, ACTIONS[order.what]) if isinstance(order, Do) else ()
    if answers is None:
        return
    if turn:
        who.actions = max(0, who.actions - (cost is Cost.ACTION))
        who.pay_moves(cost is Cost.MOVE)
        turn.begun |= cost is not Cost.INSTANT
    if isinstance(order, Do):
        if _begin(ref, state, who, order.what, target):
            ACTIONS[order.what].act(ref, state, who, target, *answers)
        return
    reveal(ref, state, who)
    if isinstance(order, Perform):
        _perform(ref, state, who, _art(who, order), target)
    else:
        use_item(ref, state, who, who.bag[order.item], target)


def _paid_with(what: Skill | Basic) -> Skill | Basic:
    return Skill.TRAP if what is Basic.DISARM else what


def _begin(
    ref: Referee, state: TaigaState, who: Warrior, what: Skill | Basic, target: Warrior
) -> bool:
    """Announce an action and spend its skill. False if it was an illusion, and has failed."""
    action, skill = ACTIONS[what], _paid_with(what)
    if action.covert:
        return True
    if not (action.quiet and target is who):
        reveal(ref, state, who)
    state.show(who, skill)
    ref.tell("used" if target is who else "used_on", who=who, what=what, target=target)
    illusory = isinstance(skill, Skill) and who.spend(skill)
    return not illusory or _illusion_holds(ref, state, who, skill, target)


def _illusion_holds(
    ref: Referee, state: TaigaState, caster: Warrior, skill: Skill | Basic, target: Warrior
) -> bool:
    """Whether an illusion of a skill takes effect (HR-87).

    The enemy at whom it is aimed contests it. One that is aimed at none, such as a summon, a
    barrier or a teleport, has to fool the keenest enemy in sight.
    """
    doubter = target if target.side != caster.side else keenest_foe(state, caster)
    if doubter and skill not in _AMONG_ALLIES and not fools(ref, state, caster, doubter):
        return False
    values: dict[str, object] = {"who": caster, "skill": skill}
    if skill not in _LASTING or ref.ask(
        state.gm, lambda: One("allow_illusion", [True, False], values=values)
    ):
        return True
    ref.tell("illusion_denied", skill=skill)
    return False


def _perform(ref: Referee, state: TaigaState, who: Warrior, art: Art, target: Warrior) -> None:
    """Use an art: roll its check, then heal, give its effect or leave the rest to the GM."""
    who.art_uses[art.name] -= 1
    state.show(who, art.name)
    ref.tell("used" if target is who else "used_on", who=who, what=art, target=target)
    if art.check:
        passed = reaches(roll_check(ref, state, who, art.check, art), art.difficulty)
        ref.tell("passed" if passed else "failed", who=who, target=art.difficulty)
        if not passed:
            return
    if art.heal:
        apply_healing(ref, state, target, art.heal)
    if art.effect:
        afflict(ref, state, target, art.effect, art.rounds, art.amount)
    if not (art.heal or art.effect):
        ref.tell("left_to_gm", what=art, text=art.text)


def afflict(
    ref: Referee, state: TaigaState, who: Warrior, status: Status, rounds: int = 0, amount: int = 0
) -> None:
    """Give a status for so many rounds, counting this one. With 0, until it is used up or ended."""
    effect = who.effects[status] = lasting(rounds, ROUND_END, amount)
    key = "affected_for" if rounds else "affected"
    ref.tell(key, who=who, status=status_name(status, amount), rounds=effect.left)
    if status is Status.STUNNED:
        knock_over(ref, state, who)


def status_name(status: Status, amount: int) -> Msg:
    return Msg("status_amount" if amount else "choice.plain", what=status, amount=amount)
