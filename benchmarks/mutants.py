"""Breaks a game's rules on purpose, and counts how often the game's tests notice.

    uv run --group bench python -m benchmarks.mutants GAME [--sample 40] [--seed 1]

The mutants are cosmic-ray's. Each is tested in a scratch copy, in a fork of this process, so this
does not run on Windows.
"""

import argparse
import ast
import difflib
import importlib
import importlib.util
import os
import pickle
import resource
import shutil
import sys
import tempfile
from collections import Counter, defaultdict
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import NamedTuple

import coverage
import pytest
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.operators.provider import OperatorProvider

ROOT = Path(__file__).parents[1]
LAYERS = ("model", "rules", "abilities")
# Imported once, before the forks. None of them imports a game.
WARM = ("hypothesis", "icepool", "sqlalchemy", "gyoji.engine.runtime.match")
MOST_MEMORY = 4 << 30


class Mutant(NamedTuple):
    path: Path
    line: int
    source: str


def places_in(path):
    """For each place in a file that can be mutated, its (operator, occurrence) pairs."""
    provider = OperatorProvider()
    operators = [provider[name]() for name in provider if not provider[name].arguments()]
    places, seen = defaultdict(list), Counter()
    source = path.read_text("utf-8")
    unions = lines_with_unions(source)
    for node in filter(may_mutate, ast_nodes(get_ast(source))):
        for operator in operators:
            for start, _ in operator.mutation_positions(node):
                if not (start[0] in unions and getattr(node, "value", "") == "|"):
                    places[path, start].append((operator, seen[operator]))
                seen[operator] += 1
    return places


def may_mutate(node):
    """False for the commonest nodes, which no operator changes."""
    if node.type == "operator":
        return node.value not in "()[]{},.:="
    return node.type not in ("name", "string", "newline", "trailer", "atom_expr", "simple_stmt")


def lines_with_unions(source):
    """The lines on which `|` joins types, in an annotation or an alias, and so is no rule.

    Python's own parser finds them, since cosmic-ray's cannot read a `type` statement.
    """
    lines = set()
    for node in ast.walk(ast.parse(source)):
        fields = ("value",) if isinstance(node, ast.TypeAlias) else ("annotation", "returns")
        for hint in filter(None, (getattr(node, field, None) for field in fields)):
            for part in ast.walk(hint):
                if isinstance(part, ast.BinOp) and isinstance(part.op, ast.BitOr):
                    lines |= {part.left.end_lineno, part.right.lineno}
    return lines


def draw(game, size, rng):
    """Draw places, then a mutation of each, so that the eleven ways to change a `+` count once."""
    home = Path("src/gyoji/games", game)
    paths = [p for p in home.rglob("*.py") if Path(p.relative_to(home).parts[0]).stem in LAYERS]
    places = {place: ways for path in sorted(paths) for place, ways in places_in(path).items()}
    print(f"{len(places)} places in {len(paths)} files", flush=True)
    return [
        Mutant(path, at[0], mutate_code(path.read_text("utf-8"), *rng.choice(places[path, at])))
        for path, at in rng.sample(list(places), min(size, len(places)))
    ]


class Survey:
    """A pytest plugin that records how long each test takes and which lines it runs."""

    def __init__(self, game):
        self.coverage = coverage.Coverage(None, include=f"src/gyoji/games/{game}/*")
        self.coverage.set_option("run:core", "ctrace")  # the default core keeps no contexts
        self.seconds = Counter()

    def pytest_runtestloop(self):
        self.coverage.start()

    def pytest_runtest_logstart(self, nodeid):
        self.coverage.switch_context(nodeid)

    def pytest_runtest_logreport(self, report):
        self.seconds[report.nodeid] += report.duration

    def pytest_sessionfinish(self):
        self.coverage.stop()
        data = self.coverage.get_data()
        tests = {Path(name): data.contexts_by_lineno(name) for name in data.measured_files()}
        Path("survey").write_bytes(pickle.dumps((self.seconds, tests)))


class LikeliestFirst:
    """A pytest plugin that starts with the tests of the mutated line, the quickest first.

    The others follow, since a constant or a cached result reaches tests that never run its line.
    """

    def __init__(self, mutant, seconds, tests):
        by_line = tests.get(mutant.path.resolve(), {})
        self.of_line, self.of_file = (
            set(by_line.get(mutant.line, ())),
            set().union(*by_line.values()),
        )
        self.seconds = seconds

    def pytest_collection_modifyitems(self, items):
        def rank(item):
            test = item.nodeid
            return test not in self.of_line, test not in self.of_file, self.seconds[test]

        items.sort(key=rank)


def passes(game, plugin, most_seconds=3600):
    """Whether the game's tests pass within so much processor time. Their output goes to `log`."""

    def run():
        resource.setrlimit(resource.RLIMIT_CPU, (most_seconds, most_seconds))
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
        log = os.open("log", os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
        os.dup2(log, 1), os.dup2(log, 2)
        options = ["-xq", "--tb=line", "-o", "addopts=--import-mode=importlib"]
        sys.exit(int(pytest.main([*options, f"tests/games/{game}"], [plugin])))

    child = get_context("fork").Process(target=run)
    child.start()
    child.join()
    return child.exitcode == 0


def rewrite(path, source):
    """Replace a module. Its bytecode goes too, or a mutant could outlive its turn."""
    path.write_text(source, "utf-8")
    Path(importlib.util.cache_from_source(path)).unlink(missing_ok=True)


def survives(game, mutant, plugin, most_seconds):
    """Test the mutant, and print it as a diff if it passes."""
    original = mutant.path.read_text("utf-8")
    rewrite(mutant.path, mutant.source)
    survived = passes(game, plugin, most_seconds)
    rewrite(mutant.path, original)
    if survived:
        diff = difflib.unified_diff(original.splitlines(), mutant.source.splitlines(), n=0)
        print(f"{mutant.path}:{mutant.line}", *list(diff)[3:], sep="\n", flush=True)
    return survived


def measure(game, size, seed):
    mutants = draw(game, size, Random(seed))
    for name in WARM:
        importlib.import_module(name)
    if not passes(game, Survey(game)):
        sys.exit(f"The tests fail with no mutant:\n{Path('log').read_text('utf-8')}")
    most_seconds = 5 + int(2 * os.times().children_user)
    survey = pickle.loads(Path("survey").read_bytes())
    survivors = sum(survives(game, m, LikeliestFirst(m, *survey), most_seconds) for m in mutants)
    caught = len(mutants) - survivors
    print(f"{game}, seed {seed}: {caught} of {len(mutants)} caught ({caught / len(mutants):.0%})")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=[p.parent.name for p in ROOT.glob("src/*/games/*/game.py")])
    parser.add_argument("--sample", type=int, default=40, help="how many mutants")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for folder in ("src", "tests", "examples", "docs"):
            shutil.copytree(ROOT / folder, Path(scratch, folder))
        shutil.copy(ROOT / "pyproject.toml", scratch)
        os.chdir(scratch)
        sys.path[0:1] = [str(Path(scratch, "src")), scratch]  # in place of the checkout
        measure(args.game, args.sample, args.seed)


if __name__ == "__main__":
    main()
