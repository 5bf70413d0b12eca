"""/log: the story for the table, and the record for the GM."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, TypeVar, TypeVarTuple

from core.refusal import require
from tgbot.delivery import jobs
from tgbot.games.audience import Audience
from tgbot.i18n.language import Reason, phrase
from tgbot.i18n.markup import Line, pages, plain
from tgbot.kit import Button, Feature, Go, Outcome, Outdated, Request, Screen, Topic, View
from tgbot.kit.guards import anyone
from tgbot.kit.screens import button, link
from tgbot.kit.states import TABLE_MENU
from tgbot.parsing.arguments import Number
from tgbot.services import fights, journal, reading, tables
from tgbot.services.fights import StoredFight
from tgbot.table import story
from tgbot.table.fight_card.states import RECAP, Row, audience

feature = Feature(topic=Topic.RUNNING)

T = TypeVar("T")
Args = TypeVarTuple("Args")

_MOST_MESSAGES = 2
# Taps times combatants, since one tap may move a whole crowd. Up to this, a fight is written out in a few milliseconds.
_SHORT_FIGHT = 120
_WRITING_SECONDS = 60
_FIGHTS_A_PAGE = 6


class NoLog(Reason):
    NO_SUCH_FIGHT = phrase("There is no fight {number} here. Fights at this table so far: {count}.")


@dataclass(frozen=True)
class FightList:
    # The highest number on the page.
    last: int


class Tell(Button, verb="tell"):
    fight: int


class Turn(Button, verb="turn"):
    last: int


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
    caption = _("The full record. To replay the fight on a computer: <code>roundkeeper replay fight.json</code>")
    request.send_file(request.person.id, "fight.json", record, caption)


@feature.link("log")
def send_record(request: Request, fight_id: int) -> None:
    _send_record(request, fights.run_by(request.person, fight_id, request.dice))


def _lines_or_file(fight_id: int, reader: Audience) -> list[Line] | bytes:
    lines = story.of_fight(reader, reading.fight(fight_id))
    return "\n".join(map(plain, lines)).strip().encode() if len(pages(lines)) > _MOST_MESSAGES else lines


def _tell(request: Request, fight: StoredFight) -> None:
    _, reader = request.words, audience(request.elsewhere(request.chat_id, request.thread_id, fight))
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


def _draw(view: View, listing: FightList) -> Screen:
    _, fought = view.words, list(journal.fight_numbers(view.game_table.first_id).items())
    first = max(listing.last - _FIGHTS_A_PAGE, 0)
    rows = []
    for fight_id, number in reversed(fought[first : listing.last]):
        # The party is much the same in every fight, so NPCs tell them apart.
        names = (who.name for who in sorted(reading.fight(fight_id).state.combatants, key=lambda who: not who.npc))
        rows.append([button(f"{number} · {', '.join(list(names)[:2])}", Tell(fight_id))])
    turns = [button(_("‹ Earlier"), Turn(first))] if first else []
    turns += [button(_("Later ›"), Turn(listing.last + _FIGHTS_A_PAGE))] if listing.last < len(fought) else []
    return Screen([_("📜 The fights of this table:")], [*rows, turns])


LISTING = feature.state("fights", FightList, who=anyone, draw=_draw, card=TABLE_MENU, at_rest=True)


@feature.command("log", phrase("the story of the fight, and its record"), who=anyone)
def log(request: Request, number: Annotated[int, Number(1, 9999)] = 0) -> Outcome:
    fought = list(journal.fight_numbers(request.find_fight(request.groups).first_id))
    require(number <= len(fought), NoLog.NO_SUCH_FIGHT, number=number, count=len(fought))
    fight = reading.fight(fought[number - 1]) if number else request.last_fight
    _tell(request, fight)
    return LISTING(FightList(len(fought))) if not number and set(fought) - {fight.row.id} else None


@LISTING.on(Tell)
def tell(request: Request, draft: object, tapped: Tell) -> None:
    if tapped.fight not in journal.fight_numbers(request.game_table.first_id):
        raise Outdated
    _tell(request, reading.fight(tapped.fight))


@LISTING.on(Turn)
def turn(request: Request, listing: FightList, tapped: Turn) -> Go:
    return LISTING(FightList(tapped.last))


RECAP.offers(phrase("📜 Log"), Log(), Row.LAST, order=1, when=lambda view: view.fight.state.opened)
RECAP.on(Log, who=anyone)(lambda request, draft, tapped: _tell(request, request.fight))
