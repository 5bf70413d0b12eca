"""Reading who rolls what in a contest or a task, and finding them again days later."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from core.chronicle.checks import Check
from core.chronicle.tasks import MAX_GOAL
from core.fight import codec
from core.refusal import Refusal, require
from tgbot.games.rolling import grammar
from tgbot.i18n.language import Reason, Words, phrase
from tgbot.i18n.matching import matches, tokens, vocabulary
from tgbot.kit import Request
from tgbot.parsing import rolls
from tgbot.parsing.names import Unclear, amount
from tgbot.parsing.rolls import TypedRoll
from tgbot.parsing.rolls.grammar import keywords
from tgbot.parsing.unreadable import Unreadable
from tgbot.services import characters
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


@dataclass(frozen=True)
class Side:
    name: str
    roll: TypedRoll
    npc: bool
    # Its owner and its id.
    character: tuple[int, int] | None = None
    # For a template, and for an NPC whose fight may end first.
    sheet: dict[str, Any] | None = None

    @property
    def check(self) -> Check:
        return _check_in(self.roll)

    def member(self, party: Party) -> Member | None:
        if self.character:
            with suppress(Refusal):
                found = party.of(characters.own(*self.character), npc=self.npc)
                return found if self.npc or party.table.private or found in party.players else None
            return None
        fighter = next((each for each in party.fighters if each.name == self.name), None)
        return fighter or party.stand_in(self.name, codec.load_sheet(party.rules, self.sheet or {}), npc=self.npc)

    def present(self, party: Party) -> Member:
        if (member := self.member(party)) is None:
            raise Refusal(Denied.NOT_AT_THE_TABLE, name=self.name)
        return member


@dataclass(frozen=True)
class Task:
    game: str
    roll: TypedRoll
    goal: int = 1
    complexity: str = ""
    resisted_by: Side | None = None

    @property
    def check(self) -> Check:
        return _check_in(self.roll)


def _check_in(typed: TypedRoll) -> Check:
    if not isinstance(typed.roll, Check) or typed.times > 1:
        raise Refusal(NoSides.ONE_CHECK)
    return typed.roll


def comment_of(both: tuple[Side, Side]) -> str:
    return " · ".join(dict.fromkeys(each.roll.comment for each in both if each.roll.comment))


def check_for(_: Words, party: Party, member: Member, typed: TypedRoll, **changes: Any) -> Check:
    """The typed roll as this member's check. Refuses one that the sheet cannot make."""
    if named := party.rules.checks.name_of(typed.roll):
        raise Refusal(NoSides.NAMED, key=named)
    made = roller(_, party, member)
    check = replace(_check_in(replace(typed, roll=made.fitted(typed))), **changes)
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


def _side(member: Member, typed: TypedRoll) -> Side:
    kept = member.character
    require(kept or member.fighting or not _check_in(typed).willpower, Denied.ONLY_A_TEMPLATE, name=member.name)
    sheet = None if kept else codec.dump_sheet(member.sheet)
    return Side(member.name, typed, member.who.npc, (kept.owner_id, kept.id) if kept else None, sheet)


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


def read_contest(request: Request, party: Party, text: str) -> tuple[Side, Side]:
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
    one = _side(first[0], _roll(request, party, first[0], *(our_place if ours else their_place)))
    return one, _side(second[0], _roll(request, party, second[0], *their_place))


def _complexity_named(party: Party, word: str) -> str | None:
    found = matches(word, vocabulary(party.rules.id, party.rules.efforts.complexities)) if len(word) > 3 else []
    return found[0] if len(found) == 1 else None


def read_task(request: Request, party: Party, workers: list[Member], text: str) -> Task:
    """Read a task's goal and roll. At least one of the workers must be able to make the roll."""
    _ = request.words.about(party.rules.id)
    first, rest = [*text.split(maxsplit=1), "", ""][:2]
    is_number = first.isascii() and first.isdecimal()
    complexity = "" if is_number else _complexity_named(party, first) or ""
    require((is_number or complexity) and rest, NoSides.GOAL, example=f"/task {_.example('task')}")
    goal, head, tail, resisted_by = amount(first, 1, MAX_GOAL) if is_number else 1, _before(text, rest), "", None
    if found := _second(Roster(request, party), text, roughly=False):
        end, others, theirs = found
        require(others[0].who.npc and not others[1:] and not complexity, NoSides.RESISTED)
        lookup.require_control(request, party, others[0])
        resisted_by = _side(others[0], _roll(request, party, others[0], theirs, _before(text, theirs)))
        rest, tail = text[len(head) : end], text[end:].partition("\n")[0]
    refusals = []
    for member in workers:
        try:
            typed = _roll(request, party, member, rest, head, tail)
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        if complexity and (check := _check_in(typed)).grade:
            # The complexity has a grade of its own, and a typed one counts on top of it.
            number = check.number + party.rules.checks.grades[check.grade]
            typed = replace(typed, roll=replace(check, grade=None, number=number))
        comment = f"{typed.comment} {resisted_by.roll.comment if resisted_by else ''}".strip()
        return Task(party.rules.id, replace(typed, comment=comment), goal, complexity, resisted_by)
    raise refusals[0]


def task_check(_: Words, party: Party, member: Member, task: Task, complexity: str, **changes: Any) -> Check:
    """The member's check for a task. An investigation's complexity sets its difficulty."""
    graded = {"grade": party.rules.efforts.complexities[complexity]} if complexity else {}
    return check_for(_, party, member, task.roll, **graded, **changes)
