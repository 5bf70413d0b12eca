def _taps(person, group, *labels):
    for label in labels:
        person.taps(label, group)


def test_a_vampire_grapple_is_played_from_the_card_and_a_runner_is_chased(fight, dice):
    anna, boris, gm, group = fight.anna, fight.boris, fight.gm, fight.group
    dice.always(grapple=9, soak=2, flee=9, pursue=2)
    _taps(anna, group, "More…", "Flee")
    assert "give chase?" in group.card.text
    _taps(gm, group, "Give chase")
    assert "Anna flees" in group.text

    _taps(boris, group, "More…", "Grapple", "Thug 1")
    assert "Boris holds Thug 1" in group.card.text
    dice.next("grapple", 2)
    _taps(gm, group, "Escape")
    gm.says("/next")
    _taps(boris, group, "Pin")
    assert "Escape" in group.card.buttons
    assert "Disarm" not in group.card.buttons
    gm.says("/next")
    gm.says("/next")
    _taps(boris, group, "Release")
    assert "holds" not in group.card.text.rpartition("Round")[2]
    gm.says("/undo")
    assert "Boris holds Thug 1" in group.card.text


def test_a_grab_asks_the_player_and_the_hold_can_be_taken_over(table, dice):
    anna, gm, group = table.anna, table.gm, table.group
    anna.says("/new dh Ione", anna.private)
    anna.says("strength 42, agility 35, wounds 11")
    gm.says("/fight dh", group)
    anna.taps("Join", group)
    gm.says("/npc cultist")
    dice.order("Cultist 1", "Ione")
    dice.always(attack=5, reaction=90, test=10, opposed=90, damage=8)
    _taps(gm, group, "Start", "More…", "Grapple", "Standard")
    assert "a grab. React?" in group.card.text
    _taps(anna, group, "Avoid")
    _taps(anna, group, "Take over")
    assert "Ione holds Cultist" in group.card.text
    gm.says("/next")
    _taps(anna, group, "Hurt")
    assert "Fatigue" not in group.text
    gm.says("/end")
