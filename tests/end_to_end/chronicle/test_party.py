import pytest

from tests.histories import sheet_of


def party_card(table):
    table.gm.says("/party", table.group)
    return table.group.card.text


def test_the_card_lists_everyone_under_the_night(coterie):
    heading, _, anna, boris = party_card(coterie).splitlines()
    assert heading.startswith("🌙 Night 1")
    assert "🩸8/10 · Willpower 5/5" in anna
    assert boris.startswith("Boris")


def test_the_greeting_opens_a_chronicle_and_a_newcomer_takes_a_ready_made_character(table):
    table.gm.taps("Chronicle: Dark Heresy")
    table.anna.taps("Join")
    table.anna.taps(table.group.card.buttons[0])
    table.boris.taps(table.group.card.buttons[0])
    first, second = (line.split(" — ")[0] for line in party_card(table).splitlines()[2:])
    assert second == f"{first} 2"
    assert "GM: Greg" in table.group.card.text


def test_a_player_sees_the_party_and_cannot_change_its_game(coterie):
    coterie.anna.says("/party dh")
    assert "Only the GM" in coterie.group.last.text
    coterie.anna.says("/party")
    assert "GM: Greg" in coterie.group.card.text


def test_with_several_characters_and_none_seated_the_bot_asks(table, dice):
    for name in "Anna", "Vera":
        table.anna.says(f"/new vampire {name}", table.anna.private)
    table.anna.says("/roll 3", table.group)
    assert table.group.last.text.startswith("Ann\n")
    table.anna.says("/roll wits")
    assert table.group.card.buttons == ["Vera", "Anna"]
    table.anna.taps("Anna")
    assert table.group.last.text.startswith("Anna\n")
    table.anna.says("/roll d10")
    assert table.group.last.text.startswith("Anna\n")


def test_a_lobby_takes_the_whole_party_in_one_tap_and_one_undo(coterie):
    coterie.gm.taps("GM")
    coterie.gm.taps("Fight")
    coterie.gm.taps("Whole party")
    assert {"Anna", "Boris"} <= set(coterie.group.card.text.replace(",", " ").split())
    coterie.gm.says("/undo")
    assert "Whole party" in " ".join(coterie.group.card.buttons)
    assert "Boris —" not in coterie.group.card.text


def test_points_change_by_one_line_and_stay_within_bounds(coterie):
    anna, group = coterie.anna, coterie.group
    anna.says("/blood -1 a locked door")
    assert group.last.text == "Anna · Blood 8 → 7 · a locked door"
    anna.says("/wp 2")
    assert group.last.text == "Anna · Willpower 5 → 2"
    for typed in "/blood +4", "/blood -8", "/wp 6":
        anna.says(typed)
        assert "out of range" in group.last.text
    for typed in "/blood 1.5", "/blood 3 4", "/blood lots", "/blood 8/10":
        anna.says(typed)
        assert "did not understand" in group.last.text
    anna.says("/blood Boris -1")
    assert "only their player" in group.last.text
    anna.says("/fate -1")
    assert "no such points" in group.last.text
    assert "🩸7/10 · Willpower 2/5" in party_card(coterie)


@pytest.mark.parametrize("scene", ["coterie", "cell"])
def test_the_partys_card_has_nine_buttons_however_much_is_on_offer(request, scene):
    table = request.getfixturevalue(scene)
    table.gm.says("/damage all 2", table.group)
    table.gm.says("/party", table.group)
    assert len(table.group.card.buttons) == 9
    table.anna.taps("More")
    assert {"🔎 Clue", "📰 Recap", "↩️ Undo"} < set(table.group.card.buttons)


def test_points_by_buttons(cell):
    cell.anna.taps("More")
    cell.anna.taps("Fate")
    card = cell.group.card
    assert card.buttons == ["−3", "−1"]
    assert "only their player" in cell.boris.taps("−1").text
    cell.anna.taps("−1", message=card)
    cell.anna.taps("−1", message=card)
    assert cell.group.last.text == "Ione · Fate 3 → 2"


def test_the_gm_changes_points_from_private_and_takes_it_back_there(coterie):
    gm, group = coterie.gm, coterie.group
    gm.says("/blood all -1 dusk", gm.private)
    told = group.last
    assert told.text == "Anna · Blood 8 → 7 · dusk\nBoris · Blood 6 → 5 · dusk"
    gm.says("/undo")
    assert next(each for each in group.messages if each.id == told.id).html.startswith("<s>")
    assert "🩸8/10" in party_card(coterie)


