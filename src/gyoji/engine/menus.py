"""A turn's options, worked out only if somebody looks at them. A bot seldom does."""

from abc import abstractmethod
from collections.abc import Collection, Iterable

from gyoji.engine.prompts import Label
from gyoji.text.message import Text


class Menu[T](Collection[T]):
    """Yields the options on offer, for `One(key, menu, menu.label, menu.barred)`."""

    __slots__ = ()

    @abstractmethod
    def label(self, option: T, /) -> Label: ...

    @abstractmethod
    def barred(self) -> Iterable[tuple[T, Text]]: ...

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __contains__(self, option: object) -> bool:
        return any(option == each for each in self)
