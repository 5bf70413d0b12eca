"""Wherever a change is typed, it is a step of its table, and Undo takes back that step alone."""

from types import SimpleNamespace

import pytest

from tests.histories import assert_party_cards_are_true, assert_records_replay, sheet_of
from tests.scenes import scene

pytestmark = pytest.mark.engine


def party_card(group):
    return next(each.text for each in reversed(group.messages) if each.button("Journal"))


def writes_notes(player, text):
    player.says("/sheet", player.private)
    for label in "More…", "Notes":
        player.taps(label)
    player.says(text)


@scene
def other(stage, table):
    """A second group with another GM, where Ann plays too."""
    gm = stage.person("Vera")
    group = stage.group(gm, table.anna)
    gm.adds_bot(group)
    gm.says("/party vampire", group)
    return SimpleNamespace(gm=gm, group=group)


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("/blood -6", "Anna · Blood 8 → 2"),
        ("/wp -2", "Anna · Willpower 5 → 3"),
        ("blood 3", "Blood 8 → 3"),
        ("/set lethal 2", "Lethal 0 → 2"),
        ("/roll hunt", "Anna · Hunt"),
        ("/roll wits wp", "Anna\nWits 2"),
        ("/use awe Boris", "Awe"),
    ],
)
def test_a_private_change_is_told_at_the_table_and_can_be_undone_there(coterie, typed, told):
    anna, gm, group = coterie.anna, coterie.gm, coterie.group
    anna.says("presence 1", anna.private)
    before = sheet_of("Anna")
    anna.says(typed)
    assert told in group.last.text
    assert_party_cards_are_true()
    gm.says("/journal Anna", group)
    assert told in group.last.text
    gm.says("/undo")
    assert "Undone" in group.last.text
    assert sheet_of("Anna") == before


def test_recover_is_told_at_the_table(coterie):
    anna, group = coterie.anna, coterie.group
    anna.taps("Recover", anna.private)
    anna.taps("Feed: 1")
    assert group.last.text.startswith("💚 Anna")
    assert group.last.text.endswith("Blood 8 → 9")
    anna.says("/undo", group)
    assert sheet_of("Anna").blood == 8


def test_a_private_roll_that_costs_nothing_stays_with_its_author(coterie):
    anna, gm = coterie.anna, coterie.gm
    gm.says("/blood Boris -1", coterie.group)
    writes = coterie.group.writes
    anna.says("/roll wits daydream", anna.private)
    assert coterie.group.writes == writes
    for person, sees in (anna, True), (gm, False):
        person.says("/journal", person.private)
        assert ("daydream" in person.private.last.text) is sees
    gm.says("/undo")
    assert sheet_of("Boris").blood == 6


def test_an_edit_tells_the_table_only_its_points(coterie):
    anna, gm, group = coterie.anna, coterie.gm, coterie.group
    anna.says("strength 4, blood 5", anna.private)
    assert group.last.text == "✏️ Anna, sheet edited: Blood 8 → 5"
    gm.says("/journal", gm.private)
    assert "Strength 2 → 4" in gm.private.last.text
    gm.says("/undo", group)
    assert (sheet_of("Anna").blood, sheet_of("Anna").traits["strength"]) == (8, 4)
    anna.says("/undo", anna.private)
    assert sheet_of("Anna").traits["strength"] == 2
    assert "Strength" not in group.text


def test_a_power_prepared_in_private_can_be_used_secretly(coterie):
    anna, gm, group = coterie.anna, coterie.gm, coterie.group
    anna.says("presence 1", anna.private)
    for label in "Powers", "Awe", "Boris":
        anna.taps(label)
    assert "The table will see this" in anna.private.card.text
    anna.taps("Secretly")
    assert "Awe" in gm.private.last.text
    assert "🎲" not in group.text


def test_undo_in_a_fight_keeps_notes_and_a_sire(fight, dice):
    anna, gm = fight.anna, fight.gm
    gm.says("/damage Anna 2")
    gm.says("/next")
    writes_notes(anna, "The porter lied.")
    anna.says("sire Marcus")
    for _ in range(2):
        gm.taps("Undo", fight.group)
    sheet = sheet_of("Anna")
    assert (sheet.notes, sheet.sire, sheet.damage.marked) == ("The porter lied.", "Marcus", 0)
    assert_records_replay(dice)
    anna.says("/undo", anna.private)
    assert (sheet_of("Anna").notes, sheet_of("Anna").sire) == ("The porter lied.", "")
    assert_records_replay(dice)


