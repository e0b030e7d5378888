"""The stage in a room: scenes, panels, faces and cut-ins, and what each seat is sent of them."""

import tomllib

import pytest
from msgspec import json

from gyoji.engine.handouts import Handout
from gyoji.engine.runtime.scenarios import samples, to_scenario
from gyoji.engine.scenery import CutIn, Face, Panel, Production, with_files
from gyoji.errors import BadInput
from gyoji.table import protocol
from gyoji.table.stage import endings
from gyoji.table.stage.history import opening
from gyoji.table.stage.model import Cues, Stage, StageChange
from tests.support.table import open_registry, sit, sit_all

pytestmark = pytest.mark.anyio

DOOR = {"picture": "door", "text": "開かずの扉", "face_down": True, "back_picture": "back"}
SCENES = [
    {"title": "宿", "stage": {"picture": "inn", "music": "rain", "panels": [DOOR]}},
    {"title": "蔵", "stage": {"picture": "cellar", "panels": [{"text": "罠", "offstage": True}]}},
    {"title": "闇", "stage": {"clear": True}},
]
FACES = [{"label": "怒り", "picture": "angry"}, {"label": "@笑顔", "picture": "glad"}]


def bare(name):
    """A sample as plain data, with none of its own pictures."""
    data = with_files(tomllib.loads(samples()[name].read_text("utf-8")), lambda _: "")
    return data | {"stage": {}}


def evening(**stage):
    data = bare("taiga-market")
    hero = data["fighters"][0]["name"]
    speakers = [
        {"who": hero, "portrait": "calm", "faces": FACES},
        {"who": "女将", "portrait": "host"},
    ]
    handout = {"name": "手紙", "picture": "seal", "secrets": ["裏"], "secret_pictures": ["map"]}
    stage = {"speakers": speakers} | stage
    return data | {"scenes": SCENES, "handouts": [handout], "stage": stage}


async def open_table(registry, data):
    made = await registry.create(to_scenario(data))
    return made, await sit_all(registry, made)


def sent(sitter):
    return json.encode(sitter.sent, enc_hook=sitter.read).decode()


async def next_scene(gm):
    await gm.answer("next_scene")


async def test_a_scene_brings_its_stage_and_undo_brings_back_the_last_as_it_was_left(tmp_path):
    async with open_registry(tmp_path / "db") as registry:
        made, table = await open_table(registry, evening(panels=[{"text": "卓の掟"}]))
        gm, player = table["gm"], table["p1"]
        await gm.do(protocol.SetStage, StageChange(music="storm"))
        inn = player.latest("stage")
        await next_scene(gm)
        cellar = player.latest("stage")
        assert (cellar.picture, cellar.music) == ("cellar", "storm")
        assert [panel.text for panel in cellar.panels.values()] == ["卓の掟"]
        await gm.do(protocol.UseControl, "undo")
        assert player.latest("stage") == inn
        standing = await gm.room.look(lambda s: [*s.stage.standing(s.match.timeline.log.entries)])
        assert "cellar" not in [version.stage.picture for version in standing]
    async with open_registry(tmp_path / "db") as registry:
        gm = await sit(registry, made, "gm")
        assert gm.latest("stage").music == "storm"
        await next_scene(gm)
        await next_scene(gm)
        assert (gm.latest("stage").picture, gm.latest("stage").music) == ("", "")


async def test_a_player_is_sent_a_picture_only_once_it_is_shown_to_them(registry):
    _, table = await open_table(registry, evening(cut_ins=[{"name": "雷", "picture": "bolt"}]))
    gm, hidden = table["gm"], ["door", "開かず", "cellar", "罠", "angry", "bolt", "host", '"map"']
    assert [word for word in hidden if word in sent(table["p2"])] == []
    assert all(word in sent(table["p2"]) for word in ("inn", "rain", "back", "calm", "seal"))
    assert all(word in sent(gm) for word in ("door", "cellar", "bolt", "host", '"map"'))

    card = await gm.room.look(lambda state: state.match.timeline.state.story.cards[0].id)
    await gm.do(protocol.UseControl, "give_secret", {"secret": f"{card}/1", "fighters": ["f1"]})
    assert '"map"' in sent(table["p1"])
    assert '"map"' not in sent(table["p2"])
    await gm.do(protocol.SetStage, StageChange(panels={"n1": Panel(picture="door")}))
    await gm.do(protocol.PlayCutIn, "雷")
    await gm.say("いらっしゃい", speaker="女将")
    assert all(word in sent(table["spectator"]) for word in ("door", "bolt", "host"))


async def test_only_the_gm_sets_the_stage_but_any_player_writes_the_note(registry):
    _, table = await open_table(registry, evening())
    player = table["p1"]
    assert "GM" in await player.refused(protocol.SetStage, StageChange(picture="mine"))
    assert "GM" in await player.refused(protocol.SetCues, Cues())
    await player.do(protocol.PinNote, "鍵は井戸", "")
    assert "changed" in await table["p2"].refused(protocol.PinNote, "昼は蕎麦", "")
    assert "spectator" in await table["spectator"].refused(protocol.PinNote, "", "鍵は井戸")
    await next_scene(table["gm"])
    await table["gm"].do(protocol.UseControl, "undo")
    assert table["p2"].latest("stage").note == "鍵は井戸"


