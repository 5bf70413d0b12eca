"""What a home world does to an acolyte's tests."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class HomeWorld:
    # The advanced skills that count as basic, each with its speciality if only one does.
    basic: tuple[tuple[str, str | None], ...] = ()
    # A skill, or "initiative" -> what is added to it.
    bonuses: Mapping[str, int] = field(default_factory=dict)


HOME_WORLDS = {
    "feral_world": HomeWorld((("navigation", "surface"), ("survival", None), ("tracking", None)), {"tech_use": -10}),
    "hive_world": HomeWorld((("tech_use", None),), {"initiative": 1, "survival": -10}),
    "imperial_world": HomeWorld(
        (
            ("literacy", None),
            ("speak_language", "high_gothic"),
            *(("common_lore", topic) for topic in ("imperial_creed", "imperium", "war")),
        ),
        {"forbidden_lore": -5},
    ),
    "void_born": HomeWorld((("navigation", "stellar"), ("pilot", "spacecraft"))),
}
