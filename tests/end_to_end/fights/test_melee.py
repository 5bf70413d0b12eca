"""Dark Heresy with distances: Charges, free attacks and blasts."""

from types import SimpleNamespace

from tests.scenes import scene


@scene
def alley(stage, dice):
    """Round 1: Brann at 0, and two cultists at 8 m. Every attack misses."""
    gm, player = stage.person("GM"), stage.person("A")
    table = stage.group(gm, player)
    gm.adds_bot(table)
    gm.says("/fight dh")
    player.taps("Brann")
    gm.says("/npc cultist 2 8m")
    dice.order("Brann", "Cultist 1", "Cultist 2")
    dice.always(attack=85)
    gm.taps("Start")
    return SimpleNamespace(gm=gm, player=player, table=table)


def test_a_player_is_asked_about_a_free_attack_and_undo_asks_again(alley):
    alley.player.says("/attack cultist 1 knife")
    assert "knife · charge · closes 7 m" in alley.table.text
    alley.gm.says("/move from Brann 12m")
    alley.gm.taps("Go ahead")
    assert "Cultist 1 is leaving melee" in alley.table.card.text
    alley.player.taps("Free attack")
    assert "knife · free attack" in alley.table.text
    alley.gm.says("/undo")
    alley.player.taps("Let them go")
    assert "Brann is now 13 m away." in alley.table.text


def test_a_typed_grenade_is_thrown_at_everyone_within_its_radius(alley):
    alley.player.says("/attack cultist 1 frag grenade")
    assert "Brann → Cultist 1, Cultist 2 · frag grenade" in alley.table.text
