"""A name that stays unclear, and bounded numbers."""

from typing import TypeVar

from core.refusal import require
from tgbot.i18n.markup import Line
from tgbot.parsing.unreadable import Unreadable

K = TypeVar("K")

QUOTES = "\"'“”«»"
_MOST_CHOICES = 50


class Unclear(Exception):
    """`options` are what could stand in place of `word`; `fitting` says whether they resemble it.

    `around` is the text before and after it, where the word alone would not find its place.
    A command that knows more may set `question`, to be asked in place of the usual one.
    """

    def __init__(self, word: str, options: list[str], *, fitting: bool, around: tuple[str, str] | None = None) -> None:
        super().__init__(word)
        self.word = word
        self.options = options[:_MOST_CHOICES]
        self.fitting = fitting
        self.around = around
        self.question: Line | None = None

    def after(self, head: str) -> "Unclear":
        """This doubt with `head` put before it, when only the end of the command was being read."""
        self.around = self.around and (head + self.around[0], self.around[1])
        return self


def amount(text: str, low: int, high: int) -> int:
    require(len(text) < 7 and low <= int(text) <= high, Unreadable.AMOUNT, low=low, high=high)
    return int(text)
