import json
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from math import sqrt

import pytest

import gyoji as library
from gyoji.engine.runtime.scenarios import samples
from gyoji.foresight import fights, report
from gyoji.foresight.fights import Tally
from gyoji.foresight.simulation import Simulation
from tests.support.seeded import SeededServer
from tests.support.words import strict

TAIGA = samples()["taiga"].read_text("utf-8")
TWINS = """game = "shinobigami"
fighters = [{ name = "<b>甲.1", skills = ["刀術"] }, { name = "乙", skills = ["刀術"] }]"""


def findings(simulation):
    replays = [(results.typical(), results.worst()) for results in simulation.results]
    return simulation.as_data() | {"seconds": None}, replays


@pytest.fixture(scope="module")
def cluster():
    from distributed import LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": None, "protocol": "tcp"}
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(
        n_workers=1, threads_per_worker=2, scheduler_kwargs=scheduler, **loopback
    ) as local:
        yield local


def test_the_seed_alone_decides_the_results(monkeypatch):
    def run(seed=1, **how):
        return findings(library.simulate("shinobigami", 23, seed=seed, **how))

    monkeypatch.setattr("gyoji.foresight.simulation._BATCH", 10)
    alone = run(jobs=1)
    assert alone[0]["fights"] == 23
    assert run(jobs=2) == alone != run(seed=2, jobs=1)
    monkeypatch.setattr(fights, "BATCH_SECONDS", 0.003)  # so that batches are cut short
    with ThreadPoolExecutor(3) as threads:
        assert run(jobs=3, executor=threads) == alone


def test_a_dask_cluster_gives_the_same_sweep(cluster, gyoji, monkeypatch):
    monkeypatch.setattr("gyoji.foresight.simulation._BATCH", 25)
    words = ["simulate", "shinen", "-n", 30, "--seed", 4, "--vary", "骸骨.count=1,2", "--json"]
    here, there = gyoji(*words, "--jobs", 1), gyoji(*words, "--dask", cluster.scheduler_address)
    assert json.loads(there.out) | {"seconds": 0} == json.loads(here.out) | {"seconds": 0}


@pytest.mark.parametrize("sample", samples())
def test_a_replay_is_the_fight_that_was_counted(sample):
    [results] = library.simulate(sample, 2, seed=3).results
    arena = results.arena
    assert results.unfinished.times == 0
    for number in range(2):
        tally, replay = Tally(), arena.replay(3, number)
        arena.count(tally, 3, number)
        assert list(tally.endings) == [(tuple(replay.winners), replay.rounds, True)]
        narrator, *_ = arena._play(fights._Narrator, 3, number)
        assert narrator.decisions == tally.decisions
    assert strict(arena.game).render([event.label() for event in replay.events])


def test_equals_win_equally_and_the_counts_add_up():
    simulation = library.simulate(TWINS.encode(), 2000, seed=1, jobs=1)
    [results], (first, second) = simulation.results, simulation.wins.values()
    assert abs(first - second) < 4 * sqrt(first + second)
    assert first + second + results.draws.times == sum(results.rounds.values()) == 2000
    assert results.fates[1].falls.times >= first > 100
    assert results.fates[1].resources[0].start == 6 > results.fates[1].resources[0].end


def test_the_typical_fight_has_the_commonest_result_and_the_worst_is_lost():
    simulation = library.simulate("shinen", 150, seed=1, jobs=1)
    [results] = simulation.results
    assert results.typical().winners == [max(simulation.wins, key=simulation.wins.get)]
    assert results.worst().winners == ["死者"]


@pytest.mark.parametrize(
    "vary", ["野盗.count=1,9", "野盗．ＣＯＵＮＴ＝１～９：８", "fighters[6].count = 1、9"]
)
def test_more_enemies_make_a_harder_fight(vary):
    few, many = library.simulate(TAIGA.encode(), 15, seed=1, vary=vary).results
    assert (few.value, many.value, len(many.fates) - len(few.fates)) == ("1", "9", 8)
    assert few.wins["巡察隊"].share > many.wins["巡察隊"].share + 0.3


