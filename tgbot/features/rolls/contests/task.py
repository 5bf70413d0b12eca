"""A task's card. Its progress is read from the entries made on it, so Undo moves it back."""

from contextlib import suppress
from dataclasses import dataclass, replace

from core.chronicle.checks import Check
from core.chronicle.contests import resisted
from core.chronicle.scoring import Progress
from core.chronicle.tasks import AdvanceTask, TaskAdvanced, TaskBegun, TaskClosed
from core.fight.events import Event
from core.refusal import Refusal, Why, require
from tgbot.features.rolls import fate, sides
from tgbot.features.rolls.contests import rolling
from tgbot.features.rolls.contests.rolling import CloseIt, RollNow, SpendFate
from tgbot.features.rolls.sides import Task
from tgbot.games.registry import GAMES
from tgbot.games.rolls import NoRoll
from tgbot.i18n.language import Reason, Words, phrase, signed
from tgbot.i18n.markup import BLANK, Line, clip, dotted, italic, join, plain, struck
from tgbot.kit import Button, Feature, Go, InlineButton, Outdated, Request, Screen, View, find
from tgbot.kit.guards import anyone, gm
from tgbot.kit.screens import button, grid
from tgbot.kit.states import CardKind
from tgbot.services import chronicle, tables
from tgbot.services.chronicle import Entry
from tgbot.services.party import Happening, Member, Party
from tgbot.table import lookup, score_lines

feature = Feature()

_ENTRIES_SHOWN = 4


class NoWork(Reason):
    NOT_SEATED = phrase("You have no character at this table. Send /join.")
    COUNTED = phrase("Your roll is counted. To roll again, wait for the card to show it.")


@dataclass(frozen=True)
class Working:
    task: Task
    card: int = 0
    # The characters who assist whoever rolls.
    helpers: tuple[int, ...] = ()


class Help(Button, verb="help"): ...


class Work:
    def __init__(self, view: View, working: Working) -> None:
        self.task, self.party = working.task, Party(view.game_table, view.dice, working.task.game)
        self.words = view.words.about(self.task.game)
        self.helpers = [each for each in self.party.players if each.character and each.character.id in working.helpers]
        self.entries = chronicle.told_on(working.card)
        # Each entry ends with what became of the task.
        self.last = chronicle.events_of(self.entries[-1])[-1] if self.entries else None

    @property
    def progress(self) -> Progress:
        assert isinstance(self.last, TaskBegun | TaskAdvanced | TaskClosed)
        return self.last.after if isinstance(self.last, TaskAdvanced) else self.last.progress

    @property
    def is_open(self) -> bool:
        return isinstance(self.last, TaskBegun | TaskAdvanced) and self.progress.left > 0

    def check(self, member: Member, **changes: bool) -> Check:
        helping = self.task.check.helpers + sum(each != member for each in self.helpers)
        helpers = min(helping, self.party.rules.checks.most_helpers)
        complexity = self.progress.complexity
        return sides.task_check(self.words, self.party, member, self.task, complexity, helpers=helpers, **changes)

    def advanced(self, member: Member, happening: Happening, start: Progress, earlier: list[Event]) -> Happening:
        """The roll with its effect on the task added. `earlier` is the roll that Fate has just changed."""
        party, events = self.party, [*earlier, *happening.events]
        ours = rolling.rolled_by(member.name, events)
        assert ours
        effort = ours.effort(party, member)
        if self.task.resisted_by:
            other = self.task.resisted_by.present(party)
            if theirs := rolling.rolled_by(other.name, events):
                effort = resisted(effort, theirs.effort(party, other))
        moved = party.play([(party.stand_in(member.name), AdvanceTask(member.name, start, effort))])
        return replace(happening, events=happening.events + moved.events, played=happening.played + moved.played)


def label(_: Words, working: Working) -> str:
    task = working.task
    return "⏳ " + (task.roll.comment or plain(score_lines.written(_.about(task.game), task.check)))


def is_open(view: View, working: Working) -> bool:
    return Work(view, working).is_open


def _terms(work: Work) -> list[Line]:
    _, task, rules, complexity = work.words, work.task, work.party.rules, work.progress.complexity
    modifier = rules.checks.grades[rules.efforts.complexities[complexity]] if complexity else 0
    graded = complexity and f"{_.name(complexity)} ({signed(modifier)})"
    lines: list[Line] = [dotted(score_lines.written(_, task.check), graded)]
    lines += [_("Resisted by: {who}", who=task.resisted_by.name)] if task.resisted_by else []
    lines.append(score_lines.bar(_, work.progress))
    if work.helpers and work.is_open:
        lines.append(_("🤝 Helping: {names}", names=", ".join(each.name for each in work.helpers)))
    return lines


def _history(work: Work) -> list[Line]:
    """The latest roll in full, and a line for each of the few before it."""
    _, shown = work.words, work.entries[1:][-_ENTRIES_SHOWN:]
    lines: list[Line] = ["…"] if len(work.entries) > _ENTRIES_SHOWN + 1 else []
    told = [(entry, chronicle.events_of(entry)) for entry in shown]
    for (entry, events), following in zip(told, [*(each for _entry, each in told[1:]), None], strict=False):
        moved = events[-1]
        if not isinstance(moved, TaskAdvanced):
            lines.append(italic(_("closed by the GM")))
        elif following is None:
            lines += [*[BLANK] * bool(lines), *rolling.lines(_, entry, events)]
        else:
            line = join(": ", [moved.who.name, score_lines.gain(_, moved)])
            lines.append(struck(line) if _is_fate(following) else line)
    return lines


