"""The sum that a roll begins with: dice, numbers, traits and brackets."""

import re
from dataclasses import replace

from core.dice.formula import Bracket, Formula
from core.dice.group import DiceGroup
from core.refusal import Why, require
from tgbot.i18n.matching import Vocabulary, beginning, is_common, matches, tokens
from tgbot.parsing.names import Unclear
from tgbot.parsing.rolls.grammar import keywords, phrases, short_forms
from tgbot.parsing.rolls.riders import follows_a_trait, rider_at
from tgbot.parsing.rolls.tokens import MINUS, SIGNS, Misread, RollLine, TokenKind

LIMITS = {"terms": 30, "depth": 4, "repeats": 20}
_LARGEST_FACTOR = 1_000_000
_SHORTEST_BEGINNING = 4
_TIMES = ("*", "×", "·")

Term = DiceGroup | Bracket


class Terms:
    def __init__(self, line: RollLine, at: int) -> None:
        self.line = line
        self.at = at
        self.subtype: str | None = None
        self.rating: int | None = None
        self._is_named = False
        self._count = 0

    def sum(self, depth: int = 0) -> list[Term]:
        require(depth <= LIMITS["depth"], Misread.TOO_INVOLVED, **LIMITS)
        terms = [self._product(1, depth)]
        while sign := self._joint(terms[-1]):
            terms.append(self._product(sign, depth))
        return terms

    def _name_at(self, at: int) -> tuple[str, int] | None:
        line, grammar = self.line, self.line.grammar
        return line.phrase(at, grammar.spelt(grammar.terms)) if line[at].kind is TokenKind.WORD else None

    def _ends(self, at: int) -> bool:
        """Whether the roll ends here, with no free text after it."""
        line = self.line
        if line[at].text in (",", "(") or line.phrase(at, keywords("and")):
            at += 1
        kinds = (line.grammar.subtypes.get(name, {}) for name in line.grammar.named)
        if self._is_named and any(line.phrase(at, phrases(each)) for each in kinds):
            return True
        return line[at].kind is not TokenKind.WORD or follows_a_trait(line, at) or bool(self._name_at(at))

    def _joint(self, last: Term) -> int | None:
        """Steps over whatever joins the next term on, and gives that term's sign."""
        line, at = self.line, self.at
        if line[at].text in SIGNS:
            spaced_dash = line[at].text in MINUS and not line[at + 1].joined
            named = self._name_at(at + 1)
            # A dash between spaces may lead a comment, and "+wp" spends a point where "+willpower" adds the trait.
            leads_comment = line[at].text == "—" or (
                line[at + 1].kind not in (TokenKind.NUMBER, TokenKind.DICE) and not (named and self._ends(named[1]))
            )
            rider = rider_at(line, at)
            if (spaced_dash and leads_comment) or (rider and rider.field != "number"):
                return None
            self.at += 1
            return 1 if line[at].text == "+" else -1
        if not isinstance(last, DiceGroup) or not last.trait:
            return None
        at += line[at].text in (",", "&") or bool(line.phrase(at, keywords("and")))
        named = self._name_at(at)
        # "S" and "T" are characteristics, and also too short to stand without a plus.
        if named and len(line.source(at, named[1])) > 1 and not rider_at(line, at) and self._ends(named[1]):
            if named[0] == last.trait:
                raise line.refusal(Misread.TRAIT, at, named[1])
            self.at = at
            return 1
        return None

    def _product(self, sign: int, depth: int) -> Term:
        start = self.at
        factors = [self._factor(depth)]
        while self.line[self.at].text in _TIMES and self.line[self.at + 1].kind is not TokenKind.WORD:
            self.at += 1
            factors.append(self._factor(depth))
        factors.sort(key=lambda each: isinstance(each, DiceGroup) and each.sides is None and not each.trait)
        term, times = factors[0], 1
        for each in factors[1:]:
            if isinstance(each, Bracket) or each.sides or each.trait or not 0 < times * each.count <= _LARGEST_FACTOR:
                raise self.line.refusal(Misread.NOTATION, start, self.at)
            times *= each.count
        if not factors[1:]:
            return replace(term, sign=sign)
        return Bracket(sign, term.inner if isinstance(term, Bracket) else Formula((term,)), times)

    def _factor(self, depth: int) -> Term:
        line, start = self.line, self.at
        token = line[start]
        self._count += 1
        require(self._count <= LIMITS["terms"], Misread.TOO_INVOLVED, **LIMITS)
        if token.kind is TokenKind.WORD:
            return self._trait()
        self.at += 1
        if token.text == "(":
            inner = self.sum(depth + 1)
            if line[self.at].text != ")":
                raise line.refusal(Misread.NOTATION, start, self.at + 1)
            self.at += 1
            return Bracket(1, Formula(tuple(inner)))
        if token.kind is TokenKind.DICE:
            count, sides = re.split("[dкд]", token.text.replace("%", "100"))
            return self._operators(DiceGroup(1, int(count or 1), int(sides)), int(sides))
        if token.kind is not TokenKind.NUMBER or int(token.text) > _LARGEST_FACTOR**2:
            raise line.refusal(Misread.NOTATION, start)
        self.at += bool(line.phrase(self.at, keywords("dice")))
        return DiceGroup(1, int(token.text))

    def _operators(self, group: DiceGroup, sides: int) -> DiceGroup:
        """Any that is unknown, repeated or impossible is left, and so refused with the comment."""
        line = self.line
        while True:
            token, after = line[self.at], line[self.at + 1]
            given = after.kind is TokenKind.NUMBER and (after.joined or token.kind is TokenKind.SYMBOL)
            number = int(after.text) if given else None
            keep = 1 if number is None and token.joined and token.text != "k" else number
            # Roll20 reads "!>=8" as where the dice explode, and other bots as what is counted.
            if token.text == "!" and token.joined and not group.explodes and not (after.joined and after.text == ">="):
                group, self.at = replace(group, explodes=True), self.at + 1
                continue
            if token.text in ("k", "kh", "kl") and group.keep is None and keep and keep <= group.count:
                group = replace(group, keep=keep, lowest=token.text == "kl")
            elif token.text in (">=", "≥", "t") and group.target is None and number and number <= sides:
                group = replace(group, target=number)
            elif token.text == "f" and group.failure is None and number and number < (group.target or 0):
                group = replace(group, failure=number)
            else:
                return group
            self.at += 1 + given

    def _trait(self) -> DiceGroup:
        grammar = self.line.grammar
        names = grammar.spelt((*grammar.terms, *self._named()))
        listed = self.line.phrase(self.at, names) or self.line.phrase(self.at, short_forms(*grammar.terms))
        if listed and self._may_be_prose(*listed):
            raise self._unclear([listed[0]], listed[1])
        key, self.at = listed or self._rough_name()
        self._is_named = self._is_named or key in grammar.named
        if key in grammar.rules.checks.rated:
            self._rating(key)
        if key in grammar.subtypes and self.subtype is None:
            self._subtype(key)
        return DiceGroup(1, 0, trait=key)

    def _may_be_prose(self, key: str, end: int) -> bool:
        """A short form that is also a common word, with more words after it: "will I make it"."""
        line, word = self.line, self.line[self.at].text
        if end > self.at + 1 or line[end].kind is not TokenKind.WORD or len(word) > _SHORTEST_BEGINNING:
            return False
        if not is_common(word) or follows_a_trait(line, end):
            return False
        spelt = (tokens(name)[0] for name in line.grammar.terms.get(key, ()) if tokens(name))
        return self._count == 1 and any(each != word and each.startswith(word) for each in spelt)

    def _unclear(self, keys: list[str], end: int) -> Unclear:
        line = self.line
        around = line.text[: line[self.at].start], line.text[line[end - 1].end :]
        options = [line.grammar.words.name(key) for key in keys]
        return Unclear(line.source(self.at, end), options, fitting=True, around=around)

    def _named(self) -> Vocabulary[str]:
        return self.line.grammar.named if self._count == 1 else {}

    def _rating(self, key: str) -> None:
        """Read a named check's rating, as in "fear 2" or "fear (2)"."""
        line, ratings = self.line, self.line.grammar.rules.checks.rated[key]
        bracketed = line[self.at].text == "(" and line[self.at + 2].text == ")"
        number = line[self.at + bracketed]
        if number.kind is TokenKind.NUMBER:
            self.rating, self.at = int(number.text), self.at + 1 + 2 * bracketed
            require(self.rating in ratings, Why.OUT_OF_RANGE, key=key, low=ratings[0], high=ratings[-1])

    def _rough_name(self) -> tuple[str, int]:
        line, at = self.line, self.at
        traits = line.grammar.traits
        found = beginning(line.source(at, at + 2), traits) if line[at + 1].kind is TokenKind.WORD else []
        end = at + 2 if found else at + 1
        word = line.source(at, end)
        found = found or matches(word, traits) or matches(word, line.grammar.terms) or matches(word, self._named())
        if not found or (line[end].joined and line[end].kind is TokenKind.NUMBER):
            raise line.refusal(Misread.NOTATION, at)
        is_ordinary = is_common(line[at].text) or max(map(len, tokens(word))) < _SHORTEST_BEGINNING
        # With free text after it, a first word may be no name at all.
        if found[1:] or is_ordinary or (self._count == 1 and not self._ends(end)):
            raise self._unclear(found, end)
        return found[0], end

    def _subtype(self, trait: str) -> None:
        line, grammar = self.line, self.line.grammar
        bracketed = line[self.at].text == "("
        start = end = self.at + (line[self.at].text in ("(", ":"))
        known = line.phrase(start, phrases(grammar.subtypes[trait]))
        if known and (not bracketed or line[known[1]].text == ")"):
            self.subtype, self.at = known[0], known[1] + bracketed
            return
        while grammar.game.open_subtypes and not rider_at(line, end):
            if line[end].kind is not TokenKind.WORD and not (line[end].text == "-" and line[end].joined):
                break
            end += 1
        if end > start and (not bracketed or line[end].text == ")") and not line[end].text.isdecimal():
            self.subtype, self.at = line.source(start, end), end + bracketed
