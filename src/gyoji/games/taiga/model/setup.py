"""From sheets to warriors, and the pets, summons and barriers that they bring in."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from gyoji.engine.abilities.checking import learned
from gyoji.engine.abilities.scope import Scope
from gyoji.engine.effects import ROUND_END, Effect, lasting
from gyoji.engine.state import MOST_FIGHTERS
from gyoji.engine.tables import language_of, look_up
from gyoji.errors import BadInput
from gyoji.games.taiga.model import formulas
from gyoji.games.taiga.model.arts import Art
from gyoji.games.taiga.model.bounds import MOST_HP, REMEMBERED, as_score
from gyoji.games.taiga.model.gear import Item, stock
from gyoji.games.taiga.model.inventory import catalogue, gain, item_named
from gyoji.games.taiga.model.kits import kit_of
from gyoji.games.taiga.model.rows import FIELD, row_name
from gyoji.games.taiga.model.sheet import TaigaScenario, WarriorSheet
from gyoji.games.taiga.model.shelf import TEXTS, skill_named
from gyoji.games.taiga.model.state import LIE_LOW, TaigaState, Warrior
from gyoji.games.taiga.model.terms import Phase, Role, Stat, Status
from gyoji.games.taiga.model.verbs import WORDS, Conjure
from gyoji.text.message import Msg

_FRONT_TO_BACK = (4, 3, 5, 2, 6, 1)
_NATURAL_GEAR = ("爪と牙", "毛皮")  # so that beasts roll both dice


def setup(scenario: TaigaScenario) -> TaigaState:
    """Build the state that a scenario begins in."""
    in_scenes = bool(scenario.script())
    state = TaigaState(
        options=scenario.options,
        items=scenario.items,
        skills=scenario.skills,
        formulas=scenario.formulas,
        budget=scenario.budget,
        reward=scenario.reward,
        ground=scenario.ground,
        phase=Phase.FREE_PLAY if in_scenes else Phase.OPENING,
    )
    for sheet in scenario.fighters:
        if sheet.waits_offstage:
            check_sheet(state, sheet)
    # The undiscovered come last and hold no row, so that nobody else's place depends on them.
    roster = sorted(scenario.roster(), key=lambda sheet: sheet.hidden and sheet.npc)
    in_sight = [sheet for sheet in roster if not (sheet.hidden and sheet.npc)]
    holders: dict[int, str] = {}
    for sheet in roster:
        who = enlist(state, sheet, in_sight)
        holder = (
            who.side if in_scenes or who.undiscovered else holders.setdefault(who.row, who.side)
        )
        if holder != who.side:
            raise BadInput("bad.shared_row", who=who, row=row_name(who.row), side=holder)
    state.party = party_of(state)
    if scenario.ambush and not in_scenes:
        sides = {who.side: who.side for who in state.fighters}.items()
        state.ambushers = look_up(scenario.ambush, sides, "bad.ambush")
    return state


def check_sheet(state: TaigaState, sheet: WarriorSheet) -> None:
    """Refuse a fault in a sheet now, and not when it comes on."""
    new_warrior(state, sheet)
    gear_of(state, sheet)


def party_of(state: TaigaState) -> str:
    """The side that the budget belongs to: the first player's."""
    return min(state.fighters, key=lambda who: who.sheet.npc).side if state.fighters else ""


def gear_of(state: TaigaState, sheet: WarriorSheet) -> list[Item]:
    items = stock() | {item.name: item for item in (*state.items, *sheet.items)}
    return [item_named(items, name) for name in sheet.gear]


def new_warrior(state: TaigaState, sheet: WarriorSheet) -> Warrior:
    """Make a warrior of a sheet, unhurt and with no gear."""
    sheet, stats, uses, art_uses = _as_written(sheet, state.skills, state.options.uses_per_slot)
    who = Warrior(
        sheet=sheet, stats={**stats}, uses={**uses}, art_uses={**art_uses}, money=sheet.money
    )
    who.hp = who.most_hp = sheet.hp or usual_hp(state, who)
    return who


