"""Giving lines to their readers: one message in the group, or one in each reader's private chat."""

from collections.abc import Sequence

from core.chronicle.notes import FormerLine, NotesChanged, WrittenIn
from tgbot.features.story.note_card import NOTE, AtNote
from tgbot.i18n.markup import Line, join, length
from tgbot.kit import Event, Feature, Request, View, cards
from tgbot.services.characters import Character
from tgbot.services.chronicle import Entry
from tgbot.services.entries import EntryKind, SeenBy
from tgbot.services.party import Happening
from tgbot.services.story import note_writing, notes
from tgbot.services.story.note_writing import Source
from tgbot.services.story.notes import NoteLine
from tgbot.table import entries, lookup, note_lines, party_card, play
from tgbot.table.journal_card import JOURNAL

feature = Feature()

_LONGEST_CAPTION = 1024


def is_secret(view: View) -> bool:
    """Whether this is a private chat about a group's table."""
    return view.private and not view.game_table.private


def new_entry(
    request: Request, seen_by: SeenBy, chat: WrittenIn | None = None, before: Sequence[FormerLine] = ()
) -> Entry:
    """Its lines are attached afterwards."""
    changed = NotesChanged(chat or (WrittenIn.PRIVATE if is_secret(request) else WrittenIn.TABLE), tuple(before))
    return play.keep(request, lookup.party_of(request), Happening([changed]), EntryKind.NOTE, seen_by=seen_by)


def own_source(request: Request, link: str = "") -> Source:
    return Source(request.person.name, request.person.id, link)


def _pictures(entry: Entry) -> list[NoteLine]:
    return [line for note in notes.of_entry(entry) for line in note.lines if line.has_picture]


def post_at_the_table(entry: Entry) -> None:
    """With one picture, the words are its caption if they fit."""
    table, pictures = entry.table, _pictures(entry)
    _ = entries.reader(entry, table.language).words
    [note] = notes.of_entry(entry)
    words = [each for each in note.lines if not each.has_picture] or note.lines
    caption = join("\n", note_lines.tell(_, notes.Note(words).told()))
    if not pictures or length(caption) > _LONGEST_CAPTION:
        entries.post_at_the_table(entry)
        caption = note_lines.title(note.kind, note.name)
    for line in pictures:
        party_card.show_picture(table, notes.picture(line), caption)
        caption = note_lines.title(note.kind, note.name)


def _deliver(request: Request, entry: Entry, person_id: int) -> None:
    """The note's card, which has Share, as that person now knows it."""
    view = request.of_table(person_id, 0, entry.table)
    for note in notes.of_entry(entry):
        for line in (each for each in note.lines if each.has_picture):
            request.send_photo(person_id, notes.picture(line), note_lines.title(note.kind, note.name))
        card = cards.open_card(person_id, 0, JOURNAL, table=entry.table)
        card.message.entry = entry
        go = NOTE(AtNote(note.first.id, just_told=True))
        cards.draw(card, go, go.screen(view), person_id)


def tell_some(request: Request, entry: Entry, lines: Sequence[NoteLine], readers: Sequence[Character]) -> list[Line]:
    """Returns the answer for whoever told them."""
    _ = request.words
    for character in readers:
        note_writing.give(entry, lines, character, waiting=not character.owner.reachable)
    for owner in {each.owner for each in readers if each.owner.reachable and each.owner != request.person}:
        _deliver(request, entry, owner.id)
    answer: list[Line] = [_("🔒 Told in private: {names}.", names=", ".join(each.name for each in readers))]
    if waiting := ", ".join(each.name for each in readers if not each.owner.reachable):
        answer.append(
            _("⚠️ {names}: I may not write to their player yet. It arrives when they start me.", names=waiting)
        )
    return answer


@feature.on(Event.REACHED)
def deliver_what_waits(request: Request) -> None:
    for entry in note_writing.take_waiting(request.person):
        if entry.table in request.groups:
            _deliver(request, entry, request.person.id)
