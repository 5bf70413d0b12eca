"""A table's entries: storing them, posting them to those who may see them, and striking them through on Undo."""

from markupsafe import Markup

from core.fight.events import Event
from core.refusal import require
from tgbot.games.audience import Audience
from tgbot.i18n.folding import folded
from tgbot.i18n.language import Words
from tgbot.i18n.markup import Line, pages, plain, struck
from tgbot.i18n.matching import fold
from tgbot.kit import Request, cards, navigation
from tgbot.services import chronicle, entries
from tgbot.services.chronicle import Entry
from tgbot.services.denials import Denied
from tgbot.services.entries import EntryKind, SeenBy
from tgbot.services.party import Happening, Party
from tgbot.storage import outbox
from tgbot.storage.models import Card
from tgbot.table import party_card, story
from tgbot.table.fight_card import publishing

# Old messages are let go of now and then, not at every roll.
_TIDY_EVERY = 16


def reader(entry: Entry, language: str, *, gm: bool = False) -> Audience:
    """The audience for an entry. An NPC's numbers that were secret when it was made stay so for all but the GM."""
    open_npcs = entry.seen_by in (SeenBy.TABLE_IN_FULL, SeenBy.GM)
    return Audience(Words(language, entry.ruleset), gm or open_npcs)


def told(audience: Audience, entry: Entry, events: list[Event] | None = None) -> list[Line]:
    """The entry in words. Pass its `events` if they are at hand, to save loading them."""
    return story.tap(audience, chronicle.events_of(entry) if events is None else events, entry.narration)


def _seen_by(request: Request, party: Party, happening: Happening, kind: EntryKind) -> SeenBy:
    """Who may see a new entry. Of what a GM does in private, the group sees only changes to its own characters."""
    at_the_table = request.chat_id == party.table.chat_id
    only_npcs = happening.changed and all(member.who.npc for member, _ in happening.changed)
    return (
        entries.seen_by_the_table(party.table)
        if at_the_table or not (kind is EntryKind.ROLL or only_npcs)
        else SeenBy.GM
    )


def keep(
    request: Request,
    party: Party,
    happening: Happening,
    kind: EntryKind,
    *,
    narration: str = "",
    seen_by: SeenBy | None = None,
    on: Card | None = None,
) -> Entry:
    """Store an entry with all that it changes, and post nothing. An entry that is `on` a card is drawn by that card."""
    seen_by = seen_by or _seen_by(request, party, happening, kind)
    details = {"author": request.person, "narration": narration, "card_id": on.id if on else None}
    entry = entries.new(party.table, party.rules.id, kind, seen_by, **details)
    entry.words = fold(" ".join(map(plain, told(reader(entry, party.table.language), entry, happening.events))))
    for member, _ in happening.changed:
        require(member.character or member.fighting, Denied.ONLY_A_TEMPLATE, name=member.name)
    for fight in chronicle.keep(party, happening, entry):
        publishing.refresh(request, fight)
    if on is None and seen_by.is_table and (happening.changed or kind is EntryKind.CHANGE):
        party_card.refresh(request, party.table)
    return entry


def post(entry: Entry, chat_id: int, thread_id: int, lines: list[Line], reply_to: int | None = None) -> None:
    """Post an entry's lines, as messages that Undo will strike through."""
    if reply_to is None and chat_id < 0:
        reply_to = party_card.post_above(entry.table)
    for page in pages(folded(lines)):
        outbox.say(chat_id, thread_id, str(page), reply_to, entry.id)
    if entry.id % _TIDY_EVERY == 0:
        outbox.forget_old_entries(chat_id)


def record(
    request: Request, party: Party, happening: Happening, kind: EntryKind, *, narration: str = "", closing: bool = False
) -> Entry:
    """Store an entry and post it: here, and at the table if they may see it.

    With `closing`, it replaces the tapped card.
    """
    entry, table = keep(request, party, happening, kind, narration=narration), party.table
    lines = told(reader(entry, request.words.language, gm=request.private), entry, happening.events)
    if closing and request.card:
        request.card.message.entry = entry
        cards.close(request.card, folded(lines))
    else:
        post(entry, request.chat_id, request.thread_id, lines, request.reply_to)
    if request.chat_id != table.chat_id and SeenBy(entry.seen_by).is_table:
        post(entry, table.chat_id, table.thread_id, told(reader(entry, table.language), entry, happening.events))
    return entry


def take_back(request: Request, entry: Entry) -> None:
    publishing.refresh(request, chronicle.undo(entry, request.dice))
    for message in outbox.telling(entry.id):
        outbox.rewrite(message, str(struck(Markup(message.text))), [])
    if entry.card_id and (card := cards.by_id(entry.card_id)):
        navigation.redraw_elsewhere(request, card)
    if SeenBy(entry.seen_by).is_table:
        party_card.refresh(request, entry.table)
