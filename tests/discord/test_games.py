"""Whole games, with the engine's own bot choosing and every answer given by clicks."""

import asyncio
import json

import pytest

from gyoji.discord.draw import log_lines
from gyoji.discord.markup import Pen
from gyoji.engine.game import game_ids
from gyoji.engine.state import GM, SPECTATOR
from gyoji.table.rooms.state import RoomState
from gyoji.table.storage.database import connect
from gyoji.table.storage.store import Store
from tests.discord.people import find, link_in
from tests.support.server import Client

MOST_ANSWERS = 3000


class Party:
    """The GM starts a game, and somebody takes each seat but those `in_browser`."""

    def __init__(self, bot, gm, game, in_browser=0):
        self.bot, self.channel, self.store = bot, gm.channel, Store(connect(str(bot.db)))
        gm.slash("start", sample=game)
        gm.slash("countdown")
        seats = [choice["value"] for choice in gm.completions("sit", seat="")]
        players = [seat for seat in seats if seat != GM]
        self.room, _ = link_in(gm.slash("board"))
        self.tokens = {s: link_in(gm.slash("invite", seat=s))[1] for s in players[:in_browser]}
        self.users = {GM: gm} | {s: self.channel.user(locale="ja") for s in players[in_browser:]}
        for seat in players[in_browser:]:
            self.users[seat].slash("sit", seat=seat)
        self.connect()

    def connect(self):
        self.browsers = {s: Client(self.bot, self.room, token) for s, token in self.tokens.items()}

    def state(self):
        return RoomState(self.room, asyncio.run(self.store.load(self.room, 0)))

    def play(self, answers=MOST_ANSWERS):
        """True if the game has ended."""
        match = self.state().match
        for _ in range(answers):
            if match.over:
                return True
            seat, prompt = next((s, p) for s in match.seats for p in match.view(s).prompts)
            self._answer(seat, prompt, match.suggest(seat, prompt.id))
            match = self.state().match
            assert prompt.id not in [each.id for each in match.prompts(seat)]
        return False

    def _answer(self, seat, prompt, value):
        if seat in self.browsers:
            reply = self.browsers[seat].send("answer", prompt=prompt.id, value=value)
            assert reply["type"] == "done"
            return
        user = self.users[seat]
        values = value if isinstance(value, dict) else {prompt.fields[0].key: value}
        panel = user.fill(user.slash("prompt"), prompt.fields, values)
        assert panel.reader == user.id
        assert "⚠" not in panel.text

    def spectators_lines(self):
        state = self.state()
        pen = Pen("en", state.match.game.catalogue)
        return log_lines(
            pen, state.transcript.lines(i for i in state.transcript.items if i.reaches(SPECTATOR))
        )

    def posted_lines(self):
        """Without the calls to answer and the pictures' captions, which are not in the log."""
        return [line for line in self.channel.log.splitlines() if not line.startswith(("⏳", "🖼"))]

    def settle(self):
        """Waits until the channel has the whole log, and the room knows it."""
        self.users[GM].slash("say", text=(mark := f"mark{self.state().number}"))
        self.channel.shows(mark)
        browser = Client(self.bot, self.room, link_in(self.users[GM].slash("board"))[1])
        while (state := self.state()).setup.relay.posted < len(state.transcript.items):
            browser.sync()


def test_a_fight_with_one_seat_in_a_browser_goes_on_across_a_restart(bot, gm):
    party = Party(bot, gm, "shinobigami", in_browser=1)
    assert not party.play(answers=5)
    party.settle()
    button = next(m for m in party.channel.public if m.parts)
    old_panel = gm.slash("controls")

    bot.restart()
    party.connect()
    for user in party.users.values():
        panel = user.click(button, "My prompt")
        assert panel.reader == user.id and find(panel, "status:")
    assert find(gm.choose(old_panel, "control:", "undo"), "send:")
    assert party.play()
    party.settle()

    # Each public line once and in order, and no other: so no secret.
    assert party.posted_lines() == party.spectators_lines()
    assert party.channel.log.count("🖼") == 1
    (browser,) = party.browsers.values()
    assert browser.sync()["over"]
    everything = repr([message.body for message in party.channel.public])
    assert not any(token in everything for token in party.tokens.values())


@pytest.mark.parametrize("game", ["shinen", "taiga"])
def test_a_game_is_played_to_its_end_by_clicks(bot, gm, game):
    party = Party(bot, gm, game)
    assert party.play()
    party.settle()
    assert party.posted_lines() == party.spectators_lines()


def test_a_tables_own_spell_is_a_button_that_says_what_it_does(channel, gm):
    scenario = """
    game = "shinen"
    options = { fumble = 0 }
    scenes = [{ fight = true }]
    fighters = [
      { name = "リタ", action_value = 20, age = 50, hand_size = 0, spells = ["霧の手"] },
      { name = "水霊", npc = true, hand_size = 0 },
    ]
    [[spells]]
    name = "霧の手"
    constellation = "海王"
    target = 1
    backlash = 0
    effects = [{ do = "直接ダメージ", amount = 7 }]
    """
    gm.slash("start", file=scenario.encode())
    player = channel.user(locale="ja")
    player.slash("sit", seat="リタ")
    gm.click(gm.slash("prompt"), "Begin")
    panel = player.slash("prompt")
    assert "反動0ずつ。目標の生命力を7減らす。" in panel.text
    player.click(panel, "魔法: 霧の手 → 水霊")
    channel.shows("水霊's life −7 → 23")


def test_a_prompt_gets_its_odds(bot, gm):
    party = Party(bot, gm, "taiga")
    while True:
        match = party.state().match
        seat, prompt = next((s, p) for s in match.seats for p in match.view(s).prompts)
        if match.asking(seat, prompt.id).open.question.trial:
            break
        party.play(answers=1)
    panel = party.users[seat].slash("prompt")
    bot.discord.until(lambda: "%" in json.dumps(panel.body))


@pytest.mark.parametrize("game", game_ids())
def test_every_games_status_and_controls_keep_within_the_limits(bot, gm, game):
    party = Party(bot, gm, game)
    party.play(answers=4)
    for seat, user in party.users.items():
        user.slash("status")
        assert all(message.reader == user.id for message in user.reads(f"<@{user.id}>"))
        for at, control in enumerate(party.state().match.controls(seat)):
            panel = user.slash("controls")
            panel = user.click(panel, "controls:1") if at >= 25 else panel
            panel = user.choose(panel, "control:", control.key)
            for field in range(len(control.fields)):
                panel = user.focus(panel, field)
                assert find(panel, "send:")
