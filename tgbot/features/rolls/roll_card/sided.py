"""What a contest and a chase share: two sides, of which one is a single character."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

from core.chronicle.checks import Check
from core.fight.contract import Choice
from tgbot.features.rolls.roll_card.card import RollCard
from tgbot.features.rolls.roll_card.draft import CloseCard, RollTheRest, SidesDraft
from tgbot.features.rolls.roll_card.standing import PLAIN, Standing, Way
from tgbot.i18n.folding import folded
from tgbot.i18n.markup import BLANK, Line, bold, clip, dotted, italic, spaced
from tgbot.kit import InlineButton, Request, Screen
from tgbot.kit.screens import Rows, button, grid
from tgbot.services import tables
from tgbot.table import entries, score_lines, story
from tgbot.table.fight_card.combatants import NAME_SHOWN

D = TypeVar("D", bound=SidesDraft)


class SidedCard(RollCard[D]):
    # The GM has tapped Roll the rest, so whoever cannot roll is no longer waited for.
    is_called = False

    @property
    def sides(self) -> tuple[list[Standing], list[Standing]]:
        return self.lines[: self.draft.first_side], self.lines[self.draft.first_side :]

    @property
    def alone(self) -> Standing:
        return self.lines[self.draft.alone]

    @property
    def others(self) -> list[Standing]:
        return [each for each in self.lines if each is not self.alone]

    @property
    def is_crowded(self) -> bool:
        return len(self.lines) > 2

    @property
    def subject(self) -> str:
        return self.draft.comment or " — ".join(", ".join(each.name for each in side) for side in self.sides)

    @property
    def is_under_way(self) -> bool:
        """Whether some have made the roll that the others have yet to make."""
        return any(each.entries for each in self.lines)

    def roll(self, request: Request, chosen: Mapping[Standing, Way]) -> None:
        """Those who are away roll with the last who is waited for, as a fight reacts for them. No roll would lose."""
        is_last = self._waits_only_for(chosen)
        self.is_called |= is_last and any(each.skipped for each in self.lines)
        away = {each: PLAIN for each in self.lines if is_last and each.away and PLAIN in each.ways}
        super().roll(request, {**away, **chosen})

    def go_on_without_the_away(self, request: Request) -> None:
        left = [each for each in self.lines if PLAIN in each.ways and not each.skipped]
        if self.is_under_way and left and all(each.away for each in left):
            self.roll(request, {})
            # It is nobody's act, and would otherwise bring its sender straight back.
            self.entries[-1].author = None
            self.entries[-1].save()

    def roll_the_rest(self, request: Request) -> None:
        self.is_called = True
        self.roll(request, {each: PLAIN for each in self.lines if each.awaited})

    def _waits_only_for(self, lines: Collection[Standing]) -> bool:
        return all(each in lines for each in self.lines if each.awaited and not each.line.npc)

    def late(self) -> dict[int, list[Standing]]:
        """With no player left to roll, it waits for a GM's Roll the rest."""
        late = super().late()
        if late or not self.is_open:
            return late
        return {gm.id: [] for gm in tables.gms(self.party.table)[:1]}

    def roll_for(self, request: Request, lines: Sequence[Standing]) -> None:
        if lines:
            super().roll_for(request, lines)
        else:
            self.roll_the_rest(request)

    def skip(self, request: Request, lines: Sequence[Standing]) -> None:
        """Skipping the last who is waited for ends the round, which Undo can take back."""
        if self._waits_only_for(lines):
            self.is_called = True
            for each in lines:
                each.skipped = True
            self.roll(request, {})
        else:
            super().skip(request, lines)

    def asked(self, line: Standing) -> Line | None:
        check = line.line.roll.roll
        assert isinstance(check, Check)
        # A number typed for an NPC in private is their whole pool or target.
        return None if line.line.npc and not check.traits else score_lines.written(self.words, check)

    def briefly(self, line: Standing) -> Line | None:
        """Their latest roll in one line, if the table may see it."""
        if line.result is None:
            return None
        entry = line.entries[-1]
        dice = story.tell(entries.reader(entry, self.words.language), line.result)[-1]
        return dotted(bold(clip(line.name, NAME_SHOWN)), spaced("✨" if entry.amends_id else None, dice))

    def unable(self, line: Standing) -> Line:
        """It gives no reason, which could tell of an NPC's sheet."""
        _ = self.words
        return dotted(line.name, italic(_("cannot roll") if line.member else _("not at the table now")))

    def fate_label(self, line: Standing, choice: Choice) -> Line:
        return self.short_fate_label(line) if self.is_crowded else super().fate_label(line, choice)

    def fitted(self, text: list[Line], below: list[Line], rows: Rows) -> Screen:
        """A line is kept spare, since so many with an emoji stand taller than `folded` counts them."""
        return Screen(folded(text, rows, [*below, BLANK])[:-1], rows)

    def rows(self, fate: list[InlineButton]) -> Rows:
        _, fate_rows = self.words, grid(fate, most=3)
        if not self.is_open:
            return fate_rows
        rolls = self.roll_buttons(PLAIN) if any(not each.line.npc for each in self.lines) else []
        for_the_gm = [button(_("Roll the rest"), RollTheRest(self.seen)), button(_("Close"), CloseCard())]
        return [*grid(rolls, most=2), *fate_rows, *grid(for_the_gm)]
