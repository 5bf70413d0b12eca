"""Reading notes. What a reader does not know does not exist for them, so everything here starts from `_known`."""

import operator
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import groupby
from typing import Any, NamedTuple

from peewee import fn

from core.chronicle.notes import NoteTold, ToldLine
from tgbot.i18n import word_forms
from tgbot.parsing.notes import NoteKind
from tgbot.services.entries import Reader, SeenBy
from tgbot.services.story import scenes
from tgbot.storage.models import Character, Entry, NotePicture, NoteReader, SceneRow, Table, db
from tgbot.storage.models import NoteLine as NoteLine

_GIST = 80
_SHORT_WORD = 5
_SHORTEST_NAME = 3
_ARTICLES = ("the",)


class Heading(NamedTuple):
    """A note in a list. `line` is the first one that the reader knows, by which cards and buttons name the note."""

    line: int
    note: str
    name: str
    kind: NoteKind
    gist: str


@dataclass(frozen=True)
class Note:
    """The lines of one note that a reader knows, the oldest first."""

    lines: Sequence[NoteLine]

    @property
    def first(self) -> NoteLine:
        return self.lines[0]

    @property
    def name(self) -> str:
        return str(self.first.name)

    @property
    def kind(self) -> NoteKind:
        return NoteKind(self.first.kind)

    @property
    def mark(self) -> str:
        return next((each.mark for each in reversed(self.lines) if each.mark), "")

    def told(self, to: tuple[str, ...] = (), *, gm: bool = False) -> NoteTold:
        """Only a GM learns which lines were the GM's part."""
        lines = (
            ToldLine(each.text, each.mark, gm and each.gm_part, each.has_picture, each.author, each.link)
            for each in self.lines
        )
        return NoteTold(self.kind, self.name, tuple(lines), to)


def key_of(name: str) -> str:
    return word_forms.bare(name) or name


def _rows(query: Any) -> list[Any]:
    """Plain tuples. peewee's own cost more than the query, when there are thousands."""
    return list(db.execute(query))


def _readers() -> Any:
    return NoteReader.select(NoteReader.line).join(Entry).where(~Entry.undone)


def _known(reader: Reader, *columns: Any) -> Any:
    lines = NoteLine.select(*columns).where(NoteLine.table == reader.table, ~NoteLine.deleted)
    if reader.gm:
        return lines
    own = Character.select(Character.id).where(Character.owner == reader.person)
    theirs = NoteReader.character.is_null() | NoteReader.character.in_(own)
    return lines.where(fn.EXISTS(_readers().where(NoteReader.line == NoteLine.id, theirs)))


def by_key(reader: Reader, key: str) -> Note | None:
    lines = list(_known(reader).where(NoteLine.note == key).order_by(NoteLine.id))
    return Note(lines) if lines else None


def by_line(reader: Reader, line_id: int) -> Note | None:
    line = _known(reader).where(NoteLine.id == line_id).get_or_none()
    return by_key(reader, line.note) if line else None


def index(reader: Reader, which: Any = True) -> list[Heading]:
    """Every note that the reader knows and that meets the condition, the oldest first."""
    firsts = _known(reader, fn.MIN(NoteLine.id)).where(which).group_by(NoteLine.note)
    columns = NoteLine.id, NoteLine.note, NoteLine.name, NoteLine.kind, fn.SUBSTR(NoteLine.text, 1, _GIST)
    rows = _rows(NoteLine.select(*columns).where(NoteLine.id.in_(firsts)).order_by(NoteLine.id))
    return [Heading(line, note, name, NoteKind(kind), gist) for line, note, name, kind, gist in rows]


def texts(reader: Reader) -> Iterable[tuple[str, str, str, str]]:
    """The key, name, kind and text of every line that the reader knows, the oldest first."""
    columns = NoteLine.note, NoteLine.name, NoteLine.kind, NoteLine.text
    return list(_known(reader, *columns).order_by(NoteLine.id).tuples())


def known_to_all(table: Table, names: Iterable[str]) -> set[str]:
    """Those of the names that are a person's whom everyone knows."""
    keys = {name: key_of(name) for name in names}
    if not keys:
        return set()
    people = _known(Reader(table.first_id), NoteLine.note).where(NoteLine.kind == NoteKind.PERSON)
    found = set(people.where(NoteLine.note.in_(list(keys.values()))).scalars())
    return {name for name, key in keys.items() if key in found}


def _may_have(word: str) -> Any:
    return reduce(operator.or_, (NoteLine.words.contains(stem) for stem in word_forms.stems(word)))


def with_word(reader: Reader, word: str) -> dict[str, int]:
    """By a note's key, its last line that the reader knows and that has the word, in any form or as a beginning."""
    lines = _known(reader, NoteLine.id, NoteLine.note, NoteLine.words).where(_may_have(word))
    return {note: line for line, note, words in sorted(_rows(lines)) if word_forms.is_found(word, words)}


def search(reader: Reader, text: str) -> list[str]:
    """The keys of the notes with every word: first those that are so called, then the others from the newest."""
    words = word_forms.words(text)
    if not words:
        lines = _known(reader, NoteLine.note).where(NoteLine.text.contains(text)).order_by(NoteLine.id.desc())
        return list(dict.fromkeys(lines.scalars()))
    found = with_word(reader, words[0])
    keys = set(found)
    for word in words[1:]:
        if keys:
            keys &= with_word(reader, word).keys()
    named = {key for key in keys if all(word_forms.is_found(word, key) for word in words)}
    return sorted(keys, key=lambda key: (key not in named, -found[key]))


