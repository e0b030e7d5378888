"""Routes with which a GM simulates an encounter from the browser."""

import time
from collections.abc import AsyncIterator
from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, StreamingResponse

from gyoji.engine.game import find_game
from gyoji.errors import BadInput
from gyoji.foresight import report
from gyoji.foresight.simulation import FIGHTS, Simulation
from gyoji.text.message import Lang, Msg
from gyoji.web.context import Language, WithKey, encoder

MOST_FIGHTS = 10_000
MOST_SECONDS = 20

router = APIRouter(prefix="/api")


@router.post("/simulate")
async def simulate(
    holder: WithKey,
    lang: Language,
    request: Request,
    n: int = FIGHTS,
    seed: int | None = None,
    vary: str = "",
    live: bool = False,
) -> Response:
    """Simulate the scenario that the body holds as TOML, and reply with a report as HTML.

    With `live`, reply instead with lines of JSON as it goes: `done` of `planned`, and in the last
    line the `findings`, with that report. `n` is at most `MOST_FIGHTS`; after `MOST_SECONDS` the
    report covers the fights so far, and says so.
    """
    if not 1 <= n <= MOST_FIGHTS:
        raise BadInput("foresight.limit.fights", most=MOST_FIGHTS)
    workers, party = holder.registry.workers, holder.owner
    simulation = await workers.run(party, partial(Simulation, await request.body(), n, seed, vary))
    encode = encoder(find_game(simulation.game).catalogue, lang)

    async def play() -> AsyncIterator[int]:
        started = time.monotonic()
        # A short batch at a time, so that others get their turn between them.
        for batch in simulation.batches():
            simulation.add(batch, await workers.run(party, batch.play))
            simulation.seconds = time.monotonic() - started
            yield max(
                simulation.fights, int(simulation.planned * simulation.seconds / MOST_SECONDS)
            )
            if simulation.seconds > MOST_SECONDS:
                break

    async def lines() -> AsyncIterator[bytes]:
        async for done in play():
            yield encode({"done": done, "planned": simulation.planned}) + b"\n"
        yield (
            encode({"findings": await workers.run(party, partial(_findings, simulation, lang))})
            + b"\n"
        )

    if live:
        return StreamingResponse(lines(), media_type="application/x-ndjson")
    async for _ in play():
        if await request.is_disconnected():
            break
    return HTMLResponse(await workers.run(party, partial(report.as_html, simulation, lang)))


def _findings(simulation: Simulation, lang: Lang) -> dict[str, object]:
    return {
        "summary": report.summary(simulation),
        "cautions": report.cautions(simulation),
        "tables": [section.table() for section in report.sections(simulation.results[0])],
        "footnote": Msg("foresight.bots"),
        "html": report.as_html(simulation, lang),
    }
