"""Reactions in a channel: a bystander is not called, and can ask to go back."""

import pytest

from tests.discord.people import find
from tests.support.rooftop import rooftop


def attack(channel, gm, tool):
    """Seat three players, and have 朱音 hit 鴉. Returns the target and the bystander."""
    gm.slash("start", file=rooftop(tool))
    players = [channel.user(name) for name in ("朱音", "鴉", "白蓮")]
    for player, plot in zip(players, "321", strict=True):
        player.slash("sit", seat=player.name)
        player.slash("say", text=f"/{plot}")
    assert "before 朱音" in players[2].slash("prompt").text
    gm.slash("say", text="/next_roll 4 4")
    players[0].slash("say", text="/接近戦攻撃 鴉")
    return players[1:]


@pytest.mark.parametrize(("tool", "offered"), [("遁甲符", True), ("兵糧丸", False)])
def test_a_bystander_is_shown_only_a_real_choice_and_is_not_waited_for(channel, gm, tool, offered):
    target, friend = attack(channel, gm, tool)
    panel = friend.slash("prompt")
    assert ("Play goes on without your answer" in panel.text) == offered
    assert ("Nothing to choose now; waiting for 鴉" in panel.text) != offered
    assert set(channel.shows("4,4] ＞").pings) <= {target.id}


def test_the_gm_grants_a_missed_reaction_with_one_click(channel, gm):
    target, friend = attack(channel, gm, "遁甲符")
    target.click(target.slash("prompt"), "pick:0.1")
    panel = friend.slash("prompt")
    assert find(friend.click(panel, "Stop for me"), "stop:off")
    friend.click(panel, next(p["label"] for p in panel.parts if "Go back" in p.get("label", "")))
    wish = channel.shows("白蓮 asks to go back:")
    assert gm.id in wish.pings
    assert "Only the GM" in friend.click(wish, "Grant").text
    gm.click(wish, "Grant")
    assert "Use anything?" in friend.slash("prompt").text
