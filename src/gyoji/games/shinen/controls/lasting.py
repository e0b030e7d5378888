"""The GM's controls over what stays with a character: wards, bonds, fates and lasting effects."""

from typing import Annotated, Any

from msgspec.structs import replace

from gyoji.engine.abilities.definition import Mark
from gyoji.engine.abilities.effects import MOST_MARKS
from gyoji.engine.abilities.sentences import sentence
from gyoji.engine.controls import Among, control
from gyoji.engine.picks import running
from gyoji.engine.referee import Referee
from gyoji.engine.rulings import ruling
from gyoji.engine.state import Name
from gyoji.errors import Refused
from gyoji.games.shinen.controls.players import Held, Modifier, OnStage, Points, Present, held
from gyoji.games.shinen.model.definitions import Level, Note
from gyoji.games.shinen.model.effects import WORDS, Modify
from gyoji.games.shinen.model.sheet import MOST_ENTRIES, Bond, Ward
from gyoji.games.shinen.model.state import Character, ShinenState
from gyoji.games.shinen.model.terms import Constellation, Duration, Stat
from gyoji.games.shinen.rules.checks import spend_years
from gyoji.games.shinen.rules.dreams import fate_name, gain_fate
from gyoji.text.message import Msg
from gyoji.text.typed import fold


def _bonds(state: ShinenState, seat: str) -> list[Held]:
    bonds = ((w, at, bond) for w in state.present() for at, bond in enumerate(w.sheet.bonds))
    return [held(who, at, bond.name, str(bond.value)) for who, at, bond in bonds]


def _fates(state: ShinenState, seat: str) -> list[Held]:
    fates = ((who, at, fate) for who in state.present() for at, fate in enumerate(who.sheet.fates))
    return [held(who, at, fate_name(fate)) for who, at, fate in fates]


def _marks(state: ShinenState, seat: str) -> list[Held]:
    marks = ((who, at, mark) for who in state.present() for at, mark in enumerate(who.marks))
    return [held(who, at, mark.name, sentence(WORDS, mark.effect)) for who, at, mark in marks]


@control(when=running)
def set_ward(
    ref: Referee,
    state: ShinenState,
    who: Present,
    constellation: Constellation,
    level: Level = 1,
    talisman: bool = False,
) -> None:
    """Set their mark or talisman of a constellation. Level 0 removes it."""
    field = "talismans" if talisman else "marks"
    wards = [ward for ward in getattr(who.sheet, field) if ward.constellation is not constellation]
    _rewrite(who, field, wards + [Ward(constellation, level)] * bool(level))
    what = Msg(f"field.{field}")
    _announce_on_sheet(
        ref, state, who, "gm.warded", what=what, constellation=constellation, level=level
    )


@control(when=running)
def set_bond(ref: Referee, state: ShinenState, who: Present, bond: Name, level: Level = 1) -> None:
    """Set a bond. Level 0 removes it at no cost."""
    if not bond:
        raise Refused("refused.no_name")
    bonds = [each for each in who.sheet.bonds if fold(each.name) != fold(bond)]
    _rewrite(who, "bonds", bonds + [Bond(bond, level)] * bool(level))
    _announce_on_sheet(ref, state, who, "gm.bonded", bond=bond, value=level)


@control(when=running)
def lose_bond(ref: Referee, state: ShinenState, bond: Annotated[Held, Among(_bonds)]) -> None:
    """Remove a bond, at the cost of its value in years."""
    bonds = list(bond.who.sheet.bonds)
    lost = bonds.pop(bond.item)
    _rewrite(bond.who, "bonds", bonds)
    ref.announce("gm.bond_lost", who=bond.who, bond=lost.name)
    spend_years(ref, bond.who, lost.value, lost.name)


def _announce_on_sheet(
    ref: Referee, state: ShinenState, who: Character, key: str, **values: object
) -> None:
    """Announce a change to their sheet, to the GM alone while it is closed."""
    if who.id in state.story.closed:
        ref.whisper([state.gm, who], key, who=who, **values)
    else:
        ref.announce(key, who=who, **values)


def _rewrite(who: Character, field: str, entries: list[Any]) -> None:
    """Replace one list on their sheet."""
    if len(entries) > MOST_ENTRIES:
        raise Refused("refused.too_many", what=Msg(f"field.{field}"), most=MOST_ENTRIES)
    who.sheet = replace(who.sheet, **{field: tuple(entries)})


@ruling()
def give_fate(
    ref: Referee, state: ShinenState, who: Present, fate_number: Points = 0, note: Note = ""
) -> None:
    gain_fate(ref, state, who, fate_number, note)


@control(when=running)
def end_fate(ref: Referee, state: ShinenState, fate: Annotated[Held, Among(_fates)]) -> None:
    fates = list(fate.who.sheet.fates)
    ended = fates.pop(fate.item)
    fate.who.sheet = replace(fate.who.sheet, fates=tuple(fates))
    _announce_on_sheet(ref, state, fate.who, "fate.ended", fate=fate_name(ended))


@control(when=running)
def give_effect(
    ref: Referee,
    state: ShinenState,
    who: OnStage,
    label: Name,
    duration: Duration = Duration.ROUND,
    modifies: Stat = Stat.CHECK,
    modifier: Modifier = 0,
) -> None:
    """Leave a lasting effect on someone. With no modifier it is only a reminder."""
    if len(who.marks) >= MOST_MARKS:
        raise Refused("refused.too_many", what=Msg("field.mark"), most=MOST_MARKS)
    effect = Modify(stat=modifies, amount=modifier, lasts=duration)
    who.marks.append(Mark(label, effect))
    ref.announce("gm.gave_effect", who=who, name=label, duration=duration)


@control(when=running)
def end_effect(ref: Referee, state: ShinenState, mark: Annotated[Held, Among(_marks)]) -> None:
    ref.announce("gm.ended_effect", who=mark.who, name=mark.who.marks.pop(mark.item).name)


LASTING_CONTROLS = [set_ward, set_bond, lose_bond, give_fate, end_fate, give_effect, end_effect]
