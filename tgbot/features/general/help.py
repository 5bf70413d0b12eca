"""/help and /cancel, which serve every feature without being told of it."""

import tomllib
from functools import cache

from core.refusal import Refusal
from core.rulesets import RULESETS
from tgbot.i18n import word_forms
from tgbot.i18n.folding import folded
from tgbot.i18n.glossary import LANGUAGES, LOCALES
from tgbot.i18n.language import Words, phrase
from tgbot.i18n.markup import BLANK, Line, bold, join, spaced
from tgbot.kit import Back, Button, Event, Feature, Go, Request, Screen, Topic, View, navigation
from tgbot.kit.arguments import Everything
from tgbot.kit.feature import Command
from tgbot.kit.guards import anyone
from tgbot.kit.screens import back, button, grid
from tgbot.parsing.unreadable import Unreadable
from tgbot.table.greeting import FIRST_FOR_PLAYERS, gm_commands

feature = Feature()

_MOST_FOUND = 5
_LONGEST_WISH = 200
_TOPICS = {
    Topic.ROLLS: phrase("🎲 Rolls"),
    Topic.LEDGER: phrase("🩸 Wounds, XP"),
    Topic.STORY: phrase("🗂 Notes"),
    Topic.FIGHTS: phrase("⚔️ Your turn"),
    Topic.RUNNING: phrase("👤 Run a fight"),
    Topic.SHEETS: phrase("📜 Sheets"),
    Topic.TABLE: phrase("👥 Party"),
    Topic.OTHER: phrase("⚙️ Other"),
}
_HINTS = {
    Topic.TABLE: phrase("Improve on your sheet spends experience. Export in the journal sends the whole chronicle."),
    Topic.FIGHTS: phrase("On your turn tap a target, then Roll. Everything else is under More…"),
    Topic.RUNNING: phrase("Open a fight, bring in the party and NPCs, and start. You can tap anyone's buttons."),
    Topic.SHEETS: phrase("Your sheets live in our private chat. To bring one in, just paste it there."),
}


class Page(Button, verb="page"):
    """Any name that is not a topic's is the first page."""

    name: str = "players"


def _line(_: Words, command: Command) -> Line:
    return join(" — ", [spaced(f"/{command.name}", _.example(command.name)), _.say(command.about)])


def _by_role(_: Words, players: list[Command], gm: list[Command]) -> list[Line]:
    lines: list[Line] = [_line(_, each) for each in players]
    return [*lines, *([BLANK, bold(_("For the GM"))] if gm else []), *(_line(_, each) for each in gm)]


def _first_page(_: Words, commands: dict[str, Command]) -> list[Line]:
    return [
        bold(_("For players")),
        *(_line(_, commands[name]) for name in FIRST_FOR_PLAYERS),
        BLANK,
        gm_commands(_),
        BLANK,
        _("What do you want to do? Pick a topic, or ask: /help give money"),
    ]


def _draw(view: View, page: Page) -> Screen:
    _, commands = view.words.about(view.game), view.bot.features.commands
    others = [button(_.say(label), Page(topic)) for topic, label in _TOPICS.items()]
    if page.name not in _TOPICS:
        return Screen(_first_page(_, commands), grid(others, most=2))
    topic = Topic(page.name)
    listed = [each for each in commands.values() if each.topic is topic and each.fits(RULESETS[view.game])]
    roles = ([each for each in listed if each.who.for_gm is for_gm] for for_gm in (False, True))
    lines = [_line(_, each) for each in listed] if topic is Topic.RUNNING else _by_role(_, *roles)
    hint = [_.say(_HINTS[topic])] if topic in _HINTS else []
    rows = [[back(_)]]
    return Screen(folded([bold(_.say(_TOPICS[topic])), *hint, BLANK, *lines], rows), rows)


HELP = feature.state("help", Page, who=anyone, draw=_draw)
HELP.on(Page)(lambda request, page, tapped: HELP(tapped))
HELP.on(Back)(lambda request, page, tapped: HELP())


@feature.command(
    "cancel", phrase("drop what you were entering, or your plan"), who=anyone, acts=True, needs_a_table=False
)
def cancel(request: Request) -> None:
    _ = request.words
    try:
        cancelled = navigation.cancel(request)
    except Refusal:
        # What is half done on the card is somebody else's.
        if navigation.notify(request, Event.CANCEL):
            return
        raise
    if not cancelled and not navigation.notify(request, Event.CANCEL):
        request.say(_("There is nothing to cancel."))


@cache
def _wishes() -> dict[str, list[str]]:
    """By command, the words that find it, in every language at once."""
    wishes: dict[str, list[str]] = {}
    for language in LANGUAGES:
        for name, text in tomllib.loads((LOCALES / language / "wishes.toml").read_text(encoding="utf-8")).items():
            wishes.setdefault(name, []).extend(word_forms.words(text))
    return wishes


def _wanted(wish: str, commands: list[Command]) -> list[Command]:
    """Those that answer to the most of its words. One that it names comes first."""
    words = set(word_forms.words(wish[:_LONGEST_WISH]))
    scores = {
        each.name: sum(word_forms.is_among(word, [each.name, *_wishes().get(each.name, [])]) for word in words)
        for each in commands
    }
    best = max(scores.values())
    found = [each for each in commands if best and scores[each.name] == best]
    return sorted(found, key=lambda each: each.name not in words)[:_MOST_FOUND]


@feature.command("help", phrase("how it works"), who=anyone, needs_a_table=False)
def show_help(request: Request, wish: Everything) -> Go | None:
    if not wish:
        return HELP()
    _ = request.words.about(request.game)
    commands = [each for each in request.bot.features.commands.values() if each.fits(RULESETS[request.game])]
    if found := _wanted(wish, commands):
        return request.say(*(_line(_, each) for each in found))
    return request.say(_("I found no command for that. Try another word, or /help for the topics."))


@feature.on(Event.TEXT)
def stray_text(request: Request) -> None:
    _ = request.words
    request.say(_("I did not understand that. /help says what I can do, and /sheets opens your characters."))


@feature.on(Event.PHOTO)
def stray_photo(request: Request) -> None:
    raise Refusal(Unreadable.PICTURE)


@feature.on(Event.MEDIA)
def not_text(request: Request) -> None:
    _ = request.words
    request.say(
        _("I can read only text. Paste a sheet here, or send it as a text file. /help says what else I can do.")
    )
