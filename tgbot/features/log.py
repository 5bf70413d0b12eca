"""/log: the story for the table, and the record for the GM."""

import json
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from core.fight.events import FightEnded, RoundBegan
from tgbot.cards import story
from tgbot.cards.fight import RECAP, Row, audience
from tgbot.delivery import jobs
from tgbot.games.audience import Audience
from tgbot.i18n.language import phrase
from tgbot.i18n.markup import Line, pages, plain
from tgbot.kit import Button, Feature, Request, Topic
from tgbot.kit.guards import anyone
from tgbot.kit.screens import link
from tgbot.services import fights, reading, tables
from tgbot.services.fights import StoredFight

feature = Feature(topic=Topic.FIGHTS)

T = TypeVar("T")
Args = TypeVarTuple("Args")

_MOST_MESSAGES = 2
# Taps times combatants, since one tap may move a whole crowd. Up to this, a fight is written out in a few milliseconds.
_SHORT_FIGHT = 120
_WRITING_SECONDS = 60


class Log(Button, verb="log"): ...


def _written(request: Request, fight: StoredFight, write: Callable[[int, *Args], T], *args: *Args) -> T:
    if fight.row.depth * len(fight.state.combatants) <= _SHORT_FIGHT:
        return write(fight.row.id, *args)
    return request.wait_for(jobs.compute(write, fight.row.id, *args, seconds=_WRITING_SECONDS))


def _record(fight_id: int) -> bytes:
    return json.dumps(reading.fight(fight_id).record(), ensure_ascii=False, indent=1).encode()


def _send_record(request: Request, fight: StoredFight) -> None:
    """It holds every NPC's numbers, so it goes only to a GM, and only in private."""
    _ = request.own_words
    record = _written(request, fight, _record)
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


def _lines_or_file(fight_id: int, reader: Audience) -> list[Line] | bytes:
    lines = _story(reader, reading.fight(fight_id))
    return "\n".join(map(plain, lines)).strip().encode() if len(pages(lines)) > _MOST_MESSAGES else lines


@feature.command("log", phrase("the story of the fight, and its record"), who=anyone)
def log(request: Request) -> None:
    _, fight = request.words, request.last_fight
    reader = audience(request.elsewhere(request.chat_id, request.thread_id, fight))
    told = _written(request, fight, _lines_or_file, reader)
    if isinstance(told, bytes):
        request.send_file(request.chat_id, "fight.txt", told, _("The story of the fight."))
    else:
        request.say(*(told if any(told) else [_("Nothing has happened yet.")]))

    if not tables.is_gm(fight.table, request.person):
        return
    if request.person.reachable:
        _send_record(request, fight)
    else:
        private_chat = link(_("Open the private chat"), request.bot.link(f"log_{fight.row.id}"))
        request.offer_link(_("The GM gets the full record in private."), private_chat)


RECAP.offers(phrase("📜 Log"), Log(), Row.LAST, order=1, when=lambda view: view.fight.state.opened)
RECAP.on(Log, who=anyone)(lambda request, draft, tapped: log(request))
