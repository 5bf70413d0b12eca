"""Giving a plan: typed, tapped together in private, or from an early /attack."""

import pytest


def test_a_typed_plan_is_marked_in_one_write_and_played_with_its_words(fight):
    group, boris = fight.group, fight.boris
    writes = group.writes
    boris.says("/plan thug 2 bat +2\nBoris swings low.", group)
    assert group.writes == writes + 1
    assert "Plan ready: Boris" in group.card.text
    assert "bat" not in group.card.text
    assert "Plan: bat → Thug 2 · +2\nBoris swings low." in boris.private.card.text

    fight.gm.taps("GM", group)
    fight.gm.follows(fight.gm.taps("Private screen").url)
    assert "Boris: bat → Thug 2 · +2" in fight.gm.private.card.text

    fight.anna.says("/plan thug 1 knife", fight.anna.private)
    assert "result is in the group" in fight.anna.private.last.text
    for told in "Anna → Thug 1 · knife", "Boris swings low.", "Boris → Thug 2 · bat", "modifier 2":
        assert told in group.text
    assert "No plan yet" in boris.private.card.text


@pytest.mark.engine
def test_the_private_card_outlives_turns_keeps_secrets_and_goes_with_the_fight(fight):
    group, anna, boris, gm = fight.group, fight.anna, fight.boris, fight.gm
    anna.says("/next", group)
    gm.says("/damage thug 1 2", group)
    anna.follows(anna.taps("Plan", message=group.card).url)
    assert "Thug 1 — scratched" in anna.private.card.text
    anna.taps("Thug 1")
    anna.taps("Weapon")
    anna.taps("Knife")
    anna.taps("Keep on")
    declared = anna.private.card
    assert "− target" in declared.text
    assert "Defense" not in declared.text
    assert not declared.button("React for me")

    boris.says("/next", group)
    anna.taps("Save plan", message=declared)
    assert "Plan: knife → Thug 1\nEvery turn" in anna.private.card.text
    anna.taps("Any enemy")
    assert anna.private.card.rows[0] == ["☑ Keep on", "☑ Any enemy"]

    anna.taps("More…")
    anna.taps("Take cover")
    anna.taps("1")
    assert "Take cover: 1" in anna.private.card.text
    anna.taps("Drop the plan")
    assert "Plan ready" not in group.card.text
    gm.says("/end", group)
    assert "No plan yet" not in anna.private.text


def test_a_double_tap_on_ones_own_turn_does_not_plan_the_next(fight):
    anna = fight.anna
    anna.says("/plan", anna.private)
    card = anna.private.card
    anna.taps("End turn", message=card)
    assert "moved on" in anna.taps("End turn", message=card).text
    assert "Boris's turn" in fight.group.card.text
    assert "Plan ready" not in fight.group.card.text


def test_an_early_attack_becomes_a_plan_and_cancel_drops_it(fight):
    group, boris = fight.group, fight.boris
    boris.says("/attack thug 1 +1", group)
    assert "It is Anna's turn" in group.last.text
    assert "plan is kept" in boris.taps("Plan").text
    assert "Plan: bat → Thug 1 · +1" in boris.private.card.text

    fight.anna.taps("Thug 2", group)
    boris.says("/cancel", group)
    assert group.last.text == "Boris: the plan is dropped."
    fight.anna.taps("Roll")
    assert "Boris's turn" in group.card.text


def test_the_gm_plans_for_anyone_and_a_player_only_for_their_own(stage, fight):
    group, gm, boris = fight.group, fight.gm, fight.boris
    for typed, answer in {
        "/plan thug 1: anna": "Only the GM",
        "/plan boris": "Choose someone else",
        "/plan thug 1 bat 5": "“5”",
    }.items():
        boris.says(typed, group)
        assert answer in group.last.text
    stranger = stage.person("Sam")
    stranger.follows(stranger.taps("Plan", group).url)
    assert stranger.private.last.text == "You are not in this fight. To enter it, send /join in the group."
    assert "Plan ready" not in group.text

    gm.says("/plan thug: anna # He grins: at last.", gm.private)
    gm.taps("Thug 2")
    assert "→ Anna\nHe grins: at last." in gm.private.card.text
    gm.says("/plan boris: thug", group)
    gm.taps("Thug 1")
    assert "Plan ready: Boris, Thug 2" in group.card.text


@pytest.mark.parametrize(
    ("game", "language", "characters", "enemy"),
    [
        ("vampire", "en", ("Viktor", "Nadia", "Lucien", "Yara"), "Thug"),
        ("dh", "ru", ("Бранн", "Иона", "Марл", "Сефа"), "Культист"),
    ],
)
def test_four_plans_in_reverse_order_play_a_round_within_the_budget(stage, dice, game, language, characters, enemy):
    gm, *players = (stage.person(name, language) for name in ("GM", "A", "B", "C", "D"))
    group = stage.group(gm, *players)
    gm.adds_bot(group)
    gm.says(f"/fight {game}")
    for player, name in zip(players, characters, strict=True):
        player.taps(name)
    gm.says(f"/npc {enemy} 3")
    for at, name in enumerate((*characters, *(f"{enemy} {n}" for n in (1, 2, 3)))):
        dice.next(f"initiative:{name}", 1 if at > 3 else 10)
    gm.says("/begin")
    gm.says("/auto")
    order = sorted(zip(characters, players, strict=True), key=lambda each: group.card.text.index(f" {each[0]} —"))

    writes = group.writes
    for at, (_, player) in enumerate(reversed(order)):
        player.says(f"/plan {enemy} {at % 3 + 1}")
    assert group.writes - writes <= 8
    assert all(f"{name} → {enemy}" in group.text for name in characters)
    assert " 2 · " in group.card.text.partition("\n")[0]


@pytest.mark.parametrize(("typed", "named"), [("charge", "Charge"), ("called head +10", "Head · +10")])
def test_a_waiting_dark_heresy_plan_names_its_options(cell, dice, typed, named):
    gm, anna = cell.gm, cell.anna
    gm.says("/fight", cell.group)
    gm.taps("Whole party")
    gm.says("/npc cultist")
    dice.order("Kade", "Ione", "Cultist 1")
    gm.taps("Start")
    anna.says(f"/plan cultist {typed}", anna.private)
    gm.says("/status", gm.private)
    for card in anna.private.card, gm.private.card:
        assert f"→ Cultist 1 · {named}" in card.text
