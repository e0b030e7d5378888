"""From a hit to its damage: evasion, まとめて回避, and the damage roll."""

from functools import partial

from gyoji.dice.formula import throw
from gyoji.engine.abilities.scope import Situation
from gyoji.engine.abilities.standing import changed, changes
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model.field import under
from gyoji.games.exorcist.model.modes import Mode
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Art, Difficulty, Item, Trigger, Ward
from gyoji.games.exorcist.model.words import OF_A_TARGET, OF_AN_ATTACKER, WORDS, Attribute, When
from gyoji.games.exorcist.rules.checks import Check, check, need_at, shows
from gyoji.games.exorcist.rules.damage import hurt
from gyoji.games.exorcist.rules.moments import BEFORE_DAMAGE, DAMAGE_ROLLED, ODDS
from gyoji.games.exorcist.rules.triggers import happen
from gyoji.text.message import Msg

_OF_A_BLOW = (*OF_AN_ATTACKER, *OF_A_TARGET)


class Blow(Situation):
    """One attack on one target, as the moments on its way have shaped it."""

    attacker: Unit
    target: Unit
    mode: Mode
    dice: int = 0  # more for its attack check
    steps: int = 0
    first: bool = False  # of a 連続攻撃
    focused: bool = False
    evasion_steps: int = 0
    bonus: int = 0
    spirit_bonus: int = 0
    taken: int = 0  # what its target's abilities add to the damage, or take off
    check: Check | None = None
    attack_chooser: Unit | None = None  # has the check rolled twice, and picks
    evasion_chooser: Unit | None = None
    dealt: int = 0

    def seen_by(self, party: Unit) -> Situation:
        """The blow as its target's, or as its attacker's, with its 特性 in play."""
        if party is not self.attacker:
            return Situation(subject=party, other=self.attacker, within=self)
        sources = [(party, quirk) for quirk in self.mode.quirks]
        return Situation(subject=party, other=self.target, within=self, sources=sources)

    def field_for(self, unit: Unit, attribute: Attribute) -> str | None:
        """Name the field that a modifier of a fighter's changes, if it bears on this blow."""
        if unit is self.attacker and attribute in OF_AN_ATTACKER and self.mode.pool:
            return OF_AN_ATTACKER[attribute]
        return OF_A_TARGET.get(attribute) if unit is self.target else None


def apply_modifiers(state: ExorcistState, blow: Blow) -> Blow:
    """Change a blow by the standing modifiers of both parties."""
    attacker, target, it = blow.attacker, blow.target, blow.attacker.profile
    if it.twice > 0 and blow.mode.pool:
        blow.attack_chooser = blow.evasion_chooser = attacker
    words = (*it.kit.standing, *state.own_words)
    for quirk in blow.mode.quirks:
        words += (*quirk.standing,)
    for attribute in _OF_A_BLOW if words else ():
        unit = attacker if attribute in OF_AN_ATTACKER else target
        if attribute in words and (field := blow.field_for(unit, attribute)):
            among = [attacker]  # a shipped definition holds only for its holder's own blows
            if attribute in state.own_words:
                among += [other for other in state.standing() if other.id != attacker.id]
            found = changes(WORDS, state, unit, attribute, blow.seen_by(attacker), among)
            setattr(blow, field, changed(getattr(blow, field), found))
    return blow


def resolve(ref: Referee, state: ExorcistState, blows: list[Blow]) -> bool:
    """One evasion roll answers all these hits on one target. True if they land."""
    blow = blows[0]
    target, dice = blow.target, 0
    if target.evasion and target.sheet.evades:
        if target.profile.twice > 0:  # two who roll twice cancel (EX-98, EX-99)
            blow.evasion_chooser = None if blow.evasion_chooser else target
        dice = ref.ask(target, lambda: _evasion(state, blows))
    return settle(ref, state, blows, dice)


def settle(ref: Referee, state: ExorcistState, blows: list[Blow], dice: int) -> bool:
    """Roll this many evasion dice against the hits, and deal their damage if that fails."""
    blow = blows[0]
    target = blow.target
    if dice:
        target.evasion -= dice
        steps = evasion_steps(state, blow)
        purpose, chooser = "evade_all" if blows[1:] else "evade", blow.evasion_chooser
        roll = check(ref, state, target, purpose, dice, steps, blow.attacker, chooser)
        if roll.passed:
            happen(ref, state, When.EVADED, blow.attacker, blow)
            return False
    if not target.out:
        land(ref, state, blows)
    return True


