"""Work that goes on after its update is done with. It is stored as an update from the same person, in private."""

from dataclasses import dataclass
from typing import Any

from telegram import Chat, Message, Update

from tgbot import clock
from tgbot.storage.models import Job

_FIELD = "sequel"


@dataclass(frozen=True)
class Sequel:
    name: str
    # JSON. It holds all that the work needs, so that nothing which happens meanwhile can restart it.
    details: dict[str, Any]


def after(update: Update, sequel: Sequel) -> Update:
    user = update.effective_user
    assert user
    message = Message(0, clock.date(), Chat(user.id, Chat.PRIVATE), user)
    made = Update(update.update_id, message, api_kwargs={_FIELD: vars(sequel)})
    made.set_bot(update.get_bot())
    return made


def carried_by(update: Update) -> Sequel | None:
    return Sequel(**update.api_kwargs[_FIELD]) if _FIELD in update.api_kwargs else None


def is_waiting(name: str, user_id: int) -> bool:
    stored = (job.telegram_update for job in Job.select())
    return any(
        each[_FIELD]["name"] == name and each["message"]["from"]["id"] == user_id for each in stored if _FIELD in each
    )
