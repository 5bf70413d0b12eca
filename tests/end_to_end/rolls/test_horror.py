"""Fear, Insanity and a medic's work, as a table meets them."""


def test_fate_replaces_what_an_asked_fear_test_did(cell, dice):
    cell.gm.says("/ask Ione warp fear 2", cell.group)
    dice.next("check", 58)
    dice.next("shock:Ione", 6)
    cell.anna.taps("🎲 Roll")
    assert "Insanity 0 → 3" in cell.group.card.text
    dice.next("check", 5)
    cell.anna.taps("Ione ↻")
    assert "pass" in cell.group.last.text
    assert "Insanity" not in cell.group.last.text
    cell.gm.says("/set Ione insanity +41")
    assert "/ask Ione trauma ×4" in cell.group.last.text
    assert "minor disorder" in cell.group.last.text


def test_a_medic_gives_first_aid_between_fights(cell, dice):
    cell.gm.says("/set Ione medicae, medikit", cell.group)
    cell.gm.says("/damage Kade 4")
    cell.boris.says("/aid")
    assert "trained in Medicae" in cell.group.last.text
    cell.anna.says("/aid Kade")
    dice.next("test", 58)
    cell.anna.taps("First aid")
    assert "12/13" in cell.group.last.text
