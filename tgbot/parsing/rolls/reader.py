"""From a typed line to a roll that any sheet can make."""

import re
from dataclasses import dataclass, replace
from typing import Any

from core.chronicle.checks import INITIATIVE, Check
from core.dice.formula import MAX_DICE, Bracket, Formula
from core.dice.group import DiceGroup
from core.refusal import Why, require
from tgbot.i18n.matching import tokens
from tgbot.parsing.names import Unclear
from tgbot.parsing.rolls import comment, riders
from tgbot.parsing.rolls.grammar import Grammar, keywords, phrases
from tgbot.parsing.rolls.terms import LIMITS, Term, Terms
from tgbot.parsing.rolls.tokens import Misread, RollLine, TokenKind
from tgbot.parsing.unreadable import Unreadable

_LONGEST_LINE, _LONGEST_COMMENT = 500, 1000
_PLAIN = re.compile(r"([0-9]*)[dкд]([0-9]+)(?: ?([+-]) ?([0-9]{1,6}))?", re.IGNORECASE)
# Some bots repeat a roll with "3#1d20", which is no pool of three with a comment.
_HASH_REPEAT = re.compile(r"[0-9]+# ?[0-9]*[dкд][0-9%]", re.IGNORECASE)


@dataclass(frozen=True)
class TypedRoll:
    """It names traits and holds none of their ratings, so it can be stored, and made later by anyone."""

    roll: Formula | Check
    comment: str = ""
    times: int = 1

    @property
    def needs_sheet(self) -> bool:
        return bool(self.roll.traits) or (isinstance(self.roll, Check) and self.roll.by_day)


def is_plain(text: str) -> bool:
    """Dice that mean the same in any game and for any sheet."""
    return bool(_PLAIN.fullmatch(text))


def _plain(text: str) -> Formula | None:
    """The commonest roll needs no search for words."""
    found = _PLAIN.fullmatch(text)
    if found is None:
        return None
    count, sides, sign, number = found.groups()
    dice = DiceGroup(1, int(count or 1), int(sides))
    return Formula((dice, DiceGroup(-1 if sign == "-" else 1, int(number))) if sign else (dice,))


def _repeats(line: RollLine) -> int | None:
    if line[0].kind is not TokenKind.NUMBER or line[1].text not in ("x", "х") or not line[1].joined:
        return None
    require(0 < int(line[0].text) <= LIMITS["repeats"], Misread.TOO_INVOLVED, **LIMITS)
    return int(line[0].text)


def _addends(terms: list[Term] | tuple[Term, ...]) -> list[DiceGroup] | None:
    """The terms as a pool or a target number could have them: nothing multiplied, and no dice but plain d10s."""
    groups: list[DiceGroup] = []
    for term in terms:
        if isinstance(term, Bracket):
            inner = _addends(term.inner.groups) if term.sign == term.times == 1 else None
        else:
            fits = term.plain and term.sides in (None, 10) and (term.sign > 0 or not term.trait)
            inner = [term] if fits else None
        if inner is None:
            return None
        groups += inner
    return groups


def _given(line: RollLine, found: list[riders.Rider]) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for rider in found:
        if rider.field == "difficulty" and not line.grammar.pools:
            raise line.refusal(Misread.NOTATION, rider.start, rider.end)
        if rider.field in given or (rider.field == "helped_by" and "helpers" in given):
            raise line.refusal(Misread.TWICE, rider.start, rider.end)
        if rider.field != "number":
            given[rider.field] = rider.value
        if isinstance(rider.value, tuple):
            given["helpers"] = len(rider.value)
    return given | ({"expert": True} if "expert_in" in given else {})


def _modifiers(found: list[riders.Rider]) -> list[int]:
    modifiers = [rider.value for rider in found if rider.field == "number" and isinstance(rider.value, int)]
    require(len(modifiers) <= LIMITS["terms"], Misread.TOO_INVOLVED, **LIMITS)
    return modifiers


def _plus(formula: Formula, modifiers: list[int]) -> Formula:
    return Formula((*formula.groups, *(DiceGroup(-1 if each < 0 else 1, abs(each)) for each in modifiers)))


