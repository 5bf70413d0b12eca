"""The Bot API over HTTP, on loopback."""

from secrets import token_urlsafe
from urllib.parse import unquote

from aiohttp import web

from tgbot.playground.standin.methods import BotApi
from tgbot.playground.standin.params import Params, Upload
from tgbot.playground.standin.payloads import Json
from tgbot.playground.standin.people import People
from tgbot.playground.standin.refusals import Refusal, RefusedCall, bad_request
from tgbot.playground.standin.users import BOT
from tgbot.playground.standin.world import World

MAX_UPLOAD_BYTES = 50 * 2**20


class StandIn:
    """The world outlives `stop`, so starting again on the same port plays an outage."""

    url: str
    _runner: web.AppRunner

    def __init__(self, *, write_limits: bool = False) -> None:
        # Any website can send a request to loopback, so the token must not be guessable.
        self.token = f"{BOT.id}:{token_urlsafe(26)}"
        self.world = World()
        self.people = People(self.world)
        self.refused: list[RefusedCall] = []
        # Polls are left out: they go on while the bot has nothing to do.
        self.calls = 0
        self._api = BotApi(self.world, write_limits=write_limits)
        self.webhook = self._api.webhook

    async def start(self, port: int = 0) -> None:
        app = web.Application(client_max_size=MAX_UPLOAD_BYTES)
        app.router.add_route("*", "/bot{token}/{method}", self._call)
        app.router.add_get("/file/bot{token}/documents/{file_id}", self._download)
        # Cancelling a poll whose connection has died spares the next poller a logged conflict.
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", port).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.webhook.resume()

    async def stop(self) -> None:
        self.world.updates.release_poller()
        await self._runner.cleanup()
        await self.webhook.pause()

    async def confirmed(self) -> None:
        """Return once the bot has confirmed every pending update."""
        await self.world.updates.confirmed()

    async def _call(self, request: web.Request) -> web.Response:
        method = request.match_info["method"]
        if method.lower() not in ("getupdates", "getwebhookinfo"):
            self.calls += 1
        try:
            self._authorize(request)
            result = await self._api.call(method, await _read_params(request))
        except Refusal as refusal:
            return self._refuse(method, refusal)
        except web.HTTPRequestEntityTooLarge:
            return self._refuse(method, Refusal(413, "Request Entity Too Large"))
        return web.json_response({"ok": True, "result": result})

    async def _download(self, request: web.Request) -> web.Response:
        self.calls += 1
        try:
            self._authorize(request)
        except Refusal as refusal:
            return self._refuse("download", refusal)
        document = self.world.documents.get(request.match_info["file_id"])
        if document is None:
            return self._refuse("download", Refusal(404, "Not Found"))
        return web.Response(body=document.data)

    def _authorize(self, request: web.Request) -> None:
        if request.match_info["token"] != self.token:
            raise Refusal(401, "Unauthorized")

    def _refuse(self, method: str, refusal: Refusal) -> web.Response:
        self.refused.append(RefusedCall(method, refusal.status, refusal.description))
        body: Json = {"ok": False, "error_code": refusal.status, "description": refusal.description}
        if refusal.parameters:
            body["parameters"] = refusal.parameters
        return web.json_response(body, status=refusal.status)


async def _read_params(request: web.Request) -> Params:
    values: dict[str, object] = dict(request.query)
    if request.content_type == "application/json" and request.can_read_body:
        try:
            values |= await request.json()
        except (ValueError, TypeError):
            raise bad_request("can't parse JSON object") from None
        return Params(values)
    for name, value in (await request.post()).items():
        if isinstance(value, web.FileField):
            with value.file:
                values[name] = Upload(unquote(value.filename), value.file.read())
        else:
            values[name] = value
    return Params(values)
