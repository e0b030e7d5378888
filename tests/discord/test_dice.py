import re

import pytest

from tests.discord.stand_in import EPHEMERAL


def test_anyone_rolls_without_a_table(channel):
    reply = channel.user().slash("roll", command="２ｄ１＋１＞＝３")
    assert reply.reader is None
    assert reply.text.endswith("3 ＞ Success")


def test_a_games_own_commands_need_its_system(channel):
    user = channel.user()
    assert "not a dice command" in user.slash("roll", command="SG>=2").text
    assert "SG@12#2" in user.slash("roll", command="SG>=2", system="shinobigami").text


def test_a_secret_roll_without_a_seat_is_ephemeral(channel):
    reply = channel.user().slash("roll", command="S2d6 毒を盛る")
    assert reply.body["flags"] & EPHEMERAL and not channel.public


def test_a_seats_secret_roll_stays_secret_until_it_is_revealed(channel, east):
    assert "not a dice command" in east.slash("roll", command="S2x6 毒を盛る").text
    reply = east.slash("roll", command="S77d1 毒を盛る")
    assert reply.reader == east.id and "＞ 77" in reply.text
    channel.shows("made a secret roll")
    assert "毒" not in channel.log and "＞ 77" not in channel.log
    east.click(reply, "Reveal")
    assert "＞ 77" in channel.shows("毒を盛る").text


@pytest.mark.parametrize(("times", "dice"), [(20, 200), (100, 100)])
@pytest.mark.parametrize("seated", [False, True])
def test_a_long_result_keeps_every_total(bot, channel, east, times, dice, seated):
    (east if seated else channel.user()).slash("roll", command=f"x{times} {dice}d1")
    bot.discord.until(lambda: len(re.findall(rf"＞ {dice}$", channel.log, re.M)) == times)


def test_too_many_dice_are_refused_in_private(channel):
    reply = channel.user().slash("roll", command="9999999d6")
    assert reply.reader and "1,000" in reply.text.replace("1000", "1,000")


def test_odds_are_charted(channel):
    text = channel.user().slash("odds", command="2d6>=7").text
    assert "58.3" in text
    assert re.search(r"` 7 +16\.6?7%` █{16}\n", text)


def test_a_secret_roll_that_cannot_be_read_is_not_said(channel, east):
    assert "was not sent" in east.slash("say", text="S2d6こっそり").text
    east.slash("say", text="おわり")
    channel.shows("おわり")
    assert "こっそり" not in channel.log


def test_the_gms_lines_never_name_or_read_an_unseen_fighter(channel, gm):
    lurker = '{name="影法師",npc=true,hidden=true,hp=77}'
    gm.slash("start", file=f'game="taiga"\nfighters=[{{name="ミナ"}},{lurker}]'.encode())
    for line in ("S2d6", "{name} {HP}", ":HP-1", "終わり"):
        gm.slash("say", text=line)
    channel.shows("終わり")
    assert "secret roll" in channel.log
    assert "影法師" not in channel.log
    assert "77" not in channel.log.replace(str(gm.id), "")
