"""What a home world gives a new acolyte, and which careers it opens."""

from collections.abc import Mapping
from dataclasses import dataclass

_BASE = 20


@dataclass(frozen=True)
class Origin:
    adjustments: Mapping[str, int]
    # Added to 1d5.
    wounds: int
    # On a d10's 1-4, 5-8 and 9-10.
    fate: tuple[int, int, int]
    # Career -> the highest d100 that gives it. One that is missing is barred.
    careers: Mapping[str, int]

    def base(self, characteristic: str) -> int:
        """Added to 2d10."""
        return _BASE + self.adjustments.get(characteristic, 0)

    def fate_on(self, d10: int) -> int:
        return self.fate[(d10 - 1) // 4]


WORLD_TABLE = {"feral_world": 20, "hive_world": 45, "imperial_world": 90, "void_born": 100}
# fmt: off
ORIGINS = {
    "feral_world": Origin(
        {"strength": 5, "toughness": 5, "willpower": -5, "fellowship": -5}, 9, (1, 2, 2),
        {"assassin": 30, "guardsman": 80, "psyker": 90, "scum": 100},
    ),
    "hive_world": Origin(
        {"fellowship": 5, "toughness": -5}, 8, (1, 2, 3),
        {"arbitrator": 17, "assassin": 20, "cleric": 25, "guardsman": 35, "psyker": 40, "scum": 89, "tech_priest": 100},
    ),
    "imperial_world": Origin(
        {"willpower": 3}, 8, (2, 2, 3),
        {"adept": 12, "arbitrator": 25, "assassin": 38, "cleric": 52, "guardsman": 65, "psyker": 79, "scum": 90,
         "tech_priest": 100},
    ),
    "void_born": Origin(
        {"willpower": 5, "strength": -5}, 6, (2, 3, 3),
        {"adept": 10, "arbitrator": 20, "assassin": 25, "cleric": 35, "psyker": 75, "scum": 85, "tech_priest": 100},
    ),
}
# fmt: on


def look_up(table: Mapping[str, int], d100: int) -> str:
    return next(key for key, highest in table.items() if d100 <= highest)
