"""What every roll card does: rolling a line, spending Fate on it, and keeping both as entries."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Generic, TypeVar

from core.chronicle.checks import Check
from core.chronicle.rolls import Roll, RollNamed
from core.fight.contract import Choice
from core.fight.events import Event
from core.refusal import Refusal, require
from tgbot.features.rolls.roll_card.draft import CardLine, FateOnRoll, RollDraft, RollMine
from tgbot.features.rolls.roll_card.standing import PLAIN, Standing, Way
from tgbot.i18n.language import Phrase, Reason, Words, phrase
from tgbot.i18n.markup import Line, clip, dotted, italic
from tgbot.kit import InlineButton, Request, Screen, cards
from tgbot.kit.screens import button
from tgbot.services import chronicle
from tgbot.services.chronicle import Entry
from tgbot.services.entries import EntryKind, SeenBy, seen_by_the_table
from tgbot.services.party import Happening, Member, Party
from tgbot.table import entries, play, roll_lines, story

D = TypeVar("D", bound=RollDraft)

COMMENT_SHOWN = 120
_NAME_ON_A_BUTTON = 10


class NoLine(Reason):
    NOT_ASKED = phrase("You were not asked for this roll.")
    OVER = phrase("This is settled, and takes no more rolls.")
    LOST = phrase("{name} is out of this chase: the trail is lost.")
    ROLLED = phrase("You have rolled already. Only the GM can take a roll back.")
    NOT_THIS_WAY = phrase("{name} cannot make this roll that way.")


class RollCard(ABC, Generic[D]):
    """A card as it stands now. Its progress is read from its entries, so Undo moves it back."""

    # The answer to a command that was sent from another chat.
    posted = phrase("The card is at the table now.")
    # The sentence that says whom it waits for. A kind that waits for nobody in particular has none.
    waiting: Phrase | None = None

    def __init__(self, _: Words, party: Party, draft: D) -> None:
        self.words = _.about(draft.game)
        self.party = party
        self.draft = draft
        self.entries = self.load()
        self._stand()

    def _stand(self) -> None:
        self.lines = [self.standing(each) for each in self.draft.lines]
        for each in self.lines:
            each.skipped = bool(each.line.skipped_in) and each.line.skipped_in == self.round

    @property
    def round(self) -> int:
        """It moves on when everyone has to roll again."""
        return 1

    @property
    @abstractmethod
    def is_open(self) -> bool:
        """Whether it waits for more rolls."""

    @abstractmethod
    def screen(self) -> Screen: ...

    def load(self) -> list[Entry]:
        return chronicle.told_on(self.draft.card)

    def standing(self, line: CardLine) -> Standing:
        """Unless a kind says otherwise, each line is rolled once."""
        standing = Standing(self.party, line, self.entries)
        if not standing.entries:
            standing.invite(self.words, line.roll)
        return standing

    def conclude(self, happening: Happening, rolled: Sequence[Standing], amends: Entry | None) -> None:
        """Add what follows from these rolls, or from Fate spent on the roll that it `amends`."""
        return

    @property
    def has_an_outcome(self) -> bool:
        """If so, a roll brings a buried card down to the bottom of the chat."""
        return False

    def own_lines(self, request: Request) -> list[Standing]:
        """Those that the sender has yet to roll."""
        own = [each for each in self.lines if each.player == request.person.id]
        if left := [each for each in own if each.ways or each.obstacle]:
            return left
        require(own, NoLine.NOT_ASKED)
        require(self.is_open or own[0].entries, NoLine.OVER)
        raise self.why_not(own[0])

    def why_not(self, line: Standing) -> Refusal:
        """For a line that has no roll left to make."""
        return Refusal(NoLine.ROLLED)

    def has_rolled_since(self, line: Standing, seen: int) -> bool:
        return any(each.id > seen and each.id in line.line.names for each in self.entries)

    def step(self, line: Standing, way: Way) -> tuple[Member, Roll]:
        if line.member is None or way not in line.ways:
            raise line.obstacle or Refusal(NoLine.NOT_THIS_WAY, name=line.name)
        return line.member, roll_lines.roller(self.words, self.party, line.member).step(line.ways[way])

    def roll(self, request: Request, chosen: Mapping[Standing, Way]) -> None:
        """Roll these lines, and the NPCs' with them, as one entry."""
        npcs = [each for each in self.lines if each.line.npc and each.awaited and each not in chosen]
        ways = {**chosen, **dict.fromkeys(npcs, PLAIN)}
        steps = {line: self.step(line, way) for line, way in ways.items()}
        for line, (member, step) in steps.items():
            if isinstance(step.roll, Check):
                number = roll_lines.roller(self.words, self.party, member).prospect(step.roll).number
                line.line = replace(line.line, number=number)
        happening = self.party.play(steps.values())
        self.conclude(happening, list(steps), None)
        self.keep(request, happening, steps)

    def roll_the_rest(self, request: Request) -> None:
        """Each in an entry of their own, so that Undo can take one back."""
        while line := next((each for each in self.lines if each.awaited), None):
            self.roll(request, {line: PLAIN})

    def go_on_without_the_away(self, request: Request) -> None:
        """Finish what was waiting only for someone who is now away."""
        return

    def late(self) -> dict[int, list[Standing]]:
        """The lines that it waits for, by their player."""
        late: dict[int, list[Standing]] = {}
        for each in self.lines if self.is_open else ():
            if each.awaited and each.player:
                late.setdefault(each.player, []).append(each)
        return late

    def roll_for(self, request: Request, lines: Sequence[Standing]) -> None:
        self.roll(request, dict.fromkeys(lines, PLAIN))

    def skip(self, request: Request, lines: Sequence[Standing]) -> None:
        for each in lines:
            each.line, each.skipped = replace(each.line, skipped_in=self.round), True
        self.draft = replace(self.draft, lines=tuple(each.line for each in self.lines))

    def fate_for(self, line: Standing) -> Choice | None:
        """What a point would buy. The choice's key names it in the glossary's menu."""
        if not (line.player and line.member and (result := line.result)):
            return None
        entry, choice = line.entries[-1], self.party.rules.second_chance(line.member.who, result)
        if choice is None or entry.amends_id:
            return None
        return choice if chronicle.is_latest_check(entry, {line.line.names[entry.id], line.name}) else None

    def spend_fate(self, request: Request, line: Standing, choice: Choice) -> Entry:
        assert line.member
        happening = self.party.play([(line.member, choice.step)])
        self.conclude(happening, [line], line.entries[-1])
        return self.keep(request, happening, [line], amends=line.entries[-1])

    def close(self, request: Request) -> None:
        """The card stays stored, so that Undo can still take a roll off it."""
        self.draft = replace(self.draft, closed=True)

    def keep(
        self, request: Request, happening: Happening, rolled: Iterable[Standing] = (), amends: Entry | None = None
    ) -> Entry:
        """Store an entry on the tapped card. Fate spent on a secret roll is as secret."""
        assert request.card
        seen_by = seen_by_the_table(self.party.table)
        if amends and amends.seen_by in (SeenBy.GM, SeenBy.AUTHOR_AND_GM):
            seen_by = SeenBy(amends.seen_by)
        entry = play.keep(
            request, self.party, happening, EntryKind.ROLL, seen_by=seen_by, on=request.card, amends=amends
        )
        for each in rolled:
            each.line = replace(each.line, names=each.line.names | {entry.id: each.name})
        self.entries.append(entry)
        self.draft = replace(self.draft, lines=tuple(each.line for each in self.lines))
        self._stand()
        if self.has_an_outcome and cards.is_buried(request.card):
            cards.lower(request.card)
        return entry

    @property
    def last(self) -> Event | None:
        """The last event of its newest entry."""
        return chronicle.events_of(self.entries[-1])[-1] if self.entries else None

    @property
    def seen(self) -> int:
        """Its newest entry's id. A button carries it, which tells a second tap from a second roll."""
        return self.entries[-1].id if self.entries else 0

    def told(self, entry: Entry, events: Iterable[Event]) -> list[Line]:
        """The events in words, without the roll's comment, which is in the card's heading."""
        bare = (replace(each, comment="") if isinstance(each, RollNamed) else each for each in events)
        return [line for line in story.tap(entries.reader(entry, self.words.language), bare) if line]

    def roll_buttons(self, *always: Way) -> list[InlineButton]:
        """Each way in which some player could roll."""
        _, buttons = self.words, []
        for way in sorted({*always, *(way for each in self.lines if each.player for way in each.ways)}):
            action = RollMine(self.seen, **way._asdict())
            if way.untrained:
                buttons.append(button(_("Try at half anyway"), action))
            else:
                buttons.append(roll_lines.roll_button(_, action, willpower=way.willpower, expert=way.expert))
        return buttons

    def fate_label(self, line: Standing, choice: Choice) -> Line:
        return dotted(self.words.menu(choice.key), line.name)

    def short_fate_label(self, line: Standing) -> Line:
        """For a card that may have many. `fate_legend` explains it."""
        gain = "+1" if line.result and line.result.outcome.passed else "↻"
        return f"✨ {clip(line.name, _NAME_ON_A_BUTTON, (each.name for each in self.lines))} {gain}"

    def fate_legend(self) -> Line:
        _ = self.words
        return italic(_("✨ Fate: ↻ a re-roll, +1 a degree"))

    def fate_buttons(self) -> list[InlineButton]:
        return [
            button(self.fate_label(each, choice), FateOnRoll(each.line.who.character, each.entries[-1].id))
            for each in self.lines
            if (choice := self.fate_for(each))
        ]
