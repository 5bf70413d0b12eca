"""Psychic powers, by the worked example and by every row."""

import json
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from core.chronicle.experience import Improve
from core.dark_heresy.checks.d100 import unstacked_terms
from core.dark_heresy.combat.attack import Attack
from core.dark_heresy.events import Tested as Result
from core.dark_heresy.powers import events
from core.dark_heresy.powers.powers import Invoke
from core.dark_heresy.powers.rows import POWERS, Extra
from core.dark_heresy.powers.warp import PERILS
from core.dark_heresy.sheet.sheet import Sheet
from core.fight import codec
from core.fight.contract import Use
from core.fight.engine import is_legal, new_fight, play
from core.fight.roster import Edit, Join
from core.fight.turns import NextRound
from core.refusal import Refusal
from core.rulesets import RULESETS
from tests.core.test_random_fights import assert_told
from tests.random_play import WildDice
from tgbot.games import custom_items
from tgbot.games.audience import Audience
from tgbot.i18n.language import Words
from tgbot.table import story

RULES = RULESETS["dark_heresy"]
PSYKER = Sheet(
    traits={"willpower": 45, "agility": 60}, psy_rating=3, powers=tuple(POWERS.values()), skills={"invocation": 0}
)
THUG = replace(RULES.form.templates["ganger"], wounds=100, armour=())


class Table:
    """Dice that are not listed show 5."""

    def __init__(self, psyker=PSYKER, *, started=True, npc=False):
        self.fight = new_fight(RULES, {})
        joins = [Join("Anna", psyker, "party", npc), *(Join(name, THUG, "enemies", True) for name in ("X", "XX"))]
        self.play(*joins, *[RULES.start()] * started, **{"initiative:X": [6]})

    def roll(self, purpose, sides):
        return (self.faces.get(purpose) or [5]).pop(0)

    def play(self, *steps, **faces):
        self.faces = faces
        played = play(RULES, self.fight, steps, self)
        self.fight = played[-1].fight
        return [event for each in played for event in each.events]

    def use(self, key, *targets, **faces):
        return self.play(Use("Anna", key, targets, {"power_dice": 3}), **faces)

    def __getitem__(self, name):
        return self.fight.named(name)


def of(kind, told):
    return [each for each in told if isinstance(each, kind)]


def test_the_worked_example():
    table = Table()
    table.use("precognition")
    table.play(NextRound(), Invoke("Anna"), NextRound())
    told = table.use("fire_bolt", "X", power=[9, 5, 2], phenomena=[80], perils=[7])
    assert [term.value for term in of(events.PowerRolled, told)[0].terms] == [4, 4, -4]
    assert of(events.PowerWorked, told)[0].extras == {Extra.MORE_BOLTS: 1}
    assert [each.what for each in of(Result, told)].count("willpower") == 2
    assert (table["Anna"].sheet.corruption, table["Anna"].has("stunned")) == (1, True)


def test_the_odds_count_every_way_that_the_dice_can_fall():
    declared = RULES.powers.declared(Table().fight, Use("Anna", "compel", ("X",), {"power_dice": 3}))
    rolls = list(product(range(1, 11), repeat=3))
    assert declared.to_work == pytest.approx(sum(sum(each) + 4 >= 17 for each in rolls) / 1000)
    assert declared.to_roll_nine == pytest.approx(sum(9 in each for each in rolls) / 1000)


def test_letting_go_frees_the_target_and_a_power_is_rolled_again_after_ten_rounds():
    table = Table()
    table.use("inflict_pain", "X", "XX", power=[3, 3, 3], **{"resist:X": [90]})
    assert (table["X"].has("wracked"), table["XX"].has("wracked")) == (True, False)
    table.play(Use("Anna", "inflict_pain", options={"release": True}), NextRound())
    assert not table["X"].has("wracked")
    table.use("chameleon")
    assert not of(events.PowerRolled, table.play(*[NextRound()] * 9))
    assert of(events.PowerRolled, table.play(NextRound()))[0].upkeep
    assert table["Anna"].has("chameleon")


def test_a_renamed_psyker_keeps_the_hold():
    table = Table()
    table.use("inflict_pain", "X", power=[3, 3, 3], **{"resist:X": [90]})
    table.play(Edit("Anna", "Anya", table["Anna"].sheet), NextRound())
    assert [(each.name, each.source) for each in table["X"].effects] == [("wracked", "Anya")]


