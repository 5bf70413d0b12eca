"""Times fights with whichever `core` is on the path: a line with a game and a seed in, seconds and rounds out."""

import sys
import time
from random import Random

from core.fight.engine import new_fight, play
from core.fight.roster import Join
from core.rulesets import RULESETS

SIDES = {
    "vampire": (("brawler", "shooter", "duellist", "prowler"), "ghoul"),
    "dark_heresy": (("guardsman", "assassin", "arbitrator", "cleric"), "ganger"),
}


def joins(rules):
    party, enemy = SIDES[rules.id]
    return [
        *(Join(name, rules.form.ready_made[name], "party") for name in party),
        *(Join(f"{enemy} {n}", rules.form.templates[enemy], "enemies", npc=True) for n in range(1, 7)),
    ]


def player(rules):
    lobby = play(rules, new_fight(rules, {}), joins(rules), None)[-1].fight
    if hasattr(rules, "tactic"):
        from core.fight.forecast import play_out

        return lambda random: play_out(rules, lobby, random)[1]
    import old_tactic

    return old_tactic.player(rules, lobby)


if __name__ == "__main__":
    players = {game: player(rules) for game, rules in RULESETS.items()}
    for line in sys.stdin:
        game, seed = line.split()
        started = time.process_time()
        rounds = players[game](Random(seed))
        print(time.process_time() - started, rounds, flush=True)
