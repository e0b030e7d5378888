"""Each kind of field, the countdown, and what a dropped connection does to an answer."""

from playwright.sync_api import expect

from gyoji.engine.prompts import ControlForm, Field
from gyoji.engine.widgets import FighterCard, Hand, PlayingCard, Roster
from gyoji.table.protocol import Countdown, Done, Refusal
from tests.browser.seat import PHONE, middle
from tests.browser.staged import asking, choice, one


def test_one_click_sends_a_choice_with_the_riders_as_set(stage):
    boost = one("boost", choice(False), choice(True), default=False)
    tools = Field("some", "tools", "tools", [choice("丸"), choice("丸")], 0, 2, [])
    nothing = Field("some", "nothing", "nothing", default=[])
    seat, room = stage(prompts=asking(one("act", choice("斬る")), boost, tools, nothing))
    expect(seat.find(".riders .field")).to_have_count(2)
    seat.page.get_by_role("checkbox").check()
    seat.button("丸").nth(1).click()
    seat.button("斬る").click()
    assert room.answers() == [{"act": "斬る", "boost": True, "tools": ["丸"]}]


def test_a_barred_choice_says_why_and_sends_nothing(stage):
    seat, room = stage(prompts=asking(one("act", choice("射る", "間合1、距離3"), choice("待つ"))))
    seat.find(".choice", has_text="間合1、距離3").click(force=True)
    assert room.answers() == []


def test_barred_choices_are_not_folded_away_when_there_is_nothing_else(stage):
    far = [choice(name, "間合1、距離3") for name in ("斬る", "射る", "突く", "焼く")]
    seat, _ = stage(prompts=asking(one("act", *far)))
    expect(seat.find(".choice:visible", has_text="間合1、距離3")).to_have_count(4)


def test_a_double_click_is_one_answer_and_never_lands_on_the_next_prompt(stage, request):
    plot = one("plot", choice(1), choice(2))
    seat, room = stage(prompts=asking(plot))
    place = middle(seat.button("1"))
    room.respond = lambda _: room.update(prompts=asking(plot, id="q2"))
    request.addfinalizer(seat.page.context.close)  # its clock stays stopped
    seat.page.clock.pause_at(seat.page.evaluate("Date.now()") / 1000 + 1)
    seat.page.mouse.click(*place)
    expect(seat.prompt).to_have_attribute("data-prompt", "q2")
    seat.page.mouse.click(*place)
    assert [sent["prompt"] for sent in room.sent("answer")] == ["q1"]


def test_several_start_unpicked_and_are_confirmed_only_within_their_bounds(stage):
    field = Field("some", "lose", "lose", [choice(name) for name in "甲乙丙"], 2, 2, ["甲", "乙"])
    seat, room = stage(prompts=asking(field))
    expect(seat.find(".choice[aria-pressed=true]")).to_have_count(0)
    seat.button("乙").click()
    expect(seat.button("決定")).to_be_disabled()
    seat.button("丙").click()
    seat.button("決定").click()
    assert room.answers() == [{"lose": ["乙", "丙"]}]


def test_a_pick_past_the_limit_replaces_the_oldest_and_the_order_shows(stage):
    cards = [PlayingCard(title, "3", "赤", "red") for title in "剣杯銭"]
    field = Field("some", "theme", "theme", [choice(card.title, card=card) for card in cards], 1, 2)
    seat, room = stage(widgets=[Hand("手札", cards)], prompts=asking(field))
    for title in "杯銭剣":
        seat.find(".hand button", has_text=title).click()
    for place in (".hand", ".prompt"):
        expect(seat.find(f"{place} [data-order]")).to_have_count(2)
        expect(seat.find(f"{place} [data-order='1']")).to_contain_text("銭")
        expect(seat.find(f"{place} [data-order='2']")).to_contain_text("剣")
    seat.button("決定").click()
    assert room.answers() == [{"theme": ["銭", "剣"]}]


