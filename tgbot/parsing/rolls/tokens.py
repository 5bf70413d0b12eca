"""A roll's line as tokens, each of which is either taken for the roll or left for the comment."""

import re
from dataclasses import dataclass
from enum import StrEnum, auto

from core.refusal import Refusal
from tgbot.i18n.language import Reason, phrase
from tgbot.i18n.matching import Tokens, fold, tokens
from tgbot.parsing.rolls.grammar import Grammar, Phrases

MINUS = ("-", "−", "–", "—")
SIGNS = ("+", *MINUS)

_TOKEN = re.compile(
    r"(?P<dice>(?:[0-9]+ ?)?[dкд](?:[0-9]+|%))|(?P<fraction>[0-9]+(?:[.,:][0-9]+)+)|(?P<number>[0-9]+)"
    r"|(?P<word>[^\W\d_]+(?:['’][^\W\d_]+)*)|(?P<symbol>>=|<=|\S)",
    re.IGNORECASE,
)
_LONGEST_NAME = 10


class Misread(Reason):
    EMPTY = phrase("What shall I roll? For example: {example}")
    NOTATION = phrase("I cannot read “{text}” in that roll. A comment can go after #. For example: {example}")
    NUMBER = phrase(
        "I cannot tell what the number in “{text}” is for. If it is a comment, put it after #. For example: {example}"
    )
    TRAIT = phrase("Is “{text}” a trait or a comment? Put + before a trait, # before a comment. For example: {example}")
    TWICE = phrase("“{text}” gives the same thing a second time. Leave one. For example: {example}")
    HELPER = phrase("I cannot tell who helps in “{text}”. Name characters of the party, or write “2 helpers”.")
    TOO_INVOLVED = phrase("A roll takes up to {terms} terms, {depth} levels of brackets and {repeats} repeats.")


class TokenKind(StrEnum):
    DICE = auto()
    FRACTION = auto()
    NUMBER = auto()
    WORD = auto()
    SYMBOL = auto()
    END = auto()


@dataclass(frozen=True)
class Token:
    kind: TokenKind
    # In lower case.
    text: str
    start: int
    end: int
    # No space comes before it.
    joined: bool = False


def _token(found: re.Match[str]) -> Token:
    before = found.string[: found.start()][-1:]
    return Token(TokenKind(str(found.lastgroup)), fold(found[0]), *found.span(), joined=bool(before.strip()))


class RollLine:
    def __init__(self, text: str, grammar: Grammar) -> None:
        self.text = text
        self.grammar = grammar
        self.tokens = [_token(found) for found in _TOKEN.finditer(text)]
        self.taken: set[int] = set()
        self._end = Token(TokenKind.END, "", len(text), len(text))

    def __getitem__(self, at: int) -> Token:
        return self.tokens[at] if 0 <= at < len(self.tokens) else self._end

    def take(self, at: int, end: int) -> int:
        self.taken.update(range(at, end))
        return end

    def free_word(self, at: int) -> bool:
        return self[at].kind is TokenKind.WORD and at not in self.taken

    def phrase(self, at: int, known: Phrases) -> tuple[str, int] | None:
        """The longest known name that starts here, and where it ends. A name may hold hyphens and brackets."""
        found, bracketed = None, False
        said: Tokens = ()
        for end in range(at, at + _LONGEST_NAME if self[at].kind is TokenKind.WORD else at):
            token = self[end]
            is_hyphen = token.text == "-" and token.joined and self[end + 1].kind is TokenKind.WORD
            if token.kind in (TokenKind.WORD, TokenKind.NUMBER):
                said += tokens(token.text)
                if said in known:
                    found = known[said], end + 1 + (bracketed and self[end + 1].text == ")")
            elif token.text in ("(", ":") or is_hyphen:
                bracketed = bracketed or token.text == "("
            else:
                break
        return found

    def source(self, at: int, end: int) -> str:
        return self.text[self[at].start : self[end - 1].end]

    def refusal(self, why: Misread, at: int, end: int | None = None) -> Refusal:
        """Quotes those tokens, with whatever is written in one piece with them."""
        at = min(at, len(self.tokens) - 1)
        end = max(end or 0, at + 1)
        while self[at].joined:
            at -= 1
        while self[end].joined:
            end += 1
        _ = self.grammar.words
        grades = self.grammar.rules.checks.grades
        grade = min(grades, key=grades.__getitem__, default=None)
        number = f"45 {_.name(grade).lower()}" if grade else f"7 {_.name('difficulty')} 8"
        example = " · ".join(f"/roll {each}" for each in (number, _.example("roll"), f"2{_.name('d10')}+3"))
        return Refusal(why, text=self.source(at, end), example=example)
