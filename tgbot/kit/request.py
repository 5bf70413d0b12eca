"""One update as a feature sees it: who sent what, on which card, and how to answer."""

from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeVar

import telegram
from markupsafe import Markup
from telegram.constants import ChatID, ParseMode

from core.refusal import Refusal
from tgbot.delivery import alarm, jobs, sequels
from tgbot.delivery.jobs import Answers, Work
from tgbot.delivery.loop import Response
from tgbot.i18n.autolinks import defused
from tgbot.i18n.language import Words, language_for
from tgbot.i18n.markup import Line, clip, dotted, pages, plain, spaced
from tgbot.kit import updates
from tgbot.kit.buttons import ButtonData
from tgbot.kit.screens import InlineButton, SearchResult
from tgbot.kit.view import Bot, View
from tgbot.services import fights, tables
from tgbot.services.denials import Denied
from tgbot.services.fights import StoredFight
from tgbot.services.seating import parties, people
from tgbot.services.story import chronicles
from tgbot.storage import outbox, sql
from tgbot.storage.models import Card, FightRow, Person, Table

T = TypeVar("T")

_NOT_PEOPLE = (ChatID.ANONYMOUS_ADMIN, ChatID.SERVICE_CHAT, ChatID.FAKE_CHANNEL)
# Telegram's 200, should half of the characters count double.
_MAX_TOAST = 150
_TABLE = "table"
_LONGEST_LABEL = 60
_LONGEST_LIST = 200


class Anonymous(Exception):
    """The sender writes as the chat, so there is no telling who they are."""


class Undecided(Exception):
    def __init__(self, key: str, question: Line, options: Mapping[str, Line]) -> None:
        super().__init__(key)
        self.key, self.question, self.options = key, question, options


def _is_person(user: telegram.User | None) -> bool:
    return user is not None and not user.is_bot and user.id not in _NOT_PEOPLE


def table_label(_: Words, table: Table) -> Line:
    """Telegram's name for a group is not kept, so a table goes by its characters."""
    names = ", ".join(each.name for each in parties.players(table))
    return dotted(clip(names, _LONGEST_LABEL), _.about(table.ruleset).menu("game"))


def _labels(_: Words, among: Sequence[Table]) -> Mapping[str, Line]:
    labels = {str(each.id): table_label(_, each) for each in among}
    if len(set(labels.values())) < len(labels):
        return {key: f"{number}. {plain(label)}" for number, (key, label) in enumerate(labels.items(), 1)}
    return labels


def meet(user: telegram.User) -> Person:
    return people.meet(user.id, user.first_name, language_for(user.language_code) if user.language_code else None)


