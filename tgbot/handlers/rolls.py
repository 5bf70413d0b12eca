"""/roll and /odds."""

from core.dice.formula import Formula
from core.fight.checks import Check
from core.fight.state import PARTY, AnyCombatant, Combatant
from core.refusal import require
from core.rulesets import RULESETS
from tgbot.games.audience import VIEWS
from tgbot.handlers import desk, publishing
from tgbot.handlers.visit import Visit
from tgbot.i18n.matching import vocabulary
from tgbot.parsing import rolls
from tgbot.services.characters import OpenSheet
from tgbot.services.denials import Denied
from tgbot.views import rolls as shown


class _Rolling:
    """Plain dice need no sheet, so it is looked up only for the rest."""

    def __init__(self, visit: Visit) -> None:
        text = f"{visit.args}\n{visit.below}"
        self.words, self.name = visit.words, visit.person.name
        self.opened: OpenSheet | None = None
        self.request = (
            rolls.read(self.words, text, {}) if rolls.starts_with_dice(text) else self._with_sheet(visit, text)
        )

    def _with_sheet(self, visit: Visit, text: str) -> rolls.Request:
        character = desk.current_character(visit)
        self.rules = RULESETS[character.ruleset if character else visit.table.ruleset]
        if (game := visit.behind_the_screen) and game.rules is not self.rules:
            self.rules, character = game.rules, None
        self.words = self.words.about(self.rules.id)
        self.who: AnyCombatant = Combatant(0, self.name, PARTY, False, self.rules.form.blank)
        if character:
            self.opened = OpenSheet(character, visit.dice)
            self.who, self.name = self.opened.combatant, character.name
        request = rolls.read(self.words, text, vocabulary(self.rules.id, self.rules.checks.traits(self.who.sheet)))
        require(character or not (isinstance(request.roll, Check) and request.roll.traits), Denied.NO_CHARACTER)
        return request


def roll(visit: Visit) -> None:
    rolling = _Rolling(visit)
    _, wanted = rolling.words, rolling.request.roll
    if isinstance(wanted, Formula):
        lines = shown.rolled(_, wanted, wanted.roll(visit.dice))
    else:
        result, sheet = rolling.rules.checks.roll(rolling.who, wanted, visit.dice)
        lines = VIEWS[_.game].tell(_, result)
        if rolling.opened:
            rolling.opened.write(sheet)
            publishing.publish_if_changed(rolling.opened.game)
    visit.say(shown.heading(rolling.name, rolling.request.comment), *lines)


def odds(visit: Visit) -> None:
    rolling = _Rolling(visit)
    _, wanted = rolling.words, rolling.request.roll
    if isinstance(wanted, Formula):
        visit.say(*shown.odds(_, wanted))
    else:
        visit.say(*VIEWS[_.game].tell(_, rolling.rules.checks.odds(rolling.who, wanted)))
