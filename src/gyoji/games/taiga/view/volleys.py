"""Attacks played out in pieces, so that exact odds walk each piece once.

The pieces are the rules' own. They can be taken apart only in a plain exchange: see `is_plain`.
"""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from gyoji.dice.rolls import conclude, rejoin
from gyoji.engine.abilities.scope import Scope, Situation
from gyoji.engine.abilities.verbs import Modify
from gyoji.engine.referee import Referee
from gyoji.games.taiga.abilities.steadiness import OF_A_DEFENCE, OF_DAMAGE, is_settled, is_steady
from gyoji.games.taiga.abilities.verbs import take_aim
from gyoji.games.taiga.model.formulas import Formulas
from gyoji.games.taiga.model.kits import kit_of
from gyoji.games.taiga.model.modes import Mode
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import Role, Timing
from gyoji.games.taiga.model.verbs import WORDS, Afflict, AnyEffect, Attack
from gyoji.games.taiga.rules.attack import roll_attack
from gyoji.games.taiga.rules.damage import share_of_life
from gyoji.games.taiga.rules.defence import meet, settle, withstand
from gyoji.games.taiga.rules.reactions import lands
from gyoji.games.taiga.rules.situations import Blow

_IN_A_BLOW = (None, Timing.ALWAYS, Timing.HIT, Timing.WOUNDING)
_OF_AN_EXCHANGE = ("dice", "critical", "fumble", "defence_total", "fumbled_defence", "base_damage")


def is_plain(state: TaigaState, who: Warrior, modes: Sequence[Mode]) -> bool:
    """Whether a blow with these skills does to each enemy what its margin alone decides."""

    def is_passive(each: Warrior, topics: frozenset[object]) -> bool:
        kit = kit_of(state, each)
        sets_off = each.marks or kit.automatic.keys() - {Timing.ALWAYS}
        return not sets_off and is_settled(kit, topics)

    return (
        not state.repertoire.reaches_others
        and all(getattr(state.formulas, key) == getattr(Formulas(), key) for key in _OF_AN_EXCHANGE)
        and all(is_steady(mode) and all(map(_is_simple, mode.effects)) for mode in modes)
        and is_passive(who, OF_DAMAGE)
        and all(is_passive(foe, OF_A_DEFENCE) for foe in state.foes(who))
    )


def _is_simple(effect: AnyEffect) -> bool:
    if effect.is_left or (effect.to and effect.on):
        return False
    if isinstance(effect, Attack):
        return effect.among in ("射程内の敵", "目標") and not (effect.to or effect.when)
    return isinstance(effect, Modify | Afflict) and effect.on in _IN_A_BLOW


def life_of_foes(state: TaigaState, who: Warrior) -> int:
    return sum([foe.hp for foe in state.fighters if foe.side != who.side])


def volley(state: TaigaState, blow: Blow, sequels: Sequence[Attack], aim: str, ref: Referee) -> int:
    """The HP that enemies lose to a blow and the attacks that follow it. It changes no state."""
    state, blow = _copied(state, blow, state.fighters)
    who, targets = blow.subject, roll_attack(ref, state, blow)
    if len(groups := _groups(state, targets)) > 1 and not sequels:
        aimed = replace(blow, against=targets)
        return conclude(ref, [partial(_loss, state, aimed, group) for group in groups], int)
    before, clashes = life_of_foes(state, who), meet(ref, state, blow, targets)
    rejoin(ref, [blow.total - clash.total if lands(blow, clash) else 0 for clash in clashes])
    settle(ref, state, blow, clashes)
    return go_on(ref, state, who, sequels, aim, before - life_of_foes(state, who))


def go_on(
    ref: Referee, state: TaigaState, who: Warrior, attacks: Sequence[Attack], aim: str, lost: int
) -> int:
    """Add what some attacks take to the HP that has been `lost`. `aim` is their `目標`."""
    situation = Situation(subject=who, other=next((w for w in state.fighters if w.id == aim), None))
    at = Scope(WORDS, state, who, situation, None, ref, recipient=who)
    for done, attack in enumerate(attacks, 1):
        if blow := take_aim(at, attack):
            sequels = attacks[done:]
            if not sequels:
                state = replace(state, fighters=_last_struck(state, blow))
            part = partial(volley, state, blow, sequels, aim)
            facts = state.fighters, [foe.id for foe in blow.against], blow.stat, done
            return conclude(ref, [part], lost.__add__, *facts)
    return lost


def _last_struck(state: TaigaState, blow: Blow) -> list[Warrior]:
    """List whom a last blow concerns, at full HP unless their going down could throw a rider."""

    def stand_in(who: Warrior) -> Warrior:
        heavy = share_of_life(who, state.options.heavy_percent)
        throws = who in blow.against and (who.carrying or (who.riding and who.hp < heavy))
        return who if throws else replace(who, hp=who.most_hp)

    struck = [stand_in(who) for group in _groups(state, blow.against) for who in group]
    barriers = [w for w in state.fighters if w.role is Role.BARRIER and w not in blow.against]
    return [blow.subject, *struck, *barriers]


def _groups(state: TaigaState, targets: Sequence[Warrior]) -> list[list[Warrior]]:
    """Split the targets into those who defend apart. A mount stays with its rider."""
    riders = dict.fromkeys([who.master if who.carrying else who.id for who in targets])
    return [[w for w in state.fighters if (w.master if w.carrying else w.id) == r] for r in riders]


def _loss(state: TaigaState, blow: Blow, group: list[Warrior], ref: Referee) -> int:
    copy, blow = _copied(state, blow, [blow.subject, *group])
    before = life_of_foes(copy, blow.subject)
    withstand(ref, copy, blow, blow.against)
    return before - life_of_foes(copy, blow.subject)


def _copied(state: TaigaState, blow: Blow, among: list[Warrior]) -> tuple[TaigaState, Blow]:
    """Copy a blow, in a state that has its attacker and their enemies among some warriors."""
    by = blow.subject
    twins = {w.id: w.copy() for w in among if w.side != by.side or w.id == by.id}
    against = [twins[foe.id] for foe in blow.against if foe.id in twins]
    sources = [(twins[by.id], mode) for _, mode in blow.sources]
    copy = replace(state, fighters=[*twins.values()])
    copy.repertoire = state.repertoire
    return copy, replace(blow, subject=twins[by.id], against=against, sources=sources)
