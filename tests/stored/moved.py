"""Where the upgrades have put the values that a release stored."""

import re

# By game: a pattern for a path in a released state, and the path today. None: the value is gone.
MOVED = {
    "exorcist": {
        r"\.fighters\.\d+\.copies$": None,  # an empty table is now an empty list
        r"\.fighters\.\d+\.has_drawn|\.turn\.suppressed": None,  # now among the fighter's `counts`
    },
    "machinewalker": {},
    "shinen": {
        r"\.fighters\.\d+\.(chanted|present)": None,  # the story lists the absent
        r"\.(fighting|fight_due)$": None,  # now the story's stage
        r"(\.fighters\.\d+)\.fates": r"\1.sheet.fates",
        r"\.calls\.\d+\.by_cat": None,
        r"\.scene$": ".story.number",
        r"\.scene_title$": ".story.scene.title",
        r"\.scenes$": ".story.coming",
        r"\.scenes\.(\d+)": r".story.coming.\1.written",
    },
    "shinobigami": {
        # Handouts are the story's cards: see tests/games/shinobigami/test_upgrade.py.
        r"\.fighters\.\d+\.(mission|secret)$": None,
        r"\.prizes": None,
        r"\.evening$": r".story.directed",
        # Tables of conditions are expressions, and uses are counts: see the same file.
        r".*\.(when\b|uses$|per$|effects\.\d+\.(?!do$))": None,
        r"\.fighters\.\d+\.tally": None,
        r"(.*\.marks\.\d+)\.until$": r"\1.effect.lasts",
        r"\.depth$": ".nested",
        r"\.chain$": ".chained",
    },
    "taiga": {  # an art's numbers are now its effects
        r"(.*\.arts\.\d+)\.timing": r"\1.on",
        r".*\.arts\.\d+\.(attack|multiplier|total|damage|extra|heal|effect|amount|rounds)$": None,
    },
}


def moved(game, path):
    """Today's paths for a released one: one, or none."""
    for pattern, today in MOVED[game].items():
        if re.match(pattern, path):
            return [] if today is None else [re.sub(pattern, today, path, count=1)]
    return [path]
