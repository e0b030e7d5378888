"""The verbs of turns, plots, the battlefield, and who is in the fight."""

from msgspec.structs import replace

from gyoji.engine.abilities.scope import Scope
from gyoji.engine.questions import One
from gyoji.engine.state import MOST_FIGHTERS
from gyoji.games.shinobigami.abilities.verbs.harm import points
from gyoji.games.shinobigami.abilities.verbs.worths import GOOD, SOME, always
from gyoji.games.shinobigami.model.ninpo import verbs
from gyoji.games.shinobigami.model.ninpo.words import WORDS
from gyoji.games.shinobigami.model.sheet import NinjaSheet
from gyoji.games.shinobigami.model.state import HIGHEST_PLOT, Encore, Ninja, Stage, TrueForm
from gyoji.games.shinobigami.model.terms import Battlefield
from gyoji.games.shinobigami.rules import battlefields, moments, plots, presence, turns
from gyoji.text.typed import fold

MOST_ENCORES = 3


@WORDS.verb(verbs.AttackAgain, always(1))
def attack_again(at: Scope, verb: verbs.AttackAgain) -> None:
    who, state = at.recipient, at.state
    encore = Encore(
        who.id,
        tuple(at.value(verb.ninpo, list[str])) if verb.ninpo else None,
        tuple(target.id for target in at.people(verb.against)) if verb.against else None,
    )
    if who.encores >= MOST_ENCORES:
        at.ref.tell("cap.encores", who=who, most=MOST_ENCORES)
    elif verb.at_once and state.fighting:
        who.encores, acting = who.encores + 1, state.acting
        turns.attack_again(at.ref, state, encore)
        state.acting = acting
    elif state.stage in (Stage.REVEAL, Stage.TURNS):
        who.encores += 1
        state.encores.append(encore)


def _move(at: Scope, who: Ninja, plot: int) -> None:
    who.plot = max(0, min(HIGHEST_PLOT, plot))
    at.ref.tell("shifted", who=who, plot=who.plot)


@WORDS.verb(verbs.ShiftPlot, lambda at, verb: SOME * at.number(verb.amount))
def shift_plot(at: Scope, verb: verbs.ShiftPlot) -> None:
    who = at.recipient
    if who.plot is not None:
        _move(at, who, who.plot + at.number(verb.amount))


@WORDS.verb(verbs.SetPlot, GOOD)
def set_plot(at: Scope, verb: verbs.SetPlot) -> None:
    who, state = at.recipient, at.state
    if state.stage not in (Stage.REVEAL, Stage.TURNS, Stage.ROUND_END) or not who.present:
        return
    if values := sorted({max(0, min(HIGHEST_PLOT, n)) for n in at.value(verb.plot, list[int])}):
        label = moments.label("plot", state)
        _move(at, who, at.ref.ask(who, lambda: One("keep_plot", values, label)))


@WORDS.verb(verbs.DoublePlot, GOOD)
def double_plot(at: Scope, verb: verbs.DoublePlot) -> None:
    at.recipient.doubled = True


@WORDS.verb(verbs.ShowPlot)
def show_plot(at: Scope, verb: verbs.ShowPlot) -> None:
    plots.show(at.ref, at.state, at.situation, at.me, at.recipient)


def _worth_of_a_trap(at: Scope, verb: verbs.Trap) -> float:
    """A trap catches friend and foe alike."""
    others = at.state.others(at.me)
    enemies = sum(not at.state.allied(at.me, other) for other in others)
    return 2 * SOME * (2 * enemies / len(others) - 1) if others else 0


@WORDS.verb(verbs.Trap, _worth_of_a_trap)
def trap(at: Scope, verb: verbs.Trap) -> None:
    at.me.traps.append(at.ability)


@WORDS.verb(verbs.ChangeField, GOOD)
def change_field(at: Scope, verb: verbs.ChangeField) -> None:
    field = at.value(verb.battlefield, Battlefield) if verb.battlefield else None
    if field or not verb.battlefield:
        battlefields.change(at.ref, at.state, field)


@WORDS.verb(verbs.SkipRound)
def skip_round(at: Scope, verb: verbs.SkipRound) -> None:
    if at.state.fighting:
        at.state.round = min(999, at.state.round + 1)
        at.ref.tell("round_skipped", n=at.state.round)


@WORDS.verb(verbs.Enter)
def enter(at: Scope, verb: verbs.Enter) -> None:
    who = at.recipient
    if not (who.present or who.out or who.missing):
        presence.let_in(at.state, who)
        at.ref.tell("enters", who=who)
        presence.announce(at.ref, at.state, [who])


def _from_stock(at: Scope, verb: verbs.FromStock) -> NinjaSheet | None:
    name = at.value(verb.sheet, str) or ""
    found = next((sheet for sheet in at.state.stock if fold(sheet.name) == fold(name)), None)
    if found is None:
        at.ref.tell("no_stock", name=name)
    return found


@WORDS.verb(verbs.Summon, always(1))
def summon(at: Scope, verb: verbs.Summon) -> None:
    master, state, sheet = at.recipient, at.state, _from_stock(at, verb)
    count = min(points(at, verb.amount), MOST_FIGHTERS - len(state.fighters))
    for _ in range(count if sheet else 0):
        assert sheet
        follower = presence.summon(state, master, sheet, verb.stays)
        at.bound[fold(verb.name)] = follower
        at.ref.tell("summoned", who=master, follower=follower)
        if verb.plot != "" and state.fighting:
            follower.acted = True
            _move(at, follower, at.number(verb.plot))


@WORDS.verb(verbs.Transform, always(1))
def transform(at: Scope, verb: verbs.Transform) -> None:
    """Take a stock sheet's skills, ninpo and life, and keep one's own for when it ends."""
    who = at.recipient
    if form := _from_stock(at, verb):
        who.turn_back()
        sheet = who.sheet
        kept = (who.lost, who.extra_lost, who.cursed, who.paralysed)
        who.true_form = TrueForm(sheet, *kept, verb.stays)
        taken = ("clan", "speciality", "skills", "gaps", "ninpo", "life", "extra_life", "tags")
        who.sheet = replace(sheet, **{field: getattr(form, field) for field in taken})
        who.lost, who.extra_lost, who.cursed, who.paralysed = [], 0, [], []
        at.state.drop_caches()
        at.ref.tell("transformed", who=who, form=form.name)
