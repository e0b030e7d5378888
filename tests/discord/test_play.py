import copy
import json

from tests.discord.people import find, link_in
from tests.discord.stand_in import TOKEN_SECONDS
from tests.engine.story.test_story import EVENING
from tests.support.server import Client

DUEL = 'game = "sumo"\nfighters = [{{ name = {name}, cards = [7, 8], npc = true }}, {others}]'


def seat_everyone(channel):
    west, south = channel.user(), channel.user()
    west.slash("sit", seat="西")
    south.slash("sit", seat="南")
    return west, south


def test_the_table_pings_whom_it_waits_for_and_gathers_its_lines(channel, gm, east):
    call = channel.calls(east)
    assert len(channel.public) <= 2
    assert "Pick a card" not in channel.log
    panel = east.click(call, "My prompt")
    assert panel.reader == east.id and panel is not call
    assert "no seat" in channel.user().click(call, "My prompt").text


def test_a_click_by_the_wrong_user_is_refused(channel, gm, east):
    panel = east.slash("prompt")
    refusal = gm.click(panel, "1")
    assert (refusal.text, refusal.reader) == ("That button is somebody else's", gm.id)
    assert "Pick a card" in east.slash("prompt").text


def test_a_double_click_answers_once_and_an_answer_can_be_changed(bot, east):
    browser = Client(bot, *link_in(east.slash("board")))
    panel = east.slash("prompt")
    as_it_was = copy.deepcopy(panel)
    east.click(panel, "1")
    assert "out of date" in east.click(as_it_was, "3").text
    assert browser.sync()["changeable"][0]["answered"] == [1]
    (earlier,) = find(panel, "open:")["options"]
    east.click(east.choose(panel, "open:", earlier["value"]), "3")
    assert browser.sync()["changeable"][0]["answered"] == [3]


def test_a_reaction_waits_twenty_seconds_and_can_be_held(bot, channel, gm, east):
    players = [gm, east, *seat_everyone(channel)]
    for player in players:
        player.click(player.slash("prompt"), "1")
    player, panel = next((p, m) for p in players if find(m := p.slash("prompt"), "hold:"))
    browser = Client(bot, *link_in(player.slash("board")))
    assert 10 < browser.state["countdown"]["seconds"] <= 20
    assert not find(player.click(panel, "Hold"), "hold:")
    assert browser.sync()["countdown"] == {"held": [browser.state["welcome"]["seat"]]}


def test_the_next_prompt_comes_unasked_until_the_token_expires(bot, channel, gm, east):
    west, south = seat_everyone(channel)
    west.aged = TOKEN_SECONDS
    for player in (east, west, south, gm):
        player.click(player.slash("prompt"), "1")
    assert east.reads("Throw salt")[-1].reader == east.id
    south.reads("Throw salt")
    assert len(west.last.messages) == 1
    assert "Throw salt" in west.click(channel.calls(west), "My prompt").text


def test_only_the_gm_has_the_gms_controls(channel, gm, east):
    east.click(east.slash("prompt"), "1")
    assert "undo" not in json.dumps(east.slash("controls").parts)
    gm.click(gm.choose(gm.slash("controls"), "control:", "undo"), "Send")
    channel.shows("undid")
    assert find(east.slash("prompt"), "pick:0.0")


def test_a_long_list_is_paged(channel, gm):
    others = '{ name = "Extra", count = 29, npc = true }'
    gm.slash("start", file=DUEL.format(name='"First"', others=others).encode())
    panel = gm.choose(gm.slash("controls"), "control:", "steady")
    assert len(find(panel, "pick:0")["options"]) == 25
    options = find(gm.click(panel, "2/2 ▶"), "pick:0")["options"]
    assert [option["label"] for option in options] == [f"Extra {n}" for n in range(25, 30)]
    gm.click(gm.choose(panel, "pick:0", options[-1]["value"]), "Send")
    channel.shows("gives Extra 29 a step")


def test_a_scenario_saved_on_japanese_windows_starts(gm):
    text = DUEL.format(name='"髙砂の若い力士"', others='{ name = "西の海" }').replace("\n", "\r\n")
    assert "髙砂の若い力士: Pick a card" in gm.slash("start", file=text.encode("cp932")).text


def test_users_text_pings_nobody_and_formats_nothing(channel, gm):
    name = json.dumps("**@everyone** <@1> <@&2>")
    gm.slash("start", file=DUEL.format(name=name, others='{ name = "西" }').encode())
    player = channel.user("||x||")
    player.slash("sit", seat="西")
    gm.slash("say", text=f"# big\n<@{player.id}> [a](b) `c` :smile:")
    channel.user().slash("roll", command="1d1 @here _x_")
    channel.shows(r"\|\|x\|\| took the seat")
    channel.shows(f"> \\# big\n> \\<@\u200b{player.id}> \\[a](b) \\`c\\` \\:smile:")
    channel.shows("> 1d1 @\u200bhere \\_x\\_")
    assert "\\*\\*@\u200beveryone\\*\\*" in gm.slash("prompt").text
    assert {ping for message in channel.public for ping in message.pings} == {gm.id, player.id}


def test_a_whisper_reaches_its_seat_alone(bot, channel, gm, east):
    page = Client(bot, *link_in(gm.slash("board")))
    page.send("say", text="the traitor is West", to=[page.state["seats"][1]["id"]])
    page.send("say", text="go on")
    channel.shows("go on")
    assert "traitor" in east.slash("prompt").text
    assert "traitor" not in channel.log + channel.user().slash("status").text


def test_lines_that_could_not_be_posted_come_with_the_next(bot, channel, east):
    channel.calls(east)
    bot.discord.forbidden.add(channel.id)
    east.slash("say", text="first")
    bot.discord.until(lambda: not bot.discord.forbidden)
    east.slash("say", text="second")
    assert "first" in channel.shows("second").text


def test_a_japanese_client_is_answered_in_japanese(channel, east):
    assert "札を選んでください" in channel.user(locale="ja").slash("sit", seat="西").text


def test_the_gm_runs_the_story_by_its_cues_and_controls(channel, gm):
    gm.slash("start", file=EVENING.encode())
    channel.shows("雨が降っている")
    gm.click(gm.choose(gm.slash("controls"), "control:", "show_handout"), "Send")
    channel.shows("古井戸")
    gm.click(gm.slash("prompt"), "Next scene")
    gm.click(gm.slash("prompt"), "Begin")
    channel.shows("The fight begins")
    assert "西を疑わせる" not in channel.log
