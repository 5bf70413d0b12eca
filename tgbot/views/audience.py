"""Who is reading: in which language, about which game, and with what right to NPCs' numbers."""

from dataclasses import dataclass

from core.fight.contract import AnyRuleset
from core.fight.events import Event
from core.fight.state import AnyCombatant
from core.rulesets import RULESETS
from tgbot.views.dark_heresy.view import DarkHeresyView
from tgbot.views.game import GameView
from tgbot.views.vampire.view import VampireView
from tgbot.words.language import Words

VIEWS: dict[str, GameView] = {"vampire": VampireView(), "dark_heresy": DarkHeresyView()}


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
