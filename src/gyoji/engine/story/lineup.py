"""Before a fight, the GM confirms who takes part and on which side."""

from typing import TYPE_CHECKING, Any

from gyoji.engine.questions import Form, One
from gyoji.engine.referee import Referee
from gyoji.engine.state import GM, Fighter, State
from gyoji.engine.story import cast
from gyoji.text.message import Msg, Text

if TYPE_CHECKING:
    from gyoji.engine.game import Game

PARTY = "PC"  # the side that is offered when the scenario gives the players none


def confirm_lineup(game: Game[Any], ref: Referee, state: State[Any]) -> None:
    """Ask the GM, and begin the fight. The sides that they confirm become public."""
    story = state.story
    able = [
        fighter
        for fighter in state.standing()
        if not fighter.leader and fighter.id not in story.absent and game.sees(state, GM, fighter)
    ]
    # `idle` ends the step when the GM uses a control, so `able` cannot go out of date.
    begin, *sides = ref.idle(state.gm, lambda: _question(game, state, able))
    if not begin:
        story.stage = "talk"
        return
    story.stage, state.winners = "fight", []
    chosen = list(zip(able, sides, strict=True))
    cast.take_sides(state, [(fighter, side) for fighter, side in chosen if side])
    ref.tell("engine.story.fight")
    for side in dict.fromkeys(filter(None, sides)):
        ref.tell("engine.story.side", side=side, who=[f for f, each in chosen if each == side])
    if sitting_out := [fighter for fighter, side in chosen if not side]:
        ref.announce("engine.story.sits_out", who=sitting_out)
    for fighter in sitting_out:
        story.sitting_out.append(fighter.id)
        cast.send_off(state, fighter)
    game.story.begin_fight(ref, state)


def _question(game: Game[Any], state: State[Any], able: list[Fighter[Any]]) -> Form[Any]:
    planned = {fighter.id: cast.planned_side(state.story, fighter) for fighter in able}
    names = {fighter.name for fighter in able}
    shared = [side for side in planned.values() if side not in names]
    players = [planned[fighter.id] for fighter in able if fighter.seat != GM]
    if len(players) > 1 and names.issuperset(players):  # each is alone, but they can unite
        shared.insert(0, PARTY)

    def side_of(fighter: Fighter[Any]) -> One[str | None]:
        def label(side: str | None) -> Text:
            if side is None:
                return Msg("engine.lineup.sits_out")
            return Msg("engine.lineup.alone") if side == fighter.name else side

        options = [*dict.fromkeys([*shared, planned[fighter.id], fighter.name]), None]
        default = planned[fighter.id] if game.story.fights(state, fighter) else None
        return One(f"side_{fighter.id}", options, label, title=fighter.name, fallback=default)

    def go(begin: bool) -> Msg:
        return Msg("engine.lineup.begin" if begin else "engine.lineup.not_yet")

    begin = One("lineup", [True, False], go, title=Msg("engine.ask.lineup"))
    return Form("lineup", [begin, *map(side_of, able)])