def called(headings: Sequence[Heading], text: str) -> list[Heading]:
    """The note of just that name, else those whose name has every word in some form, else as a beginning."""
    typed, named = word_forms.words(text), [each for each in headings if each.name]
    if exact := [each for each in named if each.note == key_of(text)]:
        return exact
    if not typed:
        return [each for each in named if text in each.name]
    found = [each for each in named if all(word_forms.is_among(word, each.note.split()) for word in typed)]
    return found or [each for each in named if all(f" {word}" in f" {each.note}" for word in typed)]


class Links:
    """Which notes a text names: by the whole name in any form, or by a word of it that no other name has."""

    def __init__(self, headings: Iterable[Heading]) -> None:
        self._named = [each for each in headings if each.name]
        self._uses = Counter(word for each in self._named for word in set(each.note.split()))
        self._ways: dict[str, list[list[str]]] = {}
        # Working out the forms of every name would be slow, so only those that begin like a word of the text are.
        self._by_start: dict[str, list[Heading]] = {}
        for each in self._named:
            for start in {word[:_SHORTEST_NAME] for word in each.note.split()}:
                self._by_start.setdefault(start, []).append(each)

    def _ways_to_name(self, heading: Heading) -> list[list[str]]:
        words = heading.note.split()
        written = {word for each in heading.name.split() if not each.islower() for word in word_forms.words(each)}
        # The small words of a name, and those that it does not capitalise, are too common to stand for it.
        alone = (word for word in words if self._uses[word] == 1 and len(word) >= _SHORTEST_NAME and word in written)
        return [words, *([word] for word in alone if word not in _ARTICLES)]

    def names(self, heading: Heading, words: set[str]) -> bool:
        if heading.note not in self._ways:
            self._ways[heading.note] = self._ways_to_name(heading)
        return any(all(word_forms.is_among(word, words) for word in way) for way in self._ways[heading.note])

    def in_text(self, text: str) -> list[Heading]:
        words = set(word_forms.words(text))
        # A short word may change near its start: Лев, Льва.
        short = (form for word in words if len(word) <= _SHORT_WORD for form in word_forms.forms(word))
        starts = {word[:_SHORTEST_NAME] for word in (*words, *short)}
        likely = {each for start in starts for each in self._by_start.get(start, ())}
        return sorted(each for each in likely if self.names(each, words))


def linked(reader: Reader, note: Note) -> tuple[list[Heading], list[Heading]]:
    """The notes that this one names, and those that name it."""
    headings = {each.note: each for each in index(reader)}
    links, own = Links(headings.values()), headings.pop(note.first.note)
    named = [each for each in links.in_text(" ".join(each.text for each in note.lines)) if each != own]
    if not note.name:
        return named, []
    likely = reduce(operator.or_, map(_may_have, own.note.split()))
    lines = _known(reader, NoteLine.note, NoteLine.words).where(likely, NoteLine.note != own.note).tuples()
    # A line's words begin with its own note's name, which names nobody.
    naming = {key for key, words in lines if links.names(own, set(words.removeprefix(key).split()))}
    return named, sorted(headings[key] for key in naming)


def scenes_naming(reader: Reader, note: Note) -> list[SceneRow]:
    """The scenes whose titles name the note, the oldest first."""
    if not note.name:
        return []
    words = note.first.note.split()
    # Only a name that shares a word with this one can keep that word from standing for it.
    alike = index(reader, reduce(operator.or_, map(NoteLine.note.contains, words)))
    links, own = Links(alike), next(each for each in alike if each.note == note.first.note)
    likely = reduce(operator.or_, (SceneRow.words.contains(stem) for word in words for stem in word_forms.stems(word)))
    found = scenes.of_chronicle(note.first.table).where(likely)
    return [each for each in found if links.names(own, set(each.words.split()))]


def who_knows(note: Note) -> dict[int, list[Character | None]]:
    """By line, the characters who know it. None is everyone."""
    found: dict[int, list[Character | None]] = {each.id: [] for each in note.lines}
    for each in NoteReader.select().join(Entry).where(NoteReader.line.in_(list(found)), ~Entry.undone):
        found[each.line_id].append(each.character)
    return found


def picture(line: NoteLine) -> bytes:
    return bytes(NotePicture.get(NotePicture.line == line).image)


def of_entry(entry: Entry) -> list[Note]:
    """The lines that an entry gave to someone or, if it gave none, those that it wrote."""
    given = NoteLine.id.in_(NoteReader.select(NoteReader.line).where(NoteReader.entry == entry))
    gave_any = NoteReader.select().where(NoteReader.entry == entry).exists()
    lines = NoteLine.select().where(given if gave_any or entry.seen_by != SeenBy.GM else NoteLine.entry == entry)
    standing = (each for each in lines.order_by(NoteLine.id) if entry.undone or not each.deleted)
    return [Note(list(run)) for _, run in groupby(standing, lambda each: each.note)]


def told_in(entry: Entry) -> Iterator[NoteTold]:
    readers = Character.select(Character.name).join(NoteReader).where(NoteReader.entry == entry).distinct()
    to = tuple(sorted(readers.scalars()))
    return (each.told(to, gm=entry.seen_by == SeenBy.GM) for each in of_entry(entry))
