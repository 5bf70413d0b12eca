"""How far a sheet is over the best start that the dice allow."""

from collections.abc import Iterator

from core.dark_heresy.creation.acolyte import powers_due
from core.dark_heresy.creation.origins import ORIGINS, Origin
from core.dark_heresy.sheet.careers import CAREERS, STARTING_XP
from core.dark_heresy.sheet.experience import ADVANCE, LOWEST_PRICE
from core.dark_heresy.sheet.sheet import Sheet
from core.dark_heresy.sheet.traits import CHARACTERISTICS

_BEST_2D10, _BEST_1D5 = 20, 5


def excess(sheet: Sheet) -> int:
    """A world or a career that the sheet does not name is taken to be the one that suits it best."""
    worlds = [ORIGINS[sheet.home_world]] if sheet.home_world in ORIGINS else ORIGINS.values()
    careers = [sheet.career] if sheet.career else CAREERS
    return min(_unpaid(sheet, world, career) for world in worlds for career in careers)


def _unpaid(sheet: Sheet, world: Origin, career: str) -> int:
    """A sheet from paper often leaves out its starting XP, so that much is always allowed. Unspent XP says nothing."""
    xp, unpaid = max(sheet.xp_spent, STARTING_XP), max(sheet.fate - max(world.fate), 0)
    for price, points in sorted(_gains(sheet, world, career), key=lambda gain: (gain[0] or 0, -gain[1])):
        if price is not None and price <= xp:
            xp -= price
        else:
            unpaid += points
    return unpaid


def _gains(sheet: Sheet, world: Origin, career: str) -> Iterator[tuple[int | None, int]]:
    """The price and the points of each thing that no die could have given. None is a price that nobody can pay."""
    for key in CHARACTERISTICS:
        prices = iter(CAREERS[career][key])
        for above in range(sheet.rating(key) - world.base(key) - _BEST_2D10, 0, -ADVANCE):
            yield next(prices, None), min(above, ADVANCE)
    psyker = career == "psyker"
    wounds, rating = sheet.wounds - world.wounds - _BEST_1D5, sheet.psy_rating - psyker
    # Each further point of Psy Rating brings powers of its own, in numbers that only the book has.
    powers = 0 if rating > 0 else len(sheet.powers) - psyker * powers_due(sheet.rating("willpower"))
    yield from [(LOWEST_PRICE, 1)] * sum(max(each, 0) for each in (wounds, rating, powers))
