"""What becomes of a table's cards when its seats or settings change."""

from tgbot.i18n.language import Words
from tgbot.i18n.markup import join
from tgbot.kit import Request, cards, navigation
from tgbot.services import fights, tables
from tgbot.services.denials import Denied
from tgbot.services.tables import Person, Table
from tgbot.table import party_card
from tgbot.table.fight_card import publishing


def announce_departure(request: Request, table: Table, gm: Person) -> None:
    """Say that a GM has left, in the table's own topic and language, wherever Telegram reported it."""
    _, fight = Words(table.language), fights.running(table, request.dice)
    lines = [_("{name} has left the chat and is no longer a GM.", name=gm.name)]
    if not tables.gms(table):
        lines.append(_.say(Denied.NO_GM.value))
    party_card.announce(table, join("\n", lines), fight.row.post_id if fight else None)


def redraw_all(request: Request, table: Table) -> None:
    """The table's cards, and in a private chat those of the groups' tables that stand there."""
    for each in dict.fromkeys([table, *request.on_screen]):
        publishing.refresh(request, fights.running(each, request.dice))
        party_card.refresh(request, each)


def take_cards_from(request: Request, table: Table, person: Person) -> None:
    """Remove the person's private screen, and close any menu that they had open on the table's card."""
    party_card.refresh(request, table)
    fight = fights.latest(table, request.dice)
    if fight is None:
        return
    for card in cards.of_fight(fight.row):
        in_their_hands = cards.user_of(card) == person.id and not navigation.state_of(request, card).at_rest
        if card.owner_id == person.id:
            cards.withdraw(card)
        elif in_their_hands:
            cards.withdraw(card)
            publishing.refresh(request, fight)
