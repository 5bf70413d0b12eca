"""Export: asking for the chronicle as a file, and sending it."""

import logging
from pathlib import Path
from typing import Any

from core.refusal import Refusal, require
from tgbot.delivery import jobs, sequels, spool
from tgbot.delivery.workers import JobFailed
from tgbot.features.chronicle.journal import book
from tgbot.i18n.language import Reason, Words, phrase
from tgbot.kit import Button, Feature, Request
from tgbot.kit.guards import anyone
from tgbot.services import tables
from tgbot.services.entries import Reader
from tgbot.table.journal_card import JOURNAL

log = logging.getLogger(__name__)
feature = Feature()

_WRITING_SECONDS = 300
_SEQUEL = "export"


class Export(Button, verb="export"): ...


class NoExport(Reason):
    UNDER_WAY = phrase("I am still writing the last file that you asked for.")
    NO_SEAT = phrase("You are no longer at that table, so I cannot send its chronicle.")


def _write(asked: tuple[Reader, str, Path]) -> Path:
    return book.write(*asked)


@JOURNAL.on(Export, who=anyone)
def export(request: Request, tapped: Export) -> None:
    require(not sequels.is_waiting(_SEQUEL, request.person.id), NoExport.UNDER_WAY)
    details = {
        "table": request.game_table.first_id,
        "language": request.words.language,
        "chat": request.chat_id,
        "thread": request.thread_id,
        "post": request.post_id,
    }
    request.go_on_with(_SEQUEL, details)
    _ = request.own_words
    request.respond(_("I am writing the file. A long chronicle may take a few minutes."))


@feature.sequel(_SEQUEL)
def send(request: Request, details: dict[str, Any]) -> None:
    _, reader = Words(details["language"]), Reader(details["table"])
    caption = _("The chronicle so far. Open it in a browser.")
    if details["chat"] == request.chat_id:
        # They may lose their seat while it is being written.
        table = next((each for each in (*request.groups, request.table) if each.id == reader.table), None)
        if table is None:
            raise Refusal(NoExport.NO_SEAT)
        reader = Reader(table.id, request.person.id, tables.is_gm(table, request.person))
        if not table.private:
            caption = _("🔒 Your own copy. It may hold secrets that the group has not seen.")
    request.answer_in(details["chat"], details["thread"], details["post"])
    try:
        [file] = request.wait_for(jobs.spread(_write, [(reader, _.language, spool.folder())], seconds=_WRITING_SECONDS))
    except Refusal as overrun:
        log.warning("Table %d could not be exported: %s", reader.table, overrun.why.name)
        request.say(_("⚠️ The chronicle took too long to write, so there is no file. /journal still has everything."))
    except JobFailed:
        log.exception("Table %d could not be exported", reader.table)
        request.say(_("⚠️ I could not write the file: something went wrong on my side. /journal still has everything."))
    else:
        request.send_file(request.chat_id, "chronicle.html", file, caption)
