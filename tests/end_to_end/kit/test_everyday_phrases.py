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
    cell.anna.says("обыск +10", cell.anna.private)
    for roll, told in ("обыск", "Search"), ("внимательность", "Aware"):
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


@pytest.mark.parametrize("command", ["/recover", "/evening"])
def test_another_games_command_names_this_ones(coterie, command):
    coterie.gm.says(f"{command} Anna" if command == "/recover" else command, coterie.group)
    assert "This game has no such points" in coterie.group.last.text


def test_a_number_after_a_numbered_name_is_not_part_of_it(coterie):
    coterie.boris.says("/new vampire Boris Night 2", coterie.boris.private)
    coterie.boris.says("/join Boris Night 2", coterie.group)
    coterie.gm.says("/blood Boris 2 2", coterie.group)
    assert "10 → 2" in coterie.group.last.text


def test_join_does_not_tell_the_group_that_the_gm_has_such_a_sheet(coterie):
    coterie.gm.says("/new dh Prince", coterie.gm.private)
    answers = []
    for name in "Prince", "Duke":
        coterie.gm.says(f"/join {name}", coterie.group)
        answers.append(coterie.group.last.text.replace(name, ""))
    assert answers[0] == answers[1]


@pytest.mark.parametrize("alias", ["T-800", "Servitor S-12", "Pilot 2", "Doctor: Room 101"])
def test_an_npcs_name_may_hold_a_number(cell, alias):
    cell.gm.says("/fight", cell.group)
    cell.gm.says(f"/npc cultist {alias}")
    assert alias in cell.group.card.text


@pytest.mark.parametrize(("typed", "thing"), [("auspex to Alice", "auspex"), ("ауспекс Алисе", "ауспекс")])
def test_an_unknown_receiver_does_not_become_the_gift(cell, typed, thing):
    cell.gm.says(f"/give {typed}", cell.group)
    assert f"“{typed.split()[-1]}”" in cell.group.last.text
    cell.gm.taps("Ione")
    assert cell.group.last.text.endswith(f"Ione receives: {thing}")
