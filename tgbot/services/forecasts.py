"""One worker's share of a forecast. It imports only the rules, so that the worker starts quickly."""

import time
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from core.auto.forecast import Tally, tally
from core.fight import codec
from core.rulesets import RULESETS

# The same fight always gets the same forecast.
_SEED = 0


@dataclass(frozen=True)
class Share:
    game: str
    fight: str
    runs: range
    seconds: float


class Done(NamedTuple):
    tally: Tally
    seconds: float


def play(share: Share) -> Done:
    """The first run, and as many more as can begin in the time."""
    rules, started = RULESETS[share.game], time.monotonic()
    deadline = started + share.seconds
    in_time = takewhile(lambda run: run == share.runs.start or time.monotonic() < deadline, share.runs)
    counts = tally(rules, codec.load_fight(rules, share.fight), _SEED, in_time)
    return Done(counts, time.monotonic() - started)
