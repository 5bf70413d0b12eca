"""Reading a typed roll with one sheet's trait names, and making it with that sheet's ratings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

from core.chronicle.checks import Check, Prospect, Settings
from core.chronicle.rolls import Roll
from core.dice.formula import Formula
from core.fight.contract import AnyRuleset
from core.fight.state import AnyCombatant
from core.refusal import require
from tgbot.games.registry import GAMES
from tgbot.games.rolls import NoRoll
from tgbot.i18n.language import Words
from tgbot.parsing.rolls import Grammar, TypedRoll


class Companion(Protocol):
    """Someone who might assist."""

    @property
    def name(self) -> str: ...

    @property
    def sheet(self) -> Any: ...


def grammar(_: Words, rules: AnyRuleset, sheet: Any, company: Sequence[Companion] = ()) -> Grammar:
    names = tuple(each.name for each in company)
    return Grammar(_.about(rules.id), rules, GAMES[rules.id].rolls, sheet, sheet.rolls, names)


@dataclass(frozen=True)
class Roller:
    words: Words
    rules: AnyRuleset
    who: AnyCombatant
    house_rules: Settings
    company: Sequence[Companion] = ()
    # The table may not learn what is on the sheet.
    secret: bool = False

    def fitted(self, typed: TypedRoll) -> Formula | Check:
        roll, sheet = typed.roll, self.who.sheet
        if isinstance(roll, Check):
            own = GAMES[self.rules.id].rolls
            check = (own.discreetly_fitted if self.secret else own.fitted)(self.words, roll, sheet)
            others = {each.name: each.sheet for each in self.company if each.name != self.who.name}
            for name in check.helped_by:
                require(name in others and own.can_help(check, others[name]), NoRoll.CANNOT_HELP, name=name)
            return check
        return roll.filled(self.rules.checks.numbers(sheet, self.house_rules)) if roll.traits else roll

    def prospect(self, check: Check) -> Prospect:
        return self.rules.checks.prospect(self.who, check, self.house_rules)

    def try_out(self, typed: TypedRoll) -> None:
        """Refuses a roll that the sheet could not make, even with Willpower to spend."""
        if isinstance(roll := self.fitted(typed), Check):
            self.rules.checks.odds(self.who, replace(roll, willpower=False))

    def step(self, typed: TypedRoll) -> Roll:
        roll = self.fitted(typed) if isinstance(typed.roll, Check) else typed.roll
        return Roll(self.who.name, roll, typed.comment, typed.times)
