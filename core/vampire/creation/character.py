"""A draft read as a character: its ratings, and where one more dot may go."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from core.frozen import replace
from core.refusal import Refusal
from core.sheet.creation import Draft
from core.vampire.creation import budgets
from core.vampire.creation.budgets import BUDGETS, FLAWS, MERITS, REPLACES
from core.vampire.sheet import traits
from core.vampire.sheet.sheet import Kind, Sheet

DOT_STEPS = ("attributes", "abilities", "disciplines", "backgrounds", "virtues")
# In order. What one of them allows depends only on those before it.
SPENDING = (*DOT_STEPS, "merits", "freebies")
PRIORITIES: dict[str, Mapping[str, tuple[str, ...]]] = {
    "attributes": budgets.ATTRIBUTE_GROUPS,
    "abilities": budgets.ABILITY_GROUPS,
}
_RIVALS = REPLACES | {old: new for new, old in REPLACES.items()}


class NoDot(Enum):
    AT_THE_TOP = auto()
    NONE_LEFT = auto()
    NOT_TAKEN = auto()
    OTHER_VIRTUE = auto()
    TOO_DEAR = auto()
    TOO_MANY_FLAWS = auto()


@dataclass(frozen=True)
class Fledgling:
    draft: Draft

    def chosen(self, step: str) -> str:
        return str(self.draft.at(step).get(step, ""))

    @property
    def kind(self) -> Kind:
        return Kind(self.chosen("kind") or Kind.VAMPIRE)

    def dots(self, step: str) -> dict[str, int]:
        return {key: int(dots) for key, dots in self.draft.at(step).items()}

    def plus(self, step: str, key: str, dots: int = 1) -> "Fledgling":
        now = self.dots(step)
        now[key] = now.get(key, 0) + dots
        return Fledgling(self.draft.with_picks(step, {each: n for each, n in now.items() if n}))

    def _replaced(self, virtue: str) -> bool:
        """Conscience and Self-Control give way to a Path's Virtue as soon as that has a dot."""
        taken = self.dots("virtues")
        return virtue not in taken if virtue in REPLACES else _RIVALS.get(virtue) in taken

    def before_freebies(self, key: str) -> int:
        if key == "humanity":
            return sum(map(self.before_freebies, _RIVALS))
        if key == "willpower":
            return self.before_freebies("courage")
        if key in _RIVALS and self._replaced(key):
            return 0
        spent = sum(int(self.draft.picks.get(step, {}).get(key, 0)) for step in DOT_STEPS)
        return budgets.innate(self.kind, self.chosen("clan"), key) + spent

    def rating(self, key: str) -> int:
        return self.before_freebies(key) + self.dots("freebies").get(key, 0)

    def groups(self, step: str) -> dict[str, tuple[str, ...]]:
        """What the step offers to a character of this kind and clan."""
        clan, barred = self.chosen("clan"), {"generation", *budgets.UNDEAD_ONLY}
        if self.kind is Kind.VAMPIRE:
            barred = {"appearance"} if clan == "nosferatu" else {"status"} if clan == "caitiff" else set()
        by_step: dict[str, Mapping[str, tuple[str, ...]]] = {
            **PRIORITIES,
            "disciplines": {"": budgets.first_disciplines(self.kind, clan)},
            "backgrounds": {"": budgets.BACKGROUNDS},
            "virtues": {"": traits.VIRTUES},
            "merits": {"merits": tuple(MERITS), "flaws": tuple(FLAWS)},
            "freebies": {
                "attributes": traits.ATTRIBUTES,
                **budgets.ABILITY_GROUPS,
                "disciplines": traits.DISCIPLINES,
                "backgrounds": budgets.BACKGROUNDS,
                "virtues": (*(key for key in traits.VIRTUES if not self._replaced(key)), *traits.TRACKS),
            },
        }
        return {group: tuple(key for key in keys if key not in barred) for group, keys in by_step[step].items()}

    def offered(self, step: str) -> list[str]:
        return [key for keys in self.groups(step).values() for key in keys]

    def price(self, key: str) -> int:
        """A dot's, Merit's or Flaw's price in freebies."""
        return MERITS.get(key) or -FLAWS.get(key, 0) or budgets.freebie_price(self.kind, key)

    def left(self, step: str) -> dict[str, int]:
        """The group with the most dots has the first priority, so nobody has to rank them beforehand."""
        budget, dots = BUDGETS[self.kind], self.dots(step)
        if step in PRIORITIES:
            spent = {group: sum(dots.get(key, 0) for key in keys) for group, keys in PRIORITIES[step].items()}
            allowed = dict(zip(sorted(spent, key=lambda group: -spent[group]), getattr(budget, step), strict=True))
            return {group: allowed[group] - spent[group] for group in spent}
        if step in DOT_STEPS:
            whole = {"backgrounds": budgets.BACKGROUND_DOTS, "virtues": budgets.VIRTUE_DOTS}
            return {"dots": whole.get(step, budget.disciplines) - sum(dots.values())}
        bought = self.dots("merits") | self.dots("freebies")
        return {"freebies": budget.freebies - sum(self.price(key) * n for key, n in bought.items())}

    def fault(self, step: str, key: str) -> Refusal | None:
        """Why an offered key cannot have one more dot. The later steps have to be empty."""
        after = self.plus(step, key)
        highest = budgets.HIGHEST_TRACK if key in traits.TRACKS else budgets.HIGHEST
        highest = {"abilities": budgets.HIGHEST_ABILITY, "merits": 1}.get(step, highest)
        if step == "virtues" and _RIVALS.get(key) in self.dots(step):
            return Refusal(NoDot.OTHER_VIRTUE, key=_RIVALS[key])
        if (after.dots(step)[key] if step == "merits" else after.rating(key)) > highest:
            return Refusal(NoDot.AT_THE_TOP, key=key, limit=highest)
        if key in FLAWS and sum(FLAWS.get(each, 0) for each in after.dots(step)) > budgets.MOST_FOR_FLAWS:
            return Refusal(NoDot.TOO_MANY_FLAWS, limit=budgets.MOST_FOR_FLAWS)
        if min(after.left(step).values()) >= 0:
            return None
        if step in DOT_STEPS:
            return Refusal(NoDot.NONE_LEFT, key=key)
        return Refusal(NoDot.TOO_DEAR, key=key, price=self.price(key), left=self.left(step)["freebies"])

    def sheet(self) -> Sheet:
        rated = {key: self.rating(key) for key in traits.TRAITS}
        taken = self.dots("merits")
        blood = int(self.chosen("blood") or 0) if self.kind is Kind.VAMPIRE else 0
        sheet = Sheet(
            kind=self.kind,
            clan=self.chosen("clan"),
            nature=self.chosen("nature"),
            demeanor=self.chosen("demeanor"),
            generation=budgets.FIRST_GENERATION - self.rating("generation"),
            traits={key: dots for key, dots in rated.items() if dots or key in traits.WHEN_ABSENT},
            merits={key: points for key, points in MERITS.items() if key in taken},
            flaws={key: points for key, points in FLAWS.items() if key in taken},
        )
        return replace(sheet, blood=blood) if blood else sheet
