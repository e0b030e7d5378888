"""Retakes the screenshots: `uv run python -m docs.screenshot`, with chromium on PATH."""

import shutil
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

from tests.browser.seat import DESKTOP, PHONE, Seat
from tests.support.seeded import SeededServer
from tests.support.server import Server

IMAGES = Path(__file__).parent / "images"
SMALL = {"viewport": {"width": 1100, "height": 640}}
TALK = (
    ("gm", "社の戸は、内側から閉じられていた。"),
    ("p2", "足跡はない。湖から来て、湖へ帰ったんだろう。"),
    ("p3", "2d6>=5 調査術"),
    ("p1", "あの鈴は、鳴らしちゃいけないの。満月までに取り戻すよ！ @怒り"),
)


def visit(browser: Browser, link: str, screen: dict[str, Any]) -> Seat:
    page = browser.new_page(locale="ja-JP", reduced_motion="reduce", **screen)
    page.goto(link)
    return Seat(page)


def link_to(server: Server, made: dict[str, Any], seat: str) -> str:
    return f"{server.origin}/room/{made['room']}#{made['tokens'][seat]}"


def snap(what: Page | Locator, name: str) -> None:
    what.screenshot(path=IMAGES / f"{name}.png")


def play_to_an_attack(seat: Seat, rng: Random) -> bool:
    """Stops at an attack with a log behind it. False if the fight ends first."""
    while seat.is_asked():
        if seat.choices.get_by_text("→").count() > 1 and seat.log.locator(".line").count() > 18:
            return True
        seat.answer_somehow(rng)
    return False


def talking(browser: Browser, server: Server) -> None:
    made = server.create("shinobigami-evening")
    seat = visit(browser, link_to(server, made, "p1"), DESKTOP)
    for who, text in TALK:
        visit(browser, link_to(server, made, who), SMALL).say(text)
        seat.log.get_by_text(text[:5]).first.wait_for()
    seat.page.wait_for_timeout(1500)  # for the portraits
    snap(seat.page, "stage")


def playing(browser: Browser, server: SeededServer, folder: Path) -> None:
    for attempt in count():
        seat = visit(browser, link_to(server, server.create_solo("shinobigami"), "p1"), DESKTOP)
        if play_to_an_attack(seat, Random(attempt)):
            break
    seat.page.mouse.move(0, 0)
    seat.page.wait_for_timeout(2000)  # the odds follow the prompt
    snap(seat.page, "table")

    phone = visit(browser, seat.page.url, PHONE)
    phone.prompt.wait_for()
    phone.page.wait_for_timeout(2000)
    snap(phone.page, "phone")

    seat.button("設定").click()
    with seat.page.expect_download() as download:
        seat.button("リプレイを保存（HTML）").click()
    download.value.save_as(folder / "replay.html")
    reader = visit(browser, (folder / "replay.html").as_uri(), SMALL)
    for _ in range(3):
        reader.button("次へ →").click()
    snap(reader.page, "replay")


def hosting(browser: Browser, server: Server) -> None:
    gm = visit(browser, server.link, SMALL)
    gm.find('a[href="/prepare#shinobigami"]').click()
    gm.page.get_by_role("button", name="廃寺の密書").first.click()
    gm.page.get_by_text("入力に問題はありません").wait_for()
    snap(gm.page, "prepare")

    gm.button("卓を立てる").click()
    gm.button("招待").click()
    gm.page.get_by_label("友だちが開くアドレス").fill("http://192.168.1.20:8765")
    gm.button("QR").first.click()
    gm.find(".qr img").wait_for()
    snap(gm.find("dialog"), "invite")


def main() -> None:
    expect.set_options(timeout=60_000)
    with (
        TemporaryDirectory() as folder,
        SeededServer(Path(folder, "rooms.sqlite")) as server,
        sync_playwright() as playwright,
    ):
        chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        talking(browser, server)
        playing(browser, server, Path(folder))
        hosting(browser, server)


if __name__ == "__main__":
    main()
