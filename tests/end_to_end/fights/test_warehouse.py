"""A fight along the line in each game: a sniper, a brawler and something thrown, by hand and then on Auto."""

import pytest

pytestmark = pytest.mark.engine


def play_out_on_auto(table):
    table.gm.says("/auto")
    for player, name in (table.anna, "Anna"), (table.boris, "Boris"):
        player.says(f"/auto {name}")
    for _ in range(10):
        if not table.group.card.button("Go on"):
            break
        table.gm.taps("Go on")


@pytest.mark.long
def test_vampire(table, dice):
    gm, anna, boris, group = table.gm, table.anna, table.boris, table.group
    anna.says("/new vampire Anna", anna.private)
    anna.says("dexterity 3, firearms 3, sniper rifle")
    boris.says("/new vampire Boris", boris.private)
    boris.says("strength 4, dexterity 2, athletics 2, brawl 3, bat, knife")
    gm.says("/fight vampire")
    anna.taps("Join", group)
    boris.taps("Join", group)
    gm.says("/npc thug 2 12m")
    gm.says("/distance Anna 40 m behind")
    dice.order("Anna", "Boris", "Thug 1", "Thug 2")
    dice.always(attack=2)
    gm.taps("Start")
    assert "Anna ·40 m· Boris ·12 m· Thug 1, 2" in group.card.text

    anna.taps("Thug 1 · 52 m")
    anna.taps("Roll")
    boris.says("/attack thug 1 knife throw")
    assert "range 2" in group.text
    gm.taps("Next round")
    anna.taps("Again")
    boris.says("/attack thug 2 bat")
    assert "Boris → Thug 2 · bat · closes 11 m" in group.text

    dice.always(attack=9)
    play_out_on_auto(table)
    assert "Only one side can still act." in group.card.text


@pytest.mark.long
def test_dark_heresy(table, dice):
    gm, anna, boris, group = table.gm, table.anna, table.boris, table.group
    anna.says("/new dh Anna", anna.private)
    anna.says("ballistic skill 45, agility 30, wounds 12, hunting rifle")
    boris.says("/new dh Boris", boris.private)
    boris.says("weapon skill 45, ballistic skill 30, strength 40, agility 30, wounds 12, sword, frag grenade")
    gm.says("/fight dh")
    anna.taps("Join", group)
    boris.taps("Join", group)
    gm.says("/npc cultist 2 20m")
    gm.says("/distance Anna 40 m behind")
    dice.order("Anna", "Boris", "Cultist 1", "Cultist 2")
    dice.always(attack=90)
    gm.taps("Start")

    anna.taps("Cultist 1 · 60 m")
    anna.taps("Roll")
    boris.says("/attack cultist 1 frag")
    assert "Boris → Cultist 1, Cultist 2 · frag grenade" in group.text
    gm.taps("It goes off")
    gm.taps("Next round")
    anna.taps("Again")
    # His only grenade is gone, so the target is one to run at.
    boris.taps("🏃 Cultist 2 · 20 m")
    boris.taps("Run")
    assert "Anna ·58 m· Boris ·2 m· Cultist 1, 2" in group.card.text

    dice.always(attack=15)
    play_out_on_auto(table)
    assert "Only one side can still act." in group.card.text
