"""Who assists a test: a count, or characters by name."""

from tgbot.i18n.glossary import everyday
from tgbot.i18n.matching import tokens
from tgbot.parsing.rolls.grammar import keywords, phrases
from tgbot.parsing.rolls.tokens import Misread, RollLine, TokenKind

# What a Russian name may lose, and gain, in another case.
_LAST_LETTERS = "аяйь"
_ENDINGS = ("а", "я", "ы", "и", "ом", "ем", "ой", "ей")


def counted(line: RollLine, at: int) -> tuple[int, int] | None:
    """`2 helpers`, `helpers 2`, `with help`: how many, and where the words end."""
    for count, key in (2, "two_helpers"), (1, "one_helper"):
        if (found := line.phrase(at, keywords(key))) and not line.phrase(at - 1, keywords("not_spent")):
            return count, found[1]
    lead = line.phrase(at, keywords("with"))
    start = lead[1] if lead else at + (line[at].text == "+")
    if line[start].kind is TokenKind.NUMBER and (found := line.phrase(start + 1, keywords("helpers"))):
        return int(line[start].text), found[1]
    if found := line.phrase(start, keywords("helpers")):
        number = found[1] + (line[found[1]].text == ":")
        if line[number].kind is TokenKind.NUMBER:
            return int(line[number].text), number + 1
        if not line.free_word(at - 1) or line[number].kind is TokenKind.END:
            raise line.refusal(Misread.HELPER, at, found[1])
    return None


def _is_form_of(word: str, name: str) -> bool:
    stem = name[:-1] if name[-1] in _LAST_LETTERS else name
    return word == name or any(word == stem + ending for ending in _ENDINGS)


def _name(line: RollLine, at: int) -> tuple[str, int] | None:
    company = line.grammar.company
    if whole := line.phrase(at, phrases({name: [name] for name in company})):
        return whole
    fitting = [name for name in company if any(_is_form_of(line[at].text, word) for word in tokens(name))]
    if line[at].kind is not TokenKind.WORD or line[at].text in everyday("small") or not fitting:
        return None
    if fitting[1:]:
        raise line.refusal(Misread.HELPER, at)
    return fitting[0], at + 1


def named(line: RollLine, at: int, *, in_prose: bool) -> tuple[tuple[str, ...], int] | None:
    """`helped by Kade and Ione`. A mere `with` counts only before the comment, and only before a known name."""
    sure = line.phrase(at, keywords("helped_by"))
    lead = sure or (None if in_prose else line.phrase(at, keywords("with")))
    if lead is None:
        return None
    names = []
    start = end = lead[1] + (line[lead[1]].text == ":")
    while found := _name(line, start):
        name, end = found
        names.append(name)
        start = end + (line[end].text in (",", "&") or bool(line.phrase(end, keywords("and"))))
    if sure and not names:
        raise line.refusal(Misread.HELPER, at, end + 1)
    if names and line.phrase(end, keywords("and")) and line[end + 1].kind is TokenKind.WORD:
        raise line.refusal(Misread.HELPER, end + 1)
    return (tuple(dict.fromkeys(names)), end) if names else None
