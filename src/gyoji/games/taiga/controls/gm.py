"""How the GM applies what is left to their judgement."""

from typing import Annotated

from msgspec import Meta

from gyoji.engine.controls import Among, control
from gyoji.engine.picks import running, those
from gyoji.engine.reading import conform, parse_toml
from gyoji.engine.referee import EndAction, Referee
from gyoji.errors import Refused
from gyoji.games.taiga.model.bounds import Bonus, Score
from gyoji.games.taiga.model.gear import Item
from gyoji.games.taiga.model.inventory import catalogue, gain
from gyoji.games.taiga.model.rows import EVERYWHERE, FIELD, row_name
from gyoji.games.taiga.model.state import TaigaState, Trap, Warrior
from gyoji.games.taiga.model.terms import Grade, Phase, Skill, Stat, Status
from gyoji.games.taiga.rules import field, flow
from gyoji.games.taiga.rules.actions import afflict, status_name
from gyoji.games.taiga.rules.checks import contest, spell_penalties, spells_on
from gyoji.games.taiga.rules.damage import heal, hurt
from gyoji.games.taiga.rules.damage import unhorse as throw_off
from gyoji.games.taiga.rules.items import priced
from gyoji.games.taiga.rules.secrecy import announce
from gyoji.text.message import Msg

AnyRow = Annotated[int, Among(lambda *_: EVERYWHERE, row_name)]
FieldRow = Annotated[int, Among(lambda *_: FIELD, row_name)]
Side = Annotated[str, Among(lambda state, _: list({w.side: 0 for w in state.fighters}))]
Stocked = Annotated[Item, Among(lambda state, _: list(catalogue(state).values()), priced)]


def _fighting(state: TaigaState) -> bool:
    return not state.over and state.phase is not Phase.FREE_PLAY


@control(when=running)
def add_effect(
    ref: Referee,
    state: TaigaState,
    who: Warrior,
    effect: Status,
    rounds: Score = 0,
    amount: Bonus = 0,
) -> None:
    announce(ref, state, who, "gm.effect", status=status_name(effect, amount))
    afflict(ref, state, who, effect, rounds, amount)


@control(when=running)
def end_effect(ref: Referee, state: TaigaState, who: Warrior, effect: Status) -> None:
    if not who.effects.pop(effect, None):
        raise Refused("refused.no_effect", who=who, status=effect)
    announce(ref, state, who, "gm.ended", status=effect)


@control(when=running)
def overrule(ref: Referee, state: TaigaState, who: Warrior, grade: Grade) -> None:
    """Undo first, to overrule a roll that has been made: its dice fall the same way again."""
    who.ruling = grade
    announce(ref, state, who, "gm.overruled", grade=grade)


@control(when=running)
def damage(
    ref: Referee, state: TaigaState, who: Warrior, points: Annotated[int, Meta(ge=1)]
) -> None:
    announce(ref, state, who, "gm.damage")
    hurt(ref, state, who, points)


@control(when=running)
def restore(
    ref: Referee, state: TaigaState, who: Warrior, points: Annotated[int, Meta(ge=1)]
) -> None:
    announce(ref, state, who, "gm.restore")
    heal(ref, state, who, points)


@control(when=running)
def place(ref: Referee, state: TaigaState, who: Warrior, row: AnyRow) -> None:
    if row in field.enemy_rows(state, who):
        raise Refused("refused.held", row=row_name(row))
    who = state.fighter(who.master) if who.carrying else who
    announce(ref, state, who, "gm.placed", row=row_name(row))
    field.place(ref, state, who, row)


@control(when=running)
def unhorse(
    ref: Referee,
    state: TaigaState,
    who: Annotated[Warrior, those(lambda who: who.riding)],
) -> None:
    ref.tell("gm.unhorsed", who=who)
    throw_off(ref, state, who)


@control(when=running)
def oppose(
    ref: Referee, state: TaigaState, who: Warrior, stat: Stat, against: Warrior, their_stat: Stat
) -> None:
    ref.tell("gm.contest")
    contest(ref, state, Msg("why.contest"), (who, stat), (against, their_stat))


@control(when=running)
def detect_magic(ref: Referee, state: TaigaState, who: Warrior, against: Warrior) -> None:
    ref.tell("gm.contest")
    sides = (who, Stat.SPIRIT), (against, Stat.SPIRIT)
    if contest(ref, state, Msg("why.detect"), *sides, spell_penalties(state, against)):
        field.reveal(ref, state, against)
        ref.tell("spells_seen", who=against, spells=spells_on(against) or Msg("choice.none"))


@control(when=running)
def grant_skill(
    ref: Referee, state: TaigaState, who: Warrior, skill: Skill, uses: Score = 1
) -> None:
    who.uses[skill] = min(99, who.uses.get(skill, 0) + uses)
    announce(ref, state, who, "gm.granted", what=Msg("view.uses", what=skill, left=uses))


@control(when=running)
def give_item(ref: Referee, state: TaigaState, who: Warrior, item: Stocked) -> None:
    gain(who, item)
    announce(ref, state, who, "gm.granted", what=item)


@control(when=running)
def define_item(
    ref: Referee, state: TaigaState, definition: Annotated[str, Meta(max_length=2000)]
) -> None:
    item = conform(parse_toml(definition), Item)
    state.items = (*(other for other in state.items if other.name != item.name), item)
    ref.tell("gm.defined", item=item)


@control(when=running)
def lay_trap(ref: Referee, state: TaigaState, side: Side, row: FieldRow, power: Score = 3) -> None:
    state.traps.append(Trap("", side, row, power))
    ref.tell("gm.unseen")


@control(when=running)
def clear_traps(ref: Referee, state: TaigaState, row: FieldRow) -> None:
    state.traps = [trap for trap in state.traps if trap.row != row]
    ref.tell("gm.cleared", row=row_name(row))


@control(when=running)
def ambush(ref: Referee, state: TaigaState, side: Side, springs: bool = True) -> None:
    """In a fight, the round starts again under the new ruling."""
    state.ambushers = side if springs else ""
    ref.tell("gm.ambush" if springs else "gm.no_ambush", side=side)
    if state.phase is not Phase.FREE_PLAY:
        state.round = max(0, state.round - (state.phase is not Phase.OPENING))
        state.phase = Phase.OPENING
        flow.clear_turns(state)
        raise EndAction


@control(when=_fighting)
def end_fight(ref: Referee, state: TaigaState) -> None:
    ref.tell("gm.ended_fight")
    flow.end_fight(ref, state)
    raise EndAction


@control(when=running, home="engine.")
def end_match(ref: Referee, state: TaigaState) -> None:
    ref.tell("engine.gm.ended_match")
    flow.end_game(ref, state)


GM_CONTROLS = (
    *(add_effect, end_effect, overrule, damage, restore, place, unhorse, oppose, detect_magic),
    *(grant_skill, give_item, define_item, lay_trap, clear_traps, ambush, end_fight, end_match),
)
