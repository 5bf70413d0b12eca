"""Deleting all that is kept about a person."""

from dataclasses import replace

from core.chronicle.clues import Clue
from core.fight import codec
from tgbot.i18n.matching import fold
from tgbot.services import chronicle
from tgbot.services.entries import EntryKind, SeenBy
from tgbot.storage import outbox
from tgbot.storage.models import Entry, Message, Person, Table


def forget(person: Person) -> None:
    """Sheets, seats and participants go with the person. A group's fight keeps its combatants, for the GM to run."""
    Table.delete().where(Table.chat_id == person.id).execute()
    outbox.forget_chat(person.id)
    _delete_entries(person)
    _unsign_clues(person)
    person.delete_instance()


def _delete_entries(person: Person) -> None:
    """A roll may bear any name that they have had in Telegram. One on a card is a character's, and counts there."""
    rolls = (Entry.kind == EntryKind.ROLL) & Entry.card_id.is_null()
    notes = (Entry.kind == EntryKind.CLUE) & (Entry.seen_by == SeenBy.GM)
    edits = (Entry.kind == EntryKind.CHANGE) & (Entry.seen_by == SeenBy.AUTHOR_AND_GM)
    own = Entry.select(Entry.id).where(Entry.author == person, rolls | notes | edits)
    Message.delete().where(Message.entry.in_(own), ~Message.pending, ~Message.kept).execute()
    Entry.delete().where(Entry.id.in_(own)).execute()


def _unsign_clues(person: Person) -> None:
    # Naming the tables lets the search use the index of kinds.
    clues = Entry.select().where(Entry.table.in_(Table.select(Table.id)), Entry.kind == EntryKind.CLUE)
    for entry in list(clues.where(Entry.events.cast("TEXT").contains(f'"author_id":{person.id},'))):
        [clue] = chronicle.events_of(entry)
        assert isinstance(clue, Clue)
        entry.events = [codec.dump_event(replace(clue, author="", author_id=None, link=""))]
        entry.words = fold(f"{clue.text} {clue.comment}")
        entry.save()
        Message.delete().where(Message.entry == entry, ~Message.pending, ~Message.kept).execute()
