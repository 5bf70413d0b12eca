"""What was asked of whom, and how each of them stands now."""

from dataclasses import dataclass, replace
from typing import Self

from core.chronicle.checks import Check, Prospect
from core.dice.formula import Formula
from core.refusal import Refusal, Why, require
from tgbot.features.rolls import teamwork
from tgbot.games.rolling import Roller
from tgbot.games.rolls import NoRoll
from tgbot.kit import Button, View
from tgbot.parsing.rolls import TypedRoll
from tgbot.services import chronicle
from tgbot.services.chronicle import Entry
from tgbot.services.denials import Denied
from tgbot.services.party import Member, Party
from tgbot.table import roll_lines


@dataclass(frozen=True)
class Seat:
    character: int
    person: int
    name: str
    # Every roll and every spending of Fate made on this line, undone or not.
    entries: tuple[int, ...] = ()
    # The pool or the target when it was last rolled.
    number: int | None = None


@dataclass(frozen=True)
class Asked:
    game: str
    roll: TypedRoll
    seats: tuple[Seat, ...]
    together: bool = False
    closed: bool = False

    def with_seat(self, seat: Seat) -> Self:
        return replace(self, seats=tuple(seat if each.character == seat.character else each for each in self.seats))


class RollMine(Button, verb="roll"):
    """The Roll button. Each field is an option that the roller adds to what was asked."""

    willpower: bool = False
    expert: bool = False
    untrained: bool = False


class RollTheRest(Button, verb="rest"): ...


class Together(Button, verb="together"):
    on: bool


class SpendFate(Button, verb="fate"):
    character: int


class PostAgain(Button, verb="again"): ...


class CloseRequest(Button, verb="close"): ...


@dataclass(frozen=True)
class Standing:
    seat: Seat
    # None once they have left, or while they play another character.
    member: Member | None
    # The roll, and then what Fate made of it.
    entries: list[Entry]
    # The rolls that are open to them.
    ways: dict[RollMine, TypedRoll]
    prospect: Prospect | None = None
    # Why a plain Roll is not among them.
    obstacle: Refusal | None = None

    @property
    def awaited(self) -> bool:
        return RollMine() in self.ways


def _ways(roller: Roller, typed: TypedRoll) -> tuple[dict[RollMine, TypedRoll], Prospect | None]:
    require(roller.rules.alive(roller.who.sheet), Why.CANNOT_ACT, name=roller.who.name)
    check = roller.fitted(typed)
    if isinstance(check, Formula):
        return {RollMine(): typed}, None
    ways = {
        RollMine(each.willpower > check.willpower, each.expert > check.expert): replace(typed, roll=each)
        for each in roller.rules.checks.variants(roller.who, check, roller.house_rules)
    }
    return ways | {RollMine(): typed}, teamwork.prospect(roller, check)


def _standing(view: View, party: Party, typed: TypedRoll, seat: Seat, entries: list[Entry]) -> Standing:
    member = next((each for each in party.players if each.character and each.character.id == seat.character), None)
    if entries:
        return Standing(seat, member, entries, {})
    if member is None:
        return Standing(seat, None, [], {}, obstacle=Refusal(Denied.NOT_AT_THE_TABLE, name=seat.name))
    try:
        return Standing(seat, member, [], *_ways(roll_lines.roller(view.words, party, member), typed))
    except Refusal as refusal:
        ways = {}
        if refusal.why is NoRoll.UNTRAINED and isinstance(typed.roll, Check):
            ways[RollMine(untrained=True)] = replace(typed, roll=replace(typed.roll, untrained=True))
        return Standing(seat, member, [], ways, obstacle=refusal)


def standings(view: View, asked: Asked) -> tuple[Party, list[Standing]]:
    party = Party(view.game_table, view.dice, asked.game)
    made = chronicle.standing(each for seat in asked.seats for each in seat.entries)
    return party, [
        _standing(view, party, asked.roll, seat, [each for each in made if each.id in seat.entries])
        for seat in asked.seats
    ]


def is_open(asked: Asked) -> bool:
    return not asked.closed and not all(chronicle.standing(seat.entries) for seat in asked.seats)
