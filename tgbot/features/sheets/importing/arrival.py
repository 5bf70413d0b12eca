"""How a sheet arrives: pasted whole or in pieces, or as a file."""

from contextlib import suppress
from dataclasses import replace

from core.refusal import Refusal, require
from tgbot.delivery import jobs
from tgbot.features.sheets import edits
from tgbot.features.sheets.edits import Typed
from tgbot.features.sheets.importing.draft import Preview, Unsaved
from tgbot.features.sheets.importing.preview import IMPORTING, edit
from tgbot.games import importing
from tgbot.games.importing import A_PIECE, ONE_MESSAGE
from tgbot.i18n.language import phrase
from tgbot.kit import Button, Chats, Event, Feature, Go, Request, Screen, Topic, View
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone, owner
from tgbot.kit.screens import back, button
from tgbot.parsing import typed_edits
from tgbot.parsing.documents.limits import MAX_PACKED
from tgbot.parsing.imported import Imported
from tgbot.parsing.unreadable import Unreadable
from tgbot.table.sheet_card import SHEET, open_now, opened

feature = Feature(topic=Topic.SHEETS)

_MOST_PASTED = 8 * ONE_MESSAGE
_READING_SECONDS = 30
_SECONDS_BETWEEN_PIECES = 3


class ChangeThis(Button, verb="change_this"): ...


class MakeNew(Button, verb="make_new"): ...


def _sent_at(request: Request) -> float:
    return request.message.date.timestamp() if request.message else 0


def _preview(request: Request, read: list[Imported], pasted: str = "", last_piece: int = 0) -> Go:
    preview = Preview.showing((Unsaved.of(each, number) for number, each in enumerate(read, 1)), len(read))
    return IMPORTING(
        replace(preview, pasted=pasted, last_piece=last_piece, pasted_at=_sent_at(request))
    ).at_the_bottom()


def _read(request: Request, text: str) -> list[Imported]:
    return request.wait_for(jobs.parse(importing.read_text, text))


@feature.command("import", phrase("bring in a sheet that you already have"), who=anyone, chats=Chats.PRIVATE)
def invite(request: Request, text: Everything) -> Go:
    # As it was sent: this may be the first piece of several, and the gaps in its first line may be columns.
    return _read_so_far(request, request.text.split(maxsplit=1)[1]) if text else IMPORTING()


def _earlier_pieces(request: Request, so_far: Preview) -> str:
    if not so_far.pasted:
        return ""
    if so_far.last_piece < A_PIECE and so_far.name:
        # Whoever pastes a second named sheet has given up on the first.
        with suppress(Refusal):
            if _read(request, request.text)[0].name:
                return ""
    cut_in_a_word = so_far.last_piece >= ONE_MESSAGE
    return so_far.pasted + ("" if cut_in_a_word else "\n")


def _read_so_far(request: Request, text: str) -> Go:
    piece = len(request.text)
    require(len(text) <= _MOST_PASTED, Unreadable.TOO_LONG, limit=_MOST_PASTED)
    try:
        return _preview(request, _read(request, text), text, piece)
    except Refusal:
        if piece < A_PIECE:
            raise
        # A long history may fill the first piece, with the numbers in the next.
        return IMPORTING(Preview(pasted=text, last_piece=piece)).at_the_bottom()


def _is_a_piece(request: Request, so_far: Preview) -> bool:
    """The end of a long paste may read as an edit too, but it comes at once."""
    at_once = _sent_at(request) - so_far.pasted_at <= _SECONDS_BETWEEN_PIECES
    harmless = "\n" not in request.text and not so_far.others and so_far.last_piece < ONE_MESSAGE
    return so_far.last_piece >= A_PIECE and at_once and not harmless


@IMPORTING.typed()
def paste_or_edit(request: Request, so_far: Preview) -> Go:
    if so_far.sheet is not None and not _is_a_piece(request, so_far) and not edits.starts_a_paste(request):
        try:
            return edit(request, so_far, request.text, {}).at_the_bottom()
        except Refusal:
            # Lines such as `Name: Anna` are no edit, but may be more of the sheet.
            if not (so_far.pasted and (so_far.last_piece >= A_PIECE or {":", "\n"} & set(request.text))):
                raise
    return _read_so_far(request, _earlier_pieces(request, so_far) + request.text)


def _ask_which_sheet(view: View, typed: Typed) -> Screen:
    _, sheet = opened(view, typed)
    return Screen(
        [_("That is a lot of traits. Change <b>{name}</b>, or make a new character?", name=sheet.name)],
        [[button(_("Change this sheet"), ChangeThis())], [button(_("Make a new one"), MakeNew())], [back(_)]],
    )


WHICH_SHEET = feature.state("which_sheet", Typed, who=owner, draw=_ask_which_sheet, card=SHEET)
WHICH_SHEET.on(ChangeThis)(lambda request, typed, tapped: edits.edit(request, typed))


@WHICH_SHEET.on(MakeNew)
def make_new(request: Request, typed: Typed, tapped: MakeNew) -> Go:
    if edits.is_a_sheet(request, typed.text):
        return _preview(request, _read(request, typed.text), typed.text)
    _, sheet = opened(request, typed)
    return _preview(request, [request.wait_for(jobs.parse(typed_edits.as_new_sheet, _, sheet.rules, typed.text))])


def _is_named(request: Request, typed: Typed) -> bool:
    # An import may take a first line such as "Gangrel" for the name.
    with suppress(Refusal):
        edits.read(request, typed)
        return False
    return edits.is_a_sheet(request, typed.text) and bool(_read(request, typed.text)[0].name)


@feature.on(Event.TEXT, when=edits.starts_a_paste)
def pasted(request: Request) -> Go:
    at, text = open_now(request), request.text
    # A paste with a name of its own is another character, and a long one comes in pieces.
    if at and len(text) < A_PIECE and not _is_named(request, Typed(at.character, text)):
        return WHICH_SHEET(Typed(at.character, text)).at_the_bottom()
    return _read_so_far(request, text)


@feature.on(Event.FILE)
def read_file(request: Request) -> Go:
    assert request.message
    assert request.message.document
    document = request.message.document
    require((document.file_size or 0) <= MAX_PACKED, Unreadable.TOO_BIG)
    data = request.wait_for(jobs.download(document.file_id))
    if data is None:
        raise Refusal(Unreadable.NOT_FETCHED)
    return _preview(request, request.wait_for(jobs.compute(importing.read_file, data, seconds=_READING_SECONDS)))
