"""Everything but attacking and changing rows: skills, a GM's own skills, and items."""

from collections.abc import Iterator

from msgspec import Struct

from gyoji.engine.effects import ROUND_END, lasting
from gyoji.engine.prompts import Label
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.gear import Item
from gyoji.games.taiga.model.sheet import Art
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import Basic, ItemKind, Skill, Status, Timing, help_for
from gyoji.games.taiga.rules.attack import fools
from gyoji.games.taiga.rules.checks import reaches, roll_check
from gyoji.games.taiga.rules.damage import knock_over
from gyoji.games.taiga.rules.field import foes_at_hand, friends_at_hand, reveal, wounded
from gyoji.games.taiga.rules.items import apply_healing, use_item
from gyoji.games.taiga.rules.moments import ACTIONS, Cost
from gyoji.games.taiga.rules.secrecy import report
from gyoji.text.message import Msg

# An illusion of these would outlast the illusion, so the GM has the last word.
_LASTING = (Skill.HEAL, Skill.REVIVE, Skill.STEAL, Skill.PET, Skill.ITEM_BAG, Skill.WEALTH)


class Do(Struct, frozen=True, tag="Do"):
    what: Skill | Basic
    target: str


class Perform(Struct, frozen=True, tag="Perform"):
    art: str
    target: str


class Handle(Struct, frozen=True, tag="Handle"):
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
    """All that a warrior could do, rights aside. The downed have only 不屈."""
    if who.out:
        return
    for what, action in ACTIONS.items():
        paid_with = Skill.TRAP if what is Basic.DISARM else what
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
        if who.bag.index(item) == at:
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
    """For a list that has the deeds of several warriors."""
    return Label(Msg("choice.by", who=who, what=label.text), label.hint)


def carry_out(ref: Referee, state: TaigaState, who: Warrior, order: Do | Perform | Handle) -> None:
    target = state.fighter(order.target)
    if isinstance(order, Do):
        do(ref, state, who, order.what, target)
        return
    reveal(ref, state, who)
    if isinstance(order, Perform):
        _perform(ref, state, who, _art(who, order), target)
    else:
        use_item(ref, state, who, who.bag[order.item], target)


def do(ref: Referee, state: TaigaState, who: Warrior, what: Skill | Basic, target: Warrior) -> None:
    action = ACTIONS[what]
    if action.covert:
        action.act(ref, state, who, target)
        return
    if not (action.quiet and target is who):
        reveal(ref, state, who)
    report(ref, state, who, "used" if target is who else "used_on", what=what, target=target)
    if isinstance(what, Basic) or not who.spend(what) or _holds(ref, state, who, what, target):
        action.act(ref, state, who, target)


def _holds(ref: Referee, state: TaigaState, caster: Warrior, skill: Skill, target: Warrior) -> bool:
    """Whether an illusion of a skill takes effect. Allies do not resist it."""
    if target.side != caster.side and not fools(ref, state, caster, target):
        return False
    values: dict[str, object] = {"who": caster, "skill": skill}
    if skill not in _LASTING or ref.ask(
        state.gm, lambda: One("allow_illusion", [True, False], values=values)
    ):
        return True
    ref.tell("illusion_denied", skill=skill)
    return False


def _perform(ref: Referee, state: TaigaState, who: Warrior, art: Art, target: Warrior) -> None:
    who.art_uses[art.name] -= 1
    ref.tell("used" if target is who else "used_on", who=who, what=art, target=target)
    if art.check:
        passed = reaches(roll_check(ref, state, who, art.check, art), art.difficulty)
        report(ref, state, who, "passed" if passed else "failed", target=art.difficulty)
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
    """With no rounds, it lasts until it is used up or ended. The present round is the first."""
    effect = who.effects[status] = lasting(rounds, ROUND_END, amount)
    key = "affected_for" if rounds else "affected"
    report(ref, state, who, key, status=status_name(status, amount), rounds=effect.left)
    if status is Status.STUNNED:
        knock_over(ref, state, who)


def status_name(status: Status, amount: int) -> Msg:
    return Msg("status_amount" if amount else "choice.plain", what=status, amount=amount)
