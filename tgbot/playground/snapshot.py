"""What the page is shown: the people of one cast and their chats, with messages as the Bot API spells them."""

from tgbot.playground.cast import Cast
from tgbot.playground.standin.chats import Chat
from tgbot.playground.standin.payloads import Json, chat_json, message_json, user_json
from tgbot.playground.standin.users import BOT
from tgbot.playground.standin.world import World


def snapshot(world: World, cast: Cast, language: str) -> Json:
    chats = [cast.group, *(world.chats[person.id] for person in cast.people)]
    return {
        "language": language,
        "bot": user_json(BOT),
        "people": [user_json(person) for person in cast.people],
        "gm": cast.group.owner.id,
        "group": cast.group.id,
        "chats": {chat.id: _chat(world, chat, language) for chat in chats},
    }


def _chat(world: World, chat: Chat, language: str) -> Json:
    messages = [message_json(each) for each in chat.messages.values()]
    return chat_json(chat) | {"messages": messages, "commands": list(_commands(world, chat, language).items())}


def _commands(world: World, chat: Chat, language: str) -> dict[str, str]:
    scope = "all_private_chats" if chat.type == "private" else "all_group_chats"
    return world.commands.get((scope, language), {})
