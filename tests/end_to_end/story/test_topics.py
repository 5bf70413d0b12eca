"""One chronicle in the topics of a forum."""

from types import SimpleNamespace

import pytest

from tests.end_to_end.story.test_notes import photo
from tests.scenes import scene

pytestmark = pytest.mark.engine


@scene
def split(stage):
    """A Vampire chronicle of Anna and Boris in the Elysium. Nobody has written at the docks."""
    gm, anna, boris = (stage.person(name) for name in ("Greg", "Ann", "Bob"))
    forum = stage.group(gm, anna, boris, forum=True)
    gm.adds_bot(forum)
    elysium, docks = forum.topic("Elysium"), forum.topic("Docks")
    gm.says("/start", gm.private)
    gm.says("/party vampire", elysium)
    for player, name in (anna, "Anna"), (boris, "Boris"):
        player.says(f"/new vampire {name}", player.private)
        player.says("strength 2, willpower 5, blood 8")
        player.taps("Join", elysium)
    return SimpleNamespace(forum=forum, elysium=elysium, docks=docks, gm=gm, anna=anna, boris=boris)


def party_in(topic):
    return next(each.text for each in reversed(topic.messages) if each.button("End scene"))


def start_a_fight(split, topic, player, name, dice):
    split.gm.says("/fight", topic)
    player.says("/join", topic)
    split.gm.says("/npc thug", topic)
    dice.order(name, "Thug 1")
    split.gm.says("/begin", topic)


def test_the_gms_first_command_in_a_topic_simply_works_and_the_cards_stay_true(split):
    split.gm.says("/party", split.docks)
    assert "Anna" in party_in(split.docks)
    split.anna.says("/blood -3", split.docks)
    assert "🩸5/" in party_in(split.docks)
    assert party_in(split.elysium) == party_in(split.docks)
    split.gm.says("/rest", split.docks)
    split.gm.taps("Confirm")
    assert "Night 2" in party_in(split.elysium)
    assert party_in(split.elysium) == party_in(split.docks)


def test_a_player_is_asked_once_and_becomes_no_gm(split):
    split.anna.says("/party", split.docks)
    assert split.docks.card.buttons == ["Same chronicle", "Separate game"]
    split.anna.taps("Same chronicle")
    assert "GM: Greg\n" in party_in(split.docks)
    split.anna.says("/fight")
    assert "Only the GM" in split.docks.last.text


def test_a_separate_game_stays_so_when_the_gm_comes(split):
    split.anna.says("/roll 1d10", split.docks)
    split.anna.taps("Separate game")
    split.gm.says("/party", split.docks)
    assert "Nobody is here yet" in party_in(split.docks)


def test_an_outsider_can_only_start_a_separate_game_and_help_asks_nothing(stage, split):
    vera = stage.person("Vera")
    vera.says("/help", split.docks)
    assert not split.docks.card.button("Separate game")
    vera.says("/party")
    assert split.docks.card.buttons == ["Separate game"]
    vera.taps("Separate game")
    assert "GM: Vera\n" in party_in(split.docks)
    assert "GM: Greg\n" in party_in(split.elysium)


def test_another_game_is_another_chronicle_and_a_gm_of_two_chooses_by_name(split):
    split.gm.says("/party dh", split.docks)
    assert "Dark Heresy" in party_in(split.docks)
    assert "Vampire" in party_in(split.elysium)
    attic = split.forum.topic("Attic")
    split.gm.says("/party", attic)
    assert len(attic.card.buttons) == 3
    split.gm.taps("Anna, Boris")
    assert party_in(attic) == party_in(split.elysium)


def test_settings_separate_a_topic_only_while_nothing_has_happened_there(split):
    split.gm.says("/party", split.docks)
    split.gm.says("/settings")
    split.gm.taps("Separate game")
    assert "Nobody is here yet" in party_in(split.docks)
    assert "GM: Greg\n" in party_in(split.docks)
    attic = split.forum.topic("Attic")
    split.gm.says("/settings", attic)
    split.gm.taps("Anna, Boris")
    split.anna.says("/roll 1d10", attic)
    assert "has been played in" in split.gm.taps("Separate game", attic).text


def test_settings_are_shared_and_a_fight_anywhere_holds_the_game(split, dice):
    start_a_fight(split, split.docks, split.anna, "Anna", dice)
    assert "Anna — ⚔️ in a fight" in party_in(split.elysium)
    split.gm.says("/settings", split.elysium)
    assert "another topic" in split.gm.taps("Dark Heresy").text
    split.gm.taps("Русский")
    assert "Раунд 1" in split.docks.card.text


def test_notes_and_the_journal_are_shared_and_undo_is_the_topics(split):
    split.gm.says("/note Irina: the harpy", split.docks)
    split.gm.says("/xp Anna 2", split.docks)
    split.gm.says("/xp Boris 3", split.elysium)
    split.gm.says("/undo", split.docks)
    assert "Anna" in split.docks.last.text
    split.anna.says("/who Irina", split.elysium)
    assert "the harpy" in split.elysium.last.text
    split.anna.says("/journal", split.docks)
    assert "Boris" in split.docks.last.text
    assert "Anna" not in split.docks.last.text