def evasion_steps(state: ExorcistState, blow: Blow) -> int:
    """How many steps harder than NORMAL a blow is to evade."""
    steps = blow.evasion_steps
    if state.pegs:
        steps += under(state, blow.target, Ward.HINDER)
    if state.stalled and state.options.hard_mode and not blow.mode.attack.ranged:
        steps += min(2, state.stalled // 2)
    return steps


def _evasion(state: ExorcistState, blows: list[Blow]) -> One[int]:
    blow = blows[0]
    target, steps = blow.target, evasion_steps(state, blow)
    damage = blow.mode.attack.damage
    values: dict[str, object] = {
        "who": blow.attacker,
        "attack": blow.mode.name,
        "damage": f"{damage}×{len(blows)}" if blows[1:] else damage,
        "difficulty": need_at(steps),
        "left": target.evasion,
    }
    return One(
        "evade",
        range(target.evasion + 1),
        _dice_label,
        values=values,
        fallback=_sensible_dice(blows, steps),
        order="evade",
        trial=partial(ODDS.handlers["evade"], blows),
    )


def _dice_label(dice: int) -> Msg:
    return Msg("evade.dice", dice=dice) if dice else Msg("evade.none")


def _sensible_dice(blows: list[Blow], steps: int) -> int:
    """Propose evasion dice: none if armour will stop the blow, more if it may kill.

    A last die is not left alone.
    """
    blow = blows[0]
    target, attack = blow.target, blow.mode.attack
    armour = 0 if attack.spiritual else max(0, target.profile.armour - attack.pierce)
    harm = (blow.mode.mean + blow.bonus) * len(blows) - armour + blow.spirit_bonus
    if harm <= 0 and attack.damage.isdigit():
        return 0
    life = target.mp if attack.spiritual and not target.sheet.kaii else target.hp
    dice = 1 + (harm > 1) + (harm >= life) + (steps > 0)
    return target.evasion if target.evasion <= dice + 1 else dice


def land(ref: Referee, state: ExorcistState, blows: list[Blow]) -> None:
    """Deal the damage of these hits on one target. A volley is one attack, so it is totalled."""
    blow = blows[0]
    attack, target, struck_at = blow.mode.attack, blow.target, blow.target.at
    for listener in BEFORE_DAMAGE.in_play(Art if state.story.closed else state.arts):
        listener(ref, state, blow)
    happen(ref, state, When.BEFORE_DAMAGE, target, blow)
    if target.out:
        return
    if blow.taken:
        ref.tell("damage.adjusted", who=target, amount=f"{blow.taken:+}")
    amount, spirit = blow.taken, 0
    for each in blows:
        amount += _roll_damage(ref, state, each)
        spirit += each.spirit_bonus
    blow.dealt = hurt(
        ref,
        state,
        target,
        max(0, amount),
        spiritual=attack.spiritual,
        pierce=attack.pierce,
        spirit_bonus=max(0, spirit),
    )
    if blow.mode.spends == Item.PEG and blow.attacker.id not in target.pegged_by:
        target.pegged_by.append(blow.attacker.id)
    if target.out:
        happen(ref, state, When.FELLED, blow.attacker, blow)
    elif target.at == struck_at:  # nothing follows them to the respawn point
        if blow.mode.pool:
            happen(ref, state, When.LANDED, blow.attacker, blow)
        if blow.dealt and not target.out:
            happen(ref, state, When.HURT, target, blow)


def _roll_damage(ref: Referee, state: ExorcistState, blow: Blow) -> int:
    attack = blow.mode.attack
    if attack.trigger and blow.check and _is_triggered(attack.trigger, blow.check):
        blow.bonus += blow.mode.bonus
    thrown = throw(ref, attack.damage)
    if thrown.rolls or blow.bonus:
        key = "damage.with_bonus" if blow.bonus else "damage.rolled"
        ref.tell(key, formula=attack.damage, roll=thrown, bonus=blow.bonus)
    if thrown.rolls:
        for reader in DAMAGE_ROLLED.in_play(state.arts):
            reader(ref, state, blow, thrown)
    return max(0, thrown.total + blow.bonus)


def _is_triggered(trigger: Trigger, made: Check) -> bool:
    if trigger is Trigger.FOUR:
        return made.need <= Difficulty.NORMAL and made.roll.read(shows, 4)
    return made.roll.read(shows, 6, 2 if trigger is Trigger.SIXES else 1)


def afflict(ref: Referee, state: ExorcistState, blow: Blow) -> None:
    """Deal an art's or a supply's damage, which has no attack check but may be evaded."""
    if not blow.target.out:
        state.swung = True
        ref.tell("attack.reaches", attack=blow.mode.name, target=blow.target)
        resolve(ref, state, [blow])
