"""Everything that the stand-in remembers."""

from collections.abc import Iterable

from tgbot.playground.standin.chats import Chat, Document
from tgbot.playground.standin.clock import Clock
from tgbot.playground.standin.photos import Picture
from tgbot.playground.standin.queries import InlineResult, Queries, Toast
from tgbot.playground.standin.updates import Updates
from tgbot.playground.standin.users import BOT, User


class World:
    def __init__(self) -> None:
        self.clock = Clock()
        self.updates = Updates(self.clock)
        self.taps = Queries[Toast](self.clock)
        self.searches = Queries[list[InlineResult]](self.clock)
        self.users = {BOT.id: BOT}
        self.chats: dict[int, Chat] = {}
        self.documents: dict[str, Document] = {}
        # (scope, language) -> command -> description
        self.commands: dict[tuple[str, str], dict[str, str]] = {}
        # (field, language) -> text
        self.profile: dict[tuple[str, str], str] = {}
        # Real ids outgrow 32 bits, but not 52.
        self._ids = iter(range(5_000_000_001, 2**52))

    def add_user(self, name: str, language: str | None) -> User:
        user = User(next(self._ids), name, language)
        self.users[user.id] = user
        self.chats[user.id] = Chat(user.id, "private", name, user, {user})
        return user

    def add_group(
        self, title: str, owner: User, others: Iterable[User], *, supergroup: bool = True, forum: bool = False
    ) -> Chat:
        if forum and not supergroup:
            raise ValueError("only a supergroup can be a forum")
        chat_id = -next(self._ids) - (10**12 if supergroup else 0)
        chat = Chat(chat_id, "supergroup" if supergroup else "group", title, owner, {owner, *others}, forum)
        self.chats[chat.id] = chat
        return chat

    def add_document(self, name: str, data: bytes, picture: Picture | None = None) -> Document:
        document = Document(f"file{next(self._ids)}", name, data, picture)
        self.documents[document.id] = document
        return document
