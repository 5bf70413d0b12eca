"""A card that a release left open, in any of its states, is still drawn from its draft."""

import json
import logging
import lzma
from contextlib import closing

import pytest
from peewee import SqliteDatabase

from tests.releases.dumps import RELEASES
from tests.releases.write_cards import Replay, buttons, running_bot
from tgbot.app import FEATURES
from tgbot.kit import cards
from tgbot.kit.buttons import Back, ButtonData, TurnNames
from tgbot.storage import schema

# These only have their card drawn again. `test_roll_cards` plays such cards on.
RETIRED = {
    "asked": {"roll", "fate", "again"},
    "contest": {"roll", "fate"},
    "task": {"roll", "fate"},
    "tested": {"fate"},
}


@pytest.mark.long
@pytest.mark.parametrize("game", ["vampire", "dark_heresy"])
@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
def test_every_card_is_redrawn_and_its_buttons_are_understood(release, game, tmp_path, caplog):
    stored = json.loads(lzma.decompress((release / "states.json.xz").read_bytes()))
    moments = [each for each in stored["moments"] if each["game"] == game]
    assert len(moments) > 50
    with running_bot(tmp_path / "bot.sqlite3") as (stage, dice):
        replay = Replay(stage, dice, tmp_path / "bot.sqlite3")
        for moment in moments:
            with closing(SqliteDatabase(":memory:")) as old:
                old.connection().executescript("\n".join(stored["statements"][at] for at in moment["dump"]))
                schema.migrate(old)
                old.execute_sql("UPDATE message SET text = '' WHERE id IN (SELECT message_id FROM card)")
                old.connection().backup(replay.frozen)
            replay.restore(moment)
            card = cards.by_id(moment["card"])
            state = FEATURES.states[card.place]
            for tap in (ButtonData.read(each.callback_data) for each in buttons(replay.message)):
                if handler := state.handlers.get(tap.verb) or state.kind.handlers.get(tap.verb):
                    tap.button(handler.button)
                else:
                    assert tap.verb in (Back.verb, TurnNames.verb, *RETIRED.get(card.place, ())), moment["state"]

            # A button that its state does not know has the card drawn again.
            toast, _ = replay.use(
                {"by": moment["by"], "data": ButtonData(card.id, card.version, "unknown", ()).write()}
            )
            drawn = cards.by_id(card.id)
            assert drawn.message.text, (moment["state"], toast)
            assert (drawn.place, state.load(drawn.draft)) == (card.place, state.load(card.draft))
    assert [each.getMessage() for each in caplog.records if each.levelno >= logging.ERROR] == []
