"""One update as a feature sees it: all that `Incoming` reads from it, and the ways to answer."""

from collections.abc import Sequence
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import telegram
from markupsafe import Markup
from telegram.constants import ParseMode

from tgbot.delivery import jobs, sequels
from tgbot.delivery.jobs import Answers, Work
from tgbot.delivery.loop import Response
from tgbot.i18n.autolinks import defused
from tgbot.i18n.language import Words
from tgbot.i18n.markup import Line, clip, pages, plain, spaced
from tgbot.kit.incoming import Incoming, table_label
from tgbot.kit.screens import InlineButton, SearchResult
from tgbot.kit.view import Bot
from tgbot.storage import outbox
from tgbot.storage.models import Card, Person, Table

T = TypeVar("T")

# Telegram allows 200, but counts an emoji as two.
_MAX_TOAST = 150
_LONGEST_LIST = 200


class Request(Incoming):
    def __init__(self, bot: Bot, update: telegram.Update, answers: Answers = ()) -> None:
        super().__init__(bot, update)
        # Those whom `all` has left out, and the last message in the outbox by then.
        self._left_out: tuple[str, int] | None = None
        self.sequel: telegram.Update | None = None
        # A table of each chronicle with reminders where something has changed.
        self.watched: dict[int, Table] = {}
        self._answers = answers
        self._toast: str | None = None
        self._link: str | None = None
        self._found: Response = None

    def on(self, card: Card) -> "Request":
        """The same person's request, as if they had tapped that card in its own chat."""
        there = Request(self.bot, self.update, self._answers)
        there.answer_in(card.message.chat_id, card.message.thread_id, card.message.reply_to)
        there.card, there.watched = card, self.watched
        return there

    def watch(self, table: Table) -> None:
        """Whom the table waits for may have changed. With reminders off, this costs nothing."""
        if table.remind_after:
            self.watched[table.first_id] = table

    def name_the_table(self) -> None:
        if self.guessed:
            table, after = self.guessed
            outbox.head(self.chat_id, self.thread_id, after, str(spaced("📍", table_label(self.words, table))))

    def leave_out(self, names: Sequence[str]) -> None:
        """The answer will be headed with these names, unless `take_left_out` puts them elsewhere."""
        self._left_out = (clip(", ".join(names), _LONGEST_LIST), outbox.newest()) if names else None

    def take_left_out(self, _: Words) -> Line:
        left_out, self._left_out = self._left_out, None
        return _("Not in this scene: {names}.", names=left_out[0]) if left_out else ""

    def name_those_left_out(self) -> None:
        if self._left_out:
            after = self._left_out[1]
            outbox.head(self.chat_id, self.thread_id, after, str(self.take_left_out(self.words)))

    def wait_for(self, work: Work[T]) -> T:
        """The first time, this abandons the update, to be handled again once the work is done."""
        return jobs.result(work, self._answers)

    def go_on_with(self, sequel: str, details: dict[str, Any]) -> None:
        """Once this update is stored and answered, the feature's sequel runs in the sender's private chat."""
        self.sequel = sequels.after(self.update, sequels.Sequel(sequel, details))

    def answer_in(self, chat_id: int, thread_id: int, post_id: int | None) -> None:
        """For a sequel: from here on, what it says and sends goes to that chat."""
        self.chat_id, self.thread_id, self.post_id = chat_id, thread_id, post_id
        self.private = chat_id > 0
        self.message = None

    @property
    def reply_to(self) -> int | None:
        return self.message.message_id if self.message and not self.private else self.post_id

    def say(self, *lines: Line) -> None:
        for page in pages(lines):
            outbox.say(self.chat_id, self.thread_id, str(page), self.reply_to)

    def say_to(self, person: Person, text: Line) -> None:
        """In their private chat."""
        outbox.say(person.id, 0, str(text), None)

    def offer_link(self, text: Markup, link: InlineButton) -> None:
        keyboard = [[{"text": link.label, "url": link.action}]]
        outbox.post(self.chat_id, self.thread_id, str(text), keyboard=keyboard, reply_to=self.post_id)

    def send_file(self, chat_id: int, name: str, data: bytes | Path, caption: Markup) -> None:
        """A path is that of a file in the spool."""
        thread_id, post_id = (self.thread_id, self.post_id) if chat_id == self.chat_id else (0, None)
        content = {"spooled": data.name} if isinstance(data, Path) else {"file": data}
        outbox.post(chat_id, thread_id, str(caption), file_name=name, reply_to=post_id, **content)

    def send_photo(self, chat_id: int, data: bytes, caption: Markup) -> None:
        self.send_file(chat_id, outbox.PHOTO, data, caption)

    def respond(self, text: Line) -> None:
        """A toast for a tap, a reply for anything else."""
        if self.update.callback_query:
            self._toast = clip(plain(text), _MAX_TOAST)
        else:
            self.say(text)

    def announce_wait(self, seconds: float) -> None:
        """In answer to a tap, unless there is something else to say."""
        _ = self.own_words
        waiting = _("Got it. Telegram limits how fast I may write, so the card changes in {n} s.", n=round(seconds))
        self._toast = self._toast or plain(waiting)

    def open_private_chat(self, payload: str) -> None:
        """Answer a tap by opening the bot's private chat with this `/start` payload."""
        self._link = self.bot.link(payload)

    def show_results(self, results: Sequence[SearchResult], otherwise: tuple[Line, str] | None) -> None:
        """In answer to an inline search. `otherwise` is a label and a payload for the private chat."""
        assert self.update.inline_query
        acting = self.bot.features.acting
        articles = [
            telegram.InlineQueryResultArticle(
                each.id,
                each.title,
                telegram.InputTextMessageContent(defused(each.text, acting), ParseMode.HTML),
                description=each.about,
            )
            for each in results
        ]
        button = otherwise and telegram.InlineQueryResultsButton(plain(otherwise[0]), start_parameter=otherwise[1])
        self._found = partial(self.update.inline_query.answer, articles, cache_time=0, is_personal=True, button=button)

    @property
    def response(self) -> Response:
        query = self.update.callback_query
        return partial(query.answer, self._toast, url=self._link) if query else self._found


current_request: ContextVar[Request] = ContextVar("request")
