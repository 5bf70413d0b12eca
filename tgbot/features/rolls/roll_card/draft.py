"""What a roll card stores, and the buttons that every kind of it has."""

from dataclasses import dataclass, field, replace
from typing import Self

from core.fight import codec
from tgbot.kit import Button
from tgbot.parsing.rolls import TypedRoll
from tgbot.services.party import Member, Someone


@dataclass(frozen=True)
class CardLine:
    who: Someone
    roll: TypedRoll
    # An NPC has no button, and rolls whenever a player does.
    npc: bool = False
    # The entries of their rolls and of Fate spent on them, undone or not, with the name that they had in each.
    names: dict[int, str] = field(default_factory=dict)
    # The pool or the target when they last rolled.
    number: int | None = None
    # The card's round in which the GM has stopped waiting for them.
    skipped_in: int = 0

    @classmethod
    def of(cls, member: Member, roll: TypedRoll) -> Self:
        who = member.someone
        if not member.template and (member.who.npc or not member.character):
            who = replace(who, sheet=codec.dump_sheet(member.sheet))
        return cls(who, roll, member.who.npc)


@dataclass(frozen=True, kw_only=True)
class RollDraft:
    game: str
    lines: tuple[CardLine, ...]
    # The card's own id, which its entries bear.
    card: int = 0
    closed: bool = False


@dataclass(frozen=True, kw_only=True)
class SidesDraft(RollDraft):
    """Two sides, one of which is a single character."""

    # How many of the lines, from the top, are the first side.
    first_side: int = 1

    @property
    def alone(self) -> int:
        """Which line is the single character's. With one on each side, it is the first."""
        return 0 if self.first_side == 1 else self.first_side

    @property
    def comment(self) -> str:
        return self.lines[0].roll.comment


class RollMine(Button, verb="dice"):
    # `RollCard.seen` when the card was drawn.
    seen: int
    willpower: bool = False
    expert: bool = False
    untrained: bool = False


class RollTheRest(Button, verb="rest"):
    seen: int = 0


class FateOnRoll(Button, verb="spend"):
    character: int
    entry: int


class PostAgain(Button, verb="repost"): ...


class CloseCard(Button, verb="close"): ...
