"""Spells. Those that last do so for the caster's 精神, the round of casting included."""

from gyoji.engine.prompts import Label
from gyoji.engine.questions import One, Question, Some, riding
from gyoji.engine.referee import Referee
from gyoji.games.taiga.attack import BOOSTS, WAYS, fools
from gyoji.games.taiga.damage import heal
from gyoji.games.taiga.deeds import afflict
from gyoji.games.taiga.field import (
    FIELD,
    enemy_rows,
    foes_at_hand,
    friends_at_hand,
    row_name,
    wounded,
)
from gyoji.games.taiga.moments import DEEDS, ON_ATTACK, ON_DEFENCE, Cost, deed, only_if
from gyoji.games.taiga.movement import arrive
from gyoji.games.taiga.muster import conjure, has_room
from gyoji.games.taiga.state import Fight, Warrior
from gyoji.games.taiga.tally import ATTACK_PLUS, STAT_TIMES, TOTAL_PLUS, Modifier
from gyoji.games.taiga.terms import KNACKS, Ground, Role, Skill, Stat, Status, help_for
from gyoji.games.taiga.values import current
from gyoji.text.message import Msg, term


def _spirit(fight: Fight, caster: Warrior) -> int:
    return max(1, current(fight, caster, Stat.SPIRIT))


@deed(Skill.HEAL, wounded)
def cure(ref: Referee, fight: Fight, me: Warrior, ally: Warrior) -> None:
    roll, spirit = ref.roll(fight.options.heal_dice, 6), me.stats[Stat.SPIRIT]
    ref.tell("cure", roll=roll, spirit=spirit, total=roll.total + spirit)
    heal(ref, fight, ally, roll.total + spirit)


@deed(Skill.REVIVE, lambda fight, me: [ally for ally in wounded(fight, me) if ally.hp <= 0])
def revive(ref: Referee, fight: Fight, me: Warrior, ally: Warrior) -> None:
    heal(ref, fight, ally, max(1, me.stats[Stat.SPIRIT]) - ally.hp)


@deed(Skill.CHANT, only_if(lambda fight, me: Status.CHANT not in me.effects), quiet=True)
def chant(ref: Referee, fight: Fight, me: Warrior, _: Warrior) -> None:
    afflict(ref, fight, me, Status.CHANT)


@ON_ATTACK.on(Status.CHANT)
def chanted(fight: Fight, who: Warrior, stat: Stat) -> Modifier | None:
    return (STAT_TIMES, Skill.CHANT, fight.options.chant_factor) if stat is Stat.SPIRIT else None


@deed(Skill.ENCHANT, friends_at_hand, quiet=True)
def enchant(ref: Referee, fight: Fight, me: Warrior, ally: Warrior) -> None:
    afflict(ref, fight, ally, Status.ENCHANT, _spirit(fight, me))


@ON_ATTACK.on(Status.ENCHANT)
def enchanted(fight: Fight, who: Warrior, stat: Stat) -> Modifier:
    return ATTACK_PLUS, Skill.ENCHANT, fight.options.enchant_bonus


@deed(Skill.MAGIC_SHIELD, friends_at_hand, quiet=True)
def magic_shield(ref: Referee, fight: Fight, me: Warrior, ally: Warrior) -> None:
    afflict(ref, fight, ally, Status.MAGIC_SHIELD, _spirit(fight, me))


@ON_DEFENCE.on(Status.MAGIC_SHIELD)
def magically_shielded(fight: Fight, who: Warrior, stat: Stat) -> Modifier:
    return TOTAL_PLUS, Skill.MAGIC_SHIELD, fight.options.magic_shield_bonus


@deed(Skill.SUMMON, only_if(has_room))
def summon(ref: Referee, fight: Fight, me: Warrior, _: Warrior) -> None:
    spirit = _spirit(fight, me)
    beast = conjure(fight, me, Role.SUMMON, spirit, spirit * fight.options.summon_hp_factor, spirit)
    ref.tell("conjured", who=beast, row=row_name(beast.row), hp=beast.hp, rounds=spirit)


