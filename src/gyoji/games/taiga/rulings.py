"""How the GM applies what is left to their judgement."""

from typing import Annotated

from msgspec import Meta

from gyoji.engine.controls import Among, control
from gyoji.engine.picks import running, those
from gyoji.engine.reading import conform, parse_toml
from gyoji.engine.referee import EndAction, Referee
from gyoji.errors import Refused
from gyoji.games.taiga import field, flow
from gyoji.games.taiga.bounds import Bonus, Score
from gyoji.games.taiga.checks import contest, glow, spells_on
from gyoji.games.taiga.damage import heal, hurt
from gyoji.games.taiga.damage import unhorse as throw_off
from gyoji.games.taiga.deeds import afflict, status_name
from gyoji.games.taiga.gear import Item
from gyoji.games.taiga.items import catalogue, gain, priced
from gyoji.games.taiga.secrecy import announce
from gyoji.games.taiga.state import Fight, Trap, Warrior
from gyoji.games.taiga.terms import Grade, Phase, Skill, Stat, Status
from gyoji.text.message import Msg

AnyRow = Annotated[int, Among(lambda *_: field.EVERYWHERE, field.row_name)]
FieldRow = Annotated[int, Among(lambda *_: field.FIELD, field.row_name)]
Side = Annotated[str, Among(lambda fight, _: list({w.side: 0 for w in fight.fighters}))]
Stocked = Annotated[Item, Among(lambda fight, _: list(catalogue(fight).values()), priced)]


def _fighting(fight: Fight) -> bool:
    return not fight.over and fight.phase is not Phase.FREE_PLAY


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
    hurt(ref, fight, who, points)


@control(when=running)
def restore(ref: Referee, fight: Fight, who: Warrior, points: Annotated[int, Meta(ge=1)]) -> None:
    announce(ref, fight, who, "gm.restore")
    heal(ref, fight, who, points)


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
    throw_off(ref, fight, who)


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


RULINGS = (
    *(add_effect, end_effect, overrule, damage, restore, place, unhorse, oppose, detect_magic),
    *(grant_skill, give_item, define_item, lay_trap, clear_traps, ambush, end_fight, end_match),
)
