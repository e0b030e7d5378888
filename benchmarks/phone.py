"""What a player on a mid-range phone waits for, on content that is made up from a seed.

    python -m benchmarks.phone [join] [stage] [taps] [map] [replay] [GAME...] [SEED]

Chromium runs the page four times slower than it can. A link is opened over Chrome's "Fast 4G";
all else is timed with no network, but with the server's work. Every figure is in milliseconds.
"""

import asyncio
import shutil
import sys
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory

from msgspec import toml
from playwright.sync_api import sync_playwright

from benchmarks import made_up, markdown
from benchmarks.long_match import long_match
from tests.browser.seat import PHONE
from tests.support.server import Server
from tests.support.table import open_registry

SLOWDOWN = 4
FAST_4G = {"latency": 165, "downloadThroughput": 8_100_000 / 8, "uploadThroughput": 1_350_000 / 8}
SCREEN = PHONE | {"screen": PHONE["viewport"], "device_scale_factor": 2, "locale": "ja-JP"}
FIGHTERS = 12
MAP_SIDE = 32
LINES = 100
TAPS = 40
INPUTS = 4000
USABLE = [".status", ".stage-pictures .loaded"]


class Phone:
    """A page with an empty cache."""

    def __init__(self, context):
        context.add_init_script(path=Path(__file__).with_suffix(".js"))
        self.page = context.new_page()
        self.cdp = context.new_cdp_session(self.page)
        self.cdp.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})

    def go_mobile(self):
        self.cdp.send("Network.enable")
        self.cdp.send("Network.emulateNetworkConditions", {"offline": False} | FAST_4G)

    def probe(self, method, argument=None):
        return self.page.evaluate(f"(argument) => probe.{method}(argument)", argument)

    def open(self, address, wanted):
        self.page.goto(address, wait_until="commit")
        return self.probe("shown", wanted)

    def touch(self, kind, *spots):
        points = [{"x": x, "y": y} for x, y in spots]
        self.cdp.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def longest_frames(self, *acts):
        """Each act is given the time that its motion takes."""
        self.probe("watchFrames")
        for act in acts:
            act()
            time.sleep(0.4)
        return self.probe("longestFrames")


class Evening:
    """A room in a talk scene, with pictures and some talk behind it. The phone is p1's."""

    def __init__(self, server, game, rng, pictures):
        data = made_up.story(fight_of(game, rng), rng, scenes=2, handouts=6)
        written = toml.encode(made_up.staged(data, rng, *pictures))
        self.made = server.http("POST", "/api/rooms", content=written).raise_for_status().json()
        self.server, self.rng, self.gm = server, rng, server.sit(self.made, "gm")
        self.friend = server.sit(self.made, "p2")
        self.link = f"{server.origin}/room/{self.made['room']}#{self.made['tokens']['p1']}"
        self.do("configure", settings={"countdown": 0})
        self.fighters = {seat["id"]: seat.get("fighters", []) for seat in self.gm.state["seats"]}
        self.next_scene()
        for _ in range(LINES):
            self.speak()

    def do(self, kind, **fields):
        reply = self.gm.send(kind, **fields)
        assert reply["type"] == "done", reply
        return reply

    def control(self, key, **values):
        self.do("control", key=key, values=values)

    def next_scene(self):
        form = next(
            form for form in self.do("controls")["controls"] if form["key"] == "go_to_scene"
        )
        self.control("go_to_scene", scene=form["fields"][0]["choices"][0]["value"])

    def speak(self):
        seat, client = self.rng.choice([("gm", self.gm), ("p2", self.friend)])
        speaker = self.rng.choice(self.fighters[seat])
        client.send("say", text=made_up.words(self.rng, 80), speaker=speaker)

    def start_fight(self):
        """Bots take everyone but p1, and the GM passes whenever p1 would wait."""
        others = [id_ for seat, own in self.fighters.items() if seat != "p1" for id_ in own]
        self.control("hand_to_bot", fighters=others)
        self.control("go_to_fight")


def fight_of(game, rng):
    return made_up.crowd(game, rng, FIGHTERS, players=2, side=MAP_SIDE)


def seat_link(phone, evening):
    phone.go_mobile()
    return phone.open(evening.link, USABLE)


def table_link(phone, evening):
    """The name is typed in no time, and the GM seats the friend at once."""
    token = evening.do("table_link")["token"]
    phone.go_mobile()
    asked = phone.open(f"{evening.server.origin}/join/{evening.made['room']}#{token}", ["input"])
    phone.page.locator("form input").fill("客")
    knocked = time.time()
    phone.page.keyboard.press("Enter")
    guest = evening.gm.until(lambda state: state["guests"])["guests"][0]
    evening.do("admit", guest=guest["id"], seat="p2")
    phone.page.wait_for_url("**/room/**", wait_until="commit")
    usable = phone.probe("shown", USABLE) + phone.page.evaluate("performance.timeOrigin")
    return asked + usable - 1000 * knocked


