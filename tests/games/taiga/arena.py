"""Small fights for the tests. Everyone has 5 in each stat, 50 HP, and gear that adds nothing."""

from gyoji.engine.reading import conform
from gyoji.games.taiga.game import GAME
from gyoji.games.taiga.model.state import Turn
from gyoji.games.taiga.model.terms import Phase
from gyoji.games.taiga.rules.actions import Do
from gyoji.games.taiga.rules.attack import Strike
from gyoji.games.taiga.view.turn_prompt import turn_question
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


class SixSided(Script):
    """Every die has six sides, but for the one of initiative."""

    def roll(self, count, sides):
        assert sides == 6 or (count, sides) == (1, 20)
        return super().roll(count, sides)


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
    state = GAME.setup(conform(data | scenario, GAME.scenario))
    return state, *state.fighters


def arena(*sheets, **scenario):
    """The same in the middle of a round, with nobody's turn begun."""
    state, *fighters = opening(*sheets, **scenario)
    state.phase, state.round = Phase.TURNS, 1
    return state, *fighters


def give_turn(state, who):
    if not (state.turn and state.turn.who == who.id):
        state.turn = Turn(who.id)
        who.actions, who.moves = 1, 1


def steps(state, count=1, dice=(), **answers):
    with SixSided(GAME, dice, **answers) as ref:
        for _ in range(count):
            GAME.step(ref, state)
    return ref


def act(state, who, order, dice=(), *, stat="武勇", boosts=(), then=False, **answers):
    give_turn(state, who)
    plan = {"turn": order, "boosts": boosts, "move_after": then}
    plan |= {"attack_stat": stat} if isinstance(order, Strike) else {}
    return steps(state, 1, dice, turn=[plan], **answers)


def strike(state, who, target, dice, *ways, **more):
    return act(state, who, Strike(target.id, ways), dice, **more)


def use(state, who, what, target=None, dice=(), **more):
    return act(state, who, Do(what, (target or who).id), dice, **more)


def orders(state, who):
    """What the warrior's turn offers."""
    give_turn(state, who)
    return list(turn_question(state, who, state.turn).about)


def end_round(state, **more):
    state.turn, state.phase = None, Phase.TURNS
    for who in state.fighters:
        who.waiting = False
    ref = steps(state, **more)
    state.phase = Phase.TURNS
    return ref


def control(state, key, seat="gm", dice=(), answers=None, **values):
    with SixSided(GAME, dice, **(answers or {})) as ref:
        GAME.control(key).apply(ref, state, seat, values)
    return ref


def offered(ref, key, who):
    """The options of the first such question to a warrior; none if they were not asked."""
    asked = (q.options for actor, q in ref.asked if actor is who and q.key == key)
    return [option for option in next(asked, []) if option is not None]


def reactions(ref, who):
    return [reaction.what for reaction in offered(ref, "react", who)]


def total(ref, key):
    return ref.told(key)[-1]["total"]
