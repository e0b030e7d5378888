import asyncio

import pytest

from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.errors import Refused
from gyoji.table import protocol
from gyoji.table.protocol import Settings, Voice
from gyoji.table.rooms.room import NoEntry
from tests.support.table import new_table, open_registry, sit

pytestmark = pytest.mark.anyio

SEATS = ["p1", "p2", "p3", "gm"]


async def play_cards(table):
    await asyncio.gather(*(table[seat].answer(1) for seat in SEATS))


def hurried(table):
    return [table[s] for s in SEATS if any(p.countdown for p in table[s].latest("prompts"))]


async def test_four_answers_at_one_instant_are_all_taken_and_revealed_once(registry):
    _, table = await new_table(registry)
    await play_cards(table)
    assert sum("の押し" in text for text in table["spectator"].texts) == 4


async def test_answers_that_arrive_together_go_out_as_one_update_before_their_replies(registry):
    _, table = await new_table(registry)
    before = len(table["spectator"].sent)

    async def answered(seat):
        await table[seat].answer(1)
        return table[seat].latest("prompts")

    assert await asyncio.gather(*map(answered, SEATS[:3])) == [[], [], []]
    assert len(table["spectator"].sent) == before + 1
    assert [seat.id for seat in table["spectator"].latest("seats") if seat.awaited] == ["gm"]


async def test_an_update_does_not_wait_for_a_slow_input_behind_it(registry):
    _, table = await new_table(registry)

    def slow(state, draft):
        return table["p1"].latest("prompts")

    _, seen = await asyncio.gather(table["p1"].answer(1), table["gm"].room.change(slow, slow=True))
    assert seen == []


async def test_a_new_link_of_ones_own_is_answered_before_the_next_input(registry):
    _, table = await new_table(registry)

    async def invite():  # the socket closes as soon as anything else has run
        await table["gm"].do(protocol.Invite, "gm")
        return table["p2"].texts

    heard, _ = await asyncio.gather(invite(), table["p1"].say("こんばんは"))
    assert "招待リンク" in heard[-1]


async def test_a_voice_stays_with_its_fighter_when_hidden_namesakes_exchange_ids(registry):
    _, table = await new_table(registry, "taiga-ambush")
    gm, player = table["gm"], table["p1"]
    *_, first = gm.latest("seats")[0].fighters
    await gm.do(protocol.UseControl, "clone", {"who": first})
    *_, second = gm.latest("seats")[0].fighters
    boss, minion = Voice("#ff0000"), Voice("#00ff00")
    await gm.do(protocol.Dress, first, boss)
    await gm.do(protocol.Dress, second, minion)
    await gm.do(protocol.UseControl, "reveal", {"who": second})
    assert player.latest("voices") == {first: minion}
    await gm.do(protocol.UseControl, "undo")
    assert gm.latest("voices") == {first: boss, second: minion}


async def test_a_resent_input_applies_once(registry):
    _, table = await new_table(registry)
    for _ in range(2):
        await table["p1"].say("1d100", id="same")
    assert len(table["gm"].lines) == 1


async def test_a_second_click_is_stale(registry):
    _, table = await new_table(registry)
    prompt = table["p1"].latest("prompts")[0].id
    await table["p1"].do(protocol.Answer, prompt, 1)
    assert "not open" in await table["p1"].refused(protocol.Answer, prompt, 2)


async def test_no_seat_answers_for_another_or_acts_as_the_gm(registry):
    _, table = await new_table(registry)
    prompt = table["p1"].latest("prompts")[0].id
    for seat in ("p2", "gm", "spectator"):
        assert "not open" in await table[seat].refused(protocol.Answer, prompt, 1)
    for seat in ("p2", "spectator"):
        assert "cannot use" in await table[seat].refused(protocol.UseControl, "pass_for_all")
        assert "cannot use" in await table[seat].refused(protocol.UseControl, "end_match")
        assert "Only the GM" in await table[seat].refused(protocol.Invite, "p1")
        assert "Only the GM" in await table[seat].refused(protocol.Configure, Settings())
        assert "own seat" in await table[seat].refused(protocol.Dress, "f1", Voice("#000000"))


async def test_changing_a_secret_answer_sends_the_others_nothing(registry):
    _, table = await new_table(registry)
    await table["p1"].answer(1)
    sent = {seat: len(sitter.sent) for seat, sitter in table.items() if seat != "p1"}
    await table["p1"].do(protocol.Answer, table["p1"].latest("changeable")[0].id, 3)
    assert table["p1"].latest("changeable")[0].answered == [3]
    assert sent == {seat: len(table[seat].sent) for seat in sent}


async def test_two_rooms_that_differ_in_a_secret_send_the_others_the_same_bytes(registry):
    traffic = []
    for card in (1, 3):
        made, table = await new_table(registry)
        await table["p1"].answer(card)
        await table["p2"].answer(2)
        await table["gm"].do(protocol.UseControl, "undo")
        late = await sit(registry, made, "spectator")
        others = [late, *(sitter for seat, sitter in table.items() if seat != "p1")]
        traffic.append([late.words.render(sitter.sent) for sitter in others])
    assert traffic[0] == traffic[1]


