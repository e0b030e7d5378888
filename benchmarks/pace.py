"""What an evening costs its table in countdowns and pass-only prompts, under each pace.

People play every seat of `shinobigami-evening`, and answer as the bot suggests. They take any
reaction that it suggests while its prompt is open, and let each other countdown run out.
"""

import sys
from collections import Counter
from statistics import mean

from gyoji import Match
from gyoji.engine.runtime.pace import Pace

PACES = {
    "a countdown on every roll": Pace(always_count_down=True),
    "a countdown on bots' rolls": Pace(always_count_down=False),
}
COUNTS = {
    "countdowns": "countdowns that the table sat through",
    "bystander": "pass-only prompts shown to bystanders",
    "outright": "pass-only prompts that had to be answered",
    "reactions": "reactions made by bystanders",
}


def evening(pace, seed):
    match, counts, seen = Match.start("shinobigami-evening", seed=seed), Counter(), set()
    match.pace = pace
    while not match.over:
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
        match.move_on()
    return counts


def is_pass_only(asking):
    return not asking.offers_a_choice and asking.open.question.default() is None


def next_reaction(match):
    """Find a bystander who wants to react now, to an open window or to one offered early."""
    for seat in match.seats:
        view = match.view(seat)
        for prompt in (*view.prompts, *view.changeable):
            unused = prompt.countdown and prompt.answered in (None, [None])
            if unused and (wish := match.suggest(seat, prompt.id)) is not None:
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
