"""A request: each player makes the same roll, and Together adds the results up."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from core.chronicle.checks import Check, CheckOutcome, CheckResult
from core.chronicle.rolls import DiceFell, RollNamed
from core.chronicle.teamwork import TeamScored, together
from core.fight.contract import Choice
from tgbot.features.rolls.roll_card.card import RollCard
from tgbot.features.rolls.roll_card.draft import CardLine, CloseCard, PostAgain, RollDraft, RollTheRest
from tgbot.features.rolls.roll_card.kind import RollCardKind
from tgbot.features.rolls.roll_card.standing import Standing, Way
from tgbot.games.refusals import explain
from tgbot.games.registry import GAMES
from tgbot.games.rolls import NoRoll
from tgbot.games.sums import percent
from tgbot.i18n.folding import folded
from tgbot.i18n.language import phrase, signed
from tgbot.i18n.markup import BLANK, Line, bold, clip, dotted, italic, join, mention, plain, spaced
from tgbot.kit import Button, InlineButton, Outdated, Request, Screen
from tgbot.kit.guards import gm
from tgbot.kit.screens import Rows, button, fitted, grid, ticked
from tgbot.kit.states import CardKind
from tgbot.services.chronicle import Entry, events_of
from tgbot.services.party import Happening
from tgbot.table import entries, play, roll_lines, score_lines, story
from tgbot.table.fight_card.combatants import NAME_SHOWN


@dataclass(frozen=True, kw_only=True)
class RequestDraft(RollDraft):
    together: bool = False
    # The characters who were away when the others had all rolled. Their return does not open the request again.
    excused: tuple[int, ...] = ()


class Together(Button, verb="together"):
    on: bool


class RequestCard(RollCard[RequestDraft]):
    posted = phrase("The request is at the table.")
    waiting = phrase("🎲 A request is waiting for a roll: {name}.")

    @property
    def is_open(self) -> bool:
        return not self.draft.closed and not all(each.entries or self._is_excused(each) for each in self.lines)

    def _is_excused(self, line: Standing) -> bool:
        return line.away or line.skipped or line.line.who.character in self.draft.excused

    def go_on_without_the_away(self, request: Request) -> None:
        if not self.is_open:
            excused = (each.line.who.character for each in self.lines if self._is_excused(each) and not each.entries)
            self.draft = replace(self.draft, excused=tuple(excused))
        self.write_totals()

    @property
    def is_teamwork(self) -> bool:
        roll = self.draft.lines[0].roll.roll
        return len(self.lines) > 1 and isinstance(roll, Check) and not self.party.rules.checks.name_of(roll)

    def standing(self, line: CardLine) -> Standing:
        standing, check = super().standing(line), line.roll.roll
        if standing.obstacle and standing.obstacle.why is NoRoll.UNTRAINED and isinstance(check, Check):
            standing.ways[Way(untrained=True)] = replace(line.roll, roll=replace(check, untrained=True))
        return standing

    def keep(
        self, request: Request, happening: Happening, rolled: Iterable[Standing] = (), amends: Entry | None = None
    ) -> Entry:
        entry = super().keep(request, happening, rolled, amends)
        self.go_on_without_the_away(request)
        return entry

    def close(self, request: Request) -> None:
        super().close(request)
        self.write_totals()

    def skip(self, request: Request, lines: Sequence[Standing]) -> None:
        super().skip(request, lines)
        self.go_on_without_the_away(request)

    def _totals(self) -> Iterator[tuple[Entry, TeamScored]]:
        """The total after each entry."""
        team = [each for each in self.lines if each.entries or (each.prospect and not self._is_excused(each))]
        outcomes: dict[Standing, CheckOutcome] = {}
        for entry in self.entries:
            for line in team:
                if entry in line.entries and (result := line.result_in(entry)):
                    outcomes[line] = result.outcome
            is_final = self.draft.closed or len(outcomes) == len(team)
            yield entry, TeamScored(*together(list(outcomes.values())), final=is_final)

    def write_totals(self) -> None:
        """Each entry ends with the total so far. The journal tells the last, so it stays right after an Undo."""
        for entry, total in self._totals():
            rolls = [each for each in events_of(entry) if not isinstance(each, TeamScored)]
            play.restate(entry, [*rolls, total] if self.draft.together else rolls)

    def _number(self, number: int) -> Line:
        _ = self.words
        if self.party.rules.checks.pools:
            return _.plural("{n} die", "{n} dice", number) if number > 0 else _("no dice to roll")
        return _("against {n}", n=number) if number > 0 else _("only a 1 passes")

    def _title(self) -> Line:
        _, roll = self.words, self.draft.lines[0].roll.roll
        if not isinstance(roll, Check):
            return bold(roll_lines.written(_, roll, rated=False))
        traits = spaced(join(" + ", map(_.title, roll.traits)), roll.subtype and f"({_.name(roll.subtype)})")
        named = spaced(roll_lines.title(_, roll) or traits, signed(roll.number) if roll.number else None)
        return dotted(bold(named if roll.traits else self._number(roll.number)), *roll_lines.options(_, roll))

    def _rolled(self, line: Standing) -> list[Line]:
        """The roll beside the name, and what follows from it on lines of its own. Fate's result replaces the first."""
        entry = line.entries[-1]
        reader = entries.reader(entry, self.words.language)
        events = [each for each in events_of(entry) if not isinstance(each, RollNamed | TeamScored)]
        dice = next((each for each in events if isinstance(each, CheckResult | DiceFell)), None)
        if dice and entry.amends_id:
            # What comes before is Fate taking the first consequences back.
            events = events[events.index(dice) :]
        beside: list[Line] = [bold(clip(line.name, NAME_SHOWN))]
        if line.line.number is not None and not self.party.rules.checks.pools:
            beside.append(self._number(line.line.number))
        if isinstance(dice, DiceFell):
            beside += story.tell(reader, dice)
        elif dice:
            beside.append(spaced("✨" if entry.amends_id else None, story.tell(reader, dice)[-1]))
        below = [told for each in events if each is not dice for told in story.tell(reader, each)]
        return [dotted(*beside), *filter(None, below)]

    def _not_rolled(self, line: Standing) -> Line:
        _, name = self.words, clip(line.name, NAME_SHOWN)
        if line.member is None:
            return dotted(name, italic(_("not at the table now")))
        if line.away and not self.draft.closed:
            return spaced("💤", dotted(name, italic(_("away"))))
        if self.draft.closed or self._is_excused(line):
            return dotted(name, italic(_("did not roll")))
        called = mention(name, line.player) if line.ways and line.player else name
        if line.obstacle:
            untrained = line.obstacle.why is NoRoll.UNTRAINED
            reason = _("untrained: no roll") if untrained else explain(_, line.obstacle)
            is_named = not line.ways and plain(reason).startswith((f"{name}:", f"{name} "))
            return dotted(None if is_named else called, italic(reason))
        odds = (self._number(line.prospect.number), percent(line.prospect.to_pass)) if line.prospect else ()
        return spaced("⏳", dotted(called, *odds))

    def _teamwork(self) -> Iterator[Line]:
        if totals := [total for _entry, total in self._totals()]:
            yield from score_lines.tell(self.words, totals[-1])
        to_come = [each.prospect for each in self.lines if each.prospect and not self._is_excused(each)]
        if to_come and not self.draft.closed:
            settled = [result.outcome for each in self.lines if (result := each.result)]
            yield score_lines.odds_together(self.words, to_come, settled)

    def fate_label(self, line: Standing, choice: Choice) -> Line:
        return self.short_fate_label(line)

    def _buttons(self, fate: list[InlineButton]) -> Rows:
        _, is_on, for_the_gm = self.words, self.draft.together, []
        if self.is_open and any(each.awaited for each in self.lines):
            for_the_gm.append(button(_("Roll the rest"), RollTheRest(self.seen)))
        if self.is_teamwork:
            for_the_gm.append(button(ticked(_("🤝 Together"), is_on), Together(not is_on)))
        rows = [*grid(self.roll_buttons(), most=2), *grid(fate, most=3), *grid(for_the_gm, most=2)]
        if self.is_open:
            rows += grid([button(_("Post again"), PostAgain()), button(_("Close"), CloseCard())])
        return rows

    def screen(self) -> Screen:
        _, asked = self.words, self.draft.lines[0].roll
        text: list[Line] = [spaced("🎲", self._title())]
        text += [italic(asked.comment)] if asked.comment else []
        if isinstance(asked.roll, Check) and any(each.awaited for each in self.lines):
            text += filter(None, [GAMES[self.draft.game].rolls.warning(_, asked.roll)])
        text.append(BLANK)
        for each in self.lines:
            text += self._rolled(each) if each.entries else [self._not_rolled(each)]
        below = [BLANK, *self._teamwork()] if self.draft.together else []
        if self.draft.closed:
            return Screen(folded(text, below=below))
        fate = self.fate_buttons()
        below += [BLANK, self.fate_legend()] if fate else []
        return fitted(text, self._buttons(fate), below)


REQUEST = RollCardKind("asked", CardKind("ask", of_a_table=True), RequestDraft, RequestCard)


@REQUEST.on(Together, who=gm)
def add_up(request: Request, card: RequestCard, tapped: Together) -> None:
    if not card.is_teamwork:
        raise Outdated
    card.draft = replace(card.draft, together=tapped.on)
    card.write_totals()
