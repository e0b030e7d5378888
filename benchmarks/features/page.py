"""Features in Chromium, each from the click or the address to the frame that shows the result."""

import shutil
from functools import partial

from playwright.sync_api import sync_playwright

from benchmarks.features.cases import served
from benchmarks.features.socket import await_turn, story_room
from tests.browser.seat import DESKTOP, OPEN_PROMPT

# Milliseconds until `wanted` is painted: since a click on `target`, or else since navigation.
PAINTED = """([wanted, target]) => new Promise((done) => {
  const start = target ? performance.now() : 0;
  if (target) document.querySelector(target)?.click();
  setTimeout(() => done(Infinity), 10_000);
  const look = () => requestAnimationFrame(() =>
    document.querySelector(wanted) ? setTimeout(() => done(performance.now() - start)) : look());
  look();
})"""


def timings(cases):
    with served(cases) as (server, rooms), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(locale="ja-JP", **DESKTOP)
        visit(page, server.link, ".games")  # the browser's own start is not Gyoji's
        for case, made in rooms:
            parts = playing(page, server, made), telling(page, server, case)
            for part in (*parts, preparing(page, server, case)):
                yield from ((case, *timing) for timing in part)


def visit(page, address, wanted):
    page.goto("about:blank")
    page.goto(address, wait_until="commit")
    return page.evaluate(PAINTED, [wanted, None])


def click(page, target, wanted):
    return page.evaluate(PAINTED, [wanted, target])


def playing(page, server, made):
    await_turn(server.sit(made, "gm"))
    server.sockets.close()
    link = f"{server.origin}/room/{made['room']}#{made['tokens']['gm']}"
    yield "Load a match or enter a room", visit(page, link, OPEN_PROMPT)
    asked = page.locator(OPEN_PROMPT).get_attribute("data-prompt")
    confirm, choice = ".prompt .confirm button", ".prompt > .picks .choice:not([aria-disabled])"
    gone = f'body:not(:has({OPEN_PROMPT}[data-prompt="{asked}"]))'
    yield "An answer", click(page, confirm if page.locator(confirm).count() else choice, gone)
    yield "List the GM's controls", click(page, ".tools button:nth-child(2)", ".control-list")
    yield "A GM's control", click(page, '[data-control="set_value"]', ".control-form form")


def telling(page, server, case):
    made = story_room(server, case)
    link = f"{server.origin}/room/{made['room']}#{made['tokens']['gm']}"
    yield "Enter a story's room", visit(page, link, ".story-tabs")
    showing, tab = '[data-action="show_handout"]', '.story-tabs [data-kind="handouts"]'
    yield "Open the handouts", click(page, tab, showing)
    card = page.locator(f".story-page > :has({showing})").first.get_attribute("data-note")
    yield "A handout's control", click(page, showing, f'[data-note="{card}"]:not(:has({showing}))')
    yield (
        "Open a scene's or a handout's form",
        click(page, '[data-action="write_handout"]', "dialog input"),
    )


def preparing(page, server, case):
    yield "The lobby", visit(page, server.link, ".games")
    keep = "([key, data]) => localStorage.setItem(key, JSON.stringify({data, unsaved: true}))"
    kind, written = case.definitions
    page.evaluate("sessionStorage.clear()")
    page.evaluate(keep, [f"gyoji.draft.{case.game}/scenario", case.data])
    page.evaluate(keep, [f"gyoji.draft.{case.game}/{kind}", written[0]])
    edit = partial(visit, page, f"{server.origin}/prepare#{case.game}/scenario")
    yield "Read and check a scenario", edit('[data-state="sound"]')
    first = '[data-place="fighters[1]"]'
    yield "Unfold a sheet", click(page, f"{first} summary", f"{first} .inside input")
    address = f"{server.origin}/prepare#{case.game}/{kind}"
    yield "Open an ability's form", visit(page, address, '[data-state="sound"]')
