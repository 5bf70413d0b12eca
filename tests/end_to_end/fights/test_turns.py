import pytest


def test_the_declaration_follows_its_options(fight):
    anna, group = fight.anna, fight.group
    for label in "Thug 1", "Point-blank", "+1":
        anna.taps(label)
    assert "pistol 2 + modifier 1 − target 2 = 6 dice" in group.card.text
    for label in "Weapon", "Knife", "Throw":
        anna.taps(label)
    assert "Dexterity 3 + knife 1 + modifier 1 − target 2 = 3 dice" in group.card.text


def test_plus_one_then_roll_works_before_the_redraw_lands(fight):
    fight.anna.taps("Thug 1")
    seen = fight.group.card
    fight.anna.taps("+1", message=seen)
    fight.anna.taps("Roll", message=seen)
    assert "+ modifier 1 = 8 dice" in fight.group.messages[-2].text


def test_a_second_tap_on_roll_and_an_old_card_change_nothing(fight, dice):
    card = fight.group.card
    fight.anna.taps("Thug 1")
    declaration = fight.group.card
    fight.anna.taps("Roll")
    before = fight.group.transcript(), dice.rolled
    assert "/status" in fight.anna.taps("Roll", message=declaration).text
    assert "/status" in fight.gm.taps("Next turn", message=card).text
    assert (fight.group.transcript(), dice.rolled) == before


@pytest.mark.parametrize("label", ["Thug 1", "More…", "Next turn"])
def test_only_the_player_or_the_gm_acts_for_a_character(fight, label):
    before = fight.group.transcript()
    assert "Only their player (Ann) or the GM" in fight.boris.taps(label).text
    assert fight.group.transcript() == before
    fight.gm.taps(label)
    assert fight.group.transcript() != before


def test_nobody_else_rolls_or_changes_a_declaration(fight):
    fight.anna.taps("Thug 1")
    before = fight.group.transcript()
    for label in "Roll", "+1", "Back", "Weapon":
        assert "Only their player" in fight.boris.taps(label).text
    assert fight.group.transcript() == before


@pytest.mark.parametrize("label", ["Undo", "Next round", "GM"])
def test_the_gms_buttons_are_the_gms(fight, label):
    before = fight.group.transcript()
    assert fight.anna.taps(label).text == "Only the GM (Greg) can do that."
    assert fight.group.transcript() == before


@pytest.mark.parametrize("command", ["/npc thug", "/undo", "/end", "/damage boris 1", "/heal anna 1"])
def test_the_gms_commands_are_the_gms(fight, command):
    card = fight.group.card
    fight.anna.says(command)
    assert fight.group.last.text == "Only the GM (Greg) can do that."
    assert fight.group.card == card


@pytest.mark.parametrize("typed", ["thug 2 knife +1", "THUG2 kni +1", "громила 2 нож +1", "thug 2 +1 knive"])
def test_attack_takes_rough_arguments_in_either_language(fight, typed):
    fight.anna.says(f"/attack {typed}\nShe <lunges>.")
    result = fight.group.messages[-2].text
    assert result.startswith("She <lunges>.")
    assert "⚔️ Anna → Thug 2 · knife\nStrength 2 + Melee 1 + knife 1 + modifier 1" in result


def test_a_misspelt_target_is_asked_about_with_the_rest_kept(fight):
    fight.anna.says("/attack thgu 2 +1 knive\nShe <lunges>.")
    fight.anna.taps("Thug 2", message=fight.group.last)
    result = fight.group.messages[-2].text
    assert result.startswith("She <lunges>.")
    assert "⚔️ Anna → Thug 2 · knife\nStrength 2 + Melee 1 + knife 1 + modifier 1" in result


def test_an_unclear_target_gets_buttons_and_an_unknown_one_changes_nothing(fight, dice):
    rolled = dice.rolled
    fight.anna.says("/attack dragon")
    assert "nothing like “dragon”" in fight.group.last.text
    fight.anna.says("/attack thug knife")
    assert fight.group.last.buttons == ["Thug 1", "Thug 2"]
    assert dice.rolled == rolled
    fight.anna.taps("Thug 2")
    assert "⚔️ Anna → Thug 2 · knife" in fight.group.text


def test_an_edited_command_and_one_for_another_bot_do_nothing(fight):
    message = fight.gm.says("/next")
    writes = fight.group.writes
    fight.gm.edits(message, "/next")
    fight.gm.says("/next@other_bot")
    assert fight.group.writes == writes


def test_undo_takes_back_a_whole_attack_and_strikes_it_through(fight, dice):
    before = fight.group.card
    dice.always(attack=8)
    fight.anna.says("/attack thug 1")
    fight.gm.taps("Undo")
    assert fight.group.messages[-2].html.startswith("<s><b>⚔️ Anna")
    assert fight.group.card.text == f"↩️ Undone: ⚔️ Anna → Thug 1 · pistol\n\n{before.text}"
    assert fight.group.card.rows == before.rows


