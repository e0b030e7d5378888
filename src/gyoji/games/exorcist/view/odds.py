"""The odds on a button: its choice is played out on a copy of what the seat knows."""

from msgspec.structs import asdict, replace

from gyoji.engine.questions import Outcome
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.rules.blows import Blow, settle
from gyoji.games.exorcist.rules.choices import Choice
from gyoji.games.exorcist.rules.moments import ODDS


@ODDS.on("turn")
def try_choice(ref: Referee, state: ExorcistState, choice: Choice) -> Outcome | None:
    unit = state.fighters[state.turn.who]
    if not choice.has_odds(state, unit):
        return None
    parts = asdict(choice).items()
    twins = {name: state.fighter(part.id) for name, part in parts if isinstance(part, Unit)}
    success = replace(choice, **twins).take(ref, _for_trial(state), unit)
    # What a lost duel costs the caster is not damage that they deal.
    return Outcome(bool(success), state.dealt if success else 0)


@ODDS.on("evade")
def try_evasion(blows: list[Blow], ref: Referee, state: ExorcistState, dice: int) -> Outcome:
    def twin(unit: Unit | None) -> Unit | None:
        return unit and state.fighter(unit.id)

    parts = ("attacker", "target", "attack_chooser", "evasion_chooser")
    copies = [replace(b, **{part: twin(getattr(b, part)) for part in parts}) for b in blows]
    landed = settle(ref, _for_trial(state), copies, dice)
    return Outcome(not landed, state.dealt)


def _for_trial(state: ExorcistState) -> ExorcistState:
    """Ready a trial's copy. Nobody reveals an effect in it, so the dice need not all be read."""
    state.dealt = 0
    for unit in state.fighters:
        unit.omens = []
    return state
