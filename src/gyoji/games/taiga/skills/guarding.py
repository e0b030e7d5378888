"""Skills that turn a blow aside, from oneself or from an ally."""

from gyoji.engine.effects import ROUND_END, Effect
from gyoji.engine.referee import Referee
from gyoji.games.taiga.damage import has_grit, use_grit
from gyoji.games.taiga.deeds import afflict
from gyoji.games.taiga.moments import ON_DEFENCE, Blow, Clash, deed, only_if, response
from gyoji.games.taiga.reactions import BONUS_DICE, add_die, may_add_die
from gyoji.games.taiga.state import Fight, Warrior
from gyoji.games.taiga.tally import ARMOUR_PLUS, Modifier
from gyoji.games.taiga.terms import Basic, ItemKind, Role, Skill, Stat, Status
from gyoji.games.taiga.values import crosses_edge, damage_value, worn


@deed(Skill.IRON_WALL, only_if(lambda fight, me: Status.IRON_WALL not in me.effects), quiet=True)
def iron_wall(ref: Referee, fight: Fight, me: Warrior, _: Warrior) -> None:
    afflict(ref, fight, me, Status.IRON_WALL)


@ON_DEFENCE.on(Status.IRON_WALL)
def walled(fight: Fight, who: Warrior, stat: Stat) -> Modifier:
    """Added, not multiplied, so that it covers the base stat and the armour and nothing else."""
    armour = worn(who, ItemKind.ARMOUR)
    covered = who.stats[stat] + ((armour and armour.bonus(stat)) or 0)
    return ARMOUR_PLUS, Skill.IRON_WALL, covered * (fight.options.iron_wall_factor - 1)


def _own(skill: Skill, who: Warrior, clash: Clash) -> bool:
    return clash.target is who and bool(who.uses.get(skill)) and who.alert


def _may_dodge(fight: Fight, who: Warrior, blow: Blow, clash: Clash) -> bool:
    return _own(Skill.DODGE, who, clash) and not (blow.sure_hit or blow.fall)


@response(Skill.DODGE, _may_dodge)
def dodge(ref: Referee, fight: Fight, who: Warrior, blow: Blow, clash: Clash) -> None:
    who.spend(Skill.DODGE)
    clash.evaded = True
    ref.tell("dodged", who=who)


def _may_counter(fight: Fight, who: Warrior, blow: Blow, clash: Clash) -> bool:
    return _own(Skill.COUNTER, who, clash) and bool(blow.by and not crosses_edge(who, blow.by))


@response(Skill.COUNTER, _may_counter)
def counter(ref: Referee, fight: Fight, who: Warrior, blow: Blow, clash: Clash) -> None:
    who.spend(Skill.COUNTER)
    clash.countered = True
    ref.tell("countered", who=who, margin=blow.total - clash.total)


def _rows_between(who: Warrior, ally: Warrior) -> int:
    rowless = Status.ROWLESS in who.effects or Status.ROWLESS in ally.effects
    return 1 if rowless else abs(who.row - ally.row)


def _spends_use(fight: Fight, who: Warrior, ally: Warrior) -> bool:
    return fight.options.cover_spends_use or _rows_between(who, ally) > 0


def _within_cover(fight: Fight, who: Warrior, blow: Blow, clash: Clash) -> bool:
    ally = clash.target
    if ally is who or blow.fall or ally.role is Role.BARRIER or Skill.SACRIFICE not in who.uses:
        return False
    can_fly = who.flying or Status.WINGS in who.effects or who.uses.get(Skill.FLIGHT)
    if (ally.flying and not can_fly) or crosses_edge(who, ally):
        return False
    affordable = _rows_between(who, ally) + ally.flying <= who.rights
    return affordable and (who.uses[Skill.SACRIFICE] > 0 or not _spends_use(fight, who, ally))


def _may_cover(fight: Fight, who: Warrior, blow: Blow, clash: Clash) -> bool:
    return who.alert and _within_cover(fight, who, blow, clash)


@response(Skill.SACRIFICE, _may_cover)
def cover(ref: Referee, fight: Fight, who: Warrior, blow: Blow, clash: Clash) -> None:
    """The protector takes the damage as it stands, and does not leave their row."""
    ally = clash.target
    if _spends_use(fight, who, ally):
        who.spend(Skill.SACRIFICE)
    moves = _rows_between(who, ally) + ally.flying
    who.pay_moves(moves)
    clash.protector = who
    ref.tell("covered_afar" if moves else "covered", who=who, ally=ally, moves=moves)


def _may_rise_to_cover(fight: Fight, who: Warrior, blow: Blow, clash: Clash) -> bool:
    return has_grit(who) and _within_cover(fight, who, blow, clash)


@response(Skill.GRIT, _may_rise_to_cover)
def rise_to_cover(ref: Referee, fight: Fight, who: Warrior, blow: Blow, clash: Clash) -> None:
    """Rising among enemies means falling back, which may put the ally out of reach."""
    use_grit(ref, fight, who)
    if _may_cover(fight, who, blow, clash):
        cover(ref, fight, who, blow, clash)


def _may_shield(fight: Fight, who: Warrior, blow: Blow, clash: Clash) -> bool:
    beside = clash.target is not who and not _rows_between(who, clash.target)
    ready = Status.SHIELD_RAISED not in who.effects and worn(who, ItemKind.SHIELD) is not None
    return beside and ready and who.alert and not blow.fall


@response(Basic.RAISE_SHIELD, _may_shield)
def raise_shield(ref: Referee, fight: Fight, who: Warrior, blow: Blow, clash: Clash) -> None:
    bonus = fight.options.shield_bonus
    who.effects[Status.SHIELD_RAISED] = Effect(ROUND_END)
    clash.total += bonus
    ref.tell("shielded", who=who, ally=clash.target, bonus=bonus, total=clash.total)


def _bonus_die(skill: Skill) -> None:
    def allowed(fight: Fight, who: Warrior, blow: Blow, clash: Clash) -> bool:
        return not clash.fumbled and may_add_die(who, skill, clash.target, clash.bonus_dice)

    @response(skill, allowed)
    def add(ref: Referee, fight: Fight, who: Warrior, blow: Blow, clash: Clash) -> None:
        add_die(ref, who, skill, clash.target, clash)


for _skill in BONUS_DICE:
    _bonus_die(_skill)


def _may_soften(fight: Fight, who: Warrior, blow: Blow, clash: Clash) -> bool:
    return _own(Skill.TRAP, who, clash) and not (clash.softened or clash.stays_up)


@response(Basic.SOFTEN, _may_soften)
def soften(ref: Referee, fight: Fight, who: Warrior, blow: Blow, clash: Clash) -> None:
    who.spend(Skill.TRAP)
    clash.softened = True
    ref.tell("trap_eased", who=who, how=Basic.SOFTEN)


def _may_stay_up(fight: Fight, who: Warrior, blow: Blow, clash: Clash) -> bool:
    felling = damage_value(fight, blow, clash).value >= who.hp
    return felling and _may_soften(fight, who, blow, clash)


@response(Basic.STAY_UP, _may_stay_up)
def stay_up(ref: Referee, fight: Fight, who: Warrior, blow: Blow, clash: Clash) -> None:
    who.spend(Skill.TRAP)
    clash.stays_up = True
    ref.tell("trap_eased", who=who, how=Basic.STAY_UP)
