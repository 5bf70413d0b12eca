"""The chat page and the few addresses behind it."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from secrets import token_hex

from aiohttp import web

from tgbot.i18n.glossary import LANGUAGES
from tgbot.i18n.language import language_for
from tgbot.playground.actions import Actions
from tgbot.playground.case import prepare
from tgbot.playground.cast import gather
from tgbot.playground.guard import guard
from tgbot.playground.snapshot import snapshot
from tgbot.playground.standin import StandIn

STATIC = Path(__file__).parent / "static"
MAX_REQUEST_BYTES = 32 * 2**20


def site(standin: StandIn, idle: Callable[[], Awaitable[None]]) -> web.Application:
    """`idle` returns once the bot has nothing left to send."""
    casts = {language: gather(standin, language) for language in LANGUAGES}
    actions = Actions(standin, idle)
    # A language's case is prepared when it is first looked at.
    cases: dict[str, asyncio.Task[int]] = {}
    # Tells a page left open that the playground has been started anew.
    run = token_hex(8)

    async def answered() -> None:
        await standin.confirmed()
        await idle()

    async def page(request: web.Request) -> web.FileResponse:
        return web.FileResponse(STATIC / "index.html")

    async def look(request: web.Request) -> web.Response:
        language = language_for(request.query.get("language"))
        if language not in cases:
            cases[language] = asyncio.create_task(prepare(standin, casts[language], language, answered))
        prepared = await asyncio.shield(cases[language])
        seen = snapshot(standin.world, casts[language], language)
        return web.json_response(seen | {"run": run, "languages": LANGUAGES, "prepared": prepared})

    async def act(request: web.Request) -> web.Response:
        try:
            return web.json_response(await actions.perform(await request.read()))
        except (ValueError, LookupError) as error:
            raise web.HTTPBadRequest(text=repr(error)) from None

    async def download(request: web.Request) -> web.Response:
        document = standin.world.documents.get(request.match_info["id"])
        if document is None:
            raise web.HTTPNotFound
        if document.picture:
            return web.Response(body=document.data, content_type=document.picture.content_type)
        # Never shown in place: an uploaded page would run as ours.
        headers = {"Content-Disposition": "attachment"}
        return web.Response(body=document.data, content_type="application/octet-stream", headers=headers)

    app = web.Application(client_max_size=MAX_REQUEST_BYTES)
    guard(app)
    app.router.add_get("/", page)
    app.router.add_get("/api/snapshot", look)
    app.router.add_post("/api/actions", act)
    app.router.add_get("/api/files/{id}", download)
    app.router.add_static("/static", STATIC)
    return app
