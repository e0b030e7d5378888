"""What a seat may know. The one secret is which omens a 後々先々 holds, kept from the GM too."""

from msgspec.structs import replace

from gyoji.games.exorcist.state import Battle, Held, Unit


def known(battle: Battle, seat: str) -> Battle:
    def seen(unit: Unit) -> Unit:
        is_own = (unit.true_allegiance or unit).seat == seat
        if is_own or not (unit.omens or unit.orders):
            return unit
        return replace(unit, omens=[Held(None, each.left) for each in unit.omens], orders=[])

    return replace(battle, fighters=[seen(unit) for unit in battle.fighters])
