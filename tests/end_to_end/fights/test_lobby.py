import pytest


def test_someone_with_no_character_is_led_to_the_private_chat_and_back(table):
    table.gm.says("/fight")
    table.anna.follows(table.anna.taps("Join").url)
    table.anna.taps("Blank sheet")
    table.anna.says("Anna")
    table.anna.taps("Join", table.group)
    assert "Players: Anna" in table.group.card.text


def test_two_people_who_take_one_ready_made_character_get_numbered_copies(table):
    table.gm.says("/fight")
    table.anna.taps("Nadia")
    table.boris.taps("Nadia")
    assert "Players: Nadia, Nadia 2" in table.group.card.text
    assert "already in" in table.anna.taps("Nadia").text


def test_a_player_switches_character_and_leaves(lobby):
    lobby.anna.taps("Yara")
    assert "Players: Boris, Yara" in lobby.group.card.text
    lobby.anna.taps("Switch")
    assert "for one person" in lobby.boris.taps("Anna").text
    lobby.anna.taps("Anna")
    assert "Players: Boris, Anna" in lobby.group.card.text
    lobby.anna.taps("Leave")
    assert "Players: Boris\n" in lobby.group.card.text


def test_a_join_does_not_outdate_the_lobby_on_other_phones(table):
    table.gm.says("/fight")
    seen = table.group.card
    table.anna.taps("Nadia", message=seen)
    table.gm.taps("Add NPC", message=seen)
    table.boris.taps("Viktor", message=seen)
    table.gm.taps("Thug")
    assert "Players: Nadia, Viktor\nEnemies: Thug 1" in table.group.card.text


def test_a_character_is_in_one_fight_at_a_time(stage, lobby):
    other = stage.group(lobby.anna)
    lobby.anna.adds_bot(other)
    lobby.anna.says("/fight")
    assert "in another fight" in lobby.anna.taps("Join").text
    lobby.gm.says("/end", lobby.group)
    assert "called off" in lobby.group.last.text
    lobby.anna.taps("Join", other)
    assert "Players: Anna" in other.card.text
    assert "in another fight" in lobby.gm.taps("Undo", lobby.group).text


def test_start_shows_each_roll_and_tie_break_but_only_an_npcs_total(lobby, dice):
    dice.next("initiative:Anna", 4)
    dice.next("initiative:Boris", 5)
    dice.next("initiative:Thug 1", 3, 2)
    dice.next("initiative:Thug 2", 3, 9)
    lobby.gm.says("/begin")
    assert lobby.group.messages[-2].text.splitlines()[1:] == [
        "10 Anna · 🎲 4 + 3 + 3 · tie-break 6",
        "10 Boris · 🎲 5 + 2 + 3 · tie-break 5",
        "7 Thug 2",
        "7 Thug 1",
    ]


def test_an_ambush_gives_free_attacks_and_then_starts_the_fight(lobby, dice):
    dice.always(notice=2, attack=3)
    for label in "Ambush", "Enemies", "Thug 2", "Start":
        lobby.gm.taps(label)
    assert "Thug 1 notices nothing" in lobby.group.text
    assert [label for label in lobby.group.card.buttons if "Thug" in label] == ["⚔️ Thug 1"]
    lobby.anna.says("/attack thug 2")
    assert "on guard" in lobby.group.last.text
    lobby.anna.says("/attack thug knife")
    assert "Strength 2 + Melee 1 + knife 1 = 4 dice" in lobby.group.text
    lobby.boris.taps("Next turn")
    assert "Initiative" in lobby.group.messages[-2].text
    assert lobby.group.card.text.startswith("Round 1")


def test_the_lobby_offers_physical_disciplines_once_someone_has_them(table, dice):
    table.gm.says("/fight")
    assert not table.group.card.button("Potence")
    table.anna.taps("Viktor")
    assert "Only the GM" in table.anna.taps("Potence").text
    table.gm.taps("Potence")
    table.gm.says("/npc громила")
    dice.order("Viktor", "Thug 1")
    table.gm.taps("Start")
    table.anna.taps("Thug 1")
    assert "+ Potence 2" in table.group.card.text


def test_limits_are_refused_in_words(lobby):
    for command, answer in (
        ("/npc thug 47", "at most 50"),
        ("/npc thug 0", "from 1 to 50"),
        ("/fight", "already a fight"),
    ):
        lobby.gm.says(command)
        assert answer in lobby.group.last.text
    lobby.gm.says("/npc dragon 2")
    assert "nothing like “dragon”" in lobby.group.last.text
    lobby.gm.taps("Cop")
    assert "Thug 1, Thug 2, Cop 1, Cop 2" in lobby.group.card.text


