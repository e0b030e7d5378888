"""`uv run --group bench python -m benchmarks` reruns each figure of the manual's Performance page.

Name benchmarks to run only those. Other words go to the one before them: `features page taiga`.
"""

import subprocess
import sys

from benchmarks.peers import HERE

ALL = [
    *("dice_rolls", "dice_odds", "bots", "big_map", "hex_map", "foresight", "server", "rooms"),
    *("long_log", "big_room", "growth", "features", "faults", "pace", "neighbours", "phone"),
]


def main():
    if not (HERE / "node_modules").exists():
        subprocess.run(["npm", "ci"], cwd=HERE, check=True)
    runs = []
    for word in sys.argv[1:] or ALL:
        if word in ALL or not runs:
            runs.append([])
        runs[-1].append(word)
    for name, *arguments in runs:
        print(f"\n== {name}", flush=True)
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *arguments], check=True)


if __name__ == "__main__":
    main()
