"""A clue for the table's journal."""

from core.fight.events import Event


class Clue(Event):
    text: str
    # Whose words these are. The id lets them take their name off.
    author: str = ""
    author_id: int | None = None
    # The address of the message that it comes from.
    link: str = ""
    # What was added by whoever kept another's message.
    comment: str = ""
    # The entry of the GM's hidden note, where this reveals one.
    note: int | None = None
