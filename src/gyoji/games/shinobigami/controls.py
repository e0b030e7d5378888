"""What players can do without being asked."""

from collections.abc import Callable
from typing import Annotated, Any, TypeAlias

from gyoji.engine.controls import Among, control
from gyoji.engine.picks import Pick, running
from gyoji.engine.prompts import Label
from gyoji.engine.questions import wire
from gyoji.engine.referee import EndAction, Referee
from gyoji.errors import Refused
from gyoji.games.shinobigami import checks, evening, knowledge, labels, recovery, scenes
from gyoji.games.shinobigami.grid import Skill
from gyoji.games.shinobigami.moments import Act, Use
from gyoji.games.shinobigami.ninpo import using
from gyoji.games.shinobigami.ninpo.words import Trigger
from gyoji.games.shinobigami.state import Fight, Info, Ninja, Stage
from gyoji.games.shinobigami.terms import InfoKind, Phase
from gyoji.text.message import Msg, Text, term

Held: TypeAlias = Pick[Ninja, Any]


def each(items: Callable[[Fight, Ninja], list[tuple[Any, Text]]], *, own: bool = False) -> Among:
    def options(fight: Fight, seat: str) -> list[Held]:
        ninjas = [n for n in fight.standing() if n.seat == seat] if own else fight.fighters
        return [
            Pick(f"{ninja.id} {wire(item)}", ninja, item, Label(text, group=ninja.name))
            for ninja in ninjas
            for item, text in items(fight, ninja)
        ]

    return Among(options)


def _in_main_fight(fight: Fight) -> bool:
    return not fight.over and fight.fighting and fight.phase is Phase.MAIN


def _in_drama(fight: Fight) -> bool:
    return not fight.over and fight.stage is Stage.DRAMA


def _any_time_acts(fight: Fight, ninja: Ninja) -> list[tuple[Act, Text]]:
    acts = recovery.remedies(fight, ninja) if recovery.needs_care(ninja) else []
    acts += using.usable(fight, ninja, Trigger.ANY_TIME) if ninja.present else []
    looks = [labels.act(fight, ninja, act) for act in acts]
    return [
        (act, look.text if isinstance(look, Label) else look)
        for act, look in zip(acts, looks, strict=True)
    ]


@control(players=True, when=running)
def use_now(
    ref: Referee, fight: Fight, what: Annotated[Held, each(_any_time_acts, own=True)]
) -> None:
    """兵糧丸, 不死身, support ninpo with no set moment, and equipment that the GM applies."""
    if isinstance(what.item, Use):
        using.use(ref, fight, what.who, what.item.ninpo)
    else:
        recovery.tend(ref, fight, what.who, what.item)


def _stand_ins(fight: Fight, ninja: Ninja) -> list[tuple[Skill | None, Text]]:
    skills = checks.usable_skills(ninja)
    return [*((skill, term(skill)) for skill in skills), (None, Msg("choice.nearest"))]


@control(players=True, when=running)
def pick_skill(
    ref: Referee, fight: Fight, what: Annotated[Held, each(_stand_ins, own=True)]
) -> None:
    """A player may substitute from a farther skill than they need to."""
    what.who.detour = what.item
    ref.tell("will_substitute", who=what.who, skill=what.look.text)


def _own_here(fight: Fight, seat: str) -> list[Ninja]:
    return [ninja for ninja in fight.here() if ninja.seat == seat]


@control(players=True, when=_in_main_fight)
def withdraw(
    ref: Referee, fight: Fight, who: Annotated[Ninja, Among(_own_here)], leaving: bool = True
) -> None:
    who.leaving = leaving
    ref.tell("will_leave" if leaving else "will_stay", who=who)


def _could_walk_in(fight: Fight, seat: str) -> list[Ninja]:
    host = fight.fighter(fight.acting)
    return [
        ninja
        for ninja in fight.standing()
        if ninja.seat == seat
        and not ninja.present
        and scenes.may_appear(fight, ninja)
        and (ninja.feeling(host) or Info(InfoKind.LOCATION, host.id) in ninja.knows)
    ]


@control(players=True, when=_in_drama)
def walk_in(ref: Referee, fight: Fight, who: Annotated[Ninja, Among(_could_walk_in)]) -> None:
    ref.tell("enters", who=who)
    bring_in(ref, fight, who)


def _before_the_reveal(fight: Fight) -> bool:
    return _in_main_fight(fight) and fight.stage in (Stage.DECLARING, Stage.PLOT)


def _could_join(fight: Fight, seat: str) -> list[Ninja]:
    return [ninja for ninja in scenes.drawn_in(fight) if ninja.seat == seat]


@control(players=True, when=_before_the_reveal)
def join_fight(ref: Referee, fight: Fight, who: Annotated[Ninja, Among(_could_join)]) -> None:
    """戦闘乱入 in a later round."""
    ref.tell("joined", who=[who])
    bring_in(ref, fight, who)


def bring_in(ref: Referee, fight: Fight, ninja: Ninja) -> None:
    """If plots are being made, everyone plots afresh with the newcomer."""
    evening.let_in(fight, ninja)
    if fight.stage is Stage.PLOT:
        ref.tell("plot_again")
        raise EndAction


def _givable(fight: Fight, ninja: Ninja) -> list[tuple[Info | int, Text]]:
    """One's own secret cannot be given away."""
    infos = [info for info in knowledge.holdings(ninja) if info != Info(InfoKind.SECRET, ninja.id)]
    gifts: list[tuple[Info | int, Text]] = [
        (info, knowledge.name_of(fight, info)) for info in infos
    ]
    gifts += [
        (at, Msg("choice.prize", prize=p))
        for at, p in enumerate(fight.prizes)
        if p.holder == ninja.id
    ]
    return gifts if ninja.present else []


@control(players=True, when=_in_drama)
def hand_over(
    ref: Referee,
    fight: Fight,
    what: Annotated[Held, each(_givable, own=True)],
    to: Annotated[Ninja, Among(lambda fight, _: fight.here())],
) -> None:
    if to is what.who:
        raise Refused("bad.oneself")
    ref.tell("hands_over", who=what.who, what=what.look.text, to=to)
    if isinstance(what.item, Info):
        knowledge.gain(ref, fight, [to], what.item, shares=False)
    else:
        knowledge.hand_prize(ref, fight, what.item, to)


CONTROLS = [use_now, pick_skill, withdraw, walk_in, join_fight, hand_over]
