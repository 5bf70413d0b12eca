"""Sentences in one language. They come out as markup, with everything put into them escaped."""

from dataclasses import dataclass
from enum import Enum
from functools import cache
from gettext import NullTranslations
from io import BytesIO

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal
from babel.support import Translations
from markupsafe import Markup

from tgbot.i18n import glossary

SOURCE_LANGUAGE = "en"
READ_RUSSIAN = ("ru", "uk", "be", "kk")

Phrase = str | tuple[str, str]


def phrase(text: str) -> Phrase:
    """Mark a sentence in a table for translation."""
    return text


def counted(one: str, many: str) -> Phrase:
    """The same for a sentence that depends on `n`."""
    return one, many


class Reason(Enum):
    """Base of the bot's own refusals. Each member's value is its `phrase`."""


def language_for(telegram_code: str | None) -> str:
    code = (telegram_code or "").split("-")[0].lower()
    return "ru" if code in READ_RUSSIAN else code if code in glossary.LANGUAGES else SOURCE_LANGUAGE


@cache
def _translations(language: str) -> NullTranslations:
    """Compiled in memory, so neither a checkout nor a wheel needs a build step."""
    if language == SOURCE_LANGUAGE:
        return NullTranslations()
    compiled = BytesIO()
    with (glossary.LOCALES / language / "messages.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return Translations(compiled)


@dataclass(frozen=True)
class Words:
    """Called `_` wherever it is used, which is how Babel finds the sentences."""

    language: str
    game: str = glossary.SHARED

    def about(self, game: str) -> "Words":
        return Words(self.language, game)

    def __call__(self, text: str, /, **parts: object) -> Markup:
        return Markup(_translations(self.language).gettext(text)).format(**parts)

    def plural(self, one: str, many: str, n: int, /, **parts: object) -> Markup:
        return Markup(_translations(self.language).ngettext(one, many, abs(n))).format(**parts | {"n": minus(n)})

    def say(self, said: Phrase, /, **parts: object) -> Markup:
        if isinstance(said, str):
            return self(said, **parts)
        return self.plural(said[0], said[1], int(str(parts["n"])), **parts)

    def name(self, key: str) -> str:
        """What a trait or an item is called. One that a person named stands as they wrote it."""
        return glossary.table(self.language, self.game, "names").get(key, (key,))[0]

    def title(self, key: str) -> str:
        name = self.name(key)
        return name[:1].upper() + name[1:]

    def menu(self, key: str) -> str:
        labels = glossary.table(self.language, self.game, "menu")
        return labels[key][0] if key in labels else self.title(key)

    def example(self, command: str) -> str:
        """Arguments that work in this game, for a command that has an example."""
        return glossary.table(self.language, self.game, "menu").get(f"{command}_example", ("",))[0]

    def decimal(self, number: float) -> str:
        return format_decimal(number, format="0.0", locale=self.language)


def minus(number: int) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
