"""Tables: their settings, who runs each, and which are a person's."""

from collections.abc import Iterable

from core.refusal import Refusal, require
from core.rulesets import RULESETS
from tgbot.services.denials import Denied
from tgbot.services.entries import SeenBy
from tgbot.services.seating import people, reserves
from tgbot.storage import sql
from tgbot.storage.models import Character
from tgbot.storage.models import Person as Person
from tgbot.storage.models import Table as Table

# A chronicle's settings. Each of its tables has a copy, so that reading one costs no query.
SHARED = ("language", "language_unknown", "ruleset", "house_rules", "open_npcs", "night", "had_gm", "remind_after")

# A condition on a row's `table_id`. It takes the id of the chronicle's first table, twice.
IN_THE_CHRONICLE = "table_id IN (SELECT id FROM game_table WHERE id = ? OR chronicle_id = ?)"
_SEATED_AT = "SELECT game_table.* FROM seat JOIN game_table ON game_table.id = table_id OR chronicle_id = table_id"


def table_at(chat_id: int, thread_id: int, language: str | None) -> Table:
    """`language` counts only for a new table, and a new topic starts in its forum's."""
    known = sql.first(Table, "SELECT * FROM game_table WHERE chat_id = ? AND thread_id = ?", chat_id, thread_id)
    if known:
        return known
    forum = Table.get_or_none(Table.chat_id == chat_id, Table.thread_id == 0)
    language = (forum and people.known_language(forum)) or language
    settings = {"ruleset": next(iter(RULESETS)), **people.language_fields(language)}
    return Table.create(chat_id=chat_id, thread_id=thread_id, undecided=chat_id < 0, **settings)


def of_chronicle(table: Table) -> list[Table]:
    """All the tables of this one's chronicle, the oldest first."""
    first = table.first_id
    return sql.every(Table, "SELECT * FROM game_table WHERE id = ? OR chronicle_id = ? ORDER BY id", first, first)


def ids_in(chronicle_id: int) -> list[int]:
    query = "SELECT id FROM game_table WHERE id = ? OR chronicle_id = ?"
    return [table_id for (table_id,) in sql.run(query, chronicle_id, chronicle_id)]


def one_a_chronicle(among: Iterable[Table]) -> list[Table]:
    """One table for each chronicle among these: whichever comes first."""
    firsts: dict[int, Table] = {}
    for each in among:
        firsts.setdefault(each.first_id, each)
    return list(firsts.values())


def _last_played(table: Table) -> tuple[int, ...]:
    """The place of its last entry or tap in the order of all. What the table has not seen does not count."""
    entry = sql.run(
        "SELECT last_tap, id FROM entry WHERE table_id = ? AND NOT undone AND seen_by IN (?, ?)"
        " ORDER BY id DESC LIMIT 1",
        *(table.id, SeenBy.TABLE.value, SeenBy.TABLE_IN_FULL.value),
    ).fetchone()
    tap = sql.run(
        "SELECT COALESCE(max(id), 0), 0 FROM tap"
        " WHERE NOT undone AND entry_id IS NULL AND fight_id = (SELECT max(id) FROM fight WHERE table_id = ?)",
        table.id,
    ).fetchone()
    return max(tuple(entry or ()), tuple(tap))


def _last_played_first(found: list[Table]) -> list[Table]:
    """Within each chronicle. The chronicles keep their order."""
    ordered = []
    for first in one_a_chronicle(found):
        topics = [each for each in found if each.first_id == first.first_id]
        ordered += sorted(topics, key=_last_played, reverse=True) if len(topics) > 1 else topics
    return ordered


def last_played_in(table: Table) -> Table:
    """The table of this one's chronicle that was played at last."""
    return _last_played_first(of_chronicle(table))[0]


def gms(table: Table) -> list[Person]:
    query = "SELECT person.* FROM person JOIN seat ON person_id = person.id WHERE table_id = ? AND gm ORDER BY seat.id"
    return sql.every(Person, query, table.first_id)


def is_gm(table: Table, person: Person) -> bool:
    if table.private:
        return bool(table.chat_id == person.id)
    return bool(sql.scalar("SELECT gm FROM seat WHERE table_id = ? AND person_id = ?", table.first_id, person.id))


def require_gm(table: Table, person: Person) -> None:
    if not is_gm(table, person):
        seated = gms(table)
        require(seated, Denied.NO_TABLE if may_arrange(table, person) else Denied.NO_GM)
        raise Refusal(Denied.GM_ONLY, name=seated[0].name)


def may_arrange(table: Table, person: Person) -> bool:
    """A new table is anybody's. One whose GM has gone is not, for it holds that GM's secrets."""
    return not table.had_gm or is_gm(table, person)


def require_gm_unless_new(table: Table, person: Person) -> None:
    if not may_arrange(table, person):
        require_gm(table, person)


def set_language(table: Table, person: Person, language: str) -> None:
    if table.private:
        people.set_own_language(person, language)
    configure(table, **people.language_fields(language))


def learn_language(table: Table, person: Person) -> None:
    """A table that has no language takes that of the first person who could choose it."""
    if not person.language_unknown and may_arrange(table, person):
        configure(table, **people.language_fields(person.language))


def configure(table: Table, **settings: object) -> None:
    for name, value in settings.items():
        setattr(table, name, value)
    table.save()
    if shared := {name: value for name, value in settings.items() if name in SHARED}:
        Table.update(**shared).where((Table.id == table.first_id) | (Table.chronicle_id == table.first_id)).execute()
    if "ruleset" in settings:
        reserves.call_up(table)


def _groups(person: Person, condition: str) -> list[Table]:
    query = f"{_SEATED_AT} WHERE person_id = ? AND chat_id < 0 AND {condition} ORDER BY table_id, game_table.id"
    return _last_played_first(sql.every(Table, query, person.id))


def run_by(gm: Person) -> list[Table]:
    """The groups' tables that they run. In these lists a chronicle's come together, the one last played in first."""
    return _groups(gm, "gm")


def of_person(person: Person) -> list[Table]:
    """The groups' tables that they run or play at."""
    return _groups(person, "NOT gone AND (gm OR character_id IS NOT NULL)")


def of_character(character: Character) -> list[Table]:
    """Where the character is seated. The seat that was taken last comes first."""
    query = f"{_SEATED_AT} WHERE character_id = ? AND ruleset = ? AND NOT gone ORDER BY seat.id DESC, game_table.id"
    return _last_played_first(sql.every(Table, query, character.id, character.ruleset))


def on_screen(person: Person, thread_id: int) -> list[Table]:
    """The tables that have a card in this topic of a private chat, the newest first. One's own needs a fight."""
    return sql.every(
        Table,
        "SELECT game_table.* FROM card JOIN message ON message.id = message_id"
        " LEFT JOIN fight ON fight.id = card.fight_id"
        " JOIN game_table ON game_table.id = COALESCE(fight.table_id, card.table_id)"
        " WHERE message.chat_id = ? AND message.thread_id = ?"
        " AND (kind = 'fight' OR kind IN ('party', 'plan', 'journal') AND game_table.chat_id < 0)"
        " ORDER BY message.id DESC",
        *(person.id, thread_id),
    )
