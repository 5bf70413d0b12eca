import pytest

from core.dark_heresy.sheet.sheet import Sheet
from core.rulesets import RULESETS
from tests.scenes import scene
from tgbot.parsing import sheet_file


@scene
def anna(lobby):
    lobby.anna.says("athletics 2, willpower 2", lobby.anna.private)
    lobby.anna.opens(lobby.group)
    return lobby.anna


@pytest.mark.parametrize(
    ("typed", "faces", "shown"),
    [
        ("2к10", (3, 9), "2d10 → [3 9] = <b>12</b>"),
        ("3д6", (1, 2, 3), "3d6 → [1 2 3] = <b>6</b>"),
        ("К100", (77,), "1d100 → [77] = <b>77</b>"),
        ("D20+5", (20,), "1d20 + 5 → [20] + 5 = <b>25</b>"),
        ("4d6kh3", (2, 6, 1, 5), "4d6kh3 → [6 5 2 <s>1</s>] = <b>13</b>"),
        ("2d6!", (6, 2, 6, 1), "2d6! → [6! 2 6! 1] = <b>15</b>"),
        ("4d10>=6f1", (6, 1, 9, 5), "4d10≥6f1 → [<b>9 6</b> 5 1] = <b>1</b>"),
        ("(2d6+3) * 2", (1, 4), "(2d6 + 3) × 2 → ([1 4] + 3) × 2 = <b>16</b>"),
        ("2x 2d6", (1, 2, 3, 4), "2d6\n[1 2] = <b>3</b>\n[3 4] = <b>7</b>"),
        ("d12", (4,), "1d12 → [4] = <b>4</b>"),
        ("4d8+16-2d4", (1, 2, 3, 4, 4, 3), "4d8 + 16 − 2d4 → [1 2 3 4] + 16 − [4 3] = <b>19</b>"),
        ("1к10 + 3", (7,), "1d10 + 3 → [7] + 3 = <b>10</b>"),
        ("d6 - <for> luck", (2,), "<i>&lt;for&gt; luck</i>\n🎲 1d6 → [2] = <b>2</b>"),
    ],
)
def test_plain_dice(table, dice, typed, faces, shown):
    dice.next("roll", *faces)
    table.anna.says(f"/roll {typed}")
    assert table.group.last.html.endswith(shown)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("0d0", "from 1 to 200 dice"),
        ("999999d10", "from 1 to 200 dice"),
        ("2d1", "from 2 to 1000 sides"),
        ("201", "from 1 to 200 dice"),
        ("7 diff 11", "from 2 to 10"),
        ("2d10+", "cannot read"),
        ("2d6/2", "cannot read “2d6/2”"),
        ("3x 100d6", "from 1 to 200 dice"),
        ("21x d6", "20 repeats"),
        ("(((((d6)))))", "4 levels"),
        ("dex+nonsense", "cannot read"),
        ("dex+brawl", "no character"),
        ("", "/roll 7 difficulty 8"),
    ],
)
def test_a_bad_roll_is_refused_and_rolls_nothing(table, dice, typed, answer):
    table.anna.says(f"/roll {typed}")
    assert answer in table.group.last.text
    assert dice.rolled == 0


def test_editing_the_message_rolls_nothing(table, dice):
    table.anna.edits(table.anna.says("/roll d6"), "/roll 2d6")
    assert dice.rolled == 1


@pytest.mark.parametrize("typed", ["3 diff 8", "3 сл 8", "3 сл8"])
def test_a_bare_number_is_a_pool_at_a_vampire_table_and_a_botch_is_named(table, dice, typed):
    dice.next("check", 7, 1, 4)
    table.anna.says(f"/roll {typed}")
    assert table.group.last.text == "Ann\n3 dice · difficulty 8\n🎲 7 4 1 → botch!"


def test_traits_come_from_the_sheet_with_its_wounds(lobby, anna, dice):
    lobby.gm.says("/damage anna 2")
    dice.next("check", 6, 6, 1, 2, 9)
    anna.says("/roll ловкость+атлетика+1 over the wall")
    assert lobby.group.last.text.splitlines() == [
        "Anna: over the wall",
        "Dexterity 3 + Athletics 2 + modifier 1 − wounds 1 = 5 dice · difficulty 6",
        "🎲 9 6 6 2 1 → 2 successes · moderate",
    ]


def test_willpower_buys_a_sure_success_until_it_is_spent(lobby, anna, dice):
    dice.always(check=1)
    for typed in "dex wp", "dex+воля":
        anna.says(f"/roll {typed}")
        assert lobby.group.last.text.endswith("🎲 1 1 1 + Willpower → 1 success · marginal")
    for command in "/roll", "/odds":
        anna.says(f"{command} dex wp")
        assert "no Willpower left" in lobby.group.last.text


