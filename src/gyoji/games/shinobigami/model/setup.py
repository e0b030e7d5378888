"""From a scenario to a state, with its handouts and what each ninja feels and knows."""

from functools import lru_cache

from gyoji.engine.reading import Misfit
from gyoji.engine.referee import Referee
from gyoji.engine.tables import look_up
from gyoji.errors import BadInput
from gyoji.games.shinobigami.model import information
from gyoji.games.shinobigami.model.library import Library
from gyoji.games.shinobigami.model.sheet import NinjaSheet, Prize, ShinobigamiScenario
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState, Stage
from gyoji.games.shinobigami.model.terms import Battlefield, Phase
from gyoji.text.message import Msg


def setup(scenario: ShinobigamiScenario) -> ShinobigamiState:
    state = ShinobigamiState(
        options=scenario.options,
        stand_ins=scenario.stand_ins,
        phase=scenario.phase,
        battlefield=scenario.battlefield,
        library=scenario.ninpo,
    )
    if scenario.cycles:
        state.evening, state.fighting, state.stage = True, False, Stage.INTRODUCTION
        state.cycles, state.phase = scenario.cycles, Phase.MAIN
        state.climax_field, state.battlefield = scenario.battlefield, Battlefield.PLAIN
    for sheet in _sheets(scenario):
        _enlist(state, sheet)
    _hand_out(scenario, state)
    _acquaint(scenario, state)
    return state


def recruit(ref: Referee, state: ShinobigamiState, sheet: NinjaSheet) -> Ninja:
    """Add a ninja in mid-game. They enter the scene at once, and plot from the next round."""
    ninja = _enlist(state, Library(state.library).complete(sheet))
    ref.tell("enters", who=ninja)
    return ninja


@lru_cache(maxsize=64)
def _sheets(scenario: ShinobigamiScenario) -> list[NinjaSheet]:
    library, sheets = Library(scenario.ninpo), []
    for at, sheet in enumerate(scenario.fighters, 1):
        sheets += [library.complete(sheet, f"fighters[{at}].")] * sheet.count
    return sheets


def _named(
    state: ShinobigamiState, name: str, place: str, refusal: str = "engine.file.name"
) -> Ninja:
    ninjas = {ninja.name: ninja for ninja in state.fighters}
    try:
        return ninjas.get(name) or look_up(name, ninjas.items(), refusal)
    except BadInput as error:
        raise Misfit(place, error.message) from None


def _enlist(state: ShinobigamiState, sheet: NinjaSheet) -> Ninja:
    ninja = Ninja(sheet=sheet, tools=list(sheet.tools))
    if not sheet.master:
        return state.enlist(ninja)
    master = _named(state, sheet.master, f"{sheet.name}.master", "bad.master")
    ninja.master = master.master or master.id
    return state.enlist(ninja, master)


def _hand_out(scenario: ShinobigamiScenario, state: ShinobigamiState) -> None:
    for at, handout in enumerate(scenario.handouts, 1):
        ninja = _named(state, handout.who, f"handouts[{at}].who")
        if ninja.mission or ninja.secret:
            raise Misfit(f"handouts[{at}].who", Msg("engine.file.twice", name=handout.who))
        ninja.mission, ninja.secret = handout.mission, handout.secret
    for at, prize in enumerate(scenario.prizes, 1):
        holder = prize.holder and _named(state, prize.holder, f"prizes[{at}].holder").id
        state.prizes.append(Prize(name=prize.name, holder=holder, secret=prize.secret))


def _acquaint(scenario: ShinobigamiScenario, state: ShinobigamiState) -> None:
    """Give each ninja the emotions and the information that the scenario starts them with."""
    for at, bond in enumerate(scenario.emotions, 1):
        ninja = _named(state, bond.who, f"emotions[{at}].who")
        toward = _named(state, bond.toward, f"emotions[{at}].toward")
        if ninja is toward:
            raise Misfit(f"emotions[{at}].toward", Msg("bad.oneself"))
        if toward.id in ninja.emotions:
            raise Misfit(f"emotions[{at}]", Msg("bad.two_emotions", who=ninja, toward=toward))
        ninja.emotions[toward.id] = bond.emotion
    for at, fact in enumerate(scenario.knowledge, 1):
        ninja = _named(state, fact.who, f"knowledge[{at}].who")
        about = _named(state, fact.about, f"knowledge[{at}].about")
        if ninja is about:
            raise Misfit(f"knowledge[{at}].about", Msg("bad.oneself"))
        pieces = information.pieces(about, fact.info)
        if not (pieces or about.sheet.own_sheet):
            raise Misfit(f"knowledge[{at}].info", Msg("bad.no_ougi", who=about))
        ninja.knows += [info for info in pieces if information.lacks(ninja, info)]