def test_a_phone_never_folds_away_the_only_choices(stage):
    no_cards = Field("some", "boost", "寿命を使いますか？", default=[])
    uses = one(
        "lifespan", *map(choice, ["使わない", "縁故", "誓い", "振り直す"]), default="使わない"
    )
    seat, _ = stage(PHONE, prompts=asking(no_cards, uses))
    expect(seat.button("振り直す")).to_be_in_viewport(ratio=1)


def test_a_number_may_be_typed_full_width(stage):
    seat, room = stage(prompts=asking(Field("number", "bid", "bid", (), -20, 99, 0)))
    box = seat.prompt.get_by_role("textbox")
    box.fill("100")
    expect(seat.button("決定")).to_be_disabled()
    box.fill("−１２")
    box.press("Enter")
    assert room.answers() == [{"bid": -12}]


def test_a_split_in_two_keeps_its_total(stage):
    seat, room = stage(
        prompts=asking(Field("split", "dice", "dice", [choice("右"), choice("左")], 1, 6, [3, 3]))
    )
    seat.button("右を増やす").click(click_count=3)
    seat.button("決定").click()
    assert room.answers() == [{"dice": [5, 1]}]


def test_a_card_is_played_from_the_hand_and_names_its_suit(stage):
    cards = [PlayingCard("剣", "3", "赤", "red"), PlayingCard("剣", "3", "緑", "green")]
    offer = one("card", choice("green", card=cards[1]), choice("none"))
    seat, room = stage(widgets=[Hand("手札", cards)], prompts=asking(offer))
    expect(seat.find(".hand .card")).to_have_text(["3赤剣", "3緑剣"])
    seat.find(".hand button").click()
    assert room.answers() == [{"card": "green"}]


def test_only_the_hand_that_holds_the_offered_cards_is_playable(stage):
    sword, cup, coin = (PlayingCard(title, "3", "赤", "red") for title in "剣杯銭")
    offer = one("card", choice("剣", card=sword), choice("杯", card=cup))
    hands = [Hand("骸骨", [sword, coin]), Hand("騎士", [sword, cup])]
    seat, _ = stage(widgets=hands, prompts=asking(offer))
    expect(seat.find(".hand", has_text="騎士").locator(".playable")).to_have_count(2)
    expect(seat.find(".hand", has_text="骸骨").locator(".playable")).to_have_count(0)


def test_a_phone_shows_six_cards_in_a_row_and_what_a_special_one_does(stage):
    cards = [PlayingCard("剣", "3", "赤", "red")] * 5 + [
        PlayingCard("龍", "8", "特", "red", "狂乱")
    ]
    seat, _ = stage(PHONE, widgets=[Hand("手札", cards)])
    assert len({card.bounding_box()["y"] for card in seat.find(".hand .card").all()}) == 1
    expect(seat.find(".hand").get_by_text("狂乱").last).to_be_visible()


def test_a_phone_folds_many_riders_away_and_says_which_are_set(stage):
    skills = Field(
        "some", "skills", "技", [choice(f"技{n}", hint="長" * 20) for n in range(9)], 0, 2
    )
    seat, room = stage(PHONE, prompts=asking(one("act", choice("斬る"), choice("待つ")), skills))
    expect(seat.button("斬る")).to_be_in_viewport(ratio=1)
    summary = seat.find(".fold summary")
    summary.tap()
    seat.find(".riders .choice", has_text="技1").tap()
    summary.press("Enter")
    expect(summary).to_contain_text("✓ 技1")
    seat.button("斬る").press("Enter")
    assert room.answers() == [{"act": "斬る", "skills": ["技1"]}]


def test_a_phone_raises_a_long_prompt_and_keeps_its_confirm_button_at_the_foot(stage):
    field = Field("some", "lose", "lose", [choice(f"{n}" + "長" * 20) for n in range(8)], 0, 2)
    seat, room = stage(PHONE, prompts=asking(field))
    bar = seat.find(".confirm").bounding_box()
    assert (bar["width"], round(bar["y"] + bar["height"])) == (390, 844)
    expect(seat.choices.last).not_to_be_in_viewport()
    seat.button("選択肢を広げる").tap()
    last = seat.choices.last.bounding_box()
    assert last["y"] + last["height"] <= seat.find(".confirm").bounding_box()["y"]
    room.update(prompts=asking(field, id="q2"))
    expect(seat.choices.last).not_to_be_in_viewport()


