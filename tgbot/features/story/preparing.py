"""A whole evening's notes in one paste or file. Nothing is stored until Save."""

from collections import Counter
from dataclasses import dataclass, replace

from core.chronicle.notes import NotesChanged, WrittenIn
from core.refusal import Refusal, require
from tgbot.delivery import jobs
from tgbot.features.story import telling
from tgbot.features.story.answers import answered, question
from tgbot.features.story.note_card import NOTES, gist
from tgbot.games.importing import A_PIECE, ONE_MESSAGE
from tgbot.i18n.language import Reason, phrase
from tgbot.i18n.markup import BLANK, Line, bold, italic, spaced
from tgbot.kit import Button, Close, Event, Feature, Go, Request, Screen, View, cards, navigation
from tgbot.kit.choices import WHICH, OpenQuestion
from tgbot.kit.guards import gm
from tgbot.kit.screens import button, fitted
from tgbot.parsing import preparation
from tgbot.parsing.notes import MAX_TOLD, TypedNote
from tgbot.parsing.preparation import Preparation
from tgbot.parsing.unreadable import Unreadable
from tgbot.services import tables
from tgbot.services.denials import Denied
from tgbot.services.entries import EntryKind, SeenBy, seen_by_the_table
from tgbot.services.party import Happening
from tgbot.services.story import note_writing
from tgbot.table import lookup, note_lines, play
from tgbot.table.journal_card import JOURNAL, reader_of
from tgbot.table.note_lines import KINDS
from tgbot.table.sheet_card import SHEET

feature = Feature()

_MOST_PASTED = 25 * ONE_MESSAGE
_READING_SECONDS = 30
_UNREAD_SHOWN = 30
_NAMES_SHOWN = 300


class NotPrepared(Reason):
    FILE = phrase("I cannot read notes from that file. Send text or Markdown of up to 1 MB, or a DOCX.")
    IN_PRIVATE = phrase(
        "That has a GM's part, so nothing is kept. Delete your message here, and send it to me in private."
    )


@dataclass(frozen=True)
class Preview:
    notes: tuple[TypedNote, ...]
    # The beginnings of the first lines that were not read, and how many there are in all.
    unread: tuple[str, ...]
    unread_count: int
    too_long: tuple[str, ...]
    kept_already: int
    pasted: str
    last_piece: int


class Save(Button, verb="save"): ...


class Cancel(Button, verb="cancel"): ...


def _counts(view: View, preview: Preview) -> list[Line]:
    _, lines = view.words, list[Line]()
    for kind, label in KINDS.items():
        notes = [each for each in preview.notes if each.kind is kind]
        names = Counter(each.name for each in notes if each.name)
        if count := len(names) + sum(not each.name for each in notes):
            lines.append(spaced(note_lines.SIGNS[kind], bold(f"{_.say(label)}: {count}")))
        if names:
            lines.append(gist(", ".join(names), _NAMES_SHOWN))
    return lines


def _draw(view: View, preview: Preview) -> Screen:
    _ = view.words
    lines = _counts(view, preview) or [_("I found no new notes in that.")]
    if preview.notes:
        lines.append(italic(_("Hidden until you reveal them.") if view.private else _("Everyone will know them.")))
    if preview.kept_already:
        lines.append(_("Kept already: {n}", n=preview.kept_already))
    if preview.too_long:
        lines.append(_("⚠️ Too long for a note: {names}", names=gist(", ".join(preview.too_long), _NAMES_SHOWN)))
    if preview.unread_count:
        lines += [BLANK, bold(_("Not read: {n}", n=preview.unread_count)), *preview.unread]
    save = [button(_("💾 Save"), Save(), "success")] if preview.notes else []
    rows = [[*save, button(_("Cancel"), Cancel())]]
    return fitted(lines, rows)


PREVIEW = feature.state("preparation", Preview, who=gm, draw=_draw, card=JOURNAL)
PREVIEW.on(Cancel)(lambda request, preview, tapped: Close())


