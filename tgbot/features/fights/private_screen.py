"""The GM's own copy of the fight's card, with every number in view."""

from tgbot.i18n.language import phrase
from tgbot.kit import Button, Feature, Outcome, Request, navigation
from tgbot.kit.guards import fight_gm
from tgbot.services import fights
from tgbot.table.fight_card import publishing
from tgbot.table.fight_card.states import FIGHT, GM_MENU, MOVES, Row, audience, home

feature = Feature()


class OpenScreen(Button, verb="open"): ...


_LABEL = phrase("🔒 Private screen")
GM_MENU.offers(_LABEL, OpenScreen(), Row.ACTIONS, order=2, when=lambda view: not view.private)
MOVES.offers(_LABEL, OpenScreen(), Row.ACTIONS, order=2, when=lambda view: not audience(view).sees(view.fight.actor))


@FIGHT.on(OpenScreen, who=fight_gm)
def send_link(request: Request, tapped: OpenScreen) -> Outcome:
    """The GM goes on in private, so the table gets its card back."""
    request.open_private_chat(f"gm_{request.fight.row.id}")
    return None if request.card and navigation.in_use_by_another(request, request.card) else home(request)


@feature.link("gm")
def open_screen(request: Request, fight_id: int) -> None:
    publishing.open_private_screen(request, fights.run_by(request.person, fight_id, request.dice))
