"""`uv run --group bench python -m benchmarks` reruns every figure in docs/performance.md."""

import subprocess
import sys

from benchmarks.peers import HERE

ALL = "dice_rolls dice_odds bots big_map hex_map foresight server rooms long_log growth faults"


def main():
    if not (HERE / "node_modules").exists():
        subprocess.run(["npm", "ci"], cwd=HERE, check=True)
    for name in sys.argv[1:] or ALL.split():
        print(f"\n== {name}", flush=True)
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)


if __name__ == "__main__":
    main()
