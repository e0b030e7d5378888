import os
import signal
import subprocess
import sys

import pytest

from tests.discord.people import Bot, Channel
from tests.discord.stand_in import OWNER, TOKEN, StandIn


@pytest.mark.parametrize(
    ("env", "options", "cause"),
    [
        ({"DISCORD_TOKEN": ""}, [], "Set DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": "not-the-token"}, [], "is not valid"),
        ({"DISCORD_TOKEN": "トークン"}, [], "is not valid"),
        ({"WITHOUT_EXTRA": "1"}, [], "--extra discord"),
        ({}, ["--address", "gyoji.example"], "--address takes"),
    ],
)
def test_a_bad_start_gets_one_message_and_status_2(bot, tmp_path, env, options, cause):
    own = ["--lang", "en", "--port", "0", "--db", str(tmp_path / "rooms.sqlite"), *options]
    env = os.environ | {"DISCORD_TOKEN": TOKEN, "STAND_IN_PORT": str(bot.discord.port)} | env
    command = [sys.executable, *Bot.program, *own]
    done = subprocess.run(command, env=env, capture_output=True, encoding="utf-8", timeout=60)
    assert (done.returncode, done.stdout) == (2, "")
    (message,) = done.stderr.splitlines()
    assert cause in message


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_stops_it_quietly(tmp_path, capfd):
    with StandIn() as discord, Bot(discord, tmp_path / "rooms.sqlite") as bot:
        Channel(discord).user(id=OWNER).slash("start", sample="sumo")
        bot.process.send_signal(signal.SIGINT)
        assert bot.process.wait(20) == 0
    assert capfd.readouterr().err == ""


def test_every_command_and_option_is_in_japanese_too(bot):
    commands = bot.discord.commands
    assert {"roll", "odds", "start", "sit", "status", "prompt", "controls"} < {
        command["name"] for command in commands
    }
    for each in (*commands, *(option for command in commands for option in command["options"])):
        assert not each["name_localizations"]["ja"].isascii()
        assert not each["description_localizations"]["ja"].isascii()
