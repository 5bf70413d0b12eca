"""The rules, a topic at a time. The words are in `locales/*/GAME.rules.toml`; each game supplies its figures."""

import tomllib
from collections.abc import Callable, Mapping
from functools import cache

from core.rulesets import RULESETS
from tgbot.i18n import glossary
from tgbot.i18n.language import SOURCE_LANGUAGE, Words
from tgbot.i18n.markup import Line, bold

# A game's own part of an entry: the lines under the title.
Describe = Callable[[Words, str], list[Line]]


@cache
def wording(language: str, game: str) -> dict[str, dict[str, str]]:
    """`titles` and `texts` by topic, and the `lines` that many entries share."""
    return tomllib.loads((glossary.LOCALES / language / f"{game}.rules.toml").read_text(encoding="utf-8"))


def _own_titles(language: str, game: str, key: str) -> list[str]:
    titles = wording(language, game)["titles"]
    return [name.strip() for name in titles[key].split("|")] if key in titles else []


@cache
def topics(game: str) -> Mapping[str, tuple[str, ...]]:
    """Every topic, with everything that may be typed for it in every language."""

    def spellings(key: str) -> tuple[str, ...]:
        own = (name for language in glossary.LANGUAGES for name in _own_titles(language, game, key))
        return tuple(dict.fromkeys((*glossary.spellings(game, key), *own)))

    gear = (key for rack in RULESETS[game].form.racks.values() for key in rack)
    powers = (key for name, listed in RULESETS[game].powers.disciplines.items() for key in (name, *listed))
    return {key: spellings(key) for key in (*wording(SOURCE_LANGUAGE, game)["texts"], *gear, *powers)}


def title(_: Words, key: str) -> str:
    """For a house rule, this is also the label of its switch."""
    return next(iter(_own_titles(_.language, _.game, key)), _.title(key))


def summary(_: Words, key: str) -> str:
    """What a house rule does when its switch is on."""
    return text(_, key, {})[0]


def text(_: Words, key: str, figures: Mapping[str, object]) -> list[str]:
    """A topic's own sentences. Most gear has none."""
    return wording(_.language, _.game)["texts"].get(key, "").format_map(figures).splitlines()


def line(_: Words, key: str, /, **figures: object) -> str:
    return wording(_.language, _.game)["lines"][key].format_map(figures)


def entry(_: Words, key: str, describe: Describe) -> list[Line]:
    lines = [bold(title(_, key)), *describe(_, key)]
    if settings := RULESETS[_.game].house_rules.get(key):
        lines.append(line(_, "on_by_default" if settings[0] is True else "off_by_default"))
    return lines
