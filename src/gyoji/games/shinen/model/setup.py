"""Between sheets and play: the opening state, a rewritten sheet and a grown one."""

from msgspec.structs import replace

from gyoji.games.shinen.model.sheet import CharacterSheet, ShinenScenario
from gyoji.games.shinen.model.state import Character, ShinenState, SpellCall
from gyoji.games.shinen.model.verses import read_verses


def setup(scenario: ShinenScenario) -> ShinenState:
    """The state before the first scene opens."""
    state = ShinenState(
        options=scenario.options,
        verses=read_verses(scenario.verses),
        formulas=scenario.formulas,
        cards=scenario.deck,
        library=scenario.library,
    )
    for sheet in scenario.roster():
        enlist(state, sheet)
    return state


def enlist(state: ShinenState, sheet: CharacterSheet) -> Character:
    return state.enlist(new_character(state.library.complete(sheet, state.formulas)))


def new_character(sheet: CharacterSheet) -> Character:
    """A character as their sheet gives them: unhurt, and with no cards yet."""
    return Character(
        sheet=sheet,
        life=sheet.max_life,
        mind=sheet.max_mind,
        years_left=0 if sheet.npc else max(0, sheet.lifespan - sheet.age),
        weapon_hardness=sheet.all_weapons[0].hardness,
        shield_hardness=sheet.shield,
        layers=list(sheet.armour or [0]),
    )


def refit(state: ShinenState, who: Character, sheet: CharacterSheet) -> None:
    """Give them a rewritten sheet. Wounds stay, and only gear that was changed is as new."""
    sheet = state.library.complete(sheet, state.formulas)
    before, after = new_character(who.sheet), new_character(sheet)
    for name in ("years_left", "weapon_hardness", "shield_hardness", "layers"):
        if getattr(before, name) != getattr(after, name):
            setattr(who, name, getattr(after, name))
    if not who.out:
        who.life = min(999, max(min(1, who.life), who.life + after.life - before.life))
        who.mind = min(999, max(1, who.mind + after.mind - before.mind))
    if sheet.spells != who.sheet.spells:
        who.casting = who.progress = 0
        state.calls = [c for c in state.calls if c.who != who.id or not isinstance(c, SpellCall)]
    who.sheet = sheet


def grown(state: ShinenState, who: Character) -> CharacterSheet:
    """Their sheet for the next story, with the lifespan and the fates that they now have."""
    return replace(who.sheet, lifespan=min(9999, who.sheet.age + who.years_left), offstage=False)