@pytest.mark.engine
def test_a_new_character_joins_from_the_private_chat_once(table):
    anna = table.anna
    table.gm.says("/fight")
    anna.follows(anna.taps("Join").url)
    anna.taps("Nadia")
    assert "You are in" in anna.taps("Join the fight").text
    assert "Players: Nadia" in table.group.card.text
    assert not anna.private.card.button("Join the fight")
    anna.says("/new vampire Second")
    assert not anna.private.card.button("Join the fight")


def test_the_offer_to_join_ends_with_the_fight(table):
    anna = table.anna
    table.gm.says("/fight")
    anna.says("/join")
    anna.says("/new dh Other game", anna.private)
    assert not anna.private.card.button("Join the fight")
    anna.says("/new vampire Anna")
    table.gm.says("/end")
    table.gm.says("/fight")
    anna.taps("Join the fight")
    assert "Anna" not in table.group.card.text


def test_a_player_brings_in_a_second_character_only_when_the_first_is_down(fight):
    fight.anna.says("/new vampire Spare", fight.anna.private)
    fight.anna.says("/join spare", fight.group)
    assert "Anna is already in" in fight.group.last.text
    fight.gm.says("/damage Anna 7 aggravated")
    fight.anna.says("/join spare")
    assert "Spare" in fight.group.card.text


def test_wounds_can_be_healed_while_waiting_in_the_lobby(lobby):
    lobby.gm.says("/damage Anna 1")
    lobby.anna.says("/sheet", lobby.anna.private)
    lobby.anna.taps("Recover")
    lobby.anna.taps(lobby.anna.private.card.buttons[0])
    assert "X" not in lobby.anna.private.card.text


@pytest.mark.engine
def test_someone_who_has_walked_out_comes_back_only_by_the_gms_word(fight):
    anna = fight.anna
    anna.says("/sheet", anna.private)
    for label in "More…", "Leave the fight":
        anna.taps(label)
    anna.says("/join", fight.group)
    assert "has left this fight" in fight.group.last.text
    for label in "GM", "Add NPC", "Anna":
        fight.gm.taps(label)
    assert "Anna — " in fight.group.card.text


def test_leaving_the_lobby_or_an_undone_arrival_does_not_bar_the_way_in(lobby):
    lobby.anna.taps("Leave", lobby.group)
    lobby.gm.says("/begin")
    lobby.anna.says("/join")
    lobby.gm.says("/undo")
    lobby.anna.says("/join")
    assert "Anna — " in lobby.group.card.text


def test_join_in_private_goes_to_the_group_that_is_waiting(table):
    table.gm.says("/fight")
    table.anna.follows(table.anna.taps("Join").url)
    table.anna.taps("Nadia")
    table.anna.says("/join")
    assert "Players: Nadia" in table.group.card.text


def test_a_seated_party_is_offered_no_ready_made_characters_but_a_newcomer_gets_one(stage, coterie):
    coterie.gm.says("/fight")
    assert not coterie.group.card.button("Nadia")
    assert "ready-made" not in coterie.group.card.text
    vera = stage.person("Vera")
    vera.follows(vera.taps("Join", coterie.group).url)
    vera.taps("Nadia")
    vera.taps("Join the fight")
    assert "Players: Nadia" in coterie.group.card.text
    assert not coterie.group.card.button("Viktor")


def test_ready_made_characters_come_back_for_another_game(coterie):
    coterie.gm.says("/fight dh")
    assert "ready-made" in coterie.group.card.text


@pytest.mark.parametrize(("answer", "is_in"), [("Add them and start", True), ("Start without them", False)])
def test_start_asks_about_seated_characters_who_are_not_in(coterie, dice, answer, is_in):
    gm, group = coterie.gm, coterie.group
    gm.says("/fight")
    coterie.anna.taps("Join")
    gm.says("/npc thug")
    gm.taps("Start")
    assert group.card.text.endswith("Not in the fight: Boris.")
    assert "Only the GM" in coterie.anna.taps(answer).text
    gm.taps(answer)
    assert group.card.text.startswith("Round 1")
    assert ("Boris" in group.card.text) == is_in
    gm.taps("Undo")
    assert "A fight is coming" in group.card.text


def test_the_question_goes_when_the_last_player_joins(coterie):
    coterie.gm.says("/fight")
    seen = coterie.group.card
    coterie.anna.taps("Join")
    coterie.gm.taps("Start")
    coterie.boris.taps("Join", message=seen)
    assert "Players: Anna, Boris" in coterie.group.card.text
