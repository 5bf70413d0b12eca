"""A player's side of a fight with distances: targets, Run, Move and plans."""

import pytest

from tests.scenes import scene


@scene
def apart(lobby, dice):
    """Round 1: Anna and Boris at 0, Thug 1 at 10 m and Thug 2 at 40 m."""
    lobby.gm.says("/distance 10m")
    lobby.gm.says("/distance thug 2 40m")
    dice.order("Anna", "Boris", "Thug 1", "Thug 2")
    dice.always(attack=2)
    lobby.gm.taps("Start")
    return lobby


def test_an_attack_that_closes_in_is_two_taps(apart, stage):
    apart.anna.says("/next", apart.group)
    before = stage.inputs
    apart.boris.taps("Thug 1 · 10 m", apart.group)
    assert "bat · closes 9 m" in apart.group.card.text
    apart.boris.taps("Roll")
    assert stage.inputs - before == 2
    assert "Boris · 1 m" in apart.group.card.buttons


def test_a_target_that_is_too_far_leads_to_run(apart):
    apart.anna.says("/next", apart.group)
    apart.boris.taps("🏃 Thug 2 · 40 m", apart.group)
    assert "Covers 26 m, and ends 14 m away." in apart.group.card.text
    apart.boris.taps("Run")
    assert "Boris comes nearer (run, 26 m). Thug 2 is now 14 m away." in apart.group.text


def test_the_group_is_not_told_an_npcs_speed(apart):
    for _ in range(3):
        apart.gm.says("/next", apart.group)
    apart.gm.taps("🏃 Anna · 40 m")
    assert "Covers" not in apart.group.card.text
    apart.gm.taps("Run")
    assert "Thug 2 comes nearer (run). Anna is now 14 m away." in apart.group.text


def test_move_is_under_more_and_a_walk_leaves_the_action(apart):
    apart.anna.opens(apart.group)
    for label in "More…", "Move", "Away", "Thug 1":
        apart.anna.taps(label)
    assert "Move › Away › Thug 1:" in apart.group.card.text
    apart.anna.taps("Walk: 14 m")
    assert "Thug 1 is now 24 m away." in apart.group.text
    apart.anna.taps("Thug 1 · 24 m")
    assert "range 2" in apart.group.card.text
    assert "Point-blank" not in str(apart.group.card)


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("/move to thug 2", "(run, 29 m). Thug 2 is now 11 m away."),
        ("/move to thug 1", "(walk, 9 m). Thug 1 is within reach."),
        ("/move Anna: from Thug 1 5 m", "(walk, 5 m). Thug 1 is now 15 m away."),
        ("/move towards thug 2 walk", "(walk, 14 m)"),
        ("/move к громиле 2 20м", "(run, 20 m)"),
        ("/move от Boris 3 метра", "Boris is now 3 m away."),
        ("/move от громилы 1 на 3 м", "Thug 1 is now 13 m away."),
        ("/attack громилу 1 ножом", "knife · closes 9 m"),
        ("/move to thug 2 35m", "Anna cannot cover 35 m now; Thug 2 is 40 m away."),
        ("/move to Boris", "Boris is within reach already."),
        ("/move thug 2", "Thug 2 is 40 m away. Which way?"),
        ("/move to thug 1 7", "/move to thug 10m"),
        ("/move Boris: to thug 1", "It is Anna's turn."),
        ("/attack thug 2 knife", "Thug 2 is 40 m away: too far for that this turn."),
        ("/attack thug 2 12m", "Thug 2 is 40 m away. Leave the metres out"),
        ("/attack thug 2 40m", "range 2"),
    ],
)
def test_typing(apart, typed, told):
    apart.anna.says(typed, apart.group)
    assert told in apart.group.text


@pytest.mark.parametrize(
    ("typed", "ways", "left"),
    [("/move back 5m", [], 15), ("/move вперёд на 5 метров", [], 5), ("/move 3m", ["Away"], 13)],
)
def test_a_move_that_names_nobody_asks_with_the_distances(apart, typed, ways, left):
    apart.anna.says(typed, apart.group)
    assert apart.group.last.buttons == ["Thug 1 · 10 m", "Thug 2 · 40 m", "Boris · 0 m"]
    for label in "Thug 1 · 10 m", *ways:
        apart.anna.taps(label)
    assert f"Thug 1 is now {left} m away." in apart.group.text


