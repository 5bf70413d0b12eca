"""A task: anyone seated rolls as often as they like, and the rolls add up towards a goal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from core.chronicle.checks import Check
from core.chronicle.contests import resisted
from core.chronicle.scoring import Progress
from core.chronicle.tasks import AdvanceTask, TaskAdvanced, TaskBegun, TaskClosed
from core.fight.contract import Choice
from core.refusal import Refusal, Why, require
from core.rulesets import RULESETS
from tgbot.features.rolls.roll_card.card import COMMENT_SHOWN, RollCard
from tgbot.features.rolls.roll_card.draft import CardLine, CloseCard, RollDraft
from tgbot.features.rolls.roll_card.kind import RollCardKind, require_open
from tgbot.features.rolls.roll_card.standing import PLAIN, Standing
from tgbot.games.registry import GAMES
from tgbot.games.rolls import NoRoll
from tgbot.i18n.language import Reason, Words, phrase, signed
from tgbot.i18n.markup import BLANK, Line, clip, dotted, italic, join, plain, struck
from tgbot.kit import Button, Outdated, Request, Screen
from tgbot.kit.guards import anyone
from tgbot.kit.screens import Rows, button, grid
from tgbot.kit.states import CardKind
from tgbot.parsing.rolls import TypedRoll
from tgbot.services.chronicle import Entry, events_of
from tgbot.services.party import Happening, Member, Party, Someone
from tgbot.services.seating import parties
from tgbot.table import lookup, score_lines

_ENTRIES_SHOWN = 4


class NoWork(Reason):
    NOT_SEATED = phrase("You have no character at this table. Send /join.")


@dataclass(frozen=True, kw_only=True)
class TaskDraft(RollDraft):
    """It begins with no lines but that of the NPC who resists, if there is one."""

    roll: TypedRoll
    goal: int = 1
    complexity: str = ""
    # They assist whoever rolls.
    helpers: tuple[Someone, ...] = ()

    @property
    def check(self) -> Check:
        assert isinstance(self.roll.roll, Check)
        return self.roll.roll

    def roll_at(self, complexity: str, helpers: int = 0) -> TypedRoll:
        """An investigation's complexity sets its difficulty."""
        rules = RULESETS[self.game]
        check = replace(self.check, helpers=min(self.check.helpers + helpers, rules.checks.most_helpers))
        if complexity:
            check = replace(check, grade=rules.efforts.complexities[complexity])
        return replace(self.roll, roll=check)


class Help(Button, verb="help"): ...


