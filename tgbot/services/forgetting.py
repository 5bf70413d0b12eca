"""Deleting all that is kept about a person."""

import json
import re
from html import unescape
from typing import Any

from tgbot.i18n.markup import without_mentions
from tgbot.services import sheet_notes, tables
from tgbot.services.by_post import attendance
from tgbot.services.entry_kinds import KINDS
from tgbot.services.sheet_notes import objects_in
from tgbot.storage import outbox
from tgbot.storage.models import Card, Character, Entry, EntrySheet, Job, Message, NoteLine, Person, Seat, Table

# In place of a Telegram user. A bot is taken for nobody.
_NOBODY = {"id": 0, "is_bot": True, "first_name": "?"}


def tables_of(person: Person) -> list[Table]:
    """The groups' tables that may hold something of theirs. One can roll, or be quoted, without a seat."""
    changed = EntrySheet.select(EntrySheet.entry).join(Character).where(Character.owner == person)
    known = Table.id.in_(Seat.select(Seat.table).where(Seat.person == person))
    known |= Table.id.in_(Entry.select(Entry.table).where(Entry.author == person))
    known |= Table.id.in_(Entry.select(Entry.table).where(Entry.id.in_(changed)))
    known |= Table.id.in_(NoteLine.select(NoteLine.table).where(NoteLine.author_id == person.id))
    found = Table.select().where(known, Table.chat_id < 0).order_by(Table.id)
    return [topic for each in tables.one_a_chronicle(found) for topic in tables.of_chronicle(each)]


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
    for kind in KINDS.values():
        kind.forget(person)
    attendance.forget(person.id)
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
