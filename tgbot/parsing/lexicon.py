"""Looking words up in the glossaries, quickly enough to try every phrase of a sheet."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rapidfuzz.distance import OSA

from tgbot.i18n import effort
from tgbot.i18n.glossary import spellings
from tgbot.i18n.matching import Vocabulary, any_of, fold, matches, tokens

HEADINGS = "headings"
LONGEST_PHRASE = 4
_SHORTEST_GUESS = 4
# A slip in a shorter name often makes another word: Brawl and Bawl.
_SHORTEST_MISTYPED = 7

_LATIN, _CYRILLIC = "abcehkmoptxy", "авсенкмортху"
TO_LATIN, TO_CYRILLIC = str.maketrans(_CYRILLIC, _LATIN), str.maketrans(_LATIN, _CYRILLIC)


@lru_cache(maxsize=4096)
def _squeezed(text: str) -> str:
    """Gaps do not count ("las pistol"), except between initials: "С Т" is not "Ст"."""
    words = tokens(text)
    return (" " if all(len(word) == 1 for word in words) else "").join(words)


def slips(text: str, known: Vocabulary[str]) -> list[str]:
    """The names that are one letter off: a typo, or a Russian word in another case."""
    word = _squeezed(text)
    if len(word) < _SHORTEST_GUESS:
        return []
    effort.spend(len(known))
    return [key for key, names in known.items() if any(OSA.distance(word, _squeezed(name)) <= 1 for name in names)]


def _is_slip(typed: str, name: str) -> bool:
    """A letter dropped or doubled, or two swapped, in a long name."""
    dropped = (name[:at] + name[at + 1 :] for at in range(1, len(name)))
    doubled = (name[: at + 1] + name[at:] for at in range(len(name)))
    swapped = (name[:at] + name[at + 1] + name[at] + name[at + 2 :] for at in range(len(name) - 1))
    return len(name) >= _SHORTEST_MISTYPED and typed in (*dropped, *doubled, *swapped)


class Lexicon:
    """Some keys, by their spellings in some glossaries. Of two keys with one spelling, the first has it."""

    def __init__(self, keys: Iterable[str], *glossaries: str) -> None:
        self._names = {key: [name for each in glossaries for name in spellings(each, key)] for key in keys}
        self._keys = {_squeezed(name): key for key, names in reversed(self._names.items()) for name in names}

    def get(self, text: str) -> str | None:
        word = _squeezed(text)
        # A word that is all Latin is left so: "HP" is not the Russian for Weapon Skill.
        if word in self._keys or word.isascii():
            return self._keys.get(word)
        return self._keys.get(word.translate(TO_LATIN)) or self._keys.get(word.translate(TO_CYRILLIC))

    def phrases(self, words: Sequence[str]) -> list[tuple[str | None, str]]:
        """The words as the longest names that they make, each with its key, or with None if it is no name."""
        found = []
        at = 0
        while at < len(words):
            longest = min(LONGEST_PHRASE, len(words) - at)
            size = next((size for size in range(longest, 1, -1) if self._spans(words[at : at + size])), 1)
            phrase = " ".join(words[at : at + size])
            found.append((self.get(phrase), phrase))
            at += size
        return found

    def _spans(self, words: Sequence[str]) -> bool:
        return all(map(tokens, words)) and self.get(" ".join(words)) is not None

    def within(self, text: str) -> list[str]:
        return list(dict.fromkeys(key for key, _ in self.phrases(tokens(text)) if key))

    def roughly(self, text: str) -> str | None:
        """The one name that is this with a typo, or that this abbreviates."""
        found = matches(text, self._names) if len(_squeezed(text)) >= _SHORTEST_GUESS else []
        return found[0] if len(found) == 1 else None

    def mistyped(self, text: str) -> str | None:
        """The rough name, if a slip of the hand explains it. Celebrity is near Celerity, but is a word of its own."""
        key = self.roughly(text)
        return key if key and any(_is_slip(_squeezed(text), _squeezed(name)) for name in self._names[key]) else None

    def translated(self, name: str, *others: str) -> str | None:
        """The key of a name or else of its translation: `Мордобой (Brawl)`, but not `Tumbling (Dexterity)`."""
        name = name.strip()
        translations = (each for each in others if each.isascii() != name.isascii())
        return next(filter(None, map(self.get, (name, *translations))), None)

    def pattern(self, key: str) -> str:
        """A regular expression for its spellings in folded text."""
        return any_of(map(fold, self._names[key]))
