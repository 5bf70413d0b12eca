"""The bot in a process of its own, where nothing but its alarm serves the timers."""

import pytest

from tests.driver import Stage
from tests.harness import ClockedProcess, free_port, until

pytestmark = [pytest.mark.engine, pytest.mark.long]

DAY = 24 * 3600


@pytest.mark.parametrize("by_webhook", [False, True])
def test_timers_ring_by_themselves_and_after_what_was_said_during_the_downtime(
    loop, standin, tmp_path, clock, by_webhook
):
    port = free_port()
    settings = {"WEBHOOK_URL": f"http://127.0.0.1:{port}/", "PORT": str(port)} if by_webhook else {}
    bot = ClockedProcess(standin, tmp_path, clock, **settings)
    bot.start()
    try:
        stage = Stage(loop, standin, bot.settle)
        gm, anna, boris = (stage.person(name) for name in ("Greg", "Ann", "Bob"))
        group = stage.group(gm, anna, boris)
        gm.adds_bot(group)
        gm.says("/party vampire", group)
        for player in anna, boris:
            player.says(f"/new vampire {player.name}", player.private)
            player.says("/join", group)
        gm.says("/remind 24h")
        gm.says("/ask ann wits")
        gm.says("/ask bob wits")

        bot.kill()
        bot.skip(3 * DAY)
        stage.people.tap(boris.user, group.card.stored, group.card.button("Roll").callback_data)
        bot.start()
        loop.run_until_complete(bot.serve_timers())
        assert [each.private.text.count("waiting for you") for each in (anna, boris)] == [1, 0]
        assert "no answer" not in group.text

        bot.skip(DAY)
        loop.run_until_complete(until(lambda: "no answer" in group.last.text))
    finally:
        bot.kill()