def _preview(request: Request, read: Preparation, pasted: str = "") -> Go:
    require(request.private or not any(each.gm_lines for each in read.notes), NotPrepared.IN_PRIVATE)
    sifted = note_writing.sift(reader_of(request), read.notes)
    # What was not read may be a secret, so a group is only told how much there is.
    unread = tuple(gist(each, 60) for each in read.unread[:_UNREAD_SHOWN] if request.private)
    too_long = tuple(gist(each.name or " ".join(each.lines + each.gm_lines)) for each in sifted.too_long)
    preview = Preview(sifted.new, unread, len(read.unread), too_long, sifted.kept, pasted, len(request.text))
    return PREVIEW(preview)


def _stop_a_sheet_listening(request: Request) -> None:
    """Its card would take the next piece of the paste."""
    card = cards.owned_by(request.chat_id, SHEET)
    if card and navigation.state_of(request, card).typing:
        cards.withdraw(card)


def takes(request: Request, text: str) -> bool:
    """Prose that is too long for one line is taken too, since the rest of it may be on its way."""
    is_long = request.private and len(text) > MAX_TOLD and "\n" in text
    return (is_long or preparation.is_one(text)) and tables.is_gm(request.game_table, request.person)


def from_text(request: Request, text: str) -> Go:
    require(len(text) <= _MOST_PASTED, Unreadable.TOO_LONG, limit=_MOST_PASTED)
    _stop_a_sheet_listening(request)
    return _preview(request, preparation.read(text), text)


def from_file(request: Request, file_id: str, title: str) -> Go:
    gm.check(request)
    data = request.wait_for(jobs.download(file_id))
    if data is None:
        raise Refusal(Unreadable.NOT_FETCHED)
    try:
        read = request.wait_for(jobs.compute(preparation.read_file, data, title, seconds=_READING_SECONDS))
    except Refusal as refusal:
        # These speak of sheets.
        if refusal.why in (Unreadable.TOO_BIG, Unreadable.UNPACKS_TOO_BIG, Unreadable.NO_TEXT, Unreadable.PICTURE):
            raise Refusal(NotPrepared.FILE) from None
        raise
    return _preview(request, read)


def _joined(before: str, last_piece: int, text: str) -> str:
    """Telegram cuts a long paste at a line's end if it can, and else anywhere."""
    if last_piece >= ONE_MESSAGE:
        return before + text
    return before + ("\n" if last_piece >= A_PIECE else "\n\n") + text


@answered(feature, PREVIEW)
def go_on(request: Request, preview: Preview) -> Go:
    if preview.pasted:
        return from_text(request, _joined(preview.pasted, preview.last_piece, request.text))
    more = preparation.read(request.text)
    return _preview(request, Preparation(preview.notes + more.notes, preview.unread + more.unread))


def _awaiting_a_table(request: Request) -> OpenQuestion | None:
    card = question(request, WHICH)
    asked = WHICH.load(card.draft) if card else None
    return asked if asked and asked.command == "note" and len(asked.args + asked.below) >= A_PIECE else None


@feature.on(Event.TEXT, when=_awaiting_a_table)
def go_on_before_the_table_is_chosen(request: Request) -> None:
    card, asked = question(request, WHICH), _awaiting_a_table(request)
    assert card
    assert asked
    cards.withdraw(card)
    longer = replace(asked, below=f"{asked.below}\n{request.text}")
    navigation.show(request, WHICH(longer).at_the_bottom(), owner=request.sender_id)


@PREVIEW.on(Save)
def save(request: Request, preview: Preview, tapped: Save) -> Go:
    _, reader, table = request.words, reader_of(request), request.game_table
    # The notes may have changed since the preview.
    sifted = note_writing.sift(reader, preview.notes)
    if sifted.new != preview.notes:
        return _preview(request, Preparation(preview.notes))
    require(sifted.new, Denied.OLD_BUTTON)
    is_secret = telling.is_secret(request)
    changed = NotesChanged(WrittenIn.PRIVATE if is_secret else WrittenIn.TABLE, prepared=len(sifted.new))
    seen_by = SeenBy.GM if is_secret else seen_by_the_table(table)
    entry = play.keep(request, lookup.party_of(request), Happening([changed]), EntryKind.NOTE, seen_by=seen_by)
    note_writing.write_many(entry, reader, sifted.new, telling.own_source(request), to_everyone=not is_secret)
    request.respond(_("Saved. /undo takes them all back."))
    return NOTES()
