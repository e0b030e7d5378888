"""A simulation as people read it: tables for any screen, and a self-contained page."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gyoji.engine.storage.records import Event
from gyoji.engine.widgets import Table
from gyoji.foresight.caveats import caveats
from gyoji.foresight.fights import Replay
from gyoji.foresight.rates import Rate, percent
from gyoji.foresight.results import Resource, Results
from gyoji.foresight.simulation import Simulation
from gyoji.text.message import Lang, Msg, Text

if TYPE_CHECKING:
    from jinja2 import Template

_STYLE = (Path(__file__).with_name("templates") / "report.css").read_text("utf-8")
# For the Content-Security-Policy of a page that opens a report.
STYLE_SOURCE = f"'sha256-{b64encode(sha256(_STYLE.encode()).digest()).decode()}'"
_MOST_ROUND_ROWS = 12


class Row(NamedTuple):
    name: Text
    rate: Rate
    note: Text = ""


class Section(NamedTuple):
    """A table of the report, with a rate in each row, which the page also draws as a bar."""

    title: Text
    heads: Sequence[Text]
    rows: Sequence[Row]

    def table(self) -> Table:
        rows = [[name, percent(rate.share), note] for name, rate, note in self.rows]
        return Table(self.title, self.heads, [row[: len(self.heads)] for row in rows])


def _heads(*keys: str) -> list[Text]:
    return [Msg(f"foresight.head.{key}") for key in keys]


def _with_interval(name: Text, rate: Rate) -> Row:
    return Row(name, rate, "–".join(map(percent, rate.interval)))


def _wins(results: Results) -> Section:
    others = {"draws": results.draws, "unfinished": results.unfinished}
    rows = [_with_interval(side, rate) for side, rate in results.wins.items()]
    rows += [_with_interval(Msg(f"foresight.{key}"), r) for key, r in others.items() if r.times]
    title = Msg("foresight.last_wins" if results.encounters[1:] else "foresight.wins")
    return Section(title, _heads("side", "rate", "interval"), rows)


def _encounters(results: Results) -> Section:
    rows = [
        Row(title, won, Msg("foresight.mean_rounds", mean=rounds, fights=won.out_of))
        for title, won, rounds in results.encounters
    ]
    title = Msg("foresight.encounters", side=results.arena.party)
    return Section(title, _heads("scene", "rate", "length"), rows)


def _rounds(results: Results) -> Section:
    counts, rows = results.rounds, []
    width = (max(counts) - min(counts)) // _MOST_ROUND_ROWS + 1
    for first in range(min(counts), max(counts) + 1, width):
        count = sum(counts.get(rounds, 0) for rounds in range(first, first + width))
        name = str(first) if width == 1 else f"{first}–{first + width - 1}"
        rows.append(Row(name, Rate(count, results.tally.fights)))
    key = "all_rounds" if results.encounters[1:] else "rounds"
    title = Msg(f"foresight.{key}", mean=results.mean_rounds)
    return Section(title, _heads("rounds", "share"), rows)


def _spent(resources: Iterable[Resource]) -> Msg:
    each = [Msg("foresight.resource", **resource._asdict()) for resource in resources]
    return Msg("foresight.list", items=each)


def _fates(results: Results) -> Section:
    rows = [Row(fate.name, fate.falls, _spent(fate.resources)) for fate in results.fates]
    return Section(Msg("foresight.fighters"), _heads("name", "falls", "resources"), rows)


def sections(results: Results) -> list[Section]:
    each_fight = [_encounters(results)] if results.encounters[1:] else []
    return [_wins(results), *each_fight, _rounds(results), _fates(results)]


def cautions(simulation: Simulation) -> list[Msg]:
    """Say why the results may mean little, if there is a reason to."""
    found = [caveat for results in played(simulation) for caveat in caveats(results)]
    return [caveat for at, caveat in enumerate(found) if caveat not in found[:at]]


def played(simulation: Simulation) -> list[Results]:
    return [results for results in simulation.results if results.tally.fights]


def sweep_section(simulation: Simulation) -> Section | None:
    if not simulation.sweep:
        return None
    points = played(simulation)
    rows = [_with_interval(point.value, point.wins[point.arena.party]) for point in points]
    title = Msg("foresight.sweep", side=points[0].arena.party)
    return Section(title, [simulation.sweep.path, *_heads("rate", "interval")], rows)


def title(simulation: Simulation) -> Text:
    return simulation.results[0].arena.scenario.title or Msg("game")


def summary(simulation: Simulation) -> Msg:
    key = "summary" if simulation.fights == simulation.planned else "summary_partial"
    return Msg(
        f"foresight.{key}",
        fights=simulation.fights,
        planned=simulation.planned,
        seconds=simulation.seconds,
        seed=simulation.seed,
    )


def replays(results: Results) -> Iterator[tuple[Msg, list[Event]]]:
    def heading(key: str, replay: Replay) -> tuple[Msg, list[Event]]:
        won = Msg("foresight.won", sides=replay.winners)
        result = won if replay.winners else Msg("foresight.draws")
        values = {"side": results.arena.party, "result": result, "rounds": replay.rounds}
        return Msg(f"foresight.{key}", **values), replay.events

    yield heading("typical", results.typical())
    yield heading("worst", results.worst())


def as_html(simulation: Simulation, lang: Lang) -> str:
    words = simulation.results[0].arena.game.catalogue
    return _template().render(
        lang=lang,
        style=_STYLE,
        title=title(simulation),
        summary=summary(simulation),
        cautions=cautions(simulation),
        sweep=sweep_section(simulation),
        points=played(simulation),
        sections=sections,
        replays=replays,
        percent=percent,
        say=lambda text: words.say(text, lang),
        word=lambda key: words.say(Msg(key), lang),
        tone=lambda event: (words.find(event.key) or {}).get("tone", ""),
    )


@cache
def _template() -> Template:
    from jinja2 import Environment, PackageLoader

    loader = PackageLoader("gyoji.foresight")
    return Environment(loader=loader, autoescape=True, trim_blocks=True).get_template("report.html")
