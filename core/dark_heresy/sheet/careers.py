"""Careers: what each pays for a characteristic's advances, and the rank that spent XP gives."""

from bisect import bisect_right

from core.dark_heresy.sheet.traits import CHARACTERISTICS

MAX_ADVANCES = 4
STARTING_XP = 400
_RANKS_FROM = (0, 500, 1000, 2000, 3000, 6000, 8000, 10_000)
_PRICES: dict[str, tuple[int, ...]] = {
    "A": (100, 250, 500, 500),
    "B": (100, 250, 500, 750),
    "C": (250, 500, 750, 1000),
    "D": (500, 750, 1000, 2500),
    "-": (),
}
# In the order of a stat block: WS, BS, S, T, Ag, Int, Per, WP, Fel.
_SCHEMES = {
    "adept": "DCDDCABBC",
    "arbitrator": "CBDADBCCC",
    "assassin": "BBDCACCCD",
    "cleric": "CBCCCCCBB",
    "guardsman": "BBACCDCDD",
    "psyker": "DCCCDBBBD",
    "scum": "CBDDACCCB",
    "tech_priest": "CCDBDBCB-",
}
# Career -> characteristic -> the price of each advance, in order.
CAREERS = {
    career: {key: _PRICES[letter] for key, letter in zip(CHARACTERISTICS, scheme, strict=True)}
    for career, scheme in _SCHEMES.items()
}


def rank(xp_spent: int) -> int:
    return bisect_right(_RANKS_FROM, xp_spent)
