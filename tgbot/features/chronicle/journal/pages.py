"""/journal: the entries by night and scene, a phone's screen at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from core.refusal import require
from tgbot.features.chronicle.journal.export import Export
from tgbot.features.chronicle.journal.readers import (
    fight_summary,
    height,
    lines_of,
    marked,
    passage,
    scene_title,
    shortened,
    still_says,
)
from tgbot.features.chronicle.log import Tell, tell
from tgbot.i18n import word_forms
from tgbot.i18n.language import Words, phrase
from tgbot.i18n.markup import BLANK, Line, bold, clip, dotted, italic, plain, spaced
from tgbot.kit import Back, Button, Feature, Go, InlineButton, Outdated, Request, Screen, Topic, View
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone
from tgbot.kit.screens import Rows, back, button, grid, paginate, ticked
from tgbot.parsing.unreadable import Unreadable
from tgbot.services import journal, secrets
from tgbot.services.chronicle import Entry
from tgbot.services.entries import EntryKind, Reader
from tgbot.services.entry_kinds import Only
from tgbot.services.journal import SceneRow
from tgbot.services.story import notes
from tgbot.services.story.notes import Note
from tgbot.table import note_lines
from tgbot.table.journal_card import JOURNAL, OpenNote, Place, reader_of
from tgbot.table.party_card import Row, offers_command
from tgbot.table.secret_card import Reveal
from tgbot.table.time_lines import night

feature = Feature(topic=Topic.TABLE)

# What a small phone shows between the heading and the buttons, in rows.
_HEIGHT = 16
_ENTRY_HEIGHT = 5
_CLUES_ON_TOP = 2
_NOTE_HEIGHT = 2
_NOTES_ON_TOP = 3
_NOTES_A_PAGE = 5
# As many as have their buttons in one row.
_MOST_OPENING = 5
_LONGEST_SEARCH = 100
_FILTERS = {Only.ALL: phrase("All"), Only.CLUES: phrase("Clues"), Only.CHANGES: phrase("Changes")}


class Turn(Button, verb="turn"):
    before: int


class Filter(Button, verb="only"):
    only: Only


class Open(Button, verb="open"):
    entry: int


class TurnNotes(Button, verb="page"):
    page: int


@dataclass(frozen=True)
class JournalItem:
    """An entry, or a note that was found."""

    lines: list[Line]
    # With this it gets a number and a button.
    opens: Button | None
    entry: Entry | None = None
    scene: SceneRow | None = None


def _words(view: View) -> Words:
    """The game decides whether nights or days are counted."""
    return view.words.about(view.game)


def _in_full(_: Words, reader: Reader, entry: Entry) -> list[Line]:
    if entry.fight_id:
        return fight_summary(_, reader, entry, journal.fight_numbers(reader.table)[entry.fight_id])
    return marked(entry, lines_of(_, reader, entry))


def _can_be_revealed(view: View, reader: Reader, entry: Entry) -> bool:
    return bool(reader.gm and secrets.hidden_on(entry, view.dice))


def _notes_in(entry: Entry) -> list[Note]:
    return notes.of_entry(entry) if entry.kind == EntryKind.NOTE else []


def _items(view: View, reader: Reader, found: Iterable[Entry], *, with_dice: bool) -> Iterator[JournalItem]:
    _ = _words(view)
    for entry in found:
        if not (lines := _in_full(_, reader, entry)):
            continue
        is_whole = with_dice or entry.kind in (EntryKind.FIGHT, EntryKind.NOTE)
        shown = shortened(lines if is_whole else marked(entry, passage(_, reader, entry).happened), _ENTRY_HEIGHT)
        told = _notes_in(entry)
        opens: Button | None = None
        if len(told) == 1:
            opens = OpenNote(told[0].first.id)
        elif told or shown != lines or _can_be_revealed(view, reader, entry):
            opens = Open(entry.id)
        yield JournalItem(shown, opens, entry, journal.scenes_of([entry]).get(entry.id))


def _note_item(_: Words, reader: Reader, note: Note, search: str = "") -> JournalItem:
    """Its name, and its row that has the most of the words."""
    rows = [row for line in note.told(gm=reader.gm).lines for row in note_lines.of_line(_, line)]
    words = [word for word in word_forms.words(search) if not word_forms.is_found(word, note.first.note)]

    def likeness(row: Line) -> int:
        text = word_forms.bare(plain(row))
        return sum(word_forms.is_found(word, text) for word in words)

    lines = note_lines.headed(note.kind, note.name, [max(rows, key=likeness, default="")])
    return JournalItem(shortened(lines, _NOTE_HEIGHT), OpenNote(note.first.id))


def _found_notes(_: Words, reader: Reader, keys: Iterable[str], search: str) -> list[JournalItem]:
    known = (notes.by_key(reader, key) for key in keys)
    return [_note_item(_, reader, each, search) for each in known if each]


def _headings(_: Words, item: JournalItem, last: JournalItem | None) -> Iterator[Line]:
    """Those of its night and its scene, where they differ from the last item's."""
    if item.entry is None:
        return
    yield BLANK
    is_a_new_night = not (last and last.entry and last.entry.night == item.entry.night)
    if is_a_new_night:
        yield bold(night(_, item.entry.night))
    last_scene = last.scene if last and not is_a_new_night else None
    if item.scene and item.scene != last_scene and item.scene.entry_id != item.entry.id:
        yield scene_title(item.scene)
    elif last_scene and not item.scene:
        yield italic(_("Between scenes"))


