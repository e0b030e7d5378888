"""Ways to attack: each weapon, in each of its styles, with one hand or with 両手利き."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, product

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


class Mode(Struct, frozen=True, kw_only=True, cache_hash=True):
    """One way to attack, with its dice and ranges worked out."""

    id: str
    name: Text
    attack: Attack
    technique: Technique = Technique()
    weapons: tuple[str, ...] = ()  # what it takes in hand
    quirks: tuple[Definition, ...] = ()
    bonus: int = 0  # damage, when the attack's trigger shows
    pool: int = 0
    attacks: int = 1
    steps: tuple[int | None, ...] = ()  # from NORMAL, by distance; None: out of range
    rings: tuple[tuple[int, int], ...] = ()  # spans of distance that it reaches, easiest first
    spends: str | None = None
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
        for style, grip in product((None, *weapon.styles), grips):
            mode, dual = _weapon_mode(wielder.book, grip, style, guised), len(grip) > 1
            dice = wielder.weapon_dice.get(item, 0)
            dice += wielder.flurry if dual or style is Style.FLURRY else 0
            yield _in_hands(wielder, mode, dice, dual * wielder.dual)


@lru_cache(maxsize=1024)
def _weapon_mode(book: Book, grip: tuple[str, ...], style: Style | None, guised: bool) -> Mode:
    """A way to use a weapon, before its wielder is counted."""
    item, weapon, dual = grip[0], book[grip[0]], len(grip) > 1
    assert weapon.attack
    technique = STYLES[style] if style else Technique()
    changes = {part: getattr(technique.change, part) for part in technique.changed}
    attack = replace(weapon.attack, **changes)
    stats = (*attack.stats, Stat.SPIRIT) if guised else attack.stats
    name: Text = Msg("mode.guised", mode=weapon) if guised else said(item)
    name = Msg("mode.styled", mode=name, style=style) if style else name
    return Mode(
        id="/".join(part for part in (item, style, "両手利き" * dual, "相" * guised) if part),
        name=Msg("mode.dual", mode=name) if dual else name,
        attack=replace(attack, stats=stats, dice=attack.dice + 2 * dual, extra=attack.extra + dual),
        weapons=grip,
        technique=technique,
        spends=item if weapon.consumed or weapon.is_supply or technique.consumed else None,
    )


def own_mode(wielder: Wielder, attack: Attack, place: int) -> Mode:
    name = attack.name or Msg("mode.ranged" if attack.ranged else "mode.melee")
    return _in_hands(wielder, Mode(id=f"#{place}", name=name, attack=attack), 0, 0)


def _in_hands(wielder: Wielder, mode: Mode, dice: int, harder: int) -> Mode:
    """Work out an attack from the highest stat that it may use (EX-24), which is never worse."""
    power = max([wielder.stats[stat] for stat in mode.attack.stats])
    dice += wielder.ranged if mode.attack.ranged else wielder.melee
    return _worked_out(mode, wielder.book, power, dice, harder, wielder.masterly)


@lru_cache(maxsize=4096)
def _worked_out(mode: Mode, book: Book, power: int, dice: int, harder: int, masterly: bool) -> Mode:
    attack, technique = mode.attack, mode.technique
    pool = max(1, min(MOST_DICE, power + attack.dice + dice))
    steps = _by_distance(attack.bands, attack.reach, harder + technique.steps)
    return replace(
        mode,
        bonus=attack.bonus + (power * attack.halves + 1) // 2,
        pool=(pool + 1) // 2 if technique.halved else pool,
        quirks=tuple(book[quirk] for quirk in attack.quirks),
        attacks=1 + attack.extra + (masterly and power >= MASTERY),
        steps=steps,
        rings=_rings(steps),
        mean=midway(attack.damage),
    )


def _by_distance(bands: str, reach: int, harder: int) -> tuple[int | None, ...]:
    letters = "-" + bands.ljust(reach, bands[-1])[:reach].ljust(grid.SIDE, "-")
    return tuple(STEPS[letter] + harder if letter in STEPS else None for letter in letters)


def _rings(steps: tuple[int | None, ...]) -> tuple[tuple[int, int], ...]:
    runs = [(step, list(run)) for step, run in groupby(range(len(steps)), steps.__getitem__)]
    spans = sorted((step, run[0], run[-1]) for step, run in runs if step is not None)
    return tuple((near, far) for _, near, far in spans)


@lru_cache(maxsize=256)
def harm_mode(name: Text, damage: str, *, spiritual: bool = True) -> Mode:
    """Damage from an art or a supply, which has no attack check."""
    attack = Attack(damage=damage, spiritual=spiritual, ranged=True)
    return Mode(id="", name=name, attack=attack, mean=midway(damage))
