"""A note's lines in words."""

from itertools import groupby

from markupsafe import Markup

from core.chronicle.notes import NoteTold, ToldLine
from tgbot.i18n.language import Words, phrase
from tgbot.i18n.markup import Line, bold, dotted, italic, join, linked, spaced
from tgbot.parsing.notes import NoteKind

SIGNS: dict[str, str] = {NoteKind.PERSON: "👤", NoteKind.PLACE: "🏛", NoteKind.CLUE: "🔎"}
KINDS = {NoteKind.PERSON: phrase("People"), NoteKind.PLACE: phrase("Places"), NoteKind.CLUE: phrase("Clues")}
MARKS = {"dead": phrase("✝ Dead"), "missing": phrase("❓ Missing")}


def title(kind: str, name: str) -> Markup:
    return spaced(SIGNS[kind], name and bold(name))


def of_line(_: Words, line: ToldLine) -> list[Line]:
    rows: list[Line] = [row for row in line.text.splitlines() if row.strip()]
    if line.mark:
        rows = [_.say(MARKS[line.mark])]
    elif line.has_picture:
        rows = [_("🖼 Picture")]
    return [spaced("//", italic(row)) for row in rows] if line.gm_part else rows


def headed(kind: str, name: str, rows: list[Line]) -> list[Line]:
    """The first row stands beside the note's name."""
    first, *rest = rows or [""]
    return [join(": " if name else " ", [title(kind, name), first]), *rest]


def signature(_: Words, line: ToldLine) -> list[Line]:
    source = dotted(line.author, linked(_("source"), line.link) if line.link else None)
    return [spaced("—", source)] if source else []


def tell(_: Words, note: NoteTold) -> list[Line]:
    """A clue is signed, since it matters who said it."""
    rows: list[Line] = []
    for source, run in groupby(note.lines, lambda line: signature(_, line)):
        rows += (row for line in run for row in of_line(_, line))
        rows += source if note.kind == NoteKind.CLUE else []
    if note.to:
        rows.append(italic(_("Known to: {names}", names=", ".join(note.to))))
    return headed(note.kind, note.name, rows)
