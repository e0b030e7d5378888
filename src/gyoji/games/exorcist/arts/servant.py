"""式神使役: a servant that acts just after its master."""

from collections.abc import Iterator

from msgspec.structs import replace

from gyoji.engine.prompts import Label
from gyoji.engine.questions import One, Some
from gyoji.engine.referee import Referee
from gyoji.engine.state import MOST_FIGHTERS
from gyoji.games.exorcist import grid
from gyoji.games.exorcist.casting import WAYS, WORKS, Cast, Gift, in_range, skills_of
from gyoji.games.exorcist.choices import Choice
from gyoji.games.exorcist.damage import can_pay, dismiss, pay
from gyoji.games.exorcist.field import ask_spot, barriers_of, extents, vacant
from gyoji.games.exorcist.gear import SKILLS
from gyoji.games.exorcist.kit import stock
from gyoji.games.exorcist.moments import CHOICES, UNMAKE
from gyoji.games.exorcist.movement import put
from gyoji.games.exorcist.muster import follower_name, place_of, summon
from gyoji.games.exorcist.sheet import UnitSheet
from gyoji.games.exorcist.state import Battle, Unit
from gyoji.games.exorcist.terms import Art, Item, Skill
from gyoji.text.message import Msg


def servants(battle: Battle, unit: Unit) -> list[Unit]:
    return [other for other in battle.followers(unit) if not other.relay]


@WAYS.on(Art.SERVANT)
def ways(battle: Battle, unit: Unit, gift: Gift) -> Iterator[Cast]:
    if not servants(battle, unit):
        for count in range(1, 2 + (gift.level >= 3)):
            if stock(unit, Item.DOLL) >= count and len(battle.fighters) + count <= MOST_FIGHTERS:
                yield Cast(Art.SERVANT, 2 * count, replaces_attack=True, dolls=count)


@WORKS.on(Art.SERVANT)
def call(ref: Referee, battle: Battle, unit: Unit, gift: Gift, cast: Cast) -> None:
    def squares() -> int:
        return in_range(battle, unit, 2) & vacant(battle)

    for _ in range(cast.dolls):
        sheet = _design(ref, unit, gift)
        if (spot := ask_spot(ref, battle, unit, cast.name, squares)) is not None:
            place = place_of(battle, summon(ref, battle, unit, sheet, spot))
            battle.queue = [place, *(other for other in battle.queue if other != place)]


def _design(ref: Referee, unit: Unit, gift: Gift) -> UnitSheet:
    score, arms = gift.level + 1, list(dict.fromkeys(unit.sheet.weapons))
    name = follower_name(unit, Msg("servant.name"))
    sheet = UnitSheet(name=name, body=score, spirit=score, finesse=score)
    if gift.level >= 2 and arms:
        sheet = replace(sheet, weapons=(ref.ask(unit, lambda: One("lend_weapon", arms)),))
    if Skill.SERVANT_SKILLED in gift.skills:
        known = [skill for skill in gift.skills if not SKILLS[skill].art]
        limit = min(unit.sheet.spirit, score + 1)
        lent = ref.ask(unit, lambda: Some("lend_skills", known, 0, limit, fallback=known[:limit]))
        sheet = replace(sheet, skills=tuple(lent))
    return sheet


@UNMAKE.on(Art.SERVANT)
def send_away(ref: Referee, battle: Battle, unit: Unit) -> None:
    for servant in servants(battle, unit):
        dismiss(ref, servant)


class Dismiss(Choice, frozen=True):
    """Done at the turn's end, so it ends the turn."""

    def look(self, battle: Battle, unit: Unit) -> Label:
        return Label(Msg("servant.dismiss"), group=Msg("group.art"))

    def take(self, ref: Referee, battle: Battle, unit: Unit) -> None:
        send_away(ref, battle, unit)
        battle.turn.who = -1


class Swap(Choice, frozen=True):
    """廻転."""

    servant: Unit
    target: Unit

    def look(self, battle: Battle, unit: Unit) -> Label:
        text = Msg("servant.swap", servant=self.servant, target=self.target)
        return Label(text, group=Msg("group.art"), area=[grid.cell(self.target.at)])

    def take(self, ref: Referee, battle: Battle, unit: Unit) -> None:
        battle.turn.swapped = True
        pay(ref, unit, 1)
        here, there = self.servant.at, self.target.at
        put(ref, battle, self.servant, there)
        put(ref, battle, self.target, here)


@CHOICES.on(Art.SERVANT)
def commands(battle: Battle, unit: Unit) -> Iterator[Choice]:
    if not (standing := servants(battle, unit)):
        return
    yield Dismiss()
    if Skill.SERVANT_SWAP in skills_of(battle, unit) and can_pay(unit, 1):
        near = grid.square(unit.at, 1) | extents(barriers_of(battle, unit))
        for other in [] if battle.turn.swapped else battle.standing():
            if grid.BIT[other.at] & near or unit.id in other.pegged_by:
                yield from (Swap(servant, other) for servant in standing if servant is not other)
