"""What players can do without being asked."""

from collections.abc import Callable
from typing import Annotated, Any

from gyoji.engine import secrets
from gyoji.engine.controls import Among, control
from gyoji.engine.picks import Pick, running
from gyoji.engine.prompts import Label
from gyoji.engine.questions import wire
from gyoji.engine.referee import EndAction, Referee
from gyoji.errors import Refused
from gyoji.games.shinobigami.model import information
from gyoji.games.shinobigami.model.choices import Act, SpecialTool, Use
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.ninpo.words import Rule, Trigger
from gyoji.games.shinobigami.model.situations import Situation
from gyoji.games.shinobigami.model.state import Info, Ninja, ShinobigamiState, Stage
from gyoji.games.shinobigami.model.terms import InfoKind, Phase, Tool
from gyoji.games.shinobigami.rules import (
    checks,
    declaring,
    extra_ninpo,
    knowledge,
    presence,
    recovery,
    remedies,
    scenes,
    tools,
    using,
)
from gyoji.games.shinobigami.rules.conditions import is_under, kit
from gyoji.games.shinobigami.rules.evening import in_master_scene
from gyoji.games.shinobigami.view import labels
from gyoji.text.message import Msg, Text, term

type Held = Pick[Ninja, Any]


def each(
    items: Callable[[ShinobigamiState, Ninja], list[tuple[Any, Text]]],
    *,
    own: bool = False,
    fallen: bool = False,
) -> Among:
    """Offer each fighter's items in one field.

    With `own`, only those of the seat's fighters; with `fallen`, even if they have dropped out.
    """

    def options(state: ShinobigamiState, seat: str) -> list[Held]:
        ninjas = [n for n in state.fighters if n.seat == seat or not own]
        return [
            Pick(f"{ninja.id} {wire(item)}", ninja, item, Label(text, group=ninja.name))
            for ninja in ninjas
            if not (own and ninja.out) or (fallen and ninja.dropped and not ninja.dead)
            for item, text in items(state, ninja)
        ]

    return Among(options)


def _in_main_fight(state: ShinobigamiState) -> bool:
    return not state.over and state.fighting and state.phase is Phase.MAIN


def _in_drama(state: ShinobigamiState) -> bool:
    """Whether a player's drama scene is open, as it still is after its check."""
    return not state.over and state.stage in (Stage.DRAMA, Stage.SCENE_END)


def _in_talk(state: ShinobigamiState) -> bool:
    return _in_drama(state) or (in_master_scene(state) and not state.over)


def _text(look: Label | Text) -> Text:
    return look.text if isinstance(look, Label) else look


def _any_time_acts(state: ShinobigamiState, ninja: Ninja) -> list[tuple[Act, Text]]:
    acts = remedies.open_to(state, ninja) if recovery.needs_care(ninja) else []
    acts += using.usable(state, ninja, Trigger.ANY_TIME)
    acts += tools.special(state, ninja, Trigger.ANY_TIME, Situation(ninja))
    acts += extra_ninpo.hidden(ninja)
    return [(act, _text(labels.act(state, ninja, act))) for act in acts]


@control(players=True, when=running, final=True)
def use_now(
    ref: Referee, state: ShinobigamiState, what: Annotated[Held, each(_any_time_acts, own=True)]
) -> None:
    """Use a remedy, 追加忍法, or a ninpo or 特殊忍具 that has no set moment."""
    if isinstance(what.item, Use):
        using.use(ref, state, what.who, what.item.ninpo)
    elif isinstance(what.item, SpecialTool):
        tools.use_special(ref, state, what.who, what.item, Situation(what.who))
    elif what.item in extra_ninpo.hidden(what.who):
        extra_ninpo.show(ref, state, what.who, what.item.ougi)
    else:
        remedies.tend(ref, state, what.who, what.item)


def _declarable(state: ShinobigamiState, ninja: Ninja) -> list[tuple[int, Text]]:
    return [(place, ninpo.name) for place, ninpo in enumerate(kit(state, ninja).ninpo)]


@control(players=True, when=running, final=True)
def declare_ninpo(
    ref: Referee,
    state: ShinobigamiState,
    what: Annotated[Held, each(_declarable, own=True, fallen=True)],
) -> None:
    """Declare any ninpo, whatever its trigger and wherever its user is, for the GM to rule on."""
    declaring.declare(ref, state, what.who, kit(state, what.who).ninpo[what.item])


def _stand_ins(state: ShinobigamiState, ninja: Ninja) -> list[tuple[Skill | None, Text]]:
    skills = checks.usable_skills(state, ninja)
    return [*((skill, term(skill)) for skill in skills), (None, Msg("choice.nearest"))]


@control(players=True, when=running)
def pick_skill(
    ref: Referee, state: ShinobigamiState, what: Annotated[Held, each(_stand_ins, own=True)]
) -> None:
    """Pick the skill that stands in for the next roll, even a farther one than is needed."""
    what.who.detour = what.item
    ref.tell("will_substitute", who=what.who, skill=what.look.text)


