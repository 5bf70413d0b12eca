"""/log: the story for the table, and the record for the GM."""

import json

from tgbot.cards import story
from tgbot.cards.fight import RECAP, Row, audience
from tgbot.i18n.language import phrase
from tgbot.i18n.markup import pages, plain
from tgbot.kit import Button, Feature, Request
from tgbot.kit.guards import anyone
from tgbot.kit.screens import link
from tgbot.services import fights, tables
from tgbot.services.fights import StoredFight

feature = Feature()

_MOST_MESSAGES = 2


class Log(Button, verb="log"): ...


def _send_record(request: Request, fight: StoredFight) -> None:
    """It holds every NPC's numbers, so it goes only to a GM, and only in private."""
    _ = request.own_words
    record = json.dumps(fight.record(), ensure_ascii=False, indent=1).encode()
    caption = _("The full record. `roundkeeper replay` plays it again.")
    request.send_file(request.person.id, "fight.json", record, caption)


@feature.link("log")
def send_record(request: Request, fight_id: int) -> None:
    _send_record(request, fights.run_by(request.person, fight_id, request.dice))


@feature.command("log", phrase("the story of the fight, and its record"), who=anyone)
def log(request: Request) -> None:
    _, fight = request.words, request.last_fight
    reader = audience(request.elsewhere(request.chat_id, request.thread_id, fight))
    lines = [line for tap in fight.whole_story() for line in story.log(reader, tap.events, tap.narration)]
    if len(pages(lines)) > _MOST_MESSAGES:
        text = "\n".join(map(plain, lines)).strip()
        request.send_file(request.chat_id, "fight.txt", text.encode(), _("The story of the fight."))
    else:
        request.say(*(lines if any(lines) else [_("Nothing has happened yet.")]))

    if not tables.is_gm(fight.table, request.person):
        return
    if request.person.reachable:
        _send_record(request, fight)
    else:
        private_chat = link(_("Open the private chat"), request.bot.link(f"log_{fight.row.id}"))
        request.offer_link(_("The GM gets the full record in private."), private_chat)


RECAP.offers(phrase("📜 Log"), Log(), Row.LAST, order=1, when=lambda view: view.fight.state.opened)
RECAP.on(Log, who=anyone)(lambda request, draft, tapped: log(request))
