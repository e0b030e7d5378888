"""Routes with which the host simulates an encounter from the browser."""

import time
from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from gyoji.errors import BadInput
from gyoji.foresight import report
from gyoji.foresight.simulation import FIGHTS, Simulation
from gyoji.web.context import AsHost, Language

MOST_FIGHTS = 10_000
MOST_SECONDS = 20

router = APIRouter(prefix="/api")


@router.post("/simulate")
async def simulate(
    host: AsHost,
    lang: Language,
    request: Request,
    n: int = FIGHTS,
    seed: int | None = None,
    vary: str = "",
) -> Response:
    """Simulate the scenario that the body holds as TOML, and reply with a report as HTML.

    Show it through a `blob:` URL, in a new tab, or offer it as a file. It takes seconds, so open
    the tab at the click. `n` is at most `MOST_FIGHTS`; after `MOST_SECONDS` the report covers the
    fights so far, and says so. A refusal is `{"text": ...}` with status 400, as on every route.
    """
    if not 1 <= n <= MOST_FIGHTS:
        raise BadInput("foresight.limit.fights", most=MOST_FIGHTS)
    workers = host.registry.workers
    simulation = await workers.run(partial(Simulation, await request.body(), n, seed, vary))
    started = time.monotonic()
    # A short batch at a time, so that the rooms' odds get their turn between them.
    for batch in simulation.batches():
        simulation.add(batch, await workers.run(batch.play))
        simulation.seconds = time.monotonic() - started
        if simulation.seconds > MOST_SECONDS or await request.is_disconnected():
            break
    return HTMLResponse(await workers.run(partial(report.as_html, simulation, lang)))
