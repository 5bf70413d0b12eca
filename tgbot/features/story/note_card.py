"""/who: a note as its reader knows it, and the index of them all."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum, auto

from core.refusal import Refusal, require
from core.value import MAX_NAME
from tgbot.i18n.language import Reason, Words, phrase
from tgbot.i18n.markup import BLANK, Line, bold, dotted, italic, plain, spaced
from tgbot.kit import Back, Button, Feature, Go, Outdated, Request, Screen, Topic, View, navigation
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone
from tgbot.kit.screens import back, button, fitted, grid, paginate, ticked
from tgbot.parsing.notes import MAX_TOLD, NoteKind
from tgbot.parsing.unreadable import Unreadable
from tgbot.services.characters import Character
from tgbot.services.story import notes
from tgbot.services.story.notes import Heading, Note, NoteLine
from tgbot.table import note_lines, time_lines
from tgbot.table.journal_card import JOURNAL, OpenNote, Place, reader_of
from tgbot.table.note_lines import KINDS
from tgbot.table.party_card import Row as PartyRow
from tgbot.table.party_card import offers_command

feature = Feature(topic=Topic.STORY)

_ON_A_PAGE = 8
_LINES_A_PAGE = 12
# The rest of the message is for the title and the links.
_LETTERS_A_PAGE = MAX_TOLD - 500
_LINKS_SHOWN = 4
_GIST = 34


class NoNote(Reason):
    GONE = phrase("This note is gone. /who lists the others.")
    UNKNOWN = phrase("The table knows no note called “{name}”. /who lists notes, and /journal searches their text.")


class Row(IntEnum):
    """Where on a note's card a feature's buttons go, from the top."""

    NPC = auto()
    ACTIONS = auto()


@dataclass(frozen=True)
class AtLine:
    """What every state about one note remembers. A note goes by any of its lines."""

    line: int
    # Where Back leads, if the note was opened from the journal.
    journal: Place | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class AtNote(AtLine):
    page: int = 0
    # The reader has just been told some of it.
    just_told: bool = False
    # The reader has just written it under a name.
    just_named: bool = False


@dataclass(frozen=True)
class NoteList:
    kind: NoteKind | None = None
    # With this, only the notes that are so called, or else those linked with the note of that line.
    called: str = ""
    linked_with: int = 0
    page: int = 0


class TurnPage(Button, verb="page"):
    page: int


class ShowKind(Button, verb="kind"):
    kind: NoteKind


class ShowAll(Button, verb="notes"): ...


class ShowLinks(Button, verb="links"): ...


class ShowPictures(Button, verb="pictures"): ...


def opened(view: View, line: int) -> Note:
    note = notes.by_line(reader_of(view), line)
    if note is None:
        raise Refusal(NoNote.GONE)
    return note


def gist(text: str, most: int = _GIST) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def label_of(view: View, line: NoteLine) -> str:
    """A line, for its button."""
    [told] = Note([line]).told(gm=reader_of(view).gm).lines
    return gist(" ".join(map(plain, note_lines.of_line(view.words, told))) or line.name, 30)


def _label(heading: Heading) -> str:
    return f"{note_lines.SIGNS[heading.kind]} {gist(heading.name or heading.gist, 26)}"


def _in_a_list(heading: Heading) -> Line:
    return note_lines.headed(heading.kind, heading.name, [gist(heading.gist, _GIST if heading.name else 2 * _GIST)])[0]


def _pages(lines: Sequence[NoteLine]) -> list[list[NoteLine]]:
    pages: list[list[NoteLine]] = [[]]
    for line in lines:
        letters = sum(len(each.text) for each in (*pages[-1], line))
        if pages[-1] and (letters > _LETTERS_A_PAGE or len(pages[-1]) > _LINES_A_PAGE):
            pages.append([])
        pages[-1].append(line)
    return pages


def _readers(_: Words, known_to: Sequence[Character | None]) -> Line:
    if None in known_to:
        return _("👁 Everyone knows:")
    names = ", ".join(sorted({each.name for each in known_to if each}))
    return _("👁 Known to {names}:", names=names) if names else _("🔒 Nobody knows:")


def _body(view: View, note: Note, lines: Sequence[NoteLine]) -> Iterator[Line]:
    """A GM sees who knows each line."""
    _, reader = view.words, reader_of(view)
    knowers = notes.who_knows(note) if reader.gm and not view.game_table.private else {}
    is_the_only_line, last = len(note.lines) == 1, None
    for line, told in zip(lines, Note(lines).told(gm=reader.gm).lines, strict=True):
        rows = note_lines.of_line(_, told)
        if knowers and (rows or is_the_only_line) and (heading := _readers(_, knowers[line.id])) != last:
            last = heading
            yield italic(heading)
        yield from rows
        if rows and (note.kind is NoteKind.CLUE or line.author_id != note.first.author_id) and not line.gm_part:
            yield from note_lines.signature(_, told)


def _scenes(view: View, note: Note) -> list[Line]:
    """The latest of those that name it."""
    _, found = view.words.about(view.game), notes.scenes_naming(reader_of(view), note)
    lines = [dotted(f"🎬 {gist(each.title)}", time_lines.night(_, each.night)) for each in found[-_LINKS_SHOWN:]]
    more = [_("… and {n} more", n=len(found) - _LINKS_SHOWN)] if found[_LINKS_SHOWN:] else []
    return [BLANK, italic(_("Scenes:")), *reversed(lines), *more] if found else []


def _draw_note(view: View, at: AtNote) -> Screen:
    _, note = view.words, opened(view, at.line)
    [lines], turn = paginate(_pages(note.lines), 1, at.page, TurnPage)
    named, naming = notes.linked(reader_of(view), note)
    links = list(dict.fromkeys([*naming, *named]))
    heading = note_lines.title(note.kind, note.name or plain(_("Clue")))
    text = [dotted(heading, _.say(note_lines.MARKS[note.mark]) if note.mark else None), *_body(view, note, lines)]
    if at.just_told:
        text.insert(0, _("🔒 For you, and not for the whole table:"))
    if naming:
        text += [BLANK, italic(_("Named in:")), *map(_in_a_list, naming[:_LINKS_SHOWN])]
    text += _scenes(view, note)
    more = [button(_("All links: {n}", n=len(links)), ShowLinks())] if links[_LINKS_SHOWN:] else []
    pictures = [button(_("🖼 Picture"), ShowPictures())] if any(each.has_picture for each in lines) else []
    rows = [
        *grid([*(button(_label(each), OpenNote(each.line)) for each in links[:_LINKS_SHOWN]), *more], most=2),
        *NOTE.rows(view, at),
        [back(_) if at.journal else button(_("‹ Notes"), ShowAll()), *pictures, *turn],
    ]
    return fitted(text, rows)


def _listed(view: View, at: NoteList) -> list[Heading]:
    """People and places by name, and then the clues from the newest."""
    reader = reader_of(view)
    if at.linked_with:
        found = list({each for links in notes.linked(reader, opened(view, at.linked_with)) for each in links})
    else:
        found = notes.called(notes.index(reader), at.called) if at.called else notes.index(reader)
    order = list(NoteKind)
    return sorted(found, key=lambda each: (order.index(each.kind), each.note if each.name else "~", -each.line))


def _draw_list(view: View, at: NoteList) -> Screen:
    _, found = view.words, _listed(view, at)
    shown, turn = paginate([each for each in found if at.kind in (None, each.kind)], _ON_A_PAGE, at.page, TurnPage)
    kinds = (kind for kind in KINDS if any(each.kind is kind for each in found))
    filters = [button(ticked(_.say(KINDS[kind]), kind is at.kind), ShowKind(kind)) for kind in kinds]
    lines = [spaced(f"{number}.", _in_a_list(each)) for number, each in enumerate(shown, 1)]
    if not found:
        lines = [_("No notes yet. To keep one: /note {example}", example=_.about(view.game).example("note"))]
    rows = [
        *grid(button(str(number), OpenNote(each.line)) for number, each in enumerate(shown, 1)),
        filters if filters[1:] else [],
        [*(each for row in NOTES.rows(view, at) for each in row), *turn],
    ]
    return fitted([dotted(bold(_("🗂 Notes")), str(len(found) or "")), *lines], rows)


NOTE = feature.state("note", AtNote, who=anyone, draw=_draw_note, card=JOURNAL, at_rest=True)
NOTES = feature.state("note_list", NoteList, who=anyone, draw=_draw_list, card=JOURNAL, at_rest=True)
NOTE.on(TurnPage)(lambda request, at, tapped: NOTE(replace(at, page=tapped.page)))
NOTE.on(ShowAll)(lambda request, at, tapped: NOTES())
NOTE.on(ShowLinks)(lambda request, at, tapped: NOTES(NoteList(linked_with=at.line)))
NOTES.on(TurnPage)(lambda request, at, tapped: NOTES(replace(at, page=tapped.page)))
offers_command(phrase("🗂 Notes"), "who", PartyRow.GM, order=2)


@JOURNAL.on(OpenNote, who=anyone)
def open_note(request: Request, tapped: OpenNote) -> Go:
    assert request.card
    here = navigation.where(request, request.card).draft
    came_from = here.journal if isinstance(here, AtLine) else here
    return NOTE(AtNote(tapped.line, journal=came_from if isinstance(came_from, Place) else None))


@NOTE.on(Back)
def back_to_the_journal(request: Request, at: AtNote, tapped: Back) -> Go:
    if at.journal is None:
        raise Outdated
    return request.bot.features.states["journal"](at.journal)


@NOTES.on(ShowKind)
def show_kind(request: Request, at: NoteList, tapped: ShowKind) -> Go:
    return NOTES(replace(at, kind=None if at.kind is tapped.kind else tapped.kind, page=0))


@NOTE.on(ShowPictures)
def show_pictures(request: Request, at: AtNote, tapped: ShowPictures) -> None:
    note = opened(request, at.line)
    [lines], _ = paginate(_pages(note.lines), 1, at.page, TurnPage)
    for line in lines:
        if line.has_picture:
            request.send_photo(request.chat_id, notes.picture(line), note_lines.title(note.kind, note.name))


@feature.command("who", phrase("a person, a place, or all the notes"), who=anyone)
def who(request: Request, name: Everything) -> Go:
    require(len(name) <= MAX_NAME, Unreadable.TOO_LONG, limit=MAX_NAME)
    request.find_table(request.groups)
    if not name:
        return NOTES()
    found = notes.called(notes.index(reader_of(request)), name)
    require(found, NoNote.UNKNOWN, name=name)
    return NOTES(NoteList(called=name)) if found[1:] else NOTE(AtNote(found[0].line))
