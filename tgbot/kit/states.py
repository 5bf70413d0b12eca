"""A card's states: what each one remembers, how it is drawn, and what its buttons do."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any, Generic, TypeVar

from core.value import adapter
from tgbot.i18n.language import Phrase
from tgbot.i18n.markup import Line
from tgbot.kit.buttons import B, Button
from tgbot.kit.guards import Guard, anyone, seated
from tgbot.kit.request import Request
from tgbot.kit.screens import InlineButton, Rows, Screen, Style, button, grid
from tgbot.kit.view import View

D = TypeVar("D")


@dataclass(frozen=True)
class Empty:
    """The draft of a state that remembers nothing."""


@dataclass(frozen=True)
class Go:
    """Show this state: on the card that was tapped if it is of that kind, and otherwise on a new one."""

    state: State[Any]
    draft: Any
    anew: bool = False

    def at_the_bottom(self) -> Go:
        return replace(self, anew=True)

    def screen(self, view: View) -> Screen:
        return self.state.draw(view, self.draft)


@dataclass(frozen=True)
class Close:
    """Leave these lines in place of the card or, with none, take it out of the chat."""

    lines: Iterable[Line] = ()


Outcome = Go | Close | None
OnButton = Callable[[Request, D, B], Outcome]
OnText = Callable[[Request, D], Outcome]
Buttons = Callable[[View, D], Iterable[InlineButton]]


@dataclass(frozen=True)
class Handler:
    button: type[Button]
    who: Guard
    run: OnButton[Any, Any]


@dataclass(frozen=True)
class Typing:
    when: Callable[[Request, Any], object]
    run: OnText[Any]


@dataclass(frozen=True, eq=False)
class CardKind:
    """Cards of one kind share a `ConversationHandler`."""

    name: str
    # Where Back and /cancel lead, given the stored draft.
    home: Callable[[View, Mapping[str, Any]], Go] | None = None
    # Checked for every tap, before the state's own guard.
    who: Guard = anyone
    # A private chat has one such card, and it takes what is typed there.
    takes_typing: bool = False
    # The draft's field that says what the card is about. Buttons drawn for one subject must not change the next.
    subject: str = ""
    # It stays about the table that it was opened for, whatever is on a GM's screen later.
    of_a_table: bool = False
    # In private it is about the whole chronicle, so a tap acts in the topic that was last played in.
    follows_play: bool = False
    # Only a chat's newest few are kept.
    passing: bool = False
    handlers: dict[str, Handler] = field(default_factory=dict)

    def on(self, button: type[B], *, who: Guard) -> Callable[[Callable[[Request, B], Outcome]], None]:
        """A button that works in every state: one card serves many phones, and some still show its last screen."""

        def register(run: Callable[[Request, B], Outcome]) -> None:
            assert button.verb not in self.handlers
            self.handlers[button.verb] = Handler(button, who, lambda request, draft, tapped: run(request, tapped))

        return register


MENU = CardKind("menu", passing=True)
TABLE_MENU = CardKind("table_menu", of_a_table=True, passing=True, who=seated)


@dataclass(eq=False)
class State(Generic[D]):
    """The name and the draft's fields are stored, so both are a format: add fields with defaults."""

    name: str
    draft: type[D]
    who: Guard
    draw: Callable[[View, D], Screen]
    kind: CardKind = MENU
    # Nothing is half done here, so there is nothing to cancel.
    at_rest: bool = False
    handlers: dict[str, Handler] = field(default_factory=dict)
    typing: Typing | None = None
    # A message may answer it, though its kind of card takes no typing.
    is_question: bool = False
    _attached: list[tuple[int, int, Buttons[D]]] = field(default_factory=list)

    def __call__(self, draft: D | None = None) -> Go:
        return Go(self, self.draft() if draft is None else draft)

    def load(self, stored: Mapping[str, Any]) -> D:
        draft: D = adapter(self.draft).validate_python(stored)
        return draft

    def dump(self, draft: D) -> dict[str, Any]:
        return dict(adapter(self.draft).dump_python(draft, mode="json"))

    def on(self, button: type[B], *, who: Guard | None = None) -> Callable[[OnButton[D, B]], OnButton[Any, Any]]:
        """The state's own guard applies, unless `who` replaces it."""

        def register(run: OnButton[D, B]) -> OnButton[D, B]:
            assert button.verb not in self.handlers
            self.handlers[button.verb] = Handler(button, who or self.who, run)
            return run

        return register

    def leads(self, button: type[Button], to: State[Any]) -> None:
        """A button that only opens another state, which keeps the fields that the two drafts share."""
        self.on(button, who=to.who)(lambda request, draft, tapped: to(to.load(self.dump(draft))))

    def typed(self, when: Callable[[Request, D], object] = lambda request, draft: True) -> Callable[[OnText[D]], None]:
        """Register the handler for text that is typed while the card is in this state."""

        def register(run: OnText[D]) -> None:
            self.typing = Typing(when, run)

        return register

    def shows(self, row: int, order: int = 0) -> Callable[[Buttons[D]], Buttons[Any]]:
        """Put a feature's buttons on a shared card. Those of one `row` are laid out together, by `order`."""

        def attach(buttons: Buttons[D]) -> Buttons[D]:
            self._attached = sorted([*self._attached, (row, order, buttons)], key=lambda each: each[:2])
            return buttons

        return attach

    def offers(
        self,
        label: Phrase,
        action: Button,
        row: int,
        order: int = 0,
        when: Callable[[View], object] = lambda view: True,
        style: Style | None = None,
    ) -> None:
        """The same, for one button with a fixed label."""
        self.shows(row, order)(lambda view, draft: [button(view.words.say(label), action, style)] if when(view) else [])

    def rows(self, view: View, draft: D) -> Rows:
        """What features have attached."""
        return [
            row
            for _, together in groupby(self._attached, lambda each: each[0])
            for row in grid((each for *_, buttons in together for each in buttons(view, draft)), most=3)
        ]
