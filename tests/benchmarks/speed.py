"""`make bench`: the bot beside a bare one, each in its own process, timed at the stand-in."""

import asyncio
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median

from core.rulesets import RULESETS
from tests.benchmarks.fights import cpu_for_a_turn, fights
from tests.benchmarks.forecast import FIGHTS, measure_forecast, measure_wait
from tests.benchmarks.journal import (
    SIZES,
    answer,
    cpu_seconds,
    export,
    peak_megabytes,
    store_entries,
    store_notes,
    swell,
)
from tests.benchmarks.pace import pace
from tests.benchmarks.stalls import measure_stalls
from tests.driver import Stage, quiet
from tests.faults import Wire
from tests.harness import BotProcess
from tgbot import clock
from tgbot.playground.standin import StandIn

SAMPLES, BLOCK = 300, 25
CHATS, ROLLS_A_CHAT, DELAY = 64, 20, 0.05
TABLES, ROUNDS, UPDATES = 10_000, 200, 50_000
ROLL = "/roll 2d10+3"
# Lets the bot finish with one update, so that each sample starts from rest.
PAUSE = 0.015
# Longer than the alarm's longest sleep.
IDLE = 65


class Rig:
    """One bot with its own stand-in."""

    def __init__(self, loop, folder, *, bare):
        self.loop, self.standin = loop, StandIn()
        loop.run_until_complete(self.standin.start())
        self.wire, self.seen, self.waiting = Wire(self.standin), Counter(), None
        self.wire.watch = self._watch
        self.database = folder / "bot.sqlite3"
        self.process = BotProcess(self.standin, folder, DATABASE_URL=f"sqlite:///{self.database}")
        if bare:
            self.process.command = [sys.executable, str(Path(__file__).with_name("bare_bot.py"))]
        self.process.start()
        self.stage = Stage(loop, self.standin, lambda: quiet(self.standin, 0.1))
        self.gm, self.group = self.table()

    def table(self):
        gm = self.stage.person("Greg")
        group = self.stage.group(gm)
        self.stage.people.add_bot(gm.user, group.stored)
        return gm, group

    def _watch(self, method, result):
        self.seen[method] += 1
        if self.waiting and all(self.seen[each] >= count for each, count in self.waiting[0].items()):
            self.waiting, done = None, self.waiting[1]
            done.set_result(time.perf_counter())

    def time(self, act, **delivered):
        """Seconds from `act` until the stand-in has taken that many more calls of each method."""

        async def timed():
            done = self.loop.create_future()
            self.waiting = {each: self.seen[each] + count for each, count in delivered.items()}, done
            started = time.perf_counter()
            act()
            ended = await asyncio.wait_for(done, 300)
            await asyncio.sleep(PAUSE)
            return ended - started

        return self.loop.run_until_complete(timed())

    def roll(self):
        return self.time(lambda: self.stage.people.write(self.gm.user, self.group.stored, ROLL), sendMessage=1)

    def tap(self, label, **delivered):
        card = self.group.card
        data = card.button(label).callback_data
        return self.time(
            lambda: self.stage.people.tap(self.gm.user, card.stored, data), answerCallbackQuery=1, **delivered
        )

    def open_fight(self):
        """Everyone attacks a target that is healed after each blow, so the fight can go on for ever."""
        for command in "/fight vampire", "/npc thug 2", "/npc elder", "/effect elder stunned", "/begin":
            self.gm.says(command)
        for label in "GM", "Elder 1", "Side", "Players":
            self.gm.taps(label)

    def attack(self):
        """The time to answer Roll and put the result in place. The next card follows, untimed."""
        self.tap("Elder 1 ·" if "📏" in self.group.card.text else "⚔️ Elder 1", editMessageText=1)
        seconds = self.tap("Roll", editMessageText=1)
        while not self.group.last.buttons:
            self.loop.run_until_complete(asyncio.sleep(PAUSE))
        self.time(lambda: self.stage.people.write(self.gm.user, self.group.stored, "/heal elder 7"), sendMessage=1)
        for old in self.group.messages[:-1]:
            self.group.stored.messages.pop(old.id)
        return seconds

    def burst(self, tables, each):
        def write():
            for _ in range(each):
                for gm, group in tables:
                    self.stage.people.write(gm.user, group.stored, ROLL)

        return len(tables) * each / self.time(write, sendMessage=len(tables) * each)

    def megabytes(self):
        status = Path(f"/proc/{self.process.process.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0]) / 1024

    def store_tables(self, count):
        """Copies of this table, each with a GM, a running fight, its taps and its card."""
        with closing(sqlite3.connect(self.database)) as database, database:
            have = database.execute("SELECT count(*) FROM game_table").fetchone()[0]
            database.execute("CREATE TEMP TABLE n (n)")
            database.executemany("INSERT INTO n VALUES (?)", ((10**6 + n,) for n in range(count - have)))
            copies = {
                "person": {"id": "n"},
                "game_table": {"id": "n", "chat_id": "-n"},
                "seat": {"id": "n", "table_id": "n", "person_id": "n"},
                "fight": {"id": "n", "table_id": "n"},
                "tap": {"id": "NULL", "fight_id": "n"},
                "message": {"id": "n", "chat_id": "-n", "fight_id": "n"},
                "card": {"id": "n", "message_id": "n", "fight_id": "n"},
            }
            for table, changed in copies.items():
                columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
                values = ", ".join(changed.get(column, f't."{column}"') for column in columns)
                originals = f"SELECT * FROM {table} ORDER BY id DESC LIMIT {5 if table == 'tap' else 1}"
                database.execute(f"INSERT INTO {table} SELECT {values} FROM n, ({originals}) t")
            database.execute("DROP TABLE n")


@contextmanager
def rigs(loop, *bare):
    with tempfile.TemporaryDirectory() as scratch:
        made = [Rig(loop, Path(tempfile.mkdtemp(dir=scratch)), bare=each) for each in bare]
        try:
            for rig in made:
                rig.gm.says(ROLL)
            yield made
        finally:
            for rig in made:
                rig.process.kill()
                loop.run_until_complete(rig.standin.stop())


def side_by_side(*samplers, samples=SAMPLES):
    """Medians in milliseconds. The samplers take turns, so that the machine's moods fall on both."""
    times = [[] for _ in samplers]
    for block in range(samples // BLOCK + 1):
        for sampler, taken in zip(samplers, times, strict=True):
            sampled = [sampler() for _ in range(BLOCK)]
            taken += sampled if block else []
    return [1000 * median(each) for each in times]


def report(what, ours, other, unit, goal):
    print(f"{what}: {ours:.1f} against {other:.1f} {unit}, ratio {ours / other:.2f} (goal: {goal})", flush=True)


def latency(loop):
    with rigs(loop, False, True) as (ours, bare):
        report("/roll, ours against bare", *side_by_side(ours.roll, bare.roll), "ms", "at most 1.2")
        ours.open_fight()
        bare.gm.says("/card")
        medians = side_by_side(ours.attack, lambda: bare.tap("Roll", editMessageText=1))
        report("Roll tap, ours against bare", *medians, "ms", "at most 1.8")


def throughput(loop):
    with rigs(loop, False, True) as both:
        tables = {rig: [rig.table() for _ in range(CHATS)] for rig in both}
        for rig in both:
            rig.stage.wait()
            rig.wire.delay = DELAY
        # In turns, so that the machine's moods fall on both.
        bursts = [[rig.burst(tables[rig], ROLLS_A_CHAT) for rig in both] for _ in range(3)]
        rates = map(median, zip(*bursts, strict=True))
        report(f"{CHATS} chats, ours against bare", *rates, "updates/s", "at least 2.2")


def growth(loop):
    with rigs(loop, False, False, False) as (small, large, long):
        for rig, tables in (small, 10), (large, TABLES), (long, 10):
            rig.open_fight()
            rig.store_tables(tables)
        for _ in range(2 * ROUNDS):
            long.attack()
        few, many, late = side_by_side(small.attack, large.attack, long.attack, samples=50)
        report(f"Roll tap, {TABLES} tables against 10", many, few, "ms", "at most 1.2")
        report(f"Roll tap, {ROUNDS} rounds on against a new fight", late, few, "ms", "at most 1.2")


def _report_answer(rig, command):
    answer(rig, command)
    before = cpu_seconds(rig)
    taken = 1000 * median(answer(rig, command) for _ in range(BLOCK))
    cpu = 1000 * (cpu_seconds(rig) - before) / BLOCK
    print(f"  {command}: {taken:.0f} ms, {cpu:.0f} ms of CPU (goal: 100)", flush=True)


def _report_export(rig, what):
    seconds, megabytes, wait = export(rig)
    bot, worker = peak_megabytes(rig)
    print(f"  {what}: {seconds:.1f} s, {megabytes:.1f} MB")
    print(f"    Memory at most: the bot {bot:.0f} MB (goal: 170), the worker {worker:.0f} MB (goal: 300)")
    print(f"    Another chat's /roll, during it: at most {wait:.0f} ms (goal: 100)", flush=True)


def journal(loop):
    with rigs(loop, *[False] * len(SIZES)) as tables:
        for rig, (notes, entries) in zip(tables, SIZES, strict=True):
            store_entries(rig, entries)
            names = store_notes(rig, notes)
            print(f"{notes} notes and {entries} entries:")
            searches = (f"/journal {words}" for words in ("", "door", "замок", "замок ключ", "werewolf", "оборотень"))
            for command in "/who", *(f"/who {name}" for name in names[:1]), *searches:
                _report_answer(rig, command.strip())
            _report_export(rig, "An export")
        none, *others = side_by_side(*(rig.roll for rig in tables), samples=100)
        for (notes, entries), taken in zip(SIZES[1:], others, strict=True):
            report(f"/roll, {notes} notes and {entries} entries against none", taken, none, "ms", "at most 1.2")
        swell(tables[-1])
        _report_export(tables[-1], "The largest export")


def memory(loop):
    """Each thousand updates is 47 new tables with 19 rolls each, and 20 attacks of three updates."""
    with rigs(loop, False) as (ours,):
        ours.open_fight()
        sizes = []
        for _ in range(UPDATES // 1000):
            tables = [ours.table() for _ in range(47)]
            ours.stage.wait()
            ours.burst(tables, 19)
            for _ in range(20):
                ours.attack()
            sizes.append(ours.megabytes())
        print(f"Memory: {sizes[9]:.0f} MB after 10,000 updates, {sizes[-1]:.0f} MB after {UPDATES:,} (goal: under 150)")


def _idle_cpu(rigs):
    """Milliseconds of CPU for each, over the same stretch of time."""
    before = [cpu_seconds(rig) for rig in rigs]
    rigs[0].loop.run_until_complete(asyncio.sleep(IDLE))
    return [1000 * (cpu_seconds(rig) - start) for rig, start in zip(rigs, before, strict=True)]


def timers(loop):
    """Both bots have as many tables. In one, each of them waits for somebody."""
    with rigs(loop, False, False) as (waiting, none):
        for rig in waiting, none:
            rig.open_fight()
            rig.store_tables(TABLES)
        with closing(sqlite3.connect(waiting.database)) as database, database:
            database.execute("UPDATE game_table SET remind_after = 86400 WHERE id >= 1000000")
            database.execute(
                "INSERT INTO timer (table_id, person_id, wait, rung, due_at)"
                " SELECT id, id, 'turn', 0, ? + id % 86400 FROM game_table WHERE id >= 1000000",
                (int(clock.now()) + 3600,),
            )
        for rig in waiting, none:
            # It learns of the timers as it starts.
            rig.process.kill()
            rig.process.start()
            rig.gm.says(ROLL)
        what = f"{TABLES} timers against none"
        report(f"/roll, {what}", *side_by_side(waiting.roll, none.roll), "ms", "at most 1.1")
        for rig in waiting, none:
            # The rolls have buried the card.
            rig.gm.says("/status")
        report(f"Roll tap, {what}", *side_by_side(waiting.attack, none.attack, samples=50), "ms", "at most 1.1")
        cpu = " against ".join(f"{each:.1f}" for each in _idle_cpu([waiting, none]))
        print(f"CPU in {IDLE} idle seconds, {what}: {cpu} ms (goal: the same)", flush=True)
        waiting.gm.says("/remind 24h")
        waiting.gm.says("/status")
        medians = side_by_side(waiting.attack, none.attack, samples=50)
        report("Roll tap, with reminders on against off", *medians, "ms", "none set")


def stalls(loop):
    with rigs(loop, False) as (ours,):
        measure_stalls(ours)


def forecast(loop):
    with rigs(loop, False) as (ours,):
        measure_forecast(ours)


def distance_turn(loop):
    for game, rules in RULESETS.items():
        report(f"CPU for a turn in {game}, with distances against none", *cpu_for_a_turn(rules), "µs", "at most 1.5")


def distance_tap(loop):
    with rigs(loop, False, False) as (placed, plain):
        for rig in placed, plain:
            rig.open_fight()
        placed.gm.says("/distance 5m")
        assert "5 m" in placed.group.card.text, placed.group.card.text
        medians = side_by_side(placed.attack, plain.attack)
        report("Roll tap, with distances against none", *medians, "ms", "at most 1.1")


def distance_forecast(loop):
    """A new bot for each game, so that both waits include the workers' start."""
    for game in FIGHTS:
        with rigs(loop, False) as (ours,):
            measure_wait(ours, game)


PARTS = (
    latency, throughput, growth, journal, memory, timers, stalls, fights, forecast,
    distance_turn, distance_tap, distance_forecast, pace,
)  # fmt: skip

if __name__ == "__main__":
    with asyncio.Runner() as runner:
        for part in PARTS:
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(runner.get_loop())
