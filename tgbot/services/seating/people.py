"""The people whom the bot has met, and their languages."""

from typing import Any

from core.value import MAX_NAME
from tgbot.i18n.language import SOURCE_LANGUAGE
from tgbot.storage import sql
from tgbot.storage.models import Person, Seat, Table


def meet(user_id: int, name: str, language: str | None) -> Person:
    """`language` counts only the first time that Telegram gives it, and only if they have not chosen one."""
    name = name[:MAX_NAME]
    person = sql.first(Person, "SELECT * FROM person WHERE id = ?", user_id)
    if person is None:
        return Person.create(id=user_id, name=name, **language_fields(language))
    if person.name != name:
        person.name = name
        person.save()
    if language and person.language_unknown:
        set_own_language(person, language)
    return person


def language_fields(language: str | None) -> dict[str, Any]:
    return {"language": language or SOURCE_LANGUAGE, "language_unknown": language is None}


def known_language(speaker: Person | Table) -> str | None:
    return None if speaker.language_unknown else speaker.language


def set_reachable(person: Person, reachable: bool) -> None:
    if person.reachable != reachable:
        person.reachable = reachable
        person.save()


def set_own_language(person: Person, language: str) -> None:
    """Tables that they run follow, if those have no language yet."""
    person.language, person.language_unknown = language, False
    person.save()
    run = Seat.select(Seat.table).where(Seat.person == person, Seat.gm)
    waiting = Table.language_unknown & (Table.id.in_(run) | Table.chronicle_id.in_(run))
    Table.update(**language_fields(language)).where((Table.chat_id == person.id) | waiting).execute()
