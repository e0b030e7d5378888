"""夢歩き, fates, and the special cards that are an action in themselves."""

from gyoji.engine.referee import Referee
from gyoji.games.shinen.model.cards import CAT, DRAGON_KING, HAND_LIMIT, MOON, ORDINARY, card_name
from gyoji.games.shinen.model.sheet import Fate
from gyoji.games.shinen.model.state import Character, ShinenState
from gyoji.games.shinen.model.terms import Ability
from gyoji.games.shinen.model.verses import verse
from gyoji.games.shinen.rules.checks import Check, attempt
from gyoji.games.shinen.rules.damage import enrage
from gyoji.games.shinen.rules.hands import draw
from gyoji.text.message import Msg

CAT_BONUS = 10
ABYSS_DEPTH = 20
DEMON_DEPTH = 25


def walk_dream(
    ref: Referee,
    state: ShinenState,
    who: Character,
    target: int,
    modifier: int = 0,
    by_cat: bool = False,
) -> None:
    """Make a 夢歩き check, and read the verse of the first card played (SE-04).

    One card must be played. 予言する猫 counts as that card, and adds 10 (SE-18).
    """
    if not (by_cat or who.hand):
        ref.tell("dream.no_card", who=who)
        return
    bonus = modifier + CAT_BONUS * by_cat
    check = Check(who, Ability.DREAM, who.sheet.dream, target, bonus, needs_card=not by_cat)
    succeeded = attempt(ref, state, check)
    for theme in [CAT] if by_cat else check.played[:1]:
        ref.tell("dream.verse", card=card_name(theme), verse=verse(state.verses, theme))
    if not succeeded:
        ref.tell("dream.nightmare" if check.fumbled else "dream.words", who=who)
        return
    ref.tell("dream.seen", who=who)
    if check.reaches(ABYSS_DEPTH):
        ref.tell("dream.demons" if check.reaches(DEMON_DEPTH) else "dream.abyss")
    draw(ref, state, who, 1)


def fate_name(fate: Fate) -> Msg:
    return Msg("view.fate", number=fate.number, note=fate.note or card_name(fate.number))


def gain_fate(ref: Referee, who: Character, number: int = 0, note: str = "") -> None:
    """Give them the fate of that number, or a random one."""
    fate = Fate(number or ref.pick(ORDINARY), note)
    who.fates.append(fate)
    ref.tell("fate.gained", who=who, number=fate.number, note=note or card_name(fate.number))


def take_effect(ref: Referee, state: ShinenState, who: Character, card: int) -> None:
    """Apply a card that has left the hand: 月待ち (SE-05, SE-06), 蒼白たる龍王 or 予言する猫."""
    if card == MOON:
        gain_fate(ref, who)
        draw(ref, state, who, HAND_LIMIT, limit=HAND_LIMIT)
    elif card == DRAGON_KING:
        enrage(ref, who)
    else:
        walk_dream(ref, state, who, state.options.dream_target, by_cat=True)
