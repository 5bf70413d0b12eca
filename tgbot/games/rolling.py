"""A typed roll meets a sheet: it is read with that sheet's names, and made with its ratings."""

from dataclasses import dataclass, replace
from typing import Any

from core.dice.formula import MAX_DICE, Formula
from core.dice.group import Rolled
from core.dice.source import Dice, NotedDice
from core.fight.checks import Check, Settings
from core.fight.contract import AnyRuleset
from core.fight.events import Event
from core.fight.state import AnyCombatant
from core.refusal import Why, require
from tgbot.games.registry import ROLL_WORDS
from tgbot.i18n.language import Words
from tgbot.i18n.matching import vocabulary
from tgbot.parsing.rolls import Grammar, TypedRoll


@dataclass(frozen=True)
class Made:
    """A roll as one sheet has it, and how it fell each time: faces for plain dice, an event for a check."""

    roll: Formula | Check
    faces: tuple[list[Rolled], ...] = ()
    events: tuple[Event, ...] = ()


def grammar(_: Words, rules: AnyRuleset, sheet: Any) -> Grammar:
    checks, own = rules.checks, ROLL_WORDS[rules.id]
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
            return ROLL_WORDS[self.rules.id].fitted(self.words, roll, sheet)
        return roll.filled(self.rules.checks.numbers(sheet, self.house_rules)) if roll.traits else roll

    def make(self, typed: TypedRoll, dice: Dice) -> tuple[Made, Any]:
        """The result, and the sheet less anything spent."""
        roll, who = self.fitted(typed), self.who
        if isinstance(roll, Formula):
            return Made(roll, tuple(roll.roll(dice, MAX_DICE // typed.times) for _ in range(typed.times))), who.sheet
        events, noted = [], NotedDice(dice)
        for done in range(1, typed.times + 1):
            event, sheet = self.rules.checks.roll(who, roll, noted, self.house_rules)
            # Only the rules know a pool's size, so its first roll tells whether all of them fit the limit.
            require(
                sum(map(len, noted.faces.values())) // done * typed.times <= MAX_DICE, Why.DICE_COUNT, limit=MAX_DICE
            )
            events.append(event)
            who = replace(who, sheet=sheet)
        return Made(roll, events=tuple(events)), who.sheet
