"""Telling the table about someone whom not everyone can see."""

from gyoji.engine.referee import Referee
from gyoji.games.taiga.state import Fight, Warrior


def report(ref: Referee, fight: Fight, who: Warrior, key: str, **values: object) -> None:
    """What a hidden warrior does is heard by their side alone."""
    if who.hidden:
        ref.whisper(fight.side_of(who), key, who=who, **values)
    else:
        ref.tell(key, who=who, **values)
