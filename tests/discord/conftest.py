import pytest

from tests.discord.people import Bot, Channel
from tests.discord.stand_in import GM_ROLE, OWNER, StandIn


@pytest.fixture(scope="package")
def bot(tmp_path_factory):
    db = tmp_path_factory.mktemp("discord") / "rooms.sqlite"
    options = ("--address", "https://gyoji.example/", "--allow", GM_ROLE)
    with StandIn() as discord, Bot(discord, db, *options) as running:
        yield running


@pytest.fixture
def channel(bot):
    """A new one for each test, in which none of Discord's limits may be broken."""
    yield Channel(bot.discord)
    faults, bot.discord.faults = bot.discord.faults, []
    assert faults == []


@pytest.fixture
def gm(channel):
    return channel.user("Owner", OWNER)


@pytest.fixture
def east(channel, gm):
    """Sits at a table of the example game, whose other seats are free."""
    gm.slash("start", sample="sumo")
    player = channel.user("Azuma")
    player.slash("sit", seat="東")
    return player
