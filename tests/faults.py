"""A network between the bot and the stand-in that can be slow, fail, or be watched, and a disk that rots."""

import asyncio
from collections import defaultdict, deque
from pathlib import Path

from aiohttp import web

from tgbot.playground.standin.refusals import Refusal
from tgbot.storage.models import db


class Wire:
    def __init__(self, standin):
        self.delay = 0.0
        self.watch = None
        self._planned = defaultdict(deque)
        self._call = standin._api.call
        standin._api.call = self._carry

    def plan(self, method, *faults):
        """Each fault takes the real call, and replaces one call of that method."""
        self._planned[method].extend(faults)

    async def _carry(self, method, params):
        if self.delay:
            await asyncio.sleep(self.delay / 2)
        if self._planned[method]:
            return await self._planned[method].popleft()(lambda: self._call(method, params))
        result = await self._call(method, params)
        if self.watch:
            self.watch(method, result)
        if self.delay:
            await asyncio.sleep(self.delay / 2)
        return result


def refusal(status, description, **parameters):
    async def fault(call):
        raise Refusal(status, description, **parameters)

    return fault


def gateway_page(status, body="<html><h1>nginx</h1></html>", content_type="text/html"):
    """Something in front of Telegram answers in its place."""

    async def fault(call):
        page = web.HTTPForbidden(text=body, content_type=content_type)
        page.set_status(status)
        raise page

    return fault


def held(release):
    async def fault(call):
        await release.wait()
        return await call()

    return fault


async def answer_lost(call):
    """Telegram does it, and the bot never hears so."""
    await call()
    await asyncio.Event().wait()


def ruin_table(name):
    """Overwrite the first page of a table, and of each of its indexes, in the running bot's SQLite file."""
    db.execute_sql("PRAGMA wal_checkpoint(TRUNCATE)")
    size = db.pragma("page_size")
    with Path(db.database).open("r+b") as file:
        for (page,) in db.execute_sql("SELECT rootpage FROM sqlite_master WHERE tbl_name = ?", [name]):
            file.seek((page - 1) * size)
            file.write(b"\x07" * size)
    # Or the sound pages would still be read from memory.
    db.execute_sql("PRAGMA shrink_memory")
