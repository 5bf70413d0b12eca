"""/npc as newcomers type it."""

import pytest


@pytest.mark.parametrize("typed", ["2 cops", "2 cop", "2x cop", "2 полицейских", "cops 2"])
def test_the_count_may_come_first(lobby, typed):
    lobby.gm.says(f"/npc {typed}")
    assert lobby.group.card.text.endswith("Thug 1, Thug 2, Cop 1, Cop 2")


def test_a_count_that_comes_first_keeps_the_alias_and_the_numbering(lobby):
    lobby.gm.says("/npc 2 громилы")
    assert "Thug 3, Thug 4" in lobby.group.card.text
    lobby.gm.says("/npc 2 cops Guard")
    assert "Guard 1, Guard 2" in lobby.group.card.text
    lobby.gm.says("/npc cop 1 Agent 47")
    assert "Agent 47" in lobby.group.card.text


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("2 cop 3", "I did not understand “3”"),
        ("hunter with a shotgun", "“with a shotgun” does not look like a name"),
        ("2 охотника с дробовиком", "“с дробовиком” does not look like a name"),
        ("Dmitri: strength 4, dex 3, potence 2, sword", "/npc takes no ratings"),
        ("neonate Dmitri dex 3", "/npc takes no ratings"),
        ("неонат Дмитрий, сила 4", "/npc takes no ratings"),
    ],
)
def test_what_is_no_name_adds_nobody(lobby, typed, answer):
    before = lobby.group.card.text
    lobby.gm.says(f"/npc {typed}")
    assert answer in lobby.group.last.text
    assert lobby.group.card.text == before


def test_any_unknown_name_is_told_how_to_make_a_template(lobby):
    gm, group = lobby.gm, lobby.group
    gm.taps("Add NPC")
    assert "More… › NPC template" in group.card.text
    gm.says("/npc Dmitri")
    unknown = group.last
    assert "More… › NPC template" in unknown.text
    gm.says("/new vampire Dmitri", gm.private)
    gm.says("/npc Dmitri", group)
    assert (group.last.text, group.last.buttons) == (unknown.text, unknown.buttons)
