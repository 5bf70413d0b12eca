"""The characters that have been read and not yet saved."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum, auto
from typing import Any, Self

from core.fight import codec
from core.fight.contract import AnyRuleset
from core.rulesets import RULESETS
from tgbot.parsing.edits.edit import TypedEdit
from tgbot.parsing.imported import Doubt, Imported
from tgbot.parsing.typed_edits import Question


class PreviewPart(StrEnum):
    SHEET = auto()
    DOUBTS = auto()
    UNREAD = auto()


@dataclass(frozen=True)
class Unsaved:
    """With no `sheet`, nothing has been read yet."""

    ruleset: str = ""
    name: str = ""
    sheet: codec.Json | None = None
    doubts: tuple[Doubt, ...] = ()
    # Those that name a trait come first.
    unread: tuple[str, ...] = ()
    defaults: tuple[str, ...] = ()
    # Its place among the characters that came together.
    number: int = 1

    @classmethod
    def of(cls, read: Imported, number: int) -> Self:
        traits = set(read.unread_traits)
        unread = tuple(sorted(read.unread, key=lambda line: line not in traits))
        return cls(read.ruleset, read.name, codec.dump_sheet(read.sheet), read.doubts, unread, read.defaults, number)

    @property
    def rules(self) -> AnyRuleset:
        return RULESETS[self.ruleset]

    @property
    def loaded(self) -> Any:
        assert self.sheet is not None
        return codec.load_sheet(self.rules, self.sheet)

    @property
    def unsettled(self) -> int:
        return sum(each.leaves_out for each in self.doubts)


@dataclass(frozen=True)
class OpenDoubt:
    """A typed edit that waits for an answer."""

    text: str
    question: Question
    answers: dict[str, str] = field(default_factory=dict)


def _alone(character: Unsaved) -> dict[str, Any]:
    return {each.name: getattr(character, each.name) for each in fields(Unsaved)}


@dataclass(frozen=True)
class Preview(Unsaved):
    """The character that is shown, and the `others` that wait."""

    others: tuple[Unsaved, ...] = ()
    total: int = 1
    part: PreviewPart = PreviewPart.SHEET
    page: int = 0
    asked: OpenDoubt | None = None
    # The pieces of a paste so far, and the length and the time of the last one. Any change ends the paste.
    pasted: str = ""
    last_piece: int = 0
    pasted_at: float = 0

    @classmethod
    def showing(cls, characters: Iterable[Unsaved], total: int) -> Self:
        first, *others = characters
        return cls(**_alone(first), others=tuple(others), total=total)

    @property
    def character(self) -> Unsaved:
        return Unsaved(**_alone(self))

    def changed(self, sheet: Any, edits: Iterable[TypedEdit], settled: Iterable[Doubt]) -> Self:
        keys, gone = {each.key for each in edits}, set(settled)
        doubts = tuple(each for each in self.doubts if each not in gone)
        return replace(
            self,
            sheet=codec.dump_sheet(sheet),
            doubts=doubts,
            defaults=tuple(key for key in self.defaults if key not in keys),
            part=PreviewPart.SHEET if self.part is PreviewPart.DOUBTS and not doubts else self.part,
            asked=None,
            pasted="",
            last_piece=0,
        )
