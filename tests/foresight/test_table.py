import asyncio

import pytest
from msgspec import UNSET

from gyoji.engine.runtime.scenarios import to_scenario
from gyoji.table.protocol import Configure, Foresee, Say, Settings, UseControl
from tests.support.table import sit_all

pytestmark = pytest.mark.anyio


async def duel(registry, **second):
    ninja = [{"name": "甲", "skills": ["刀術"]}, {"name": "乙", "skills": ["走法"], **second}]
    made = await registry.create(to_scenario({"game": "shinobigami", "fighters": ninja}))
    return await sit_all(registry, made)


async def attacker_of(seats):
    """At plot 5 a hit needs 6 or more, and the dodge 8: 26/36 × 21/36 is 42.1%."""
    await seats["p1"].answer(5)
    await seats["p2"].answer(4)
    return seats["p1"]


async def foresee(sitter):
    await sitter.do(Foresee, sitter.latest("prompts")[0].id)


def odds_sent(sitter):
    return [update.odds for update in sitter.sent if update.odds is not UNSET]


async def next_odds(sitter):
    had = len(odds_sent(sitter))
    await sitter.until(lambda: len(odds_sent(sitter)) > had)
    odds = odds_sent(sitter)[-1]
    return odds and sitter.read(odds.choices[0].text, "en")


async def settled(room):
    await asyncio.gather(*room._tasks)


async def test_odds_follow_the_prompt_to_the_connection_that_asks(registry):
    seats = await duel(registry)
    me = await attacker_of(seats)
    others = [other for other in seats.values() if other is not me]
    await seats["p2"].do(Foresee, me.latest("prompts")[0].id)
    traffic = [len(other.sent) for other in others]
    await foresee(me)
    assert not odds_sent(me)
    assert (await next_odds(me)).startswith("42.1%")
    [odds] = odds_sent(me)
    assert sum(bar.chance for bar in odds.choices[0].chart) == pytest.approx(1)
    assert "nobody uses a reaction" in me.read(odds.note, "en")
    await settled(me.room)
    assert [len(other.sent) for other in others] == traffic


@pytest.mark.parametrize("is_open", [False, True])
async def test_odds_say_when_a_sheet_is_closed(registry, is_open):
    seats = await duel(registry, npc=True, open_sheet=is_open)
    if not is_open:  # then the GM is asked what goes before the plot, whatever the sheet has
        await seats["gm"].answer([])
    me = await attacker_of(seats | {"p2": seats["gm"]})
    while not me.latest("prompts"):
        await seats["gm"].do(UseControl, "pass_for_all")
    await foresee(me)
    await me.until(lambda: odds_sent(me))
    assert ("sheet is closed" in me.read(odds_sent(me)[0].caveat, "en")) is not is_open


async def test_odds_for_a_prompt_that_has_been_answered_are_dropped(registry):
    me = await attacker_of(await duel(registry))
    await foresee(me)
    await me.answer(None)
    await settled(me.room)
    assert not odds_sent(me)


async def test_odds_follow_the_gms_edits_and_settings(registry):
    seats = await duel(registry)
    me, gm = await attacker_of(seats), seats["gm"]
    await foresee(me)
    await next_odds(me)
    await gm.do(UseControl, "set_value", {"what": "f2.sakanagi", "value": "yes"})
    await foresee(me)
    assert (await next_odds(me)).startswith("72.2%")
    await gm.do(Configure, Settings(odds=False))
    await foresee(me)
    await settled(me.room)
    assert odds_sent(me)[2:] == [None]
    await gm.do(Configure, Settings())
    assert (await next_odds(me)).startswith("72.2%")


async def test_players_get_advice_only_if_the_gm_allows_it(registry):
    seats = await duel(registry, npc=True, open_sheet=True)
    gm, player = seats["gm"], seats["p1"]
    await player.say("/help")
    assert "/助言" in player.texts[-1]
    assert "off at this table" in await player.refused(Say, "/advice")
    traffic = len(player.sent)
    await gm.say("／助言")
    assert len(player.sent) == traffic
    await gm.do(Configure, Settings(advice=True))
    await player.say("/advice")
    for sitter, name in ((gm, "乙"), (player, "甲")):
        [mix] = [line for line in sitter.lines if line.chart]
        assert name in sitter.read(mix.text)
        assert sum(bar.chance for bar in mix.chart) == pytest.approx(1)
    assert "being asked for a plot" in await seats["spectator"].refused(Say, "/advice")
