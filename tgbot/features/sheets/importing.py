"""Bringing a sheet in, pasted whole or in pieces, or as a file. Nothing is stored until Save."""

from contextlib import suppress
from dataclasses import replace

from core.refusal import Refusal, require
from tgbot.delivery import jobs
from tgbot.features.sheets import edits, import_preview
from tgbot.features.sheets.edits import Typed
from tgbot.features.sheets.import_preview import NO_OPTION, OpenDoubt, Preview, PreviewPart, Unsaved, option_key
from tgbot.games import importing
from tgbot.games.importing import A_PIECE, ONE_MESSAGE
from tgbot.i18n.language import phrase
from tgbot.kit import Button, Chats, Close, Event, Feature, Go, Outdated, Request, Screen, Topic, View, find
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone, owner
from tgbot.kit.screens import back, button
from tgbot.parsing import typed_edits
from tgbot.parsing.documents.limits import MAX_PACKED
from tgbot.parsing.imported import Imported
from tgbot.parsing.typed_edits import Question
from tgbot.parsing.unreadable import Unreadable
from tgbot.services import characters
from tgbot.table.sheet_card import SHEET, SUMMARY, Open, open_now, opened

feature = Feature(topic=Topic.SHEETS)

_MOST_PASTED = 8 * ONE_MESSAGE
_READING_SECONDS = 30
_SECONDS_BETWEEN_PIECES = 3


IMPORTING = feature.state("importing", Preview, who=owner, draw=import_preview.draw, card=SHEET)


@IMPORTING.on(import_preview.Show)
def show(request: Request, preview: Preview, tapped: import_preview.Show) -> Go:
    return IMPORTING(replace(preview, part=find(tapped.part, PreviewPart), page=tapped.page, asked=None))


@IMPORTING.on(import_preview.NextCharacter)
def next_character(request: Request, preview: Preview, tapped: import_preview.NextCharacter) -> Go:
    return IMPORTING(Preview.showing((*preview.others, preview.character), preview.total))


@IMPORTING.on(import_preview.Settle)
def settle(request: Request, preview: Preview, tapped: import_preview.Settle) -> Go:
    offered = ((doubt, option) for doubt in preview.doubts for option in (*doubt.options, NO_OPTION))
    doubt, option = find(tapped.option, offered, lambda each: option_key(preview, *each))
    return IMPORTING(preview.changed(option.made(preview.rules.form, preview.loaded), [option], [doubt]))


def _edit(request: Request, preview: Preview, text: str, answers: dict[str, str]) -> Go:
    """Make the typed edits, which settle the doubts about what they name, or ask what one of them means."""
    _, rules, before = request.words.about(preview.ruleset), preview.rules, preview.loaded
    after, made = request.wait_for(jobs.parse(typed_edits.with_edits, _, rules, before, text, answers, False))
    if isinstance(after, Question):
        return IMPORTING(replace(preview, asked=OpenDoubt(text, after, answers)))
    request.say(edits.report(_, rules.form, before, after))
    settled = (doubt for doubt in preview.doubts if any(doubt.is_about(each.key) for each in made))
    return IMPORTING(preview.changed(after, made, settled))


@IMPORTING.on(edits.Answer)
def answer(request: Request, preview: Preview, tapped: edits.Answer) -> Go:
    if (asked := preview.asked) is None:
        raise Outdated
    option = find(tapped.option, asked.question.options, lambda each: option_key(preview, asked, each))
    return _edit(request, preview, asked.text, {**asked.answers, asked.question.text: option.id})


def _store(request: Request, character: Unsaved, name: str) -> characters.Character:
    return characters.create(request.person, character.ruleset, character.name or name, character.loaded)


@IMPORTING.on(import_preview.Save)
def save(request: Request, preview: Preview, tapped: import_preview.Save) -> Go:
    if preview.sheet is None or tapped.number != preview.number:
        raise Outdated
    _, saved = request.words, _store(request, preview, request.person.name)
    if preview.unsettled:
        request.say(_("Saved: {name}. Doubtful entries left out: {n}.", name=saved.name, n=preview.unsettled))
    elif preview.others:
        request.say(_("Saved: {name}.", name=saved.name))
    if preview.others:
        return IMPORTING(Preview.showing(preview.others, preview.total)).at_the_bottom()
    return SUMMARY(Open(saved.id))


@IMPORTING.on(import_preview.SaveAll)
def save_all(request: Request, preview: Preview, tapped: import_preview.SaveAll) -> Close:
    if not preview.others:
        raise Outdated
    _, everyone = request.words, sorted((preview.character, *preview.others), key=lambda each: each.number)
    for each in everyone:
        saved = _store(request, each, str(_("NPC {n}", n=each.number)))
        characters.OpenSheet(saved, request.dice).keep_as_template(True)
    lines = [_("NPC templates saved: {n}. /sheets opens them, and /npc adds one to a fight.", n=len(everyone))]
    if unsettled := sum(each.unsettled for each in everyone):
        lines.append(_("Doubtful entries left out: {n}.", n=unsettled))
    if unread := sum(len(each.unread) for each in everyone):
        lines.append(_("Not read: {n}", n=unread))
    if defaults := sum(len(each.defaults) for each in everyone):
        lines.append(_("Ratings left at their default: {n}.", n=defaults))
    return Close(lines)


class ChangeThis(Button, verb="change_this"): ...


class MakeNew(Button, verb="make_new"): ...


def _sent_at(request: Request) -> float:
    return request.message.date.timestamp() if request.message else 0


def _preview(request: Request, read: list[Imported], pasted: str = "", last_piece: int = 0) -> Go:
    preview = Preview.showing((Unsaved.of(each, number) for number, each in enumerate(read, 1)), len(read))
    preview = replace(preview, pasted=pasted, last_piece=last_piece, pasted_at=_sent_at(request))
    return IMPORTING(preview).at_the_bottom()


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
    is_safe_as_an_edit = "\n" not in request.text and not so_far.others and so_far.last_piece < ONE_MESSAGE
    return so_far.last_piece >= A_PIECE and at_once and not is_safe_as_an_edit


@IMPORTING.typed()
def paste_or_edit(request: Request, so_far: Preview) -> Go:
    if so_far.sheet is not None and not _is_a_piece(request, so_far) and not edits.starts_a_paste(request):
        try:
            return _edit(request, so_far, request.text, {}).at_the_bottom()
        except Refusal:
            # Lines such as `Name: Anna` are no edit, but may be more of the sheet.
            may_be_more = so_far.last_piece >= A_PIECE or ":" in request.text or "\n" in request.text
            if not (so_far.pasted and may_be_more):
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


def _is_pasted(request: Request) -> bool:
    if edits.starts_a_paste(request):
        return True
    return not open_now(request) and request.wait_for(jobs.parse(importing.lists_traits, request.text))


@feature.on(Event.TEXT, when=_is_pasted)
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
