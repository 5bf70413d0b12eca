"""A fight's answers say what was meant, and what happened."""

import pytest


def test_begin_starts_at_once_and_names_who_is_left_out(cell, dice):
    gm, group = cell.gm, cell.group
    gm.says("/fight", group)
    cell.anna.taps("Join", group)
    gm.says("/npc cultist")
    dice.order("Ione", "Cultist 1")
    gm.says("/begin")
    assert "Not in the fight: Kade.\nA player can still enter it with /join." in group.text
    assert "Ione's turn" in group.card.text
    cell.boris.says("/attack cultist", group)
    assert "You are not in this fight" in group.last.text
    cell.boris.says("/join")
    assert "Kade" in group.card.text


def test_a_chase_opens_the_lobby_and_not_an_old_question(coterie, dice):
    gm, group = coterie.gm, coterie.group
    for command in "/fight", "/npc thug 1":
        gm.says(command, group)
    gm.taps("Start")
    dice.next("check", 7, 7, 7, 7, 2, 2)
    gm.says("/chase Thug 1 1 vs Anna gap 2")
    gm.taps("Roll the rest", group)
    gm.taps("Fight", message=group.last)
    assert "A fight is coming" in group.last.text


def test_undo_into_the_lobby_strikes_the_attack_and_the_distance_through(fight):
    fight.anna.says("/attack thug 1")
    fight.gm.says("/distance 40m")
    for _ in range(3):
        fight.gm.says("/undo")
    [attack] = (each for each in fight.group.messages if "Anna → Thug 1" in each.text)
    assert all(line.startswith("<s>") for line in attack.html.splitlines())
    assert "A fight is coming" in fight.group.card.text
    assert [line[:3] for line in fight.group.card.html.splitlines() if "40 m" in line] == ["<s>"]


@pytest.mark.parametrize(
    ("typed", "question", "buttons"),
    [
        ("/plan shoot the thug", "Which one do you mean by “shoot the thug”?", ["Thug 1", "Thug 2"]),
        ("/plan стреляю в громилу 2", "Is this what you mean by “стреляю в громилу 2”?", ["Thug 2"]),
        ("/plan thug 1 with the bat", "Is this what you mean by “with the bat”?", ["bat"]),
        ("/plan shoot the dragon", "I found nothing like “shoot the dragon” here.", ["Thug 1", "Thug 2", "Anna"]),
        ("/plan aim", "Who is the target?", ["Thug 1", "Thug 2", "Anna"]),
    ],
)
def test_a_name_among_other_words_is_offered(fight, typed, question, buttons):
    fight.boris.says(typed, fight.boris.private)
    assert (fight.boris.private.last.text, fight.boris.private.last.buttons) == (question, buttons)


def test_a_weapon_in_another_case_is_offered(fight):
    fight.anna.says("/plan громилу 1 из пистолета")
    assert fight.group.last.buttons == ["pistol"]
    fight.anna.taps("pistol")
    assert "Anna → Thug 1 · pistol" in fight.group.text


def test_a_move_keeps_its_way_and_offers_those_who_were_named(fight):
    for command in "/npc cop 2", "/distance 10m":
        fight.gm.says(command)
    fight.anna.says("/move to cops")
    assert {each.split()[0] for each in fight.group.last.buttons} == {"Cop"}
    fight.anna.says("/move к громилам")
    assert "“громилам”" in fight.group.last.text
    fight.anna.taps("Thug 1", message=fight.group.last)
    assert "Anna ·1 m· Thug" in fight.group.card.text


def test_a_distance_with_no_unit_is_asked_for_one(fight):
    fight.gm.says("/distance 40")
    assert fight.group.last.text.startswith("Say how far, with the unit")


def test_someone_away_is_skipped_as_away_and_comes_back_by_acting(fight):
    fight.boris.says("/away")
    assert "Boris is away until they next act or /join" in fight.group.text
    fight.anna.says("/next")
    assert "Boris is away: the turn is skipped." in fight.group.text
    fight.boris.says("/roll wits")
    assert "Boris is back at the table." in fight.group.text


def test_a_discipline_with_a_target_asks_for_its_power(coterie):
    boris, group = coterie.boris, coterie.group
    boris.says("presence 1", boris.private)
    boris.says("/use presence on Irina", group)
    assert group.last.buttons == ["Awe"]
    for typed in "/use presence awe on Irina", "/use awe on Irina":
        boris.says(typed)
        assert "Boris · Awe" in group.last.text
        assert group.last.text.endswith("no sheet: Irina.")
    boris.says("/use dominate on Irina")
    assert group.last.text == "Boris does not have this power: Dominate."


def test_aid_and_recover_say_what_is_missing(cell):
    anna, group = cell.anna, cell.group
    anna.says("/aid Kade", group)
    assert group.last.text.endswith("trained in Medicae and able to act.")
    anna.says("medicae", anna.private)
    anna.says("/aid Kade", group)
    assert group.last.text == "There is no untreated wound: Kade."
    anna.says("/recover")
    assert group.last.text == "Ione has no wound to heal."
    cell.gm.says("/damage Ione 2", group)
    anna.says("/fate -3")
    anna.says("/recover")
    assert group.last.text == "Ione has no Fate point to spend."


def test_the_records_caption_shows_its_command_as_code(fight):
    fight.gm.says("/start", fight.gm.private)
    fight.gm.says("/log", fight.group)
    assert fight.gm.private.last.links("code") == ["roundkeeper replay fight.json"]