class Request(View):
    def __init__(self, bot: Bot, update: telegram.Update, answers: Answers = ()) -> None:
        message, search = update.message, update.inline_query
        chat_id = update.effective_chat.id if update.effective_chat else 0
        written = message or update.edited_message
        super().__init__(bot, chat_id, updates.topic(written) if written else 0)
        self.update = update
        self.message = message
        self.text = updates.text_of(message) if message else search.query if search else ""
        # What a new card replies to, so as to land in the comments of a channel's post.
        self.post_id = updates.post_above(message) if message else None
        self.tap = ButtonData.read(update.callback_query.data) if update.callback_query else None
        # The card that was tapped, or that takes what is typed.
        self.card: Card | None = None
        # The command's name, the rest of its first line, and the lines below.
        self.command = self.args = self.below = ""
        # What the person has answered to the command's questions so far. See `ask`.
        self.chosen: dict[str, str] = {}
        # The table that was taken to be meant, and the last message in the outbox by then.
        self.guessed: tuple[Table, int] | None = None
        # Those whom `all` has left out, and the last message in the outbox by then.
        self._left_out: tuple[str, int] | None = None
        self.sequel: telegram.Update | None = None
        self.timer_id = alarm.timer_of(update)
        # A table of each chronicle with reminders where something has changed.
        self.watched: dict[int, Table] = {}
        self._answers = answers
        self._toast: str | None = None
        self._link: str | None = None
        self._found: Response = None

    def enter(self, card: Card) -> None:
        """A tap on a very old message names no topic, so the card's own is used."""
        self.card, self.thread_id = card, card.message.thread_id
        self.post_id = card.message.reply_to
        if self.private and (card.table_id or card.fight_id):
            table = card.table or self.fight.table
            follows_play = self.bot.features.states[card.place].kind.follows_play
            self.turn_to(tables.last_played_in(table) if follows_play else table)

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

    def prefer_topics(self, topics: Sequence[Table]) -> None:
        """Where the characters that a private command names are, among a chronicle's topics."""
        self.named_topics = topics

    def leave_card(self) -> None:
        """What is shown from here on goes on a new card."""
        self.card = None

    def turn_to(self, table: Table, fight: StoredFight | None = None) -> Table:
        """From here on the request is about that table, and so is any question that it asks."""
        if self.private:
            self.game_table, self.chosen[_TABLE] = table, str(table.id)
            vars(self).pop("latest", None)
        if fight:
            self.fight = fight
        return self.game_table

    def which_table(self, among: Sequence[Table], *, asking: bool = True) -> Table:
        """The rule for what is sent in private: the only one of these, else the one on the screen, else ask.

        With none it is the chat's own. Where nobody can be asked, it is the first.
        """
        keys = {str(each.id): each for each in among}
        if chosen := keys.get(self.chosen.get(_TABLE, "")):
            return chosen
        table = self.table_at_hand(among)
        if table is None and among and asking and self.command:
            return self.ask_for_a_table(among)
        table = table or next(iter(among), self.table)
        if asking:
            self.will_name(table)
        return table

    def ask_for_a_table(self, among: Sequence[Table]) -> Table:
        among = tables.one_a_chronicle(among)
        if not among[1:]:
            return self.turn_to(next(iter(among), self.table))
        _, keys = self.words, {str(each.id): each for each in among}
        return self.turn_to(keys[self.ask(_TABLE, _("At which table?"), _labels(_, among))])

    def settle_topic(self, *, asking: bool = True) -> None:
        """A new topic joins the one chronicle that the sender runs in this group. Anyone else is asked."""
        table = self.table
        if not table.undecided:
            return
        if not chronicles.is_unused(table):
            tables.configure(table, undecided=False)
            return
        others = chronicles.beside(table)
        run = [each for each in others if self.sender and tables.is_gm(each, self.sender)]
        if len(run) == 1:
            chronicles.join(table, run[0])
        elif others and asking:
            if chronicle := self._ask_for_a_chronicle(others):
                chronicles.join(table, chronicle)
            else:
                tables.configure(table, undecided=False)

    def _ask_for_a_chronicle(self, others: Sequence[Table]) -> Table | None:
        _, seated_at = self.words, tables.of_person(self.person)
        own = {str(each.id): each for each in others if each in seated_at}
        if own:
            question = _("Is this topic part of your chronicle, or a separate game?")
        else:
            question = _("Start a separate game in this topic? Only a chronicle's members can add a topic to it.")
        labels = _labels(_, list(own.values())) if len(own) > 1 else dict.fromkeys(own, _("Same chronicle"))
        return own.get(self.ask("chronicle", question, {**labels, "separate": _("Separate game")}))

    def find_table(self, among: Sequence[Table]) -> Table:
        """The table that the request is for: the chat's, its card's, or else one of these."""
        if not self.private:
            if self.command:
                self.settle_topic()
            return self.table
        if _TABLE in self.chosen:
            given = (each for each in (*self.groups, self.table) if str(each.id) == self.chosen[_TABLE])
            if table := next(given, None):
                return self.turn_to(self.as_named(table))
            raise Refusal(Denied.OLD_BUTTON)
        return self.turn_to(self.as_named(self.which_table(among)))

    def find_fight(self, among: Sequence[Table], *, or_ended: bool = True) -> Table:
        """The same for a command of a fight, which goes to a fight of one's own while its card is the newest."""
        own_is_newest = _TABLE not in self.chosen and self.on_screen[:1] == [self.table]
        if own_is_newest and (or_ended or fights.running(self.table, self.dice)):
            return self.turn_to(self.table)
        return self.find_table(self._fights_first(among) if or_ended else among)

    def _fights_first(self, among: Sequence[Table]) -> Sequence[Table]:
        """Of a chronicle's topics: one with a fight, that the sender is in, and whose card is the newest here."""

        def rank(table: Table) -> tuple[int, ...]:
            fight = fights.running(table, self.dice)
            if fight is None:
                return table.first_id, True
            shown = [*self.on_screen, table].index(table)
            return table.first_id, False, not fight.involves(self.person), shown

        return sorted(among, key=rank) if any(each.chronicle_id for each in among) else among

    def will_name(self, table: Table) -> None:
        """For someone with several tables, the answer will be headed with the one that was taken to be meant."""
        if tables.one_a_chronicle(self.groups)[1:] and not table.private:
            self.guessed = table, outbox.newest()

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

    def stand_for(self, command: str, **chosen: str) -> None:
        """A tap or a typed answer does that command's work, so the answer to any question runs the command."""
        self.command = command
        self.remember(**chosen)

    def remember(self, **chosen: str) -> None:
        """Keep these in `chosen`, for when the command runs again after a question."""
        self.chosen = self.chosen | chosen

    def forget_answer(self, key: str) -> None:
        self.chosen.pop(key, None)

    @cached_property
    def sender(self) -> Person | None:
        user = self.update.effective_user
        return meet(user) if user and _is_person(user) else None

    @property
    def sender_id(self) -> int | None:
        return self.sender.id if self.sender else None

    @cached_property
    def person(self) -> Person:
        if self.sender is None:
            raise Anonymous
        return self.sender

    @cached_property
    def replied_to(self) -> telegram.User | None:
        replied = self.message.reply_to_message if self.message else None
        # In a forum, a message that answers nothing is a reply to the topic's first.
        if replied and _is_person(replied.from_user) and not replied.forum_topic_created:
            return replied.from_user
        return None

    @property
    def is_comment(self) -> bool:
        return bool(self.message and updates.is_comment(self.message))

    @cached_property
    def movement(self) -> updates.Movement:
        return updates.movement(self.update)

    @cached_property
    def table(self) -> Table:
        table = super().table
        if table.language_unknown and self.sender:
            tables.learn_language(table, self.sender)
        return table

    def _first_language(self) -> str | None:
        return people.known_language(self.sender) if self.sender else None

    @property
    def own_words(self) -> Words:
        """In the sender's language, where `words` are in the chat's."""
        return Words(self.sender.language if self.sender else language_for(None))

    @cached_property
    def fight(self) -> StoredFight:
        """The fight of the card that was tapped, or else the one that is running."""
        if self.card and self.card.fight_id:
            return StoredFight(sql.by_id(FightRow, self.card.fight_id), self.dice)
        return super().fight

    @property
    def last_fight(self) -> StoredFight:
        """The same, for what can still be done after the end."""
        return self.latest if self.command and self.latest else self.fight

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

    def ask(self, key: str, question: Line, options: Mapping[str, Line]) -> str:
        """Ask with buttons, and return the chosen key.

        The first call abandons the command, which runs again on the tap.
        """
        if self.chosen.get(key) not in options:
            raise Undecided(key, question, options)
        return self.chosen[key]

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
