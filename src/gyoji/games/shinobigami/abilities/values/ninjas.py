"""What can be read of a ninja."""

from gyoji.engine.abilities.scope import Scope
from gyoji.games.shinobigami.model import information
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.ninpo.words import WORDS, Kind, Rank
from gyoji.games.shinobigami.model.state import Ninja
from gyoji.games.shinobigami.model.terms import (
    AILMENTS,
    FIELDS,
    Ailment,
    Clan,
    Emotion,
    InfoKind,
    SkillField,
)
from gyoji.games.shinobigami.rules import ailments, conditions, costs
from gyoji.text.typed import fold

value = WORDS.value


@value("プロット", "plot")
def plot(at: Scope, who: Ninja) -> int | None:
    return who.plot


@value("プロット差", "plot_gap")
def plot_gap(at: Scope, who: Ninja, other: Ninja) -> int | None:
    return None if who.plot is None or other.plot is None else abs(who.plot - other.plot)


@value("生命力", "life")
def life(at: Scope, who: Ninja) -> int:
    return conditions.life(at.state, who)


@value("追加生命力", "extra_life")
def extra_life(at: Scope, who: Ninja) -> int:
    return 0 if who.sheet.life else conditions.extra_life(at.state, who)


@value("失った生命力", "life_lost")
def life_lost(at: Scope, who: Ninja) -> int:
    return len(who.lost) + who.extra_lost


@value("失った分野", "fields_lost")
def fields_lost(at: Scope, who: Ninja) -> list[SkillField]:
    return who.lost


@value("残りコスト", "allowance")
def allowance(at: Scope, who: Ninja) -> int:
    return costs.allowance(at.state, who)


@value("消費済みコスト", "cost_spent")
def cost_spent(at: Scope, who: Ninja) -> int:
    return who.spent


@value("逆凪", "sakanagi")
def sakanagi(at: Scope, who: Ninja) -> bool:
    return who.sakanagi


@value("変調", "ailments")
def ailments_held(at: Scope, who: Ninja) -> list[Ailment]:
    return [ailment for ailment in AILMENTS if ailments.stacks(who, ailment)]


@value("変調数", "ailment_count")
def ailment_count(at: Scope, who: Ninja) -> int:
    """Count the different ailments, the table's own included."""
    return len(ailments.held(who))


@value("感情", "emotion")
def emotion(at: Scope, who: Ninja, toward: Ninja) -> Emotion | None:
    return who.feeling(toward)


@value("情報", "information")
def information_held(at: Scope, who: Ninja, about: Ninja) -> list[InfoKind]:
    held = {info.kind for info in who.knows if info.about == about.id} - {InfoKind.SECRET}
    secrets = information.pieces(at.state, about, InfoKind.SECRET)
    if not all(information.lacks(at.state, who, info) for info in secrets):
        held.add(InfoKind.SECRET)
    return [kind for kind in InfoKind if kind in held and who is not about]


@value("秘密公開", "secret_is_public")
def secret_is_public(at: Scope, who: Ninja) -> bool:
    return any(which.secret.public for which in information.written_secrets(at.state, who))


@value("忍具数", "tool_count")
def tool_count(at: Scope, who: Ninja) -> int:
    return who.tool_count


@value("プライズ数", "prize_count")
def prize_count(at: Scope, who: Ninja) -> int:
    """Count those that the table has seen them hold."""
    prizes = information.prizes(at.state)
    return sum(prize.holder == who.id and not prize.secret_holder for prize in prizes)


@value("特技", "skills")
def skills(at: Scope, who: Ninja) -> list[Skill]:
    return list(conditions.skills(at.state, who))


@value("修得忍法", "learned")
def learned(at: Scope, who: Ninja) -> list[str]:
    kit = conditions.kit(at.state, who)
    held = (one for place, one in enumerate(kit.ninpo) if place not in kit.off)
    return [one.name for one in held if one.type is not Kind.BACKGROUND]


@value("控え", "reserve")
def reserve(at: Scope, who: Ninja) -> list[str]:
    return [getattr(one, "name", str(one)) for one in who.sheet.reserve]


@value("追加忍法", "extra_ninpo")
def extra_ninpo(at: Scope, who: Ninja) -> list[str]:
    shown = (who.sheet.ougi[place] for place in who.shown)
    return [getattr(one, "name", str(one)) for ougi in shown for one in ougi.ninpo]


@value("流派", "clan")
def clan(at: Scope, who: Ninja) -> Clan | None:
    return who.sheet.clan


@value("得意分野", "speciality")
def speciality(at: Scope, who: Ninja) -> SkillField | None:
    sheet = who.sheet
    return sheet.speciality or (FIELDS[list(Clan).index(sheet.clan)] if sheet.clan else None)


@value("階級", "rank")
def rank(at: Scope, who: Ninja) -> Rank | None:
    return next((each for each in Rank if fold(each) == fold(who.sheet.rank)), None)


@value("信念", "belief")
def belief(at: Scope, who: Ninja) -> str | None:
    return who.sheet.belief or None


@value("脅威度", "threat")
def threat(at: Scope, who: Ninja) -> int | None:
    return who.sheet.threat


@value("タグ", "tags")
def tags(at: Scope, who: Ninja) -> list[str]:
    return list(who.sheet.tags)


@value("忍者", "is_ninja")
def is_ninja(at: Scope, who: Ninja) -> bool:
    return not who.sheet.life


@value("PC", "is_pc")
def is_pc(at: Scope, who: Ninja) -> bool:
    return not (who.sheet.npc or who.master)


@value("従者", "followers")
def followers(at: Scope, who: Ninja) -> list[Ninja]:
    return [other for other in at.state.here() if other.master == who.id]


@value("登場中", "in_scene")
def in_scene(at: Scope, who: Ninja) -> bool:
    return who.present and not who.out


@value("脱落済み", "dropped_out")
def dropped_out(at: Scope, who: Ninja) -> bool:
    return who.dropped and who.out


@value("死亡", "dead")
def dead(at: Scope, who: Ninja) -> bool:
    return who.dead
