"""Each game's part in reading a typed roll."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from core.chronicle.checks import Check
from tgbot.i18n.language import Reason, Words, phrase
from tgbot.i18n.matching import Vocabulary


class NoRoll(Reason):
    UNTRAINED = phrase("“{skill}” is an advanced skill, and it is not on the sheet. Untrained, there is no roll.")
    WHICH_SPECIALITY = phrase("Name the specialty. The sheet has: {options}.")
    NAME_SPECIALITY = phrase("Name the specialty of “{skill}” in brackets.")
    CANNOT_HELP = phrase("{name} cannot help: a helper is another character of the party, and has the skill.")
    NO_CHARACTERISTIC = phrase("I do not know which characteristic “{skill}” tests. Add it: {example}")


class RollWords:
    """What a game adds to the names of its traits. By default, nothing."""

    # Whether any text can be a subtype.
    open_subtypes = False

    def own_traits(self, sheet: Any) -> Iterable[str]:
        """What else can be rolled from this sheet, under a name that its owner gave it."""
        return ()

    def shadowed(self, sheet: Any) -> Collection[str]:
        """Traits that give way to another of the same name on this sheet."""
        return ()

    def subtypes(self, sheet: Any) -> Mapping[str, Vocabulary[str]]:
        """The traits that come in kinds, and the kinds that are known for each."""
        return {}

    def fitted(self, _: Words, check: Check, sheet: Any) -> Check:
        """The check as this sheet makes it. Refuses one that it cannot make."""
        return check

    def discreetly_fitted(self, _: Words, check: Check, sheet: Any) -> Check:
        """The same for a sheet that is secret, so that neither a refusal nor the title tells what is on it."""
        return self.fitted(_, check, sheet)

    def can_help(self, check: Check, sheet: Any) -> bool:
        return False

    def menu(self, chosen: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
        """The traits that buttons offer after those, by section. With none, the roll has all that it takes."""
        return {}

    def title(self, _: Words, check: Check) -> str | None:
        """What is rolled, where its terms might not say."""
        return None

    def warning(self, _: Words, check: Check) -> str | None:
        """What is at stake, for whoever is asked to roll it."""
        return None
