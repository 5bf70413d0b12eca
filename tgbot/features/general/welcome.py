"""/start, the links that lead to it, and being added to a group."""

from collections.abc import Iterator

from tgbot.i18n.language import phrase
from tgbot.kit import Empty, Event, Feature, InlineButton, Outcome, Request, View, navigation
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone
from tgbot.kit.screens import link
from tgbot.table.fight_card import publishing
from tgbot.table.greeting import GREETING, Row

feature = Feature()


@GREETING.shows(Row.GROUP)
def _add_to_a_group(view: View, draft: Empty) -> Iterator[InlineButton]:
    _ = view.words
    if view.private:
        yield link(_("👥 Add to a group"), f"https://t.me/{view.bot.username}?startgroup=table")


@feature.on(Event.ADDED_TO_GROUP)
def added(request: Request) -> Outcome:
    return publishing.show_again(request, request.running) if request.running else GREETING()


@feature.command("start", phrase("start here"), who=anyone, needs_a_table=False)
def start(request: Request, payload: Everything) -> Outcome:
    if not request.private:
        # Following "Add to a group" sends this straight after the greeting.
        return None if payload == "table" else GREETING()
    return None if navigation.follow_link(request, payload) else GREETING()
