"""HTTP for python-telegram-bot over aiohttp, which costs a fraction of the default client's time."""

import json
import os
from http import HTTPStatus
from typing import IO, Any

import aiohttp
from aiohttp_socks import ProxyConnectionError, ProxyConnector, ProxyError, ProxyTimeoutError
from telegram.error import BadRequest, NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

from tgbot.storage.models import db

_TIMEOUT = 15.0
# An upload gets a second more for each this many bytes.
_SLOWEST_UPLOAD = 20_000
# A self-hosted server's files are served by a web server beside it, or not at all.
_NO_SUCH_FILE = (HTTPStatus.BAD_REQUEST, HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)


class Transport(BaseRequest):
    def __init__(self, proxy: str = "") -> None:
        self._proxy = proxy
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return _TIMEOUT

    async def initialize(self) -> None:
        if not self._session:
            # Where Telegram is blocked, so is its name, so the proxy looks it up.
            connector = ProxyConnector.from_url(self._proxy, rdns=True) if self._proxy else None
            self._session = aiohttp.ClientSession(connector=connector)

    async def shutdown(self) -> None:
        if self._session:
            await self._session.close()
            self._session = None

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        assert self._session
        # `roundkeeper check` opens no database.
        assert not (db.obj and db.in_transaction()), "Nothing may wait for the network inside a transaction."
        files = request_data.multipart_data.values() if request_data else ()
        uploading = sum(_size(content) for _, content, _ in files) / _SLOWEST_UPLOAD
        seconds = (read_timeout if isinstance(read_timeout, int | float) else _TIMEOUT) + uploading
        timeout = aiohttp.ClientTimeout(total=seconds, connect=seconds * 2 / 3)
        try:
            async with self._session.request(method, url, timeout=timeout, **_body(request_data)) as response:
                return _screened(method, response.status, await response.read())
        except (aiohttp.ConnectionTimeoutError, ProxyTimeoutError):
            # Not `TimedOut`, which the courier takes to mean that the request may have arrived.
            raise NetworkError("connecting timed out") from None
        except TimeoutError:
            raise TimedOut from None
        except ProxyConnectionError:
            raise NetworkError("TELEGRAM_PROXY does not answer") from None
        except ProxyError as error:
            raise NetworkError(f"TELEGRAM_PROXY refused: {error}") from None
        except (aiohttp.ClientError, OSError, EOFError) as error:
            # Its own text may hold the address, and so the token.
            raise NetworkError(type(error).__name__) from None


def _size(content: bytes | IO[bytes]) -> int:
    return len(content) if isinstance(content, bytes) else os.fstat(content.fileno()).st_size


def _screened(method: str, status: int, body: bytes) -> tuple[int, bytes]:
    """The library would take a gateway's page for Telegram's refusal, and quote it, though it may hold the token."""
    download = method == "GET"
    if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        # Even from Telegram itself, the library would take this for a fault of the network, to be tried for ever.
        raise BadRequest("the request is too large (413)")
    if (download and status == HTTPStatus.OK) or _is_the_bot_apis(body):
        return status, body
    if download and status in _NO_SUCH_FILE:
        raise BadRequest(f"a gateway answered {status}")
    raise NetworkError(f"the answer ({status}) is not the Bot API's")


def _is_the_bot_apis(body: bytes) -> bool:
    try:
        answer = json.loads(body)
    except ValueError:
        return False
    return isinstance(answer, dict) and "ok" in answer and ("result" in answer or "error_code" in answer)


def _body(data: RequestData | None) -> dict[str, Any]:
    if data is None:
        return {}
    if not data.contains_files:
        return {"json": data.parameters}
    form = aiohttp.FormData(data.json_parameters, quote_fields=False)
    for field, (name, content, content_type) in data.multipart_data.items():
        form.add_field(field, content, filename=name, content_type=content_type)
    return {"data": form}
