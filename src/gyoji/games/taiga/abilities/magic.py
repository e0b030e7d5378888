"""Spells. Those that last do so for the caster's 精神, the round of casting included."""

from gyoji.engine.prompts import Label
from gyoji.engine.questions import Question, Some, riding
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.rows import FIELD, row_name
from gyoji.games.taiga.model.setup import conjure, has_room
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import CHECK_SKILLS, Ground, Role, Skill, Stat, Status, help_for
from gyoji.games.taiga.rules.actions import afflict, or_back
from gyoji.games.taiga.rules.attack import BOOSTS, WAYS, fools
from gyoji.games.taiga.rules.damage import heal
from gyoji.games.taiga.rules.field import enemy_rows, foes_at_hand, friends_at_hand, wounded
from gyoji.games.taiga.rules.modifiers import ATTACK_PLUS, STAT_TIMES, TOTAL_PLUS, Modifier
from gyoji.games.taiga.rules.moments import ACTIONS, ON_ATTACK, ON_DEFENCE, Cost, action, only_if
from gyoji.games.taiga.rules.movement import arrive
from gyoji.games.taiga.rules.values import current
from gyoji.text.message import Msg, term


def _spirit(state: TaigaState, caster: Warrior) -> int:
    return max(1, current(state, caster, Stat.SPIRIT))


@action(Skill.HEAL, wounded)
def cure(ref: Referee, state: TaigaState, me: Warrior, ally: Warrior) -> None:
    """治癒魔法: heal by dice plus base 精神 (HR-73)."""
    roll, spirit = ref.roll(state.options.heal_dice, 6), me.stats[Stat.SPIRIT]
    ref.tell("cure", roll=roll, spirit=spirit, total=roll.total + spirit)
    heal(ref, state, ally, roll.total + spirit)


@action(Skill.REVIVE, lambda state, me: [ally for ally in wounded(state, me) if ally.hp <= 0])
def revive(ref: Referee, state: TaigaState, me: Warrior, ally: Warrior) -> None:
    """再生魔法: raise a downed ally, with HP equal to base 精神."""
    heal(ref, state, ally, max(1, me.stats[Stat.SPIRIT]) - ally.hp)


