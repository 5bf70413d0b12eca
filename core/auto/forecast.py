"""A fight played to its end many times, with everyone on Auto."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate
from math import sqrt
from random import Random
from typing import Any

from core.auto.autoplay import fighting_sides, wishes
from core.dice.source import Dice, RandomDice
from core.fight.contract import AnyRuleset
from core.fight.engine import advance
from core.fight.opening import opening
from core.fight.scene import Scene
from core.fight.state import SIDES, AnyFight
from core.fight.turns import settle
from core.frozen import replace
from core.refusal import Refusal

RUNS = 1000
# A forecast that may stop early does so once it has this many runs, and no side's margin is wider than this.
FEWEST_RUNS = 200
WIDEST_MARGIN = 0.04
MAX_ROUNDS = 50
# Standard errors on either side of a 95% confidence interval.
_Z = 1.96


@dataclass
class Tally:
    """Counts of runs: by the side that won, by the rounds taken, and by who fell and who died."""

    wins: Counter[str] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    falls: Counter[str] = field(default_factory=Counter)
    dies: Counter[str] = field(default_factory=Counter)

    @property
    def runs(self) -> int:
        return self.rounds.total()

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.wins + other.wins, self.rounds + other.rounds, self.falls + other.falls, self.dies + other.dies
        )


@dataclass(frozen=True)
class Forecast:
    """Chances are from 0 to 1. The dead count among the fallen."""

    runs: int
    wins: dict[str, float]
    # Nobody had won after `MAX_ROUNDS`, or nobody was left.
    undecided: float
    # Rounds taken, the one in progress included -> runs, in rising order.
    histogram: dict[int, int]
    falls: dict[str, float]
    dies: dict[str, float]

    @classmethod
    def of(cls, fight: AnyFight, tallies: Iterable[Tally]) -> "Forecast":
        """The tallies must hold at least one run."""
        whole = sum(tallies, Tally())
        runs, joined = whole.runs, sorted(fight.combatants, key=lambda who: who.id)
        # A record may call a side anything.
        present = [who.side for who in joined]
        sides = [side for side in dict.fromkeys([*SIDES, *present]) if side in present]
        names = [who.name for side in sides for who in joined if who.side == side]
        return cls(
            runs,
            wins={side: whole.wins[side] / runs for side in sides},
            undecided=(runs - whole.wins.total()) / runs,
            histogram=dict(sorted(whole.rounds.items())),
            falls={name: whole.falls[name] / runs for name in names},
            dies={name: whole.dies[name] / runs for name in names},
        )

    def margin(self, chance: float) -> float:
        """The longer arm of Wilson's 95% interval, which unlike the usual formula is not 0 for a chance of 0 or 1."""
        weight = _Z**2 / self.runs
        centre = (chance + weight / 2) / (1 + weight)
        half = sqrt(weight * chance * (1 - chance) + weight**2 / 4) / (1 + weight)
        return half + abs(centre - chance)

    @property
    def precise(self) -> bool:
        return self.runs >= FEWEST_RUNS and all(self.margin(each) <= WIDEST_MARGIN for each in self.wins.values())

    def _percentile(self, percent: int) -> int:
        so_far = zip(self.histogram, accumulate(self.histogram.values()), strict=True)
        return next(rounds for rounds, runs in so_far if 100 * runs >= percent * self.runs)

    @property
    def median(self) -> int:
        return self._percentile(50)

    @property
    def p90(self) -> int:
        return self._percentile(90)

    def json(self) -> dict[str, Any]:
        return {
            "runs": self.runs,
            "wins": self.wins,
            "undecided": self.undecided,
            "rounds": {"median": self.median, "p90": self.p90},
            "falls": self.falls,
            "dies": self.dies,
        }


def _after_a_step(rules: AnyRuleset, fight: AnyFight, random: Random, dice: Dice) -> AnyFight:
    if step := rules.automatic(fight):
        return advance(rules, fight, step, dice)
    # Nobody sees these dice, so a step is simply played, without being tried first.
    for step in wishes(rules, fight, random):
        with suppress(Refusal):
            return advance(rules, fight, step, dice)
    return advance(rules, fight, opening(rules, fight), dice)


def has_fear_to_face(rules: AnyRuleset, fight: AnyFight) -> bool:
    """Fear is tested only once the fight has begun."""
    return rules.fear_test(replace(fight, round=fight.round or 1)) is not None


def _after_fear(rules: AnyRuleset, fight: AnyFight, dice: Dice) -> AnyFight:
    while step := rules.fear_test(fight):
        fight = advance(rules, fight, step, dice)
    return fight


def play_out(rules: AnyRuleset, fight: AnyFight, random: Random) -> tuple[AnyFight, int]:
    """The fight once it is won or out of time, and the rounds that took. Those who are away play too."""
    dice, before = RandomDice(random), max(fight.round - 1, 0)
    present = tuple(replace(who, away=False) if who.away else who for who in fight.combatants)
    fight = replace(fight, combatants=present, ended=False)
    if not fight.question and len(fighting_sides(rules, fight)) < 2:
        return fight, 0
    scene = Scene(rules, fight, dice)
    settle(scene)
    fight, fear_tested = scene.fight, False
    while fight.question or (len(fighting_sides(rules, fight)) > 1 and fight.round - before <= MAX_ROUNDS):
        if fear_tested or fight.question or not fight.round:
            fight = _after_a_step(rules, fight, random, dice)
        else:
            fight, fear_tested = _after_fear(rules, fight, dice), True
    return fight, min(max(fight.rounds_played - before, 1), MAX_ROUNDS)


def tally(rules: AnyRuleset, fight: AnyFight, seed: int, runs: Iterable[int]) -> Tally:
    """Each run has dice of its own, so the sum of tallies does not depend on how the run numbers are shared out."""
    counts = Tally()
    for run in runs:
        end, rounds = play_out(rules, fight, Random(f"{seed}:{run}"))
        if len(sides := fighting_sides(rules, end)) == 1:
            counts.wins.update(sides)
        counts.rounds[rounds] += 1
        counts.falls.update(who.name for who in end.combatants if rules.tactic.fallen(who))
        counts.dies.update(who.name for who in end.combatants if not rules.alive(who.sheet))
    return counts
