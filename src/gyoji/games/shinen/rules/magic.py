"""Spells, by the short procedure and round by round, and their backlash."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from gyoji.engine.abilities.effects import perform, wait_for_gm
from gyoji.engine.abilities.scope import Scope
from gyoji.engine.abilities.using import obstacle, spend
from gyoji.engine.prompts import Label
from gyoji.engine.questions import One, Outcome
from gyoji.engine.referee import Referee
from gyoji.games.shinen.model.definitions import Spell
from gyoji.games.shinen.model.effects import WORDS
from gyoji.games.shinen.model.known import is_hidden, reveal
from gyoji.games.shinen.model.sheet import CharacterSheet
from gyoji.games.shinen.model.state import Character, ShinenState, SpellCall
from gyoji.games.shinen.model.terms import Aim, Constellation, Gear, Stat
from gyoji.games.shinen.rules.blows import soaked
from gyoji.games.shinen.rules.checks import Check, attempt, rating_of, skill_named
from gyoji.games.shinen.rules.damage import fall_if_spent, lose
from gyoji.games.shinen.rules.powers import Happening, modified, within
from gyoji.text.message import Msg, Text

MOST_BACKLASH = 100


class Cast(Struct, frozen=True, tag="Cast"):
    """A spell as a choice, with its victim if it has one."""

    spell: int  # its place on the sheet
    victim: str = ""


def suffer_backlash(
    ref: Referee, state: ShinenState, who: Character, points: int, constellation: Constellation
) -> None:
    """Deal 1D10 mind a point (SE-45). What their mind cannot take goes to life (SE-47).

    It fells nobody, since a caster whose mind is spent still finishes the spell.
    """
    if not points:
        return
    ward = max(0, modified(ref, state, who, Stat.WARD, who.sheet.protection[constellation]))
    if state.formulas.backlash_damage:
        damage = max(0, state.work_out("backlash_damage", who, (points, ward), ref))
        ref.tell("magic.worked_out", who=who, points=points, ward=ward, damage=damage)
    else:
        roll = ref.roll(points, 10)
        damage = roll.read(soaked, ward)
        ref.tell("magic.backlash", who=who, points=points, roll=roll, ward=ward, damage=damage)
    mind = min(damage, who.mind)
    lose(ref, who, life=damage - mind, mind=mind)


def cast_at_once(
    ref: Referee, state: ShinenState, who: Character, cast: Cast, backlash: int | None = None
) -> Outcome:
    """Cast by the short procedure (SE-42): all backlash (SE-43), then one check (SE-44)."""
    spell = who.sheet.all_spells[cast.spell]
    ref.tell("magic.short", who=who, spell=spell)
    if backlash is None:
        points = state.work_out("short_backlash", who, (spell.rounds, spell.backlash), ref)
        backlash = within(0, points, MOST_BACKLASH)
    check = _endure(ref, state, who, spell, backlash, last=True)
    damage = _release(ref, state, check, cast.victim) if check else 0
    fall_if_spent(ref, who)
    return Outcome(bool(check), damage)


def chant(ref: Referee, state: ShinenState, who: Character, cast: Cast) -> Outcome:
    """Cast one round of a spell in a fight. Turning to another loses the progress made."""
    spell = who.sheet.all_spells[cast.spell]
    if who.casting != cast.spell:
        who.casting, who.progress = cast.spell, 0
    ref.tell("magic.round", who=who, spell=spell, step=who.progress + 1, steps=spell.rounds)
    last = who.progress + 1 >= spell.rounds
    if check := _endure(ref, state, who, spell, spell.backlash, last=last):
        who.progress = 0 if last else who.progress + 1
    damage = _release(ref, state, check, cast.victim) if check and last else 0
    fall_if_spent(ref, who)
    return Outcome(bool(check), damage)


def _endure(
    ref: Referee, state: ShinenState, who: Character, spell: Spell, backlash: int, *, last: bool
) -> Check | None:
    """Take the backlash and then make the check, unless it was fatal. Returns one that succeeds."""
    reveal(state, who, spell)
    if state.options.by_hand:
        wait_for_gm(ref, state, who, spell)
        return None
    suffer_backlash(ref, state, who, backlash, spell.constellation)
    skill = skill_named(spell.skill)
    rating = rating_of(state, who, skill)
    check = Check(who, skill, rating, spell.target, pass_or_fail=not last, stake=spell)
    return check if not who.dying and attempt(ref, state, check) else None


def _release(ref: Referee, state: ShinenState, check: Check, victim: str) -> int:
    """Let the spell of a check take effect, and return its damage."""
    who, spell = check.who, check.stake
    ref.tell("magic.noted" if spell.note else "magic.cast", who=who, spell=spell, note=spell.note)
    targets = [each for each in state.within_reach() if each.id == victim]
    casting = Happening(subject=who, check=check)
    at = Scope(WORDS, state, who, casting, spell, ref, targets)
    spend(at)
    perform(at, spell.released)
    return casting.damage


def why_not(state: ShinenState, who: Character, spell: Spell) -> Text | None:
    """Say why they cannot cast a spell that has a condition or a limit, if they cannot."""
    return (
        obstacle(Scope(WORDS, state, who, None, spell)) if spell.when or spell.uses != "" else None
    )


def casts(state: ShinenState, who: Character) -> list[Cast]:
    """Each spell that they can cast, at each whom it can be cast at."""
    return [
        Cast(at, victim)
        for at, spell in enumerate(who.sheet.all_spells)
        if not why_not(state, who, spell)
        for victim in _victims(state, who, spell.aimed_at)
    ]


def _victims(state: ShinenState, who: Character, aim: Aim) -> list[str]:
    if aim is Aim.NOBODY:
        return [""]
    if aim is Aim.FOE:
        return [foe.id for foe in state.foes(who)]
    return [each.id for each in state.within_reach() if aim is Aim.ANYONE or each.side == who.side]


def spell_hint(sheet: CharacterSheet, spell: Spell) -> Msg:
    if spell.effects:
        return spell.describe()
    return Msg(
        "hint.spell",
        constellation=spell.constellation,
        target=spell.target,
        rounds=spell.rounds,
        backlash=spell.backlash,
        ward=sheet.protection[spell.constellation],
        effect=spell.effect,
    )


def cast_label(state: ShinenState, who: Character, cast: Cast) -> Label:
    spell = who.sheet.all_spells[cast.spell]
    victim = state.fighter(cast.victim).name if cast.victim else ""
    text = Msg("choice.cast", spell=spell, victim=victim) if victim else spell.label()
    return Label(text, spell_hint(who.sheet, spell), Msg("group.magic"))


def answer_spell_call(ref: Referee, state: ShinenState, who: Character, call: SpellCall) -> None:
    """Cast the spell that was declared, or else offer them one."""

    def label(cast: Cast | None) -> Label:
        return cast_label(state, who, cast) if cast else Label(Msg("engine.pass"))

    def offer() -> One[Cast | None]:
        return One("ritual", [*casts(state, who), None], label, trial=partial(_try_ritual, who.id))

    if call.victim and all(each.id != call.victim for each in state.within_reach()):
        ref.tell("magic.lapsed", who=who)
    elif (
        call.spell is not None
        and call.backlash is None
        and (why := why_not(state, who, who.sheet.all_spells[call.spell]))
    ):
        ref.whisper([who], "magic.barred", why=why)
    elif cast := (ref.ask(who, offer) if call.spell is None else Cast(call.spell, call.victim)):
        cast_at_once(ref, state, who, cast, call.backlash)


def _try_ritual(who: str, ref: Referee, state: ShinenState, cast: Cast | None) -> Outcome | None:
    me = state.fighter(who)
    if not cast or state.options.by_hand:
        return None
    return as_far_as_known(state, me, cast, lambda: cast_at_once(ref, state, me, cast))


def as_far_as_known(
    state: ShinenState, who: Character, cast: Cast, play: Callable[[], Outcome | None]
) -> Outcome | None:
    """Play a spell for its odds, without its damage where a closed sheet could change that."""
    unknown = cast.victim and is_hidden(state, state.fighter(cast.victim), Gear.ARMOUR, who.seat)
    if who.sheet.all_spells[cast.spell].effects:
        unknown = any(state.is_closed(each, who.seat) for each in state.present())
    outcome = play()  # only now, since a hit shows the armour
    return Outcome(outcome.success) if outcome and unknown else outcome
