"""The bot's own sheet message, copied from the chat as plain text."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from string import Formatter
from typing import Any, ClassVar

from core.fight.contract import AnyRuleset
from core.frozen import replace
from core.sheet.sheet import MAX_COUNTERS
from core.value import MAX_NAME
from tgbot.i18n.language import Words
from tgbot.i18n.markup import Line, bold, join
from tgbot.parsing.findings import Findings
from tgbot.parsing.imported import Imported
from tgbot.parsing.text.details import Details

DOT = " · "
_MOST_LINES = 150
_LONGEST_LINE = 4096
_RATED = re.compile(r"(.+) (●+|\d{1,3})")
_COUNTER = re.compile(rf"(.{{1,{MAX_NAME}}}) ([0-9]{{1,9}})")
_COMMA = re.compile(r", (?![^()]*\))")


def lines_of(text: str) -> list[str]:
    """The text's lines, or none if it is too long to be one of the bot's messages."""
    lines = [" ".join(line.split()) for line in text.replace("\ufe0f", "").splitlines() if line.strip()]
    return lines if len(lines) <= _MOST_LINES and all(len(line) <= _LONGEST_LINE for line in lines) else []


def filled_in(sentence: str, line: str) -> dict[str, str] | None:
    """What stands in the line for each `{part}` of the sentence."""
    pieces = Formatter().parse(sentence.replace("\ufe0f", ""))
    pattern = "".join(re.escape(words) + (rf"(?P<{part}>\d{{1,6}})" if part else "") for words, part, _, _ in pieces)
    found = re.fullmatch(pattern, line)
    return found.groupdict() if found else None


def listing(heading: str, *parts: Line) -> Line | None:
    """A line of the message, as `items` reads it back. With no parts there is none."""
    return join(": ", [bold(heading), join(", ", parts)]) if any(parts) else None


def items(text: str) -> list[str]:
    return _COMMA.split(text)


def rated(item: str) -> tuple[str, int] | None:
    found = _RATED.fullmatch(item)
    return (found[1], int(found[2]) if found[2].isdecimal() else len(found[2])) if found else None


def _counters(line: str) -> dict[str, int]:
    """All of the line's counters, or none."""
    parts = [_COUNTER.fullmatch(each) for each in line.removeprefix("🪙 ").split(DOT)]
    is_whole = line.startswith("🪙 ") and all(parts) and len(parts) <= MAX_COUNTERS
    return {each[1]: int(each[2]) for each in parts if each and is_whole}


class SummaryReader(ABC):
    """Reads a sheet's summary, with its own signs and short names. Derived numbers are listed as not read."""

    rules: ClassVar[AnyRuleset]
    details_type: ClassVar[type[Details]]
    # Ratings that every character has, and the message may leave out.
    core: ClassVar[tuple[str, ...]] = ()

    def __init__(self, language: str) -> None:
        self.words = Words(language, self.rules.id)
        self.found = Findings(self.rules, core=self.core)
        self.details = self.details_type(self.found)

    @abstractmethod
    def grid_row(self, row: int) -> re.Pattern[str]:
        """One of the three rows of ratings, with a group named after each."""

    @abstractmethod
    def rate(self, key: str, shown: str) -> None: ...

    @abstractmethod
    def identity(self, parts: list[str]) -> list[str]:
        """Take the last parts of the first line, and leave the name."""

    @abstractmethod
    def state(self, part: str) -> bool:
        """Take a part of a line above the ratings."""

    @abstractmethod
    def detail(self, line: str) -> bool:
        """Take a line below the ratings."""

    @abstractmethod
    def finish(self, sheet: Any) -> Any: ...

    def key(self, name: str, keys: Iterable[str]) -> str | None:
        """The key with exactly this shown name. Rough matching could take a person's own words for it."""
        return next((key for key in keys if self.words.name(key) == name), None)

    def read(self, lines: list[str]) -> Imported | None:
        rows = [self.grid_row(row) for row in range(3)]
        starts = [at for at, line in enumerate(lines) if rows[0].fullmatch(line)]
        top = next((at for at, line in enumerate(lines) if DOT in line), len(lines))
        if len(starts) != 1 or top >= (at := starts[0]):
            return None
        grid = [found for row, line in zip(rows, lines[at:], strict=False) if (found := row.fullmatch(line))]
        parts = lines[top].split(DOT)
        if len(grid) < len(rows) or (name := self.identity(parts)) == parts:
            return None
        self.found.call(DOT.join(name))
        for key, shown in (each for row in grid for each in row.groupdict().items()):
            self.rate(key, shown)
        unread = lines[:top]
        counters: dict[str, int] = {}
        for line in lines[top + 1 : at]:
            if counted := _counters(line):
                counters = counted
            elif not self._experience(line):
                unread += [part for part in line.split(DOT) if not self.state(part)]
        unread += [line for line in lines[at + len(rows) :] if not self.detail(line)]
        for text in unread:
            self.found.skip(text)
        return self.found.imported(replace(self.finish(self.found.sheet()), counters=counters))

    def _experience(self, line: str) -> bool:
        _ = self.words
        if xp := filled_in(_("⭐ XP {left} · spent {spent}", left="{left}", spent="{spent}"), line):
            self.found.put("xp", int(xp["left"]))
            self.found.put("xp_spent", int(xp["spent"]))
        return bool(xp)
