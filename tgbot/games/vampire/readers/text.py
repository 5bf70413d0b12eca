"""A Vampire sheet written as text."""

import re
from dataclasses import replace
from itertools import takewhile

from core.refusal import Refusal
from core.rulesets import RULESETS
from core.value import MAX_NAME
from core.vampire.powers.table import POWERS
from core.vampire.sheet.health import Harm
from core.vampire.sheet.sheet import Kind
from core.vampire.sheet.traits import (
    ATTRIBUTES,
    BACKGROUNDS,
    CLANS,
    DISCIPLINES,
    GENERATIONS,
    PATHS,
    PATHS_OF,
    TRAITS,
    VIRTUES,
)
from tgbot.games.vampire.readers import gear
from tgbot.games.vampire.readers.details import VampireDetails, take_asides
from tgbot.i18n.matching import fold, tokens
from tgbot.parsing.imported import Imported
from tgbot.parsing.lexicon import HEADINGS, Lexicon
from tgbot.parsing.text import labels
from tgbot.parsing.text.entries import ORDINAL, ListItem, is_dots, numbers
from tgbot.parsing.text.lines import SheetLine
from tgbot.parsing.text.lists import EDGES
from tgbot.parsing.text.reader import SheetReader
from tgbot.parsing.unreadable import Unreadable

