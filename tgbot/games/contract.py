"""What the bot needs from each game besides its rules: its words, and its readers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Any

from markupsafe import Markup

from core.fight.codec import Json
from core.fight.events import Event
from core.fight.state import AnyCombatant, AnyFight
from core.sheet.form import Change
from tgbot.drawing.page import Labelled, Section
from tgbot.games.gist import Gist
from tgbot.games.rolls import RollWords
from tgbot.i18n.language import Phrase, Words
from tgbot.i18n.markup import BLANK, Line, dotted
from tgbot.parsing.imported import Imported
from tgbot.parsing.summary import SummaryReader
from tgbot.parsing.text.reader import SheetReader


class Game(ABC):
    # A sentence for each member of the game's notice and refusal enums.
    notices: Mapping[Any, Phrase]
    refusals: Mapping[Enum, Phrase]
    # The same notices for when their number is an NPC's secret.
    notices_without_numbers: Mapping[Any, Phrase]
    # The notices that begin a paragraph.
    headings: tuple[Enum, ...] = ()
    # The events that say what came of a power. A chain keeps their first line.
    outcomes: tuple[type[Event], ...] = ()
    # An example of a typed edit.
    typing_hint: Phrase
    # What the game adds to typed rolls, beyond the names of its traits.
    rolls = RollWords()
    # Reads a pasted sheet.
    reader: type[SheetReader]
    # Reads the message that `sheet` makes.
    summary_reader: type[SummaryReader]

    @abstractmethod
    def tell(self, _: Words, event: Event) -> list[Line]:
        """One of the game's own events in words. Secrets have been removed from it already."""

    @abstractmethod
    def gist(self, _: Words, happened: Sequence[Event]) -> Gist:
        """A turn's attacks and wounds in brief, for a chain. Secrets have been removed from the events already."""

    @abstractmethod
    def lasting_state(self, _: Words, who: AnyCombatant, *, in_full: bool) -> Markup:
        """The part of a combatant's state that outlasts the fight."""

    @abstractmethod
    def state(self, _: Words, who: AnyCombatant, *, in_full: bool) -> Markup:
        """How a combatant is doing, for their line on the card."""

    @abstractmethod
    def sheet(self, _: Words, sheet: Any) -> list[Line]: ...

    @abstractmethod
    def paper(self, _: Words, sheet: Any) -> tuple[list[Labelled], list[Section]]:
        """For the sheet's picture: the lines under the name, and the sections."""

    @abstractmethod
    def reference(self, _: Words, key: str) -> list[Line]:
        """What the rules say on one topic, under its title."""

    def owed(self, _: Words, name: str, change: Change) -> list[Line]:
        """Reminders of the rolls that the rules call for after this edit of a sheet."""
        return []

    def resources(self, _: Words, sheet: Any) -> Markup:
        """What the party's card adds to `state`."""
        return dotted(f"⭐{sheet.xp}" if sheet.xp else None)

    def progress(self, _: Words, fight: AnyFight) -> Markup:
        """The text beside the round's number, such as the time that has passed."""
        return BLANK

    def turn(self, _: Words, fight: AnyFight, *, in_full: bool) -> list[Line]:
        """What the card says under the order: what is left of the turn, or the question that holds it up."""
        return []

    def read_json(self, document: Json) -> Imported | None:
        """Import another program's JSON file, or None if this game does not know its format."""
        return None

    @abstractmethod
    def with_own_item(self, sheet: Any, rack: str, text: str) -> Any:
        """The sheet with a typed weapon, armour or talent, or None if that cannot be read."""

    @abstractmethod
    def words_at_fault(self, rack: str, text: str) -> Sequence[str]:
        """The words that keep a typed item from being read. There are none if it only lacks something."""

    def item_classes(self, rack: str, text: str) -> Sequence[str]:
        """The classes that a typed item may be of. With more than one, the person is asked."""
        return ()

    def own_item_lines(self, _: Words, sheet: Any, rack: str, text: str) -> list[Line]:
        """How the item that was just added was understood, where the sheet does not show it all."""
        return []
