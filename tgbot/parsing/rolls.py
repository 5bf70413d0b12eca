"""What may follow /roll: dice, a bare number or traits, then a difficulty, Willpower and a comment."""

import re
from dataclasses import dataclass, replace

from core.dice.formula import Formula, Group
from core.fight.checks import Check
from core.refusal import require
from tgbot.i18n.language import Words
from tgbot.i18n.matching import Vocabulary, exactly, matches, vocabulary
from tgbot.parsing.typed_edits import one_of
from tgbot.parsing.unreadable import Unreadable

_DICE = re.compile(r"([0-9]*)[dкд]([0-9]+|%)(?!\w)", re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]+(?![\w%]|[.,][0-9])")
_SIGN = re.compile(r"\s*([+−–-])\s*")
_WORDS = re.compile(r"[^\W\d_]+")
_GAP = re.compile(r"[\s,]*")
_DIFFICULTY = re.compile(r"([^\W\d_]+)[.:=]?\s*([0-9]+)(?!\w)")
_MOST_TERMS, _MOST_WORDS, _MOST_DIGITS, _LONGEST_COMMENT = 30, 4, 9, 300
_SHORT = 4


@dataclass(frozen=True)
class TypedRoll:
    roll: Formula | Check
    comment: str


def _number(digits: str) -> int:
    """Anything this long is over every limit, and is refused by the limit that it breaks."""
    return int(digits) if len(digits) <= _MOST_DIGITS else 10**_MOST_DIGITS


def _phrase(text: str, at: int, known: Vocabulary[str]) -> tuple[str, int] | None:
    """The longest run of words from here that is exactly one of the known names, and where it ends."""
    found, end = None, at
    for _ in range(_MOST_WORDS):
        word = _WORDS.match(text, end)
        if word is None:
            break
        if keys := exactly(text[at : word.end()], known):
            found = keys[0], word.end()
        end = word.end() + (text[word.end() : word.end() + 1] in (" ", "-"))
    return found


class _Reader:
    def __init__(self, _: Words, text: str, traits: Vocabulary[str]) -> None:
        self.words = _
        self.text = text
        self.known = traits
        self.at = 0
        self.groups: list[Group] = []
        self.traits: list[str] = []

    def term(self, sign: int, at: int) -> bool:
        if dice := _DICE.match(self.text, at):
            self.groups.append(Group(sign, _number(dice[1] or "1"), _number(dice[2].replace("%", "100"))))
            self.at = dice.end()
        elif number := _NUMBER.match(self.text, at):
            self.groups.append(Group(sign, _number(number[0])))
            self.at = number.end()
        elif sign > 0 and (named := _phrase(self.text, at, self.known)):
            self.traits.append(named[0])
            self.at = named[1]
        elif sign > 0 and (word := _WORDS.match(self.text, at)) and matches(word[0], self.known):
            self.traits.append(one_of(self.words, word[0], self.known))
            self.at = word.end()
        else:
            return False
        return True

    def sum(self) -> None:
        require(self.term(1, 0), Unreadable.ROLL)
        while sign := _SIGN.match(self.text, self.at):
            spent = _phrase(self.text, sign.end(), vocabulary(self.words.game, ["spend_willpower"]))
            if sign[1] == "+" and spent and spent[1] - sign.end() <= _SHORT:
                # "+wp" spends a point, where "+willpower" adds the trait.
                self.at = sign.end()
                return
            if not self.term(1 if sign[1] == "+" else -1, sign.end()):
                # A dash between spaces may lead a comment. Any other sign has promised a term.
                require(sign[1] != "+" and sign[0].startswith(" ") and sign[0].endswith(" "), Unreadable.ROLL)
                self.at = sign.end()
                return
            require(len(self.groups) + len(self.traits) <= _MOST_TERMS, Unreadable.ROLL)
        require(self.text[self.at : self.at + 1] in " \n,;#!.", Unreadable.ROLL)

    def riders(self, check: Check) -> Check:
        """A difficulty and Willpower, in either order."""
        game = self.words.game
        for _ in range(2):
            gap = _GAP.match(self.text, self.at)
            assert gap
            given = _DIFFICULTY.match(self.text, gap.end())
            if given and exactly(given[1], vocabulary(game, ["difficulty"])):
                check, self.at = replace(check, difficulty=_number(given[2])), given.end()
            elif spent := _phrase(self.text, gap.end(), vocabulary(game, ["spend_willpower"])):
                check, self.at = replace(check, willpower=True), spent[1]
        return check


def read(_: Words, text: str, traits: Vocabulary[str]) -> TypedRoll:
    reader = _Reader(_, text.strip(), traits)
    reader.sum()
    roll: Formula | Check
    if any(group.sides is not None for group in reader.groups):
        require(not reader.traits, Unreadable.ROLL)
        roll = Formula(tuple(reader.groups))
    else:
        roll = reader.riders(Check(tuple(reader.traits), sum(group.sign * group.count for group in reader.groups)))
    return TypedRoll(roll, " ".join(reader.text[reader.at :].lstrip(" \n,;#.").split())[:_LONGEST_COMMENT])


def starts_with_dice(text: str) -> bool:
    return bool(_DICE.match(text.strip()))
