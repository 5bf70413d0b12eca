"""Who has a seat at a table: /gm, leaving a group and coming back, and what becomes of the table's cards."""

from core.refusal import require
from tgbot.delivery import jobs
from tgbot.i18n.language import Reason, Words, phrase
from tgbot.i18n.markup import Line, join
from tgbot.kit import (
    Button,
    Chats,
    Close,
    Empty,
    Event,
    Feature,
    Outcome,
    Request,
    Screen,
    View,
    cards,
    find,
    navigation,
)
from tgbot.kit.guards import Guard, gm
from tgbot.kit.incoming import meet
from tgbot.kit.screens import button, grid
from tgbot.services import characters, fights, tables
from tgbot.services.denials import Denied
from tgbot.services.fights import StoredFight
from tgbot.services.seating import seats
from tgbot.services.tables import Person, Table
from tgbot.table import party_card
from tgbot.table.fight_card import publishing

feature = Feature()


def announce_departure(request: Request, table: Table, gm: Person) -> None:
    """Say that a GM has left, in the table's own topic and language, wherever Telegram reported it."""
    _, fight = Words(table.language), fights.running(table, request.dice)
    lines = [_("{name} has left the chat and is no longer a GM.", name=gm.name)]
    if not tables.gms(table):
        lines.append(_.say(Denied.NO_GM.value))
    party_card.announce(table, join("\n", lines), fight.row.post_id if fight else None)


def redraw_all(request: Request, table: Table) -> None:
    """The chronicle's cards, and in a private chat those of the groups' tables that stand there."""
    for each in dict.fromkeys([*tables.of_chronicle(table), *request.on_screen]):
        publishing.refresh(request, fights.running(each, request.dice))
        party_card.refresh(request, each)


def take_cards_from(request: Request, table: Table, person: Person) -> None:
    """Remove the person's private screen, and close any menu that they had open on the table's card."""
    party_card.refresh(request, table)
    for topic in tables.of_chronicle(table):
        if fight := fights.latest(topic, request.dice):
            _take_fight_cards_from(request, fight, person)


def _take_fight_cards_from(request: Request, fight: StoredFight, person: Person) -> None:
    for card in cards.of_fight(fight.row):
        in_their_hands = cards.user_of(card) == person.id and not navigation.state_of(request, card).at_rest
        if card.owner_id == person.id:
            cards.withdraw(card)
        elif in_their_hands:
            cards.withdraw(card)
            publishing.refresh(request, fight)


class NoSeat(Reason):
    NOT_AN_ADMINISTRATOR = phrase(
        "Only a chat administrator can become a GM this way. A GM can also add you, by replying with /gm."
    )
    NOT_YOURS_TO_TAKE = phrase("Only a GM or a chat administrator can remove a GM.")


class Unseat(Button, verb="unseat"):
    person: int


def _is_administrator(request: Request) -> bool:
    return request.wait_for(jobs.is_administrator(request.chat_id, request.person.id))


def _require_right(request: Request) -> None:
    if request.replied_to:
        gm.check(request)
    else:
        allowed = tables.may_arrange(request.table, request.person) or _is_administrator(request)
        require(allowed, NoSeat.NOT_AN_ADMINISTRATOR)


def _require_authority(request: Request) -> None:
    require(tables.is_gm(request.table, request.person) or _is_administrator(request), NoSeat.NOT_YOURS_TO_TAKE)


def _lines(view: View) -> list[Line]:
    _ = view.words
    return [
        _("GM: {name}", name=", ".join(each.name for each in tables.gms(view.table))),
        _("Reply to someone's message with /gm to add or remove a co-GM."),
    ]


def _draw(view: View, draft: Empty) -> Screen:
    """Someone who has gone may have left no message to reply to."""
    _ = view.words
    buttons = (button(_("Remove: {name}", name=each.name), Unseat(each.id)) for each in tables.gms(view.table))
    return Screen(_lines(view), grid(buttons, most=2))


SEATED = feature.state("gms", Empty, who=Guard(_require_authority), draw=_draw)


@feature.command(
    "gm", phrase("become the GM, or add a co-GM"), who=Guard(_require_right, for_gm=True), chats=Chats.GROUPS, acts=True
)
def seat_gm(request: Request) -> Outcome:
    """As a reply it adds or removes a co-GM. Alone it seats a chat administrator, who can then remove the others."""
    _, table = request.words, request.table
    if request.replied_to:
        other = meet(request.replied_to)
        if seats.toggle_co_gm(table, other):
            party_card.refresh(request, table)
            return request.say(_("{name} is a GM now.", name=other.name))
        take_cards_from(request, table, other)
        return request.say(_("{name} is no longer a GM.", name=other.name))
    seats.make_gm(table, request.person)
    party_card.refresh(request, table)
    return SEATED() if tables.gms(table)[1:] else request.say(*_lines(request))


@SEATED.on(Unseat)
def unseat(request: Request, draft: Empty, tapped: Unseat) -> Close:
    _, table = request.words, request.table
    other = find(str(tapped.person), tables.gms(table), lambda each: each.id)
    seats.toggle_co_gm(table, other)
    take_cards_from(request, table, other)
    return Close([_("{name} is no longer a GM.", name=other.name), *_lines(request)])


def _shut_out(table: Table, person: Person) -> None:
    _ = Words(person.language)
    for topic in tables.of_chronicle(table):
        cards.recall(topic, person.id, _("You no longer have a seat at this table."))


@feature.on(Event.WENT)
def went(request: Request) -> None:
    """Leaving ends a seat and both sides' access. The character goes home, and waits for their player's return."""
    for person_id in request.movement.went:
        for seat in seats.seats_in(request.chat_id, person_id):
            seats.vacate(seat)
            if seat.gm:
                announce_departure(request, tables.last_played_in(seat.table), seat.person)
            take_cards_from(request, seat.table, seat.person)
            for character in characters.fighting_at(seat.table, seat.person):
                sheet = characters.OpenSheet(character, request.dice)
                sheet.leave_fight()
                publishing.refresh(request, sheet.fight)
            _shut_out(seat.table, seat.person)


@feature.on(Event.REMOVED)
def removed(request: Request) -> None:
    for seat in seats.suspend(request.chat_id):
        request.watch(seat.table)
        _shut_out(seat.table, seat.person)


@feature.on(Event.RETURNED)
def returned(request: Request) -> None:
    for table in seats.resume(request.chat_id):
        redraw_all(request, table)


@feature.on(Event.CAME)
def came(request: Request) -> None:
    for person_id in request.movement.came:
        seats.come_back(request.chat_id, person_id)
        for seat in seats.seats_in(request.chat_id, person_id):
            request.watch(seat.table)
