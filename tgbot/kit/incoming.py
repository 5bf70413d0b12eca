"""What an update says: who sent what, on which card, and for which table."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import telegram
from telegram.constants import ChatID

from core.refusal import Refusal
from tgbot.delivery import alarm
from tgbot.i18n.language import Words, language_for
from tgbot.i18n.markup import Line, clip, dotted, plain
from tgbot.kit import updates
from tgbot.kit.buttons import ButtonData
from tgbot.kit.view import Bot, View
from tgbot.services import fights, tables
from tgbot.services.denials import Denied
from tgbot.services.fights import StoredFight
from tgbot.services.seating import parties, people, seats
from tgbot.services.story import chronicles
from tgbot.storage import outbox, sql
from tgbot.storage.models import Card, FightRow, Person, Table

_NOT_PEOPLE = (ChatID.ANONYMOUS_ADMIN, ChatID.SERVICE_CHAT, ChatID.FAKE_CHANNEL)
_TABLE = "table"
_LONGEST_LABEL = 60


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


def _by_key(among: Sequence[Table]) -> dict[str, Table]:
    return {str(each.id): each for each in among}


def _labels(_: Words, among: Sequence[Table]) -> Mapping[str, Line]:
    labels = {key: table_label(_, table) for key, table in _by_key(among).items()}
    if len(set(labels.values())) < len(labels):
        return {key: f"{number}. {plain(label)}" for number, (key, label) in enumerate(labels.items(), 1)}
    return labels


def meet(user: telegram.User) -> Person:
    return people.meet(user.id, user.first_name, language_for(user.language_code) if user.language_code else None)


class Incoming(View):
    """The half of a `Request` that reads. It sends nothing."""

    def __init__(self, bot: Bot, update: telegram.Update) -> None:
        message = update.message
        chat_id = update.effective_chat.id if update.effective_chat else 0
        written = message or update.edited_message
        super().__init__(bot, chat_id, updates.topic(written) if written else 0)
        self.update = update
        self.message = message
        searched = update.inline_query.query if update.inline_query else ""
        self.text = updates.text_of(message) if message else searched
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
        self.timer_id = alarm.timer_of(update)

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

    def enter(self, card: Card) -> None:
        """A tap on a very old message names no topic, so the card's own is used."""
        self.card, self.thread_id = card, card.message.thread_id
        self.post_id = card.message.reply_to
        if self.private and (card.table_id or card.fight_id):
            table = card.table or self.fight.table
            follows_play = self.bot.features.states[card.place].kind.follows_play
            self.turn_to(tables.last_played_in(table) if follows_play else table)

    def leave_card(self) -> None:
        """What is shown from here on goes on a new card."""
        self.card = None

    def ask(self, key: str, question: Line, options: Mapping[str, Line]) -> str:
        """Ask with buttons, and return the chosen key.

        The first call abandons the command, which runs again on the tap.
        """
        if self.chosen.get(key) not in options:
            raise Undecided(key, question, options)
        return self.chosen[key]

    def stand_for(self, command: str, **chosen: str) -> None:
        """A tap or a typed answer does that command's work, so the answer to any question runs the command."""
        self.command = command
        self.remember(**chosen)

    def remember(self, **chosen: str) -> None:
        """Keep these in `chosen`, for when the command runs again after a question."""
        self.chosen = self.chosen | chosen

    def forget_answer(self, key: str) -> None:
        self.chosen.pop(key, None)

    def prefer_topics(self, topics: Sequence[Table]) -> None:
        """The characters that a private command names are in these topics, so it is meant for one of them."""
        self.named_topics = topics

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
        if chosen := _by_key(among).get(self.chosen.get(_TABLE, "")):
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
        if len(among) < 2:
            return self.turn_to(next(iter(among), self.table))
        _ = self.words
        key = self.ask(_TABLE, _("At which table?"), _labels(_, among))
        return self.turn_to(_by_key(among)[key])

    def find_table(self, among: Sequence[Table]) -> Table:
        """The table that the request is for: the chat's, its card's, or else one of these."""
        if not self.private:
            if self.command:
                self.settle_topic()
            return self.table
        if _TABLE in self.chosen:
            if table := _by_key([*self.groups, self.table]).get(self.chosen[_TABLE]):
                return self.turn_to(self.as_named(table))
            if left := Table.get_or_none(Table.id == int(self.chosen[_TABLE])):
                seats.require_present(left, self.person)
            raise Refusal(Denied.NO_SEAT)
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
        if len(tables.one_a_chronicle(self.groups)) > 1 and not table.private:
            self.guessed = table, outbox.newest()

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
        own = _by_key([each for each in others if each in seated_at])
        if own:
            question = _("Is this topic part of your chronicle, or a separate game?")
        else:
            question = _("Start a separate game in this topic? Only a chronicle's members can add a topic to it.")
        labels = _labels(_, list(own.values())) if len(own) > 1 else dict.fromkeys(own, _("Same chronicle"))
        return own.get(self.ask("chronicle", question, {**labels, "separate": _("Separate game")}))
