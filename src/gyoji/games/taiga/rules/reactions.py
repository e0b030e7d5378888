"""What can be done after a roll: the attacker's bonus dice, then the answers to a hit."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from gyoji.engine.abilities.scope import Scope
from gyoji.engine.abilities.standing import changed
from gyoji.engine.abilities.verbs import How
from gyoji.engine.prompts import Label
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.kits import kit_of, mode_of
from gyoji.games.taiga.model.modes import Mode
from gyoji.games.taiga.model.shelf import hint_for
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import Procedure, Timing, Value
from gyoji.games.taiga.model.verbs import Cover
from gyoji.games.taiga.rules.damage import rise, way_to_rise
from gyoji.games.taiga.rules.situations import Blow, Clash, Throw
from gyoji.games.taiga.rules.using import scope_of, usable, use
from gyoji.games.taiga.rules.values import damage_value, is_unknown
from gyoji.text.message import Msg

_OF_A_TOTAL = (Value.TOTAL, Value.ATTACK, Value.DEFENCE)
_PASS = Msg("engine.pass")


class Reaction(Struct, frozen=True, tag="Reaction"):
    """A choice of response to a blow."""

    what: str
    on: str  # who is saved


def lands(blow: Blow, clash: Clash) -> bool:
    """Whether the blow will hurt its target unless something more is done."""
    return blow.total > clash.total and not (clash.evaded or clash.countered or clash.protector)


def _answers(state: TaigaState, who: Warrior, timing: Timing, throw: Throw) -> list[Scope]:
    """List the skills with which a warrior can answer a roll. Each does so once (HR-95)."""
    return usable(state, who, kit_of(state, who).ready.get(timing, ()), throw, throw.used)


def _answer(ref: Referee, state: TaigaState, who: Warrior, mode: Mode, throw: Throw) -> None:
    """Use a skill on a roll that has been made, and change its total by what the skill adds."""
    throw.used, before = (*throw.used, mode.id), len(throw.changes)
    use(ref, scope_of(state, who, mode, throw, throw.against), throw.subject)
    for whose, value, change in throw.changes[before:]:
        if value not in _OF_A_TOTAL:
            continue
        if whose is throw.subject:
            throw.total = changed(throw.total, [change])
        elif isinstance(throw, Clash) and whose is throw.other and change.how is How.ADD:
            throw.total -= change.amount  # the attack is weaker against this defence alone
        else:
            continue
        ref.tell("total_changed", who=throw.subject, total=throw.total)


def _dice_for(state: TaigaState, who: Warrior, blow: Blow) -> list[str]:
    return [at.ability.id for at in _answers(state, who, Timing.ATTACK_ROLLED, blow)]


def _die_question(
    state: TaigaState, attacker: Warrior, blow: Blow, targets: list[Warrior], who: Warrior
) -> One[str | None]:
    def label(id_: str | None) -> Label:
        return _skill_label(mode_of(state, who, id_ or "", Timing.ATTACK_ROLLED), who, attacker)

    return One(
        "bonus_die",
        [*_dice_for(state, who, blow), None],
        label,
        values={"who": attacker, "total": blow.total},
        about=(blow, targets),
        secret=state.is_discreet(who),
        order="no_reactions" if who is attacker else "no_help",
    )


def _skill_label(mode: Mode | None, who: Warrior, on: Warrior) -> Label:
    if mode is None:
        return Label(_PASS)
    return Label(
        Msg("choice.plain" if on is who else "choice.aimed", what=mode, target=on),
        hint_for(mode, aimed=True),
    )


def strengthen(
    ref: Referee, state: TaigaState, attacker: Warrior, blow: Blow, targets: list[Warrior]
) -> None:
    """Let the attacker's side add its bonus dice, before anyone defends.

    One with a closed sheet is asked whatever they have, and so is not waited for.
    """
    while able := [
        who
        for who in state.fighters
        if who.side == attacker.side
        and not who.hidden
        and (
            (Timing.ATTACK_ROLLED in kit_of(state, who).ready and _dice_for(state, who, blow))
            or (state.story.closed and state.is_discreet(who) and who.alert)
        )
    ]:
        question = partial(_die_question, state, attacker, blow, targets)
        outright = None if state.is_discreet(attacker) else attacker
        if not (chosen := ref.window(able, question, outright=outright, by=attacker)):
            return
        if mode := mode_of(state, *chosen, Timing.ATTACK_ROLLED):
            _answer(ref, state, chosen[0], mode, blow)


def _offers(state: TaigaState, who: Warrior, blow: Blow, clashes: list[Clash]) -> list[Reaction]:
    """A warrior's possible responses. A fumbler has none (HR-17), but their allies do (HR-18)."""
    offers: list[Reaction] = []
    modes = kit_of(state, who).ready.get(Timing.REACTION)
    if not modes:
        return offers
    for clash in clashes:
        if clash.fumbled and clash.target is who:
            return []
        if clash.target.side == who.side and lands(blow, clash):
            ids = [at.ability.id for at in usable(state, who, modes, clash, clash.used)]
            if who.hp <= 0 and (way := way_to_rise(state, who)):
                ids += [way.ability.id] if _cover(state, replace(who, hp=1), clash) else []
            offers += [Reaction(id_, clash.target.id) for id_ in ids]
    return offers


