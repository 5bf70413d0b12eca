"""A pasted or sent sheet of any kind that we read."""

import re
from dataclasses import replace

from core.refusal import Refusal, require
from tgbot.games.registry import GAMES
from tgbot.i18n import effort
from tgbot.i18n.glossary import LANGUAGES
from tgbot.parsing import documents, sheet_file, summary
from tgbot.parsing.decoding import read_object, storable, visible
from tgbot.parsing.documents.limits import MAX_BYTES
from tgbot.parsing.imported import Imported
from tgbot.parsing.text import characters, labels, rosters
from tgbot.parsing.text.lines import FILLED, LONGEST_LINE, SheetLine, read_lines
from tgbot.parsing.text.reader import SheetReader
from tgbot.parsing.unreadable import Unreadable

ONE_MESSAGE = 4096
# A client cuts a long paste into pieces of at least about this length.
A_PIECE = ONE_MESSAGE // 2
# How many traits make a sheet: with a name, headings or dots, and as bare lines, which may be a typed edit.
FEW_TRAITS, MANY_TRAITS = 3, 9
# Taking a character apart costs about as much as comparing this many names.
_EFFORT_A_CHARACTER = 8
# JSON may come in a code fence, or after a line about it.
_JSON = re.compile(r'(?:^|```\w*+)[ \t\ufeff]*+(?=\{\s*+["}])', re.MULTILINE)
_JSON_LIST = re.compile(r'\s*+\[\s*+\{\s*+"')
_QUOTED = 60


def _best_reader(lines: list[SheetLine]) -> SheetReader:
    return max((game.reader(lines) for game in GAMES.values()), key=lambda reader: reader.score)


def _read_summary(text: str) -> Imported | None:
    lines = summary.lines_of(text) if summary.DOT in text else []
    readers = (game.summary_reader(each) for game in GAMES.values() for each in LANGUAGES)
    return next(filter(None, (reader.read(lines) for reader in readers)), None) if lines else None


def _read_json(text: str) -> Imported:
    document = read_object(text.rstrip().removesuffix("```"))
    if document.get("format") == sheet_file.FORMAT:
        return sheet_file.read(document)
    for game in GAMES.values():
        if imported := game.read_json(document):
            return imported
    raise Refusal(Unreadable.OTHER_JSON)


def read_text(text: str) -> list[Imported]:
    """Every character in it, of which there is at least one."""
    require(len(text) <= MAX_BYTES, Unreadable.TOO_BIG)
    effort.spend(_EFFORT_A_CHARACTER * len(text))
    text = storable(text)
    require(visible(text).strip(), Unreadable.EMPTY)
    require(not _JSON_LIST.match(text), Unreadable.OTHER_JSON)
    if opening := _JSON.search(text[:ONE_MESSAGE]):
        imported = _read_json(text[opening.end() :])
        above, _ = read_lines(text[: opening.start()])
        return [replace(imported, unread=(*(line.text for line in above), *imported.unread))]
    return [own] if (own := _read_summary(text)) else _read_written(text)


def _names_a_core_trait(line: SheetLine) -> bool:
    names = (word for word in re.split(r"[\s:|,;]+", line.text) if word[:1].isupper())
    return any(game.reader.fields.get(name) in game.reader.core for name in names for game in GAMES.values())


def _why_no_sheet(lines: list[SheetLine], too_long: list[str], reader: SheetReader) -> Refusal:
    # A reader that has recognised another game's character, such as a werewolf, refuses it by name.
    reader.finish()
    numbered = [line for line in lines if re.search(rf"[\d{FILLED}]", line.text)]
    table = [line for line in lines if line.cells[1:]]
    if unrated := [line for line in lines if _names_a_core_trait(line)]:
        why, seen = Unreadable.UNRATED, unrated
    elif len(table) * 2 > len(lines):
        why, seen = Unreadable.OTHER_TABLE, table
    elif numbered:
        why, seen = Unreadable.NO_SHEET, numbered
    elif any(len(line) > LONGEST_LINE for line in too_long):
        return Refusal(Unreadable.LONG_LINES, limit=LONGEST_LINE)
    else:
        return Refusal(Unreadable.NO_RATINGS)
    first = seen[0].text
    return Refusal(why, text=first if len(first) <= _QUOTED else f"{first[:_QUOTED]}…")


def _is_blank_form(lines: list[SheetLine], reader: SheetReader) -> bool:
    """Its name is left empty, and it has no more than the one dot that is printed."""
    unnamed = not reader.found.name and any(labels.get(line.text) == "name" for line in lines)
    return unnamed and all(value in (0, 1) for values in reader.found.values.values() for value in values)


def _read_written(text: str) -> list[Imported]:
    lines, left_out = read_lines(text)
    reader = _best_reader(lines)
    # A blank form's heads alone may show its game.
    if not reader.score or not (reader.found.values or re.search(r"\d", text)):
        raise _why_no_sheet(lines, left_out, reader)
    require(not _is_blank_form(lines, reader), Unreadable.EMPTY_FORM)
    if headed := rosters.headed(lines, reader):
        lines, reader = headed, _best_reader(headed)
    above, parts = characters.apart(lines, reader)
    readers: list[SheetReader] = []
    unplaced = above
    for part in parts:
        each = reader if len(parts) == 1 else _best_reader(part)
        if each.score:
            readers.append(each)
        else:
            unplaced = unplaced + part
    if not readers:
        raise _why_no_sheet(lines, left_out, reader)
    for text in (*(line.text for line in unplaced), *left_out):
        readers[0].found.skip(text)
    return [each.finish() for each in readers]


def read_file(data: bytes) -> list[Imported]:
    return read_text(documents.text_of(data))


def looks_like_a_sheet(text: str) -> bool:
    """Judged by its beginning, which is all that there is of a paste that Telegram splits."""
    text = storable(text[:ONE_MESSAGE])
    effort.spend(_EFFORT_A_CHARACTER * len(text))
    if _JSON.search(text):
        return any(sign in text for sign in (sheet_file.FORMAT, '"system"', '"attributes"', '"prototypeToken"'))
    if _read_summary(text):
        return True
    lines, _ = read_lines(text)
    if len(lines) < 2:
        return False
    reader = _best_reader(lines)
    laid_out = reader.laid_out or reader.found.name or any(FILLED in line.text for line in lines)
    return reader.score >= FEW_TRAITS and bool(laid_out or len(reader.found.values) >= MANY_TRAITS)


def lists_traits(text: str) -> bool:
    """Enough for a sheet where there is none open that it could be an edit of."""
    effort.spend(_EFFORT_A_CHARACTER * len(text))
    return _best_reader(read_lines(storable(text))[0]).score >= FEW_TRAITS