@pytest.mark.long
def test_undo_goes_back_fifty_taps_and_into_the_lobby(fight):
    for _ in range(50):
        fight.gm.taps("Next turn")
    for _ in range(50):
        fight.gm.taps("Undo")
    assert "Round 1 · Anna's turn" in fight.group.card.text
    fight.gm.says("/undo")
    assert fight.group.card.button("Start")


def test_an_ending_is_undone_until_a_sheet_moves_on(fight):
    fight.gm.says("/end")
    fight.gm.taps("Undo")
    assert "Anna's turn" in fight.group.card.text
    fight.gm.says("/end")
    fight.anna.says("blood 5", fight.anna.private)
    assert "Sheets have changed since" in fight.gm.taps("Undo").text


def test_next_round_names_who_lost_a_turn(fight):
    fight.anna.says("/next")
    fight.gm.taps("Next round")
    assert fight.group.messages[-2].text == "⏩ Losing the turn: Boris, Thug 1, Thug 2."
    assert fight.group.card.text.startswith("Round 2 · Anna's turn")


def test_cover_and_conditions_from_the_gms_menu_enter_the_sum(fight):
    for label in "GM", "Thug 1", "Cover", "2", "GM", "Boris", "Condition", "Stunned", "1 turn":
        fight.gm.taps(label)
    fight.anna.taps("Thug 1")
    assert "− target 2 = 5 dice" in fight.group.card.text
    fight.anna.taps("Roll")
    assert "Boris cannot act this turn." in fight.group.text
    assert "Thug 1's turn" in fight.group.card.text


def test_taking_cover_is_the_turns_action(fight):
    for label in "More…", "Take cover", "3":
        fight.anna.taps(label)
    assert "Boris's turn" in fight.group.card.text
    assert "🩸10/10 · cover 3" in fight.group.card.text


def test_the_last_blood_point_is_spent_only_after_a_question(fight):
    fight.anna.says("blood 1, lethal 2", fight.anna.private)
    assert "Anna, sheet edited: Blood 10 → 1, Lethal 0 → 2" in fight.group.last.text
    fight.anna.taps("More…", fight.group)
    fight.anna.taps("Heal")
    assert "means torpor" in fight.group.card.text
    fight.anna.taps("Go ahead")
    assert "X······ ⚰️ Torpor" in fight.group.card.text


def test_the_group_sees_no_npc_numbers_and_the_gm_sees_them_in_private(fight, dice):
    dice.always(attack=8, soak=7)
    fight.anna.says("/next")
    fight.boris.says("/attack thug 1")
    fight.gm.says("/attack anna")
    assert "− target 2 = 6 dice" in fight.group.text
    assert "🛡 soaked: 2\n" in fight.group.text
    assert "⚔️ Thug 1 → Anna · bat\npool 5 − Defense 2 = 3 dice" in fight.group.text
    assert "Thug 1 — bloodied" in fight.group.card.text
    fight.gm.taps("GM")
    fight.gm.follows(fight.gm.taps("Private screen").url)
    assert "Thug 1 — ////··· −2🎲" in fight.gm.private.card.text


def test_damage_and_heal_work_between_fights(fight):
    fight.gm.says("/end")
    fight.gm.says("/damage Boris 2 aggravated")
    fight.gm.says("/heal бор 1")
    assert "nothing like" in fight.group.last.text
    fight.gm.says("/heal bor 1")
    assert "Boris: *······ Bruised" in fight.group.last.text
    fight.boris.says("/sheet")
    assert "*······ Bruised" in fight.group.last.text


def test_an_npcs_number_is_never_taken_for_the_damage(fight):
    fight.gm.says("/damage Thug 2")
    assert "Something is missing" in fight.group.last.text
    fight.gm.says("/damage Thug 1 2 lethal")
    assert "2 lethal levels\nThug 1: scratched" in fight.group.last.text


def test_the_card_offers_the_end_but_never_ends_the_fight(fight):
    fight.gm.says("/damage Thug 1 9")
    assert not fight.group.card.button("End fight")
    fight.gm.says("/damage Thug 2 9")
    assert "Only one side can still act" in fight.group.card.text
    assert "Only the GM" in fight.anna.taps("End fight").text
    fight.gm.taps("End fight")
    assert "The fight is over · 1 round" in fight.group.last.text


def test_cancel_and_status_bring_the_turn_card_down(fight):
    fight.anna.taps("Thug 1")
    fight.boris.says("/cancel")
    assert fight.group.card.button("Roll")
    fight.anna.says("/cancel")
    assert fight.group.last.button("Next turn")
    fight.boris.says("/status")
    assert [message for message in fight.group.messages if message.button("Next turn")] == [fight.group.last]


def test_the_table_and_each_person_have_their_own_language(fight):
    fight.gm.says("/language ru")
    assert "Раунд 1 · ходит Anna" in fight.group.card.text
    assert fight.boris.taps("Отменить").text == "Only the GM (Greg) can do that."
    fight.boris.says("/language", fight.boris.private)
    fight.boris.taps("Русский")
    assert fight.boris.taps("Отменить", fight.group).text == "Это может сделать только Мастер (Greg)."
