"""What people write beside a rating: `Brawl 3  # bought in chapter 6`, `Potence 2 (10 xp)`."""

import re

from tgbot.i18n.matching import tokens
from tgbot.parsing.lexicon import HEADINGS, Lexicon

_BOOKKEEPING = Lexicon(["bookkeeping"], HEADINGS)
# Beside a number, these make it another rating of the same trait.
_RIVALS = Lexicon(["not_own", "column_total", "column_max", "column_part", "xp_left", "dots"], HEADINGS)
_SENTENCE = 3
_COMMENT = re.compile(r"\s(?:#|//|<-+)")
_BREAK = re.compile(r"(?<=[\d●○)*])(?:\s?[|;,:]\s?|\s[-–—]+\s|\.\s)(?=[\w$€£\"«“])")
# A price, or a count of something: `5 xp`, `2 more actions`, `$1,900 a month`.
_AMOUNT = re.compile(r"[$€£]\d|\d+ ?[^\W\d]")
# One number, with what it counts: `her 3 brothers`, `2 flats in Soho`.
_COUNT = re.compile(r"([^\d●]*\d+ [^\W\d]+)[^\d●]*")
_MOST_BREAKS = 12


def is_remark(text: str) -> bool:
    """Whether any number in it is about something else. "now 4" and "4 with blood" give another rating."""
    if not re.search(r"[\d●]", text) or _BOOKKEEPING.within(text):
        return True
    words = sum(map(str.isalpha, tokens(text)))
    if (count := _COUNT.fullmatch(text)) and not _RIVALS.within(count[1]):
        return True
    if text[0].isalpha():
        # A sentence, or a sum that explains the rating.
        return words >= _SENTENCE - ("+" in text)
    return bool(words) and not _RIVALS.within(text)


def cuts(text: str) -> list[tuple[str, str]]:
    """The ways to part ratings from a remark after them, those that keep the most first."""
    comment = _COMMENT.search(text)
    end = comment.start() if comment else len(text)
    breaks = list(_BREAK.finditer(text, 0, end))[-_MOST_BREAKS:]
    found = [(text[: each.start()], text[each.end() :]) for each in breaks if is_remark(text[each.end() : end])]
    # "Potence 2: 5 xp" would pass for two ratings if it were read whole.
    amount = next((cut for cut in found if _AMOUNT.match(cut[1])), None)
    return [amount] if amount else [(text[:end].rstrip(), text[end:]), *reversed(found)]