CLAN_NAMES = Lexicon(CLANS, "vampire")
FIELDS = Lexicon((*TRAITS, "generation", "blood", "willpower_spent", *Harm), "vampire", "abbreviations")
_TRAITS = Lexicon((*TRAITS, "generation", "blood"), "vampire")
_MORALITY = Lexicon(("humanity", "path"), "vampire", HEADINGS)
_POWERS = Lexicon(POWERS, "vampire")
_LIVING = Lexicon((Kind.GHOUL, Kind.MORTAL, "domitor"), "vampire", HEADINGS)
_NONE = Lexicon(["none"], HEADINGS)
_CLAUSES = re.compile(r"[,;|(]|\s[-–—]\s")
# `(sire: Marcus, 7th generation)`.
_ABOUT_ANOTHER = re.compile(r"\([^(),]*[ :][^(),]*,[^()]*\)")
_IDENTITY = Lexicon((*CLANS, *Kind, "clan"), "vampire")
_OTHER_KINDS = Lexicon(("werewolf", "mage", "changeling"), HEADINGS)
_GENERATION_WORD = Lexicon(["generation"], "vampire", HEADINGS).pattern("generation")
_GENERATION = re.compile(
    rf"\b(\d\d?)(?:{ORDINAL})?[ -]{_GENERATION_WORD}\b|\b{_GENERATION_WORD} (\d\d?)(?:{ORDINAL}|\b)"
)
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN = {"X" * (n // 10) + _UNITS[n % 10]: n for n in GENERATIONS}
_ROMAN_GENERATION = re.compile(
    rf"\b(?i:{_GENERATION_WORD})[\s:|=–—-]+(?P<after>[IVXХ]+)\b(?! [a-zа-я])"
    rf"|\b(?P<before>[IVXХ]+)(?:{ORDINAL})? (?i:{_GENERATION_WORD})\b"
)
# What a rating may be written as "out of".
_SCALES = (5, 10)
_HIGHEST_BACKGROUND = 5
# Each dot of the Background is one below this generation.
_YOUNGEST, _ELDEST = 13, 4


class VampireReader(SheetReader):
    rules = RULESETS["vampire"]
    fields = FIELDS
    gear = gear.KNOWN
    callings = _IDENTITY
    details_type = VampireDetails
    list_headings = ("weapons", "armour", "gear")
    core = (*ATTRIBUTES, "courage", "willpower")

    def __init__(self, lines: list[SheetLine]) -> None:
        self._other_kind = ""
        # The last known trait, its rating, and how it was written.
        self._last, self._last_rating, self._last_style = "", 0, (0, "", False)
        self._powers_line = -1
        super().__init__([replace(line, text=_in_digits(line.text)) for line in lines])
        self._guess_kind(lines)
        openings = {word for line in lines for cell in line.cells for word in tokens(cell)[:1]}
        signs = sorted(kind for word in openings if (kind := _OTHER_KINDS.get(word)))
        if "clan" not in self.found.values:
            self._other_kind = next((kind for kind in signs if signs.count(kind) > 1), self._other_kind)

    def _guess_kind(self, lines: list[SheetLine]) -> None:
        """`Domitor: Orlova` or `Concept: ghoul driver`, where nothing says that it is a vampire."""
        if self.found.values.keys() & {"kind", "generation"}:
            return
        top = min((mark.line for mark in self.marks if mark.key), default=0)
        blooded = self.found.values.keys() & {"clan", "blood", *DISCIPLINES}
        for line in lines:
            clauses = _CLAUSES.split(line.text.replace(":", ","))
            signs = [sign for clause in clauses for sign in _LIVING.within(" ".join(clause.split()[:2]))]
            signs = [sign for sign in signs if sign != Kind.MORTAL or not blooded]
            # `Ghoul: Piet` and `Retainers: a ghoul` are someone else.
            another = FIELDS.get(clauses[0]) in BACKGROUNDS or _LIVING.get(line.text.partition(":")[0])
            own = line.number < top and not another and labels.opening(line.text)[0] != "notes"
            if signs and (own or _LIVING.get(clauses[0]) == "domitor"):
                self.found.guess("kind", Kind.GHOUL if signs[0] == "domitor" else signs[0], line.text)
                return

    @property
    def score(self) -> int:
        ratings = (values[0] for key, values in self.found.values.items() if key in TRAITS)
        return sum(isinstance(rating, int) and rating <= max(_SCALES) for rating in ratings)

    def rate(self, key: str, entry: ListItem, section: str) -> None:
        values = entry.values + entry.bracketed
        read = [numbers(value) for value in values]
        if key in tuple(Harm) and section != "health":
            # Anywhere else these words head soak, armour or a weapon's damage.
            self.found.skip(entry.text)
        elif entry.odd or not read or not all(read):
            self.found.unclear(key, entry.text)
        elif key == "generation":
            section = "backgrounds" if "backgrounds" in map(labels.get, entry.asides) else section
            for value, each in zip(values, read, strict=True):
                if not self._is_background(value, each[0], section, len(read)):
                    self._put(key, each, entry.text)
                elif each[0]:
                    self.found.put(key, _YOUNGEST - each[0])
            take_asides(self.found, key, entry)
        elif key == "blood" and all(map(is_dots, values)) and read[0] == (0,):
            # Boxes that nobody has filled in yet do not mean torpor.
            self.found.unclear(key, entry.text)
        elif entry.left is not None:
            self._put_pool(key, entry.left, read, entry.text)
        else:
            for each in read:
                self._put(key, each, entry.text)
            take_asides(self.found, key, entry)
        if key not in PATHS:
            self._last, self._last_style = key, _style(self.line, entry)
            self._last_rating = read[0][0] if read and read[0] else _HIGHEST_BACKGROUND

    def _is_background(self, value: str, number: int, section: str, values: int) -> bool:
        """Generation is also a Background. A plain 4 or 5 may be either, so its neighbours decide."""
        if is_dots(value) or number < _ELDEST:
            return True
        neighbours = ("" if self.line.after_gap else self._last, *FIELDS.within(self.line.text))
        among = section == "backgrounds" or any(key in BACKGROUNDS for key in neighbours)
        agrees = values > 1 or _YOUNGEST - number in self.found.values.get("generation", ())
        return number <= _HIGHEST_BACKGROUND and not re.search(ORDINAL, value) and (among or agrees)

    def _is_magic_path(self, entry: ListItem, rating: int) -> bool:
        follows = self._last in PATHS_OF and not self.line.after_gap
        return follows and rating <= self._last_rating and bool(_MORALITY.within(entry.label))

    def _is_power(self, entry: ListItem, rating: int) -> bool:
        """A Discipline's powers follow it with their levels, after a colon or written in another way than it."""
        if self._last not in DISCIPLINES or rating > self._last_rating:
            return False
        if entry.after == "colon":
            self._powers_line = self.line.number
        unlike = self._powers_line == self.line.number or _style(self.line, entry) != self._last_style
        return unlike or bool(_POWERS.get(entry.label))

    def _put_pool(self, key: str, left: int, read: list[tuple[int, ...]], text: str) -> None:
        size = read[0][0]
        if key not in ("willpower", "blood") or set(read) != {(size,)} or left > size:
            self.found.unclear(key, text)
        elif key == "blood":
            self.found.put(key, left)
        else:
            self.found.put(key, size)
            self.found.put("willpower_spent", size - left)

    def _put(self, key: str, read: tuple[int, ...], text: str) -> None:
        now, whole = read[0], read[-1]
        if key == "willpower" and whole not in (now, max(_SCALES)):
            # What is left and the rating, in either order.
            self.found.put(key, max(read))
            self.found.put("willpower_spent", abs(whole - now))
        elif now == whole or (now < whole and (key == "blood" or whole in _SCALES)):
            self.found.put(key, now)
        else:
            self.found.unclear(key, text)

    def rate_unknown(self, entry: ListItem, section: str) -> None:
        read = [numbers(value) for value in entry.values + entry.bracketed]
        ratings = [each[0] for each in read if len(each) == 1 or (each and each[1] in _SCALES)]
        mentioned = FIELDS.within(entry.label)
        if len(ratings) != len(read):
            self.found.skip(entry.text)
        elif self._is_magic_path(entry, max(ratings)):
            self.found.extra(entry.label, *ratings)
        elif section in ("", "attributes") and self._is_power(entry, max(ratings)):
            self.found.skip(entry.text)
        elif len(set(ratings)) == 1 and (key := self._likely(entry, mentioned, section)):
            self.found.guess(key, ratings[0], entry.text)
        elif len(set(ratings)) == 1 and section != "notes" and (key := self.roughly(_TRAITS, entry.label)):
            self.near_miss(key, entry, ratings[0])
        elif section in labels.SECTIONS and section != "notes" and not (mentioned and _is_phrase(entry)):
            self.found.extra(" ".join((entry.label, *(f"({aside})" for aside in entry.asides))), *ratings)
        else:
            self.found.skip(entry.text)

    def _likely(self, entry: ListItem, mentioned: list[str], section: str) -> str | None:
        if "/" in entry.words:
            # Printed sheets offer "Conscience/Conviction", for one to be struck out.
            return mentioned[0] if mentioned and set(mentioned) <= set(VIRTUES) else None
        # Under Disciplines, a Path is one of Thaumaturgy's.
        if not section and _MORALITY.get(entry.words[0]):
            return "humanity"
        return None

    def describe(self, label: str, text: str) -> bool:
        if label == "kind" and (other := _OTHER_KINDS.get(text)):
            self._other_kind = other
        if label:
            return self._labelled_identity(label, text)
        first, *others = _CLAUSES.split(text)
        opening, rest = _identity(first), [_identity(part) for part in others]
        if None in rest:
            return False
        if opening is None and (not any(rest) or not self.entitle(first)):
            return False
        facts = [fact for part in (opening, *rest) for fact in part or ()]
        for key, value in facts:
            self.found.put(key, value)
        return bool(facts)

    def _labelled_identity(self, label: str, text: str) -> bool:
        """`Ghoul (serves Orlova)`, `Ventrue ghoul of the Prince`: the words that say something else go to the notes."""
        own = _ABOUT_ANOTHER.sub("", text)
        parts = [part.strip(EDGES + ")") for part in _CLAUSES.split(own)]
        said = [[] if _NONE.get(part) else _identity(part) for part in parts]
        facts = [fact for each in said for fact in each or ()]
        if said[0] is None:
            lead = " ".join(word for _, word in takewhile(lambda each: each[0], _IDENTITY.phrases(tokens(parts[0]))))
            if _LIVING.within(lead):
                facts += _identity(lead) or ()
            elif label == "clan" and len(name := parts[0] if facts else text.strip(EDGES)) <= MAX_NAME:
                facts, said = [*facts, ("clan", name)], said[1:] if facts else []
        for key, value in facts:
            self.found.put(key, value)
        living = any(key == "kind" and value != Kind.VAMPIRE for key, value in facts)
        if living or "clan" in dict(facts):
            self.identity_lines.add(self.line.number)
        if living and self._section and "clan" in self.found.values and "clan" not in dict(facts):
            # Under a heading further down a vampire's sheet, it may be a retainer's.
            self.found.put("kind", Kind.VAMPIRE)
        if facts and (None in said or own != text):
            self.found.note(text)
        return bool(facts) or None not in said

    def finish(self) -> Imported:
        if self._other_kind:
            raise Refusal(Unreadable.OTHER_KIND, kind=self._other_kind)
        sheet = self.found.sheet()
        for rack in self.list_headings:
            sheet = gear.equip(self.found, sheet, rack, self.lists[rack])
        return self.found.imported(sheet)


def _style(line: SheetLine, entry: ListItem) -> tuple[int, str, bool]:
    return line.title, line.bullet, bool(entry.values)


def _in_digits(text: str) -> str:
    """A generation may be written in Roman numerals, and their X with the Cyrillic letter."""

    def digits(found: re.Match[str]) -> str:
        numeral = (found["after"] or found["before"]).replace("Х", "X")
        return found[0].replace(found["after"] or found["before"], str(_ROMAN.get(numeral, numeral)))

    return _ROMAN_GENERATION.sub(digits, text)


def _is_phrase(entry: ListItem) -> bool:
    """A merit may hold a trait's name, as «Железная воля» does; a sentence is longer."""
    return len(entry.words) > 2


def _identity(text: str) -> list[tuple[str, int | str]] | None:
    """What `12th generation Brujah` or `Ventrue ghoul` says; None if there are other words."""
    text = fold(text)
    facts: list[tuple[str, int | str]] = [("generation", int(a or b)) for a, b in _GENERATION.findall(text)]
    for key, _ in _IDENTITY.phrases(tokens(_GENERATION.sub(" ", text))):
        if key is None:
            return None
        if key != "clan":
            facts.append(("clan" if key in CLANS else "kind", key))
    return facts
