"""Deleting all that is kept about a person."""

from tgbot.storage.models import Message, Person, Table


def forget(person: Person) -> None:
    """Sheets, seats and participants go with the person. A group's fight keeps its combatants, for the GM to run."""
    Table.delete().where(Table.chat_id == person.id).execute()
    Message.delete().where(Message.chat_id == person.id).execute()
    person.delete_instance()
