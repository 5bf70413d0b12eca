import pytest


def approve(table, name):
    table.gm.says("/party", table.group)
    table.gm.taps("GM", table.group)
    table.gm.taps("Approve", table.group)
    table.gm.taps(name, table.group)


def test_xp_is_given_spent_and_the_purchase_undone(coterie):
    gm, anna, group = coterie.gm, coterie.anna, coterie.group
    anna.says("/xp Anna +5", group)
    assert "Only the GM" in group.last.text
    gm.says("/xp Anna +9 the archive", gm.private)
    assert group.last.text == "Anna · XP 0 → 9 · the archive"
    gm.says("/xp all -1", group)
    assert group.last.text == "Boris: that takes 1 XP, and the sheet has 0."
    gm.says("/xp", group)
    gm.taps("Boris", group)
    gm.taps("+2", group)
    assert group.last.text == "Anna · XP 9 → 11"
    anna.says("/sheet", anna.private)
    for label in "Improve", "Attributes", "Strength":
        anna.taps(label, anna.private)
    assert group.last.text == "⭐ Anna · Strength 2 → 3 · for 8 XP, 3 left"
    anna.taps("Undo", anna.private)
    assert "XP to spend: 11" in anna.private.card.text


def test_an_acolyte_enters_a_skills_price_and_gains_a_rank(cell):
    anna = cell.anna
    anna.says("/set career adept, xp 300, xp spent 400, int advances 1", cell.group)
    anna.says("/sheet", anna.private)
    for label in "Improve", "Basic", "Inquiry":
        anna.taps(label, anna.private)
    anna.says("a lot", anna.private)
    assert "from 1 to 30000" in anna.private.transcript()
    anna.says("150", anna.private)
    assert cell.group.last.text.endswith("for 150 XP, 150 left · rank 2")


def test_a_run_of_edits_to_an_approved_sheet_is_one_notice_that_can_be_taken_back(coterie):
    gm, anna = coterie.gm, coterie.anna
    approve(coterie, "Anna")
    for edit in "strength 3", "strength 4, pistol", "/set xp +5", "blood -1":
        anna.says(edit, coterie.group if edit.startswith("/") else anna.private)
    assert "Strength 2 → 4, XP 0 → 5\n" in gm.private.card.text
    assert gm.private.transcript().count("not bought") == 1
    gm.taps("Take back", gm.private)
    assert "Strength 4 → 2" in anna.private.last.text
    anna.says("/blood", coterie.group)
    assert "7/10" in coterie.group.card.text


def test_a_rating_that_has_moved_on_is_not_taken_back(coterie):
    gm = coterie.gm
    gm.says("/sheets", gm.private)
    gm.taps("Anna", gm.private)
    gm.taps("Approve", gm.private)
    coterie.anna.says("strength 4", coterie.anna.private)
    gm.says("/set Anna strength 3", coterie.group)
    gm.taps("Take back", gm.private)
    gm.says("/set Anna strength +1", coterie.group)
    assert coterie.group.last.text.endswith("Strength 3 → 4")


def test_set_asks_about_a_doubt_and_keeps_an_npcs_numbers_secret(fight):
    gm, group = fight.gm, fight.group
    fight.anna.says("/set willpower +1", group)
    fight.anna.taps("rating +1", group)
    assert "Willpower 0 → 1" in group.transcript()
    gm.says("/set thug 1 strength +1", group)
    assert group.last.text == "✏️ Thug 1, sheet edited"
    gm.says("/set thug 1 strength +9", group)
    assert "cannot say why here" in group.last.text


def test_an_edit_made_in_a_fight_is_taken_back_there(fight):
    fight.gm.says("/start", fight.gm.private)
    approve(fight, "Anna")
    fight.anna.says("firearms 5", fight.anna.private)
    assert "Firearms 2 → 5" in fight.gm.private.card.text
    fight.gm.taps("Take back", fight.gm.private)
    assert "Firearms 5 → 2" in fight.anna.private.last.text
    fight.anna.taps("Thug 1", fight.group)
    assert "Firearms 2 +" in fight.group.card.text


def test_an_approval_is_on_the_sheet_and_its_owner_is_told(coterie):
    anna = coterie.anna
    approve(coterie, "Anna")
    assert "Anna: the GM has approved the sheet" in anna.private.last.text
    assert "Approved by the GM" in anna.private.card.text
    coterie.gm.taps("Anna", coterie.group)
    assert "withdrawn" in anna.private.last.text
    assert "Approved by the GM" not in anna.private.card.text


def test_approving_a_second_character_ends_nothing(coterie):
    anna = coterie.anna
    approve(coterie, "Anna")
    anna.says("/new vampire Vera", anna.private)
    anna.says("/join Vera", coterie.group)
    approve(coterie, "Vera")
    anna.says("/join Anna", coterie.group)
    anna.says("/set strength 5", coterie.group)
    assert "Strength 2 → 5" in coterie.gm.private.card.text


def test_take_back_restores_what_stands_and_names_the_rest(coterie):
    gm, anna = coterie.gm, coterie.anna
    approve(coterie, "Anna")
    anna.says("strength 4, dexterity 5", anna.private)
    gm.says("/set Anna strength 3", coterie.group)
    gm.taps("Take back", gm.private)
    assert "Dexterity 3 → 5\nTaken back.\nStrength 2 → 4\nUndone or changed again" in gm.private.transcript()
    assert anna.private.last.text.endswith("sheet edited: Dexterity 5 → 3")


@pytest.mark.parametrize("undone", ["strength 4", "dexterity 5"])
def test_take_back_restores_what_the_player_has_not_undone(coterie, undone):
    gm, anna = coterie.gm, coterie.anna
    approve(coterie, "Anna")
    for text in "strength 3", undone, "/undo":
        anna.says(text, anna.private)
    gm.taps("Take back", gm.private)
    assert anna.private.last.text.endswith("sheet edited: Strength 3 → 2")
