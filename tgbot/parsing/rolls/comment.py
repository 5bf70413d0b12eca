"""What is left of the line is the comment, unless it still looks like part of a roll."""

import re

from core.chronicle.checks import INITIATIVE, Check
from core.dice.formula import Formula
from tgbot.i18n.matching import beginning, is_common, matches
from tgbot.parsing.rolls.grammar import keywords, short_forms
from tgbot.parsing.rolls.tokens import MINUS, Misread, RollLine, TokenKind

_OPERATORS = (*"*×÷/\\^=<>≥≤@%!&|~[]{}", ">=", "<=", *MINUS)
# They may follow a number in one piece: "2nd", "5m".
_SUFFIXES = ("st", "nd", "rd", "th", "m", "kg", "м", "кг", "й", "я", "го")
_EMPTY_BRACKETS = re.compile(r"\([\s,;]*\)")
_LEAD = re.compile(r"^(?:[ ,;.−–—-]|:(?![()]))+")
_SHORTEST_ROUGH = 4


def _is_operator(line: RollLine, at: int) -> bool:
    """Punctuation touches a word of the comment, and neither the roll nor a number."""
    token, after = line[at], line[at + 1]
    on_the_roll = token.joined and at - 1 in line.taken
    if token.text == "+" or (token.text == ")" and on_the_roll and "(" not in line.text):
        return True
    if token.text not in _OPERATORS:
        return False
    if token.text == "!":
        return on_the_roll or not token.joined or not (line.free_word(at - 1) or line[at - 1].text in ("!", "?", ")"))
    if token.text in MINUS and not token.joined:
        return after.joined and token.text != "—"
    touches = (token.joined and line.free_word(at - 1)) or (after.joined and line.free_word(at + 1))
    return on_the_roll or not touches or after.kind is TokenKind.NUMBER


def _is_notation(line: RollLine, at: int, roll: Formula | Check) -> bool:
    token, after = line[at], line[at + 1]
    if token.kind in (TokenKind.SYMBOL, TokenKind.WORD) and any(map(str.isdigit, token.text)):
        # Digits of another script, or raised ones.
        return True
    if token.kind is TokenKind.SYMBOL:
        return _is_operator(line, at)
    if token.kind is not TokenKind.WORD:
        return token.kind is TokenKind.DICE or (token.joined and line[at - 1].kind is not TokenKind.SYMBOL)
    if token.joined and line[at - 1].kind in (TokenKind.NUMBER, TokenKind.DICE):
        return at - 1 in line.taken or token.text not in _SUFFIXES
    if line.phrase(at, keywords("foreign")) or line.phrase(at, keywords("difficulty")):
        return True
    if line.phrase(at, keywords("foreign_last")) and after.kind is TokenKind.NUMBER:
        return True
    if line.phrase(at, keywords("foreign_last")) and after.kind is TokenKind.END:
        # "at the target" is a comment, and "target" alone is not.
        return not line.free_word(at - 1) or at - 2 in line.taken
    if line.phrase(at, keywords("against")) and after.kind is TokenKind.NUMBER:
        return True
    spends = line.phrase(at, keywords("spend")) and line.grammar.pools
    return bool(spends) and isinstance(roll, Formula)


def _is_stray_number(line: RollLine, at: int, roll: Formula | Check, *, first: bool) -> bool:
    """One that may be a difficulty, or a modifier that has lost its sign."""
    token, after = line[at], line[at + 1]
    if token.kind not in (TokenKind.NUMBER, TokenKind.FRACTION) or (after.joined and after.text in _SUFFIXES):
        return False
    if first or token.kind is TokenKind.FRACTION:
        return first
    if line.free_word(at + 1):
        return False
    if line.grammar.pools:
        return int(token.text) <= 10 and (isinstance(roll, Check) or any(each.sides == 10 for each in roll.flat()))
    return isinstance(roll, Check) and int(token.text) <= 100 and int(token.text) % 5 == 0


def _is_stray_trait(line: RollLine, at: int, roll: Formula | Check) -> bool:
    """Whether the comment's first word may be a term that has lost its plus."""
    grammar, word = line.grammar, line[at].text
    if isinstance(roll, Formula):
        named = line.phrase(at, grammar.spelt(grammar.numbers))
        return bool(named and named[0] != INITIATIVE and named[0] not in grammar.traits)
    will = line.phrase(at, keywords("will"))
    if not roll.traits or len(word) == 1 or (will and len(line.source(at, will[1])) <= _SHORTEST_ROUGH):
        return False
    if line.phrase(at, grammar.spelt(grammar.traits)):
        return True
    if len(word) < _SHORTEST_ROUGH and not is_common(word) and (word,) in short_forms(*grammar.traits):
        return True
    long_enough = len(word) >= _SHORTEST_ROUGH - (not line.free_word(at + 1))
    # "with" is no slip for Wits.
    resembling = beginning if is_common(word) else matches
    return grammar.pools and len(roll.traits) == 1 and long_enough and bool(resembling(word, grammar.traits))


def _tidied(line: RollLine, left: list[int]) -> str:
    """Without the commas and brackets that held the roll's own parts."""
    if left[1:] == [] and any(line.phrase(at, keywords("and")) for at in left):
        return ""
    pieces = (" " * (at - 1 in line.taken or not line[at].joined) + line.source(at, at + 1) for at in left)
    text = re.sub(r" (?=[,;.)])|(?<=\()[ ,]+", "", _EMPTY_BRACKETS.sub("", "".join(pieces)))
    return _LEAD.sub("", re.sub(",+", ",", text)).rstrip(" ,;")


def read(line: RollLine, roll: Formula | Check) -> str:
    left = [at for at in range(len(line.tokens)) if at not in line.taken]
    said = [at for at in left if line[at].kind is not TokenKind.SYMBOL and not line.phrase(at, keywords("and"))]
    for at in left:
        if _is_notation(line, at, roll):
            raise line.refusal(Misread.NOTATION, at, at + 1 + (line[at + 1].kind is TokenKind.NUMBER))
        if _is_stray_number(line, at, roll, first=[at] == said[:1]):
            raise line.refusal(Misread.NUMBER, at - line.free_word(at - 1), at + 1)
    # After a dash or a colon, a trait's name plainly begins a comment.
    if said and line[said[0] - 1].text not in (*MINUS, ":") and _is_stray_trait(line, said[0], roll):
        raise line.refusal(Misread.TRAIT, said[0])
    return _tidied(line, left)
