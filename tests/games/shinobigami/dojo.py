"""Small fights for tests. Everyone knows 刀術 and attacks with it, unless a test says otherwise."""

from gyoji.engine.runtime.scenarios import to_scenario
from gyoji.engine.story.flow import step
from gyoji.engine.story.setup import setup
from gyoji.games.shinobigami.game import GAME
from gyoji.games.shinobigami.model import information
from gyoji.games.shinobigami.model.choices import Attack, DramaCheck
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.situations import Check
from gyoji.games.shinobigami.model.state import Info, Stage
from gyoji.games.shinobigami.model.terms import InfoKind, Purpose
from gyoji.games.shinobigami.rules import attacks, checks, turns
from tests.games.looking import questions
from tests.support.script import Script

# Dice. At plots up to 3 and a target of 5, PASS passes and FAIL fails without a fumble.
PASS, FAIL, FUMBLE, SPECIAL = [4, 4], [1, 3], [1, 1], [6, 6]
CLIMAX = "クライマックスフェイズ"
MELEE = "接近戦攻撃"


def arena(*sheets, plots=None, **scenario):
    """The fight, then its ninja: A, B, C… With `plots`, they have just been revealed."""
    fighters = [
        {"name": "ABCDEF"[at], "skills": ["刀術"], "open_sheet": True, **sheet}
        for at, sheet in enumerate(sheets)
    ]
    state = setup(GAME, to_scenario({"game": "shinobigami", "fighters": fighters, **scenario}))
    if plots:
        state.round, state.stage = 1, Stage.TURNS
        for ninja, plot in zip(state.fighters, plots, strict=True):
            ninja.plot = plot
    return state, *state.fighters


def duel(a=None, b=None, plots=(3, 2), **scenario):
    return arena(a or {}, b or {}, plots=plots, **scenario)


def knowing(*ninpo, **sheet):
    return {"ninpo": list(ninpo), **sheet}


def with_ougi(kind, *traits, skill="刀術", **sheet):
    return {
        "ougi": [{"name": "秘剣", "kind": kind, "skill": skill, "traits": list(traits)}],
        **sheet,
    }


def ougi_of(ninja):
    return Info(InfoKind.OUGI, ninja.id)


def secret_of(ninja, state=None):
    """Their 秘密: the one on their handout, given the state, or else one kept on paper."""
    return (
        information.pieces(state, ninja, InfoKind.SECRET)[0]
        if state
        else Info(InfoKind.SECRET, ninja.id)
    )


def seek(info):
    return DramaCheck(Purpose.INFORMATION, info.about, info.kind)


def knowers(state, info):
    return [ninja.name for ninja in state.fighters if not information.lacks(state, ninja, info)]


def location_of(ninja):
    return Info(InfoKind.LOCATION, ninja.id)


def script(*dice, **answers):
    """Dice are given as rolls or single faces."""
    faces = [face for roll in dice for face in (roll if isinstance(roll, list) else [roll])]
    return Script(GAME, faces, **answers)


def strike(state, attacker, target, /, *dice, ninpo=0, **answers):
    with script(*dice, **answers) as ref:
        attacks.attack(ref, state, attacker, Attack(ninpo, target.id if target else ""))
    return ref


def turn(state, ninja, *dice, **answers):
    with script(*dice, **answers) as ref:
        turns.take_turn(ref, state, ninja)
    return ref


def rolled(state, ninja, *dice, skill="刀術", purpose=Purpose.OTHER, foe=None, **answers):
    check = Check(ninja, foe, purpose=purpose, skill=Skill(skill))
    with script(*dice, **answers) as ref:
        checks.make(ref, state, check)
    return check


def play(state, until, *dice, **answers):
    """Take steps until the stage is `until`, at least one."""
    with script(*dice, **answers) as ref:
        for _ in range(200):
            step(GAME, ref, state)
            if state.stage is until or state.over:
                break
    assert state.stage is until
    return ref


def offered(ref, key):
    question = questions(ref, key)[0]
    return list(getattr(question, "parts", [question])[0].options)


def lines(ref, lang="ja"):
    return [ref.words.say(event, lang) for event in ref.events]
