"""What a reader has found so far. Values are only put on a sheet at the end, when all rivals are known."""

import re
from collections import defaultdict
from dataclasses import replace
from typing import Any

from core.fight.contract import AnyRuleset
from core.refusal import Refusal
from core.sheet.form import MAX_ITEMS, Rating
from core.sheet.sheet import MAX_NOTES
from core.value import MAX_NAME
from tgbot.parsing.decoding import visible
from tgbot.parsing.edits.edit import How, TypedEdit
from tgbot.parsing.imported import Doubt, Doubtful, Imported
from tgbot.parsing.lexicon import Lexicon

_LONGEST_QUOTE = 200
_HIGHEST_EXTRA = 10
_MOST_OPTIONS = 4
# These set the limits of the other fields.
_FIRST = ("kind", "generation", "willpower", "wounds", "fate")


def _clean(text: str) -> str:
    return "\n".join(visible(line.replace("\t", " ")) for line in text.splitlines())


def _whole_words(text: str, room: int) -> str:
    """As much as fits, ending at a word's end."""
    return text if len(text) <= room else re.sub(r"\S*\Z", "", text[: max(room, 0) + 1]).rstrip()


def _quote(text: str) -> str:
    if len(text) <= _LONGEST_QUOTE:
        return _clean(text)
    return _clean(_whole_words(text, _LONGEST_QUOTE - 1) or text[: _LONGEST_QUOTE - 1]) + "…"


