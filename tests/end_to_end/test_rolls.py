import pytest


@pytest.fixture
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
        ("2d6*2", "cannot read"),
        ("dex+nonsense", "cannot read"),
        ("dex+brawl", "no character"),
        ("", "cannot read"),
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
        "🎲 9 6 6 2 1 → 2 successes",
    ]


def test_willpower_buys_a_sure_success_until_it_is_spent(lobby, anna, dice):
    dice.always(check=1)
    for typed in "dex wp", "dex+воля":
        anna.says(f"/roll {typed}")
        assert lobby.group.last.text.endswith("🎲 1 1 1 + Willpower → 1 success")
    anna.says("/roll dex wp")
    assert "no Willpower left" in lobby.group.last.text


def test_a_dark_heresy_test_counts_fatigue_and_names_degrees(stage, dice):
    anna = stage.person("Ann")
    anna.says("/new dh Vex")
    anna.says("ag 45, fatigue 1")
    dice.next("check", 4, 73)
    anna.says("/roll ag -10")
    assert anna.private.last.text.endswith(
        "Agility 45 − modifier 10 − Fatigue 10 = 25\n🎲 4 → pass, 2 degrees of success"
    )
    anna.says("/roll 40")
    assert anna.private.last.text.endswith("🎲 73 → fail, 3 degrees of failure")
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
