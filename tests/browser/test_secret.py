"""A Shinobigami secret, followed through everything that the server sends each browser."""

import tomllib

from playwright.sync_api import expect

from gyoji.games.shinobigami.game import GAME

SAMPLE = "shinobigami-evening"
HANDOUTS = tomllib.loads(GAME.samples[SAMPLE].read_text("utf-8"))["handouts"]
SECRETS = {handout["who"]: handout["secret"] for handout in HANDOUTS[:4]}
SEATS = {"蛍": "p1", "伊吹": "p2", "千歳": "p3", "狢": "p4", "GM": "gm", "観戦": "spectator"}


class Traffic:
    """Every socket frame and every answer of the API that reaches one browser."""

    def __init__(self):
        self.texts = []

    def attach(self, page):
        page.on("websocket", lambda socket: socket.on("framereceived", self._note))
        page.route("**/api/**", self._fetch)

    def _fetch(self, route):
        response = route.fetch()
        self._note(response.text())
        route.fulfill(response=response)

    def _note(self, text):
        self.texts.append(text)

    def secrets(self):
        return {who for who, secret in SECRETS.items() if secret in "".join(self.texts)}


def choose(seat, text):
    seat.answer(lambda: seat.choices.filter(has_text=text).first.press("Enter"))


def drama(gm, player, name, deed, guest=None):
    """A scene, up to the choice of its skill."""
    expect(gm.prompt).to_contain_text(f"{name}のシーン")
    choose(gm, name)
    expect(player.prompt).to_be_visible()
    if "どんなシーン" in player.prompt.inner_text():
        choose(player, "ドラマシーン")
    expect(player.prompt).to_contain_text("登場してもらう人")
    if guest:
        player.prompt.get_by_text(guest, exact=True).click()
    player.answer(lambda: player.find(".prompt .confirm button").press("Enter"))
    choose(player, deed)
    expect(player.prompt).to_contain_text("特技を選んで")


def test_a_secret_reaches_who_gains_it_and_who_shares_it_and_no_other_browser(server, sit):
    made, traffic = server.create(SAMPLE), {name: Traffic() for name in SEATS}
    seats = {name: sit(made, seat, prepare=traffic[name].attach) for name, seat in SEATS.items()}
    gm, hotaru, chitose = seats["GM"], seats["蛍"], seats["千歳"]
    gm.stop_countdowns()
    choose(gm, "第1サイクルを始める")
    dice = server.sit(made, "gm")

    def succeed(player):
        assert dice.send("control", key="next_roll", values={"faces": "5,5"})["type"] == "done"
        choose(player, "")

    drama(gm, chitose, "千歳", "蛍と感情を結ぶ", guest="蛍")
    succeed(chitose)
    for seat in (chitose, hotaru):
        expect(seat.prompt).to_contain_text("感情を選んで")
        choose(seat, "")
    drama(gm, hotaru, "蛍", "伊吹の【秘密】")
    succeed(hotaru)

    for seat in seats.values():
        expect(seat.log).to_contain_text("情報共有：千歳も蛍から伊吹の【秘密】を獲得した")
    for seat in (hotaru, chitose):
        expect(seat.log).to_contain_text(SECRETS["伊吹"])
    for name in ("狢", "観戦"):
        seat = seats[name]
        seat.page.reload()
        expect(seat.log).to_contain_text("情報共有")
        seat.button("設定").click()
        with seat.page.expect_download() as download:
            seat.button("テキストで保存").click()
        traffic[name].texts.append(download.value.path().read_text("utf-8"))
    assert {name: each.secrets() for name, each in traffic.items()} == {
        "GM": set(SECRETS),
        "蛍": {"蛍", "伊吹"},
        "伊吹": {"伊吹"},
        "千歳": {"千歳", "伊吹"},
        "狢": {"狢"},
        "観戦": set(),
    }
