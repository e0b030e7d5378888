"""Losing HP, going down and getting up again."""

from functools import partial

from gyoji.engine.abilities.scope import Scope
from gyoji.engine.effects import ROUND_END, lasting
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.bounds import MOST_HP
from gyoji.games.taiga.model.state import UNCONSCIOUS_AT, TaigaState, Warrior
from gyoji.games.taiga.model.terms import Role, Skill, Status, Timing
from gyoji.games.taiga.rules.field import drop_guard, make_room, reveal
from gyoji.games.taiga.rules.situations import UNHORSED, Harm, Using
from gyoji.games.taiga.rules.standing import happen
from gyoji.games.taiga.rules.using import offered, use
from gyoji.text.message import Msg

_UNTOLD = (Status.SHIELD_RAISED,)
_TOLD_AS = {Status.STUNNED: "stunned", Status.POISON: "poisoned"}


def share_of_life(who: Warrior, percent: int) -> int:
    """A percentage of maximum HP, rounded up."""
    return -(-who.most_hp * percent // 100)


def hurt(
    ref: Referee, state: TaigaState, who: Warrior, amount: int, by: Warrior | None = None
) -> None:
    """Take HP away, down into the negative (HR-45). Heavy damage unhorses (HR-98)."""
    if amount <= 0:
        return
    if not who.undiscovered:  # only the GM can have hurt one whom nobody knows of
        reveal(ref, state, who)
    before = who.hp
    who.hp = max(-MOST_HP, before - amount)
    ref.tell("hurt", who=who, amount=amount, before=before, hp=who.hp)
    if who.hp > 0:
        if who.riding and amount >= share_of_life(who, state.options.heavy_percent):
            unhorse(ref, state, who)
    elif before > 0:
        _go_down(ref, state, who)
    elif who.hp <= UNCONSCIOUS_AT < before:
        ref.tell("unconscious", who=who)
    happen(ref, state, Timing.HURT, Harm(subject=who, other=by, amount=amount))


def _go_down(ref: Referee, state: TaigaState, who: Warrior) -> None:
    if who.role in (Role.SUMMON, Role.BARRIER):
        vanish(ref, who)
        return
    ref.tell("unconscious" if who.hp <= UNCONSCIOUS_AT else "down", who=who)
    knock_over(ref, state, who)
    # One whose fall would end the fight is asked before it does, with the rest of their side.
    if state.contested():
        offer_grit(ref, state, who)


def knock_over(ref: Referee, state: TaigaState, who: Warrior) -> None:
    """Bring down a flier or a rider who is downed or stunned, or whose mount is (HR-98)."""
    if who.flying:
        who.flying = False
        drop_guard(ref, who)
    if who.riding:
        unhorse(ref, state, who)
    elif who.carrying:
        unhorse(ref, state, state.fighter(who.master))


def vanish(ref: Referee, who: Warrior) -> None:
    who.out = True
    ref.tell("vanished", who=who)


def leave_saddle(state: TaigaState, rider: Warrior) -> None:
    if mount := state.mount_of(rider):
        mount.carrying = False
    rider.riding = False
    rider.effects.pop(Status.IRON_WALL, None)


def unhorse(ref: Referee, state: TaigaState, rider: Warrior) -> None:
    """Throw a rider, who then takes the fall."""
    leave_saddle(state, rider)
    ref.tell("unhorsed", who=rider, total=state.options.fall_total)
    UNHORSED.handlers["fall"](ref, state, rider)


def status_name(status: Status, amount: int) -> Msg:
    return Msg("status_amount" if amount else "choice.plain", what=status, amount=amount)


def afflict(
    ref: Referee, state: TaigaState, who: Warrior, status: Status, rounds: int = 0, amount: int = 0
) -> None:
    """Give a status for so many rounds, counting this one. With 0, until it is used up or ended."""
    effect = who.effects[status] = lasting(rounds, ROUND_END, amount)
    if status not in _UNTOLD:
        key = "affected_for" if rounds else _TOLD_AS.get(status, "affected")
        ref.tell(
            key, who=who, status=status_name(status, amount), rounds=effect.left, amount=amount
        )
    if status is Status.STUNNED:
        knock_over(ref, state, who)


def heal(ref: Referee, state: TaigaState, who: Warrior, amount: int) -> None:
    """Restore HP, up to the maximum. One who rises keeps their initiative (HR-50)."""
    before = who.hp
    who.hp = max(before, min(who.most_hp, before + amount))
    ref.tell("healed", who=who, before=before, hp=who.hp)
    if before <= 0 < who.hp:
        ref.tell("rose", who=who)
        if not who.hidden:
            make_room(ref, state, who)


def way_to_rise(state: TaigaState, who: Warrior) -> Scope | None:
    """Find the instant skill, such as 不屈, that a downed warrior can use."""
    return None if who.hp > 0 else next(iter(offered(state, who, Timing.INSTANT)), None)


def rise(ref: Referee, state: TaigaState, who: Warrior) -> None:
    if at := way_to_rise(state, who):
        at.situation, at.targets = Using(subject=who), [who]
        use(ref, at, who)


def _grit_question(state: TaigaState, who: Warrior, *, secret: bool = False) -> One[bool | None]:
    later, way = None if secret else False, way_to_rise(state, who)  # a window passes with None
    return One(
        "grit",
        [True, later] if way else [later],
        lambda now: Msg("choice.grit.now" if now else "choice.grit.later"),
        values={"who": who, "skill": way.ability if way else Skill.GRIT},
        fallback=later,
        secret=secret,
    )


def offer_grit(ref: Referee, state: TaigaState, who: Warrior) -> None:
    """Ask a downed warrior whether to use 不屈 now (HR-49), unless the wait would tell a secret."""
    asked = (
        who.hp <= 0 and way_to_rise(state, who) and not (who.undiscovered or state.is_discreet(who))
    )
    if asked and ref.ask(who, partial(_grit_question, state, who)):
        rise(ref, state, who)


def offer_grit_discreetly(ref: Referee, state: TaigaState, among: list[Warrior]) -> None:
    """Give the downed with closed sheets one countdown for 不屈, whether or not they have it."""
    asked = [w for w in among if state.is_discreet(w) and not (w.up or w.out or w.undiscovered)]
    for who, rises in ref.poll(asked, partial(_grit_question, state, secret=True)) if asked else ():
        if rises:
            rise(ref, state, who)
