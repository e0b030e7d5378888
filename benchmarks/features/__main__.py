"""python -m benchmarks features [INTERFACE...] [GAME...] [small|large]

Each cell is milliseconds for the slowest game, which it names. The library is timed in processor
time, and the rest by the clock. "inf" is more than ten seconds.
"""

import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.features import command, library, page, socket
from benchmarks.features.cases import SAMPLES, SIZES, make_case

INTERFACES = {"library": library, "command": command, "socket": socket, "page": page}


def report(name, timings):
    """A feature such as "GM control: clone" competes for the row "GM control"."""
    rows = defaultdict(lambda: defaultdict(list))
    for case, feature, ms in timings:
        row, _, detail = feature.partition(": ")
        rows[row][case.size].append((ms, f"{case.game} {detail}"))
    print(f"\n{name:26}", *(f"{size:>7}{'':32}" for size in SIZES), sep="")
    for row, by_size in rows.items():
        cells = (
            "{:7.0f}  {:30}".format(*max(by_size[size])) if by_size[size] else " " * 39
            for size in SIZES
        )
        print(f"  {row:24}{''.join(cells)}".rstrip(), flush=True)


def main(words=()):
    def chosen(names):
        return [name for name in names if name in words] or list(names)

    if unknown := set(words) - {*INTERFACES, *SAMPLES, *SIZES}:
        raise SystemExit(f"Unknown: {', '.join(unknown)}\n\n{__doc__}")
    with TemporaryDirectory() as folder:
        cases = [
            make_case(g, size, Path(folder)) for g in chosen(SAMPLES) for size in chosen(SIZES)
        ]
        for name in chosen(INTERFACES):
            report(name, INTERFACES[name].timings(cases))


if __name__ == "__main__":
    main(sys.argv[1:])
