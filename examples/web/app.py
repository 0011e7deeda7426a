"""The routes: two pages, setting and closing a table, and a table's socket."""

import asyncio
import contextlib
import json
import logging
from collections.abc import AsyncIterator
from pathlib import Path

from fastapi import FastAPI, Request, WebSocket, WebSocketDisconnect
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

import dnup

from . import incoming, limits, outgoing
from .games import BOTS, GAMES
from .limits import Refusal
from .room import Room, Visitor
from .saves import Saves
from .table import Table

STATIC = Path(__file__).parent / "static"
STATUS = {"wrong_token": 403, "no_table": 404, "too_long": 413, "full": 503, "not_saved": 507}

log = logging.getLogger(__name__)


def create_app(saves: Saves, pace: float = 1.0) -> FastAPI:
    rooms = {table.id: Room(table, saves, pace) for table in saves.tables()}

    @contextlib.asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        await asyncio.gather(*(room.stop() for room in rooms.values()))

    app = FastAPI(openapi_url=None, lifespan=lifespan)
    app.mount("/static", StaticFiles(directory=STATIC))

    def room_at(id: str) -> Room:
        if id not in rooms:
            raise Refusal("no_table", "There is no such table. It may have been closed.")
        return rooms[id]

    @app.exception_handler(Refusal)
    async def refuse(request: Request, error: Refusal) -> JSONResponse:
        return JSONResponse(outgoing.refused(error), STATUS.get(error.reason, 400))

    @app.exception_handler(OSError)
    async def refuse_unsaved(request: Request, error: OSError) -> JSONResponse:
        log.error("Cannot save: %s", error)
        return await refuse(request, Refusal("not_saved", "The server cannot write its saves."))

    @app.get("/")
    async def lobby_page() -> FileResponse:
        return FileResponse(STATIC / "lobby.html")

    @app.get("/tables/{id}")
    async def table_page() -> FileResponse:
        return FileResponse(STATIC / "table.html")

    @app.get("/options")
    async def options() -> dict[str, object]:
        games = {key: {"title": g.title, "players": list(g.players)} for key, g in GAMES.items()}
        return {"games": games, "bots": list(BOTS), "name_length": limits.NAME_LENGTH}

    @app.post("/tables", status_code=201)
    async def set_table(request: Request) -> dict[str, object]:
        wish = incoming.read(incoming.NewTable, await _body(request))
        if len(rooms) >= limits.TABLES:
            raise Refusal("full", f"All {limits.TABLES} tables are in use. Close one first.")
        table = Table.new(wish.game, [s.name for s in wish.seats], [s.bot for s in wish.seats])
        saves.create(table)
        rooms[table.id] = Room(table, saves, pace)
        return {"id": table.id, "key": table.key, "tokens": [s.token for s in table.seats]}

    @app.delete("/tables/{id}", status_code=204)
    async def close_table(id: str, request: Request) -> None:
        key = incoming.read(incoming.Close, await _body(request)).key
        room = room_at(id)
        room.table.check_key(key)
        await room.close()
        rooms.pop(id, None)

    @app.websocket("/tables/{id}")
    async def visit(id: str, socket: WebSocket) -> None:
        await socket.accept()
        with contextlib.suppress(WebSocketDisconnect, TimeoutError):
            try:
                async with asyncio.timeout(limits.JOIN_SECONDS):
                    token = incoming.read(incoming.Join, await _frame(socket)).token
                await _serve(socket, room_at(id), token)
            except Refusal as error:
                await _send(socket, outgoing.refused(error) | {"final": True})
            with contextlib.suppress(RuntimeError):  # It is closed already.
                await socket.close()

    return app


async def _body(request: Request) -> bytes:
    """Read a request, but no further than it takes to see that it is too long."""
    # Another site's page cannot send this type without the browser asking us first.
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise Refusal("bad_request", "Send application/json.")
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > limits.MESSAGE_LENGTH:
            break
    return body


async def _frame(socket: WebSocket) -> str:
    frame = await socket.receive()
    if frame["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return frame.get("text") or ""


async def _serve(socket: WebSocket, room: Room, token: str | None) -> None:
    """Carry messages both ways, until the browser leaves or the room drops it."""
    visitor = room.join(token)
    try:
        async with asyncio.TaskGroup() as group:
            group.create_task(_listen(socket, room, visitor))
            group.create_task(_speak(socket, visitor))
            await visitor.gone.wait()
            raise WebSocketDisconnect
    except* WebSocketDisconnect:
        pass
    finally:
        room.visitors.remove(visitor)


async def _listen(socket: WebSocket, room: Room, visitor: Visitor) -> None:
    while True:
        text, action = await _frame(socket), None
        try:
            action = incoming.read(incoming.Action, text)
            # Once a move is being saved it must count, even if its player leaves just then.
            await asyncio.shield(room.act(visitor, action))
        except (Refusal, dnup.DnupError) as error:
            about = {"request": action and json.loads(action.model_dump_json())}
            visitor.send(outgoing.refused(error, room.table.record.names) | about)


async def _speak(socket: WebSocket, visitor: Visitor) -> None:
    while True:
        await _send(socket, await visitor.outbox.get())


async def _send(socket: WebSocket, message: outgoing.Message) -> None:
    try:
        await socket.send_json(message)
    except RuntimeError:  # What a socket raises if it has just begun to close.
        raise WebSocketDisconnect from None
