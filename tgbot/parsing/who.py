"""The names that a command begins with: one, several with commas, or `all`."""

import re
from dataclasses import dataclass

from tgbot.i18n.glossary import SHARED, spellings
from tgbot.i18n.matching import Vocabulary, called, exactly, fold, holding, nearly_holding, resembling, tokens
from tgbot.parsing.names import QUOTES, Unclear

_WORD = re.compile(r"[,:]|[^\s,:]+")
_SIGNED = re.compile(r"[+−–-]\d*")
_LONGEST_NAME = 10
_MOST_NAMES = 60


@dataclass(frozen=True)
class Names:
    # These may be shortened, and get buttons when they are misspelt.
    known: Vocabulary[str]
    # These must be written in full, so that no reply gives away more of a name than was typed.
    secret: Vocabulary[str]
    everyone: tuple[str, ...]


def _is(word: str, key: str) -> bool:
    return fold(word) in map(fold, spellings(SHARED, key)[1:])


def says_all(names: str) -> bool:
    return any(_is(word, "who_all") for word in _WORD.findall(names))


class _Reader:
    def __init__(self, text: str, names: Names) -> None:
        self.text = text
        self.names = names
        self.words = list(_WORD.finditer(text.partition("\n")[0]))

    def word(self, at: int) -> str:
        return self.words[at][0] if at < len(self.words) else ""

    def rest(self, at: int) -> str:
        return self.text[self.words[at - 1].end() if at else 0 :].strip()

    def _stretches(self, at: int) -> list[tuple[str, int]]:
        """Each run of words that could be a name, with where it ends, the longest first."""
        runs = []
        for end in range(at + 1, min(at + _LONGEST_NAME, len(self.words)) + 1):
            runs.append((self.text[self.words[at].start() : self.words[end - 1].end()], end))
        return [(typed, end) for typed, end in reversed(runs) if self._is_one_name(typed, at, end)]

    def _is_one_name(self, typed: str, at: int, end: int) -> bool:
        """Matching skips punctuation, and would take "thug +1" for Thug 1."""
        if any(typed in names for names in (*self.names.known.values(), *self.names.secret.values())):
            return True
        return all(tokens(self.word(each)) and not _SIGNED.match(self.word(each)) for each in range(at, end))

    def one(self, at: int, *, roughly: bool) -> tuple[list[str], int] | None:
        stretches = self._stretches(at)
        for typed, end in stretches:
            if found := exactly(typed, self.names.known) or exactly(typed, self.names.secret):
                return found[:1], end
        if _is(self.word(at), "who_all"):
            return list(self.names.everyone), at + 1
        for typed, end in stretches:
            # A name in quotes is meant as it is written.
            if typed[0] in QUOTES or not tokens(typed)[0].isalpha():
                continue
            # In "leader 2 2" the second number is not the name's.
            if len(set(tokens(typed))) < len(tokens(typed)):
                continue
            # Only one word, with any number, may be cut short: the next may as well begin a trait.
            is_one_word = end - at <= 1 + self.word(at + 1).isdecimal()
            found = (called if roughly and is_one_word else holding)(typed, self.names.known)
            if len(found) == 1:
                return found, end
            if not found and roughly:
                found = (resembling if is_one_word else nearly_holding)(typed, self.names.known)
            if found:
                raise self.unclear(typed, found, at, end)
        return None

    def unclear(self, typed: str, options: list[str], at: int, end: int) -> Unclear:
        before = self.text[: self.words[at].start()] if at < len(self.words) else self.text
        after = self.rest(end).partition("\n")[0] if end > at else self.text.partition("\n")[0][len(before) :]
        return Unclear(typed, options or list(self.names.known), fitting=bool(options), around=(before, after))


def read_who(text: str, names: Names, *, roughly: bool) -> tuple[list[str], str]:
    """The names, if the text begins with any, and the text after them.

    Without `roughly` only whole words count, for where the text may as well begin with a trait.
    """
    reader = _Reader(text, names)
    found: list[str] = []
    at = 0
    while len(found) < _MOST_NAMES:
        joined = bool(found) and (reader.word(at) == "," or _is(reader.word(at), "who_and"))
        one = reader.one(at + joined, roughly=roughly) if joined or not found else None
        if one is None:
            break
        named, at = one
        found += named
        if not found:
            break
    return list(dict.fromkeys(found)), reader.rest(at + (at > 0 and reader.word(at) in (",", ":")))


def require_who(text: str, names: Names) -> tuple[list[str], str]:
    found, rest = read_who(text, names, roughly=True)
    if not found:
        reader = _Reader(text, names)
        named = reader.word(0)[:1].isalpha()
        raise reader.unclear(reader.word(0) if named else "", [], 0, int(named))
    return found, rest
