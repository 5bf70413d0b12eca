"""What a forecast's chart shows, already in words. Every share is from 0 to 1."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Chance:
    share: float
    figure: str


@dataclass(frozen=True)
class Ending:
    label: str
    # Sides are numbered from 0. With none, nobody has won.
    side: int | None
    chance: Chance
    # The margin of error.
    low: float
    high: float


@dataclass(frozen=True)
class Risk:
    name: str
    side: int
    falls: Chance
    dies: Chance


@dataclass(frozen=True)
class Chart:
    title: str
    about: str
    outcomes_title: str
    outcomes: Sequence[Ending]
    rounds_title: str
    about_rounds: str
    # The share of fights that took each number of rounds.
    rounds: dict[int, float]
    median: int
    risks_title: str
    falls_label: str
    dies_label: str
    risks: Sequence[Risk]
