"""What the wizard needs to know of an attack or a power."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence

from core.fight.contract import Step
from core.fight.state import Setting
from core.refusal import Refusal
from core.value import MAX_MODIFIER
from tgbot.games.audience import Audience
from tgbot.i18n.markup import Line
from tgbot.kit import Request
from tgbot.table.action_wizard.draft import Draft

MODIFIER = "modifier"
Options = Mapping[str, Sequence[Setting]]


class Action(ABC):
    """A draft at the table as it is now. Each `with_` gives a changed draft."""

    draft: Draft
    reader: Audience
    step: Step
    # The options that wait under More… until they are set.
    rare_options: Collection[str] = ()

    @property
    def modifiers(self) -> Collection[Setting]:
        return range(-MAX_MODIFIER, MAX_MODIFIER + 1)

    def modified(self, sign: int) -> int | None:
        """The modifier one step up or down, if it may go there."""
        if not self.modifiers:
            return None
        modifier = int(self.value(MODIFIER) or 0) + sign * self.reader.rules.modifier_step
        return modifier if modifier in self.modifiers else None

    @property
    def rolls(self) -> bool:
        return True

    @property
    def refusal(self) -> Refusal | None:
        """Why the rules refuse it, where the draft is shown all the same so that it can be mended."""
        return None

    @property
    @abstractmethod
    def options(self) -> Options:
        """Those that get a button in this chat, each with its values."""

    @property
    @abstractmethod
    def settable(self) -> Options:
        """All that it has. A button may have been drawn before the last change."""

    @abstractmethod
    def value(self, option: str) -> Setting: ...

    @abstractmethod
    def label(self, option: str, value: Setting) -> Line:
        """A value among the option's others."""

    @abstractmethod
    def setting(self, option: str) -> Line:
        """The option as it is set."""

    @abstractmethod
    def with_option(self, option: str, value: Setting) -> Draft: ...

    @property
    @abstractmethod
    def target_names(self) -> Sequence[str]: ...

    @abstractmethod
    def further_targets(self) -> Mapping[str, str]:
        """The names that can be ticked, by their buttons' keys. Empty unless it takes several targets."""

    @abstractmethod
    def with_target(self, name: str, *, on: bool) -> Draft: ...

    @abstractmethod
    def sum(self) -> list[Line]:
        """The pool or the target number, with the odds."""

    @property
    @abstractmethod
    def warning(self) -> Line | None:
        """A risk that must be read before the roll."""

    @abstractmethod
    def take(self, request: Request, step: Step) -> None: ...
