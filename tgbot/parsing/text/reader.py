"""The walk through a text sheet that both games share: headings, labels, and lines of rated traits."""

import re
from abc import ABC, abstractmethod
from collections import defaultdict, deque
from dataclasses import replace
from typing import NamedTuple

from core.fight.contract import AnyRuleset
from tgbot.parsing.findings import Findings
from tgbot.parsing.imported import Imported
from tgbot.parsing.lexicon import HEADINGS, Lexicon
from tgbot.parsing.text import columns, grids, labels, prose, remarks, wrapping
from tgbot.parsing.text.details import Details
from tgbot.parsing.text.entries import ListItem, entries
from tgbot.parsing.text.lines import CELL, EMPTY, FILLED, UNTICKED, SheetLine
from tgbot.parsing.text.lists import EDGES, is_name, is_open

_MOST_GUESSES = 100
_MOST_LIST_LINES = 120
# Under a heading that we do not know.
_ELSEWHERE = "elsewhere"
# In a ledger, these labels say what was bought.
_BOUGHT = ("attributes", "backgrounds", "skills", "talents")
_EXPERIENCE = Lexicon(["experience"], HEADINGS)
# Words that make the ratings after them someone else's, or true only at times.
_NOT_OWN = Lexicon(["not_own"], HEADINGS)


class Landmark(NamedTuple):
    """A name or a core rating, and the number of its line. Repeated, they show where another character begins."""

    line: int
    key: str = ""
    name: str = ""


