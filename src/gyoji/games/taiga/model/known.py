"""What a seat knows. A side's traps, and where its members hide, are that side's secrets."""

from msgspec.structs import replace

from gyoji.engine.facts import OF_A_FIGHTER, OF_A_STATE, Public
from gyoji.engine.state import GM
from gyoji.games.taiga.model.arts import Art, shipped
from gyoji.games.taiga.model.bounds import as_score
from gyoji.games.taiga.model.gear import Item
from gyoji.games.taiga.model.sheet import WarriorSheet
from gyoji.games.taiga.model.state import TaigaState, Trap, Warrior
from gyoji.games.taiga.model.terms import STATS, ItemKind, Phase

_MIDDLING = 5

_OF_A_WARRIOR = (
    OF_A_FIGHTER,
    "sheet role master hp most_hp stats uses art_uses gear bag money wealth effects marks counts",
    "shape flying riding carrying links borrowed ruling hidden last_seen",
)
_in_hiding = Public(Warrior, *_OF_A_WARRIOR)
_in_sight = Public(Warrior, *_OF_A_WARRIOR, "row initiative keeps_initiative waiting actions moves")
_public_state = Public(TaigaState, OF_A_STATE, "options formulas items party budget phase ground")


def sees(state: TaigaState, seat: str, who: Warrior) -> bool:
    """Whether a seat hears what a warrior does. Of one in hiding, only their side does."""
    return not who.hidden or any(ally.seat == seat for ally in state.side_of(who))


def known(state: TaigaState, seat: str) -> TaigaState:
    """Build the state as a seat may know it."""
    sides = {who.side for who in state.fighters if who.seat == seat}
    unseen = [who.id for who in state.fighters if who.hidden and who.side not in sides]
    fighters = [
        who if who.seat == seat else _seen(state, who, seat, ally=who.side in sides)
        for who in state.fighters
        if who.id not in unseen or not who.undiscovered
    ]
    return _public_state(
        state,
        fighters=fighters,
        skills=known_skills(state, seat),
        turn=state.turn if state.turn and state.turn.who not in unseen else None,
        traps=[seen for trap in state.traps if (seen := _trap_seen(trap, sides))],
        reward=state.reward if seat == GM else 0,
        ambushers=state.ambushers if seat == GM or state.phase is not Phase.FREE_PLAY else "",
        unfooled=[who for who in state.unfooled if who not in unseen],
    )


def known_skills(state: TaigaState, seat: str) -> tuple[Art, ...]:
    """List the scenario's skills that a seat knows of: those that it has seen on a card."""
    if not state.skills:
        return ()
    seen = {*shipped(), *shipped("basics")}
    for who in state.fighters:
        if not who.undiscovered:
            seen.update(state.story.closed[who.id] if state.is_closed(who, seat) else who.uses)
    return tuple(art for art in state.skills if seat == GM or art.name in seen)


def _seen(state: TaigaState, who: Warrior, seat: str, *, ally: bool) -> Warrior:
    """Another seat's warrior. Enemies do not see a use go until the trap is found."""
    seen = _in_sight(who) if ally or not who.hidden else _in_hiding(who, row=who.last_seen or 0)
    if state.is_closed(who, seat):
        return _closed(seen, state.story.closed[who.id])
    if not ally and (paid := [t.paid for t in state.traps if t.setter == who.id and not t.found]):
        seen.uses, seen.art_uses = (
            {name: as_score(left + paid.count(name)) for name, left in purse.items()}
            for purse in (who.uses, who.art_uses)
        )
    return seen


def _closed(who: Warrior, shown: list[str]) -> Warrior:
    """Put a middling warrior in place of a closed sheet, for bots to reckon with. None is drawn."""
    arts = tuple(art for name in shown for art in who.sheet.arts if art.name == name)
    return replace(
        who,
        sheet=WarriorSheet(name=who.sheet.name, npc=True, arts=arts),
        stats=dict.fromkeys(STATS, _MIDDLING),
        uses={name: 0 for name in shown if name in who.uses},
        art_uses={art.name: 0 for art in arts},
        gear={ItemKind.ARMOUR: Item(name="?", kind=ItemKind.ARMOUR)},
        bag=[],
        money=0,
        wealth=0,
    )


def _trap_seen(trap: Trap, sides: set[str]) -> Trap | None:
    """A trap as these sides know it. Finding one tells only where it is."""
    if trap.side in sides:
        return trap
    return Trap("", "", trap.row, 0, found=True) if trap.found else None