def stage_motion(phone, evening):
    phone.open(evening.link, USABLE)
    moved = {"panels": {"n1": {"text": "扉", "x": 60, "y": 30}}}
    return phone.longest_frames(
        evening.next_scene,
        evening.speak,
        evening.speak,
        partial(evening.do, "set_stage", change=moved),
        partial(evening.do, "cut_in", name="一閃"),
    )


def taps(phone, evening):
    """The 95th percentile. A fight that ends too soon is fought again."""
    evening.start_fight()
    phone.open(evening.link, [".status"])
    waits = []
    while len(waits) < TAPS:
        if spot := phone.probe("aim", evening.rng.random()):
            phone.page.touchscreen.tap(*spot)
            waits.append(phone.probe("tapped"))
        elif evening.gm.sync()["over"]:
            again = fight_of(evening.gm.state["welcome"]["game"], evening.rng)
            evening.control("next_scenario", written=toml.encode(again).decode())
        else:
            evening.gm.send("control", key="pass_for_all")
    return quantiles(waits, n=20)[-1]


def map_motion(phone, evening):
    """A drag, a pinch, and tokens that slide as the bots take their turns."""
    evening.start_fight()
    phone.open(evening.link, [".status"])
    evening.gm.send("control", key="pass_for_all")
    phone.probe("shown", [".map"])
    box = phone.page.locator(".map").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def stroke(*fingers):
        for step in range(20):
            spots = ((x + far * (10 + 4 * step), y + far * 3 * step) for far in fingers)
            phone.touch("touchMove" if step else "touchStart", *spots)
        phone.touch("touchEnd")

    play_on = partial(evening.gm.send, "control", key="pass_for_all")
    return phone.longest_frames(partial(stroke, -1), partial(stroke, -1, 1), *[play_on] * 3)


def replay(phone, server, made):
    """The player's replay: from asking for it to its last byte, and then to its first step."""
    start = time.perf_counter()
    sent = server.http("GET", f"/api/rooms/{made['room']}/log", made["tokens"]["p1"])
    making = 1000 * (time.perf_counter() - start)
    (file := server.db.with_name("replay.html")).write_bytes(sent.raise_for_status().content)
    return making + phone.open(file.as_uri(), [".stepper"]), making


PARTS = {
    "join": [("A seat's link", 2000, seat_link), ("The table's link", 2000, table_link)],
    "stage": [("The stage's longest frame (with updates)", 50, stage_motion)],
    "taps": [("A tap, 95th percentile", 100, taps)],
    "map": [("The map's longest frame (with updates)", 50, map_motion)],
    "replay": [(f"A replay of {INPUTS:,} inputs (the server's part)", 2000, replay)],
}


async def long_matches(db, games, rng):
    async with open_registry(db) as registry:
        return {g: await long_match(registry, fight_of(g, rng), INPUTS, rng) for g in games}


def uploaded(server, rng):
    """The keys of the scenes' pictures, and of the portraits."""

    def upload(content):
        return server.http("POST", "/api/files", content=content).raise_for_status().json()["key"]

    kinds = (made_up.backdrop, 3), (made_up.portrait, FIGHTERS)
    return [[upload(paint(rng)) for _ in range(count)] for paint, count in kinds]


@contextmanager
def phones():
    """Gives a function that does a job on a new phone."""

    def on_phone(job, *arguments):
        with browser.new_context(**SCREEN) as context:
            return job(Phone(context), *arguments)

    with sync_playwright() as playwright:
        found = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=found, args=["--disable-gpu"])
        yield on_phone


def cell(measured, most):
    match measured:
        case None:
            return ""
        case [ms, aside]:
            return f"{markdown.against(ms, most)} ({aside:,.0f})"
    return markdown.against(measured, most)


def main(words=()):
    parts, games = (
        [w for w in words if w in names] or [*names] for names in (PARTS, made_up.FIGHTS)
    )
    rng = Random(next((word for word in words if word.isdigit()), "1"))
    with TemporaryDirectory() as folder:
        db = Path(folder, "rooms.sqlite")
        played = asyncio.run(long_matches(db, games if "replay" in parts else (), rng))
        with Server(db) as server, phones() as on_phone:
            pictures = uploaded(server, rng)

            def measure(job, game):
                if job is replay:
                    return on_phone(job, server, played[game])
                if job is map_motion and "map" not in fight_of(game, rng):
                    return None
                return on_phone(job, Evening(server, game, rng, pictures))

            markdown.head("What", "Target", *(f"`{game}`" for game in games))
            for title, most, job in (row for part in parts for row in PARTS[part]):
                markdown.row(title, most, *(cell(measure(job, game), most) for game in games))


if __name__ == "__main__":
    main(sys.argv[1:])
