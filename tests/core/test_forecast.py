"""The forecast, against duels whose chances are worked out here with none of the rules' code."""

from collections import Counter
from functools import cache
from math import comb
from random import Random

import pytest

from core.auto.forecast import MAX_ROUNDS, Forecast, Tally, play_out, tally
from core.dark_heresy.checks import fear, named_checks
from core.fight.record import replay
from core.rulesets import RULESETS

RUNS = 1000


def fight_of(game, *combatants, steps=(), **house_rules):
    record = {"format": "roundkeeper-fight", "version": 1, "revision": 2, "ruleset": game, "house_rules": house_rules}
    played = replay(RULESETS, record | {"combatants": combatants, "steps": steps})
    return played.rules, played.fight


def forecast(rules, fight, runs):
    return Forecast.of(fight, [tally(rules, fight, 0, range(runs))])


def duel(damage, lives):
    """(winner, round, the loser's damage) -> chance, when either is as likely to go first.

    `damage(who, hurt)` gives the odds of what `who` deals in a turn, when the two have taken `hurt`.
    """
    endings = Counter()
    for order in (0, 1), (1, 0):
        states = {(0, 0): 0.5}
        for round_ in range(1, MAX_ROUNDS + 1):
            for who in order:
                after = Counter()
                for hurt, chance in states.items():
                    for dealt, odds in damage(who, hurt).items():
                        theirs = hurt[1 - who] + dealt
                        if theirs >= lives[1 - who]:
                            endings[who, round_, theirs] += chance * odds
                        else:
                            after[(theirs, hurt[1]) if who else (hurt[0], theirs)] += chance * odds
                states = after
    return endings


def assert_matches(found, endings, dead_at):
    def chance(test):
        return sum(odds for ending, odds in endings.items() if test(*ending))

    def assert_near(figure, exact):
        # The margin is missed by one figure in twenty, and 1.7 margins by one in a thousand.
        assert abs(figure - exact) <= 1.7 * found.margin(figure)

    wins = chance(lambda who, *_: who == 0)
    assert 0.55 < wins < 0.9
    assert abs(found.wins["party"] - wins) <= found.margin(found.wins["party"])
    assert_near(found.falls["Anna"], chance(lambda who, *_: who == 1))
    assert_near(found.dies["Boris"], chance(lambda who, _, hurt: who == 0 and hurt >= dead_at))
    for rounds in range(1, 8):
        assert_near(found.histogram.get(rounds, 0) / RUNS, chance(lambda _, round_, __, n=rounds: round_ == n))


@pytest.mark.long
def test_a_vampire_duel():
    """Anna, a mortal, has 7 dice after Defense. Boris has 4, and as a ghoul soaks with 2. Wounds take from each."""

    @cache
    def successes(pool):
        """Each die succeeds on 8 or more, and a 10 adds a die. With no dice, one is rolled that needs a 10."""
        plain = 0.2 if pool > 0 else 0
        die = {0: 0.9 - plain} | {n: 0.1 ** (n - 1) * (plain + 0.1 * (0.9 - plain)) for n in range(1, 7)}
        odds = {0: 1.0}
        for _ in range(max(pool, 1)):
            after = Counter()
            for so_far, chance in odds.items():
                for more, odds_of_more in die.items():
                    after[so_far + more] += chance * odds_of_more
            odds = after
        return odds

    @cache
    def damage(who, hurt):
        penalty = 0, 0, 1, 1, 2, 2, 5
        pool, soak = (7, 4)[who], 0 if who else max(2 - penalty[hurt[1]], 0)
        odds = Counter()
        for levels, chance in successes(pool - penalty[hurt[who]]).items():
            for soaked in range(soak + 1):
                odds[max(levels - soaked, 0)] += chance * comb(soak, soaked) / 2**soak
        return odds

    def duellist(name, side, kind, weapon, **traits):
        traits |= {"dexterity": 2, "wits": 2, "stamina": 2}
        return {"name": name, "side": side, "kind": kind, "weapons": [weapon], "traits": traits}

    anna = duellist("Anna", "party", "mortal", "sword", strength=3, melee=3)
    boris = duellist("Boris", "enemies", "ghoul", "knife", strength=3, melee=2)
    rules, fight = fight_of("vampire", anna, boris)
    assert_matches(forecast(rules, fight, RUNS), duel(damage, (7, 7)), dead_at=8)


@pytest.mark.long
def test_a_dark_heresy_duel():
    """A Half Aim and a balanced sword each add 10. Under sudden death, an NPC dies of the first Critical Damage."""

    @cache
    def damage(who, hurt):
        skill, strength_bonus, toughness_bonus = (60, 35), (4, 5), (3, 2)
        lands = (skill[who] + 10) / 100 * (1 - (skill[1 - who] + 10) / 100)
        return {0: 1 - lands} | {
            face + strength_bonus[who] - toughness_bonus[1 - who]: lands / 10 for face in range(1, 11)
        }

    def duellist(name, side, wounds, **traits):
        return {"name": name, "side": side, "npc": True, "wounds": wounds, "weapons": ["sword"], "traits": traits}

    anna = duellist("Anna", "party", 3, weapon_skill=60, strength=40, toughness=30, agility=30)
    boris = duellist("Boris", "enemies", 7, weapon_skill=35, strength=50, toughness=20, agility=30)
    rules, fight = fight_of("dark_heresy", anna, boris, sudden_death=True)
    assert_matches(forecast(rules, fight, RUNS), duel(damage, (4, 8)), dead_at=8)


