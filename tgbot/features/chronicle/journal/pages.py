"""/journal: the entries by night, a phone's screen at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from math import ceil

from core.refusal import require
from tgbot.features.chronicle.journal.export import Export
from tgbot.features.chronicle.journal.readers import fight_title, lines_of, night, still_says
from tgbot.features.chronicle.log import Tell, tell
from tgbot.i18n.language import Words, phrase
from tgbot.i18n.markup import BLANK, Line, bold, clip, dotted, italic, plain, spaced
from tgbot.kit import Back, Button, Feature, Go, InlineButton, Outdated, Request, Screen, Topic, View
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone
from tgbot.kit.screens import Rows, back, button, grid, ticked
from tgbot.parsing.unreadable import Unreadable
from tgbot.services import journal, secrets
from tgbot.services.chronicle import Entry
from tgbot.services.entries import EntryKind, Reader, SeenBy
from tgbot.services.entry_kinds import Only
from tgbot.services.story import notes
from tgbot.table.journal_card import JOURNAL, reader_of
from tgbot.table.party_card import Row, offers_command
from tgbot.table.secret_card import Reveal

feature = Feature(topic=Topic.TABLE)

# What a small phone shows between the heading and the buttons, in letters and rows.
_WIDTH, _HEIGHT = 36, 16
_ENTRY_HEIGHT = 5
_CLUES_ON_TOP = 2
_LONGEST_SEARCH = 100
_FILTERS = {Only.ALL: phrase("All"), Only.CLUES: phrase("Clues"), Only.CHANGES: phrase("Changes")}


@dataclass(frozen=True)
class Place:
    search: str = ""
    only: Only = Only.ALL
    # For each page turned back, the entry that it ends before.
    turned: tuple[int, ...] = ()
    # The entry that is open in full.
    entry: int = 0


class Turn(Button, verb="turn"):
    before: int


class Filter(Button, verb="only"):
    only: Only


class Open(Button, verb="open"):
    entry: int


@dataclass(frozen=True)
class JournalItem:
    entry: Entry
    lines: list[Line]
    # It is cut short or can be revealed, so it gets a number and a button.
    opens: bool


def _height(lines: list[Line]) -> int:
    return sum(ceil(len(plain(line)) / _WIDTH) or 1 for line in lines)


def _shortened(lines: list[Line], rows: int) -> list[Line]:
    if _height(lines) <= rows:
        return lines
    kept: list[Line] = []
    while _height([*kept, lines[len(kept)]]) < rows:
        kept.append(lines[len(kept)])
    room = (rows - _height(kept)) * _WIDTH - len("… 📖 1")
    return [*kept, plain(lines[len(kept)])[:room].rstrip() + "…"]


def _in_full(_: Words, reader: Reader, entry: Entry) -> list[Line]:
    if entry.fight_id:
        return [fight_title(_, entry.fight_id, journal.fight_numbers(reader.table)[entry.fight_id])]
    lines = lines_of(_, reader, entry)
    return [spaced("🔒", lines[0]), *lines[1:]] if lines and not SeenBy(entry.seen_by).is_table else lines


def _can_be_revealed(view: View, reader: Reader, entry: Entry) -> bool:
    is_a_hidden_note = entry.kind == EntryKind.NOTE and entry.seen_by == SeenBy.GM and notes.of_entry(entry)
    return bool(is_a_hidden_note) or bool(reader.gm and secrets.hidden_on(entry, view.dice))


def _items(view: View, reader: Reader, found: Iterator[Entry]) -> Iterator[JournalItem]:
    for entry in found:
        if lines := _in_full(view.words, reader, entry):
            shown = _shortened(lines, _ENTRY_HEIGHT)
            yield JournalItem(entry, shown, shown != lines or _can_be_revealed(view, reader, entry))


def _by_night(_: Words, items: list[JournalItem]) -> list[Line]:
    lines: list[Line] = []
    last_night, opening = None, 0
    for item in items:
        lines += [BLANK, *[bold(night(_, item.entry.night))] * (item.entry.night != last_night)]
        last_night, opening = item.entry.night, opening + item.opens
        lines += [*item.lines[:-1], spaced(item.lines[-1], f"📖 {opening}" if item.opens else None)]
    return lines


def _fill(_: Words, found: Iterator[JournalItem], rows: int) -> tuple[list[JournalItem], bool]:
    """As many items as fit on a page, the oldest first, and whether there are earlier ones."""
    page: list[JournalItem] = []
    for item in found:
        if page and _height(_by_night(_, [item, *page])) > rows:
            return page, True
        page.insert(0, item)
    return page, False


def _logs(_: Words, reader: Reader, shown: Iterable[Entry]) -> list[InlineButton]:
    fought = [each.fight_id for each in shown if each.fight_id]
    numbers = journal.fight_numbers(reader.table) if fought else {}
    return [button(_("📜 Fight {n}", n=numbers[each]), Tell(each)) for each in fought]


def _buttons(_: Words, reader: Reader, at: Place, page: list[JournalItem], has_earlier: bool) -> Rows:
    opening = enumerate((each.entry for each in page if each.opens), 1)
    turns = [button(_("‹ Earlier"), Turn(page[0].entry.id))] if has_earlier else []
    turns += [button(_("Later ›"), Turn((0, *at.turned)[-2]))] if at.turned else []
    return [
        *grid(button(f"📖 {number}", Open(entry.id)) for number, entry in opening),
        *grid(_logs(_, reader, (each.entry for each in page))),
        [button(ticked(_.say(label), only is at.only), Filter(only)) for only, label in _FILTERS.items()],
        [*turns, button(_("Export"), Export())],
    ]


def _draw_page(view: View, at: Place) -> Screen:
    _, reader = view.words, reader_of(view)
    before = at.turned[-1] if at.turned else 0
    is_the_front = at.only is Only.ALL and not at.search and not before
    clues = list(islice(journal.newest_first(reader, Only.CLUES), _CLUES_ON_TOP)) if is_the_front else []
    matching = journal.newest_first(reader, at.only, at.search, before)
    found = _items(view, reader, (each for each in matching if still_says(_, reader, each, at.search)))
    page, has_earlier = _fill(_, found, _HEIGHT - len(clues))
    lines: list[Line] = [dotted(bold(_("📖 Journal")), italic(clip(at.search, 24)) if at.search else None)]
    for clue in reversed(clues):
        if all(each.entry != clue for each in page):
            lines += _shortened(_in_full(_, reader, clue)[:1], 1)
    if page:
        lines += _by_night(_, page)
    elif at.search:
        lines.append(_("Nothing here has these words. Try the beginning of one word."))
    else:
        lines.append(_("Nothing here yet. Rolls, changes and fights come by themselves, and /clue keeps a clue."))
    return Screen(lines, _buttons(_, reader, at, page, has_earlier))


def _draw(view: View, at: Place) -> Screen:
    _, reader = view.words, reader_of(view)
    entry = journal.entry(reader, at.entry) if at.entry else None
    if entry is None:
        return _draw_page(view, at)
    reveal = [button(_("👁 Reveal"), Reveal(entry.id))] if _can_be_revealed(view, reader, entry) else []
    return Screen([bold(night(_, entry.night)), *_in_full(_, reader, entry)], [[back(_), *reveal]])


READING = feature.state("journal", Place, who=anyone, draw=_draw, card=JOURNAL, at_rest=True)
offers_command(phrase("📖 Journal"), "journal", Row.GM, order=5)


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
    return READING(replace(at, entry=tapped.entry))


READING.on(Tell)(tell)
READING.on(Filter)(lambda request, at, tapped: READING(Place(at.search, tapped.only)))
READING.on(Back)(lambda request, at, tapped: READING(replace(at, entry=0)))
