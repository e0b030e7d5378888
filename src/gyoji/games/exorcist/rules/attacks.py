"""Declaring and rolling an attack: range, line of fire, 攻撃集中 and 連続攻撃."""

from collections.abc import Iterator
from functools import lru_cache, partial

from gyoji.dice.formula import throw
from gyoji.dice.rolls import rejoin
from gyoji.engine.prompts import Label
from gyoji.engine.questions import One, Question, Split, riding
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import screens, under
from gyoji.games.exorcist.model.kit import spend, stock
from gyoji.games.exorcist.model.modes import Mode
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Item, Phase, Ward
from gyoji.games.exorcist.model.words import When
from gyoji.games.exorcist.rules.blows import Blow, apply_modifiers, resolve
from gyoji.games.exorcist.rules.checks import check, need_at
from gyoji.games.exorcist.rules.choices import Choice, RolledChoice
from gyoji.games.exorcist.rules.damage import HARM, batter, can_pay, pay
from gyoji.games.exorcist.rules.effects import shift_evasion
from gyoji.games.exorcist.rules.moments import ATTACKING
from gyoji.games.exorcist.rules.targets import pointing_at
from gyoji.games.exorcist.rules.triggers import happen
from gyoji.text.message import Msg, Text


def is_usable(unit: Unit, mode: Mode) -> bool:
    """Whether a fighter has what an attack uses up. A servant needs no 祓串 to strike with one."""
    if mode.spends and not stock(unit, mode.spends):
        return mode.spends == Item.PEG and bool(unit.owner) and not unit.relay
    return not mode.technique.mp or can_pay(unit, mode.technique.mp)


def can_reach(mode: Mode, start: int, end: int, blocked: int) -> bool:
    in_range = mode.steps[grid.distance(start, end)] is not None
    return in_range and not grid.between(start, end) & blocked


def is_focused(state: ExorcistState, unit: Unit, mode: Mode) -> bool:
    """Whether an attack has 攻撃集中: before any move, or with 踏み込み after one square."""
    turn = state.turn
    return not turn.dashed and turn.moved <= (0 if mode.attack.ranged else unit.profile.step_in)


def _steps(state: ExorcistState, unit: Unit, mode: Mode, spot: int, focused: bool) -> int:
    return (mode.steps[grid.distance(unit.at, spot)] or 0) + state.turn.dashed - focused


def aim(state: ExorcistState, unit: Unit, mode: Mode, target: Unit, first: bool) -> Blow:
    """The blow that a fighter would strike from where they stand."""
    focused = is_focused(state, unit, mode)
    steps = _steps(state, unit, mode, target.at, focused)
    return modified(state, Blow(unit, target, mode, steps=steps, first=first, focused=focused))


def modified(state: ExorcistState, blow: Blow) -> Blow:
    """Apply to a blow whatever 結界, skills, effects and arts bear on it."""
    if state.pegs:
        blow.steps -= under(state, blow.target, Ward.EXPOSE)
    for handler in ATTACKING.in_play(state.arts):
        handler(state, blow)
    return apply_modifiers(state, blow)


def roll_to_hit(ref: Referee, state: ExorcistState, blow: Blow, dice: int) -> bool:
    """Declare a blow and roll its attack check."""
    unit, target = blow.attacker, blow.target
    state.swung = True
    key = "attack.focused" if blow.focused else "attack.declared"
    ref.tell(key, who=unit, target=target, attack=blow.mode.name)
    happen(ref, state, When.BEFORE_ATTACK, unit, blow)
    if unit.out or target.out:
        return False
    dice += blow.dice * blow.first
    blow.check = check(ref, state, unit, "attack", dice, blow.steps, target, blow.attack_chooser)
    happen(ref, state, When.AFTER_ATTACK, unit, blow)
    return blow.check.passed


