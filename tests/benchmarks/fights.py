"""What a fight of 4 against 6 costs, beside release 0.1, and how long the command takes over 1,000."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import mean

from core.fight.codec import write_step
from core.fight.record import write_record
from core.fight.state import REVISION
from core.rulesets import RULESETS
from tests.benchmarks import fight_timer

RELEASE = "d6b6e57"
ROOT = Path(__file__).parents[2]
FIGHTS = 200
GOALS = {"vampire": 4, "dark_heresy": 12}


@contextmanager
def _timer(tree):
    command, env = [sys.executable, fight_timer.__file__], os.environ | {"PYTHONPATH": str(tree)}
    with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def timed(game, seed):
            print(game, seed, file=process.stdin, flush=True)
            return [float(each) for each in process.stdout.readline().split()]

        yield timed


def _compare(now, then, game, fights):
    """The two take turns, so that the machine's moods fall on both. As many fights again fill their caches first."""
    pairs = [(*now(game, seed), *then(game, seed)) for seed in range(2 * fights)][fights:]
    ours, our_rounds, theirs, their_rounds = map(mean, zip(*pairs, strict=True))
    print(
        f"CPU for a fight in {game}, now against {RELEASE}: {1000 * ours:.1f} against {1000 * theirs:.1f} ms"
        f" ({our_rounds:.1f} and {their_rounds:.1f} rounds), ratio {ours / theirs:.2f} (goal: at most 0.5)",
        flush=True,
    )


def _time_the_command(rules, file):
    steps = [write_step(step) for step in fight_timer.joins(rules)]
    file.write_text(json.dumps(write_record(rules, {}, steps, REVISION)))
    started = time.perf_counter()
    subprocess.run([sys.executable, "-m", "tgbot", "forecast", file, "--json"], check=True, stdout=subprocess.DEVNULL)
    seconds = time.perf_counter() - started
    print(f"1,000 fights in {rules.id}: {seconds:.1f} s (goal: about {GOALS[rules.id]} on two cores)", flush=True)


def fights(loop):
    with tempfile.TemporaryDirectory() as scratch:
        archive = Path(scratch, "release.tar")
        subprocess.run(["git", "archive", "--output", archive, RELEASE, "core"], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, scratch)
        with _timer(ROOT) as now, _timer(scratch) as then:
            for game in RULESETS:
                _compare(now, then, game, FIGHTS)
        for rules in RULESETS.values():
            _time_the_command(rules, Path(scratch, "fight.json"))
