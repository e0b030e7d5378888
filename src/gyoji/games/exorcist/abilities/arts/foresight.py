"""後々先々: hold an effect face down, even from the GM, and reveal it to change a roll."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from gyoji.dice.formula import Thrown
from gyoji.dice.rolls import Roll
from gyoji.engine.prompts import Label
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model.state import ExorcistState, Held, Unit
from gyoji.games.exorcist.model.terms import Art, Omen, Skill, Status, about
from gyoji.games.exorcist.rules.blows import Blow
from gyoji.games.exorcist.rules.casting import WAYS, WORKS, Cast, KnownArt
from gyoji.games.exorcist.rules.checks import Check, announce, reaches
from gyoji.games.exorcist.rules.effects import grant
from gyoji.games.exorcist.rules.moments import AIMING, CHECKED, CLOCK, DAMAGE_ROLLED, DEFENDING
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


@WAYS.on(Art.FORESIGHT)
def ways(state: ExorcistState, unit: Unit, known: KnownArt) -> Iterator[Cast]:
    """Offer to hold an effect for 1 霊力 (EX-40), or 短 for 2 (EX-94, EX-95)."""
    if unit.true_allegiance or (state.options.one_cast and Art.FORESIGHT in unit.cast):
        return
    if len(unit.omens) < len(Omen) or Skill.FORESIGHT_LONG in known.skills:
        yield Cast(Art.FORESIGHT, 1)
    if Skill.FORESIGHT_SHORT in known.skills:
        yield Cast(Art.FORESIGHT, 2, Status.GLIMPSE)


@WORKS.on(Art.FORESIGHT)
def foresee(ref: Referee, state: ExorcistState, unit: Unit, known: KnownArt, cast: Cast) -> None:
    """Hold one effect in secret for 術 rounds (EX-41, EX-42), or see ahead for one (EX-96).

    No effect is held twice (EX-46), but with 長, which also adds two rounds (EX-92, EX-93).
    """
    if cast.way:
        grant(ref, state, unit, Status.GLIMPSE, unit, 1)
        return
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


def on_check(state: ExorcistState, roll: Roll) -> Iterator[Reveal]:
    """What 壱, 弐, 参 and 肆 could do to a check (EX-47, EX-48, EX-49, EX-50)."""
    for face in dict.fromkeys(roll.read(tuple)):
        if face <= 4 or not state.options.later_edition:
            yield Reveal(Omen.TO_ONE, face, 1)
        yield Reveal(Omen.TO_FOUR, face, 4)
        yield from (Reveal(Omen.NUDGE, face, new) for new in (face + 1, face - 1) if 1 <= new <= 6)
        if face >= 4:
            yield Reveal(Omen.TO_SIX, face, 6)


def on_damage(thrown: Thrown) -> list[Reveal]:
    """What 伍 and 陸 could do to a damage roll (EX-51, EX-52)."""
    lowest = _lowest(thrown)
    return [Reveal(Omen.TO_THREE, lowest.read(min), min(3, lowest.sides)), Reveal(Omen.FLIP)]


def _lowest(thrown: Thrown) -> Roll:
    return min(thrown.rolls, key=lambda roll: roll.read(min))


def _window(
    ref: Referee,
    state: ExorcistState,
    key: str,
    subject: object,
    parties: tuple[Unit, Unit | None],
    against: Unit | None,
    possible: Callable[[], Iterable[Reveal]],
) -> Reveal | None:
    """Ask whether anyone reveals an effect, and use it up if so (EX-44).

    Everyone who holds any is asked, since how many they hold is all that is public.
    """
    holders = [u for u in state.fighters if u.omens and not (u.out or u.true_allegiance)]
    if not holders:
        return None

    def offer(unit: Unit) -> One[Reveal | None]:
        mine = [each.omen for each in unit.omens]
        options = [r for r in possible() if r.omen in mine and (r.old != r.new or not r.old)]
        involved = any(unit is party for party in parties)
        return One(
            key,
            [*options, None],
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

    def possible() -> Iterator[Reveal]:
        return on_check(state, made.roll)

    parties = (made.unit, made.rival)
    while reveal := _window(
        ref, state, "bend_check", made, parties, made.rival if made.passed else made.unit, possible
    ):
        made.roll = reveal.applied(made.roll)
        made.passed = made.roll.read(reaches, made.need)
        announce(ref, made, "check.bent")


@DAMAGE_ROLLED.on(Art.FORESIGHT)
def bend_damage(ref: Referee, state: ExorcistState, blow: Blow, thrown: Thrown) -> None:
    """Let effects be revealed on a damage roll, one after another (EX-43, EX-45)."""
    parties = (blow.attacker, blow.target)
    while reveal := _window(
        ref, state, "bend_damage", (blow, thrown), parties, blow.target, lambda: on_damage(thrown)
    ):
        lowest = _lowest(thrown)
        thrown.rolls = [
            reveal.applied(roll) if roll is lowest or reveal.omen is Omen.FLIP else roll
            for roll in thrown.rolls
        ]
        ref.tell("damage.bent", formula=blow.mode.attack.damage, roll=thrown)


@AIMING.on(Status.GLIMPSE)
def glimpse_attack(state: ExorcistState, blow: Blow) -> None:
    """短: the attack and its evasion are rolled twice, and the caster picks (EX-97, EX-98)."""
    blow.attack_chooser = blow.evasion_chooser = blow.attacker


@DEFENDING.on(Status.GLIMPSE)
def glimpse_evasion(ref: Referee, state: ExorcistState, blow: Blow) -> None:
    """短: the caster rolls their evasion twice (EX-99), unless the attacker has 短 too."""
    blow.evasion_chooser = None if blow.evasion_chooser else blow.target
