"""A sheet as a picture, and the portrait on it."""

from core.refusal import Refusal
from tgbot.delivery import jobs
from tgbot.drawing import work
from tgbot.drawing.page import Labelled, Page, Section, grid
from tgbot.games.registry import GAMES
from tgbot.i18n.language import Reason, Words, phrase
from tgbot.i18n.markup import bold, dotted, italic, join, plain
from tgbot.kit import Button, Feature, Go, Request, View, find
from tgbot.kit.feature import Event
from tgbot.kit.screens import InlineButton, button
from tgbot.services.characters import OpenSheet
from tgbot.services.seating import parties
from tgbot.services.sheets import portraits
from tgbot.table import story
from tgbot.table.sheet_card import READING, SUMMARY, Choose, Open, Row, open_now, opened

feature = Feature()

_MAX_PHOTO_MB = 5
_SECONDS = 10
# Further lines of the notes run on, so that they cannot fill page after page.
_NOTE_LINES = 15


class NoPortrait(Reason):
    TOO_BIG = phrase("That photo is too big for a portrait. The most is {limit} MB.")
    NOT_FETCHED = phrase("I could not get that photo from Telegram. Send it again.")
    UNREADABLE = phrase("I could not open that photo. Try another.")


class Picture(Button, verb="picture"): ...


class RemovePortrait(Button, verb="unportrait"): ...


SUMMARY.offers(phrase("🖼 Picture"), Picture(), Row.PARTS, order=10)
READING.offers(phrase("🖼 Picture"), Picture(), Row.PAGES)


@SUMMARY.shows(Row.PARTS, order=11)
def _removal(view: View, at: Open) -> list[InlineButton]:
    _ = view.words
    return [button(_("Remove portrait"), RemovePortrait())] if portraits.exists(at.character) else []


def _page(_: Words, shown: OpenSheet) -> Page:
    sheet = shown.with_effects
    about, sections = GAMES[_.game].paper(_, sheet)
    xp = Labelled(_.title("xp"), plain(_("{left}, spent {spent}", left=sheet.xp, spent=sheet.xp_spent)))
    effects = [plain(story.effect(_, each)) for each in sheet.effects]
    lines = [line for line in sheet.notes.splitlines() if line.strip()]
    notes = [*lines[:_NOTE_LINES], " · ".join(lines[_NOTE_LINES:])]
    counters = (Labelled(name, str(number)) for name, number in sheet.counters.items())
    sections += [
        Section(_.title("counters"), grid(counters, 2)),
        Section(plain(_("Effects")), grid((Labelled("", each) for each in effects), 2)),
        Section(plain(_("Notes")), grid((Labelled("", each) for each in notes if each), 1)),
    ]
    gaps = plain(_("stands for letters that the picture's font lacks."))
    return Page(_.menu("game"), shown.name, portraits.of(shown.character), [*about, xp], sections, gaps)


def _send(request: Request, sheet: OpenSheet, *, own: bool) -> None:
    _ = request.words.about(sheet.rules.id)
    page = _page(_, sheet)
    pictures = request.wait_for(jobs.compute(work.draw_sheet, page, seconds=_SECONDS))
    hint = italic(_("To add a portrait, send me a photo while this sheet is open."))
    for number, picture in enumerate(pictures, 1):
        title = dotted(bold(sheet.name), f"{number}/{len(pictures)}" if len(pictures) > 1 else None)
        hinted = own and not page.portrait and number == len(pictures)
        request.send_photo(request.chat_id, picture, join("\n", [title, hint if hinted else None]))


@SUMMARY.on(Picture)
def own_picture(request: Request, at: Open, tapped: Picture) -> None:
    _send(request, opened(request, at)[1], own=True)


@READING.on(Picture)
def players_picture(request: Request, chosen: Choose, tapped: Picture) -> None:
    character = find(str(chosen.sheet), parties.players_of(request.person), lambda each: each.id)
    _send(request, OpenSheet(character, request.dice), own=False)


def _is_an_image(request: Request) -> bool:
    document = request.message and request.message.document
    return bool(document and (document.mime_type or "").startswith("image/"))


@feature.on(Event.PHOTO, when=open_now)
@feature.on(Event.FILE, when=lambda request: _is_an_image(request) and open_now(request))
def take_portrait(request: Request) -> Go:
    at = open_now(request)
    assert at and request.message
    _, sheet = opened(request, at)
    # Telegram offers each photo in several sizes, and a file as it is.
    file = request.message.document
    offered = [file] if file else sorted(request.message.photo, key=lambda each: each.width)
    sizes = [each for each in offered if (each.file_size or 0) <= _MAX_PHOTO_MB * 2**20]
    if not sizes:
        raise Refusal(NoPortrait.TOO_BIG, limit=_MAX_PHOTO_MB)
    photo = request.wait_for(jobs.download(sizes[-1].file_id))
    if photo is None:
        raise Refusal(NoPortrait.NOT_FETCHED)
    portrait = request.wait_for(jobs.compute(work.make_portrait, photo, seconds=_SECONDS))
    if portrait is None:
        raise Refusal(NoPortrait.UNREADABLE)
    portraits.keep(sheet.character, portrait)
    request.say(
        _("<b>{name}</b>: the photo is now the portrait. <b>Picture</b> shows it on the sheet.", name=sheet.name),
        *([_("I did not read the caption.")] if request.message.caption else []),
    )
    return SUMMARY(at).at_the_bottom()


@SUMMARY.on(RemovePortrait)
def remove_portrait(request: Request, at: Open, tapped: RemovePortrait) -> Go:
    _, sheet = opened(request, at)
    portraits.remove(sheet.character)
    request.respond(_("The portrait is removed."))
    return SUMMARY(at)
