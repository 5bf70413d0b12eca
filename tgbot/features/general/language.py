"""/language."""

from collections.abc import Iterator
from typing import Annotated

from markupsafe import Markup

from tgbot.features.general import seats
from tgbot.i18n.glossary import LANGUAGES, SHARED
from tgbot.i18n.language import Words, phrase
from tgbot.i18n.matching import vocabulary
from tgbot.kit import Button, Close, Empty, Feature, Go, InlineButton, Outcome, Request, Screen, View, find
from tgbot.kit.guards import anyone
from tgbot.kit.screens import button
from tgbot.parsing.arguments import Name
from tgbot.services import tables
from tgbot.services.seating import people
from tgbot.table.greeting import GREETING, Row

feature = Feature()

_LANGUAGE = Name(vocabulary(SHARED, LANGUAGES), LANGUAGES.__getitem__)


class Speak(Button, verb="language"):
    language: str


def _draw(view: View, draft: Empty) -> Screen:
    _ = view.words
    return Screen([_("Choose a language.")], [[button(name, Speak(code)) for code, name in LANGUAGES.items()]])


CHOOSING = feature.state("languages", Empty, who=anyone, draw=_draw)


def _speak(request: Request, language: str) -> bool:
    """Returns whether the chat's language changed. A player changes only their own."""
    if not tables.may_arrange(request.table, request.person):
        people.set_own_language(request.person, language)
        _ = request.own_words
        request.respond(_("I will speak English with you in private. The GM chooses the group's language."))
        return False
    tables.set_language(request.table, request.person, language)
    seats.redraw_all(request, request.table)
    return True


def _changed(_: Words) -> Markup:
    return _("From now on I speak English here.")


@feature.command("language", phrase("change the language"), who=anyone, needs_a_table=False)
def language(request: Request, code: Annotated[str, _LANGUAGE] = "") -> Outcome:
    if not code:
        return CHOOSING()
    if _speak(request, code):
        request.say(_changed(request.words))
    return None


@CHOOSING.on(Speak)
def choose(request: Request, draft: Empty, speak: Speak) -> Outcome:
    return Close([_changed(request.words)]) if _speak(request, find(speak.language, LANGUAGES)) else None


@GREETING.shows(Row.LANGUAGES)
def _other_languages(view: View, draft: Empty) -> Iterator[InlineButton]:
    return (button(f"🌐 {name}", Speak(code)) for code, name in LANGUAGES.items() if code != view.words.language)


@GREETING.on(Speak)
def greet_in(request: Request, draft: Empty, speak: Speak) -> Go:
    _speak(request, find(speak.language, LANGUAGES))
    return GREETING()
