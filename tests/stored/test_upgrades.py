"""A change to a game's state or rules, and damage, as stored matches meet them."""

import dataclasses
import sqlite3
import zlib
from base64 import b64decode, b64encode
from contextlib import closing

import pytest
from msgspec import json

from gyoji import GyojiError, Match
from gyoji.engine.game import find_game
from gyoji.engine.runtime import timeline
from gyoji.engine.storage import upgrades
from gyoji.engine.upgrades import Upgrade
from gyoji.table import protocol
from gyoji.table.export.replay import replay_of
from gyoji.table.rooms.state import RoomState
from tests.support.table import new_table, open_registry, sit


@pytest.fixture
def change_sumo(monkeypatch):
    def change(**parts):
        game = dataclasses.replace(find_game("sumo"), **parts)
        for module in (timeline, upgrades):
            monkeypatch.setattr(module, "find_game", lambda _: game)

    return change


def with_old_name(record):
    """As a version that called `footing` "grip" would have stored it."""
    state = zlib.decompress(b64decode(record["position"]["checkpoint"]))
    older = zlib.compress(state.replace(b'"footing":2', b'"grip":7'))
    record["position"]["checkpoint"] = b64encode(older).decode()
    return record


def old_save():
    save = json.decode(Match.start("sumo", seed=1).save())
    return json.encode(save | {"records": list(map(with_old_name, save["records"]))})


def rename(state):
    for fighter in state["fighters"]:
        fighter["footing"] = fighter.pop("grip")
    return state


def test_a_field_that_the_game_does_not_know_is_an_error(caplog):
    with pytest.raises(GyojiError, match=r"damaged .* \$\.fighters\[\]\.grip"):
        Match.load(old_save())
    assert "damaged at $.fighters[].grip" in caplog.text


def test_an_upgrade_carries_a_value_over_once(change_sumo):
    save = old_save()
    change_sumo(upgrades=[Upgrade(rename)])
    again = Match.load(Match.load(save).save())
    assert [rikishi.footing for rikishi in again.known("gm").fighters] == [7] * 4


def test_a_state_from_a_newer_version_of_the_game_is_refused():
    save = Match.start("sumo").save().replace(b'"state_version":1', b'"state_version":2')
    with pytest.raises(GyojiError, match="newer"):
        Match.load(save)


def test_a_scenario_that_waits_for_sheets_is_upgraded_with_those_that_were_brought(change_sumo):
    def salted(scenario):
        return scenario | {"fighters": [sheet | {"salt": True} for sheet in scenario["fighters"]]}

    text = 'game = "sumo"\nfighters = [{name = "東", own_sheet = true}, {name = "西"}]'
    save = json.decode(Match.start(text.encode()).save())
    save["records"][-1]["position"]["gathering"]["brought"] = {"0": {"name": "北"}}
    change_sumo(upgrades=[Upgrade(lambda state: state, salted)])
    intake = Match.load(json.encode(save)).timeline.record.position.intake
    assert [sheet["salt"] for sheet in intake.scenario["fighters"]] == [True, True]
    assert intake.brought == {0: {"name": "北", "salt": True}}


def test_a_step_that_starts_again_keeps_the_gms_edits(change_sumo):
    def step(ref, ring):
        ref.tell("won", who=[])
        sumo.step(ref, ring)

    sumo, match = find_game("sumo"), Match.start("sumo", seed=1)
    match.control("gm", "steady", who="f1")
    change_sumo(step=step)
    loaded = Match.load(match.save())
    assert loaded.known("gm").fighter("f1").footing == 3
    assert [e.key for e in loaded.log("gm") if not e.undone] == [
        "engine.restarted",
        "won",
        "steadied",
    ]


@pytest.mark.anyio
async def test_a_replay_keeps_its_steps_when_an_event_gains_a_value(tmp_path, monkeypatch):
    async with open_registry(tmp_path / "db") as registry:
        made, table = await new_table(registry)
        for seat in ["gm", "p1", "p2", "p3"]:
            await table[seat].answer(table[seat].latest("prompts")[0].fields[0].choices[0].value)
        stored = await registry.store.load(made.room, 0)
        records = await registry.store.records(made.room, stored.changes[-1].number)
    state = RoomState("", stored)
    before = replay_of(state, records, "p1", opened=False)

    def push(ref, rikishi, card):
        rikishi.hand.remove(card)
        roll = ref.roll(1, 6)
        ref.tell("push", who=rikishi, card=card, roll=roll, total=card + roll.total)
        return card + roll.total

    monkeypatch.setattr("gyoji_sumo.push", push)
    assert len(before.steps) > 1
    assert replay_of(state, records, "p1", opened=False).steps == before.steps


def spoil(db, which):
    with closing(sqlite3.connect(db)) as connection, connection:
        query = f"SELECT number, record FROM changes WHERE record NOT NULL ORDER BY number {which}"
        number, record = connection.execute(query).fetchone()
        spoilt = json.encode(with_old_name(json.decode(record)))
        connection.execute("UPDATE changes SET record = ? WHERE number = ?", (spoilt, number))


@pytest.mark.anyio
async def test_a_damaged_room_says_so_and_is_logged(tmp_path, caplog):
    async with open_registry(tmp_path / "db") as registry:
        made, _ = await new_table(registry)
    spoil(tmp_path / "db", "DESC")
    async with open_registry(tmp_path / "db") as registry:
        with pytest.raises(upgrades.Damaged):
            await sit(registry, made, "gm")
    assert f"room {made.room} is damaged" in caplog.text


@pytest.mark.anyio
async def test_damage_to_an_earlier_record_only_shortens_undo(tmp_path):
    async with open_registry(tmp_path / "db") as registry:
        made, table = await new_table(registry)
        await table["p1"].answer(1)
    spoil(tmp_path / "db", "ASC")
    async with open_registry(tmp_path / "db") as registry:
        gm = await sit(registry, made, "gm")
        assert gm.latest("prompts")
        await gm.refused(protocol.UseControl, "undo")


@pytest.mark.anyio
async def test_undo_outlasts_a_restart_however_often_an_answer_was_changed(tmp_path):
    async with open_registry(tmp_path / "db") as registry:
        made, table = await new_table(registry)
        await table["p1"].answer(1)
        for change in range(95):
            await table["p1"].do(
                protocol.Answer, table["p1"].latest("changeable")[0].id, 2 + change % 2
            )
    async with open_registry(tmp_path / "db") as registry:
        gm, player = await sit(registry, made, "gm"), await sit(registry, made, "p1")
        await gm.do(protocol.UseControl, "undo")
        assert player.latest("prompts")
