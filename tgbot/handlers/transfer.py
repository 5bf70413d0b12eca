"""Sheets coming in and going out: pastes, files, /export, and sharing in inline mode."""

import re
from contextlib import suppress
from functools import partial

from telegram import InlineQueryResultArticle, InlineQueryResultsButton, InputTextMessageContent
from telegram.constants import MessageLimit, ParseMode

from core.fight import codec
from core.refusal import Refusal, require
from core.rulesets import RULESETS
from tgbot.delivery import jobs
from tgbot.games import importing
from tgbot.handlers import desk
from tgbot.handlers.cards import Place
from tgbot.handlers.visit import Visit
from tgbot.handlers.wiring import Action
from tgbot.i18n.markup import pages, plain
from tgbot.i18n.matching import matches
from tgbot.parsing import sheet_file
from tgbot.parsing.imported import Imported
from tgbot.parsing.unreadable import Unreadable
from tgbot.services import characters
from tgbot.services.characters import OpenSheet
from tgbot.services.denials import Denied
from tgbot.views import importing as screens
from tgbot.views import sheets

# A client cuts a long paste into pieces of at least about this length.
_A_PIECE = MessageLimit.MAX_TEXT_LENGTH // 2
_MOST_PASTED = 8 * MessageLimit.MAX_TEXT_LENGTH
_MOST_SHARED = 20


def command(visit: Visit) -> None:
    if text := f"{visit.args}\n{visit.below}".strip():
        _preview(visit, importing.read_text(text))
    else:
        invite(visit)


def invite(visit: Visit, **draft: object) -> None:
    desk.open_desk(visit, lambda visit: visit.show(screens.invitation(visit.words), Place.IMPORTING), **draft)


def _preview(visit: Visit, imported: Imported, pasted: str = "") -> None:
    _, name = visit.words.about(imported.ruleset), imported.name or visit.person.name
    screen = screens.preview(_, name, imported.sheet, screens.remarks(_, imported.doubts, imported.unread))
    desk.open_desk(
        visit,
        lambda visit: visit.show(screen, Place.IMPORTING),
        ruleset=imported.ruleset,
        name=imported.name,
        sheet=codec.dump_sheet(imported.sheet),
        pasted=pasted,
        last_piece=len(visit.text),
    )


def _starts_a_paste(text: str) -> bool:
    return len(text) >= _A_PIECE or importing.looks_like_a_sheet(text)


def unless_pasted(action: Action) -> Action:
    """A whole sheet is an import wherever it is pasted."""
    return lambda visit: paste(visit) if _starts_a_paste(visit.text) else action(visit)


def _earlier_pieces(visit: Visit) -> str:
    draft = visit.card.draft if visit.found_card and visit.card.place == Place.IMPORTING else {}
    if not draft.get("pasted"):
        return ""
    if draft["last_piece"] < _A_PIECE and draft.get("name"):
        # Whoever pastes a second named sheet has given up on the first.
        with suppress(Refusal):
            if importing.read_text(visit.text).name:
                return ""
    cut_in_a_word = draft["last_piece"] >= MessageLimit.MAX_TEXT_LENGTH
    return str(draft["pasted"]) + ("" if cut_in_a_word else "\n")


def paste(visit: Visit) -> None:
    text = _earlier_pieces(visit) + visit.text
    require(len(text) <= _MOST_PASTED, Unreadable.TOO_LONG, limit=_MOST_PASTED)
    try:
        imported = importing.read_text(text)
    except Refusal:
        if len(visit.text) < _A_PIECE:
            raise
        # A long history may fill the first piece, with the numbers in the next.
        invite(visit, pasted=text, last_piece=len(visit.text))
    else:
        _preview(visit, imported, text)


def file(visit: Visit) -> None:
    assert visit.message
    assert visit.message.document
    document = visit.message.document
    require((document.file_size or 0) <= importing.MAX_BYTES, Unreadable.TOO_BIG)
    imported = visit.ask_telegram(jobs.sheet_in(document.file_id))
    if not isinstance(imported, Imported):
        raise imported or Refusal(Unreadable.NOT_TEXT)
    _preview(visit, imported)


def save(visit: Visit) -> Place:
    draft = visit.card.draft
    require("sheet" in draft, Denied.OLD_BUTTON)
    sheet = codec.load_sheet(RULESETS[draft["ruleset"]], draft["sheet"])
    return desk.show_sheet(
        visit, characters.create(visit.person, draft["ruleset"], draft["name"] or visit.person.name, sheet)
    )


def export(visit: Visit) -> None:
    character = desk.current_character(visit)
    if visit.args:
        character = desk.pick_character(visit.args, characters.owned_by(visit.person))
    if character is None:
        raise Refusal(Denied.NO_SUCH_SHEET)
    _, opened = visit.words, OpenSheet(character, visit.dice)
    data = sheet_file.write(opened.rules, character.name, opened.rules.after_fight(opened.sheet))
    stem = "-".join(re.findall(r"\w+", character.name)) or "sheet"
    visit.send_file(visit.chat_id, f"{stem}.json", data, _("Send this file back at any time to import it."))


def share(visit: Visit) -> None:
    """Only one's own player characters: a template's numbers are an NPC's."""
    query, _ = visit.update.inline_query, visit.own_words
    assert query
    own = [each for each in characters.owned_by(visit.person) if not each.is_template]
    found = matches(query.query, {each: [each.name] for each in own}) if query.query.strip() else own
    results = []
    for character in found[:_MOST_SHARED]:
        about = _.about(character.ruleset)
        text = pages(sheets.summary(about, character.name, OpenSheet(character, visit.dice).sheet))[0]
        content = InputTextMessageContent(str(text), ParseMode.HTML)
        results.append(
            InlineQueryResultArticle(str(character.id), character.name, content, description=about.menu("game"))
        )
    make_one = None if own else InlineQueryResultsButton(plain(_("📜 New character")), start_parameter="new")
    visit.response = partial(query.answer, results, cache_time=0, is_personal=True, button=make_one)
