"""How the GM applies what is left to their judgement."""

from typing import Annotated

from msgspec import Meta

from gyoji.engine.controls import Among, control
from gyoji.engine.picks import Side, running, those
from gyoji.engine.reading import conform, parse_toml
from gyoji.engine.referee import EndAction, Referee
from gyoji.engine.rulings import ruling
from gyoji.errors import Refused
from gyoji.games.taiga.model.bounds import Bonus, Score, as_score
from gyoji.games.taiga.model.gear import Item
from gyoji.games.taiga.model.inventory import catalogue, gain
from gyoji.games.taiga.model.rows import EVERYWHERE, FIELD, row_name
from gyoji.games.taiga.model.shelf import shelf, skill_modes
from gyoji.games.taiga.model.state import TaigaState, Trap, Warrior
from gyoji.games.taiga.model.terms import Grade, Phase, Stat, Status, name_of
from gyoji.games.taiga.rules import damage, field, flow
from gyoji.games.taiga.rules.checks import contest, spell_penalties, spells_on
from gyoji.games.taiga.rules.damage import afflict, status_name
from gyoji.games.taiga.rules.items import priced
from gyoji.text.message import Msg

AnyRow = Annotated[int, Among(lambda *_: EVERYWHERE, row_name)]
FieldRow = Annotated[int, Among(lambda *_: FIELD, row_name)]
Points = Annotated[int, Meta(ge=1)]
Hidden = Annotated[Warrior, those(lambda who: who.hidden and not who.out)]
Rider = Annotated[Warrior, those(lambda who: who.riding)]
AnySkill = Annotated[str, Among(lambda state, _: list(shelf(state.skills)), name_of)]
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
    """Give a status for as long as the GM rules (HR-115)."""
    ref.announce("gm.effect", who=who, status=status_name(effect, amount))
    afflict(ref, state, who, effect, rounds, amount)


@control(when=running)
def end_effect(ref: Referee, state: TaigaState, who: Warrior, effect: Status) -> None:
    if not who.effects.pop(effect, None):
        raise Refused("refused.no_effect", who=who, status=effect)
    ref.announce("gm.ended", who=who, status=effect)


@ruling(says="gm.overruled")
def overrule(ref: Referee, state: TaigaState, who: Warrior, grade: Grade) -> None:
    """Decide the grade of a next roll. For one that has been made, undo first: the dice stay."""
    who.ruling = grade


@ruling(key="damage", says="gm.damage")
def deal_damage(ref: Referee, state: TaigaState, who: Warrior, points: Points) -> None:
    damage.hurt(ref, state, who, points)


@ruling(says="gm.restore")
def restore(ref: Referee, state: TaigaState, who: Warrior, points: Points) -> None:
    damage.heal(ref, state, who, points)


@control(when=running)
def place(ref: Referee, state: TaigaState, who: Warrior, row: AnyRow) -> None:
    if row in field.enemy_rows(state, who):
        raise Refused("refused.held", row=row_name(row))
    who = state.fighter(who.master) if who.carrying else who
    ref.announce("gm.placed", who=who, row=row_name(row))
    field.place(ref, state, who, row)


@ruling()
def reveal(ref: Referee, state: TaigaState, who: Hidden) -> None:
    field.reveal(ref, state, who)


@ruling(says="gm.unhorsed")
def unhorse(ref: Referee, state: TaigaState, who: Rider) -> None:
    damage.unhorse(ref, state, who)


@ruling(says="gm.contest")
def oppose(
    ref: Referee, state: TaigaState, who: Warrior, stat: Stat, against: Warrior, their_stat: Stat
) -> None:
    contest(ref, state, Msg("why.contest"), (who, stat), (against, their_stat))


@ruling(says="gm.contest")
def detect_magic(ref: Referee, state: TaigaState, who: Warrior, against: Warrior) -> None:
    """魔力探査: a 精神 contest in which spells hamper (HR-76, HR-81, HR-83).

    What the undiscovered find out, only their side hears.
    """
    sides = (who, Stat.SPIRIT), (against, Stat.SPIRIT)
    if contest(ref, state, Msg("why.detect"), *sides, spell_penalties(state, against)):
        spells = spells_on(against) or Msg("choice.none")
        if who.undiscovered:
            ref.whisper(state.side_of(who), "spells_seen", who=against, spells=spells)
        else:
            field.reveal(ref, state, against)
            ref.tell("spells_seen", who=against, spells=spells)


def _tell_of_gift(ref: Referee, state: TaigaState, who: Warrior, what: object) -> None:
    """Announce what the GM has given. Of a closed sheet, players hear only that it has changed."""
    if who.id in state.story.closed:
        ref.whisper([state.gm], "gm.granted", who=who, what=what)
        ref.tell_others([state.gm], "engine.gm.set_hidden", concerning=[who])
    else:
        ref.announce("gm.granted", who=who, what=what)


@control(when=running)
def grant_skill(
    ref: Referee, state: TaigaState, who: Warrior, skill: AnySkill, uses: Score = 1
) -> None:
    skill_modes(
        art := shelf(state.skills)[skill]
    )  # refuses one whose choice on learning is not made
    who.uses[skill] = as_score(who.uses.get(skill, 0) + uses)
    _tell_of_gift(ref, state, who, Msg("view.uses", what=art, left=uses))


@control(when=running)
def give_item(ref: Referee, state: TaigaState, who: Warrior, item: Stocked) -> None:
    gain(who, item)
    _tell_of_gift(ref, state, who, item)


@control(when=running)
def define_item(
    ref: Referee, state: TaigaState, definition: Annotated[str, Meta(max_length=2000)]
) -> None:
    item = conform(parse_toml(definition), Item)
    state.items = (*(other for other in state.items if other.name != item.name), item)
    ref.announce("gm.defined", item=item)


@control(when=running)
def lay_trap(ref: Referee, state: TaigaState, side: Side, row: FieldRow, power: Score = 3) -> None:
    """Lay a trap for a side. Their enemies hear nothing."""
    state.traps.append(Trap("", side, row, power))
    setters = [who for who in state.fighters if who.side == side]
    ref.whisper([state.gm, *setters], "gm.trap_laid", side=side, row=row_name(row))


@control(when=running)
def clear_traps(ref: Referee, state: TaigaState, row: FieldRow) -> None:
    state.traps = [trap for trap in state.traps if trap.row != row]
    ref.announce("gm.cleared", row=row_name(row))


@control(when=running)
def ambush(ref: Referee, state: TaigaState, side: Side, springs: bool = True) -> None:
    """Rule on an ambush (HR-34). In a fight, the round starts again."""
    state.ambushers = side if springs else ""
    ref.announce("gm.ambush" if springs else "gm.no_ambush", side=state.ambushers)
    if state.phase is not Phase.FREE_PLAY:
        state.round = max(0, state.round - (state.phase is not Phase.OPENING))
        state.phase = Phase.OPENING
        flow.clear_turns(state)
        raise EndAction


end_fight = ruling(says="gm.ended_fight", when=_fighting, ends_action=True)(flow.end_fight)
end_match = ruling(key="end_match", says="engine.gm.ended_match", home="engine.")(flow.end_game)

GM_CONTROLS = (
    *(add_effect, end_effect, overrule, deal_damage, restore, place, reveal, unhorse, oppose),
    *(detect_magic, grant_skill, give_item, define_item, lay_trap, clear_traps, ambush),
    *(end_fight, end_match),
)