async def test_a_face_lasts_unless_it_was_whispered(registry):
    _, table = await open_table(registry, evening())
    hero, other = table["p1"], table["p2"]
    await hero.say("内緒だ@笑顔", speaker="f1", to=("gm",))
    assert table["gm"].lines[-1].portrait == "glad"
    await hero.say("S2d6 @笑顔", speaker="f1")
    assert "glad" not in sent(other)
    await hero.say("許さん＠怒り", speaker="f1")
    await hero.say("2d6", speaker="f1")
    assert [(line.text, line.portrait) for line in other.lines[-2:]] == [
        ("許さん", "angry"),
        ("2d6", "angry"),
    ]
    await hero.say("@通常", speaker="f1")
    assert other.lines[-1].text == "2d6"
    assert other.latest("voices")["f1"] == protocol.Voice(portrait="calm")


def test_a_sequel_sets_its_own_stage_and_keeps_the_note_within_its_limit():
    before = Stage(picture="inn", note="あ" * 1995, panels={"n1": Panel(stays=True)})
    after = opening(before, Production(music="sea", note="次の依頼は港から"))
    assert after == Stage(music="sea", note="あ" * 1995 + "\n次の依頼")


async def test_a_clone_wears_its_originals_portrait(registry):
    data = bare("taiga")
    foe = next(sheet["name"] for sheet in data["fighters"] if sheet.get("npc"))
    data["stage"] = {"speakers": [{"who": foe, "portrait": "bandit"}]}
    _, table = await open_table(registry, data)
    before = table["p1"].latest("voices")
    await table["gm"].do(protocol.UseControl, "clone", {"who": next(iter(before)), "count": 2})
    portraits = [voice.portrait for voice in table["p1"].latest("voices").values()]
    assert portraits == ["bandit"] * (len(before) + 2)


def test_a_secrets_picture_stays_with_its_own_text():
    handout = Handout(name="文", secret="一", secrets=("", "三"), secret_pictures=("", "three"))
    assert handout.backs == [("一", ""), ("三", "three")]
    with pytest.raises(BadInput, match="needs a text"):
        Handout(name="文", secrets=("", "三"), secret_pictures=("two",)).validate()


@pytest.mark.parametrize(
    ("typed", "text", "picture"),
    [
        ("やあ@笑顔", "やあ", "glad"),
        ("やあ　＠１", "やあ", "glad"),  # Udonarium's number, from 0
        ("やあ @怒", "やあ", "angry"),
        ("やあ@怒", "やあ@怒", None),
        ("me@example.com", "me@example.com", None),
        ("@怒り やあ", "@怒り やあ", None),
        ("やあ @HIDE", "やあ", None),
    ],
)
def test_a_tag_is_read_as_ccfolia_and_udonarium_read_it(typed, text, picture):
    ending = endings.read(typed, [Face(**face) for face in FACES], ())
    assert (ending.text, ending.face and ending.face.picture) == (text, picture)


async def test_a_word_plays_a_cut_in_only_for_those_who_may(registry):
    _, table = await open_table(registry, evening())
    gm, hero = table["gm"], evening()["fighters"][0]["name"]
    cut_ins = (CutIn(name="雷"), CutIn(name="一閃", who=hero), CutIn(name="成功", anyone=True))
    await gm.do(protocol.SetCues, Cues(cut_ins=cut_ins))
    for seat, text, played in [
        ("gm", "落雷", "雷"),
        ("p1", "落雷", None),
        ("p1", "食らえ@一閃", "一閃"),
        ("p2", "食らえ@一閃", None),
        ("p2", "2d6>=2", "成功"),
        ("p2", "S2d6>=2", None),
    ]:
        await table[seat].say(text)
        cut_in = table[seat].lines[-1].cut_in
        assert (cut_in and cut_in.name) == played, (seat, text)
    await gm.say("落雷", to=("p1",))
    assert table["p1"].lines[-1].cut_in is None


async def test_a_stray_word_does_not_play_the_cut_in_of_someone_offstage(registry):
    data = evening(cut_ins=[{"name": "黒幕", "picture": "villain", "who": "玄斎"}])
    foe = next(sheet for sheet in data["fighters"] if sheet.get("npc"))
    data["fighters"].append(foe | {"name": "玄斎", "offstage": True, "count": 1})
    _, table = await open_table(registry, data)
    gm = table["gm"]
    await gm.say("どこかにいるはずの黒幕")
    assert "villain" not in sent(table["p1"])
    role = await gm.room.look(lambda state: state.match.timeline.state.story.roles[-1].id)
    await gm.do(protocol.UseControl, "bring_on", {"role": role})
    await gm.say("この男こそ黒幕")
    assert table["p1"].lines[-1].cut_in.picture == "villain"


@pytest.mark.parametrize(
    ("sample", "occasions"),
    [
        ("shinobigami-climax", {"ougi"}),
        ("exorcist", {"art"}),
        ("shinen", {"fumble"}),
        ("taiga", {"art"}),
        ("machinewalker", {"special"}),
    ],
)
async def test_the_referee_plays_a_cut_in_on_its_occasion(registry, sample, occasions):
    data = bare(sample)
    cut_ins = [{"name": on, "on": on} for on in ("ougi", "art", "special", "fumble")]
    made = await registry.create(to_scenario(data | {"stage": {"cut_ins": cut_ins}}))
    gm = await sit(registry, made, "gm")

    def play(state, draft):
        match = state.match
        for _ in range(60):
            for seat in match.seats:
                for prompt in match.prompts(seat)[:1]:
                    match.answer(seat, prompt.id, match.suggest(seat, prompt.id))

    await gm.room.change(play)
    assert occasions <= {line.cut_in.name for line in gm.lines if line.cut_in}
