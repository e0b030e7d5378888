"""Small fights for the tests. Everyone has 5 in each stat, 50 HP, and gear that adds nothing."""

from gyoji.engine.reading import conform
from gyoji.games.taiga.attack import Strike
from gyoji.games.taiga.deeds import Do
from gyoji.games.taiga.game import GAME
from gyoji.games.taiga.menu import turn_question
from gyoji.games.taiga.state import Turn
from gyoji.games.taiga.terms import Phase
from tests.support.script import Script

ITEMS = [
    {"name": "剣", "kind": "武器", "valour": 0, "agility": 0, "spirit": 0},
    {"name": "名剣", "kind": "武器", "valour": 2, "total": 1},
    {"name": "炎の剣", "kind": "武器", "valour": 0, "damage": 2, "extra": 3},
    {"name": "飾りの剣", "kind": "武器", "valour": 4, "flavour": True},
    {"name": "飾りの鎧", "kind": "防具", "valour": 4, "flavour": True},
]
# Two dice for the attack, then two for the defence.
BY_FOUR = [4, 5, 2, 3]
TIED = [3, 4, 3, 4]
# Two dice for the initiator of a contest, then two for the other.
WINS, LOSES = BY_FOUR, [2, 3, 4, 5]


def warrior(side, row, skills, **sheet):
    plain = {"valour": 5, "agility": 5, "spirit": 5, "hp": 50, "gear": ["剣", "旅装"]}
    return plain | {"side": side, "row": row, "skills": skills} | sheet


def hero(skills="", row=4, **sheet):
    return warrior("heroes", row, skills, **sheet)


def foe(skills="", row=3, **sheet):
    return warrior("foes", row, skills, npc=True, **sheet)


def opening(*sheets, options=None, **scenario):
    """The fight before its first round, then its fighters."""
    fighters = [{"name": f"W{at}"} | sheet for at, sheet in enumerate(sheets, 1)]
    data = {"game": "taiga", "fighters": fighters, "items": ITEMS, "options": options or {}}
    fight = GAME.setup(conform(data | scenario, GAME.scenario))
    return fight, *fight.fighters


def arena(*sheets, **scenario):
    """The same in the middle of a round, with nobody's turn begun."""
    fight, *fighters = opening(*sheets, **scenario)
    fight.phase, fight.round = Phase.TURNS, 1
    return fight, *fighters


def give_turn(fight, who):
    if not (fight.turn and fight.turn.who == who.id):
        fight.turn = Turn(who.id)
        who.actions, who.moves = 1, 1


def steps(fight, count=1, dice=(), **answers):
    with Script(GAME, dice, **answers) as ref:
        for _ in range(count):
            GAME.step(ref, fight)
    return ref


def act(fight, who, order, dice=(), *, stat="武勇", boosts=(), then=False, **answers):
    give_turn(fight, who)
    plan = {"turn": order, "boosts": boosts, "move_after": then}
    plan |= {"attack_stat": stat} if isinstance(order, Strike) else {}
    return steps(fight, 1, dice, turn=[plan], **answers)


def strike(fight, who, target, dice, *ways, **more):
    return act(fight, who, Strike(target.id, ways), dice, **more)


def use(fight, who, what, target=None, dice=(), **more):
    return act(fight, who, Do(what, (target or who).id), dice, **more)


def orders(fight, who):
    """What the warrior's turn offers."""
    give_turn(fight, who)
    return list(turn_question(fight, who, fight.turn).about)


def end_round(fight, **more):
    fight.turn, fight.phase = None, Phase.TURNS
    for who in fight.fighters:
        who.waiting = False
    ref = steps(fight, **more)
    fight.phase = Phase.TURNS
    return ref


def control(fight, key, seat="gm", dice=(), answers=None, **values):
    with Script(GAME, dice, **(answers or {})) as ref:
        GAME.control(key).apply(ref, fight, seat, values)
    return ref


def offered(ref, key, who):
    """The options of the first such question to a warrior; none if they were not asked."""
    asked = (q.options for actor, q in ref.asked if actor is who and q.key == key)
    return [option for option in next(asked, []) if option is not None]


def reactions(ref, who):
    return [reaction.what for reaction in offered(ref, "react", who)]


def total(ref, key):
    return ref.told(key)[-1]["total"]
