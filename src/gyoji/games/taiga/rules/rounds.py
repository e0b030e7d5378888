"""A round's opening, the order of turns and the round's end. Ambushes change all three."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter

from msgspec.structs import replace

from gyoji.engine.abilities.effects import expire
from gyoji.engine.abilities.using import MOST_REACTIONS
from gyoji.engine.effects import ROUND_END, Effect, tick
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model import formulas
from gyoji.games.taiga.model.kits import kit_of
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import (
    Basic,
    Duration,
    Grade,
    Phase,
    Role,
    Stat,
    Status,
    Timing,
    Value,
)
from gyoji.games.taiga.rules.actions import Deed, Do, Handle, action_label, carry_out, skill_orders
from gyoji.games.taiga.rules.checks import beats, roll_check, spell_penalties, spells_on
from gyoji.games.taiga.rules.damage import hurt, offer_grit, vanish
from gyoji.games.taiga.rules.standing import happen_to_all
from gyoji.games.taiga.rules.values import current, keenest_foe, modified
from gyoji.text.message import Msg

AMBUSH_BONUS = 10
_LARGEST_INITIATIVE = 9999
_initiative = attrgetter("initiative")
_SHORTER: dict[str | None, Duration] = {
    Duration.TWO_ROUNDS: Duration.ROUND,
    Duration.THREE_ROUNDS: Duration.TWO_ROUNDS,
}

Offers = Callable[[TaigaState, Warrior], Sequence[Deed]]


def open_round(ref: Referee, state: TaigaState) -> None:
    """Begin a round, and offer the skills that count toward initiative (HR-01)."""
    state.round, state.phase = min(999, state.round + 1), Phase.INITIATIVE
    ref.tell("round", round=state.round)
    if state.ambushers:
        _spring_ambush(ref, state)
    if state.round == 1:
        happen_to_all(ref, state, Timing.FIGHT_START)
    _offer(ref, state, "opening", _instant_skills)


def roll_initiative(ref: Referee, state: TaigaState) -> None:
    """Roll initiative, with 10 for ambushers (HR-35), and then offer the tomes (HR-02).

    Those who are down, or were when the last round ended, keep their value (HR-03,
    HR-50).
    """
    state.phase = Phase.TURNS
    for who in state.fighters:
        if who.out or who.role is Role.BARRIER:
            continue
        kept = who.keeps_initiative or who.hp <= 0
        who.waiting, who.keeps_initiative = True, False
        if state.options.early_rights:
            who.grant_rights()
        if kept and who.initiative:
            continue
        _roll_initiative(ref, state, who)
    _offer(ref, state, "tome", _tomes)


def _roll_initiative(ref: Referee, state: TaigaState, who: Warrior) -> None:
    roll = (
        ref.roll(1, state.options.initiative_die) if "出目" in state.formulas.initiative else None
    )
    stat = current(state, who, Stat.AGILITY)
    rolled = formulas.initiative(state, who, ref, roll.total if roll else 0, stat)
    bonus = AMBUSH_BONUS if who.side == state.ambushers else 0
    total = modified(state, who, Value.INITIATIVE, rolled) + bonus
    who.initiative = max(1, min(_LARGEST_INITIATIVE, total))
    if roll and total == roll.total + stat + bonus:
        key = "initiative_ambush" if bonus else "initiative"
        ref.tell(key, who=who, roll=roll, stat=stat, bonus=bonus, total=who.initiative)
    else:
        ref.tell("initiative_is", who=who, roll=roll or "", total=who.initiative)


def _instant_skills(state: TaigaState, who: Warrior) -> Sequence[Deed]:
    has_any = Timing.OPENING in kit_of(state, who).ready
    return skill_orders(state, who, Timing.OPENING) if has_any else ()


def _tomes(state: TaigaState, who: Warrior) -> list[Handle]:
    return [
        Handle(at, who.id)
        for at, item in enumerate(who.bag)
        if item.ground not in (None, state.ground) and not who.off_field  # HR-31
    ]


def _question(state: TaigaState, key: str, offers: Offers, who: Warrior) -> One[Deed | None]:
    return One(
        key,
        [*offers(state, who), None] if who.alert else [None],
        lambda order: action_label(state, who, order) if order else Msg("engine.pass"),
        order="no_opening",
        secret=state.is_discreet(who),
    )


def _offer(ref: Referee, state: TaigaState, key: str, offers: Offers) -> None:
    """Let everyone act around initiative. The first round waits; later ones give a countdown."""
    question = partial(_question, state, key, offers)
    among = [who for who in state.fighters if not who.undiscovered]
    discreet = [who for who in among if state.is_discreet(who)] if state.story.closed else []
    closed = [who for who in discreet if who.alert]
    if closed and state.round == 1:  # one countdown, whatever they have; later, any moment serves
        for who, order in ref.poll(closed, question):
            if order and order in offers(state, who):
                carry_out(ref, state, who, order)
    among = [who for who in among if who not in discreet]
    for _ in range(MOST_REACTIONS):  # a skill with no limit could be used for ever
        if not (able := [who for who in among if who.alert and offers(state, who)]):
            return
        if state.round == 1:
            chosen = [(who, order) for who, order in ref.ask_all(able, question) if order]
            among = [who for who, _ in chosen]
        else:
            first = ref.window(able, question)
            chosen, among = ([first], able) if first else ([], [])
        for who, order in chosen:
            if order in offers(state, who):
                carry_out(ref, state, who, order)
            # Nobody wants to end the shape that they have just taken.
            if offers(state, who) == [Do(Basic.UNSHIFT, who.id)]:
                among = [other for other in among if other is not who]


def _spring_ambush(ref: Referee, state: TaigaState) -> None:
    """Begin an ambush, unless an ambusher's spells give it away to the keenest enemy (HR-38).

    The undiscovered do not roll, since the enemy's roll would tell of them.
    """
    for who in [who for who in state.fighters if not who.undiscovered]:
        watcher = keenest_foe(state, who)
        if who.side == state.ambushers and who.up and spells_on(who) and watcher:
            why = Msg("why.ambush")
            sneak = roll_check(
                ref, state, who, Stat.AGILITY, why, [watcher], spell_penalties(state, who)
            )
            watch = roll_check(ref, state, watcher, Stat.SPIRIT, Msg("why.watch"), [who])
            if not beats(sneak, watch):
                ref.tell("ambush_failed")
                state.ambushers = watcher.side if sneak.grade is Grade.FUMBLE else ""
                break
    if state.ambushers:
        ref.tell("ambush", side=state.ambushers)
        for who in state.fighters:
            if who.side != state.ambushers and who.role is not Role.BARRIER:
                who.effects[Status.ROWLESS] = Effect(ROUND_END)


def precedence(who: Warrior) -> tuple[int, int, bool]:
    """The key of the order of turns (HR-10). Ties go to 機敏, then PCs, then the first listed."""
    return who.initiative, who.stats[Stat.AGILITY], not who.sheet.npc


def next_up(ref: Referee, state: TaigaState) -> Warrior | None:
    """Find who acts next. One who is down may rise on their count, or it passes (HR-04)."""
    while waiting := [who for who in state.fighters if who.waiting]:
        count = max(map(_initiative, waiting))
        who, *tied = [who for who in waiting if who.initiative == count]
        who = max(who, *tied, key=precedence) if tied else who
        who.waiting = False
        offer_grit(ref, state, who)
        if who.up:
            return who
    return None


def close_round(ref: Referee, state: TaigaState) -> None:
    """End a round: rights lapse (HR-09), effects wear off and poison runs (HR-46)."""
    state.phase, state.ambushers = Phase.OPENING, ""
    happen_to_all(ref, state, Timing.ROUND_END)
    expire(state, Duration.ROUND)
    poisoned = []
    for who in state.fighters:
        who.actions = who.moves = 0
        who.initiative = abs(who.initiative)
        if not who.out:
            if poison := who.effects.get(Status.POISON):
                poisoned.append((who, poison.amount))
            _wear_off(ref, state, who)
    for who, amount in poisoned:
        ref.tell("poison_runs", who=who)
        hurt(ref, state, who, amount)
    for who in state.standing():
        who.keeps_initiative = who.hp <= 0


def _wear_off(ref: Referee, state: TaigaState, who: Warrior) -> None:
    for at, mark in enumerate(who.marks):
        if shorter := _SHORTER.get(mark.effect.lasts):
            who.marks[at] = replace(mark, effect=replace(mark.effect, lasts=shorter))
    for count in who.counts:
        count.lasts = _SHORTER.get(count.lasts, count.lasts)
    for status in tick(who.effects, ROUND_END) if who.effects else ():
        if status is Status.FADING:
            vanish(ref, who)
        elif status not in (Status.SHIELD_RAISED, Status.ROWLESS):
            ref.tell("ended", who=who, status=status)
