from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from core.dark_heresy.creation.rules import DarkHeresyCreation
from core.dark_heresy.powers.rows import POWERS
from core.dark_heresy.sheet.form import DarkHeresyForm
from core.dark_heresy.sheet.sheet import Sheet
from core.dark_heresy.sheet.traits import CHARACTERISTICS
from core.dice.source import ExtremeDice, ListedDice, RandomDice
from core.refusal import Refusal
from core.sheet.creation import Draft

CREATION = DarkHeresyCreation()
NO_DICE, BEST = ListedDice({}), ExtremeDice(highest=True)

# Written out from the rules, apart from the tables in core: the bases, wounds, Fate and barred careers.
WORLDS = {
    "feral_world": ("20 20 25 25 20 20 20 15 15", 9, {1, 2}, "adept arbitrator cleric tech_priest"),
    "hive_world": ("20 20 20 15 20 20 20 20 25", 8, {1, 2, 3}, "adept"),
    "imperial_world": ("20 20 20 20 20 20 20 23 20", 8, {2, 3}, ""),
    "void_born": ("20 20 15 20 20 20 20 25 20", 6, {2, 3}, "guardsman"),
}
FIRST_PRICES = {
    "adept": "500 250 500 500 250 100 100 100 250",
    "arbitrator": "250 100 500 100 500 100 250 250 250",
    "assassin": "100 100 500 250 100 250 250 250 500",
    "cleric": "250 100 250 250 250 250 250 100 100",
    "guardsman": "100 100 100 250 250 500 250 500 500",
    "psyker": "500 250 250 250 500 100 100 100 500",
    "scum": "250 100 500 500 100 250 250 250 100",
    "tech_priest": "250 250 500 100 500 100 250 100 9999",
}


def by_characteristic(numbers):
    return dict(zip(CHARACTERISTICS, map(int, numbers.split()), strict=True))


