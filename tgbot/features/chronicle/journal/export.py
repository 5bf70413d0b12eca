"""Export: the whole chronicle as one HTML file, which needs nothing else to open."""

import logging
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from importlib.resources import files
from itertools import groupby
from typing import Any, NamedTuple

from babel.dates import format_date
from markupsafe import Markup

from core.refusal import Refusal, require
from tgbot.delivery import jobs, sequels
from tgbot.delivery.workers import JobFailed
from tgbot.features.chronicle.journal.readers import fight_title, lines_of, night
from tgbot.games.audience import Audience
from tgbot.i18n.language import Reason, Words, phrase
from tgbot.i18n.markup import Line, bold, dotted, join
from tgbot.kit import Button, Feature, Request
from tgbot.kit.guards import anyone
from tgbot.services import journal, reading, tables
from tgbot.services.chronicle import Entry
from tgbot.services.entries import EntryKind, Reader, SeenBy
from tgbot.services.party import Party
from tgbot.table import entries, story
from tgbot.table.fight_card import combatants
from tgbot.table.journal_card import JOURNAL

log = logging.getLogger(__name__)
feature = Feature()

# Telegram takes 50 MB from a bot. The rest is for the party and the headings.
MOST_BYTES = 48_000_000
_WRITING_SECONDS = 300
_SEQUEL = "export"
_PAGE = Markup("""<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{style}</style>
<header><h1>{title}</h1>{about}</header>
{sections}
</html>
""")


class Export(Button, verb="export"): ...


class NoExport(Reason):
    UNDER_WAY = phrase("I am still writing the last file that you asked for.")
    NO_SEAT = phrase("You are no longer at that table, so I cannot send its chronicle.")


class Written(NamedTuple):
    night: int
    made_at: int | None
    is_a_clue: bool
    html: Markup


def _paragraph(lines: Iterable[Line], style: str = "") -> Markup:
    return Markup('<p class="{1}">{0}</p>' if style else "<p>{0}</p>").format(join("<br>", lines), style)


def _fight(_: Words, reader: Reader, entry: Entry, number: int) -> Markup:
    assert entry.fight_id
    lines = story.of_fight(entries.reader(entry, _.language, gm=reader.gm), reading.fight(entry.fight_id))
    paragraphs = join("\n", (_paragraph(run) for filled, run in groupby(lines, bool) if filled))
    title = fight_title(_, entry.fight_id, number)
    return Markup("<details><summary>{}</summary>{}</details>").format(title, paragraphs)


def _written(_: Words, reader: Reader) -> Iterator[Written]:
    """The newest first."""
    numbers = journal.fight_numbers(reader.table)
    for entry in journal.newest_first(reader):
        is_a_clue = entry.kind == EntryKind.NOTE
        if entry.fight_id in numbers:
            html = _fight(_, reader, entry, numbers[entry.fight_id])
        elif not (lines := lines_of(_, reader, entry)):
            continue
        elif SeenBy(entry.seen_by).is_table:
            html = _paragraph(lines, "clue" if is_a_clue else "")
        else:
            html = _paragraph([Markup("<small>{}</small>").format(_("🔒 Secret")), *lines], "secret")
        yield Written(entry.night, entry.made_at, is_a_clue, html)


def _what_fits(written: Iterable[Written]) -> tuple[list[Written], bool]:
    """The oldest first, and whether that is all of them."""
    kept: list[Written] = []
    size = 0
    for each in written:
        # A clue stands among the clues and in its night.
        size += len(each.html.encode()) * (1 + each.is_a_clue)
        if size > MOST_BYTES:
            return kept[::-1], False
        kept.append(each)
    return kept[::-1], True


def _section(anchor: str, title: Line, parts: Iterable[Markup]) -> Markup:
    body = join("\n", parts)
    return body and Markup('<section id="{}"><h2>{}</h2>\n{}</section>').format(anchor, title, body)


def _party(_: Words, reader: Reader, party: Party) -> Iterator[Markup]:
    audience = Audience(_, sees_npcs=False, sees_secrets=reader.gm)
    for each in party.players:
        state = dotted(combatants.state(audience, each.who), audience.game.resources(_, each.sheet))
        yield _paragraph([bold(each.name), state])


def _clues(_: Words, written: list[Written]) -> Iterator[Markup]:
    for number, clues in groupby((each for each in written if each.is_a_clue), lambda each: each.night):
        yield Markup('<h3><a href="#night-{}">{}</a></h3>').format(number, night(_, number))
        yield from (each.html for each in clues)


def _night(_: Words, number: int, written: list[Written]) -> Markup:
    began = next((datetime.fromtimestamp(each.made_at, UTC) for each in written if each.made_at), None)
    date = Markup("<small>{}</small>").format(format_date(began, "long", locale=_.language)) if began else None
    return _section(f"night-{number}", join(" ", [night(_, number), date]), (each.html for each in written))


def chronicle(reader: Reader, language: str) -> bytes:
    party = reading.party(reader.table)
    _ = Words(language, party.rules.id)
    written, is_whole = _what_fits(_written(_, reader))
    nights = [(number, list(run)) for number, run in groupby(written, lambda each: each.night)]
    about: list[Line] = [dotted(_.menu("game"), night(_, party.table.night))]
    if reader.person and not party.table.private:
        about.append(_("🔒 Your own copy. It may hold secrets that the group has not seen."))
    if not is_whole:
        about.append(_("The earliest entries did not fit in this file. /journal still has them."))
    contents = join(" ", (Markup('<a href="#night-{0}">{0}</a>').format(number) for number, _run in nights))
    sections = [
        Markup("<nav>{} {}</nav>").format(_("Nights:"), contents) if nights[1:] else None,
        _section("party", _("The party"), _party(_, reader, party)),
        _section("clues", _("Clues"), _clues(_, written)),
        *(_night(_, number, run) for number, run in nights),
    ]
    style = Markup(files(__package__).joinpath("chronicle.css").read_text(encoding="utf-8"))
    parts = {"title": _("The chronicle"), "about": _paragraph(about), "sections": join("\n", sections)}
    return _PAGE.format(language=language, style=style, **parts).encode()


def _write(asked: tuple[Reader, str]) -> bytes:
    return chronicle(*asked)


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
        [page] = request.wait_for(jobs.spread(_write, [(reader, _.language)], seconds=_WRITING_SECONDS))
    except Refusal as overrun:
        log.warning("Table %d could not be exported: %s", reader.table, overrun.why.name)
        request.say(_("⚠️ The chronicle took too long to write, so there is no file. /journal still has everything."))
    except JobFailed:
        log.exception("Table %d could not be exported", reader.table)
        request.say(_("⚠️ I could not write the file: something went wrong on my side. /journal still has everything."))
    else:
        request.send_file(request.chat_id, "chronicle.html", page, caption)
