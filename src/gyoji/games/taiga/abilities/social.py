"""Skills that work on hearts and purses."""

from functools import partial

from gyoji.engine.effects import Effect
from gyoji.engine.questions import Question
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.bounds import MOST_MONEY
from gyoji.games.taiga.model.gear import Item
from gyoji.games.taiga.model.inventory import catalogue, for_sale
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import STATS, Basic, Skill, Stat, Status
from gyoji.games.taiga.rules.actions import afflict, or_back
from gyoji.games.taiga.rules.checks import contest, reaches, roll_check
from gyoji.games.taiga.rules.damage import unhorse
from gyoji.games.taiga.rules.field import foes_at_hand, friends_at_hand
from gyoji.games.taiga.rules.items import buy, funds, priced
from gyoji.games.taiga.rules.modifiers import TOTAL_PLUS, Modifier
from gyoji.games.taiga.rules.moments import ON_TOTAL, Cost, action, only_if
from gyoji.games.taiga.rules.values import current
from gyoji.text.message import Msg

WEALTH = 10_000
RESISTED_WITH = {Skill.INTIMIDATE: Stat.VALOUR, Skill.PERFORM: Stat.SPIRIT}


@action(Skill.CHEER, lambda state, me: [w for w in friends_at_hand(state, me) if w is not me])
def cheer(ref: Referee, state: TaigaState, me: Warrior, ally: Warrior) -> None:
    """応援: add to another's next total (HR-96)."""
    afflict(ref, state, ally, Status.CHEER)


@ON_TOTAL.on(Status.CHEER)
def cheered(state: TaigaState, who: Warrior, stat: Stat) -> Modifier:
    return TOTAL_PLUS, Skill.CHEER, state.options.cheer_bonus


def _any_stat(state: TaigaState, me: Warrior) -> Question[Stat | None]:
    return or_back("sway_stat", sorted(STATS, key=lambda stat: -current(state, me, stat)))


def _cow(
    skill: Skill, ref: Referee, state: TaigaState, me: Warrior, foe: Warrior, stat: Stat
) -> None:
    """威圧 and 芸能: any stat against 武勇 or 精神, for an action (HR-102, HR-103)."""
    if contest(ref, state, skill, (me, stat), (foe, RESISTED_WITH[skill])):
        afflict(ref, state, foe, Status.COWED)


for _skill in RESISTED_WITH:
    action(_skill, foes_at_hand, choice=_any_stat)(partial(_cow, _skill))


@action(Skill.CHARM, foes_at_hand)
def charm(ref: Referee, state: TaigaState, me: Warrior, foe: Warrior) -> None:
    """魅了: cost an enemy their action, or let the user have a mount throw its rider (HR-100)."""
    won = contest(ref, state, Skill.CHARM, (me, Stat.SPIRIT), (foe, Stat.SPIRIT))
    if won and foe.carrying:
        success = won[0].total - (0 if state.options.charm_by_total else won[1].total)
        foe.effects[Status.CHARMED] = Effect(amount=max(0, min(999, success)), source=me.id)
        ref.tell("charmed", who=me, pet=foe)
    elif won:
        afflict(ref, state, foe, Status.COWED)


def _charmed_mounts(state: TaigaState, me: Warrior) -> list[Warrior]:
    mounts = (
        pet for pet in foes_at_hand(state, me) if pet.carrying and Status.CHARMED in pet.effects
    )
    return [pet for pet in mounts if pet.effects[Status.CHARMED].source in (me.id, "")]


@action(Basic.THROW_RIDER, _charmed_mounts, Cost.INSTANT)
def throw_rider(ref: Referee, state: TaigaState, me: Warrior, pet: Warrior) -> None:
    """Make a charmed mount's rider check 機敏 or fall (HR-101)."""
    target = current(state, pet, Stat.AGILITY) + pet.effects.pop(Status.CHARMED).amount
    rider = state.fighter(pet.master)
    seated = reaches(roll_check(ref, state, rider, Stat.AGILITY, Msg("why.riding")), target)
    ref.tell("passed" if seated else "failed", who=rider, target=target)
    if not seated:
        unhorse(ref, state, rider)


def _affordable(state: TaigaState, me: Warrior) -> list[Item]:
    return [item for item in for_sale(state) if item.price <= funds(state, me)]


def _purchase(state: TaigaState, me: Warrior) -> Question[str | None]:
    items = {item.name: item for item in _affordable(state, me)}
    return or_back("item_bag", [*items], lambda name: priced(items[name]), funds=funds(state, me))


@action(Skill.ITEM_BAG, only_if(_affordable), Cost.INSTANT, choice=_purchase)
def item_bag(ref: Referee, state: TaigaState, me: Warrior, _: Warrior, name: str) -> None:
    """アイテム袋: buy an item on the spot (HR-104)."""
    item = catalogue(state)[name]
    buy(ref, state, me, item, item.price)


@action(Skill.WEALTH, cost=Cost.INSTANT)
def wealth(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    """資産: gain private money for this game (HR-106)."""
    me.wealth = min(MOST_MONEY, me.wealth + WEALTH)
    ref.tell("wealthy", who=me, amount=WEALTH)
