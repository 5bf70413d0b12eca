"""What a messenger adds to a copied or forwarded message: who sent it, and when."""

import re

from tgbot.i18n.matching import fold, tokens
from tgbot.parsing.lexicon import HEADINGS, Lexicon

_WORDS = Lexicon(("sent_by", "sent_at"), HEADINGS)
_STAMP = r"\d\d?:\d\d[\d\s:,./]{0,20}(?:[ap]m)?"
# `[31.12.2025 21:40] Anna: ` before the first line of the message.
_BEFORE = re.compile(rf"\[?[\d\s,./]{{0,14}}{_STAMP}(?:\]| -) [^:]{{1,64}}:", re.IGNORECASE)
# `Anna, [31.12.2025 21:40]` or `Forwarded from Anna` on a line above it.
_ABOVE = re.compile(rf"[^:|]{{0,90}}{_STAMP}[\])*:]*$|\W{{0,20}}{_WORDS.pattern('sent_by')}(?!\w)")


def is_time(line: str) -> bool:
    """On a line of its own, it has the sender above it."""
    return bool(_ABOVE.match(fold(line))) and all(
        word.isdecimal() or _WORDS.get(word) == "sent_at" for word in tokens(line)
    )


def opened(line: str) -> tuple[str, str]:
    """The part of a line that the messenger wrote, and the part that the person did."""
    if before := _BEFORE.match(line):
        return before[0], line[before.end() :].strip()
    return (line, "") if _ABOVE.match(fold(line)) else ("", line)
