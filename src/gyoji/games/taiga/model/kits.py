"""What a warrior has now: their skills, arts, equipment and statuses, as one kit."""

from collections.abc import Sequence
from functools import lru_cache

from gyoji.engine.abilities.definition import Kit
from gyoji.games.taiga.model.arts import Art, shipped
from gyoji.games.taiga.model.bounds import REMEMBERED
from gyoji.games.taiga.model.gear import Item
from gyoji.games.taiga.model.modes import Mode
from gyoji.games.taiga.model.modifiers import (
    ARMOUR_PLUS,
    ATTACK_PLUS,
    TAKEN_PLUS,
    TOTAL_PLUS,
    Modifier,
)
from gyoji.games.taiga.model.shelf import art_modes, item_modes, shelf, skill_modes, status_modes
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import EQUIPMENT, STATS, Basic, ItemKind, Stat, Status, Timing
from gyoji.games.taiga.model.verbs import WORDS


class WarriorKit(Kit[Mode]):
    """A warrior's skills and equipment, indexed by use. All who are equipped alike share one."""

    def __init__(self, modes: Sequence[Mode], spent: Sequence[str], worn: Sequence[Item]) -> None:
        super().__init__(modes)
        self.chosen = {(mode.trigger, mode.id): mode for mode in modes if mode.is_optional}
        self.ready = {
            timing: ready
            for timing, offered in self.offered.items()
            if (ready := [m for m in offered if m.free or not m.is_among(spent)])
        }
        self.doing: dict[object, list[Mode]] = {}  # by a verb's topic, such as flying
        for mode in self.chosen.values():
            for topic in mode.topics:
                self.doing.setdefault(topic, []).append(mode)
        self.reaches_others = any(mode.reaches_others for mode in modes)
        self.weapon, self.armour, self.shield, self.accessory = (
            next((item for item in worn if item.kind is kind), None) for kind in EQUIPMENT
        )
        self.armed = [s for s in STATS if self.weapon and self.weapon.bonus(s) is not None]
        # By stat: the items that count in an attack, and what equipment adds to each total.
        self.arms = {
            s: _present(self.weapon if s in self.armed else None, self.accessory) for s in STATS
        }
        self.attack = {s: _given(self.arms[s], s, ATTACK_PLUS) for s in STATS}
        self.defence = {
            s: _given(_present(self.armour, self.shield), s, ARMOUR_PLUS) for s in STATS
        }
        self.reduction: list[Modifier] = [
            (TAKEN_PLUS, i, -i.reduction) for i in worn if i.reduction
        ]


def _present(*items: Item | None) -> list[Item]:
    return [item for item in items if item]


def _given(items: Sequence[Item], stat: Stat, stage: int) -> list[Modifier]:
    each = [(at, i, n) for i in items for at, n in ((stage, i.bonus(stat)), (TOTAL_PLUS, i.total))]
    return [(at, item, amount) for at, item, amount in each if amount]


def kit_of(state: TaigaState, who: Warrior) -> WarriorKit:
    """Give a warrior's kit. It is read at every roll, so they keep it until they have changed."""
    kit: WarriorKit
    made_of, kit = who.kept
    if made_of != (state.skills, who.sheet, who.shape, who.uses, who.effects, who.gear):
        skills = (*[(name, left > 0) for name, left in who.uses.items()],)
        statuses, gear = (*sorted(who.effects),), (*map(who.gear.get, EQUIPMENT),)
        kit = _kit(state.skills, who.sheet.arts, skills, statuses, gear, shaped=bool(who.shape))
        copies = who.uses.copy(), who.effects.copy(), who.gear.copy()
        who.kept = (state.skills, who.sheet, who.shape, *copies), kit
    return kit


@lru_cache(maxsize=REMEMBERED)
def _kit(
    own: tuple[Art, ...],
    arts: tuple[Art, ...],
    skills: tuple[tuple[str, bool], ...],  # each with whether it has a use left
    statuses: tuple[Status, ...],
    gear: tuple[Item | None, ...],
    *,
    shaped: bool,
) -> WarriorKit:
    known, names = shelf(own), [name for name, _ in skills]
    worn = [item for item in gear if item and not item.flavour]  # HR-43, HR-44
    shielded = any(item.kind is ItemKind.SHIELD for item in worn)
    applies: dict[str, bool] = {Basic.RAISE_SHIELD: shielded, Basic.UNSHIFT: shaped}
    basics = [known.get(n, art) for n, art in shipped("basics").items() if applies.get(n, True)]
    groups = [
        *(skill_modes(known[name]) for name in names if name in known),
        *(skill_modes(art) for art in basics if art.spends in ("", *names)),
        *map(art_modes, arts),
        *(item_modes(item) for item in worn if item.effects),
        *map(status_modes, statuses),
    ]
    spent = [name for name, left in skills if not left]
    return WarriorKit([mode for modes in groups for mode in modes], spent, worn)


def mode_of(state: TaigaState, who: Warrior, id_: str, *timings: Timing) -> Mode | None:
    """Find the first of a warrior's ways of using a skill at one of these timings."""
    chosen = kit_of(state, who).chosen
    for timing in timings:
        if mode := chosen.get((timing, id_)):
            return mode
    return None


def holders(state: TaigaState) -> list[Warrior]:
    """Those whose skills work on others: the standing, in sight."""
    return [who for who in state.combatants() if not who.hidden]


def reaching(state: TaigaState, who: Warrior) -> list[Warrior]:
    """List the others whose skills or marks may work on a warrior."""
    others = (w for w in holders(state) if w.id != who.id)
    return [w for w in others if w.marks or kit_of(state, w).reaches_others]


WORDS.kit, WORDS.holders = kit_of, holders
