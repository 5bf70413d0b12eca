"""A table's entries: in words, and as messages that Undo strikes through."""

from markupsafe import Markup

from core.fight.events import Event
from tgbot.games.audience import Audience
from tgbot.i18n.folding import folded
from tgbot.i18n.language import Words
from tgbot.i18n.markup import Line, pages, struck
from tgbot.kit.cards import Card
from tgbot.services import entry_kinds
from tgbot.services.chronicle import Entry
from tgbot.services.entries import SeenBy
from tgbot.storage import outbox
from tgbot.table import party_card, story

# Old messages are let go of now and then, not at every roll.
_TIDY_EVERY = 16


def reader(entry: Entry, language: str, *, gm: bool = False) -> Audience:
    """The audience for an entry. An NPC's numbers that were secret when it was made stay so for all but the GM."""
    open_npcs = entry.seen_by in (SeenBy.TABLE_IN_FULL, SeenBy.GM)
    return Audience(Words(language, entry.ruleset), gm or open_npcs, gm or not SeenBy(entry.seen_by).is_table)


def told(audience: Audience, entry: Entry, events: list[Event] | None = None) -> list[Line]:
    """The entry in words. Pass its `events` if they are at hand, to save loading them."""
    return story.tap(audience, entry_kinds.events(entry) if events is None else events, entry.narration)


def post(entry: Entry, chat_id: int, thread_id: int, lines: list[Line], reply_to: int | None = None) -> None:
    """Post an entry's lines, as messages that Undo will strike through."""
    if reply_to is None and chat_id < 0:
        reply_to = party_card.post_above(entry.table)
    for page in pages(folded(lines)):
        outbox.say(chat_id, thread_id, str(page), reply_to, entry.id)
    if entry.id % _TIDY_EVERY == 0:
        outbox.forget_old_entries(chat_id)


def post_at_the_table(entry: Entry, events: list[Event] | None = None) -> None:
    table = entry.table
    post(entry, table.chat_id, table.thread_id, told(reader(entry, table.language), entry, events))


def is_told_below(entry: Entry, card: Card) -> bool:
    above = card.message
    return any(each.chat_id == above.chat_id and each.id > above.id for each in outbox.telling(entry.id))


def strike_through(entry: Entry) -> None:
    for message in outbox.telling(entry.id):
        outbox.rewrite(message, str(struck(Markup(message.text))), [])
