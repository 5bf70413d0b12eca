"""/log: the story for the table, and the record for the GM."""

import json

from core.fight.events import FightEnded, RoundBegan
from tgbot.cards import story
from tgbot.cards.fight import RECAP, Row, audience
from tgbot.games.audience import Audience
from tgbot.i18n.language import phrase
from tgbot.i18n.markup import Line, pages, plain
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


def _story(reader: Audience, fight: StoredFight) -> list[Line]:
    """A round that had only begun when the fight ended gets no heading."""
    taps = fight.whole_story()
    happened = [event for tap in taps for event in tap.standing]
    last_round = RoundBegan(fight.state.round)
    empty_round = last_round if happened[-2:] == [last_round, FightEnded()] else None
    return [
        line
        for tap in taps
        for line in story.log(reader, (event for event in tap.standing if event != empty_round), tap.narration)
    ]


@feature.command("log", phrase("the story of the fight, and its record"), who=anyone)
def log(request: Request) -> None:
    _, fight = request.words, request.last_fight
    reader = audience(request.elsewhere(request.chat_id, request.thread_id, fight))
    lines = _story(reader, fight)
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
