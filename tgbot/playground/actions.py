"""What the page may ask a person to do. Whatever cannot be done raises ValueError or LookupError."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import asdict
from typing import Annotated, Literal

from pydantic import Base64Bytes, BaseModel, Field, TypeAdapter

from tgbot.playground.standin import StandIn
from tgbot.playground.standin.chats import Document
from tgbot.playground.standin.payloads import Json
from tgbot.playground.standin.photos import examine
from tgbot.playground.standin.queries import InlineResult
from tgbot.playground.standin.refusals import Refusal

_PATIENCE_SECONDS = 5


class _Seated(BaseModel):
    person: int
    chat: int


class _File(BaseModel):
    name: str
    data: Base64Bytes


class _Write(_Seated):
    do: Literal["write"]
    text: str
    reply_to: int | None = None
    file: _File | None = None


class _Tap(_Seated):
    do: Literal["tap"]
    message: int
    data: str


class _Search(_Seated):
    do: Literal["search"]
    text: str


class _Share(_Seated):
    do: Literal["share"]
    result: str


_Action = _Write | _Tap | _Search | _Share
_ACTIONS = TypeAdapter[_Action](Annotated[_Action, Field(discriminator="do")])


class Actions:
    def __init__(self, standin: StandIn, idle: Callable[[], Awaitable[None]]) -> None:
        self._standin = standin
        self._idle = idle
        self._last_found: dict[int, dict[str, InlineResult]] = {}

    async def perform(self, request: bytes) -> Json:
        """Return once the bot has reacted, with the toast or the search results if there are any."""
        action, world, people = _ACTIONS.validate_json(request), self._standin.world, self._standin.people
        user, chat = world.users[action.person], world.chats[action.chat]
        if user not in chat.members:
            raise ValueError(f"{user.first_name} is not in {chat.title}")
        match action:
            case _Tap():
                tap = people.tap(user, chat.messages[action.message], action.data)
                await self._settle()
                return {"toast": asdict(tap.answer)} if tap.answer else {}
            case _Search():
                search = people.search(user, action.text)
                await self._settle()
                found = search.answer or []
                self._last_found[user.id] = {each.id: each for each in found}
                return {"results": [{"id": r.id, "title": r.title, "description": r.description} for r in found]}
            case _Share():
                people.share(user, chat, self._last_found[user.id][action.result])
            case _Write():
                document = self._attached(action.file) if action.file else None
                parent = chat.messages.get(action.reply_to) if action.reply_to else None
                people.write(user, chat, action.text, reply_to=parent, document=document)
        await self._settle()
        return {}

    def _attached(self, file: _File) -> Document:
        """As in Telegram's apps, a picture goes as a photo where it can."""
        with suppress(Refusal):
            return self._standin.world.add_document(file.name, file.data, examine(file.data))
        return self._standin.world.add_document(file.name, file.data)

    async def _settle(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await self._standin.confirmed()
                await self._idle()