def test_a_name_that_is_a_russian_adjective_takes_its_endings(apart):
    apart.gm.says("/npc cop 20m", apart.group)
    apart.anna.says("/move к полицейскому", apart.group)
    assert "Cop 1 is within reach." in apart.group.text


def test_a_fight_without_distances_says_how_to_begin_them(fight):
    fight.anna.says("/move to thug 1", fight.group)
    assert "/distance 30m" in fight.group.last.text


def test_a_plan_runs_until_it_can_strike_and_keeps_its_narration_for_the_blow(apart):
    apart.boris.says("/plan thug 2\nHe swings wide.", apart.group)
    assert "Thug 2 is 40 m away. Run at them until you can attack?" in apart.group.last.text
    apart.boris.taps("Run")
    apart.anna.says("/next", apart.group)
    assert "Thug 2 is now 14 m away." in apart.group.text
    assert "He swings wide." not in "".join(each.text for each in apart.group.messages if each.from_bot)
    for _ in range(3):
        apart.gm.says("/next", apart.group)
    assert "He swings wide.\n⚔️ Boris → Thug 2" in apart.group.text


def test_a_far_target_is_planned_in_one_tap(apart):
    apart.boris.says("/plan", apart.boris.private)
    apart.boris.taps("🏃 Thug 2 · 40 m")
    assert "bat → Thug 2" in apart.boris.private.card.text
    assert "☑ Keep on" in apart.boris.private.card.buttons


def test_again_and_a_plan_work_point_blank_out_afresh_once_distances_begin(fight, dice):
    dice.always(attack=2)
    fight.anna.says("/attack thug 1 pistol point-blank", fight.group)
    fight.gm.says("/distance 15m", fight.group)
    fight.gm.taps("Next round")
    fight.anna.taps("Again")
    assert fight.group.text.count("pistol · point-blank") == 1
    assert fight.group.text.count("Anna → Thug 1") == 2


def test_a_group_runs_together(lobby, dice):
    lobby.gm.says("/npc thug 2")
    lobby.gm.taps("Group")
    lobby.gm.says("/distance 60m")
    dice.order("Thug 1", "Anna", "Boris")
    for label in "Start", "🏃 Anna · 60 m", "All run (4)":
        lobby.gm.taps(label)
    assert "Anna's turn" in lobby.group.card.text
    assert "Thug 4 · 34 m" in lobby.group.card.buttons


def test_a_firearm_of_ones_own_takes_a_range(table):
    table.anna.says("/new vampire Anna", table.anna.private)
    for label in "Weapons, gear", "Your own":
        table.anna.taps(label)
    table.anna.says("Carbine, firearms, 3, 80 m")
    table.anna.says("/export")
    assert b'"metres": 80' in table.anna.private.last.document.data


@scene
def warehouse(table, dice):
    """Dark Heresy with no distances yet, in the order Ione, Kade, Mutant 1."""
    table.anna.says("/new dh Ione", table.anna.private)
    table.anna.says("ballistic skill 40, strength 40, agility 30, wounds 12, lasgun, 3 frag grenades")
    table.boris.says("/new dh Kade", table.boris.private)
    table.boris.says("weapon skill 40, agility 30, wounds 12, sword")
    table.gm.says("/fight dh", table.group)
    table.anna.taps("Join", table.group)
    table.boris.taps("Join", table.group)
    table.gm.says("/npc mutant")
    dice.order("Ione", "Kade", "Mutant 1")
    dice.always(attack=90)
    table.gm.taps("Start")
    return table


@scene
def asked(warehouse):
    warehouse.gm.says("/auto")
    warehouse.anna.says("/attack mutant 60m")
    warehouse.gm.says("/damage Kade 40")
    return warehouse


def test_auto_asks_before_a_blow_from_far_away_and_distance_begins_there(asked):
    assert "Mutant 1 is about to strike from 60 m" in asked.group.card.text
    asked.gm.taps("Distance")
    assert "Mutant 1 — 60 m ahead of the party" in asked.group.text
    assert "Mutant 1 comes nearer" in asked.group.text
    assert "Mutant 1 → Ione" not in asked.group.text


def test_only_the_gm_lets_that_blow_through(asked):
    asked.anna.taps("Go on")
    assert "Mutant 1 → Ione" not in asked.group.text
    asked.gm.taps("Go on")
    assert "Mutant 1 → Ione" in asked.group.text


@scene
def blast(warehouse, dice):
    """Kade stands 2 m from the mutant, who is 12 m from Ione."""
    warehouse.gm.says("/distance 12m")
    warehouse.gm.says("/distance Kade 10m")
    dice.always(attack=5, damage=1)
    return warehouse


