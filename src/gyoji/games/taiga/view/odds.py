"""An order played out for the odds on its button, where nobody uses a reaction."""

from collections.abc import Sequence
from functools import partial

from msgspec import json
from msgspec.structs import replace

from gyoji.dice.rolls import conclude
from gyoji.engine.questions import Outcome
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.shelf import repertoire
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import Stat, Timing
from gyoji.games.taiga.model.verbs import Attack, Damage
from gyoji.games.taiga.rules.actions import Deed, carry_out, mode_in
from gyoji.games.taiga.rules.attack import (
    Strike,
    attack,
    declare,
    modes_named,
    roll_attack,
    targets_of,
)
from gyoji.games.taiga.rules.defence import withstand
from gyoji.games.taiga.rules.situations import Blow

_decode = json.Decoder(list[Warrior]).decode


def try_attack(
    ref: Referee,
    state: TaigaState,
    who: Warrior,
    strike: Strike,
    stat: Stat | None,
    boosts: Sequence[str],
) -> Outcome:
    """Play an attack out, with each target's defence apart so that the odds stay quick."""
    targets = targets_of(ref, state, who, strike)
    follows = any(Timing.AFTER_ATTACK in mode.timed for mode in modes_named(state, who, boosts))
    if follows or state.repertoire != repertoire(
        (), ()
    ):  # what one target suffers can then depend on another
        before = _foes_life(state, who)
        attack(ref, state, who, targets, strike.ways, stat, boosts)
        return _outcome(before - _foes_life(state, who))
    blow = declare(ref, state, who, targets, strike.ways, stat, boosts)
    if not (targets := roll_attack(ref, state, blow)):
        return _outcome(0)
    aimed = [target.id for target in targets]
    groups = [json.encode(group) for group in _groups(state, targets)]
    return conclude(ref, [partial(_loss, state, blow, aimed, group) for group in groups], _outcome)


def try_deed(ref: Referee, state: TaigaState, who: Warrior, order: Deed) -> Outcome | None:
    """Play out a skill or an item that can harm or fail. Others have no odds."""
    mode = mode_in(state, who, order)
    harms = mode is not None and not mode.topics.isdisjoint((Attack.key, Damage.key))
    if not (mode and (harms or mode.check or mode.resist)):
        return None
    opposed = state.foes(who) if harms else [state.fighter(order.target)] * bool(mode.resist)
    if any(state.is_closed(foe, who.seat) for foe in opposed):
        return None
    before, worked = _foes_life(state, who), carry_out(ref, state, who, order)
    return _outcome(before - _foes_life(state, who)) if harms else Outcome(worked)


def _foes_life(state: TaigaState, who: Warrior) -> int:
    return _life([foe for foe in state.fighters if foe.side != who.side])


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
    withstand(
        ref, replace(state, fighters=group), replace(blow), [w for w in group if w.id in aimed]
    )
    return before - _life(group)


def _life(warriors: list[Warrior]) -> int:
    return sum([who.hp for who in warriors])


def _outcome(damage: int) -> Outcome:
    return Outcome(damage > 0, max(0, damage))
