def test_a_roll_is_built_by_buttons_saved_and_made_again(coterie, dice):
    anna, group = coterie.anna, coterie.group
    anna.says("perception 4", anna.private)
    anna.taps("Abilities")
    anna.taps("Specialties")
    anna.taps("Perception")
    anna.says("<clues>")
    anna.taps("🎲 Roll", group)
    for label in "Perception", "Knowledges", "Investigation", "Specialty":
        anna.taps(label)
    dice.next("check", 10, 7, 1, 2, 3, 4)
    anna.taps("7")
    assert "2 successes · moderate" in group.last.text
    anna.says("/save aura perception+empathy diff 8")
    anna.says("/roll")
    anna.taps("Save or remove")
    anna.taps("💾")
    anna.taps("Done")
    assert "⭐ Perception+Investigation diff 7 specialty" in group.last.text
    anna.says("perception 5", anna.private)
    anna.says("/roll aura +1", group)
    assert "6 dice · difficulty 8" in group.last.text
    anna.says("/save -aura")
    anna.says("/roll")
    assert not any("aura" in label for label in group.card.buttons)
    anna.says("/save wits dex+brawl")
    assert "cannot name a roll" in group.last.text


def test_helpers_need_the_skill(cell, dice):
    dice.next("check", 40)
    cell.anna.says("/roll search with Kade", cell.group)
    assert "helping: Kade" in cell.group.last.text
    assert "pass, 1 degree" in cell.group.last.text
    for text, answer in (
        ("inquiry with Kade", "cannot help"),
        ("search with Ione", "cannot help"),
        ("search 3 helpers", "to 2"),
    ):
        cell.anna.says(f"/roll {text}")
        assert answer in cell.group.last.text
    assert dice.rolled == 1


def test_a_secret_npc_rolls_alike_whether_trained_or_not(cell, dice):
    told = []
    cell.gm.says("/new dh Vex", cell.gm.private)
    for edit in "intelligence 40", "medicae, common lore (war), common lore (tech)":
        cell.gm.says(edit, cell.gm.private)
        for roll in "medicae", "common lore", "common lore (war)":
            dice.next("check", *[90] * (roll != "common lore"))
            cell.gm.says(f"/roll Vex: {roll}", cell.group)
            told.append(cell.group.last.text)
    assert told[:3] == told[3:]
    assert "fail" in told[0]
