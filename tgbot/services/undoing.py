"""Finding a table's last step and taking it back. Only the fields that it changed go back, and all else is kept."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from core.chronicle.rest import TimePassed
from core.dice.source import Dice
from core.fight import codec
from core.fight.contract import AnyRuleset
from core.fight.engine import Played, apply
from core.fight.record import write_played
from core.fight.roster import Edit
from core.fight.state import AnyCombatant, AnyFight
from core.refusal import Refusal, require
from core.rulesets import RULESETS
from core.sheet.merging import Clash, carry
from core.sheet.sheet import Sheet
from tgbot.i18n.language import Reason, phrase
from tgbot.services import chronicle, entries, fights, participants, tables, taps
from tgbot.services.characters import OpenSheet
from tgbot.services.denials import Denied
from tgbot.services.entry_kinds import KINDS
from tgbot.services.fights import StoredFight
from tgbot.services.seating import seats
from tgbot.storage.models import Entry, EntrySheet, Person, Table
from tgbot.storage.models import Tap as Tap


class InTheWay(Reason):
    EDIT = phrase("This cannot be undone. {name} · {key}: it has been edited on the sheet since.")
    ELSEWHERE = phrase("This cannot be undone. {name} · {key}: it has changed at another table since.")
    NIGHT = phrase("This cannot be undone: more time has passed in another topic since.")
    STEP = phrase("This cannot be undone. {name} · {key}: a later step has changed it.")


def _later_of(entry: Entry | None, fight: StoredFight | None) -> Entry | Tap | None:
    """The entry, or the fight's own last step. The opening of a fight is never taken back."""
    if fight is None:
        return entry
    if entry and entry.fight_id == fight.row.id:
        return taps.last_step(fight.row)
    if fight.state.ended:
        return None if entry and entry.fight_id else entry
    tap = taps.last_step(fight.row)
    if entry is None or entry.fight_id or (tap and tap.id > entry.last_tap):
        return tap
    return entry if entry.id > fight.row.last_entry else tap


def last_step(table: Table, person: Person, dice: Dice, *, in_private: bool) -> Entry | Tap | None:
    """What the person's /undo reaches: for a GM the table's last step, and for a player their own."""
    is_gm = tables.is_gm(table, person)
    seen = Entry.select().where(Entry.table == table, ~Entry.undone, entries.visible(person.id, gm=is_gm))
    if not is_gm:
        seen = seen.where((Entry.author == person) | Entry.fight.is_null(False))
    reached = (
        each
        for each in entries.newest_first(seen)
        if not KINDS[each.kind].is_passed_over(each, person, in_private=in_private)
    )
    return _later_of(next(reached, None), fights.latest(table, dice))


def topic_of_last_step(table: Table, person: Person, dice: Dice) -> Table:
    """In private a chronicle is one table, so Undo goes to the topic with the newest step that it can reach."""

    def order(topic: Table) -> tuple[int, ...]:
        step = last_step(topic, person, dice, in_private=True)
        if isinstance(step, Entry):
            return step.last_tap, step.id
        return (step.id, 0) if step else ()

    topics = tables.of_chronicle(table)
    return max(topics, key=order) if len(topics) > 1 else table


def last_change(fight: StoredFight, gm: Person) -> Entry | Tap | None:
    """What Undo on the fight's card reaches. It also passes over clues, edits and rolls that changed nothing."""
    changed = Entry.id.in_(EntrySheet.select(EntrySheet.entry)) | Entry.id.in_(Tap.select(Tap.entry))
    of_the_fight = ((Entry.id > fight.row.last_entry) & changed) | (Entry.fight == fight.row)
    found = Entry.select().where(
        Entry.table == fight.table, ~Entry.undone, entries.visible(gm.id, gm=True), of_the_fight
    )
    return _later_of(next((each for each in entries.newest_first(found) if not entries.is_quiet(each)), None), fight)


def last_by(person: Person, among: Sequence[Table], dice: Dice) -> Entry | None:
    """Their last entry at these tables, unless a fight there has gone on since: its steps have no author."""
    own = Entry.select().where(Entry.table.in_(among), Entry.author == person, ~Entry.undone)
    entry: Entry | None = own.order_by(Entry.id.desc()).get_or_none()
    if entry is None:
        return None
    steps = (taps.last_step(fight.row) for table in among if (fight := fights.latest(table, dice)))
    return None if any(tap and tap.id > entry.last_tap for tap in steps) else entry


def _in_the_way(clash: Clash, name: str, table: Table, by: Entry | None) -> Refusal:
    if not clash.key:
        return Refusal(Denied.MOVED_ON, name=name)
    why = InTheWay.STEP
    if by and entries.is_quiet(by):
        why = InTheWay.EDIT
    elif by and by.table_id != table.id:
        why = InTheWay.ELSEWHERE
    return Refusal(why, name=name, key=clash.key)


def _edit(fight: StoredFight, who: AnyCombatant, old: Sheet, new: Sheet, by: Entry | None) -> Edit:
    """The edit that makes a change of the sheet over again."""
    try:
        return Edit.to(who, carry(fight.rules.form, old, new, who.whole_sheet))
    except Clash as clash:
        # Which field it is would tell of an NPC's sheet.
        raise _in_the_way(Clash("") if who.npc else clash, who.name, fight.table, by) from None


