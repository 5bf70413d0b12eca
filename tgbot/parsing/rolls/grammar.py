"""The words that a roll may use."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from tgbot.i18n.glossary import spellings
from tgbot.i18n.language import Words
from tgbot.i18n.matching import Tokens, Vocabulary, tokens

# Each spelling, word by word, and the key that it stands for.
Phrases = Mapping[Tokens, str]


def phrases(known: Vocabulary[str]) -> Phrases:
    return {tokens(name): key for key, names in known.items() for name in names}


@cache
def keywords(key: str) -> Phrases:
    """One entry of `locales/*/rolls.toml`."""
    return phrases({key: spellings("rolls", f"roll_{key}")[1:]})


@dataclass(frozen=True)
class Grammar:
    """What one game, and one sheet in it, add to plain dice."""

    words: Words
    # What can be rolled, and what can only be added to dice.
    traits: Vocabulary[str]
    numbers: Vocabulary[str]
    # As in `Checks`.
    pools: bool
    grades: Mapping[str, int]
    # The traits that come in kinds, and the kinds that are known for each.
    subtypes: Mapping[str, Vocabulary[str]]
    # Whether any other text can be a subtype too.
    open_subtypes: bool
    # The sheet's specialties by trait, and its saved rolls by name.
    specialties: Mapping[str, str] = field(default_factory=dict)
    saved: Mapping[str, str] = field(default_factory=dict)
    # Whether a test can be assisted, and the names of those who might.
    assisted: bool = False
    company: tuple[str, ...] = ()
    # Checks with a name of their own, which only a roll's first word can be, and the ratings of those that take one.
    named: Vocabulary[str] = field(default_factory=dict)
    rated: Mapping[str, range] = field(default_factory=dict)
