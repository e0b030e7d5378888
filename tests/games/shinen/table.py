"""A fight in which every number is the sheet's default: 判定値 6, stats 5, life 30, mind 20."""

from gyoji.engine.scenes import Story
from gyoji.engine.story import setup as story
from gyoji.games.shinen.game import GAME
from gyoji.games.shinen.model.deck import deck_of
from gyoji.games.shinen.model.definitions import Weapon
from gyoji.games.shinen.model.setup import setup
from gyoji.games.shinen.model.sheet import CharacterSheet, Options, ShinenScenario, ShinenScene
from gyoji.games.shinen.rules.rounds import ready
from tests.support.script import Script, scripted_match

# Ordinary cards whose colour numbers are their own.
ONE, TWO, THREE, FOUR, FIVE, SIX, SEVEN = range(1, 8)
DECK = deck_of(())
_SPECIAL = {card.name: number for number, card in DECK.cards.items()}
PURPLE_LYRE, DRAGON_KING = _SPECIAL["紫の八弦琴"], _SPECIAL["蒼白たる龍王"]
WAR_MAIDEN, CAT, MADNESS = _SPECIAL["白銀の戦姫"], _SPECIAL["予言する猫"], _SPECIAL["狂気"]
INITIATION, GUARDIAN, FALSEHOOD = _SPECIAL["入信"], _SPECIAL["守護者"], _SPECIAL["偽り"]
MOON, DREAM_DEMON = _SPECIAL["月待ち"], _SPECIAL["多彩なる夢魔"]
# With no card, an attack of these dice totals 13, or 17: a +10 hit on no defence.
HIT, WIDE_HIT = [3, 4], [5, 6]


def sheet(name, side, **values):
    """They have no years to spare, so that nobody is offered a reroll."""
    return CharacterSheet(name=name, side=side, **{"age": 50, "weapon": Weapon("剣"), **values})


def evening(*sheets, **options):
    """The first scene, in free play, with every side known and every sheet open."""
    state = setup(ShinenScenario(game="shinen", fighters=sheets, options=Options(**options)))
    state.story = Story(directed=True, stage="talk", number=1)
    for who in state.fighters:
        who.dealt = True
    return state


def planned(*sheets, scenes=(), **options):
    """An evening as a file would have it, whose first scene is free play."""
    scenes = (ShinenScene(), *scenes)
    scenario = ShinenScenario(
        game="shinen", fighters=sheets, scenes=scenes, options=Options(**options)
    )
    return story.setup(GAME, scenario)


def fight(*sheets, **options):
    state = evening(*sheets, **options)
    state.story.stage, state.round = "fight", 1
    for who in state.fighters:
        ready(state, who)
    return state, *state.fighters


def duel(first=None, second=None, **options):
    """The first acts first. The second has no action left, and so no defence."""
    state, a, b = fight(
        sheet("甲", "東", action_value=9, **first or {}),
        sheet("乙", "西", **second or {}),
        **options,
    )
    b.free = 0
    return state, a, b


def script(dice=(), **answers):
    return Script(GAME, dice, **answers)


def live(state, dice=()):
    return scripted_match(GAME, state, dice)[0]


def now(match, fighter_id):
    return match.timeline.state.fighter(fighter_id)


def begin_fight(match):
    """Confirm the lineup as it is offered."""
    prompt = match.prompts("gm")[0]
    match.answer("gm", prompt.id, match.suggest("gm", prompt.id))


def choose(match, seat, label):
    """Answer the seat's prompt by a choice's Japanese label."""
    prompt = match.prompts(seat)[0]
    field = prompt.fields[0]
    [value] = [c.value for c in field.choices if match.say(c.label.text) == label]
    match.answer(seat, prompt.id, [value] if field.kind == "some" else value)
    assert not match.timeline.fault
