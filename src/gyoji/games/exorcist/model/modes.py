"""Ways to attack: each weapon, in each of its styles, with one hand or with 両手利き."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from gyoji.engine.policies import midway
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.book import Book
from gyoji.games.exorcist.model.definition import Definition
from gyoji.games.exorcist.model.gear import STYLES, Attack, Technique
from gyoji.games.exorcist.model.names import said
from gyoji.games.exorcist.model.sheet import MASTERY
from gyoji.games.exorcist.model.terms import Stat, Style
from gyoji.text.message import Msg, Text

MOST_DICE = 99
STEPS = {"K": -2, "E": -1, "N": 0, "H": 1, "U": 2}
_PLAIN = Technique()


class Wielder(Struct, kw_only=True):
    """What a fighter brings to any weapon."""

    book: Book
    stats: dict[Stat, int]
    masterly: bool = False  # has learned 上級戦闘術
    melee: int = 0  # attack dice
    ranged: int = 0
    flurry: int = 0  # attack dice with 連撃 or 両手利き
    dual: int = 1  # steps by which 両手利き is harder
    weapon_dice: dict[str, int] = {}


class Mode(Struct, frozen=True, kw_only=True):
    """One way to attack, with its dice and ranges worked out."""

    id: str
    name: Text
    attack: Attack
    weapons: tuple[str, ...] = ()  # what it takes in hand
    quirks: tuple[Definition, ...] = ()
    bonus: int = 0  # damage, when the attack's trigger shows
    pool: int = 0
    attacks: int = 1
    steps: tuple[int | None, ...] = ()  # from NORMAL, by distance; None: out of range
    rings: tuple[tuple[int, int], ...] = ()  # spans of distance that it reaches, easiest first
    spends: str | None = None
    mp: int = 0
    mean: float = 0  # damage


def modes_of(wielder: Wielder, weapons: list[str], *, guised: bool = False) -> Iterator[Mode]:
    """Every way to attack with these weapons. A form's may roll 霊 (EX-23)."""
    for item in dict.fromkeys(weapons):
        weapon = wielder.book[item]
        grips: list[tuple[str, ...]] = [(item,)]
        if weapon.pairs_with and (other := wielder.book[weapon.pairs_with].name) in weapons:
            grips.append((item, other))
        elif weapons.count(item) > 1 and weapon.hands == 1:
            grips.append((item, item))
        for style in (None, *weapon.styles):
            yield from (_weapon_mode(wielder, grip, style, guised) for grip in grips)


def _weapon_mode(
    wielder: Wielder, grip: tuple[str, ...], style: Style | None, guised: bool
) -> Mode:
    item, weapon, dual = grip[0], wielder.book[grip[0]], len(grip) > 1
    assert weapon.attack
    technique = STYLES[style] if style else _PLAIN
    changes = {part: getattr(technique.change, part) for part in technique.changed}
    attack = replace(weapon.attack, **changes)
    dice = wielder.weapon_dice.get(item, 0) + 2 * dual
    dice += wielder.flurry if dual or style is Style.FLURRY else 0
    stats = (*attack.stats, Stat.SPIRIT) if guised else attack.stats
    attack = replace(attack, stats=stats, dice=attack.dice + dice, extra=attack.extra + dual)
    steps = technique.steps + dual * wielder.dual

    name: Text = Msg("mode.guised", mode=weapon) if guised else said(item)
    name = Msg("mode.styled", mode=name, style=style) if style else name
    name = Msg("mode.dual", mode=name) if dual else name
    key = "/".join(part for part in (item, style, "両手利き" * dual, "相" * guised) if part)
    mode = _mode(wielder, key, name, attack, steps)
    return replace(
        mode,
        weapons=grip,
        pool=(mode.pool + 1) // 2 if technique.halved else mode.pool,
        spends=item if weapon.consumed or weapon.is_supply or technique.consumed else None,
        mp=technique.mp,
    )


def own_mode(wielder: Wielder, attack: Attack, place: int) -> Mode:
    name = attack.name or Msg("mode.ranged" if attack.ranged else "mode.melee")
    return _mode(wielder, f"#{place}", name, attack, 0)


def _mode(wielder: Wielder, key: str, name: Text, attack: Attack, harder: int) -> Mode:
    """Work out an attack's dice and bonus from the highest stat that it may use (EX-24).

    The highest is never worse, so nobody is asked.
    """
    power = max(wielder.stats[stat] for stat in attack.stats)
    more = wielder.ranged if attack.ranged else wielder.melee
    steps = _by_distance(attack.bands, attack.reach, harder)
    return Mode(
        id=key,
        name=name,
        attack=attack,
        bonus=attack.bonus + (power * attack.halves + 1) // 2,
        pool=max(1, min(MOST_DICE, power + attack.dice + more)),
        quirks=tuple(wielder.book[quirk] for quirk in attack.quirks),
        attacks=1 + attack.extra + (wielder.masterly and power >= MASTERY),
        steps=steps,
        rings=_rings(steps),
        mean=midway(attack.damage),
    )


@lru_cache(maxsize=256)
def _by_distance(bands: str, reach: int, harder: int) -> tuple[int | None, ...]:
    letters = "-" + bands.ljust(reach, bands[-1])[:reach].ljust(grid.SIDE, "-")
    return tuple(STEPS[letter] + harder if letter in STEPS else None for letter in letters)


@lru_cache(maxsize=256)
def _rings(steps: tuple[int | None, ...]) -> tuple[tuple[int, int], ...]:
    runs = [(step, list(run)) for step, run in groupby(range(len(steps)), steps.__getitem__)]
    spans = sorted((step, run[0], run[-1]) for step, run in runs if step is not None)
    return tuple((near, far) for _, near, far in spans)


def harm_mode(name: Text, damage: str, *, spiritual: bool = True) -> Mode:
    """Damage from an art or a supply, which has no attack check."""
    return replace(_harm_mode(damage, spiritual), name=name)


@lru_cache(maxsize=256)
def _harm_mode(damage: str, spiritual: bool) -> Mode:
    attack = Attack(damage=damage, spiritual=spiritual, ranged=True)
    return Mode(id="", name="", attack=attack, mean=midway(damage))
