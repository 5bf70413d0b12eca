"""Five minutes of play in each game, with pacing on and the stand-in enforcing Telegram's limits."""

import asyncio
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from core.rulesets import RULESETS
from tests.busy_table import next_button, open_fight
from tests.driver import Stage, quiet
from tests.harness import BotProcess, until
from tgbot.playground.standin import StandIn

PLAYING, THINKING = 300, 3
# Longer than the pacer's longest gap, so that setting up sees every card.
SETTLING = 4.5


def _newest_card(group):
    return next((message for message in reversed(group.messages) if message.buttons), None)


async def _play(people, gm, group):
    """Each tap's wait for the next screen, and the longest time with no buttons in the chat."""
    random, waits, bare, ends = Random(1), [], [0], time.monotonic() + PLAYING
    while time.monotonic() < ends:
        await asyncio.sleep(THINKING)
        card, tapped = group.card, time.monotonic()
        people.tap(gm.user, card.stored, next_button(card, random).callback_data)
        await until(lambda card=card: _newest_card(group) != card)
        vanished = time.monotonic()
        await until(lambda: group.last.buttons)
        bare.append(time.monotonic() - vanished)
        waits.append(time.monotonic() - tapped)
    return waits, max(bare)


def pace(loop):
    standin = StandIn(write_limits=True)
    loop.run_until_complete(standin.start())
    with tempfile.TemporaryDirectory() as folder:
        process = BotProcess(standin, Path(folder), ROUNDKEEPER_PACING="on")
        process.start()
        try:
            stage, plays = Stage(loop, standin, lambda: quiet(standin, SETTLING)), []
            for game in RULESETS:
                gm, *players = (stage.person(name) for name in ("Greg", "Ann", "Bob"))
                group = stage.group(gm, *players)
                gm.adds_bot(group)
                open_fight(game, gm, players, group)
                plays.append((stage.people, gm, group))
            results = loop.run_until_complete(asyncio.gather(*(loop.create_task(_play(*each)) for each in plays)))
        finally:
            process.kill()
            loop.run_until_complete(standin.stop())
    for game, (waits, bare) in zip(RULESETS, results, strict=True):
        print(
            f"Pace, {game}: {len(waits)} taps wait {median(waits):.1f} s, at most {max(waits):.1f} (goal: 6);"
            f" no buttons for at most {bare:.2f} s"
        )
    print(f"Pace: {sum(each.status == 429 for each in standin.refused)} answers of 429 (goal: none)", flush=True)
