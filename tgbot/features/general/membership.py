"""Leaving a group ends a seat and both sides' access. The character goes home, and waits for their player's return."""

from tgbot.features.general import seats
from tgbot.kit import Event, Feature, Request
from tgbot.services import characters, tables
from tgbot.table.fight_card import publishing

feature = Feature()


@feature.on(Event.WENT)
def went(request: Request) -> None:
    for person_id in request.movement.went:
        for seat in tables.seats_in(request.chat_id, person_id):
            tables.vacate(seat)
            if seat.gm:
                seats.announce_departure(request, seat.table, seat.person)
            seats.take_cards_from(request, seat.table, seat.person)
            for character in characters.fighting_at(seat.table, seat.person):
                sheet = characters.OpenSheet(character, request.dice)
                sheet.leave_fight()
                publishing.refresh(request, sheet.fight)


@feature.on(Event.CAME)
def came(request: Request) -> None:
    for person_id in request.movement.came:
        tables.come_back(request.chat_id, person_id)
