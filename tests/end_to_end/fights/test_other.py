def _other(person, group):
    person.taps("More…", group)
    person.taps("Other", group)


def test_other_is_described_by_a_reply_and_may_carry_a_roll(fight):
    anna, boris, gm, group = fight.anna, fight.boris, fight.gm, fight.group
    _other(anna, group)
    boris.says("gives up", reply_to=group.card)
    assert "Only their player" in group.last.text
    anna.says("tips the <table> over", reply_to=group.card)
    for label in "With a roll", "Strength", "Nothing else", "7":
        anna.taps(label)
    assert "Anna: tips the <table> over" in group.text
    assert "Boris's turn" in group.card.text

    _other(boris, group)
    boris.says("shouts: stop right there", reply_to=group.card)
    boris.taps("No roll")
    assert "Boris: shouts: stop right there" in group.text

    _other(gm, group)
    gm.taps("Skip")
    assert "Thug 1 does something else" in group.text

    gm.says("/other leaps the rail: dex+athletics")
    assert "leaps the rail" in group.text
    assert "Round 2" in group.card.text


def test_a_roll_chosen_after_the_turn_has_passed_spends_nobody_elses_action(fight):
    anna, group = fight.anna, fight.group
    _other(anna, group)
    for label in "With a roll", "Strength", "Nothing else":
        anna.taps(label)
    builder = group.last
    fight.gm.says("/next")
    anna.taps("7", message=builder)
    assert "Boris's turn" in group.card.text


def test_in_private_a_player_must_say_what_is_done(fight):
    fight.anna.says("/other", fight.anna.private)
    assert "For example: /other" in fight.anna.private.last.text
    fight.anna.says("/other kicks the door")
    assert "kicks the door" in fight.group.text
