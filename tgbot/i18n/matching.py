"""Finding what a person meant: by its name, by a beginning, or despite a small typo."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import filterfalse
from typing import TypeVar

from rapidfuzz.distance import OSA

from tgbot.i18n import effort
from tgbot.i18n.glossary import everyday, spellings

K = TypeVar("K")
Tokens = tuple[str, ...]
Vocabulary = Mapping[K, Iterable[str]]

_TOKEN = re.compile(r"[^\W\d_]+|\d+")
_LONGEST = 200
# What a Russian name loses in another case.
_LAST_LETTERS = "аяйь"
_ADJECTIVES = ("ий", "ый")


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("ё", "е")


@lru_cache(maxsize=4096)
def tokens(text: str) -> Tokens:
    return tuple(_TOKEN.findall(fold(text)))


def vocabulary(game: str, keys: Iterable[str]) -> dict[str, tuple[str, ...]]:
    return {key: spellings(game, key) for key in keys}


def any_of(names: Iterable[str]) -> str:
    """A regular expression that takes the longest of the names that fits."""
    longest_first = sorted(set(names), key=lambda name: (-len(name), name))
    return f"(?:{'|'.join(map(re.escape, longest_first))})"


def _begins(typed: Tokens, name: Tokens) -> bool:
    """Each word typed begins a later word of the name. Numbers must be whole."""
    rest = iter(name)
    for part in typed:
        for word in rest:
            if word == part or (word.startswith(part) and not part.isdecimal()):
                break
        else:
            return False
    return True


@lru_cache(maxsize=4096)
def _letters_and_numbers(words: Tokens) -> tuple[str, Tokens]:
    return "".join(filterfalse(str.isdecimal, words)), tuple(filter(str.isdecimal, words))


def _nearly(typed: Tokens, name: Tokens) -> bool:
    letters, numbers = _letters_and_numbers(typed)
    spelt, its_numbers = _letters_and_numbers(name)
    if numbers and numbers != its_numbers:
        return False
    slips = 2 if len(letters) >= 8 else 1 if len(letters) >= 4 else 0
    return OSA.distance(letters, spelt, score_cutoff=slips) <= slips


def _cases(word: str, endings: Iterable[str]) -> list[str]:
    stem = word[:-1] if word[-1] in _LAST_LETTERS else word
    adjectival = everyday("adjective_endings") if word.endswith(_ADJECTIVES) else ()
    return [*(stem + ending for ending in endings), *(word[:-2] + ending for ending in adjectival)]


def _declined(typed: Tokens, name: Tokens) -> Tokens:
    """The typed words, with any that is a word of the name in another case put back as the name has it."""
    endings = everyday("endings") | (everyday("npc_endings") if name and name[-1].isdecimal() else set())
    forms = {form: word for word in name for form in _cases(word, endings)}
    return tuple(part if part in name else forms.get(part, part) for part in typed)


def in_any_case(names: Iterable[str]) -> list[str]:
    """These names of a kind of NPC, and each Russian one with every ending."""
    names, endings = list(names), everyday("endings") | everyday("npc_endings")
    return [*names, *(form for name in names if not name.isascii() for form in _cases(name, endings))]


def _without_small(words: Tokens) -> Tokens:
    return tuple(word for word in words if word not in everyday("small"))


def _holds(typed: Tokens, name: Tokens) -> bool:
    return set(_declined(typed, name)) <= set(name)


def _begins_a_name(typed: Tokens, name: Tokens) -> bool:
    return _begins(typed, name) and _begins(_without_small(typed), _without_small(name))


def _where(test: Callable[[Tokens, Tokens], bool], text: str, known: Vocabulary[K]) -> list[K]:
    effort.spend(len(known))
    typed = tokens(text[:_LONGEST])
    return [key for key, names in known.items() if typed and any(test(typed, tokens(name)) for name in names)]


def exactly(text: str, known: Vocabulary[K]) -> list[K]:
    return [key for key, names in known.items() if text in names] or _where(tuple.__eq__, text, known)


def beginning(text: str, known: Vocabulary[K]) -> list[K]:
    return _where(_begins, text, known)


def nearly(text: str, known: Vocabulary[K]) -> list[K]:
    return _where(_nearly, text, known)


def _nearly_holds(typed: Tokens, name: Tokens) -> bool:
    if len(typed) > len(name) or typed[-1] in everyday("small"):
        return False
    return all(any(part == word or _nearly((part,), (word,)) for word in name) for part in typed)


def nearly_holding(text: str, characters: Vocabulary[K]) -> list[K]:
    """Those in whose name each word of the text stands, give or take a slip."""
    return _where(_nearly_holds, text, characters)


def resembling(text: str, characters: Vocabulary[K]) -> list[K]:
    return nearly(text, characters) or nearly_holding(text, characters)


def is_common(word: str) -> bool:
    return fold(word) in everyday("common")


def called(text: str, characters: Vocabulary[K]) -> list[K]:
    """Those whom the text surely means: by the name, by whole words of it, or by its beginning."""
    words = tokens(text)
    if not words or words[-1] in everyday("small"):
        return exactly(text, characters)
    return exactly(text, characters) or _where(_holds, text, characters) or _where(_begins_a_name, text, characters)


def holding(text: str, characters: Vocabulary[K]) -> list[K]:
    """The same, without beginnings."""
    return _where(_holds, text, {key: characters[key] for key in called(text, characters)})


def matches(text: str, known: Vocabulary[K]) -> list[K]:
    """Everything that fits in the best way that anything does."""
    return exactly(text, known) or beginning(text, known) or nearly(text, known)