def _roll(line: RollLine, start: int) -> Formula | Check:
    grammar = line.grammar
    found = riders.leading(line, start)
    reader = Terms(line, found[0].end + (line[found[0].end].text in (",", ":")) if found else start)
    first, terms = reader.at, reader.sum()
    line.take(0, reader.at)
    formula, addends = Formula(tuple(terms)), _addends(terms)
    if INITIATIVE in formula.traits and not formula.dice:
        formula, addends = Formula((DiceGroup(1, 1, 10), *terms)), None
    if formula.dice and (not grammar.pools or INITIATIVE in formula.traits):
        addends = None
    found += riders.trailing(line, reader.at, formula.traits, of_dice=addends is None)
    given, modifiers = _given(line, found), _modifiers(found)
    if reader.subtype and (again := next((each for each in found if each.field == "subtype"), None)):
        raise line.refusal(Misread.TWICE, again.start, again.end)

    if formula.dice and not given and reader.subtype is None:
        if all(trait in grammar.numbers for trait in formula.traits):
            return _plus(formula, modifiers)
    elif addends is not None and all(trait in grammar.traits or trait in grammar.named for trait in formula.traits):
        number = sum(each.sign * each.count for each in addends) + sum(modifiers)
        return replace(Check(formula.traits, number, subtype=reader.subtype, rating=reader.rating), **given)
    raise line.refusal(Misread.NOTATION, first, reader.at)


def can_name_a_roll(name: str, grammar: Grammar) -> bool:
    """Whether a saved roll may have this name: one word, with which no roll could begin."""
    taken = tokens(name) in grammar.spelt((*grammar.terms, *grammar.named)) or tokens(name) in keywords("difficulty")
    return name.isalpha() and not taken and not riders.leading(RollLine(f"{name} x", grammar), 0)


def _saved(line: RollLine, start: int) -> TypedRoll | None:
    """A saved roll. Signed numbers after its name add to it, and any other rider replaces its own."""
    grammar = line.grammar
    if line[start].kind is not TokenKind.WORD:
        return None
    found = line.phrase(start, phrases({name: [name] for name in grammar.saved if can_name_a_roll(name, grammar)}))
    if found is None or line.phrase(start, grammar.spelt(grammar.traits)):
        return None
    name, end = found
    saved = read(grammar.saved[name], replace(grammar, saved={}))
    roll = saved.roll
    added = riders.trailing(line, line.take(0, end), roll.traits, of_dice=isinstance(roll, Formula))
    if isinstance(roll, Formula):
        roll = _plus(roll, _modifiers(added))
    else:
        given = _given(line, added)
        given = ({"helped_by": ()} if "helpers" in given else {}) | given
        roll = replace(roll, number=roll.number + sum(_modifiers(added)), **given)
    return TypedRoll(roll, saved.comment or name, saved.times)


def _past_the_lead(line: RollLine, at: int) -> int:
    """Step over the "for" of "for initiative", unless it begins a name or a difficulty."""
    lead, grammar = line.phrase(at, keywords("lead")), line.grammar
    if not lead or line[lead[1]].kind not in (TokenKind.WORD, TokenKind.DICE):
        return at
    is_part = riders.leading(line, at) or line.phrase(at, grammar.spelt(grammar.terms))
    return at if is_part or any(tokens(name) == (line[at].text,) for name in grammar.saved) else lead[1]


def read(text: str, grammar: Grammar) -> TypedRoll:
    first_line, _, below = text.strip().partition("\n")
    head, hash_sign, remark = (first_line, "", "") if _HASH_REPEAT.match(first_line) else first_line.partition("#")
    require(len(head) <= _LONGEST_LINE, Unreadable.TOO_LONG, limit=_LONGEST_LINE)
    if not (remark or below) and (plain := _plain(head)):
        return TypedRoll(plain)
    line = RollLine(head, grammar)
    if not line.tokens or "#" in head:
        raise line.refusal(Misread.NOTATION if line.tokens else Misread.EMPTY, 0)
    times = _repeats(line)
    start = _past_the_lead(line, 2 if times else 0)
    saved = _saved(line, start)
    try:
        roll = saved.roll if saved else _roll(line, start)
    except Unclear as unclear:
        if unclear.around:
            unclear.around = unclear.around[0], unclear.around[1] + hash_sign + remark
        raise
    times = times or (saved.times if saved else 1)
    require(isinstance(roll, Check) or roll.dice * times <= MAX_DICE, Why.DICE_COUNT, limit=MAX_DICE)
    said = " ".join(f"{comment.read(line, roll)} {remark} {below}".split())
    require(len(said) <= _LONGEST_COMMENT, Unreadable.TOO_LONG, limit=_LONGEST_COMMENT)
    return TypedRoll(roll, said or (saved.comment if saved else ""), times)
