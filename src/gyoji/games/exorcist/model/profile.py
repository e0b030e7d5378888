"""Derived values: all that follows from a sheet, its gear and its effects, worked out once."""

from collections.abc import Callable
from functools import lru_cache

from msgspec import field

from gyoji.engine.abilities.definition import Kit
from gyoji.engine.abilities.scope import Change
from gyoji.engine.abilities.standing import changed
from gyoji.engine.moments import Moment
from gyoji.games.exorcist.model.definition import Definition
from gyoji.games.exorcist.model.modes import Mode, Wielder, modes_of, own_mode
from gyoji.games.exorcist.model.sheet import UnitSheet
from gyoji.games.exorcist.model.terms import Stat
from gyoji.games.exorcist.model.words import Attribute, Kind, When

MOST = 99  # of a stat, 機動力 or evasion dice


class Profile(Wielder, kw_only=True, eq=False):
    """A fighter's derived values. It is shared, so only a `PROFILE` handler may change one.

    An `Attribute` changes the field of its name.
    """

    hp: int
    mp: int
    move: int
    armour: int
    skills: list[str]
    evasion: int = 0
    move_cap: int = MOST
    dash: int = 0
    step_in: int = 0
    resist_body: int = 0
    resist_spirit: int = 0
    spirit_cut: int = 0
    cast_dice: int = 0
    sealed: int = 0
    artless: int = 0
    controlled: int = 0
    twice: int = 0
    guise: list[str] = []  # weapons that may use 霊
    guise_skills: list[str] = []  # granted if `monstrous`
    monstrous: bool = False
    shields: list[str] = []  # the weapons whose effects hold because they are in hand
    kit: Kit[Definition] = field(default_factory=lambda: Kit(()))
    modes: tuple[Mode, ...] = ()
    reach: int = 0  # of the longest attack
    main: Mode | None = None  # the hardest-hitting attack that uses nothing up
    shoots: Mode | None = None  # their first ranged attack, if one of those hits hardest

    def resisting(self, stat: Stat) -> int:
        """The dice with which they resist."""
        more = {Stat.BODY: self.resist_body, Stat.SPIRIT: self.resist_spirit}
        return self.stats[stat] + more.get(stat, 0)


# A form of 異装纏怪 changes its bearer's profile, given the effect's amount.
PROFILE = Moment[Callable[[Profile, int], None]]()


@lru_cache(maxsize=4096)
def derive(
    sheet: UnitSheet,
    equipped: tuple[str, ...] = (),
    effects: tuple[tuple[str, int], ...] = (),
    made: tuple[str, ...] = (),
) -> Profile:
    it, book = bare_profile(sheet), sheet.book
    for status, amount in effects:
        for shape in PROFILE.among([status]):
            shape(it, amount)
    it.skills += it.guise_skills if it.monstrous else []
    gear = [book[name] for name in (*sheet.weapons, *sheet.supplies, *made)]
    weapons = [each.name for each in gear if each.kind is Kind.WEAPON]
    it.shields = _in_hand(it, weapons, equipped)
    kept = (each.name for each in gear if each.is_supply or each.carried)
    names = (sheet.art, *it.skills, sheet.garb, *it.shields, *kept, *dict(effects))
    _add_up(it, [book[name] for name in dict.fromkeys(names) if name], evades=sheet.evades)
    thrown = [] if sheet.kaii else book.thrown
    it.modes = (
        *(own_mode(it, attack, place) for place, attack in enumerate(sheet.attacks, 1)),
        *modes_of(it, it.guise, guised=True),
        *modes_of(it, weapons + thrown),
    )
    it.reach = max((mode.attack.reach for mode in it.modes), default=0)
    lasting = [mode for mode in it.modes if not mode.spends]
    it.main = main = max(lasting, key=lambda mode: mode.mean * mode.attacks, default=None)
    it.shoots = next((m for m in lasting if m.attack.ranged and main and main.attack.ranged), None)
    return it


def bare_profile(sheet: UnitSheet) -> Profile:
    move = max(2, (max(sheet.body, sheet.finesse) + 1) // 2)
    return Profile(
        book=sheet.book,
        stats=sheet.stats(),
        skills=list(sheet.active_skills()),
        masterly=sheet.is_master(),
        hp=sheet.toughness or sheet.body,
        mp=max(1, sheet.spirit + sheet.extra_mp),
        move=move if sheet.move is None else sheet.move,
        armour=sheet.armour,
        evasion=sheet.extra_evasion,
    )


def spare_hands(sheet: UnitSheet) -> int:
    """How much more weaponry can be carried. A two-handed weapon counts 2."""
    book, names = sheet.book, (*sheet.active_skills(), sheet.garb, *sheet.supplies)
    modifiers = _plain_modifiers([book[name] for name in names if name]).get(Attribute.CARRY, ())
    limit = changed(6 if sheet.is_master() else 4, modifiers)
    return limit - sum(book[weapon].hands for weapon in sheet.weapons)


def _in_hand(it: Profile, weapons: list[str], equipped: tuple[str, ...]) -> list[str]:
    """Of the weapons with effects: the last attacked with, or one that fits the hand left free.

    Before their first attack, a fighter holds the first weapon on their sheet.
    """
    held = equipped or weapons[:1]
    free = 2 - sum(it.book[item].hands for item in held)
    working = (each for each in map(it.book.__getitem__, dict.fromkeys(weapons)) if each.effects)
    return [w.name for w in working if not w.carried and (w.name in held or w.hands <= free)]


def _plain_modifiers(held: list[Definition]) -> dict[Attribute, list[Change]]:
    plain: dict[Attribute, list[Change]] = {}
    for definition in held:
        for each in definition.plain:
            plain.setdefault(each.stat, []).append(Change("", each.how, int(each.amount)))
    return plain


def _add_up(it: Profile, held: list[Definition], *, evades: bool) -> None:
    """Apply the modifiers that never vary, and leave the rest in the kit for the rules to read."""
    plain = _plain_modifiers(held)
    plain.pop(Attribute.CARRY, None)  # it is the sheet's: see `spare_hands`
    for stat, score in it.stats.items():
        it.stats[stat] = max(0, min(MOST, changed(score, plain.pop(Attribute[stat.name], ()))))
    # Unlike 体力, 霊力 and 機動力, evasion dice follow a stat that changes in play.
    it.evasion += max(it.stats[Stat.BODY], it.stats[Stat.SPIRIT], it.stats[Stat.FINESSE])
    for attribute, modifiers in plain.items():
        name = attribute.name.lower()
        setattr(it, name, changed(getattr(it, name), modifiers))
    it.hp, it.mp = max(1, min(999, it.hp)), max(1, min(999, it.mp))
    it.move, it.armour = max(0, min(it.move, it.move_cap, MOST)), max(0, it.armour)
    it.evasion = max(0, min(MOST, it.evasion)) if evades else 0
    # What is cast on one's turn is offered with the art, and a supply while it lasts.
    it.kit = Kit(d for d in held if not (d.on is When.TURN and (d.is_cast or d.is_supply)))
    varying = {
        topic: [(d, effect) for d, effect in pairs if effect not in d.plain]
        for topic, pairs in it.kit.standing.items()
    }
    it.kit.standing = {topic: pairs for topic, pairs in varying.items() if pairs}
