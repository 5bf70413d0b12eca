"""What the views need from each game: its words for events, states and sheets."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from enum import Enum
from typing import Any

from markupsafe import Markup

from core.fight.events import Event
from core.fight.state import AnyCombatant, AnyFight
from tgbot.i18n.language import Phrase, Words
from tgbot.i18n.markup import BLANK, Line


class GameView(ABC):
    # A sentence for each member of the game's notice and refusal enums.
    notices: Mapping[Any, Phrase]
    refusals: Mapping[Enum, Phrase]
    # An example of a typed edit.
    typing_hint: Phrase

    @abstractmethod
    def tell(self, _: Words, event: Event) -> list[Line]:
        """One of the game's own events, already cut down to what the audience may know."""

    @abstractmethod
    def state(self, _: Words, who: AnyCombatant, *, in_full: bool) -> Markup:
        """How a combatant is doing, for their line on the card."""

    @abstractmethod
    def sheet(self, _: Words, sheet: Any) -> list[Line]: ...

    @abstractmethod
    def reference(self, _: Words, key: str) -> list[Line]:
        """What the rules say on one topic, under its title."""

    def progress(self, _: Words, fight: AnyFight) -> Markup:
        """What stands beside the round's number."""
        return BLANK

    def turn(self, _: Words, fight: AnyFight, *, in_full: bool) -> list[Line]:
        """What the card says under the order: what is left of the turn, or the question that holds it up."""
        return []
