"""In private, a command that begins with names is about the topic where those characters are."""

from contextlib import suppress

from tgbot.kit import Event, Feature, Request
from tgbot.parsing.names import Unclear
from tgbot.services import tables
from tgbot.services.party import Party, Table
from tgbot.services.story import chronicles
from tgbot.table.lookup import Roster

feature = Feature()


def _has_the_named(request: Request, topic: Table) -> bool:
    with suppress(Unclear):
        members, _ = Roster(request, Party(topic, request.dice), whole_party=True).read(request.args)
        return bool(members) and all(
            each.fighting or (each.character and chronicles.table_of(each.character, topic) == topic)
            for each in members
        )
    return False


@feature.on(Event.COMMAND, when=lambda request: request.args)
def follow_the_names(request: Request) -> None:
    topics = tables.of_person(request.person)
    split = {each.chronicle_id for each in topics}
    request.prefer_topics([each for each in topics if each.first_id in split and _has_the_named(request, each)])