def _own_here(state: ShinobigamiState, seat: str) -> list[Ninja]:
    return [ninja for ninja in state.here() if ninja.seat == seat]


@control(players=True, when=_in_main_fight, final=True)
def withdraw(
    ref: Referee,
    state: ShinobigamiState,
    who: Annotated[Ninja, Among(_own_here)],
    leaving: bool = True,
) -> None:
    """Drop out of a main-phase fight at the round's end, or take that back."""
    who.leaving = leaving
    ref.tell("will_leave" if leaving else "will_stay", who=who)


def _could_walk_in(state: ShinobigamiState, seat: str) -> list[Ninja]:
    host = state.fighter(state.acting)
    return [
        ninja
        for ninja in state.standing()
        if ninja.seat == seat
        and not ninja.present
        and scenes.may_appear(state, ninja)
        and (ninja.feeling(host) or Info(InfoKind.LOCATION, host.id) in ninja.knows)
    ]


@control(players=True, when=_in_drama, final=True)
def walk_in(
    ref: Referee, state: ShinobigamiState, who: Annotated[Ninja, Among(_could_walk_in)]
) -> None:
    """Enter the drama scene of someone whose 居所 one holds, or toward whom one has an emotion."""
    ref.tell("enters", who=who)
    bring_in(ref, state, who)


def _open_to_joiners(state: ShinobigamiState) -> bool:
    return _in_main_fight(state) and state.stage not in (Stage.SPOILS, Stage.FIGHT_OVER)


def _could_join(state: ShinobigamiState, seat: str) -> list[Ninja]:
    return [ninja for ninja in scenes.drawn_in(state) if ninja.seat == seat]


@control(players=True, when=_open_to_joiners, final=True)
def join_fight(
    ref: Referee, state: ShinobigamiState, who: Annotated[Ninja, Among(_could_join)]
) -> None:
    """Join a fight that is under way (戦闘乱入)."""
    if scenes.is_let_in(ref, state, who):
        ref.tell("joined", who=[who])
        bring_in(ref, state, who)


def bring_in(ref: Referee, state: ShinobigamiState, ninja: Ninja) -> None:
    """Bring a ninja into the scene. If plots are being made, everyone plots afresh."""
    presence.let_in(state, ninja)
    presence.announce(ref, state, [ninja])
    if state.stage is Stage.PLOT:
        ref.tell("plot_again")
        raise EndAction
    presence.say_when_they_act(ref, state, ninja)


type Gift = Info | int | Tool | SpecialTool  # a number is a prize's place on the table


def _givable_information(state: ShinobigamiState, ninja: Ninja) -> list[Info]:
    """List all that a ninja knows, even unseen by the table, but for their own 秘密."""

    def holds(info: Info) -> bool:
        if which := information.secret_behind(state, info):
            return ninja.id in which.secret.knowers and which.card.who != ninja.id
        return info in ninja.knows or info == Info(InfoKind.LOCATION, ninja.id)

    infos = list(filter(holds, information.discoverable(state)))
    if state.options.give_ougi:
        infos += information.pieces(state, ninja, InfoKind.OUGI)
        infos += [info for info in ninja.knows if info.kind is InfoKind.OUGI]
    return infos


def givable(state: ShinobigamiState, ninja: Ninja) -> list[tuple[Gift, Text]]:
    if not ninja.present:
        return []
    infos = _givable_information(state, ninja)
    gifts: list[tuple[Gift, Text]] = [(info, information.name_of(state, info)) for info in infos]
    if state.options.give_tools and not is_under(state, ninja, Rule.NO_GIVING):
        gifts += [(tool, _text(labels.act(state, ninja, tool))) for tool in tools.kinds_held(ninja)]
    prizes = enumerate(information.prizes(state))
    return gifts + [(at, Msg("choice.prize", prize=p)) for at, p in prizes if p.holder == ninja.id]


@control(players=True, when=_in_talk, final=True)
def hand_over(
    ref: Referee,
    state: ShinobigamiState,
    what: Annotated[Held, each(givable, own=True)],
    to: Annotated[Ninja, Among(lambda state, _: state.here())],
) -> None:
    """Give information, a tool or a prize to someone in the scene. It is not shared onward."""
    if to is what.who:
        raise Refused("bad.oneself")
    if isinstance(what.item, Info):
        ref.tell("hands_over", who=what.who, what=what.look.text, to=to)
        knowledge.gain(ref, state, [to], what.item, shares=False)
    elif isinstance(what.item, int):
        secrets.hand_over(ref, state, information.prizes(state)[what.item], to)
    else:
        tools.give(ref, state, what.who, what.item, to)


PLAYER_CONTROLS = [use_now, declare_ninpo, pick_skill, withdraw, walk_in, join_fight, hand_over]
