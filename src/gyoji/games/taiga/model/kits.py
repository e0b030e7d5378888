"""What a warrior has now: their skills, arts, equipment and statuses, as one kit."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from gyoji.engine.abilities.definition import Kit
from gyoji.engine.tables import look_up
from gyoji.games.taiga.model.arts import Art, shipped
from gyoji.games.taiga.model.gear import Item
from gyoji.games.taiga.model.inventory import TEXTS
from gyoji.games.taiga.model.modes import Mode, is_counted, modes_of
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import Basic, ItemKind, Role, Skill, Status, Timing, help_for
from gyoji.games.taiga.model.verbs import WORDS
from gyoji.text.message import Msg, Text, term

_GRANTED = (Status.ATTACK_PLUS, Status.TOTAL_PLUS, Status.DAMAGE_PLUS, Status.EXTRA_DAMAGE)


class WarriorKit(Kit[Mode]):
    def __init__(self, modes: Sequence[Mode]) -> None:
        super().__init__(modes)
        self.chosen = {(mode.trigger, mode.id): mode for mode in modes if mode.is_optional}
        # What is on offer, but for the basic actions that everyone has.
        self.learned = {
            timing: learned
            for timing, offered in self.offered.items()
            if (learned := [m for m in offered if m.own or m.name not in shipped("basics")])
        }
        self.reaches_others = any(map(_reaches_others, modes))

    def doing(self, topic: object) -> list[Mode]:
        """List the skills that do something, such as flying, whatever they are called."""
        return [mode for mode in self.chosen.values() if topic in mode.topics]


def _reaches_others(mode: Mode) -> bool:
    """Whether something works by itself on another warrior, or at another's moment."""
    wide = mode.whose or any(each.whose or (each.to and each.stands) for each in mode.effects)
    return bool(wide) and not mode.is_optional


@lru_cache(maxsize=64)
def shelf(own: tuple[Art, ...]) -> dict[str, Art]:
    """Every skill by name. A scenario's own replaces the shipped one of the same name."""
    return shipped() | {art.name: art for art in own}


def skill_named(state: TaigaState, name: str) -> Art:
    """Find a skill by its name in either language."""
    skills = shelf(state.skills)
    if name in skills:
        return skills[name]
    english = [(say, skills[s]) for s in Skill for say in (s.name.lower(), TEXTS.say(s, "en"))]
    return look_up(name, [*skills.items(), *english], "bad.skill")


def hint_for(art: Art) -> Text:
    """Say what a definition does: in its line of help if it is as shipped, or else in full."""
    return _hint(art.whole if isinstance(art, Mode) else art)


@lru_cache(maxsize=1024)
def _hint(art: Art) -> Text:
    if art == (shipped().get(art.name) or shipped("basics").get(art.name)):
        return help_for(art.name) or art.describe()
    return Msg("art.with_text", what=art.describe(), text=art.text) if art.text else art.describe()


@lru_cache(maxsize=1024)
def skill_modes(art: Art) -> tuple[Mode, ...]:
    common = art.name in shipped("basics")
    return tuple(
        modes_of(art, art.label(), counted=bool(art.spends) if common else is_counted(art))
    )


@lru_cache(maxsize=1024)
def art_modes(art: Art) -> tuple[Mode, ...]:
    counted = bool(art.spends) or (is_counted(art) and art.uses != "")
    return tuple(modes_of(art, art.name, own=True, counted=counted))


@lru_cache(maxsize=1024)
def item_modes(item: Item) -> tuple[Mode, ...]:
    return tuple(modes_of(item.definition(), item.label()))


@cache
def status_modes(status: Status) -> tuple[Mode, ...]:
    art = shipped("statuses").get(status)
    look = Msg("source.effect") if status in _GRANTED else term(status)
    return tuple(modes_of(art, look)) if art else ()


def kit_of(state: TaigaState, who: Warrior) -> WarriorKit:
    """Give a warrior's kit. It is read at every roll, so they keep it until they have changed."""
    made_of = (state.skills, who.sheet, who.uses, who.effects, who.gear)
    kept: tuple[object, WarriorKit] | None = who.__dict__.get("kit")
    if kept is None or kept[0] != made_of:
        gear = [who.gear[kind] for kind in sorted(who.gear)]  # since dicts are equal in any order
        kit = _kit(state.skills, who.sheet.arts, (*who.uses,), (*sorted(who.effects),), (*gear,))
        kept = who.__dict__["kit"] = (
            (*made_of[:2], {**who.uses}, {**who.effects}, {**who.gear}),
            kit,
        )
    return kept[1]


@lru_cache(maxsize=4096)
def _kit(
    own: tuple[Art, ...],
    arts: tuple[Art, ...],
    skills: tuple[str, ...],
    statuses: tuple[Status, ...],
    gear: tuple[Item, ...],
) -> WarriorKit:
    known = shelf(own)
    worn = [item for item in gear if not item.flavour]

    def basics() -> Iterator[Art]:
        shielded = any(item.kind is ItemKind.SHIELD for item in worn)
        for name, usual in shipped("basics").items():
            art = known.get(name, usual)
            if (shielded or name != Basic.RAISE_SHIELD) and art.spends in ("", *skills):
                yield art

    held = [*(known[name] for name in skills if name in known), *basics()]
    groups = [
        *map(skill_modes, held),
        *map(art_modes, arts),
        *(item_modes(item) for item in worn if item.effects),
        *map(status_modes, statuses),
    ]
    return WarriorKit([mode for modes in groups for mode in modes])


def mode_of(state: TaigaState, who: Warrior, id_: str, *timings: Timing) -> Mode | None:
    """Find the first of a warrior's ways of using a skill at one of these timings."""
    chosen = kit_of(state, who).chosen
    return next((chosen[each, id_] for each in timings if (each, id_) in chosen), None)


def _holds(who: Warrior) -> bool:
    return who.up and not who.hidden and who.role is not Role.BARRIER


def holders(state: TaigaState) -> list[Warrior]:
    """Those whose skills work on others: the standing, in sight."""
    return list(filter(_holds, state.fighters))


@cache
def _shipped_reach_others() -> bool:
    return any(_reaches_others(mode) for art in shipped().values() for mode in skill_modes(art))


def _with_own_rules(state: TaigaState) -> list[Warrior]:
    """List those who may have a definition or a mark of the table's own. Most often nobody has."""
    found = []
    for who in state.fighters:
        if who.sheet.items:  # which anyone may hold by now
            return state.fighters
        if who.marks or who.sheet.arts:
            found.append(who)
    shelved = state.skills or (state.items and any(item.effects for item in state.items))
    return state.fighters if shelved or _shipped_reach_others() else found


def has_own_rules(state: TaigaState) -> bool:
    return bool(_with_own_rules(state))


def reaching(state: TaigaState, who: Warrior) -> Sequence[Warrior]:
    """List the others whose skills or marks may work on a warrior."""
    others = _with_own_rules(state)
    return others and [
        w
        for w in others
        if (w.marks or kit_of(state, w).reaches_others) and w.id != who.id and _holds(w)
    ]


WORDS.kit, WORDS.holders = kit_of, holders
