"""A contest: one roll against another, or against each of several, and the verdict."""

from collections.abc import Sequence

from core.chronicle.contests import ContestRepeated, ContestTied, decide, decide_each
from core.chronicle.scoring import Effort
from tgbot.features.rolls.roll_card.card import COMMENT_SHOWN
from tgbot.features.rolls.roll_card.draft import CardLine, SidesDraft
from tgbot.features.rolls.roll_card.kind import RollCardKind
from tgbot.features.rolls.roll_card.sided import SidedCard
from tgbot.features.rolls.roll_card.standing import Standing
from tgbot.i18n.language import phrase
from tgbot.i18n.markup import BLANK, Line, bold, clip, dotted, italic, mention, spaced
from tgbot.kit import Button, Outdated, Request, Screen
from tgbot.kit.guards import gm
from tgbot.kit.screens import button
from tgbot.kit.states import CardKind
from tgbot.services.chronicle import Entry, events_of
from tgbot.services.party import Happening
from tgbot.table.roll_lines import commented
from tgbot.table.score_lines import Verdict


class RollAgain(Button, verb="again"): ...


class ContestCard(SidedCard[SidesDraft]):
    waiting = phrase("⚖️ A contest is waiting for a roll: {name}.")

    @property
    def _repeats(self) -> list[int]:
        return [each.id for each in self.entries if isinstance(events_of(each)[-1], ContestRepeated)]

    @property
    def round(self) -> int:
        return len(self._repeats) + 1

    @property
    def verdict(self) -> Verdict | None:
        last = self.last
        return last if isinstance(last, Verdict) else None

    @property
    def has_an_outcome(self) -> bool:
        return self.verdict is not None

    @property
    def is_open(self) -> bool:
        return not self.draft.closed and self.verdict is None

    @property
    def can_be_repeated(self) -> bool:
        return isinstance(self.verdict, ContestTied) and not self.party.rules.checks.pools

    @property
    def label(self) -> str:
        return f"⚖️ {self.subject}"

    def standing(self, line: CardLine) -> Standing:
        """Only the rolls since the GM last had both roll again count."""
        repeated = max(self._repeats, default=0)
        standing = Standing(self.party, line, [each for each in self.entries if each.id > repeated])
        if not standing.entries and self.verdict is None:
            standing.invite(self.words, line.roll)
        return standing

    def conclude(self, happening: Happening, rolled: Sequence[Standing], amends: Entry | None) -> None:
        """Whoever has not rolled when the contest is decided has failed."""
        efforts = {each: each.effort(happening.events) for each in self.lines}
        if all(efforts.values()) or self.is_called or self.verdict:
            rival, *others = ((each.who, efforts[each] or Effort(0)) for each in (self.alone, *self.others))
            happening.events.append(decide_each(rival, others) if self.is_crowded else decide(rival, others[0]))

    def _not_rolled(self, line: Standing) -> Line:
        _ = self.words
        if line.member is None or line.obstacle:
            return self.unable(line)
        if self.verdict or line.skipped:
            return dotted(line.name, italic(_("did not roll")))
        if line.away:
            return dotted(spaced("💤", line.name), self.asked(line))
        return dotted(mention(line.name, line.player) if line.player else line.name, self.asked(line))

    def _in_full(self, line: Standing) -> list[Line]:
        told = []
        for entry in line.entries:
            told += self.told(entry, (each for each in line.events_in(entry) if not isinstance(each, Verdict)))
        return told or [self._not_rolled(line)]

    def _side(self, side: list[Standing]) -> list[Line]:
        if self.is_crowded:
            return [self.briefly(each) or self._not_rolled(each) for each in side]
        return self._in_full(side[0])

    def screen(self) -> Screen:
        _, comment = self.words, clip(self.draft.comment, COMMENT_SHOWN)
        text: list[Line] = [commented(bold(_("⚖️ Contest")), comment)]
        for side in self.sides:
            text += [BLANK, *self._side(side)]
        if self.draft.closed:
            return self.fitted(text, [BLANK, italic(_("closed by the GM"))], [])
        fate = self.fate_buttons()
        below = [BLANK, *self.told(self.entries[-1], [self.verdict])] if self.verdict else []
        below += [BLANK, self.fate_legend()] if fate and self.is_crowded else []
        rows = [*self.rows(fate), [button(_("🔁 Roll again"), RollAgain())] if self.can_be_repeated else []]
        return self.fitted(text, below, rows)


CONTEST = RollCardKind("contest", CardKind("contest", of_a_table=True), SidesDraft, ContestCard)


@CONTEST.on(RollAgain, who=gm)
def roll_again(request: Request, card: ContestCard, tapped: RollAgain) -> None:
    if not card.can_be_repeated:
        raise Outdated
    card.keep(request, Happening([ContestRepeated()]))
