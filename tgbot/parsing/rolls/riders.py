"""What rides on a roll, wherever it stands: a difficulty, a signed number, Willpower, a specialty, helpers."""

from dataclasses import dataclass

from tgbot.i18n.matching import matches, vocabulary
from tgbot.parsing.rolls import helpers
from tgbot.parsing.rolls.grammar import keywords, phrases
from tgbot.parsing.rolls.tokens import MINUS, SIGNS, Misread, RollLine, TokenKind

# A number under this with a word after it may be counting something: "vs 2 guards".
_SURELY_A_DIFFICULTY = 6
_SHORT = 4


@dataclass(frozen=True)
class Rider:
    # A field of `Check`.
    field: str
    value: int | str | tuple[str, ...]
    start: int
    end: int


def _after(line: RollLine, at: int, keyword: str) -> int | None:
    """Where the keyword ends, with its stop or colon."""
    found = line.phrase(at, keywords(keyword))
    if found is None:
        return None
    end = found[1]
    while line[end].text in (".", ":", "="):
        end += 1
    return end


def _misspelt_difficulty(line: RollLine, at: int) -> bool:
    if len(line[at].text) <= _SHORT or line[at].kind is not TokenKind.WORD or line[at + 1].kind is not TokenKind.NUMBER:
        return False
    return bool(matches(line[at].text, vocabulary(line.grammar.words.game, ["difficulty"])))


def _difficulty(line: RollLine, at: int, *, bare: bool = False) -> Rider | None:
    sure = _after(line, at, "difficulty")
    if not sure and (line[at].text == "@" or _misspelt_difficulty(line, at)):
        sure = at + 1
    number = sure or _after(line, at, "against") or (at if bare else None)
    if number is None or line[number].kind is not TokenKind.NUMBER:
        return None
    value, after = int(line[number].text), line[number + 1]
    # "diff 6+2" may mean a higher difficulty or more dice.
    if after.joined and after.text in SIGNS and line[number + 2].kind is not TokenKind.WORD:
        raise line.refusal(Misread.NUMBER, at, number + 2)
    if not sure and after.kind is TokenKind.WORD:
        if after.joined:
            return None
        counts = value < _SURELY_A_DIFFICULTY and not _willpower(line, number + 1)
        if counts or line.phrase(number + 1, keywords("dice")):
            raise line.refusal(Misread.NUMBER, at, number + 2)
    return Rider("difficulty", value, at, number + 1)


def _grade(line: RollLine, at: int) -> Rider | None:
    grades = line.grammar.rules.checks.grades
    found = line.phrase(_after(line, at, "difficulty") or at, line.grammar.spelt(grades))
    if found is None:
        return None
    key, end = found
    # "Hard (-20)" says one thing twice.
    again = _modifier(line, end + 1) if line[end].text == "(" else None
    restated = again and again.value == grades[key] and line[again.end].text == ")"
    return Rider("grade", key, at, again.end + 1 if again and restated else end)


def _modifier(line: RollLine, at: int) -> Rider | None:
    sign = (not line.grammar.pools and _after(line, at, "difficulty")) or at
    if line[sign].text not in SIGNS or line[sign + 1].kind is not TokenKind.NUMBER:
        return None
    value = int(line[sign + 1].text) * (-1 if line[sign].text in MINUS else 1)
    return Rider("number", value, at, sign + 2 + bool(line.phrase(sign + 2, keywords("dice"))))


def _willpower(line: RollLine, at: int) -> Rider | None:
    plus = line[at].text == "+"
    sure, loose = (line.phrase(at + plus, keywords(each)) for each in ("spend", "will"))
    found = sure or loose
    if not found or not line.grammar.pools or line.phrase(at - 1, keywords("not_spent")):
        return None
    end = found[1]
    if plus and not sure and len(line.source(at + 1, end)) > _SHORT:
        return None
    following = end + (line[end].text in (",", "(", ")", ".", "!"))
    last = line[following].kind is TokenKind.END or line[end].text == ")"
    last = last or bool(_difficulty(line, following, bare=line[following + 1].kind is TokenKind.END))
    return Rider("willpower", True, at, end) if sure or plus or last or _modifier(line, following) else None


