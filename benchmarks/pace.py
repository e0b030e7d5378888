"""What an evening costs its table in countdowns and pass-only prompts, under each pace.

People play every seat of `shinobigami-evening`, and answer as the bot suggests. They take every
reaction that it suggests, and let each other countdown run out. A reaction in a window that play
does not wait in is counted apart: it takes "stop for me" or 今の待った.
"""

import sys
from collections import Counter
from statistics import mean

from gyoji import Match
from gyoji.engine.overruling.history import pass_for
from gyoji.engine.runtime.pace import Pace

PACES = {
    "a countdown on every roll": Pace(always_count_down=True),
    "a countdown on bots' rolls": Pace(always_count_down=False),
}
COUNTS = {
    "countdowns": "countdowns that the table sat through",
    "bystander": "pass-only prompts shown under a countdown",
    "outright": "pass-only prompts that had to be answered",
    "reactions": "reactions by bystanders, while play waited",
    "asked for": "reactions by bystanders that had to be asked for",
}


def evening(pace, seed):
    match, counts, seen = Match.start("shinobigami-evening", seed=seed), Counter(), set()
    match.pace = pace
    while not match.over:
        if not match.waiting.awaited:
            if reaction := next_reaction(match):
                match.answer(*reaction)
                counts["asked for"] += 1
            else:
                pass_for(match.timeline, match.timeline.prompts.unanswered)
            continue
        shown = [match.asking(s, p.id) for s in match.seats for p in match.view(s).prompts]
        for asking in shown:
            if asking.prompt.id not in seen and is_pass_only(asking):
                counts["bystander" if asking.prompt.countdown else "outright"] += 1
            seen.add(asking.prompt.id)
        if reaction := next_reaction(match):
            match.answer(*reaction)
            counts["reactions"] += 1
        elif asked := next((asking for asking in shown if not asking.prompt.countdown), None):
            match.answer(asked.seat, asked.prompt.id, match.suggest(asked.seat, asked.prompt.id))
        else:
            counts["countdowns"] += match.expire()
    return counts


def is_pass_only(asking):
    return not asking.offers_a_choice and asking.open.question.default() in (None, [])


def next_reaction(match):
    """Find a bystander who wants to react now, to an open window or to one offered early."""
    for seat in match.seats:
        view = match.view(seat)
        for prompt in (*view.prompts, *view.changeable):
            unused = prompt.countdown and prompt.answered in (None, [None])
            if unused and (wish := match.suggest(seat, prompt.id)) not in (None, []):
                return seat, prompt.id, wish
    return None


def main(evenings=10):
    for name, pace in PACES.items():
        played = [evening(pace, seed) for seed in range(int(evenings))]
        print(f"{name}, {evenings} evenings:")
        for key, words in COUNTS.items():
            counts = [each[key] for each in played]
            print(f"  {mean(counts):6.1f} ({min(counts)} to {max(counts)})  {words}")


if __name__ == "__main__":
    main(*sys.argv[1:])
