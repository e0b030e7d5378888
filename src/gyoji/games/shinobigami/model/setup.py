"""From a scenario to a state, with what each ninja feels and knows at the start."""

from functools import lru_cache

from gyoji.engine.reading import Misfit
from gyoji.engine.referee import Referee
from gyoji.engine.tables import look_up
from gyoji.errors import BadInput
from gyoji.games.shinobigami.model import information
from gyoji.games.shinobigami.model.library import Library
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.sheet import NinjaSheet, ShinobigamiScenario
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState, Stage, Tie
from gyoji.games.shinobigami.model.terms import Battlefield, InfoKind, Phase
from gyoji.text.message import Msg


def setup(scenario: ShinobigamiScenario) -> ShinobigamiState:
    state = ShinobigamiState(
        options=scenario.options,
        stand_ins=scenario.stand_ins,
        phase=Phase.MAIN if scenario.cycles else scenario.phase,
        battlefield=scenario.battlefield,
        cycles=scenario.cycles,
        library=scenario.ninpo,
        stock=tuple(
            Library(scenario.ninpo).complete(sheet, f"stock[{at}].")
            for at, sheet in enumerate(scenario.stock, 1)
        ),
    )
    if scenario.script():
        state.fighting, state.stage = False, Stage.INTRODUCED
        state.climax_field, state.battlefield = scenario.battlefield, Battlefield.PLAIN
    for sheet in _sheets(scenario):
        enlist(state, sheet)
    return state


@lru_cache(maxsize=64)
def _sheets(scenario: ShinobigamiScenario) -> list[NinjaSheet]:
    """Complete the sheets of those on stage. An offstage one is checked all the same."""
    library, sheets = Library(scenario.ninpo), []
    names = [(sheet.name, sheet) for sheet in scenario.fighters]
    for at, sheet in enumerate(scenario.fighters, 1):
        whole = library.complete(sheet, f"fighters[{at}].")
        if not sheet.waits_offstage:
            sheets += [whole] * sheet.count
        elif sheet.master:
            _find(sheet.master, names, f"fighters[{at}].master")
    return sheets


def _find[T](
    name: str, entries: list[tuple[str, T]], place: str, refusal: str = "engine.file.name"
) -> T:
    exact = [found for called, found in entries if called == name]
    try:
        return exact[0] if exact else look_up(name, entries, refusal)
    except BadInput as error:
        raise Misfit(place, error.message) from None


def _special_tools(sheet: NinjaSheet) -> list[Ninpo]:
    return [tool for tool in sheet.special_tools if isinstance(tool, Ninpo)]


def enlist(state: ShinobigamiState, sheet: NinjaSheet) -> Ninja:
    """Add a ninja whose sheet is complete. A follower takes its master's seat and side."""
    ninja = Ninja(sheet=sheet, tools=list(sheet.tools), special_tools=_special_tools(sheet))
    if not sheet.master:
        return state.enlist(ninja)
    names = [(other.name, other) for other in state.fighters]
    master = _find(sheet.master, names, f"{sheet.name}.master", "bad.master")
    ninja.master = master.master or master.id
    return state.enlist(ninja, master)


def refit(state: ShinobigamiState, ninja: Ninja, sheet: NinjaSheet) -> None:
    """Give a ninja a rewritten sheet, and drop what pointed at the parts that are gone."""
    old, new = ninja.sheet, Library(state.library).complete(sheet)
    if (new.tools, new.special_tools) != (old.tools, old.special_tools):
        ninja.tools, ninja.special_tools = list(new.tools), _special_tools(new)
    ninja.sheet = new
    ninja.paralysed = [skill for skill in ninja.paralysed if skill in new.skills]
    ninja.cursed = [place for place in ninja.cursed if place < len(new.ninpo)]
    ninja.shown = [place for place in ninja.shown if place < len(new.ougi)]
    gone = information.ougi_pieces(ninja, len(old.ougi))[len(new.ougi) :]
    for other in state.fighters:
        other.knows = [info for info in other.knows if info not in gone]


def acquaint(state: ShinobigamiState, scenario: ShinobigamiScenario) -> None:
    """Read the emotions and the information that the scenario starts each ninja with."""
    roles = list(zip(state.story.roles, scenario.fighters, strict=True))
    names = [(role.name, (next(iter(role.fighters), role.id), sheet)) for role, sheet in roles]
    names += [(ninja.name, (ninja.id, ninja.sheet)) for ninja in state.fighters]

    def pair(who: str, other: str, place: str, key: str) -> tuple[str, str, NinjaSheet]:
        first, _ = _find(who, names, f"{place}.who")
        second, sheet = _find(other, names, f"{place}.{key}")
        if first == second:
            raise Misfit(f"{place}.{key}", Msg("bad.oneself"))
        return first, second, sheet

    for at, bond in enumerate(scenario.emotions, 1):
        who, toward, _ = pair(bond.who, bond.toward, f"emotions[{at}]", "toward")
        if any((tie.who, tie.other) == (who, toward) for tie in state.ties):
            twice = Msg("bad.two_emotions", who=bond.who, toward=bond.toward)
            raise Misfit(f"emotions[{at}]", twice)
        state.ties.append(Tie(who, toward, emotion=bond.emotion))
    for at, fact in enumerate(scenario.knowledge, 1):
        who, about, sheet = pair(fact.who, fact.about, f"knowledge[{at}]", "about")
        if fact.info is InfoKind.OUGI and not (sheet.ougi or sheet.own_sheet):
            raise Misfit(f"knowledge[{at}].info", Msg("bad.no_ougi", who=fact.about))
        state.ties.append(Tie(who, about, info=fact.info))
    _apply_ties(state)
    _align_sides(state)


def catch_up(ref: Referee, state: ShinobigamiState) -> None:
    """Do what a control or a change of cast can leave due: ties for newcomers, and sides."""
    _apply_ties(state)
    _align_sides(state)


def _apply_ties(state: ShinobigamiState) -> None:
    ids = {ninja.id: ninja.id for ninja in state.fighters}
    ids |= {role.id: role.fighters[0] for role in state.story.roles if role.fighters}
    for tie in [tie for tie in state.ties if tie.who in ids and tie.other in ids]:
        state.ties.remove(tie)
        ninja, other = state.fighter(ids[tie.who]), state.fighter(ids[tie.other])
        if tie.emotion:
            ninja.emotions[other.id] = tie.emotion
        for info in information.pieces(state, other, tie.info) if tie.info else ():
            information.record(state, ninja, info)


def _align_sides(state: ShinobigamiState) -> None:
    """Show the secret sides if the table plays with open ones. A follower has its master's."""
    for role in state.story.roles:
        if role.side and role.fighters:
            ninjas = list(map(state.fighter, role.fighters))
            if state.options.open_sides or ninjas[0].master:
                for ninja in ninjas:
                    ninja.side = role.side
                role.side = ""
    for ninja in state.fighters:
        if ninja.master:
            ninja.side = state.fighter(ninja.master).side
