"""Retakes the README's screenshot: `uv run python -m docs.screenshot`, with chromium on PATH."""

import shutil
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.seat import DESKTOP, Seat
from tests.support.server import Server

PICTURE = Path(__file__).parent / "images/table.png"


def play_to_an_attack(seat: Seat, rng: Random) -> bool:
    """Stops at an attack with a log behind it. False if the fight ends first."""
    while True:
        seat.prompt.or_(seat.find(".dock.over")).wait_for()
        if not seat.prompt_id():
            return False
        if seat.choices.get_by_text("→").count() > 1 and seat.log.locator(".line").count() > 18:
            return True
        seat.answer_somehow(rng)


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder, "rooms.sqlite")) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        seat = Seat(browser.new_page(locale="ja-JP", reduced_motion="reduce", **DESKTOP))
        while True:
            seat.page.goto(server.link)
            seat.find('[data-sample="shinobigami"] .primary').click()
            if play_to_an_attack(seat, Random()):
                break
        seat.page.mouse.move(0, 0)
        seat.page.wait_for_timeout(2000)  # the odds follow the prompt
        seat.page.screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
