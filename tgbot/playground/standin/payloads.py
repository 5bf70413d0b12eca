"""Users, chats and messages as the Bot API's JSON."""

from dataclasses import asdict
from mimetypes import guess_type
from typing import Any

from telegram import ChatPermissions

from tgbot.playground.standin.chats import Chat, Document, Message
from tgbot.playground.standin.markup import Entity
from tgbot.playground.standin.users import ANONYMOUS_ADMIN, BOT, CHANNEL, TELEGRAM, User

Json = dict[str, Any]

_A_CHANNEL = {"id": -1_000_000_000_001, "type": "channel", "title": "A channel"}


def user_json(user: User) -> Json:
    return _present(**asdict(user))


def chat_json(chat: Chat) -> Json:
    if chat.type == "private":
        return {"id": chat.id, "type": chat.type, "first_name": chat.title}
    return _present(id=chat.id, type=chat.type, title=chat.title, is_forum=chat.is_forum or None)


def member_json(user: User, status: str, *, is_member: bool = False) -> Json:
    if status == "restricted":
        rights = ChatPermissions.no_permissions().to_dict()
        return {"user": user_json(user), "status": status, "is_member": is_member, "until_date": 0, **rights}
    return _present(
        user=user_json(user),
        status=status,
        is_anonymous=False if status == "creator" else None,
        until_date=0 if status == "kicked" else None,
    )


def file_json(document: Document) -> Json:
    return {"file_id": document.id, "file_unique_id": document.id, "file_size": len(document.data)}


def message_json(message: Message) -> Json:
    parent = message.chat.parent_of(message)
    return _present(**_own_fields(message), reply_to_message=_own_fields(parent) if parent else None)


def inaccessible_message_json(message: Message) -> Json:
    return {"message_id": message.id, "chat": chat_json(message.chat), "date": 0}


def _own_fields(message: Message) -> Json:
    rows = [[_present(**asdict(button)) for button in row] for row in message.keyboard]
    return {"from": user_json(message.sender)} | _present(
        message_id=message.id,
        chat=chat_json(message.chat),
        date=int(message.date),
        edit_date=int(message.edit_date) if message.edit_date else None,
        sender_chat=_sender_chat(message),
        is_automatic_forward=True if message.sender == TELEGRAM else None,
        via_bot=user_json(BOT) if message.via_bot else None,
        message_thread_id=message.topic_id or message.thread_id,
        is_topic_message=True if message.topic_id else None,
        reply_markup={"inline_keyboard": rows} if rows else None,
        link_preview_options={"is_disabled": True} if message.preview_disabled else None,
        **_content(message),
        **message.service,
        **message.media,
    )


def _sender_chat(message: Message) -> Json | None:
    if message.sender in (CHANNEL, TELEGRAM):
        return _A_CHANNEL
    return chat_json(message.chat) if message.sender == ANONYMOUS_ADMIN else None


def _content(message: Message) -> Json:
    text = message.text.plain or None
    entities = [_entity_json(entity) for entity in message.text.entities] or None
    if message.document is None:
        return {"text": text, "entities": entities}
    if picture := message.document.picture:
        photo = file_json(message.document) | {"width": picture.width, "height": picture.height}
        return {"photo": [photo], "caption": text, "caption_entities": entities}
    name = message.document.name
    document = file_json(message.document) | _present(file_name=name, mime_type=guess_type(name)[0])
    return {"document": document, "caption": text, "caption_entities": entities}


def _entity_json(entity: Entity) -> Json:
    return _present(**asdict(entity) | {"user": user_json(entity.user) if entity.user else None})


def _present(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value is not None}
