"""Fuzzes the dice, palette, chat and expression parsers with atheris (Linux only).

    python -m benchmarks.fuzz dice|palette|chat|expression [SECONDS [libFuzzer's options]]

A finding is any exception but a refusal, a message that cannot be written, or an input that takes
more than ten seconds. libFuzzer keeps it in the temporary folder, and names the file.
"""

import asyncio
import logging
import sys
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import atheris

_PARSERS = ["dice", "formats.palette", "table.chat", "table.stage", "engine.abilities"]

with atheris.instrument_imports(include=[f"gyoji.{module}" for module in _PARSERS]):
    from gyoji import GyojiError
    from gyoji.dice import language
    from gyoji.dice.system import systems
    from gyoji.dice.tables import read_table, roll_table
    from gyoji.engine.abilities.expressions import compiled
    from gyoji.engine.abilities.scope import PEOPLE, Scope
    from gyoji.engine.runtime.faults import logger
    from gyoji.engine.scenery import CutIn, Face
    from gyoji.formats import changes, palette
    from gyoji.table import protocol
    from gyoji.table.stage.model import Cues
    from gyoji.text.catalogue import CORE
    from tests.engine.abilities.brawl import WORDS, brawl
    from tests.support.table import new_table, open_registry

DICE = [
    *("2D6+1>=7 攻撃", "S(1+2)D6*3/2U", "5D10KH3-1", "5B6>=4", "2R6[>=5]>=3", "3U6[6]+1>=10"),
    *("C(1+2*3/4R)", "D66S", "5TY6", "x3 1D100<=50", "choice2[a,b,c]", "choice(a-e)", "1D6>=?"),
    *("3SG+1@11#3>=7", "ST", "２ｄ６＞＝７", "表\n1D2\n1:水\n2:茶"),
]
SAMPLES = [
    *("shinobigami-evening", "exorcist-mission", "shinen-dream", "taiga-market"),
    "machinewalker-own-rules",
]
PALETTE = "//HP=10\n//力=2\n//技={力}+1\n◆判定\n2D6+{技}>=5\n:HP-{力}:力=(1+1)d6 毒"
EXPRESSIONS = [
    *(
        "相手.生命力 <= 2 かつ 戦場 = 水中",
        "(自分の生命力 + 1)D6kh2 / 2U",
        "敵[生命力 > 3 でない].数",
    ),
    *(
        "もし(戦場 = [平地, 水中], 最大(1, 全員.生命力), -1)",
        "記録(「恨み」, ランダム(味方))",
        "@f1 = me",
        "相手の生命力が3以下、かつ戦場が水中",
    ),
]
CHAT = [
    *DICE,
    *PALETTE.splitlines(),
    *("/help", "/help dice", "/odds 2d6>=7", "/table 表\n1D2\n1:水\n2:茶", "s表", "/待った"),
    *("/1", "/3 1 2", "/pass", "/undo", "/next_roll 3 4", "/set_value round 3", "/amend_roll 1 7"),
    *("/pass_for_all", "/clone 1 2", "/adjust 1 -1", '/add name = "鬼"', "/move B2", "/remove 1"),
    *("/stop", "/back 1", "/grant", "/decline", "/!end_action", ":HP^+2", ":HP+5L", ":構え>下段"),
    *("行くぞ @怒り", "@hide", "2D6 一閃", "@一閃", "//矢^=12", ":HP-2d6+5Z", "/go_to_scene 1"),
    *("/give_secret 1 1", "/reveal_secret 1", "/bring_on 1", '/write_handout name = "文"'),
]


@contextmanager
def refusals():
    try:
        yield
    except GyojiError as refusal:
        refusal.text("ja"), refusal.text("en")


def dice(text):
    for system in systems():
        with refusals():
            if line := language.parse(text, system):
                rolled = line.roll()
                assert line.roll(rolled.faces, "en").total == rolled.total
                if len(rolled.faces) < 5:  # larger odds may take their two seconds
                    CORE.say(line.odds().summary(), "ja")
    with refusals():
        roll_table(read_table(text))


def palettes(text):
    parsed = palette.parse(text)
    for entry in parsed.entries:
        with refusals():
            line = parsed.expand(entry.text, {"MP": 3})
            assert len(line) <= palette.MOST_CHARACTERS
            changes.resource_changes(line)


def expressions(text):
    state = brawl()
    for kind in (int, bool, PEOPLE):
        with refusals():
            found = compiled(WORDS, text, kind)
            CORE.say(found.text, "ja")
            found.read(Scope(WORDS, state, state.fighters[0]))


class Chat(logging.Handler):
    """A room of each game. The text's first character picks the room and the seat.

    A room refuses a request that raises and logs the fault, so the log is what is watched.
    """

    def __init__(self, folder):
        super().__init__(logging.ERROR)
        self.faults, self.lines = [], count()
        logger.addHandler(self)
        self.run = asyncio.Runner().run
        self.opening = open_registry(Path(folder, "rooms.sqlite"), pace=1e9)
        self.registry = self.run(self.opening.__aenter__())

    def emit(self, record):
        self.faults.append(record.getMessage())

    def __call__(self, text):
        self.run(self.say(ord(text[:1] or " "), text[1:]))
        assert not self.faults, self.faults[0]

    async def say(self, who, text):
        if next(self.lines) % 1000 == 0:
            tables = [(await new_table(self.registry, sample))[1] for sample in SAMPLES]
            for table in tables:
                await table["gm"].do(protocol.SetCues, Cues(cut_ins=(CutIn(name="一閃"),)))
            self.sitters = [table[seat] for table in tables for seat in ("gm", "p1", "spectator")]
        sitter = self.sitters[who % len(self.sitters)]
        line, _, own = text.partition("|")
        voice = protocol.Voice(palette=own or PALETTE, faces=(Face(label="怒り"),))
        if set(line) & set("{｛:：@＠"):
            await sitter.ask(protocol.Dress, sitter.connection.seat, voice)
        for kind in (protocol.Complete, protocol.Say):
            sitter.words.render([await sitter.ask(kind, line), sitter.sent])
            sitter.sent.clear()


def main(target="dice", seconds=60, *options):
    with tempfile.TemporaryDirectory() as folder:
        if target == "chat":
            check, seeds = Chat(folder), [who + line for who in "-.01347" for line in CHAT]
            check("-/odds 2d6")  # opens the rooms and starts a worker, before the clock starts
        else:
            parsers = {"dice": (dice, DICE), "palette": (palettes, [PALETTE])}
            check, seeds = (parsers | {"expression": (expressions, EXPRESSIONS)})[target]
        corpus = Path(folder, "corpus")
        corpus.mkdir()
        for number, seed in enumerate(seeds):
            (corpus / str(number)).write_text(seed, "utf-8")
        limits = [f"-max_total_time={seconds}", "-max_len=600", "-len_control=0", "-timeout=10"]
        kept = f"-artifact_prefix={tempfile.gettempdir()}/gyoji-{target}-"
        arguments = [sys.argv[0], str(corpus), *limits, kept, *options]
        atheris.Setup(arguments, lambda data: check(data.decode(errors="ignore")))
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