def commit(ref: Referee, state: ExorcistState, unit: Unit, mode: Mode) -> None:
    """Use the turn's attack, pay for it, and take its weapons in hand."""
    state.turn.attacked = True
    for shown in mode.weapons or [mode.attack.name or mode.id]:
        state.show_ability(unit, shown)
    pay(ref, unit, mode.technique.mp)
    if mode.weapons not in ((), unit.equipped):
        before, unit.equipped = unit.profile.evasion, mode.weapons
        unit.drop_caches()
        shift_evasion(unit, before)


class Strike(RolledChoice, frozen=True, tag="Strike"):
    """An attack on a fighter."""

    target: Unit
    mode: Mode

    def look(self, state: ExorcistState, unit: Unit) -> Label:
        blow = aim(state, unit, self.mode, self.target, True)
        group = Msg("group.attack", target=self.target)
        in_range = self.mode.steps[grid.distance(unit.at, self.target.at)] is not None
        hint = terms(self.mode, blow.steps) if in_range else ""
        return Label(self.mode.name, hint, group, grid.cell(self.target.at))

    def take(self, ref: Referee, state: ExorcistState, unit: Unit) -> bool:
        mode = self.mode
        shares = [mode.pool]
        if mode.attacks > 1:
            shares, word = ref.ask(unit, partial(_split, mode.pool, mode.attacks))
            if word == "back":
                return False
        commit(ref, state, unit, mode)
        landed = False
        target: Unit | None = self.target
        for number, dice in enumerate(filter(None, shares)):
            if number:
                rejoin(ref, state, shares, landed, target and target.id)
                target = _next_target(ref, state, unit, mode, target)
            if target:
                landed |= _swing(ref, state, unit, mode, target, dice, not number)
        return landed


@lru_cache(maxsize=256)
def _split(dice: int, attacks: int) -> Question[tuple[list[int], str]]:
    """The question of how a 連続攻撃 shares its dice, at which the attacker can back out."""
    parts = [Msg("attack.nth", number=number + 1) for number in range(attacks)]
    return riding(
        Split("split", parts, dice, order="even_split"),
        One("go_on", ("go_on", "back"), lambda word: Msg(f"turn.{word}")),
    )


def _swing(
    ref: Referee, state: ExorcistState, unit: Unit, mode: Mode, target: Unit, dice: int, first: bool
) -> bool:
    if mode.spends:
        spend(unit, mode.spends)
    blow = aim(state, unit, mode, target, first)
    return roll_to_hit(ref, state, blow, dice) and resolve(ref, state, [blow])


def _next_target(
    ref: Referee, state: ExorcistState, unit: Unit, mode: Mode, last: Unit | None
) -> Unit | None:
    targets = reached(state, unit, mode)
    if unit.out or not targets or (mode.spends and not is_usable(unit, mode)):
        return None
    same = next((foe for foe in targets if foe is last), targets[0])
    return ref.ask(
        unit, lambda: One("target", targets, pointing_at, fallback=same, order="even_split")
    )


def reached(state: ExorcistState, unit: Unit, mode: Mode) -> list[Unit]:
    """The foes whom an attack can be aimed at."""
    away = grid.distances(unit.at)
    near = [foe for foe in state.foes(unit) if mode.steps[away[foe.at]] is not None]
    blocked = screens(state, unit) if mode.attack.reach > 1 else 0
    return [foe for foe in near if not grid.between(unit.at, foe.at) & blocked]


