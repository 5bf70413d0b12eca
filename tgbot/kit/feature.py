"""A feature: its commands, its states, and the other updates that it answers."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from core.fight.contract import AnyRuleset
from tgbot.i18n.language import Phrase
from tgbot.kit.guards import Guard
from tgbot.kit.request import Request
from tgbot.kit.screens import Screen
from tgbot.kit.states import MENU, CardKind, D, Outcome, State
from tgbot.kit.view import View

Action = Callable[[Request], Outcome]
# It takes the request, and then the arguments that it declares.
OnCommand = Callable[..., Outcome]
OnLink = Callable[[Request, int], Outcome]
OnSequel = Callable[[Request, dict[str, Any]], None]


class Chats(StrEnum):
    ALL = auto()
    PRIVATE = auto()
    GROUPS = auto()


class Topic(StrEnum):
    """The page of /help that lists a feature's commands."""

    ROLLS = auto()
    LEDGER = auto()
    TABLE = auto()
    STORY = auto()
    FIGHTS = auto()
    RUNNING = auto()
    SHEETS = auto()
    OTHER = auto()


class Event(StrEnum):
    ADDED_TO_GROUP = auto()
    # The bot is out of a group, or is back in one whose seats were suspended for that.
    REMOVED = auto()
    RETURNED = auto()
    # Someone has joined a group or left it: see `request.movement`.
    CAME = auto()
    WENT = auto()
    # Sent in private. MEDIA is all that is neither text, a file nor a photo: a sticker, a voice message…
    FILE = auto()
    PHOTO = auto()
    MEDIA = auto()
    SEARCH = auto()
    # Typed in private, and not the answer to a question.
    TEXT = auto()
    # Typed in a group, as a reply.
    REPLY = auto()
    # A photo or a file with a caption, in any chat. In private it is a PHOTO or a FILE too.
    CAPTION = auto()
    # A message was edited: see `request.update.edited_message`.
    EDITED = auto()
    # Someone whom the bot could not write to has opened the private chat.
    REACHED = auto()
    # A command in private, which needs a table, is about to run.
    COMMAND = auto()
    # /cancel has found nothing of the sender's half done on a card.
    CANCEL = auto()
    # A character of `request.game_table` has been marked as away, or is back.
    ATTENDANCE = auto()
    # An update has been handled, and is about to be stored.
    HANDLED = auto()
    # After that: it may have changed whom the tables in `request.watched` wait for.
    PLAYED = auto()
    # A stored timer is due: see `request.timer_id`. It has no chat and no sender.
    TIMER = auto()


@dataclass(frozen=True)
class Command:
    name: str
    # Its line in the command menu and in /help.
    about: Phrase
    who: Guard
    chats: Chats
    run: OnCommand
    # Another name for it, which is in no menu.
    short: str | None
    topic: Topic
    # Whether a game has any use for it.
    fits: Callable[[AnyRuleset], bool]
    # Whether it can change something when sent bare. A tap sends a command so, and the bot's messages allow none on it.
    acts: bool
    # Whether a new topic must be some chronicle's table before it runs. If not, `Request.find_table` sees to that.
    needs_a_table: bool


@dataclass(frozen=True)
class Listener:
    event: Event
    when: Callable[[Request], object]
    run: Action


class Feature:
    def __init__(self, *parts: "Feature", topic: Topic = Topic.OTHER) -> None:
        """A large feature is made of parts, and the whole bot is made of features."""
        self._topic = topic
        self.commands: dict[str, Command] = {}
        self.states: dict[str, State[Any]] = {}
        self.links: dict[str, OnLink] = {}
        self.sequels: dict[str, OnSequel] = {}
        self.listeners: list[Listener] = [listener for part in parts for listener in part.listeners]
        for part in parts:
            _add(self.commands, part.commands)
            _add(self.states, part.states)
            _add(self.links, part.links)
            _add(self.sequels, part.sequels)

    def command(
        self,
        name: str,
        about: Phrase,
        *,
        who: Guard,
        chats: Chats = Chats.ALL,
        short: str | None = None,
        topic: Topic | None = None,
        fits: Callable[[AnyRuleset], bool] = lambda rules: True,
        acts: bool = False,
        needs_a_table: bool = True,
    ) -> Callable[[OnCommand], OnCommand]:
        def register(run: OnCommand) -> OnCommand:
            command = Command(name, about, who, chats, run, short, topic or self._topic, fits, acts, needs_a_table)
            _add(self.commands, {name: command})
            return run

        return register

    def state(
        self,
        name: str,
        draft: type[D],
        *,
        who: Guard,
        draw: Callable[[View, D], Screen],
        card: CardKind = MENU,
        at_rest: bool = False,
    ) -> State[D]:
        state = State(name, draft, who, draw, card, at_rest)
        _add(self.states, {name: state})
        return state

    def on(self, event: Event, when: Callable[[Request], object] = lambda request: True) -> Callable[[Action], Action]:
        """Of the listeners that fit an update, the first in `app.py` takes it."""

        def register(run: Action) -> Action:
            self.listeners.append(Listener(event, when, run))
            return run

        return register

    def link(self, name: str) -> Callable[[OnLink], None]:
        """For `?start=NAME_ID`. Anyone can make one up, so the handler checks their right to that id."""
        return lambda run: _add(self.links, {name: run})

    def sequel(self, name: str) -> Callable[[OnSequel], None]:
        """Register the handler for `request.go_on_with(name, details)`. The name and the details are stored."""
        return lambda run: _add(self.sequels, {name: run})

    @property
    def acting(self) -> set[str]:
        """The names of the commands that can change something when sent bare."""
        return {name for each in self.commands.values() if each.acts for name in (each.name, each.short) if name}


def _add(known: dict[str, Any], new: dict[str, Any]) -> None:
    assert not known.keys() & new.keys(), f"Two features claim {known.keys() & new.keys()}."
    known |= new
