"""Words in any of their forms: Russian cases and English plurals, whatever the accents and apostrophes."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from rapidfuzz.distance import Prefix

_WORD = re.compile(r"[^\W_]+")
_APOSTROPHE = re.compile("['’ʼ‘`´]")
_POSSESSIVE = re.compile(rf"{_APOSTROPHE.pattern}s\b")
# Every accent but the breve of й, which is a letter of its own.
_ACCENT = re.compile("(?<!и)\u0306|[\u0300-\u0305\u0307-\u036f]")
_RUSSIAN = re.compile("[а-я]+")
# A singular's ending, and its plural's.
_PLURALS = (("", "s"), ("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men"), ("child", "children"))
_BEFORE_ES = ("s", "x", "z", "ch", "sh", "o")
_SHORTEST_STEM = 3
_MOST_READINGS = 4


def words(text: str) -> list[str]:
    """In lower case, without accents or apostrophes."""
    lower = _APOSTROPHE.sub("", _POSSESSIVE.sub("", text.casefold()))
    return _WORD.findall(unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", lower))))


def bare(text: str) -> str:
    """The text as it is stored for the search."""
    return " ".join(words(text))


@cache
def _dictionary() -> Any:
    """It takes 30 MB, so it is loaded by the first Russian word, and never by a worker that needs none."""
    from pymorphy3 import MorphAnalyzer

    return MorphAnalyzer()


def _english(word: str) -> set[str]:
    endings = [*_PLURALS, *((each, f"{each}es") for each in _BEFORE_ES)]
    plurals = {word.removesuffix(one) + many for one, many in endings if word.endswith(one)}
    singulars = {word.removesuffix(many) + one for one, many in endings if word.endswith(many)}
    return {each for each in plurals | singulars if min(len(each), len(word)) >= _SHORTEST_STEM}


@lru_cache(maxsize=2048)
def forms(word: str) -> frozenset[str]:
    """Every form of one of `words`, itself included."""
    if not _RUSSIAN.fullmatch(word):
        return frozenset({word, *_english(word)})
    readings = _dictionary().parse(word)[:_MOST_READINGS]
    return frozenset({word, *(form.word.replace("ё", "е") for each in readings for form in each.lexeme)})


def stems(word: str) -> set[str]:
    """Beginnings, one of which every form has. They let the database pick out the texts that are worth reading."""
    alike: dict[str, list[str]] = {}
    for form in forms(word):
        alike.setdefault(form[:_SHORTEST_STEM], []).append(form)
    return {each[0][: min(Prefix.similarity(each[0], form) for form in each)] for each in alike.values()}


def is_among(word: str, others: Iterable[str]) -> bool:
    """Whether one of the others is a form of the word."""
    return not forms(word).isdisjoint(others)


def named(text: str, names: Iterable[str]) -> list[str]:
    """The names that the text is, word for word: as it is written if there are such, and else in any form."""
    typed = words(text)
    alike = {name: words(name) for name in names if typed and len(words(name)) == len(typed)}
    return [name for name, its in alike.items() if its == typed] or [
        name
        for name, its in alike.items()
        if all(one in forms(other) or other in forms(one) for one, other in zip(typed, its, strict=True))
    ]


def is_found(word: str, text: str) -> bool:
    """Whether a `bare` text has the word, in any form or as a beginning."""
    return f" {word}" in f" {text}" or is_among(word, text.split())
