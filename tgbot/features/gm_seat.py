"""/gm: as a reply it adds or removes a co-GM; alone it seats a chat administrator."""

from core.refusal import require
from tgbot.delivery import jobs
from tgbot.i18n.language import Reason, phrase
from tgbot.kit import Chats, Feature, Request
from tgbot.kit.guards import Guard, gm
from tgbot.kit.request import meet
from tgbot.services import tables

feature = Feature()


class NoSeat(Reason):
    NOT_AN_ADMINISTRATOR = phrase(
        "Only a chat administrator can take the seat. A GM can also seat you, by replying with /gm."
    )


def _require_right(request: Request) -> None:
    if request.replied_to:
        gm.check(request)
    elif not tables.may_arrange(request.table, request.person):
        is_administrator = request.wait_for(jobs.is_administrator(request.chat_id, request.person.id))
        require(is_administrator, NoSeat.NOT_AN_ADMINISTRATOR)


@feature.command(
    "gm", phrase("take the GM's seat, or add a co-GM"), who=Guard(_require_right, for_gm=True), chats=Chats.GROUPS
)
def seat(request: Request) -> None:
    _, table = request.words, request.table
    if request.replied_to:
        other = meet(request.replied_to)
        if tables.toggle_co_gm(table, other):
            return request.say(_("{name} is a GM now.", name=other.name))
        return request.say(_("{name} is no longer a GM.", name=other.name))
    tables.make_gm(table, request.person)
    return request.say(
        _("GM: {name}", name=", ".join(each.name for each in tables.gms(table))),
        _("Reply to someone's message with /gm to add or remove a co-GM."),
    )
