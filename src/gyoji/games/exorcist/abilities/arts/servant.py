"""式神使役: a servant that acts just after its master."""

from collections.abc import Iterator

from msgspec.structs import replace

from gyoji.engine.prompts import Label
from gyoji.engine.questions import One, Some
from gyoji.engine.referee import Referee
from gyoji.engine.state import MOST_FIGHTERS
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import barriers_of, extents, vacant
from gyoji.games.exorcist.model.kit import stock
from gyoji.games.exorcist.model.names import said
from gyoji.games.exorcist.model.setup import follower_name, place_of, summon
from gyoji.games.exorcist.model.sheet import UnitSheet
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Art, Item, Skill
from gyoji.games.exorcist.rules.aiming import ask_origin
from gyoji.games.exorcist.rules.casting import WAYS, WORKS, Cast, KnownArt, coded_skills
from gyoji.games.exorcist.rules.choices import Choice
from gyoji.games.exorcist.rules.damage import can_pay, dismiss, pay
from gyoji.games.exorcist.rules.moments import CHOICES, UNMAKE
from gyoji.games.exorcist.rules.movement import put
from gyoji.games.exorcist.rules.targets import ask_spot
from gyoji.text.message import Msg


def servants(state: ExorcistState, unit: Unit) -> list[Unit]:
    return [other for other in state.followers(unit) if not other.relay]


@WAYS.on(Art.SERVANT)
def ways(state: ExorcistState, unit: Unit, known: KnownArt) -> Iterator[Cast]:
    """Offer one servant, or from 術 3 two, unless one is standing."""
    if not servants(state, unit):
        for count in range(1, 2 + (known.level >= 3)):
            if stock(unit, Item.DOLL) >= count and len(state.fighters) + count <= MOST_FIGHTERS:
                yield Cast(Art.SERVANT, 2 * count, replaces_attack=True, dolls=count)


@WORKS.on(Art.SERVANT)
def call(ref: Referee, state: ExorcistState, unit: Unit, known: KnownArt, cast: Cast) -> None:
    """Place the servants, who act next."""

    def squares(centre: int) -> int:
        return grid.square(centre, 2) & vacant(state)

    origin = ask_origin(ref, state, unit, cast.name, lambda at: bool(squares(at)))
    for _ in range(cast.dolls):
        sheet = _design(ref, unit, known)
        spot = ask_spot(ref, state, unit, cast.name, lambda: squares(origin), rolled=True)
        if spot is not None:
            place = place_of(state, summon(ref, state, unit, sheet, spot))
            state.queue = [place, *(other for other in state.queue if other != place)]


def _design(ref: Referee, unit: Unit, known: KnownArt) -> UnitSheet:
    """Make a servant's sheet, asking which weapon and skills it is lent."""
    score, arms = known.level + 1, list(dict.fromkeys(unit.sheet.weapons))
    name = follower_name(unit, Msg("servant.name"))
    sheet = UnitSheet(name=name, body=score, spirit=score, finesse=score)
    if known.level >= 2 and arms:
        sheet = replace(sheet, weapons=(ref.ask(unit, lambda: One("lend_weapon", arms, said)),))
    if Skill.SERVANT_SKILLED in known.skills:
        skills = [skill for skill in known.skills if not unit.sheet.book[skill].art]
        limit = min(unit.sheet.spirit, score + 1)
        lent = ref.ask(
            unit, lambda: Some("lend_skills", skills, 0, limit, said, fallback=skills[:limit])
        )
        sheet = replace(sheet, skills=tuple(lent))
    return replace(sheet, abilities=unit.sheet.book.needed(sheet.names()))


@UNMAKE.on(Art.SERVANT)
def send_away(ref: Referee, state: ExorcistState, unit: Unit) -> None:
    for servant in servants(state, unit):
        dismiss(ref, servant)


class Dismiss(Choice, frozen=True, tag="Dismiss"):
    """Send one's servants away. It is done at the turn's end, so it ends the turn."""

    def look(self, state: ExorcistState, unit: Unit) -> Label:
        return Label(Msg("servant.dismiss"), group=Msg("group.art"))

    def take(self, ref: Referee, state: ExorcistState, unit: Unit) -> None:
        send_away(ref, state, unit)
        state.turn.who = -1


class Swap(Choice, frozen=True, tag="Swap"):
    """廻転: a servant changes places with someone."""

    servant: Unit
    target: Unit

    def look(self, state: ExorcistState, unit: Unit) -> Label:
        text = Msg("servant.swap", servant=self.servant, target=self.target)
        return Label(text, group=Msg("group.art"), area=[grid.cell(self.target.at)])

    def take(self, ref: Referee, state: ExorcistState, unit: Unit) -> None:
        state.turn.swapped = True
        pay(ref, unit, 1)
        here, there = self.servant.at, self.target.at
        put(ref, state, self.servant, there)
        put(ref, state, self.target, here)


@CHOICES.on(Art.SERVANT)
def commands(state: ExorcistState, unit: Unit) -> Iterator[Choice]:
    """What a master can do with their servants."""
    if not (standing := servants(state, unit)):
        return
    yield Dismiss()
    if Skill.SERVANT_SWAP in coded_skills(state, unit) and can_pay(unit, 1):
        near = grid.square(unit.at, 1) | extents(barriers_of(state, unit))
        for other in [] if state.turn.swapped else state.standing():
            if grid.BIT[other.at] & near or unit.id in other.pegged_by:
                yield from (Swap(servant, other) for servant in standing if servant is not other)
