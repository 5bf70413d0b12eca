"""Commands, typed as people type them."""

import pytest

from tests.scenes import scene
from tgbot.app import FEATURES
from tgbot.kit import Chats
from tgbot.kit.arguments import Everything
from tgbot.storage.models import Tap


def test_no_command_drops_a_word(fight):
    taps = Tap.select().count()
    for name, command in FEATURES.commands.items():
        if Everything not in command.run.__annotations__.values():
            chat = fight.gm.private if command.chats is Chats.PRIVATE else fight.group
            fight.gm.says(f"/{name} 7 8 9 zebra", chat)
            assert "zebra" in chat.last.text, name
    assert Tap.select().count() == taps


def test_a_bonus_before_the_turns_is_applied(fight):
    fight.gm.says("/effect Anna blessed +2 3")
    fight.anna.taps("Thug 1")
    assert "+ blessed 2 = 9 dice" in fight.group.card.text


def test_healing_willpower_heals_no_wound(fight):
    fight.gm.says("/damage anna 1")
    fight.gm.says("/heal Anna 1 willpower")
    assert "“willpower”" in fight.group.last.text
    assert "/heal thug 1 2" in fight.group.last.text
    assert "Anna — X" in fight.group.card.text


@pytest.mark.parametrize(("choice", "told"), [("Stunned", "Anna: stunned (2 turns)"), ("“stu”", "Anna: stu (2 turns)")])
def test_a_rough_condition_is_asked_about(fight, choice, told):
    fight.gm.says("/effect anna stu 2")
    fight.gm.taps(choice)
    assert told in fight.group.text


def test_a_ruling_tells_its_narration_and_other_commands_refuse_one(fight):
    fight.gm.says("/damage anna 1 # the roof\nfalls in")
    assert "the roof\nfalls in\n" in fight.group.card.text
    fight.gm.says("/undo\nthat was wrong")
    assert "“that was wrong”" in fight.group.last.text


@scene
def templates(lobby):
    for name in "Prince Orsini", "Thug of the Prince", "Prince Carlo":
        lobby.gm.says(f"/new vampire {name}", lobby.gm.private)
        for label in "More…", "NPC template":
            lobby.gm.taps(label)
    lobby.gm.opens(lobby.group)
    return lobby


@pytest.mark.parametrize("typed", ["prin 2", "ors", "th 2", ""])
def test_the_group_never_reads_a_templates_name(templates, typed):
    templates.gm.says(f"/npc {typed}")
    assert not any(each in templates.group.transcript() for each in ("Orsini", "Carlo", "of the"))


@pytest.mark.parametrize(
    ("counts", "added"),
    [
        ((1,), "Prince Carlo"),
        ((1, 1), "Prince Carlo, Prince Carlo 2"),
        ((1, 2), "Prince Carlo, Prince Carlo 2, Prince Carlo 3"),
        ((2, 1), "Prince Carlo 1, Prince Carlo 2, Prince Carlo 3"),
    ],
)
def test_the_gms_own_npc_has_no_number_when_added_alone(templates, counts, added):
    for count in counts:
        templates.gm.says(f"/npc Prince Carlo {count}")
    assert f"Enemies: Thug 1, Thug 2, {added}" in templates.group.card.text.splitlines()


def test_an_alias_needs_no_count(templates):
    templates.gm.says("/npc hunter Crane")
    templates.gm.says("/npc ors The stranger")
    assert "Thug 2, Crane, The stranger" in templates.group.card.text


@pytest.mark.parametrize(
    ("inputs", "added"),
    [
        (("Add NPC", "Prince Orsini", "/The pale man"), "The pale man"),
        (("Add NPC", "Prince Orsini", "Stranger"), "Stranger"),
        (("//npc orsini 2", "/Guard"), "Guard 1, Guard 2"),
        (("//npc orsini", "Prince Orsini"), "Prince Orsini"),
    ],
)
def test_the_private_screen_asks_what_the_table_should_call_it(templates, inputs, added):
    gm = templates.gm
    gm.taps("GM")
    gm.follows(gm.taps("Private screen").url)
    for each in inputs:
        assert "Orsini" not in templates.group.transcript()
        gm.says(each[1:]) if each.startswith("/") else gm.taps(each)
    gm.says("/status", templates.group)
    assert f"Enemies: Thug 1, Thug 2, {added}" in templates.group.card.text.splitlines()