class SheetReader(ABC):
    rules: AnyRuleset
    # The fields that hold a number, and the catalogue.
    fields: Lexicon
    gear: Lexicon
    # What a title may call someone in place of a name: clans, kinds, careers.
    callings: Lexicon
    details_type: type[Details]
    # The headings under which things are listed, rather than rated.
    list_headings: tuple[str, ...]
    # The ratings that every character has, and those that a row of bare numbers gives.
    core: tuple[str, ...]
    profile: tuple[str, ...] = ()

    def __init__(self, lines: list[SheetLine]) -> None:
        self.found = Findings(self.rules, self.fields, self.core)
        self.marks: list[Landmark] = []
        self.rated_lines: set[int] = set()
        # Those that say who someone is: of what clan, a ghoul or a mortal.
        self.identity_lines: set[int] = set()
        self.line = SheetLine("")
        self._number = self._top = lines[0].number if lines else 0
        self.lists: dict[str, list[str]] = defaultdict(list)
        self._details = self.details_type(self.found)
        self._section = self._section_heading = ""
        self._section_used = False
        self._columns: list[str] = []
        self._title = ""
        self._guesses = 0
        self._filled_bullets = any(line.bullet == FILLED and not labels.headings(line) for line in lines)
        self._queue = deque(grids.paired(list(columns.sorted_out(lines, self.fields)), self._names, self.profile))
        # Whether it is laid out as a sheet, and not only a list of values.
        self.laid_out = list(self._queue) != lines
        self._ticked_off = any(
            UNTICKED in line.text or (line.bullet == EMPTY and self._filled_bullets) for line in self._queue
        )
        while self._queue:
            self._read(self._queue.popleft())
        self._details.settle()
        if self._title and not self.found.name:
            self.found.call(self._title)
        elif self._title != self.found.name and self._title:
            self.found.skip(self._title)

    @property
    @abstractmethod
    def score(self) -> int:
        """How many values were found that look like this game's."""

    @abstractmethod
    def rate(self, key: str, entry: ListItem, section: str) -> None: ...

    @abstractmethod
    def rate_unknown(self, entry: ListItem, section: str) -> None: ...

    @abstractmethod
    def describe(self, label: str, text: str) -> bool:
        """Take a line, or a label's text, that says in words what the character is."""

    @abstractmethod
    def finish(self) -> Imported: ...

    def key_of(self, entry: ListItem) -> str | None:
        """A label may give the name twice: `Смекалка / Wits`, `Мордобой (Brawl)`."""
        names = entry.label.split("/")
        keys = {self.fields.get(name) for name in names}
        if len(keys) == 1 and None not in keys:
            return keys.pop()
        return self.fields.translated(*names, *entry.asides) if len(keys - {None}) < 2 else None

    def roughly(self, known: Lexicon, text: str) -> str | None:
        """Rationed, because it compares the text with every name."""
        self._guesses += 1
        return known.roughly(text) if self._guesses <= _MOST_GUESSES else None

    def near_miss(self, key: str, entry: ListItem, value: int) -> None:
        if self.fields.mistyped(entry.label) == key:
            self.found.guess(key, value, entry.text)
        else:
            self.found.lookalike(key, entry.label, value, entry.text)

    def _names(self, text: str) -> list[str]:
        words = grids.words(text)
        if not words or not (
            self.fields.phrases(words[: prose.LONGEST_LABEL])[0][0] or labels.get(words[0]) == "player"
        ):
            return []
        phrases = self.fields.phrases(words)
        known = all(key or labels.get(phrase) == "player" for key, phrase in phrases)
        return [phrase for _, phrase in phrases] if known and not re.search(r"[\d●○*?]", text) else []

    def _read(self, line: SheetLine) -> None:
        self._number, self.line = line.number, line
        if line.after_gap and self._section_used and not line.bullet and CELL not in line.text:
            self._enter("")
        if line.remark:
            self._remark(line)
        if line.text and not self._heading(line) and not labels.PREAMBLE.get(line.text):
            self._section_used = True
            self._content(line)

    def _remark(self, line: SheetLine) -> None:
        text = f"{line.cells[0].lstrip(UNTICKED)}: {line.remark}" if line.text else line.remark
        if line.text and not any(map(str.isdecimal, line.remark)):
            self.found.note(text)
        else:
            self.found.skip(text)

    def _content(self, line: SheetLine) -> None:
        first, *others = labels.split(line.text, self.fields)
        self._queue.extendleft(SheetLine(each, number=line.number) for each in reversed(others))
        label, text = labels.opening(first)
        if self._detail(first):
            return
        if self._section == "rolls" and label in _BOUGHT and (line.bullet or CELL in line.text):
            self.found.skip(first)
        elif label:
            self._labelled(label, text, first)
        elif self._is_numbered_name(line) or not self._traits(first, self._section):
            self._other(replace(line, text=first))

    def _detail(self, text: str) -> bool:
        if self._section in ("notes", "rolls") and not labels.opening(text)[0]:
            # `Earned: 14`, under `XP log`.
            summed_up = text[:1].isalpha() and _EXPERIENCE.within(self._section_heading)
            return bool(summed_up) and self._details.take(f"XP {text}") == ""
        rest = self._details.take(text)
        if rest:
            self._queue.appendleft(SheetLine(rest, number=self._number))
        return rest is not None or self._details.take_under(self._section_heading, text)

    def _is_numbered_name(self, line: SheetLine) -> bool:
        """`Cultist 2` or `NPC 3: Anna`, as a heading or a first line."""
        if not (line.title or line.number == self._top):
            return False
        first, *others = entries(line.text)
        after_series = not line.text.startswith(labels.title_parts(line.text, self.callings)[0])
        if after_series and not any(entry.rated and self.key_of(entry) for entry in (first, *others)):
            return True
        if others or not labels.could_be_name(line.text):
            return False
        return first.rated and not (self.key_of(first) or self.roughly(self.fields, first.label))

    def _enter(self, section: str, heading: str = "") -> None:
        self._section, self._section_used, self._columns = section, False, []
        self._section_heading = heading

    def _enter_unknown(self, line: SheetLine, section: str) -> None:
        if labels.is_ledger(line.text):
            self._enter("rolls", line.text)
        else:
            self._enter(section)

    def _heading(self, line: SheetLine) -> bool:
        """A heading alone, several side by side, or the head of a table."""
        keys = labels.headings(line)
        if not keys:
            return False
        if keys[0] in labels.SECTIONS:
            self._enter(keys[0], line.cells[0] if "column" in keys else line.text)
        elif len(keys) == 1 and (keys[0] != "column" or labels.is_ledger(line.text)):
            self._label_alone(keys[0], line)
        self._columns = line.cells if "column" in keys else []
        self.laid_out = True
        return True

    def _label_alone(self, label: str, line: SheetLine) -> None:
        below = self._queue[0].text if self._queue else ""
        self._enter_unknown(line, _ELSEWHERE if label == "player" else "")
        free = below and not re.search(r"[:|\d●○]", below) and not labels.headings(SheetLine(below))
        # A label left blank has the next label under it.
        free = free and not self.fields.get(below) and labels.get(below.split()[0]) != "clan"
        if label in ("name", "clan") and free:
            self._labelled(label, self._queue.popleft().text, below)
        elif free and self._details.take(f"{line.text.rstrip(EDGES)}: {below}") is not None:
            self._queue.popleft()
            self._enter("")
        elif label == "player":
            self.found.skip(line.text)

    def _labelled(self, label: str, text: str, whole: str) -> None:
        if label in labels.SECTIONS:
            self._enter("")
        if label in self.list_headings:
            self._list(label, self._unwrapped(text))
        elif label == "notes":
            self.found.note(text)
        elif label in labels.SECTIONS:
            if not self._traits(text, label):
                self.found.skip(whole)
            elif text.endswith(","):
                self._enter(label)
        elif label == "player":
            self.found.skip(whole)
        else:
            self._worded(label, text, whole)

    def _worded(self, label: str, text: str, whole: str) -> None:
        value, _, rest = text.partition("|")
        if rest.strip(EDGES):
            self._queue.appendleft(SheetLine(rest.strip(EDGES), number=self._number))
        value = value.strip(" ,;")
        if label != "name":
            if not self.describe(label, value):
                self.found.skip(whole)
            return
        self.marks.append(Landmark(self._number, name=value))
        if not self.found.name:
            self.found.call(value)
            self.laid_out = True
        elif value != self.found.name:
            self.found.skip(whole)

    def _unwrapped(self, text: str) -> str:
        return wrapping.unwrapped(text, self._queue, self.key_of)

    def _list(self, heading: str, text: str) -> None:
        if heading == "basic_skills" and self._ticked_off:
            heading = "skills"
        if len(self.lists[heading]) < _MOST_LIST_LINES:
            self.lists[heading].append(text)
        else:
            self.found.skip(text)

    def _other(self, line: SheetLine) -> None:
        ledger = is_name(line.text) and labels.is_ledger(line.text) and not re.search(r"[\d|]", line.text)
        if ledger or line.title or (line.text.endswith(":") and is_name(line.text)):
            self._enter_unknown(line, _ELSEWHERE if self.found.values else "")
        if self._section in ("skills", "basic_skills") and line.bullet == EMPTY and self._filled_bullets:
            # Among filled circles, an empty one may mean untrained.
            self.found.skip(line.text)
            return
        if self._section in self.list_headings:
            self._list(self._section, self._unwrapped(self._row(line)) if is_open(line.text) else self._row(line))
        elif self._section == "notes":
            self.found.note(line.text)
        elif (self._section or not self.describe("", line.text)) and not self._titled(line):
            self.found.skip(line.text)

    def _row(self, line: SheetLine) -> str:
        """A table's row as a list has it: `Hellgun (Pen 3; Clip 40)`."""
        name, *cells = line.cells
        if len(self._columns) == len(line.cells):
            cells = [f"{head} {cell}" for head, cell in zip(self._columns[1:], cells, strict=True) if cell.strip(EDGES)]
        elif not re.search(r"[\d●○]", "".join(cells)):
            return ", ".join(line.cells)
        return f"{name} ({'; '.join(cells)})" if cells else name

    def _titled(self, line: SheetLine) -> bool:
        """A title may say more than the name: `Anna Vale – a Brujah for Fridays`."""
        name, rest = labels.title_parts(line.text, self.callings)
        full_name = " " in name and name.istitle() and ":" not in line.text
        full_name |= labels.is_series(line.text.partition(":")[0]) and not line.text.startswith(name)
        if not (line.title or full_name or re.search(r"\s[-–—]\s", line.text)):
            return self.entitle(line.text) or (not rest and self.entitle(name))
        if not self.entitle(name, heading=bool(line.title)):
            return False
        if not labels.is_general(rest) and not self.describe("kind", rest):
            self.found.skip(rest)
        return True

    def entitle(self, text: str, *, heading: bool = False) -> bool:
        """Take a short line above everything else for the name, in case no label or better title gives one."""
        text = labels.without_general(text.strip(" |"))
        taken = (self._title and not labels.is_series(self._title)) or self.found.values or self.lists or self._section
        if taken or not labels.could_be_name(text, heading=heading) or self.gear.get(text):
            return False
        if self._title:
            self.found.skip(self._title)
        self._title = text
        return True

    def _traits(self, text: str, section: str) -> bool:
        """Read a line of rated traits. A line with anything else in it is prose, whatever traits it mentions."""
        first = next(prose.without_headings(entries(text)), None)
        opening = self.key_of(first) if first and first.rated else None
        if section == "rolls" or (section in (*self.list_headings, "notes") and not opening):
            return False
        for ratings, remark in remarks.cuts(text):
            found = self._without_lead(list(prose.without_headings(entries(ratings))))
            keys = [self.key_of(entry) for entry in found]
            if found and prose.all_traits(found, keys, section):
                if any(keys) or section in labels.SECTIONS:
                    self.rated_lines.add(self._number)
                for key, entry in zip(keys, found, strict=True):
                    self._take(key, entry, section)
                if remark:
                    self.found.skip(f"{found[-1].label}: {remark.lstrip(' #/<-')}")
                return True
        if opening and section != "notes":
            self.found.unclear(opening, text)
        return bool(opening) and section != "notes"

    def _without_lead(self, found: list[ListItem]) -> list[ListItem]:
        """Drop a row's own label, as in `Body: Strength 4, Stamina 3`, unless it rates anything a second time."""
        if len(found) < 2 or found[1].after not in ("colon", "cell"):
            return found
        lead, *rest = found
        keys = [key for entry in rest if entry.rated and (key := self.key_of(entry))]
        plain = not (
            lead.rated or lead.odd or self.key_of(lead) or labels.get(lead.label) or _NOT_OWN.within(lead.label)
        )
        fresh = keys and not self.found.values.keys() & keys
        return rest if plain and fresh and len(lead.words) <= prose.LONGEST_LEAD else found

    def _take(self, key: str | None, entry: ListItem, section: str) -> None:
        if key:
            if key in self.core and entry.rated and not entry.odd:
                self.marks.append(Landmark(self._number, key))
            self.rate(key, entry, section)
        elif entry.rated and not entry.odd and not labels.get(entry.label) and section != "health":
            self.rate_unknown(entry, section)
        else:
            self.found.skip(entry.text)
