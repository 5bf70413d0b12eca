"""What the cards of a contest and of a task share: the Roll buttons, and rolls that are kept on the card."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from core.chronicle.checks import Check, CheckResult
from core.chronicle.rolls import Roll, RollNamed
from core.chronicle.scoring import Effort
from core.fight.events import Event
from tgbot.features.rolls import fate
from tgbot.i18n.language import Words
from tgbot.i18n.markup import Line
from tgbot.kit import Button, InlineButton, Request, cards
from tgbot.kit.screens import button
from tgbot.services.chronicle import Entry
from tgbot.services.entries import EntryKind, seen_by_the_table
from tgbot.services.party import Happening, Member, Party
from tgbot.table import entries, play, story
from tgbot.table.roll_lines import roll_button, roller

COMMENT_SHOWN = 120


class RollNow(Button, verb="roll"):
    # The card's newest entry when it was drawn, which tells a second tap from a second roll.
    seen: int
    willpower: bool = False
    expert: bool = False

    def chosen(self) -> dict[str, bool]:
        return {key: True for key in ("willpower", "expert") if getattr(self, key)}


class SpendFate(Button, verb="fate"):
    entry: int
    who: str


class CloseIt(Button, verb="close"): ...


@dataclass(frozen=True)
class Rolled:
    """One character's check, as it stands after any Fate."""

    check: Check
    result: CheckResult

    def effort(self, party: Party, member: Member) -> Effort:
        return party.rules.efforts.of(member.who, self.check, self.result)


def rolled_by(name: str, events: Iterable[Event]) -> Rolled | None:
    own = fate.events_about(name, events)
    checks = [each.check for each in own if isinstance(each, RollNamed) and each.check]
    results = [each for each in own if isinstance(each, CheckResult)]
    return Rolled(checks[-1], results[-1]) if checks and results else None


def lines(_: Words, entry: Entry, events: Iterable[Event]) -> list[Line]:
    """The events in words, without the roll's comment, which is in the card's heading."""
    bare = (replace(each, comment="") if isinstance(each, RollNamed) else each for each in events)
    return [line for line in story.tap(entries.reader(entry, _.language), bare) if line]


def roll_buttons(_: Words, party: Party, checks: Iterable[tuple[Member, Check]], seen: int) -> list[InlineButton]:
    """Roll, and each variant that somebody could use."""
    ways = {(False, False)}
    for member, check in checks:
        for each in party.rules.checks.variants(member.who, check, roller(_, party, member).house_rules):
            ways.add((each.willpower > check.willpower, each.expert > check.expert))
    return [
        roll_button(_, RollNow(seen, willpower, expert), willpower=willpower, expert=expert)
        for willpower, expert in sorted(ways, key=lambda way: way[::-1])
    ]


def fate_buttons(_: Words, party: Party, member: Member, entry: Entry) -> list[InlineButton]:
    choice = fate.offer(party, member, entry)
    return [button(fate.label(_, choice, member.name), SpendFate(entry.id, member.name))] if choice else []


def roll(party: Party, checks: Sequence[tuple[Member, Check]], comment: str) -> Happening:
    return party.play((member, Roll(member.name, check, comment)) for member, check in checks)


def keep(request: Request, party: Party, happening: Happening, *, ends: bool = False) -> None:
    """Store the rolls on the tapped card. If they end the contest or task, a buried card moves to the bottom."""
    assert request.card
    play.keep(request, party, happening, EntryKind.ROLL, seen_by=seen_by_the_table(party.table), on=request.card)
    if ends and cards.is_buried(request.card):
        cards.lower(request.card)
