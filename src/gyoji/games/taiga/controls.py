"""What a player may do at any moment, and how the GM applies what is left to their judgement."""

from typing import Annotated

from msgspec import Meta

from gyoji.engine.controls import Among, control
from gyoji.engine.picks import Pick, running, those
from gyoji.engine.reading import conform, parse_toml
from gyoji.engine.referee import EndAction, Referee
from gyoji.errors import Refused
from gyoji.games.taiga import field, flow, harm
from gyoji.games.taiga.bounds import Bonus, Score
from gyoji.games.taiga.checks import contest, glow, reaches, roll_check, spells_on
from gyoji.games.taiga.deeds import (
    Do,
    Handle,
    Perform,
    afflict,
    carry_out,
    cost_of,
    deed_label,
    deeds,
    done_by,
    status_name,
)
from gyoji.games.taiga.gear import Item
from gyoji.games.taiga.items import buy, catalogue, for_sale, gain, priced
from gyoji.games.taiga.lurking import sneak, stir
from gyoji.games.taiga.moments import Cost
from gyoji.games.taiga.secrecy import announce, report
from gyoji.games.taiga.state import Fight, Trap, Turn, Warrior
from gyoji.games.taiga.tally import TOTAL_PLUS, Modifier
from gyoji.games.taiga.terms import KNACKS, Grade, Phase, Skill, Stat, Status
from gyoji.games.taiga.turn import end_turn, take_order
from gyoji.text.message import Msg, term

AnyRow = Annotated[int, Among(lambda *_: field.EVERYWHERE, field.row_name)]
FieldRow = Annotated[int, Among(lambda *_: field.FIELD, field.row_name)]
Side = Annotated[str, Among(lambda fight, _: list({w.side: 0 for w in fight.fighters}))]
Stocked = Annotated[Item, Among(lambda fight, _: list(catalogue(fight).values()), priced)]
ForSale = Annotated[Item, Among(lambda fight, _: for_sale(fight), priced)]
Knack = Annotated[
    Skill | None, Among(lambda *_: [None, *KNACKS], lambda s: term(s) if s else Msg("choice.none"))
]


def _fighting(fight: Fight) -> bool:
    return not fight.over and fight.phase is not Phase.FREE_PLAY


def _at_leisure(fight: Fight) -> bool:
    return not fight.over and fight.phase is Phase.FREE_PLAY


Instant = Pick[Warrior, Do | Perform]


def _instants(fight: Fight, seat: str) -> list[Instant]:
    found: list[Instant] = []
    for who in (who for who in fight.fighters if who.seat == seat):
        for order in deeds(fight, who):
            if not isinstance(order, Handle) and cost_of(who, order) is Cost.INSTANT:
                what = order.what if isinstance(order, Do) else order.art
                look = done_by(who, deed_label(fight, who, order))
                found.append(Pick(f"{who.id} {what} {order.target}", who, order, look))
    return found


@control(players=True, when=running)
def at_once(ref: Referee, fight: Fight, instant: Annotated[Instant, Among(_instants)]) -> None:
    carry_out(ref, fight, instant.who, instant.item)


@control(players=True, when=running)
def check(
    ref: Referee,
    fight: Fight,
    who: Warrior,
    stat: Stat,
    difficulty: Score = 10,
    knack: Knack = None,
    spend: bool = False,
) -> None:
    """Owning a fitting skill helps. Spending it succeeds outright."""
    if (knack and knack not in who.uses) or (spend and not (knack and who.uses[knack])):
        raise Refused("refused.no_use", who=who, skill=knack or Msg("field.knack"))
    if knack and spend:
        who.spend(knack)
        report(ref, fight, who, "passed_by_skill", skill=knack)
        return
    helps: list[Modifier] = [(TOTAL_PLUS, knack, fight.options.knack_bonus)] if knack else []
    rolled = roll_check(ref, fight, who, stat, knack or stat, (), helps)
    report(
        ref, fight, who, "passed" if reaches(rolled, difficulty) else "failed", target=difficulty
    )


@control(players=True, when=_at_leisure)
def prepare(ref: Referee, fight: Fight, who: Warrior) -> None:
    """One order outside a fight: a spell, a trap, a change of row or of equipment."""
    who.actions = who.moves = 1
    turn = Turn(who.id, begun=True)
    while take_order(ref, fight, who, turn) and who.borrowed:
        pass
    end_turn(ref, fight, who, turn)
    who.actions = who.moves = 0


@control(players=True, when=_at_leisure)
def shop(
    ref: Referee,
    fight: Fight,
    who: Warrior,
    item: ForSale,
    haggle: bool = False,
    wealth_first: bool = False,
) -> None:
    """A private purchase: the unit's budget stays shut."""
    if haggle and not who.uses.get(Skill.HAGGLE):
        raise Refused("refused.no_use", who=who, skill=Skill.HAGGLE)
    price = item.price * (100 - haggle * fight.options.haggle_percent) // 100
    if price > who.money + who.wealth:
        raise Refused("refused.price", price=price, funds=who.money + who.wealth)
    if haggle:
        who.spend(Skill.HAGGLE)
        report(ref, fight, who, "used", what=Skill.HAGGLE)
    buy(ref, fight, who, item, price, wealth_first=wealth_first)


