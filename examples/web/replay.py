"""A finished game with every hand shown, and its analysis as that comes in."""

import asyncio
from concurrent.futures import Executor
from typing import Any

from dnup import bots

from . import limits, outgoing
from .table import Table
from .visitor import Visitor


class Replay:
    def __init__(self, table: Table, thread: Executor) -> None:
        self._table, self._thread = table, thread
        self._to_review = bots.analyze(table.record, playouts=limits.REVIEW_PLAYOUTS)
        self._steps: dict[str, asyncio.Future[list[outgoing.Message]]] = {}
        self._reviews: list[bots.Review[Any]] = []
        self._watchers: set[Visitor] = set()
        self._reviewing: asyncio.Task[None] | None = None

    async def show(self, visitor: Visitor) -> None:
        # All who ask share one copy, so asking again costs neither time nor memory.
        if (language := visitor.language) not in self._steps:
            work = asyncio.to_thread(outgoing.steps, self._table, language)
            self._steps[language] = asyncio.ensure_future(work)
        steps = await asyncio.shield(self._steps[language])
        reviews = [outgoing.review(self._table, each, language) for each in self._reviews]
        visitor.send({"type": "replay", "steps": steps, "reviews": reviews})
        self._watchers.add(visitor)
        if self._reviewing is None or self._reviewing.done():
            self._reviewing = asyncio.create_task(self._review())

    async def _review(self) -> None:
        """Judge one move after another, for as long as anyone is there to see it."""
        loop = asyncio.get_running_loop()
        while self._watchers and len(self._reviews) < self._table.turn:
            review = await loop.run_in_executor(self._thread, next, self._to_review)
            self._reviews.append(review)
            self._watchers = {visitor for visitor in self._watchers if not visitor.gone.is_set()}
            for visitor in self._watchers:
                visitor.send(outgoing.review(self._table, review, visitor.language))
