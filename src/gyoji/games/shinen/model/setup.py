"""Builds the opening state from a scenario."""

from gyoji.games.shinen.model.sheet import CharacterSheet, ShinenScenario
from gyoji.games.shinen.model.state import Character, ShinenState
from gyoji.games.shinen.model.verses import read_verses


def setup(scenario: ShinenScenario) -> ShinenState:
    """The state before the first scene opens."""
    verses = read_verses(scenario.verses) if scenario.verses else {}
    state = ShinenState(options=scenario.options, verses=verses, scenes=list(scenario.scenes))
    for sheet in scenario.fighters:  # not `roster`, which leaves out those who wait offstage
        for _ in range(sheet.count):
            state.enlist(new_character(sheet))
    return state


def new_character(sheet: CharacterSheet) -> Character:
    """A character as their sheet gives them: unhurt, and with no cards yet."""
    return Character(
        sheet=sheet,
        life=sheet.max_life,
        mind=sheet.max_mind,
        years_left=0 if sheet.npc else max(0, sheet.lifespan - sheet.age),
        weapon_hardness=sheet.weapon.hardness,
        shield_hardness=sheet.shield,
        layers=list(sheet.armour or [0]),
        fates=list(sheet.fates),
        present=not sheet.offstage,
        stranger=sheet.offstage and sheet.npc,
    )
