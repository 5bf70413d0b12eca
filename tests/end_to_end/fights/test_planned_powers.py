"""Planning a power or a move: typed, tapped together in private, or from an early /use or /move."""

import pytest

from tests.scenes import scene


@scene
def gifted(coterie, dice):
    """Round 1, in the order Boris, Anna, Thug 1, Thug 2, with the thugs 20 m off."""
    coterie.anna.says("dominate 3, protean 2, manipulation 4, blood 5", coterie.anna.private)
    for command in "/fight", "/npc thug 2", "/distance 20m":
        coterie.gm.says(command, coterie.group)
    for player in coterie.anna, coterie.boris:
        player.says("/join", coterie.group)
    dice.order("Boris", "Anna", "Thug 1", "Thug 2")
    coterie.gm.says("/begin", coterie.group)
    return coterie


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("command thug 1", "✨ Command → Thug 1"),
        ("use command on thug 2 +1", "✨ Command → Thug 2 · +1"),
        ("comand thug 1", "✨ Command → Thug 1"),
        ("применить приказ громила 1", "✨ Command → Thug 1"),
        ("feral claws", "✨ Feral Claws"),
        ("to thug 10m", "👣 Towards: Thug 1 · 10 m"),
        ("10m to thug", "👣 Towards: Thug 1 · 10 m"),
        ("move thug away", "👣 Away: Thug 1"),
        ("от громилы", "👣 Away: Thug 1"),
        ("attack thug 1 keep on unarmed", "unarmed → Thug 1\nEvery turn"),
        ("атака громила 1 без оружия, повторять", "unarmed → Thug 1\nEvery turn"),
    ],
)
def test_plan_takes_what_attack_use_and_move_take(gifted, typed, kept):
    gifted.anna.says(f"/plan {typed}", gifted.group)
    assert f"Plan: {kept}" in gifted.anna.private.card.text
    assert "Plan ready: Anna" in gifted.group.card.text


def test_a_power_is_planned_by_buttons_and_played_when_the_turn_comes(gifted):
    anna, group = gifted.anna, gifted.group
    anna.says("/plan", anna.private)
    for label in "Powers", "Command", "Thug 2", "Back", "Thug 1", "+1", "Keep on":
        anna.taps(label)
    assert not anna.private.card.button("Any enemy")
    anna.taps("Save plan")
    assert "Plan: ✨ Command → Thug 1 · +1\nEvery turn" in anna.private.card.text
    assert "Command" not in group.text
    gifted.boris.says("/next", group)
    assert "Anna → Thug 1 · Command" in group.text


def test_a_powers_modifier_stops_at_its_limit(gifted):
    anna = gifted.anna
    anna.says("/plan", anna.private)
    for label in "Powers", "Command", "Thug 1", "+1", "+1", "+1":
        anna.taps(label)
    assert "+1" not in anna.private.card.buttons
    anna.taps("Save plan")
    assert "Command → Thug 1 · +3" in anna.private.card.text


def test_what_a_typed_power_lacks_is_asked_in_private_and_its_words_are_kept(gifted):
    anna, group = gifted.anna, gifted.group
    anna.says("/plan command keep on\nKneel.", group)
    assert "private chat" in group.last.text
    anna.taps("Thug 2", anna.private)
    anna.taps("Save plan")
    assert "Command → Thug 2\nKneel.\nEvery turn" in anna.private.card.text


def test_an_unclear_target_keeps_the_rest_of_the_plan(gifted):
    anna = gifted.anna
    anna.says("/plan keep on command thug", anna.private)
    anna.taps("Thug 2")
    assert "Command → Thug 2\nEvery turn" in anna.private.card.text


def test_a_word_that_is_a_name_and_a_power_asks(gifted):
    anna = gifted.anna
    gifted.gm.says("/npc thug Commander", gifted.group)
    anna.says("/plan command thug 1", anna.private)
    assert anna.private.last.buttons == ["⚔️ An attack", "✨ A power"]
    anna.taps("A power")
    assert "Command → Thug 1" in anna.private.card.text


@pytest.mark.parametrize(
    ("typed", "kept"), [("/use command thug 1", "Command → Thug 1"), ("/move to thug 5m", "Towards: Thug 1 · 5 m")]
)
def test_an_early_command_offers_a_plan(gifted, typed, kept):
    anna, group = gifted.anna, gifted.group
    anna.says(f"{typed} # Softly.", group)
    assert "It is Boris's turn" in group.last.text
    anna.taps("Plan", message=group.last)
    assert kept in anna.private.card.text
    assert "Softly." in anna.private.card.text


def test_the_last_blood_point_and_any_enemy_are_refused_for_a_power(gifted):
    anna = gifted.anna
    anna.says("/plan command thug 1 any enemy", anna.private)
    assert "“any enemy”" in anna.private.last.text
    gifted.gm.says("/blood Anna -4", gifted.group)
    anna.says("/plan feral claws", anna.private)
    assert "last blood point" in anna.private.last.text
    anna.says("/plan")
    anna.taps("Powers")
    anna.taps("Feral Claws")
    assert "last blood point" in anna.private.card.text
    assert not anna.private.card.button("Save plan")
    assert "Plan ready" not in gifted.group.card.text


def test_the_group_learns_nothing_of_a_secret_npcs_planned_power(cell, dice):
    gm, group = cell.gm, cell.group
    gm.says("/fight", group)
    gm.says("/npc rogue psyker")
    cell.anna.says("/join", group)
    dice.order("Ione", "Rogue psyker 1")
    gm.says("/begin")
    for text in "fire bolt Ione", "inflict pain Ione 6 dice":
        gm.says(f"/plan rogue psyker: {text}", group)
        assert "cannot say more" in group.last.text
    gm.says("/start", gm.private)
    gm.says("/plan rogue psyker: inflict pain Ione 2 dice", group)
    assert "Inflict Pain → Ione · Dice: 2" in gm.private.card.text
    assert not any("Inflict Pain" in each.text for each in group.messages if each.from_bot)


@pytest.mark.parametrize("typed", ["to Tom 5m", "к Косте 5м", "подойти к Косте 5м", "бежать к Косте 5м"])
def test_a_word_of_a_move_is_not_the_beginning_of_a_name(gifted, typed):
    for name in "Tom", "Костя":
        gifted.gm.says(f"/npc thug {name}", gifted.group)
    gifted.anna.says(f"/plan {typed}", gifted.anna.private)
    assert "Plan: 👣 Towards" in gifted.anna.private.last.text


@pytest.mark.parametrize(("roll", "outcome"), [(1, "→ <b>pass</b>"), (90, "prone")])
def test_a_chain_tells_whether_a_power_was_resisted(cell, dice, roll, outcome):
    gm, anna, group = cell.gm, cell.anna, cell.group
    anna.says("psy rating 2, spasm", anna.private)
    for command in "/fight", "/npc cultist":
        gm.says(command, group)
    anna.says("/join", group)
    dice.order("Cultist 1", "Ione")
    gm.says("/begin", group)
    anna.says("/plan spasm cultist 2 dice", group)
    dice.always(power=4, resist=roll)
    gm.says("/next", group)
    brief = group.messages[-2].html.partition("<blockquote")[0]
    assert "Cultist 1, Willpower" in brief
    assert outcome in brief
