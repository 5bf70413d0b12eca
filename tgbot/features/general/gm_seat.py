"""/gm: as a reply it adds or removes a co-GM; alone it seats a chat administrator, who can then remove the others."""

from core.refusal import require
from tgbot.delivery import jobs
from tgbot.features.general import seats
from tgbot.i18n.language import Reason, phrase
from tgbot.i18n.markup import Line
from tgbot.kit import Button, Chats, Close, Empty, Feature, Outcome, Request, Screen, View, find
from tgbot.kit.guards import Guard, gm
from tgbot.kit.request import meet
from tgbot.kit.screens import button, grid
from tgbot.services import tables
from tgbot.table import party_card

feature = Feature()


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
    "gm", phrase("become the GM, or add a co-GM"), who=Guard(_require_right, for_gm=True), chats=Chats.GROUPS
)
def seat(request: Request) -> Outcome:
    _, table = request.words, request.table
    if request.replied_to:
        other = meet(request.replied_to)
        if tables.toggle_co_gm(table, other):
            party_card.refresh(request, table)
            return request.say(_("{name} is a GM now.", name=other.name))
        seats.take_cards_from(request, table, other)
        return request.say(_("{name} is no longer a GM.", name=other.name))
    tables.make_gm(table, request.person)
    party_card.refresh(request, table)
    return SEATED() if tables.gms(table)[1:] else request.say(*_lines(request))


@SEATED.on(Unseat)
def unseat(request: Request, draft: Empty, tapped: Unseat) -> Close:
    _, table = request.words, request.table
    other = find(str(tapped.person), tables.gms(table), lambda each: each.id)
    tables.toggle_co_gm(table, other)
    seats.take_cards_from(request, table, other)
    return Close([_("{name} is no longer a GM.", name=other.name), *_lines(request)])
