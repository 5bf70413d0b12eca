"""What a button asks for, and how that travels in Telegram's 64 bytes."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from hashlib import blake2s
from typing import ClassVar, Self, TypeVar, dataclass_transform

from core.refusal import Refusal
from core.value import read

T = TypeVar("T")

# The first field is the version of this format.
_DATA = re.compile(r"1:([0-9]{1,12}):([0-9]{1,9}):([a-z_]+)((?::[\w-]+)*)", re.ASCII)
_SHORT_KEY = re.compile(r"[\w-]{1,24}", re.ASCII)
_LARGEST_NUMBER = 10**12


class Outdated(Exception):
    """The button names something that its card no longer offers."""


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Button:
    """Each subclass is a frozen dataclass. A `str` field comes back as a key, to look up with `find`."""

    # Buttons outlive releases, so within a state a verb never gets a new meaning.
    verb: ClassVar[str]

    def __init_subclass__(cls, verb: str) -> None:
        cls.verb = verb
        dataclass(frozen=True)(cls)


class Back(Button, verb="back"):
    """Leads to the card's home state, unless the state handles it."""


class TurnNames(Button, verb="names_page"):
    """Turns the page of any card's list of names."""

    page: int


def key_of(name: object) -> str:
    """The name itself where it is short and plain, and otherwise its hash."""
    text = str(name)
    return text if _SHORT_KEY.fullmatch(text) else blake2s(text.encode(errors="replace"), digest_size=6).hexdigest()


def find(key: str, items: Iterable[T], name: Callable[[T], object] = str) -> T:
    for item in items:
        if key_of(name(item)) == key:
            return item
    raise Outdated


B = TypeVar("B", bound=Button)


@dataclass(frozen=True)
class ButtonData:
    """What a button's data claims. Anyone can make it up, so it is checked like any other input."""

    card: int
    version: int
    verb: str
    args: tuple[str, ...]

    @classmethod
    def on(cls, button: Button, card: int, version: int) -> Self:
        values = (int(value) if isinstance(value, bool) else value for value in vars(button).values())
        return cls(card, version, button.verb, tuple(map(key_of, values)))

    @classmethod
    def read(cls, data: str | None) -> Self | None:
        found = _DATA.fullmatch(data or "")
        return cls(int(found[1]), int(found[2]), found[3], tuple(found[4].split(":")[1:])) if found else None

    def write(self) -> str:
        return ":".join(map(str, (1, self.card, self.version, self.verb, *self.args)))

    def button(self, kind: type[B]) -> B:
        names = [field.name for field in fields(kind)]
        try:
            button: B = read(kind, dict(zip(names[: len(self.args)], self.args, strict=True)))
        except (Refusal, ValueError):
            raise Outdated from None
        if any(isinstance(value, int) and abs(value) > _LARGEST_NUMBER for value in vars(button).values()):
            raise Outdated
        return button
