"""Correcting, renaming and deleting a note, and marking a person. A player changes only their own lines."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.chronicle.notes import FormerLine
from core.refusal import require
from tgbot.features.story import telling
from tgbot.features.story.answers import answered
from tgbot.features.story.note_card import NOTE, NOTES, AtLine, AtNote, Row, TurnPage, label_of, opened
from tgbot.features.story.revealing import in_private
from tgbot.i18n.language import Reason, phrase
from tgbot.i18n.markup import BLANK, Line, code, plain
from tgbot.kit import Back, Button, Feature, Go, InlineButton, Outdated, Request, Screen, View, find
from tgbot.kit.screens import back, button, fitted, grid, paginate, ticked, toggle
from tgbot.parsing import notes as reading
from tgbot.parsing.notes import NoteKind, TypedNote
from tgbot.services import characters
from tgbot.services.chronicle import Entry
from tgbot.services.entries import SeenBy
from tgbot.services.story import note_writing
from tgbot.services.story.notes import Note, NoteLine
from tgbot.table import note_lines
from tgbot.table.journal_card import JOURNAL, reader_of

feature = Feature()

_ON_A_PAGE = 4
_KINDS = {NoteKind.PERSON: phrase("Person"), NoteKind.PLACE: phrase("Place"), NoteKind.CLUE: phrase("Clue")}


class NotCorrected(Reason):
    PICTURE = phrase("That line is a picture, so it can be deleted but not typed anew.")
    SHARED = phrase("Someone else has written in this note, so only the GM can change the whole of it.")
    GM_PART = phrase("Whoever knows a note reads its name, so a name has no GM's part. Type it without //.")


class ShowCorrections(Button, verb="correct"): ...


class PickLine(Button, verb="line"):
    line: int


class SetKind(Button, verb="set_kind"):
    kind: NoteKind


class SetMark(Button, verb="mark"):
    mark: str
    on: bool


class Rename(Button, verb="rename"): ...


class Delete(Button, verb="delete"): ...


def _own(view: View, note: Note) -> list[NoteLine]:
    is_gm = reader_of(view).gm
    return [each for each in note.lines if is_gm or view.person.id in (each.author_id, each.entry.author_id)]


def _whole(view: View, line: int) -> Note:
    """A note all of which is the reader's to change."""
    note = opened(view, line)
    require(_own(view, note) == note.lines, NotCorrected.SHARED)
    return note


def _line(view: View, line: int) -> NoteLine:
    return find(str(line), _own(view, opened(view, line)), lambda each: each.id)


@NOTE.shows(Row.ACTIONS, order=1)
def _correct_button(view: View, at: AtNote) -> Iterator[InlineButton]:
    _ = view.words
    if view.private and _own(view, opened(view, at.line)):
        yield button(_("✏️ Correct"), ShowCorrections())


def _of_the_whole(view: View, note: Note) -> list[list[InlineButton]]:
    _, rows = view.words, []
    if note.name:
        rows.append([button(ticked(_.say(name), kind is note.kind), SetKind(kind)) for kind, name in _KINDS.items()])
    if note.kind is NoteKind.PERSON and reader_of(view).gm:
        marks = ((mark, label, mark == note.mark) for mark, label in note_lines.MARKS.items())
        rows.append([button(toggle(_.say(label), on), SetMark(mark, not on)) for mark, label, on in marks])
    rename = button(_("Rename") if note.name else _("Name it"), Rename())
    return [*rows, *grid([rename, button(_("Delete the note"), Delete(), "danger")], most=2)]


def _draw_menu(view: View, at: AtNote) -> Screen:
    _, note = view.words, opened(view, at.line)
    own = _own(view, note)
    shown, turn = paginate([each for each in own if each.text or each.has_picture], _ON_A_PAGE, at.page, TurnPage)
    title = note_lines.title(note.kind, note.name or plain(_("Clue")))
    lines: list[Line] = [title, _("Tap a line to correct or delete it. /undo takes that back.")]
    if not note.name and own == note.lines:
        lines.append(_("Once it has a name, it can be made a person or a place here."))
    rows = [[button(label_of(view, each), PickLine(each.id))] for each in shown]
    return Screen(lines, [*rows, *(_of_the_whole(view, note) if own == note.lines else ()), [back(_), *turn]])


def _draw_line(view: View, at: AtLine) -> Screen:
    _, line = view.words, _line(view, at.line)
    lines = [label_of(view, line)]
    if not line.has_picture:
        lines = [_("Type the line anew. A tap on the old one copies it."), BLANK, code(line.text)]
    rows = [[back(_), button(_("Delete the line"), Delete(), "danger")]]
    return fitted(lines, rows)


