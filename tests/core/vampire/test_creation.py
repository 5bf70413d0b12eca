from dataclasses import replace
from random import Random

import pytest

from core.dice.source import ListedDice, RandomDice
from core.fight import codec
from core.refusal import Refusal
from core.rulesets import RULESETS
from core.sheet.creation import Draft
from core.vampire.creation.character import NoDot
from core.vampire.sheet import traits
from core.vampire.sheet.sheet import Kind, Sheet
from tests.long_runs import mostly_long

RULES = RULESETS["vampire"]
CREATION = RULES.creation


def spend(draft=None, **steps):
    draft = draft or Draft()
    for step, keys in steps.items():
        for key in keys.split():
            draft = CREATION.take(draft, step, key, ListedDice({}))
    return draft


def assert_legal(draft):
    """Counted from the finished sheet less its freebies, with the book's numbers and none of the code's."""
    sheet, bought = CREATION.sheet(draft), draft.at("freebies")
    ghoul, faceless = sheet.kind is Kind.GHOUL, sheet.of_clan("nosferatu")
    now = {key: sheet[key] for key in traits.TRAITS} | {"generation": 13 - sheet.generation}
    start = {key: dots - bought.get(key, 0) for key, dots in now.items()}

    def total(keys, ratings=start):
        return sum(ratings.get(key, 0) for key in keys)

    physical, social, mental = (total(traits.ATTRIBUTES[at : at + 3]) - 3 for at in (0, 3, 6))
    assert sorted([physical, social + faceless, mental]) == ([3, 4, 6] if ghoul else [3, 5, 7])
    assert (sheet["appearance"] == 0) == faceless
    groups = traits.TALENTS, traits.SKILLS, traits.KNOWLEDGES
    abilities = [key for group in groups for key in group]
    assert sorted(map(total, groups)) == ([4, 7, 11] if ghoul else [5, 9, 13])
    assert max(start[key] for key in abilities) <= 3
    assert total(traits.DISCIPLINES) == (2 if ghoul else 3)
    if ghoul:
        assert start["potence"] >= 1
        assert sheet.generation == 13
    elif sheet.clan == "caitiff":
        assert sheet["status"] == 0
    else:
        assert total(traits.CLAN_DISCIPLINES[sheet.clan]) == 3
    backgrounds = (*traits.BACKGROUNDS, "generation")
    assert total(backgrounds) == 5
    assert bool(now["conscience"]) != bool(now["conviction"])
    assert bool(now["self_control"]) != bool(now["instinct"])
    assert total(traits.VIRTUES) == 8 + bool(now["conscience"]) + bool(now["self_control"])
    assert (start["humanity"], start["willpower"]) == (total(traits.VIRTUES) - start["courage"], start["courage"])
    prices = {
        5: traits.ATTRIBUTES,
        2: (*abilities, *traits.VIRTUES, *([] if ghoul else ["humanity"])),
        1: (*backgrounds, "willpower", *(["humanity"] if ghoul else [])),
        10 if ghoul else 7: traits.DISCIPLINES,
    }
    paid = sum(price * total(keys, bought) for price, keys in prices.items()) + sum(sheet.merits.values())
    assert paid - sum(sheet.flaws.values()) == (21 if ghoul else 15)
    assert sum(sheet.flaws.values()) <= 7
    assert all(dots <= (10 if key in traits.TRACKS else 5) for key, dots in now.items())
    assert 1 <= sheet.blood <= (2 if ghoul else 10)
    assert sheet.nature in traits.ARCHETYPES
    assert sheet.demeanor in traits.ARCHETYPES
    assert codec.load_sheet(RULES, codec.dump_sheet(sheet)) == sheet
    assert CREATION.over(sheet) == 0