class Smash(Choice, frozen=True, tag="Smash"):
    """An attack on an object."""

    at: int
    mode: Mode

    def look(self, state: ExorcistState, unit: Unit) -> Label:
        steps = _steps(state, unit, self.mode, self.at, is_focused(state, unit, self.mode))
        text = Msg("attack.smash", at=grid.name(self.at), attack=self.mode.name)
        return Label(text, terms(self.mode, steps), Msg("group.smash"), grid.cell(self.at))

    def take(self, ref: Referee, state: ExorcistState, unit: Unit) -> None:
        mode, attack = self.mode, self.mode.attack
        commit(ref, state, unit, mode)
        if mode.spends:
            spend(unit, mode.spends)
        ref.tell("attack.declared", who=unit, target=grid.name(self.at), attack=mode.name)
        steps = _steps(state, unit, mode, self.at, is_focused(state, unit, mode))
        if check(ref, state, unit, "attack", mode.pool, steps).passed:
            thrown = throw(ref, attack.damage)
            ref.tell("damage.rolled", formula=attack.damage, roll=thrown)
            amount = thrown.total
            for thing in [thing for thing in state.things if thing.at == self.at]:
                amount -= 0 if attack.spiritual else max(0, thing.armour - attack.pierce)
                amount -= batter(ref, state, thing, max(0, amount))


def terms(mode: Mode, steps: int) -> Msg:
    """Describe an attack's dice, difficulty and damage."""
    return Msg(
        "attack.terms" if mode.attacks == 1 else "attack.terms_split",
        dice=mode.pool,
        difficulty=need_at(steps),
        damage=mode.attack.damage,
        kind=HARM[mode.attack.spiritual],
        attacks=mode.attacks,
    )


def usable_modes(unit: Unit) -> list[Mode]:
    return [mode for mode in unit.profile.modes if is_usable(unit, mode)]


def strikes(state: ExorcistState, unit: Unit) -> Iterator[Choice]:
    modes, blocked = usable_modes(unit), screens(state, unit)
    for foe in sorted(state.foes(unit), key=lambda foe: grid.distance(unit.at, foe.at)):
        yield from (Strike(foe, m) for m in modes if can_reach(m, unit.at, foe.at, blocked))


def smashes(state: ExorcistState, unit: Unit) -> Iterator[Choice]:
    blocked = screens(state, unit)
    for spot in dict.fromkeys(thing.at for thing in state.things):
        if mode := best_against_objects(unit, spot, blocked):
            yield Smash(spot, mode)


def best_against_objects(unit: Unit, spot: int, blocked: int) -> Mode | None:
    """The one attack on offer against an object, so that these do not crowd the menu."""
    able = [mode for mode in usable_modes(unit) if can_reach(mode, unit.at, spot, blocked)]
    return max(able, key=lambda mode: (not mode.spends, mode.mean), default=None)


def out_of_reach(state: ExorcistState, unit: Unit) -> Iterator[tuple[Choice, Text]]:
    """List attacks that do not reach, each with why.

    So as not to crowd the menu, a foe whom nothing reaches is listed only with the longest attack,
    and a weapon that reaches nobody only with the nearest foe. What is thrown is left out.
    """
    modes, blocked = usable_modes(unit), screens(state, unit)
    foes = sorted(state.foes(unit), key=lambda foe: grid.distance(unit.at, foe.at))
    if state.turn.attacked or not (modes and foes) or state.phase is not Phase.COMBAT:
        return

    def reaches(mode: Mode, foe: Unit) -> bool:
        return can_reach(mode, unit.at, foe.at, blocked)

    longest = max(modes, key=lambda mode: mode.attack.reach)
    barred = [(foe, longest) for foe in foes if not any(reaches(mode, foe) for mode in modes)]
    listed = {_weapon(mode) for mode in modes if any(reaches(mode, foe) for foe in foes)}
    listed.update(_weapon(mode) for _, mode in barred)
    for mode in modes:
        if not mode.spends and _weapon(mode) not in listed:
            listed.add(_weapon(mode))
            barred.append((foes[0], mode))
    for foe, mode in barred:
        distance = grid.distance(unit.at, foe.at)
        why = "barred.range" if mode.steps[distance] is None else "barred.line"
        yield Strike(foe, mode), Msg(why, distance=distance, reach=mode.attack.reach)


def _weapon(mode: Mode) -> str:
    """Make a key that groups attack modes by weapon. A sheet's own attack stands alone."""
    return mode.weapons[0] if mode.weapons else mode.id
