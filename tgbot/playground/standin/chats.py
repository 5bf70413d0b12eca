"""Chats and the messages in them."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Literal

from tgbot.playground.standin.keyboards import Keyboard
from tgbot.playground.standin.markup import Text
from tgbot.playground.standin.photos import Picture
from tgbot.playground.standin.users import User

MAX_TEXT = 4096
MAX_CAPTION = 1024
# Past this age a message cannot be deleted, and a tap on it arrives without its content.
OLD_AFTER = 48 * 3600
# Only a supergroup numbers its own messages. Elsewhere the ids are shared with the bot's other chats.
_ID_GAP = 7

ChatType = Literal["private", "group", "supergroup"]
# In a private chat, "left" means never started and "kicked" means blocked.
BotStatus = Literal["left", "member", "kicked"]
Content = Literal["text messages", "photos", "documents"]
# How a person goes. One who was under restrictions keeps that status, as a non-member.
Departure = Literal["left", "kicked", "restricted"]


@dataclass(frozen=True)
class Document:
    id: str
    name: str
    data: bytes = field(repr=False)
    # For one that was sent as a photo.
    picture: Picture | None = None


@dataclass(frozen=True)
class Message:
    chat: "Chat"
    sender: User
    date: float
    text: Text = field(default_factory=Text)
    id: int = 0
    keyboard: Keyboard = ()
    document: Document | None = None
    reply_to: int | None = None
    topic_id: int | None = None
    # The first message of a chain of replies, which a supergroup reports as if it were a topic.
    thread_id: int | None = None
    edit_date: float | None = None
    via_bot: bool = False
    preview_disabled: bool = False
    silent: bool = False
    # The Bot API fields of a service message, such as `new_chat_members`.
    service: dict[str, object] = field(default_factory=dict)
    # Those of content that is neither text nor a file, such as `photo` or `rich_message`.
    media: dict[str, object] = field(default_factory=dict)


@dataclass
class Topic:
    name: str
    closed: bool = False


@dataclass(eq=False)
class Chat:
    id: int
    type: ChatType
    title: str
    owner: User = field(repr=False)
    members: set[User] = field(repr=False)
    is_forum: bool = False
    bot_status: BotStatus = "left"
    bot_is_administrator: bool = False
    # A large group may tell of no joining or leaving, and refuse an ordinary bot's questions about its members.
    hides_members: bool = False
    # What the bot has no right to send here.
    forbidden: set[Content] = field(default_factory=set)
    migrated_to: int | None = None
    topics: dict[int, Topic] = field(default_factory=dict, repr=False)
    messages: dict[int, Message] = field(default_factory=dict, repr=False)
    # The bot's sends and edits, by topic.
    writes: Counter[int | None] = field(default_factory=Counter, repr=False)
    # Whose phones the bot's messages have rung by a mention, in order. An edit rings none.
    rung: list[User] = field(default_factory=list, repr=False)
    _last_message_id: int = field(default=0, repr=False)

    def post(self, draft: Message) -> Message:
        """Number a message and place it: a reply goes to the topic of the message that it answers."""
        self._last_message_id += 1 if self.type == "supergroup" else _ID_GAP
        message = replace(draft, id=self._last_message_id)
        if message.reply_to and self.type == "supergroup":
            parent = self.messages[message.reply_to]
            topic_id = message.topic_id or parent.topic_id
            message = replace(message, topic_id=topic_id, thread_id=parent.thread_id or parent.id)
        self.messages[message.id] = message
        if not message.silent:
            self.rung += (entity.user for entity in message.text.entities if entity.user)
        return message

    def revise(self, message: Message) -> Message:
        self.messages[message.id] = message
        return message

    def parent_of(self, message: Message) -> Message | None:
        """In a topic, a message that answers nothing counts as a reply to the topic's first message."""
        parent_id = message.reply_to or message.topic_id
        return self.messages.get(parent_id) if parent_id and parent_id != message.id else None
