"""Posting updates to the bot's webhook, each until it is answered with a 2xx."""

import asyncio
import re
from urllib.parse import urlsplit

import aiohttp

from tgbot.playground.standin.params import Params
from tgbot.playground.standin.payloads import Json
from tgbot.playground.standin.refusals import bad_request
from tgbot.playground.standin.world import World

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
RETRY_AFTER = 0.1


class Webhook:
    def __init__(self, world: World) -> None:
        self.url = ""
        self.secret = ""
        self._updates = world.updates
        self._clock = world.clock
        self._last_error: Json = {}
        self._delivery: asyncio.Task[None] | None = None

    def set(self, params: Params) -> bool:
        url, secret = params.text("url"), params.text("secret_token")
        if not url:
            return self.delete(params)
        # Nothing that the stand-in does may leave this machine.
        if urlsplit(url).hostname != "127.0.0.1":
            raise bad_request("bad webhook: Failed to resolve host: Name or service not known")
        if not re.fullmatch("[A-Za-z0-9_-]{0,256}", secret):
            raise bad_request("secret token contains unallowed characters")
        if "allowed_updates" in params:
            self._updates.allowed = params.strings("allowed_updates")
        self._point_at(url, secret, params)
        return True

    def delete(self, params: Params) -> bool:
        self._point_at("", "", params)
        return True

    def info(self, params: Params) -> Json:
        waiting = self._updates.waiting
        return {"url": self.url, "has_custom_certificate": False, "pending_update_count": waiting, **self._last_error}

    def resume(self) -> None:
        if self.url:
            self._delivery = asyncio.create_task(self._deliver())

    async def pause(self) -> None:
        if self._delivery:
            self._delivery.cancel()
            await asyncio.wait([self._delivery])

    def _point_at(self, url: str, secret: str, params: Params) -> None:
        if self._delivery:
            self._delivery.cancel()
        self.url, self.secret, self._last_error = url, secret, {}
        self._updates.webhook_active = bool(url)
        if params.flag("drop_pending_updates"):
            self._updates.drop_pending()
        self.resume()

    async def _deliver(self) -> None:
        async with aiohttp.ClientSession(headers={SECRET_HEADER: self.secret} if self.secret else {}) as session:
            while True:
                update = await self._updates.oldest()
                if error := await self._post(session, update):
                    self._last_error = {"last_error_date": int(self._clock.now()), "last_error_message": error}
                    await asyncio.sleep(RETRY_AFTER)
                else:
                    self._updates.delivered(update)

    async def _post(self, session: aiohttp.ClientSession, update: Json) -> str | None:
        try:
            async with session.post(self.url, json=update, allow_redirects=False) as response:
                if 200 <= response.status < 300:
                    return None
                return f"Wrong response from the webhook: {response.status} {response.reason}"
        except (aiohttp.ClientError, TimeoutError):
            return "Connection refused"
