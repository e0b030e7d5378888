"""Every refusal is a `GyojiError`: it names its cause, changes nothing and uses no dice."""

from gyoji.text.catalogue import CORE
from gyoji.text.message import Lang, Msg


class GyojiError(Exception):
    """`GyojiError("dice.too_many", most=1000)`: a message key and its values."""

    catalogue = CORE

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.message = Msg(key, **values)

    def text(self, lang: Lang) -> str:
        return self.catalogue.say(self.message, lang)

    def __str__(self) -> str:
        return self.text("en")

    def __reduce__(self) -> tuple[object, ...]:
        """Crosses between processes whatever a subclass's constructor takes."""
        return type(self).__new__, (type(self),), self.__dict__


class BadInput(GyojiError):
    """A file, command or value that cannot be read, or that is past a limit."""


class Refused(GyojiError):
    """An act that the rules or the table do not allow now."""
