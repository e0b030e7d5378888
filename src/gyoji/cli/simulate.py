"""`gyoji simulate`."""

import json
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from gyoji.cli.draw import draw_view, event_line
from gyoji.cli.files import Include
from gyoji.cli.language import chosen
from gyoji.cli.options import number
from gyoji.cli.screen import Screen
from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.errors import BadInput, Refused
from gyoji.foresight import report
from gyoji.foresight.simulation import FIGHTS, Simulation
from gyoji.text.message import Msg
from gyoji.text.typed import escaped


def simulate(
    scenario: str,
    fights: Annotated[int, number("-n")] = FIGHTS,
    seed: Annotated[int | None, number()] = None,
    jobs: Annotated[int | None, number()] = None,
    vary: Annotated[str, typer.Option(metavar="WHAT=VALUES")] = "",
    dask: Annotated[str, typer.Option(metavar="ADDRESS")] = "",
    replays: Annotated[bool, typer.Option("--replays")] = False,
    as_json: Annotated[bool, typer.Option("--json")] = False,
    html: Annotated[Path | None, typer.Option(metavar="FILE")] = None,
    include: Include = None,
) -> None:
    """Let bots play a scenario many times. Ctrl-C gives the results so far."""
    source = load_scenario(scenario, include) if include else scenario
    simulation = Simulation(source, fights, seed, vary)
    if html:
        _write(html, "", "a")  # better to fail now than after the fights
    with suppress(KeyboardInterrupt), _cluster(dask) as (executor, workers):
        _run(simulation, workers if jobs is None else jobs, executor)
    if not simulation.fights:
        raise Refused("foresight.nothing")
    words = simulation.results[0].arena.game.catalogue
    screen = Screen(words, chosen(), Console(stderr=as_json))
    if as_json:
        print(escaped(json.dumps(simulation.as_data(chosen()), ensure_ascii=False)))
    else:
        _show(screen, simulation, replays)
    if html:
        _write(html, report.as_html(simulation, chosen()), "w")
        screen.say(Msg("foresight.written", name=str(html)))


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor | None, int | None]]:
    if not address:
        yield None, None
        return
    try:
        from distributed import Client
    except ImportError:
        raise Refused("foresight.dask.missing") from None
    try:
        client = Client(address, timeout=10)  # type: ignore[no-untyped-call]
    except OSError, ValueError:
        raise BadInput("foresight.dask.unreachable", address=address) from None
    with client:
        yield client.get_executor(), sum(client.nthreads().values()) or None  # type: ignore[no-untyped-call]


def _run(simulation: Simulation, jobs: int | None, executor: Executor | None) -> None:
    console = Console(stderr=True)
    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    # No refreshing thread, since workers may be forked.
    bar = Progress(
        *columns,
        console=console,
        auto_refresh=False,
        transient=True,
        disable=not console.is_terminal,
    )
    with bar:
        task = bar.add_task("", total=simulation.planned)
        simulation.run(jobs, executor, lambda done: bar.update(task, completed=done, refresh=True))


def _show(screen: Screen, simulation: Simulation, replays: bool) -> None:
    screen.say(report.title(simulation), "bold")
    screen.say(report.summary(simulation), "dim")
    for caution in report.cautions(simulation):
        screen.say(caution, "yellow")
    sweep = report.sweep_section(simulation)
    for section in [sweep] if sweep else report.sections(simulation.results[0]):
        screen.console.line()
        screen.show(draw_view(screen, [section.table()]))
    for results in report.played(simulation) if replays else ():
        for heading, events in report.replays(results):
            screen.console.rule(screen.text(results.value))
            screen.say(heading, "bold")
            for event in events:
                screen.console.print(event_line(screen, event), soft_wrap=True)
    screen.say(Msg("foresight.bots"), "dim")


def _write(path: Path, text: str, mode: str) -> None:
    try:
        with path.open(mode, encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise BadInput("foresight.unwritable", name=str(path), cause=error.strerror) from None
