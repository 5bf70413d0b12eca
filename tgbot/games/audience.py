"""Who is reading: in which language, about which game, and with what right to NPCs' numbers."""

from dataclasses import dataclass
from importlib import import_module

from core.fight.contract import AnyRuleset
from core.fight.events import Event
from core.fight.state import AnyCombatant
from core.rulesets import RULESETS
from tgbot.games.contract import GameView
from tgbot.i18n.language import Words

VIEWS: dict[str, GameView] = {game: import_module(f"tgbot.games.{game}.view").VIEW for game in RULESETS}


@dataclass(frozen=True)
class Audience:
    words: Words
    sees_npcs: bool

    @property
    def rules(self) -> AnyRuleset:
        return RULESETS[self.words.game]

    @property
    def view(self) -> GameView:
        return VIEWS[self.words.game]

    def sees(self, who: AnyCombatant) -> bool:
        return self.sees_npcs or not who.npc

    def share_of(self, event: Event) -> Event | None:
        return event if self.sees_npcs else event.public()
