"""A DOCX as the text that the same sheet would be pasted as."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import docx
from docx.oxml.ns import qn

from core.refusal import require
from tgbot.parsing.documents.limits import MAX_PARAGRAPHS, MAX_RUNS, MAX_TAGS, MAX_UNPACKED, refusing_damage
from tgbot.parsing.unreadable import Unreadable

_PARAGRAPH, _ROW, _CELL, _RUN = map(qn, ("w:p", "w:tr", "w:tc", "w:r"))
# A text box is stored twice, the second time for older programs.
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_STRUCK_OUT = 'w:rPr/w:strike[not(@w:val="0" or @w:val="false")] | parent::w:del | parent::w:moveFrom'
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def _unpacked(data: bytes) -> BytesIO:
    """A part may hold more than it declares, so only that much is taken of each."""
    unpacked, tags = BytesIO(), 0
    with ZipFile(BytesIO(data)) as packed, ZipFile(unpacked, "w") as plain:
        require("word/_rels/" in " ".join(packed.namelist()), Unreadable.OTHER_FORMAT)
        require(sum(each.file_size for each in packed.infolist()) <= MAX_UNPACKED, Unreadable.UNPACKS_TOO_BIG)
        for each in packed.infolist():
            require(each.compress_type in (ZIP_STORED, ZIP_DEFLATED), Unreadable.DAMAGED)
            with packed.open(each) as part:
                content = part.read(each.file_size)
            # Counted before anything is parsed, which is the slow part.
            tags += content.count(b"<") if each.filename.endswith(".xml") else 0
            require(tags <= MAX_TAGS, Unreadable.TOO_MANY_TAGS, limit=MAX_TAGS)
            plain.writestr(each.filename, content)
    return unpacked


def _within(element: Any, *tags: str) -> Iterator[Any]:
    """The nearest with these tags, through links, tracked changes and form controls."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag != _FALLBACK:
            yield from _within(child, *tags)


def _run(run: Any) -> str:
    if run.xpath(_STRUCK_OUT):
        return ""
    # A footnote's mark must not become a digit of the number before it.
    return str(run.text.translate(_RAISED) if run.xpath('w:rPr/w:vertAlign[@w:val="superscript"]') else run.text)


def _paragraph(paragraph: Any) -> str:
    text, style = "".join(map(_run, _within(paragraph, _RUN))), paragraph.style or ""
    if text and (style == "Title" or style.startswith("Heading")):
        return f"{'#' * (int(style[-1]) if style[-1].isdigit() else 1)} {text}"
    if text and (style.startswith("List") or paragraph.xpath("w:pPr/w:numPr")):
        is_nested = style.endswith(("2", "3")) or paragraph.xpath('w:pPr/w:numPr/w:ilvl[@w:val!="0"]')
        return f"  - {text}" if is_nested else f"- {text}"
    return text


def _row(row: Any) -> list[str]:
    cells = [[line for line in _lines(cell) if line.strip()] for cell in _within(row, _CELL)]
    # A table may only lay the page out, with a whole section in each cell.
    if len(cells) == 1 or any(len(lines) > 2 for lines in cells):
        return [line for lines in cells for line in lines]
    return [f"| {' | '.join(' '.join(lines) for lines in cells)} |"]


def _lines(element: Any) -> Iterator[str]:
    for block in _within(element, _PARAGRAPH, _ROW):
        if block.tag == _ROW:
            yield from _row(block)
        else:
            yield from _paragraph(block).split("\n")
            yield from _lines(block)


def read(data: bytes) -> str:
    with refusing_damage():
        document = docx.Document(_unpacked(data))
        headers = [each.target_part for each in document.part.rels.values() if each.reltype.endswith("/header")]
        parts = [part.element for part in (*headers, document.part)]
        paragraphs, runs = (sum(1 for part in parts for _ in part.iter(tag)) for tag in (_PARAGRAPH, _RUN))
        require(
            paragraphs <= MAX_PARAGRAPHS and runs <= MAX_RUNS,
            Unreadable.TOO_MANY_PARAGRAPHS,
            paragraphs=MAX_PARAGRAPHS,
            runs=MAX_RUNS,
        )
        text = "\n".join(line for part in parts for line in _lines(part))
    require(text.strip("|\n "), Unreadable.NO_TEXT)
    return text
