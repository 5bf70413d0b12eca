"""What a reader has found so far. Values are only put on a sheet at the end, when all rivals are known."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from core.fight.contract import AnyRuleset
from core.fight.form import MAX_ITEMS, Rating
from core.fight.state import MAX_NOTES
from core.fight.value import MAX_NAME
from core.refusal import Refusal
from tgbot.parsing.imported import Doubt, Doubtful, Imported

_LONGEST_QUOTE = 200
_HIGHEST_EXTRA = 10
# These set the limits of the other fields.
_FIRST = ("kind", "generation", "willpower", "wounds", "fate")


def _quote(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"


class Findings:
    def __init__(self, rules: AnyRuleset) -> None:
        self.rules = rules
        self.name = ""
        self.values: dict[str, list[Rating]] = defaultdict(list)
        self._extras: dict[str, list[int]] = defaultdict(list)
        self._guesses: list[tuple[str, Rating, str]] = []
        self.unclear_values: dict[str, str] = {}
        self._doubts: list[Doubt] = []
        self._unread: list[str] = []
        self._notes = ""

    def call(self, name: str) -> None:
        self.name = name[:MAX_NAME].strip()
        if len(name) > MAX_NAME:
            self.skip(name)

    def put(self, key: str, *values: Rating) -> None:
        self.values[key] += values

    def guess(self, key: str, value: Rating, text: str) -> None:
        self._guesses.append((key, value, text))

    def extra(self, name: str, *values: int) -> None:
        if len(name) > MAX_NAME or (len(self._extras) >= MAX_ITEMS and name not in self._extras):
            self.skip(f"{name} {values[0]}")
        else:
            self._extras[name] += values

    def unclear(self, key: str, text: str) -> None:
        self.unclear_values.setdefault(key, text)

    def doubt(self, kind: Doubtful, key: str, text: str) -> None:
        self._doubts.append(Doubt(kind, key[:MAX_NAME], _quote(text)))

    def skip(self, text: str) -> None:
        self._unread.append(_quote(text))

    def note(self, text: str) -> bool:
        notes = f"{self._notes}\n{text}".strip()
        if len(notes) > MAX_NOTES:
            self.skip(text)
            return False
        self._notes = notes
        return True

    def no_numbers(self, name: str, text: str) -> None:
        if self.note(text):
            self.doubt(Doubtful.NO_NUMBERS, name, text)

    def agreed(self, key: str, values: list[Any]) -> bool:
        different = list(dict.fromkeys(values))
        if len(different) > 1:
            self.doubt(Doubtful.CONFLICT, key, " / ".join(map(str, different)))
        return len(different) == 1

    def _settle_guesses(self) -> None:
        certain = set(self.values)
        for key, value, text in self._guesses:
            if key in certain:
                self.skip(text)
            else:
                self.put(key, value)
                self.doubt(Doubtful.GUESSED, key, text)
        for key, text in self.unclear_values.items():
            if key in self.values:
                self.skip(text)
            else:
                self.doubt(Doubtful.UNCLEAR, key, text)

    def sheet(self) -> Any:
        """With every value that is certain and allowed. To be called once."""
        self._settle_guesses()
        form = self.rules.form
        sheet = form.blank
        for key in dict.fromkeys((*_FIRST, *self.values)):
            if self.agreed(key, values := self.values.get(key, [])):
                try:
                    sheet = form.set(sheet, key, values[0])
                except Refusal:
                    self.doubt(Doubtful.OUT_OF_RANGE, key, str(values[0]))
        extras = {name: dots[0] for name, dots in self._extras.items() if self.agreed(name, dots) and dots[0]}
        for name in [name for name, dots in extras.items() if not 0 < dots <= _HIGHEST_EXTRA]:
            self.doubt(Doubtful.OUT_OF_RANGE, name, str(extras.pop(name)))
        return replace(sheet, extras=extras)

    def imported(self, sheet: Any) -> Imported:
        unread, doubts = tuple(dict.fromkeys(self._unread)), tuple(dict.fromkeys(self._doubts))
        return Imported(self.rules.id, self.name, replace(sheet, notes=self._notes), unread, doubts)
