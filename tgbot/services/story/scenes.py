"""Scenes, and who is in them. A table may have several open, and a character is in at most one of a chronicle's."""

from collections.abc import Collection
from typing import Any

from core.chronicle.rest import SceneOpened
from core.refusal import Refusal
from tgbot.i18n import word_forms
from tgbot.i18n.language import Reason, phrase
from tgbot.services import tables
from tgbot.storage import sql
from tgbot.storage.models import Character, Entry, Presence, Table
from tgbot.storage.models import SceneRow as SceneRow


class InAnotherScene(Reason):
    MOVED_ON = phrase("This cannot be undone: {name} has entered another scene since.")


def of_chronicle(table: Table) -> Any:
    """All its scenes, the oldest first."""
    return SceneRow.select().where(SceneRow.table.in_(tables.ids_in(table.first_id))).order_by(SceneRow.id)


def _presences(table: Table) -> Any:
    return Presence.select(Presence, SceneRow).join(SceneRow).where(SceneRow.table.in_(tables.ids_in(table.first_id)))


def newest(table: Table) -> SceneRow | None:
    """Of those that are open at this table."""
    query = "SELECT * FROM scene WHERE table_id = ? AND ended_in IS NULL ORDER BY id DESC LIMIT 1"
    return sql.first(SceneRow, query, table.id)


def whereabouts(table: Table) -> dict[int, SceneRow]:
    """By character's id, the scene that they are in, anywhere in the table's chronicle."""
    return {each.character_id: each.scene for each in _presences(table).where(Presence.left_in.is_null())}


def table_of(character: Character, table: Table) -> Table | None:
    """The table of the scene that the character is in, within this table's chronicle."""
    scene = whereabouts(table).get(character.id)
    return scene.table if scene else None


def leave(entry: Entry, characters: Collection[int]) -> None:
    """A scene ends when the last one leaves it."""
    now = whereabouts(entry.table)
    left = {now[each].id for each in characters if each in now}
    leaving = Presence.scene.in_(left) & Presence.character.in_(characters) & Presence.left_in.is_null()
    Presence.update(left_in=entry.id).where(leaving).execute()
    emptied = left - {scene.id for character, scene in now.items() if character not in characters}
    SceneRow.update(ended_in=entry.id).where(SceneRow.id.in_(emptied)).execute()


def begin(entry: Entry, opened: SceneOpened, characters: Collection[int]) -> None:
    leave(entry, characters)
    words = word_forms.bare(opened.title)
    scene = SceneRow.create(
        table=entry.table, entry=entry, title=opened.title, words=words, night=opened.night, clock=opened.clock
    )
    for character in characters:
        Presence.create(scene=scene, character=character)
    entry.scene_id = scene.id
    entry.save()


def end(entry: Entry, scene: SceneRow) -> None:
    Presence.update(left_in=entry.id).where(Presence.scene == scene, Presence.left_in.is_null()).execute()
    scene.ended_in = entry.id
    scene.save()
    entry.scene_id = scene.id
    entry.save()


def take_back(entry: Entry) -> None:
    """Put everyone whom the entry moved where they were before it."""
    moved = list(_presences(entry.table).where((Presence.left_in == entry.id) | (SceneRow.entry == entry)))
    if moved:
        later = Presence.character.in_([each.character_id for each in moved]) & (SceneRow.entry > entry.id)
        if since := _presences(entry.table).where(later).get_or_none():
            raise Refusal(InAnotherScene.MOVED_ON, name=since.character.name)
        Presence.update(left_in=None).where(Presence.left_in == entry.id).execute()
    SceneRow.update(ended_in=None).where(SceneRow.ended_in == entry.id).execute()
    if opened := SceneRow.get_or_none(SceneRow.entry == entry):
        Entry.update(scene_id=None).where(Entry.id >= entry.id, Entry.scene_id == opened.id).execute()
        opened.delete_instance()