@lru_cache(maxsize=REMEMBERED)
def _as_written(
    sheet: WarriorSheet, own: tuple[Art, ...], uses_per_slot: int
) -> tuple[WarriorSheet, dict[Stat, int], dict[str, int], dict[str, int]]:
    """Spell a sheet out, and give its stats and the uses of its skills and of its arts."""
    stats, uses = sheet.stats(), dict[str, int]()
    valour, agility, spirit = stats.values()
    skills = [skill_named(own, name) for name in sheet.skills]
    for skill in skills:
        uses[skill.name] = as_score(uses.get(skill.name, 0) + uses_per_slot * _uses_of(skill))
    for art in (*skills, *sheet.arts):
        learned(art)  # refuses one whose choice on learning has not been made
    art_uses = {a.name: _uses_of(a) for a in sheet.arts if a.uses != "" and a.is_counted}
    names = tuple([skill.name for skill in skills])
    spelt = replace(sheet, valour=valour, agility=agility, spirit=spirit, skills=names)
    return spelt, stats, uses, art_uses


def _uses_of(art: Art) -> int:
    return as_score(art.uses) if isinstance(art.uses, int) else 1


def usual_hp(state: TaigaState, who: Warrior) -> int:
    return max(1, min(MOST_HP, formulas.hp(state, who, None)))


def enlist(state: TaigaState, sheet: WarriorSheet, listed: Sequence[WarriorSheet] = ()) -> Warrior:
    """Add a sheet's warrior to the state, in their starting row.

    `listed` is everyone in sight whom the scenario lists, some of them yet to be added.
    """
    who = new_warrior(state, sheet)
    for item in gear_of(state, sheet):
        gain(who, item)
    who.flying, who.riding, who.hidden = sheet.flying, sheet.riding, sheet.hidden
    if sheet.hidden and not sheet.npc:
        who.last_seen = 0  # known to exist, in a row that is chosen next
    who.stranger = who.undiscovered
    state.enlist(who)
    who.row = _starting_row(state, who, listed) if sheet.row is None else sheet.row
    if who.undiscovered:
        who.orders = [LIE_LOW]
    elif who.hidden:
        who.last_seen = who.row
    if sheet.flying:
        who.effects[Status.WINGS] = Effect()
    if sheet.riding:
        _mount_pet(state, who)
    return who


def _starting_row(state: TaigaState, who: Warrior, listed: Sequence[WarriorSheet]) -> int:
    """Choose a row beside an ally if there is one, and never one that an enemy has or will have."""
    placed = [(w.row, w.side) for w in state.fighters if w is not who and w.up and not w.hidden]
    placed += [(sheet.row, sheet.side) for sheet in listed if sheet.row is not None]
    held = [row for row, side in placed if side != who.side]
    allies = [row for row, side in placed if side == who.side and row in FIELD]
    for row in (*allies, *_FRONT_TO_BACK):
        if row not in held:
            return row
    if state.phase is Phase.FREE_PLAY:  # sides are not known yet, and the fight will part them
        return _FRONT_TO_BACK[0]
    raise BadInput("bad.no_row", who=who)


def has_room(state: TaigaState, who: Warrior) -> bool:
    """Whether one more fighter can join."""
    return len(state.fighters) < MOST_FIGHTERS


@lru_cache(maxsize=REMEMBERED)
def _helper_name(master: str, role: Role) -> str:
    name = Msg(f"helper.{role.name.lower()}", master=master[:50])
    return TEXTS.say(name, language_of(master))


def conjure(
    state: TaigaState, master: Warrior, role: Role, stat: int, hp: int, rounds: int = 0
) -> Warrior:
    """Add a pet, a summon or a barrier in its master's row. It acts on the master's count."""
    stat = as_score(stat)
    sheet = WarriorSheet(
        name=_helper_name(master.name, role),
        npc=master.sheet.npc,
        valour=stat,
        agility=stat,
        spirit=stat,
        hp=max(1, min(MOST_HP, hp)),
    )
    helper = state.enlist(new_warrior(state, sheet), master)
    helper.role, helper.master, helper.row = role, master.id, master.row
    if role is not Role.BARRIER:
        items = catalogue(state)
        for name in _NATURAL_GEAR:
            gain(helper, items[name])
        helper.initiative, helper.waiting = master.initiative, state.turn is not None
        if helper.waiting and state.options.early_rights:
            helper.grant_rights()
    if rounds:
        helper.effects[Status.FADING] = lasting(rounds, ROUND_END)
    return helper


def _mount_pet(state: TaigaState, rider: Warrior) -> None:
    """Bring in a rider's pet under them, if they have a skill that gives one."""
    at = Scope(WORDS, state, rider)
    for mode in filter(rider.can_pay, kit_of(state, rider).doing.get(Role.PET, ())):
        verb = next(v for v in mode.now if isinstance(v, Conjure) and v.role is Role.PET)
        if mode.counted:
            rider.pay_for(mode)
        conjure(state, rider, Role.PET, at.number(verb.amount), at.number(verb.hp)).carrying = True
        return
