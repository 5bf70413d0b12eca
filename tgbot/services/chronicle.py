"""A table's history: keeping what happens as entries."""

from collections.abc import Iterable
from dataclasses import replace

from core.chronicle.rest import TimePassed
from core.fight import codec
from core.fight.engine import apply
from core.fight.events import Event
from core.fight.record import write_played
from core.fight.roster import Edit
from core.fight.state import AnyCombatant
from core.rulesets import RULESETS
from core.sheet.sheet import MAX_EFFECTS, Lasts, Sheet
from tgbot.services import tables
from tgbot.services.characters import OpenSheet
from tgbot.services.entries import SeenBy
from tgbot.services.fights import StoredFight
from tgbot.services.party import Happening, Member, Party
from tgbot.storage.models import Entry as Entry
from tgbot.storage.models import EntrySheet


def keep(party: Party, happening: Happening, entry: Entry) -> list[StoredFight]:
    """Store the entry and all that it changes. Returns the fights that have changed."""
    entry.steps = [write_played(each) for each in happening.played]
    entry.events = [codec.dump_event(event) for event in happening.events]
    entry.save()
    changed: list[StoredFight | None] = []
    if happening.in_fight and party.fight:
        party.fight.keep_aside(happening.in_fight, entry)
        changed.append(party.fight)
    for member, after in happening.changed:
        if member.character is None:
            continue
        sheet = after.whole_sheet if member.fighting else _between_fights(member, after)
        old, new = codec.dump_sheet(member.who.whole_sheet), codec.dump_sheet(sheet)
        if old != new:
            EntrySheet.create(entry=entry, character=member.character, before=old, after=new)
        if not member.fighting:
            opened = OpenSheet(member.character, party.dice)
            write(opened, sheet, entry)
            changed.append(opened.fight)
    for event in happening.events:
        if isinstance(event, TimePassed):
            tables.configure(party.table, night=event.night)
    return distinct(changed)


def _between_fights(member: Member, after: AnyCombatant) -> Sheet:
    """With no turns counted at this table, a new effect that would have lasted for some of them lasts for the scene."""
    held = member.who.effects
    effects = tuple(
        each if each in held else replace(each, lasts=each.lasts or Lasts.SCENE, fresh=False) for each in after.effects
    )
    sheet: Sheet = replace(after.sheet, effects=effects[:MAX_EFFECTS], stance=member.sheet.stance)
    return sheet


def write(opened: OpenSheet, whole_sheet: Sheet, entry: Entry | None = None) -> None:
    """Store a sheet where it lives now. A fight takes it as an edit, which its own Undo keeps."""
    if fight := opened.fight:
        fight.keep_aside([apply(fight.rules, fight.state, Edit.to(opened.combatant, whole_sheet), fight.dice)], entry)
    else:
        opened.character.sheet = codec.dump_sheet(whole_sheet)
        opened.character.save()


def distinct(changed: Iterable[StoredFight | None]) -> list[StoredFight]:
    """Each fight once, as it was last loaded."""
    return list({fight.row.id: fight for fight in changed if fight}.values())


def sheets_of(entry: Entry) -> list[EntrySheet]:
    return list(EntrySheet.select().where(EntrySheet.entry == entry).order_by(EntrySheet.id))


def events_of(entry: Entry) -> list[Event]:
    return [codec.load_event(RULESETS[entry.ruleset], each) for each in entry.events]


def has_dice(entry: Entry) -> bool:
    return any("dice" in step for step in entry.steps)


def told_on(card_id: int) -> list[Entry]:
    """The entries that stand on a card, the oldest first."""
    return list(Entry.select().where(Entry.card_id == card_id, ~Entry.undone).order_by(Entry.id))


def standing(ids: Iterable[int]) -> list[Entry]:
    """Those of these entries that are not undone, the oldest first."""
    wanted = list(ids)
    return list(Entry.select().where(Entry.id.in_(wanted), ~Entry.undone).order_by(Entry.id)) if wanted else []


def after(entry: Entry, most: int) -> list[Entry]:
    """The next ones at its table. What only the GM saw follows only such an entry."""
    seen_by = [each for each in SeenBy if each not in (SeenBy.GM, SeenBy.AUTHOR) or entry.seen_by == each]
    later = Entry.select().where(Entry.table == entry.table_id, Entry.id > entry.id, ~Entry.undone)
    return list(later.where(Entry.seen_by.in_(seen_by)).order_by(Entry.id).limit(most))
