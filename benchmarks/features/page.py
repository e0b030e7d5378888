"""Features in Chromium, each from the click or the address to the frame that shows the result."""

import shutil
from functools import partial

from playwright.sync_api import sync_playwright

from benchmarks.features.cases import served
from benchmarks.features.socket import await_turn
from tests.browser.seat import DESKTOP, OPEN_PROMPT

# Milliseconds until `wanted` is painted: since a click on `target`, or else since navigation.
PAINTED = """([wanted, target]) => new Promise((done, fail) => {
  const start = target ? performance.now() : 0;
  if (target) document.querySelector(target).click();
  setTimeout(() => fail(Error(`${wanted} did not appear`)), 20_000);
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
            for part in (playing(page, server, made), preparing(page, server, case)):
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
    yield "open a room", visit(page, link, OPEN_PROMPT)
    asked = page.locator(OPEN_PROMPT).get_attribute("data-prompt")
    confirm, choice = ".prompt .confirm button", ".prompt > .picks .choice:not([aria-disabled])"
    gone = f'body:not(:has({OPEN_PROMPT}[data-prompt="{asked}"]))'
    yield "click to redraw", click(page, confirm if page.locator(confirm).count() else choice, gone)
    yield "open the controls", click(page, ".tools button:nth-child(2)", ".control-list")
    yield "open set_value", click(page, '[data-control="set_value"]', ".control-form form")


def preparing(page, server, case):
    yield "lobby", visit(page, server.link, ".games")
    keep = "([key, data]) => localStorage.setItem(key, JSON.stringify({data}))"
    page.evaluate(keep, [f"gyoji.draft.{case.game}/scenario", case.data])
    edit = partial(visit, page, f"{server.origin}/prepare#{case.game}/scenario")
    yield "open the editor", edit('[data-state="sound"]')
    first = '[data-place="fighters[1]"]'
    yield "unfold a sheet", click(page, f"{first} summary", f"{first} .inside input")
