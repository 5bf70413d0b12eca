"""Who is reading: in which language, about which game, and with what right to NPCs' numbers."""

from dataclasses import dataclass

from core.chronicle import secrets
from core.fight import codec
from core.fight.contract import AnyRuleset
from core.fight.events import Event
from core.fight.groups import stem
from core.fight.state import AnyCombatant
from core.refusal import require
from core.rulesets import RULESETS
from tgbot.games.contract import Game
from tgbot.games.registry import GAMES
from tgbot.i18n.glossary import spellings
from tgbot.i18n.language import Words
from tgbot.services.denials import Denied


@dataclass(frozen=True)
class Audience:
    words: Words
    sees_npcs: bool
    # What secret checks have left. Open NPCs do not open that.
    sees_secrets: bool = False

    @property
    def rules(self) -> AnyRuleset:
        return RULESETS[self.words.game]

    @property
    def game(self) -> Game:
        return GAMES[self.words.game]

    def sees(self, who: AnyCombatant) -> bool:
        return self.sees_npcs or not who.npc

    def require_sees(self, who: AnyCombatant) -> None:
        require(self.sees(who), Denied.SECRET_NUMBERS, name=who.name)

    def knows_the_kind_of(self, who: AnyCombatant) -> bool:
        """Everyone knows what a Thug is. What a Stranger is, is the GM's secret."""
        stock = (name for key in self.rules.form.templates for name in spellings(self.rules.id, key))
        return self.sees(who) or stem(who.name).lower() in map(str.lower, stock)

    def share_of(self, event: Event) -> Event | None:
        if isinstance(event, secrets.SecretlyTold):
            return self.share_of(codec.load_event(self.rules, event.stored)) if self.sees_secrets else None
        event = event if self.sees_secrets else event.as_known()
        return event if self.sees_npcs else event.public()

    def view_of(self, who: AnyCombatant) -> AnyCombatant:
        return who if self.sees_secrets else secrets.as_known(self.rules, who)
