"""/forget: deleting all that is kept about a person."""

from tgbot.features.general import seats
from tgbot.i18n.language import phrase
from tgbot.kit import Button, Chats, Empty, Feature, Go, Request, Screen, View, cards, navigation
from tgbot.kit.guards import anyone, owner
from tgbot.kit.screens import button
from tgbot.services import fights, forgetting
from tgbot.table import party_card
from tgbot.table.fight_card import publishing
from tgbot.table.sheet_card import SHEET, ShowList

feature = Feature()


class Confirm(Button, verb="confirm"): ...


def _draw(view: View, draft: Empty) -> Screen:
    _ = view.words
    return Screen(
        [
            _("Delete all your sheets, encounters and settings? You will stop being a GM. This cannot be undone."),
            _("Your rolls and hidden notes leave the journals, and your name leaves the clues."),
            _("A character who is in a group's fight stays in it, run by the GM. /export saves a sheet first."),
        ],
        [[button(_("Cancel"), ShowList()), button(_("Yes, delete"), Confirm(), "danger")]],
    )


FORGETTING = feature.state("forgetting", Empty, who=owner, draw=_draw, card=SHEET)


@feature.command("forget", phrase("delete all your data"), who=anyone, chats=Chats.PRIVATE)
def ask(request: Request) -> Go:
    return FORGETTING()


@FORGETTING.on(Confirm)
def forget(request: Request, draft: Empty, tapped: Confirm) -> None:
    _ = request.words
    for card in cards.of_person(request.person.id):
        (cards.withdraw if card == request.card else cards.close)(card)
    played_at = forgetting.tables_of(request.person)
    for table in played_at:
        seats.take_cards_from(request, table, request.person)
    for card in forgetting.reading_their_sheets(request.person):
        cards.withdraw(card)
    naming = [card for table in played_at for card in cards.about(table) if forgetting.is_named(request.person, card)]
    forgetting.forget(request.person, played_at)
    for card in filter(None, (cards.by_id(each.id) for each in naming)):
        if navigation.state_of(request, card).kind.passing:
            cards.close(card)
        elif card.table_id:
            navigation.redraw_elsewhere(request, card)
    for table in played_at:
        publishing.refresh(request, fights.running(table, request.dice))
        party_card.refresh(request, table)
    request.say(_("Done: your sheets and settings are deleted."))
