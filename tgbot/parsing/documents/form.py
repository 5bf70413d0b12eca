"""A page of a PDF form as text: what is filled in, each after the label that it stands beside or under."""

import re
from itertools import groupby

from tgbot.parsing.documents import ticks
from tgbot.parsing.documents.pieces import NEAR, TOUCHING, Piece
from tgbot.parsing.text import labels
from tgbot.parsing.text.lines import EMPTY, FILLED

# With fewer fields it is a document that has a box to sign, not a form.
FEWEST_FIELDS = 3
_FEWEST_DOTS, _MOST_DOTS = 5, 10
_SKILLS = ("skills", "basic_skills")
# The heads over the boxes of skills.
_ADVANCES = re.compile(r"\+ ?10\D{0,20}20")
_RATED = re.compile(r"[^\W\d_].*(?:\d|[●•]{2})")


def _is_heading(piece: Piece) -> bool:
    return labels.get(piece.words) in (*labels.SECTIONS, "column")


def _rating(rows: list[Piece]) -> str:
    """Rows under the first go on with a full one, as Blood's do, or count the points left, as Willpower's does."""
    first, below = rows[0].text, "".join(row.text for row in rows[1:])
    if FILLED not in below:
        # Four boxes may follow a first dot that is only drawn.
        return f"{first} ?" if len(first) == 4 else first
    if EMPTY not in first and abs(rows[0].height - rows[1].height) < 1:
        return first + below
    rating, left = first.count(FILLED), below.count(FILLED)
    return f"{rating}/{left}" if left <= rating else f"{first} {below} ?"


class _Form:
    def __init__(self, pieces: list[Piece]) -> None:
        self.pieces = sorted(pieces, key=lambda each: (-round(each.bottom), each.left))
        self.slots = [each for each in self.pieces if each.kind != "printed"]
        self.named = [each for each in self.pieces if each.kind != "printed" or re.search(r"[^\W\d_]", each.text)]
        self.beside: dict[Piece, Piece] = {}
        for slot in self.slots:
            if label := self._beside(slot):
                self.beside[slot] = label
        self.taken = {each for each in self.beside.values() if each.kind == "printed"}

    def _over(self, slot: Piece) -> list[Piece]:
        """Nearest first."""
        above = (each for each in reversed(self.named) if each.bottom > slot.bottom and each.in_column_with(slot))
        return [each for each in above if not each.level_with(slot)]

    def _beside(self, slot: Piece) -> Piece | None:
        level = [each for each in self.named if each is not slot and each.level_with(slot)]
        before = max((each for each in level if each.left < slot.left), key=lambda each: each.left, default=None)
        gap = slot.left - before.right if before else float("inf")
        after = (each for each in level if each.kind == "printed" and 0 < each.left - slot.right < min(gap, TOUCHING))
        if slot.kind == "boxes" and (caption := next(after, None)):
            return caption
        if before is None or before.kind == "boxes":
            return None
        if gap < NEAR or (before.kind == "printed" and not _is_heading(before)):
            return before
        if before.kind == slot.kind:
            return None
        # What is further off may be of another column, unless the slot above has a label there too.
        over = next((each for each in self._over(slot) if each.bottom - slot.top < NEAR), None)
        return before if over is None or (over in self.beside and over.kind == slot.kind) else None

    def _heading(self, slot: Piece) -> Piece | None:
        return next((each for each in self._over(slot) if each.kind == "printed" and each not in self.taken), None)

    def _caption(self, slot: Piece) -> Piece | None:
        """The label right above it or, if that is nearer, right below."""
        gaps = {each: each.bottom - slot.top for each in self._over(slot)[:1] if each.bottom - slot.top < NEAR}
        for each in self.named:
            if each.kind == "printed" and each.in_column_with(slot) and -2 < slot.bottom - each.top < TOUCHING:
                gaps[each] = slot.bottom - each.top + 2
        free = (each for each in gaps if each not in self.taken and (each.kind == "printed" or slot.kind == "boxes"))
        return min(free, key=gaps.__getitem__, default=None)

    def entries(self) -> dict[Piece, list[Piece]]:
        """The fields and rows that go together, under the first of them or under their printed label."""
        entries: dict[Piece, list[Piece]] = {}
        first: dict[Piece, Piece] = {}
        for slot in sorted(self.slots, key=lambda each: (each.kind == "boxes", each.left * (each.kind == "field"))):
            label = self.beside.get(slot)
            # Fields side by side may each have a label above.
            if label and label.kind == slot.kind and (caption := self._caption(slot)) and not _is_heading(caption):
                label = caption
            label = label or self._caption(slot)
            if label and label.kind == "boxes" and first[label].kind == "boxes":
                label = None
            first[slot] = first.get(label, label) if label else slot
            entries.setdefault(first[slot], []).append(slot)
        return entries

    def written(self, first: Piece, slots: list[Piece]) -> str:
        typed = " ".join(each.text for each in slots if each.kind == "field" and each.text)
        rows = [each for each in slots if each.kind == "boxes"]
        rating = _rating(rows) if any(FILLED in row.text for row in rows) else ""
        heading = first if first.kind == "printed" else self._heading(first)
        section = heading.words if heading and _is_heading(heading) else ""
        if rating and typed.isdecimal() and float(typed) > _MOST_DOTS and first.kind == "printed":
            # The boxes of a characteristic count its advances.
            return f"{first.words}: {typed} # {rows[0].text}"
        if typed and rows and len(rows[0].text) < _FEWEST_DOTS and labels.get(section) in _SKILLS:
            # Under that heading the boxes would be counted, but the first may only mean Basic.
            return f"{typed}: {rows[0].text} ?"
        if typed and rating:
            # What is typed is a specialty beside a trait's name, and the name itself under a heading.
            is_specialty = first is self.beside.get(slots[0]) and not section
            return f"{first.words} ({typed}): {rating}" if is_specialty else f"{section}\n{typed}: {rating}"
        # Fields side by side are a row of a table, however far its head is.
        is_headed = heading is first or (typed and (section or len(slots) - len(rows) > 1))
        label = heading.words if heading and is_headed else slots[-1 if rating else 0].name
        if not rating and typed.strip(": ").casefold() in ("", label.casefold()):
            return ""
        return f"{label}:\n{typed}" if "\n" in typed else f"{label}: {typed or rating}"


def is_filled(piece: Piece) -> bool:
    """A blank form comes with the first dot of some traits."""
    return piece.text.count(FILLED) > 1 if piece.kind == "boxes" else piece.text not in ("", "0", "1")


def text_of(pieces: list[Piece]) -> str:
    tables, pieces = ticks.tables(pieces)
    form = _Form(pieces)
    entries = form.entries()
    written = {each: form.written(each, entries[each]) for each in form.pieces if each in entries}
    printed = (each for each in form.pieces if each.kind == "printed" and each.words and not written.get(each))
    rest = (each for each in printed if each not in entries or each.text[-1].isdecimal())
    lines = ("   ".join(each.text for each in line) for _, line in groupby(rest, key=lambda each: round(each.bottom)))
    # The rest of a form's print is its titles and hints, unless it rates something.
    is_form = tables or len(form.slots) >= FEWEST_FIELDS
    kept = (line for line in lines if not is_form or (_RATED.match(line) and not _ADVANCES.search(line)))
    return "\n\n".join((*filter(None, written.values()), *tables, "\n".join(kept)))
