"""Losing life and mind, falling, and the berserk who do not."""

from gyoji.engine.referee import Referee
from gyoji.games.shinen.model.state import LEAST_LIFE, Character
from gyoji.games.shinen.model.terms import Condition

_AFFLICTED = {
    Condition.BERSERK: "berserk.began",
    Condition.PRONE: "blow.knocked_down",
    Condition.DISARMED: "blow.disarmed",
}


def wound(ref: Referee, who: Character, life: int = 0, mind: int = 0) -> None:
    """Take life and mind from them, and fell them if either runs out."""
    lose(ref, who, life, mind)
    fall_if_spent(ref, who)


def lose(ref: Referee, who: Character, life: int, mind: int) -> None:
    """Take life and mind from them, but leave them standing for now."""
    if mind:
        who.mind = max(0, who.mind - mind)
        ref.tell("wound.mind", who=who, amount=mind, left=who.mind)
    if life:
        who.life = max(LEAST_LIFE, who.life - life)
        ref.tell("wound.life", who=who, amount=life, left=who.life)
    if not (life or mind):
        ref.tell("wound.none", who=who)


def fall_if_spent(ref: Referee, who: Character) -> None:
    """Kill them at 0 life unless berserk (SE-14), or knock them out at 0 mind."""
    if who.berserk and not who.mind:
        calm(ref, who)
    elif who.out:
        return
    elif who.dying:
        who.out = True
        ref.tell("wound.died", who=who)
    elif not who.mind:
        who.out = True
        ref.tell("wound.fainted", who=who)


def afflict(ref: Referee, who: Character, condition: Condition) -> None:
    """Make them berserk (SE-11), prone (SE-36) or disarmed (SE-37)."""
    if condition is not Condition.DISARMED or who.armed:
        setattr(who, condition.name.lower(), True)
        ref.tell(_AFFLICTED[condition], who=who)


def relieve(ref: Referee, who: Character, condition: Condition) -> None:
    if condition is Condition.BERSERK:
        calm(ref, who)
    setattr(who, condition.name.lower(), False)


def calm(ref: Referee, who: Character) -> None:
    """End their berserk, which kills them if they have no life left (SE-15)."""
    if who.berserk:
        who.berserk = False
        ref.tell("berserk.ended", who=who)
        fall_if_spent(ref, who)


def heal(ref: Referee, who: Character, life: int, mind: int) -> None:
    """Restore life and mind. It wakes the unconscious, but does not raise the dead."""
    was_unconscious = who.unconscious
    who.life = max(who.life, min(who.sheet.max_life, who.life + life))
    who.mind = max(who.mind, min(who.sheet.max_mind, who.mind + mind))
    if was_unconscious and who.mind:
        who.out = False
        ref.tell("wound.woke", who=who)
