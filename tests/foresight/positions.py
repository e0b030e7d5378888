"""In each game, an attack that is about to be declared, and its chance by the rules."""

from collections import Counter
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from gyoji import Match
from gyoji.engine.game import find_game
from gyoji.engine.questions import wire
from gyoji.engine.runtime.bots import BotReferee
from gyoji.engine.storage.checkpoints import state_at
from gyoji.foresight.odds import Forecast
from gyoji.games.exorcist.rules.attacks import Strike as Slash
from gyoji.games.shinen.rules.actions import Attack as Swing
from gyoji.games.shinobigami.model.choices import Attack
from gyoji.games.shinobigami.rules.conditions import life
from gyoji.games.taiga.rules.attack import Strike
from tests.games.exorcist import table as exorcist
from tests.games.machinewalker import kit
from tests.games.shinen import table as shinen
from tests.games.shinobigami import dojo
from tests.games.taiga import arena as taiga


class Position(NamedTuple):
    game: str
    state: Any
    choice: Any
    success: Fraction
    health: Any  # of the target, in a state

    def match(self):
        return Match.from_state(find_game(self.game), self.state, seed=1)

    def odds(self):
        match, seat = self.match(), self.state.fighters[0].seat
        forecast = Forecast(match, seat, match.prompts(seat)[0].id)
        return next(odds for odds in forecast.odds() if odds.value == wire(self.choice))

    def played(self, times):
        """How often the target is hurt when the game's own step is played, with no `trial`."""
        match, game, rng = self.match(), find_game(self.game), Random(1)
        seat = self.state.fighters[0].seat
        asked = match.asking(seat, match.prompts(seat)[0].id).open.question
        checkpoint, hurt = match.timeline.record.position.checkpoint, Counter()

        def policy(state, actor, question, rng):
            if question.key != asked.key or declared:
                return question.default()
            declared.append(True)
            return question.read(wire(self.choice))

        for _ in range(times):
            state, declared = state_at(checkpoint, game.state), []
            before, bots = self.health(state), BotReferee(game, state, rng)
            bots.policies = dict.fromkeys(game.bot, policy)
            game.step(bots, state)
            hurt[self.health(state) != before] += 1
        return hurt[True] / times


def _shinobigami():
    # At plot 5 a hit needs 6 or more, and from 走法 the dodge needs 8 or more.
    fight, _, b = dojo.duel({}, {"skills": ["走法"]}, plots=(5, 4))
    chance = Fraction(26, 36) * Fraction(21, 36)
    return fight, Attack(0, b.id), chance, lambda state: life(state, state.fighters[1])


def _taiga():
    fight, a, b = taiga.arena(taiga.hero(), taiga.foe())
    taiga.give_turn(fight, a)
    return fight, Strike(b.id), Fraction(575, 1296), lambda state: state.fighters[1].hp


def _shinen():
    # At equal values, the attack hits when its 2D6 is the higher.
    opening, _, b = shinen.duel()
    b.free = 1
    return opening, Swing(b.id), Fraction(575, 1296), lambda state: state.fighters[1].life


def _exorcist():
    # Any of four dice needs a 3, and the evasion's one die a 4.
    sword = "中型近接祭具"
    foe = exorcist.kaii(evades=True, body=1, spirit=1, finesse=1)
    table = exorcist.Table(exorcist.pc(weapons=[sword]), foe)
    chance = (1 - Fraction(1, 3) ** 4) / 2
    return table.state, Slash(table.foe, table.mode(sword)), chance, lambda s: s.fighters[1].hp


def _machinewalker():
    # 55 to hit, against 45 to evade.
    state, a, b = kit.battle(kit.mw("A", [2], "Machine gun"), kit.mw("B", [3]))
    kit.menu(state, a)

    def health(state):
        parts = [state.units[b.id], *kit.crew(state, b), *state.units[b.id].gear]
        return [part.damage for part in parts]

    return state, kit.fire(a, "Machine gun", b), Fraction(55, 100) ** 2, health


_BUILDERS = [_shinobigami, _taiga, _shinen, _exorcist, _machinewalker]
GAMES = [build.__name__[1:] for build in _BUILDERS]


def position(game):
    return Position(game, *_BUILDERS[GAMES.index(game)]())
