"""/start, the links that lead to it, and being added to a group."""

import re
from collections.abc import Iterator

from tgbot.i18n.language import phrase
from tgbot.kit import Chats, Empty, Event, Feature, InlineButton, Outcome, Request, View, navigation
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone
from tgbot.kit.screens import link
from tgbot.table.fight_card import publishing
from tgbot.table.greeting import GREETING, Row

feature = Feature()

_ID = re.compile("[0-9]{1,12}")


@GREETING.shows(Row.GROUP)
def _add_to_a_group(view: View, draft: Empty) -> Iterator[InlineButton]:
    _ = view.words
    if view.private:
        yield link(_("👥 Add to a group"), f"https://t.me/{view.bot.username}?startgroup=table")


@feature.on(Event.ADDED_TO_GROUP)
def added(request: Request) -> Outcome:
    return publishing.show_again(request, request.running) if request.running else GREETING()


@feature.command("start", phrase("start here"), who=anyone)
def start(request: Request, payload: Everything) -> Outcome:
    """A link's payload is a private chat's command or a feature's link, and then its argument."""
    features, (name, _, argument) = request.bot.features, payload.partition("_")
    if not request.private:
        # Following "Add to a group" sends this straight after the greeting.
        return None if name == "table" else GREETING()
    if name in features.links and _ID.fullmatch(argument):
        return features.links[name](request, int(argument))
    if name in features.commands and features.commands[name].chats is Chats.PRIVATE:
        request.args = argument
        return navigation.run(request, features.commands[name])
    return GREETING()
