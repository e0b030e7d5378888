"""The spells that are small games of their own: 念話, 転移魔法 and 幻覚."""

from gyoji.engine.abilities.scope import Scope
from gyoji.engine.prompts import Label
from gyoji.engine.questions import Question, Some, riding
from gyoji.games.taiga.abilities.verbs import row_label
from gyoji.games.taiga.model.arts import Art
from gyoji.games.taiga.model.bounds import as_score
from gyoji.games.taiga.model.known import known_skills
from gyoji.games.taiga.model.rows import FIELD, row_name
from gyoji.games.taiga.model.shelf import hint_for, shelf, skill_modes
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import IN_A_TURN, STATS, Ground, Procedure, Stat, Timing, Value
from gyoji.games.taiga.rules.checks import fools, reaches, roll_check
from gyoji.games.taiga.rules.field import drop_guard, enemy_rows, foes_at_hand, friends_at_hand
from gyoji.games.taiga.rules.movement import arrive
from gyoji.games.taiga.rules.situations import Blow, Clash, procedure
from gyoji.games.taiga.rules.using import or_back
from gyoji.games.taiga.rules.values import current
from gyoji.text.message import Msg, term

_FAKED = (*IN_A_TURN, Timing.ATTACK, Timing.CHECK, Timing.PURCHASE)
_OF_AN_ATTACK = (*STATS, Value.ATTACK, Value.DAMAGE, Value.EXTRA)


@procedure(Procedure.LINK, lambda at, me, foe: foe is not me and foe.id not in me.links)
def link(at: Scope, me: Warrior, foe: Warrior) -> None:
    """念話: gain +1 against one enemy for the fight (HR-89)."""
    me.links.append(foe.id)
    at.ref.tell("linked", who=me, foe=foe)


def _open_rows(state: TaigaState, me: Warrior) -> list[int]:
    held = enemy_rows(state, me)
    return [row for row in FIELD if row not in held]


def _destination(state: TaigaState, me: Warrior) -> Question[tuple[int | None, list[Warrior]]]:
    """Where to, and with up to 精神 allies, standing or down (HR-91)."""
    others = [w for w in state.friends(me) if not (w is me or w.carrying or w.off_field)]
    rows = or_back("teleport_row", _open_rows(state, me), row_label)
    return riding(rows, Some("passengers", others, 0, max(0, current(state, me, Stat.SPIRIT))))


def _may_teleport(at: Scope, me: Warrior, _: Warrior) -> bool:
    return not me.off_field and bool(_open_rows(at.state, me))


@procedure(Procedure.TELEPORT, _may_teleport, _destination)
def teleport(at: Scope, me: Warrior, _: Warrior, row: int, passengers: list[Warrior]) -> None:
    """転移魔法: go to any row with no enemy in it (HR-93)."""
    at.ref.tell("teleported", who=[me, *passengers], row=row_name(row))
    for who in (me, *passengers):
        if who.row != row:
            arrive(at.ref, at.state, who, row)


@procedure(Procedure.TELEPORT_AWAY, lambda at, me, _: at.happening(Clash))
def teleport_away(at: Scope, me: Warrior, _: Warrior) -> None:
    """Roll 転移回避 for oneself and fellow targets. If it fails, they still defend (HR-92)."""
    ref, state, blow = at.ref, at.state, at.happening(Blow)
    assert blow, "a defence is within a blow"
    fellows = [w for w in blow.against if w is not me and w not in blow.cleared]
    carried = [w for w in friends_at_hand(state, me) if w in fellows]
    if len(carried) > (most := max(0, current(state, me, Stat.SPIRIT))):
        carried = ref.ask(me, lambda: Some("passengers", carried, most, most))
    if not reaches(
        roll_check(ref, state, me, Stat.SPIRIT, Msg("choice.teleport_away")), blow.total
    ):
        ref.tell("teleport_failed", who=me)
        return
    ref.tell("teleported_away", who=[me, *carried])
    blow.cleared = [*blow.cleared, me, *carried]
    for who in (me, *carried):
        drop_guard(ref, who)


def _can_be_faked(art: Art, me: Warrior) -> bool:
    """Whether a skill can be used on one's own turn, or adds to attacks and is not held."""
    if art.is_unlearned:
        return False
    mode = skill_modes(art)[0]
    if not mode.is_optional:
        return art.name not in me.uses and any(value in mode.standing for value in _OF_AN_ATTACK)
    return mode.on in _FAKED and not (mode.while_down or Procedure.ILLUSION in mode.topics)


def _illusions(state: TaigaState, me: Warrior) -> Question[str | None]:
    """What 幻覚 can fake: the skills that its caster knows of, and the ground."""
    skills = shelf(known_skills(state, me.seat))

    def label(what: str) -> Label:
        if isinstance(what, Ground):
            return Label(term(what), Msg("hint.false_ground"), Msg("group.false_ground"))
        return Label(skills[what].label(), hint_for(skills[what]), Msg("group.borrow"))

    options = [name for name, art in skills.items() if _can_be_faked(art, me)]
    return or_back("illusion", [*options, *(() if me.off_field else Ground)], label)  # HR-31


@procedure(Procedure.ILLUSION, lambda at, me, _: me.actions and not me.borrowed, _illusions)
def illusion(at: Scope, me: Warrior, _: Warrior, what: str) -> None:
    """幻覚: stand in for a skill during this turn (HR-87), or fake the ground (HR-88)."""
    ref, state = at.ref, at.state
    if not isinstance(what, Ground):
        me.borrowed = what
        me.uses[what] = as_score(me.uses.get(what, 0) + 1)
        ref.tell("borrowed", who=me, skill=shelf(state.skills)[what])
        return
    me.pay_action()
    ref.tell("false_ground", who=me, ground=what)
    fooled = [foe for foe in foes_at_hand(state, me) if fools(ref, state, me, foe)]
    seen = (who for who in state.fighters if who.side == me.side or not who.hidden)
    state.ground, state.unfooled = what, [who.id for who in seen if who not in fooled]
