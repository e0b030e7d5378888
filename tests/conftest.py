import sys
import tempfile
import tomllib
from pathlib import Path

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# The engine's own tests play the example game, registered as its installation would register it.
_EXAMPLE = Path(__file__).parents[1] / "examples/sumo"
_site = tempfile.TemporaryDirectory()


def pytest_configure():
    project = tomllib.loads((_EXAMPLE / "pyproject.toml").read_text("utf-8"))["project"]
    info = Path(_site.name, "gyoji_sumo-1.dist-info")
    info.mkdir()
    games = (f"{name} = {home}" for name, home in project["entry-points"]["gyoji.games"].items())
    (info / "entry_points.txt").write_text("\n".join(["[gyoji.games]", *games]), "utf-8")
    (info / "METADATA").write_text("Name: gyoji-sumo\nVersion: 1\n", "utf-8")
    sys.path += [_site.name, str(_EXAMPLE)]


def pytest_unconfigure():
    _site.cleanup()
