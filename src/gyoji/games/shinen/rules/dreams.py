"""夢歩き, fates, and the special cards that are an action in themselves."""

from msgspec.structs import replace

from gyoji.engine.abilities.checking import learned
from gyoji.engine.referee import Referee
from gyoji.games.shinen.model.cards import ORDINARY
from gyoji.games.shinen.model.definitions import Fate
from gyoji.games.shinen.model.sheet import MOST_FATES
from gyoji.games.shinen.model.state import Character, ShinenState
from gyoji.games.shinen.model.terms import Ability, Trigger
from gyoji.games.shinen.model.verses import verse
from gyoji.games.shinen.rules.checks import Check, attempt
from gyoji.games.shinen.rules.hands import draw
from gyoji.games.shinen.rules.powers import Happening, apply
from gyoji.text.message import Msg

ABYSS_DEPTH = 20
DEMON_DEPTH = 25


def walk_dream(
    ref: Referee,
    state: ShinenState,
    who: Character,
    target: int,
    modifier: int = 0,
    card: int = 0,
) -> None:
    """Make a 夢歩き check, and read the verse of the first card played (SE-04).

    One card must be played, unless a `card` has brought the dream about (SE-18).
    """
    if not (card or who.hand):
        ref.tell("dream.no_card", who=who)
        return
    check = Check(who, Ability.DREAM, who.sheet.dream, target, modifier, needs_card=not card)
    succeeded = attempt(ref, state, check)
    for theme in [card] if card else check.played[:1]:
        ref.tell("dream.verse", card=state.deck.names[theme], verse=verse(state.verses, theme))
    if not succeeded:
        ref.tell("dream.nightmare" if check.fumbled else "dream.words", who=who)
        return
    ref.tell("dream.seen", who=who)
    if check.reaches(ABYSS_DEPTH):
        ref.tell("dream.demons" if check.reaches(DEMON_DEPTH) else "dream.abyss")
    draw(ref, state, who, 1)


def fate_name(fate: Fate) -> Msg:
    return Msg("view.fate", number=fate.number, note=fate.title)


def gain_fate(
    ref: Referee, state: ShinenState, who: Character, number: int = 0, note: str = ""
) -> None:
    """Give them the fate of that number, or a random one, from the table's own if it has any."""
    number = number or ref.pick([each.number for each in state.library.fates] or ORDINARY)
    fate = learned(state.library.fate(Fate(number=number, note=note)))
    who.sheet = replace(who.sheet, fates=(*who.sheet.fates, fate)[:MOST_FATES])
    ref.tell("fate.gained", who=who, number=number, note=fate.title)


def take_effect(ref: Referee, state: ShinenState, who: Character, card: int) -> None:
    """Apply an extra-action card that has left the hand."""
    apply(ref, state, who, state.deck.cards[card], Trigger.USED, Happening(subject=who))
