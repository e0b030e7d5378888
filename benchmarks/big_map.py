"""How long one input takes on a 64 by 64 map with 40 fighters, up to every seat's new screen."""

import time
from statistics import median, quantiles

from msgspec import toml

from gyoji import Match

SIDE = 64
INPUTS = 300
ARTS = ("wall", "burst", "bolts", "curse", "prayer", "foresight", "mimicry", "gamble")


def scenario():
    def mark(x, y):
        return "#" if x % 8 == 4 and y % 4 == 0 else "O" if x % 16 == 9 and y % 8 == 6 else "."

    exorcists = [
        {"name": art, "art": art, "lore": 2, "spirit": 5, "finesse": 5, "at": "Z30"}
        | {"skills": ["機動戦適性"], "weapons": ["大型遠隔祭具", "中型近接祭具"], "garb": "中装"}
        for art in ARTS
    ]
    horde = [
        {"name": f"鬼{row}", "kaii": True, "count": 8, "at": f"AN{row}", "toughness": 8}
        | {"move": 6, "attacks": [{"damage": "1D6"}]}
        for row in (22, 27, 34, 39)
    ]
    rows = ["".join(mark(x, y) for x in range(SIDE)) for y in range(SIDE)]
    return toml.encode({"game": "exorcist", "map": "\n".join(rows), "fighters": exorcists + horde})


def timings():
    """Milliseconds for the input alone, and with the views of all seats."""
    match = Match.start(scenario(), seed=1)
    for _ in range(INPUTS):
        if match.over:
            return
        seat, prompt = next((s, p) for s in match.seats for p in match.prompts(s))
        value = match.suggest(seat, prompt.id)
        start = time.process_time()
        match.answer(seat, prompt.id, value)
        answered = time.process_time()
        for each in match.seats:
            match.view(each)
        yield 1000 * (answered - start), 1000 * (time.process_time() - start)


def main():
    print(f"{'ms':20}{'median':>8}{'95%':>8}{'worst':>8}")
    for title, spent in zip(("input", "with 9 views"), zip(*timings(), strict=True), strict=True):
        print(f"{title:20}{median(spent):8.1f}{quantiles(spent, n=20)[-1]:8.1f}{max(spent):8.1f}")


if __name__ == "__main__":
    main()
