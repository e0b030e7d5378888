"""python -m benchmarks features [INTERFACE...] [GAME...] [small|large]

Each cell is the slowest game's milliseconds, on a small input and a large one. The library is timed
in processor time, and the rest by the clock. "inf" is more than ten seconds.
"""

import sys
from collections import defaultdict
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import markdown
from benchmarks.features import command, library, page, socket
from benchmarks.features.cases import SAMPLES, SIZES, make_case

INTERFACES = {"library": library, "command": command, "socket": socket, "page": page}


def report(timings):
    """A feature such as "A GM's control: clone" competes for the row "A GM's control"."""
    rows = defaultdict(lambda: defaultdict(list))
    for interface, (case, feature, ms) in timings:
        row, _, detail = feature.partition(": ")
        rows[row][interface, case.size].append((ms, f"{case.game} {detail}".strip()))
    markdown.head("Feature", *map(str.capitalize, INTERFACES), "The slowest of all")
    for row, found in rows.items():
        cells = (
            " / ".join(f"{max(found[name, size])[0]:,.0f}" for size in SIZES if found[name, size])
            for name in INTERFACES
        )
        markdown.row(row, *cells, max(chain(*found.values()))[1])


def main(words=()):
    def chosen(names):
        return [name for name in names if name in words] or list(names)

    if unknown := set(words) - {*INTERFACES, *SAMPLES, *SIZES}:
        raise SystemExit(f"Unknown: {', '.join(unknown)}\n\n{__doc__}")
    with TemporaryDirectory() as folder:
        cases = [
            make_case(g, size, Path(folder)) for g in chosen(SAMPLES) for size in chosen(SIZES)
        ]
        report(
            (name, timing)
            for name in chosen(INTERFACES)
            for timing in INTERFACES[name].timings(cases)
        )


if __name__ == "__main__":
    main(sys.argv[1:])
