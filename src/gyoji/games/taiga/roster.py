"""From sheets to warriors, and the pets, summons and barriers that they bring in."""

from gyoji.engine.effects import ROUND_END, Effect
from gyoji.engine.referee import Referee
from gyoji.engine.state import MOST_FIGHTERS
from gyoji.errors import BadInput
from gyoji.games.taiga.field import FIELD, make_room, row_name
from gyoji.games.taiga.items import catalogue, gain, item_named
from gyoji.games.taiga.secrecy import report
from gyoji.games.taiga.sheet import MOST_HP, Item, WarriorSheet
from gyoji.games.taiga.state import Fight, Warrior
from gyoji.games.taiga.terms import STATS, ItemKind, Role, Skill, Status

_FRONT_TO_BACK = (4, 3, 5, 2, 6, 1)
# Beasts fight with what they were born with, and so roll both dice.
_NATURAL_GEAR = (
    Item(name="爪と牙", kind=ItemKind.WEAPON, valour=0, agility=0),
    Item(name="毛皮", kind=ItemKind.ARMOUR),
)


def _warrior(fight: Fight, sheet: WarriorSheet) -> Warrior:
    hp = sheet.hp or min(MOST_HP, fight.options.base_hp + sheet.valour)
    per_slot = fight.options.uses_per_slot
    return Warrior(
        sheet=sheet,
        hp=hp,
        most_hp=hp,
        stats=dict(zip(STATS, (sheet.valour, sheet.agility, sheet.spirit), strict=True)),
        uses={skill: min(99, sheet.skills.count(skill) * per_slot) for skill in sheet.skills},
        art_uses={art.name: art.uses for art in sheet.arts},
        money=sheet.money,
    )


def muster(fight: Fight, sheet: WarriorSheet) -> Warrior:
    who, items = _warrior(fight, sheet), catalogue(fight)
    for name in sheet.gear:
        gain(who, item_named(items, name))
    fight.enlist(who)
    who.row = _starting_row(fight, who) if sheet.row is None else sheet.row
    who.flying, who.riding, who.hidden = sheet.flying, sheet.riding, sheet.hidden
    if sheet.hidden and not sheet.npc:
        who.last_seen = who.row
    if sheet.flying:
        who.effects[Status.WINGS] = Effect()
    if sheet.riding and who.uses.get(Skill.PET):
        who.spend(Skill.PET)
        call_pet(fight, who).carrying = True
    return who


def _starting_row(fight: Fight, who: Warrior) -> int:
    held = [foe.row for foe in fight.foes(who)]
    allies = [ally.row for ally in fight.friends(who) if ally is not who and ally.row in FIELD]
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


def conjure(
    fight: Fight, master: Warrior, role: Role, stat: int, hp: int, rounds: int = 0
) -> Warrior:
    """A helper in the master's row, who acts on the master's count."""
    stat = min(99, stat)
    sheet = WarriorSheet(
        name=f"{master.name[:50]}の{role.value}",
        npc=master.sheet.npc,
        valour=stat,
        agility=stat,
        spirit=stat,
        hp=max(1, min(MOST_HP, hp)),
    )
    helper = fight.enlist(_warrior(fight, sheet), master)
    helper.role, helper.master, helper.row = role, master.id, master.row
    if role is not Role.BARRIER:
        helper.gear = {item.kind: item for item in _NATURAL_GEAR}
        helper.initiative, helper.waiting = master.initiative, fight.turn is not None
    if rounds:
        helper.effects[Status.FADING] = Effect(ROUND_END, min(99, rounds))
    return helper


def call_pet(fight: Fight, master: Warrior) -> Warrior:
    return conjure(fight, master, Role.PET, fight.options.pet_stat, fight.options.pet_hp)