class Findings:
    def __init__(self, rules: AnyRuleset, fields: Lexicon | None = None, core: tuple[str, ...] = ()) -> None:
        self.rules = rules
        self._fields = fields
        self._core = core
        self.name = ""
        self.values: dict[str, list[Rating]] = defaultdict(list)
        self._extras: dict[str, list[int]] = defaultdict(list)
        self._guesses: list[tuple[str, Rating, str]] = []
        self.unclear_values: dict[str, str] = {}
        self._doubts: list[Doubt] = []
        self._lookalikes: list[Doubt] = []
        self._unread: list[str] = []
        self._notes = ""
        self._entries: dict[tuple[str, str], list[tuple[int, str]]] = defaultdict(list)
        self._specialties: dict[str, dict[str, str]] = defaultdict(dict)

    def call(self, name: str) -> None:
        name = " ".join(_clean(name).split())
        self.name = _whole_words(name, MAX_NAME) or name[:MAX_NAME]
        if len(name) > MAX_NAME:
            self.skip(name[len(self.name) :].strip())

    def put(self, key: str, *values: Rating) -> None:
        self.values[key] += values

    def guess(self, key: str, value: Rating, text: str) -> None:
        self._guesses.append((key, value, text))

    def lookalike(self, key: str, name: str, value: int, text: str) -> None:
        """Note a name that may be a known trait or a custom one, for the person to decide."""
        own = (TypedEdit(How.SET_OWN, name, value),) if len(name) <= MAX_NAME and value <= _HIGHEST_EXTRA else ()
        self._lookalikes.append(Doubt(Doubtful.LOOKALIKE, key, _quote(text), (TypedEdit(How.SET, key, value), *own)))

    def extra(self, name: str, *values: int) -> None:
        name = _clean(name)
        if len(name) > MAX_NAME or (len(self._extras) >= MAX_ITEMS and name not in self._extras):
            self.skip(f"{name} {values[0]}")
        else:
            self._extras[name] += values

    def entry(self, key: str, name: str, rating: int = 1, text: str = "") -> None:
        """Note an entry for one of the form's lists, such as Merits or belongings."""
        self._entries[key, _clean(name)].append((rating, text or name))

    def specialty(self, trait: str, name: str, text: str) -> None:
        """`text` goes to the notes if the trait is too low to have one."""
        self._specialties[trait][_clean(name)] = text

    def unclear(self, key: str, text: str) -> None:
        if self.unclear_values.setdefault(key, text) != text:
            self.skip(text)

    def doubt(self, kind: Doubtful, key: str, text: str, options: tuple[TypedEdit, ...] = ()) -> None:
        self._doubts.append(Doubt(kind, key[:MAX_NAME], _quote(text), options))

    def skip(self, text: str) -> None:
        self._unread.append(_quote(text))

    def note(self, text: str) -> bool:
        """Keep the words that there is room for, and say whether that was all of them."""
        text = _clean(text).strip()
        kept = _whole_words(text, MAX_NOTES - len(self._notes) - bool(self._notes))
        self._notes = f"{self._notes}\n{kept}".strip()
        if kept != text:
            self.skip(text[len(kept) :].strip())
        return kept == text

    def no_numbers(self, name: str, text: str) -> None:
        if self.note(text):
            self.doubt(Doubtful.NO_NUMBERS, name, text)

    def agreed(self, key: str, values: list[Any], how: How | None = None) -> bool:
        """`how` is the edit that would choose one of them."""
        different = list(dict.fromkeys(values))
        if len(different) > 1:
            options = tuple(TypedEdit(how, key, value) for value in different[:_MOST_OPTIONS]) if how else ()
            self.doubt(Doubtful.CONFLICT, key, " / ".join(map(str, different)), options)
        return len(different) == 1

    def _settle_guesses(self) -> None:
        certain = set(self.values)
        for key, value, text in self._guesses:
            if key in certain:
                self.skip(text)
            else:
                self.put(key, value)
                self.doubt(Doubtful.GUESSED, key, text)
                self._unread = [each for each in self._unread if each != _quote(text)]
        for doubt in self._lookalikes:
            # Beside the trait itself, it can only be another.
            self._doubts.append(replace(doubt, options=doubt.options[1:]) if doubt.key in certain else doubt)
        for key, text in self.unclear_values.items():
            if key not in self.values:
                self.doubt(Doubtful.UNCLEAR, key, text)
            elif not (self._fields and self._fields.get(text) == key and text.replace(" ", "").isalpha()):
                # Its bare name, as over a list of its powers, leaves nothing unread.
                self.skip(text)

    def sheet(self) -> Any:
        """With every value that is certain and allowed. To be called once."""
        self._settle_guesses()
        form = self.rules.form
        sheet = form.blank
        for key in dict.fromkeys((*_FIRST, *self.values)):
            if self.agreed(key, values := self.values.get(key, []), How.SET):
                try:
                    sheet = form.set(sheet, key, values[0])
                except Refusal:
                    self.doubt(Doubtful.OUT_OF_RANGE, key, str(values[0]))
        extras = {
            name: dots[0] for name, dots in self._extras.items() if self.agreed(name, dots, How.SET_OWN) and dots[0]
        }
        for name in [name for name, dots in extras.items() if not 0 < dots <= _HIGHEST_EXTRA]:
            self.doubt(Doubtful.OUT_OF_RANGE, name, str(extras.pop(name)))
        return replace(sheet, extras=extras)

    def _with_lists(self, sheet: Any) -> Any:
        form = self.rules.form
        for (key, name), mentions in self._entries.items():
            if self.agreed(name, [rating for rating, _ in mentions]):
                rating, text = mentions[0]
                try:
                    sheet = form.set_listed(sheet, key, name, rating)
                except Refusal:
                    self.skip(text)
        for trait, names in self._specialties.items():
            try:
                sheet = form.set_specialty(sheet, trait, ", ".join(names))
            except Refusal:
                self.note("\n".join(names.values()))
        return sheet

    def imported(self, sheet: Any) -> Imported:
        sheet = self._with_lists(sheet)
        unread, doubts = tuple(dict.fromkeys(self._unread)), tuple(dict.fromkeys(self._doubts))
        naming = tuple(text for text in unread if self._fields and self._fields.within(text))
        doubted = {doubt.key for doubt in doubts if doubt.kind in (Doubtful.CONFLICT, Doubtful.OUT_OF_RANGE)}
        defaults = tuple(key for key in self._core if not self.values.get(key) or key in doubted)
        return Imported(self.rules.id, self.name, replace(sheet, notes=self._notes), unread, doubts, naming, defaults)
