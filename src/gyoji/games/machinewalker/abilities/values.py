"""The values that an expression can read."""

from gyoji.engine.abilities.scope import Scope
from gyoji.games.machinewalker.model.body import is_prone
from gyoji.games.machinewalker.model.book import known_as
from gyoji.games.machinewalker.model.crew import awake, operator
from gyoji.games.machinewalker.model.language import WORDS, Status
from gyoji.games.machinewalker.model.sight import foes
from gyoji.games.machinewalker.model.state import Gear, Unit
from gyoji.games.machinewalker.model.terms import Defence, Environment, Grade, Kind, Scale
from gyoji.games.machinewalker.rules.attributes import Clash, holders
from gyoji.games.machinewalker.rules.weapons import range_to

_NO_CLASH = Clash()


def _clash(at: Scope) -> Clash:
    return at.happening(Clash) or _NO_CLASH


def weapon_in_use(at: Scope) -> Gear | None:
    """Find the gear with which the attribute's holder is attacking, if they are."""
    clash = _clash(at)
    used = (gear for gear in at.me.gear if gear.part == clash.part and not gear.broken)
    return next(used, None) if clash.attacker is at.me else None


# Who: these replace the common words, so that no choice lists an enemy who is not perceived.


@WORDS.value("敵", "enemies")
def enemies(at: Scope) -> list[Unit]:
    return foes(at.state, at.state.outermost(at.me))


@WORDS.value("全員", "everyone", "anyone", "誰でも")
def everyone(at: Scope) -> list[Unit]:
    return [unit for unit in holders(at.state) if unit.side == at.me.side] + enemies(at)


@WORDS.value("自分以外", "others")
def others(at: Scope) -> list[Unit]:
    return [unit for unit in everyone(at) if unit is not at.me]


# A unit


@WORDS.value("ダメージレベル", "damage_level", "DL")
def damage_level(at: Scope, who: Unit) -> int:
    return max([who.damage, *(each.damage for each in who.compartments)])


@WORDS.value("装甲値", "armour")
def armour(at: Scope, who: Unit) -> int:
    return who.armour


@WORDS.value("パワー", "power")
def power(at: Scope, who: Unit) -> int:
    return who.power


@WORDS.value("行動力", "action_points")
def action_points(at: Scope, who: Unit) -> int:
    return sum(person.ap for person in awake(at.state, who))


@WORDS.value("燃料", "fuel")
def fuel(at: Scope, who: Unit) -> int:
    return who.fuel


@WORDS.value("種別", "kind")
def kind(at: Scope, who: Unit) -> Kind:
    return who.kind


@WORDS.value("状態", "status")
def status(at: Scope, who: Unit) -> list[Status]:
    holds = {
        Status.PRONE: is_prone(who),
        Status.JAMMED: any(gear.jammed for gear in who.gear),
        Status.FAINTED: not awake(at.state, who),
        Status.HIDDEN: who.hidden,
        Status.FLYING: who.flying,
    }
    return [each for each, applies in holds.items() if applies]


@WORDS.value("地形", "ground")
def ground(at: Scope, who: Unit) -> str:
    return str(at.state.field.ground(at.state.outermost(who).at).name)


@WORDS.value("距離", "distance")
def distance(at: Scope, who: Unit) -> int:
    return range_to(at.state, at.state.outermost(at.me), at.state.outermost(who))


@WORDS.value("距離", "distance")
def distance_to_other(at: Scope) -> int | None:
    return distance(at, at.other) if at.other else None


@WORDS.value("技能", "skill")
def skill(at: Scope, who: Unit, name: str) -> int | None:
    pilot = operator(at.state, who)
    return pilot.skills.get(known_as(name), 0) if pilot else None


@WORDS.value("能力値", "stat")
def stat(at: Scope, who: Unit, name: str) -> int | None:
    pilot = operator(at.state, who)
    return pilot.stats.get(known_as(name), 0) if pilot else None


# What is happening


@WORDS.value("使用武器", "own_weapon")
def own_weapon(at: Scope) -> str | None:
    clash = _clash(at)
    return clash.part.name if clash.part and clash.attacker is at.me else None


@WORDS.value("弾薬", "ammo")
def ammo(at: Scope) -> int | None:
    return gear.ammo if (gear := weapon_in_use(at)) else None


@WORDS.value("攻撃の属性", "attack_traits", "属性")
def attack_traits(at: Scope) -> list[str]:
    return list(part.traits) if (part := _clash(at).part) else []


@WORDS.value("格闘攻撃", "melee_attack")
def melee_attack(at: Scope) -> bool:
    return bool((part := _clash(at).part) and part.melee)


@WORDS.value("射撃攻撃", "shooting_attack")
def shooting_attack(at: Scope) -> bool:
    return bool((part := _clash(at).part) and not part.melee)


@WORDS.value("クリティカル命中", "critical_hit")
def critical_hit(at: Scope) -> bool:
    return _clash(at).critical


@WORDS.value("与えたレベル", "levels_dealt", "受けたレベル")
def levels_dealt(at: Scope) -> int:
    return _clash(at).levels


@WORDS.value("判定技能", "skill_checked")
def skill_checked(at: Scope) -> str | None:
    return _clash(at).skill or None


@WORDS.value("防御方法", "defence")
def defence(at: Scope) -> Defence | None:
    return _clash(at).defence


@WORDS.value("成功", "succeeded")
def succeeded(at: Scope, grade: Grade) -> bool:
    return grade >= Grade.SUCCESS


@WORDS.value("失敗", "failed")
def failed(at: Scope, grade: Grade) -> bool:
    return grade < Grade.SUCCESS


@WORDS.value("環境", "environment")
def environment(at: Scope) -> Environment:
    return Environment(at.state.options.environment)


@WORDS.value("スケール", "scale")
def scale(at: Scope) -> Scale:
    return Scale(at.state.options.scale)
