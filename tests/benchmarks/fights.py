"""What a fight of 4 against 6 costs, with distances and without, and how long the command takes over 1,000."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import mean
from unittest.mock import patch

from core.auto.forecast import play_out
from core.fight.codec import write_step
from core.fight.distance import placing
from core.fight.engine import new_fight, play
from core.fight.record import write_record
from core.fight.revisions import REVISION
from core.fight.roster import Join
from core.rulesets import RULESETS

FIGHTS = 200
METRES = 30
GOALS = {"vampire": 4, "dark_heresy": 12}
SIDES = {
    "vampire": (("brawler", "shooter", "duellist", "prowler"), "ghoul"),
    "dark_heresy": (("guardsman", "assassin", "arbitrator", "cleric"), "ganger"),
}


def _joins(rules):
    party, enemy = SIDES[rules.id]
    return [
        *(Join(name, rules.form.ready_made[name], "party") for name in party),
        *(Join(f"{enemy} {n}", rules.form.templates[enemy], "enemies", npc=True) for n in range(1, 7)),
    ]


def _lobby(rules):
    return play(rules, new_fight(rules, {}), _joins(rules), None)[-1].fight


def _time_a_fight(rules):
    lobby = _lobby(rules)
    # As many fights again fill the caches first.
    for seed in range(FIGHTS):
        play_out(rules, lobby, Random(seed))
    started = time.process_time()
    rounds = mean(play_out(rules, lobby, Random(seed))[1] for seed in range(FIGHTS, 2 * FIGHTS))
    seconds = (time.process_time() - started) / FIGHTS
    print(f"CPU for a fight in {rules.id}: {1000 * seconds:.1f} ms ({rounds:.1f} rounds)", flush=True)


def _time_the_command(rules, file):
    steps = [write_step(step) for step in _joins(rules)]
    file.write_text(json.dumps(write_record(rules, {}, steps, REVISION)))
    started = time.perf_counter()
    subprocess.run([sys.executable, "-m", "tgbot", "forecast", file, "--json"], check=True, stdout=subprocess.DEVNULL)
    seconds = time.perf_counter() - started
    print(f"1,000 fights in {rules.id}: {seconds:.1f} s (goal: about {GOALS[rules.id]} on two cores)", flush=True)


def _cpu_seconds(rules, lobby, seed):
    started = time.process_time()
    play_out(rules, lobby, Random(seed))
    return time.process_time() - started


def _count_turns(rules, lobby, seeds):
    """The same fights again, so that counting is no part of their time."""
    game = type(rules)
    with patch.object(game, "begin_turn", autospec=True, side_effect=game.begin_turn) as begin_turn:
        for seed in seeds:
            play_out(rules, lobby, Random(seed))
    return begin_turn.call_count


def cpu_for_a_turn(rules):
    """Microseconds with distances, and without. The two take turns, after as many fights to fill the caches."""
    near = _lobby(rules)
    lobbies = play(rules, near, [placing(rules, near, METRES)], None)[-1].fight, near
    seconds = [[_cpu_seconds(rules, lobby, seed) for lobby in lobbies] for seed in range(2 * FIGHTS)]
    return [
        10**6 * sum(taken) / _count_turns(rules, lobby, range(FIGHTS, 2 * FIGHTS))
        for lobby, taken in zip(lobbies, zip(*seconds[FIGHTS:], strict=True), strict=True)
    ]


def fights(loop):
    with tempfile.TemporaryDirectory() as scratch:
        for rules in RULESETS.values():
            _time_a_fight(rules)
            _time_the_command(rules, Path(scratch, "fight.json"))
