"""Derived values: all that follows from a sheet, its gear and its effects, worked out once."""

from collections.abc import Callable
from functools import lru_cache

from gyoji.engine.moments import Moment
from gyoji.games.exorcist.model.gear import ARMS, GARBS, PEGS, SKILLS, WEAPONS, Bonus
from gyoji.games.exorcist.model.modes import Arsenal, Mode, Wielder, modes_of, own_mode
from gyoji.games.exorcist.model.sheet import UnitSheet
from gyoji.games.exorcist.model.state import Unit
from gyoji.games.exorcist.model.terms import Item, Skill, Stat, Status


class Profile(Wielder, kw_only=True, eq=False):
    """A fighter's derived values. It is shared, so only a `PROFILE` handler may change one."""

    guise: Arsenal = []  # weapons that may use 霊
    guise_skills: list[Skill] = []  # granted if `monstrous`
    monstrous: bool = False
    hobbled: bool = False
    shields: list[Item] = []  # those in hand
    traits: tuple[Skill | Status, ...] = ()
    modes: tuple[Mode, ...] = ()
    reach: int = 0  # of the longest attack
    main: Mode | None = None  # the hardest-hitting attack that uses nothing up
    shoots: Mode | None = None  # their first ranged attack, if one of those hits hardest


# A status changes its bearer's profile, given the effect's amount.
PROFILE = Moment[Callable[[Profile, int], None]]()


def profile(unit: Unit) -> Profile:
    effects = tuple([(status, effect.amount) for status, effect in unit.effects.items()])
    return derive(unit.sheet, effects, tuple([made.item for made in unit.made]), unit.equipped)


@lru_cache(maxsize=4096)
def derive(
    sheet: UnitSheet,
    effects: tuple[tuple[Status, int], ...] = (),
    made: tuple[Item, ...] = (),
    equipped: tuple[Item, ...] = (),
) -> Profile:
    weapons = [item for item in (*sheet.weapons, *made) if item in WEAPONS]
    it = bare_profile(sheet)
    it.shields = _shields_in_hand(weapons, equipped)
    for worn in _worn(sheet, it.shields):
        it.add(worn)
    for status, amount in effects:
        for shape in PROFILE.among([status]):
            shape(it, amount)
    it.skills += it.guise_skills if it.monstrous else []
    it.move = 1 if it.hobbled else max(0, it.move)
    it.armour = max(0, it.armour)
    # Unlike 体力, 霊力 and 機動力, evasion dice follow a stat that changes in play.
    best = max(it.stats[Stat.BODY], it.stats[Stat.SPIRIT], it.stats[Stat.FINESSE])
    it.evasion = min(99, max(0, it.evasion + best)) if sheet.evades else 0
    it.traits = (*dict.fromkeys(it.skills), *(status for status, _ in effects))
    it.modes = (
        *(own_mode(it, attack, place) for place, attack in enumerate(sheet.attacks, 1)),
        *modes_of(it, it.guise, guised=True),
        *modes_of(it, weapons + ([] if sheet.kaii else list(PEGS))),
    )
    it.reach = max((mode.attack.reach for mode in it.modes), default=0)
    lasting = [mode for mode in it.modes if not mode.spends]
    it.main = main = max(lasting, key=lambda mode: mode.mean * mode.attacks, default=None)
    it.shoots = next((m for m in lasting if m.attack.ranged and main and main.attack.ranged), None)
    return it


def bare_profile(sheet: UnitSheet) -> Profile:
    move = max(2, (max(sheet.body, sheet.finesse) + 1) // 2)
    return Profile(
        stats=sheet.stats(),
        skills=list(sheet.active_skills()),
        masterly=sheet.is_master(),
        hp=sheet.toughness or sheet.body,
        mp=max(1, sheet.spirit + sheet.extra_mp),
        move=move if sheet.move is None else sheet.move,
        armour=sheet.armour,
    )


def _shields_in_hand(weapons: list[Item], equipped: tuple[Item, ...]) -> list[Item]:
    """The shield last attacked with, or one that fits the hand which that attack left free.

    Before their first attack, a fighter holds the first weapon on their sheet.
    """
    held = equipped or weapons[:1]
    free = 2 - sum(ARMS[item].hands for item in held)
    shields = [item for item in dict.fromkeys(weapons) if WEAPONS[item].worn != Bonus()]
    return [item for item in shields if item in held or WEAPONS[item].hands <= free]


def _worn(sheet: UnitSheet, shields: list[Item]) -> list[Bonus]:
    wares = [SKILLS[skill] for skill in sheet.active_skills()]
    garb = [GARBS[sheet.garb]] if sheet.garb else []
    return [ware.worn for ware in (*wares, *garb, *(WEAPONS[item] for item in shields))]
