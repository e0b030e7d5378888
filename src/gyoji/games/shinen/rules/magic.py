"""Spells, by the short procedure and round by round, and their backlash."""

from functools import partial

from msgspec import Struct

from gyoji.engine.prompts import Label
from gyoji.engine.questions import One, Outcome
from gyoji.engine.referee import Referee
from gyoji.games.shinen.model.known import is_hidden, reveal
from gyoji.games.shinen.model.sheet import CharacterSheet, Spell
from gyoji.games.shinen.model.state import Character, ShinenState, SpellCall
from gyoji.games.shinen.model.terms import Ability, Constellation, Gear
from gyoji.games.shinen.rules.blows import Blow, land, soaked
from gyoji.games.shinen.rules.checks import Check, attempt
from gyoji.games.shinen.rules.damage import fall_if_spent, lose
from gyoji.text.message import Msg


class Cast(Struct, frozen=True, tag="Cast"):
    """A spell as a choice, with its victim if it deals damage."""

    spell: int  # its place on the sheet
    victim: str = ""


def protection(sheet: CharacterSheet, constellation: Constellation) -> int:
    """Their best mark of that constellation, plus their best talisman (SE-46)."""
    return sum(
        max([ward.level for ward in wards if ward.constellation is constellation], default=0)
        for wards in (sheet.marks, sheet.talismans)
    )


def suffer_backlash(
    ref: Referee, who: Character, points: int, constellation: Constellation
) -> None:
    """Deal 1D10 mind a point (SE-45). What their mind cannot take goes to life (SE-47).

    It fells nobody, since a caster whose mind is spent still finishes the spell.
    """
    if not points:
        return
    roll, ward = ref.roll(points, 10), protection(who.sheet, constellation)
    damage = roll.read(soaked, ward)
    ref.tell("magic.backlash", who=who, points=points, roll=roll, ward=ward, damage=damage)
    mind = min(damage, who.mind)
    lose(ref, who, life=damage - mind, mind=mind)


def cast_at_once(
    ref: Referee, state: ShinenState, who: Character, cast: Cast, backlash: int | None = None
) -> Outcome:
    """Cast by the short procedure (SE-42): all backlash (SE-43), then one check (SE-44)."""
    spell = who.sheet.spells[cast.spell]
    ref.tell("magic.short", who=who, spell=spell.name)
    points = spell.rounds * spell.backlash if backlash is None else backlash
    succeeded = _endure(ref, state, who, spell, points, last=True)
    damage = _release(ref, state, who, spell, cast.victim) if succeeded else 0
    fall_if_spent(ref, who)
    return Outcome(succeeded, damage)


def chant(ref: Referee, state: ShinenState, who: Character, cast: Cast) -> Outcome:
    """Cast one round of a spell in a fight. Turning to another loses the progress made."""
    spell = who.sheet.spells[cast.spell]
    if who.casting != cast.spell:
        who.casting, who.progress = cast.spell, 0
    ref.tell("magic.round", who=who, spell=spell.name, step=who.progress + 1, steps=spell.rounds)
    last = who.progress + 1 >= spell.rounds
    if succeeded := _endure(ref, state, who, spell, spell.backlash, last=last):
        who.progress = 0 if last else who.progress + 1
    damage = _release(ref, state, who, spell, cast.victim) if succeeded and last else 0
    fall_if_spent(ref, who)
    return Outcome(succeeded, damage)


def _endure(
    ref: Referee, state: ShinenState, who: Character, spell: Spell, backlash: int, *, last: bool
) -> bool:
    """Take the backlash and then make the check, unless the backlash was fatal."""
    reveal(state, who, spell)
    suffer_backlash(ref, who, backlash, spell.constellation)
    check = Check(
        who, Ability.MAGIC, who.sheet.magic, spell.target, pass_or_fail=not last, stake=spell
    )
    return not who.dying and attempt(ref, state, check)


def _release(ref: Referee, state: ShinenState, who: Character, spell: Spell, victim: str) -> int:
    """Let a finished spell take effect, and return its damage."""
    ref.tell("magic.noted" if spell.note else "magic.cast", spell=spell.name, note=spell.note)
    if not (spell.effect and _is_on_stage(state, victim)):
        return 0
    blow = Blow(who, state.fighter(victim), spell.effect, spell.mental)
    ref.tell("magic.strikes", target=blow.target, blow=blow)
    return land(ref, state, blow)


def _is_on_stage(state: ShinenState, victim: str) -> bool:
    return any(who.id == victim for who in state.standing())


def casts(state: ShinenState, who: Character) -> list[Cast]:
    """Each spell that they can cast, at each foe if it deals damage."""
    foes = [foe.id for foe in state.foes(who)]
    spells = enumerate(who.sheet.spells)
    return [Cast(at, foe) for at, spell in spells for foe in (foes if spell.effect else [""])]


def spell_hint(sheet: CharacterSheet, spell: Spell) -> Msg:
    return Msg(
        "hint.spell",
        constellation=spell.constellation,
        target=spell.target,
        rounds=spell.rounds,
        backlash=spell.backlash,
        ward=protection(sheet, spell.constellation),
        effect=spell.effect,
    )


def cast_label(state: ShinenState, who: Character, cast: Cast) -> Label:
    spell = who.sheet.spells[cast.spell]
    victim = state.fighter(cast.victim).name if cast.victim else ""
    text = f"{spell.name} {victim}".strip()
    return Label(text, spell_hint(who.sheet, spell), Msg("group.magic"))


def answer_spell_call(ref: Referee, state: ShinenState, who: Character, call: SpellCall) -> None:
    """Cast the spell that was declared, or else offer them one."""

    def label(cast: Cast | None) -> Label:
        return cast_label(state, who, cast) if cast else Label(Msg("engine.pass"))

    def offer() -> One[Cast | None]:
        return One("ritual", [*casts(state, who), None], label, trial=partial(_try_ritual, who.id))

    if call.victim and not _is_on_stage(state, call.victim):
        ref.tell("magic.lapsed", who=who)
    elif cast := (ref.ask(who, offer) if call.spell is None else Cast(call.spell, call.victim)):
        cast_at_once(ref, state, who, cast, call.backlash)


def _try_ritual(who: str, ref: Referee, state: ShinenState, cast: Cast | None) -> Outcome | None:
    me = state.fighter(who)
    return as_far_as_known(state, me, cast, cast_at_once(ref, state, me, cast)) if cast else None


def as_far_as_known(
    state: ShinenState, who: Character, cast: Cast, outcome: Outcome | None
) -> Outcome | None:
    """Leave the damage out of a spell's odds while its victim's armour is unknown."""
    unknown = cast.victim and is_hidden(state, state.fighter(cast.victim), Gear.ARMOUR, who.seat)
    return Outcome(outcome.success) if outcome and unknown else outcome