def test_a_countdown_sends_nothing_until_it_is_held(stage):
    reaction = asking(one("react", choice("割り込む"), choice(None)), countdown=True)
    seat, room = stage(prompts=reaction, countdown=Countdown(3))
    assert room.answers() == []
    expect(seat.status).to_contain_text("割り込みますか？")
    seat.button("待った").click()
    assert len(room.sent("hold")) == 1
    room.update(countdown=Countdown(held=["p1"]))
    expect(seat.find(".turn")).to_contain_text("待った中")


def test_a_countdown_with_nothing_to_choose_asks_for_no_interruption(stage):
    pause = asking(one("react", choice("射る", "間合1、距離3"), choice(None)), countdown=True)
    seat, room = stage(prompts=pause, countdown=Countdown(3))
    expect(seat.status).to_contain_text("まもなく先へ進みます")
    room.update(countdown=Countdown(held=["p1"]))
    expect(seat.status).to_contain_text("よければ先へ進めてください")


def test_a_refusal_is_shown_and_the_prompt_can_be_answered_again(stage):
    seat, room = stage(prompts=asking(one("act", choice("甲"), choice("乙"))))
    room.respond = lambda request: room.send(Refusal(request["id"], "届きません"))
    seat.button("甲").click()
    expect(seat.page.get_by_role("alert")).to_have_text("届きません")
    seat.button("乙").click()
    assert room.answers() == [{"act": "甲"}, {"act": "乙"}]


def test_an_unacknowledged_answer_is_sent_again_with_its_id(stage):
    seat, room = stage(prompts=asking(one("act", choice("甲"), choice("乙"))))
    room.respond = lambda request: None
    seat.button("甲").click()
    (first,) = room.sent("answer")
    room.view["prompts"] = []
    room.socket.close(code=1013)
    expect(seat.prompt).to_have_count(0)
    assert room.sent("answer") == [first, first]


def test_a_socket_that_died_in_its_sleep_is_replaced_on_waking(stage):
    seat, room = stage()
    room.respond = lambda request: None
    room.view["prompts"] = asking(one("act", choice("甲"), choice("乙")))
    seat.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(seat.prompt).to_be_visible(timeout=8000)  # sooner than the regular ping could tell
    assert room.connections == 2


def test_a_fighters_card_offers_the_controls_that_pick_something_of_theirs(stage):
    sneak = ControlForm("sneak", "忍ぶ", [one("deed", choice("f10 5"), choice("f1 5"))])
    discard = ControlForm("discard", "捨てる", [one("card", choice("f10.0"))])
    cards = [FighterCard("f1", "東", "east"), FighterCard("f10", "西", "west")]
    seat, room = stage(widgets=[Roster(cards)])
    room.respond = lambda request: room.send(Done(request["id"], controls=[sneak, discard]))
    seat.button("東の操作").click()
    expect(seat.find("[data-control]")).to_have_text(["忍ぶ"])
    seat.button("忍ぶ").click()
    expect(seat.find("dialog .choice")).to_have_text(["f1 5"])
    seat.button("実行").press("Enter")
    assert [request["values"] for request in room.sent("control")] == [{"deed": "f1 5"}]


def test_a_thousand_choices_are_grouped_and_filtered(stage):
    values = [choice(f"v{who}-{what}", group=f"駒{who}") for who in range(40) for what in range(25)]
    control = ControlForm("set", "変更", [one("what", *values, default="v0-0")])
    seat, room = stage()
    room.respond = lambda request: room.send(Done(request["id"], controls=[control]))
    seat.button("操作").click()
    seat.button("変更").click()
    expect(seat.find("dialog summary")).to_have_count(40)
    expect(seat.button("実行")).to_be_disabled()
    seat.page.get_by_role("searchbox").fill("駒３９　-２４")
    seat.find("dialog .choice:visible").click()
    seat.button("実行").click()
    assert [request["values"] for request in room.sent("control")] == [{"what": "v39-24"}]
