"""Placing and moving, in words."""

from markupsafe import Markup

from core.fight.distance import REACH
from core.fight.events import Moved, Placed
from tgbot.i18n.language import Words
from tgbot.i18n.markup import join, spaced


def placed(_: Words, event: Placed) -> Markup:
    return _("📏 The GM sets the distances.") if event.at else _("📏 No more distances: everybody is within reach.")


def moved(_: Words, event: Moved) -> Markup:
    who, other = event.who.name, event.other
    how = join(", ", [_.name(f"pace_{event.pace}"), _("{n} m", n=event.metres) if event.metres else None])
    return spaced(
        _("👣 {who} comes nearer ({how}).", who=who, how=how)
        if event.towards
        else _("👣 {who} draws back ({how}).", who=who, how=how),
        _("{other} is within reach.", other=other)
        if event.apart <= REACH
        else _("{other} is now {n} m away.", other=other, n=event.apart),
    )
