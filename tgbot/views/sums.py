"""Sums and chances in words."""

from core.fight.sums import Sum
from tgbot.words.language import Words, minus


def terms(_: Words, parts: Sum) -> str:
    """`Dexterity 3 + pistol 2 − wounds 1`"""
    written = [f"{'−' if term.value < 0 else '+'} {_.name(term.key)} {abs(term.value)}" for term in parts]
    return " ".join(written).removeprefix("+ ") or minus(0)


def percent(chance: float) -> str:
    """Only the certain is 100% and only the impossible is 0%."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{round(chance * 100)}%"
