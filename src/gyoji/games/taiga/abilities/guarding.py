"""Skills that turn a blow aside, from oneself or from an ally."""

from gyoji.engine.effects import ROUND_END, Effect
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import Basic, ItemKind, Role, Skill, Stat, Status
from gyoji.games.taiga.rules.actions import afflict
from gyoji.games.taiga.rules.damage import has_grit, use_grit
from gyoji.games.taiga.rules.modifiers import ARMOUR_PLUS, Modifier
from gyoji.games.taiga.rules.moments import ON_DEFENCE, Blow, Clash, action, only_if, response
from gyoji.games.taiga.rules.reactions import BONUS_DICE, add_die, may_add_die
from gyoji.games.taiga.rules.values import crosses_edge, damage_value, worn


@action(Skill.IRON_WALL, only_if(lambda state, me: Status.IRON_WALL not in me.effects), quiet=True)
def iron_wall(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    afflict(ref, state, me, Status.IRON_WALL)


@ON_DEFENCE.on(Status.IRON_WALL)
def walled(state: TaigaState, who: Warrior, stat: Stat) -> Modifier:
    """鉄壁 multiplies the base stat and the armour alone (HR-54), so it is added as a bonus."""
    armour = worn(who, ItemKind.ARMOUR)
    covered = who.stats[stat] + ((armour and armour.bonus(stat)) or 0)
    return ARMOUR_PLUS, Skill.IRON_WALL, covered * (state.options.iron_wall_factor - 1)


def _own(skill: Skill, who: Warrior, clash: Clash) -> bool:
    return clash.target is who and bool(who.uses.get(skill)) and who.alert


def _may_dodge(state: TaigaState, who: Warrior, blow: Blow, clash: Clash) -> bool:
    return _own(Skill.DODGE, who, clash) and not (blow.sure_hit or blow.fall)


@response(Skill.DODGE, _may_dodge)
def dodge(ref: Referee, state: TaigaState, who: Warrior, blow: Blow, clash: Clash) -> None:
    """回避: cancel an attack or a trap (HR-66)."""
    who.spend(Skill.DODGE)
    clash.evaded = True
    ref.tell("dodged", who=who)


def _may_counter(state: TaigaState, who: Warrior, blow: Blow, clash: Clash) -> bool:
    return _own(Skill.COUNTER, who, clash) and bool(blow.by and not crosses_edge(who, blow.by))


@response(Skill.COUNTER, _may_counter)
def counter(ref: Referee, state: TaigaState, who: Warrior, blow: Blow, clash: Clash) -> None:
    """カウンター: return the margin to the attacker (HR-52)."""
    who.spend(Skill.COUNTER)
    clash.countered = True
    ref.tell("countered", who=who, margin=blow.total - clash.total)


def _rows_between(who: Warrior, ally: Warrior) -> int:
    rowless = Status.ROWLESS in who.effects or Status.ROWLESS in ally.effects
    return 1 if rowless else abs(who.row - ally.row)


def _spends_use(state: TaigaState, who: Warrior, ally: Warrior) -> bool:
    """Whether a cover spends a use. In one's own row it is unlimited (HR-58)."""
    return state.options.cover_spends_use or _rows_between(who, ally) > 0


def _within_cover(state: TaigaState, who: Warrior, blow: Blow, clash: Clash) -> bool:
    """Whether a warrior, once standing, could cover the target.

    Each row costs a move (HR-56, HR-57). A flier costs one more, and needs wings
    (HR-111, HR-112).
    """
    ally = clash.target
    if ally is who or blow.fall or ally.role is Role.BARRIER or Skill.SACRIFICE not in who.uses:
        return False
    can_fly = who.flying or Status.WINGS in who.effects or who.uses.get(Skill.FLIGHT)
    if (ally.flying and not can_fly) or crosses_edge(who, ally):
        return False
    affordable = _rows_between(who, ally) + ally.flying <= who.rights
    return affordable and (who.uses[Skill.SACRIFICE] > 0 or not _spends_use(state, who, ally))


def _may_cover(state: TaigaState, who: Warrior, blow: Blow, clash: Clash) -> bool:
    return who.alert and _within_cover(state, who, blow, clash)


@response(Skill.SACRIFICE, _may_cover)
def cover(ref: Referee, state: TaigaState, who: Warrior, blow: Blow, clash: Clash) -> None:
    """自己犠牲: take an ally's damage as it stands, without leaving one's row."""
    ally = clash.target
    if _spends_use(state, who, ally):
        who.spend(Skill.SACRIFICE)
    moves = _rows_between(who, ally) + ally.flying
    who.pay_moves(moves)
    clash.protector = who
    ref.tell("covered_afar" if moves else "covered", who=who, ally=ally, moves=moves)


def _may_rise_to_cover(state: TaigaState, who: Warrior, blow: Blow, clash: Clash) -> bool:
    return has_grit(who) and _within_cover(state, who, blow, clash)


@response(Skill.GRIT, _may_rise_to_cover)
def rise_to_cover(ref: Referee, state: TaigaState, who: Warrior, blow: Blow, clash: Clash) -> None:
    """Rise with 不屈 and cover (HR-51), unless falling back puts the ally out of reach."""
    use_grit(ref, state, who)
    if _may_cover(state, who, blow, clash):
        cover(ref, state, who, blow, clash)


def _may_shield(state: TaigaState, who: Warrior, blow: Blow, clash: Clash) -> bool:
    beside = clash.target is not who and not _rows_between(who, clash.target)
    ready = Status.SHIELD_RAISED not in who.effects and worn(who, ItemKind.SHIELD) is not None
    return beside and ready and who.alert and not blow.fall


@response(Basic.RAISE_SHIELD, _may_shield)
def raise_shield(ref: Referee, state: TaigaState, who: Warrior, blow: Blow, clash: Clash) -> None:
    """盾かざし: add to the defence of an ally in one's row, once a round (HR-18)."""
    bonus = state.options.shield_bonus
    who.effects[Status.SHIELD_RAISED] = Effect(ROUND_END)
    clash.total += bonus
    ref.tell("shielded", who=who, ally=clash.target, bonus=bonus, total=clash.total)


def _bonus_die(skill: Skill) -> None:
    def allowed(state: TaigaState, who: Warrior, blow: Blow, clash: Clash) -> bool:
        return not clash.fumbled and may_add_die(who, skill, clash.target, clash.bonus_dice)

    @response(skill, allowed)
    def add(ref: Referee, state: TaigaState, who: Warrior, blow: Blow, clash: Clash) -> None:
        add_die(ref, who, skill, clash.target, clash)


for _skill in BONUS_DICE:
    _bonus_die(_skill)


def _may_soften(state: TaigaState, who: Warrior, blow: Blow, clash: Clash) -> bool:
    return _own(Skill.TRAP, who, clash) and not (clash.softened or clash.stays_up)


@response(Basic.SOFTEN, _may_soften)
def soften(ref: Referee, state: TaigaState, who: Warrior, blow: Blow, clash: Clash) -> None:
    """Spend トラップ to halve an unfound trap's damage (HR-71)."""
    who.spend(Skill.TRAP)
    clash.softened = True
    ref.tell("trap_eased", who=who, how=Basic.SOFTEN)


def _may_stay_up(state: TaigaState, who: Warrior, blow: Blow, clash: Clash) -> bool:
    felling = damage_value(state, blow, clash).value >= who.hp
    return felling and _may_soften(state, who, blow, clash)


@response(Basic.STAY_UP, _may_stay_up)
def stay_up(ref: Referee, state: TaigaState, who: Warrior, blow: Blow, clash: Clash) -> None:
    """Spend トラップ to stay at 1 HP against an unfound trap (HR-71)."""
    who.spend(Skill.TRAP)
    clash.stays_up = True
    ref.tell("trap_eased", who=who, how=Basic.STAY_UP)
