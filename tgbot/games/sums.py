"""Sums and chances in words."""

from markupsafe import Markup

from core.fight.state import UNSEEN
from core.fight.sums import Sum, open_terms, total
from tgbot.i18n.language import Words
from tgbot.i18n.markup import dotted


def _called(_: Words, key: str) -> str:
    """As a term, "untrained" is not the skill's rank but the half of the score that is lost."""
    return _("half (untrained)").unescape() if key == "untrained" else _.name(key)


def terms(_: Words, parts: Sum, *, continued: bool = False) -> str:
    """`Dexterity 3 + pistol 2 − wounds 1`. A sum that is `continued` keeps its first plus."""
    unseen = total(term for term in parts if term.key == UNSEEN)
    parts = (*(term for term in parts if term.key != UNSEEN), *open_terms((UNSEEN, unseen)))
    written = " ".join(f"{'−' if term.value < 0 else '+'} {_called(_, term.key)} {abs(term.value)}" for term in parts)
    return written if continued else written.removeprefix("+ ")


def chances(_: Words, to_hit: float, to_wound: float | None, mean_damage: float | None) -> Markup:
    return dotted(
        _("{chance} to hit", chance=percent(to_hit)),
        None if to_wound is None else _("{chance} to wound", chance=percent(to_wound)),
        None if mean_damage is None else _("mean damage {mean}", mean=_.decimal(mean_damage)),
    )


def percent(chance: float) -> str:
    """Only the certain is 100% and only the impossible is 0%."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{round(chance * 100)}%"
