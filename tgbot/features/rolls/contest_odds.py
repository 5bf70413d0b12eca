"""/odds for a contest and for a task."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from core.chronicle.checks import Check
from core.chronicle.contests import chance_to_win, resisted
from core.chronicle.scoring import Effort, Progress
from core.chronicle.tasks import chances_to_finish
from core.dice.odds import combine
from core.refusal import Refusal
from core.rulesets import RULESETS
from tgbot.delivery import jobs
from tgbot.features.rolls import sides
from tgbot.features.rolls.roll_card.draft import CardLine, SidesDraft
from tgbot.features.rolls.roll_card.task import TaskDraft
from tgbot.games.sums import percent
from tgbot.i18n.language import Words
from tgbot.i18n.markup import BLANK, Line, bold, clip, dotted, join
from tgbot.i18n.matching import exactly, vocabulary
from tgbot.kit import Request
from tgbot.parsing.names import Unclear
from tgbot.services.party import Member, Party
from tgbot.table import lookup, score_lines
from tgbot.table.roll_lines import roller

Odds = Mapping[Effort, float]

_WITHIN = (1, 2, 3, 5, 10, 20)
_MOST_WORKERS = 6
# Up to this goal, a task's odds take a few milliseconds.
_SMALL_GOAL = 20
_SECONDS = 30


def _odds(_: Words, party: Party, member: Member, check: Check) -> Odds:
    return party.rules.efforts.odds(member.who, check, roller(_, party, member).house_rules)


def _side(request: Request, party: Party, side: CardLine) -> tuple[Line, Odds]:
    reader, member = lookup.audience(request, party), party.find(side.who)
    if side.roll.needs_sheet:
        reader.require_sees(member.who)
    check = sides.check_for(reader.words, party, member, side.roll)
    return dotted(member.name, score_lines.written(reader.words, check)), _odds(reader.words, party, member, check)


def _against_one(request: Request, party: Party, contest: SidesDraft) -> list[Line]:
    _, lines = request.words, list(contest.lines)
    rival, theirs = _side(request, party, lines.pop(contest.alone))
    told: list[Line] = [bold(_("⚖️ Each against one: {who}", who=rival))]
    for each in lines:
        named, ours = _side(request, party, each)
        wins, losses = percent(chance_to_win(ours, theirs)), percent(chance_to_win(theirs, ours))
        told.append(join(" → ", [named, _("wins {wins}, loses {losses}", wins=bold(wins), losses=losses)]))
    return told


def _contest(request: Request, party: Party, text: str) -> list[Line]:
    _, contest = request.words, sides.read_contest(request, party, text)
    if contest.lines[2:]:
        return _against_one(request, party, contest)
    (first, ours), (second, theirs) = (_side(request, party, each) for each in contest.lines)
    wins, losses = chance_to_win(ours, theirs), chance_to_win(theirs, ours)
    return [
        join(": ", [bold(_("⚖️ Contest")), contest.comment]),
        join(" → ", [first, bold(percent(wins))]),
        join(" → ", [second, bold(percent(losses))]),
        _("Nobody wins: {chance}", chance=percent(max(round(1 - wins - losses, 12), 0))),
    ]


def _for_a_task(odds: Odds) -> dict[Effort, float]:
    """The odds with all passes merged that differ only in a contest, which leaves far less to compute."""
    merged: defaultdict[Effort, float] = defaultdict(float)
    for effort, chance in odds.items():
        merged[replace(effort, degrees=0, roll=0, answers=0) if effort.successes else effort] += chance
    return dict(merged)


def finishing(game: str, goal: int, complexity: str, each_worker: list[dict[str, Odds]]) -> list[list[float]]:
    rules = RULESETS[game].efforts
    beginnings = rules.beginnings(complexity) if complexity else [Progress(goal, goal)]
    return [chances_to_finish(rules.outcomes, beginnings, odds, _WITHIN[-1]) for odds in each_worker]


def _workers(request: Request, party: Party) -> tuple[Party, list[Member]]:
    """The sender's own character, or for a GM with none, everyone."""
    if not party.table.private:
        own = [each for each in party.players if each.belongs_to(request.person)]
        return party, (own or party.require_players())[:_MOST_WORKERS]
    party, member = lookup.own(request)
    return party, [member or party.stand_in(request.person.name)]


def _each_roll(_: Words, party: Party, member: Member, task: TaskDraft, against: Odds | None) -> dict[str, Odds]:
    found: dict[str, Odds] = {}
    for complexity in party.rules.efforts.complexities if task.complexity else [""]:
        odds = _odds(_, party, member, sides.check_for(_, party, member, task.roll_at(complexity)))
        found[complexity] = _for_a_task(combine(odds, against, resisted) if against else odds)
    return found


def _task(request: Request, party: Party, text: str) -> list[Line]:
    party, workers = _workers(request, party)
    _, task = request.words.about(party.rules.id), sides.read_task(request, party, workers, text)
    resisting, against = _side(request, party, task.lines[0]) if task.lines else (None, None)
    able = {}
    for member in workers:
        with suppress(Refusal):
            able[member.name] = _each_roll(_, party, member, task, against)
    work = (task.game, task.goal, task.complexity, list(able.values()))
    is_quick = not task.complexity and task.goal * len(able) <= _SMALL_GOAL
    chances = finishing(*work) if is_quick else request.wait_for(jobs.compute(finishing, *work, seconds=_SECONDS))
    goal = _.name(task.complexity) if task.complexity else _("goal {n}", n=task.goal)
    lines: list[Line] = [dotted(score_lines.title(_, task.complexity, clip(task.roll.comment, 200)), goal)]
    lines += [score_lines.written(_, task.check), *([_("Resisted by: {who}", who=resisting)] if resisting else [])]
    lines += [BLANK, _("Done alone within {rolls} rolls:", rolls=" · ".join(map(str, _WITHIN)))]
    for name, within in zip(able, chances, strict=True):
        lines.append(join(": ", [bold(name), dotted(*(percent(within[rolls - 1]) for rolls in _WITHIN))]))
    return lines


def answer(request: Request, text: str) -> list[Line]:
    """The odds of a contest or a task, or nothing for an ordinary roll.

    The text begins with "task" or "contest", or names two sides.
    """
    first, rest = sides.first_word(text)
    if kind := exactly(first, vocabulary("shared", ("odds_contest", "odds_task"))):
        request.find_table(request.groups)
        odds_of = _task if kind == ["odds_task"] else _contest
        try:
            return odds_of(request, lookup.party_of(request), rest)
        except Unclear as unclear:
            raise unclear.after(f"{first} ") from None
    found = sides.versus(text)
    if not found or ":" in text[: found[0].start()]:
        return []
    party = lookup.named(request, text)[0]
    return _contest(request, party, text) if sides.names_two_sides(lookup.Roster(request, party), text) else []
