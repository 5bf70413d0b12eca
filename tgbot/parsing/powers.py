"""What follows /use: a power's name, and its options among other words."""

import re
from collections.abc import Callable, Mapping, Sequence

from core.fight.state import Setting
from core.value import MAX_MODIFIER
from tgbot.i18n.glossary import spellings
from tgbot.i18n.matching import Vocabulary, exactly, matches, vocabulary
from tgbot.parsing.names import Unclear, amount

_SIGNED = re.compile(r"[+−–-][0-9]+")
_LONGEST_NAME = 8
_MODIFIER = "modifier"
_IN_ROLLS = {
    "blood": "roll_blood",
    "difficulty": "roll_difficulty",
    "power_dice": "roll_dice",
    "willpower": "roll_spend",
}


def read_power(
    text: str, known: Vocabulary[str], offered: Sequence[str], label: Callable[[str], str]
) -> tuple[str, str]:
    """The power that the text begins with, and the rest. Only the `offered` ever get a button."""
    words = text.split()
    ends = range(min(len(words), _LONGEST_NAME), 0, -1)
    for end in (end for end in ends if any(map(str.isalpha, words[end - 1])) or not offered):
        typed, rest = " ".join(words[:end]), " ".join(words[end:])
        # A slip may not swallow a short word that follows a whole name.
        if not exactly(typed, known) and end > 1 and len(words[end - 1]) < 3:
            continue
        found = matches(typed, known)
        preferred = [each for each in found if each in offered]
        if len(preferred or found) == 1:
            return (preferred or found)[0], rest
        if found:
            raise Unclear(typed, [label(each) for each in preferred or found], fitting=True, around=("", rest))
    raise Unclear(words[0], [label(each) for each in offered], fitting=False, around=("", " ".join(words[1:])))


class _Options:
    def __init__(self, game: str, text: str, offered: Mapping[str, Sequence[Setting]]) -> None:
        self.words, self.offered = text.split(), offered
        kinds = {key: {type(each) for each in values} for key, values in offered.items()}
        self.numbers = {key: _names(game, key) for key in offered if int in kinds[key]}
        self.switches = {key: _names(game, key) for key in offered if bool in kinds[key]}
        self.owners = {each: key for key, values in offered.items() for each in values if isinstance(each, str)}
        self.values = vocabulary(game, self.owners)

    def word(self, at: int) -> str:
        return self.words[at].strip(",") if at < len(self.words) else ""

    def named(self, at: int, known: Vocabulary[str]) -> tuple[str, int] | None:
        for end in range(min(at + _LONGEST_NAME, len(self.words)), at, -1):
            if found := exactly(" ".join(self.words[at:end]), known):
                return found[0], end
        return None

    def option(self, at: int) -> tuple[str, Setting, int] | None:
        """The one that begins at that word: its key, its value, and where it ends."""
        word = self.word(at)
        if _SIGNED.fullmatch(word) and _MODIFIER in self.offered:
            return _MODIFIER, amount(word[1:], 0, MAX_MODIFIER) * (1 if word[0] == "+" else -1), at + 1
        if (name := self.named(at, self.numbers)) and self.word(name[1]).isdecimal():
            return name[0], amount(self.word(name[1]), 0, MAX_MODIFIER), name[1] + 1
        name = self.named(at + 1, self.numbers) if word.isdecimal() else None
        # In "thug 2 diff 7" the 2 is the thug's, and in "2 blood 3 dice" it is not.
        if name and (not self.word(name[1]).isdecimal() or self.option(name[1])):
            return name[0], amount(word, 0, MAX_MODIFIER), name[1]
        if name := self.named(at, self.switches):
            return name[0], True, name[1]
        if name := self.named(at, self.values):
            return self.owners[name[0]], name[0], name[1]
        return None


def _names(game: str, key: str) -> tuple[str, ...]:
    """An option answers to the words for it in a roll, too."""
    return (*spellings(game, key), *(spellings("rolls", _IN_ROLLS[key]) if key in _IN_ROLLS else ()))


def read_options(game: str, text: str, offered: Mapping[str, Sequence[Setting]]) -> tuple[dict[str, Setting], str]:
    """The options that stand anywhere in the text, and the other words. One that is given twice is left over."""
    reader = _Options(game, text, offered)
    chosen: dict[str, Setting] = {}
    rest = []
    at = 0
    while at < len(reader.words):
        if (found := reader.option(at)) and found[0] not in chosen:
            key, value, at = found
            chosen[key] = value
        else:
            rest.append(reader.words[at])
            at += 1
    return chosen, " ".join(rest).strip(" ,")
