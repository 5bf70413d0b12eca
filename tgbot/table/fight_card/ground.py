"""The card's line for the ground: `Anna, Boris ·12 m· Thug 1 ·18 m· Thug 2, 3`."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from core.fight.distance import apart, front
from core.fight.state import PARTY, AnyCombatant, AnyFight
from tgbot.games.audience import Audience
from tgbot.i18n.language import Words
from tgbot.i18n.markup import Line, clip, plain, spaced
from tgbot.table.numbering import numbered

# Three lines on a phone, and two in a crowd, whose card has less room.
_LONGEST, _LONGEST_IN_A_CROWD, A_CROWD = 80, 60, 10
_NAME_SHOWN = 20

# Those who share a metre.
Spot = Sequence[AnyCombatant]


def _in_full(spot: Spot) -> str:
    return numbered((clip(who.name, _NAME_SHOWN) for who in spot), 2)


def _in_brief(spot: Spot) -> str:
    """`Anna +3`, where that is shorter."""
    return min(_in_full(spot), f"{_in_full(spot[:1])} +{len(spot) - 1}", key=len)


def _stretch(_: Words, spots: Sequence[Spot], label: Callable[[Spot], str], start: int, end: int) -> str:
    """The spots from `start` to `end`, and how many stand beyond them on either hand."""
    parts = [f"(+{sum(map(len, spots[:start]))}) …"] if start else []
    for at in range(start, end):
        if at > start:
            parts.append(f"·{plain(_('{n} m', n=apart(spots[at - 1][0], spots[at][0])))}·")
        parts.append(label(spots[at]))
    return " ".join([*parts, f"… (+{sum(map(len, spots[end:]))})"] if spots[end:] else parts)


def _ever_shorter(_: Words, spots: Sequence[Spot], centre: int) -> Iterator[str]:
    """First the names are shortened, and then the end that is further from `centre` is left out."""
    start, end = 0, len(spots)
    yield _stretch(_, spots, _in_full, start, end)
    while start < end:
        yield _stretch(_, spots, _in_brief, start, end)
        if centre - (spots[start][0].at or 0) > (spots[end - 1][0].at or 0) - centre:
            start += 1
        else:
            end -= 1


def ground(audience: Audience, fight: AnyFight) -> list[Line]:
    """Without the fled and the dead. In a crowd, only those nearest to whoever's turn it is."""
    rules, actor = audience.rules, fight.actor
    present = [who for who in fight.combatants if who.at is not None and not who.fled and rules.alive(who.sheet)]
    if not present:
        return []
    present.sort(key=lambda who: (who.at, who.side != PARTY, who.id))
    spots = [list(spot) for _, spot in groupby(present, lambda who: who.at)]
    centre = actor.at or 0 if actor else front(rules, fight)
    longest = _LONGEST_IN_A_CROWD if len(present) > A_CROWD else _LONGEST
    return [spaced("📏", next(each for each in _ever_shorter(audience.words, spots, centre) if len(each) <= longest))]
