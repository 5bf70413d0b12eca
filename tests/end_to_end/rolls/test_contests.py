def test_each_player_rolls_their_side_once_and_undo_reopens_it(coterie, dice):
    gm, anna, boris, group = coterie.gm, coterie.anna, coterie.boris, coterie.group
    gm.says("/contest Anna dex vs 7 vs Boris per # <the> tail", group)
    assert "Contest: <the> tail" in group.card.text
    assert "Dexterity · difficulty 7" in group.card.text
    dice.next("check", 8, 7, 6, 9, 2)
    anna.taps("+ Willpower", group)
    anna.taps("🎲 Roll", group)
    gm.taps("🎲 Roll", group)
    assert "wins" not in group.last.text
    boris.taps("🎲 Roll", group)
    assert "Anna wins · by 2 successes" in group.last.text
    card = group.last
    gm.says("/journal wins")
    assert "Anna wins" in group.last.text
    gm.says("/undo")
    dice.next("check", 9, 9)
    gm.taps("Roll the rest", message=next(each for each in group.messages if each.id == card.id))
    assert "Anna wins · by 1 success" in group.text


def test_a_secret_npc_is_rolled_with_the_player_and_fate_changes_the_verdict(cell, dice):
    gm, anna, group = cell.gm, cell.anna, cell.group
    anna.says("/contest Ione inquiry vs Kade 2d6", group)
    assert "Plain dice" in group.last.text
    gm.says("/odds Ione inquiry vs cultist scrutiny", group)
    assert "numbers away" in group.last.text
    gm.says("/odds Ione 40 vs cultist 40", gm.private)
    assert "Nobody wins: 36%" in gm.private.last.text
    gm.says("/contest Ione inquiry против cultist 47", gm.private)
    dice.next("check", 90, 95, 90, 21, 2)
    anna.taps("🎲 Roll", group)
    assert "Both fail" in group.last.text
    gm.taps("Roll again", group)
    anna.taps("🎲 Roll", group)
    assert group.last.text.endswith("Cultist wins · a pass beats a failure")
    anna.taps("Fate", group)
    assert group.last.text.endswith("Ione wins")
    assert "47" not in group.text


def test_a_task_counts_a_double_tap_once_and_is_posted_again_undone_and_closed(coterie, dice):
    gm, anna, boris, group = coterie.gm, coterie.anna, coterie.boris, coterie.group
    gm.says("/task 4 dexterity the lock", gm.private)
    card, first = group.card, group.card.button("🎲 Roll")
    dice.next("check", 7, 8, 2, 6, 3, 1, 2, 3)
    for person in anna, anna, boris:
        person.presses(first.callback_data, card)
    assert "▰▰▰▱ 3 of 4" in group.card.text
    anna.taps("🎲 Roll", group)
    assert "▱▱▱▱ 0 of 4" in group.card.text
    gm.says("/undo", group)
    boris.says("/task", group)
    boris.taps("the lock")
    assert "▰▰▰▱ 3 of 4" in group.last.text
    dice.always(check=2)
    for _ in range(6):
        boris.taps("🎲 Roll")
    assert len(group.last.text.splitlines()) <= 14
    boris.taps("Close")
    gm.taps("Close", group)
    assert group.last.text.endswith("closed by the GM")
    assert group.last.buttons == []


def test_an_investigation_takes_help_and_a_dead_end_can_be_bought_off(cell, dice):
    gm, anna, boris, group = cell.gm, cell.anna, cell.boris, cell.group
    gm.says("/task кропотливое search", group)
    boris.taps("Help", group)
    dice.next("check", 55, 76)
    dice.next("task", 7)
    anna.taps("🎲 Roll", group)
    assert "▰▰▰▰▱▱▱▱▱▱ 14 h left" in group.card.text
    boris.taps("🎲 Roll", group)
    dice.next("check", 95, 60)
    gm.says("/undo")
    boris.taps("🎲 Roll", group)
    assert "Arduous (−10)\n▱▱▱▱▱▱▱▱▱▱ 14 d left" in group.text
    boris.taps("Fate", group)
    assert "Drudging (+10)\n▰▰▰▰▱▱▱▱▱▱ 14 h left" in group.text
    gm.says("/task basic inquiry")
    boris.taps("Help", group)
    assert "Helping" not in group.card.text


