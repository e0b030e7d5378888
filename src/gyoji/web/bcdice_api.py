"""BCDice-API v2, so that other chat tools can use Gyoji's dice. The server mounts `api` at /v2.

It holds no state and knows nothing of rooms, so any origin may call it.
"""

from importlib.metadata import version

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.types import Message

from gyoji.dice.language import roll
from gyoji.dice.result import Result
from gyoji.dice.system import System, find_system, systems
from gyoji.dice.tables import read_table, roll_table
from gyoji.errors import GyojiError
from gyoji.web.visitors import for_visitor

API_VERSION = "3.0.0"
BCDICE_VERSION = "3.16.1"  # the release whose answers ours are compared with
BODY_LIMIT = 1 << 20


class Reply(JSONResponse):
    def __init__(self, content: object, status_code: int = 200) -> None:
        super().__init__(content, status_code, headers={"Access-Control-Allow-Origin": "*"})


api = FastAPI(openapi_url=None, redirect_slashes=False)


@api.exception_handler(HTTPException)
async def refuse(request: Request, error: HTTPException) -> Reply:
    if error.status_code in (404, 405):
        return Reply({"ok": False, "reason": "not found"}, 404)
    return Reply({"ok": False, "reason": error.detail}, error.status_code)


@api.exception_handler(Exception)
async def fail(request: Request, error: Exception) -> Reply:
    return Reply({"ok": False}, 500)


@api.get("/version")
async def versions() -> Reply:
    return Reply({"api": API_VERSION, "bcdice": f"{BCDICE_VERSION}+gyoji.{version('gyoji')}"})


@api.get("/admin")
async def admin() -> Reply:
    return Reply({"name": "", "url": "", "email": ""})


@api.get("/game_system")
async def list_systems() -> Reply:
    return Reply({"game_system": [_names(system) for system in systems()]})


@api.get("/game_system/{system_id}")
async def describe_system(system_id: str) -> Reply:
    system = _system(system_id)
    usage = {"command_pattern": system.command_pattern, "help_message": system.help("ja")}
    return Reply({"ok": True, **_names(system), **usage})


@api.api_route("/game_system/{system_id}/roll", methods=["GET", "POST"])
async def roll_command(system_id: str, request: Request) -> Reply:
    system = _system(system_id)
    command = await _parameter(request, "command")
    try:
        result = await for_visitor(lambda: roll(command, system))
    except GyojiError as error:
        # As BCDice does: clients show a result's text, but take a 400 for ordinary talk.
        result = Result(error.text("ja"))
    if result is None:
        raise HTTPException(400, "unsupported command")
    return Reply({"ok": True, **result.as_data()})


@api.post("/original_table")
async def roll_original_table(request: Request) -> Reply:
    text = await _parameter(request, "table")
    try:
        result = await for_visitor(lambda: roll_table(read_table(text)).as_data())
    except GyojiError as error:
        raise HTTPException(400, error.text("ja")) from None
    return Reply({"ok": True, "text": result["text"], "rands": result["rands"]})


def _system(system_id: str) -> System:
    try:
        return find_system(system_id)
    except GyojiError:
        raise HTTPException(400, "unsupported game system") from None


def _names(system: System) -> dict[str, str]:
    return {"id": system.id, "name": system.name, "sort_key": system.sort_key}


async def _parameter(request: Request, name: str) -> str:
    """Read a parameter from a urlencoded or multipart body, or else from the query."""
    received = 0

    async def receive() -> Message:
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        if received > BODY_LIMIT:
            raise HTTPException(413, f"the body is larger than {BODY_LIMIT} bytes")
        return message

    form = await Request(request.scope, receive).form(max_files=0)
    return str(form.get(name) or request.query_params.get(name, ""))
