"""The routes: two pages and what they look up, setting and closing a table, and its socket."""

import asyncio
import base64
import contextlib
import hashlib
import json
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, WebSocket, WebSocketDisconnect
from fastapi.responses import HTMLResponse, JSONResponse, Response
from fastapi.staticfiles import StaticFiles

import dnup

from . import incoming, limits, outgoing, own_bots, words
from .games import BOTS, read_rules
from .hall import Hall
from .limits import Refusal
from .room import Room
from .saves import Saves
from .table import Table
from .visitor import Visitor

STATIC = Path(__file__).parent / "static"
STATUS = {"wrong_token": 403, "no_table": 404, "too_long": 413, "full": 503, "not_saved": 507}


class Files(StaticFiles):
    """A browser asks for each again, so that it never mixes the scripts of two versions."""

    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers["Cache-Control"] = "no-cache"
        return response


def create_app(saves: Saves, pace: float = 1.0) -> FastAPI:
    hall = Hall(saves, pace)

    @contextlib.asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        await hall.stop()

    app = FastAPI(openapi_url=None, lifespan=lifespan)
    app.mount("/static", Files(directory=STATIC))

    @app.exception_handler(Refusal)
    async def refuse(request: Request, error: Refusal) -> JSONResponse:
        answer = outgoing.refused(error, _language(request))
        return JSONResponse(answer, STATUS.get(error.reason, 400))

    @app.get("/")
    async def lobby_page() -> HTMLResponse:
        return _page("lobby.html")

    @app.get("/tables/{id}")
    async def table_page() -> HTMLResponse:
        return _page("table.html")

    @app.get("/options")
    async def options() -> dict[str, object]:
        games = {name: outgoing.offer(game) for name, game in dnup.GAMES.items()}
        return {"games": games, "bots": list(BOTS), "name_length": limits.NAME_LENGTH}

    @app.get("/words")
    async def catalogue(request: Request) -> dict[str, object]:
        language, known = _language(request), words.CATALOGUES
        return {"language": language, "languages": list(known), "messages": known[language]}

    @app.post("/tables", status_code=201)
    async def set_table(request: Request) -> dict[str, object]:
        wish = incoming.read(incoming.NewTable, await _body(request))
        rules = read_rules(dnup.GAMES[wish.game], wish.rules, len(wish.seats))
        table = Table.new(rules, [s.name for s in wish.seats], [s.bot for s in wish.seats])
        await asyncio.to_thread(own_bots.check_house_rules, table)
        hall.open(table)
        return {"id": table.id, "key": table.key, "tokens": [s.token for s in table.seats]}

    @app.get("/tables/{id}/summary")
    async def summary(id: str) -> dict[str, object]:
        table = hall.room_at(id).table
        series = [room.table.id for room in hall.series_of(table)]
        progress = {"number": table.number, "turn": table.turn, "has_ended": table.has_ended}
        return {**progress, "rematch": hall.rematch_of(id), "series": series}

    @app.delete("/tables/{id}", status_code=204)
    async def close_table(id: str, request: Request) -> None:
        await hall.close(id, incoming.read(incoming.Close, await _body(request)).key)

    @app.websocket("/tables/{id}")
    async def visit(id: str, socket: WebSocket) -> None:
        await socket.accept()
        join = incoming.Join()
        with contextlib.suppress(WebSocketDisconnect, TimeoutError):
            try:
                async with asyncio.timeout(limits.JOIN_SECONDS):
                    join = incoming.read(incoming.Join, await _frame(socket))
                await _serve(socket, hall, hall.room_at(id), join)
            except Refusal as error:
                answer = outgoing.refused(error, words.choose(join.language)) | {"final": True}
                if id not in hall.rooms:
                    answer["rematch"] = hall.rematch_of(id, join.token)
                await _send(socket, answer)
            with contextlib.suppress(RuntimeError):  # It is closed already.
                await socket.close()

    return app


def _page(name: str) -> HTMLResponse:
    """Return a page with ``start.js`` inside it, so that a cache keeps both or neither."""
    page, script = ((STATIC / each).read_text(encoding="utf-8") for each in (name, "start.js"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    headers = {
        "Content-Security-Policy": f"default-src 'self'; script-src 'self' 'sha256-{digest}'",
        "Cache-Control": "max-age=3600",
    }
    return HTMLResponse(page.replace("/* start.js */", script), headers=headers)


def _language(request: Request) -> str:
    return words.choose(request.headers.get("accept-language", ""))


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


async def _serve(socket: WebSocket, hall: Hall, room: Room, join: incoming.Join) -> None:
    """Carry messages both ways, until the browser leaves or the room drops it."""
    visitor = hall.join(room, join)
    try:
        async with asyncio.TaskGroup() as group:
            group.create_task(_listen(socket, hall, room, visitor))
            group.create_task(_speak(socket, visitor))
            await visitor.gone.wait()
            raise WebSocketDisconnect
    except* WebSocketDisconnect:
        pass
    finally:
        visitor.gone.set()
        room.visitors.remove(visitor)


async def _listen(socket: WebSocket, hall: Hall, room: Room, visitor: Visitor) -> None:
    while True:
        text, action = await _frame(socket), None
        try:
            action = incoming.read(incoming.Action, text)
            # Once a move is being saved it must count, even if its player leaves just then.
            await asyncio.shield(hall.act(room, visitor, action))
        except (Refusal, dnup.DnupError) as error:
            about = {"request": action and json.loads(action.model_dump_json())}
            visitor.send(outgoing.refused(error, visitor.language, room.table.record.names) | about)


async def _speak(socket: WebSocket, visitor: Visitor) -> None:
    while True:
        await _send(socket, await visitor.outbox.get())


async def _send(socket: WebSocket, message: outgoing.Message) -> None:
    try:
        await socket.send_json(message)
    except RuntimeError:  # What a socket raises if it has just begun to close.
        raise WebSocketDisconnect from None
