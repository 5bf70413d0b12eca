"""How long another chat's `/roll` waits while one person does the heaviest things that the limits allow."""

import asyncio
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from random import Random

from tgbot.games.importing import MAX_BYTES, ONE_MESSAGE

POST = (Path(__file__).parents[1] / "samples" / "forum-post.txt").read_text(encoding="utf-8")
ROUNDS = 100
# Longer than a handler, so that a pause in the bot's work is not taken for its end.
QUIET = 0.3


def _nonsense(count, between):
    """Ratings of unknown traits, each of which is compared with every name."""
    random = Random(count)
    return between.join("".join(random.choices("abcdeilmnorst", k=8)) + " 2" for _ in range(count))


def longest_wait(rig, bystander, act):
    """Another chat rolls again and again, until the bot has done all that `act` asked of it."""
    other, chat = bystander
    people = rig.stage.people

    async def roll():
        before, started = chat.writes, time.perf_counter()
        people.write(other.user, chat.stored, "/roll 2d10+3")
        while chat.writes == before:
            await asyncio.sleep(0.001)
        return time.perf_counter() - started

    async def measure():
        act()
        waits, busy_at = [], time.monotonic()
        with closing(sqlite3.connect(rig.database)) as database:
            while time.monotonic() - busy_at < QUIET:
                waits.append(await roll())
                if database.execute("SELECT 1 FROM errand").fetchone():
                    busy_at = time.monotonic()
                await asyncio.sleep(0.01)
        return 1000 * max(waits)

    return rig.loop.run_until_complete(measure())


def _loads(rig):
    """Each is set up when its turn comes."""
    gm, people, world = rig.gm, rig.stage.people, rig.stage.world

    def writes(chat, *texts):
        return lambda: [people.write(gm.user, chat.stored, text) for text in texts]

    def files(text, count):
        data = text.encode()[:MAX_BYTES].decode(errors="ignore").encode()
        documents = [world.add_document("sheet.txt", data) for _ in range(count)]
        return lambda: [people.write(gm.user, gm.private.stored, "", document=each) for each in documents]

    piece = (POST + _nonsense(400, "\n"))[:ONE_MESSAGE]
    yield "a 32 kB paste", writes(gm.private, *[piece] * 8)
    yield "ten 1 MB files", files(POST + "Once upon a time.\n" * 60_000, 10)
    for name, edit in (
        ("100 unknown traits", _nonsense(100, ", ")),
        ("edits run together", ", ".join(["str 2 dex 2 " * 16] * 10)),
        ("500 short lines", "x 2\n" * 500),
    ):
        gm.says("/new vampire Anna", gm.private)
        yield name, writes(gm.private, edit)
    yield "40 forwarded sheets", writes(gm.private, *[POST] * 40)
    yield "the largest odds", writes(rig.group, "/odds 200d10", "/odds 20d10kh10", "/odds 20d10!", "/odds 200")
    rig.time(writes(gm.private, *(f"/new vampire Anna {n}" for n in range(97))), sendMessage=1)
    rig.stage.wait()
    yield "a search of 100 sheets", lambda: people.search(gm.user, "Ana")

    gm.opens(rig.group)
    rig.open_fight()
    for _ in range(2 * ROUNDS):
        rig.attack()
    yield f"/log of {ROUNDS} rounds", writes(rig.group, "/log")

    crowd = rig.stage.group(gm)
    gm.adds_bot(crowd)
    for command in "/fight dh", "/npc cultist 20", "/npc cultist 20", "/npc cultist 9", "/npc mutant":
        gm.says(command)
    for label in "Group: Cultist", "GM", "1/4", "2/4", "3/4", "Mutant", "Side", "Players":
        gm.taps(label)
    yield "initiative for 50", writes(crowd, "/begin")
    if not crowd.card.button("All attack"):
        gm.says("/next")
    gm.taps("All attack")
    if not crowd.card.button("Roll"):
        gm.taps("Mutant")
    card = crowd.card
    yield "a volley of 49", lambda: people.tap(gm.user, card.stored, card.button("Roll").callback_data)


def measure_stalls(rig):
    bystander = rig.table()
    rig.stage.wait()
    for name, act in _loads(rig):
        print(
            f"Another chat's /roll, during {name}: at most {longest_wait(rig, bystander, act):.0f} ms (goal: 100)",
            flush=True,
        )
