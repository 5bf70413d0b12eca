"""Auto, and rounds that play themselves."""

import pytest

from tests.driver import Stage
from tests.scenes import scene


def test_auto_is_switched_by_those_who_may_and_plays_at_once(fight, dice):
    group, gm, anna, boris = fight.group, fight.gm, fight.anna, fight.boris
    dice.always(attack=2)
    anna.says("/auto Boris", group)
    anna.says("/auto thug", group)
    gm.says("/auto thug 1 please", group)
    assert "please" in group.last.text
    assert "🤖" not in group.text

    gm.taps("⚙️ GM", group)
    gm.taps("Auto", group)
    gm.says("/npc thug", group)
    assert "🤖 Auto: all NPCs" in group.card.text
    gm.says("/auto thug 3", group)
    assert "🤖 Auto: Thug 1, Thug 2" in group.card.text
    gm.says("/auto thug", group)
    boris.says("/auto", group)
    anna.taps("More", group)
    anna.taps("Auto: Anna", group)
    post = group.messages[-2]
    assert post.html.count("<blockquote expandable>") == 1
    assert post.text.count(": miss") == 5
    assert "Round 2" in group.card.text

    boris.taps("Auto: Boris", group)
    dice.always(attack=9, soak=2)
    gm.says("/damage Anna 1 lethal", group)
    assert "Round 2 · Anna" in group.card.text
    boris.taps("Go on", group)
    assert "Boris's turn" in group.card.text


def test_a_chain_rings_for_the_hurt_and_is_one_undo(fight, dice):
    group, gm = fight.group, fight.gm
    gm.says("/auto", group)
    gm.says("/next", group)
    dice.always(attack=9, soak=2)
    old_card = group.card.id
    fight.boris.taps("Next turn", group)
    post = group.messages[-2]
    assert post.id > old_card
    assert "tg://user" in post.html.partition("🩹 Hurt:")[2]
    gm.taps("Undo", group)
    assert "Round 1 · Boris's turn" in group.card.text
    assert "🤖 Auto: all NPCs" in group.card.text
    assert "🩹 Hurt:" not in group.text


def _four_against_three(stage, game, npc):
    gm, *players = (stage.person(name) for name in ("Greg", "Ann", "Bob", "Cat", "Dan"))
    group = stage.group(gm, *players)
    gm.adds_bot(group)
    gm.says(f"/fight {game}", group)
    names = []
    for player, label in zip(players, group.card.buttons[1:5], strict=True):
        player.taps(label, group)
        names.append(label.partition(",")[0])
    gm.says(f"/npc {npc} 3", group)
    return group, gm, dict(zip(names, players, strict=True))


def _in_order(group, players):
    order = group.card.text.partition("\n")[2]
    return [players[name] for name in sorted(players, key=order.index)]


@pytest.mark.parametrize(("game", "npc", "die"), [("vampire", "thug", 2), ("dh", "cultist", 90)])
def test_a_round_takes_four_inputs_and_at_most_eight_writes(stage, dice, game, npc, die):
    group, gm, players = _four_against_three(stage, game, npc)
    dice.always(attack=die)
    for name in players:
        dice.next(f"initiative:{name}", 10)
    for n in 1, 2, 3:
        dice.next(f"initiative:{npc.title()} {n}", 1)
    gm.says("/auto", group)
    gm.says("/begin", group)
    writes = group.writes
    for player in reversed(_in_order(group, players)):
        player.says(f"/plan {npc} 1\nFor {player.name}!", group)
    assert group.writes - writes <= 8
    assert group.card.text.startswith("Round 2")
    post = group.messages[-2].text
    assert all(f"For {player.name}!" in post and f"{name} → " in post for name, player in players.items())
    assert all(f"{npc.title()} {n} → " in post for n in (1, 2, 3))

    rolled = dice.rolled
    gm.taps("Undo", group)
    assert group.card.text.count("Round 1") == 1
    assert all(name in group.card.text.partition("📝")[2] for name in players)
    assert dice.rolled == rolled
    players[next(iter(players))].taps("Go on", group)
    assert group.card.text.startswith("Round 2")


