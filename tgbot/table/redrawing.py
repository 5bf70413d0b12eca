"""Redrawing the cards that show a character, other than their fight's."""

from collections.abc import Iterable

from core.fight.state import AnyCombatant, AnyFight
from core.sheet.merging import differing
from tgbot.kit import Event, Request, navigation
from tgbot.services import tables
from tgbot.services.characters import Character
from tgbot.services.fights import StoredFight
from tgbot.services.party import Table
from tgbot.table import party_card, sheet_card


def characters(request: Request, changed: Iterable[Character], *also: Table) -> None:
    """Their owners' sheet cards, and the party's card wherever they sit and at the tables in `also`."""
    seated_at = list(also)
    for character in changed:
        sheet_card.refresh(request, character)
        seated_at += tables.of_character(character)
    for table in tables.one_a_chronicle(seated_at):
        party_card.refresh(request, table)


def attendance(request: Request, table: Table) -> None:
    """The cards that show who is away, or that may have been waiting for them."""
    party_card.refresh(request, table)
    request.turn_to(table)
    navigation.notify(request, Event.ATTENDANCE)


def _roster(fight: AnyFight) -> object:
    return fight.opened, fight.ended, {who.id: who.name for who in fight.combatants}


def _looks_changed(before: AnyCombatant | None, now: AnyCombatant) -> bool:
    return before is None or before.effects != now.effects or any(differing(before.sheet, now.sheet))


def after_a_step(request: Request, fight: StoredFight) -> None:
    """The party's card has no numbers for those in a started fight, so a turn there leaves it alone."""
    before, now = fight.as_loaded, fight.state
    if not now.opened or _roster(before) != _roster(now):
        characters(request, fight.characters().values(), fight.table)
    elif changed := [who.id for who in now.combatants if not who.npc and _looks_changed(before.get(who.id), who)]:
        for combatant, character in fight.characters().items():
            if combatant in changed:
                sheet_card.refresh(request, character)
    if fight.attendance_changed:
        attendance(request, fight.table)
