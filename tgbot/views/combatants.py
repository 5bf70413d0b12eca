"""Combatants as lines of a card."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from core.fight.state import OTHERS, AnyCombatant, AnyFight
from tgbot.views import story
from tgbot.views.audience import Audience
from tgbot.views.markup import Line, bold, clip, dotted, join, spaced

_LINES_SHOWN = 20
_EFFECTS_SHOWN = 3
NAME_SHOWN = 28


def as_joined(combatants: Iterable[AnyCombatant]) -> list[AnyCombatant]:
    """For buttons, where Thug 1 should come before Thug 2 whatever they rolled."""
    return sorted(combatants, key=lambda who: who.id)


def state(audience: Audience, who: AnyCombatant) -> Markup:
    _ = audience.words
    if who.fled:
        return _("fled")
    effects = [story.effect(_, clip(each.name, NAME_SHOWN), each.rounds, each.modifier) for each in who.effects]
    return dotted(
        audience.view.state(_, who, in_full=audience.sees(who)),
        *effects[:_EFFECTS_SHOWN],
        "…" if effects[_EFFECTS_SHOWN:] else None,
        _("away") if who.away else None,
        _.name(OTHERS) if who.side == OTHERS else None,
    )


def order(audience: Audience, fight: AnyFight) -> list[Line]:
    """In a crowd, only the stretch of the order around the turn."""
    _, actor = audience.words, fight.actor
    at = fight.combatants.index(actor) if actor else 0
    first = max(min(at - 2, len(fight.combatants) - _LINES_SHOWN), 0)
    lines: list[Line] = []
    for who in fight.combatants[first : first + _LINES_SHOWN]:
        name = spaced(str(who.initiative.total) if who.initiative else None, clip(who.name, NAME_SHOWN))
        lines.append(join(" — ", [spaced("▶", bold(name)) if who is actor else name, state(audience, who)]))
    if unseen := len(fight.combatants) - len(lines):
        lines.append(_("… and {n} more", n=unseen))
    return lines


def names(combatants: Sequence[AnyCombatant]) -> Markup:
    return join(", ", (clip(who.name, NAME_SHOWN) for who in combatants))
