"""A line of the card as it stands now: who that is, what they have rolled, and what they may roll."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from core.chronicle.checks import Check, CheckResult, Prospect
from core.chronicle.rolls import RollNamed, events_about
from core.chronicle.scoring import Effort
from core.fight.events import Event, Who
from core.refusal import Refusal, Why, require
from tgbot.features.rolls.roll_card.draft import CardLine
from tgbot.i18n.language import Words
from tgbot.parsing.rolls import TypedRoll
from tgbot.services import characters, chronicle
from tgbot.services.chronicle import Entry
from tgbot.services.denials import Denied
from tgbot.services.party import Member, Party
from tgbot.table import roll_lines


class Way(NamedTuple):
    """What the roller adds to the line's roll. The fields are in the order by which the buttons are sorted."""

    untrained: bool = False
    expert: bool = False
    willpower: bool = False


PLAIN = Way()


def _at_the_table(party: Party, line: CardLine) -> Member | None:
    with suppress(Refusal):
        member = party.find(line.who)
        if line.npc or party.table.private or member in party.players:
            return member
    return None


class Standing:
    def __init__(self, party: Party, line: CardLine, entries: Sequence[Entry]) -> None:
        self.party = party
        self.line = line
        # None once they have left, or while they play another character.
        self.member = _at_the_table(party, line)
        self.character = self.member.character if self.member else characters.by_id(line.who.character)
        self.entries = [each for each in entries if each.id in line.names]
        self.name = self.member.name if self.member else line.who.name
        # They may roll all the same, but the card does not wait for it.
        self.away = bool(self.member and party.is_away(self.member))
        # The rolls that are open to them, the chances of the plain one, and why that is not among them.
        self.ways: dict[Way, TypedRoll] = {}
        self.prospect: Prospect | None = None
        self.obstacle: Refusal | None = None
        # They may still roll, but nobody waits for that.
        self.skipped = False

    def invite(self, _: Words, typed: TypedRoll) -> None:
        """Work out the ways in which they can make this roll."""
        try:
            self._find_ways(_, typed)
        except Refusal as refusal:
            self.obstacle = refusal

    def _find_ways(self, _: Words, typed: TypedRoll) -> None:
        if self.member is None:
            raise Refusal(Denied.NOT_AT_THE_TABLE, name=self.name)
        require(self.line.npc or self.party.rules.alive(self.member.sheet), Why.CANNOT_ACT, name=self.name)
        roller = roll_lines.roller(_, self.party, self.member)
        check = roller.fitted(typed)
        if isinstance(check, Check):
            self.prospect = roller.prospect(check)
            for each in roller.rules.checks.variants(roller.who, check, roller.house_rules):
                way = Way(expert=each.expert > check.expert, willpower=each.willpower > check.willpower)
                self.ways[way] = replace(typed, roll=each)
        self.ways[PLAIN] = typed

    @property
    def who(self) -> Who:
        return Who(self.name, self.line.npc)

    @property
    def awaited(self) -> bool:
        return PLAIN in self.ways and not (self.away or self.skipped)

    @property
    def player(self) -> int | None:
        """The person whose Roll fills this line."""
        return self.character.owner_id if self.character and not self.line.npc else None

    def events_in(self, entry: Entry) -> list[Event]:
        return events_about(self.line.names[entry.id], chronicle.events_of(entry))

    def result_in(self, entry: Entry) -> CheckResult | None:
        return next((each for each in reversed(self.events_in(entry)) if isinstance(each, CheckResult)), None)

    @property
    def result(self) -> CheckResult | None:
        """Of their latest roll, after any Fate."""
        return self.result_in(self.entries[-1]) if self.entries else None

    def effort(self, new: Sequence[Event]) -> Effort | None:
        """What their latest roll is worth, with the `new` events, which are not stored yet."""
        events = [event for entry in self.entries[-2:] for event in self.events_in(entry)]
        if self.member:
            events += events_about(self.name, new)
        checks = [each.check for each in events if isinstance(each, RollNamed) and each.check]
        results = [each for each in events if isinstance(each, CheckResult)]
        if not checks:
            return None
        # The roll of someone who has left still counts.
        roller = self.member or (self.party.of(self.character) if self.character else self.party.stand_in(self.name))
        return self.party.rules.efforts.of(roller.who, checks[-1], results[-1])
