"""What a sheet's belongings cost, and what its owner has left. Money here is in 万Cr."""

from gyoji.errors import BadInput
from gyoji.games.machinewalker.model.assembly import MAN, assemble, total
from gyoji.games.machinewalker.model.book import MOST_FUNDS, Book, distinct, find
from gyoji.games.machinewalker.model.fitted import fitted
from gyoji.games.machinewalker.model.options import Rules
from gyoji.games.machinewalker.model.sheet import UnitSheet
from gyoji.text.message import Msg

STARTING_FUNDS = 1000
CASH_A_POINT = 50
LOWEST_STAT = 20


def money(credits: int) -> Msg:
    return Msg("money", man=f"{credits / MAN:,.12g}", credits=f"{credits:,}")


def outlay(sheet: UnitSheet, book: Book, rules: Rules) -> int:
    """Price a sheet's vehicle and its owner's weapons, less the stat points cashed in (MW-05)."""
    owner = sheet.owner
    price = sum(fitted(book, name).price for name in (*owner.weapons, *sheet.armament))
    if sheet.machine:
        walker = assemble(sheet.machine, book, rules)
        price += total(walker.body + walker.parts) // MAN
    if sheet.hull:
        price += find(book.hulls, sheet.hull).price
    stats = owner.stats_in(book)
    spare = sum(
        s.usual - max(min(LOWEST_STAT, s.usual), stats[s.name]) for s in distinct(book.stats)
    )
    return price - (CASH_A_POINT * max(0, spare) if rules.cashing_in else 0)


def balance_of(sheet: UnitSheet, book: Book, rules: Rules) -> int:
    """Give what a sheet's owner has left, or refuse a sheet that its funds cannot pay for."""
    funds, spent = funds_of(sheet, book, rules), outlay(sheet, book, rules)
    if spent > funds:
        sums = {"price": spent, "funds": funds, "short": spent - funds}
        raise BadInput("bad.funds", name=sheet.name, **{k: money(n * MAN) for k, n in sums.items()})
    return min(MOST_FUNDS, funds - spent)


def funds_of(sheet: UnitSheet, book: Book, rules: Rules) -> int:
    """Give a sheet's funds. One that names none has the usual, or else just what it has spent."""
    return max(STARTING_FUNDS, outlay(sheet, book, rules)) if sheet.funds is None else sheet.funds