def test_one_power_a_turn_and_unnatural_aim_makes_a_shot_point_blank():
    table = Table(replace(PSYKER, weapons=THUG.weapons))
    table.use("unnatural_aim")
    assert not is_legal(RULES, table.fight, Use("Anna", "distort_vision"))
    assert "point_blank" in [term.key for term in Attack("Anna", "X", "autopistol").declared(table.fight).terms]


def test_a_secret_psyker_shows_no_number():
    told = Table(npc=True, started=False).use("fearful_aura", power=[8, 8, 8])
    assert not any(map(str.isdigit, "".join(story.log(Audience(Words("en", RULES.id), False), told))))


@pytest.mark.parametrize(
    "typed",
    ["Soul Lash, threshold 12, half, 30 m, 1d10+WB energy", "Плеть, порог 12, полное, 30 м, 1к10+БСВ энергетический"],
)
def test_a_typed_power_is_exported_and_played(typed):
    sheet = custom_items.add(RULES, PSYKER, "psychic_powers", typed)
    assert codec.read_sheet(RULES, json.loads(json.dumps(codec.write_sheet(sheet)))) == sheet
    table = Table(sheet, started=False)
    table.use(sheet.powers[-1].id, "X", damage=[8])
    assert table["X"].sheet.wounds_lost == 8 + 4 - 3
    with pytest.raises(Refusal, match="purple"):
        custom_items.add(RULES, PSYKER, "psychic_powers", f"{typed}, purple")


def test_random_play_uses_every_power_and_meets_every_peril():
    random, worked, perils = Random(1), set(), set()
    tables = [Table(replace(PSYKER, psy_rating=6), started=started).fight for started in (False, True)]
    every = set(POWERS), {each.key for each in PERILS}
    for number in range(3000):
        if (worked, perils) == every:
            break
        fight, power = random.choice(tables), random.choice(list(POWERS))
        use = Use("Anna", power, ("X", "XX")[: random.choice(RULES.powers.targets(PSYKER, power)[:3])])
        use = replace(use, options={key: random.choice(all_) for key, all_ in RULES.powers.options(fight, use).items()})
        for played in play(RULES, fight, [use], WildDice(random)) if is_legal(RULES, fight, use) else ():
            if number < 60:
                assert_told(RULES, played, with_screens=False)
            worked |= {each.power for each in of(events.PowerWorked, played.events)}
            perils |= {each.peril for each in of(events.PerilRolled, played.events)}
    assert (worked, perils) == every


def test_like_bonuses_do_not_stack_and_a_sustained_power_is_not_used_twice():
    table = Table(started=False)
    table.use("chameleon")
    table.use("distort_vision")
    assert [(term.key, term.value) for term in unstacked_terms(table["Anna"], "attacked", "shot_at")] == [
        ("distort_vision", -30)
    ]
    assert not is_legal(RULES, table.fight, Use("Anna", "chameleon"))


def test_only_a_psyker_buys_a_power():
    table = Table(replace(PSYKER, powers=(), xp=300), started=False)
    table.play(Improve("Anna", "spasm", 100))
    assert (RULES.powers.held(table["Anna"].sheet), table["Anna"].sheet.xp) == (["spasm"], 200)
    assert not is_legal(RULES, table.fight, Improve("Anna", "spasm", 100))
    assert "psychic_powers" not in {offer.section for offer in RULES.experience.offers(THUG)}


@pytest.mark.parametrize(
    ("typed", "added"),
    [("1d10+PR", 5), ("1d10+SB", 2), ("1d10 + WB + 1 + PR", 4 + 1 + 5), ("1к10+ПР", 5), ("1к10+БС+БСВ", 2 + 4)],
)
def test_a_typed_power_adds_what_the_books_add(typed, added):
    psyker = replace(PSYKER, psy_rating=5, traits={**PSYKER.traits, "strength": 25})
    table = Table(custom_items.add(RULES, psyker, "psychic_powers", f"Lash, 12, {typed} energy"), started=False)
    table.use("Lash", "X", damage=[3])
    assert table["X"].sheet.wounds_lost == 3 + added - 3