def test_a_blast_that_would_catch_a_friend_warns_on_the_card(blast):
    for label in "Mutant 1 · 12 m", "Weapon", "Frag grenade":
        blast.anna.taps(label)
    assert "The blast will catch your own side: Kade." in blast.group.card.text
    blast.anna.taps("Roll anyway")
    assert "Ione → Mutant 1, Kade" in blast.group.text


@pytest.mark.parametrize(("answer", "told"), [("Go ahead", "Mutant 1, Kade ·"), ("They are clear of it", "Mutant 1 ·")])
def test_a_typed_blast_asks_first(blast, answer, told):
    blast.anna.says("/attack mutant frag")
    assert "Ione →" not in blast.group.text
    blast.anna.taps(answer)
    assert f"Ione → {told}" in blast.group.text


def test_a_target_and_a_weapon_may_both_be_in_a_russian_case(blast):
    blast.anna.says("/next")
    blast.boris.says("/attack мутанта мечом")
    assert "Kade → Mutant 1 · sword" in blast.group.text


def test_again_asks_once_a_friend_has_come_near(blast):
    blast.gm.says("/distance Kade 3m")
    blast.anna.says("/attack mutant frag")
    blast.gm.says("/distance Kade 10m")
    blast.gm.taps("Next round")
    blast.anna.taps("Again")
    assert "🎲 Roll anyway" in blast.group.card.buttons


@pytest.mark.parametrize("was_near", [False, True])
def test_a_planned_blast_waits_unless_its_owner_has_answered_for_that_friend(blast, was_near):
    blast.anna.says("/next")
    if not was_near:
        blast.gm.says("/distance Kade 3m")
    blast.anna.says("/plan mutant frag")
    if was_near:
        blast.anna.taps("They are clear of it")
    else:
        blast.gm.says("/distance Kade 10m")
    blast.gm.taps("Next round")
    assert ("Ione → Mutant 1" in blast.group.text) == was_near
    assert ("The blast would catch a friend" in blast.group.text) != was_near
    assert "→ Mutant 1, Kade" not in blast.group.text


@pytest.mark.parametrize(
    ("labels", "worded"),
    [(["Move", "Away", "Mutant 1", "Half"], "👣 Away: Mutant 1 · Half move"), (["Aim", "Full"], "🎯 Aim: Full")],
)
def test_a_plan_is_worded_although_this_turns_actions_are_spent(blast, labels, worded):
    blast.anna.says("/attack mutant lasgun")
    blast.anna.says("/plan", blast.anna.private)
    for label in "More…", *labels:
        blast.anna.taps(label)
    assert f"Plan: {worded}" in blast.anna.private.card.text


def test_leaving_melee_asks_first_unless_it_is_a_disengage(blast, dice):
    dice.always(attack=90)
    blast.anna.says("/next")
    blast.boris.says("/attack mutant")
    blast.gm.taps("Next round")
    blast.anna.says("/next")
    blast.boris.says("/move from mutant")
    assert "gives the enemy a free attack" in blast.group.last.text
    blast.boris.says("/move from mutant disengage")
    assert "Kade draws back (Disengage, 3 m)" in blast.group.text


def test_a_grenade_is_not_thrown_unasked_because_nothing_else_reaches(warehouse):
    warehouse.boris.says("/set frag grenade")
    warehouse.gm.says("/distance 25m")
    warehouse.anna.says("/next")
    warehouse.boris.says("/attack mutant")
    assert "Only this can reach: frag grenade." in warehouse.group.last.text


def test_a_charge_is_planned_from_afar_and_made_on_arrival(warehouse):
    warehouse.gm.says("/distance 26m")
    warehouse.boris.says("/attack mutant charge")
    for label in "Plan", "Run":
        warehouse.boris.taps(label, message=warehouse.group.last)
    for _ in range(3):
        warehouse.gm.says("/next")
    assert "Kade → Mutant 1 · sword · charge · closes 7 m" in warehouse.group.text


def test_a_blast_that_was_planned_from_afar_waits_if_it_would_catch_a_friend(warehouse):
    warehouse.gm.says("/distance 60m")
    warehouse.gm.says("/distance Kade 58m")
    warehouse.anna.says("/plan mutant frag keep on")
    for _ in range(2):
        warehouse.gm.says("/next")
    assert "The blast would catch a friend" in warehouse.group.text
