"""What people write beside a rating: `Brawl 3  # bought in chapter 6`, `Potence 2 (10 xp)`."""

import re

from tgbot.i18n.matching import tokens
from tgbot.parsing.lexicon import HEADINGS, Lexicon

_BOOKKEEPING = Lexicon(["bookkeeping"], HEADINGS)
_SENTENCE = 3
_COMMENT = re.compile(r"\s(?:#|//|<-+)")
_BREAK = re.compile(r"(?<=[\d●○)*])(?:\s?[|;,:]\s?|\s[-–—]+\s|\.\s)(?=\w)")
_MOST_BREAKS = 12


def is_remark(text: str) -> bool:
    """Whether any number in it is about something else. "now 4" and "4 with blood" give another rating."""
    if not re.search(r"[\d●]", text) or _BOOKKEEPING.within(text):
        return True
    return text[0].isalpha() and sum(map(str.isalpha, tokens(text))) >= _SENTENCE


def cuts(text: str) -> list[tuple[str, str]]:
    """The ways to part ratings from a remark after them, those that keep the most first."""
    comment = _COMMENT.search(text)
    end = comment.start() if comment else len(text)
    breaks = list(_BREAK.finditer(text, 0, end))[-_MOST_BREAKS:]
    found = [(text[: each.start()], text[each.end() :]) for each in breaks if is_remark(text[each.end() : end])]
    # "Potence 2: 5 xp" would pass for two ratings if it were read whole.
    price = next((cut for cut in found if re.match(r"\d+ ?\w+$", cut[1])), None)
    return [price] if price else [(text[:end].rstrip(), text[end:]), *reversed(found)]
