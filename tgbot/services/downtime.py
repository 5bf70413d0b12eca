"""A table's characters between fights."""

from collections.abc import Iterable
from dataclasses import replace

from core.dice.source import Dice
from core.fight.contract import Step
from core.fight.engine import new_fight, play
from core.fight.events import Event
from core.fight.roster import Join, free_name
from core.fight.state import MAX_COMBATANTS, PARTY, AnyCombatant
from core.refusal import require
from core.rulesets import RULESETS
from tgbot.services import tables
from tgbot.services.characters import OpenSheet
from tgbot.services.denials import Denied
from tgbot.storage.models import Table


class Party:
    """Those who are in no fight, gathered as if in a lobby so that the same rules apply. `save` stores them."""

    def __init__(self, table: Table, dice: Dice) -> None:
        self.rules = RULESETS[table.ruleset]
        self._dice = dice
        self._sheets = [OpenSheet(each, dice) for each in tables.players(table) if each.fight_id is None]
        require(self._sheets, Denied.NO_PARTY)
        self.fight = new_fight(self.rules, table.house_rules.get(table.ruleset, {}))
        for each in self._sheets[:MAX_COMBATANTS]:
            self.take([Join(free_name(self.fight, each.character.name), each.sheet, PARTY)])

    def take(self, steps: Iterable[Step]) -> list[Event]:
        played = play(self.rules, self.fight, steps, self._dice)
        self.fight = played[-1].fight
        return [event for each in played for event in each.events]

    def rest(self, span: str) -> list[tuple[AnyCombatant, AnyCombatant]]:
        """Everyone, before and after."""
        before = self.fight.combatants
        after = tuple(replace(who, sheet=self.rules.downtime.rest(who.sheet, span)) for who in before)
        self.fight = replace(self.fight, combatants=after)
        return list(zip(before, after, strict=True))

    def save(self) -> None:
        for each, who in zip(self._sheets, self.fight.combatants, strict=False):
            each.write(self.rules.after_fight(who.sheet))
