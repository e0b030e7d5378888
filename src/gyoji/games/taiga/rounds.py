"""A round's opening, the order of turns and the round's end. Ambushes change all three."""

from collections.abc import Callable, Sequence
from functools import partial

from gyoji.engine.effects import ROUND_END, Effect, tick
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.taiga.checks import beats, glow, roll_check, spells_on
from gyoji.games.taiga.damage import hurt, vanish
from gyoji.games.taiga.deeds import Do, Handle, carry_out, deed_label
from gyoji.games.taiga.moments import DEEDS
from gyoji.games.taiga.secrecy import report
from gyoji.games.taiga.state import Fight, Warrior
from gyoji.games.taiga.terms import Basic, Grade, Phase, Role, Skill, Stat, Status
from gyoji.games.taiga.values import current
from gyoji.text.message import Msg

AMBUSH_BONUS = 10
_BEFORE_INITIATIVE = (Skill.ACROBATICS, Skill.SHAPESHIFT)

Offers = Callable[[Fight, Warrior], Sequence[Do | Handle]]


def open_round(ref: Referee, fight: Fight) -> None:
    fight.round, fight.phase = min(999, fight.round + 1), Phase.INITIATIVE
    ref.tell("round", round=fight.round)
    if fight.ambushers:
        _spring_ambush(ref, fight)
    _offer(ref, fight, "opening", _instant_skills, [w for w in fight.fighters if w.uses or w.shape])


def roll_initiative(ref: Referee, fight: Fight) -> None:
    """The downed keep the value that they had."""
    fight.phase = Phase.TURNS
    options, agility, barrier = fight.options, Stat.AGILITY, Role.BARRIER
    for who in fight.fighters:
        if who.out or who.role is barrier:
            continue
        who.waiting = True
        if options.early_rights:
            who.grant_rights()
        if who.hp <= 0 and who.initiative:
            continue
        roll, stat = ref.roll(1, options.initiative_die), current(fight, who, agility)
        bonus = AMBUSH_BONUS if who.side == fight.ambushers else 0
        who.initiative = roll.total + stat + bonus
        if ref.watched:
            key = "initiative_ambush" if bonus else "initiative"
            report(ref, fight, who, key, roll=roll, stat=stat, bonus=bonus, total=who.initiative)
    _offer(ref, fight, "tome", _tomes, [who for who in fight.fighters if who.bag])


def _instant_skills(fight: Fight, who: Warrior) -> list[Do]:
    usable = [skill for skill in _BEFORE_INITIATIVE if who.uses.get(skill)]
    offers = [Do(skill, who.id) for skill in usable if DEEDS[skill].aim(fight, who)]
    return [Do(Basic.UNSHIFT, who.id), *offers] if who.shape else offers


def _tomes(fight: Fight, who: Warrior) -> list[Handle]:
    tomes = (at for at, item in enumerate(who.bag) if item.ground not in (None, fight.ground))
    return [Handle(at, who.id) for at in tomes]


def _question(fight: Fight, key: str, offers: Offers, who: Warrior) -> One[Do | Handle | None]:
    return One(
        key,
        [*offers(fight, who), None] if who.alert else [None],
        lambda order: deed_label(fight, who, order) if order else Msg("engine.pass"),
        order="no_opening",
    )


def _offer(ref: Referee, fight: Fight, key: str, offers: Offers, among: list[Warrior]) -> None:
    """The first round waits for everyone's answer. Later ones give a countdown."""
    question = partial(_question, fight, key, offers)
    among = [who for who in among if not who.undiscovered]
    while able := [who for who in among if offers(fight, who) and who.alert]:
        if fight.round == 1:
            chosen = [(who, order) for who, order in ref.ask_all(able, question) if order]
            among = [who for who, _ in chosen]
        else:
            first = ref.window(able, question)
            chosen, among = ([first], able) if first else ([], [])
        for who, order in chosen:
            if order in offers(fight, who):
                carry_out(ref, fight, who, order)
            # Nobody wants to end the shape that they have just taken.
            if offers(fight, who) == [Do(Basic.UNSHIFT, who.id)]:
                among = [other for other in among if other is not who]


def _spring_ambush(ref: Referee, fight: Fight) -> None:
    """An ambusher with spells running must first get past the keenest of the enemy.

    The undiscovered need not, since the enemy's roll would tell of them.
    """
    for who in [who for who in fight.fighters if not who.undiscovered]:
        if who.side == fight.ambushers and who.up and spells_on(who) and fight.foes(who):
            watcher = max(fight.foes(who), key=lambda foe: current(fight, foe, Stat.SPIRIT))
            why = Msg("why.ambush")
            sneak = roll_check(ref, fight, who, Stat.AGILITY, why, [watcher], glow(fight, who))
            watch = roll_check(ref, fight, watcher, Stat.SPIRIT, Msg("why.watch"), [who])
            if not beats(sneak, watch):
                ref.tell("ambush_failed")
                fight.ambushers = watcher.side if sneak.grade is Grade.FUMBLE else ""
                break
    if fight.ambushers:
        ref.tell("ambush", side=fight.ambushers)
        for who in fight.fighters:
            if who.side != fight.ambushers and who.role is not Role.BARRIER:
                who.effects[Status.ROWLESS] = Effect(ROUND_END)


def precedence(who: Warrior) -> tuple[int, int, bool]:
    """Ties go to the higher 機敏, then to a player's character, then to the first listed."""
    return who.initiative, who.stats[Stat.AGILITY], not who.sheet.npc


def next_up(fight: Fight) -> Warrior | None:
    """The count of someone who is down passes, and does not come back."""
    while True:
        first = None
        for who in fight.fighters:
            if who.waiting and (
                first is None
                or who.initiative > first.initiative
                or (who.initiative == first.initiative and precedence(who) > precedence(first))
            ):
                first = who
        if first is None:
            return None
        first.waiting = False
        if first.up:
            return first


def close_round(ref: Referee, fight: Fight) -> None:
    fight.phase, fight.ambushers = Phase.OPENING, ""
    poisoned = []
    for who in fight.fighters:
        who.actions = who.moves = 0
        who.initiative = abs(who.initiative)
        if who.effects and not who.out:
            if poison := who.effects.get(Status.POISON):
                poisoned.append((who, poison.amount))
            _wear_off(ref, fight, who)
    for who, amount in poisoned:
        report(ref, fight, who, "poison_runs")
        hurt(ref, fight, who, amount)


def _wear_off(ref: Referee, fight: Fight, who: Warrior) -> None:
    for status in tick(who.effects, ROUND_END):
        if status is Status.FADING:
            vanish(ref, who)
        elif status not in (Status.SHIELD_RAISED, Status.ROWLESS):
            report(ref, fight, who, "ended", status=status)
