"""後々先々: hold an effect face down, even from the GM, and reveal it to change a roll."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from msgspec import Struct

from gyoji.dice.formula import Thrown
from gyoji.dice.rolls import Roll
from gyoji.engine.prompts import Label
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model.state import ExorcistState, Held, Unit
from gyoji.games.exorcist.model.terms import Art, Omen, Skill, about
from gyoji.games.exorcist.rules.blows import Blow
from gyoji.games.exorcist.rules.casting import WAYS, WORKS, Cast, KnownArt
from gyoji.games.exorcist.rules.checks import Check, announce, reaches
from gyoji.games.exorcist.rules.moments import CHECKED, CLOCK, DAMAGE_ROLLED
from gyoji.text.message import Msg, term


class Reveal(Struct, frozen=True, tag="Reveal"):
    """An effect as it is used: one die turns from `old` to `new`; 陸 turns them all (EX-52)."""

    omen: Omen
    old: int = 0
    new: int = 0

    def label(self) -> Msg:
        return Msg(
            "omen.turn" if self.old else "omen.all", omen=self.omen, old=self.old, new=self.new
        )

    def applied(self, roll: Roll) -> Roll:
        faces = list(roll.read(tuple))
        if self.omen is Omen.FLIP:
            faces = [roll.sides + 1 - face for face in faces]
        else:
            faces[faces.index(self.old)] = self.new
        return Roll(faces, roll.sides)


type Omens = tuple[Omen | None, ...]
type Reveals = list[Reveal]


@WAYS.on(Art.FORESIGHT)
def ways(state: ExorcistState, unit: Unit, known: KnownArt) -> Iterator[Cast]:
    """Offer to hold an effect for 1 霊力 (EX-40)."""
    if unit.true_allegiance or (state.options.one_cast and Art.FORESIGHT in unit.cast):
        return
    if len(unit.omens) < len(Omen) or Skill.FORESIGHT_LONG in known.skills:
        yield Cast(Art.FORESIGHT, 1)


@WORKS.on(Art.FORESIGHT)
def foresee(ref: Referee, state: ExorcistState, unit: Unit, known: KnownArt, cast: Cast) -> None:
    """Hold one effect in secret for 術 rounds (EX-41, EX-42).

    No effect is held twice (EX-46), but with 長, which also adds two rounds (EX-92, EX-93).
    """
    long = Skill.FORESIGHT_LONG in known.skills

    def question() -> One[Omen]:
        taken = [] if long else [each.omen for each in unit.omens]
        return One("omen", [omen for omen in Omen if omen not in taken], _label, secret=True)

    omen, rounds = ref.ask(unit, question), known.level + 2 * long
    unit.omens.append(Held(omen, rounds))
    ref.tell_others([unit], "omen.hidden", who=unit, left=rounds)
    ref.whisper([unit], "omen.held", who=unit, omen=omen, left=rounds)


def _label(omen: Omen) -> Label:
    return Label(term(omen), about(omen))


@CLOCK.on(Art.FORESIGHT)
def fade(ref: Referee, state: ExorcistState, unit: Unit) -> None:
    """Count down the effects that a fighter holds."""
    if before := len(unit.omens):
        unit.omens = [Held(each.omen, each.left - 1) for each in unit.omens if each.left > 1]
        if faded := before - len(unit.omens):
            ref.tell("omen.faded", who=unit, count=faded)


@lru_cache(maxsize=1024)
def on_check(faces: tuple[int, ...], omens: Omens, later_edition: bool) -> Reveals:
    """What 壱, 弐, 参 and 肆 could do to a check (EX-47, EX-48, EX-49, EX-50)."""
    reveals = []
    for face in dict.fromkeys(faces):
        if face <= 4 or not later_edition:
            reveals.append(Reveal(Omen.TO_ONE, face, 1))
        reveals.append(Reveal(Omen.TO_FOUR, face, 4))
        reveals += [Reveal(Omen.NUDGE, face, new) for new in (face + 1, face - 1) if 1 <= new <= 6]
        if face >= 4:
            reveals.append(Reveal(Omen.TO_SIX, face, 6))
    return [each for each in reveals if each.omen in omens and each.old != each.new]


def on_damage(thrown: Thrown, omens: Omens) -> Reveals:
    """What 伍 and 陸 could do to a damage roll (EX-51, EX-52)."""
    lowest = _lowest(thrown)
    old, new = lowest.read(min), min(3, lowest.sides)
    reveals = [Reveal(Omen.TO_THREE, old, new)] if old != new else []
    return [each for each in (*reveals, Reveal(Omen.FLIP)) if each.omen in omens]


def _lowest(thrown: Thrown) -> Roll:
    return min(thrown.rolls, key=lambda roll: roll.read(min))


def _holders(state: ExorcistState) -> list[Unit]:
    return [
        unit for unit in state.fighters if unit.omens and not (unit.out or unit.true_allegiance)
    ]


def _window(
    ref: Referee,
    holders: list[Unit],
    key: str,
    subject: object,
    parties: tuple[Unit, Unit | None],
    against: Unit | None,
    possible: Callable[[Omens], Reveals],
) -> Reveal | None:
    """Ask whether anyone reveals an effect, and use it up if so (EX-44).

    Everyone who holds any is asked, since how many they hold is all that is public.
    """

    def offer(unit: Unit) -> One[Reveal | None]:
        involved = unit is parties[0] or unit is parties[1]
        return One(
            key,
            [*possible(tuple([each.omen for each in unit.omens])), None],
            values={"who": parties[0]},
            about=subject,
            secret=True,
            order="own_rolls" if not involved and "own_rolls" in unit.orders else "no_omen",
        )

    if not (reaction := ref.window(holders, offer, outright=against, by=parties[0])):
        return None
    unit, reveal = reaction
    matching = [each for each in unit.omens if each.omen is reveal.omen]
    unit.omens.remove(min(matching, key=lambda each: each.left))
    ref.tell("omen.revealed", who=unit, what=reveal)
    return reveal


@CHECKED.on(Art.FORESIGHT)
def bend_check(ref: Referee, state: ExorcistState, made: Check) -> None:
    """Let effects be revealed on a check, one after another (EX-43, EX-45)."""

    def possible(omens: Omens) -> Reveals:
        return on_check(made.roll.read(tuple), omens, state.options.later_edition)

    while holders := _holders(state):
        parties, against = (made.unit, made.rival), made.rival if made.passed else made.unit
        if not (reveal := _window(ref, holders, "bend_check", made, parties, against, possible)):
            return
        made.roll = reveal.applied(made.roll)
        made.passed = made.roll.read(reaches, made.need)
        announce(ref, made, "check.bent")


@DAMAGE_ROLLED.on(Art.FORESIGHT)
def bend_damage(ref: Referee, state: ExorcistState, blow: Blow, thrown: Thrown) -> None:
    """Let effects be revealed on a damage roll, one after another (EX-43, EX-45)."""
    while holders := _holders(state):
        parties, possible = (blow.attacker, blow.target), partial(on_damage, thrown)
        reveal = _window(
            ref, holders, "bend_damage", (blow, thrown), parties, blow.target, possible
        )
        if not reveal:
            return
        lowest = _lowest(thrown)
        thrown.rolls = [
            reveal.applied(roll) if roll is lowest or reveal.omen is Omen.FLIP else roll
            for roll in thrown.rolls
        ]
        ref.tell("damage.bent", formula=blow.mode.attack.damage, roll=thrown)
