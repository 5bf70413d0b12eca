"""A roll card follows its characters, and the journal tells only the outcome that stands."""

import pytest


def exported(table):
    table.gm.says("/journal", table.group)
    table.gm.taps("Export")
    return table.group.last.document.data.decode()


def found(table, words):
    table.gm.says(f"/journal {words}", table.group)
    return table.group.last.text


def now(card):
    return next(each for each in card.chat.messages if each.id == card.id)


def renames(person, name):
    person.says("/sheet", person.private)
    for label in "More…", "Rename":
        person.taps(label)
    person.says(name)
    assert name in person.private.card.text


@pytest.mark.parametrize("order", [(0, 1), (1, 0)], ids=["the loser rolls first", "the loser rolls last"])
def test_only_the_verdict_after_fate_is_found_and_exported(cell, dice, order):
    cell.gm.says("/contest Ione 50 vs Kade 50", cell.group)
    for at in order:
        dice.next("check", (90, 45)[at])
        (cell.anna, cell.boris)[at].taps("🎲 Roll", cell.group)
    dice.next("check", 5)
    cell.anna.taps("Fate re-roll")
    page = exported(cell)
    assert (page.count("Ione wins"), page.count("Kade wins")) == (1, 0)
    assert "🎲 <b>90</b>" in page and "🎲 <b>45</b>" in page
    assert found(cell, "wins").count("wins") == 2, "the heading, and one verdict"
    assert "Ione wins" in cell.group.last.text
    assert "Nothing here" in found(cell, "Kade wins")
    cell.gm.says("/undo")
    assert "🏆 Kade wins" in found(cell, "Kade wins")
    assert "Ione wins" not in exported(cell)


def test_a_tie_that_was_rolled_again_stays_in_the_journal(cell, dice):
    cell.gm.says("/contest Ione 50 vs Kade 50", cell.group)
    dice.next("check", 90, 90, 5, 90)
    first = cell.group.card
    for label in "Roll the rest", "Roll again":
        cell.gm.taps(label)
    assert "out of date" in cell.gm.taps("Roll the rest", message=first).text
    cell.gm.taps("Roll the rest")
    page = exported(cell)
    assert (page.count("Both fail"), page.count("Ione wins")) == (1, 1)


def test_a_dead_end_that_fate_bought_off_leaves_the_journal(cell, dice):
    cell.gm.says("/task drudging search", cell.group)
    dice.next("check", 99, 60)
    cell.anna.taps("🎲 Roll", cell.group)
    assert "a dead end" in cell.group.card.text
    cell.anna.taps("Fate")
    assert "a dead end" not in exported(cell)


def test_a_renamed_side_keeps_its_roll_and_its_fate(cell, dice):
    cell.gm.says("/contest Ione 50 vs Kade 50", cell.group)
    card = cell.group.card
    renames(cell.anna, "Iona")
    dice.next("check", 90, 45, 5)
    cell.anna.taps("🎲 Roll", message=card)
    renames(cell.anna, "Vesper")
    cell.boris.taps("🎲 Roll", message=now(card))
    assert "🎲 90" in now(card).text and "Kade wins" in now(card).text
    cell.anna.taps("Vesper", message=now(card))
    assert "Vesper wins" in now(card).text


def test_a_rename_does_not_buy_fate_for_an_earlier_test(cell, dice):
    dice.next("check", 90, 90)
    cell.anna.says("/roll 40", cell.group)
    first = cell.group.last
    renames(cell.anna, "Вечер")
    cell.anna.says("/roll 40", cell.group)
    assert "latest test" in cell.anna.taps("Fate re-roll", message=first).text


def test_fate_waits_through_any_number_of_other_rolls_until_the_scene_ends(cell, dice):
    dice.next("check", 90, 90, 7)
    cell.gm.says("/roll all: 40", cell.group)
    card = cell.group.last
    for _ in range(41):
        cell.gm.says("/roll d6")
    cell.anna.taps("Ione", message=card)
    assert "🎲 7 → pass" in now(card).text
    cell.gm.says("/party")
    for label in "GM", "End scene":
        cell.gm.taps(label)
    assert "latest test" in cell.boris.taps("Kade", message=now(card)).text


def test_the_roll_of_a_side_that_has_left_still_counts(coterie, dice):
    coterie.gm.says("/contest Anna 2 vs Boris 2", coterie.group)
    card = coterie.group.card
    dice.next("check", 8, 8, 8, 2)
    coterie.anna.taps("🎲 Roll", message=card)
    coterie.anna.leaves(coterie.group)
    coterie.boris.taps("🎲 Roll", message=now(card))
    assert "Anna wins · by 1 success" in coterie.group.text


def test_the_gm_decides_a_contest_without_a_side_that_left_before_rolling(cell, dice):
    cell.gm.says("/contest Ione 50 vs Kade 50", cell.group)
    card = cell.group.card
    cell.boris.leaves(cell.group)
    dice.next("check", 90, 5)
    cell.anna.taps("🎲 Roll", message=card)
    assert now(card).text.endswith("Kade · not at the table now")
    cell.gm.taps("Roll the rest", message=now(card))
    assert "Both fail" in cell.group.card.text
    cell.anna.taps("Fate re-roll", cell.group)
    assert "Ione wins" in cell.group.text


def test_an_npc_resists_a_task_after_their_fight_is_over(fight, dice):
    fight.gm.says("/task 4 dexterity vs Thug 1 2", fight.group)
    card = fight.group.card
    fight.gm.says("/end")
    dice.next("check", 8, 7, 6, 9, 2)
    fight.anna.taps("🎲 Roll", message=card)
    assert "2 of 4" in now(card).text


@pytest.mark.parametrize("taps", [("Together", "Roll the rest"), ("Roll the rest", "Together")])
def test_the_journal_has_the_total_together_once_through_fate_and_undo(cell, dice, taps):
    gm = cell.gm
    gm.says("/ask all 50", cell.group)
    card = cell.group.card
    dice.next("check", 90, 25, 15)
    for label in taps:
        gm.taps(label, message=now(card))

    def totals():
        page = exported(cell)
        return [each.partition("</b>")[0].replace("<b>", "") for each in page.split("🤝 ")[1:]]

    assert totals() == ["Together: pass, 2 degrees"]
    cell.anna.taps("Ione ↻", message=now(card))
    assert totals() == ["Together: pass, 5 degrees"]
    assert "Together: pass, 5 degrees" in found(cell, "together")
    assert cell.group.last.text.count("🤝") == 1
    gm.says("/undo")
    assert totals() == ["Together: pass, 2 degrees"]
    gm.says("/undo")
    assert totals() == ["So far: fail"]
    gm.taps("Together", message=now(card))
    assert totals() == []
    for label in "Together", "Close":
        gm.taps(label, message=now(card))
    assert totals() == ["Together: fail"]


def test_a_private_roll_is_the_players_own_until_fate_is_spent_on_it(cell, dice):
    dice.next("check", 77, 12)
    cell.anna.says("/roll 40", cell.anna.private)
    assert "🎲 <b>77</b>" not in exported(cell)
    cell.anna.taps("Fate re-roll", cell.anna.private)
    assert "🎲 12" in cell.group.last.text
    assert "🎲 77" in cell.anna.private.last.text and "🎲 12" in cell.anna.private.last.text