@control(when=running)
def add_effect(
    ref: Referee, fight: Fight, who: Warrior, effect: Status, rounds: Score = 0, amount: Bonus = 0
) -> None:
    announce(ref, fight, who, "gm.effect", status=status_name(effect, amount))
    afflict(ref, fight, who, effect, rounds, amount)


@control(when=running)
def end_effect(ref: Referee, fight: Fight, who: Warrior, effect: Status) -> None:
    if not who.effects.pop(effect, None):
        raise Refused("refused.no_effect", who=who, status=effect)
    announce(ref, fight, who, "gm.ended", status=effect)


@control(when=running)
def overrule(ref: Referee, fight: Fight, who: Warrior, grade: Grade) -> None:
    """Undo first, to overrule a roll that has been made: its dice fall the same way again."""
    who.ruling = grade
    announce(ref, fight, who, "gm.overruled", grade=grade)


@control(when=running)
def damage(ref: Referee, fight: Fight, who: Warrior, points: Annotated[int, Meta(ge=1)]) -> None:
    announce(ref, fight, who, "gm.damage")
    harm.hurt(ref, fight, who, points)


@control(when=running)
def restore(ref: Referee, fight: Fight, who: Warrior, points: Annotated[int, Meta(ge=1)]) -> None:
    announce(ref, fight, who, "gm.restore")
    harm.heal(ref, fight, who, points)


@control(when=running)
def place(ref: Referee, fight: Fight, who: Warrior, row: AnyRow) -> None:
    if row in field.enemy_rows(fight, who):
        raise Refused("refused.held", row=field.row_name(row))
    who = fight.fighter(who.master) if who.carrying else who
    announce(ref, fight, who, "gm.placed", row=field.row_name(row))
    field.place(ref, fight, who, row)


@control(when=running)
def unhorse(
    ref: Referee,
    fight: Fight,
    who: Annotated[Warrior, those(lambda who: who.riding)],
) -> None:
    ref.tell("gm.unhorsed", who=who)
    harm.unhorse(ref, fight, who)


@control(when=running)
def oppose(
    ref: Referee, fight: Fight, who: Warrior, stat: Stat, against: Warrior, their_stat: Stat
) -> None:
    ref.tell("gm.contest")
    contest(ref, fight, Msg("why.contest"), (who, stat), (against, their_stat))


@control(when=running)
def detect_magic(ref: Referee, fight: Fight, who: Warrior, against: Warrior) -> None:
    ref.tell("gm.contest")
    sides = (who, Stat.SPIRIT), (against, Stat.SPIRIT)
    if contest(ref, fight, Msg("why.detect"), *sides, glow(fight, against)):
        field.reveal(ref, fight, against)
        ref.tell("spells_seen", who=against, spells=spells_on(against) or Msg("choice.none"))


@control(when=running)
def grant_skill(ref: Referee, fight: Fight, who: Warrior, skill: Skill, uses: Score = 1) -> None:
    who.uses[skill] = min(99, who.uses.get(skill, 0) + uses)
    announce(ref, fight, who, "gm.granted", what=Msg("view.uses", what=skill, left=uses))


@control(when=running)
def give_item(ref: Referee, fight: Fight, who: Warrior, item: Stocked) -> None:
    gain(who, item)
    announce(ref, fight, who, "gm.granted", what=item)


@control(when=running)
def define_item(
    ref: Referee, fight: Fight, definition: Annotated[str, Meta(max_length=2000)]
) -> None:
    item = conform(parse_toml(definition), Item)
    fight.items = (*(other for other in fight.items if other.name != item.name), item)
    ref.tell("gm.defined", item=item)


@control(when=running)
def lay_trap(ref: Referee, fight: Fight, side: Side, row: FieldRow, power: Score = 3) -> None:
    fight.traps.append(Trap("", side, row, power))
    ref.tell("gm.unseen")


@control(when=running)
def clear_traps(ref: Referee, fight: Fight, row: FieldRow) -> None:
    fight.traps = [trap for trap in fight.traps if trap.row != row]
    ref.tell("gm.cleared", row=field.row_name(row))


@control(when=running)
def ambush(ref: Referee, fight: Fight, side: Side, springs: bool = True) -> None:
    """In a fight, the round starts again under the new ruling."""
    fight.ambushers = side if springs else ""
    ref.tell("gm.ambush" if springs else "gm.no_ambush", side=side)
    if fight.phase is not Phase.FREE_PLAY:
        fight.round = max(0, fight.round - (fight.phase is not Phase.OPENING))
        fight.phase = Phase.OPENING
        flow.stand_by(fight)
        raise EndAction


@control(when=_fighting)
def end_fight(ref: Referee, fight: Fight) -> None:
    ref.tell("gm.ended_fight")
    flow.end_fight(ref, fight)
    raise EndAction


@control(when=running, home="engine.")
def end_match(ref: Referee, fight: Fight) -> None:
    ref.tell("engine.gm.ended_match")
    flow.end_game(ref, fight)


CONTROLS = (
    *(at_once, sneak, stir, check, prepare, shop),
    *(add_effect, end_effect, overrule, damage, restore, place, unhorse, oppose, detect_magic),
    *(grant_skill, give_item, define_item, lay_trap, clear_traps, ambush, end_fight, end_match),
)
