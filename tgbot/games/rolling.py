"""A typed roll meets a sheet: it is read with that sheet's names, and made with its ratings."""

from dataclasses import dataclass
from typing import Any

from core.chronicle.rolls import Roll
from core.dice.formula import Formula
from core.fight.checks import Check, Settings
from core.fight.contract import AnyRuleset
from core.fight.state import AnyCombatant
from tgbot.games.registry import GAMES
from tgbot.i18n.language import Words
from tgbot.i18n.matching import vocabulary
from tgbot.parsing.rolls import Grammar, TypedRoll


def grammar(_: Words, rules: AnyRuleset, sheet: Any) -> Grammar:
    checks, own = rules.checks, GAMES[rules.id].rolls
    return Grammar(
        words=_.about(rules.id),
        traits=vocabulary(rules.id, (*checks.traits(sheet), *own.own_traits(sheet))),
        numbers=vocabulary(rules.id, checks.numbers(sheet)),
        pools=checks.pools,
        grades=checks.grades,
        specialities=own.specialities(sheet),
        open_specialities=own.open_specialities,
    )


@dataclass(frozen=True)
class Roller:
    words: Words
    rules: AnyRuleset
    who: AnyCombatant
    house_rules: Settings

    def fitted(self, typed: TypedRoll) -> Formula | Check:
        roll, sheet = typed.roll, self.who.sheet
        if isinstance(roll, Check):
            return GAMES[self.rules.id].rolls.fitted(self.words, roll, sheet)
        return roll.filled(self.rules.checks.numbers(sheet, self.house_rules)) if roll.traits else roll

    def step(self, typed: TypedRoll) -> Roll:
        roll = self.fitted(typed) if isinstance(typed.roll, Check) else typed.roll
        return Roll(self.who.name, roll, typed.comment, typed.times)
