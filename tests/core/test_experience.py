from dataclasses import replace

import pytest

from core.chronicle.experience import AwardXp, Improve
from core.dark_heresy.sheet.careers import rank
from core.fight.engine import new_fight, play
from core.fight.roster import Join
from core.refusal import Refusal, Why
from core.rulesets import RULESETS

VAMPIRE, DARK_HERESY = RULESETS["vampire"], RULESETS["dark_heresy"]


def sheet_of(rules, **fields):
    sheet = rules.form.blank
    for key, value in fields.items():
        sheet = rules.form.set(sheet, key, value)
    return sheet


def prices(rules, **fields):
    return {each.change.key: each.price for each in rules.experience.offers(sheet_of(rules, **fields))}


def after(rules, sheet, *steps):
    played = play(rules, new_fight(rules, {}), [Join("Anna", sheet, "party", False), *steps], None)
    return played[-1].fight.named("Anna").sheet, played[-1].events[-1]


@pytest.mark.parametrize(
    ("fields", "trait", "price"),
    [
        ({"clan": "ventrue", "dominate": 2}, "dominate", 10),
        ({"clan": "brujah", "dominate": 2}, "dominate", 14),
        ({"clan": "caitiff", "dominate": 2}, "dominate", 12),
        ({"clan": "Salubri", "dominate": 2}, "dominate", None),
        ({"clan": "ventrue"}, "dominate", 10),
        ({"kind": "ghoul"}, "dominate", 20),
        ({"kind": "ghoul", "clan": "brujah", "potence": 1}, "potence", 15),
        ({"kind": "ghoul", "clan": "ventrue", "potence": 1}, "potence", 25),
        ({"strength": 3}, "strength", 12),
        ({"generation": 7, "strength": 5}, "strength", 20),
        ({}, "brawl", 3),
        ({"brawl": 2}, "brawl", 4),
        ({"courage": 3}, "courage", 6),
        ({"humanity": 7}, "humanity", 14),
        ({"willpower": 6}, "willpower", 6),
    ],
)
def test_the_price_of_a_dot(fields, trait, price):
    assert prices(VAMPIRE, **fields)[trait] == price


@pytest.mark.parametrize(
    ("rules", "fields", "trait"),
    [
        (VAMPIRE, {"strength": 5}, "strength"),
        (VAMPIRE, {"generation": 7, "courage": 5}, "courage"),
        (VAMPIRE, {"clan": "nosferatu"}, "appearance"),
        (VAMPIRE, {"kind": "mortal"}, "potence"),
        (VAMPIRE, {}, "conviction"),
        (DARK_HERESY, {}, "strength"),
        (DARK_HERESY, {"career": "career_tech_priest"}, "fellowship"),
        (DARK_HERESY, {"career": "career_scum", "advances_agility": 4}, "agility"),
        (DARK_HERESY, {"dodge": "plus_20"}, "dodge"),
    ],
)
def test_what_xp_cannot_buy(rules, fields, trait):
    assert trait not in prices(rules, **fields)


def test_a_guardsman_with_400_spent_pays_100_for_ballistic_skill_and_reaches_rank_2():
    sheet = sheet_of(DARK_HERESY, career="career_guardsman", ballistic_skill=35, xp=350, xp_spent=400)
    sheet, told = after(DARK_HERESY, sheet, Improve("Anna", "ballistic_skill"))
    assert (sheet["ballistic_skill"], sheet.xp, sheet.xp_spent, told.rank) == (40, 250, 500, 2)
    sheet, told = after(DARK_HERESY, sheet, Improve("Anna", "ballistic_skill"))
    assert (told.price, told.rank, sheet.advances) == (250, None, {"ballistic_skill": 2})


def test_rank_follows_xp_spent():
    assert [rank(each) for each in (0, 499, 500, 2999, 3000, 6000, 9999, 10_000)] == [1, 1, 2, 4, 5, 6, 7, 8]


@pytest.mark.parametrize(
    ("step", "why"),
    [
        (Improve("Anna", "strength"), Why.TOO_LITTLE_XP),
        (Improve("Anna", "strength", 1), Why.BAD_OPTION),
        (AwardXp("Anna", -4), Why.TOO_LITTLE_XP),
    ],
)
def test_nothing_is_bought_on_credit_or_below_its_price(step, why):
    with pytest.raises(Refusal) as refused:
        after(VAMPIRE, sheet_of(VAMPIRE, xp=3), step)
    assert refused.value.why is why


def test_ratings_can_be_taken_back_and_leave_counters_and_gear_alone():
    form, before = DARK_HERESY.form, DARK_HERESY.form.blank
    played = form.give(sheet_of(DARK_HERESY, fatigue=1, reactions="automatic"), "weapons", "knife")
    sheet = form.set_own_trait(form.give(played, "talents", "swift_attack"), "Trade (Smith)", 10)
    sheet = replace(sheet, xp=100, career="scum", wounds=15, extras={"Insanity": 3})
    for change in form.rating_changes(before, sheet):
        sheet = form.reverted(sheet, change)
    assert sheet == played
