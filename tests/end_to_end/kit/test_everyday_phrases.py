"""What newcomers type before they have read anything."""

import pytest


@pytest.mark.parametrize("command", ["/damage Марка 1", "/ask Марка Волкова wits", "/xp Волкова 3"])
def test_a_slip_in_one_word_of_a_name_is_asked_about(coterie, command):
    coterie.boris.says("/new vampire Марк Волков", coterie.boris.private)
    coterie.boris.says("/join Марк", coterie.group)
    coterie.gm.says(command, coterie.group)
    assert "nothing like" not in coterie.group.last.text
    assert coterie.group.last.buttons == ["Марк Волков"]
    coterie.gm.taps("Марк Волков")
    assert "Марк Волков" in coterie.group.last.text


@pytest.mark.parametrize(
    ("typed", "told"),
    [("11pm", "23:00"), ("12:05 AM", "00:05"), ("12 p.m.", "12:00"), ("13pm", "did not"), ("+3 дня", "/rest")],
)
def test_the_clock_takes_twelve_hours_and_says_why_not_days(coterie, typed, told):
    coterie.gm.says(f"/time {typed}", coterie.group)
    assert told in coterie.group.last.text


@pytest.mark.parametrize("typed", ["2 of 6", "2 out of 6", "2 из 6"])
def test_a_counters_top_may_be_in_words(coterie, typed):
    coterie.gm.says(f"/count panic {typed}", coterie.group)
    assert coterie.group.last.text.endswith("2/6")


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("game", ["vampire", "dh"])
def test_the_example_after_an_unknown_thing_shows_how_to_keep_one(stage, game, language):
    anna = stage.person("Ann", language)
    anna.says(f"/new {game} Anna")
    anna.says("зонтик")
    example = anna.private.last.text.split(". ")[-1].partition(": ")[2]
    anna.says(example)
    assert example.split()[-1] in anna.private.card.text


def test_other_russian_names_of_dark_heresys_traits(cell):
    cell.anna.says("Л 32, Общ 29, обыск +10", cell.anna.private)
    for roll, told in ("ag", "Agility 32"), ("fel", "Fellowship 29"), ("обыск", "Search"), ("внимательность", "Aware"):
        cell.anna.says(f"/roll {roll}", cell.group)
        assert told in cell.group.last.text


@pytest.mark.parametrize(("typed", "told"), [("Irina did it", "/note in private"), ("Irina wits", "like “Irina”")])
def test_a_secret_that_is_no_roll_is_sent_to_the_notes(coterie, typed, told):
    coterie.gm.says(f"/secret {typed}", coterie.group)
    assert told in coterie.group.last.text


def test_a_chase_says_what_its_bar_is_and_why_an_npc_shows_no_dice(coterie, dice):
    dice.always(check=7)
    coterie.gm.says("/chase Anna vs thug gap 3", coterie.group)
    assert "in secret" not in coterie.group.card.text
    coterie.anna.taps("🎲 Roll", coterie.group)
    assert "The gap: caught at 0, away at 6." in coterie.group.card.text
    assert "NPCs roll in secret." in coterie.group.card.text
