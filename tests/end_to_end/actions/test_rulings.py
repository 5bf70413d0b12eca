import json

import pytest


def party(table):
    table.gm.says("/status", table.group)
    return table.group.card.text


def test_effects_show_change_rolls_and_last_as_long_as_they_say(coterie):
    gm, anna, group = coterie.gm, coterie.anna, coterie.group
    gm.says("/effect all rattled -1 for the scene")
    gm.says("/effect Anna inspired night +2")
    gm.says('/effect anna "child of the night"')
    held = "rattled −1 (for the scene) · inspired +2 (for the night) · child of the night (until ended)"
    assert held in party(coterie)
    anna.says("/roll perception+investigation")
    assert "= 6 dice" in group.last.text
    gm.says("/effect Boris, Vera dazed")
    assert "nothing like “Vera”" in group.last.text
    gm.says("/effect Boris dazed 2")
    assert "no turns are counted" in group.last.text

    gm.taps("GM")
    gm.taps("Fight")
    gm.taps("Whole party")
    gm.says("/begin")
    gm.says("/effect Boris hunted until ended")
    gm.says("/effect Boris winded")
    anna.says("/sheet")
    assert held.replace(" ·", ",") in group.last.text
    anna.says("/export", anna.private)
    assert len(json.loads(anna.private.last.document.data)["effects"]) == 3
    gm.says("/end")
    card = party(coterie)
    assert ("rattled" in card, "winded" in card, "inspired" in card, "hunted" in card) == (False, False, True, True)

    gm.says("/rest")
    gm.taps("Confirm")
    gm.says("/effect all hunted 0")
    assert group.last.text == "Boris: “hunted” ends."
    card = party(coterie)
    assert ("inspired" in card, "hunted" in card, "child" in card) == (False, False, True)


def test_a_death_is_confirmed_and_the_dead_are_left_out_of_all(coterie):
    gm, group = coterie.gm, coterie.group
    gm.says("/damage Anna, Boris 1 aggravated")
    assert party(coterie).count("— *") == 2
    gm.says("/damage Anna 9 aggravated")
    assert "one person" in coterie.boris.taps("Go ahead").text
    gm.taps("Cancel")
    assert party(coterie).count("— *") == 2
    for label in "GM", "Anna", "Damage", "Aggravated", "7":
        gm.taps(label)
    assert "fatal: Anna" in group.card.text
    gm.taps("Go ahead")
    gm.says("/heal Anna 1")
    assert group.last.text == "Anna is dead."
    gm.says("/blood all -1")
    assert group.last.text == "Boris · Blood 6 → 5"
    gm.says("/heal all 1")
    assert "Boris" in group.last.text


def test_what_a_critical_leaves_stays_for_the_scene_and_fate_can_be_burnt(cell):
    gm, group = cell.gm, cell.group
    gm.says("/damage Kade 16 impact")
    assert "until the scene ends" in group.last.text
    assert "tunned" in party(cell)
    gm.taps("End scene")
    assert "tunned" not in party(cell)
    gm.says("/damage Ione 30")
    gm.taps("Go ahead")
    assert "Burn Fate" in group.last.text
    cell.anna.says("/sheet", cell.anna.private)
    cell.anna.taps("Recover")
    assert cell.anna.private.card.button("Burn Fate")


def test_undo_keeps_the_order_of_changes_in_and_beside_a_fight(coterie):
    gm, group = coterie.gm, coterie.group
    gm.says("/fight")
    coterie.anna.taps("Join", message=group.card)
    for command in "/npc thug", "/begin", "/damage Anna 1", "/damage Boris 2", "/damage all 1":
        gm.says(command)
    for anna, boris in (1, 2), (1, 0), (0, 0):
        gm.says("/undo")
        for player, marked in (coterie.anna, anna), (coterie.boris, boris):
            player.says("/sheet", group)
            assert group.last.text.splitlines()[1].count("X") == marked


def test_the_party_survives_a_supergroup_and_its_private_card_goes_with_the_seat(stage):
    gm, anna = stage.person("Greg"), stage.person("Ann")
    group = stage.group(gm, anna, supergroup=False)
    gm.adds_bot(group)
    gm.says("/party vampire")
    gm.taps("GM")
    gm.follows(gm.taps("Private screen").url)
    group.upgrade()
    assert "Night 1" in group.card.text
    gm.leaves(group)
    assert "Night 1" not in gm.private.text


def test_what_the_gm_does_in_private_lands_in_the_comments(coterie):
    gm, group = coterie.gm, coterie.group
    post = group.channel_post("Night one")
    gm.says("/party", reply_to=post)
    gm.says("/blood Anna -1", gm.private)
    assert group.last.stored.reply_to == post.id


def test_a_character_in_another_tables_fight_is_out_of_reach(stage, coterie):
    gm, group = coterie.gm, coterie.group
    other = stage.group(gm, coterie.anna)
    gm.adds_bot(other)
    gm.says("/fight vampire", other)
    coterie.anna.taps("Join", other)
    for command in "/damage Anna 1", "/rest Anna, Boris":
        gm.says(command, group)
        assert "in another fight" in group.last.text
    gm.says("/rest")
    gm.says("/cancel")
    assert "Confirm" not in group.card.buttons


@pytest.mark.parametrize("in_private", [True, False])
def test_a_secret_roll_is_undone_from_either_chat_and_named_in_private_alone(coterie, in_private):
    gm, group = coterie.gm, coterie.group
    gm.says("/blood Boris -1", group)
    gm.says("/roll Anna: wits wp", gm.private)
    gm.says("/undo", gm.private if in_private else group)
    assert "Undone: Anna" in gm.private.last.text
    assert "Undone" not in group.text
    assert "🩸5/10" in party(coterie)
    assert "Willpower 5/5" in party(coterie)


def test_each_topic_has_its_own_party_and_hears_of_its_own_changes(stage):
    gm, anna = stage.person("Greg"), stage.person("Ann")
    forum = stage.group(gm, anna, forum=True)
    gm.adds_bot(forum)
    anna.says("/new vampire Anna", anna.private)
    first, second = forum.topic("Paris"), forum.topic("Prague")
    gm.says("/party vampire", first)
    gm.says("/settings", second)
    gm.taps("Separate game")
    gm.says("/party vampire", second)
    anna.taps("Join", second)
    gm.taps("GM", second)
    gm.follows(gm.taps("Private screen", second).url)
    gm.says("/effect Anna hunted")
    assert "Anna: hunted (until ended)" in second.last.text
    assert "Anna" not in first.text + forum.text
