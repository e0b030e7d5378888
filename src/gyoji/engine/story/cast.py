"""Who is in the story: roles offstage and on, under an alias, and in or out of the scene."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from msgspec import convert, inspect, to_builtins
from msgspec.structs import replace

from gyoji.engine.notes import naming_fields
from gyoji.engine.reading import type_of
from gyoji.engine.referee import Referee
from gyoji.engine.scenes import Role, Scene, Story
from gyoji.engine.state import GM, Fighter, Sheet, State
from gyoji.engine.story.handouts import present_card
from gyoji.engine.story.names import renamed
from gyoji.text.typed import fold

if TYPE_CHECKING:
    from gyoji.engine.game import Game


def staging_fields(game: Game[Any]) -> list[str]:
    """List the fields of a sheet that stay as the GM set them."""
    noted = [f for f in type_of(game.sheet).fields if isinstance(f.type, inspect.Metadata)]
    common = [name for name in Sheet.__struct_fields__ if name != "name"]
    return common + [field.name for field in noted if (field.type.extra or {}).get("staging")]


def new_role(story: Story, sheet: Sheet) -> Role:
    role = Role(id=story.new_id("role"), name=sheet.name, alias=sheet.alias)
    story.roles.append(role)
    return role


def as_the_rules_see(game: Game[Any], story: Story, role: Role, sheet: Sheet) -> Sheet:
    """Take a sheet's true name and, between fights, its side out of it and into its role."""
    if aliases := {fold(each.name): each.alias for each in story.roles if each.alias}:
        sheet = renamed(sheet, aliases, naming_fields(game.scenario) | {"side"})
        sheet = replace(sheet, name=role.alias or sheet.name, alias="")
    if story.stage != "fight":
        role.side, sheet = sheet.side, replace(sheet, side=game.story.side_until_revealed(sheet))
    return sheet


def take_role(story: Story, role: Role, fighters: Iterable[Fighter[Any]]) -> None:
    """Note who plays a role, and close the sheets of those who are the GM's."""
    for fighter in fighters:
        role.fighters.append(fighter.id)
        if fighter.seat == GM and not fighter.sheet.open_sheet:
            story.closed[fighter.id] = []


def add(game: Game[Any], ref: Referee, state: State[Any], sheet: Sheet) -> None:
    """Add a sheet to a running match, on stage or off."""
    role = new_role(state.story, sheet)
    role.waiting = to_builtins(sheet)
    if sheet.waits_offstage:
        ref.whisper([state.gm], "engine.story.waits", who=role)
    else:
        bring_on(game, ref, state, role)


def bring_on(game: Game[Any], ref: Referee, state: State[Any], role: Role) -> None:
    """Make fighters of a sheet that waits offstage, and of those that come with it."""
    story, written = state.story, convert(role.waiting, game.sheet)
    sheet = replace(as_the_rules_see(game, story, role, written), offstage=False)
    role.waiting = None
    if state.gm.bot and sheet.is_npc:
        sheet = replace(sheet, bot=True)
    fighters = [game.recruit(ref, state, sheet) for _ in range(sheet.count)]
    take_role(story, role, fighters)
    ref.announce("engine.gm.brought_in", who=fighters)
    theirs = [card for card in story.cards if card.who == role.id]
    story.change_ids(lambda id_: fighters[0].id if id_ == role.id else id_)
    for card in theirs:
        present_card(ref, state, card)
    for other in story.roles:
        if other.waiting and fold(convert(other.waiting, game.sheet).comes_with) == fold(role.name):
            bring_on(game, ref, state, other)


def with_followers(state: State[Any], fighter: Fighter[Any]) -> list[Fighter[Any]]:
    followers = (other for other in state.fighters if other.leader == fighter.id)
    return [fighter, *(each for other in followers for each in with_followers(state, other))]


def send_off(state: State[Any], leader: Fighter[Any]) -> None:
    """Take someone out of the scene, with their followers."""
    for fighter in with_followers(state, leader):
        if fighter.id not in state.story.absent:
            state.story.absent[fighter.id] = not fighter.out
            state.leave_scene(fighter)


def call_back(state: State[Any], leader: Fighter[Any]) -> None:
    """Put someone in the scene again, with their followers. Whoever had fallen stays fallen."""
    for fighter in with_followers(state, leader):
        if state.story.absent.pop(fighter.id, False):
            state.enter_scene(fighter)


def change_cast(game: Game[Any], ref: Referee, state: State[Any], scene: Scene) -> None:
    """Bring on and send off whom a scene names. The GM's fallen leave in any case."""
    story, named = state.story, set(map(fold, scene.cast))
    leaders = [(f, _true_name(story, f)) for f in state.fighters if not f.leader]
    players_named = any(fold(name) in named for f, name in leaders if f.seat != GM)
    for fighter, name in leaders:
        wanted = scene.has(name, is_player=fighter.seat != GM, players_named=players_named)
        if wanted:
            call_back(state, fighter)
        elif wanted is False or (fighter.out and fighter.seat == GM):
            send_off(state, fighter)
    for role in story.roles:
        if role.waiting and scene.has(role.name, is_player=False, players_named=players_named):
            bring_on(game, ref, state, role)


def _true_name(story: Story, fighter: Fighter[Any]) -> str:
    return (story.role_of(fighter.id) or fighter).name


def planned_side(story: Story, fighter: Fighter[Any]) -> str:
    role = story.role_of(fighter.id)
    return role.side if role and role.side else fighter.side


def take_sides(state: State[Any], sides: Iterable[tuple[Fighter[Any], str]]) -> None:
    """Put fighters and their followers on sides. A role whose side is now known forgets it."""
    for leader, side in sides:
        for fighter in with_followers(state, leader):
            fighter.side = side
    for role in state.story.roles:
        if role.fighters and all(state.fighter(id_).side == role.side for id_ in role.fighters):
            role.side = ""


def rename(state: State[Any], role: Role, name: str) -> None:
    """Give a role's fighters another name, keeping their numbers."""
    for fighter in map(state.fighter, role.fighters):
        old = fighter.name
        fighter.name = old.replace(fighter.sheet.name, name, 1)[:64]
        fighter.sheet = replace(fighter.sheet, name=name)
        for other in state.fighters:
            if other.side == old:
                other.side = fighter.name
