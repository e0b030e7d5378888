"""Losing HP, going down and getting up again."""

from functools import partial

from gyoji.engine.effects import Effect
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.bounds import MOST_HP
from gyoji.games.taiga.model.state import UNCONSCIOUS_AT, TaigaState, Warrior
from gyoji.games.taiga.model.terms import Role, Skill, Status
from gyoji.games.taiga.rules.field import drop_guard, make_room, reveal
from gyoji.games.taiga.rules.moments import UNHORSED
from gyoji.text.message import Msg


def share_of_life(who: Warrior, percent: int) -> int:
    """A percentage of maximum HP, rounded up."""
    return -(-who.most_hp * percent // 100)


def hurt(ref: Referee, state: TaigaState, who: Warrior, amount: int) -> None:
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
    UNHORSED.handlers[Skill.RIDE](ref, state, rider)


def stun(ref: Referee, state: TaigaState, who: Warrior) -> None:
    if who.up and who.role is not Role.BARRIER:
        who.effects[Status.STUNNED] = Effect()
        ref.tell("stunned", who=who)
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


def has_grit(who: Warrior) -> bool:
    """Whether a warrior is down and can use 不屈."""
    return who.hp <= 0 and not who.out and bool(who.uses.get(Skill.GRIT))


def rise(ref: Referee, state: TaigaState, who: Warrior) -> None:
    """Get up with the HP that 不屈 gives."""
    heal(ref, state, who, share_of_life(who, state.options.grit_percent) - who.hp)


def use_grit(ref: Referee, state: TaigaState, who: Warrior) -> None:
    who.spend(Skill.GRIT)
    state.show(who, Skill.GRIT)
    ref.tell("used", who=who, what=Skill.GRIT)
    rise(ref, state, who)


def _grit_question(who: Warrior, *, secret: bool = False) -> One[bool | None]:
    later = None if secret else False  # a window takes None for a pass
    return One(
        "grit",
        [True, later] if has_grit(who) else [later],
        lambda now: Msg("choice.grit.now" if now else "choice.grit.later"),
        values={"who": who},
        fallback=later,
        secret=secret,
    )


def offer_grit(ref: Referee, state: TaigaState, who: Warrior) -> None:
    """Ask a downed warrior whether to use 不屈 now (HR-49), unless the wait would tell a secret."""
    asked = has_grit(who) and not (who.undiscovered or state.is_discreet(who))
    if asked and ref.ask(who, partial(_grit_question, who)):
        use_grit(ref, state, who)


def offer_grit_discreetly(ref: Referee, state: TaigaState, among: list[Warrior]) -> None:
    """Give the downed with closed sheets one countdown for 不屈, whether or not they have it."""
    asked = [w for w in among if state.is_discreet(w) and not (w.up or w.out or w.undiscovered)]
    for who, rises in ref.poll(asked, partial(_grit_question, secret=True)) if asked else ():
        if rises:
            use_grit(ref, state, who)
