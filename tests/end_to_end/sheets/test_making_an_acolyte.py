import pytest


@pytest.mark.long
def test_an_acolyte_is_made_by_taps_with_dice_that_stand_and_is_approved(table, dice):
    boris, private, gm, group = table.boris, table.boris.private, table.gm, table.group

    def taps(*labels):
        return [boris.taps(label, message=private.card) for label in labels][-1]

    gm.says("/start", gm.private)
    gm.says("/party dh", group)
    boris.taps("Join", group)
    boris.says("/new dh", private)
    taps("Step by step", "Void Born")
    assert private.card.button("Guardsman") is None
    taps("Imperial Psyker")
    assert "Roundkeeper's own" in private.card.text

    dice.always(characteristic=9, wounds=6, fate=9, divination=42)
    taps("Next", "Random")
    dice.always(characteristic=2)
    taps("Agility", "Next", "Random", "Steps", "Home world", "Hive World", "Steps", "Characteristics")
    assert "Toughness: 🎲 9 + 9 + 15 = 33" in private.card.text
    assert "<s>9 + 9</s> 2 + 2 + 20" in private.card.html
    assert private.card.buttons == ["‹ Back", "☰ Steps", "Next ›"]

    taps("Next", "Next", "Healer", "Spasm", "Next", "WP 38")
    assert "500 XP, with 300 left" in taps("WS 38").text
    taps("Basic skills", "Dodge", "200 XP", "Next", "Kessa", "Save")
    for shown in "Hive World", "WP 43", "Ag 24", "11/11", "Fate 3/3", "#42", "Healer, Spasm", "Dodge", "spent 300":
        assert shown in private.card.text
    assert "over a legal start" not in private.card.text

    taps("Join the party")
    gm.says("/party", group)
    gm.taps("GM", group)
    gm.taps("Approve", group)
    gm.taps("Kessa", group)
    boris.says("willpower 70", private)
    assert "over a legal start" in private.card.text
    assert "43 → 70" in gm.private.text


def test_dice_that_random_has_rolled_cannot_be_taken_back(table):
    anna = table.anna
    anna.says("/new", anna.private)
    for label in "Dark Heresy", "Step by step", "Hive World", "Steps", "Characteristics", "Random":
        anna.taps(label, anna.private)
    assert not any("As it was" in each for each in anna.private.card.buttons)


def test_a_weapon_typed_at_the_sheet_names_its_fault_or_shows_what_was_read(cell):
    anna = cell.anna
    anna.says("Cleaver 1d10+1 R, shiny", anna.private)
    assert "“shiny”, so the item is not added" in anna.private.transcript()
    anna.says("Cleaver 1d10+1 R, Primitive, Mono", anna.private)
    assert "Mono is counted in: Pen 2" in anna.private.transcript()
    anna.says("Bomb (SBx3; 2d10+SB X; Blast (3))", anna.private)
    assert "Strength Bonus is left out" in anna.private.transcript()
    assert "Blast (3)" in anna.private.card.text
