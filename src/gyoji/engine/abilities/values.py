"""The values that every game has: the parties to an ability, and what every fighter has."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from gyoji.engine.abilities.kinds import Kind, list_of
from gyoji.engine.abilities.vocabulary import Word
from gyoji.engine.state import Fighter
from gyoji.text.typed import fold

_PEOPLE = list_of(Fighter)


def _those(test: Callable[[Any, Any], bool]) -> Callable[[Any], list[Any]]:
    return lambda at: [who for who in at.words.holders(at.state) if test(at.me, who)]


def _opponent(at: Any) -> Any:
    situation = at.situation
    return situation.subject if situation and situation.aims_at(at.me) else None


def record_key(about: Any) -> str:
    """Spell what a record is kept for: a fighter, a text or a term."""
    return about.id if isinstance(about, Fighter) else fold(str(about))


def counted(at: Any, who: Any, name: str, about: Any = "") -> int:
    key = (fold(name), record_key(about))
    return next((count.value for count in who.counts if (count.name, count.about) == key), 0)


def _marked(at: Any, who: Any) -> list[str]:
    return [mark.name for mark in who.marks]


def _word(names: str, gives: Kind, read: Callable[..., Any], *takes: Kind) -> Word:
    return Word(tuple(names.split()), takes, gives, read)


_WORDS = (
    _word("自分 me self", Fighter, attrgetter("me")),
    _word("相手 other", Fighter, attrgetter("other")),
    _word("目標 target", Fighter, attrgetter("target")),
    _word("目標全員 targets", _PEOPLE, attrgetter("targets")),
    _word("対象 recipient", Fighter, attrgetter("recipient")),
    _word("使用者 user", Fighter, lambda at: at.user or at.me),
    _word("当事者 subject", Fighter, lambda at: at.situation and at.situation.subject),
    _word("自分を狙う者 opponent", Fighter, _opponent),
    _word("全員 everyone anyone 誰でも", _PEOPLE, _those(lambda me, who: True)),
    _word("自分以外 others", _PEOPLE, _those(lambda me, who: who is not me)),
    _word("味方 allies", _PEOPLE, _those(lambda me, who: who is not me and who.side == me.side)),
    _word("敵 enemies", _PEOPLE, _those(lambda me, who: who.side != me.side)),
    _word("ラウンド round", int, lambda at: at.state.round),
    _word("はい yes true", bool, lambda at: True),
    _word("いいえ no false", bool, lambda at: False),
    _word("名前 name", str, lambda at, who: who.name, Fighter),
    _word("陣営 side", str, lambda at, who: who.side, Fighter),
    _word("持続効果 marks", list_of(str), _marked, Fighter),
    _word("記録 record", int, counted, Fighter, str),
    _word("記録 record", int, counted, Fighter, str, Fighter),
    _word("記録 record", int, counted, Fighter, str, str),
)
COMMON: dict[str, list[Word]] = {}
for _each in _WORDS:
    for _name in _each.names:
        COMMON.setdefault(fold(_name), []).append(_each)
