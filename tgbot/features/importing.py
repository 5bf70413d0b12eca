"""Bringing a sheet in, pasted or as a file. Nothing is stored until Save."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from core.fight import codec
from core.refusal import Refusal, require
from core.rulesets import RULESETS
from tgbot.cards import edits
from tgbot.cards.edits import Typed
from tgbot.cards.sheet import SHEET, SUMMARY, Open, ShowList, open_now, opened, summary
from tgbot.delivery import jobs
from tgbot.games import importing
from tgbot.games.importing import A_PIECE, ONE_MESSAGE
from tgbot.i18n.language import Phrase, Words, phrase
from tgbot.i18n.markup import BLANK, Line, bold, clip, italic
from tgbot.kit import Button, Chats, Event, Feature, Go, Outdated, Request, Screen, Topic, View
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone, owner
from tgbot.kit.screens import back, button
from tgbot.parsing import typed_edits
from tgbot.parsing.imported import Doubt, Doubtful, Imported
from tgbot.parsing.unreadable import Unreadable
from tgbot.services import characters

feature = Feature(topic=Topic.SHEETS)

_MOST_PASTED = 8 * ONE_MESSAGE
_READING_SECONDS = 30
DOUBTS: dict[Doubtful, Phrase] = {
    Doubtful.CATALOGUE_WINS: phrase("{key}: I use the catalogue's numbers, not the printed “{text}”."),
    Doubtful.CONFLICT: phrase("{key}: the values disagree ({text}), so it is not set."),
    Doubtful.GUESSED: phrase("I read “{text}” as {key}."),
    Doubtful.INCLUDES_STRENGTH: phrase("{key}: I took the printed damage to include the Strength Bonus."),
    Doubtful.LOOKALIKE: phrase("“{text}” may be {key} or a trait of your own, so it is not set."),
    Doubtful.NO_NUMBERS: phrase("{key}: I know no numbers for it, so it is in the notes."),
    Doubtful.OUT_OF_RANGE: phrase("{key}: “{text}” is out of range, so it is not set."),
    Doubtful.UNCLEAR: phrase("{key}: “{text}” is unclear, so it is not set."),
}
_DOUBTS_SHOWN, _UNREAD_SHOWN, _QUOTED = 12, 5, 60


@dataclass(frozen=True)
class Preview:
    """With no `sheet`, nothing has been read yet."""

    ruleset: str = ""
    name: str = ""
    sheet: codec.Json | None = None
    doubts: tuple[Doubt, ...] = ()
    unread: tuple[str, ...] = ()
    # The pieces of a paste so far, and the length of the last one.
    pasted: str = ""
    last_piece: int = 0


class Save(Button, verb="confirm"): ...


class ChangeThis(Button, verb="change_this"): ...


class MakeNew(Button, verb="make_new"): ...


def _first(_: Words, lines: Sequence[Line], most: int) -> list[Line]:
    rest = [_("… and {n} more", n=len(lines) - most)] if lines[most:] else []
    return [*lines[:most], *rest]


def _remarks(_: Words, doubts: Sequence[Doubt], unread: Sequence[str]) -> list[Line]:
    lines: list[Line] = []
    if doubts:
        said = [
            _.say(DOUBTS[each.kind], key=clip(_.title(each.key), _QUOTED), text=clip(each.text, _QUOTED))
            for each in doubts
        ]
        lines += [BLANK, bold(_("⚠️ Check these")), *_first(_, said, _DOUBTS_SHOWN)]
    if unread:
        lines += [
            BLANK,
            bold(_("Not read")),
            *_first(_, [italic(clip(each, _QUOTED)) for each in unread], _UNREAD_SHOWN),
        ]
    return lines


def _draw(view: View, preview: Preview) -> Screen:
    _ = view.words
    cancel = button(_("Cancel"), ShowList())
    if preview.sheet is None:
        how = _(
            "Paste a character sheet or a stat block, or send it as a file: text, Foundry VTT JSON or my own export."
        )
        return Screen([how, _("I will show what I understood before anything is stored.")], [[cancel]])
    _ = _.about(preview.ruleset)
    lines = [
        *summary(_, preview.name or view.person.name, codec.load_sheet(RULESETS[_.game], preview.sheet)),
        *_remarks(_, preview.doubts, preview.unread),
        BLANK,
        _("Nothing is stored until you tap Save. You can edit it afterwards."),
    ]
    return Screen(lines, [[cancel, button(_("💾 Save"), Save(), "success")]])


IMPORTING = feature.state("importing", Preview, who=owner, draw=_draw, card=SHEET)


def _preview(read: Imported, pasted: str = "", last_piece: int = 0) -> Go:
    sheet = codec.dump_sheet(read.sheet)
    return IMPORTING(
        Preview(read.ruleset, read.name, sheet, read.doubts, read.unread, pasted, last_piece)
    ).at_the_bottom()


def _read(request: Request, text: str) -> Imported:
    return request.wait_for(jobs.parse(importing.read_text, text))[0]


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
            if _read(request, request.text).name:
                return ""
    cut_in_a_word = so_far.last_piece >= ONE_MESSAGE
    return so_far.pasted + ("" if cut_in_a_word else "\n")


def _read_so_far(request: Request, text: str) -> Go:
    piece = len(request.text)
    require(len(text) <= _MOST_PASTED, Unreadable.TOO_LONG, limit=_MOST_PASTED)
    try:
        return _preview(_read(request, text), text, piece)
    except Refusal:
        if piece < A_PIECE:
            raise
        # A long history may fill the first piece, with the numbers in the next.
        return IMPORTING(Preview(pasted=text, last_piece=piece)).at_the_bottom()


@IMPORTING.typed()
def paste(request: Request, so_far: Preview) -> Go:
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
        return _preview(_read(request, typed.text), typed.text)
    _, sheet = opened(request, typed)
    return _preview(request.wait_for(jobs.parse(typed_edits.as_new_sheet, _, sheet.rules, typed.text)))


def _is_named(request: Request, typed: Typed) -> bool:
    # An import may take a first line such as "Gangrel" for the name.
    with suppress(Refusal):
        edits.read(request, typed)
        return False
    return edits.is_a_sheet(request, typed.text) and bool(_read(request, typed.text).name)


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
    require((document.file_size or 0) <= importing.MAX_BYTES, Unreadable.TOO_BIG)
    data = request.wait_for(jobs.download(document.file_id))
    if data is None:
        raise Refusal(Unreadable.NOT_FETCHED)
    return _preview(request.wait_for(jobs.compute(importing.read_file, data, seconds=_READING_SECONDS))[0])


@IMPORTING.on(Save)
def save(request: Request, preview: Preview, tapped: Save) -> Go:
    if preview.sheet is None:
        raise Outdated
    sheet = codec.load_sheet(RULESETS[preview.ruleset], preview.sheet)
    return SUMMARY(
        Open(characters.create(request.person, preview.ruleset, preview.name or request.person.name, sheet).id)
    )
