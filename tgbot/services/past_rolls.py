"""What a person has rolled lately, from the table's entries."""

from dataclasses import fields

from core.chronicle.rolls import Roll
from core.value import read
from tgbot.services.entries import EntryKind, SeenBy
from tgbot.services.party import Party
from tgbot.storage.models import Entry, Person

_LOOKED_AT, _MOST = 30, 4


def recent(party: Party, person: Person, name: str, *, with_secrets: bool) -> list[Roll]:
    """Different rolls that they made for the character of that name, the newest first."""
    seen_by = [each for each in SeenBy if with_secrets or each.is_table]
    own = Entry.select(Entry.steps).where(
        Entry.table == party.table,
        Entry.author == person,
        Entry.kind == EntryKind.ROLL,
        Entry.ruleset == party.rules.id,
        Entry.seen_by.in_(seen_by),
        ~Entry.undone,
    )
    found: dict[object, Roll] = {}
    for entry in own.order_by(Entry.id.desc()).limit(_LOOKED_AT):
        for step in entry.steps:
            if step["do"] == Roll.do and step["who"] == name:
                roll = read(Roll, {each.name: step[each.name] for each in fields(Roll) if each.name in step})
                found.setdefault((roll.roll, roll.times), roll)
    return list(found.values())[:_MOST]