def test_a_rule_option_or_a_dotted_name_can_be_varied():
    on, off = Simulation(TWINS.encode(), vary="options.climax_limit=true,false").results
    assert [r.arena.scenario.options.climax_limit for r in (on, off)] == [True, False]
    [more] = Simulation(TWINS.encode(), vary="<b>甲.1.extra_life=3").results
    assert more.arena.scenario.fighters[0].extra_life == 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--vary", "野盗.count"], "Write it like"),
        (["--vary", "野盗.count=6..1"], "Write it like"),
        (["--vary", "野盗.count=1..999999999"], "at most 50"),
        (["--vary", "野党.count=1"], "野党"),
        (["--vary", "野盗.cont=1"], "count"),
        (["--vary", "野盗.count=0"], "fighters[6].count"),
        (["--vary", "title.x=1"], "single value"),
        (["-n", 0], "number of fights"),
        (["--jobs", 0], "number of jobs"),
        (["--html", "no/such/folder.html"], "Cannot write"),
    ],
)
def test_bad_options_are_named(gyoji, options, cause):
    status, out, err = gyoji("simulate", "taiga", *options)
    assert (status, out) == (2, "")
    assert cause in err


def test_the_command_prints_tables_and_writes_a_page_that_stands_alone(gyoji, tmp_path):
    file, page = tmp_path / "twins.toml", tmp_path / "report.html"
    file.write_text(TWINS, "utf-8")
    status, out, _ = gyoji("simulate", file, "-n", 50, "--replays", "--html", page)
    assert status == 0
    html = page.read_text("utf-8")
    for text in ("50 fights", "95% interval", "A typical fight", "The worst fight"):
        assert text in out
        assert text in html
    assert "&lt;b&gt;甲.1" in html
    assert not any(part in html for part in ("<b>", "<script", "src=", "href=", "foresight."))


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_ctrl_c_gives_the_results_so_far():
    command = [sys.executable, "-m", "gyoji", "simulate", "shinen", "-n", "9999999", "--jobs", "2"]
    with subprocess.Popen(
        [*command, "--json"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | {"TTY_COMPATIBLE": "1", "TERM": "xterm"},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        bar = b""
        while not re.search(rb"\d\d/9999999", bar) and (more := process.stderr.read1()):
            bar += more
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does: to the workers too
        out, err = process.communicate(timeout=60)
    assert (process.returncode, b"Traceback" in err) == (0, False)
    assert 0 < json.loads(out)["fights"] < json.loads(out)["planned"]


def test_a_stopped_sweep_reports_the_values_that_it_reached():
    simulation = Simulation("shinen", 500, 1, "骸骨.count=1..3")
    batch = next(simulation.batches())
    simulation.add(batch, batch.play())
    assert "Stopped after" in report.as_html(simulation, "en")
    assert [point["fights"] > 0 for point in simulation.as_data()["sweep"]] == [True, False, False]


def test_only_the_host_simulates_on_the_server_and_within_its_cap(tmp_path):
    with SeededServer(tmp_path / "rooms.sqlite") as server:

        def post(body=TWINS, n=40, **more):
            params = {"n": n, "lang": "en"}
            return server.http("POST", "/api/simulate", params=params, content=body, **more)

        live = server.http("POST", "/api/simulate", params={"n": 9, "live": 1}, content=TWINS)
        *_, progress, last = map(json.loads, live.text.splitlines())
        assert progress["done"] >= progress["planned"] == 9
        assert last["findings"]["tables"][0]["rows"][1][0] == "乙"
        page = post()
        assert "40 fights" in page.text
        assert report.STYLE_SOURCE in page.headers["content-security-policy"]
        assert post(token="guess").status_code == 403
        assert "10,000" in post(n=10_001).json()["text"]
        assert "刀述" in post(TWINS.replace("刀術", "刀述")).json()["text"]
