"""Random people at the real application. A new feature is covered as soon as it is in `app.py`."""

from itertools import cycle
from random import Random

import pytest

from core.rulesets import RULESETS
from tests.driver import Message
from tests.histories import assert_records_replay
from tests.long_runs import mostly_long
from tests.random_table import Curiosity, RandomParty, RandomTable, buttons_on
from tgbot.i18n.glossary import LANGUAGES
from tgbot.services.fights import StoredFight
from tgbot.storage.models import Card, FightRow, Table

SHORT_RUNS = [(game, language, 10) for game, language in zip(RULESETS, cycle(LANGUAGES))]
LONG_RUNS = [pytest.param(game, language, 70, marks=pytest.mark.long) for game in RULESETS for language in LANGUAGES]


def assert_not_stuck(table, dice):
    """The group has a live card, and a button on it moves the fight on."""
    row = FightRow.select().join(Table).where(Table.chat_id == table.group.id, ~FightRow.ended).get_or_none()
    if row is None:
        return
    card = Card.get(Card.fight == row, Card.owner.is_null())
    assert buttons_on(Message(table.group, table.group.stored.messages[card.message.telegram_id]))
    if StoredFight(row, dice).state.waited_for:
        # The GM may have had themselves forgotten.
        table.gm.says("/gm", table.group)
        table.gm.says("/cancel")
        table.gm.says("/status")
        for label in table.group.card.buttons:
            table.gm.taps(label, message=table.group.card)
            if FightRow.get_by_id(row.id).depth > row.depth:
                return
            table.gm.says("/cancel")
        pytest.fail(f"No button moves the fight on:\n\n{table.group.tail()}")


@pytest.mark.parametrize(("game", "language", "steps"), [*mostly_long(reversed(SHORT_RUNS)), *LONG_RUNS])
def test_random_people_meet_no_error_and_no_stuck_fight(stage, bot, game, language, steps):
    """The `stage` fails on any error in the log, and on anything that Telegram would refuse."""
    random, curiosity = Random(f"{game} {language}"), Curiosity()
    for kind, started in (RandomTable, False), (RandomTable, True), (RandomParty, False):
        # What was tried in a fight is new again at a party.
        table = kind(stage, game, language, random, Curiosity() if kind is RandomParty else curiosity)
        if started:
            table.gm.says("/begin")
        for number in range(1, steps + 1):
            table.step()
            if number in (steps // 2, steps):
                bot.restart()
                assert_not_stuck(table, bot.dice)
    assert_records_replay(bot.dice)
