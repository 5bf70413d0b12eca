"""The words that head a part of a sheet or label a line: `Disciplines`, `Name:`."""

import re

from tgbot.parsing.lexicon import HEADINGS, Lexicon
from tgbot.parsing.text.entries import ORDINAL
from tgbot.parsing.text.lines import Line
from tgbot.parsing.text.lists import EDGES

SECTIONS = (
    "attributes",
    "backgrounds",
    "skills",
    "talents",
    "traits",
    "psychic_powers",
    "weapons",
    "armour",
    "gear",
    "notes",
    "rolls",
)
_LABELS = Lexicon((*SECTIONS, "name", "clan", "kind", "player", "column"), HEADINGS)
_ASIDE = re.compile(r"\([^()]*\)")
_OPENING = re.compile(r"(?P<label>[^:|=(]{1,40}?(?:\([^()]{0,40}\))?) ?(?:[:|=]|\s[-–—]\s)[\s:|]*(?P<text>.*)")
_AFTER_VALUE = re.compile(rf"(?:[●○]|\d(?:{ORDINAL})?)[\s,;.|]*$")
_LONGEST_LABEL = 3


def get(text: str) -> str | None:
    """A label may have a remark in brackets, or be given in two languages."""
    keys = [_LABELS.get(name) for name in (_ASIDE.sub("", text) or text).split("/")]
    return keys[0] if all(keys) else None


def headings(line: Line) -> list[str]:
    """What a line names, if it holds nothing but headings or the heads of columns."""
    if re.search(r"[\d●]", _ASIDE.sub("", line.text)):
        return []
    if key := get(line.text):
        return [key]
    cells = [cell for cell in line.cells if cell]
    keys = [get(cell) for cell in (cells if len(cells) > 1 else line.text.split())]
    if len(cells) > 1 and "column" in keys[1:]:
        return [key or "column" for key in keys]
    return [key for key in keys if key] if all(keys) else []


def opening(text: str) -> tuple[str, str]:
    """The label that a line begins with, and what follows it."""
    found = _OPENING.fullmatch(text)
    key = get(found["label"]) if found else None
    return (key, found["text"]) if found and key and key != "column" else ("", text)


def split(text: str, fields: Lexicon) -> list[str]:
    """Several labels may share a line: `Name: Anna  Clan: Brujah  Generation: 9`."""
    starts = [0]
    label = opening(text)[0]
    depth = 0
    for mark in re.finditer(r"[():]", text):
        depth = max(depth + {"(": 1, ")": -1}.get(mark[0], 0), 0)
        if mark[0] != ":" or depth or label == "notes":
            continue
        window = max(mark.start() - 60, starts[-1])
        words = list(re.finditer(r"[^\s,;.|:]+", text[window : mark.start()]))[-_LONGEST_LABEL:]
        for at in (window + word.start() for word in words):
            phrase, before = text[at : mark.start()], text[starts[-1] : at].rstrip()
            key = None if re.search(r"[\d●,;.|:]", phrase) else get(phrase)
            trait = label not in ("", *SECTIONS) and re.search(r"[,;.|:]", phrase) is None and fields.get(phrase)
            if (key and key != "column") or trait:
                # After a word, it is part of a sentence, unless the line is one of labels.
                if before and not before.endswith(":") and (label or _AFTER_VALUE.search(before[-10:])):
                    starts.append(at)
                    label = key or ""
                break
    parts = [text[start:end] for start, end in zip(starts, [*starts[1:], len(text)], strict=True)]
    return [*(part.rstrip(EDGES) for part in parts[:-1]), parts[-1]]
