"""Reading a table's entries, as far as the reader may."""

import operator
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import reduce
from typing import Any

from peewee import fn

from tgbot.i18n import word_forms
from tgbot.services import entries, entry_kinds, tables
from tgbot.services.entries import EntryKind, Reader
from tgbot.services.entry_kinds import Only
from tgbot.storage.models import Character, Entry, EntrySheet, FightRow, Participant
from tgbot.storage.models import SceneRow as SceneRow

_SEARCHED_AT_ONCE = 500


class Part(Enum):
    """The parts of a recap, in their order."""

    SCENES = auto()
    NOTES = auto()
    OUTCOMES = auto()
    SHEET = auto()


def _fought(table_id: int) -> Any:
    """A cancelled lobby is no fight. The state's text is searched, as loading every state would be slow."""
    own = FightRow.select(FightRow.id).where(FightRow.table.in_(tables.ids_in(table_id)))
    return own.where(FightRow.state.contains('"opened":true'))


def fight_numbers(table_id: int) -> dict[int, int]:
    """By id, each fight's number in the chronicle whose first table this is."""
    return {fight_id: number for number, fight_id in enumerate(_fought(table_id).order_by(FightRow.id).scalars(), 1)}


def ending_of(fight_id: int) -> Entry | None:
    return Entry.get_or_none(Entry.fight == fight_id)


def _open_to(reader: Reader) -> Any:
    standing = Entry.select().where(Entry.table.in_(tables.ids_in(reader.table)), ~Entry.undone)
    standing = standing.where(Entry.fight.is_null() | Entry.fight.in_(_fought(reader.table)))
    return standing.where(entries.visible(reader.person, gm=reader.gm))


def entry(reader: Reader, entry_id: int) -> Entry | None:
    found: Entry | None = _open_to(reader).where(Entry.id == entry_id).get_or_none()
    return found


def _may_have(word: str) -> Any:
    def begins_a_word(stem: str) -> Any:
        # The first test is much the quickest, and rules out nearly all.
        return Entry.words.contains(stem) & (Entry.words.startswith(stem) | Entry.words.contains(f" {stem}"))

    return reduce(operator.or_, map(begins_a_word, word_forms.stems(word)))


def _with_words(among: Any, words: Sequence[str]) -> Iterator[Entry]:
    """Only the words of the likely entries are read, as there may be thousands of them."""
    likely = among.select(Entry.id, Entry.words).where(*map(_may_have, words))
    for each in entries.newest_first(likely.namedtuples(), _SEARCHED_AT_ONCE):
        if all(word_forms.is_found(word, each.words) for word in words):
            yield Entry.get_by_id(each.id)


def newest_first(reader: Reader, only: Only = Only.ALL, search: str = "", before: int = 0) -> Iterator[Entry]:
    """The entries that the reader may see, with every word of the `search`. They are fetched as needed."""
    found = _open_to(reader).where(entry_kinds.under(only))
    if before:
        found = found.where(Entry.id < before)
    if not search:
        return entries.newest_first(found)
    words = word_forms.words(search)
    return _with_words(found, words) if words else iter(())


def _belongs_to(part: Part, reader: Reader) -> Any:
    """A roll has mattered if it was asked for, had a comment or changed a sheet."""
    changed = EntrySheet.select(EntrySheet.entry)
    match part:
        case Part.SCENES:
            return Entry.id.in_(SceneRow.select(SceneRow.entry).where(SceneRow.table.in_(tables.ids_in(reader.table))))
        case Part.NOTES:
            return Entry.kind == EntryKind.NOTE
        case Part.OUTCOMES:
            mattered = Entry.card_id.is_null(False) | fn.EXISTS(changed.where(EntrySheet.entry == Entry.id))
            mattered |= ~Entry.events.cast("TEXT").contains('"comment":""')
            return Entry.kind.in_([EntryKind.FIGHT, EntryKind.COUNTER]) | ((Entry.kind == EntryKind.ROLL) & mattered)
        case Part.SHEET:
            own = Character.select(Character.id).where(Character.owner == reader.person, ~Character.is_template)
            fought = Participant.select(Participant.fight).where(Participant.character.in_(own))
            return Entry.id.in_(changed.where(EntrySheet.character.in_(own))) | Entry.fight.in_(fought)


def of_part(reader: Reader, part: Part, after: int, before: int) -> Iterator[Entry]:
    """The entries between these two that the reader may see, the newest first."""
    return entries.newest_first(_open_to(reader).where(Entry.id > after, Entry.id < before, _belongs_to(part, reader)))


def scenes_of(some: Sequence[Entry]) -> dict[int, SceneRow]:
    """By the entry's id, the scene that it opened or happened in."""
    opened = SceneRow.entry.in_([each.id for each in some])
    around = SceneRow.id.in_([each.scene_id for each in some if each.scene_id])
    scenes = {each.id: each for each in SceneRow.select().where(opened | around)}
    within = {each.id: scenes[each.scene_id] for each in some if each.scene_id in scenes}
    return within | {each.entry_id: each for each in scenes.values()}
