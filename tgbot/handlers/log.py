"""/log: the story for the table, and the record for the GM."""

import json

from tgbot.cards import story
from tgbot.handlers import publishing
from tgbot.handlers.cards import Place
from tgbot.handlers.visit import Visit
from tgbot.i18n.markup import pages, plain
from tgbot.kit.screens import Screen, link
from tgbot.services import tables
from tgbot.services.fights import StoredFight

_MOST_MESSAGES = 2


def send_record(visit: Visit, game: StoredFight) -> None:
    """It holds every NPC's numbers, so it goes only to a GM, and only in private."""
    tables.require_gm(game.table, visit.person)
    _ = visit.own_words
    record = json.dumps(game.record(), ensure_ascii=False, indent=1).encode()
    visit.send_file(visit.person.id, "fight.json", record, _("The full record. `roundkeeper replay` plays it again."))


def log(visit: Visit) -> None:
    game = visit.last_game
    audience = publishing.gm_audience(game, visit.person) if visit.private else publishing.table_audience(game)
    _ = audience.words
    lines = [line for tap in game.whole_story() for line in story.log(audience, tap.events, tap.narration)]
    if len(pages(lines)) > _MOST_MESSAGES:
        visit.send_file(
            visit.chat_id, "fight.txt", "\n".join(map(plain, lines)).strip().encode(), _("The story of the fight.")
        )
    else:
        visit.say(*(lines if any(lines) else [_("Nothing has happened yet.")]))
    if not tables.is_gm(game.table, visit.person):
        return
    if visit.person.reachable:
        send_record(visit, game)
    else:
        rows = [[link(_("Open the private chat"), visit.start_link(f"log_{game.row.id}"))]]
        visit.offer(Screen([_("The GM gets the full record in private.")], rows), Place.HELP)
