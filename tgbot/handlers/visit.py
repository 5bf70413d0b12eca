"""One update as the handlers see it: who, where, on which card, and how to answer."""

from collections.abc import Collection, Sequence
from contextvars import ContextVar
from functools import cached_property
from typing import Any, TypeVar

import telegram
from markupsafe import Markup
from telegram.constants import ChatID

from core.dice.source import Dice
from core.refusal import Refusal
from tgbot.delivery.jobs import Question, Unanswered
from tgbot.delivery.loop import Response
from tgbot.games.audience import Audience
from tgbot.handlers import cards
from tgbot.handlers.cards import Kind, Place, Press
from tgbot.i18n.language import Words, language_for
from tgbot.i18n.markup import Line, clip, pages, plain
from tgbot.kit.screens import Screen
from tgbot.services import fights, tables
from tgbot.services.denials import Denied
from tgbot.services.fights import StoredFight
from tgbot.storage import outbox
from tgbot.storage.models import Card, Person, Table

T = TypeVar("T")

_NOT_PEOPLE = (ChatID.ANONYMOUS_ADMIN, ChatID.SERVICE_CHAT, ChatID.FAKE_CHANNEL)
# Telegram's 200, should half of the characters count double.
_MAX_TOAST = 150


class Anonymous(Exception):
    """The sender writes as the chat, so there is no telling who they are."""


def _is_person(user: telegram.User | None) -> bool:
    return user is not None and not user.is_bot and user.id not in _NOT_PEOPLE


def meet(user: telegram.User) -> Person:
    return tables.meet(user.id, user.first_name, language_for(user.language_code))


class Visit:
    def __init__(self, update: telegram.Update, dice: Dice, answer: Any = None) -> None:
        self.update = update
        self.dice = dice
        self._answer = answer
        self.bot: str = update.get_bot().username
        self.message = update.message
        self.press = Press.read(update.callback_query.data) if update.callback_query else None
        self.chat_id = update.effective_chat.id if update.effective_chat else 0
        self.private = self.chat_id > 0
        self.text = (self.message.text or "") if self.message else ""
        # The command's name, the rest of its first line, and the lines below.
        self.command = self.args = self.below = ""
        self.found_card: Card | None = None
        self.toast_text: str | None = None
        self.toast_url: str | None = None
        # For an inline query, which is answered in place of a toast.
        self.response: Response = None

    @cached_property
    def thread_id(self) -> int:
        if self.press and self.found_card:
            return self.found_card.message.thread_id
        message = self.update.effective_message
        # An ordinary reply has a thread id too, but sending it back is an error.
        return (message.message_thread_id or 0) if message and message.is_topic_message else 0

    @cached_property
    def sender(self) -> Person | None:
        user = self.update.effective_user
        return meet(user) if user and _is_person(user) else None

    @property
    def person(self) -> Person:
        if self.sender is None:
            raise Anonymous
        return self.sender

    @cached_property
    def replied_to(self) -> telegram.User | None:
        replied = self.message.reply_to_message if self.message else None
        # In a forum, a message that answers nothing is a reply to the topic's first.
        return (
            replied.from_user if replied and _is_person(replied.from_user) and not replied.forum_topic_created else None
        )

    @property
    def card(self) -> Card:
        assert self.found_card
        return self.found_card

    @cached_property
    def table(self) -> Table:
        """A new topic starts in its forum's language."""
        forum = self.thread_id and Table.get_or_none(Table.chat_id == self.chat_id, Table.thread_id == 0)
        return tables.table_at(self.chat_id, self.thread_id, forum.language if forum else self.own_words.language)

    @property
    def own_words(self) -> Words:
        return Words(self.sender.language if self.sender else language_for(None))

    @property
    def words(self) -> Words:
        """In the chat's language."""
        return self.own_words if self.private else Words(self.table.language)

    @cached_property
    def running(self) -> StoredFight | None:
        return self.latest if self.latest and not self.latest.fight.ended else None

    @cached_property
    def latest(self) -> StoredFight | None:
        """This table's last fight or, in a private chat, the one whose card is lowest."""
        if self.private:
            return fights.on_screen(self.person, self.dice)
        return fights.latest(self.table, self.dice)

    @property
    def behind_the_screen(self) -> StoredFight | None:
        """The group's fight that a GM is running from this private chat."""
        return self.running if self.private and self.running and not self.running.table.private else None

    @property
    def last_game(self) -> StoredFight:
        """For what can still be done after the end."""
        return self.latest if self.command and self.latest else self.game

    @cached_property
    def game(self) -> StoredFight:
        """The fight of the card that was tapped, or else the one that is running."""
        if self.press and self.found_card and self.found_card.fight:
            game = StoredFight(self.found_card.fight, self.dice)
            if self.found_card.owner_id:
                # A private screen shows every number, so it stops working for someone who has left the GM's seat.
                tables.require_gm(game.table, self.person)
            return game
        if self.running:
            return self.running
        raise Refusal(Denied.NO_FIGHT)

    @property
    def audience(self) -> Audience:
        game = self.game
        language = self.own_words.language if self.private else game.table.language
        return Audience(Words(language, game.rules.id), self.private or game.table.open_npcs)

    def _arg(self, at: int) -> str:
        if self.press is None or at >= len(self.press.args):
            raise Refusal(Denied.OLD_BUTTON)
        return self.press.args[at]

    def number(self, at: int = 0) -> int:
        arg = self._arg(at)
        if not arg.removeprefix("-").isdecimal() or len(arg) > 12:
            raise Refusal(Denied.OLD_BUTTON)
        return int(arg)

    def item(self, items: Sequence[T], at: int = 0) -> T:
        """The item whose position the button carries."""
        if not 0 <= self.number(at) < len(items):
            raise Refusal(Denied.OLD_BUTTON)
        return items[self.number(at)]

    def key(self, keys: Collection[T], at: int = 0) -> T:
        """The key that the button carries."""
        for key in keys:
            if str(key) == self._arg(at):
                return key
        raise Refusal(Denied.OLD_BUTTON)

    def ask_telegram(self, question: Question) -> Any:
        """The first time, this abandons the update, to be handled again when the answer has come."""
        if self._answer is None:
            raise Unanswered(question)
        return self._answer

    def start_link(self, payload: str) -> str:
        return f"https://t.me/{self.bot}?start={payload}"

    def toast(self, text: Line) -> None:
        self.toast_text = clip(plain(text), _MAX_TOAST)

    def say(self, *lines: Line) -> None:
        reply_to = self.message.message_id if self.message and not self.private else None
        for page in pages(lines):
            outbox.say(self.chat_id, self.thread_id, str(page), reply_to)

    def send_file(self, chat_id: int, name: str, data: bytes, caption: Markup) -> None:
        thread_id = self.thread_id if chat_id == self.chat_id else 0
        outbox.post(chat_id, thread_id, str(caption), file_name=name, file=data)

    def respond(self, text: Line) -> None:
        """A toast for a tap, a reply for anything else."""
        if self.update.callback_query:
            self.toast(text)
        else:
            self.say(text)

    def show(self, screen: Screen, place: Place, **draft: Any) -> Place:
        """Redraw the card that was tapped."""
        self.card.draft = {**self.card.draft, **draft}
        cards.draw(self.card, screen)
        return place

    def offer(self, screen: Screen, place: Place, **details: Any) -> None:
        """Post a menu."""
        cards.forget_old_menus(self.chat_id)
        cards.draw(cards.open_card(self.chat_id, self.thread_id, Kind.MENU, place, **details), screen)


current_visit: ContextVar[Visit] = ContextVar("visit")
