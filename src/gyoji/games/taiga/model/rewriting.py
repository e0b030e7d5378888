"""Between a warrior and their sheet: the GM's rewriting, and the sheet for next time."""

from collections import Counter

from msgspec.structs import replace

from gyoji.games.taiga.model.arts import shipped
from gyoji.games.taiga.model.bounds import MOST_HP, MOST_MONEY
from gyoji.games.taiga.model.gear import stock
from gyoji.games.taiga.model.inventory import gain
from gyoji.games.taiga.model.setup import gear_of, new_warrior, usual_hp
from gyoji.games.taiga.model.sheet import MOST_ARTS, MOST_GEAR, WarriorSheet
from gyoji.games.taiga.model.state import TaigaState, Warrior


def refit(state: TaigaState, who: Warrior, sheet: WarriorSheet) -> None:
    """Change a warrior by as much as their sheet has changed. What they have lost stays lost."""
    old, new = new_warrior(state, who.sheet), new_warrior(state, sheet)
    had, has = Counter(gear_of(state, who.sheet)), Counter(gear_of(state, sheet))
    who.sheet = new.sheet
    who.stats = {
        stat: _shifted(n, old.stats[stat], new.stats[stat]) for stat, n in who.stats.items()
    }
    who.most_hp = max(1, _shifted(who.most_hp, old.most_hp, new.most_hp, MOST_HP))
    if who.hp > 0:
        who.hp = max(1, _shifted(who.hp, old.hp, new.hp, MOST_HP))
    who.money = _shifted(who.money, old.money, new.money, MOST_MONEY)
    who.uses = _recounted(who.uses, old.uses, new.uses)
    who.art_uses = _recounted(who.art_uses, old.art_uses, new.art_uses)
    for item in (had - has).elements():
        if item in who.bag:
            who.bag.remove(item)
        elif who.gear.get(item.kind) == item:
            del who.gear[item.kind]
    for item in (has - had).elements():
        gain(who, item)


def _shifted(now: int, old: int, new: int, most: int = 99) -> int:
    return max(0, min(most, now + new - old))


def _recounted[K](left: dict[K, int], old: dict[K, int], new: dict[K, int]) -> dict[K, int]:
    kept = [key for key in left | new if key in new or key not in old]
    return {key: _shifted(left.get(key, 0), old.get(key, 0), new.get(key, 0)) for key in kept}


def grown(state: TaigaState, who: Warrior) -> WarriorSheet:
    """Write a warrior's sheet with the stats, skills, items and money that they have now."""
    sheet, (valour, agility, spirit) = who.sheet, who.stats.values()
    owned = [item for item in (*who.gear.values(), *who.bag) if not item.fleeting][:MOST_GEAR]
    own_items = {item.name: item for item in owned if item != stock().get(item.name)}
    learned = [name for name in who.uses if name not in (*sheet.skills, who.borrowed)]
    skills = Counter((*sheet.skills, *learned))
    arts = {art.name: art for art in sheet.arts}
    for art in state.skills:  # the scenario's own go along as arts, since no other room has them
        if art.name in skills and art.name not in shipped():
            each = art.uses if isinstance(art.uses, int) else 1
            times = skills.pop(art.name)
            arts.setdefault(art.name, replace(art, uses=each * times) if art.is_counted else art)
    return replace(
        sheet,
        valour=valour,
        agility=agility,
        spirit=spirit,
        hp=None if not sheet.hp and who.most_hp == usual_hp(state, who) else who.most_hp,
        skills=tuple(skills.elements())[:99],
        arts=tuple(arts.values())[:MOST_ARTS],
        gear=tuple(item.name for item in owned),
        items=tuple(own_items.values()),
        money=who.money,
        row=None,
        hidden=False,
    )
