"""Handouts: as a file has them, and as cards in play whose secrets each have their knowers."""

from enum import StrEnum
from itertools import zip_longest
from typing import Annotated

from msgspec import Meta, Struct

from gyoji.engine.notes import A_FIGHTER, OptionalName, Prose, Upfront
from gyoji.engine.scenery import Picture
from gyoji.errors import BadInput

MOST_HANDOUTS = 100
SECRET_REVEALED = "engine.secret.revealed"  # the one public event that quotes a secret

type Texts = Annotated[tuple[Prose, ...], Meta(max_length=10)]


class HandoutKind(StrEnum):
    PERSON = "人物"
    PLACE = "場所"
    PRIZE = "プライズ"
    ENIGMA = "エニグマ"
    PERSONA = "ペルソナ"


class Handout(Struct, frozen=True, kw_only=True):
    """A card as written in a file. It has a `name` of its own, or is that of the fighter `who`."""

    upfront = Upfront("name who kind offstage / text / picture / secrets replacements")

    name: OptionalName = ""
    who: Annotated[OptionalName, A_FIGHTER] = ""  # they know its secrets
    kind: HandoutKind | None = None
    text: Prose = ""
    secrets: Texts = ()
    picture: Picture = ""
    secret_pictures: Annotated[tuple[Picture, ...], Meta(max_length=10)] = ()  # as in `secrets`
    replacements: Texts = ()  # secrets that the GM can swap in
    offstage: bool = False
    holder: Annotated[OptionalName, A_FIGHTER] = ""  # of a prize; they know its secrets
    secret_holder: bool = False
    mission: Prose = ""  # goes before `text`
    secret: Prose = ""  # goes before `secrets`
    secret_picture: Picture = ""

    def validate(self) -> None:
        if not (self.name or self.who):
            raise BadInput("engine.file.missing", name="name")
        if any(picture and not text for text, picture in self._pairs()):
            raise BadInput("engine.file.secret_pictures")

    @property
    def front(self) -> str:
        return "\n".join(filter(None, (self.mission, self.text)))

    @property
    def backs(self) -> list[tuple[str, str]]:
        """List each secret's text and picture."""
        return [(text, picture) for text, picture in self._pairs() if text]

    def _pairs(self) -> list[tuple[str, str]]:
        others = zip_longest(self.secrets, self.secret_pictures, fillvalue="")
        return [(self.secret, self.secret_picture), *others]


class Prize(Handout, frozen=True, kw_only=True):
    upfront = Upfront("name holder secret_holder offstage / text / picture / secrets replacements")

    kind: HandoutKind | None = HandoutKind.PRIZE


class Secret(Struct):
    text: str | None  # None in the eyes of a seat that does not know it
    knowers: dict[str, bool] = {}  # by fighter's id: whether the table saw them learn it
    public: bool = False
    picture: str = ""

    def is_known_to(self, fighter_id: str) -> bool:
        return self.public or fighter_id in self.knowers


class Card(Struct, kw_only=True):
    """A handout in play. `who` and `holder` are a fighter's id, or an offstage role's."""

    id: str
    name: str = ""
    who: str = ""
    kind: HandoutKind | None = None
    text: str = ""
    picture: str = ""
    secrets: list[Secret] = []
    former: list[Secret] = []  # swapped out; those who knew them can still read them
    replacements: list[str] = []
    offstage: bool = False
    holder: str = ""
    secret_holder: bool = False

    @property
    def is_prize(self) -> bool:
        return self.kind is HandoutKind.PRIZE or bool(self.holder or self.secret_holder)
