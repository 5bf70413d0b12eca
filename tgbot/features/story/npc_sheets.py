"""A person whose name is that of a GM's own sheet is that NPC, and the GM's view of the note leads to the sheet."""

from collections.abc import Iterator

from tgbot.features.story.note_card import NOTE, AtNote, Row, opened
from tgbot.kit import Button, Feature, Go, InlineButton, Outdated, Request, View
from tgbot.kit.screens import button
from tgbot.parsing.notes import NoteKind
from tgbot.services import characters
from tgbot.services.characters import Character
from tgbot.services.seating import parties
from tgbot.services.story import notes
from tgbot.table.journal_card import reader_of
from tgbot.table.sheet_card import SUMMARY, Open

feature = Feature()


class OpenSheet(Button, verb="sheet"): ...


def _sheet(view: View, at: AtNote) -> Character | None:
    note, table = opened(view, at.line), view.game_table
    if not reader_of(view).gm or note.kind is not NoteKind.PERSON:
        return None
    own = (each for each in characters.owned_by(view.person) if each.ruleset == table.ruleset)
    named = (each for each in own if notes.key_of(each.name) == note.first.note)
    return next((each for each in named if each not in parties.players(table)), None)


@NOTE.shows(Row.NPC)
def _sheet_button(view: View, at: AtNote) -> Iterator[InlineButton]:
    _ = view.words
    if _sheet(view, at):
        yield button(_("📜 Sheet"), OpenSheet())


@NOTE.on(OpenSheet)
def open_sheet(request: Request, at: AtNote, tapped: OpenSheet) -> Go:
    if (sheet := _sheet(request, at)) is None:
        raise Outdated
    request.leave_card()
    return SUMMARY(Open(sheet.id))
