"""Spells. Those that last do so for the caster's 精神, the round of casting included."""

from gyoji.engine.prompts import Label
from gyoji.engine.questions import One, Question, Some, riding
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.rows import FIELD, row_name
from gyoji.games.taiga.model.setup import conjure, has_room
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import CHECK_SKILLS, Ground, Role, Skill, Stat, Status, help_for
from gyoji.games.taiga.rules.actions import afflict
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
    roll, spirit = ref.roll(state.options.heal_dice, 6), me.stats[Stat.SPIRIT]
    ref.tell("cure", roll=roll, spirit=spirit, total=roll.total + spirit)
    heal(ref, state, ally, roll.total + spirit)


@action(Skill.REVIVE, lambda state, me: [ally for ally in wounded(state, me) if ally.hp <= 0])
def revive(ref: Referee, state: TaigaState, me: Warrior, ally: Warrior) -> None:
    heal(ref, state, ally, max(1, me.stats[Stat.SPIRIT]) - ally.hp)


@action(Skill.CHANT, only_if(lambda state, me: Status.CHANT not in me.effects), quiet=True)
def chant(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    afflict(ref, state, me, Status.CHANT)


@ON_ATTACK.on(Status.CHANT)
def chanted(state: TaigaState, who: Warrior, stat: Stat) -> Modifier | None:
    return (STAT_TIMES, Skill.CHANT, state.options.chant_factor) if stat is Stat.SPIRIT else None


@action(Skill.ENCHANT, friends_at_hand, quiet=True)
def enchant(ref: Referee, state: TaigaState, me: Warrior, ally: Warrior) -> None:
    afflict(ref, state, ally, Status.ENCHANT, _spirit(state, me))


@ON_ATTACK.on(Status.ENCHANT)
def enchanted(state: TaigaState, who: Warrior, stat: Stat) -> Modifier:
    return ATTACK_PLUS, Skill.ENCHANT, state.options.enchant_bonus


@action(Skill.MAGIC_SHIELD, friends_at_hand, quiet=True)
def magic_shield(ref: Referee, state: TaigaState, me: Warrior, ally: Warrior) -> None:
    afflict(ref, state, ally, Status.MAGIC_SHIELD, _spirit(state, me))


@ON_DEFENCE.on(Status.MAGIC_SHIELD)
def magically_shielded(state: TaigaState, who: Warrior, stat: Stat) -> Modifier:
    return TOTAL_PLUS, Skill.MAGIC_SHIELD, state.options.magic_shield_bonus


@action(Skill.SUMMON, only_if(has_room))
def summon(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    spirit = _spirit(state, me)
    beast = conjure(state, me, Role.SUMMON, spirit, spirit * state.options.summon_hp_factor, spirit)
    ref.tell("conjured", who=beast, row=row_name(beast.row), hp=beast.hp, rounds=spirit)


def _row_label(row: int) -> Label:
    return Label(row_name(row), cell=(row, 0))


def _open_rows(state: TaigaState, me: Warrior) -> list[int]:
    held = enemy_rows(state, me)
    return [row for row in FIELD if row not in held]


@action(Skill.BARRIER, only_if(lambda state, me: has_room(state, me) and not me.off_field))
def barrier(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    def question() -> One[int]:
        rows = sorted({ally.row for ally in friends_at_hand(state, me)})
        return One("barrier_row", rows, _row_label, fallback=me.row)

    row, spirit = ref.ask(me, question), _spirit(state, me)
    rounds = max(1, spirit // 2)
    wall = conjure(state, me, Role.BARRIER, 0, spirit * 2, rounds)
    wall.row = row
    ref.tell("conjured", who=wall, row=row_name(row), hp=wall.hp, rounds=rounds)


@action(
    Skill.TELEPATHY, lambda state, me: [f for f in foes_at_hand(state, me) if f.id not in me.links]
)
def telepathy(ref: Referee, state: TaigaState, me: Warrior, foe: Warrior) -> None:
    me.links.append(foe.id)
    ref.tell("linked", who=me, foe=foe)


@action(Skill.TELEPORT, only_if(lambda state, me: not me.off_field and _open_rows(state, me)))
def teleport(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    def question() -> Question[tuple[int, list[Warrior]]]:
        others = [w for w in friends_at_hand(state, me) if w is not me and not w.carrying]
        most = current(state, me, Stat.SPIRIT)
        rows = One("teleport_row", _open_rows(state, me), _row_label)
        return riding(rows, Some("passengers", others, 0, most))

    row, passengers = ref.ask(me, question)
    ref.tell("teleported", who=[me, *passengers], row=row_name(row))
    for who in (me, *passengers):
        if who.row != row:
            arrive(ref, state, who, row)


def _illusions(me: Warrior) -> list[Skill | Ground]:
    """Every skill that can be used on one's own turn, and false ground."""
    usable = {*ACTIONS, *BOOSTS, *WAYS, *CHECK_SKILLS, Skill.HAGGLE} - {Skill.ILLUSION, Skill.GRIT}
    if Skill.IRON_ARM not in me.uses:
        usable.add(Skill.IRON_ARM)
    return [*(skill for skill in Skill if skill in usable), *Ground]


def _illusion_label(what: Skill | Ground) -> Label:
    if isinstance(what, Ground):
        return Label(term(what), Msg("hint.false_ground"), Msg("group.false_ground"))
    return Label(term(what), help_for(what), Msg("group.borrow"))


@action(Skill.ILLUSION, only_if(lambda state, me: me.actions and not me.borrowed), Cost.FREE)
def illusion(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    """A borrowed skill is then used as usual, at its usual cost, before the turn ends."""
    what = ref.ask(me, lambda: One("illusion", _illusions(me), _illusion_label))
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