def test_undo_takes_a_roll_back_whole_and_only_for_the_gm(coterie):
    coterie.anna.says("/roll wits wp")
    roll = coterie.group.last
    coterie.anna.says("/undo")
    assert "Only the GM can take a roll back" in coterie.group.last.text
    coterie.gm.says("/undo")
    assert next(each for each in coterie.group.messages if each.id == roll.id).html.startswith("<s>")
    assert "Willpower 5/5" in party_card(coterie)


def test_a_player_undoes_their_own_change_while_its_field_is_as_it_left_it(coterie):
    anna, group = coterie.anna, coterie.group
    anna.says("/blood -2")
    coterie.boris.says("/blood -1")
    anna.says("/undo")
    assert group.last.text == "↩️ Undone: Anna · Blood 8 → 6"
    anna.says("/blood -1")
    coterie.gm.says("/blood Anna -1")
    anna.says("/undo")
    assert group.last.text == "This cannot be undone. Anna · Blood: a later step has changed it."


def test_a_rest_moves_the_night_may_leave_wounds_and_is_undone(coterie):
    gm = coterie.gm
    gm.says("/damage Anna 2 lethal")
    gm.taps("GM")
    gm.taps("Rest")
    gm.taps("Anna heals")
    gm.taps("Confirm")
    card = party_card(coterie)
    assert "Night 2" in card
    assert "XX" in card
    assert "🩸7/10" in card
    gm.says("/undo")
    gm.says("/undo")
    card = party_card(coterie)
    assert "Night 1" in card
    assert "XX" not in card


def test_the_gm_rolls_for_anyone_and_an_npc_keeps_its_numbers(coterie):
    gm, group = coterie.gm, coterie.group
    gm.says("/roll Anna: perception+investigation diff: 8")
    assert "Perception 3 + Investigation 2" in group.last.text
    gm.says("/roll thug: dex+brawl")
    assert group.last.text.startswith("Thug\n")
    assert "Dexterity" not in group.last.text
    gm.says("/odds thug: dex+brawl")
    assert "numbers away" in group.last.text
    before = group.text
    gm.says("/roll thug: dex+brawl", gm.private)
    assert "Dexterity" in gm.private.last.text
    assert group.text == before


def test_in_a_fight_points_are_a_step_of_the_fight(fight):
    fight.anna.says("/blood -1", fight.group)
    assert "🩸9/10" in fight.group.card.text
    fight.gm.says("/undo")
    assert "🩸9/10" not in fight.group.card.text
    assert "Round 1" in fight.group.card.text


def test_a_gm_of_two_tables_is_asked_which(stage, coterie):
    gm = coterie.gm
    other = stage.group(gm)
    gm.adds_bot(other)
    gm.says("/party dh", other)
    gm.says("/xp all +2", gm.private)
    gm.taps("Anna, Boris")
    assert coterie.group.last.text == "Anna · XP 0 → 2\nBoris · XP 0 → 2"
    gm.says("/blood Anna -1")
    assert gm.private.last.text == "📍 Anna, Boris · Vampire\nAnna · Blood 8 → 7"
    assert coterie.group.last.text == "Anna · Blood 8 → 7"


@pytest.mark.parametrize(
    ("typed", "answer", "xp"), [("3", "Everyone", [3, 3]), ("+3 a clue", "Boris", [0, 3]), ("всем по 3", "", [3, 3])]
)
def test_xp_as_a_gm_says_it(coterie, typed, answer, xp):
    coterie.gm.says(f"/xp {typed}", coterie.group)
    if answer:
        coterie.gm.taps(answer)
    assert [sheet_of(name).xp for name in ("Anna", "Boris")] == xp


@pytest.mark.parametrize(("reason", "is_warned"), [("to heal", True), ("на лечение", True), ("рана в плечо", False)])
def test_spent_blood_is_not_taken_for_healing(coterie, reason, is_warned):
    coterie.anna.says(f"/blood -2 {reason}", coterie.group)
    assert "Blood 8 → 6" in coterie.group.text
    assert ("Recover" in coterie.group.last.text) == is_warned


def test_too_much_blood_says_what_is_left(coterie):
    coterie.anna.says("/blood -20", coterie.group)
    assert "8 of 10" in coterie.group.last.text


def test_points_of_another_game_name_this_ones(cell):
    cell.anna.says("/wp -1", cell.group)
    assert cell.group.last.text == "This game has no such points. It has /fate."
