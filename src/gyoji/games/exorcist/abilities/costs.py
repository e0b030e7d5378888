"""What keeps a definition from being used, and paying for one that is used at a trigger."""

from gyoji.engine.abilities.scope import Scope
from gyoji.games.exorcist.model.kit import stock
from gyoji.games.exorcist.model.words import WORDS
from gyoji.games.exorcist.rules.casting import Cast, activate, known_arts
from gyoji.games.exorcist.rules.damage import can_pay
from gyoji.games.exorcist.rules.uses import pay_for
from gyoji.text.message import Msg, Text


def obstacle(at: Scope) -> Text | None:
    unit, used = at.me, at.ability
    if used.cost and not can_pay(unit, cost := at.number(used.cost)):
        return Msg("barred.mp", cost=cost)
    if used.is_supply and used.is_optional and not stock(unit, used.name):
        return Msg("engine.ability.spent")
    if used.name in at.state.options.banned_skills:
        return Msg("engine.ability.unmet")
    if used.is_cast and (unit.profile.sealed > 0 or not known_arts(at.state, unit)):
        return Msg("engine.ability.unmet")
    return None


def pay(at: Scope) -> bool:
    """Pay, and for an art roll the activation check."""
    if not at.ability.is_cast:
        pay_for(at.ref, at)
        return True
    known = known_arts(at.state, at.me)[0]
    cast = Cast(known.art, max(0, at.number(at.ability.cost)))
    return activate(at.ref, at.state, at.me, known, cast)


WORDS.obstacle, WORDS.pay = obstacle, pay
