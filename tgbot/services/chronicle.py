"""A table's history: keeping what happens as entries."""

import json
from collections.abc import Collection, Iterable
from dataclasses import replace

from core.chronicle.chases import ChaseMoved
from core.chronicle.checks import CheckResult
from core.chronicle.contests import ContestsDecided, ContestTied, ContestWon
from core.chronicle.rest import ClockMoved, SceneEnded, SceneOpened, TimePassed
from core.chronicle.rolls import events_about
from core.chronicle.tasks import TaskAdvanced
from core.chronicle.teamwork import TeamScored
from core.fight import codec
from core.fight.engine import apply
from core.fight.events import Event
from core.fight.record import write_played
from core.fight.roster import Edit
from core.fight.state import AnyCombatant
from core.rulesets import RULESETS
from core.sheet.sheet import MAX_EFFECTS, Lasts, Sheet
from tgbot.services import secrets, tables
from tgbot.services.characters import OpenSheet
from tgbot.services.entries import EntryKind, SeenBy, newest_first
from tgbot.services.fights import StoredFight
from tgbot.services.party import Happening, Member, Party
from tgbot.services.story import story_clock
from tgbot.storage.models import Entry as Entry
from tgbot.storage.models import EntrySheet, Table


def keep(party: Party, happening: Happening, entry: Entry) -> list[StoredFight]:
    """Store the entry and all that it changes. Returns the fights that have changed."""
    entry.steps = [write_played(each) for each in happening.played]
    restate(entry, happening.events)
    if secrets.is_a_secret_check(entry) and not party.table.private:
        secrets.conceal(party, happening, entry)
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
        elif isinstance(event, ClockMoved):
            story_clock.set_to(party.table, event.now)
    return distinct(changed)


def restate(entry: Entry, events: Iterable[Event]) -> None:
    entry.events = [codec.dump_event(event) for event in events]
    entry.save()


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


def amending(roll: Entry) -> list[Entry]:
    """The entries in which Fate was spent on it, the oldest first."""
    return list(Entry.select().where(Entry.amends_id == roll.id, ~Entry.undone).order_by(Entry.id))


def is_overruled(entry: Entry) -> bool:
    """Whether it ends with a verdict, gaps, progress or a team's total that its card's next entry has replaced."""
    last = events_of(entry)[-1] if entry.card_id else None
    if not isinstance(last, ContestWon | ContestTied | ContestsDecided | ChaseMoved | TaskAdvanced | TeamScored):
        return False
    later = Entry.select().where(Entry.card_id == entry.card_id, Entry.id > entry.id, ~Entry.undone)
    following = later.order_by(Entry.id).get_or_none()
    return bool(following and (following.amends_id or isinstance(last, TeamScored)))


def last_rest(table: Table) -> TimePassed | None:
    """The chronicle's latest rest that stands, unless there has been a fight since."""
    is_a_rest = (Entry.kind == EntryKind.CHANGE) & Entry.events.cast("TEXT").contains(TimePassed.__name__)
    told = Entry.select().where(Entry.table.in_(tables.ids_in(table.first_id)), ~Entry.undone)
    told = told.where(is_a_rest | (Entry.kind == EntryKind.FIGHT))
    for entry in newest_first(told):
        if entry.kind == EntryKind.FIGHT:
            break
        for event in events_of(entry):
            if isinstance(event, TimePassed):
                return event
    return None


def is_latest_check(roll: Entry, names: Collection[str]) -> bool:
    """Whether the scene still goes on, and the character who has had these names has made no check since.

    What only the GM or its author saw counts only against a roll like it.
    """
    hidden = [each for each in (SeenBy.GM, SeenBy.AUTHOR) if each != roll.seen_by]
    later = Entry.select().where(Entry.table == roll.table_id, Entry.id > roll.id, ~Entry.undone)
    may_count = Entry.kind == EntryKind.FIGHT
    for word in SceneEnded.__name__, TimePassed.__name__, *names:
        may_count |= Entry.events.cast("TEXT").contains(json.dumps(word, ensure_ascii=False))
    for entry in newest_first(later.where(may_count, Entry.seen_by.not_in(hidden))):
        events = events_of(entry)
        if entry.kind == EntryKind.FIGHT or any(isinstance(each, SceneEnded | TimePassed) for each in events):
            return False
        if any(name in each.who for each in events if isinstance(each, SceneOpened) for name in names):
            return False
        if any(isinstance(each, CheckResult) for name in names for each in events_about(name, events)):
            return False
    return True