def test_both_are_made_by_buttons_alone(coterie, dice):
    gm, group = coterie.gm, coterie.group
    first, second = ("Strength", "Nothing else", "7"), ("Wits", "Nothing else", "6")
    for label in "GM", "Contest, task", "New contest", "Anna", "Thug", *first, *second:
        gm.taps(label, group)
    assert "Anna · Strength · difficulty 7\n\nThug · Wits" in group.card.text
    assert "Who is on one side?" not in group.text
    gm.says("/party", gm.private)
    for label in "GM", "Contest, task", "New task", "15", *first:
        gm.taps(label, gm.private)
    assert "0 of 15" in group.card.text
    gm.says("/task 4 dexterity vs thug 2", group)
    dice.next("check", 8, 7, 6, 9, 2)
    coterie.anna.taps("🎲 Roll", group)
    assert "2 of 4" in group.card.text
    coterie.anna.says("/odds task 2 1")
    assert "Anna: 0% · 25% · 4" in group.last.text


def test_in_a_fight_only_the_gm_names_an_npc_and_the_turn_stays(fight, dice):
    gm, anna, group = fight.gm, fight.anna, fight.group
    anna.says("/contest Anna strength vs Thug 1 strength", group)
    assert "Only the GM" in group.last.text
    gm.says("/contest Anna 2 vs thug 1 # grip", group)
    dice.always(check=7)
    anna.taps("🎲 Roll", group)
    assert "Thug 1\n" in group.last.text
    assert "A tie" in group.last.text
    gm.says("/status")
    assert "Anna's turn" in group.card.text


def test_several_are_each_compared_with_one_roll(coterie, dice):
    gm, anna, boris, group = coterie.gm, coterie.anna, coterie.boris, coterie.group
    gm.says("/odds all 1 vs thug 1", group)
    assert "Boris · 1 die → wins 25%, loses 25%" in group.last.text
    gm.says("/contest all dex vs thug 2", group)
    dice.next("check", 7, 8, 9, 7, 2, 2, 2, 7, 2)
    anna.taps("🎲 Roll", group)
    assert "wins" not in group.last.text
    boris.taps("🎲 Roll", group)
    assert group.last.text.endswith("Thug\n🏆 Anna wins · by 2 successes\n❌ Boris loses · by 1 success")
    gm.says("/undo")
    gm.taps("Roll the rest", group)
    assert "🤝 Boris: a tie" in group.text


def test_fate_changes_one_verdict_of_several_and_the_journal_tells_only_the_last(cell, dice):
    gm, anna, group = cell.gm, cell.anna, cell.group
    gm.says("/contest cultist 47 vs Ione, Kade 40", gm.private)
    dice.next("check", 40, 90, 95, 1)
    gm.taps("Roll the rest", group)
    assert "Ione loses" in group.last.text
    anna.taps("Ione ↻", group)
    assert "🏆 Ione wins\n❌ Kade loses" in group.last.text
    gm.says("/journal", group)
    assert "Ione wins" in group.last.text
    assert "Ione loses" not in group.last.text
    assert "47" not in group.text


def test_a_late_roll_on_a_decided_contest_is_not_called_a_second_one(coterie):
    coterie.gm.says("/contest anna vs boris strength", coterie.group)
    card = coterie.group.card
    coterie.gm.says("/damage boris 20 aggravated")
    coterie.gm.taps("Go ahead")
    coterie.gm.taps("Roll the rest", message=card)
    assert "This is settled" in coterie.boris.taps("🎲 Roll", message=card).text
