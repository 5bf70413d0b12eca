"""Writing, revealing and correcting notes. Each is done in an entry, and Undo of that entry takes it back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import escape
from peewee import Value

from core.chronicle.notes import FormerLine
from core.refusal import require
from tgbot.i18n import word_forms
from tgbot.i18n.language import Reason, phrase
from tgbot.i18n.markup import length
from tgbot.parsing.notes import MAX_TOLD, NoteKind, TypedNote
from tgbot.services import tables
from tgbot.services.entries import Reader
from tgbot.services.story import notes
from tgbot.services.story.notes import Note
from tgbot.storage import sql
from tgbot.storage.models import Character, Entry, NoteLine, NotePicture, NoteReader, Person

MAX_NOTES = 2000
MAX_NOTE = 10_000
MAX_LINES = 100
MAX_PICTURE_MB = 5


class NoRoom(Reason):
    NOTES = phrase("A chronicle holds at most {limit} notes. Delete some first.")
    NOTE = phrase("“{name}”: a note holds at most {limit} characters in {lines} lines. Nothing is kept.")
    LINE = phrase("At most {limit} characters are written or revealed at once.")


class NotUndone(Reason):
    CORRECTED = phrase("This cannot be undone: someone else has corrected the note since.")


@dataclass(frozen=True)
class Source:
    """Whose words a line is, and the address of their message."""

    author: str = ""
    author_id: int | None = None
    link: str = ""


def _words(name: str, text: str) -> str:
    return word_forms.bare(f"{name} {text}")


def _key(entry: Entry, number: int, typed: TypedNote) -> str:
    """A note with no name goes by its place in the entry that wrote it."""
    return notes.key_of(typed.name) or f"#{entry.id}.{number}"


def _kind(typed: TypedNote) -> NoteKind:
    return typed.kind or (NoteKind.PERSON if typed.name else NoteKind.CLUE)


def _fits(texts: Sequence[str]) -> bool:
    return sum(map(len, texts)) <= MAX_NOTE and len(texts) <= MAX_LINES


def _require_room(name: str, texts: Sequence[str]) -> None:
    require(all(length(escape(each)) <= MAX_TOLD for each in texts), NoRoom.LINE, limit=MAX_TOLD)
    require(_fits(texts), NoRoom.NOTE, name=name or "".join(texts[:1]), limit=MAX_NOTE, lines=MAX_LINES)


def _add(entry: Entry, like: NoteLine, source: Source, text: str = "", **details: object) -> NoteLine:
    """A new line of the same note."""
    note = {"table": like.table_id, "note": like.note, "name": like.name, "kind": like.kind}
    return NoteLine.create(entry=entry, text=text, words=_words(like.name, text), **note, **vars(source), **details)


def write(
    entry: Entry, writer: Reader, typed: Sequence[TypedNote], source: Source, picture: bytes | None = None
) -> list[NoteLine]:
    """Add lines, and overwrite nothing. The limits count only what the writer knows, or a refusal would tell more."""
    known, written = {each.note for each in notes.index(writer)}, []
    for number, each in enumerate(typed):
        key = _key(entry, number, each)
        old = notes.by_key(writer, key) if key in known else None
        known.add(key)
        require(len(known) <= MAX_NOTES, NoRoom.NOTES, limit=MAX_NOTES)
        # A name alone is a line too, so that it can be revealed without the GM's part.
        texts = each.lines or (("",) if each.name and not (old or picture) else ())
        _require_room(each.name, [*(line.text for line in (old.lines if old else ())), *texts, *each.gm_lines])
        like = old.first if old else NoteLine(table=writer.table, note=key, name=each.name, kind=_kind(each))
        written += [_add(entry, like, source, text) for text in texts]
        written += [_add(entry, like, source, text, gm_part=True) for text in each.gm_lines]
        if picture:
            written.append(_add(entry, like, source, has_picture=True))
            NotePicture.create(line=written[-1], image=picture)
    return written


@dataclass(frozen=True)
class Sifted:
    """`new` are ready for `write_many`: each has its note's name and kind, and only the lines that the note lacks."""

    new: tuple[TypedNote, ...]
    too_long: tuple[TypedNote, ...]
    kept: int


def sift(writer: Reader, typed: Sequence[TypedNote]) -> Sifted:
    """A GM sends the same file again after adding to it, so what is kept already is left out."""
    named: dict[str, TypedNote] = {}
    clues: set[str] = set()
    count = len(notes.index(writer))
    for key, name, kind, text in notes.texts(writer):
        if name:
            old = named.get(key, TypedNote(name, kind=NoteKind(kind)))
            named[key] = replace(old, lines=(*old.lines, text))
        else:
            clues.add(text)
    new, too_long = [], []
    for each in typed:
        key = notes.key_of(each.name)
        old = named.get(key, TypedNote(each.name, kind=_kind(each)))
        if not each.name and clues.issuperset(each.lines + each.gm_lines):
            continue
        lines = tuple(text for text in each.lines if text not in old.lines)
        if each.name and key not in named:
            # A name alone is a line too, so that it can be revealed without the GM's part.
            lines = lines or ("",)
        added = replace(old, lines=lines, gm_lines=tuple(text for text in each.gm_lines if text not in old.lines))
        texts = old.lines + added.lines + added.gm_lines
        if not _fits(texts):
            too_long.append(each)
        elif texts != old.lines:
            new.append(added)
            count += key not in named
            require(count <= MAX_NOTES, NoRoom.NOTES, limit=MAX_NOTES)
            if each.name:
                named[key] = replace(old, lines=texts)
    return Sifted(tuple(new), tuple(too_long), len(typed) - len(new) - len(too_long))


