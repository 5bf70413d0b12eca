"""Telling people that a write has not arrived. A notice never quotes the write."""

from tgbot.i18n.language import SOURCE_LANGUAGE, Phrase, Words, phrase
from tgbot.i18n.markup import join, mention
from tgbot.storage import outbox
from tgbot.storage.models import Message, Person, Table

TOPIC_CLOSED = phrase(
    "⚠️ The topic is closed, so I cannot post there. What you did counts: do not repeat it."
    " I will post it when the topic is reopened."
)
NO_RIGHT = phrase(
    "⚠️ I am not allowed to write in the group. What you did counts: do not repeat it."
    " I will post it once an administrator lets me write and someone sends me a command there."
)
REFUSED = phrase("⚠️ Telegram refused one of my messages. What you did counts: see /status or /journal.")

NO_FILES = phrase(
    "⚠️ I am not allowed to send {name} here. I will send it once an administrator allows files and photos."
    " You can also ask for it in private."
)
TOO_LARGE = phrase("⚠️ I could not send {name}: it is too large for Telegram.")
FILE_REFUSED = phrase("⚠️ I could not send {name}: Telegram refused it.")
TOO_SLOW = phrase("Sending {name} took too long. If it is not here, ask for it again.")


def _words_of_chat(message: Message) -> Words:
    reader = Person.get_or_none(Person.id == message.chat_id) or Table.get_or_none(
        Table.chat_id == message.chat_id, Table.thread_id == message.thread_id
    )
    return Words(reader.language if reader else SOURCE_LANGUAGE)


def say_in_place_of(file: Message, notice: Phrase) -> None:
    text = _words_of_chat(file).say(notice, name=file.file_name)
    outbox.say(file.chat_id, file.thread_id, str(text), file.reply_to)


def tell(actor: int, message: Message, notice: Phrase) -> None:
    """In private, or where the bot may not write to them, in the forum's General topic."""
    person = Person.get_or_none(Person.id == actor)
    if person and person.reachable:
        outbox.say(person.id, 0, str(Words(person.language).say(notice)), None)
    elif message.thread_id and notice != NO_RIGHT:
        called = mention(person.name, person.id) if person else None
        text = join("\n", [called, _words_of_chat(message).say(notice)])
        outbox.say(message.chat_id, 0, str(text), None)
