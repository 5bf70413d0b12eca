"""/help and /cancel, which serve every feature without being told of it."""

from tgbot.i18n.language import Words, phrase
from tgbot.i18n.markup import BLANK, Line, bold, join, spaced
from tgbot.kit import Back, Button, Chats, Event, Feature, Go, Request, Screen, View, find, navigation
from tgbot.kit.feature import Command
from tgbot.kit.guards import anyone
from tgbot.kit.screens import button, grid

feature = Feature()

# Each page's title, its button, and its first line.
_PAGES = {
    "players": (
        phrase("For players"),
        phrase("‹ For players"),
        phrase("On your turn tap a target, then Roll. Everything else is under More…"),
    ),
    "gm": (
        phrase("For the GM"),
        phrase("For the GM ›"),
        phrase("You can tap anyone's buttons. Rulings are under ⚙️ GM on the card."),
    ),
    "private": (
        phrase("In private"),
        phrase("In private ›"),
        phrase("Your sheets live in our private chat. To bring one in, just paste it there."),
    ),
}


class Page(Button, verb="page"):
    name: str = "players"


def _page_of(command: Command) -> str:
    return "private" if command.chats is Chats.PRIVATE else "gm" if command.who.for_gm else "players"


def _line(_: Words, command: Command) -> Line:
    return join(" — ", [spaced(f"/{command.name}", _.example(command.name)), _.say(command.about)])


def _draw(view: View, page: Page) -> Screen:
    _ = view.words.about(view.game)
    title, _label, first = _PAGES[page.name]
    commands = [each for each in view.bot.features.commands.values() if _page_of(each) == page.name]
    return Screen(
        [bold(_.say(title)), _.say(first), BLANK, *(_line(_, each) for each in commands)],
        grid(button(_.say(label), Page(name)) for name, (_title, label, _first) in _PAGES.items() if name != page.name),
    )


HELP = feature.state("help", Page, who=anyone, draw=_draw)
HELP.on(Page)(lambda request, page, tapped: HELP(Page(find(tapped.name, _PAGES))))
HELP.on(Back)(lambda request, page, tapped: HELP())


@feature.command("cancel", phrase("drop what you were entering"), who=anyone)
def cancel(request: Request) -> None:
    _ = request.words
    if not navigation.cancel(request):
        request.say(_("There is nothing to cancel."))


@feature.command("help", phrase("how it works"), who=anyone)
def show_help(request: Request) -> Go:
    return HELP()


@feature.on(Event.TEXT)
def stray_text(request: Request) -> None:
    _ = request.words
    request.say(_("I did not understand that. /help says what I can do, and /sheets opens your characters."))


@feature.on(Event.PHOTO)
@feature.on(Event.MEDIA)
def not_text(request: Request) -> None:
    _ = request.words
    request.say(
        _("I can read only text. Paste a sheet here, or send it as a text file. /help says what else I can do.")
    )
