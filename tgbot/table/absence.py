"""Marking characters as away or back, in a fight or out of one, and telling their table."""

from collections.abc import Sequence

from core.fight.rulings import Away
from tgbot.i18n.language import Words
from tgbot.i18n.markup import Line
from tgbot.kit import Request
from tgbot.services.by_post import attendance
from tgbot.services.characters import Character, OpenSheet
from tgbot.services.party import Table
from tgbot.table import party_card, redrawing
from tgbot.table.fight_card import publishing


def _sentence(_: Words, characters: Sequence[Character], *, away: bool) -> Line:
    names = ", ".join(each.name for each in characters)
    if away:
        return _("💤 Away: {names}. The table does not wait for them until they next act or /join.", names=names)
    return _("{who} is back at the table.", who=names)


def mark(request: Request, table: Table, characters: Sequence[Character], *, away: bool) -> None:
    """For those in one of the chronicle's fights it is a step, which that fight's card tells."""
    outside = []
    for character in characters:
        opened = OpenSheet(character, request.dice)
        fight = opened.fight
        if fight and fight.table.first_id == table.first_id and opened.combatant.away != away:
            fight.take([Away(opened.combatant.name, away)])
            publishing.refresh(request, fight)
        elif attendance.mark(table, character, away=away):
            outside.append(character)
    if outside:
        party_card.announce(table, _sentence(Words(table.language), outside, away=away))
        redrawing.attendance(request, table)
