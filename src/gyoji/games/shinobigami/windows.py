"""The moments at which others may step in.

Who is asked depends on public facts alone: their ninpo, how many tools they hold, and whether they
have an ougi that could be the right kind. What each is offered may depend on their secrets.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from gyoji.engine.questions import One, Some
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami import labels
from gyoji.games.shinobigami.moments import NO_MOMENT, Act, Moment, Use
from gyoji.games.shinobigami.ninpo import using
from gyoji.games.shinobigami.ninpo.words import Trigger
from gyoji.games.shinobigami.state import Fight, Ninja

NO_REACTIONS = "no_reactions"


def offer(
    key: str,
    fight: Fight,
    ninja: Ninja,
    acts: Sequence[Act],
    moment: Moment,
    values: dict[str, object],
) -> One[Act | None]:
    """Asked even of someone with nothing to use, since skipping them would tell."""
    if not acts:
        return One(key, (None,), values=values, about=moment, secret=True, order=NO_REACTIONS)
    label = partial(labels.act, fight, ninja)
    return One(
        key, [*acts, None], label, values=values, about=moment, secret=True, order=NO_REACTIONS
    )


def set_off_all(ref: Referee, fight: Fight, trigger: Trigger, moment: Moment) -> list[Ninja]:
    """Run what is automatic, and return all who have anything on this trigger."""
    holders = []
    for ninja in fight.fighters:
        if (
            (trigger in ninja.sheet.kit.triggers or ninja.carried)
            and ninja.present
            and not ninja.out
        ):
            holders.append(ninja)
            using.set_off(ref, fight, ninja, trigger, moment)
    return holders


def occasion(ref: Referee, fight: Fight, trigger: Trigger, moment: Moment) -> None:
    """A moment that only ninpo can answer. It closes once it is cancelled or redirected."""
    harm = moment.harm
    victim = harm and harm.victim
    holders = set_off_all(ref, fight, trigger, moment)

    def question(ninja: Ninja) -> One[Act | None]:
        uses = using.usable(fight, ninja, trigger, moment)
        return offer(
            "react", fight, ninja, uses, moment, {"trigger": trigger, "who": moment.subject}
        )

    while holders and not moment.cancelled and victim == (harm and harm.victim):
        able = [n for n in holders if not n.out and using.usable(fight, n, trigger, moment)]
        reaction = ref.window(able, question, outright=moment.subject) if able else None
        if not (reaction and isinstance(reaction[1], Use)):
            return
        using.use(ref, fight, reaction[0], reaction[1].ninpo, moment)


def call_for(ref: Referee, fight: Fight, trigger: Trigger) -> None:
    """A point in the round at which everyone declares their ninpo at once."""

    def question(ninja: Ninja) -> Some[Use]:
        uses, label = using.usable(fight, ninja, trigger), partial(labels.act, fight, ninja)
        return Some("declare", uses, label=label, values={"trigger": trigger})

    if holders := set_off_all(ref, fight, trigger, NO_MOMENT):
        for ninja, uses in ref.ask_all(holders, question):
            for use in uses:
                using.use_if_able(ref, fight, ninja, use, trigger, NO_MOMENT)