def test_each_table_undoes_only_its_own_changes(fight, other, dice):
    fight.anna.says("/join", other.group)
    fight.gm.says("/damage Anna 1", fight.group)
    other.gm.says("/xp Anna +10")
    fight.gm.says("/undo")
    assert (sheet_of("Anna").xp, sheet_of("Anna").damage.marked) == (10, 0)
    other.gm.says("/undo")
    assert sheet_of("Anna").xp == 0
    assert_records_replay(dice)


@pytest.mark.parametrize("fighting", [False, True])
def test_undo_names_the_field_that_another_table_has_changed(coterie, other, fighting):
    coterie.anna.says("/join", other.group)
    if fighting:
        coterie.gm.says("/fight", coterie.group)
        coterie.gm.taps("Whole party")
    coterie.gm.says("/blood Anna -1", coterie.group)
    other.gm.says("/blood Anna -2")
    coterie.gm.says("/undo")
    assert coterie.group.last.text == "This cannot be undone. Anna · Blood: it has changed at another table since."
    assert sheet_of("Anna").blood == 5


def test_a_players_undo_stops_at_their_roll_and_a_clue_is_its_authors(coterie):
    anna, gm, group = coterie.anna, coterie.gm, coterie.group
    anna.says("/clue a brass key", group)
    anna.says("/roll wits")
    anna.says("/undo")
    assert "Only the GM can take a roll back" in group.last.text
    gm.says("/undo")
    for person, chat in (gm, group), (anna, anna.private):
        person.says("/undo", chat)
        assert "nothing to undo" in chat.last.text
    anna.says("/undo", group)
    assert "Undone: 🔎 a brass key" in group.last.text


def test_in_a_fight_undo_takes_a_secret_roll_back_and_not_the_step_before(fight):
    gm = fight.gm
    gm.says("/start", gm.private)
    gm.says("/damage Anna 1", fight.group)
    gm.says("/secret Anna wits")
    gm.says("/undo")
    assert "Undone" in gm.private.last.text
    assert sheet_of("Anna").damage.marked == 1


def test_undo_does_not_reach_past_the_opening_of_a_fight(coterie):
    coterie.gm.says("/xp Anna +3", coterie.group)
    coterie.gm.says("/fight")
    coterie.gm.says("/undo")
    assert "nothing to undo" in coterie.group.last.text


def test_in_private_undo_takes_back_an_edit_of_a_sheet_that_sits_nowhere(coterie):
    gm = coterie.gm
    gm.says("/blood Anna -1", coterie.group)
    gm.says("/new vampire Prince", gm.private)
    gm.says("strength 5")
    gm.says("/undo")
    assert (sheet_of("Prince").traits.get("strength", 1), sheet_of("Anna").blood) == (1, 7)


@pytest.mark.parametrize("command", ["/damage Anna 1", "/heal Boris 1", "/effect Anna cursed scene", "/xp Anna +1"])
def test_a_gms_private_command_finds_their_only_table(coterie, command):
    coterie.gm.says("/damage Boris 1", coterie.group)
    coterie.gm.says(command, coterie.gm.private)
    assert coterie.group.last.text == coterie.gm.private.last.text


def test_a_private_rest_finds_the_table(coterie):
    coterie.gm.says("/rest", coterie.gm.private)
    coterie.gm.taps("Confirm")
    assert "It is now night 2" in coterie.group.last.text


def test_a_private_command_reaches_the_groups_fight(fight):
    fight.anna.says("/attack thug 1", fight.anna.private)
    assert fight.anna.private.last.text == "Done. The result is in the group."
    assert "Anna → Thug 1" in fight.group.text
    fight.gm.says("/next", fight.gm.private)
    assert "Your own screen" in fight.gm.private.card.text
    assert "Thug 1's turn" in fight.group.card.text


def test_a_fight_of_ones_own_takes_only_a_fights_commands(coterie):
    gm = coterie.gm
    gm.says("/fight vampire", gm.private)
    for command in "/npc thug", "/damage thug 1 1", "/xp all +1":
        gm.says(command)
    assert "Thug" not in coterie.group.text
    assert sheet_of("Anna").xp == 1


def test_a_player_of_two_tables_is_asked_where_a_change_is_told(coterie, other):
    anna = coterie.anna
    anna.says("/join", other.group)
    anna.says("/blood -1", anna.private)
    anna.taps("Anna · Vampire")
    assert other.group.last.text == "Anna · Blood 8 → 7"
    assert "🩸7/10" in party_card(coterie.group)


