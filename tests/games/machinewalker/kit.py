"""Small battles for tests. An ordinary pilot has 45 in the MW skills and 40 on foot."""

from gyoji.engine.cells import cell_name
from gyoji.engine.reading import conform
from gyoji.games.machinewalker.game import GAME
from gyoji.games.machinewalker.garage.appraisal import appraise
from gyoji.games.machinewalker.garage.build import Build
from gyoji.games.machinewalker.model.crew import pilots
from gyoji.games.machinewalker.rules.actions import take_action
from gyoji.games.machinewalker.rules.acts import Act, Do, unit_of
from gyoji.games.machinewalker.rules.damage import harm
from gyoji.games.machinewalker.rules.offers import offers
from tests.support.script import Script

OPEN = ["." * 12] * 9
HIT, MISS = 20, 90  # percentile rolls that succeed and fail, with no critical or fumble
GIFTED = [{"traits": ["技"]}]  # a crew with the attribute that `trait` defines


def place(at):
    """From [column, row] or [position], counted from 1."""
    return cell_name((at[0] - 1, at[1] - 1)) if at[1:] else "".join(map(str, at))


def fittings(parts):
    return [{"part": part} if isinstance(part, str) else part for part in parts]


def mw(name, at, *parts, frame="Digger", mods=(), side=None, **sheet):
    """A name's first letter is its side."""
    machine = {"frame": frame, "modifications": list(mods), "equipment": fittings(parts)}
    return {"name": name, "side": side or name[0], "at": place(at), "machine": machine, **sheet}


def person(name, at, *weapons, hidden=False, **details):
    details = {"weapons": list(weapons), **details}
    return {"name": name, "side": name[0], "at": place(at), "hidden": hidden, "person": details}


def carrier(name, at, *, command=3, helm=4, gunners=2, workers=4):
    crew = [
        {"name": "captain", "role": "captain", "skills": {"command": command, "evasion": 2}},
        {"name": "helm", "role": "helmsman", "skills": {"helm": helm, "evasion": 2}},
        *[{"role": "gunner"}] * gunners,
        *[{"role": "worker"}] * workers,
    ]
    return {"name": name, "side": name[0], "at": place(at), "hull": "Landship", "crew": crew}


def trait(*effects, **fields):
    """A book with one attribute."""
    return {"traits": [{"name": "技", "effects": list(effects), **fields}]}


def modifier(stat, amount, **fields):
    return {"do": "修正", "stat": stat, "amount": amount, **fields}


def battle(*fighters, rules=(), options=None, **scenario):
    """The battle, and then each unit in the order given."""
    data = {"game": "machinewalker", "fighters": list(fighters), **scenario}
    data |= {"rules": dict.fromkeys(rules, True), "options": options or {}}
    state = GAME.setup(conform(data, GAME.scenario))
    by_name = {unit.sheet.name: unit for unit in reversed(state.fighters)}
    return state, *(by_name[sheet["name"]] for sheet in fighters)


def gifted_duel(book, holder="A", **scenario):
    """Two Diggers with guns, a step apart. One's pilot has the book's attribute."""
    units = [
        mw(n, [at], "Machine gun", crew=GIFTED * (n == holder)) for n, at in (("A", 2), ("B", 3))
    ]
    return battle(*units, book=book, **scenario)


def crew(state, unit):
    return [state.units[member] for member in unit.crew]


def gear(unit, english):
    return next(n for n, each in enumerate(unit.gear) if each.part.english == english)


def fire(unit, weapon, target):
    return Act(Do.ATTACK, target.id, gear(unit, weapon))


def _ready(state, who):
    state.drop_caches()  # as after a control, since tests set fields as the GM would
    pilot = pilots(state, who)[0] if who.crew else who
    pilot.ap, state.queue = pilot.ap or 2, [pilot.id]
    return pilot


def do(state, who, act, *dice, **answers):
    """One action by a unit, or by one of its pilots. Returns the script, to look at its log."""
    pilot = _ready(state, who)
    with Script(GAME, dice, act=[act], **{k: [v] for k, v in answers.items()}) as ref:
        take_action(ref, state, pilot, unit_of(state, pilot))
    return ref


def menu(state, who):
    """Each action in the prompt, with the key of the reason that bars it, or None."""
    found = offers(state, _ready(state, who))
    return {act: why and why.key.removeprefix("barred.") for act, why in found}


def moves(state, who):
    return {act.cell for act in menu(state, who) if act.cell}


def targets(ref):
    """The target number of each check in a script's log."""
    return [line["working"]["values"]["target"] for line in ref.told("checked")]


def run(rule, state, *args, dice=(), **named):
    """One rule, with every question left to its default."""
    state.drop_caches()
    with Script(GAME, dice) as ref:
        rule(ref, state, *args, **named)
    return ref


def hurt(state, unit, mark, points, *dice, **answers):
    state.drop_caches()
    with Script(GAME, dice, **{k: [v] for k, v in answers.items()}) as ref:
        harm(ref, state, unit, mark, points)
    return ref


def control(state, key, *dice, **values):
    """A GM's control."""
    with Script(GAME, dice) as ref:
        GAME.control(key).apply(ref, state, "gm", values)
        GAME.after_control(ref, state)
    return ref


def build(frame=None, *mods, parts=(), slots=(), **file):
    data = {"game": "machinewalker", "name": "X", "funds": 100_000, **file}
    if frame:
        data["machine"] = {"frame": frame, "modifications": list(mods), "added_slots": list(slots)}
        data["machine"]["equipment"] = fittings(parts)
    return conform(data, Build)


def faults(built):
    return [fault.key.removeprefix("fault.") for fault in appraise(built).faults]
