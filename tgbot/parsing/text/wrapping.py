"""A list goes on over the line ends that a page put in it."""

import re
from collections import deque
from collections.abc import Callable

from tgbot.parsing.text import labels
from tgbot.parsing.text.entries import ListItem, entries
from tgbot.parsing.text.lines import LONGEST_LINE, SheetLine
from tgbot.parsing.text.lists import is_open

_WRAP_WIDTH = 35

KeyOf = Callable[[ListItem], str | None]


def _stands_alone(line: SheetLine, above: str, key_of: KeyOf) -> bool:
    if line.bullet or line.title or line.opens_message:
        return True
    if labels.opening(line.text)[0] or labels.headings(line) not in ([], ["player"]):
        return True
    first = entries(line.text)[0]
    return not is_open(above) and (":" in line.text or bool(key_of(first) and first.rated))


def unwrapped(text: str, following: deque[SheetLine], key_of: KeyOf) -> str:
    """The text with the lines that continue it, which are taken off `following`."""
    while following and len(text) < LONGEST_LINE:
        below = following[0]
        unfinished = is_open(text) or text.endswith((",", ";"))
        reads_on = below.text[0].islower() or below.text[0] in "(+" or re.search(r"[,(]|^\S+\.$", below.text)
        wrapped = len(text) >= _WRAP_WIDTH and not text.endswith(".") and reads_on and not below.after_gap
        if not (unfinished or wrapped) or _stands_alone(below, text, key_of):
            break
        text = f"{text} {following.popleft().text}"
    return text
