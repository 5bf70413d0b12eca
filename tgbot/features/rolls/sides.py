"""Reading who rolls what in a contest, a chase or a task."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import count, islice
from typing import NamedTuple

from core.chronicle.chases import LOST_AT, USUAL_GAP
from core.chronicle.checks import Check
from core.chronicle.tasks import MAX_GOAL
from core.refusal import Refusal, require
from tgbot.features.rolls.roll_card.draft import CardLine, SidesDraft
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
from tgbot.parsing.who import says_all
from tgbot.services.denials import Denied
from tgbot.services.party import Member, Party
from tgbot.table import lookup
from tgbot.table.lookup import Roster
from tgbot.table.roll_lines import roller

_LONGEST_LINE = 500
_MOST_ON_A_SIDE = 8
# The second x is Cyrillic.
_COPIES = re.compile(r"[xх×*] ?([0-9]+)(?:[ ,:]+|$)", re.IGNORECASE)
# It only looks ahead, so that one word's value is also tried as a word.
_WORD_AND_VALUE = re.compile(r"(?<![^\s,])(?=(?P<whole>(?P<word>[^\W\d_]+)[ :=]*(?P<value>[^\s,]*)))")

_Read = Callable[[str], tuple[list[Member], str]]


class NoSides(Reason):
    TWO_SIDES = phrase("A contest takes two different characters, each with a roll. For example: {example}")
    CHASE = phrase("Name who runs, then who pursues. For example: {example}")
    CROWDS = phrase("One side must be a single character, and the other can have up to {limit}.")
    COPIES = phrase("Only one of the game's NPC templates can be multiplied, and {name} is not one.")
    GAP = phrase("Give one gap, a number from 1 to {high}. If that is a comment, put it after #.")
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
    words = re.finditer(r"(?<!\S)([^\W\d_]+)\.? +(?=[^\s\d])", _line(text))
    return [word for word in words if tokens(word[1]) in keywords("against")]


def _second(known: Roster, text: str, *, roughly: bool) -> tuple[int, list[Member], str] | None:
    """Where the first side ends, who comes after the "vs", and what follows the name."""
    found = versus(text)
    attempts: list[tuple[re.Match[str], _Read]] = [(each, known.read) for each in found]
    if roughly and found:
        attempts.append((found[-1], known.require))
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


def first_word(text: str) -> tuple[str, str]:
    """It and the rest. Either may be empty."""
    first, rest, *_ = *text.split(maxsplit=1), "", ""
    return first, rest


def _line(text: str) -> str:
    """The first line, without its comment."""
    return text.partition("\n")[0].partition("#")[0][:_LONGEST_LINE]


def _before(text: str, rest: str) -> str:
    return text[: len(text) - len(rest)]


class _Typed(NamedTuple):
    """A side's roll as it was typed, and the rest of the command before and after it."""

    roll: str
    before: str
    after: str = ""


def _copies(party: Party, members: list[Member], typed: _Typed) -> tuple[list[Member], _Typed]:
    """With "x3" after it, the last name stands for three of that template."""
    found = _COPIES.match(typed.roll)
    if not found:
        return members, typed
    *named, kind = members
    require(kind.template, NoSides.COPIES, name=kind.name)
    taken = {each.name for each in (*party.players, *party.npcs)}
    names = (name for number in count(1) if (name := f"{kind.name} {number}") not in taken)
    copies = [party.from_template(kind.template, name) for name in islice(names, amount(found[1], 1, _MOST_ON_A_SIDE))]
    return [*named, *copies], _Typed(typed.roll[found.end() :], typed.before + found[0], typed.after)


def _two_sides(request: Request, party: Party, text: str, refusal: Refusal) -> list[tuple[list[Member], _Typed]]:
    """Who is on each side, and what was typed after their names. `all` leaves out whoever is on the other side."""
    known = Roster(request, party)
    require(len(text.partition("\n")[0]) <= _LONGEST_LINE, Unreadable.TOO_LONG, limit=_LONGEST_LINE)
    first, rest = known.require(text)
    found = _second(known, text, roughly=True)
    if found is None:
        raise refusal
    end, second, theirs = found
    head = _before(text, rest)
    if says_all(head):
        first = [each for each in first if each not in second]
    elif says_all(_before(text, theirs)[end:]):
        second = [each for each in second if each not in first]
    if not first or not second:
        raise refusal
    first, our_roll = _copies(party, first, _Typed(text[len(head) : end].strip(), head, text[end:].partition("\n")[0]))
    second, their_roll = _copies(party, second, _Typed(theirs, _before(text, theirs)))
    both = [*first, *second]
    if len({each.name for each in both}) < len(both):
        raise refusal
    require(not (first[1:] and second[1:]) and len(both) <= _MOST_ON_A_SIDE + 1, NoSides.CROWDS, limit=_MOST_ON_A_SIDE)
    # Naming an NPC's trait would show its pool.
    lookup.require_control(request, party, *(each for each in both if each.who.npc))
    return [(first, our_roll), (second, their_roll)]


