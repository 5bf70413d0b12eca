"""A fight's tap in the form that its story is written from."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Self

from core.auto.chain import Link
from core.auto.following import Dropped
from core.fight.events import Event, Who


def reason_key(why: Enum) -> str:
    return f"{type(why).__name__}.{why.name}"


@dataclass(frozen=True)
class DroppedPlan:
    who: Who
    why: str
    details: dict[str, str | int]

    @classmethod
    def of(cls, dropped: Dropped) -> Self:
        return cls(dropped.who, reason_key(dropped.refusal.why), dropped.refusal.details)


@dataclass(frozen=True)
class ChainTurn:
    """One turn of a chain. `events` is how many of the tap's events belong to it."""

    events: int
    narration: str = ""
    dropped: tuple[DroppedPlan, ...] = ()
    # The ids of the combatants whom it wounded.
    hurt: tuple[int, ...] = ()
    by_hand: bool = False

    @classmethod
    def of(cls, link: Link) -> Self:
        events = sum(len(each.events) for each in link.played)
        return cls(events, link.narration, tuple(map(DroppedPlan.of, link.dropped)), tuple(link.hurt), link.by_hand)


@dataclass(frozen=True)
class StoryPart:
    """One tap's part of a story."""

    events: Sequence[Event]
    narration: str = ""
    undone: bool = False
    # How many of the last events a re-roll has taken back.
    rewound: int = 0
    # Empty unless plans or Auto had a part in it.
    links: Sequence[ChainTurn] = ()

    @property
    def standing(self) -> Sequence[Event]:
        return () if self.undone else self.events[: len(self.events) - self.rewound]

    @property
    def taken_back(self) -> Sequence[Event]:
        return self.events[len(self.standing) :]

    def parts(self) -> list["StoryPart"]:
        """Each turn of a chain as if it were a tap of its own."""
        first_rewound = len(self.events) - self.rewound
        parts, end = [], 0
        for link in self.links:
            start, end = end, end + link.events
            events = self.events[start:end]
            rewound = min(max(end - first_rewound, 0), len(events))
            parts.append(StoryPart(events, link.narration, self.undone, rewound, [link]))
        return parts or [self]
