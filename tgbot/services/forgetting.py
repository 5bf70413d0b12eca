"""Deleting all that is kept about a person."""

import json
import re
from dataclasses import replace
from html import unescape
from typing import Any

from core.chronicle.clues import Clue
from core.fight import codec
from tgbot.i18n.markup import without_mentions
from tgbot.i18n.matching import fold
from tgbot.services import chronicle, sheet_notes
from tgbot.services.entries import EntryKind, SeenBy
from tgbot.services.sheet_notes import objects_in
from tgbot.storage import outbox
from tgbot.storage.models import Card, Character, Entry, EntrySheet, Job, Message, Person, Seat, Table

# In place of a Telegram user. A bot is taken for nobody.
_NOBODY = {"id": 0, "is_bot": True, "first_name": "?"}


def tables_of(person: Person) -> list[Table]:
    """The groups' tables that may hold something of theirs. One can roll, or be quoted, without a seat."""
    changed = EntrySheet.select(EntrySheet.entry).join(Character).where(Character.owner == person)
    known = Table.id.in_(Seat.select(Seat.table).where(Seat.person == person))
    known |= Table.id.in_(Entry.select(Entry.table).where(Entry.author == person))
    known |= Table.id.in_(Entry.select(Entry.table).where(Entry.id.in_(changed)))
    known |= Table.id.in_([each.table_id for each in _signed_clues(person)])
    return list(Table.select().where(known, Table.chat_id < 0).order_by(Table.id))


def reading_their_sheets(person: Person) -> list[Card]:
    """The cards on which a GM has one of their sheets open."""
    own = {each.id for each in Character.select().where(Character.owner == person)}
    return [each for each in Card.select().where(Card.place == "reading") if each.draft["sheet"] in own]


def is_named(person: Person, card: Card) -> bool:
    stored = unescape(card.message.text) + json.dumps([card.message.keyboard, card.draft], ensure_ascii=False)
    return bool(re.search(rf"(?<!\w)({person.id}|{re.escape(person.name)})(?!\w)", stored))


def forget(person: Person, played_at: list[Table]) -> None:
    """Sheets, seats and participants go with the person. A group's fight keeps its combatants, for the GM to run."""
    Table.delete().where(Table.chat_id == person.id).execute()
    outbox.forget_chat(person.id)
    sheet_notes.erase(person, played_at)
    _delete_entries(person)
    _unsign_clues(person)
    _unmention(person)
    _leave_drafts_and_jobs(person)
    person.delete_instance()


def _unmention(person: Person) -> None:
    for message in list(Message.select().where(Message.text.contains(f'={person.id}"'))):
        message.text = without_mentions(message.text, person.id)
        message.save()


def _leave_drafts_and_jobs(person: Person) -> None:
    """A draft says who last worked on its card. It may hold a Telegram user, as may an update that waits."""
    for card in list(Card.select().where(Card.draft.cast("TEXT").contains(str(person.id)))):
        draft = _without_user(card.draft, person)
        card.draft = draft | {"used_by": None} if draft.get("used_by") == person.id else draft
        card.save()
    for job in list(Job.select()):
        parts = (each for each in job.telegram_update.values() if isinstance(each, dict))
        if any(each.get("from", {}).get("id") == person.id for each in parts):
            job.delete_instance()
        else:
            job.telegram_update = _without_user(job.telegram_update, person)
            job.save()


def _without_user(stored: Any, person: Person) -> Any:
    for each in objects_in(stored):
        if each.get("id") == person.id and "first_name" in each:
            each.clear()
            each.update(_NOBODY)
    return stored


def _delete_entries(person: Person) -> None:
    """A roll may bear any name that they have had in Telegram. One on a card is a character's, and counts there."""
    rolls = (Entry.kind == EntryKind.ROLL) & Entry.card_id.is_null()
    notes = (Entry.kind == EntryKind.CLUE) & (Entry.seen_by == SeenBy.GM)
    edits = (Entry.kind == EntryKind.CHANGE) & (Entry.seen_by == SeenBy.AUTHOR_AND_GM)
    own = Entry.select(Entry.id).where(Entry.author == person, rolls | notes | edits)
    Message.delete().where(Message.entry.in_(own), ~Message.pending, ~Message.kept).execute()
    Entry.delete().where(Entry.id.in_(own)).execute()


def _signed_clues(person: Person) -> list[Entry]:
    # Naming the tables lets the search use the index of kinds.
    clues = Entry.select().where(Entry.table.in_(Table.select(Table.id)), Entry.kind == EntryKind.CLUE)
    return list(clues.where(Entry.events.cast("TEXT").contains(f'"author_id":{person.id},')))


def _unsign_clues(person: Person) -> None:
    for entry in _signed_clues(person):
        [clue] = chronicle.events_of(entry)
        assert isinstance(clue, Clue)
        entry.events = [codec.dump_event(replace(clue, author="", author_id=None, link=""))]
        entry.words = fold(f"{clue.text} {clue.comment}")
        entry.save()
        Message.delete().where(Message.entry == entry, ~Message.pending, ~Message.kept).execute()