@pytest.mark.parametrize("in_private", [True, False])
def test_the_journal_tells_the_fight_that_is_tapped(coterie, in_private):
    gm = coterie.gm
    for npc in "thug", "cop":
        for command in "/fight", f"/npc {npc}", "/begin", "/end":
            gm.says(command, coterie.group)
    chat = coterie.anna.private if in_private else coterie.group
    coterie.anna.says("/journal", chat)
    coterie.anna.taps("Fight 1")
    assert "Thug 1" in chat.last.text


def test_the_partys_card_follows_joins_however_far_up_it_is(stage, clock):
    people = [stage.person(name) for name in ("Greg", "Ann", "Bob", "Vera")]
    gm, group = people[0], stage.group(*people, supergroup=False)
    gm.adds_bot(group)
    gm.says("/party vampire")
    for player in people[1:]:
        player.says(f"/new vampire {player.name}", player.private)
        clock.skip(3600)
        player.says("/join", group)
    assert all(f"{player.name} — " in party_card(group) for player in people[1:])
    gm.says("/blood Ann -3")
    group.upgrade()
    assert "Ann — unhurt 🩸7/10" in party_card(group)


def test_the_owners_sheet_follows_the_table(coterie):
    coterie.gm.says("/blood Anna -3", coterie.group)
    assert "5/10" in coterie.anna.private.card.text


def test_a_private_undo_does_not_unmake_a_seated_character(coterie):
    before = sheet_of("Anna")
    coterie.anna.says("/undo", coterie.anna.private)
    assert "nothing to undo" in coterie.anna.private.last.text
    assert sheet_of("Anna") == before


def test_a_private_undo_does_not_reach_past_the_players_attack(fight):
    anna = fight.anna
    for text in "/new vampire Spare", "strength 4":
        anna.says(text, anna.private)
    anna.says("/attack thug 1", fight.group)
    anna.says("/undo", anna.private)
    assert "Only the GM" in anna.private.last.text
    assert sheet_of("Spare").traits["strength"] == 4


def test_a_player_of_two_tables_undoes_an_edit_without_being_asked_where(coterie, other):
    anna = coterie.anna
    anna.says("/join", other.group)
    for text in "strength 4", "/undo":
        anna.says(text, anna.private)
    assert sheet_of("Anna").traits["strength"] == 2


def test_beside_a_fight_of_ones_own_undo_takes_back_what_came_last(coterie):
    anna = coterie.anna
    for text in "/wp -1", "/fight vampire", "/undo":
        anna.says(text, anna.private)
    assert "nothing to undo" in anna.private.last.text
    for text in "/npc thug", "/blood -1", "/undo":
        anna.says(text)
    assert (sheet_of("Anna").blood, sheet_of("Anna").willpower_spent) == (8, 1)
    assert "Thug 1" in anna.private.card.text


def test_the_gm_is_told_when_undo_changes_an_approved_rating(coterie):
    anna, gm = coterie.anna, coterie.gm
    for text in "strength 5", "strength 2", "sire Marcus":
        anna.says(text, anna.private)
    for label in "GM", "Approve", "Anna":
        gm.taps(label, coterie.group)
    anna.says("/undo")
    assert "Undone" not in gm.private.text
    anna.says("/undo")
    assert gm.private.last.text == "↩️ Undone: ✏️ Anna, sheet edited: Strength 5 → 2"


@pytest.mark.parametrize("command", ["/xp Anna +3", "/rest", "/damage Anna 1", "/ask all wits"])
def test_in_private_a_player_is_not_taken_for_a_gm(coterie, command):
    coterie.anna.says(command, coterie.anna.private)
    assert coterie.anna.private.last.text == "Only the GM (Greg) can do that."


@pytest.mark.parametrize("command", ["/party", "/status"])
def test_in_private_a_player_reads_their_party(coterie, command):
    coterie.anna.says(command, coterie.anna.private)
    answer = coterie.anna.private.last
    assert (answer.text, answer.buttons) == (party_card(coterie.group), [])


def test_an_undone_roll_is_named_by_its_sum(coterie):
    coterie.anna.says("/roll wits", coterie.group)
    coterie.gm.says("/undo", coterie.group)
    assert coterie.group.last.text == "↩️ Undone: Anna · Wits 2 = 2 dice · difficulty 6"


def test_forget_removes_private_edits_from_the_gms_journal(fight, dice):
    anna, gm = fight.anna, fight.gm
    gm.says("/damage Anna 1", fight.group)
    anna.says("sire Marcus", anna.private)
    anna.says("/forget")
    anna.taps("Yes, delete")
    gm.says("/journal", gm.private)
    assert "Marcus" not in gm.private.last.text
    gm.says("/undo", fight.group)
    assert "Undone" in fight.group.card.text
    assert_records_replay(dice)