def test_the_question_loses_no_photo(split):
    split.anna.sends_photo(photo(), split.docks, caption="/note Van: black")
    split.anna.taps("Same chronicle")
    split.boris.says("/who Van", split.boris.private)
    split.boris.taps("Picture")
    assert split.boris.private.last.photo


def test_a_rest_is_not_undone_under_a_later_one_in_another_topic(split):
    for topic in split.docks, split.elysium:
        split.gm.says("/rest", topic)
        split.gm.taps("Confirm")
    split.gm.says("/undo", split.docks)
    assert "more time has passed" in split.docks.last.text
    assert "Night 3" in party_in(split.elysium)


def test_in_private_it_is_one_table_whose_messages_go_where_play_is(split):
    gm = split.gm
    gm.says("/note Irina: the harpy", gm.private)
    gm.says("/who Irina")
    split.gm.says("/roll 1d10", split.docks)
    gm.taps("Reveal", gm.private)
    gm.taps("Everyone")
    assert "the harpy" in split.docks.last.text
    split.anna.says("/blood -1", split.elysium)
    gm.says("/xp Boris 2", gm.private)
    assert "Boris" in split.elysium.last.text
    assert "📍" not in gm.private.text
    split.gm.says("/roll 1d10", split.docks)
    assert "🩸7/" in party_in(split.elysium)
    split.anna.says("/undo", split.anna.private)
    assert "🩸7/" not in party_in(split.elysium)


def test_in_private_a_name_or_a_fights_command_leads_to_the_fights_topic(split, dice):
    gm = split.gm
    start_a_fight(split, split.docks, split.anna, "Anna", dice)
    for command, told in ("/xp Anna 2", "XP"), ("/effect Thug 1 prone", "prone"), ("/next", "Thug 1's turn"):
        split.boris.says("/roll 1d10", split.elysium)
        roll = split.elysium.last.id
        gm.says(command, gm.private)
        assert told in split.docks.text
        assert split.elysium.last.id == roll


def test_a_secret_moves_no_play_and_undo_in_private_still_finds_it(split, dice):
    gm = split.gm
    start_a_fight(split, split.docks, split.anna, "Anna", dice)
    split.boris.says("/roll 1d10", split.elysium)
    gm.says("/tell Anna: the mirror shows fire", gm.private)
    gm.says("/xp Boris 2")
    assert "XP" in split.elysium.last.text
    gm.says("/tell Anna: the well is dry")
    gm.says("/undo")
    split.anna.says("/journal", split.anna.private)
    assert "mirror" in split.anna.private.last.text
    assert "well" not in split.anna.private.last.text


def test_a_cancelled_lobby_unseats_nobody_who_joined_elsewhere(stage, split):
    split.gm.says("/fight", split.docks)
    vera = stage.person("Vera")
    vera.says("/join", split.elysium)
    vera.taps("Nadia")
    split.gm.says("/end", split.docks)
    assert "Nadia" in party_in(split.elysium)


def test_leaving_reaches_every_topic(split, dice):
    start_a_fight(split, split.docks, split.anna, "Anna", dice)
    split.anna.leaves(split.forum)
    assert "Anna" not in party_in(split.elysium)
    assert "Anna's turn" not in split.docks.card.text


def test_forget_reaches_a_topic_where_they_never_wrote(split):
    split.gm.says("/party", split.docks)
    split.anna.says("/forget", split.anna.private)
    split.anna.taps("Yes, delete")
    assert "Anna" not in party_in(split.docks) + party_in(split.elysium)


def test_each_topic_has_its_scene_and_all_share_the_clock(split):
    gm, elysium, docks = split.gm, split.elysium, split.docks
    gm.says("/time 23:00", elysium)
    gm.says("/scene The docks: Boris", docks)
    gm.says("/time +15m", docks)
    gm.says("/scene Elysium", elysium)
    assert elysium.last.text == "🎬 Elysium\n🌙 Night 1 · 🕰 23:15\n👥 Anna"
    gm.says("/damage Boris 1", gm.private)
    assert "Boris" in docks.last.text
    assert elysium.last.text.startswith("🎬 Elysium")
    gm.says("/damage all 1", elysium)
    assert elysium.last.text.startswith("Not in this scene: Boris.")


def test_a_scene_cannot_be_undone_once_someone_has_gone_on_to_another_topics(split):
    split.gm.says("/scene Elysium", split.elysium)
    split.gm.says("/scene The docks: Boris", split.docks)
    split.gm.says("/undo", split.elysium)
    assert "Boris has entered another scene" in split.elysium.last.text
    for topic in split.docks, split.elysium:
        split.gm.says("/undo", topic)
        assert topic.last.text.startswith("↩️ Undone: 🎬")


def test_a_note_is_one_in_all_topics_and_a_waiting_vision_arrives(split):
    gm, anna, boris = split.gm, split.anna, split.boris
    gm.says("/note Gleb: tall", split.docks)
    anna.says("/note Gleb: bald", split.elysium)
    boris.blocks_bot()
    gm.says("/tell Boris: Gleb burns // he lit it", gm.private)
    boris.says("/start", boris.private)
    assert "Gleb burns" in boris.private.text
    assert "lit it" not in boris.private.transcript()
    gm.says("/undo", split.docks)
    anna.says("/who Gleb", split.docks)
    assert split.docks.last.text == "👤 Gleb\nbald"
