"""Reading who rolls what in a contest or a task."""

import re
from contextlib import suppress
from dataclasses import replace

from core.chronicle.checks import Check
from core.chronicle.tasks import MAX_GOAL
from core.refusal import Refusal, require
from tgbot.features.rolls.roll_card.draft import CardLine
from tgbot.features.rolls.roll_card.task import TaskDraft
from tgbot.games.rolling import grammar
from tgbot.i18n.language import Reason, Words, phrase
from tgbot.i18n.matching import matches, tokens, vocabulary
from tgbot.kit import Request
from tgbot.parsing import rolls
from tgbot.parsing.names import Unclear, amount
from tgbot.parsing.rolls import TypedRoll
from tgbot.parsing.rolls.grammar import keywords
from tgbot.parsing.unreadable import Unreadable
from tgbot.services.denials import Denied
from tgbot.services.party import Member, Party
from tgbot.table import lookup
from tgbot.table.lookup import Roster
from tgbot.table.roll_lines import roller

_LONGEST_LINE = 500


class NoSides(Reason):
    TWO_SIDES = phrase("A contest takes two different characters, each with a roll. For example: {example}")
    GOAL = phrase("Begin with the goal, then the roll. For example: {example}")
    ONE_CHECK = phrase("This takes one roll of traits, a pool or a target number. Plain dice and repeats do not fit.")
    NAMED = phrase("“{key}” has an outcome of its own, so it fits no contest or task. Use /roll or /ask.")
    RESISTED = phrase("Only an NPC can resist a task, and not an investigation. If that is a comment, put it after #.")


def check_in(typed: TypedRoll) -> Check:
    if not isinstance(typed.roll, Check) or typed.times > 1:
        raise Refusal(NoSides.ONE_CHECK)
    return typed.roll


def check_for(_: Words, party: Party, member: Member, typed: TypedRoll) -> Check:
    """The typed roll as this member's check. Refuses one that the sheet cannot make."""
    if named := party.rules.checks.name_of(typed.roll):
        raise Refusal(NoSides.NAMED, key=named)
    made = roller(_, party, member)
    check = check_in(replace(typed, roll=made.fitted(typed)))
    party.rules.checks.odds(member.who, check, made.house_rules)
    return check


def _roll(request: Request, party: Party, member: Member, text: str, before: str, after: str = "") -> TypedRoll:
    """`before` and `after` are the rest of the command, which a question's buttons send again."""
    try:
        typed = rolls.read(text, grammar(request.words, party.rules, member.sheet, party.players))
    except Unclear as unclear:
        if unclear.around:
            unclear.around = unclear.around[0], f"{unclear.around[1]} {after}"
        raise unclear.after(before) from None
    check_for(request.words, party, member, typed)
    return typed


def _side(member: Member, typed: TypedRoll, comment: str) -> CardLine:
    is_kept = member.character or member.fighting
    require(is_kept or not check_in(typed).willpower, Denied.ONLY_A_TEMPLATE, name=member.name)
    return CardLine.of(member, replace(typed, comment=comment))


def versus(text: str) -> list[re.Match[str]]:
    """Each "vs" that may separate two sides. A "vs" before a number gives a difficulty instead."""
    line = text.partition("\n")[0].partition("#")[0][:_LONGEST_LINE]
    words = re.finditer(r"(?<!\S)([^\W\d_]+)\.? +(?=[^\s\d])", line)
    return [word for word in words if tokens(word[1]) in keywords("against")]


def _second(known: Roster, text: str, *, roughly: bool) -> tuple[int, list[Member], str] | None:
    """Where the first side ends, who comes after the "vs", and what follows the name."""
    found = versus(text)
    attempts = [*((each, known.read) for each in found), *((each, known.require) for each in found[-1:] if roughly)]
    for word, read in attempts:
        try:
            members, rest = read(text[word.end() :])
        except Unclear as unclear:
            raise unclear.after(text[: word.end()]) from None
        if members:
            return word.start(), members, rest
    return None


def names_two_sides(known: Roster, text: str) -> bool:
    with suppress(Unclear):
        return bool(known.read(text)[0] and _second(known, text, roughly=False))
    return True


def _before(text: str, rest: str) -> str:
    return text[: len(text) - len(rest)]


def read_contest(request: Request, party: Party, text: str) -> tuple[CardLine, CardLine]:
    """The two sides of a contest. A side with no roll of its own makes the same roll as the other."""
    _, known = request.words.about(party.rules.id), Roster(request, party)
    require(len(text.partition("\n")[0]) <= _LONGEST_LINE, Unreadable.TOO_LONG, limit=_LONGEST_LINE)
    refusal = Refusal(NoSides.TWO_SIDES, example=f"/contest {_.example('contest')}")
    first, rest = known.require(text)
    found = _second(known, text, roughly=True)
    if found is None:
        raise refusal
    (end, second, theirs), head = found, _before(text, rest)
    ours = text[len(head) : end].strip()
    if first[1:] or second[1:] or first[0].name == second[0].name or not (ours or theirs):
        raise refusal
    our_place, their_place = (ours, head, text[end:].partition("\n")[0]), (theirs, _before(text, theirs), "")
    if theirs.startswith("#") or not theirs:
        their_place = (f"{ours} {theirs}", *our_place[1:])
    for member in first[0], second[0]:
        # Naming an NPC's trait would show its pool.
        if member.who.npc:
            lookup.require_control(request, party, member)
    one = _roll(request, party, first[0], *(our_place if ours else their_place))
    other = _roll(request, party, second[0], *their_place)
    comment = " · ".join(dict.fromkeys(each.comment for each in (one, other) if each.comment))
    return _side(first[0], one, comment), _side(second[0], other, comment)


def _complexity_named(party: Party, word: str) -> str | None:
    found = matches(word, vocabulary(party.rules.id, party.rules.efforts.complexities)) if len(word) > 3 else []
    return found[0] if len(found) == 1 else None


def read_task(request: Request, party: Party, workers: list[Member], text: str) -> TaskDraft:
    """Read a task's goal and roll. At least one of the workers must be able to make the roll."""
    _ = request.words.about(party.rules.id)
    first, rest = [*text.split(maxsplit=1), "", ""][:2]
    is_number = first.isascii() and first.isdecimal()
    complexity = "" if is_number else _complexity_named(party, first) or ""
    require((is_number or complexity) and rest, NoSides.GOAL, example=f"/task {_.example('task')}")
    goal = amount(first, 1, MAX_GOAL) if is_number else 1
    head, tail, resisting = _before(text, rest), "", []
    if found := _second(Roster(request, party), text, roughly=False):
        end, others, theirs = found
        require(others[0].who.npc and not others[1:] and not complexity, NoSides.RESISTED)
        lookup.require_control(request, party, others[0])
        resisting.append((others[0], _roll(request, party, others[0], theirs, _before(text, theirs))))
        rest, tail = text[len(head) : end], text[end:].partition("\n")[0]
    refusals = []
    for member in workers:
        try:
            typed = _roll(request, party, member, rest, head, tail)
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        if complexity and (check := check_in(typed)).grade:
            # The complexity has a grade of its own, and a typed one counts on top of it.
            number = check.number + party.rules.checks.grades[check.grade]
            typed = replace(typed, roll=replace(check, grade=None, number=number))
        comment = " ".join([typed.comment, *(roll.comment for _npc, roll in resisting)]).strip()
        lines = tuple(_side(npc, roll, comment) for npc, roll in resisting)
        typed = replace(typed, comment=comment)
        return TaskDraft(game=party.rules.id, lines=lines, roll=typed, goal=goal, complexity=complexity)
    raise refusals[0]
