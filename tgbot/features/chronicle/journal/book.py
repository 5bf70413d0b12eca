"""The chronicle as one HTML file, which needs nothing else to open. Only an outline of it is ever in memory."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from importlib.resources import files
from itertools import groupby, islice
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile
from typing import IO, NamedTuple

from babel.dates import format_date
from markupsafe import Markup

from core.frozen import replace
from tgbot.drawing import work
from tgbot.features.chronicle.journal.readers import Passage, fight_summary, passage, scene_title
from tgbot.games.audience import Audience
from tgbot.i18n import word_forms
from tgbot.i18n.language import Words
from tgbot.i18n.markup import Line, bold, dotted, join, linked, plain
from tgbot.parsing.notes import NoteKind
from tgbot.services import journal, reading
from tgbot.services.chronicle import Entry
from tgbot.services.entries import EntryKind, Reader, SeenBy
from tgbot.services.journal import SceneRow
from tgbot.services.story import counters, notes
from tgbot.services.story.notes import Note
from tgbot.table import counter_lines, entries, note_lines, story
from tgbot.table.fight_card import combatants
from tgbot.table.note_lines import KINDS
from tgbot.table.time_lines import night

# Telegram takes 50 MB from a bot. The rest is for the party and the style.
MOST_BYTES = 48_000_000
# The most of that which the notes' words may take, and the most for pictures.
_SHARE = 1 / 3
# For a chapter's heading and its line in the contents, with those of its night.
_HEADING_BYTES = 400
_BATCH = 100
_HEAD = Markup("""<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>{title}</title>
<style>{style}</style>
<header><h1>{title}</h1>{about}</header>
""")


class Span(NamedTuple):
    """Where a finished piece lies in the scratch file."""

    start: int
    size: int


@dataclass(eq=False)
class Chapter:
    """A scene within one night, or what happened between scenes."""

    number: int
    night: int
    scene: SceneRow | None
    first_entry: int = 0
    began: int | None = None
    # What the entry that opened the scene says.
    heading: list[Line] = field(default_factory=list)
    # The newest first.
    pieces: list[Span] = field(default_factory=list)

    @property
    def address(self) -> str:
        return f"#part-{self.number}"


def _paragraph(lines: Iterable[Line | None], style: str = "") -> Markup:
    text = join("<br>", lines)
    return text and Markup('<p class="{1}">{0}</p>' if style else "<p>{0}</p>").format(text, style)


def _small(text: Line) -> Markup:
    return Markup("<small>{}</small>").format(text)


def _folded(told: Passage) -> Markup:
    if not told.dice:
        return _paragraph(told.happened)
    html = Markup('<details class="roll"><summary>{}</summary>{}</details>')
    return html.format(join("<br>", told.happened), _paragraph(told.dice))


class Book:
    """Entries are read from the newest, so that it is the earliest that may not fit, and written from the oldest."""

    def __init__(self, reader: Reader, language: str, scratch: IO[bytes]) -> None:
        self._reader, self._scratch = reader, scratch
        self._party = reading.party(reader.table)
        self._words = Words(language, self._party.rules.id)
        self._fights = journal.fight_numbers(reader.table)
        self._index = notes.index(reader)
        self._links = notes.Links(self._index)
        # Not by the ids of their lines, whose gaps would tell of notes that the reader does not know.
        self._anchors = {each.note: f"note-{number}" for number, each in enumerate(self._index, 1)}
        self._notes: dict[str, Span] = {}
        self._appearances: dict[str, set[Chapter]] = defaultdict(set)
        self._chapters: dict[tuple[int, int | None, int], Chapter] = {}
        self._scenes: set[int] = set()
        self._pictured: set[int] = set()
        self._size = 0
        self._size_of_pictures = 0
        self._lacks_notes = False
        self._lacks_entries = False

    def _keep(self, html: Markup) -> Span:
        span = Span(self._scratch.tell(), self._scratch.write(f"{html}\n".encode()))
        self._size += span.size
        return span

    def _pictures(self, note: Note) -> Markup:
        """Each stands in the file once."""
        _ = self._words
        shown = []
        for line in (each for each in note.lines if each.has_picture and each.id not in self._pictured):
            self._pictured.add(line.id)
            if self._size_of_pictures > MOST_BYTES * _SHARE:
                self._lacks_notes = True
            elif image := work.make_illustration(notes.picture(line)):
                html = Markup('<img alt="{}" src="data:image/jpeg;base64,{}">')
                shown.append(html.format(note.name or _("Clue"), b64encode(image).decode()))
                self._size_of_pictures += len(shown[-1])
        return join("", shown)

    def _note(self, note: Note) -> Markup:
        _, told = self._words, note.told(gm=self._reader.gm)
        if note.kind is NoteKind.CLUE:
            # A handout is shown where it was found.
            return _paragraph(note_lines.tell(_, told))
        pictures = self._pictures(note)
        title = dotted(note.name, _small(_.say(note_lines.MARKS[note.mark])) if note.mark else None)
        lines = (each for each in told.lines if not (each.mark or (each.has_picture and pictures)))
        rows = (row for line in lines for row in note_lines.of_line(_, line))
        return Markup("{}<h3>{}</h3>{}").format(pictures, title, _paragraph(rows))

    def read_notes(self) -> None:
        for heading in sorted(self._index, key=lambda each: each.kind is NoteKind.CLUE):
            note = notes.by_key(self._reader, heading.note)
            assert note
            html = self._note(note)
            if self._size + len(html.encode()) - self._size_of_pictures > MOST_BYTES * _SHARE:
                self._lacks_notes = True
                return
            self._notes[heading.note] = self._keep(html)

    def _fight(self, entry: Entry) -> tuple[Markup, str]:
        assert entry.fight_id
        _, reader = self._words, self._reader
        lines = story.of_fight(entries.reader(entry, _.language, gm=reader.gm), reading.fight(entry.fight_id))
        paragraphs = join("\n", (_paragraph(run) for filled, run in groupby(lines, bool) if filled))
        summary = join("<br>", fight_summary(_, reader, entry, self._fights[entry.fight_id]))
        return Markup("<details><summary>{}</summary>{}</details>").format(summary, paragraphs), entry.words

    def _told_notes(self, entry: Entry, chapter: Chapter) -> tuple[Markup, str]:
        """A GM's preparation is no part of the story, so its people and places are only named."""
        is_prepared = entry.seen_by == SeenBy.GM
        audience = entries.reader(entry, self._words.language, gm=self._reader.gm)
        parts: list[Markup] = []
        names: list[Markup] = []
        texts: list[str] = []
        for note, told in zip(notes.of_entry(entry), notes.told_in(entry), strict=True):
            key = note.first.note
            if is_prepared and note.kind is not NoteKind.CLUE and key in self._notes:
                names.append(linked(note.name, f"#{self._anchors[key]}"))
                continue
            pictures = self._pictures(note)
            words = tuple(each for each in told.lines if not each.has_picture)
            shown = replace(told, lines=words) if pictures and words else told
            parts.append(_paragraph(story.tell(audience, shown), "clue") + pictures)
            if not is_prepared:
                self._note_appearance(key, chapter)
                texts += (line.text for line in note.lines)
        return join("", [_paragraph([join(", ", names)]), *parts]), " ".join(texts)

    def _entry(self, entry: Entry, chapter: Chapter) -> tuple[Markup, str]:
        """Its HTML, and the text in which it may name notes."""
        if entry.fight_id:
            return self._fight(entry)
        if entry.kind == EntryKind.NOTE:
            return self._told_notes(entry, chapter)
        told = passage(self._words, self._reader, entry)
        text = " ".join(map(plain, told.happened))
        if chapter.scene and chapter.scene.entry_id == entry.id:
            chapter.heading = told.happened
            self._size += len(text.encode())
            return Markup(), text
        return _folded(told), text

    def _chapter(self, entry: Entry, scene: SceneRow | None) -> Chapter:
        """Scenes that were played side by side are told one after another."""
        if scene:
            self._scenes.add(scene.id)
        key = (entry.night, scene.id, 0) if scene else (entry.night, None, len(self._scenes))
        if key not in self._chapters:
            self._chapters[key] = Chapter(len(self._chapters) + 1, entry.night, scene)
            self._size += _HEADING_BYTES + 2 * len(self._link(self._chapters[key]).encode())
        chapter = self._chapters[key]
        chapter.first_entry = entry.id
        chapter.began = entry.made_at or chapter.began
        return chapter

    def _link(self, chapter: Chapter) -> Markup:
        label = dotted(night(self._words, chapter.night), chapter.scene.title if chapter.scene else None)
        return linked(label, chapter.address)

    def _note_appearance(self, key: str, chapter: Chapter) -> None:
        if chapter not in self._appearances[key]:
            self._appearances[key].add(chapter)
            self._size += len(self._link(chapter).encode()) + len(", ")

    def _find_names(self, texts: Sequence[tuple[Chapter, str]]) -> None:
        """Looking for every name in every entry would be slow, so they are first looked for in all of these at once."""
        said = [(chapter, set(word_forms.words(text))) for chapter, text in texts]
        for heading in self._links.in_text(" ".join(text for _, text in texts)):
            forms = {form for word in heading.note.split() for form in word_forms.forms(word)}
            for chapter, words in said:
                if not forms.isdisjoint(words) and self._links.names(heading, words):
                    self._note_appearance(heading.note, chapter)

    def read_entries(self) -> None:
        _ = self._words
        found = journal.newest_first(self._reader)
        while not self._lacks_entries and (batch := list(islice(found, _BATCH))):
            scenes, texts = journal.scenes_of(batch), []
            for entry in batch:
                chapter = self._chapter(entry, scenes.get(entry.id))
                html, text = self._entry(entry, chapter)
                if html and not SeenBy(entry.seen_by).is_table:
                    html = Markup('<div class="secret">{}{}</div>').format(_small(_("🔒 Secret")), html)
                if self._size + len(html.encode()) > MOST_BYTES:
                    self._lacks_entries = True
                    break
                if html:
                    chapter.pieces.append(self._keep(html))
                texts.append((chapter, text))
            self._find_names(texts)

    def _head(self) -> Markup:
        _, table = self._words, self._party.table
        about: list[Line] = [dotted(_.menu("game"), night(_, table.night))]
        if self._reader.person and not table.private:
            about.append(_("🔒 Your own copy. It may hold secrets that the group has not seen."))
        if self._lacks_notes:
            about.append(_("Some notes or pictures did not fit in this file. /who still has them."))
        if self._lacks_entries:
            about.append(_("The earliest entries did not fit in this file. /journal still has them."))
        style = Markup(files(__package__).joinpath("chronicle.css").read_text(encoding="utf-8"))
        return _HEAD.format(language=_.language, style=style, title=_("The chronicle"), about=_paragraph(about))

    def _contents(self, nights: dict[int, list[Chapter]]) -> Iterator[Markup]:
        _, kinds = self._words, {each.kind for each in self._index if each.note in self._notes}
        yield Markup("<nav>")
        yield _paragraph([dotted(*(linked(_.say(KINDS[kind]), f"#{kind}") for kind in KINDS if kind in kinds))])
        for number, chapters in nights.items():
            scenes = join(" · ", (linked(each.scene.title, each.address) for each in chapters if each.scene))
            link = join(": ", [linked(bold(night(_, number)), f"#night-{number}"), scenes])
            yield Markup("<p>{}</p>" if scenes else "<span>{}</span> ").format(link)
        yield Markup("</nav>\n")

    def _players(self) -> Iterator[Markup]:
        _ = self._words
        audience = Audience(_, sees_npcs=False, sees_secrets=self._reader.gm)
        if self._party.players:
            yield Markup("<h2>{}</h2>\n").format(_("The party"))
        for each in self._party.players:
            state = dotted(combatants.state(audience, each.who), audience.game.resources(_, each.sheet))
            yield _paragraph([bold(each.name), _small(dotted(state, counter_lines.on_sheet(each.sheet)))])
        yield _paragraph(map(counter_lines.tally, counters.of(self._party.table, with_hidden=self._reader.gm)))

    def _notes_of(self, kind: NoteKind, order: dict[Chapter, int]) -> Iterator[Markup | Span]:
        kept = [each for each in self._index if each.kind is kind and each.note in self._notes]
        if kept:
            yield Markup('<h2 id="{}">{}</h2>\n').format(kind, self._words.say(KINDS[kind]))
        for each in kept if kind is NoteKind.CLUE else sorted(kept, key=lambda each: each.note):
            yield Markup('<article id="{}">').format(self._anchors[each.note])
            yield self._notes[each.note]
            chapters = sorted(self._appearances[each.note] & order.keys(), key=order.__getitem__)
            yield _paragraph([join(", ", map(self._link, chapters))], "appears") + Markup("</article>\n")

    def _night(self, number: int, chapters: list[Chapter]) -> Iterator[Markup | Span]:
        _ = self._words
        began = next((datetime.fromtimestamp(each.began, UTC) for each in chapters if each.began), None)
        date = _small(format_date(began, "long", locale=_.language)) if began else None
        yield Markup('<h2 id="night-{}">{}</h2>\n').format(number, join(" ", [night(_, number), date]))
        for chapter in chapters:
            yield Markup('<section id="part-{}">').format(chapter.number)
            if chapter.scene:
                title, *present = chapter.heading or [scene_title(chapter.scene)]
                yield Markup("<h3>{}</h3>{}\n").format(title, _paragraph(present, "present"))
            yield from reversed(chapter.pieces)
            yield Markup("</section>\n")

    def _parts(self) -> Iterator[Markup | Span]:
        told = (each for each in self._chapters.values() if each.pieces or each.heading)
        chapters = sorted(told, key=lambda each: (each.night, each.first_entry))
        order = {chapter: place for place, chapter in enumerate(chapters)}
        nights = {number: list(run) for number, run in groupby(chapters, lambda each: each.night)}
        yield self._head()
        yield from self._contents(nights)
        yield from self._players()
        yield from self._notes_of(NoteKind.PERSON, order)
        yield from self._notes_of(NoteKind.PLACE, order)
        for number, run in nights.items():
            yield from self._night(number, run)
        yield from self._notes_of(NoteKind.CLUE, order)
        yield Markup("</html>\n")

    def write_to(self, file: IO[bytes]) -> None:
        for part in self._parts():
            if isinstance(part, Span):
                self._scratch.seek(part.start)
                file.write(self._scratch.read(part.size))
            else:
                file.write(part.encode())


def write(reader: Reader, language: str, folder: Path) -> Path:
    """Returns a new file in that folder."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryFile(dir=folder) as scratch:
        book = Book(reader, language, scratch)
        book.read_notes()
        book.read_entries()
        with NamedTemporaryFile(dir=folder, delete=False) as file:
            book.write_to(file)
    return Path(file.name)