def write_many(entry: Entry, writer: Reader, sifted: Sequence[TypedNote], source: Source, *, to_everyone: bool) -> None:
    """In plain SQL: building thousands of queries would keep every other chat waiting for seconds."""
    insert = (
        "INSERT INTO note_line (table_id, entry_id, author_id, author, link, mark, has_picture,"
        " deleted, note, name, kind, text, words, gm_part) VALUES (?, ?, ?, ?, '', '', FALSE, FALSE, ?, ?, ?, ?, ?, ?)"
    )
    for number, each in enumerate(sifted):
        key = _key(entry, number, each)
        same = writer.table, entry.id, source.author_id, source.author, key, each.name, str(each.kind)
        for at, text in enumerate(each.lines + each.gm_lines):
            sql.run(insert, *same, text, _words(each.name, text), at >= len(each.lines))
    if to_everyone:
        lines = NoteLine.select(NoteLine.id, NoteLine.entry, Value(False)).where(NoteLine.entry == entry)
        NoteReader.insert_from(lines, [NoteReader.line, NoteReader.entry, NoteReader.waiting]).execute()


def append(entry: Entry, note: NoteLine, typed: TypedNote, source: Source) -> list[NoteLine]:
    """What someone adds to the words that they keep."""
    _require_room(note.name, [*typed.lines, *typed.gm_lines])
    told = [_add(entry, note, source, text) for text in typed.lines]
    return [*told, *(_add(entry, note, source, text, gm_part=True) for text in typed.gm_lines)]


def mark(entry: Entry, note: Note, fate: str, source: Source) -> None:
    _add(entry, note.first, source, mark=fate)


def give(entry: Entry, lines: Iterable[NoteLine], to: Character | None, *, waiting: bool = False) -> None:
    """With no character, to everyone."""
    for line in lines:
        NoteReader.create(line=line, entry=entry, character=to, waiting=waiting)


def take_waiting(person: Person) -> list[Entry]:
    """What the person was told while the bot could not write to them. It waits no longer."""
    theirs = NoteReader.waiting & NoteReader.character.in_(Character.select().where(Character.owner == person))
    told_in = NoteReader.select(NoteReader.entry).where(theirs)
    found = list(Entry.select().where(Entry.id.in_(told_in), ~Entry.undone).order_by(Entry.id))
    NoteReader.update(waiting=False).where(theirs).execute()
    return found


def _put(line: NoteLine, like: FormerLine) -> None:
    line.note, line.name, line.kind = like.note, like.name, like.kind
    line.text, line.deleted = like.text, like.deleted
    line.words = _words(like.name, like.text)
    line.save()


def _set(line: NoteLine, **changes: Any) -> FormerLine:
    """Returns the line as it was."""
    former = FormerLine(line.id, line.note, line.name, line.kind, line.text, line.deleted)
    _put(line, replace(former, **changes))
    return former


def correct(note: Note, line: NoteLine, text: str, to_add: Sequence[str]) -> list[FormerLine]:
    """It leaves room for the lines that the caller is to add."""
    _require_room(note.name, [*(text if each == line else each.text for each in note.lines), *to_add])
    return [_set(line, text=text)]


def set_kind(lines: Iterable[NoteLine], kind: NoteKind) -> list[FormerLine]:
    return [_set(each, kind=kind.value) for each in lines]


def rename(reader: Reader, lines: Sequence[NoteLine], name: str) -> list[FormerLine]:
    """With a name that is in use, the two notes become one."""
    other = notes.by_key(reader, notes.key_of(name))
    joined = {each.id: each.text for each in (*lines, *(other.lines if other else ()))}
    _require_room(name, list(joined.values()))
    return [_set(each, note=notes.key_of(name), name=name) for each in lines]


def delete(lines: Iterable[NoteLine]) -> list[FormerLine]:
    return [_set(each, deleted=True) for each in lines]


def take_back(entry: Entry, before: Sequence[FormerLine]) -> None:
    """Its readers lose its lines by the entry's being undone."""
    NoteLine.update(deleted=True).where(NoteLine.entry == entry).execute()
    for former in before:
        if line := NoteLine.get_or_none(NoteLine.id == former.id):
            _put(line, replace(former, deleted=True) if line.entry.undone else former)


def _others_read(line: NoteLine, person: Person) -> bool:
    readers = NoteReader.select().join(Entry).where(NoteReader.line == line, ~Entry.undone)
    by_players = any(each.character is None or each.character.owner_id != person.id for each in readers)
    return not line.deleted and (by_players or any(each != person for each in tables.gms(line.table)))


def forget(person: Person) -> None:
    """The lines that they wrote or kept go if nobody else can read them. Their other words lose their author."""
    kept_by_them = NoteLine.entry.in_(Entry.select(Entry.id).where(Entry.author == person))
    for line in list(NoteLine.select().where((NoteLine.author_id == person.id) | kept_by_them)):
        if not _others_read(line, person):
            line.delete_instance()
    NoteLine.update(author_id=None, author="", link="").where(NoteLine.author_id == person.id).execute()