def assert_legal(sheet, paid_for_skills=0):
    bases, wounds, fate, barred = WORLDS[sheet.home_world]
    assert sheet.career not in barred.split()
    rolled = {key: sheet.traits[key] - 5 * sheet.advances.get(key, 0) for key in CHARACTERISTICS}
    assert all(2 <= rolled[key] - base <= 20 for key, base in by_characteristic(bases).items())
    assert 1 <= sheet.wounds - wounds <= 5
    assert sheet.fate in fate
    assert 1 <= int(sheet.divination.removeprefix("#")) <= 100
    first = by_characteristic(FIRST_PRICES[sheet.career])
    spent = sum({(100, 1): 100, (100, 2): 350, (250, 1): 250}[first[key], n] for key, n in sheet.advances.items())
    assert sheet.xp_spent == spent + paid_for_skills == 400 - sheet.xp <= 400
    psyker = sheet.career == "psyker"
    assert sheet.psy_rating == psyker
    assert len({power.id for power in sheet.powers}) == psyker * {1: 1, 2: 1, 3: 2, 4: 2}[rolled["willpower"] // 10]
    assert all(power.discipline == "minor_powers" for power in sheet.powers)
    assert all((sheet.skills, sheet.talents, sheet.weapons, sheet.armour))
    DarkHeresyForm().check(sheet)
    assert CREATION.over(sheet) == 0


def taking(draft, dice=NO_DICE, **taps):
    for step, keys in taps.items():
        for key in keys.split():
            draft = CREATION.take(draft, step, key, dice)
    return draft


def best(world, career):
    draft = taking(Draft(), home_world=world, career=f"career_{career}")
    return CREATION.fill(CREATION.fill(draft, "characteristics", BEST), "fortune", BEST)


@pytest.mark.long
def test_every_random_acolyte_is_legal():
    origins = set()
    for seed in range(100):
        draft = CREATION.random(RandomDice(Random(seed)))
        assert not CREATION.unfinished(draft)
        assert_legal(sheet := CREATION.sheet(draft))
        origins |= {sheet.home_world, sheet.career}
    assert origins == {*WORLDS, *FIRST_PRICES}


@pytest.mark.parametrize("seed", range(12))
def test_taps_in_any_order_end_in_a_legal_acolyte_and_roll_nothing_twice(seed):
    random, draft = Random(seed), Draft()
    dice, faces = RandomDice(random), {}
    for _ in range(60):
        step = random.choice(CREATION.steps(draft))
        key = random.choice([option.key for option in CREATION.stage(draft, step).options] or ["nothing"])
        take = partial(CREATION.take, draft, step, key, dice)
        taps = take, take, partial(CREATION.drop, draft, step, key), partial(CREATION.fill, draft, step, dice)
        with suppress(Refusal):
            draft = random.choice(taps)()
        for throw in (*CREATION.stage(draft, "characteristics").throws, *CREATION.stage(draft, "fortune").throws):
            assert faces.setdefault(throw.key, throw.faces) == (throw.replaced or throw.faces)
            if throw.replaced:
                assert faces.setdefault("re-roll", throw.faces) == throw.faces
    draft = CREATION.finished(draft, dice)
    assert not CREATION.unfinished(draft)
    entered = sum(price for key, price in draft.at("advances").items() if key not in CHARACTERISTICS)
    assert_legal(CREATION.sheet(draft), entered)


def test_the_worked_example():
    faces = {
        "creation": [33],
        "career": [50],
        "characteristic": [5, 6] * 9,
        "wounds": [6],
        "fate": [9],
        "divination": [42],
    }
    dice, draft = ListedDice(faces), Draft()
    for step in "home_world", "career", "characteristics", "fortune":
        draft = CREATION.fill(draft, step, dice)
    dice.require_spent()
    sheet = CREATION.sheet(draft)
    assert (sheet.home_world, sheet.career) == ("hive_world", "scum")
    assert (sheet["toughness"], sheet["fellowship"], sheet.wounds, sheet.fate) == (26, 36, 11, 3)
    assert sheet.divination == "#42"


def test_the_one_reroll_stands_though_it_is_worse():
    draft = taking(best("hive_world", "scum"), ExtremeDice(highest=False), characteristics="agility")
    assert CREATION.sheet(draft)["agility"] == 22
    assert CREATION.fill(draft, "characteristics", BEST) == draft
    for key in "agility", "strength":
        with pytest.raises(Refusal):
            taking(draft, BEST, characteristics=key)
    with pytest.raises(Refusal):
        CREATION.drop(draft, "characteristics", "agility")


def test_a_world_takes_back_a_career_that_it_bars_with_its_advances():
    adept = taking(best("void_born", "adept"), advances="intelligence")
    assert CREATION.sheet(taking(adept, home_world="imperial_world"))["intelligence"] == 45
    moved = taking(adept, home_world="hive_world")
    assert CREATION.unfinished(moved) == ["career"]
    assert CREATION.sheet(moved).xp == 400
    with pytest.raises(Refusal):
        taking(moved, career="career_adept")


def test_a_random_world_keeps_a_chosen_career():
    adept = taking(Draft(), career="career_adept")
    assert CREATION.sheet(CREATION.fill(adept, "home_world", ExtremeDice(highest=False))).home_world == "imperial_world"


def test_a_lower_willpower_takes_back_a_power():
    draft = taking(best("void_born", "psyker"), minor_powers="healer spasm")
    with pytest.raises(Refusal):
        taking(draft, minor_powers="chameleon")
    with pytest.raises(Refusal):
        taking(draft, advances="fire_bolt")
    draft = taking(draft, ExtremeDice(highest=False), characteristics="willpower")
    assert CREATION.sheet(draft).powers == (POWERS["healer"],)


def test_xp_buys_at_the_careers_price_or_the_one_entered():
    draft = taking(best("feral_world", "guardsman"), advances="ballistic_skill dodge price_200 marksman no_purchase")
    sheet = CREATION.sheet(draft)
    assert (sheet["ballistic_skill"], sheet.skills["dodge"], sheet.xp) == (45, 10, 100)
    assert "marksman" not in sheet.talents
    for taps in "ballistic_skill", "marksman price_200":
        with pytest.raises(Refusal):
            taking(draft, advances=taps)
    assert CREATION.sheet(CREATION.drop(draft, "advances", "dodge")).xp == 300


@pytest.mark.parametrize(
    ("changes", "over"),
    [
        ({"traits": {"ballistic_skill": 50}}, 0),
        ({"traits": {"ballistic_skill": 53}}, 3),
        ({"traits": {"ballistic_skill": 53}, "xp_spent": 850}, 0),
        ({"traits": {"ballistic_skill": 53}, "xp": 400}, 3),
        ({"traits": {"fellowship": 47}}, 2),
        ({"traits": {"fellowship": 47}, "career": ""}, 0),
        ({"wounds": 19, "xp": 400}, 2),
        ({"wounds": 19, "xp": 400, "home_world": "Terra"}, 1),
        ({"fate": 5, "xp_spent": 5000}, 2),
        ({"psy_rating": 6, "xp": 400}, 2),
    ],
)
def test_points_over_a_legal_start(changes, over):
    assert CREATION.over(replace(Sheet(home_world="hive_world", career="guardsman"), **changes)) == over


def test_no_award_of_xp_puts_a_sheet_over_a_legal_start():
    for sheet in DarkHeresyForm().ready_made.values():
        # A sheet from paper may not list what it has spent.
        for spent in sheet.xp_spent, 0:
            assert {CREATION.over(replace(sheet, xp=xp, xp_spent=spent)) for xp in (0, 400, 5000)} == {0}
