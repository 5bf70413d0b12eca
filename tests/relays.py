"""Tiny proxies on loopback. Each connects to the one port that it was made for, whatever it is asked."""

import asyncio
from base64 import b64encode
from contextlib import suppress

USER, PASSWORD = "host", "open@sesame"
CREDENTIALS = "host:open%40sesame"


class Relay:
    """Passes bytes on as they are. Stopping cuts every connection; starting again keeps the port."""

    def __init__(self, target_port):
        self.target_port = target_port
        self.port = 0
        self.asked_for = set()
        self.sent = b""
        self._tasks = set()

    async def start(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", self.port)
        self.port = self._server.sockets[0].getsockname()[1]

    async def stop(self):
        self._server.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks)

    async def admit(self, reader, writer):
        return True

    async def _serve(self, reader, writer):
        self._tasks.add(asyncio.current_task())
        with suppress(asyncio.CancelledError, OSError, EOFError):
            if await self.admit(reader, writer):
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target_port)
                await asyncio.gather(self._pipe(reader, far_writer), self._pipe(far_reader, writer))
        writer.close()

    async def _pipe(self, reader, writer):
        try:
            while data := await reader.read(65536):
                self.sent += data
                writer.write(data)
        finally:
            writer.close()


class HttpProxy(Relay):
    async def admit(self, reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        self.asked_for.add(head.split()[1].decode())
        known = b64encode(f"{USER}:{PASSWORD}".encode()) in head
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n" if known else b"HTTP/1.1 407 Proxy Authentication Required\r\n\r\n")
        return known


class SocksProxy(Relay):
    async def admit(self, reader, writer):
        async def counted():
            return await reader.readexactly((await reader.readexactly(1))[0])

        await reader.readexactly(1)
        await counted()
        writer.write(b"\x05\x02")
        await reader.readexactly(1)
        known = (await counted(), await counted()) == (USER.encode(), PASSWORD.encode())
        writer.write(b"\x01\x00" if known else b"\x01\x01")
        if known:
            by_name = (await reader.readexactly(4))[3] == 3
            host = (await counted()).decode() if by_name else ".".join(map(str, await reader.readexactly(4)))
            self.asked_for.add(f"{host}:{int.from_bytes(await reader.readexactly(2))}")
            writer.write(b"\x05\x00\x00\x01" + bytes(6))
        return known