def _written(_: Words, items: Sequence[JournalItem]) -> list[Line]:
    lines: list[Line] = []
    last, number = None, 0
    for item in items:
        number += bool(item.opens)
        lines += _headings(_, item, last)
        lines += [*item.lines[:-1], spaced(item.lines[-1], f"📖 {number}" if item.opens else None)]
        last = item
    return lines


def _openers(items: Iterable[JournalItem]) -> Rows:
    actions = (each.opens for each in items if each.opens)
    return [[button(f"📖 {number}", action) for number, action in enumerate(actions, 1)]]


def _fill(_: Words, top: list[JournalItem], found: Iterator[JournalItem], rows: int) -> tuple[list[JournalItem], bool]:
    """As many items as fit below those on top, the oldest first, and whether there are earlier ones."""
    page: list[JournalItem] = []
    for item in found:
        more = [*top, item, *page]
        if page and (height(_written(_, more)) > rows or sum(bool(each.opens) for each in more) > _MOST_OPENING):
            return page, True
        page.insert(0, item)
    return page, False


def _logs(_: Words, reader: Reader, shown: Iterable[Entry]) -> list[InlineButton]:
    fought = [each.fight_id for each in shown if each.fight_id]
    numbers = journal.fight_numbers(reader.table) if fought else {}
    return [button(_("📜 Fight {n}", n=numbers[each]), Tell(each)) for each in fought]


def _title(_: Words, at: Place) -> Line:
    return dotted(bold(_("📖 Journal")), italic(clip(at.search, 24)) if at.search else None)


def _nothing(_: Words, at: Place) -> Line:
    if at.search:
        return _("Nothing here has these words. Try the beginning of one word.")
    return _("Nothing here yet. Rolls, changes and fights come by themselves, and /clue keeps a clue.")


def _last_rows(_: Words, at: Place, turns: list[InlineButton]) -> Rows:
    filters = [button(ticked(_.say(label), only is at.only), Filter(only)) for only, label in _FILTERS.items()]
    return [filters, [*turns, button(_("Export"), Export())]]


def _draw_found_notes(view: View, at: Place) -> Screen:
    _, reader = _words(view), reader_of(view)
    found, turn = paginate(notes.search(reader, at.search), _NOTES_A_PAGE, at.page, TurnNotes)
    items = _found_notes(_, reader, found, at.search)
    lines = _written(_, items) or [_nothing(_, at)]
    return Screen([_title(_, at), *lines], [*_openers(items), *_last_rows(_, at, turn)])


