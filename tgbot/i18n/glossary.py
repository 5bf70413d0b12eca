"""The names of traits, gear and moves, and the other things that people call them."""

import tomllib
from functools import cache
from importlib.resources import files

LOCALES = files("locales")
# Each language by its own name.
LANGUAGES = {"en": "English", "ru": "Русский"}
SHARED = "shared"

Names = dict[str, tuple[str, ...]]


@cache
def table(language: str, game: str, part: str) -> Names:
    """`part` is "names" or "menu". An entry lists the name shown, then others accepted, between bars."""
    entries = tomllib.loads((LOCALES / language / f"{game}.toml").read_text(encoding="utf-8"))[part]
    own = {key: tuple(name.strip() for name in names.split("|")) for key, names in entries.items()}
    return own if game == SHARED else table(language, SHARED, part) | own


@cache
def everyday(kind: str) -> frozenset[str]:
    """One list of `locales/*/words.toml`, in every language at once."""
    texts = ((LOCALES / language / "words.toml").read_text(encoding="utf-8") for language in LANGUAGES)
    return frozenset(word for text in texts for word in tomllib.loads(text)[kind].split())


@cache
def spellings(game: str, key: str) -> tuple[str, ...]:
    """Everything that may be typed for it, in every language at once."""
    return (key, *(name for language in LANGUAGES for name in table(language, game, "names").get(key, ())))
