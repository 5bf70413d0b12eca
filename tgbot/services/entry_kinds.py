"""What differs between the kinds of journal entry: how each is told, filtered, undone and forgotten."""

from enum import StrEnum, auto
from typing import Any

from peewee import fn

from core.chronicle.notes import NotesChanged, WrittenIn
from core.chronicle.rest import ClockMoved, TimePassed
from core.chronicle.things import TallyChanged
from core.fight.events import Event
from core.refusal import require
from tgbot.services import chronicle, entries, tables, taps
from tgbot.services.entries import EntryKind, SeenBy
from tgbot.services.story import counters, note_writing, notes, scenes, story_clock
from tgbot.storage.models import Entry, EntrySheet, Message, NoteLine, NoteReader, Person


class Only(StrEnum):
    """The journal's filters."""

    ALL = auto()
    CLUES = auto()
    CHANGES = auto()


def _drop_messages(of_entries: Any) -> None:
    Message.delete().where(Message.entry.in_(of_entries), ~Message.pending, ~Message.kept).execute()


def _delete(kind: EntryKind, person: Person, which: Any) -> None:
    own = Entry.select(Entry.id).where(Entry.kind == kind, Entry.author == person, which)
    _drop_messages(own)
    Entry.delete().where(Entry.id.in_(own)).execute()


class KindOfEntry:
    """A kind states only what differs from this. The sheets that an entry changed are restored for every kind."""

    def events(self, entry: Entry) -> list[Event]:
        """What it tells."""
        return chronicle.events_of(entry)

    def under(self, only: Only) -> Any:
        """Which of its entries the filter shows: all, none, or those that meet a condition."""
        return False

    def is_passed_over(self, entry: Entry, person: Person, *, in_private: bool) -> bool:
        """Whether the person's /undo keeps it, and goes on to an earlier one."""
        return False

    def undo(self, entry: Entry) -> None:
        """Take back what it changed besides sheets."""

    def forget(self, person: Person) -> None:
        """Delete what it keeps of them, beyond being its author, which the database forgets by itself."""


class _Roll(KindOfEntry):
    def under(self, only: Only) -> Any:
        # A roll may cost Willpower or Fate.
        return only is Only.CHANGES and fn.EXISTS(EntrySheet.select(EntrySheet.id).where(EntrySheet.entry == Entry.id))

    def is_passed_over(self, entry: Entry, person: Person, *, in_private: bool) -> bool:
        return bool(entry.seen_by == SeenBy.AUTHOR) and not in_private

    def forget(self, person: Person) -> None:
        """A roll may bear any name that they have had in Telegram. One on a card is a character's, and counts there."""
        _delete(EntryKind.ROLL, person, Entry.card_id.is_null())


class _Change(KindOfEntry):
    def under(self, only: Only) -> Any:
        return only is Only.CHANGES

    def is_passed_over(self, entry: Entry, person: Person, *, in_private: bool) -> bool:
        if entry.seen_by == SeenBy.AUTHOR:
            return not in_private
        if not entries.is_quiet(entry):
            return False
        # The sheet may have been deleted.
        return entry.author_id != person.id or not (chronicle.sheets_of(entry) or taps.of_entry(entry))

    def undo(self, entry: Entry) -> None:
        scenes.take_back(entry)
        for event in self.events(entry):
            if isinstance(event, TimePassed):
                tables.configure(entry.table, night=entry.night)
            elif isinstance(event, ClockMoved):
                story_clock.take_back(entry.table, event)

    def forget(self, person: Person) -> None:
        _delete(EntryKind.CHANGE, person, Entry.seen_by == SeenBy.AUTHOR_AND_GM)


class _Note(KindOfEntry):
    def _stored(self, entry: Entry) -> NotesChanged:
        [changed] = chronicle.events_of(entry)
        assert isinstance(changed, NotesChanged)
        return changed

    def events(self, entry: Entry) -> list[Event]:
        return [self._stored(entry), *notes.told_in(entry)]

    def under(self, only: Only) -> Any:
        return only is Only.CLUES

    def is_passed_over(self, entry: Entry, person: Person, *, in_private: bool) -> bool:
        """It is taken back only by its author, in the chat where it was written."""
        here = WrittenIn.PRIVATE if in_private and not entry.table.private else WrittenIn.TABLE
        return entry.author_id != person.id or self._stored(entry).chat not in (here, WrittenIn.ANY)

    def undo(self, entry: Entry) -> None:
        before = self._stored(entry).before
        if corrected := {line.id for line in before}:
            require(corrected.isdisjoint(self._corrected_after(entry)), note_writing.NotUndone.CORRECTED)
        note_writing.take_back(entry, before)

    def _corrected_after(self, entry: Entry) -> set[int]:
        later = Entry.select().where(Entry.id > entry.id, Entry.kind == EntryKind.NOTE, ~Entry.undone)
        in_the_chronicle = later.where(Entry.table.in_(tables.ids_in(entry.table.first_id)))
        return {line.id for each in in_the_chronicle for line in self._stored(each).before}

    def forget(self, person: Person) -> None:
        """Stored messages bear their name, and a correction holds the words that it replaced."""
        signed = NoteLine.select(NoteLine.id).where(NoteLine.author_id == person.id)
        _drop_messages(NoteReader.select(NoteReader.entry).where(NoteReader.line.in_(signed)))
        note_writing.forget(person)
        has_lines = Entry.id.in_(NoteLine.select(NoteLine.entry)) | Entry.id.in_(NoteReader.select(NoteReader.entry))
        _delete(EntryKind.NOTE, person, ~has_lines)


class _Counter(KindOfEntry):
    def under(self, only: Only) -> Any:
        return only is Only.CHANGES

    def is_passed_over(self, entry: Entry, person: Person, *, in_private: bool) -> bool:
        """In the group, Undo does what it would do if there were no hidden counter."""
        return bool(entry.seen_by == SeenBy.GM) and not in_private

    def undo(self, entry: Entry) -> None:
        [changed] = self.events(entry)
        assert isinstance(changed, TallyChanged)
        counters.change(entry.table, changed.new, changed.old)


KINDS: dict[str, KindOfEntry] = {
    EntryKind.ROLL: _Roll(),
    EntryKind.CHANGE: _Change(),
    EntryKind.NOTE: _Note(),
    EntryKind.COUNTER: _Counter(),
    EntryKind.FIGHT: KindOfEntry(),
}


def events(entry: Entry) -> list[Event]:
    return KINDS[entry.kind].events(entry)


def under(only: Only) -> Any:
    """The condition that an entry passes the filter."""
    found = Entry.kind.in_([name for name, kind in KINDS.items() if only is Only.ALL or kind.under(only) is True])
    for name, kind in KINDS.items():
        if not isinstance(condition := kind.under(only), bool):
            found |= (Entry.kind == name) & condition
    return found
