"""A table with a row for each trait, whose heads say which cell is the rating."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tgbot.parsing.lexicon import HEADINGS, Lexicon
from tgbot.parsing.text.lines import CELL, FILLED, UNTICKED, SheetLine

ROLES = ("column_total", "column_value", "column_max", "column_part", "column_price", "column_remark", "column_ticks")
_ROLES = Lexicon(ROLES, HEADINGS)
_LEDGER = Lexicon(("ledger", "balance"), HEADINGS)
_RATINGS = {"column_total", "column_value"}
_ADVANCE = re.compile(r"\+ ?[123]0%?")
_TICKS = Lexicon(["ticked"], HEADINGS)
# For these a maximum is part of the value. For any other it is only the end of the scale.
_POOLS = ("willpower", "wounds", "fate")


def is_total(text: str) -> bool:
    return _ROLES.get(text) == "column_total"


def _roles(line: SheetLine) -> list[str | None]:
    """Each column's role if the line is the head of such a table, and otherwise nothing."""
    roles = ["column_ticks" if _ADVANCE.fullmatch(cell) else _ROLES.get(cell.strip(".")) for cell in line.cells]
    plain = all(role or not re.search(r"[\d●○]", cell) for role, cell in zip(roles, line.cells, strict=True))
    return roles if plain and any(roles[1:]) and not roles[0] else []


def _is_ledger(head: SheetLine, roles: list[str | None]) -> bool:
    """Prices beside what was bought, or beside a running total."""
    return "column_price" in roles and bool(_LEDGER.get(head.cells[0]) or "balance" in map(_LEDGER.get, head.cells))


def _ticked(head: SheetLine, roles: list[str | None], row: SheetLine) -> SheetLine:
    """`Dodge | ● | ● | ○` under `Skill | Trained | +10 | +20` is `Dodge +10`."""
    boxes = [
        (name, cell) for name, role, cell in zip(head.cells, roles, row.cells, strict=True) if role == "column_ticks"
    ]
    ticked = [name for name, cell in boxes if cell in (FILLED, "+") or _TICKS.get(cell)]
    advance = ticked[-1] if ticked and _ADVANCE.fullmatch(ticked[-1]) else ""
    others = [cell for role, cell in zip(roles[1:], row.cells[1:], strict=True) if role != "column_ticks" and cell]
    others += [cell for _, cell in boxes if any(map(str.isdecimal, cell))]
    remark = ", ".join(others) if any(map(str.isdecimal, "".join(others))) else ""
    return replace(row, text=f"{'' if ticked else UNTICKED}{row.cells[0]} {advance}".strip(), remark=remark)


def _row(roles: list[str | None], row: SheetLine, fields: Lexicon) -> SheetLine:
    cells, remarks = row.cells, []
    filled = {role for role, cell in zip(roles, cells, strict=True) if cell}
    rated = filled & _RATINGS
    if not rated and not fields.get(cells[0]):
        return row
    if not rated and "column_price" in roles and None not in roles[1:]:
        # A ledger, whose numbers are not ratings.
        return replace(row, text="", remark=row.text)
    key = None
    for at, role in enumerate(roles):
        cell = cells[at]
        # Words under a head that we do not know: between a trait and its rating, or after the last rating.
        aside = (fields.get(cells[0]) and _RATINGS.isdisjoint(roles[:at])) or _RATINGS.isdisjoint(roles[at:])
        if at and rated and not role and re.search(r"[^\W\d]{2}", cell) and aside:
            role = "column_remark"
        if role is None:
            key = fields.get(cell) or key
        elif role == "column_max" and key in _POOLS and cell.isdecimal() and cells[at - 1].isdecimal():
            cells[at - 1 : at + 1] = f"{cells[at - 1]}/{cell}", ""
        elif role == "column_max" or (role == "column_part" and rated):
            cells[at] = ""
        elif role in ("column_remark", "column_price") and cell:
            cells[at] = ""
            remarks += [cell] if cell.strip("-–—") else []
    return replace(row, text=CELL.join(cells).strip(), remark=", ".join(remarks))


def sorted_out(lines: list[SheetLine], fields: Lexicon) -> Iterator[SheetLine]:
    """The lines, with only names and ratings left in the rows of such tables."""
    head: SheetLine | None = None
    roles: list[str | None] = []
    for line in lines:
        if (found := _roles(line)) and not fields.get(line.cells[0]):
            head, roles = line, found
            yield replace(line, text=line.cells[0]) if "column_ticks" in roles else line
        elif head and len(line.cells) > 1 and _is_ledger(head, roles):
            yield replace(line, text="", remark=line.text)
        elif head and 1 < len(line.cells) <= len(roles) and not line.title:
            row = replace(line, text=CELL.join(line.cells + [""] * (len(roles) - len(line.cells))))
            sorted_row = _ticked(head, roles, row) if "column_ticks" in roles else _row(roles, row, fields)
            yield line if sorted_row == row else sorted_row
        else:
            head = None
            yield line