def _circumstance(line: RollLine, at: int) -> Rider | None:
    """A specialty, or the daytime."""
    if not line.grammar.pools or line.phrase(at - 1, keywords("not_spent")):
        return None
    if found := line.phrase(at + (line[at].text == "+"), keywords("expert")):
        return Rider("expert", True, at, found[1] + (line[found[1]].text == ":"))
    found = line.phrase(at, keywords("by_day"))
    return Rider("by_day", True, at, found[1]) if found else None


def _help(line: RollLine, at: int, *, in_prose: bool = False) -> Rider | None:
    if not line.grammar.rules.checks.most_helpers:
        return None
    if names := helpers.named(line, at, in_prose=in_prose):
        return Rider("helped_by", names[0], at, names[1])
    count = helpers.counted(line, at)
    return Rider("helpers", count[0], at, count[1]) if count else None


def _plain_word(line: RollLine, at: int, traits: tuple[str, ...]) -> Rider | None:
    """The name of a specialty in one of the traits, or "day". Inside a comment they are only words."""
    if not line.grammar.pools or line.free_word(at - 1):
        return None
    names = [name for trait, name in line.grammar.specialties.items() if trait in traits]
    if found := line.phrase(at, phrases({name: [name] for name in names})):
        return Rider("expert_in", found[0], at, found[1])
    found = line.phrase(at, keywords("day"))
    if found and (line[found[1]].kind is not TokenKind.WORD or rider_at(line, found[1])):
        return Rider("by_day", True, at, found[1])
    return None


def _kind(line: RollLine, at: int, traits: tuple[str, ...]) -> Rider | None:
    """A named check's circumstance sets its difficulty, so it must not pass for a comment."""
    grammar = line.grammar
    known = grammar.subtypes.get(traits[0]) if traits and traits[0] in grammar.named else None
    found = line.phrase(at, phrases(known)) if known else None
    return Rider("subtype", found[0], at, found[1]) if found else None


def rider_at(line: RollLine, at: int, *, in_prose: bool = False) -> Rider | None:
    found = _difficulty(line, at) or _grade(line, at) or _help(line, at, in_prose=in_prose)
    return found or _modifier(line, at) or _willpower(line, at) or _circumstance(line, at)


def follows_a_trait(line: RollLine, at: int) -> bool:
    """Whether a rider begins here, whichever traits the roll turns out to have."""
    return bool(rider_at(line, at) or _plain_word(line, at, tuple(line.grammar.specialties)))


def leading(line: RollLine, at: int) -> list[Rider]:
    """A difficulty or a signed number may come first: "hard inquiry", "diff 8 dex+brawl", "+2 dex+brawl"."""
    rider = _difficulty(line, at) or _grade(line, at) or _modifier(line, at)
    return [rider] if rider and line[rider.end].kind is not TokenKind.END else []


def _in_prose(line: RollLine, rider: Rider) -> bool:
    """Whether what looks like a rider is only part of the comment. Refuses if it could be either."""
    at, end = rider.start, rider.end
    if rider.field == "grade" and line.free_word(at - 1) and not _after(line, at, "difficulty"):
        if line[end].kind is TokenKind.WORD:
            return True
        raise line.refusal(Misread.NOTATION, at, end)
    # "AK-47" and "jump - 3 metres" hold no minus.
    dash = line[at].text in MINUS and rider.field == "number"
    if dash and (line.free_word(at - 1) or line[at].text == "—") and (line[at].joined or not line[at + 1].joined):
        raise line.refusal(Misread.NUMBER, at, end)
    return False


def trailing(line: RollLine, at: int, traits: tuple[str, ...], *, of_dice: bool) -> list[Rider]:
    """Takes the riders out of the rest of the line. Dice that cannot be a pool have only signed numbers."""
    riders, commented = [], False
    while line[at].kind is not TokenKind.END:
        bare = line.grammar.pools and not commented and not line[at].joined
        if of_dice:
            rider = _modifier(line, at)
        else:
            rider = rider_at(line, at, in_prose=line.free_word(at - 1)) or _plain_word(line, at, traits)
            rider = rider or _kind(line, at, traits) or _difficulty(line, at, bare=bare)
        if rider and not _in_prose(line, rider):
            riders.append(rider)
            at = line.take(at, rider.end)
        else:
            commented = commented or line[at].text != ","
            at += 1
    return riders
