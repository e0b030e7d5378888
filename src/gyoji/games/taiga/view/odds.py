"""An order played out for the odds on its button, where nobody uses a reaction."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from gyoji.dice.rolls import conclude
from gyoji.engine.questions import Outcome
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.modes import Mode
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import Stat, Timing
from gyoji.games.taiga.model.verbs import Attack, Damage
from gyoji.games.taiga.rules.actions import Deed, carry_out, mode_in
from gyoji.games.taiga.rules.attack import Strike, declare, follow_through, targets_of
from gyoji.games.taiga.view.volleys import go_on, is_plain, life_of_foes, volley


def try_attack(
    ref: Referee,
    state: TaigaState,
    who: Warrior,
    strike: Strike,
    stat: Stat | None,
    boosts: Sequence[str],
) -> Outcome:
    before, targets = life_of_foes(state, who), targets_of(ref, state, who, strike)
    blow = declare(ref, state, who, targets, strike.ways, stat, boosts)
    modes: list[Mode] = [mode for _, mode in blow.sources]
    attacks = [(m.trigger_of(e), e) for m in modes for e in m.effects if isinstance(e, Attack)]
    sequels = [
        replace(e, stat=e.stat or blow.chosen) for on, e in attacks if on is Timing.AFTER_ATTACK
    ]
    if targets and len(sequels) == len(attacks) and is_plain(state, who, modes):
        return conclude(ref, [partial(volley, state, blow, sequels, targets[0].id)], _outcome)
    follow_through(ref, state, blow)
    return _outcome(before - life_of_foes(state, who))


def try_deed(ref: Referee, state: TaigaState, who: Warrior, order: Deed) -> Outcome | None:
    """Play out a skill or an item that can harm or fail. Others have no odds."""
    mode = mode_in(state, who, order)
    harms = mode is not None and not mode.topics.isdisjoint((Attack.key, Damage.key))
    if not (mode and (harms or mode.check or mode.resist)):
        return None
    opposed = state.foes(who) if harms else [state.fighter(order.target)] * bool(mode.resist)
    if any(state.is_closed(foe, who.seat) for foe in opposed):
        return None
    attacks = [effect for effect in mode.now if isinstance(effect, Attack)]
    at_once = not (mode.check or mode.resist or mode.moves or who.borrowed or who.hidden)
    if at_once and len(attacks) == len(mode.effects) and is_plain(state, who, [mode]):
        return conclude(ref, [lambda r: go_on(r, state, who, attacks, order.target, 0)], _outcome)
    before, worked = life_of_foes(state, who), carry_out(ref, state, who, order)
    return _outcome(before - life_of_foes(state, who)) if harms else Outcome(worked)


def _outcome(damage: int) -> Outcome:
    return Outcome(damage > 0, max(0, damage))
