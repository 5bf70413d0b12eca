"""Placing and moving, in words."""

from collections import defaultdict

from markupsafe import Markup

from core.fight.distance import REACH
from core.fight.events import Moved, Placed
from tgbot.i18n.language import Words
from tgbot.i18n.markup import join, spaced
from tgbot.table.numbering import numbered


def from_the_party(_: Words, ahead: int) -> Markup:
    if not ahead:
        return _("beside the party")
    return _("{n} m ahead of the party", n=ahead) if ahead > 0 else _("{n} m behind the party", n=-ahead)


def placed(_: Words, event: Placed) -> Markup:
    if not event.at:
        return _("📏 No more distances: everybody is within reach.")
    together = defaultdict(list)
    for name, at in event.at.items():
        together[at].append(name)
    each = (join(" — ", [numbered(names, 2), from_the_party(_, at - event.front)]) for at, names in together.items())
    return spaced("📏", join("; ", each)) + "."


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