def _rolls(request: Request, party: Party, members: list[Member], typed: _Typed) -> list[TypedRoll]:
    """Each one's roll. A player who cannot make it stays on the card, if another on that side can."""
    found, refusals = {}, []
    for member in members:
        try:
            found[member.name] = _roll(request, party, member, *typed)
        except Refusal as refusal:
            if member.who.npc:
                raise
            refusals.append(refusal)
    if not found:
        raise refusals[0]
    return [found.get(each.name) or next(iter(found.values())) for each in members]


def _draft(request: Request, party: Party, both: list[tuple[list[Member], _Typed]]) -> SidesDraft:
    members = [member for side, _typed in both for member in side]
    made = [roll for side, typed in both for roll in _rolls(request, party, side, typed)]
    comment = " · ".join(dict.fromkeys(each.comment for each in made if each.comment))
    lines = tuple(_side(member, roll, comment) for member, roll in zip(members, made, strict=True))
    return SidesDraft(game=party.rules.id, lines=lines, first_side=len(both[0][0]))


def read_contest(request: Request, party: Party, text: str) -> SidesDraft:
    """The two sides of a contest. A side with no roll of its own makes the same roll as the other."""
    _ = request.words.about(party.rules.id)
    refusal = Refusal(NoSides.TWO_SIDES, example=f"/contest {_.example('contest')}")
    (first, ours), (second, theirs) = _two_sides(request, party, text, refusal)
    if not (ours.roll or theirs.roll):
        raise refusal
    if theirs.roll.startswith("#") or not theirs.roll:
        theirs = ours._replace(roll=f"{ours.roll} {theirs.roll}")
    return _draft(request, party, [(first, ours if ours.roll else theirs), (second, theirs)])


def _or_running(request: Request, party: Party, member: Member, typed: _Typed) -> _Typed:
    """The game's roll for running, where the side has none or only changes it, as with "+1" or "diff 7"."""
    _, running = request.words.about(party.rules.id), party.rules.efforts.running
    usual, own = "+".join(map(_.name, running)), typed.roll.partition("#")[0]
    with suppress(Refusal, Unclear):
        tried = rolls.read(f"{usual} {own}", grammar(_, party.rules, member.sheet, party.players))
        if check_in(tried).traits == running and not tried.comment and not own[:1].isdecimal():
            return typed._replace(roll=f"{usual} {typed.roll}")
    return typed


def read_chase(request: Request, party: Party, text: str) -> tuple[SidesDraft, int]:
    """The runners and the pursuers, and the gap between them."""
    _ = request.words.about(party.rules.id)
    gaps = [each for each in _WORD_AND_VALUE.finditer(_line(text)) if tokens(each["word"]) in keywords("gap")]
    gap, said = USUAL_GAP, ""
    if gaps:
        allowed = [str(each) for each in range(1, LOST_AT)]
        require(len(gaps) == 1 and gaps[0]["value"] in allowed, NoSides.GAP, high=LOST_AT - 1)
        gap, said = int(gaps[0]["value"]), gaps[0]["whole"]
        text = f"{text[: gaps[0].start()].rstrip(' ,')} {text[gaps[0].end('whole') :].lstrip(' ,')}".strip()
    refusal = Refusal(NoSides.CHASE, example=f"/chase {_.example('chase')}")
    try:
        both = _two_sides(request, party, text, refusal)
        both = [(side, _or_running(request, party, side[0], typed)) for side, typed in both]
        return _draft(request, party, both), gap
    except Unclear as unclear:
        raise unclear.after(f"{said} " if said else "") from None


def _complexity_named(party: Party, word: str) -> str | None:
    found = matches(word, vocabulary(party.rules.id, party.rules.efforts.complexities)) if len(word) > 3 else []
    return found[0] if len(found) == 1 else None


def read_task(request: Request, party: Party, workers: list[Member], text: str) -> TaskDraft:
    """Read a task's goal and roll. At least one of the workers must be able to make the roll."""
    _ = request.words.about(party.rules.id)
    first, rest = first_word(text)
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