@pytest.mark.parametrize("seed", mostly_long(range(30), but_every=10))
def test_every_random_character_is_legal_even_after_going_back(seed):
    random = Random(seed)
    dice = RandomDice(random)
    draft = CREATION.random(dice)
    assert_legal(draft)
    for _ in range(25):
        step = random.choice(CREATION.steps(draft)[:-1])
        options = CREATION.stage(draft, step).options
        try:
            if step not in ("kind", "clan", "nature", "demeanor") and draft.at(step):
                draft = CREATION.drop(draft, step, random.choice(list(draft.at(step))))
            draft = CREATION.take(draft, step, random.choice(options).key, dice)
        except Refusal:
            continue
    assert_legal(CREATION.finished(draft, dice))


@pytest.mark.parametrize("seed", range(10))
def test_what_xp_has_bought_is_not_over(seed):
    random = Random(seed)
    sheet = CREATION.sheet(CREATION.random(RandomDice(random)))
    for _ in range(12):
        offer = random.choice(list(RULES.experience.offers(sheet)))
        sheet = replace(RULES.experience.raised(sheet, offer), xp_spent=sheet.xp_spent + offer.price)
    assert CREATION.over(sheet) == 0
    assert CREATION.over(replace(sheet, xp_spent=0)) > 0


@pytest.fixture
def example():
    draft = spend(
        kind="vampire",
        clan="ventrue",
        nature="judge",
        demeanor="gallant",
        attributes="charisma manipulation " * 3 + "appearance" + " wits perception" * 2 + " wits" + " dexterity" * 3,
        abilities="alertness empathy leadership subterfuge law finance politics drive " * 3 + "brawl melee melee",
        disciplines="dominate presence fortitude",
        backgrounds="resources resources status generation generation",
        virtues="conscience self_control courage " * 2 + "self_control",
        freebies="dominate strength willpower willpower willpower",
    )
    return CREATION.fill(draft, "blood", ListedDice({"blood": [6]}))


def test_the_worked_example(example):
    assert CREATION.stage(example, "virtues").facts == {"humanity": 7, "willpower": 3}
    assert CREATION.unfinished(example) == []
    assert_legal(example)
    sheet = CREATION.sheet(example)
    assert [sheet[key] for key in ("humanity", "willpower", "dominate", "strength")] == [7, 6, 2, 2]
    assert (sheet.blood, sheet.generation) == (6, 11)
    assert CREATION.fill(example, "blood", ListedDice({})) == example

    raised = RULES.form.set(sheet, "dominate", 3)
    assert [CREATION.over(replace(raised, xp_spent=xp)) for xp in (0, 10)] == [7, 0]


def test_freebies_change_generation_but_not_humanity_or_willpower():
    sheet = CREATION.sheet(spend(freebies="conscience courage generation"))
    assert (sheet["humanity"], sheet["willpower"], sheet.generation) == (2, 1, 12)


def test_a_new_clan_takes_back_what_it_forbids(example):
    draft = spend(example, clan="nosferatu")
    assert CREATION.unfinished(draft) == ["attributes", "disciplines"]
    assert CREATION.sheet(draft)["appearance"] == 0
    assert CREATION.unfinished(spend(example, clan="caitiff")) == ["backgrounds"]


@pytest.mark.parametrize(
    ("steps", "why"),
    [
        ({"abilities": "brawl " * 4}, NoDot.AT_THE_TOP),
        ({"attributes": "strength dexterity wits perception " * 3}, NoDot.NONE_LEFT),
        ({"virtues": "conviction conscience"}, NoDot.OTHER_VIRTUE),
        ({"merits": "being_hunted lame shy"}, NoDot.TOO_MANY_FLAWS),
        ({"merits": "lucky", "freebies": "auspex auspex"}, NoDot.TOO_DEAR),
    ],
)
def test_a_dot_too_many_is_refused(steps, why):
    with pytest.raises(Refusal) as refused:
        spend(**steps)
    assert refused.value.why is why


def test_over_counts_in_freebies(example):
    sheet = CREATION.sheet(example)
    assert CREATION.over(RULES.form.set(sheet, "stamina", 3)) == 10
    assert CREATION.over(replace(sheet, generation=8, merits={"Oracle": 3})) == 6
    assert CREATION.over(replace(sheet, merits={"A": 7, "B": 2}, flaws={"C": 7, "D": 7})) == 2
    assert CREATION.over(Sheet()) == 0