@action(Skill.CHANT, only_if(lambda state, me: Status.CHANT not in me.effects), quiet=True)
def chant(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    afflict(ref, state, me, Status.CHANT)


@ON_ATTACK.on(Status.CHANT)
def chanted(state: TaigaState, who: Warrior, stat: Stat) -> Modifier | None:
    return (STAT_TIMES, Skill.CHANT, state.options.chant_factor) if stat is Stat.SPIRIT else None


@action(Skill.ENCHANT, friends_at_hand, quiet=True)
def enchant(ref: Referee, state: TaigaState, me: Warrior, ally: Warrior) -> None:
    """魔力付与: strengthen attacks for 精神 rounds (HR-79)."""
    afflict(ref, state, ally, Status.ENCHANT, _spirit(state, me))


@ON_ATTACK.on(Status.ENCHANT)
def enchanted(state: TaigaState, who: Warrior, stat: Stat) -> Modifier:
    return ATTACK_PLUS, Skill.ENCHANT, state.options.enchant_bonus


@action(Skill.MAGIC_SHIELD, friends_at_hand, quiet=True)
def magic_shield(ref: Referee, state: TaigaState, me: Warrior, ally: Warrior) -> None:
    """魔力盾: strengthen defences for 精神 rounds (HR-82)."""
    afflict(ref, state, ally, Status.MAGIC_SHIELD, _spirit(state, me))


@ON_DEFENCE.on(Status.MAGIC_SHIELD)
def magically_shielded(state: TaigaState, who: Warrior, stat: Stat) -> Modifier:
    return TOTAL_PLUS, Skill.MAGIC_SHIELD, state.options.magic_shield_bonus


@action(Skill.SUMMON, only_if(has_room))
def summon(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    """召喚魔法: bring in a beast for 精神 rounds (HR-77)."""
    spirit = _spirit(state, me)
    beast = conjure(state, me, Role.SUMMON, spirit, spirit * state.options.summon_hp_factor, spirit)
    ref.tell("conjured", who=beast, row=row_name(beast.row), hp=beast.hp, rounds=spirit)


def _row_label(row: int) -> Label:
    return Label(row_name(row), cell=(row, 0))


def _open_rows(state: TaigaState, me: Warrior) -> list[int]:
    held = enemy_rows(state, me)
    return [row for row in FIELD if row not in held]


def _barrier_row(state: TaigaState, me: Warrior) -> Question[int | None]:
    rows = {ally.row for ally in friends_at_hand(state, me)} - {me.row}
    return or_back("barrier_row", [me.row, *sorted(rows)], _row_label)


@action(
    Skill.BARRIER,
    only_if(lambda state, me: has_room(state, me) and not me.off_field),
    choice=_barrier_row,
)
def barrier(ref: Referee, state: TaigaState, me: Warrior, _: Warrior, row: int) -> None:
    """結界魔法: shelter a row behind 精神 ×2 HP (HR-84), for 精神 ÷ 2 rounds (HR-85)."""
    spirit = _spirit(state, me)
    rounds = max(1, spirit // 2)
    wall = conjure(state, me, Role.BARRIER, 0, spirit * 2, rounds)
    wall.row = row
    ref.tell("conjured", who=wall, row=row_name(row), hp=wall.hp, rounds=rounds)


@action(
    Skill.TELEPATHY, lambda state, me: [f for f in foes_at_hand(state, me) if f.id not in me.links]
)
def telepathy(ref: Referee, state: TaigaState, me: Warrior, foe: Warrior) -> None:
    """念話: gain +1 against one enemy for the fight (HR-89)."""
    me.links.append(foe.id)
    ref.tell("linked", who=me, foe=foe)


def _destination(state: TaigaState, me: Warrior) -> Question[tuple[int | None, list[Warrior]]]:
    """Where to, and with up to 精神 allies, standing or down (HR-91)."""
    others = [w for w in state.friends(me) if not (w is me or w.carrying or w.off_field)]
    rows = or_back("teleport_row", _open_rows(state, me), _row_label)
    return riding(rows, Some("passengers", others, 0, current(state, me, Stat.SPIRIT)))


@action(
    Skill.TELEPORT,
    only_if(lambda state, me: not me.off_field and _open_rows(state, me)),
    choice=_destination,
)
def teleport(
    ref: Referee, state: TaigaState, me: Warrior, _: Warrior, row: int, passengers: list[Warrior]
) -> None:
    """転移魔法: go to any row with no enemy in it (HR-93)."""
    ref.tell("teleported", who=[me, *passengers], row=row_name(row))
    for who in (me, *passengers):
        if who.row != row:
            arrive(ref, state, who, row)


def _illusions(state: TaigaState, me: Warrior) -> Question[Skill | Ground | None]:
    """What 幻覚 can fake: every skill that can be used on one's own turn, and the ground."""
    usable = {*ACTIONS, *BOOSTS, *WAYS, *CHECK_SKILLS, Skill.HAGGLE} - {Skill.ILLUSION, Skill.GRIT}
    if Skill.IRON_ARM not in me.uses:
        usable.add(Skill.IRON_ARM)
    options: list[Skill | Ground] = [skill for skill in Skill if skill in usable]
    options += () if me.off_field else Ground  # HR-31
    return or_back("illusion", options, _illusion_label)


def _illusion_label(what: Skill | Ground) -> Label:
    if isinstance(what, Ground):
        return Label(term(what), Msg("hint.false_ground"), Msg("group.false_ground"))
    return Label(term(what), help_for(what), Msg("group.borrow"))


@action(
    Skill.ILLUSION,
    only_if(lambda state, me: me.actions and not me.borrowed),
    Cost.FREE,
    choice=_illusions,
)
def illusion(
    ref: Referee, state: TaigaState, me: Warrior, _: Warrior, what: Skill | Ground
) -> None:
    """幻覚: stand in for a skill during this turn (HR-87), or fake the ground (HR-88)."""
    if isinstance(what, Skill):
        me.borrowed = what
        me.uses[what] = min(99, me.uses.get(what, 0) + 1)
        ref.tell("borrowed", who=me, skill=what)
        return
    me.actions = max(0, me.actions - 1)
    ref.tell("false_ground", who=me, ground=what)
    fooled = [foe for foe in foes_at_hand(state, me) if fools(ref, state, me, foe)]
    seen = (who for who in state.fighters if who.side == me.side or not who.hidden)
    state.ground, state.unfooled = what, [who.id for who in seen if who not in fooled]
