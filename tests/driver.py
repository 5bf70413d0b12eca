"""People at a table, so that a test reads like play: `anna.taps("Thug 1"); anna.taps("Roll")`."""

import asyncio
import re
from dataclasses import dataclass, replace

from tgbot.playground.standin.photos import examine
from tgbot.playground.standin.queries import Toast
from tgbot.playground.standin.users import BOT

CONFIRMATION_TIMEOUT = 30
MESSAGES_SHOWN_ON_FAILURE = 6

# A sign before a digit is part of the label: "+1" and "−1" are different buttons.
DECORATION = re.compile(r"^(?:(?![-+−]\d)\W)+|\W+$")


async def quiet(standin, seconds=0.15):
    """Settle a bot in another process: it has confirmed every update and then made no call for a while."""
    async with asyncio.timeout(CONFIRMATION_TIMEOUT):
        await standin.confirmed()
        calls = None
        while calls != standin.calls:
            calls = standin.calls
            await asyncio.sleep(seconds)


class Stage:
    """`loop` is not running: each action runs it until `settle()` returns."""

    def __init__(self, loop, standin, settle):
        self.loop = loop
        self.standin = standin
        self.settle = settle
        self.world = standin.world
        self.people = standin.people
        self.inputs = 0
        # Every `Person` and `Chat`.
        self.cast = []

    @property
    def refused(self):
        return self.standin.refused

    def person(self, name, language="en"):
        return Person(self, self.world.add_user(name, language))

    def group(self, owner, *others, forum=False, supergroup=True):
        users = [person.user for person in others]
        stored = self.world.add_group("The table", owner.user, users, supergroup=supergroup, forum=forum)
        group = Chat(self, stored, [owner, *others])
        group.gather()
        return group

    def wait(self):
        self.loop.run_until_complete(self.settle())

    def take_input(self):
        self.inputs += 1
        self.wait()


class Chat:
    """A private chat, a group, or one topic of a forum. The forum itself stands for its General topic."""

    def __init__(self, stage, stored, members, topic_id=None):
        self.stage = stage
        self.stored = stored
        self.members = members
        self.topic_id = topic_id
        stage.cast.append(self)

    @property
    def id(self):
        return self.stored.id

    @property
    def messages(self):
        return [
            Message(self, message)
            for message in self.stored.messages.values()
            if message.topic_id == self.topic_id and not message.service
        ]

    @property
    def last(self):
        messages = self.messages
        assert messages, "The chat is empty"
        return messages[-1]

    @property
    def card(self):
        cards = [message for message in self.messages if message.buttons]
        assert cards, f"No message has buttons:\n\n{self.tail()}"
        return cards[-1]

    @property
    def text(self):
        return "\n".join(message.text for message in self.messages)

    @property
    def writes(self):
        return self.stored.writes[self.topic_id]

    def transcript(self):
        return "\n\n".join(map(str, self.messages))

    def tail(self):
        return "\n\n".join(map(str, self.messages[-MESSAGES_SHOWN_ON_FAILURE:]))

    def gather(self):
        for person in self.members:
            person.chat = self

    def topic(self, name):
        topic_id = self.stage.people.open_topic(self.stored.owner, self.stored, name)
        topic = Chat(self.stage, self.stored, self.members, topic_id)
        topic.gather()
        self.stage.wait()
        return topic

    def channel_post(self, text):
        post = self.stage.people.publish(self.stored, text)
        self.stage.wait()
        return Message(self, post)

    def close(self):
        self.stored.topics[self.topic_id].closed = True

    def reopen(self):
        self.stage.people.reopen_topic(self.stored.owner, self.stored, self.topic_id)
        self.stage.wait()

    def upgrade(self, new_chat_first=False, joins_at=None):
        """From here on this is the supergroup, with a new id and none of the old messages."""
        self.stored = self.stage.people.upgrade(self.stored, new_chat_first=new_chat_first, joins_at=joins_at)
        self.stage.wait()


@dataclass(frozen=True, repr=False)
class Message:
    """A message as it was when it was looked at."""

    chat: Chat
    stored: object

    @property
    def id(self):
        return self.stored.id

    @property
    def text(self):
        return self.stored.text.plain

    @property
    def html(self):
        return self.stored.text.source

    @property
    def rows(self):
        return [[button.text for button in row] for row in self.stored.keyboard]

    @property
    def buttons(self):
        return [label for row in self.rows for label in row]

    @property
    def from_bot(self):
        return self.stored.sender == BOT

    @property
    def document(self):
        return self.stored.document

    @property
    def photo(self):
        return self.document.data if self.document and self.document.picture else None

    def links(self, kind):
        """The stretches of text that Telegram has marked so, such as "bot_command"."""
        units = self.text.encode("utf-16-le")
        marked = (each for each in self.stored.text.entities if each.type == kind)
        return [units[2 * each.offset : 2 * (each.offset + each.length)].decode("utf-16-le") for each in marked]

    def button(self, label):
        """The button that a person would take the label to mean, or None."""
        buttons = [button for row in self.stored.keyboard for button in row]
        exact = [button for button in buttons if button.text == label]
        bare = [button for button in buttons if DECORATION.sub("", button.text) == label]
        if exact or bare:
            return (exact or bare)[0]
        containing = [button for button in buttons if label in button.text]
        return containing[0] if len(containing) == 1 else None

    def __repr__(self):
        attachment = [f"(file {self.document.name})"] if self.document else []
        rows = [" ".join(f"[{label}]" for label in row) for row in self.rows]
        return "\n".join([f"{self.stored.sender.first_name}: {self.text}", *attachment, *rows])