def _cover(state: TaigaState, who: Warrior, clash: Clash) -> Mode | None:
    modes = (at.ability for at in _answers(state, who, Timing.REACTION, clash))
    return next((mode for mode in modes if Cover.key in mode.topics), None)


def _hides_trap_use(state: TaigaState, who: Warrior, blow: Blow, clashes: list[Clash]) -> bool:
    """Whether a trap's victim is asked even with nothing to use, to keep that a secret."""
    clash = clashes[0]
    caught = clash.target is who and lands(blow, clash)
    return (
        caught
        and Procedure.SOFTEN in kit_of(state, who).doing
        and not (clash.fumbled or clash.softened or clash.stays_up)
    )


def _is_asked_anyway(state: TaigaState, who: Warrior, blow: Blow, clashes: list[Clash]) -> bool:
    if state.is_discreet(who):
        return not any(clash.fumbled and clash.target is who for clash in clashes)
    return blow.unseen_trap and _hides_trap_use(state, who, blow, clashes)


def _question(
    state: TaigaState,
    blow: Blow,
    clashes: list[Clash],
    found: dict[str, list[Reaction]],
    who: Warrior,
) -> One[Reaction | None]:
    """Build the question. The offers already `found` are used once: a GM's edit can change them."""
    involved = any(clash.target is who for clash in clashes)
    return _React(
        "react",
        [*(found.pop(who.id, None) or _offers(state, who, blow, clashes)), None],
        partial(_label, state, who),
        about=(state, blow, clashes),
        values={"unknown": is_unknown(state, blow, who.seat)},
        secret=_is_asked_anyway(state, who, blow, clashes),
        order="no_reactions" if involved else "no_help",
    )


class _React(One[Reaction | None]):
    """The question of a reaction. `about` is the state, the blow and its clashes."""

    def heading(self) -> Msg:
        state, blow, clashes = self.about
        hit = "standing.unknown" if self.values and self.values["unknown"] else "standing.hit"
        states = [
            Msg(
                hit if lands(blow, clash) else "standing.safe",
                who=clash.target,
                total=clash.total,
                damage=max(0, damage_value(state, blow, clash).value)
                if hit == "standing.hit"
                else 0,
            )
            for clash in clashes
        ]
        return Msg("ask.react", total=blow.total, states=states)


def _label(state: TaigaState, who: Warrior, reaction: Reaction | None) -> Label:
    if reaction is None:
        return Label(_PASS)
    on, mode = state.fighter(reaction.on), mode_of(state, who, reaction.what, Timing.REACTION)
    if mode is None:
        rising = mode_of(state, who, reaction.what, Timing.INSTANT)
        return Label(Msg("choice.rise_to_cover", skill=rising, target=on))
    return _skill_label(mode, who, on)


def react(ref: Referee, state: TaigaState, blow: Blow, clashes: list[Clash]) -> None:
    """Offer responses until the blow lands on nobody, or everyone has passed.

    Those in hiding stay out of it, since being asked would tell where they are.
    """
    resigned: list[Warrior] = []
    while struck := [clash.target for clash in clashes if lands(blow, clash)]:
        sides, secrets = [who.side for who in struck], state.story.closed or blow.unseen_trap
        near = [
            w
            for w in state.fighters
            if w.side in sides and not (w.hidden or w.out or w in resigned)
        ]
        found = {who.id: _offers(state, who, blow, clashes) for who in near}
        able = [
            w
            for w in near
            if found[w.id] or (secrets and _is_asked_anyway(state, w, blow, clashes))
        ]
        if not able:
            return
        question = partial(_question, state, blow, clashes, found)
        victims = [who for who in struck if who in able]
        if len(victims) > 1:  # each is asked outright, all at once, before any bystander
            for who, reaction in ref.ask_all(victims, question):
                if reaction is None:
                    resigned.append(who)
                elif reaction in _offers(state, who, blow, clashes):
                    _respond(ref, state, blow, clashes, who, reaction)
        elif chosen := ref.window(able, question, outright=next(iter(victims), None), by=blow.by):
            _respond(ref, state, blow, clashes, *chosen)
        else:
            return


def _respond(
    ref: Referee,
    state: TaigaState,
    blow: Blow,
    clashes: list[Clash],
    who: Warrior,
    reaction: Reaction,
) -> None:
    clash = next(clash for clash in clashes if clash.target.id == reaction.on)
    mode = mode_of(state, who, reaction.what, Timing.REACTION)
    if mode is None:  # 不屈 and then cover (HR-51), unless falling back puts the ally out of reach
        rise(ref, state, who)
        mode = _cover(state, who, clash)
    if mode:
        _answer(ref, state, who, mode, clash)
