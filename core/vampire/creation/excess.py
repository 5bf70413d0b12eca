"""How many freebies a sheet is over a legal start.

A sheet does not say which dots were free, which cost freebies and which XP. The cheapest account of it is searched for.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations, product

from core.vampire.creation import budgets
from core.vampire.creation.budgets import BUDGETS, HIGHEST, REPLACES
from core.vampire.sheet import experience, traits
from core.vampire.sheet.sheet import Sheet

# Ways to pay for some dots: freebies -> the least XP that pays for the rest.
Ways = dict[int, int]


def _best(ways: Iterable[tuple[int, int]]) -> Ways:
    """The ways to pay, without any that another beats in both freebies and XP."""
    kept: list[tuple[int, int]] = []
    for freebies, xp in sorted(ways):
        if not kept or xp < kept[-1][1]:
            kept.append((freebies, xp))
    return dict(kept)


@dataclass(frozen=True)
class _Account:
    sheet: Sheet

    def rating(self, key: str) -> int:
        if key == "generation":
            return max(budgets.FIRST_GENERATION - self.sheet.generation, 0) * self.sheet.vampire
        # A Nosferatu's Appearance is never rolled, whatever is written.
        return 0 if key == "appearance" and self.sheet.of_clan("nosferatu") else self.sheet.written(key)

    def innate(self, key: str) -> int:
        return budgets.innate(self.sheet.kind, self.sheet.clan, key)

    def starts(self, key: str, lowest: int) -> Iterator[tuple[int, int]]:
        """Each rating that the trait may have started at, and the XP that it has taken since."""
        dots, xp = max(self.rating(key), lowest), 0
        while xp <= self.sheet.xp_spent:
            yield dots, xp
            if dots == lowest or not (price := experience.least_price(self.sheet, key, dots - 1)):
                return
            dots, xp = dots - 1, xp + price

    def together(self, parts: Iterable[Ways]) -> Ways:
        whole = {0: 0}
        for part in parts:
            sums = ((a + b, x + y) for a, x in whole.items() for b, y in part.items())
            whole = _best(each for each in sums if each[1] <= self.sheet.xp_spent)
        return whole

    def bought(self, key: str, free: int) -> Ways:
        price = budgets.freebie_price(self.sheet.kind, key)
        return {(dots - free) * price: xp for dots, xp in self.starts(key, free)}

    def pool(self, reach: Mapping[str, int], sizes: Iterable[int]) -> dict[int, Ways]:
        """The ways to pay, for each size of a pool of free dots. `reach` is how high those can take each trait."""
        most = max(sizes)
        # Dots in all, and how many of them the pool could pay for -> XP.
        states = {(0, 0): 0}
        for key, highest in reach.items():
            lowest, grown = self.innate(key), dict[tuple[int, int], int]()
            for (dots, xp), ((total, covered), before) in product(self.starts(key, lowest), states.items()):
                state = total + dots - lowest, min(covered + max(min(dots, highest) - lowest, 0), most)
                if before + xp < grown.get(state, self.sheet.xp_spent + 1):
                    grown[state] = before + xp
            states = grown
        price = budgets.freebie_price(self.sheet.kind, next(iter(reach)))
        return {
            size: _best(((total - min(covered, size)) * price, xp) for (total, covered), xp in states.items())
            for size in sizes
        }

    def single(self, reach: Mapping[str, int], size: int) -> Ways:
        return self.pool(reach, [size])[size]

    def prioritised(self, groups: Mapping[str, Sequence[str]], sizes: Sequence[int], highest: int) -> Ways:
        pools = [self.pool(dict.fromkeys(keys, highest), sizes) for keys in groups.values()]
        orders = (zip(pools, order, strict=True) for order in permutations(sizes))
        return _best(way for order in orders for way in self.together(each[size] for each, size in order).items())

    def virtues(self) -> Ways:
        """Where the seven dots went also decides how much Humanity and Willpower were free."""
        held = [*(new if self.rating(new) > self.rating(old) else old for new, old in REPLACES.items()), "courage"]
        lowest = sum(map(self.innate, held))
        # A Virtue may have been lost in play, so the free dots can lie above today's rating.
        spreads = product(*(range(self.innate(key), HIGHEST + 1) for key in held))
        ways: list[tuple[int, int]] = []
        for spread in (each for each in spreads if sum(each) == lowest + budgets.VIRTUE_DOTS):
            free = dict(zip(held, spread, strict=True)) | {"humanity": spread[0] + spread[1], "willpower": spread[2]}
            ways += self.together(self.bought(key, dots) for key, dots in free.items()).items()
        return _best(ways)

    def parts(self) -> Iterator[Ways]:
        sheet, budget = self.sheet, BUDGETS[self.sheet.kind]
        yield self.prioritised(budgets.ATTRIBUTE_GROUPS, budget.attributes, HIGHEST)
        yield self.prioritised(budgets.ABILITY_GROUPS, budget.abilities, budgets.HIGHEST_ABILITY)
        first = budgets.first_disciplines(sheet.kind, sheet.clan)
        yield self.single({key: HIGHEST * (key in first) for key in traits.DISCIPLINES}, budget.disciplines)
        yield self.single(dict.fromkeys(budgets.BACKGROUNDS, HIGHEST), budgets.BACKGROUND_DOTS)
        yield self.virtues()
        for paths in traits.PATHS_OF.values():
            # The highest comes with its Discipline.
            yield from (self.bought(key, 0) for key in sorted(paths, key=self.rating)[:-1])


def freebies_over(sheet: Sheet) -> int:
    """Mortals have no rules of creation, and free-named traits no price."""
    if sheet.kind not in BUDGETS:
        return 0
    account = _Account(sheet)
    allowed = BUDGETS[sheet.kind].freebies + min(sum(sheet.flaws.values()), budgets.MOST_FOR_FLAWS)
    return max(min(account.together(account.parts())) + sum(sheet.merits.values()) - allowed, 0)