def _draw_rename(view: View, at: AtLine) -> Screen:
    _, note = view.words, _whole(view, at.line)
    question = _("Type the new name. With the name of another note, the two become one.")
    warning = _("Whoever knows a line of this note will see the new name.")
    return Screen([note_lines.title(note.kind, note.name), question, warning], [[back(_)]])


MENU = feature.state("note_menu", AtNote, who=in_private, draw=_draw_menu, card=JOURNAL)
CORRECTING = feature.state("note_line", AtLine, who=in_private, draw=_draw_line, card=JOURNAL)
RENAMING = feature.state("note_name", AtLine, who=in_private, draw=_draw_rename, card=JOURNAL)
NOTE.on(ShowCorrections, who=in_private)(lambda request, at, tapped: MENU(AtNote(at.line, journal=at.journal)))
MENU.on(Back)(lambda request, at, tapped: NOTE(replace(at, page=0)))
MENU.on(TurnPage)(lambda request, at, tapped: MENU(replace(at, page=tapped.page)))
MENU.on(PickLine)(lambda request, at, tapped: CORRECTING(AtLine(tapped.line, journal=at.journal)))
MENU.leads(Rename, RENAMING)
CORRECTING.leads(Back, MENU)
RENAMING.leads(Back, MENU)


def _keep_for_undo(request: Request, before: Sequence[FormerLine]) -> Entry:
    return telling.new_entry(request, SeenBy.GM if reader_of(request).gm else SeenBy.AUTHOR_AND_GM, before=before)


def _corrected(request: Request, at: AtLine, before: Sequence[FormerLine], note: Note) -> Go:
    """Keep the correction, and show what is left of the note."""
    _keep_for_undo(request, before)
    left = next((each for each in note.lines if not each.deleted), None)
    return NOTE(AtNote(left.id, journal=at.journal)) if left else NOTES()


@MENU.on(SetKind)
def set_kind(request: Request, at: AtNote, tapped: SetKind) -> Go:
    if others := [each for each in _whole(request, at.line).lines if each.kind != tapped.kind]:
        _keep_for_undo(request, note_writing.set_kind(others, tapped.kind))
    return MENU(at)


@MENU.on(SetMark)
def set_mark(request: Request, at: AtNote, tapped: SetMark) -> Go:
    """A mark is a line, which nobody knows until it is revealed."""
    note, mark = opened(request, at.line), find(tapped.mark, note_lines.MARKS)
    if not reader_of(request).gm or tapped.on == (note.mark == mark):
        raise Outdated
    if not tapped.on:
        return _corrected(request, at, note_writing.delete(each for each in note.lines if each.mark), note)
    note_writing.mark(telling.new_entry(request, SeenBy.GM), note, mark, telling.own_source(request))
    return NOTE(replace(at, page=0))


@MENU.on(Delete)
def delete_note(request: Request, at: AtNote, tapped: Delete) -> Go:
    _, note = request.words, _whole(request, at.line)
    request.respond(_("The note is deleted. /undo brings it back."))
    return _corrected(request, at, note_writing.delete(note.lines), note)


@CORRECTING.on(Delete)
def delete_line(request: Request, at: AtLine, tapped: Delete) -> Go:
    note = opened(request, at.line)
    line = find(str(at.line), _own(request, note), lambda each: each.id)
    return _corrected(request, at, note_writing.delete([line]), note)


def _typed(request: Request) -> TypedNote:
    return reading.read(request.text, with_gm_part=reader_of(request).gm and telling.is_secret(request))


@answered(feature, CORRECTING)
def correct(request: Request, at: AtLine) -> Go:
    note, line = opened(request, at.line), _line(request, at.line)
    require(not line.has_picture, NotCorrected.PICTURE)
    typed = _typed(request)
    if line.gm_part and not typed.lines:
        typed = TypedNote(lines=typed.gm_lines)
    # The line's readers see its new text at once, so the GM's part becomes a line of its own.
    [text] = typed.lines or [line.text]
    entry = _keep_for_undo(request, note_writing.correct(note, line, text, typed.gm_lines))
    note_writing.append(entry, line, replace(typed, lines=()), telling.own_source(request))
    return NOTE(AtNote(note.first.id, journal=at.journal))


@answered(feature, RENAMING)
def rename(request: Request, at: AtLine) -> Go:
    note, name = _whole(request, at.line), characters.clean_name(request.text)
    require(not _typed(request).gm_lines, NotCorrected.GM_PART)
    return _corrected(request, at, note_writing.rename(reader_of(request), note.lines, name), note)