def _is_fate(events: list[Event]) -> bool:
    moved = events[-1]
    return isinstance(moved, TaskAdvanced) and rolling.rolled_by(moved.who.name, events) is None


def _second_chance(work: Work) -> Member | None:
    """Who may spend Fate: whoever made the last roll, if it made no progress. An extra degree would add nothing."""
    last = work.last
    if not isinstance(last, TaskAdvanced) or (last.after.left < last.before.left and not last.restarted):
        return None
    return next((each for each in work.party.players if each.name == last.who.name), None)


def _buttons(work: Work) -> list[list[InlineButton]]:
    _, party, checks = work.words, work.party, []
    for member in party.players:
        with suppress(Refusal):
            checks.append((member, work.check(member)))
    unlucky = _second_chance(work)
    can_help = party.rules.checks.most_helpers and party.players[1:]
    return [
        *grid(rolling.roll_buttons(_, party, checks, work.entries[-1].id), most=2),
        rolling.fate_buttons(_, party, unlucky, work.entries[-1]) if unlucky else [],
        [*([button(_("🤝 Help"), Help())] if can_help else []), button(_("Close"), CloseIt())],
    ]


def _draw(view: View, working: Working) -> Screen:
    work, task = Work(view, working), working.task
    heading = score_lines.title(work.words, task.complexity, clip(task.roll.comment, rolling.COMMENT_SHOWN))
    if not work.entries:
        return Screen([struck(heading)])
    return Screen([heading, *_terms(work), BLANK, *_history(work)], _buttons(work) if work.is_open else [])


KIND = CardKind("task", of_a_table=True)
WORKING = feature.state("task", Working, who=anyone, draw=_draw, card=KIND, at_rest=True)


def _open(request: Request, working: Working) -> Work:
    work = Work(request, working)
    if not work.is_open:
        raise Outdated
    return work


def _worker(request: Request, party: Party) -> Member:
    if party.table.private:
        own, member = lookup.own(request)
        member = member if own.rules is party.rules else None
    else:
        seated = tables.seated(party.table, request.person, party.rules.id)
        member = party.of(seated) if seated else None
    if member is None:
        raise Refusal(NoWork.NOT_SEATED)
    require(party.rules.alive(member.sheet), Why.CANNOT_ACT, name=member.name)
    return member


def _keep(request: Request, work: Work, happening: Happening) -> None:
    moved = happening.events[-1]
    rolling.keep(request, work.party, happening, ends=isinstance(moved, TaskAdvanced) and not moved.after.left)


def _rolled_since(entries: list[Entry], seen: int, person_id: int) -> bool:
    return any(each.id > seen and each.author_id == person_id for each in entries)


@WORKING.on(RollNow)
def roll(request: Request, working: Working, tapped: RollNow) -> Go:
    work = _open(request, working)
    party, member, other = work.party, _worker(request, work.party), work.task.resisted_by
    require(not _rolled_since(work.entries, tapped.seen, request.person.id), NoWork.COUNTED)
    checks = [(member, work.check(member, **tapped.chosen()))]
    if other:
        checks.append((other.present(party), sides.check_for(work.words, party, other.present(party), other.roll)))
    happening = rolling.roll(party, checks, work.task.roll.comment)
    _keep(request, work, work.advanced(member, happening, work.progress, []))
    return WORKING(working)


@WORKING.on(SpendFate)
def spend_fate(request: Request, working: Working, tapped: SpendFate) -> Go:
    work = _open(request, working)
    member, entry = _second_chance(work), find(str(tapped.entry), work.entries[-1:], lambda each: each.id)
    if member is None or not isinstance(work.last, TaskAdvanced):
        raise Outdated
    happening = fate.play_fate(request, work.party, member, entry)
    _keep(request, work, work.advanced(member, happening, work.last.before, chronicle.events_of(entry)))
    return WORKING(working)


@WORKING.on(Help)
def help_or_stop(request: Request, working: Working, tapped: Help) -> Go:
    work = _open(request, working)
    member, checks = _worker(request, work.party), work.party.rules.checks
    helpers = [each for each in work.helpers if each != member]
    if helpers == work.helpers:
        require(len(helpers) < checks.most_helpers, Why.OUT_OF_RANGE, key="helpers", low=0, high=checks.most_helpers)
        skilled = GAMES[work.task.game].rolls.can_help(work.task.check, member.sheet)
        require(skilled, NoRoll.CANNOT_HELP, name=member.name)
        helpers.append(member)
    return WORKING(replace(working, helpers=tuple(each.character.id for each in helpers if each.character)))


@WORKING.on(CloseIt, who=gm)
def close(request: Request, working: Working, tapped: CloseIt) -> Go:
    work = _open(request, working)
    _keep(request, work, Happening([TaskClosed(work.progress, work.task.roll.comment)]))
    return WORKING(working)