@dataclass(frozen=True)
class SearchResult:
    title: str
    description: str
    text: str
    html: str


class Person:
    def __init__(self, stage, user):
        self.stage = stage
        self.user = user
        self.id = user.id
        self.name = user.first_name
        self.private = Chat(stage, stage.world.chats[user.id], [self])
        self.chat = self.private
        self.toasts = []
        stage.cast.append(self)

    def opens(self, chat):
        """Someone who is not yet in a group joins it."""
        if self.user not in chat.stored.members:
            self.stage.people.join(self.user, chat.stored)
            chat.members.append(self)
            self.stage.wait()
        self.chat = chat

    def says(self, text, chat=None, reply_to=None, anonymously=False, as_channel=False):
        return self._writes(text, chat, reply_to, anonymously=anonymously, as_channel=as_channel)

    def sends(self, chat=None, **media):
        """A message with these Bot API fields in place of text."""
        return self._writes("", chat, None, media=media)

    def leaves(self, group, status="left"):
        self.stage.people.leave(self.user, group.stored, status)
        group.members.remove(self)
        self.chat = self.private
        self.stage.wait()

    def reports_language(self, code):
        """What Telegram says of them from now on."""
        old, self.user = self.user, replace(self.user, language_code=code)
        self.stage.world.users[self.id] = self.user
        for chat in self.stage.world.chats.values():
            chat.members = {self.user if each == old else each for each in chat.members}
            chat.owner = self.user if chat.owner == old else chat.owner

    def sends_file(self, name, data, chat=None, reply_to=None, caption=""):
        return self._writes(caption, chat, reply_to, document=self.stage.world.add_document(name, data))

    def sends_photo(self, data, chat=None, caption=""):
        return self._writes(caption, chat, None, document=self.stage.world.add_document("photo", data, examine(data)))

    def edits(self, message, text):
        edited = self.stage.people.edit(message.stored, text)
        self.stage.wait()
        return Message(message.chat, edited)

    def deletes(self, message):
        self.stage.people.delete(message.stored)
        self.stage.wait()

    def follows(self, url):
        self.opens(self.private)
        start = self.stage.people.follow(self.user, url)
        self.stage.take_input()
        return Message(self.private, start)

    def searches(self, text):
        query = self.stage.people.search(self.user, text)
        self.stage.wait()
        assert query.answer is not None, f"The search for {text!r} was not answered: {self.stage.refused}"
        return [
            SearchResult(result.title, result.description, result.text.plain, result.text.source)
            for result in query.answer
        ]

    def taps(self, label, chat=None, message=None):
        """A link button never reaches the bot: its address comes back as the toast's `url`."""
        self._goes_to(chat, message)
        for candidate in [message] if message else reversed(self.chat.messages):
            if button := candidate.button(label):
                if button.callback_data is None:
                    self.stage.take_input()
                    return Toast(url=button.url)
                return self.presses(button.callback_data, candidate)
        raise AssertionError(f"{self.name} sees no single button {label!r}:\n\n{message or self.chat.tail()}")

    def presses(self, data, message):
        self.opens(message.chat)
        query = self.stage.people.tap(self.user, message.stored, data)
        self.stage.take_input()
        assert query.answer is not None, f"The tap {data!r} was not answered: {self.stage.refused}\n\n{message}"
        self.toasts.append(query.answer)
        return query.answer

    def adds_bot(self, group):
        self.opens(group)
        self.stage.people.add_bot(self.user, group.stored)
        self.stage.wait()

    def removes_bot(self, group):
        self.stage.people.remove_bot(self.user, group.stored)
        self.stage.wait()

    def blocks_bot(self):
        self.removes_bot(self.private)

    def _goes_to(self, chat, message):
        self.opens(chat or (message.chat if message else self.chat))

    def _writes(self, text, chat, reply_to, **details):
        self._goes_to(chat, reply_to)
        written = self.stage.people.write(
            self.user,
            self.chat.stored,
            text,
            topic_id=self.chat.topic_id,
            reply_to=reply_to.stored if reply_to else None,
            **details,
        )
        self.stage.take_input()
        return Message(self.chat, written)
