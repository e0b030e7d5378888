"""Imports all that a server would, so that each `SeededServer` is forked with it in place."""

import gc
from importlib import import_module

from gyoji.engine.game import find_game, game_ids

for module in ("tests.support.seeded", "gyoji.cli.serve", "gyoji.web.app", "gyoji.web.server"):
    import_module(module)
for game in game_ids():
    find_game(game)
gc.freeze()
