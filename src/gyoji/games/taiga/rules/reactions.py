"""What can be done after a roll: the attacker's bonus dice, then the answers to a hit."""

from functools import partial

from msgspec import Struct

from gyoji.engine.prompts import Label
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import Basic, ItemKind, Skill, help_for
from gyoji.games.taiga.rules.moments import RESPONSES, Blow, Clash
from gyoji.games.taiga.rules.values import crosses_edge, damage_value, is_unknown
from gyoji.text.message import Msg

BONUS_DICE = (Skill.ILLUSION, Skill.TELEPATHY, Skill.TELEPORT)
_AGAINST_TRAPS = (Basic.SOFTEN, Basic.STAY_UP)
_PASS = Msg("engine.pass")


class Reaction(Struct, frozen=True, tag="Reaction"):
    """A choice of response to a blow."""

    what: Skill | Basic
    on: str  # who is saved


def lands(blow: Blow, clash: Clash) -> bool:
    """Whether the blow will hurt its target unless something more is done."""
    return blow.total > clash.total and not (clash.evaded or clash.countered or clash.protector)


def may_add_die(who: Warrior, skill: Skill, roller: Warrior, added: tuple[Skill, ...]) -> bool:
    """Whether a skill can add its die to a roll.

    Each counts once a roll (HR-95). 念話 (HR-90) and 転移魔法 (HR-94) help only one's own,
    and 幻覚 an ally's too (HR-86).
    """
    if not who.uses.get(skill) or skill in added or not who.alert:
        return False
    return who is roller or (skill is Skill.ILLUSION and not crosses_edge(who, roller))


def add_die(ref: Referee, who: Warrior, skill: Skill, roller: Warrior, roll: Blow | Clash) -> None:
    who.spend(skill)
    die = ref.roll(1, 6)
    roll.total += die.total
    roll.bonus_dice += (skill,)
    ref.tell("bonus_die", who=who, skill=skill, roller=roller, roll=die, total=roll.total)


def _dice_for(who: Warrior, attacker: Warrior, blow: Blow) -> list[Skill]:
    owned = filter(who.uses.get, BONUS_DICE)
    return [skill for skill in owned if may_add_die(who, skill, attacker, blow.bonus_dice)]


def _die_question(
    state: TaigaState, attacker: Warrior, blow: Blow, targets: list[Warrior], who: Warrior
) -> One[Skill | None]:
    return One(
        "bonus_die",
        [*_dice_for(who, attacker, blow), None],
        lambda skill: Msg("choice.die", skill=skill, who=attacker) if skill else _PASS,
        values={"who": attacker, "total": blow.total},
        about=(blow, targets),
        secret=state.is_discreet(who),
        order="no_reactions" if who is attacker else "no_help",
    )


def strengthen(
    ref: Referee, state: TaigaState, attacker: Warrior, blow: Blow, targets: list[Warrior]
) -> None:
    """Let the attacker's side add its bonus dice, before anyone defends.

    One with a closed sheet is asked whatever they have, and so is not waited for.
    """
    outright = None if state.is_discreet(attacker) else attacker
    while able := [
        who
        for who in state.fighters
        if who.side == attacker.side
        and not who.hidden
        and (_dice_for(who, attacker, blow) or (state.is_discreet(who) and who.alert))
    ]:
        question = partial(_die_question, state, attacker, blow, targets)
        if not (chosen := ref.window(able, question, outright=outright, by=attacker)):
            return
        state.show(*chosen)
        add_die(ref, *chosen, attacker, blow)


def _offers(state: TaigaState, who: Warrior, blow: Blow, clashes: list[Clash]) -> list[Reaction]:
    """A warrior's possible responses. A fumbler has none (HR-17), but their allies do (HR-18)."""
    offers = []
    for clash in clashes:
        if clash.fumbled and clash.target is who:
            return []
        if clash.target.side == who.side and lands(blow, clash):
            for what in _responses_of(who, blow):
                if RESPONSES[what].allowed(state, who, blow, clash):
                    offers.append(Reaction(what, clash.target.id))
    return offers


def _responses_of(who: Warrior, blow: Blow) -> list[Skill | Basic]:
    known: list[Skill | Basic] = [skill for skill in who.uses if skill in RESPONSES]
    if ItemKind.SHIELD in who.gear:
        known.append(Basic.RAISE_SHIELD)
    return [*known, *_AGAINST_TRAPS] if blow.unseen_trap else known


def _hides_trap_use(who: Warrior, blow: Blow, clashes: list[Clash]) -> bool:
    """Whether a trap's victim is asked even with nothing to use, to keep that a secret."""
    clash = clashes[0]
    caught = blow.unseen_trap and clash.target is who and lands(blow, clash)
    return (
        caught
        and Skill.TRAP in who.uses
        and not (clash.fumbled or clash.softened or clash.stays_up)
    )


def _is_asked_anyway(state: TaigaState, who: Warrior, blow: Blow, clashes: list[Clash]) -> bool:
    fumbled = any(clash.fumbled and clash.target is who for clash in clashes)
    return (state.is_discreet(who) and not fumbled) or _hides_trap_use(who, blow, clashes)


def _question(
    state: TaigaState, blow: Blow, clashes: list[Clash], who: Warrior
) -> One[Reaction | None]:
    involved = any(clash.target is who for clash in clashes)
    return _React(
        "react",
        [*_offers(state, who, blow, clashes), None],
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
    what, on = reaction.what, state.fighter(reaction.on)
    if what in BONUS_DICE:
        return Label(Msg("choice.die", skill=what, who=on))
    if what is Skill.GRIT:
        return Label(Msg("choice.rise_to_cover", target=on), help_for(Skill.SACRIFICE))
    text = Msg("choice.plain" if on is who else "choice.aimed", what=what, target=on)
    return Label(text, help_for(what))


def react(ref: Referee, state: TaigaState, blow: Blow, clashes: list[Clash]) -> None:
    """Offer responses until the blow lands on nobody, or everyone has passed.

    Those in hiding stay out of it, since being asked would tell where they are.
    """
    resigned: list[Warrior] = []
    while struck := [clash.target for clash in clashes if lands(blow, clash)]:
        sides = {who.side for who in struck}
        able = [
            who
            for who in state.fighters
            if who.side in sides
            and not (who.hidden or who.out or who in resigned)
            and (_offers(state, who, blow, clashes) or _is_asked_anyway(state, who, blow, clashes))
        ]
        if not able:
            return
        question = partial(_question, state, blow, clashes)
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
    state.show(who, reaction.what)
    RESPONSES[reaction.what].act(ref, state, who, blow, clash)
