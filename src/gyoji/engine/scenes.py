"""A scenario's scenes and cast: as a file has them, and as the story stands in play."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from gyoji.engine.handouts import Card
from gyoji.engine.notes import A_FIGHTER, Name, OptionalName, Prose, Upfront
from gyoji.engine.scenery import Scenery
from gyoji.text.typed import fold

MOST_SCENES = 100
IN_HAND = "scene"  # the id of the scene that is open
# What can still be changed in it. The rest has had its effect.
OPEN_TO_CHANGE = ("title", "text", "notes", "ending")


class Scene(Struct, frozen=True, kw_only=True):
    """Talk or a fight, as written in a file. A game adds its own fields, such as a map."""

    upfront = Upfront("title fight ending / text / notes / cast")

    title: OptionalName = ""
    text: Prose = ""  # to read aloud
    notes: Prose = ""  # the GM's alone
    fight: bool = False
    ending: bool = False  # the rewards follow it
    cast: Annotated[tuple[Name, ...], Meta(max_length=100), A_FIGHTER] = ()
    stage: Scenery = Scenery()

    def named(self) -> tuple[str, ...]:
        """List every name of a fighter that the scene gives."""
        return self.cast

    def has(self, name: str, *, is_player: bool, players_named: bool) -> bool | None:
        """Say whether someone is in the scene. None leaves them as they are.

        A cast that names no player's character has them all.
        """
        if is_player and not players_named:
            return True
        return fold(name) in map(fold, self.cast) if self.cast else None


class Coming(Struct):
    """A scene that is still to be played."""

    id: str
    written: dict[str, Any]  # the game's own `Scene`, as plain data


class Role(Struct, kw_only=True):
    """One sheet of the scenario, with what the players may not know of it yet.

    The rules are never given these secrets, so no rule can give them away.
    """

    id: str
    name: str  # the true one
    alias: str = ""  # what the fighters are called until the GM reveals the name
    side: str = ""  # the one that they will take, until the GM reveals it
    waiting: dict[str, Any] | None = None  # the sheet, while it is offstage
    fighters: list[str] = []  # ids


class Story(Struct, kw_only=True):
    """Where the story stands. Without scenes it is one fight, whose end is the match's."""

    title: str = ""
    summary: str = ""
    directed: bool = False  # whether the GM moves it from scene to scene
    stage: Literal["start", "talk", "lineup", "fight", "closing", "rewards"] = "fight"
    number: int = 0  # of the scene in hand
    scene: dict[str, Any] = {}  # players know its title and text only
    due: dict[str, Any] | None = None  # the scene to open once this one is closed
    coming: list[Coming] = []
    roles: list[Role] = []
    cards: list[Card] = []
    absent: dict[str, bool] = {}  # fighters who are not in the scene: whether they left standing
    sitting_out: list[str] = []  # those of them who return when the fight ends
    closed: dict[str, list[str]] = {}  # closed sheets, with the abilities that have been seen
    issued: int = 0  # ids of scenes and roles so far

    def new_id(self, prefix: str) -> str:
        self.issued += 1
        return f"{prefix}{self.issued}"

    def writable_scenes(self) -> list[Coming]:
        """List the scenes that the GM can rewrite: the one in hand, and those to come."""
        return [*([Coming(IN_HAND, self.scene)] if self.number else []), *self.coming]

    def role_of(self, fighter_id: str) -> Role | None:
        return next((role for role in self.roles if fighter_id in role.fighters), None)

    def change_ids(self, new: Callable[[str], str]) -> None:
        """Change every id that refers to a fighter."""
        self.absent = {new(id_): stood for id_, stood in self.absent.items()}
        self.closed = {new(id_): seen for id_, seen in self.closed.items()}
        self.sitting_out = list(map(new, self.sitting_out))
        for role in self.roles:
            role.fighters = list(map(new, role.fighters))
        for card in self.cards:
            card.who, card.holder = new(card.who), new(card.holder)
            for secret in (*card.secrets, *card.former):
                secret.knowers = {new(id_): seen for id_, seen in secret.knowers.items()}
