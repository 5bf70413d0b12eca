"""Erasing a person's notes from the copies of their sheets that a table keeps. No rule reads the notes."""

import json
from collections.abc import Iterator
from typing import Any

from tgbot.storage.models import (
    Card,
    Character,
    Entry,
    EntrySheet,
    FightRow,
    Participant,
    Person,
    Seat,
    Table,
    Tap,
    UndoState,
)

_NOTES = "notes"


def objects_in(stored: Any) -> Iterator[dict[str, Any]]:
    """Every object of a piece of JSON, at any depth."""
    if isinstance(stored, dict):
        yield stored
        stored = list(stored.values())
    if isinstance(stored, list):
        for each in stored:
            yield from objects_in(each)


def _notes_in(stored: Any) -> set[str]:
    return {each[_NOTES] for each in objects_in(stored) if isinstance(each.get(_NOTES), str)} - {""}


def erase(person: Person, tables: list[Table]) -> None:
    """A copy does not say whose sheet it was, so it is known by its notes: any that the person's sheets have had."""
    fights = list(FightRow.select().where(FightRow.table.in_(tables)))
    notes = _notes_in([each.sheet for each in Character.select().where(Character.owner == person)])
    for change in EntrySheet.select().join(Character).where(Character.owner == person):
        notes |= _notes_in([change.before, change.after])
    for fight in fights:
        notes |= _brought_into(fight, person)
    notes -= _of_others(person, tables, fights)
    if not notes:
        return
    for fight in fights:
        _blank_state(fight, notes)
        for tap in list(Tap.select(Tap.id, Tap.steps).where(Tap.fight == fight)):
            _blank(tap, "steps", notes)
        for before in list(UndoState.select().join(Tap).where(Tap.fight == fight)):
            _blank_state(before, notes)
    with_sheets = Entry.steps.cast("TEXT").contains(f'"{_NOTES}"')
    for entry in list(Entry.select().where(Entry.table.in_(tables), with_sheets)):
        _blank(entry, "steps", notes)
    for card in list(Card.select().where(Card.table.in_(tables) | Card.fight.in_(fights))):
        _blank(card, "draft", notes)


def _brought_into(fight: FightRow, person: Person) -> set[str]:
    """The notes of their combatants, as they were at any step. With no other GM, the NPCs count as theirs."""
    own = list(Participant.select().where(Participant.fight == fight, Participant.person == person))
    other_gms = Seat.select().where(Seat.table == fight.table.first_id, Seat.person != person, Seat.gm | Seat.was_gm)
    npcs_are_theirs = not other_gms.exists()
    ids = {each.combatant for each in own}
    notes = _notes_in([each.sheet for each in own])
    names = {each.character.name for each in own if each.character}
    earlier = UndoState.select().join(Tap).where(Tap.fight == fight)
    for state in (fight.state, *(each.state for each in earlier)):
        for who in json.loads(state)["combatants"]:
            if who["id"] in ids or (who["npc"] and npcs_are_theirs):
                names.add(who["name"])
                notes |= _notes_in(who)
    steps = [step for tap in Tap.select(Tap.steps).where(Tap.fight == fight).order_by(Tap.id) for step in tap.steps]
    # Backwards, since a step that renames someone leads from their later name to the earlier one.
    for step in reversed(steps):
        if step.get("name") in names or (step.get("npc") and npcs_are_theirs):
            names.add(step.get("who", step.get("name")))
            notes |= _notes_in(step)
    return notes


def _of_others(person: Person, tables: list[Table], fights: list[FightRow]) -> set[str]:
    """Two people may have imported the same sheet."""
    others = Seat.select(Seat.person).where(Seat.table.in_(tables), Seat.person != person)
    notes = _notes_in([each.sheet for each in Character.select().where(Character.owner.in_(others))])
    for fight in fights:
        cast = Participant.select().where(Participant.fight == fight, Participant.person != person)
        ids = {each.combatant for each in cast}
        notes |= _notes_in([who for who in json.loads(fight.state)["combatants"] if who["id"] in ids])
    return notes


def _blanked(stored: Any, notes: set[str]) -> bool:
    """Changes it in place, and returns whether there was anything to change."""
    holders = [each for each in objects_in(stored) if isinstance(each.get(_NOTES), str) and each[_NOTES] in notes]
    for each in holders:
        each[_NOTES] = ""
    return bool(holders)


def _blank(row: Tap | Entry | Card, column: str, notes: set[str]) -> None:
    stored = getattr(row, column)
    if _blanked(stored, notes):
        setattr(row, column, stored)
        row.save()


def _blank_state(row: FightRow | UndoState, notes: set[str]) -> None:
    stored = json.loads(row.state)
    if _blanked(stored, notes):
        row.state = json.dumps(stored, ensure_ascii=False, separators=(",", ":"))
        row.save()
