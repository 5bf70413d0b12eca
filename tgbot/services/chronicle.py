"""A table's history: keeping what happens as entries, and taking an entry back."""

from collections.abc import Iterable
from dataclasses import replace

from core.chronicle.clues import Clue
from core.chronicle.rest import TimePassed
from core.dice.source import Dice
from core.fight import codec
from core.fight.events import Event
from core.fight.record import write_played
from core.fight.state import AnyCombatant
from core.refusal import require
from core.rulesets import RULESETS
from core.sheet.sheet import Lasts, Sheet
from tgbot.services import fights, tables
from tgbot.services.characters import OpenSheet
from tgbot.services.denials import Denied
from tgbot.services.entries import EntryKind, SeenBy
from tgbot.services.fights import StoredFight
from tgbot.services.party import Happening, Party
from tgbot.services.taps import ASIDE, UNTOLD
from tgbot.storage.models import Character, EntrySheet, Message, Person, Table, Tap
from tgbot.storage.models import Entry as Entry


def keep(party: Party, happening: Happening, entry: Entry) -> list[StoredFight]:
    """Store the entry and all that it changes. Returns the fights that have changed."""
    entry.steps = [write_played(each) for each in happening.played]
    entry.events = [codec.dump_event(event) for event in happening.events]
    entry.save()
    changed = []
    if happening.in_fight and party.fight:
        party.fight.keep_aside(happening.in_fight, ASIDE if SeenBy(entry.seen_by).is_table else UNTOLD, entry)
        changed.append(party.fight)
    elif happening.changed and party.fight and SeenBy(entry.seen_by).is_table:
        party.fight.keep_place_of(entry)
        changed.append(party.fight)
    for member, after in happening.changed:
        if member.character and not member.fighting:
            changed += _write(party, entry, member.character, after)
    for event in happening.events:
        if isinstance(event, TimePassed):
            tables.configure(party.table, night=event.night)
    return changed


def _between_fights(party: Party, who: AnyCombatant) -> Sheet:
    """What would have lasted for some turns, or to the end of the fight, lasts for the scene."""
    effects = tuple(replace(each, lasts=each.lasts or Lasts.SCENE) for each in who.effects)
    sheet: Sheet = replace(who, effects=effects).lasting_sheet()
    return replace(sheet, stance=party.rules.form.blank.stance)


def _write(party: Party, entry: Entry, character: Character, who: AnyCombatant) -> list[StoredFight]:
    """Another table's fight takes the change as an edit of the sheet, and tells its own table."""
    opened, before = OpenSheet(character, party.dice), character.sheet
    if opened.fight:
        require(who.effects == opened.combatant.effects, Denied.IN_ANOTHER_FIGHT, name=character.name)
    opened.write(who.sheet if opened.fight else _between_fights(party, who))
    # In a fight the stored sheet has not moved, which tells Undo that this change is out of its reach.
    EntrySheet.create(entry=entry, character=character, before=before, after=character.sheet)
    return [opened.fight] if opened.fight else []


def events_of(entry: Entry) -> list[Event]:
    return [codec.load_event(RULESETS[entry.ruleset], each) for each in entry.events]


def has_dice(entry: Entry) -> bool:
    return any("dice" in step for step in entry.steps)


def last_entry(table: Table, *, with_secrets: bool) -> Entry | None:
    seen_by = [each for each in SeenBy if with_secrets or each.is_table]
    standing = Entry.select().where(Entry.table == table, ~Entry.undone, Entry.seen_by.in_(seen_by))
    return standing.order_by(Entry.id.desc()).get_or_none()


def last_change_by(table: Table, person: Person) -> Entry | None:
    changed = Entry.id.in_(EntrySheet.select(EntrySheet.entry)) | Entry.id.in_(Tap.select(Tap.entry))
    changed |= Entry.kind == EntryKind.CLUE
    own = Entry.select().where(Entry.table == table, Entry.author == person, ~Entry.undone, changed)
    return own.where(Entry.seen_by != SeenBy.GM).order_by(Entry.id.desc()).get_or_none()


def is_told_in(entry: Entry, chat_id: int) -> bool:
    return bool(Message.select().where(Message.entry == entry, Message.chat_id == chat_id).exists())


def told_on(card_id: int) -> list[Entry]:
    """The entries that stand on a card, the oldest first."""
    return list(Entry.select().where(Entry.card_id == card_id, ~Entry.undone).order_by(Entry.id))


def standing(ids: Iterable[int]) -> list[Entry]:
    """Those of these entries that are not undone, the oldest first."""
    wanted = list(ids)
    return list(Entry.select().where(Entry.id.in_(wanted), ~Entry.undone).order_by(Entry.id)) if wanted else []


def after(entry: Entry, most: int) -> list[Entry]:
    """The next ones at its table. What only the GM saw follows only such an entry."""
    seen_by = [each for each in SeenBy if each is not SeenBy.GM or entry.seen_by == each]
    later = Entry.select().where(Entry.table == entry.table_id, Entry.id > entry.id, ~Entry.undone)
    return list(later.where(Entry.seen_by.in_(seen_by)).order_by(Entry.id).limit(most))


def undo(entry: Entry, dice: Dice) -> StoredFight | None:
    """Whole or not at all. Returns the fight, if the entry was a step of one."""
    rules, fight = RULESETS[entry.ruleset], None
    for change in EntrySheet.select().where(EntrySheet.entry == entry):
        character = change.character
        tables.require_present(entry.table, character.owner)
        require(character.fight_id is None, Denied.SHEET_IN_FIGHT, name=character.name)
        now, left = (codec.load_sheet(rules, each) for each in (character.sheet, change.after))
        require(now == left and change.before != change.after, Denied.MOVED_ON, name=character.name)
        character.sheet = change.before
        character.save()
    if Tap.select().where(Tap.entry == entry, ~Tap.undone).exists():
        fight = fights.running(entry.table, dice)
        require(fight and fight.last_entry() == entry, Denied.FIGHT_MOVED_ON)
        assert fight
        fight.undo()
    if any(isinstance(event, TimePassed) for event in events_of(entry)):
        tables.configure(entry.table, night=entry.night)
    if notes := [event.note for event in events_of(entry) if isinstance(event, Clue) and event.note]:
        Entry.update(undone=False).where(Entry.id.in_(notes)).execute()
    entry.undone = True
    entry.save()
    return fight
