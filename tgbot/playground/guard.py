"""Keeping other websites, open in the same browser, from driving or reading the playground."""

import re

from aiohttp import web
from aiohttp.typedefs import Handler

# A site that points its own name at 127.0.0.1 still sends that name. Any port will do: it may be forwarded.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def guard(app: web.Application) -> None:
    app.middlewares.append(_refuse_strangers)
    app.on_response_prepare.append(_add_headers)


@web.middleware
async def _refuse_strangers(request: web.Request, handler: Handler) -> web.StreamResponse:
    if not _is_own(request):
        raise web.HTTPForbidden(text="The playground answers only its own page, at 127.0.0.1.")
    return await handler(request)


def _is_own(request: web.Request) -> bool:
    host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
    if not _OWN_HOST.fullmatch(host):
        return False
    if origin or request.method != "GET":
        return origin == f"http://{host}"
    # A link from elsewhere may open the page, but not reach what is behind it.
    return request.path == "/" or request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
