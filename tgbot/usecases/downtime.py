"""Steps taken on sheets between fights, by the same rules as in one."""

from collections.abc import Iterable

from core.dice.source import Dice
from core.fight.contract import Step
from core.fight.engine import new_fight, play
from core.fight.events import Event
from core.fight.roster import Join, free_name
from core.fight.state import PARTY
from core.rulesets import RULESETS
from tgbot.storage.models import Character
from tgbot.usecases.characters import OpenSheet


class Downtime:
    """Characters who are in no fight, gathered as if in a lobby."""

    def __init__(self, ruleset: str, characters: Iterable[Character], dice: Dice) -> None:
        self.rules = RULESETS[ruleset]
        self._dice = dice
        self._sheets = [OpenSheet(each, dice) for each in characters if each.fight_id is None]
        self.fight = new_fight(self.rules, {})
        for each in self._sheets:
            name = free_name(self.fight, each.character.name)
            self.take([Join(name, each.sheet, PARTY)])

    def take(self, steps: Iterable[Step]) -> list[Event]:
        """Nothing is stored until `save`."""
        played = play(self.rules, self.fight, steps, self._dice)
        self.fight = played[-1].fight if played else self.fight
        return [event for each in played for event in each.events]

    def save(self) -> None:
        for each, who in zip(self._sheets, self.fight.combatants, strict=True):
            each.write(self.rules.after_fight(who.sheet))
