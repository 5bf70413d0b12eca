"""A roll that is being built, what it can still be given, and the buttons that change it."""

from dataclasses import dataclass, field

from core.chronicle.checks import Check
from core.rulesets import RULESETS
from tgbot.games.registry import GAMES
from tgbot.kit import Button

NOTHING = Check((), 0)
DIFFICULTIES = range(2, 11)


@dataclass(frozen=True)
class Building:
    command: str
    game: str
    # The command's arguments on either side of the roll, its later lines, and the answers to its questions.
    before: str = ""
    after: str = ""
    below: str = ""
    chosen: dict[str, str] = field(default_factory=dict)
    # Each button's label, and its roll.
    shortcuts: tuple[tuple[str, str], ...] = ()
    # The sender's own character rolls, so Willpower and the like are theirs to choose here.
    own: bool = False
    with_traits: bool = True
    check: Check = NOTHING
    section: str = ""
    page: int = 0
    # The fields of `check` that may be switched on.
    options: tuple[str, ...] = ()
    with_named: bool = True


class Shortcut(Button, verb="shortcut"):
    roll: str


class OpenSection(Button, verb="section"):
    section: str
    page: int = 0


class PickTrait(Button, verb="trait"):
    trait: str


class Enough(Button, verb="enough"): ...


class Switch(Button, verb="switch"):
    option: str
    value: int


class PickDifficulty(Button, verb="difficulty"):
    difficulty: str


class PickKind(Button, verb="kind"):
    """With none, a named check is made as it stands."""

    kind: str = ""


class PickRating(Button, verb="rating"):
    rating: int


class Cancel(Button, verb="cancel"): ...


def arguments(draft: Building, roll: str) -> str:
    return " ".join(f"{draft.before} {roll} {draft.after}".split())


def trait_menu(draft: Building) -> dict[str, tuple[str, ...]]:
    checks = RULESETS[draft.game].checks
    if checks.name_of(draft.check):
        return {}
    named = {"named_checks": checks.named} if checks.named and draft.with_named and not draft.check.traits else {}
    return GAMES[draft.game].rolls.menu(draft.check.traits) | named


def subtypes(draft: Building) -> list[str]:
    """A named check's circumstances, each of which sets its difficulty."""
    rules = RULESETS[draft.game]
    return list(GAMES[draft.game].rolls.subtypes(rules.form.blank).get(rules.checks.name_of(draft.check) or "", ()))


def ratings_of(draft: Building) -> range:
    checks = RULESETS[draft.game].checks
    return checks.rated.get(checks.name_of(draft.check) or "", range(0))
