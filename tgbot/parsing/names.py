"""Picking one thing by a rough name, and bounded numbers."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from core.refusal import require
from tgbot.i18n.language import Words
from tgbot.i18n.matching import Vocabulary, matches, vocabulary
from tgbot.parsing.unreadable import Unreadable

K = TypeVar("K")

_MOST_CHOICES = 50


class Unclear(Exception):
    """`options` are what could stand in place of `word`; `fitting` says whether they resemble it."""

    def __init__(self, word: str, options: list[str], *, fitting: bool) -> None:
        super().__init__(word)
        self.word = word
        self.options = options[:_MOST_CHOICES]
        self.fitting = fitting


def pick(word: str, known: Vocabulary[K], label: Callable[[K], str], offered: Iterable[K] | None = None) -> K:
    found = matches(word, known)
    if len(found) != 1:
        options = found or (known if offered is None else offered)
        raise Unclear(word, [label(key) for key in options], fitting=bool(found))
    return found[0]


def pick_key(_: Words, word: str, keys: Iterable[str]) -> str:
    return pick(word, vocabulary(_.game, keys), _.name)


def amount(text: str, low: int, high: int) -> int:
    require(len(text) < 7 and low <= int(text) <= high, Unreadable.AMOUNT, low=low, high=high)
    return int(text)
