"""A form's table of skills, where a box means what the head of its column says: Trained, +10, +20."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from tgbot.parsing.documents.pieces import NEAR, Piece
from tgbot.parsing.text.lines import CELL

_FEWEST_COLUMNS = 3


def _is_box(piece: Piece) -> bool:
    return piece.kind == "boxes" and len(piece.text) == 1


def _rows(pieces: list[Piece]) -> Iterator[tuple[list[Piece], list[Piece]]]:
    """Each run of boxes that stand apart, after the label or field before it. A field may follow a label."""
    boxes = list(filter(_is_box, pieces))
    while boxes:
        first = boxes.pop()
        line = sorted((each for each in pieces if each.level_with(first)), key=lambda each: each.left)
        boxes = [each for each in boxes if each not in line]
        before: list[Piece] = []
        for are_boxes, group in groupby(line, _is_box):
            run = list(group)
            if are_boxes and before:
                follows = before[1:] and before[-1].left - before[-2].right < NEAR
                yield before[-2:] if follows else before[-1:], run
            before = run


def _heads(boxes: list[Piece], printed: list[Piece]) -> list[Piece]:
    """Nothing, unless each box has its own, and one of them is +10."""
    advances = (each for each in printed if each.text.replace(" ", "") in ("+10", "+10%"))
    above = (each for each in advances if each.bottom > boxes[0].bottom and any(map(each.in_column_with, boxes)))
    advance = min(above, key=lambda each: each.bottom, default=None)
    level = [each for each in printed if advance and each.level_with(advance)]
    heads = [head for box in boxes for head in level if head.in_column_with(box)]
    return heads if len(set(heads)) == len(heads) == len(boxes) >= _FEWEST_COLUMNS else []


def tables(pieces: list[Piece]) -> tuple[list[str], list[Piece]]:
    """Such tables as they would be typed, and the other pieces. There, boxes with no heads make one row."""
    printed = [each for each in pieces if each.kind == "printed"]
    rows: dict[str, list[str]] = defaultdict(list)
    joined: list[Piece] = []
    used: set[Piece] = set()
    for label, boxes in _rows(pieces):
        words = [each.words for each in label if each.words]
        if words and (heads := _heads(boxes, printed)):
            name = f"{words[0]} ({words[1]})" if words[1:] else words[0]
            head = CELL.join(["Skills", *(each.text for each in heads)])
            rows[head].append(CELL.join([name, *(each.text for each in boxes)]))
            used.update(label, boxes, heads)
        elif len(boxes) >= _FEWEST_COLUMNS:
            joined.append(replace(boxes[0], text="".join(each.text for each in boxes), right=boxes[-1].right))
            used.update(boxes)
    rest = [each for each in pieces if each not in used]
    return ["\n".join([head, *below]) for head, below in rows.items()], rest + joined