def _draw_page(view: View, at: Place) -> Screen:
    _, reader = _words(view), reader_of(view)
    before = at.turned[-1] if at.turned else 0
    is_the_front = at.only is Only.ALL and not before
    has_clues = is_the_front and not at.search
    clues = list(islice(journal.newest_first(reader, Only.CLUES), _CLUES_ON_TOP)) if has_clues else []
    found = notes.search(reader, at.search) if is_the_front and at.search else []
    top = _found_notes(_, reader, found[:_NOTES_ON_TOP], at.search)
    more = [button(_("All notes found: {n}", n=len(found)), Filter(Only.CLUES))] if found[_NOTES_ON_TOP:] else []
    matching = journal.newest_first(reader, at.only, at.search, before)
    standing = (each for each in matching if still_says(_, reader, each, at.search))
    items = _items(view, reader, standing, with_dice=bool(at.search))
    page, has_earlier = _fill(_, top, items, _HEIGHT - len(clues) - bool(clues) - 2 * len(more))
    shown = [each.entry for each in page if each.entry]
    lines = [_title(_, at)]
    if latest := [each for each in reversed(clues) if each not in shown]:
        lines.append(italic(_("Latest notes:")))
        lines += (line for each in latest for line in shortened(_in_full(_, reader, each)[:1], 1))
    lines += _written(_, [*top, *page]) or [_nothing(_, at)]
    turns = [button(_("‹ Earlier"), Turn(shown[0].id))] if has_earlier else []
    if at.turned:
        turns.append(button(_("Later ›"), Turn(at.turned[-2] if len(at.turned) > 1 else 0)))
    return Screen(lines, [*_openers([*top, *page]), more, *grid(_logs(_, reader, shown)), *_last_rows(_, at, turns)])


def _draw(view: View, at: Place) -> Screen:
    _, reader = _words(view), reader_of(view)
    entry = journal.entry(reader, at.entry) if at.entry else None
    if entry is None:
        return _draw_found_notes(view, at) if at.search and at.only is Only.CLUES else _draw_page(view, at)
    heading = bold(night(_, entry.night))
    if told := _notes_in(entry):
        shown, turn = paginate(told, _NOTES_A_PAGE, at.page, TurnNotes)
        items = [_note_item(_, reader, each) for each in shown]
        return Screen([heading, *_written(_, items)], [*_openers(items), [back(_), *turn]])
    reveal = [button(_("👁 Reveal"), Reveal(entry.id))] if _can_be_revealed(view, reader, entry) else []
    return Screen([heading, *_in_full(_, reader, entry)], [[back(_), *reveal]])


READING = feature.state("journal", Place, who=anyone, draw=_draw, card=JOURNAL, at_rest=True)
offers_command(phrase("📖 Journal"), "journal", Row.GM, order=4)


@feature.command("journal", phrase("clues and past events; add a word to search"), who=anyone)
def show(request: Request, search: Everything) -> Go:
    require(len(search) <= _LONGEST_SEARCH, Unreadable.TOO_LONG, limit=_LONGEST_SEARCH)
    request.find_table(request.groups)
    return READING(Place(" ".join(search.split())))


@READING.on(Turn)
def turn(request: Request, at: Place, tapped: Turn) -> Go:
    turned = (*(each for each in at.turned if each > tapped.before), tapped.before) if tapped.before else ()
    return READING(replace(at, turned=turned, entry=0))


@READING.on(Open)
def open_entry(request: Request, at: Place, tapped: Open) -> Go:
    if journal.entry(reader_of(request), tapped.entry) is None:
        raise Outdated
    return READING(replace(at, entry=tapped.entry, page=0))


READING.on(Tell)(tell)
READING.on(TurnNotes)(lambda request, at, tapped: READING(replace(at, page=tapped.page)))
READING.on(Filter)(lambda request, at, tapped: READING(Place(at.search, tapped.only)))
READING.on(Back)(lambda request, at, tapped: READING(replace(at, entry=0)))
