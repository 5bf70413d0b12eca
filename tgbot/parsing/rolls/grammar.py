"""The words that a roll may use."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any, Protocol

from core.fight.contract import AnyRuleset
from tgbot.i18n.glossary import spellings
from tgbot.i18n.language import Words
from tgbot.i18n.matching import Tokens, Vocabulary, tokens, vocabulary

# Each spelling, word by word, and the key that it stands for.
Phrases = Mapping[Tokens, str]


def phrases(known: Vocabulary[str]) -> Phrases:
    return {tokens(name): key for key, names in known.items() for name in names}


@lru_cache(maxsize=64)
def _glossary_phrases(game: str, *keys: str) -> Phrases:
    """Kept between rolls, since most sheets have the same traits."""
    return phrases(vocabulary(game, keys))


@cache
def keywords(key: str) -> Phrases:
    """One entry of `locales/*/rolls.toml`."""
    return phrases({key: spellings("rolls", f"roll_{key}")[1:]})


@lru_cache(maxsize=64)
def short_forms(*traits: str) -> Phrases:
    return phrases({key: spellings("rolls", f"short_{key}")[1:] for key in traits})


class GameWords(Protocol):
    """What a game adds to the names of its traits."""

    open_subtypes: bool

    def own_traits(self, sheet: Any) -> Iterable[str]: ...

    def shadowed(self, sheet: Any) -> Collection[str]: ...

    def subtypes(self, sheet: Any) -> Mapping[str, Vocabulary[str]]: ...


@dataclass(frozen=True)
class Grammar:
    """What one game, and one sheet in it, add to plain dice. The sheet is read only when a roll has a word in it."""

    words: Words
    rules: AnyRuleset
    game: GameWords
    sheet: Any
    # The sheet's saved rolls by name.
    saved: Mapping[str, str]
    # The names of those who might assist.
    company: tuple[str, ...]

    @property
    def pools(self) -> bool:
        return self.rules.checks.pools

    @cached_property
    def traits(self) -> Vocabulary[str]:
        """What can be rolled."""
        checks = self.rules.checks
        plain = (key for key in checks.traits(self.sheet) if key not in checks.named)
        return self._unshadowed((*plain, *self.game.own_traits(self.sheet)))

    @cached_property
    def numbers(self) -> Vocabulary[str]:
        """What can be added to dice."""
        return self._unshadowed(self.rules.checks.numbers(self.sheet))

    @cached_property
    def named(self) -> Vocabulary[str]:
        """Checks with a name of their own, which only a roll's first word can be."""
        return vocabulary(self.rules.id, self.rules.checks.named)

    @cached_property
    def subtypes(self) -> Mapping[str, Vocabulary[str]]:
        return self.game.subtypes(self.sheet)

    @cached_property
    def specialties(self) -> Mapping[str, str]:
        """By trait."""
        return self.rules.form.specialties(self.sheet)

    @cached_property
    def terms(self) -> Vocabulary[str]:
        """Whatever a sum may name."""
        return {**self.numbers, **self.traits}

    def spelt(self, keys: Iterable[str]) -> Phrases:
        return _glossary_phrases(self.rules.id, *keys)

    def _unshadowed(self, keys: Iterable[str]) -> Vocabulary[str]:
        hidden = self.game.shadowed(self.sheet)
        return vocabulary(self.rules.id, (key for key in keys if key not in hidden))
