"""How long a forecast takes, and its cost to others: another chat's wait, the bot's memory, and workers left behind."""

import asyncio
import time
from pathlib import Path
from statistics import median, quantiles

from tests.benchmarks.fights import METRES
from tgbot.delivery.workers import IDLE_SECONDS

FIGHTS = {
    "vampire": ("/npc hunter 4", "/npc thug 6"),
    "dh": ("/npc mutant 4", "/npc cultist 6"),
}
GOALS = {"vampire": 5, "dh": 10}
SAMPLES = 200


def _workers(rig):
    """The bot's only other child is multiprocessing's resource tracker."""
    lists = Path(f"/proc/{rig.process.process.pid}/task").glob("*/children")
    children = [pid for each in lists for pid in each.read_text().split()]
    return sum(b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes() for pid in children)


def _four_against_six(rig, game):
    gm, group = rig.table()
    gm.says("/start", gm.private)
    gm.opens(group)
    ours, theirs = FIGHTS[game]
    for command in f"/fight {game}", ours, theirs:
        gm.says(command)
    for number in range(1, 5):
        for label in "GM", f"{ours.split()[1].title()} {number}", "Side", "Players":
            gm.taps(label)
    return gm, group


def _roll(rig, bystander):
    """Timed by the chat's own writes, since the forecast writes too."""
    person, chat = bystander

    async def timed():
        before, started = chat.writes, time.perf_counter()
        rig.stage.people.write(person.user, chat.stored, "/roll 2d10+3")
        while chat.writes == before:
            await asyncio.sleep(0.0005)
        taken = time.perf_counter() - started
        await asyncio.sleep(0.02)
        return 1000 * taken

    return rig.loop.run_until_complete(timed())


def _spread(waits):
    return f"median {median(waits):.1f}, 99 in 100 within {quantiles(waits, n=100, method='inclusive')[-1]:.1f} ms"


def measure_wait(rig, game):
    gm, group = _four_against_six(rig, game)
    gm.says(f"/distance {METRES}m")
    seconds = rig.time(lambda: rig.stage.people.write(gm.user, group.stored, "/forecast"), sendPhoto=1)
    heading, *_, assumed = gm.private.last.text.splitlines()
    assert f"{METRES} m apart" in assumed, assumed
    print(
        f"{heading} of 4 against 6 from {METRES} m in {game}: {seconds:.1f} s (goal: about {GOALS[game]})", flush=True
    )


def measure_forecast(rig):
    bystander = rig.table()
    for game in FIGHTS:
        gm, group = _four_against_six(rig, game)
        usual = [_roll(rig, bystander) for _ in range(SAMPLES)]
        started, during, sizes = time.monotonic(), [], []
        rig.stage.people.write(gm.user, group.stored, "/forecast")
        while not gm.private.last.photo:
            assert time.monotonic() - started < 120, gm.private.last.text
            during.append(_roll(rig, bystander))
            sizes.append(rig.megabytes())
        taken, heading = time.monotonic() - started, gm.private.last.text.splitlines()[0]
        print(f"{heading} of 4 against 6 in {game}: {taken:.1f} s, from the command to the chart")
        print(f"Another chat's /roll, during it: {_spread(during)}; without: {_spread(usual)} (goal: within 20 ms)")
        print(f"The bot's own process, during it: at most {max(sizes):.0f} MB (goal: under 120)", flush=True)
    working = _workers(rig)
    rig.loop.run_until_complete(asyncio.sleep(IDLE_SECONDS + 2))
    print(f"Workers: {working} after a forecast, {_workers(rig)} after {IDLE_SECONDS:.0f} idle seconds (goal: 0)")
