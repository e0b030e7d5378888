"""A small fight to try one rule on. Every act goes through the turn's real prompt."""

from msgspec import json, to_builtins

from gyoji.engine.reading import conform
from gyoji.games.exorcist.game import GAME
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.scenario import ExorcistScenario
from gyoji.games.exorcist.model.setup import place_of
from gyoji.games.exorcist.model.state import Peg
from gyoji.games.exorcist.model.terms import Phase, Ward
from gyoji.games.exorcist.rules.attacks import Strike
from gyoji.games.exorcist.rules.casting import Cast
from gyoji.games.exorcist.rules.menu import act, choices, question
from gyoji.games.exorcist.rules.movement import Move
from gyoji.games.exorcist.rules.turns import begin_turn
from tests.support.script import Script

at = grid.named


def pc(at="C3", name="甲", **sheet):
    return {"name": name, "at": at, "body": 4, "spirit": 4, "finesse": 4, **sheet}


def caster(art, lore=1, *skills, **sheet):
    return pc(art=art, lore=lore, skills=list(skills), **{"spirit": 6, **sheet})


def kaii(at="D3", name="鬼", **sheet):
    claw = {"attacks": [{"damage": "1D6"}], "finesse": 2, "evades": False, "toughness": 30}
    return {"name": name, "at": at, "kaii": True, **claw, **sheet}


def mission(*sheets, map=None, pay=0, slots=0, abilities=(), **options):
    data = to_builtins({"game": "exorcist", "fighters": sheets, "options": options})
    data["abilities"] = list(abilities)
    return conform(
        data | {"pay": pay, "slots": slots} | ({"map": map} if map else {}), ExorcistScenario
    )


def hit(dice, face=4):
    return [face] + [1] * (dice - 1)


def miss(dice):
    return [1] * dice


class Table:
    """The first fighter's turn has begun."""

    def __init__(self, *sheets, **options):
        self.state = GAME.setup(mission(*sheets, **options))
        self.state.phase, self.state.round = Phase.COMBAT, 1
        self.units = self.state.fighters
        for unit in self.units:
            unit.ready = True
        self.me, self.foe = self.units[0], self.units[-1]
        self.turn()

    @property
    def acting(self):
        return self.units[self.state.turn.who]

    @property
    def profile(self):
        return self.me.profile

    def turn(self, unit=None, dice=(), times=1):
        with Script(GAME, dice) as ref:
            for _ in range(times):
                begin_turn(ref, self.state, place_of(self.state, unit or self.me))
        return ref

    def offered(self, kind, **parts):
        return [
            choice
            for choice in choices(self.state, self.acting)
            if isinstance(choice, kind)
            and all(getattr(choice, part) == value for part, value in parts.items())
        ]

    def do(self, choice, dice=(), **answers):
        with Script(GAME, dice, turn=[choice], **answers) as ref:
            act(ref, self.state, self.acting)
        return ref

    def move(self, square):
        return self.do(self.offered(Move, to=at(square))[0])

    def mode(self, key, unit=None):
        return next(mode for mode in (unit or self.me).profile.modes if mode.id == key)

    def strike(self, key, dice, target=None, **answers):
        target = target or (self.foe if self.acting is not self.foe else self.me)
        return self.do(Strike(target, self.mode(key, self.acting)), dice, **answers)

    def cast(self, then=(), *, which=None, passes=True, **answers):
        """Scripts the activation check, of 霊 plus 術 dice, and then the other dice."""
        cast, unit = self.offered(Cast, **(which or {}))[0], self.acting
        lore = unit.sheet.lore if cast.art == unit.sheet.art else max(1, unit.sheet.lore - 1)
        pool = (hit if passes else miss)(unit.sheet.spirit + lore) if cast.checked else []
        return self.do(cast, [*pool, *then], **answers)

    def barrier(self, square, ward=Ward.MELT, owner=None):
        self.state.pegs.append(Peg(at(square), (owner or self.me).id, ward, 9))

    def copy(self):
        return GAME.decode(json.encode(self.state))

    def trial(self, choice):
        trial = question(self.state, self.acting).trial
        return lambda ref: trial(ref, self.copy(), choice)


def checks(ref, purpose):
    """(dice, difficulty) of each such check in the log."""
    return [
        (told["dice"], told["difficulty"]["key"].split(".")[1])
        for told in ref.told("check.rolled")
        if told["purpose"]["key"] == f"purpose.{purpose}"
    ]


def at_leisure(sheet, pay=30, slots=3, **options):
    table = Table(sheet, kaii(), pay=pay, slots=slots, **options)
    table.foe.out = True
    with Script(GAME) as ref:
        GAME.step(ref, table.state)
    return table


def spend(table, errand, dice=(), **answers):
    with Script(GAME, dice, errand=[errand], **answers) as ref:
        GAME.step(ref, table.state)
