"""Characters that are being made step by step: one for each person and game, kept apart from any card."""

from dataclasses import dataclass, field

from core.sheet.creation import Draft
from core.value import adapter
from tgbot.storage.models import Person


@dataclass(frozen=True)
class BeforeRandom:
    """The character as it was before Random redid a finished step."""

    step: str
    draft: Draft
    name: str


@dataclass(frozen=True)
class HalfMade:
    draft: Draft = field(default_factory=Draft)
    name: str = ""
    # Where they left off.
    step: str = ""
    # Kept until something else is changed.
    before_random: BeforeRandom | None = None


def of(person: Person) -> dict[str, HalfMade]:
    """The person's half-made characters, by ruleset."""
    return {game: adapter(HalfMade).validate_python(stored) for game, stored in (person.drafts or {}).items()}


def keep(person: Person, ruleset: str, made: HalfMade) -> None:
    person.drafts = {**(person.drafts or {}), ruleset: adapter(HalfMade).dump_python(made, mode="json")}
    person.save()


def discard(person: Person, ruleset: str) -> None:
    person.drafts = {game: stored for game, stored in (person.drafts or {}).items() if game != ruleset} or None
    person.save()
