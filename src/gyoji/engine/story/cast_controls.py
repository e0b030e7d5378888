"""The GM's controls over the cast: who is in the story, and what players know of them."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta, convert, to_builtins
from msgspec.structs import replace

from gyoji.engine.controls import Among, Control, Written
from gyoji.engine.notes import naming_fields
from gyoji.engine.picks import running, those
from gyoji.engine.reading import conform, parse_toml
from gyoji.engine.referee import Referee
from gyoji.engine.scenes import Role, Story
from gyoji.engine.state import GM, Fighter, Sheet, State
from gyoji.engine.story import cast
from gyoji.engine.story.names import renamed
from gyoji.engine.story.scene_controls import story_control
from gyoji.text.typed import fold

if TYPE_CHECKING:
    from gyoji.engine.game import Game


def _whose(test: Callable[[Story, str], object]) -> Among:
    """Offer the fighters whose id passes a test of the story."""
    return Among(lambda state, _: [f for f in state.fighters if test(state.story, f.id)])


def _with_role(test: Callable[[Role], object]) -> Among:
    return _whose(lambda story, id_: (role := story.role_of(id_)) and test(role))


def rewritable(state: State[Any], seat: str = GM) -> list[Role]:
    """List the roles whose sheets the GM has: all but those that players brought."""
    seen = {fighter.id for fighter in state.fighters if not fighter.sheet.own_sheet}
    return [r for r in state.story.roles if r.waiting or (r.fighters and seen >= set(r.fighters))]


def sheet_as_written(game: Game[Any], state: State[Any], role: Role) -> Sheet:
    """Give a role's sheet with its secrets, for the GM to rewrite."""
    if role.waiting:
        return convert(role.waiting, game.sheet)
    fighter = state.fighter(role.fighters[0])
    sheet: Sheet = replace(
        fighter.sheet,
        name=role.name,
        alias=role.alias,
        side=role.side or fighter.sheet.side,
        open_sheet=fighter.seat == GM and fighter.id not in state.story.closed,
    )
    return sheet


@story_control(when=running)
def send_off(
    ref: Referee,
    state: State[Any],
    who: Annotated[Fighter[Any], _whose(lambda story, id_: id_ not in story.absent)],
) -> None:
    ref.announce("engine.story.left", who=who)
    cast.send_off(state, who)


@story_control(when=running)
def call_back(
    ref: Referee,
    state: State[Any],
    who: Annotated[Fighter[Any], _whose(lambda story, id_: id_ in story.absent)],
) -> None:
    cast.call_back(state, who)
    ref.announce("engine.story.returned", who=who)


@story_control()
def open_sheet(
    ref: Referee,
    state: State[Any],
    who: Annotated[Fighter[Any], _whose(lambda story, id_: id_ in story.closed)],
) -> None:
    del state.story.closed[who.id]
    ref.announce("engine.story.opened_sheet", who=who)


@story_control()
def reveal_name(
    ref: Referee, state: State[Any], who: Annotated[Fighter[Any], _with_role(lambda r: r.alias)]
) -> None:
    role = state.story.role_of(who.id)
    assert role
    ref.announce("engine.story.true_name", who=who, name=role.name)
    role.alias = ""
    cast.rename(state, role, role.name)


@story_control()
def reveal_side(
    ref: Referee, state: State[Any], who: Annotated[Fighter[Any], _with_role(lambda r: r.side)]
) -> None:
    cast.take_sides(state, [(who, cast.planned_side(state.story, who))])
    ref.announce("engine.story.side", side=who.side, who=[who])


def _rewrite(game: Game[Any], state: State[Any], role: Role, sheet: Sheet) -> None:
    """Give a role another sheet. Its name follows it into the scenes and the waiting sheets."""
    story, naming = state.story, naming_fields(game.scenario)
    names, old_side = {fold(role.name): sheet.name}, sheet_as_written(game, state, role).side
    role.name, role.alias = sheet.name, sheet.alias
    for coming in story.coming:
        coming.written = renamed(coming.written, names, naming)
    for other in story.roles:
        other.waiting = renamed(other.waiting, names, naming)
    if role.waiting:
        role.waiting = to_builtins(sheet)
        return
    planned, seen = role.side, cast.as_the_rules_see(game, story, role, sheet)
    role.side = sheet.side if sheet.side != old_side else planned
    cast.rename(state, role, seen.name)
    for fighter in map(state.fighter, role.fighters):
        kept = {name: getattr(fighter.sheet, name) for name in Sheet.__struct_fields__}
        game.story.refit(state, fighter, replace(seen, **kept | {"bystander": sheet.bystander}))
        if sheet.open_sheet:
            story.closed.pop(fighter.id, None)
    state.drop_caches()


def cast_controls(game: Game[Any]) -> list[Control]:
    def read_sheet(state: State[Any], written: str) -> Sheet:
        sheet = conform(parse_toml(written), game.sheet)
        game.story.check_sheet(state, sheet)
        return sheet

    @story_control(when=running)
    def add(ref: Referee, state: State[Any], sheet: Written) -> None:
        cast.add(game, ref, state, read_sheet(state, sheet))

    @story_control(when=running)
    def clone(
        ref: Referee,
        state: State[Any],
        # Only the GM's own: the copy would show a player's secrets.
        who: Annotated[Fighter[Any], those(lambda fighter: fighter.seat == GM)],
        count: Annotated[int, Meta(ge=1, le=20)] = 1,
    ) -> None:
        side, is_open = cast.planned_side(state.story, who), who.id not in state.story.closed
        sheet = replace(who.sheet, npc=True, bot=who.bot, side=side, open_sheet=is_open)
        cast.add(game, ref, state, replace(sheet, count=count))

    @story_control(when=running)
    def bring_on(
        ref: Referee,
        state: State[Any],
        role: Annotated[Role, Among(lambda state, _: [r for r in state.story.roles if r.waiting])],
    ) -> None:
        cast.bring_on(game, ref, state, role)

    @story_control(when=running)
    def write_sheet(
        ref: Referee, state: State[Any], role: Annotated[Role, Among(rewritable)], sheet: Written
    ) -> None:
        read = read_sheet(state, sheet)
        _rewrite(game, state, role, read)
        ref.whisper([state.gm], "engine.story.rewritten", who=role)
        if role.waiting and not (read.waits_offstage or read.comes_with):
            cast.bring_on(game, ref, state, role)

    revealing = [open_sheet, reveal_name, reveal_side]
    return [bring_on, add, clone, write_sheet, send_off, call_back, *revealing]