async def test_the_countdown_passes_for_all_but_the_seat_that_holds_it(registry):
    _, table = await new_table(registry)
    await table["gm"].do(protocol.Configure, Settings(countdown=None))
    await play_cards(table)
    holder, *others = hurried(table)
    assert holder.latest("countdown").seconds is None
    await holder.do(protocol.Hold)
    await table["gm"].do(protocol.Configure, Settings(countdown=0.01))
    await holder.until(lambda: hurried(table) == [holder])
    assert [other.latest("prompts") for other in others] == [[], []]
    assert table["spectator"].latest("countdown").held == [holder.connection.seat]


async def test_only_the_gm_learns_that_the_gm_holds_a_countdown(registry):
    _, table = await new_table(registry, "machinewalker")  # it opens with the GM's pause
    sent = {seat: len(sitter.sent) for seat, sitter in table.items() if seat != "gm"}
    await table["gm"].do(protocol.Hold)
    assert table["gm"].latest("countdown").held == ["gm"]
    assert sent == {seat: len(table[seat].sent) for seat in sent}


async def test_the_countdown_does_not_run_again_after_an_undo(registry):
    _, table = await new_table(registry)
    await table["gm"].do(protocol.Configure, Settings(countdown=0))
    await play_cards(table)
    await table["gm"].until(lambda: not hurried(table))
    await table["gm"].do(protocol.UseControl, "undo")
    await asyncio.sleep(0.05)
    assert len(hurried(table)) == 3


async def test_an_undo_strikes_out_its_lines_and_says_so(registry):
    _, table = await new_table(registry)
    await play_cards(table)
    await table["gm"].do(protocol.UseControl, "undo")
    assert [line.undone for line in table["p1"].lines] == [True] * 4 + [False]
    assert table["p1"].lines[-1].tone == "gm"


async def test_a_new_invite_is_announced_and_shuts_out_the_old_one(registry):
    made, table = await new_table(registry)
    token = (await table["gm"].do(protocol.Invite, "p1")).token
    assert table["p1"].expelled
    assert "招待リンク" in table["p2"].texts[-1]
    assert "cannot be entered" in await table["p1"].refused(protocol.Say, "まだいる")
    assert await registry.room(made.room).seat_of(token) == "p1"
    with pytest.raises(NoEntry):
        await registry.room(made.room).seat_of(made.tokens["p1"])


async def test_a_palette_goes_to_its_owner_alone(registry):
    _, table = await new_table(registry)
    await table["p1"].do(protocol.Dress, "f1", Voice("#112233", palette="2d6 奥の手"))
    assert table["p1"].latest("voices")["f1"].palette == "2d6 奥の手"
    assert table["gm"].latest("voices")["f1"] == Voice("#112233")


async def test_alone_a_newcomer_holds_one_seat_against_bots(registry):
    made = await registry.create(load_scenario("sumo"), solo=True)
    player = await sit(registry, made, made.seat)
    assert [seat.id for seat in player.latest("seats") if seat.awaited] == ["p1"]


@pytest.mark.parametrize(("salt", "watched", "waits"), [(0, 0, False), (1, 0, True), (0, 1, True)])
async def test_alone_nobody_waits_for_a_countdown_that_hides_nothing(
    registry, salt, watched, waits
):
    pair = f'{{name = "東", cards = [9], salt = {salt}}}, {{name = "西", cards = [0]}}'
    made = await registry.create(
        load_scenario(f'game="sumo"\nfighters=[{pair}]'.encode()), solo=True
    )
    player = await sit(registry, made, made.seat)
    if watched:
        await sit(registry, made, "spectator")
    await player.answer(9)
    assert (player.latest("countdown").seconds > 1) == waits


async def test_inputs_past_the_burst_are_refused(tmp_path):
    async with open_registry(tmp_path / "db", pace=0.5) as registry:
        _, table = await new_table(registry)
        await table["p1"].say("一")
        await table["p1"].say("二")
        assert "too many" in await table["p1"].refused(protocol.Say, "三")
        await table["p2"].say("別の席")


async def test_the_fifty_first_spectator_is_refused(registry):
    made, _ = await new_table(registry)
    for _ in range(49):
        await sit(registry, made, "spectator")
    with pytest.raises(Refused, match="at most 50"):
        await sit(registry, made, "spectator")


async def test_a_long_log_comes_a_page_at_a_time(registry):
    made, table = await new_table(registry)
    for number in range(230):
        await table["p1"].say(f"第{number}声")
    late = await sit(registry, made, "p2")
    older = (await late.do(protocol.Older)).lines
    assert [line.text for line in [*older, *late.lines]] == [f"第{n}声" for n in range(230)]
    assert (len(older), (await late.do(protocol.Older)).lines) == (30, [])
