"""What the handlers of a fight's card share: whose move it is, and the ways back to the card's home screen."""

from core.fight.state import AnyCombatant
from core.refusal import Refusal, Why
from tgbot.handlers import publishing
from tgbot.handlers.cards import Place
from tgbot.handlers.visit import Visit
from tgbot.services import tables
from tgbot.services.fights import StoredFight, Told


def publish(visit: Visit, game: StoredFight | None = None, undone: Told | None = None) -> None:
    """A command stands below the card, so its result goes below the command."""
    game = game or visit.game
    at_the_table = visit.chat_id == game.table.chat_id
    publishing.publish(game, anew=bool(visit.command) and at_the_table, undone=undone)
    if visit.command and not at_the_table:
        publishing.lower_gm_screen(game, visit.person)


def own_actor(visit: Visit) -> AnyCombatant:
    """Whoever's turn it is, provided that this person may act for them."""
    fight = visit.game.fight
    if fight.actor is None:
        raise Refusal(Why.NOBODY_CAN_ACT if fight.round else Why.NOT_STARTED)
    visit.game.require_control(visit.person, fight.actor)
    return fight.actor


def show_home(visit: Visit) -> Place:
    game, audience = visit.game, visit.audience
    return visit.show(*publishing.home(visit.card, game, audience, publishing.told(game, audience, game.row.story)))


def actor_back(visit: Visit) -> Place:
    own_actor(visit)
    return show_home(visit)


def gm_back(visit: Visit) -> Place:
    tables.require_gm(visit.game.table, visit.person)
    return show_home(visit)
