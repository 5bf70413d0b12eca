"""Receiving updates by webhook. The answer is the confirmation, so it waits for the commit."""

import logging
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from hmac import compare_digest
from secrets import token_urlsafe

from aiohttp import web
from telegram import Bot, Update, WebhookInfo
from telegram.error import BadRequest

from tgbot.delivery.loop import WANTED_UPDATES
from tgbot.delivery.receiving import read_update
from tgbot.delivery.retries import STORAGE_FAILURES, retry

log = logging.getLogger(__name__)

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"


class UnusableWebhook(Exception):
    """The message is for whoever runs the bot."""


class Webhook:
    def __init__(self, bot: Bot, take: Callable[[Update], Awaitable[object]], secret: str) -> None:
        self._bot = bot
        self._take = take
        self._secret = secret or token_urlsafe(32)

    @asynccontextmanager
    async def receiving(self, url: str, port: int) -> AsyncIterator[None]:
        """The webhook stays set afterwards, so that Telegram keeps what is said while the bot is down."""
        app = web.Application()
        # Any path, since a reverse proxy may or may not pass on the one in the address.
        app.router.add_post("/{path:.*}", self._receive)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await _listen(runner, port)
            await self._register(url)
            yield
        finally:
            await runner.cleanup()

    async def _register(self, url: str) -> None:
        # One connection keeps updates in order: +1 must not arrive after Roll.
        register = partial(
            self._bot.set_webhook, url, max_connections=1, allowed_updates=WANTED_UPDATES, secret_token=self._secret
        )
        try:
            await retry(register)
        except BadRequest as refusal:
            raise UnusableWebhook(f"Telegram refused WEBHOOK_URL: {refusal.message}.") from None

    async def _receive(self, request: web.Request) -> web.Response:
        offered = request.headers.get(SECRET_HEADER, "")
        if not (offered.isascii() and compare_digest(offered, self._secret)):
            raise web.HTTPForbidden
        update = await self._read(request)
        try:
            await self._take(update)
        except STORAGE_FAILURES as error:
            log.warning("%s: %s; Telegram will send the update again", type(error).__name__, error)
            raise web.HTTPServiceUnavailable from None
        return web.Response()

    async def _read(self, request: web.Request) -> Update:
        try:
            data = await request.json()
            update_id = data["update_id"]
        except (ValueError, LookupError, TypeError, RecursionError, web.HTTPRequestEntityTooLarge):
            raise web.HTTPBadRequest from None
        if type(update_id) is not int or not 0 <= update_id < 2**63:
            raise web.HTTPBadRequest
        return read_update(data, self._bot)


async def _listen(runner: web.AppRunner, port: int) -> None:
    try:
        await web.TCPSite(runner, port=port).start()
    except OSError as error:
        raise UnusableWebhook(f"PORT {port} cannot be used: {os.strerror(error.errno or 0)}.") from None


def delivery_fault(info: WebhookInfo, url: str, since: float) -> str | None:
    """What Telegram says is keeping updates from the bot. It remembers its last error long after it has passed."""
    if info.url != url:
        return "Telegram's webhook is not WEBHOOK_URL. Is another program using this token?"
    if info.pending_update_count and info.last_error_date and info.last_error_date.timestamp() >= since:
        return f"Telegram cannot deliver to WEBHOOK_URL: {info.last_error_message}."
    return None
