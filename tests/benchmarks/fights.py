"""What a fight of 4 against 6 costs, and how long the command takes over 1,000."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import mean

from core.auto.forecast import play_out
from core.fight.codec import write_step
from core.fight.engine import new_fight, play
from core.fight.record import write_record
from core.fight.revisions import REVISION
from core.fight.roster import Join
from core.rulesets import RULESETS

FIGHTS = 200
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


def _time_a_fight(rules):
    lobby = play(rules, new_fight(rules, {}), _joins(rules), None)[-1].fight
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


def fights(loop):
    with tempfile.TemporaryDirectory() as scratch:
        for rules in RULESETS.values():
            _time_a_fight(rules)
            _time_the_command(rules, Path(scratch, "fight.json"))
