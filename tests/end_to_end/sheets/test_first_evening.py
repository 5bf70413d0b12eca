"""What a newcomer types at a sheet or reads on a card, and could take amiss."""

import pytest


def begin_renaming_an_older_note(gm):
    gm.says("/note Old dock: a warehouse", gm.private)
    older = gm.private.card
    gm.says("/note Irina: the harpy")
    gm.taps("Correct", message=older)
    gm.taps("Rename")


def test_an_older_card_that_asks_for_text_gets_it(coterie):
    gm = coterie.gm
    begin_renaming_an_older_note(gm)
    gm.says("New dock")
    assert "New dock" in gm.private.card.text
    assert "a warehouse" in gm.private.card.text


def test_a_sheet_that_asked_earlier_does_not_take_a_notes_answer(coterie):
    gm = coterie.gm
    gm.says("/new vampire Dmitri", gm.private)
    gm.taps("More…")
    gm.taps("Rename")
    begin_renaming_an_older_note(gm)
    gm.says("New dock")
    assert "a warehouse" in gm.private.card.text
    gm.says("/sheets")
    assert "Dmitri" in gm.private.card.buttons


def test_a_sheet_that_asked_later_takes_the_answer(coterie):
    gm = coterie.gm
    gm.says("/new vampire Dmitri", gm.private)
    gm.taps("More…")
    options = gm.private.card
    begin_renaming_an_older_note(gm)
    gm.taps("Rename", message=options)
    gm.says("Pavel")
    assert gm.private.card.text.startswith("Pavel · ")


@pytest.mark.parametrize(
    ("damage", "shown"), [("1 bashing", "/······ Bruised 🩸8/10"), ("2 aggravated", "**····· −1🎲 🩸8/10")]
)
def test_the_partys_card_shows_the_whole_track(coterie, damage, shown):
    coterie.gm.says(f"/damage Anna {damage}", coterie.group)
    coterie.gm.says("/party")
    assert f"Anna — {shown}" in coterie.group.card.text


def test_the_rules_give_the_key_to_the_marks_and_the_dice(coterie):
    coterie.anna.says("/rules health", coterie.group)
    assert "/ bashing, X lethal, * aggravated" in coterie.group.last.text
    coterie.anna.says("/rules attack")
    assert "8 or more is a success, and each 10 adds a die" in coterie.group.last.text


def test_anothers_sheet_is_refused_for_that_reason(coterie):
    for chat in coterie.group, coterie.anna.private:
        coterie.anna.says("/sheet Boris", chat)
        assert "Boris is someone else's character" in chat.last.text
    coterie.gm.says("/sheet Boris", coterie.group)
    assert "send this to me in private" in coterie.group.last.text
    coterie.gm.says("/sheet Boris", coterie.gm.private)
    assert coterie.gm.private.card.text.startswith("Boris · ")


def test_a_group_is_not_offered_a_character_of_another_game(coterie):
    coterie.anna.says("/new dh Ione", coterie.anna.private)
    coterie.anna.says("/sheet Zebedee", coterie.group)
    assert coterie.group.last.buttons == ["Anna"]


def test_improve_says_how_to_choose_a_trait(coterie):
    anna = coterie.anna
    anna.says("/improve brawl", anna.private)
    assert "/improve takes only a name, not “brawl”" in anna.private.last.text
    anna.says("/improve Anna")
    assert "XP to spend" in anna.private.last.text


def test_improve_does_not_ask_for_a_career_that_is_set(stage):
    anna = stage.person("Анна", "ru")
    anna.says("/new dh Орса")
    anna.says("карьера арбитр")
    anna.says("/improve")
    assert "Характеристики" in anna.private.card.buttons
    assert "укажите" not in anna.private.card.text


def test_a_step_of_creation_asks_for_a_tap(stage):
    anna = stage.person("Ann")
    anna.says("/new vampire")
    anna.taps("Step by step")
    anna.says("Toreador")
    assert "choose with the buttons" in anna.private.last.text


@pytest.mark.parametrize("typed", ["имя Алиса", "имя: Алиса", "/set имя Алиса", "name Alice"])
def test_a_typed_name_is_told_how_to_rename(coterie, typed):
    coterie.anna.says(typed, coterie.anna.private)
    assert "More… › Rename" in coterie.anna.private.last.text


def test_a_thing_gained_or_lost_is_reported_with_a_sign(coterie):
    anna = coterie.anna
    anna.says("belongings: torch", anna.private)
    anna.says("-belongings: torch")
    assert "✓ + torch (Belongings)" in anna.private.text
    assert "✓ − torch (Belongings)" in anna.private.text


def test_a_paste_gives_the_home_world_and_career_in_one_phrase(stage):
    anna = stage.person("Ann")
    anna.says(
        "Octus Kray\nHive World Adept, Rank 1\nWS 30 BS 32 S 31 T 33 Ag 34 Int 40 Per 35 WP 36 Fel 29\nWounds: 10"
    )
    anna.taps("Save")
    assert anna.private.card.text.startswith("Octus Kray · Adept")
    assert "Hive World" in anna.private.card.text


def test_a_number_below_one_is_put_in_words(cell):
    cell.gm.says("/ask Kade awareness -20", cell.group)
    assert "Kade · only a 1 passes" in cell.group.card.text