def brawler(name, side, **fields):
    return {"name": name, "side": side, **fields}


@pytest.mark.parametrize("game", RULESETS)
def test_a_seed_gives_one_answer_however_the_runs_are_shared_out(game):
    rules, fight = fight_of(game, brawler("A", "party"), brawler("B", "enemies"), brawler("C", "enemies"))
    parts = [tally(rules, fight, 7, runs) for runs in (range(11, 4, -1), range(0), range(5))]
    assert sum(parts, Tally()) == tally(rules, fight, 7, range(12)) != tally(rules, fight, 8, range(12))


def test_a_fight_that_nobody_can_win_is_undecided():
    tough = {"traits": {"toughness": 100, "strength": 10}, "npc": True, "weapons": ["knife"], "wounds": 200}
    rules, fight = fight_of("dark_heresy", brawler("A", "party", **tough), brawler("B", "enemies", **tough))
    found = forecast(rules, fight, 2)
    assert (found.wins, found.undecided, found.histogram) == ({"party": 0, "enemies": 0}, 1, {MAX_ROUNDS: 2})


def test_a_fight_that_is_won_takes_no_rounds_and_a_side_may_have_any_name():
    rules, fight = fight_of("vampire", brawler("A", "Sabbat"), brawler("B", "party", dead=True))
    assert forecast(rules, fight, 3).json() == {
        "runs": 3,
        "wins": {"party": 0, "Sabbat": 1},
        "undecided": 0,
        "rounds": {"median": 0, "p90": 0},
        "falls": {"B": 1, "A": 0},
        "dies": {"B": 1, "A": 0},
    }


def test_rounds_count_from_where_the_fight_stands_even_if_it_was_ended():
    start = {"do": "start", "dice": {"initiative:A": [9], "initiative:B": [1]}}
    steps = [start, *[{"do": "next_round"}] * 60, {"do": "end"}]
    a = brawler("A", "party", weapons=["sword"], traits={"strength": 5, "melee": 5})
    rules, fight = fight_of("vampire", a, brawler("B", "enemies", kind="mortal", damage={"lethal": 6}), steps=steps)
    found = forecast(rules, fight, 9)
    assert (found.wins["party"], found.median) == (1, 1)


def test_the_margin_and_the_percentiles():
    found = Forecast(1000, {}, 0, {2: 499, 3: 1, 4: 399, 9: 101}, {}, {})
    assert (found.median, found.p90) == (3, 9)
    assert (found.margin(0.5), found.margin(0)) == pytest.approx((0.0309, 0.0038), abs=1e-4)


@pytest.mark.parametrize(
    ("runs", "chance", "precise"),
    [(199, 1, False), (200, 1, True), (200, 0.9, False), (560, 0.5, False), (620, 0.5, True)],
)
def test_a_forecast_is_precise_after_200_runs_with_margins_of_4_points(runs, chance, precise):
    assert Forecast(runs, {"party": chance, "enemies": 0}, 0, {}, {}, {}).precise == precise


def swordsman(name, side, **fields):
    traits = {"weapon_skill": 50, "strength": 50, "toughness": 20, "agility": 30, "willpower": 35}
    return brawler(name, side, **{"traits": traits, "weapons": ["sword"], "wounds": 5} | fields)


def horror(rating, name="It", side="enemies"):
    return swordsman(name, side, npc=True, creature_traits={"fear": rating} if rating else {})


START = {"do": "start", "dice": {"initiative:A": [9], "initiative:It": [1]}}


@pytest.mark.long
@pytest.mark.parametrize("steps", [[], [START]], ids=["lobby", "under way"])
def test_fear_lowers_the_partys_chance(steps):
    calm, afraid = (
        forecast(*fight_of("dark_heresy", swordsman("A", "party"), horror(rating), steps=steps), 120).wins["party"]
        for rating in (0, 4)
    )
    assert afraid < calm - 0.15


@pytest.fixture
def fear_tests(monkeypatch):
    taken, face_fear = [], named_checks.face_fear

    def noted(scene, who, rating, **options):
        taken.append((who.name, rating))
        face_fear(scene, who, rating, **options)

    monkeypatch.setattr(named_checks, "face_fear", noted)
    return taken


@pytest.mark.parametrize("seed", range(3))
def test_each_faces_the_worst_of_their_enemies_once_and_spends_no_fate(fear_tests, seed):
    stout = swordsman("It", "enemies", creature_traits={"fear": 1}, talents=["fearless"])
    rules, fight = fight_of("dark_heresy", swordsman("A", "party", fate=3), stout, horror(3, "Worse", "third"))
    end, _ = play_out(rules, fight, Random(seed))
    assert fear_tests == [("A", 3), ("Worse", 1)]
    assert not end.named("A").sheet.fate_spent


def test_whoever_has_tested_at_the_table_does_not_test_again(fear_tests):
    steps = [START, {"do": "frighten", "by": "It", "dice": {"fear:A": [1]}}]
    rules, fight = fight_of("dark_heresy", swordsman("A", "party"), horror(2), steps=steps)
    play_out(rules, fight, Random(0))
    assert fear_tests == [("A", 2)]


@pytest.mark.parametrize("shock", fear.SHOCKS, ids=lambda shock: shock.key)
def test_no_result_of_shock_stalls_a_fight(monkeypatch, shock):
    monkeypatch.setattr(fear, "SHOCKS", [shock._replace(begins=1)])
    found = forecast(*fight_of("dark_heresy", swordsman("A", "party"), swordsman("B", "party"), horror(4)), 4)
    assert not found.undecided