def _row_label(row: int) -> Label:
    return Label(row_name(row), cell=(row, 0))


def _open_rows(fight: Fight, me: Warrior) -> list[int]:
    held = enemy_rows(fight, me)
    return [row for row in FIELD if row not in held]


@deed(Skill.BARRIER, only_if(lambda fight, me: has_room(fight, me) and not me.off_field))
def barrier(ref: Referee, fight: Fight, me: Warrior, _: Warrior) -> None:
    def question() -> One[int]:
        rows = sorted({ally.row for ally in friends_at_hand(fight, me)})
        return One("barrier_row", rows, _row_label, fallback=me.row)

    row, spirit = ref.ask(me, question), _spirit(fight, me)
    rounds = max(1, spirit // 2)
    wall = conjure(fight, me, Role.BARRIER, 0, spirit * 2, rounds)
    wall.row = row
    ref.tell("conjured", who=wall, row=row_name(row), hp=wall.hp, rounds=rounds)


@deed(
    Skill.TELEPATHY, lambda fight, me: [f for f in foes_at_hand(fight, me) if f.id not in me.links]
)
def telepathy(ref: Referee, fight: Fight, me: Warrior, foe: Warrior) -> None:
    me.links.append(foe.id)
    ref.tell("linked", who=me, foe=foe)


@deed(Skill.TELEPORT, only_if(lambda fight, me: not me.off_field and _open_rows(fight, me)))
def teleport(ref: Referee, fight: Fight, me: Warrior, _: Warrior) -> None:
    def question() -> Question[tuple[int, list[Warrior]]]:
        others = [w for w in friends_at_hand(fight, me) if w is not me and not w.carrying]
        most = current(fight, me, Stat.SPIRIT)
        rows = One("teleport_row", _open_rows(fight, me), _row_label)
        return riding(rows, Some("passengers", others, 0, most))

    row, passengers = ref.ask(me, question)
    ref.tell("teleported", who=[me, *passengers], row=row_name(row))
    for who in (me, *passengers):
        if who.row != row:
            arrive(ref, fight, who, row)


def _illusions(me: Warrior) -> list[Skill | Ground]:
    """Every skill that can be used on one's own turn, and false ground."""
    usable = {*DEEDS, *BOOSTS, *WAYS, *KNACKS, Skill.HAGGLE} - {Skill.ILLUSION, Skill.GRIT}
    if Skill.IRON_ARM not in me.uses:
        usable.add(Skill.IRON_ARM)
    return [*(skill for skill in Skill if skill in usable), *Ground]


def _illusion_label(what: Skill | Ground) -> Label:
    if isinstance(what, Ground):
        return Label(term(what), Msg("hint.false_ground"), Msg("group.false_ground"))
    return Label(term(what), help_for(what), Msg("group.borrow"))


@deed(Skill.ILLUSION, only_if(lambda fight, me: me.actions and not me.borrowed), Cost.FREE)
def illusion(ref: Referee, fight: Fight, me: Warrior, _: Warrior) -> None:
    """A borrowed skill is then used as usual, at its usual cost, before the turn ends."""
    what = ref.ask(me, lambda: One("illusion", _illusions(me), _illusion_label))
    if isinstance(what, Skill):
        me.borrowed = what
        me.uses[what] = min(99, me.uses.get(what, 0) + 1)
        ref.tell("borrowed", who=me, skill=what)
        return
    me.actions = max(0, me.actions - 1)
    ref.tell("false_ground", who=me, ground=what)
    fooled = [foe for foe in foes_at_hand(fight, me) if fools(ref, fight, me, foe)]
    seen = (who for who in fight.fighters if who.side == me.side or not who.hidden)
    fight.ground, fight.unfooled = what, [who.id for who in seen if who not in fooled]
