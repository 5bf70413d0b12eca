"""Undo takes back all that one tap or command did."""

from tgbot.cards import publishing
from tgbot.cards.fight import BOARD, FIGHT, RECAP, Row
from tgbot.i18n.language import phrase
from tgbot.kit import Button, Feature, Request
from tgbot.kit.guards import fight_gm

feature = Feature()


class Undo(Button, verb="undo"): ...


BOARD.offers(phrase("↩️ Undo"), Undo(), Row.LAST)
RECAP.offers(phrase("↩️ Undo"), Undo(), Row.LAST)


@feature.command("undo", phrase("take back the last step"), who=fight_gm)
def undo(request: Request) -> None:
    fight = request.last_fight
    publishing.publish(request, fight, undone=fight.undo())


FIGHT.on(Undo, who=fight_gm)(lambda request, tapped: undo(request))
