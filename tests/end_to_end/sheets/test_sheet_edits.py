"""Typing at an open sheet: its questions, and its other screens."""

import pytest

from tests.scenes import scene

NINE = "strength 3\ndexterity 3\nstamina 3\ncharisma 2\nmanipulation 2\nappearance 2\nperception 3\nwits 3\nbrawl 2"


@scene
def anna(stage):
    anna = stage.person("Ann")
    anna.says("/new vampire Anna")
    anna.says("willpower 5")
    return anna


@scene
def vex(stage):
    vex = stage.person("Bob")
    vex.says("/new dh Vex")
    return vex


def test_questions_survive_a_restart_and_lose_nothing_else(anna, bot):
    anna.says("dexterity 4, blood - 1, willpower -1")
    first = anna.private.card
    bot.restart()
    anna.taps("Blood: take 1")
    assert "out of date" in anna.taps("Blood: take 1", message=first).text
    anna.says("knife")
    anna.taps("points left −1")
    assert anna.private.last.text == "✓ Dexterity 1 → 4, Blood 10 → 9, Willpower spent 0 → 1, + knife"


def test_an_impossible_answer_leaves_its_question_open(anna):
    anna.says("willpower +1, blood - 1")
    assert "5 of 5 left" in anna.taps("points left +1").text
    anna.taps("rating +1")
    anna.taps("Leave this one out")
    assert anna.private.last.text == "✓ Willpower 5 → 6"


def test_cancel_changes_nothing_and_a_lone_doubt_gives_way(anna):
    before = anna.private.card.text
    anna.says("dexterity 4, blood - 1")
    anna.taps("Cancel")
    assert anna.private.card.text == before
    anna.says("blood - 1")
    anna.says("blood -1")
    assert anna.private.last.text == "✓ Blood 10 → 9"


@pytest.mark.parametrize(("answer", "sheets"), [(["Change this sheet"], 1), (["Make a new one", "Save"], 2)])
def test_a_long_list_asks_which_sheet_it_is_for(anna, bot, answer, sheets):
    anna.says(NINE)
    bot.restart()
    for label in answer:
        anna.taps(label)
    assert "Str ●●● " in anna.private.card.text
    anna.says("/sheets")
    assert anna.private.card.buttons[sheets:] == ["📜 New character", "📚 Encounters"]


@pytest.mark.parametrize(
    "path", [["Attributes"], ["Attributes", "Wits"], ["Clan, Nature", "Clan"], ["Weapons"], ["More…"]]
)
def test_typing_is_an_edit_on_every_screen(anna, path):
    for label in path:
        anna.taps(label)
    anna.says("strength 4, pistol")
    assert anna.private.last.text == "✓ Strength 1 → 4, + pistol"


def test_a_value_alone_is_the_open_fields(anna):
    anna.taps("Blood, wounds")
    anna.taps("Blood 10")
    anna.says("-2, wits 3")
    assert anna.private.last.text == "✓ Wits 1 → 3, Blood 10 → 8"


def test_a_lower_limit_names_the_traits_over_it(anna):
    anna.says("generation 6, strength 7, potence 6")
    anna.says("generation 7")
    assert anna.private.last.text.endswith("Now over the limit of 6: Strength 7")
    for label in "Clan, Nature", "Kind", "Ghoul":
        anna.taps(label)
    assert anna.private.last.text.endswith("Now over the limit of 5: Strength 7, Potence 6")


def test_a_weapons_name_gives_its_class_and_what_is_assumed_is_said(vex):
    vex.taps("Weapons")
    vex.taps("Your own")
    vex.says("Carnodon pistol 1d10+4 I, Pen 2")
    assert "Pistol · 1d10+4 Impact · Pen 2" in vex.private.text
    assert "I took a usual one" in vex.private.text


def test_an_unclear_class_is_asked(vex, bot):
    vex.says("Carnodon 1d10+4 I")
    bot.restart()
    vex.taps("Melee")
    assert "Carnodon: 1d10+7 Impact" in vex.private.card.text


def test_a_long_list_of_skills_has_pages_and_keeps_its_place(vex):
    vex.taps("Skills")
    for label in "Advanced skills", "1/":
        vex.taps(label)
        assert len(vex.private.card.rows) <= 11
    skill = vex.private.card.buttons[0]
    vex.taps(skill)
    vex.taps("+10")
    assert vex.private.card.buttons[0] == skill.replace("untrained", "+10")


def test_the_russian_sheet_reads_as_attributes(stage):
    anna = stage.person("Аня", "ru")
    anna.says("/new vampire Анна")
    anna.says("кровь 2")
    assert all(each in anna.private.card.text for each in ("Обаян ●", "Внешн ●", "Сообр ●"))
    anna.taps("Восстан")
    assert anna.private.card.button("Выпить 8 витэ")


def test_a_typed_speciality_is_rolled_as_trained(vex):
    vex.says("int 35, common lore (war) +10")
    vex.says("общие знания (война) +20")
    vex.says("/odds common lore war")
    assert "55%" in vex.private.last.text
