from tests.discord.people import link_in
from tests.formats.rooms import png, zipped
from tests.support.server import Client

PICTURES = {name: png(name) for name in ("tan", "navy", "white", "red", "black")}
SCENARIO = """game = "sumo"
fighters = [{ name = "東" }, { name = "西" }]
scenes = [{ stage.picture = "tan" }, { stage.picture = "navy" }]
handouts = [
  { who = "東", text = "横綱", picture = "white", secrets = ["膝"], secret_pictures = ["red"] },
  { name = "まだ出ない", picture = "black", offstage = true },
]
"""


def seen_by(channel, reader):
    """The names of the pictures sent to one user alone or, for None, to the channel."""
    sent = [m for m in channel.discord.messages if (m.channel, m.reader) == (channel.id, reader)]
    files = [content for message in sent for content in message.body.get("files", {}).values()]
    return sorted(name for content in files for name in PICTURES if PICTURES[name] == content)


def test_a_channel_gets_what_everyone_sees_and_a_secrets_picture_goes_to_its_knower(
    bot, channel, gm
):
    gm.slash("start", file=zipped({"scenario.toml": SCENARIO, **PICTURES}))
    east, west = channel.user("Azuma"), channel.user("Nishi")
    east.slash("sit", seat="東")
    west.slash("sit", seat="西")
    bot.discord.until(lambda: seen_by(channel, None) == ["tan", "white"])
    bot.discord.until(lambda: seen_by(channel, east.id) == ["red"])

    table = Client(bot, *link_in(gm.slash("board")))
    [scenes] = (each for each in table.state["widgets"] if each.get("kind") == "scenes")
    table.send("control", key="go_to_scene", values={"scene": scenes["notes"][0]["id"]})
    bot.discord.until(lambda: seen_by(channel, None) == ["navy", "tan", "white"])
    west.slash("status")
    bot.discord.until(lambda: seen_by(channel, west.id) == ["navy", "white"])

    assert (
        table.send("control", key="reveal_secret", values={"secret": secret_of(table)})["type"]
        == "done"
    )
    bot.discord.until(lambda: seen_by(channel, None) == ["navy", "red", "tan", "white"])
    assert seen_by(channel, east.id) == ["red"]
    assert seen_by(channel, gm.id) == []


def secret_of(table):
    [handouts] = (each for each in table.state["widgets"] if each.get("kind") == "handouts")
    return handouts["notes"][0]["notes"][0]["id"]
