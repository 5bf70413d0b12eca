"""The Bot API methods that the bot uses."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tgbot.playground.standin.chats import MAX_CAPTION, MAX_TEXT, OLD_AFTER, Chat, Document, Message
from tgbot.playground.standin.flood import FloodControl
from tgbot.playground.standin.keyboards import parse_keyboard
from tgbot.playground.standin.links import start_payload
from tgbot.playground.standin.markup import Text, parse_html, parse_plain, utf16_length
from tgbot.playground.standin.params import Params
from tgbot.playground.standin.payloads import Json, file_json, member_json, message_json, user_json
from tgbot.playground.standin.photos import examine
from tgbot.playground.standin.queries import InlineResult, Toast
from tgbot.playground.standin.refusals import Refusal, bad_request, forbidden
from tgbot.playground.standin.users import BOT
from tgbot.playground.standin.webhook import Webhook
from tgbot.playground.standin.world import World

MAX_UPDATES = 100
MAX_TOAST = 200
MAX_INLINE_RESULTS = 50
MAX_RESULT_ID_BYTES = 64
MAX_COMMANDS = 100
MAX_COMMAND_DESCRIPTION = 256
MAX_DESCRIPTION = 512
MAX_SHORT_DESCRIPTION = 120
MAX_DOWNLOAD_BYTES = 20 * 2**20


class BotApi:
    def __init__(self, world: World, *, write_limits: bool) -> None:
        self._world = world
        self.webhook = Webhook(world)
        self._flood = FloodControl() if write_limits else None
        self._immediate: dict[str, Callable[[Params], object]] = {
            "getme": self._get_me,
            "setwebhook": self.webhook.set,
            "deletewebhook": self.webhook.delete,
            "getwebhookinfo": self.webhook.info,
            "sendmessage": self._send_message,
            "senddocument": self._send_document,
            "sendphoto": self._send_photo,
            "editmessagetext": self._edit_message_text,
            "deletemessage": self._delete_message,
            "getfile": self._get_file,
            "answercallbackquery": self._answer_callback_query,
            "answerinlinequery": self._answer_inline_query,
            "setmycommands": self._set_my_commands,
            "getchatmember": self._get_chat_member,
            "getchatadministrators": self._get_chat_administrators,
            "setmydescription": partial(self._describe, "description", MAX_DESCRIPTION),
            "setmyshortdescription": partial(self._describe, "short_description", MAX_SHORT_DESCRIPTION),
        }

    async def call(self, method: str, params: Params) -> object:
        name = method.lower()
        if name == "getupdates":
            return await self._get_updates(params)
        if name not in self._immediate:
            raise Refusal(404, "Not Found")
        return self._immediate[name](params)

    async def _get_updates(self, params: Params) -> list[Json]:
        updates = self._world.updates
        if "allowed_updates" in params:
            updates.allowed = params.strings("allowed_updates")
        limit = min(max(params.integer("limit", MAX_UPDATES), 1), MAX_UPDATES)
        return await updates.poll(params.integer("offset"), limit, params.integer("timeout"))

    def _get_me(self, params: Params) -> Json:
        return user_json(BOT) | {
            "can_join_groups": True,
            "can_read_all_group_messages": False,
            "supports_inline_queries": True,
        }

    def _send_message(self, params: Params) -> Json:
        return self._send(params, self._message_text(params, "text"))

    def _send_document(self, params: Params) -> Json:
        upload = params.upload("document")
        if not upload.data:
            raise bad_request("file must be non-empty")
        return self._send(params, self._caption(params), self._world.add_document(upload.name, upload.data))

    def _send_photo(self, params: Params) -> Json:
        upload = params.upload("photo")
        photo = self._world.add_document(upload.name, upload.data, examine(upload.data))
        return self._send(params, self._caption(params), photo)

    def _caption(self, params: Params) -> Text:
        caption = self._text(params, "caption")
        if utf16_length(caption.plain) > MAX_CAPTION:
            raise bad_request("message caption is too long")
        return caption

    def _send(self, params: Params, text: Text, document: Document | None = None) -> Json:
        chat = self._chat(params)
        keyboard = parse_keyboard(params.nested("reply_markup"))
        parent = _replied_message(chat, params.nested("reply_parameters"))
        topic_id = params.integer("message_thread_id") or (parent.topic_id if parent else None)
        if topic_id and topic_id not in chat.topics:
            raise bad_request("message thread not found")
        if topic_id and chat.topics[topic_id].closed:
            raise bad_request("TOPIC_CLOSED")
        content = "text messages" if document is None else "photos" if document.picture else "documents"
        if content in chat.forbidden:
            raise bad_request(f"not enough rights to send {content} to the chat")
        self._count_write(chat, topic_id)
        draft = Message(
            chat,
            BOT,
            self._world.clock.now(),
            text,
            keyboard=keyboard,
            document=document,
            reply_to=parent.id if parent else None,
            topic_id=topic_id,
            silent=params.flag("disable_notification"),
            preview_disabled=_preview_disabled(params),
        )
        return message_json(chat.post(draft))

    def _edit_message_text(self, params: Params) -> Json:
        text = self._message_text(params, "text")
        keyboard = parse_keyboard(params.nested("reply_markup"))
        chat = self._chat(params)
        message = chat.messages.get(params.integer("message_id"))
        if message is None:
            raise bad_request("message to edit not found")
        if message.sender != BOT:
            raise bad_request("message can't be edited")
        if message.document:
            raise bad_request("there is no text in the message to edit")
        if (text, keyboard) == (message.text, message.keyboard):
            raise bad_request(
                "message is not modified: specified new message content and reply markup are exactly "
                "the same as a current content and reply markup of the message"
            )
        self._count_write(chat, message.topic_id)
        edited = replace(
            message,
            text=text,
            keyboard=keyboard,
            edit_date=self._world.clock.now(),
            preview_disabled=_preview_disabled(params),
        )
        return message_json(chat.revise(edited))

    def _delete_message(self, params: Params) -> bool:
        chat = self._chat(params)
        message = chat.messages.get(params.integer("message_id"))
        if message is None:
            raise bad_request("message to delete not found")
        needs_admin_rights = chat.type != "private" and message.sender != BOT
        if needs_admin_rights or self._world.clock.now() - message.date > OLD_AFTER:
            raise bad_request("message can't be deleted")
        del chat.messages[message.id]
        return True

    def _get_file(self, params: Params) -> Json:
        document = self._world.documents.get(params.text("file_id"))
        if document is None:
            raise bad_request("invalid file_id")
        if len(document.data) > MAX_DOWNLOAD_BYTES:
            raise bad_request("file is too big")
        return file_json(document) | {"file_path": f"documents/{document.id}"}

    def _answer_callback_query(self, params: Params) -> bool:
        toast = Toast(params.text("text"), params.text("url") or None)
        if utf16_length(toast.text) > MAX_TOAST:
            raise bad_request("MESSAGE_TOO_LONG")
        if toast.url and start_payload(toast.url) is None:
            raise bad_request("URL_INVALID")
        self._world.taps.answer(params.text("callback_query_id"), toast)
        return True

    def _answer_inline_query(self, params: Params) -> bool:
        results = [self._inline_result(result) for result in params.objects("results")]
        if len(results) > MAX_INLINE_RESULTS:
            raise bad_request("RESULTS_TOO_MUCH")
        if len({result.id for result in results}) < len(results):
            raise bad_request("RESULT_ID_DUPLICATE")
        self._world.searches.answer(params.text("inline_query_id"), results)
        return True

    def _inline_result(self, result: Params) -> InlineResult:
        if not 0 < len(result.text("id").encode()) <= MAX_RESULT_ID_BYTES:
            raise bad_request("RESULT_ID_INVALID")
        return InlineResult(
            result.text("id"),
            result.text("title"),
            result.text("description"),
            self._message_text(result.nested("input_message_content"), "message_text"),
            parse_keyboard(result.nested("reply_markup")),
        )

    def _set_my_commands(self, params: Params) -> bool:
        commands = {item.text("command"): item.text("description") for item in params.objects("commands")}
        if len(commands) > MAX_COMMANDS:
            raise bad_request("BOT_COMMANDS_TOO_MUCH")
        for name, description in commands.items():
            if not re.fullmatch("[a-z0-9_]{1,32}", name):
                raise bad_request("BOT_COMMAND_INVALID")
            if not 0 < len(description.strip()) <= MAX_COMMAND_DESCRIPTION:
                raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
        language = params.text("language_code")
        if not re.fullmatch("([a-z]{2})?", language):
            raise bad_request("invalid language code specified")
        self._world.commands[params.nested("scope").text("type") or "default", language] = commands
        return True

    def _describe(self, field: str, limit: int, params: Params) -> bool:
        if utf16_length(params.text(field)) > limit:
            raise bad_request(f"{field} is too long")
        self._world.profile[field, params.text("language_code")] = params.text(field)
        return True

    def _get_chat_administrators(self, params: Params) -> list[Json]:
        chat = self._chat(params)
        if chat.type == "private":
            raise bad_request("there are no administrators in the private chat")
        return [member_json(chat.owner, "creator")]

    def _get_chat_member(self, params: Params) -> Json:
        chat = self._chat(params)
        if chat.hides_members and not chat.bot_is_administrator:
            raise bad_request("CHAT_ADMIN_REQUIRED")
        user = self._world.users.get(params.integer("user_id"))
        if user is None:
            raise bad_request("user not found")
        if user == chat.owner and user in chat.members and chat.type != "private":
            return member_json(user, "creator")
        return member_json(user, "member" if user in chat.members or user == BOT else "left")

    def _chat(self, params: Params) -> Chat:
        chat = self._world.chats.get(params.integer("chat_id"))
        if chat is None:
            raise bad_request("chat not found")
        if chat.migrated_to:
            reason = "group chat was upgraded to a supergroup chat"
            raise bad_request(reason, migrate_to_chat_id=chat.migrated_to)
        match chat.type, chat.bot_status:
            case "private", "left":
                raise forbidden("bot can't initiate conversation with a user")
            case "private", "kicked":
                raise forbidden("bot was blocked by the user")
            case _, "left":
                raise bad_request("chat not found")
            case _, "kicked":
                raise forbidden("bot was kicked from the group chat")
        return chat

    def _text(self, params: Params, name: str) -> Text:
        match params.text("parse_mode").lower():
            case "":
                return parse_plain(params.text(name))
            case "html":
                return parse_html(params.text(name), self._world.users)
        raise bad_request("unsupported parse_mode")

    def _message_text(self, params: Params, name: str) -> Text:
        text = self._text(params, name)
        if not text.plain:
            raise bad_request("message text is empty")
        if utf16_length(text.plain) > MAX_TEXT:
            raise bad_request("message is too long")
        return text

    def _count_write(self, chat: Chat, topic_id: int | None) -> None:
        if self._flood:
            self._flood.admit(chat, self._world.clock.now())
        chat.writes[topic_id] += 1


def _replied_message(chat: Chat, reply: Params) -> Message | None:
    if "message_id" not in reply:
        return None
    parent = chat.messages.get(reply.integer("message_id"))
    if parent is None and not reply.flag("allow_sending_without_reply"):
        raise bad_request("message to be replied not found")
    return parent


def _preview_disabled(params: Params) -> bool:
    return params.nested("link_preview_options").flag("is_disabled")
