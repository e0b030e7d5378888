"""Skills that work on hearts and purses."""

from functools import partial

from gyoji.engine.effects import Effect
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.taiga.bounds import MOST_MONEY
from gyoji.games.taiga.checks import contest, reaches, roll_check
from gyoji.games.taiga.damage import unhorse
from gyoji.games.taiga.deeds import afflict
from gyoji.games.taiga.field import foes_at_hand, friends_at_hand
from gyoji.games.taiga.gear import Item
from gyoji.games.taiga.items import buy, catalogue, for_sale, funds, priced
from gyoji.games.taiga.moments import ON_TOTAL, Cost, deed, only_if
from gyoji.games.taiga.state import Fight, Warrior
from gyoji.games.taiga.tally import TOTAL_PLUS, Modifier
from gyoji.games.taiga.terms import STATS, Basic, Skill, Stat, Status
from gyoji.games.taiga.values import current
from gyoji.text.message import Msg

WEALTH = 10_000


@deed(Skill.CHEER, lambda fight, me: [w for w in friends_at_hand(fight, me) if w is not me])
def cheer(ref: Referee, fight: Fight, me: Warrior, ally: Warrior) -> None:
    afflict(ref, fight, ally, Status.CHEER)


@ON_TOTAL.on(Status.CHEER)
def cheered(fight: Fight, who: Warrior, stat: Stat) -> Modifier:
    return TOTAL_PLUS, Skill.CHEER, fight.options.cheer_bonus


def _sway(
    skill: Skill, resisted_with: Stat, ref: Referee, fight: Fight, me: Warrior, foe: Warrior
) -> None:
    def question() -> One[Stat]:
        return One("sway_stat", sorted(STATS, key=lambda stat: -current(fight, me, stat)))

    if contest(ref, fight, skill, (me, ref.ask(me, question)), (foe, resisted_with)):
        afflict(ref, fight, foe, Status.COWED)


deed(Skill.INTIMIDATE, foes_at_hand)(partial(_sway, Skill.INTIMIDATE, Stat.VALOUR))
deed(Skill.PERFORM, foes_at_hand)(partial(_sway, Skill.PERFORM, Stat.SPIRIT))


@deed(Skill.CHARM, foes_at_hand)
def charm(ref: Referee, fight: Fight, me: Warrior, foe: Warrior) -> None:
    won = contest(ref, fight, Skill.CHARM, (me, Stat.SPIRIT), (foe, Stat.SPIRIT))
    if won and foe.carrying:
        success = won[0].total - (0 if fight.options.charm_by_total else won[1].total)
        foe.effects[Status.CHARMED] = Effect(amount=max(0, min(999, success)), source=me.id)
        ref.tell("charmed", who=me, pet=foe)
    elif won:
        afflict(ref, fight, foe, Status.COWED)


def _charmed_mounts(fight: Fight, me: Warrior) -> list[Warrior]:
    mounts = (pet for pet in fight.foes(me) if pet.carrying and Status.CHARMED in pet.effects)
    return [pet for pet in mounts if pet.effects[Status.CHARMED].source in (me.id, "")]


@deed(Basic.THROW_RIDER, _charmed_mounts, Cost.INSTANT)
def throw_rider(ref: Referee, fight: Fight, me: Warrior, pet: Warrior) -> None:
    target = current(fight, pet, Stat.AGILITY) + pet.effects.pop(Status.CHARMED).amount
    rider = fight.fighter(pet.master)
    seated = reaches(roll_check(ref, fight, rider, Stat.AGILITY, Msg("why.riding")), target)
    ref.tell("passed" if seated else "failed", who=rider, target=target)
    if not seated:
        unhorse(ref, fight, rider)


def _affordable(fight: Fight, me: Warrior) -> list[Item]:
    return [item for item in for_sale(fight) if item.price <= funds(fight, me)]


@deed(Skill.ITEM_BAG, only_if(_affordable), Cost.INSTANT)
def item_bag(ref: Referee, fight: Fight, me: Warrior, _: Warrior) -> None:
    def question() -> One[str]:
        items = {item.name: item for item in _affordable(fight, me)}
        values: dict[str, object] = {"funds": funds(fight, me)}
        return One("item_bag", list(items), lambda name: priced(items[name]), values=values)

    name = ref.ask(me, question)
    item = catalogue(fight)[name]
    buy(ref, fight, me, item, item.price)


@deed(Skill.WEALTH, cost=Cost.INSTANT)
def wealth(ref: Referee, fight: Fight, me: Warrior, _: Warrior) -> None:
    me.wealth = min(MOST_MONEY, me.wealth + WEALTH)
    ref.tell("wealthy", who=me, amount=WEALTH)