@pytest.mark.long
def test_plans_and_auto_outlive_a_kill_and_nothing_is_rolled_twice(loop, standin, process):
    group, gm, players = _four_against_three(Stage(loop, standin, process.settle), "vampire", "thug")
    gm.says("/begin", group)
    while "Thug" in group.card.text.splitlines()[0]:
        gm.says("/next", group)
    gm.says("/auto", group)
    first, *others = _in_order(group, players)
    for player in others:
        player.says("/plan thug 1", group)
    process.kill()
    process.start()
    first.says("/plan thug 2", group)
    told = [each.text for each in group.messages if "blockquote" in each.html]
    process.kill()
    process.start()
    gm.says("/status", group)
    assert [each.text for each in group.messages if "blockquote" in each.html] == told
    assert len(told) == 1
    # Two turns at least, each as a line and in the quote. Then Thug 1 may have fallen, which drops the next plan.
    assert told[0].count("⚔️") >= 4


def test_only_the_gm_sees_a_plan_and_one_that_cannot_be_played_says_why(fight):
    group, gm = fight.group, fight.gm
    gm.says("/start", gm.private)
    gm.taps("⚙️ GM", group)
    gm.follows(gm.taps("Private screen", group).url)
    fight.boris.says("/plan thug 1 bat", fight.boris.private)
    assert "📝 Boris: bat → Thug 1" in gm.private.card.text
    assert "📝 Plan ready: Boris" in group.card.text
    assert "bat" not in group.text
    gm.says("/damage thug 1 20 lethal", group)
    fight.anna.taps("Next turn", group)
    assert "📝 Boris: the plan is dropped. Thug 1 is dead." in group.text
    assert "Boris's turn" in group.card.text


def test_the_owner_of_a_dropped_plan_is_told_at_once_in_private(fight):
    fight.boris.says("/plan thug 1", fight.group)
    fight.gm.says("/damage thug 1 9 lethal", fight.group)
    assert "Plan ready" not in fight.group.card.text
    told = fight.boris.private.last
    assert told.text == "📝 Boris: the plan is dropped. Thug 1 is dead."
    fight.boris.follows(fight.boris.taps("Plan", message=told).url)
    assert "No plan yet" in fight.boris.private.card.text


@scene
def gunfight(table, dice):
    """Dark Heresy, in the order Brann, Cultist 1, Cultist 2. Nobody but the GM has opened the private chat."""
    table.gm.says("/fight dh", table.group)
    table.anna.taps("Brann", table.group)
    table.gm.says("/npc cultist 2")
    dice.order("Brann", "Cultist 1", "Cultist 2")
    dice.always(attack=90)
    table.gm.taps("Start")
    return table


def test_an_owner_who_cannot_be_written_to_is_mentioned(gunfight):
    gunfight.anna.says("/next")
    gunfight.anna.says("/plan cultist 2")
    gunfight.gm.says("/damage cultist 2 40")
    [told] = [each for each in gunfight.group.messages if "the plan is dropped" in each.text]
    assert f'<a href="tg://user?id={gunfight.anna.id}">Brann</a>: the plan is dropped' in told.html


def test_roll_on_the_plan_card_keeps_the_fate_re_roll(gunfight, dice):
    gunfight.gm.says("/auto")
    gunfight.anna.follows(gunfight.anna.taps("Plan", gunfight.group).url)
    for label in "Cultist 1", "Roll":
        gunfight.anna.taps(label)
    dice.next("attack", 5)
    gunfight.anna.taps("Fate re-roll", gunfight.group)
    assert "Brann rolls again, in place of 90" in gunfight.group.text
    assert "Cultist 2 → Brann" in gunfight.group.text


def test_a_chain_tells_a_jam_its_clearing_and_a_skipped_turn(gunfight, dice):
    gunfight.gm.says("/effect cultist 1 stunned 1")
    dice.next("attack", 99)
    dice.always(test=99)
    gunfight.gm.says("/auto")
    gunfight.anna.says("/auto")
    brief = gunfight.group.messages[-2].html.partition("<blockquote")[0]
    assert "Brann → Cultist" in brief
    assert ": <b>jam</b>\nCultist 1 cannot act this turn." in brief
    gunfight.gm.taps("Go on")
    assert "Brann, Ballistic Skill — to clear the jam" in gunfight.group.messages[-2].html.partition("<blockquote")[0]
