"""An attack played out for the odds on its button, where nobody uses a reaction."""

from collections.abc import Sequence
from functools import partial

from msgspec import json
from msgspec.structs import replace

from gyoji.dice.rolls import conclude
from gyoji.engine.questions import Outcome
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.sheet import Art
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import Skill, Stat
from gyoji.games.taiga.rules.attack import Strike, attack, open_attack, targets_of
from gyoji.games.taiga.rules.defence import withstand
from gyoji.games.taiga.rules.moments import Blow

_decode = json.Decoder(list[Warrior]).decode


def try_attack(
    ref: Referee,
    state: TaigaState,
    who: Warrior,
    strike: Strike,
    stat: Stat | None,
    boosts: Sequence[Skill | Art],
) -> Outcome:
    """Play an attack out, with each target's defence apart so that the odds stay quick."""
    targets = targets_of(ref, state, who, strike)
    if Skill.TWO_BLADES in boosts:  # the second blade depends on whom the first has felled
        foes = [foe for foe in state.fighters if foe.side != who.side]
        before = _life(foes)
        attack(ref, state, who, targets, strike.ways, stat, boosts)
        return _outcome(before - _life(foes))
    rolled = open_attack(ref, state, who, targets, strike.ways, stat, boosts)
    if rolled is None:
        return _outcome(0)
    blow, targets = rolled
    aimed = [target.id for target in targets]
    groups = [json.encode(group) for group in _groups(state, targets)]
    return conclude(ref, [partial(_loss, state, blow, aimed, group) for group in groups], _outcome)


def _groups(state: TaigaState, targets: list[Warrior]) -> list[list[Warrior]]:
    """Split the targets into those who defend apart. A mount stays with its rider."""

    def rider(who: Warrior) -> str:
        return who.master if who.carrying else who.id

    riders = dict.fromkeys(map(rider, targets))
    return [[who for who in state.fighters if rider(who) == each] for each in riders]


def _loss(state: TaigaState, blow: Blow, aimed: list[str], saved: bytes, ref: Referee) -> int:
    """The HP that a copy of one group loses."""
    group = _decode(saved)
    before = _life(group)
    withstand(ref, replace(state, fighters=group), blow, [w for w in group if w.id in aimed])
    return before - _life(group)


def _life(warriors: list[Warrior]) -> int:
    return sum([who.hp for who in warriors])


def _outcome(damage: int) -> Outcome:
    return Outcome(damage > 0, damage)
