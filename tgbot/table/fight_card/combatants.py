"""Combatants as lines of a card."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from markupsafe import Markup, escape

from core.fight.state import OTHERS, AnyCombatant, AnyFight, Initiative
from core.sheet.sheet import Effect
from tgbot.games.audience import Audience
from tgbot.i18n.markup import Line, bold, clip, dotted, expandable, join, spaced
from tgbot.table import story
from tgbot.table.numbering import numbered, ranges

_LINES_SHOWN = 20
# In a longer order of turns, only so many lines around the current turn stay out of quotes.
_LONGEST_OPEN, _AROUND_THE_TURN = 10, 4
_MOST_SPELT_OUT = 5
_EFFECTS_SHOWN = 3
_GRAPPLES_SHOWN = 5
NAME_SHOWN = 28


def _effects(audience: Audience, who: AnyCombatant, held: Sequence[Effect]) -> list[Line]:
    _, in_full = audience.words, audience.sees(who)
    held = [each for each in held if audience.sees_npcs or not each.secret]
    shown: list[Line] = [
        story.effect(_, replace(each, name=clip(each.name, NAME_SHOWN), modifier=each.modifier if in_full else 0))
        for each in held[:_EFFECTS_SHOWN]
    ]
    return [*shown, "…"] if len(held) > _EFFECTS_SHOWN else shown


def state(audience: Audience, who: AnyCombatant) -> Markup:
    _, who = audience.words, audience.view_of(who)
    if who.fled:
        return _("fled")
    return dotted(
        audience.game.state(_, who, in_full=audience.sees(who)),
        *_effects(audience, who, who.effects),
        _("away") if who.away else None,
        _.name(OTHERS) if who.side == OTHERS else None,
    )


def lasting_state(audience: Audience, who: AnyCombatant) -> Markup:
    """Like `state`, without the effects that end with the fight."""
    _, who = audience.words, audience.view_of(who)
    if who.fled:
        return _("fled")
    health = audience.game.lasting_state(_, replace(who, effects=()), in_full=audience.sees(who))
    return dotted(health, *_effects(audience, who, who.lasting_sheet(scene_ends=True).effects))


def _numbers(members: Sequence[AnyCombatant]) -> str:
    """`1, 2, 5–12`"""
    tails = [who.name.removeprefix(f"{who.group} ") for who in members]
    if not all(tail.isdecimal() for tail in tails):
        return ", ".join(clip(tail, NAME_SHOWN) for tail in tails)
    return ranges(map(int, tails))


def line(
    audience: Audience,
    members: Sequence[AnyCombatant],
    initiative: Initiative | None = None,
    *,
    acting: bool = False,
    describe: Callable[[Audience, AnyCombatant], Markup] = state,
) -> Markup:
    """A group is one line, with its members sorted by how they are doing."""
    first, shown = members[0], describe(audience, members[0])
    name = clip(first.name, NAME_SHOWN)
    if members[1:]:
        name, alike = f"{clip(first.group or '', NAME_SHOWN)} ×{len(members)}", defaultdict(list)
        for who in members:
            alike[describe(audience, who)].append(who)
        if len(alike) > 1:
            shown = join("; ", (join(": ", [_numbers(each), how]) for how, each in alike.items()))
    label = spaced(str(initiative.total) if initiative else None, name)
    return join(" — ", [spaced("▶", bold(label)) if acting else label, shown])


def units(fight: AnyFight) -> list[list[AnyCombatant]]:
    return [list(members) for _, members in groupby(fight.combatants, lambda who: who.group or who.id)]


def order(audience: Audience, fight: AnyFight) -> list[Line]:
    """The order of turns. In a crowd, only the lines around the current turn."""
    _, actor, every = audience.words, fight.actor, units(fight)
    at = next((at for at, members in enumerate(every) if actor in members), 0)
    first = max(min(at - 2, len(every) - _LINES_SHOWN), 0)
    lines: list[Line] = [
        line(audience, members, members[0].initiative, acting=actor in members)
        for members in every[first : first + _LINES_SHOWN]
    ]
    if unseen := len(every) - len(lines):
        lines.append(_("… and {n} more", n=unseen))
    if len(lines) <= _LONGEST_OPEN:
        return lines
    start = max(at - first - 1, 0)
    before, after = lines[:start], lines[start + _AROUND_THE_TURN :]
    return [*set_aside(before), *lines[start : start + _AROUND_THE_TURN], *set_aside(after)]


def set_aside(lines: list[Line]) -> list[Line]:
    """In a closed quote, if that is shorter."""
    return [expandable(lines)] if lines[3:] else lines


def grapples(audience: Audience, fight: AnyFight) -> list[Line]:
    """Who holds whom. In a crowd, the grapple of whoever's turn it is comes first."""
    _ = audience.words
    pairs = [(who, held) for who in fight.combatants if who.holding and (held := fight.get(who.holding))]
    return [
        _("🤼 {holder} holds {held}", holder=clip(holder.name, NAME_SHOWN), held=clip(held.name, NAME_SHOWN))
        for holder, held in sorted(pairs, key=lambda pair: fight.actor not in pair)[:_GRAPPLES_SHOWN]
    ]


def names(combatants: Sequence[AnyCombatant]) -> Markup:
    counts = Counter(who.group for who in combatants)
    each = (f"{who.group} ×{counts[who.group]}" if who.group else clip(who.name, NAME_SHOWN) for who in combatants)
    return escape(numbered(dict.fromkeys(each), _MOST_SPELT_OUT + 1))
