"""From sheets to warriors, and the pets, summons and barriers that they bring in."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from gyoji.engine.effects import ROUND_END, Effect, lasting
from gyoji.engine.referee import Referee
from gyoji.engine.state import MOST_FIGHTERS
from gyoji.engine.tables import language_of, look_up
from gyoji.errors import BadInput
from gyoji.games.taiga.bounds import MOST_HP
from gyoji.games.taiga.field import FIELD, make_room, row_name
from gyoji.games.taiga.items import WORDS, catalogue, gain, item_named
from gyoji.games.taiga.secrecy import report
from gyoji.games.taiga.sheet import Encounter, WarriorSheet
from gyoji.games.taiga.state import LIE_LOW, Fight, Warrior
from gyoji.games.taiga.terms import Phase, Role, Skill, Status
from gyoji.text.message import Msg

_FRONT_TO_BACK = (4, 3, 5, 2, 6, 1)
_NATURAL_GEAR = ("爪と牙", "毛皮")  # so that beasts roll both dice


def setup(encounter: Encounter) -> Fight:
    options = encounter.options
    fight = Fight(
        options=options,
        items=encounter.items,
        budget=encounter.budget,
        ground=encounter.ground,
        phase=Phase.FREE_PLAY if options.free_play else Phase.OPENING,
    )
    # The undiscovered come last and hold no row, so that nobody else's place depends on them.
    in_sight = [sheet for sheet in encounter.roster() if not (sheet.hidden and sheet.npc)]
    holders: dict[int, str] = {}
    for sheet in sorted(encounter.roster(), key=lambda sheet: sheet.hidden and sheet.npc):
        who = muster(fight, sheet, in_sight)
        if not who.undiscovered and holders.setdefault(who.row, who.side) != who.side:
            raise BadInput("bad.shared_row", who=who, row=row_name(who.row), side=holders[who.row])
    fight.party = min(fight.fighters, key=lambda who: who.sheet.npc).side
    if encounter.ambush:
        sides = {who.side: who.side for who in fight.fighters}.items()
        fight.ambushers = look_up(encounter.ambush, sides, "bad.ambush")
    return fight


def _warrior(fight: Fight, sheet: WarriorSheet) -> Warrior:
    stats = sheet.stats()
    valour, agility, spirit = stats.values()
    hp = sheet.hp or min(MOST_HP, fight.options.base_hp + valour)
    per_slot = fight.options.uses_per_slot
    return Warrior(
        sheet=replace(sheet, valour=valour, agility=agility, spirit=spirit),
        hp=hp,
        most_hp=hp,
        stats=stats,
        uses={skill: min(99, sheet.skills.count(skill) * per_slot) for skill in sheet.skills},
        art_uses={art.name: art.uses for art in sheet.arts},
        money=sheet.money,
    )


def muster(fight: Fight, sheet: WarriorSheet, company: Sequence[WarriorSheet] = ()) -> Warrior:
    """`company` is everyone in sight whom the scenario lists, some of them yet to be mustered."""
    who, items = _warrior(fight, sheet), catalogue(fight)
    for name in sheet.gear:
        gain(who, item_named(items, name))
    who.flying, who.riding, who.hidden = sheet.flying, sheet.riding, sheet.hidden
    if sheet.hidden and not sheet.npc:
        who.last_seen = 0  # known to exist, in a row that is chosen next
    who.stranger = who.undiscovered
    fight.enlist(who)
    who.row = _starting_row(fight, who, company) if sheet.row is None else sheet.row
    if who.undiscovered:
        who.orders = [LIE_LOW]
    elif who.hidden:
        who.last_seen = who.row
    if sheet.flying:
        who.effects[Status.WINGS] = Effect()
    if sheet.riding and who.uses.get(Skill.PET):
        who.spend(Skill.PET)
        call_pet(fight, who).carrying = True
    return who


def _starting_row(fight: Fight, who: Warrior, company: Sequence[WarriorSheet]) -> int:
    """Beside an ally if there is one, and never in a row that an enemy has or will have."""
    placed = [(w.row, w.side) for w in fight.fighters if w is not who and w.up and not w.hidden]
    placed += [(sheet.row, sheet.side) for sheet in company if sheet.row is not None]
    held = [row for row, side in placed if side != who.side]
    allies = [row for row, side in placed if side == who.side and row in FIELD]
    for row in (*allies, *_FRONT_TO_BACK):
        if row not in held:
            return row
    raise BadInput("bad.no_row", who=who)


def recruit(ref: Referee, fight: Fight, sheet: WarriorSheet) -> Warrior:
    who = muster(fight, sheet)
    report(ref, fight, who, "joined", row=row_name(who.row))
    if not who.hidden:
        make_room(ref, fight, who)
    return who


def has_room(fight: Fight, who: Warrior) -> bool:
    return len(fight.fighters) < MOST_FIGHTERS


@lru_cache(maxsize=256)
def _helper_name(master: str, role: Role) -> str:
    name = Msg(f"helper.{role.name.lower()}", master=master[:50])
    return WORDS.say(name, language_of(master))


def conjure(
    fight: Fight, master: Warrior, role: Role, stat: int, hp: int, rounds: int = 0
) -> Warrior:
    """A helper in the master's row, who acts on the master's count."""
    stat = min(99, stat)
    sheet = WarriorSheet(
        name=_helper_name(master.name, role),
        npc=master.sheet.npc,
        valour=stat,
        agility=stat,
        spirit=stat,
        hp=max(1, min(MOST_HP, hp)),
    )
    helper = fight.enlist(_warrior(fight, sheet), master)
    helper.role, helper.master, helper.row = role, master.id, master.row
    if role is not Role.BARRIER:
        items = catalogue(fight)
        for name in _NATURAL_GEAR:
            gain(helper, items[name])
        helper.initiative, helper.waiting = master.initiative, fight.turn is not None
        if helper.waiting and fight.options.early_rights:
            helper.grant_rights()
    if rounds:
        helper.effects[Status.FADING] = lasting(rounds, ROUND_END)
    return helper


def call_pet(fight: Fight, master: Warrior) -> Warrior:
    return conjure(fight, master, Role.PET, fight.options.pet_stat, fight.options.pet_hp)
