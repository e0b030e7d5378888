"""A line of chat as a dice command: `roll` it, or ask for its `odds`. Talk gives None."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from msgspec import Struct

from gyoji.dice import limits
from gyoji.dice.commands.choice import parse_choice
from gyoji.dice.commands.open_ended import parse_explode, parse_reroll
from gyoji.dice.commands.pools import parse_pool, parse_tally
from gyoji.dice.commands.repeat import Repeat
from gyoji.dice.commands.sums import parse_calculation, parse_sum
from gyoji.dice.cup import Cup, LoadedCup
from gyoji.dice.odds.report import Odds
from gyoji.dice.parser import NoMatch, canonical
from gyoji.dice.result import Result
from gyoji.dice.system import DICE_BOT, Command, System, find_system
from gyoji.errors import BadInput
from gyoji.text.message import Lang
from gyoji.text.typed import fold

# Each kind of command, after a letter that it cannot do without.
_COMMON: tuple[tuple[str, Callable[[str, System], Command]], ...] = (
    ("D", parse_sum),
    ("B", parse_pool),
    ("R", parse_reroll),
    ("U", parse_explode),
    ("T", parse_tally),
    ("C", parse_calculation),
)
_REPEAT = re.compile(r"(X|REP|REPEAT)([0-9]+)").fullmatch
# A bracket that starts a comment. A round or square one must hold words, and not a die's sides.
_BRACKET = re.compile(
    r"[【《〈『〔]|(?<![dｄ])[(（\[［「](?=[^\W\d]{2}|[^\W\da-zａ-ｚ])", re.IGNORECASE
).search
_ENDS_IN_BRACKET = re.compile(r"[】》〉』〕)）\]］」]$").search
_DIGIT = re.compile(r"\d").search
_BEFORE_A_NAME = re.compile(r"(s?)([0-9]*)").fullmatch
_AFTER_A_NAME = re.compile(r"[\s【《〈『〔(（\[［「]").finditer


class Line(Struct):
    """A command as it was typed: perhaps secret, perhaps with a comment after it."""

    command: Command
    secret: bool = False
    comment: str = ""

    def roll(self, dice: Iterable[int] | None = None, lang: Lang = "ja") -> Result:
        """Roll the command. `dice` replace the random faces: exactly as many as it needs."""
        cup = Cup() if dice is None else LoadedCup(dice)
        result = self.command.roll(cup, lang)
        if isinstance(cup, LoadedCup):
            cup.require_empty()
        result.secret, result.comment, result.throws = self.secret, self.comment, cup.throws
        return result

    def odds(self) -> Odds:
        return self.command.odds()


def roll(
    command: str,
    system: str | System = DICE_BOT,
    dice: Iterable[int] | None = None,
    lang: Lang = "ja",
) -> Result | None:
    """Roll a BCDice command. In Japanese, the result's text is BCDice's."""
    line = parse(command, system)
    return None if line is None else line.roll(dice, lang)


def odds(command: str, system: str | System = DICE_BOT) -> Odds | None:
    """Work out the exact odds of a BCDice command."""
    line = parse(command, system)
    return None if line is None else line.odds()


def parse(text: str, system: str | System = DICE_BOT) -> Line | None:
    """Read a line as a command; None for talk. One that cannot be rolled raises `BadInput`."""
    if isinstance(system, str):
        system = find_system(system)
    try:
        return _line(text.lstrip("\ufeff").strip(), system, repeated=False)
    except NoMatch:
        return None


def _line(text: str, system: System, repeated: bool) -> Line:
    if not text:
        raise NoMatch
    if system.tables and (table := _gms_table(text, system)):
        return table
    try:
        return _command(text, system, repeated)
    except NoMatch:
        word = text.split(None, 1)[0]
        # `FT(ファンブル表)って何` is talk.
        if (cut := _BRACKET(word, 1)) and (_ENDS_IN_BRACKET(word) or _DIGIT(word, 0, cut.start())):
            return _command(f"{text[: cut.start()]} {text[cut.start() :]}", system, repeated)
        raise


def _gms_table(text: str, system: System) -> Line | None:
    """Read a table's name, which may have spaces in it, and an `S` or a count before it."""
    cuts = [found.start() for found in _AFTER_A_NAME(text[: limits.LENGTH])]
    for cut in (len(text), *reversed(cuts)):
        typed, comment = fold(text[:cut]), text[cut:].strip()
        for start in range(min(len(typed), 5)):
            if (lead := _BEFORE_A_NAME(typed[:start])) and (
                table := system.tables.get(typed[start:])
            ):
                times = Repeat(typed, table, int(lead[2]), numbered=False) if lead[2] else None
                return Line(times or table, bool(lead[1]), comment)
    return None


def _command(text: str, system: System, repeated: bool) -> Line:
    typed = text.split(None, 1)[0]
    rest = text[len(typed) :].lstrip()
    word = canonical(typed)
    secret = word[0] == "S"
    bare = word[1:] if secret else word
    if bare.startswith("CHOICE"):
        choice, comment = parse_choice(text)
        return Line(choice, secret, comment)
    if not word.isascii():
        raise NoMatch
    if len(word) > limits.LENGTH:
        if re.match(system.command_pattern, word, re.IGNORECASE) and word.isupper():
            raise BadInput("dice.limit.length", most=limits.LENGTH)
        raise NoMatch
    if system.prefixes and (own := _own(word, system, rest)):
        return own
    if rest and (repeat := _REPEAT(bare)):
        if repeated:
            raise BadInput("dice.repeat.nested")
        return _repeat(repeat[1], int(repeat[2]), secret, rest, system)
    return Line(_common(bare, system), secret, rest)


def _own(word: str, system: System, comment: str) -> Line | None:
    """Read one of the game's own commands. They come first, since `SG` is not a secret `G`."""
    for secret in (False, True) if word[0] == "S" else (False,):
        with suppress(NoMatch):
            return Line(system.parse(word[1:] if secret else word), secret, comment)
    return None


def _common(word: str, system: System) -> Command:
    for letter, parse_command in _COMMON:
        if letter in word:
            try:
                return parse_command(word, system)
            except NoMatch:
                continue
    raise NoMatch


def _repeat(name: str, times: int, secret: bool, rest: str, system: System) -> Line:
    try:
        inner = _line(rest, system, repeated=True)
    except NoMatch:
        if name == "X":  # "x2 でお願いします" is talk
            raise
        raise BadInput("dice.not_a_command", text=rest[: limits.LENGTH]) from None
    command = Repeat(f"x{times} {inner.command.text}", inner.command, times)
    return Line(command, secret or inner.secret, inner.comment)
