"""The results of one turn, for its line in a chain."""

from dataclasses import dataclass, field

from tgbot.i18n.markup import Line


@dataclass(frozen=True)
class Gist:
    # The attacker's and the target's names -> what each attack did.
    attacks: dict[tuple[str, str], list[Line]] = field(default_factory=dict)
    # By name, for those whose health has changed.
    health: dict[str, Line] = field(default_factory=dict)