def _applied(fight: StoredFight, state: AnyFight, edits: list[Edit]) -> list[Played]:
    played = []
    for edit in edits:
        played.append(apply(fight.rules, state, edit, fight.dice))
        state = played[-1].fight
    return played


def _turns(fight: AnyFight) -> object:
    """What an edit cannot make over again."""
    return fight.round, fight.turn, fight.awaited, [(who.fled, who.sheet.stance) for who in fight.combatants]


def _keep_again(fight: StoredFight, tap: Tap, before: AnyFight, after: AnyFight, onto: AnyFight) -> AnyFight:
    """Record a tap afresh as edits of the restored fight, so that the record still replays. Returns the fight."""
    if tap.entry and tap.entry.table_id == fight.table.id and not entries.is_quiet(tap.entry):
        require(_turns(before) == _turns(after), Denied.FIGHT_MOVED_ON)
    edits = []
    for who in onto.combatants:
        was, now = before.get(who.id), after.get(who.id)
        if was and now and (was.name, was.whole_sheet) != (now.name, now.whole_sheet):
            edit = _edit(fight, who, was.whole_sheet, now.whole_sheet, tap.entry)
            edits.append(replace(edit, name=now.name))
    played = _applied(fight, onto, edits)
    if not played:
        tap.delete_instance()
        return onto
    fight.row.depth += 1
    taps.rewrite(tap, fight.row.depth, [write_played(each) for each in played], codec.dump_fight(fight.rules, onto))
    return played[-1].fight


def undo_tap(fight: StoredFight, tap: Tap) -> None:
    """Go back to the fight before the tap, and keep what the later ones did to sheets."""
    row, old, later = fight.row, fight.state, taps.after(tap)
    before = taps.state_before(tap)
    restored = codec.load_fight(fight.rules, before.state)
    since = [*(codec.load_fight(fight.rules, taps.state_before(each).state) for each in later), old]
    tap.undone = True
    tap.save()
    before.delete_instance()
    row.depth = tap.depth - 1
    fight.revised.add(tap.story)
    if taps.events_rewound(taps.told(fight.rules, tap).events):
        fight.rewind_last_tap(0)
    for kept, (was, now) in zip(later, pairwise(since), strict=True):
        restored = _keep_again(fight, kept, was, now, restored)

    away = participants.changes_while_away(row, old, restored)
    fight.become(restored, outdates_buttons=True)
    fight.restore_plans(before.plans, of_a_chain=bool(tap.links))
    if edits := [_edit(fight, who, then, now, None) for who, then, now in away if then != now]:
        fight.keep_aside(_applied(fight, restored, edits))
    house_rules = fight.table.house_rules
    if restored.house_rules != old.house_rules:
        house_rules = {**house_rules, row.ruleset: restored.house_rules}
    tables.configure(fight.table, ruleset=row.ruleset, house_rules=house_rules)


def _cause(rules: AnyRuleset, change: EntrySheet, after: Sheet, before: Sheet) -> Entry | None:
    """The first later entry that touched a field which this one changed."""
    later = EntrySheet.select().join(Entry).where(EntrySheet.character == change.character_id, ~Entry.undone)
    for each in later.where(EntrySheet.id > change.id).order_by(EntrySheet.id):
        try:
            carry(rules.form, after, before, codec.load_sheet(rules, each.after))
        except Clash:
            return each.entry
    return None


def _restore(entry: Entry, change: EntrySheet, dice: Dice) -> StoredFight | None:
    """Take the change back wherever the sheet lives now. Returns the fight, if it is in one."""
    rules, opened = RULESETS[entry.ruleset], OpenSheet(change.character, dice)
    seats.require_present(entry.table, opened.character.owner)
    # Release 0.2 noted a change that it made in another table's fight, but not what the change was.
    require(change.before != change.after, Denied.MOVED_ON, name=opened.name)
    after, before = codec.load_sheet(rules, change.after), codec.load_sheet(rules, change.before)
    try:
        sheet = carry(rules.form, after, before, opened.combatant.whole_sheet)
    except Clash as clash:
        raise _in_the_way(clash, opened.name, entry.table, _cause(rules, change, after, before)) from None
    chronicle.write(opened, sheet)
    return opened.fight


def undo_entry(entry: Entry, dice: Dice) -> list[StoredFight]:
    """Whole or not at all. Returns the fights that have changed."""
    rest = next((each for each in chronicle.events_of(entry) if isinstance(each, TimePassed)), None)
    require(rest is None or rest.night == entry.table.night, InTheWay.NIGHT)
    rewound, in_it = None, set()
    if tap := taps.of_entry(entry):
        rewound = fights.running(entry.table, dice)
        last = taps.last_step(tap.fight)
        if not rewound or rewound.row.id != tap.fight_id or (last and last.depth > tap.depth):
            raise Refusal(Denied.FIGHT_MOVED_ON)
        in_it = {each.character_id for each in chronicle.sheets_of(entry) if each.character.fight_id == tap.fight_id}
        undo_tap(rewound, tap)
    changed = [_restore(entry, each, dice) for each in chronicle.sheets_of(entry) if each.character_id not in in_it]
    KINDS[entry.kind].undo(entry)
    entry.undone = True
    entry.save()
    return chronicle.distinct([rewound, *changed])
