"""What people do in their Telegram apps, and how much of it the bot is told.

Whatever an app would not let a person do raises ValueError.
"""

from dataclasses import replace
from functools import partial

from tgbot.playground.standin.chats import MAX_TEXT, OLD_AFTER, BotStatus, Chat, Departure, Document, Message, Topic
from tgbot.playground.standin.links import start_payload
from tgbot.playground.standin.markup import Text, parse_plain, utf16_length
from tgbot.playground.standin.payloads import (
    Json,
    chat_json,
    inaccessible_message_json,
    member_json,
    message_json,
    user_json,
)
from tgbot.playground.standin.queries import InlineResult, Query, Toast
from tgbot.playground.standin.updates import QUERY_LIFETIME
from tgbot.playground.standin.users import ANONYMOUS_ADMIN, BOT, CHANNEL, TELEGRAM, User
from tgbot.playground.standin.world import World


class People:
    def __init__(self, world: World) -> None:
        self._world = world

    def write(
        self,
        user: User,
        chat: Chat,
        text: str,
        *,
        topic_id: int | None = None,
        reply_to: Message | None = None,
        document: Document | None = None,
        media: Json | None = None,
        anonymously: bool = False,
        as_channel: bool = False,
    ) -> Message:
        _require_voice(user, chat)
        if anonymously and (user != chat.owner or chat.type != "supergroup"):
            raise ValueError("only the administrator of a supergroup can write anonymously")
        if reply_to and (reply_to.chat is not chat or reply_to.id not in chat.messages):
            raise ValueError("the message to reply to is not in this chat")
        draft = Message(
            chat,
            ANONYMOUS_ADMIN if anonymously else CHANNEL if as_channel else user,
            self._world.clock.now(),
            Text() if media else _typed(text, document),
            document=document,
            media=media or {},
            reply_to=reply_to.id if reply_to else None,
            topic_id=topic_id,
        )
        if chat.type == "private":
            self._start_bot(user, chat)
        return self._deliver("message", chat.post(draft))

    def publish(self, chat: Chat, text: str) -> Message:
        """A channel's post, as it appears in its discussion group. The replies to it are its comments."""
        return self._deliver("message", chat.post(Message(chat, TELEGRAM, self._world.clock.now(), parse_plain(text))))

    def edit(self, message: Message, text: str) -> Message:
        if message.id not in message.chat.messages:
            raise ValueError("the message has been deleted")
        edited = replace(message, text=_typed(text, message.document), edit_date=self._world.clock.now())
        return self._deliver("edited_message", message.chat.revise(edited))

    def delete(self, message: Message) -> None:
        """The bot is never told."""
        del message.chat.messages[message.id]

    def follow(self, user: User, url: str) -> Message:
        payload = start_payload(url)
        if payload is None:
            raise ValueError(f"not a start link of the bot: {url}")
        return self.write(user, self._world.chats[user.id], f"/start {payload}")

    def tap(self, user: User, message: Message, data: str) -> Query[Toast]:
        """The message may be out of date, as on a slow phone; the bot is shown it as it is now."""
        query = self._world.taps.ask()
        chat = message.chat
        current = chat.messages.get(message.id)
        if current and query.asked_at - current.date <= OLD_AFTER:
            shown = message_json(current)
        else:
            shown = inaccessible_message_json(message)
        if chat.bot_status == "member":
            tap = {"id": query.id, "from": user_json(user), "chat_instance": str(chat.id), "data": data}
            self._world.updates.push("callback_query", tap | {"message": shown}, QUERY_LIFETIME)
        return query

    def search(self, user: User, text: str) -> Query[list[InlineResult]]:
        query = self._world.searches.ask()
        search = {"id": query.id, "from": user_json(user), "query": text, "offset": ""}
        self._world.updates.push("inline_query", search, QUERY_LIFETIME)
        return query

    def share(self, user: User, chat: Chat, result: InlineResult) -> Message:
        """Post a result of an inline search."""
        _require_voice(user, chat)
        draft = Message(chat, user, self._world.clock.now(), result.text, keyboard=result.keyboard, via_bot=True)
        if chat.type == "private":
            self._start_bot(user, chat)
        return self._deliver("message", chat.post(draft))

    def join(self, user: User, chat: Chat) -> None:
        if chat.type == "private":
            raise ValueError("nobody can join a private chat")
        chat.members.add(user)
        self._tell_administrators(user, chat, member_json(user, "left"), member_json(user, "member"))
        if not chat.hides_members:
            self._announce(user, chat, new_chat_members=[user_json(user)])

    def leave(self, user: User, chat: Chat, status: Departure = "left") -> None:
        """It is the chat's owner who bans."""
        chat.members.remove(user)
        by = chat.owner if status == "kicked" else user
        was = member_json(user, "restricted" if status == "restricted" else "member", is_member=True)
        self._tell_administrators(by, chat, was, member_json(user, status))
        if not chat.hides_members:
            self._announce(by, chat, left_chat_member=user_json(user))

    def restrict(self, user: User, chat: Chat) -> None:
        restricted = member_json(user, "restricted", is_member=True)
        self._tell_administrators(chat.owner, chat, member_json(user, "member"), restricted)

    def add_bot(self, user: User, chat: Chat) -> None:
        self._set_bot_status(user, chat, "member")
        self._announce(user, chat, new_chat_members=[user_json(BOT)])

    def remove_bot(self, user: User, chat: Chat) -> None:
        """In a private chat, this is blocking it."""
        self._set_bot_status(user, chat, "kicked")

    def open_topic(self, user: User, chat: Chat, name: str) -> int:
        if not chat.is_forum and chat.type != "private":
            raise ValueError(f"{chat.title} is not a forum")
        created: dict[str, object] = {"forum_topic_created": {"name": name, "icon_color": 0x6FB9F0}}
        first = chat.post(Message(chat, user, self._world.clock.now(), service=created))
        chat.topics[first.id] = Topic(name)
        self._deliver("message", chat.revise(replace(first, topic_id=first.id)))
        return first.id

    def reopen_topic(self, user: User, chat: Chat, topic_id: int) -> None:
        chat.topics[topic_id].closed = False
        notice = Message(chat, user, self._world.clock.now(), topic_id=topic_id, service={"forum_topic_reopened": {}})
        self._deliver("message", chat.post(notice))

    def upgrade(self, old: Chat, *, new_chat_first: bool = False, joins_at: int | None = None) -> Chat:
        """Turn a group into a supergroup. Telegram tells of it in both chats, in either order.

        The bot may also be told that it has joined the new chat, after `joins_at` of those two notices.
        """
        if old.type != "group":
            raise ValueError(f"{old.title} is not a basic group")
        new = self._world.add_group(old.title, old.owner, old.members)
        new.bot_status = old.bot_status
        old.migrated_to = new.id
        notices = [
            partial(self._announce, old.owner, old, migrate_to_chat_id=new.id),
            partial(self._announce, ANONYMOUS_ADMIN, new, migrate_from_chat_id=old.id),
        ][:: -1 if new_chat_first else 1]
        if joins_at is not None:
            joined = self._change(old.owner, new, member_json(BOT, "left"), member_json(BOT, "member"))
            notices.insert(joins_at, partial(self._world.updates.push, "my_chat_member", joined))
        for notify in notices:
            notify()
        return new

    def _start_bot(self, user: User, chat: Chat) -> None:
        if chat.bot_status == "kicked":
            self._set_bot_status(user, chat, "member")
        chat.bot_status = "member"

    def _set_bot_status(self, user: User, chat: Chat, status: BotStatus) -> None:
        change = self._change(user, chat, member_json(BOT, chat.bot_status), member_json(BOT, status))
        chat.bot_status = status
        self._world.updates.push("my_chat_member", change)

    def _tell_administrators(self, by: User, chat: Chat, old: Json, new: Json) -> None:
        if chat.bot_status == "member" and chat.bot_is_administrator:
            self._world.updates.push("chat_member", self._change(by, chat, old, new))

    def _change(self, by: User, chat: Chat, old: Json, new: Json) -> Json:
        return {
            "chat": chat_json(chat),
            "from": user_json(by),
            "date": int(self._world.clock.now()),
            "old_chat_member": old,
            "new_chat_member": new,
        }

    def _announce(self, user: User, chat: Chat, **service: object) -> None:
        self._deliver("message", chat.post(Message(chat, user, self._world.clock.now(), service=service)))

    def _deliver(self, kind: str, message: Message) -> Message:
        if message.chat.bot_status == "member" and _passes_privacy_mode(message):
            self._world.updates.push(kind, message_json(message))
        return message


def _require_voice(user: User, chat: Chat) -> None:
    if user not in chat.members or chat.migrated_to:
        raise ValueError(f"{user.first_name} cannot write in {chat.title}")


def _typed(text: str, document: Document | None) -> Text:
    typed = parse_plain(text)
    if not (typed.plain or document) or utf16_length(typed.plain) > MAX_TEXT:
        raise ValueError(f"a message holds 1 to {MAX_TEXT} characters")
    return typed


def _passes_privacy_mode(message: Message) -> bool:
    if message.chat.type == "private" or message.chat.bot_is_administrator or message.service or message.via_bot:
        return True
    parent = message.chat.parent_of(message)
    if parent and parent.sender == BOT:
        return True
    first = next(iter(message.text.entities), None)
    if first is None or first.type != "bot_command" or first.offset > 0:
        return False
    _, _, addressee = message.text.plain[: first.length].partition("@")
    return addressee.lower() in ("", BOT.username)
