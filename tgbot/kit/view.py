"""What a card is drawn from: a chat, its language, its table and its fight."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Self

from core.dice.source import Dice
from core.refusal import Refusal
from tgbot.i18n.language import Words
from tgbot.services import fights, tables
from tgbot.services.denials import Denied
from tgbot.services.fights import StoredFight
from tgbot.storage.models import Person, Table

if TYPE_CHECKING:
    from tgbot.kit.feature import Feature


@dataclass(frozen=True)
class Bot:
    username: str
    features: Feature
    dice: Dice

    def link(self, payload: str) -> str:
        """Opens the private chat, and starts the bot there if need be."""
        return f"https://t.me/{self.username}?start={payload}"


class View:
    """A step in one chat redraws cards in others, so a drawing must not depend on who asked for it."""

    def __init__(self, bot: Bot, chat_id: int, thread_id: int) -> None:
        self.bot = bot
        self.dice = bot.dice
        self.chat_id = chat_id
        self.thread_id = thread_id
        self.private = chat_id > 0
        # For a command in private: the forums' topics where the characters that it names are.
        self.named_topics: Sequence[Table] = ()

    @cached_property
    def person(self) -> Person:
        """Whose private chat this is."""
        return Person.get_by_id(self.chat_id)

    @cached_property
    def table(self) -> Table:
        return tables.table_at(self.chat_id, self.thread_id, self._first_language())

    def _first_language(self) -> str | None:
        return None

    @property
    def words(self) -> Words:
        return Words((self.person if self.private else self.table).language)

    @cached_property
    def groups(self) -> list[Table]:
        """In a private chat, the groups' tables that its person runs or plays at."""
        return tables.of_person(self.person) if self.private else []

    @cached_property
    def on_screen(self) -> list[Table]:
        """Those that have a card here, the newest first. A fight of one's own counts among them."""
        shown = tables.on_screen(self.person, self.thread_id) if self.groups else []
        return [each for each in shown if each.private or each in self.groups]

    def table_at_hand(self, among: Sequence[Table]) -> Table | None:
        """The only one of these, or else the one whose card is the newest here. A chronicle counts as one."""
        choices = {each.first_id: each for each in tables.one_a_chronicle(among)}
        if len(choices) < 2:
            return next(iter(among), None)
        return next((choices[each.first_id] for each in self.on_screen if each.first_id in choices), None)

    @cached_property
    def game_table(self) -> Table:
        """Where the game is played. From a private chat, that may be a group."""
        return self.as_named(self.table_at_hand(self.groups) or self.table)

    def as_named(self, table: Table) -> Table:
        """That table, unless the named characters are only in another topic of its chronicle."""
        named = [each for each in self.named_topics if each.first_id == table.first_id]
        return named[0] if named and table not in named else table

    @cached_property
    def latest(self) -> StoredFight | None:
        return fights.latest(self.game_table, self.dice)

    @property
    def running(self) -> StoredFight | None:
        return self.latest if self.latest and not self.latest.state.ended else None

    @property
    def game(self) -> str:
        return self.running.rules.id if self.running else self.game_table.ruleset

    @cached_property
    def fight(self) -> StoredFight:
        if self.running is None:
            raise Refusal(Denied.NO_FIGHT)
        return self.running

    @cached_property
    def read_by_the_gm(self) -> bool:
        """Whether this is the private chat of the fight's GM, and not a player's."""
        return self.private and tables.is_gm(self.fight.table, self.person)

    def with_fight(self, fight: StoredFight) -> Self:
        """A copy that reads another state of the fight."""
        view = copy(self)
        view.fight = view.latest = fight
        return view

    def of_table(self, chat_id: int, thread_id: int, table: Table | None) -> View:
        """The view of a card, which may be about a table."""
        view = View(self.bot, chat_id, thread_id)
        if table:
            view.game_table = table
        return view

    def elsewhere(self, chat_id: int, thread_id: int, fight: StoredFight) -> View:
        """The view of one of the fight's cards."""
        view = View(self.bot, chat_id, thread_id)
        view.fight, view.game_table = fight, fight.table
        if chat_id == fight.table.chat_id:
            view.table = fight.table
        return view