def test_a_dark_heresy_test_counts_fatigue_and_names_degrees(stage, dice):
    anna = stage.person("Ann")
    anna.says("/new dh Vex")
    anna.says("ag 45, fatigue 1")
    dice.next("check", 4, 73)
    anna.says("/roll ag -10")
    assert anna.private.last.text.endswith("Agility 45 − modifier 10 − Fatigue 10 = 25\n🎲 4 → pass, 2 degrees")
    anna.says("/roll 40")
    assert anna.private.last.text.endswith("🎲 73 → fail, 3 degrees")
    anna.says("/odds dodge")
    assert anna.private.last.text.endswith("= 12\npass: 12%\nat least 1 degree: 2%")


def test_odds_take_the_same_forms_and_roll_nothing(lobby, anna, dice):
    anna.says("/odds 2d6+1")
    assert "from 3 to 13 · mean 8.0" in lobby.group.last.text
    assert "8 or more: 58%" in lobby.group.last.text
    anna.says("/odds 2")
    assert lobby.group.last.text.splitlines()[1:] == [
        "at least 1 success: 65%",
        "at least 2 successes: 25%",
        "botch: 9%",
    ]
    assert dice.rolled == 0


def test_explosions_stop_at_the_limit_and_say_so(table, dice):
    dice.always(roll=6)
    table.anna.says("/r 2x 3d6!")
    assert dice.rolled == 200
    assert "stopped exploding" in table.group.last.text


def test_every_dropped_die_of_the_largest_roll_is_struck(table, dice):
    dice.always(roll=2)
    table.anna.says("/r 200d6kh100")
    assert f"<s>{' '.join('2' * 100)}</s>" in table.group.last.html


def test_soak_and_initiative_come_from_the_sheet(lobby, anna, dice):
    dice.next("check", 1, 7)
    anna.says("/roll soak")
    assert lobby.group.last.text == "Anna · Soak (bashing)\nStamina 2 = 2 dice · difficulty 6\n🎲 7 1 → 1 success"
    dice.next("roll", 4)
    anna.says("/roll init")
    assert lobby.group.last.text == "Anna\n🎲 1d10 + initiative 6 → [4] + 6 = 10"


def test_successes_that_ones_cancelled_are_not_called_none(table, dice):
    dice.next("check", 9, 1)
    table.anna.says("/roll 2")
    assert table.group.last.text.endswith("failure: 1s cancelled every success")


@scene
def adept(stage):
    """With skills under names of the owner's own, as release 0.1 kept them."""
    skills = {"Forbidden Lore (Cults)": 10, "Общие знания (Война, Империум)": 0, "Lip Reading": 20, "inquiry": 10}
    skills |= {"Trade (Smith)": 0, "pilot": 0, "drive": 10, "Juggling": 10}
    traits = {"intelligence": 35, "fellowship": 42, "strength": 41}
    sheet = Sheet(traits=traits, skills=skills, notes="Drive (Ground Vehicle)")
    person = stage.person("Ann")
    person.sends_file("vex.json", sheet_file.write(RULESETS["dark_heresy"], "Vex", sheet))
    person.taps("Save")
    return person


def test_skills_are_rolled_as_the_sheet_has_them(adept):
    for typed, answer in [
        ("inquiry hard", "Fellowship 42 + Inquiry 10 − Hard 20 = 32"),
        ("запретные знания культы", "= 45"),
        ("forbidden lore", "Forbidden Lore (Cults)"),
        ("forbidden lore (xenos)", "no roll"),
        ("common lore war +10", "= 45"),
        ("common lore", "War, Imperium"),
        ("чтение по губам", "= 50"),
        ("trade smith", "Strength 41"),
        ("pilot (spacecraft)", "Agility 30"),
        ("drive ground vehicle", "= 40"),
        ("drive (walker)", "no roll"),
        ("intimidate+fel", "Fellowship 42 − half (untrained) 21 = 21"),
        ("juggling", "which characteristic"),
        ("juggling+ag", "= 40"),
        ("1d10+sb", "Strength Bonus 4"),
        ("45 diff 8", "/roll 45 very hard"),
    ]:
        adept.says(f"/roll {typed}")
        assert answer in adept.private.last.text, typed


def test_an_untrained_advanced_skill_is_rolled_only_when_asked_again(adept, dice):
    adept.says("/roll medicae +10 stitches")
    assert dice.rolled == 0
    adept.taps("Try at half anyway")
    assert "stitches\nIntelligence 35 − half (untrained) 18 + modifier 10 = 27" in adept.private.last.text


def test_a_gm_rolls_and_exports_the_players_sheet_that_is_open_and_spends_nothing(lobby, anna):
    gm = lobby.gm
    gm.says("/new vampire Prince", gm.private)
    gm.says("/sheets")
    gm.taps("👁 Anna")
    gm.says("/roll dex")
    assert gm.private.last.text.startswith("Anna\nDexterity 3")
    gm.says("/roll dex wp")
    assert "only they can spend" in gm.private.last.text
    gm.says("/export")
    assert "Anna.json" in repr(gm.private.last.document)


def test_rules_answer_for_the_tables_game_or_name_the_other(table):
    table.gm.says("/fight dh")
    table.gm.says("/rules difficulty")
    assert "Very Hard −30" in table.group.last.text
    table.gm.says("/rules botch")
    assert "Vampire" in table.group.last.text.splitlines()[0]
