"""Runs the npm peers."""

import os
import subprocess
from pathlib import Path

HERE = Path(__file__).parent
# boardgame.io checks and freezes much less in production.
NODE_ENV = os.environ | {"NODE_ENV": "production"}


def node(script, *arguments):
    command = ["node", script, *map(str, arguments)]
    return subprocess.check_output(command, cwd=HERE, env=NODE_ENV, encoding="utf-8")
