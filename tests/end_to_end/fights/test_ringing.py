"""Whoever the fight waits for gets a new message that mentions them. Nothing else makes a sound."""

from tests.scenes import scene


def rung(group):
    return [user.first_name for user in group.stored.rung]


@scene
def ambushed(table, dice):
    """A cultist is about to hit Ione."""
    table.gm.says("/fight dh")
    table.anna.taps("Ione")
    table.gm.says("/npc cultist")
    dice.order("Cultist 1", "Ione")
    dice.always(attack=2)
    table.gm.taps("Start")
    table.gm.taps("Ione")
    return table


def test_a_defender_is_asked_by_a_new_message(ambushed):
    writes = ambushed.group.writes
    ambushed.gm.taps("Roll")
    assert rung(ambushed.group)[-1] == "Ann"
    assert ambushed.group.writes == writes + 1
    assert not any(message.button("Roll") for message in ambushed.group.messages)


def test_an_undo_that_gives_a_player_the_turn_back_rings_them(fight):
    fight.anna.taps("Next turn")
    fight.gm.taps("Undo")
    assert rung(fight.group) == ["Ann", "Bob", "Ann"]


def test_messages_that_wait_for_nobody_are_quiet(fight):
    fight.boris.says('/roll 1d6 # <a href="tg://user?id=1">', fight.group)
    fight.anna.says("/attack thug 1")
    loud = [message.text for message in fight.group.messages if message.from_bot and not message.stored.silent]
    assert len(loud) == 1
    assert "Boris's turn" in loud[0]
