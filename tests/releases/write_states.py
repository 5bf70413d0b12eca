"""The database at each moment of an evening at which a card first reached a state."""

import json
import lzma
import sqlite3
from contextlib import closing

from core.rulesets import RULESETS
from tests.every_state import EveryState
from tests.releases.write_cards import describe, running_bot
from tgbot.app import FEATURES
from tgbot.storage import models

LANGUAGES = {"vampire": "ru", "dark_heresy": "en"}


def _card(evening, state, message):
    """In the form that `Replay.restore` takes."""
    here = (models.Message.chat_id == message.chat.id) & (models.Message.telegram_id == message.id)
    row = models.Card.select().join(models.Message).where(here).get()
    chats = [describe(chat) for chat in {each.id: each for each in (evening.group, message.chat)}.values()]
    people = [
        {"id": each.id, "first_name": each.name, "language_code": each.user.language_code} for each in evening.people
    ]
    return {
        "state": state,
        "card": row.id,
        "by": row.owner_id or row.draft["used_by"] or message.chat.members[0].id,
        "people": people,
        "chats": chats + [describe(each.private) for each in evening.people if each.id != message.chat.id],
        "chat": message.chat.id,
        "message": message.id,
    }


def _moments(game, database, statements):
    moments = {}

    def watch(state, message):
        if state and state not in moments:
            with closing(sqlite3.connect(database)) as connection:
                dump = [each for each in connection.iterdump() if not each.startswith('INSERT INTO "seen_update"')]
            lines = [statements.setdefault(each, len(statements)) for each in dump]
            moments[state] = _card(evening, state, message) | {"game": game, "dump": lines}

    with running_bot(database) as (stage, dice):
        evening = EveryState(stage, dice, game, LANGUAGES[game], watch)
        evening.play()
    return moments.values()


def write(folder, scratch):
    """The moments share most of their rows, so each lists its statements by number."""
    statements = {}
    moments = [each for game in RULESETS for each in _moments(game, scratch / f"{game}.sqlite3", statements)]
    missed = FEATURES.states.keys() - {each["state"] for each in moments}
    assert not missed, f"No card reached {missed}"
    stored = json.dumps({"statements": list(statements), "moments": moments}, ensure_ascii=False)
    (folder / "states.json.xz").write_bytes(lzma.compress(stored.encode()))
