"""From sheets to characters."""

from gyoji.engine.referee import Referee
from gyoji.games.shinen.rounds import ready
from gyoji.games.shinen.scenes import bring_on
from gyoji.games.shinen.sheet import CharacterSheet, Story
from gyoji.games.shinen.state import Character, Saga
from gyoji.games.shinen.verses import read_verses


def setup(story: Story) -> Saga:
    verses = read_verses(story.verses) if story.verses else {}
    saga = Saga(options=story.options, verses=verses, scenes=list(story.scenes))
    for sheet in story.roster():
        saga.enlist(_character(sheet))
    return saga


def recruit(ref: Referee, saga: Saga, sheet: CharacterSheet) -> Character:
    who = saga.enlist(_character(sheet))
    ready(saga, who)
    if who.present:
        bring_on(ref, saga, who)
    return who


def _character(sheet: CharacterSheet) -> Character:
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