class TaskCard(RollCard[TaskDraft]):
    def __init__(self, _: Words, party: Party, draft: TaskDraft) -> None:
        helping = {each.character for each in draft.helpers}
        self.helpers = [each for each in party.players if each.someone.character in helping]
        super().__init__(_, party, draft)
        for each in party.players:
            if each.character:
                self._line_of(each)

    def _line_of(self, member: Member) -> Standing:
        """Someone who has no line yet gets one."""
        line = next((each for each in self.lines if each.player and each.character == member.character), None)
        if line is None:
            line = self.standing(CardLine(member.someone, self.draft.roll))
            self.lines.append(line)
        return line

    @property
    def progress(self) -> Progress:
        """Each entry ends with what became of the task."""
        last = self.last
        assert isinstance(last, TaskBegun | TaskAdvanced | TaskClosed)
        return last.after if isinstance(last, TaskAdvanced) else last.progress

    @property
    def is_open(self) -> bool:
        return isinstance(self.last, TaskBegun | TaskAdvanced) and self.progress.left > 0

    @property
    def has_an_outcome(self) -> bool:
        return not self.progress.left

    @property
    def label(self) -> str:
        return "⏳ " + (self.draft.roll.comment or plain(score_lines.written(self.words, self.draft.check)))

    def standing(self, line: CardLine) -> Standing:
        standing = Standing(self.party, line, self.entries)
        if self.is_open:
            helpers = sum(each != standing.member for each in self.helpers)
            roll = line.roll if line.npc else self.draft.roll_at(self.progress.complexity, helpers)
            standing.invite(self.words, roll)
        return standing

    def worker(self, request: Request) -> Member:
        require_open(self)
        party = self.party
        if party.table.private:
            own, member = lookup.own(request)
            member = member if own.rules is party.rules else None
        else:
            seated = parties.seated(party.table, request.person, party.rules.id)
            member = party.of(seated) if seated else None
        if member is None:
            raise Refusal(NoWork.NOT_SEATED)
        require(party.rules.alive(member.sheet), Why.CANNOT_ACT, name=member.name)
        return member

    def own_lines(self, request: Request) -> list[Standing]:
        for each in self.lines:
            if each.line.npc and each.obstacle:
                raise each.obstacle
        return [self._line_of(self.worker(request))]

    def roll_the_rest(self, request: Request) -> None:
        raise Outdated

    def conclude(self, happening: Happening, rolled: Sequence[Standing], amends: Entry | None) -> None:
        worker, last = rolled[0], self.last
        effort = worker.effort(happening.events)
        assert effort
        for each in self.lines:
            if each.line.npc and (theirs := each.effort(happening.events)):
                effort = resisted(effort, theirs)
        start = last.before if amends and isinstance(last, TaskAdvanced) else self.progress
        moved = self.party.play([(self.party.stand_in(worker.name), AdvanceTask(worker.name, start, effort))])
        happening.events += moved.events
        happening.played += moved.played

    def fate_for(self, line: Standing) -> Choice | None:
        """Only for the last roll, if it made no progress. An extra degree would add nothing."""
        last = self.last
        if not isinstance(last, TaskAdvanced) or self.entries[-1] not in line.entries:
            return None
        return super().fate_for(line) if last.restarted or last.after.left >= last.before.left else None

    def close(self, request: Request) -> None:
        """An entry, so that the journal has it and Undo opens the task again."""
        self.keep(request, Happening([TaskClosed(self.progress, self.draft.roll.comment)]))

    def _terms(self) -> list[Line]:
        _, rules, complexity = self.words, self.party.rules, self.progress.complexity
        modifier = rules.checks.grades[rules.efforts.complexities[complexity]] if complexity else 0
        graded = complexity and f"{_.name(complexity)} ({signed(modifier)})"
        text: list[Line] = [dotted(score_lines.written(_, self.draft.check), graded)]
        text += [_("Resisted by: {who}", who=each.name) for each in self.lines if each.line.npc]
        text.append(score_lines.bar(_, self.progress))
        if self.helpers and self.is_open:
            text.append(_("🤝 Helping: {names}", names=", ".join(each.name for each in self.helpers)))
        return text

    def _history(self) -> list[Line]:
        """The latest roll in full, and a line for each of the few before it."""
        _, shown = self.words, self.entries[1:][-_ENTRIES_SHOWN:]
        text: list[Line] = ["…"] if len(self.entries) > _ENTRIES_SHOWN + 1 else []
        for entry, following in pairwise(shown):
            moved = events_of(entry)[-1]
            assert isinstance(moved, TaskAdvanced)
            line = join(": ", [moved.who.name, score_lines.gain(_, moved)])
            text.append(struck(line) if following.amends_id else line)
        if isinstance(self.last, TaskClosed):
            text.append(italic(_("closed by the GM")))
        elif shown:
            text += [BLANK] if text else []
            text += self.told(shown[-1], events_of(shown[-1]))
        return text

    def _buttons(self) -> Rows:
        _, last_row = self.words, []
        if self.party.rules.checks.most_helpers and self.party.players[1:]:
            last_row.append(button(_("🤝 Help"), Help()))
        last_row.append(button(_("Close"), CloseCard()))
        return [*grid(self.roll_buttons(PLAIN), most=2), self.fate_buttons(), last_row]

    def screen(self) -> Screen:
        heading = score_lines.title(self.words, self.draft.complexity, clip(self.draft.roll.comment, COMMENT_SHOWN))
        if not self.entries:
            return Screen([struck(heading)])
        return Screen([heading, *self._terms(), BLANK, *self._history()], self._buttons() if self.is_open else [])


TASK = RollCardKind("task", CardKind("task", of_a_table=True), TaskDraft, TaskCard)


@TASK.on(Help, who=anyone)
def help_or_stop(request: Request, card: TaskCard, tapped: Help) -> None:
    member, most = card.worker(request), card.party.rules.checks.most_helpers
    helpers = [each for each in card.helpers if each != member]
    if helpers == card.helpers:
        require(len(helpers) < most, Why.OUT_OF_RANGE, key="helpers", low=0, high=most)
        skilled = GAMES[card.draft.game].rolls.can_help(card.draft.check, member.sheet)
        require(skilled, NoRoll.CANNOT_HELP, name=member.name)
        helpers.append(member)
    card.draft = replace(card.draft, helpers=tuple(each.someone for each in helpers))
