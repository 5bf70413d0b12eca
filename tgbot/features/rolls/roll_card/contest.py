"""A contest: one roll against another, and the verdict."""

from collections.abc import Sequence

from core.chronicle.checks import Check
from core.chronicle.contests import ContestRepeated, ContestTied, ContestWon, decide
from core.chronicle.scoring import Effort
from core.fight.events import Who
from tgbot.features.rolls.roll_card.card import COMMENT_SHOWN, RollCard
from tgbot.features.rolls.roll_card.draft import CardLine, CloseCard, RollDraft, RollTheRest
from tgbot.features.rolls.roll_card.kind import RollCardKind
from tgbot.features.rolls.roll_card.standing import PLAIN, Standing
from tgbot.i18n.markup import BLANK, Line, bold, clip, dotted, italic, join, mention
from tgbot.kit import Button, Outdated, Request, Screen
from tgbot.kit.guards import gm
from tgbot.kit.screens import Rows, button, grid
from tgbot.kit.states import CardKind
from tgbot.services.chronicle import Entry, events_of
from tgbot.services.party import Happening
from tgbot.table import score_lines

_VERDICT = ContestWon | ContestTied


class RollAgain(Button, verb="again"): ...


class ContestCard(RollCard[RollDraft]):
    # The GM has tapped Roll the rest, so a side that cannot roll is no longer waited for.
    _is_called = False

    @property
    def verdict(self) -> ContestWon | ContestTied | None:
        last = events_of(self.entries[-1])[-1] if self.entries else None
        return last if isinstance(last, _VERDICT) else None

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
        return "⚖️ " + (self.draft.lines[0].roll.comment or " — ".join(each.name for each in self.lines))

    def standing(self, line: CardLine) -> Standing:
        """Only the rolls since the GM last had both roll again count."""
        repeats = [each.id for each in self.entries if isinstance(events_of(each)[-1], ContestRepeated)]
        standing = Standing(self.party, line, [each for each in self.entries if each.id > max(repeats, default=0)])
        if not standing.entries and self.verdict is None:
            standing.invite(self.words, line.roll)
        return standing

    def conclude(self, happening: Happening, rolled: Sequence[Standing], amends: Entry | None) -> None:
        """A side that has not rolled when the contest is decided has failed."""
        efforts = [(Who(each.name, each.line.npc), each.effort(happening.events)) for each in self.lines]
        if all(effort for _who, effort in efforts) or self._is_called or self.verdict:
            happening.events.append(decide(*((who, effort or Effort(0)) for who, effort in efforts)))

    def roll_the_rest(self, request: Request) -> None:
        self._is_called = True
        self.roll(request, {each: PLAIN for each in self.lines if each.awaited})

    def _side(self, line: Standing) -> list[Line]:
        _, told = self.words, []
        for entry in line.entries:
            told += self.told(entry, (each for each in line.events_in(entry) if not isinstance(each, _VERDICT)))
        if told:
            return told
        if line.member is None:
            return [dotted(line.name, italic(_("not at the table now")))]
        if self.verdict:
            return [dotted(line.name, italic(_("did not roll")))]
        check = line.line.roll.roll
        assert isinstance(check, Check)
        # A number typed for an NPC in private is their whole pool or target.
        asked = None if line.line.npc and not check.traits else score_lines.written(_, check)
        return [dotted(mention(line.name, line.player) if line.player else line.name, asked)]

    def _buttons(self) -> Rows:
        _, fate = self.words, grid(self.fate_buttons())
        if self.is_open:
            for_the_gm = [button(_("Roll the rest"), RollTheRest(self.seen)), button(_("Close"), CloseCard())]
            return [*grid(self.roll_buttons(PLAIN), most=2), *fate, *grid(for_the_gm)]
        return [*fate, [button(_("🔁 Roll again"), RollAgain())] if self.can_be_repeated else []]

    def screen(self) -> Screen:
        _, comment = self.words, clip(self.draft.lines[0].roll.comment, COMMENT_SHOWN)
        text: list[Line] = [join(": ", [bold(_("⚖️ Contest")), italic(comment) if comment else None])]
        for each in self.lines:
            text += [BLANK, *self._side(each)]
        if self.draft.closed:
            return Screen([*text, BLANK, italic(_("closed by the GM"))])
        if self.verdict:
            text += [BLANK, *self.told(self.entries[-1], [self.verdict])]
        return Screen(text, self._buttons())


CONTEST = RollCardKind("contest", CardKind("contest", of_a_table=True), RollDraft, ContestCard)


@CONTEST.on(RollAgain, who=gm)
def roll_again(request: Request, card: ContestCard, tapped: RollAgain) -> None:
    if not card.can_be_repeated:
        raise Outdated
    card.keep(request, Happening([ContestRepeated()]))
