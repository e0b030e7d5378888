"""異装纏怪: wear 穢れ as claws, wings or a tail, at 1 霊力 a round each."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from gyoji.engine.prompts import Label
from gyoji.engine.questions import One, Some
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model.profile import PROFILE, Profile
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Art, Form, Item, Skill, Status, about
from gyoji.games.exorcist.rules.casting import WAYS, WORKS, Cast, KnownArt
from gyoji.games.exorcist.rules.damage import MP, can_pay, level, lose, pay
from gyoji.games.exorcist.rules.effects import end, grant
from gyoji.games.exorcist.rules.moments import UPKEEP
from gyoji.text.message import Msg, term


class Shape(NamedTuple):
    """A form with the weapons that it gives (EX-27, EX-29, EX-31; with 怪相 EX-85, EX-87)."""

    form: Form
    weapons: tuple[Item, ...]
    great: bool = False  # with the weapon that 怪相 allows


SHAPES = {
    Status.CLAW: Shape(Form.CLAW, (Item.SMALL_MELEE,) * 2),
    Status.GREAT_CLAW: Shape(Form.CLAW, (Item.MEDIUM_MELEE,) * 2, great=True),
    Status.WING: Shape(Form.WING, (Item.MEDIUM_RANGED,)),
    Status.GREAT_WING: Shape(Form.WING, (Item.LARGE_RANGED,), great=True),
    Status.TAIL: Shape(Form.TAIL, (Item.WIRE,)),
    Status.GREAT_TAIL: Shape(Form.TAIL, (Item.GREAT_WIRE,), great=True),
    Status.HORN: Shape(Form.HORN, (Item.MEDIUM_MELEE,)),
    Status.GREAT_HORN: Shape(Form.HORN, (Item.LARGE_MELEE,), great=True),
}
MONSTROUS = {
    Form.CLAW: Skill.TWO_SWORDS,
    Form.WING: Skill.SHARPSHOOTER,
    Form.TAIL: Skill.STEP_IN,
    Form.HORN: Skill.CHARGE,
}


def worn(unit: Unit) -> list[Status]:
    return [Status(status) for status in unit.effects if status in SHAPES]


@WAYS.on(Art.GUISE)
def ways(state: ExorcistState, unit: Unit, known: KnownArt) -> Iterator[Cast]:
    """Offer the art once a turn, with nothing paid before its check (EX-18, EX-19)."""
    if Art.GUISE not in unit.cast and (can_pay(unit, 1) or worn(unit)):
        yield Cast(Art.GUISE, 0)


@WORKS.on(Art.GUISE)
def transform(ref: Referee, state: ExorcistState, unit: Unit, known: KnownArt, cast: Cast) -> None:
    """Pay for the chosen forms, which last 術 rounds, or end them (EX-20, EX-21, EX-25).

    A failed check never comes here, and so leaves a form as it was (EX-22).
    """
    chosen = _choose(ref, state, unit, known)
    for status in worn(unit):
        if status not in chosen:
            end(ref, state, unit, status)
    pay(ref, unit, len(chosen))
    rounds = 0 if state.options.later_edition else known.level
    for status in chosen:
        grant(ref, state, unit, status, unit, rounds, bonus_of(state, known, status))
    if chosen and Skill.GUISE_MONSTER in known.skills:
        grant(ref, state, unit, Status.MONSTROUS, unit, rounds)
    else:
        end(ref, state, unit, Status.MONSTROUS)


def on_offer(state: ExorcistState, known: KnownArt) -> list[Status]:
    """The forms that can be worn, the learned ones first (EX-17, EX-61, EX-88)."""
    learned = [source.form or Form.CLAW for source in known.sources]
    is_free = Skill.GUISE_CHIMERA in known.skills or state.options.later_edition
    forms = state.options.forms() if is_free else learned
    open_to = [
        status
        for status, shape in SHAPES.items()
        if shape.form in forms and (not shape.great or Skill.GUISE_MONSTER in known.skills)
    ]
    return sorted(open_to, key=lambda status: SHAPES[status].form not in learned)


def bonus_of(state: ExorcistState, known: KnownArt, status: Status) -> int:
    """What a form adds to dice, 機動力 or armour (EX-28, EX-30, EX-32, EX-83)."""
    if status is Status.GREAT_CLAW and not state.options.great_claw_dice:
        return 0
    return known.level if state.options.later_edition else 2


def _choose(ref: Referee, state: ExorcistState, unit: Unit, known: KnownArt) -> list[Status]:
    """Ask for a form, or with 鵺相 for several. None ends the effect, and costs nothing."""
    open_to = on_offer(state, known)

    def one() -> One[Status | None]:
        options: list[Status | None] = [*(open_to if can_pay(unit, 1) else []), None]
        return One("guise", options, _label, about=known, fallback=options[0])

    def several() -> Some[Status]:
        limit = max(0, min(len(state.options.forms()), level(unit, MP) - 1))
        return Some(
            "guises", open_to, 0, limit, _label, about=known, fallback=open_to[: min(1, limit)]
        )

    if Skill.GUISE_CHIMERA in known.skills:
        return list({SHAPES[status].form: status for status in ref.ask(unit, several)}.values())
    status = ref.ask(unit, one)
    return [status] if status else []


def _label(status: Status | None) -> Label:
    if status is None:
        return Label(Msg("guise.end"))
    return Label(term(status), about(status))


def _wear(shape: Shape, it: Profile, bonus: int) -> None:
    """Add a form's weapons and its bonus to a profile."""
    it.guise += shape.weapons
    it.guise_skills.append(MONSTROUS[shape.form])
    match shape.form:
        case Form.CLAW:
            it.weapon_dice[shape.weapons[0]] = bonus
        case Form.WING:
            it.move += bonus
        case Form.TAIL:
            it.evasion += bonus
        case Form.HORN:
            it.armour += bonus


for _status, _shape in SHAPES.items():
    PROFILE.on(_status)(partial(_wear, _shape))


@PROFILE.on(Status.MONSTROUS)
def monstrous(it: Profile, amount: int) -> None:
    """怪相: each form worn grants its skill (EX-82, EX-84, EX-86)."""
    it.monstrous = True


@UPKEEP.on(*SHAPES)
def upkeep(ref: Referee, state: ExorcistState, unit: Unit) -> None:
    """Take 1 霊力 a form (EX-26, EX-89), as one loss, so that it cannot kill twice."""
    lose(ref, state, unit, MP, len(worn(unit)))
